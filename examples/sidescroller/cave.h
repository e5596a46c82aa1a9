/* The dark of the cave, and the torch that the fox lights there. */
#ifndef SIDESCROLLER_CAVE_H
#define SIDESCROLLER_CAVE_H

#include "art.h"

typedef struct Cave {
    float left, right;
    s2d_node torch;
} Cave;

/* It lies where the map's backdrop "cave" shows, if there is one. */
Cave cave_create(const Art *art, s2d_node map, s2d_node bearer);
/* Dims the daylight by how far the torch has come in. */
void cave_light(const Cave *cave, s2d_camera *camera);

#endif
