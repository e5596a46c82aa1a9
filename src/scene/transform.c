/* The properties that make up a local transform. Position, rotation and scale are set for every moving node in every
 * frame, so their setters are written out. */
#include "scene/kinds.h"
#include "scene/setter_entry.h"
#include "scene/sync.h"
#include "scene/transform_pass.h"

#include <scene2d/transform.h>

static const s2d_vec2 zero = {0, 0};

/* For a getter's node: fails unless it is alive, and brings it up to date. */
#define CURRENT(node) (S2D_ALIVE(node) && (s2d_catch_up((node).scene, (node).index), true))

bool s2d_node_set_position(s2d_node node, float x, float y) {
    if (!s2d_is_alive(node)) {
        return s2d_fail_node(node, __func__);
    }
    const uint64_t bits = s2d_pair_bits(&(s2d_vec2){x, y});
    if (!s2d_pair_bits_are_finite(bits)) {
        return s2d_fail_not_finite(__func__);
    }
    s2d_vec2 *position = &node.scene->nodes.positions[node.index];
    if (S2D_LIKELY(s2d_pair_bits(position) != bits)) {
        memcpy(position, &bits, sizeof bits);
        s2d_mark_moved(node.scene, node.index);
    }
    return true;
}

s2d_vec2 s2d_node_get_position(s2d_node node) {
    return CURRENT(node) ? node.scene->nodes.positions[node.index] : zero;
}

static inline bool set_pair(s2d_node node, float *column_x, float *column_y, float x, float y) {
    if (S2D_LIKELY(s2d_float_bits(column_x[node.index]) != s2d_float_bits(x)) || column_y[node.index] != y) {
        column_x[node.index] = x;
        column_y[node.index] = y;
        s2d_mark_turned(node.scene, node.index);
    }
    return true;
}

bool s2d_node_set_rotation(s2d_node node, float degrees) {
    if (!s2d_is_alive(node)) {
        return s2d_fail_node(node, __func__);
    }
    if (!isfinite(degrees)) {
        return s2d_fail_not_finite(__func__);
    }
    return set_pair(node, node.scene->nodes.rotations_x, node.scene->nodes.rotations_y, degrees, degrees);
}

float s2d_node_get_rotation(s2d_node node) {
    return CURRENT(node) ? node.scene->nodes.rotations_x[node.index] : 0;
}

bool s2d_node_set_rotation_xy(s2d_node node, float x_degrees, float y_degrees) {
    return S2D_ALIVE_AND_FINITE(node, x_degrees, y_degrees) &&
           set_pair(node, node.scene->nodes.rotations_x, node.scene->nodes.rotations_y, x_degrees, y_degrees);
}

s2d_vec2 s2d_node_get_rotation_xy(s2d_node node) {
    return CURRENT(node)
               ? (s2d_vec2){node.scene->nodes.rotations_x[node.index], node.scene->nodes.rotations_y[node.index]}
               : zero;
}

bool s2d_node_set_scale(s2d_node node, float x, float y) {
    return S2D_ALIVE_AND_FINITE(node, x, y) &&
           set_pair(node, node.scene->nodes.scales_x, node.scene->nodes.scales_y, x, y);
}

s2d_vec2 s2d_node_get_scale(s2d_node node) {
    return CURRENT(node) ? (s2d_vec2){node.scene->nodes.scales_x[node.index], node.scene->nodes.scales_y[node.index]}
                         : zero;
}

bool s2d_node_translate(s2d_node node, float x, float y) {
    const s2d_vec2 from = s2d_is_alive(node) ? node.scene->nodes.positions[node.index] : zero;
    return S2D_ALIVE_AND_FINITE(node, from.x + x, from.y + y) && s2d_node_set_position(node, from.x + x, from.y + y);
}

