/* Creating a tile layer, and getting and setting its tiles. */
#include "nodes/tiles/layer.h"

#include "assets/frame.h"
#include "assets/store.h"
#include "base/error.h"
#include "nodes/tiles/pose.h"
#include "scene/kinds.h"
#include "scene/lighting.h"

#include <scene2d/map.h>
#include <scene2d/node.h>
#include <scene2d/transform.h>

static s2d_tile_layer *layer_of(s2d_node node, const char *call) {
    return s2d_data_of_kind(node, &s2d_tile_layer_kind, call);
}

const s2d_allocator *s2d_tile_layer_allocator(const s2d_tile_layer *layer) {
    return &layer->tileset->assets->hooks.allocator;
}

static bool is_in_limits(int64_t column, int64_t row) {
    return column >= -S2D_MAX_CELL && column <= S2D_MAX_CELL && row >= -S2D_MAX_CELL && row <= S2D_MAX_CELL;
}

static bool has_cell(const s2d_tile_layer *layer, int64_t column, int64_t row) {
    const s2d_tile_grid *grid = &layer->layout.grid;
    return grid->infinite ? is_in_limits(column, row)
                          : column >= 0 && column < grid->columns && row >= 0 && row < grid->rows;
}

static s2d_tile_grid with_defaults(const s2d_tile_grid *given, const s2d_tileset *tileset) {
    s2d_tile_grid grid = given ? *given : (s2d_tile_grid){0};
    const s2d_vec2 size = tileset->tiles.count ? s2d_frame_world_size(tileset->tiles.items[0].frame) : (s2d_vec2){0, 0};
    grid.cell_width = grid.cell_width == 0 ? size.x : grid.cell_width;
    grid.cell_height = grid.cell_height == 0 ? size.y : grid.cell_height;
    return grid;
}

s2d_node s2d_tile_layer_create(s2d_node parent, s2d_tileset *tileset, const s2d_tile_grid *grid) {
    if (!S2D_PRESENT(tileset, "tileset") || !S2D_ALIVE(parent)) {
        return (s2d_node){0};
    }
    if (!s2d_check_store(tileset->assets, parent.scene->assets, "tileset", __func__)) {
        return (s2d_node){0};
    }
    s2d_tile_layer layer = {.tileset = tileset,
                            .corners = S2D_EMPTY_BOX,
                            .reach = S2D_EMPTY_BOX,
                            .reach_revision = tileset->assets->revision,
                            .emitted = S2D_EMPTY_BOX};
    const s2d_tile_grid filled = with_defaults(grid, tileset);
    if (!s2d_grid_lay_out(&filled, &layer.layout, __func__)) {
        return (s2d_node){0};
    }
    const s2d_node node = s2d_spawn_kind(parent, &s2d_tile_layer_kind, &layer, __func__);
    if (node.scene) {
        s2d_tileset_hold(tileset);
        s2d_kind_entry_of(node)->sleep = &s2d_tile_layer_sleep;
        s2d_node_set_size(node, layer.layout.size.x, layer.layout.size.y);
        s2d_node_set_updating(node, false);
    }
    return node;
}

s2d_tileset *s2d_tile_layer_get_tileset(s2d_node layer) {
    const s2d_tile_layer *data = layer_of(layer, __func__);
    return data ? data->tileset : NULL;
}

s2d_tile_grid s2d_tile_layer_get_grid(s2d_node layer) {
    const s2d_tile_layer *data = layer_of(layer, __func__);
    return data ? data->layout.grid : (s2d_tile_grid){0};
}

bool s2d_tile_layer_set_sorted(s2d_node layer, bool sorted) {
    s2d_tile_layer *data = layer_of(layer, __func__);
    if (data && data->sorted != sorted) {
        data->sorted = sorted;
        s2d_tile_layer_invalidate(layer, data);
    }
    return data && (!sorted || s2d_node_set_y_sort(layer, true));
}

bool s2d_tile_layer_get_sorted(s2d_node layer) {
    const s2d_tile_layer *data = layer_of(layer, __func__);
    return data && data->sorted;
}

