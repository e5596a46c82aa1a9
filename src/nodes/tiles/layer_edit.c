/* Setting tiles. All that can fail is done before the first cell changes. */
#include "nodes/tiles/layer.h"

#include "base/error.h"

#include <scene2d/map.h>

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
        if (!s2d_tile_layer_has_cell(edit->layer, column, row)) {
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
            if (S2D_TILE_ID(*tile) == 0) {
                continue;
            }
            if (!s2d_palette_find(&layer->palette, *tile) && !add_to_palette(edit, *tile)) {
                return false;
            }
            const s2d_grid_slot slot =
                s2d_grid_slot_of(&layer->layout.grid, edit->cells.column + x, edit->cells.row + y);
            if (!s2d_tile_chunks_reserve(allocator, &layer->cells, slot)) {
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

static bool apply(s2d_node node, const tile_edit *edit) {
    s2d_tile_layer *layer = edit->layer;
    const s2d_box old_bounds = s2d_tile_layer_cover(layer, layer->corners);
    const bool was_animated = layer->animated_cells > 0;
    const bool prepared = check_block(edit) && prepare(edit);
    const s2d_box changed = prepared ? write_cells(edit) : S2D_EMPTY_BOX;
    s2d_tile_chunks_prune(s2d_tile_layer_allocator(layer), &layer->cells);

    /* A change that no camera has been given, inside the old bounds, needs no redraw. */
    layer->corners = s2d_box_union(layer->corners, changed);
    if (s2d_box_overlaps(s2d_tile_layer_cover(layer, changed), layer->emitted) ||
        !s2d_box_contains(old_bounds, s2d_tile_layer_cover(layer, layer->corners))) {
        s2d_tile_layer_invalidate(node, layer);
    }
    if (was_animated != (layer->animated_cells > 0)) {
        s2d_node_set_updating(node, !was_animated);
    }
    return prepared;
}

bool s2d_tile_layer_set_tile(s2d_node layer, int column, int row, s2d_tile tile) {
    const tile_edit edit = {s2d_tile_layer_of(layer, __func__), {column, row, 1, 1}, &tile, 0, __func__};
    return edit.layer && apply(layer, &edit);
}

bool s2d_tile_layer_set_tiles(s2d_node layer, s2d_cell_rect cells, const s2d_tile *tiles) {
    const tile_edit edit = {s2d_tile_layer_of(layer, __func__), cells, tiles, 1, __func__};
    return edit.layer && S2D_PRESENT(tiles, "tile array") && apply(layer, &edit);
}

bool s2d_tile_layer_fill(s2d_node layer, s2d_cell_rect cells, s2d_tile tile) {
    const tile_edit edit = {s2d_tile_layer_of(layer, __func__), cells, &tile, 0, __func__};
    return edit.layer && apply(layer, &edit);
}
