/* The lights that a camera sees, and the edges that may shadow them, in the world as that camera draws it.
 * nodes/lights/gather.h keeps this up to date, and frame/lights.h draws it. */
#ifndef S2D_CAMERA_LIGHTING_H
#define S2D_CAMERA_LIGHTING_H

#include "base/wide_affine.h"
#include "scene/sync.h"

#include <scene2d/light.h>

#define S2D_NO_ROW UINT32_MAX

typedef struct s2d_seen_light {
    s2d_light_desc desc;
    float color[3];           /* with its intensity and its node's tint */
    s2d_wide_affine to_world; /* from its node's units */
    uint64_t key;             /* the same from frame to frame */
    uint32_t row;             /* of the shadow map, or S2D_NO_ROW */
} s2d_seen_light;

/* What is solid is on its left. It blocks the light that comes from there, so an occluder is lit to its far side. */
typedef struct s2d_edge {
    s2d_vec2 from, to;
} s2d_edge;

typedef S2D_ARRAY(s2d_edge) s2d_edge_array;

/* A row of the shadow map has the distance to the nearest edge along each of a light's rays. They are measured in the
 * row's own coordinates, where they leave (0, 0) in all directions up to the square from -1 to 1, or else run from x =
 * 0 to x = 1 for each y from -1 to 1. */
typedef struct s2d_shadow_row {
    uint64_t light; /* its key, or 0 if the row is free */
    s2d_wide_affine to_world;
    s2d_box box; /* around its rays, in the world */
    bool parallel, seen;
    uint64_t version;    /* the lighting's, when it last had to be drawn again */
    uint64_t difference; /* sums up the edges in its box that have come and gone, while those are gathered */
} s2d_shadow_row;

typedef struct s2d_near_occluder {
    uint32_t slot;
    uint32_t first, count; /* of its edges */
    uint64_t state;        /* sums up what they were made from */
} s2d_near_occluder;

typedef struct s2d_near_occluders {
    S2D_ARRAY(s2d_near_occluder) nodes; /* by slot */
    s2d_edge_array edges;
} s2d_near_occluders;

/* All zero is white ambient light, and no other. */
typedef struct s2d_lighting {
    s2d_color darkness; /* white, less the ambient light */
    S2D_ARRAY(s2d_seen_light) lights;
    S2D_ARRAY(s2d_shadow_row) rows;
    uint64_t version; /* advances when a row or the ambient light changes */

    /* From the first shadow on. */
    s2d_box region; /* around all the rows' boxes, with room for them to move */
    s2d_near_occluders near, spare;
    s2d_watcher watcher;
    uint64_t sources; /* sums up the revisions that `near` was found at, or is 0 */
    uint64_t index_round;
    s2d_slot_set near_slots, found, spaces;
} s2d_lighting;

static inline bool s2d_is_lit(const s2d_lighting *lighting) {
    return lighting->lights.count > 0 || lighting->darkness.r || lighting->darkness.g || lighting->darkness.b;
}

#endif
