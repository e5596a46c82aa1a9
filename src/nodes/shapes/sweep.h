/* Cuts a polygon into triangles, or finds where it crosses itself, in one sweep of O(n log n). */
#ifndef S2D_NODES_SHAPES_SWEEP_H
#define S2D_NODES_SHAPES_SWEEP_H

#include "base/radix_sort.h"

#include <stdbool.h>

/* From 0 to S2D_GRID_SIZE, so that every test of a side is exact. */
typedef struct s2d_grid_point {
    int32_t x, y;
} s2d_grid_point;

enum { S2D_GRID_SIZE = 1 << 30, S2D_NO_LINK = -1 };

/* Above 0 if a, b and c turn left. */
static inline int64_t s2d_grid_turn(s2d_grid_point a, s2d_grid_point b, s2d_grid_point c) {
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
}

/* The corners that the sweep has passed and that still face uncut area, from the bottom up. */
typedef struct s2d_chain {
    int32_t ends[2], newest;
} s2d_chain;

typedef struct s2d_chain_link {
    int32_t point, next[2];
} s2d_chain_link;

/* Edge i runs from point i to the next. Those that the sweep is on form a treap, and a list from the bottom up. */
typedef struct s2d_sweep_edge {
    int32_t parent, children[2], next[2];
    bool inside_above;
    s2d_chain chain; /* of the area above it */
} s2d_sweep_edge;

typedef struct s2d_triangle {
    int32_t corners[3]; /* anticlockwise */
} s2d_triangle;

/* The points before and after one, on its outline or hole. */
typedef struct s2d_neighbours {
    int32_t previous, next;
} s2d_neighbours;

typedef struct s2d_sweep {
    s2d_grid_point *points;
    int32_t count; /* at least 3 */

    int32_t holes;
    s2d_neighbours *neighbours; /* read only if there are holes */
    /* Room to work in: for each point, and twice for each hole, 6 sort items, 1 edge, 3 links, 3 twins and 1 triangle.
     */
    s2d_sort_item *order;
    s2d_sweep_edge *edges;
    s2d_chain_link *links;
    int32_t *twins; /* for each side of a triangle, that of its neighbour */
    s2d_triangle *triangles;
    int32_t root, link_count, triangle_count;

    int32_t crossing[2]; /* two edges, after a failure */
} s2d_sweep;

static inline int32_t s2d_following(const s2d_sweep *sweep, int32_t index) {
    return sweep->holes ? sweep->neighbours[index].next : index + 1 < sweep->count ? index + 1 : 0;
}

static inline int32_t s2d_preceding(const s2d_sweep *sweep, int32_t index) {
    return sweep->holes ? sweep->neighbours[index].previous : (index > 0 ? index : sweep->count) - 1;
}

/* False if two edges cross or touch. What is inside an odd number of rings is cut up. */
bool s2d_sweep_run(s2d_sweep *sweep);
/* In slivers.c: the last step of s2d_sweep_run(). */
void s2d_remove_slivers(s2d_sweep *sweep);

#endif
