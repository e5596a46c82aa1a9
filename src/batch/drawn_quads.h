/* A node's quads as a camera draws them, in plain terms, for picking. The camera's meshes are up to date. */
#ifndef S2D_BATCH_DRAWN_QUADS_H
#define S2D_BATCH_DRAWN_QUADS_H

#include "batch/meshes.h"

typedef struct s2d_drawn_quad {
    s2d_corners corners;         /* in the node's space */
    const s2d_texture *texture;  /* or NULL */
    s2d_vec2 pixels[4];          /* of the texture, at each corner */
    s2d_box texels;              /* the first column and row that may be sampled, and the last */
    s2d_box fringe;              /* above 0 on each side where transparent texels are beyond those */
    bool is_gradient, is_radial; /* `pixels` are then (point - origin) * scale: see s2d_gradient_place */
    bool is_rounded;             /* it shows `box`, and no texture */
    s2d_rounded_box box;
    float alphas[4];
    bool is_clear; /* emitted with no colour at any corner, as a faded particle is */
} s2d_drawn_quad;

uint32_t s2d_count_drawn_quads(const s2d_camera *camera, uint32_t slot);
s2d_corners s2d_drawn_corners(const s2d_camera *camera, uint32_t slot, uint32_t index);
s2d_drawn_quad s2d_drawn_quad_of(const s2d_camera *camera, uint32_t slot, uint32_t index);
/* Moves `range` to the next of a node's quads that may touch a box in its space, or is false. Start with zeros. */
bool s2d_next_quads_near(const s2d_camera *camera, uint32_t slot, s2d_wide_box box, s2d_item_range *range);

static inline void s2d_add_to_boxes(const s2d_box_tree *boxes, size_t index, const s2d_quad_record *quad) {
    const s2d_corners corners = s2d_corners_of(quad);
    *s2d_leaf_box(boxes, index) = s2d_box_union(*s2d_leaf_box(boxes, index), s2d_corners_box(&corners));
}

#endif
