/* Making a tile layer, and asking it things. */
#include "nodes/tiles/layer.h"

#include "assets/frame.h"
#include "assets/store.h"
#include "base/error.h"
#include "nodes/tiles/pose.h"
#include "scene/kinds.h"

#include <scene2d/node.h>
#include <scene2d/transform.h>

s2d_tile_layer *s2d_tile_layer_of(s2d_node node, const char *call) {
    return s2d_data_of_kind(node, &s2d_tile_layer_kind, call);
}

const s2d_allocator *s2d_tile_layer_allocator(const s2d_tile_layer *layer) {
    return &layer->tileset->assets->hooks.allocator;
}

static bool is_in_limits(int64_t column, int64_t row) {
    return column >= -S2D_MAX_CELL && column <= S2D_MAX_CELL && row >= -S2D_MAX_CELL && row <= S2D_MAX_CELL;
}

bool s2d_tile_layer_has_cell(const s2d_tile_layer *layer, int64_t column, int64_t row) {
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
        s2d_node_set_size(node, layer.layout.size.x, layer.layout.size.y);
        s2d_node_set_updating(node, false);
    }
    return node;
}

s2d_tileset *s2d_tile_layer_get_tileset(s2d_node layer) {
    const s2d_tile_layer *data = s2d_tile_layer_of(layer, __func__);
    return data ? data->tileset : NULL;
}

s2d_tile_grid s2d_tile_layer_get_grid(s2d_node layer) {
    const s2d_tile_layer *data = s2d_tile_layer_of(layer, __func__);
    return data ? data->layout.grid : (s2d_tile_grid){0};
}

static s2d_tile tile_at(s2d_tile_layer *layer, int column, int row) {
    if (!s2d_tile_layer_has_cell(layer, column, row)) {
        return 0;
    }
    const uint32_t number = s2d_tile_chunks_get(&layer->cells, s2d_grid_slot_of(&layer->layout.grid, column, row));
    return number ? s2d_palette_entry_of(&layer->palette, number)->tile : 0;
}

s2d_tile s2d_tile_layer_get_tile(s2d_node layer, int column, int row) {
    s2d_tile_layer *data = s2d_tile_layer_of(layer, __func__);
    return data ? tile_at(data, column, row) : 0;
}

typedef struct cell_list {
    const s2d_tile_grid *grid;
    s2d_cell *cells;
    size_t count, capacity;
} cell_list;

static bool list_cell(void *user, s2d_grid_slot slot, uint32_t number) {
    (void)number;
    cell_list *list = user;
    if (list->count < list->capacity) {
        list->cells[list->count] = s2d_grid_cell_of(list->grid, slot);
    }
    list->count++;
    return true;
}

size_t s2d_tile_layer_list_cells(s2d_node layer, s2d_cell *cells, size_t capacity) {
    const s2d_tile_layer *data = s2d_tile_layer_of(layer, __func__);
    if (!data || (capacity > 0 && !S2D_PRESENT(cells, "cell array"))) {
        return 0;
    }
    const s2d_grid_slot_range all = {{INT32_MIN / 2, INT32_MIN / 2}, {INT32_MAX / 2, INT32_MAX / 2}};
    cell_list list = {&data->layout.grid, cells, 0, capacity};
    s2d_tile_chunks_walk(&data->cells, all, S2D_TILE_ORDER_RIGHT_DOWN, list_cell, &list);
    return list.count;
}

s2d_vec2 s2d_tile_layer_cell_to_point(s2d_node layer, int column, int row) {
    const s2d_tile_layer *data = s2d_tile_layer_of(layer, __func__);
    if (data && !is_in_limits(column, row)) {
        s2d_fail(__func__, "cell (%d, %d) is past the limit of %d from 0", column, row, S2D_MAX_CELL);
        data = NULL;
    }
    return data ? s2d_grid_center(&data->layout, column, row) : (s2d_vec2){0, 0};
}

s2d_cell s2d_tile_layer_point_to_cell(s2d_node layer, float x, float y) {
    const s2d_tile_layer *data = s2d_tile_layer_of(layer, __func__);
    const bool valid = data && (s2d_finite2(x, y) || s2d_fail_not_finite(__func__));
    return valid ? s2d_grid_cell_at(&data->layout, x, y) : (s2d_cell){0, 0};
}

s2d_affine s2d_tile_layer_get_tile_transform(s2d_node layer, int column, int row) {
    s2d_tile_layer *data = s2d_tile_layer_of(layer, __func__);
    const s2d_tile tile = data ? tile_at(data, column, row) : 0;
    if (!tile) {
        if (data) {
            s2d_fail(__func__, "cell (%d, %d) is empty", column, row);
        }
        return S2D_IDENTITY;
    }
    const s2d_tile_grid *grid = &data->layout.grid;
    const s2d_tile_info *info = s2d_tileset_find(data->tileset, tile);
    const s2d_tile_pose pose = s2d_tile_pose_in_cell(grid, info, info->frame, tile);
    return s2d_tile_pose_transform(&pose, info->frame,
                                   s2d_grid_picture_corner(&data->layout, s2d_grid_slot_of(grid, column, row)));
}
