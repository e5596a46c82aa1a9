/* Turns outlines into the edges that cast shadows. */
#ifndef S2D_NODES_LIGHTS_OUTLINES_H
#define S2D_NODES_LIGHTS_OUTLINES_H

#include "camera/lighting.h"

typedef struct s2d_outlines {
    const s2d_allocator *allocator;
    s2d_edge_array *edges;
    s2d_box near; /* edges that miss it are left out */
    /* Solids that touch become one: edges on one line are joined, and those that run against each other cancel. */
    bool merges;
    bool failed;
    S2D_ARRAY(struct s2d_edge_end) ends; /* of the edges that wait to be merged */
} s2d_outlines;

/* A polygon in either direction. */
void s2d_outline_solid(s2d_outlines *outlines, const s2d_affine *transform, const s2d_vec2 *points, size_t count);
/* Likewise, in a solid. */
void s2d_outline_hole(s2d_outlines *outlines, const s2d_affine *transform, const s2d_vec2 *points, size_t count);
/* A solid from (0, 0) to `size`. */
void s2d_outline_rounded_box(s2d_outlines *outlines, const s2d_affine *transform, s2d_vec2 size, s2d_vec2 radius);
/* It blocks light from both sides. */
void s2d_outline_line(s2d_outlines *outlines, const s2d_affine *transform, const s2d_vec2 *points, size_t count,
                      bool closed);
/* False if memory was short at any time. */
bool s2d_finish_outlines(s2d_outlines *outlines);

static inline bool s2d_edge_touches(s2d_edge edge, s2d_box box) {
    return s2d_max(edge.from.x, edge.to.x) >= box.x0 && s2d_min(edge.from.x, edge.to.x) <= box.x1 &&
           s2d_max(edge.from.y, edge.to.y) >= box.y0 && s2d_min(edge.from.y, edge.to.y) <= box.y1;
}

#endif
