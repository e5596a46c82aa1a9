/* What a tile layer does as a node: it has bounds, and animates. */
#include "nodes/tiles/layer.h"

#include "assets/store.h"
#include "assets/texture.h"
#include "nodes/tiles/pose.h"

s2d_box s2d_tile_layer_reach_of(const s2d_tile_layer *layer, s2d_tile tile) {
    const s2d_tile_info *info = s2d_tileset_find(layer->tileset, tile);
    s2d_box reach = S2D_EMPTY_BOX;
    for (size_t i = 0; i == 0 || i < info->step_count; i++) {
        const s2d_tile_info *shown = info->step_count ? s2d_tileset_find(layer->tileset, info->steps[i].tile) : info;
        const s2d_tile_pose pose = s2d_tile_pose_in_cell(&layer->layout.grid, info, shown->frame, tile);
        reach = s2d_box_union(reach, s2d_tile_pose_box(&pose));
    }
    return reach;
}

s2d_box s2d_tile_layer_reach(const s2d_tile_layer *layer) {
    if (layer->reach_revision == layer->tileset->assets->revision) {
        return layer->reach;
    }
    s2d_box reach = S2D_EMPTY_BOX;
    for (size_t i = 0; i < layer->palette.entries.count; i++) {
        reach = s2d_box_union(reach, s2d_tile_layer_reach_of(layer, layer->palette.entries.items[i].tile));
    }
    return reach;
}

s2d_box s2d_tile_layer_cover(const s2d_tile_layer *layer, s2d_box corners) {
    const s2d_box reach = s2d_tile_layer_reach(layer);
    return (s2d_box){corners.x0 + reach.x0, corners.y0 + reach.y0, corners.x1 + reach.x1, corners.y1 + reach.y1};
}

void s2d_tile_layer_invalidate(s2d_node node, s2d_tile_layer *layer) {
    layer->emitted = S2D_EMPTY_BOX;
    s2d_node_invalidate(node);
}

static s2d_rect get_bounds(s2d_node node, const void *data) {
    (void)node;
    const s2d_tile_layer *layer = data;
    return s2d_rect_of_box(s2d_tile_layer_cover(layer, layer->corners));
}

static void advance(s2d_node node, void *data, double seconds) {
    s2d_tile_layer *layer = data;
    layer->seconds += seconds;
    bool changed_in_view = false;
    for (size_t i = 0; i < layer->palette.animated.count; i++) {
        s2d_palette_entry *entry = s2d_palette_entry_of(&layer->palette, layer->palette.animated.items[i]);
        const s2d_tile_info *info = s2d_tileset_find(layer->tileset, entry->tile);
        s2d_frame *frame = s2d_tile_frame_at(layer->tileset, info, layer->seconds);
        entry->stepped = frame != entry->frame;
        if (entry->stepped) {
            changed_in_view |= entry->emitted;
            entry->frame = frame;
            entry->emitted = false;
        }
    }
    if (changed_in_view) {
        s2d_tile_layer_redraw(node, layer, NULL);
    }
}

static void update(s2d_node node, void *data, float seconds) {
    advance(node, data, seconds);
}

const s2d_sleep_type s2d_tile_layer_sleep = {.wake = advance};

static bool clone(s2d_node copy, void *data) {
    (void)copy;
    s2d_tile_layer *layer = data;
    const s2d_tile_layer original = *layer;
    const s2d_allocator *allocator = s2d_tile_layer_allocator(layer);
    layer->file = (s2d_tile_layer_file){0};
    if (!s2d_palette_copy(allocator, &original.palette, &layer->palette)) {
        return false;
    }
    if (!s2d_tile_chunks_copy(allocator, &original.cells, &layer->cells)) {
        s2d_palette_free(allocator, &layer->palette);
        return false;
    }
    s2d_tileset_hold(layer->tileset);
    return true;
}

static void destroy(void *data) {
    s2d_tile_layer *layer = data;
    s2d_tile_chunks_free(s2d_tile_layer_allocator(layer), &layer->cells);
    s2d_tile_chunks_free(s2d_tile_layer_allocator(layer), &layer->file.originals);
    s2d_palette_free(s2d_tile_layer_allocator(layer), &layer->palette);
    if (layer->file.tileset) {
        s2d_tileset_drop(layer->file.tileset);
    }
    s2d_tileset_drop(layer->tileset);
}

const s2d_kind s2d_tile_layer_kind = {.name = "tile layer",
                                      .data_size = sizeof(s2d_tile_layer),
                                      .built_in = true,
                                      .keeps_geometry = true,
                                      .bounds = get_bounds,
                                      .emit = s2d_tile_layer_emit,
                                      .update = update,
                                      .clone = clone,
                                      .destroy = destroy};
