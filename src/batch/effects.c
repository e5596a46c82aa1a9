#include "batch/effects.h"

#include "batch/draw_list.h"
#include "scene/filters.h"
#include "scene/sprite_effects.h"
#include "scene/style.h"

#include <string.h>

static const s2d_color WHITE = {255, 255, 255, 255};

static void copy_values(const s2d_scene *scene, uint32_t slot, s2d_effect_record *record) {
    const float *values = s2d_table_get(&scene->property_tables[S2D_PROP_MATERIAL_VALUES], slot);
    if (values) {
        memcpy(record->values, values, sizeof record->values);
    }
}

s2d_effect_record s2d_pack_group_effect(const s2d_scene *scene, uint32_t slot) {
    s2d_effect_record record = {.flash = s2d_flash_color_of(scene, slot)};
    copy_values(scene, slot, &record);
    return record;
}

const s2d_quad_record *s2d_packed_effect_of(const s2d_scene *scene, uint32_t slot) {
    const s2d_pool_block *block = s2d_table_get(&scene->batch->effects, slot);
    return block ? &scene->batch->pool.quads[block->first] : NULL;
}

/* Returns whether it has any effect. */
static bool describe(const s2d_scene *scene, uint32_t slot, s2d_effect_record *record) {
    const s2d_nodes *nodes = &scene->nodes;
    const s2d_material *material = s2d_quad_material(scene, slot);
    const bool is_sprite = S2D_IS(nodes, sprites, slot);
    *record = (s2d_effect_record){.paint = scene->batch->paints.items[slot],
                                  .flash = nodes->flashes[slot] ? s2d_flash_color_of(scene, slot) : WHITE,
                                  .outline_width = s2d_outline_width_of(scene, slot),
                                  .padding = material && is_sprite ? material->padding : 0};
    const bool has_margin = record->outline_width > 0 || record->padding > 0;
    if (has_margin) {
        const s2d_tint opacity = {UINT16_MAX, UINT16_MAX, UINT16_MAX, nodes->tints[slot].a};
        const s2d_color color = s2d_get_property(scene, slot, S2D_PROP_OUTLINE_COLOR).color;
        record->outline = s2d_vertex_color(s2d_multiply_tint(opacity, color), s2d_quad_blend(nodes, slot));
        record->source_size = s2d_frame_of(scene, slot)->desc.source_size;
    }
    copy_values(scene, slot, record);
    return has_margin || memcmp(&record->flash, &WHITE, sizeof WHITE) != 0 ||
           (material && s2d_table_get(&scene->property_tables[S2D_PROP_MATERIAL_VALUES], slot));
}

static void drop_record(s2d_scene *scene, uint32_t slot) {
    s2d_batch *batch = scene->batch;
    s2d_pool_block *block = s2d_table_get(&batch->effects, slot);
    if (block) {
        s2d_set_remove_range(&batch->pool.live, block->first, block->size);
        s2d_pool_release(&batch->pool, block);
        s2d_table_remove(scene->allocator, &batch->effects, slot);
    }
}

static bool store_record(s2d_scene *scene, uint32_t slot, const s2d_effect_record *record) {
    s2d_batch *batch = scene->batch;
    s2d_pool_block *block = s2d_table_get(&batch->effects, slot);
    block = block ? block : s2d_table_add(scene->allocator, &batch->effects, slot, sizeof *block);
    batch->watcher.interests |= 1U << S2D_CHANGED_SPACE; /* to hear when the node is destroyed */
    if (!block || (block->size == 0 && !s2d_grow_in_pool(scene, block, 0, 1))) {
        return false;
    }
    memcpy(&batch->pool.quads[block->first], record, sizeof *record);
    s2d_set_add(&batch->pool.live, block->first);
    s2d_set_add(&scene->changes[S2D_CHANGED_POOL], block->first);
    s2d_sprite_paint *paint = &batch->paints.items[slot];
    memcpy(&paint->color, &block->first, sizeof paint->color);
    paint->bits = S2D_PAINT_IN_EFFECT;
    return true;
}

static uint64_t flashing_lanes(const s2d_scene *scene, uint32_t chunk, uint64_t lanes) {
    uint64_t flashing = 0;
    S2D_FOR_EACH_LANE (slot, chunk, scene->property_tables_used & s2d_bit_of(S2D_PROP_FLASH_COLOR) ? lanes : 0) {
        flashing |= (uint64_t)(scene->nodes.flashes[slot] > 0) << slot % S2D_LANES;
    }
    return flashing;
}

bool s2d_pack_effects(s2d_scene *scene, const s2d_slot_set *repainted) {
    s2d_batch *batch = scene->batch;
    s2d_slot_set *replaced = &batch->watcher.changes[S2D_CHANGED_SPACE];
    if (!s2d_has_sprite_effects(scene) && scene->side_tables[S2D_SIDE_MATERIAL].rows.count == 0) {
        return true;
    }
    S2D_FOR_EACH_CHUNK (chunk, replaced) {
        const uint64_t gone = replaced->words[chunk] & ~scene->nodes.chunks[chunk].drawable;
        S2D_FOR_EACH_LANE (slot, chunk, gone & s2d_table_lanes(&batch->effects, chunk)) {
            drop_record(scene, slot);
        }
    }
    s2d_set_clear(replaced);
    S2D_FOR_EACH_CHUNK (chunk, repainted) {
        const uint64_t lanes = repainted->words[chunk] & scene->nodes.chunks[chunk].drawable;
        const uint64_t likely = s2d_lanes_with_effects(scene, chunk) | s2d_table_lanes(&batch->effects, chunk) |
                                flashing_lanes(scene, chunk, lanes);
        S2D_FOR_EACH_LANE (slot, chunk, lanes & likely) {
            s2d_effect_record record;
            if (!describe(scene, slot, &record)) {
                drop_record(scene, slot);
            } else if (!store_record(scene, slot, &record)) {
                return false;
            }
        }
    }
    return true;
}

static bool reads_time(const s2d_material *material) {
    return material && material->reads_time;
}

static bool filters_read_time(const s2d_filter_chain *chain) {
    bool reads = false;
    for (size_t i = 0; i < chain->filters.count; i++) {
        reads |=
            chain->filters.items[i].type == S2D_FILTER_TYPE_MATERIAL && reads_time(chain->filters.items[i].material);
    }
    return reads;
}

bool s2d_shows_time(const s2d_camera *camera) {
    const s2d_scene *scene = camera->scene;
    const s2d_slot_set *spaces = &camera->visible->open_spaces[0];
    bool shows = filters_read_time(&camera->filters);
    for (size_t i = 0; !shows && i < camera->list->runs.count; i++) {
        shows = reads_time(s2d_find_material(scene->assets, camera->list->runs.items[i].state.material));
    }
    S2D_FOR_EACH_CHUNK (chunk, spaces) {
        S2D_FOR_EACH_LANE (space, chunk, spaces->words[chunk]) {
            const uint32_t head = scene->spaces.items[space].slot;
            shows |= reads_time(s2d_material_of(scene, head)) || filters_read_time(s2d_filters_of(scene, head));
        }
    }
    return shows;
}
