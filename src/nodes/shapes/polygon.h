/* The inside of a polygon. */
#ifndef S2D_NODES_SHAPES_POLYGON_H
#define S2D_NODES_SHAPES_POLYGON_H

#include "nodes/shapes/pen.h"
#include "nodes/shapes/sweep.h"

#include <scene2d/hooks.h>

/* All zero is empty. */
typedef struct s2d_polygon {
    s2d_spot *inset;         /* room for the corners where the fringe begins. The other arrays are in this block too */
    uint32_t *corners;       /* which points are corners */
    s2d_triangle *triangles; /* two fewer than corners, and two more for each hole */
    s2d_sweep sweep;         /* its count is that of the corners, or 0 if there is no area */
    double area, perimeter;
    bool touches; /* itself */
} s2d_polygon;

/* An outline, and then its holes. */
typedef struct s2d_rings {
    const s2d_vec2 *points;
    const size_t *ends; /* of each ring's points */
    size_t count;
} s2d_rings;

static inline size_t s2d_ring_start(const s2d_rings *rings, size_t ring) {
    return ring > 0 ? rings->ends[ring - 1] : 0;
}

/* On failure there is nothing to free. */
bool s2d_polygon_build_rings(const s2d_allocator *allocator, const s2d_rings *rings, s2d_polygon *polygon,
                             const char *call);
/* The same with no holes. */
bool s2d_polygon_build(const s2d_allocator *allocator, const s2d_vec2 *points, size_t count, s2d_polygon *polygon,
                       const char *call);
void s2d_polygon_free(const s2d_allocator *allocator, s2d_polygon *polygon);
/* `points` are those that it was built from. `whole` is the polygon that it was cropped from, or NULL. */
void s2d_fill_polygon(s2d_pen *pen, s2d_polygon *polygon, const s2d_vec2 *points, const s2d_polygon *whole);

#endif
