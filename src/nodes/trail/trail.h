/* The inside of a trail. Its home is the world, or its node's parent. */
#ifndef S2D_NODES_TRAIL_TRAIL_H
#define S2D_NODES_TRAIL_TRAIL_H

#include "scene/world_watch.h"

#include <scene2d/kind.h>
#include <scene2d/trail.h>

typedef struct s2d_trail_point {
    s2d_wide_point at; /* in its home */
    double time;       /* the trail's */
    bool joined;       /* to the one before it */
} s2d_trail_point;

typedef struct s2d_trail {
    s2d_world_watch watch;
    const s2d_allocator *allocator;
    s2d_trail_desc desc;               /* defaults filled in */
    S2D_ARRAY(s2d_trail_point) points; /* from the oldest. At most the first is older than the ribbon lasts */
    double time;
    bool emitting;
    bool attached; /* the last point is where the node was in the last update, and the ribbon goes on from there */
} s2d_trail;

static inline bool s2d_same_point(s2d_wide_point a, s2d_wide_point b) {
    return a.x == b.x && a.y == b.y;
}

/* In ribbon.c. */
s2d_wide_affine s2d_trail_to_home(s2d_node node, const s2d_trail *trail);
s2d_rect s2d_trail_bounds(s2d_node node, const void *data);
void s2d_trail_emit(s2d_node node, void *data, s2d_geometry *geometry);

#endif
