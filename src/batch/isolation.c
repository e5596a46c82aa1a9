#include "batch/isolation.h"

#include "scene/effects.h"

bool s2d_shows_through(const s2d_geometry *geometry) {
    const s2d_scene *scene = geometry->scene;
    const s2d_drawn_space *spaces = geometry->camera->drawn.spaces.items;
    const s2d_drawn_space *own = &spaces[scene->nodes.spaces[geometry->slot]];
    for (uint32_t depth = own->layer_depth, layer = own->layer; depth > 0; depth--, layer = spaces[layer].outer_layer) {
        if (s2d_is_alive(s2d_clip_of(scene, scene->spaces.items[layer].slot)->mask)) {
            return true;
        }
    }
    return geometry->tint.a < UINT16_MAX || geometry->blend != S2D_BLEND_NORMAL;
}

/* Whether all of triangle `b` is outside one edge of triangle `a`, or `a` has no area. */
static bool is_apart(const s2d_vec2 a[3], const s2d_vec2 b[3], double slack) {
    for (int i = 0; i < 3; i++) {
        const s2d_vec2 from = a[i];
        const double x = (double)a[(i + 1) % 3].y - from.y;
        const double y = (double)from.x - a[(i + 1) % 3].x;
        const double inside = x * (a[(i + 2) % 3].x - from.x) + y * (a[(i + 2) % 3].y - from.y);
        const double touching = slack * (fabs(x) + fabs(y));
        bool outside = true;
        for (int k = 0; k < 3; k++) {
            outside &= (x * (b[k].x - from.x) + y * (b[k].y - from.y)) * (inside < 0 ? -1 : 1) <= touching;
        }
        if (outside || fabs(inside) <= touching) {
            return true;
        }
    }
    return false;
}

/* Halves 0 and 1 of a quad begin at those corners. */
static bool halves_overlap(const s2d_corners *a, int a_half, const s2d_corners *b, int b_half, double slack) {
    return !is_apart(a->at + a_half, b->at + b_half, slack) && !is_apart(b->at + b_half, a->at + a_half, slack);
}

static s2d_box box_of(const s2d_quad_record *quad) {
    const s2d_corners corners = s2d_corners_of(quad);
    return s2d_corners_box(&corners);
}

bool s2d_quads_overlap(const s2d_geometry *geometry, uint32_t first) {
    enum { RECENT = 16, FEW = 192 };
    const uint32_t count = geometry->mesh->count - first;
    s2d_box earlier = S2D_EMPTY_BOX; /* around all but the recent quads, which a line that moves on leaves behind */
    size_t tests_left = (size_t)count * RECENT + FEW * FEW / 2;
    for (uint32_t i = 0; i < count; i++) {
        const s2d_quad_record *quads = geometry->scene->batch->pool.quads + geometry->mesh->block.first + first;
        const s2d_corners quad = s2d_corners_of(&quads[i]);
        const s2d_box box = s2d_corners_box(&quad);
        /* Quads that share an edge may cross it by a rounding. */
        const double slack = 1e-6 * s2d_max(s2d_max(-box.x0, box.x1), s2d_max(-box.y0, box.y1));
        earlier = i > RECENT ? s2d_box_union(earlier, box_of(&quads[i - RECENT - 1])) : earlier;
        const uint32_t from = i <= RECENT || s2d_box_overlaps(earlier, box) ? 0 : i - RECENT;
        if (i - from > tests_left || halves_overlap(&quad, 0, &quad, 1, slack)) {
            return true;
        }
        tests_left -= i - from;
        for (uint32_t k = from; k < i; k++) {
            const s2d_corners other = s2d_corners_of(&quads[k]);
            for (int pair = s2d_box_overlaps(box, s2d_corners_box(&other)) ? 0 : 4; pair < 4; pair++) {
                if (halves_overlap(&quad, pair & 1, &other, pair >> 1, slack)) {
                    return true;
                }
            }
        }
    }
    return false;
}

void s2d_isolate(s2d_geometry *geometry) {
    s2d_geometry_restart(geometry);
    s2d_geometry_set_operator(geometry, S2D_OP_OVER, 0);
    geometry->mesh->isolated = true;
    geometry->flags |= geometry->flags & S2D_QUAD_LOCAL ? S2D_QUAD_ISOLATED : 0U;
    geometry->tint.a = UINT16_MAX;
    geometry->blend = S2D_BLEND_NORMAL;
}

s2d_color s2d_knock_out(s2d_geometry *geometry, s2d_color color) {
    if (geometry->mesh->isolated) {
        const bool opaque = color.a == UINT8_MAX;
        s2d_geometry_set_operator(geometry, opaque ? S2D_OP_OVER : S2D_OP_KNOCK_OUT, opaque ? 0 : color.a);
        color.a = UINT8_MAX;
    }
    return color;
}
