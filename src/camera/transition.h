/* A transition, which takes the place of the picture of a scene's cameras. engine/transition.c advances it. */
#ifndef S2D_CAMERA_TRANSITION_H
#define S2D_CAMERA_TRANSITION_H

#include "base/list.h"

#include <scene2d/transition.h>

struct s2d_picture;
struct s2d_planner;

/* All zero is none. */
typedef struct s2d_transition {
    s2d_scene *scene, *old;
    s2d_dependent of_old;
    s2d_transition_desc desc; /* defaults filled in */
    double elapsed;
    float progress;

    /* Pointers, so that a program with no transition links neither. */
    void (*advance)(s2d_scene *scene, float seconds);
    bool (*combine)(struct s2d_planner *planner, const struct s2d_transition *transition,
                    const struct s2d_picture *incoming);
} s2d_transition;

#endif