static s2d_tile tile_of(const s2d_tile_layer *layer, uint32_t number) {
    return number ? s2d_palette_entry_of(&layer->palette, number)->tile : 0;
}

static s2d_tile tile_at(s2d_tile_layer *layer, int column, int row) {
    return has_cell(layer, column, row)
               ? tile_of(layer, s2d_tile_chunks_get(&layer->cells, s2d_grid_slot_of(&layer->layout.grid, column, row)))
               : 0;
}

void s2d_tile_layer_set_file(s2d_tile_layer *layer, s2d_tileset *tileset, s2d_tile_grid grid) {
    layer->file = (s2d_tile_layer_file){.tileset = tileset, .grid = grid};
    s2d_tileset_hold(tileset);
}

s2d_tile s2d_tile_layer_tile_in_file(s2d_tile_layer *layer, s2d_cell cell) {
    const s2d_tile original =
        s2d_tile_chunks_get(&layer->file.originals, s2d_grid_slot_of(&layer->layout.grid, cell.column, cell.row));
    return original == S2D_WAS_EMPTY ? 0 : original ? original : tile_at(layer, cell.column, cell.row);
}

s2d_tile s2d_tile_layer_get_tile(s2d_node layer, int column, int row) {
    s2d_tile_layer *data = layer_of(layer, __func__);
    return data ? tile_at(data, column, row) : 0;
}

typedef struct cell_walk {
    const s2d_tile_grid *grid;
    s2d_cell_visitor visit;
    void *user;
    bool goes_on;
} cell_walk;

static bool visit_slot(void *user, s2d_grid_slot slot, uint32_t value) {
    (void)value;
    cell_walk *walk = user;
    walk->goes_on = walk->visit(walk->user, s2d_grid_cell_of(walk->grid, slot));
    return walk->goes_on;
}

bool s2d_tile_layer_visit(const s2d_tile_layer *layer, const s2d_tile_chunks *chunks, s2d_cell_visitor visit,
                          void *user) {
    const s2d_grid_slot_range all = {{INT32_MIN / 2, INT32_MIN / 2}, {INT32_MAX / 2, INT32_MAX / 2}};
    cell_walk walk = {&layer->layout.grid, visit, user, true};
    s2d_tile_chunks_walk(chunks, all, S2D_TILE_ORDER_RIGHT_DOWN, visit_slot, &walk);
    return walk.goes_on;
}

typedef struct cell_list {
    s2d_cell *cells;
    size_t count, capacity;
} cell_list;

static bool list_cell(void *user, s2d_cell cell) {
    cell_list *list = user;
    if (list->count < list->capacity) {
        list->cells[list->count] = cell;
    }
    list->count++;
    return true;
}

size_t s2d_tile_layer_list_cells(s2d_node layer, s2d_cell *cells, size_t capacity) {
    const s2d_tile_layer *data = layer_of(layer, __func__);
    if (!data || (capacity > 0 && !S2D_PRESENT(cells, "cell array"))) {
        return 0;
    }
    cell_list list = {cells, 0, capacity};
    s2d_tile_layer_visit(data, &data->cells, list_cell, &list);
    return list.count;
}

s2d_vec2 s2d_tile_layer_cell_to_point(s2d_node layer, int column, int row) {
    const s2d_tile_layer *data = layer_of(layer, __func__);
    if (data && !is_in_limits(column, row)) {
        s2d_fail(__func__, "cell (%d, %d) is past the limit of %d from 0", column, row, S2D_MAX_CELL);
        data = NULL;
    }
    return data ? s2d_grid_center(&data->layout, column, row) : (s2d_vec2){0, 0};
}

s2d_cell s2d_tile_layer_point_to_cell(s2d_node layer, float x, float y) {
    const s2d_tile_layer *data = layer_of(layer, __func__);
    const bool valid = data && (s2d_finite2(x, y) || s2d_fail_not_finite(__func__));
    return valid ? s2d_grid_cell_at(&data->layout, x, y) : (s2d_cell){0, 0};
}

