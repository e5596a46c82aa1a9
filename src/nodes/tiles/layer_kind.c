/* What a tile layer does as a node: it draws what is in view, and animates. */
#include "nodes/tiles/layer.h"

#include "assets/store.h"
#include "assets/texture.h"
#include "batch/geometry.h"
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

static s2d_box current_reach(const s2d_tile_layer *layer) {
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
    const s2d_box reach = current_reach(layer);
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

typedef struct emitter {
    s2d_tile_layer *layer;
    s2d_geometry *geometry;
    s2d_box visible;
} emitter;

static void prepare_quad(const emitter *out, s2d_palette_entry *entry) {
    const s2d_tile_layer *layer = out->layer;
    const s2d_frame *frame = entry->frame;
    const s2d_tile_pose pose =
        s2d_tile_pose_in_cell(&layer->layout.grid, s2d_tileset_find(layer->tileset, entry->tile), frame, entry->tile);
    entry->model = s2d_geometry_model_frame(out->geometry, frame);
    const s2d_vec2 size = frame->desc.source_size;
    const s2d_rect part = s2d_frame_drawn_in(frame, (s2d_rect){0, 0, size.x, size.y}, out->geometry->material != 0);
    for (int i = 0; i < 4; i++) {
        entry->corners[i] = s2d_tile_pose_point(&pose, ((double)part.x + (i & 1 ? part.w : 0)) / size.x,
                                                ((double)part.y + (i & 2 ? part.h : 0)) / size.y);
    }
    entry->emission = layer->emissions;
    entry->emitted = true; /* even if this step is out of view, the next may be larger */
}

static bool emit_tile(void *user, s2d_grid_slot slot, uint32_t number) {
    const emitter *out = user;
    s2d_palette_entry *entry = s2d_palette_entry_of(&out->layer->palette, number);
    if (entry->emission != out->layer->emissions) {
        prepare_quad(out, entry);
    }
    const s2d_grid_point corner = s2d_grid_picture_corner(&out->layer->layout, slot);
    s2d_corners quad;
    for (int i = 0; i < 4; i++) {
        quad.at[i] = (s2d_vec2){(float)(corner.x + entry->corners[i].x), (float)(corner.y + entry->corners[i].y)};
    }
    return !s2d_box_overlaps(s2d_corners_box(&quad), out->visible) ||
           s2d_geometry_add_model(out->geometry, &entry->model, &quad, "drawing a tile layer");
}

static void emit(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)node;
    s2d_tile_layer *layer = data;
    emitter out = {layer, geometry, s2d_box_of_rect(s2d_geometry_get_visible_rect(geometry))};
    layer->emitted = s2d_box_union(layer->emitted, out.visible);
    layer->emissions++;
    layer->reach = current_reach(layer);
    layer->reach_revision = layer->tileset->assets->revision;
    if (layer->cells.sorted.count == 0) {
        return;
    }
    const s2d_box corners = {out.visible.x0 - layer->reach.x1, out.visible.y0 - layer->reach.y1,
                             out.visible.x1 - layer->reach.x0, out.visible.y1 - layer->reach.y0};
    const s2d_tile_grid *grid = &layer->layout.grid;
    const bool ordered =
        grid->orientation == S2D_ORIENTATION_ORTHOGONAL || grid->orientation == S2D_ORIENTATION_OBLIQUE;
    s2d_tile_chunks_walk(&layer->cells, s2d_grid_slots_in(&layer->layout, corners),
                         ordered ? grid->order : S2D_TILE_ORDER_RIGHT_DOWN, emit_tile, &out);
}

static void advance(s2d_node node, void *data, double seconds) {
    s2d_tile_layer *layer = data;
    layer->seconds += seconds;
    bool changed_in_view = false;
    for (size_t i = 0; i < layer->palette.animated.count; i++) {
        s2d_palette_entry *entry = s2d_palette_entry_of(&layer->palette, layer->palette.animated.items[i]);
        const s2d_tile_info *info = s2d_tileset_find(layer->tileset, entry->tile);
        s2d_frame *frame = s2d_tile_frame_at(layer->tileset, info, layer->seconds);
        if (frame != entry->frame) {
            changed_in_view |= entry->emitted;
            entry->frame = frame;
            entry->emitted = false;
        }
    }
    if (changed_in_view) {
        s2d_tile_layer_invalidate(node, layer);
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
    s2d_palette_free(s2d_tile_layer_allocator(layer), &layer->palette);
    s2d_tileset_drop(layer->tileset);
}

const s2d_kind s2d_tile_layer_kind = {.name = "tile layer",
                                      .data_size = sizeof(s2d_tile_layer),
                                      .built_in = true,
                                      .keeps_geometry = true,
                                      .bounds = get_bounds,
                                      .emit = emit,
                                      .update = update,
                                      .clone = clone,
                                      .destroy = destroy};
