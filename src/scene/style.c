#include "scene/style.h"

#include "scene/setter_entry.h"

#include <string.h>

s2d_tint s2d_tint_of(const s2d_scene *scene, uint32_t slot) {
    const s2d_nodes *nodes = &scene->nodes;
    return s2d_tint_under(nodes->tints[nodes->parents[slot]], nodes->colors[slot], nodes->opacities[slot]);
}

uint8_t s2d_flash_of(const s2d_scene *scene, uint32_t slot) {
    const uint8_t above = scene->nodes.flashes[scene->nodes.parents[slot]];
    return (uint8_t)((float)above + (float)(UINT8_MAX - above) * scene->nodes.own_flashes[slot] + 0.5F);
}

/* Each lane's parent is up to date, and is not among them. Returns the lanes whose children may have changed too. */
static uint64_t update_lanes(s2d_scene *scene, uint32_t chunk, uint64_t lanes) {
    const s2d_nodes nodes = scene->nodes;
    s2d_chunk *own = &nodes.chunks[chunk];
    uint64_t repainted = 0;
    uint64_t remasked = 0;
    uint64_t shown = 0;
    S2D_FOR_EACH_LANE (slot, chunk, lanes) {
        const uint32_t parent = nodes.parents[slot];
        s2d_tint tint = s2d_tint_under(nodes.tints[parent], nodes.colors[slot], nodes.opacities[slot]);
        uint8_t flash = s2d_flash_of(scene, slot);
        uint32_t mask = nodes.camera_masks[parent];
        if (own->has_side_data & s2d_bit_of(slot)) {
            const uint32_t *own_mask = s2d_table_get(&scene->property_tables[S2D_PROP_CAMERA_MASK], slot);
            mask = own_mask && *own_mask ? *own_mask : mask;
        }
        if (s2d_has_flag(&nodes, slot, S2D_GROUPED)) {
            tint = S2D_NO_TINT;
            flash = 0;
            scene->groups_revision++;
        }
        const uint32_t lane = slot % S2D_LANES;
        repainted |= (uint64_t)(memcmp(&tint, &nodes.tints[slot], sizeof tint) != 0 || flash != nodes.flashes[slot])
                     << lane;
        remasked |= (uint64_t)(mask != nodes.camera_masks[slot]) << lane;
        shown |= (uint64_t)(S2D_IS(&nodes, shown, parent) && !s2d_has_flag(&nodes, slot, S2D_HIDDEN)) << lane;
        nodes.tints[slot] = tint;
        nodes.flashes[slot] = flash;
        nodes.camera_masks[slot] = mask;
    }
    const uint64_t relisted = remasked | ((own->shown & lanes) ^ shown);
    own->shown = (own->shown & ~lanes) | shown;
    s2d_set_remove_lanes(&scene->dirty[S2D_DIRTY_STYLE], chunk, lanes);
    s2d_set_add_lanes(&scene->changes[S2D_CHANGED_PAINT], chunk, repainted & own->drawable);
    s2d_set_add_lanes(&scene->changes[S2D_CHANGED_ORDER], chunk, relisted & own->drawable);
    return repainted | relisted;
}

/* It goes no deeper where nothing changed. */
static void update_subtree(s2d_scene *scene, uint32_t top) {
    const s2d_nodes *nodes = &scene->nodes;
    for (uint32_t slot = top; slot;) {
        /* Siblings in neighbouring slots go at once, up to the first that has children. */
        const s2d_chunk *chunk = &nodes->chunks[s2d_chunk_of(slot)];
        const uint32_t lane = slot % S2D_LANES;
        const uint32_t leaves =
            slot == top ? 0 : s2d_run_length(chunk->next_adjacent & ~chunk->has_children & (UINT64_MAX >> 1), lane);
        const uint64_t changed = update_lanes(scene, s2d_chunk_of(slot), s2d_lane_range(lane, leaves + 1));
        slot += leaves;
        slot = s2d_walk(nodes, top, slot, (changed & s2d_bit_of(slot)) != 0);
    }
}

/* For nodes that have no children and are no groups. */
static void tint_leaves(s2d_scene *scene, uint32_t chunk, uint64_t lanes) {
    const s2d_nodes *nodes = &scene->nodes;
    const uint32_t first = chunk * S2D_LANES;
    const bool crowd = s2d_are_siblings(&nodes->chunks[chunk], lanes);
    if (crowd) {
        scene->kernels->tint(nodes->tints[nodes->parents[first]], nodes->colors + first, nodes->opacities + first,
                             nodes->tints + first);
    }
    S2D_FOR_EACH_LANE (slot, chunk, crowd ? 0 : lanes) {
        nodes->tints[slot] = s2d_tint_of(scene, slot);
    }
    s2d_set_add_lanes(&scene->changes[S2D_CHANGED_PAINT], chunk, lanes & nodes->chunks[chunk].drawable);
}

void s2d_update_styles(s2d_scene *scene) {
    s2d_slot_set *dirty = &scene->dirty[S2D_DIRTY_STYLE];
    s2d_slot_set *tinted = &scene->dirty[S2D_DIRTY_TINT];
    const s2d_nodes *nodes = &scene->nodes;
    S2D_FOR_EACH_CHUNK (chunk, tinted) {
        const s2d_chunk *own = &nodes->chunks[chunk];
        const uint64_t others = tinted->words[chunk] & (own->has_children | own->starts_space);
        s2d_set_add_lanes(dirty, chunk, others & own->alive);
        s2d_set_remove_lanes(tinted, chunk, others | ~own->alive);
    }
    S2D_FOR_EACH_CHUNK (chunk, dirty) {
        for (uint64_t parents; (parents = dirty->words[chunk] & nodes->chunks[chunk].has_children) != 0;) {
            /* A dirty parent goes first, or its turn would redo this subtree. */
            uint32_t top = chunk * S2D_LANES + s2d_lowest_bit(parents);
            while (s2d_set_has(dirty, nodes->parents[top])) {
                top = nodes->parents[top];
            }
            update_subtree(scene, top);
        }
    }
    S2D_FOR_EACH_CHUNK (chunk, dirty) {
        update_lanes(scene, chunk, dirty->words[chunk]);
    }
    S2D_FOR_EACH_CHUNK (chunk, tinted) {
        tint_leaves(scene, chunk, tinted->words[chunk]);
    }
    s2d_set_clear(dirty);
    s2d_set_clear(tinted);
}

bool s2d_node_get_visible(s2d_node node) {
    return S2D_ALIVE(node) && !s2d_has_flag(&node.scene->nodes, node.index, S2D_HIDDEN);
}

/* Crowds set these four in every frame, so their common cases are written out. */
bool s2d_node_set_visible(s2d_node node, bool visible) {
    if (!s2d_is_alive(node)) {
        return s2d_fail_node(node, __func__);
    }
    uint16_t *flags = &node.scene->nodes.traits[node.index].flags;
    const unsigned hidden = S2D_HIDDEN | S2D_KEPT_HIDDEN;
    const unsigned old = *flags;
    *flags = (uint16_t)((old & ~(hidden | S2D_BLINKED)) | (visible ? 0 : hidden));
    if ((old ^ *flags) & S2D_HIDDEN) {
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