s2d_affine s2d_tile_layer_get_tile_transform(s2d_node layer, int column, int row) {
    s2d_tile_layer *data = layer_of(layer, __func__);
    const s2d_tile tile = data ? tile_at(data, column, row) : 0;
    if (!tile) {
        if (data) {
            s2d_fail(__func__, "cell (%d, %d) is empty", column, row);
            s2d_mark_miss();
        }
        return S2D_IDENTITY;
    }
    const s2d_tile_grid *grid = &data->layout.grid;
    const s2d_tile_info *info = s2d_tileset_find(data->tileset, tile);
    const s2d_tile_pose pose = s2d_tile_pose_in_cell(grid, info, info->frame, tile);
    return s2d_tile_pose_transform(&pose, info->frame,
                                   s2d_grid_picture_corner(&data->layout, s2d_grid_slot_of(grid, column, row)));
}

typedef struct tile_edit {
    s2d_tile_layer *layer;
    s2d_cell_rect cells;
    const s2d_tile *tiles;
    size_t stride; /* from one tile to the next: 0 to fill */
    const char *call;
} tile_edit;

static bool check_block(const tile_edit *edit) {
    const s2d_cell_rect cells = edit->cells;
    const s2d_tile_grid *grid = &edit->layer->layout.grid;
    if (cells.columns < 0 || cells.rows < 0 || (int64_t)cells.columns * cells.rows > S2D_MAX_MAP_CELLS) {
        return s2d_fail(edit->call, "a block has from 0 to %d cells, not %d x %d", S2D_MAX_MAP_CELLS, cells.columns,
                        cells.rows);
    }
    for (int last = 0; last <= 1 && cells.columns > 0 && cells.rows > 0; last++) {
        const long long column = (long long)cells.column + last * (cells.columns - 1);
        const long long row = (long long)cells.row + last * (cells.rows - 1);
        if (!has_cell(edit->layer, column, row)) {
            return grid->infinite ? s2d_fail(edit->call, "cell (%lld, %lld) is past the limit of %d from 0", column,
                                             row, S2D_MAX_CELL)
                                  : s2d_fail(edit->call, "cell (%lld, %lld) is outside the grid of %d x %d", column,
                                             row, grid->columns, grid->rows);
        }
    }
    return true;
}

static bool add_to_palette(const tile_edit *edit, s2d_tile tile) {
    s2d_tile_layer *layer = edit->layer;
    const s2d_tile_info *info = s2d_tileset_find(layer->tileset, tile);
    if (!info) {
        return s2d_fail(edit->call, "the tileset has no tile %u", S2D_TILE_ID(tile));
    }
    const s2d_palette_entry entry = {.tile = tile,
                                     .animated = info->step_count > 1,
                                     .frame = s2d_tile_frame_at(layer->tileset, info, layer->seconds)};
    if (!s2d_palette_add(s2d_tile_layer_allocator(layer), &layer->palette, entry)) {
        return s2d_fail_within(edit->call);
    }
    layer->reach = s2d_box_union(layer->reach, s2d_tile_layer_reach_of(layer, tile));
    return true;
}

static bool prepare(const tile_edit *edit) {
    s2d_tile_layer *layer = edit->layer;
    const s2d_allocator *allocator = s2d_tile_layer_allocator(layer);
    const s2d_tile *tile = edit->tiles;
    for (int y = 0; y < edit->cells.rows; y++) {
        for (int x = 0; x < edit->cells.columns; x++, tile += edit->stride) {
            const bool empties = S2D_TILE_ID(*tile) == 0;
            if (!empties && !s2d_palette_find(&layer->palette, *tile) && !add_to_palette(edit, *tile)) {
                return false;
            }
            const s2d_grid_slot slot =
                s2d_grid_slot_of(&layer->layout.grid, edit->cells.column + x, edit->cells.row + y);
            const bool departs = layer->file.tileset &&
                                 s2d_tile_chunks_get(&layer->cells, slot) != s2d_palette_find(&layer->palette, *tile);
            if ((!empties && !s2d_tile_chunks_reserve(allocator, &layer->cells, slot)) ||
                (departs && !s2d_tile_chunks_reserve(allocator, &layer->file.originals, slot))) {
                return s2d_fail_within(edit->call);
            }
        }
    }
    return true;
}

