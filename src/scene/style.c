#include "scene/style.h"

#include "scene/effects.h"
#include "scene/interpolation.h"
#include "scene/picture.h"

s2d_tint s2d_tint_of(const s2d_scene *scene, uint32_t slot) {
    const s2d_nodes *nodes = &scene->nodes;
    s2d_tint tint = s2d_multiply_tint(nodes->looks[nodes->parents[slot]].tint, nodes->styles[slot].color);
    tint.a = (uint16_t)((float)tint.a * nodes->styles[slot].opacity + 0.5F);
    return tint;
}

uint8_t s2d_flash_of(const s2d_scene *scene, uint32_t slot) {
    const uint8_t inherited = scene->nodes.flashes[scene->nodes.parents[slot]];
    const float own =
        s2d_has_flag(&scene->nodes, slot, S2D_HAS_EFFECTS) ? s2d_extras_of(scene, slot)->effects.flash : 0;
    return (uint8_t)((float)inherited + (float)(UINT8_MAX - inherited) * own + 0.5F);
}

/* True if the node's children may look different now. */
static bool restyle(s2d_scene *scene, uint32_t slot) {
    s2d_nodes *nodes = &scene->nodes;
    const uint32_t parent = nodes->parents[slot];
    const s2d_style style = nodes->styles[slot];
    /* A group keeps its tint and flash for its finished picture. */
    const bool grouped = s2d_is_grouped(scene, slot);
    const s2d_look look = {grouped ? S2D_NO_TINT : s2d_tint_of(scene, slot),
                           style.mask ? style.mask : nodes->looks[parent].mask};
    const uint8_t flash = grouped ? 0 : s2d_flash_of(scene, slot);
    scene->groups_revision += grouped;
    const bool shown = S2D_IS(nodes, shown, parent) && !s2d_has_flag(nodes, slot, S2D_HIDDEN);

    const s2d_look old = nodes->looks[slot];
    const bool repainted = look.tint.r != old.tint.r || look.tint.g != old.tint.g || look.tint.b != old.tint.b ||
                           look.tint.a != old.tint.a || flash != nodes->flashes[slot];
    const bool relisted = look.mask != old.mask || shown != S2D_IS(nodes, shown, slot);
    nodes->looks[slot] = look;
    nodes->flashes[slot] = flash;
    S2D_MARK(nodes, shown, slot, shown);
    s2d_set_remove(&scene->pending[S2D_RESTYLED], slot);

    const uint64_t drawable = nodes->chunks[s2d_chunk_of(slot)].drawable & s2d_bit_of(slot);
    s2d_set_add_lanes(&scene->changes[S2D_REPAINTED], s2d_chunk_of(slot), repainted ? drawable : 0);
    s2d_set_add_lanes(&scene->changes[S2D_RELISTED], s2d_chunk_of(slot), relisted ? drawable : 0);
    return repainted || relisted;
}

void s2d_restyle_pending(s2d_scene *scene) {
    s2d_slot_set *pending = &scene->pending[S2D_RESTYLED];
    const s2d_nodes *nodes = &scene->nodes;
    for (uint32_t top = 0; s2d_set_pop(pending, &top);) {
        /* A pending parent goes first, or its turn would redo this subtree. */
        while (s2d_set_has(pending, nodes->parents[top])) {
            s2d_set_add(pending, top);
            top = nodes->parents[top];
        }
        for (uint32_t slot = top; slot;) {
            const bool changed = restyle(scene, slot);
            slot = s2d_walk(nodes, top, slot, changed);
        }
    }
}

static bool mark_restyled(s2d_node node, bool changed) {
    if (changed) {
        s2d_set_add(&node.scene->pending[S2D_RESTYLED], node.index);
    }
    return true;
}

static s2d_style *style_of(s2d_node node) {
    return &node.scene->nodes.styles[node.index];
}

bool s2d_node_set_visible(s2d_node node, bool visible) {
    if (!S2D_ALIVE(node)) {
        return false;
    }
    const bool changed = s2d_put_flag(&node.scene->nodes, node.index, S2D_HIDDEN, !visible);
    if (changed && visible) {
        s2d_cancel_lags(node.scene, node.index);
    }
    return mark_restyled(node, changed);
}

bool s2d_node_get_visible(s2d_node node) {
    return S2D_ALIVE(node) && !s2d_has_flag(&node.scene->nodes, node.index, S2D_HIDDEN);
}

bool s2d_node_set_color(s2d_node node, s2d_color color) {
    if (!S2D_ALIVE(node)) {
        return false;
    }
    const s2d_color old = style_of(node)->color;
    style_of(node)->color = color;
    return mark_restyled(node, color.r != old.r || color.g != old.g || color.b != old.b || color.a != old.a);
}

s2d_color s2d_node_get_color(s2d_node node) {
    return S2D_ALIVE(node) ? style_of(node)->color : (s2d_color){0, 0, 0, 0};
}

bool s2d_node_set_opacity(s2d_node node, float opacity) {
    if (!S2D_ALIVE_AND_FINITE(node, opacity, 0)) {
        return false;
    }
    const float old = style_of(node)->opacity;
    style_of(node)->opacity = s2d_clamp(opacity, 0, 1);
    return mark_restyled(node, style_of(node)->opacity != old);
}

float s2d_node_get_opacity(s2d_node node) {
    return S2D_ALIVE(node) ? style_of(node)->opacity : 0;
}

bool s2d_node_set_camera_mask(s2d_node node, uint32_t mask) {
    if (!S2D_ALIVE(node)) {
        return false;
    }
    const uint32_t old = style_of(node)->mask;
    style_of(node)->mask = mask;
    return mark_restyled(node, mask != old);
}

uint32_t s2d_node_get_camera_mask(s2d_node node) {
    return S2D_ALIVE(node) ? style_of(node)->mask : 0;
}

bool s2d_node_set_blend(s2d_node node, s2d_blend blend) {
    if (!S2D_ALIVE(node)) {
        return false;
    }
    if ((unsigned)blend > S2D_BLEND_SCREEN) {
        return s2d_fail(__func__, "%d is not an s2d_blend", (int)blend);
    }
    s2d_traits *traits = &node.scene->nodes.traits[node.index];
    if (s2d_is_grouped(node.scene, node.index)) {
        s2d_effects *effects = &s2d_edit_extras(node.scene, node.index, __func__)->effects;
        node.scene->groups_revision += effects->group_blend != blend;
        effects->group_blend = blend;
    } else if (traits->blend != blend) {
        traits->blend = (uint8_t)blend;
        s2d_reshape(node.scene, node.index);
        s2d_set_add(&node.scene->changes[S2D_REPAINTED], node.index);
    }
    return true;
}

s2d_blend s2d_node_get_blend(s2d_node node) {
    if (!S2D_ALIVE(node)) {
        return S2D_BLEND_NORMAL;
    }
    return s2d_is_grouped(node.scene, node.index) ? s2d_extras_of(node.scene, node.index)->effects.group_blend
                                                  : (s2d_blend)node.scene->nodes.traits[node.index].blend;
}
