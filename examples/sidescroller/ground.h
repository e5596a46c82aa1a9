/* From the collision shapes of a map's tiles to Chipmunk2D's. */
#ifndef SIDESCROLLER_GROUND_H
#define SIDESCROLLER_GROUND_H

#include "physics.h"

/* A shape is solid, unless its class in Tiled is "ledge" or "hazard". Says why if it cannot add one. */
bool ground_add(cpSpace *space, s2d_node map);

#endif