static bool is_animated(const s2d_tile_layer *layer, uint32_t number) {
    return number && s2d_palette_entry_of(&layer->palette, number)->animated;
}

/* Returns the box around the corners of the cells that changed. */
static s2d_box write_cells(const tile_edit *edit) {
    s2d_tile_layer *layer = edit->layer;
    s2d_box changed = S2D_EMPTY_BOX;
    const s2d_tile *tile = edit->tiles;
    for (int y = 0; y < edit->cells.rows; y++) {
        for (int x = 0; x < edit->cells.columns; x++, tile += edit->stride) {
            const s2d_grid_slot slot =
                s2d_grid_slot_of(&layer->layout.grid, edit->cells.column + x, edit->cells.row + y);
            const uint32_t number = s2d_palette_find(&layer->palette, *tile);
            const uint32_t old = s2d_tile_chunks_set(&layer->cells, slot, number);
            if (old != number && layer->file.tileset && !s2d_tile_chunks_get(&layer->file.originals, slot)) {
                s2d_tile_chunks_set(&layer->file.originals, slot, old ? tile_of(layer, old) : S2D_WAS_EMPTY);
            }
            if (old != number) {
                const s2d_grid_point corner = s2d_grid_picture_corner(&layer->layout, slot);
                changed = s2d_box_with_point(changed, (s2d_vec2){(float)corner.x, (float)corner.y});
                layer->animated_cells += is_animated(layer, number);
                layer->animated_cells -= is_animated(layer, old);
            }
        }
    }
    return changed;
}

/* All that can fail is done before the first cell changes. */
static bool apply(s2d_node node, const tile_edit *edit) {
    s2d_tile_layer *layer = edit->layer;
    const s2d_box old_bounds = s2d_tile_layer_cover(layer, layer->corners);
    const bool was_animated = layer->animated_cells > 0;
    const bool prepared = check_block(edit) && prepare(edit);
    const s2d_box changed = prepared ? write_cells(edit) : S2D_EMPTY_BOX;
    s2d_tile_chunks_prune(s2d_tile_layer_allocator(layer), &layer->cells);
    s2d_tile_chunks_prune(s2d_tile_layer_allocator(layer), &layer->file.originals);

    if (!s2d_box_is_empty(changed)) {
        s2d_occluder_changed(node.scene, node.index);
    }

    /* A change outside every emitted view needs no redraw, unless it grows the bounds. */
    layer->corners = s2d_box_union(layer->corners, changed);
    if (!s2d_box_contains(old_bounds, s2d_tile_layer_cover(layer, layer->corners))) {
        s2d_tile_layer_invalidate(node, layer);
    } else if (s2d_box_overlaps(s2d_tile_layer_cover(layer, changed), layer->emitted)) {
        s2d_tile_layer_redraw(node, layer, &edit->cells);
    }
    if (was_animated != (layer->animated_cells > 0)) {
        s2d_node_set_updating(node, !was_animated);
    }
    return prepared;
}

bool s2d_tile_layer_set_tile(s2d_node layer, int column, int row, s2d_tile tile) {
    const tile_edit edit = {layer_of(layer, __func__), {column, row, 1, 1}, &tile, 0, __func__};
    return edit.layer && apply(layer, &edit);
}

bool s2d_tile_layer_set_tiles(s2d_node layer, s2d_cell_rect cells, const s2d_tile *tiles) {
    const tile_edit edit = {layer_of(layer, __func__), cells, tiles, 1, __func__};
    return edit.layer && S2D_PRESENT(tiles, "tile array") && apply(layer, &edit);
}

bool s2d_tile_layer_fill(s2d_node layer, s2d_cell_rect cells, s2d_tile tile) {
    const tile_edit edit = {layer_of(layer, __func__), cells, &tile, 0, __func__};
    return edit.layer && apply(layer, &edit);
}
