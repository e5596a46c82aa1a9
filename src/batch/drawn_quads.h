/* A node's quads as a camera draws them, in plain terms, for picking. The camera's meshes are up to date. */
#ifndef S2D_BATCH_DRAWN_QUADS_H
#define S2D_BATCH_DRAWN_QUADS_H

#include "batch/meshes.h"

typedef struct s2d_drawn_quad {
    s2d_corners corners;        /* in the node's space */
    const s2d_texture *texture; /* or NULL */
    s2d_vec2 pixels[4];         /* of the texture, at each corner */
    s2d_box texels;             /* the first column and row that may be sampled, and the last */
    s2d_box fringe;             /* above 0 on each side where transparent texels are beyond those */
    bool is_rounded;            /* it shows `box`, and no texture */
    s2d_rounded_box box;
    float alphas[4];
    bool is_clear; /* emitted with no colour at any corner, as a faded particle is */
} s2d_drawn_quad;

uint32_t s2d_count_drawn_quads(const s2d_camera *camera, uint32_t slot);
s2d_corners s2d_drawn_corners(const s2d_camera *camera, uint32_t slot, uint32_t index);
s2d_drawn_quad s2d_drawn_quad_of(const s2d_camera *camera, uint32_t slot, uint32_t index);

#endif
