/* The properties that make up a local transform. Setters run for every moving node, so they only store and mark. */
#include "scene/extras.h"
#include "scene/kinds.h"
#include "scene/picture.h"
#include "scene/place.h"
#include "scene/sync.h"

#include <scene2d/transform.h>

static const s2d_vec2 zero = {0, 0};

bool s2d_node_set_position(s2d_node node, float x, float y) {
    if (!s2d_is_alive(node)) {
        return s2d_fail_node(node, __func__);
    }
    if (!s2d_finite2(x, y)) {
        return s2d_fail_not_finite(__func__);
    }
    s2d_vec2 *position = &node.scene->nodes.positions[node.index];
    if (position->x != x || position->y != y) {
        *position = (s2d_vec2){x, y};
        s2d_mark_moved(node.scene, node.index);
    }
    return true;
}

s2d_vec2 s2d_node_get_position(s2d_node node) {
    return S2D_ALIVE(node) ? node.scene->nodes.positions[node.index] : zero;
}

static inline bool set_pair(s2d_node node, float *column_x, float *column_y, float x, float y) {
    if (column_x[node.index] != x || column_y[node.index] != y) {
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
    return S2D_ALIVE(node) ? node.scene->nodes.rotations_x[node.index] : 0;
}

bool s2d_node_set_rotation_xy(s2d_node node, float x_degrees, float y_degrees) {
    return S2D_ALIVE_AND_FINITE(node, x_degrees, y_degrees) &&
           set_pair(node, node.scene->nodes.rotations_x, node.scene->nodes.rotations_y, x_degrees, y_degrees);
}

s2d_vec2 s2d_node_get_rotation_xy(s2d_node node) {
    return S2D_ALIVE(node)
               ? (s2d_vec2){node.scene->nodes.rotations_x[node.index], node.scene->nodes.rotations_y[node.index]}
               : zero;
}

bool s2d_node_set_scale(s2d_node node, float x, float y) {
    return S2D_ALIVE_AND_FINITE(node, x, y) &&
           set_pair(node, node.scene->nodes.scales_x, node.scene->nodes.scales_y, x, y);
}

s2d_vec2 s2d_node_get_scale(s2d_node node) {
    return S2D_ALIVE(node) ? (s2d_vec2){node.scene->nodes.scales_x[node.index], node.scene->nodes.scales_y[node.index]}
                           : zero;
}

/* A sprite's shape follows its frame, which a reload may have changed. */
static s2d_shape *shape_of(s2d_node node) {
    s2d_follow_assets(node.scene);
    return &node.scene->nodes.shapes[node.index];
}

static bool set_shape(s2d_node node, s2d_vec2 *field, s2d_node_flag now_set, float x, float y) {
    s2d_put_flag(&node.scene->nodes, node.index, now_set, true);
    if (field->x != x || field->y != y) {
        *field = (s2d_vec2){x, y};
        s2d_reshape(node.scene, node.index);
    }
    return true;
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
    if (node.scene->label_kind && s2d_kind_of(node.scene, node.index) == node.scene->label_kind) {
        return s2d_fail(__func__,
                        "a label's size follows its text: set the width or size of its s2d_text_style, or scale it");
    }
    return s2d_put_size(node, (s2d_vec2){width, height});
}

bool s2d_put_size(s2d_node node, s2d_vec2 size) {
    return set_shape(node, &shape_of(node)->size, S2D_SIZE_SET, size.x, size.y);
}

s2d_vec2 s2d_node_get_size(s2d_node node) {
    return S2D_ALIVE(node) ? shape_of(node)->size : zero;
}

bool s2d_node_set_anchor(s2d_node node, float x, float y) {
    return S2D_ALIVE_AND_FINITE(node, x, y) && set_shape(node, &shape_of(node)->anchor, S2D_ANCHOR_SET, x, y);
}

s2d_vec2 s2d_node_get_anchor(s2d_node node) {
    return S2D_ALIVE(node) ? shape_of(node)->anchor : zero;
}

bool s2d_node_set_ignore_anchor(s2d_node node, bool ignore) {
    if (!S2D_ALIVE(node)) {
        return false;
    }
    if (s2d_put_flag(&node.scene->nodes, node.index, S2D_IGNORES_ANCHOR, ignore)) {
        s2d_review_special(node.scene, node.index);
    }
    return true;
}

bool s2d_node_get_ignore_anchor(s2d_node node) {
    return S2D_ALIVE(node) && s2d_has_flag(&node.scene->nodes, node.index, S2D_IGNORES_ANCHOR);
}

static float tangent_of(float degrees) {
    return (float)tan(fmod(degrees, 180) * S2D_RADIANS_PER_DEGREE);
}

bool s2d_node_set_skew(s2d_node node, float x_degrees, float y_degrees) {
    if (!S2D_ALIVE_AND_FINITE(node, x_degrees, y_degrees)) {
        return false;
    }
    if (s2d_is_right_angle(x_degrees) || s2d_is_right_angle(y_degrees)) {
        return s2d_fail(__func__, "a skew of (%g, %g) has a right angle, whose tangent is infinite", x_degrees,
                        y_degrees);
    }
    const s2d_vec2 old = s2d_extras_of(node.scene, node.index)->skew;
    if (old.x == x_degrees && old.y == y_degrees) {
        return true;
    }
    s2d_extras *extras = s2d_edit_extras(node.scene, node.index, __func__);
    if (!extras) {
        return false;
    }
    extras->skew = (s2d_vec2){x_degrees, y_degrees};
    extras->skew_tangent = (s2d_vec2){tangent_of(x_degrees), tangent_of(y_degrees)};
    s2d_review_special(node.scene, node.index);
    return true;
}

s2d_vec2 s2d_node_get_skew(s2d_node node) {
    return S2D_ALIVE(node) ? s2d_extras_of(node.scene, node.index)->skew : zero;
}

static bool same_affine(s2d_affine m, s2d_affine n) {
    return m.a == n.a && m.b == n.b && m.c == n.c && m.d == n.d && m.tx == n.tx && m.ty == n.ty;
}

bool s2d_node_set_additional_transform(s2d_node node, const s2d_affine *transform) {
    const s2d_affine value = transform ? *transform : S2D_IDENTITY;
    if (!S2D_ALIVE(node)) {
        return false;
    }
    if (!s2d_finite_affine(&value)) {
        return s2d_fail_not_finite(__func__);
    }
    if (same_affine(value, s2d_extras_of(node.scene, node.index)->additional)) {
        return true;
    }
    s2d_extras *extras = s2d_edit_extras(node.scene, node.index, __func__);
    if (!extras) {
        return false;
    }
    extras->additional = value;
    extras->has_additional = !same_affine(value, S2D_IDENTITY);
    s2d_review_special(node.scene, node.index);
    return true;
}

s2d_affine s2d_node_get_additional_transform(s2d_node node) {
    return S2D_ALIVE(node) ? s2d_extras_of(node.scene, node.index)->additional : S2D_IDENTITY;
}

s2d_affine s2d_node_get_local_transform(s2d_node node) {
    if (!S2D_ALIVE(node)) {
        return S2D_IDENTITY;
    }
    s2d_follow_assets(node.scene);
    return s2d_local_transform(node.scene, node.index);
}
