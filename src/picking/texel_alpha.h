/* The alpha that the GPU would sample, read from the store's copy of the pixels. */
#ifndef S2D_PICKING_TEXEL_ALPHA_H
#define S2D_PICKING_TEXEL_ALPHA_H

#include "batch/prepare.h"

/* A point of a node's quad, by how much each corner counts there. */
typedef struct s2d_quad_point {
    uint32_t slot, quad;
    double weights[4];
} s2d_quad_point;

typedef struct s2d_alphas {
    double texture, vertex; /* from 0 to 1 */
} s2d_alphas;

/* NULL for a node that is drawn from its own quad. */
static inline const s2d_mesh *s2d_mesh_of(const s2d_camera *camera, uint32_t slot) {
    return s2d_set_has(&camera->meshes->present, slot) ? s2d_table_get(&camera->meshes->table, slot) : NULL;
}

/* A render target's pixels are on the GPU alone, so it counts as opaque. */
s2d_alphas s2d_alphas_at(const s2d_camera *camera, const s2d_quad_point *point);

#endif
