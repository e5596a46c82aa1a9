/* A tile layer's quads: those in view are emitted, and then patched as single cells change. */
#include "nodes/tiles/layer.h"

#include "assets/store.h"
#include "batch/patch.h"
#include "batch/sorted_quads.h"
#include "nodes/tiles/pose.h"

#include <string.h>

enum { KEY_BIAS = 1 << 30, QUADS_TO_A_BLANK = 32 };

static s2d_tile_order order_of(const s2d_tile_layer *layer) {
    const s2d_tile_grid *grid = &layer->layout.grid;
    return grid->orientation == S2D_ORIENTATION_ORTHOGONAL || grid->orientation == S2D_ORIENTATION_OBLIQUE
               ? grid->order
               : S2D_TILE_ORDER_RIGHT_DOWN;
}

/* So that both coordinates rise in drawing order. It is its own inverse. */
static s2d_grid_slot mirror(s2d_tile_order order, s2d_grid_slot slot) {
    return (s2d_grid_slot){s2d_runs_leftward(order) ? -slot.u : slot.u, s2d_runs_upward(order) ? -slot.v : slot.v};
}

static uint64_t key_of(s2d_tile_order order, s2d_grid_slot slot) {
    slot = mirror(order, slot);
    return (uint64_t)(slot.v + KEY_BIAS) << 32 | (uint64_t)(slot.u + KEY_BIAS) << 1;
}

static s2d_grid_slot slot_of(s2d_tile_order order, uint64_t key) {
    return mirror(order, (s2d_grid_slot){(int32_t)((uint32_t)key >> 1) - KEY_BIAS, (int32_t)(key >> 32) - KEY_BIAS});
}

typedef struct emitter {
    s2d_tile_layer *layer;
    s2d_geometry *geometry;
    s2d_mesh *mesh; /* the camera's, which for a patch is not the geometry's */
    s2d_tile_order order;
    bool leaves_blanks;
} emitter;

