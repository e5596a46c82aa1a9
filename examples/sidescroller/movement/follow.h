/* A camera that follows a point, looks ahead of it and stays inside limits. */
#ifndef SIDESCROLLER_MOVEMENT_FOLLOW_H
#define SIDESCROLLER_MOVEMENT_FOLLOW_H

#include <scene2d/scene2d.h>

typedef struct Follow {
    s2d_camera *camera;
    s2d_rect limits;
    s2d_vec2 focus; /* Where the camera would be with no limits and no lead. */
    float lead;
} Follow;

/* `heading` runs from -1 for leftwards to 1 for rightwards. */
void follow_advance(Follow *follow, s2d_vec2 target, float heading, float seconds);
void follow_teleport(Follow *follow, s2d_vec2 target);

#endif
