/* Meshes whose quads are sorted by y with other nodes, as a sorted tile layer's are, and the final draw order. */
#ifndef S2D_BATCH_SORTED_QUADS_H
#define S2D_BATCH_SORTED_QUADS_H

#include "batch/geometry.h"
#include "visibility/bands.h"

typedef struct s2d_sorted_quads {
    S2D_ARRAY(s2d_vec2) points; /* by quad, in the node's coordinates */
    s2d_sort_items by_y;        /* the quads, under their y keys. Empty until they are sorted */
    s2d_sort_context context;   /* that they were sorted in */
} s2d_sorted_quads;

/* For the quad that was added last. A kind gives all its quads one, or none. */
bool s2d_geometry_add_sort_point(s2d_geometry *geometry, s2d_vec2 point);
void s2d_free_sorted_quads(const s2d_allocator *allocator, s2d_sorted_quads *sorted);

static inline bool s2d_has_sorted_quads(const s2d_mesh *mesh) {
    return mesh->sorted && mesh->sorted->points.count > 0;
}

static inline uint32_t s2d_y_key_of_quad(const s2d_sorted_quads *sorted, uint32_t index) {
    const s2d_vec2 point = sorted->points.items[index];
    return s2d_key_of_y((float)(sorted->context.b * point.x + sorted->context.d * point.y + sorted->context.ty));
}

/* Adds bands and draw layers to an order of nodes that the camera sees, after s2d_meshes_update(). The result lasts
 * until the next call. NULL if memory runs out. */
const s2d_slot_array *s2d_final_order(const s2d_camera *camera, const s2d_slot_array *order);

#endif