bool s2d_node_set_size(s2d_node node, float width, float height) {
    if (!S2D_ALIVE_AND_FINITE(node, width, height)) {
        return false;
    }
    if (width < 0 || height < 0) {
        return s2d_fail(__func__, "a size of %g x %g is negative; flip or scale the node instead", width, height);
    }
    S2D_MARK(&node.scene->nodes, size_borrowed, node.index, false);
    const char *fixed = s2d_kind_entry_of(node)->fixed_size;
    return fixed ? s2d_fail(__func__, "%s", fixed) : S2D_SET(node, S2D_PROP_SIZE, pair, {width, height});
}

s2d_vec2 s2d_node_get_size(s2d_node node) {
    return S2D_GET(node, S2D_PROP_SIZE, pair);
}

bool s2d_node_set_anchor(s2d_node node, float x, float y) {
    return S2D_SET(node, S2D_PROP_ANCHOR, pair, {x, y});
}

s2d_node s2d_node_place(s2d_node node, float x, float y, float anchor_x, float anchor_y) {
    const bool placed = S2D_ALIVE_AND_FINITE(node, x, y) &&
                        S2D_SET(node, S2D_PROP_ANCHOR, pair, {anchor_x, anchor_y}) && s2d_node_set_position(node, x, y);
    return placed ? node : (s2d_node){0};
}

s2d_vec2 s2d_node_get_anchor(s2d_node node) {
    return S2D_GET(node, S2D_PROP_ANCHOR, pair);
}

bool s2d_node_set_ignore_anchor(s2d_node node, bool ignore) {
    return S2D_SET(node, S2D_PROP_IGNORE_ANCHOR, integer, ignore);
}

bool s2d_node_get_ignore_anchor(s2d_node node) {
    return S2D_GET(node, S2D_PROP_IGNORE_ANCHOR, integer);
}

bool s2d_node_set_skew(s2d_node node, float x_degrees, float y_degrees) {
    if (!S2D_ALIVE_AND_FINITE(node, x_degrees, y_degrees)) {
        return false;
    }
    if (s2d_is_right_angle(x_degrees) || s2d_is_right_angle(y_degrees)) {
        return s2d_fail(__func__, "a skew of (%g, %g) has a right angle, whose tangent is infinite", x_degrees,
                        y_degrees);
    }
    return S2D_SET(node, S2D_PROP_SKEW, pair, {x_degrees, y_degrees});
}

s2d_vec2 s2d_node_get_skew(s2d_node node) {
    return S2D_GET(node, S2D_PROP_SKEW, pair);
}

bool s2d_node_set_additional_transform(s2d_node node, const s2d_affine *transform) {
    return S2D_SET(node, S2D_PROP_ADDITIONAL, affine, transform ? *transform : S2D_IDENTITY);
}

s2d_affine s2d_node_get_additional_transform(s2d_node node) {
    return S2D_ALIVE(node) ? S2D_GET(node, S2D_PROP_ADDITIONAL, affine) : S2D_IDENTITY;
}

s2d_affine s2d_node_get_local_transform(s2d_node node) {
    if (!S2D_ALIVE(node)) {
        return S2D_IDENTITY;
    }
    s2d_refresh_node(node.scene, node.index);
    return s2d_local_transform(node.scene, node.index);
}

S2D_HOT_SETTER_ENTRY(s2d_node_set_position, node, (s2d_node node, float x, float y), (node, x, y),
                     s2d_pair_bits_are_finite(s2d_pair_bits(&(s2d_vec2){x, y})))
S2D_HOT_SETTER_ENTRY(s2d_node_translate, node, (s2d_node node, float x, float y), (node, x, y),
                     s2d_finite2(node.scene->nodes.positions[node.index].x + x,
                                 node.scene->nodes.positions[node.index].y + y))
S2D_HOT_SETTER_ENTRY(s2d_node_set_rotation, node, (s2d_node node, float degrees), (node, degrees), isfinite(degrees))
S2D_HOT_SETTER_ENTRY(s2d_node_set_rotation_xy, node, (s2d_node node, float x, float y), (node, x, y), s2d_finite2(x, y))
S2D_HOT_SETTER_ENTRY(s2d_node_set_scale, node, (s2d_node node, float x, float y), (node, x, y), s2d_finite2(x, y))
