#include "scene/sprite_effects.h"

#include "assets/frame.h"
#include "assets/material.h"
#include "scene/kinds.h"

#include <scene2d/sprite.h>

enum { WIDEST_OUTLINE = 1024, MATERIAL_VALUES = 4 };

bool s2d_node_set_flash_color(s2d_node node, s2d_color color) {
    return S2D_SET(node, S2D_PROP_FLASH_COLOR, color, color);
}

s2d_color s2d_node_get_flash_color(s2d_node node) {
    return S2D_GET(node, S2D_PROP_FLASH_COLOR, color);
}

bool s2d_sprite_set_outline(s2d_node sprite, float width, s2d_color color) {
    if (!s2d_check_sprite(sprite, __func__) || !(isfinite(width) || s2d_fail_not_finite(__func__))) {
        return false;
    }
    if (width < 0 || width > WIDEST_OUTLINE) {
        return s2d_fail(__func__, "the width is %g, but must be from 0 to %d", width, WIDEST_OUTLINE);
    }
    /* So that both are set, or neither. */
    return s2d_reserve_property(sprite.scene, sprite.index, S2D_PROP_OUTLINE_COLOR, __func__) &&
           S2D_SET(sprite, S2D_PROP_OUTLINE_WIDTH, number, width) &&
           S2D_SET(sprite, S2D_PROP_OUTLINE_COLOR, color, color);
}

float s2d_sprite_get_outline_width(s2d_node sprite) {
    return s2d_check_sprite(sprite, __func__) ? S2D_GET(sprite, S2D_PROP_OUTLINE_WIDTH, number) : 0;
}

s2d_color s2d_sprite_get_outline_color(s2d_node sprite) {
    return s2d_check_sprite(sprite, __func__) ? S2D_GET(sprite, S2D_PROP_OUTLINE_COLOR, color) : (s2d_color){0};
}

static bool check_index(int index, const char *call) {
    return (index >= 0 && index < MATERIAL_VALUES) ||
           s2d_fail(call, "the index is %d, but must be from 0 to %d", index, MATERIAL_VALUES - 1);
}

bool s2d_node_set_material_value(s2d_node node, int index, float value) {
    if (!S2D_ALIVE(node) || !check_index(index, __func__)) {
        return false;
    }
    s2d_value values = s2d_read_node_property(node, S2D_PROP_MATERIAL_VALUES, __func__);
    values.floats[index] = value;
    return s2d_set_property(node, S2D_PROP_MATERIAL_VALUES, &values, __func__);
}

float s2d_node_get_material_value(s2d_node node, int index) {
    return S2D_ALIVE(node) && check_index(index, __func__) ? S2D_GET(node, S2D_PROP_MATERIAL_VALUES, floats[index]) : 0;
}

float s2d_outline_width_of(const s2d_scene *scene, uint32_t slot) {
    const float *width = s2d_table_get(&scene->property_tables[S2D_PROP_OUTLINE_WIDTH], slot);
    return width && S2D_IS(&scene->nodes, sprites, slot) ? s2d_clamp(*width, 0, WIDEST_OUTLINE) : 0;
}

/* shaders/quad.vert has a twin. */
s2d_box s2d_with_margin(const s2d_scene *scene, uint32_t slot, s2d_box box) {
    const float width = s2d_outline_width_of(scene, slot);
    const s2d_material *material = S2D_IS(&scene->nodes, sprites, slot) ? s2d_material_of(scene, slot) : NULL;
    const float padding = material ? material->padding : 0;
    if (width == 0 && padding == 0) {
        return box;
    }
    const s2d_vec2 size = scene->nodes.shapes[slot].size;
    const s2d_vec2 texels = s2d_frame_of(scene, slot)->desc.source_size;
    const s2d_vec2 texel = {size.x / texels.x, size.y / texels.y};
    const float x = s2d_max(padding * texel.x, width > 0 ? width + S2D_SOFT_EDGE * texel.x : 0);
    const float y = s2d_max(padding * texel.y, width > 0 ? width + S2D_SOFT_EDGE * texel.y : 0);
    return (s2d_box){box.x0 - x, box.y0 - y, box.x1 + x, box.y1 + y};
}

uint64_t s2d_lanes_with_margin(const s2d_scene *scene, uint32_t chunk) {
    uint64_t lanes = 0;
    S2D_FOR_EACH_LANE (slot, chunk, s2d_lanes_with_effects(scene, chunk) & scene->nodes.chunks[chunk].sprites) {
        const s2d_material *material = s2d_material_of(scene, slot);
        lanes |= s2d_outline_width_of(scene, slot) > 0 || (material && material->padding > 0) ? s2d_bit_of(slot) : 0;
    }
    return lanes;
}

s2d_color s2d_flash_color_of(const s2d_scene *scene, uint32_t slot) {
    const s2d_nodes *nodes = &scene->nodes;
    if (!(scene->property_tables_used & s2d_bit_of(S2D_PROP_FLASH_COLOR))) {
        return s2d_property_table[S2D_PROP_FLASH_COLOR].initial.color;
    }
    float sum[4] = {0}; /* premultiplied */
    do {
        const s2d_color color = s2d_get_property(scene, slot, S2D_PROP_FLASH_COLOR).color;
        const float own[4] = {color.r, color.g, color.b, 1};
        for (size_t i = 0; i < S2D_COUNT_OF(sum); i++) {
            sum[i] += (own[i] - sum[i]) * nodes->own_flashes[slot];
        }
        slot = nodes->parents[slot];
    } while (nodes->flashes[slot] > 0);
    uint8_t channels[3];
    for (size_t i = 0; i < S2D_COUNT_OF(channels); i++) {
        channels[i] = (uint8_t)(sum[3] > 0 ? s2d_min(sum[i] / sum[3] + 0.5F, UINT8_MAX) : UINT8_MAX);
    }
    return (s2d_color){channels[0], channels[1], channels[2], UINT8_MAX};
}
