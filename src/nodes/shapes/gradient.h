/* A gradient, with its colours in one row of a texture. That shares a page, so it breaks no batch. */
#ifndef S2D_NODES_SHAPES_GRADIENT_H
#define S2D_NODES_SHAPES_GRADIENT_H

#include "batch/geometry.h"

#include <scene2d/shape.h>

/* It never changes, and clones share it. */
typedef struct s2d_ramp {
    s2d_gradient gradient; /* defaults filled in */
    s2d_texture *texture;  /* held */
    uint32_t users;
    s2d_gradient_stop stops[];
} s2d_ramp;

/* Checks a gradient, and puts a new ramp in place of the old one. Either may be NULL. */
bool s2d_ramp_replace(s2d_assets *assets, s2d_ramp **ramp, const s2d_gradient *gradient, const char *call);
/* These two ignore NULL. */
void s2d_ramp_hold(s2d_ramp *ramp);
void s2d_ramp_drop(s2d_ramp *ramp);
/* Over a box of the node's coordinates. */
s2d_placed_gradient s2d_place_ramp(const s2d_ramp *ramp, s2d_rect box);

#endif
