/* The setters and getters of what style.h passes down the tree. */
#include "scene/style.h"
#include "scene/setter_entry.h"

#include <string.h>

bool s2d_node_get_visible(s2d_node node) {
    if (!S2D_ALIVE(node)) {
        return false;
    }
    s2d_catch_up(node.scene, node.index);
    return !s2d_has_flag(&node.scene->nodes, node.index, S2D_HIDDEN);
}

/* Crowds set these four in every frame, so their common cases are written out. */
bool s2d_node_set_visible(s2d_node node, bool visible) {
    if (!s2d_is_alive(node)) {
        return s2d_fail_node(node, __func__);
    }
    s2d_catch_up(node.scene, node.index);
    uint16_t *flags = &node.scene->nodes.traits[node.index].flags;
    const unsigned hidden = S2D_HIDDEN | S2D_KEPT_HIDDEN;
    const unsigned old = *flags;
    *flags = (uint16_t)((old & ~(hidden | S2D_BLINKED)) | (visible ? 0 : hidden));
    if ((old ^ *flags) & (S2D_HIDDEN | S2D_BLINKED)) {
        s2d_set_add(&node.scene->dirty[S2D_DIRTY_STYLE], node.index);
        s2d_property_table[S2D_PROP_HIDDEN].changed(node.scene, node.index);
    }
    return true;
}

bool s2d_node_set_color(s2d_node node, s2d_color color) {
    if (!s2d_is_alive(node)) {
        return s2d_fail_node(node, __func__);
    }
    s2d_color *stored = &node.scene->nodes.colors[node.index];
    if (memcmp(stored, &color, sizeof color) != 0) {
        *stored = color;
        s2d_set_add(&node.scene->dirty[S2D_DIRTY_TINT], node.index);
    }
    return true;
}

/* One that is from 0 to 1 already, as most are, takes a single comparison. */
static inline bool is_fraction(float value) {
    return s2d_float_bits(value) <= s2d_float_bits(1);
}

static S2D_COLD bool set_any_fraction(s2d_node node, s2d_prop property, float value, const char *call) {
    return s2d_set_property(node, property, &(s2d_value){.number = value}, call);
}

bool s2d_node_set_opacity(s2d_node node, float opacity) {
    if (!S2D_LIKELY(s2d_is_alive(node) && is_fraction(opacity))) {
        return set_any_fraction(node, S2D_PROP_OPACITY, opacity, __func__);
    }
    float *stored = &node.scene->nodes.opacities[node.index];
    if (S2D_LIKELY(s2d_float_bits(*stored) != s2d_float_bits(opacity))) {
        *stored = opacity;
        s2d_set_add(&node.scene->dirty[S2D_DIRTY_TINT], node.index);
    }
    return true;
}

bool s2d_node_set_flash(s2d_node node, float amount) {
    if (!S2D_LIKELY(s2d_is_alive(node) && is_fraction(amount))) {
        return set_any_fraction(node, S2D_PROP_FLASH, amount, __func__);
    }
    float *stored = &node.scene->nodes.own_flashes[node.index];
    if (s2d_float_bits(*stored) != s2d_float_bits(amount)) {
        *stored = amount;
        s2d_set_add(&node.scene->dirty[S2D_DIRTY_STYLE], node.index);
    }
    return true;
}

s2d_color s2d_node_get_color(s2d_node node) {
    return S2D_GET(node, S2D_PROP_COLOR, color);
}

float s2d_node_get_opacity(s2d_node node) {
    return S2D_GET(node, S2D_PROP_OPACITY, number);
}

float s2d_node_get_flash(s2d_node node) {
    return S2D_GET(node, S2D_PROP_FLASH, number);
}

bool s2d_node_set_camera_mask(s2d_node node, uint32_t mask) {
    return S2D_SET(node, S2D_PROP_CAMERA_MASK, integer, (int32_t)mask);
}

uint32_t s2d_node_get_camera_mask(s2d_node node) {
    return (uint32_t)S2D_GET(node, S2D_PROP_CAMERA_MASK, integer);
}

bool s2d_node_set_blend(s2d_node node, s2d_blend blend) {
    if (S2D_ALIVE(node) && (unsigned)blend > S2D_BLEND_EXCLUSION) {
        return s2d_fail(__func__, "%d is not an s2d_blend", (int)blend);
    }
    return s2d_is_alive(node) && S2D_SET(node, S2D_PROP_BLEND, integer, (int32_t)blend);
}

s2d_blend s2d_node_get_blend(s2d_node node) {
    return (s2d_blend)S2D_GET(node, S2D_PROP_BLEND, integer);
}

S2D_HOT_SETTER_ENTRY(s2d_node_set_color, node, (s2d_node node, s2d_color color), (node, color), true)
S2D_HOT_SETTER_ENTRY(s2d_node_set_opacity, node, (s2d_node node, float opacity), (node, opacity), is_fraction(opacity))
S2D_HOT_SETTER_ENTRY(s2d_node_set_flash, node, (s2d_node node, float amount), (node, amount), is_fraction(amount))