static void prepare_quad(const emitter *out, s2d_palette_entry *entry) {
    const s2d_tile_layer *layer = out->layer;
    const s2d_frame *frame = entry->frame;
    const s2d_tile_grid *grid = &layer->layout.grid;
    const s2d_tile_info *info = s2d_tileset_find(layer->tileset, entry->tile);
    const s2d_tile_pose pose = s2d_tile_pose_in_cell(grid, info, frame, entry->tile);
    entry->sort_point = (s2d_grid_point){(grid->cell_width - grid->skew.x) / 2.0,
                                         (grid->cell_height - grid->skew.y) / 2.0 + info->y_sort_offset};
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

static bool list_animated(const emitter *out, uint64_t key) {
    s2d_key_array *keys = &out->mesh->animated_keys;
    const size_t place = keys->count == 0 || keys->items[keys->count - 1] < key ? keys->count : s2d_find_key(keys, key);
    if (place < keys->count && keys->items[place] == key) {
        return true;
    }
    if (!S2D_RESERVE(out->geometry->scene->allocator, keys, keys->count + 1)) {
        return s2d_fail_for_keys(out->geometry);
    }
    memmove(keys->items + place + 1, keys->items + place, (keys->count++ - place) * sizeof key);
    keys->items[place] = key;
    return true;
}

static inline bool add_quad(const emitter *out, const s2d_palette_entry *entry, const s2d_corners *quad) {
    return s2d_geometry_add_model(out->geometry, &entry->model, quad, "drawing a tile layer");
}

static bool add_sort_point(const emitter *out, const s2d_palette_entry *entry, s2d_grid_slot slot) {
    const s2d_grid_point corner = s2d_grid_corner(&out->layer->layout, slot);
    out->layer->tileset->sorted = true;
    return s2d_geometry_add_sort_point(
        out->geometry, (s2d_vec2){(float)(corner.x + entry->sort_point.x), (float)(corner.y + entry->sort_point.y)});
}

static bool emit_tile(void *user, s2d_grid_slot slot, uint32_t number) {
    const emitter *out = user;
    s2d_geometry *geometry = out->geometry;
    s2d_palette_entry *entry = s2d_palette_entry_of(&out->layer->palette, number);
    if (entry->emission != out->layer->emissions) {
        prepare_quad(out, entry);
    }
    const s2d_grid_point corner = s2d_grid_picture_corner(&out->layer->layout, slot);
    s2d_corners quad;
    for (int i = 0; i < 4; i++) {
        quad.at[i] = (s2d_vec2){(float)(corner.x + entry->corners[i].x), (float)(corner.y + entry->corners[i].y)};
    }
    const uint64_t key = key_of(out->order, slot);
    if (entry->animated && !list_animated(out, key)) {
        return false;
    }
    if (!s2d_box_overlaps(s2d_corners_box(&quad), out->mesh->part)) {
        return true;
    }
    if (out->layer->sorted) {
        return add_quad(out, entry, &quad) && add_sort_point(out, entry, slot);
    }
    const bool has_blank = out->leaves_blanks && geometry->mesh->count % QUADS_TO_A_BLANK == 0;
    return add_quad(out, entry, &quad) && s2d_geometry_add_key(geometry, key) &&
           (!has_blank || (add_quad(out, entry, &quad) && s2d_geometry_make_blank(geometry, key)));
}

static void emit_patch(s2d_node node, s2d_tile_layer *layer, s2d_geometry *geometry) {
    emitter out = {layer, geometry, s2d_mesh_of(geometry->camera, node.index), order_of(layer), false};
    for (size_t i = 0; i < layer->patch->count; i++) {
        const s2d_grid_slot slot = slot_of(out.order, layer->patch->keys[i]);
        const uint32_t number = s2d_tile_chunks_get(&layer->cells, slot);
        if (number && !emit_tile(&out, slot, number)) {
            return;
        }
    }
}

/* Around the corners of the cells whose pictures may reach into a box. */
static s2d_box corners_near(const s2d_tile_layer *layer, s2d_box box) {
    const s2d_box reach = layer->reach;
    return (s2d_box){box.x0 - reach.x1, box.y0 - reach.y1, box.x1 - reach.x0, box.y1 - reach.y0};
}

/* Whether emitting it again, to make room for a first new tile, would be a hitch. */
static bool is_vast(const s2d_tile_layer *layer, s2d_grid_slot_range range) {
    const double most = 65536, stored = (double)layer->cells.sorted.count * S2D_TILE_CHUNK_SIDE * S2D_TILE_CHUNK_SIDE;
    return stored > most && ((double)range.last.u - range.first.u) * ((double)range.last.v - range.first.v) > most;
}

void s2d_tile_layer_emit(s2d_node node, void *data, s2d_geometry *geometry) {
    s2d_tile_layer *layer = data;
    layer->emissions++;
    if (layer->patch) {
        emit_patch(node, layer, geometry);
        return;
    }
    emitter out = {layer, geometry, geometry->mesh, order_of(layer), layer->leaves_blanks};
    const s2d_box visible = geometry->mesh->part = s2d_box_of_rect(s2d_geometry_get_visible_rect(geometry));
    layer->emitted = s2d_box_union(layer->emitted, visible);
    layer->reach = s2d_tile_layer_reach(layer);
    layer->reach_revision = layer->tileset->assets->revision;
    if (layer->cells.sorted.count > 0) {
        const s2d_grid_slot_range range = s2d_grid_slots_in(&layer->layout, corners_near(layer, visible));
        out.leaves_blanks |= is_vast(layer, range);
        s2d_tile_chunks_walk(&layer->cells, range, out.order, emit_tile, &out);
    }
}

/* Patching costs more for each quad, so it stops once the patches for one draw come near the cost of emitting all. */
static bool is_worth_patching(const s2d_scene *scene, s2d_tile_layer *layer, const s2d_mesh *mesh, size_t cells) {
    enum { QUADS_FOR_A_CELL = 4, QUADS_FOR_A_PATCH = 16 };
    layer->patch_cost = layer->patched_draw == scene->assets->draws ? layer->patch_cost : 0;
    layer->patched_draw = scene->assets->draws;
    layer->patch_cost += QUADS_FOR_A_PATCH + cells * QUADS_FOR_A_CELL;
    return layer->patch_cost <= mesh->count && !layer->sorted && !scene->locked &&
           s2d_is_on(scene, S2D_OPTIMIZE_RETAINING);
}

static bool apply_patch(s2d_camera *camera, s2d_node node, s2d_tile_layer *layer, const s2d_tile_patch *patch) {
    const s2d_error earlier = s2d_error_save();
    layer->patch = patch;
    const s2d_patch_result result =
        s2d_patch_mesh(camera, node.index, s2d_mesh_of(camera, node.index), patch->keys, patch->count);
    layer->patch = NULL;
    layer->leaves_blanks |= result == S2D_PATCH_NEEDS_BLANKS;
    s2d_error_restore(&earlier);
    return result == S2D_PATCHED;
}

static bool patch_block(s2d_camera *camera, s2d_node node, s2d_tile_layer *layer, const s2d_cell_rect *cells) {
    const size_t columns = (size_t)cells->columns, count = columns * (size_t)cells->rows;
    if (!is_worth_patching(node.scene, layer, s2d_mesh_of(camera, node.index), count)) {
        return false;
    }
    s2d_tile_patch patch;
    for (size_t i = 0; i < count;) {
        for (patch.count = 0; patch.count < S2D_COUNT_OF(patch.keys) && i < count; i++) {
            patch.keys[patch.count++] =
                key_of(order_of(layer), s2d_grid_slot_of(&layer->layout.grid, cells->column + (int)(i % columns),
                                                         cells->row + (int)(i / columns)));
        }
        if (!apply_patch(camera, node, layer, &patch)) {
            return false;
        }
    }
    return true;
}

static bool patch_animated(s2d_camera *camera, s2d_node node, s2d_tile_layer *layer) {
    const s2d_mesh *mesh = s2d_mesh_of(camera, node.index);
    const s2d_key_array *keys = &mesh->animated_keys;
    if (!is_worth_patching(node.scene, layer, mesh, keys->count)) {
        return false;
    }
    s2d_tile_patch patch;
    for (size_t i = 0; i < keys->count;) {
        for (patch.count = 0; patch.count < S2D_COUNT_OF(patch.keys) && i < keys->count; i++) {
            const uint32_t number = s2d_tile_chunks_get(&layer->cells, slot_of(order_of(layer), keys->items[i]));
            patch.keys[patch.count] = keys->items[i];
            patch.count += number && s2d_palette_entry_of(&layer->palette, number)->stepped;
        }
        if (patch.count > 0 && !apply_patch(camera, node, layer, &patch)) {
            return false;
        }
    }
    return true;
}

void s2d_tile_layer_redraw(s2d_node node, s2d_tile_layer *layer, const s2d_cell_rect *cells) {
    const s2d_cameras *cameras = node.scene->cameras;
    for (size_t i = 0; i < cameras->all.count && layer->emitted.x0 <= layer->emitted.x1; i++) {
        s2d_camera *camera = cameras->all.items[i];
        if (s2d_mesh_of(camera, node.index) &&
            !(cells ? patch_block(camera, node, layer, cells) : patch_animated(camera, node, layer))) {
            s2d_tile_layer_invalidate(node, layer);
        }
    }
}
