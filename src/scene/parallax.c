/* The settings of parallax and repeat. Cameras apply them, in camera/drawn_spaces.c. */
#include "scene/spaces.h"

#include <scene2d/parallax.h>

static s2d_parallax parallax_of(s2d_node node) {
    return s2d_extras_of(node.scene, node.index)->parallax;
}

/* `field` points into `parallax`, which is a copy of the node's. */
static bool set_field(s2d_node node, const s2d_parallax *parallax, s2d_vec2 *field, s2d_vec2 value, const char *call) {
    if (field->x == value.x && field->y == value.y) {
        return true;
    }
    *field = value;
    s2d_extras *extras = s2d_edit_space_extras(node.scene, node.index, call);
    if (!extras) {
        return false;
    }
    extras->parallax = *parallax;
    s2d_review_space(node.scene, node.index);
    return true;
}

bool s2d_node_set_parallax(s2d_node node, float ratio_x, float ratio_y) {
    if (!S2D_ALIVE_AND_FINITE(node, ratio_x, ratio_y)) {
        return false;
    }
    s2d_parallax parallax = parallax_of(node);
    return set_field(node, &parallax, &parallax.ratio, (s2d_vec2){ratio_x, ratio_y}, __func__);
}

s2d_vec2 s2d_node_get_parallax(s2d_node node) {
    return S2D_ALIVE(node) ? parallax_of(node).ratio : (s2d_vec2){0, 0};
}

bool s2d_node_set_parallax_origin(s2d_node node, float x, float y) {
    if (!S2D_ALIVE_AND_FINITE(node, x, y)) {
        return false;
    }
    s2d_parallax parallax = parallax_of(node);
    return set_field(node, &parallax, &parallax.origin, (s2d_vec2){x, y}, __func__);
}

s2d_vec2 s2d_node_get_parallax_origin(s2d_node node) {
    return S2D_ALIVE(node) ? parallax_of(node).origin : (s2d_vec2){0, 0};
}

bool s2d_node_set_parallax_view_point(s2d_node node, float x, float y) {
    if (!S2D_ALIVE_AND_FINITE(node, x, y)) {
        return false;
    }
    s2d_parallax parallax = parallax_of(node);
    return set_field(node, &parallax, &parallax.view_point, (s2d_vec2){x, y}, __func__);
}

s2d_vec2 s2d_node_get_parallax_view_point(s2d_node node) {
    return S2D_ALIVE(node) ? parallax_of(node).view_point : (s2d_vec2){0, 0};
}

bool s2d_node_set_repeat(s2d_node node, float period_x, float period_y) {
    if (!S2D_ALIVE_AND_FINITE(node, period_x, period_y)) {
        return false;
    }
    if (period_x < 0 || period_y < 0) {
        return s2d_fail(__func__, "a period of (%g, %g) is negative", period_x, period_y);
    }
    s2d_parallax parallax = parallax_of(node);
    return set_field(node, &parallax, &parallax.period, (s2d_vec2){period_x, period_y}, __func__);
}

s2d_vec2 s2d_node_get_repeat(s2d_node node) {
    return S2D_ALIVE(node) ? parallax_of(node).period : (s2d_vec2){0, 0};
}
