/* A reloaded tile layer gets the file's tiles, but for those that the game has set and the save has left as they were.
 */
#include "importers/map/map.h"

#include "assets/frame.h"
#include "nodes/tiles/layer.h"

static bool same_picture(const s2d_frame *a, const s2d_frame *b) {
    return a->texture == b->texture && a->desc.rect.x == b->desc.rect.x && a->desc.rect.y == b->desc.rect.y &&
           a->desc.rect.w == b->desc.rect.w && a->desc.rect.h == b->desc.rect.h;
}

/* A save may number the tiles anew. Gives 0 if the new tileset lacks the picture. */
static s2d_tile renumbered(const s2d_tileset *from, const s2d_tileset *to, s2d_tile tile) {
    const s2d_tile_info *old = s2d_tileset_find(from, tile), *same = s2d_tileset_find(to, tile);
    if (!old || (same && same_picture(old->frame, same->frame))) {
        return old ? tile : 0;
    }
    for (size_t i = 0; i < to->tiles.count; i++) {
        if (same_picture(old->frame, to->tiles.items[i].frame)) {
            return to->tiles.items[i].id | (tile ^ S2D_TILE_ID(tile));
        }
    }
    return 0;
}

typedef struct carry_over {
    s2d_tile_layer *old;
    s2d_node fresh;
    bool succeeded;
} carry_over;

static s2d_tile tile_of(const s2d_tile_layer *layer, uint32_t number) {
    return number ? s2d_palette_entry_of(&layer->palette, number)->tile : 0;
}

static bool carry_cell(void *user, s2d_grid_slot slot, uint32_t original) {
    carry_over *carry = user;
    s2d_tile_layer *old = carry->old;
    s2d_tileset *tileset = s2d_tile_layer_get_tileset(carry->fresh);
    const s2d_tile_grid grid = s2d_tile_layer_get_grid(carry->fresh);
    const s2d_cell cell = s2d_grid_cell_of(&old->layout.grid, slot);
    const s2d_tile set = tile_of(old, s2d_tile_chunks_get(&old->cells, slot));
    if ((!grid.infinite && (cell.column < 0 || cell.column >= grid.columns || cell.row < 0 || cell.row >= grid.rows)) ||
        s2d_tile_layer_get_tile(carry->fresh, cell.column, cell.row) !=
            renumbered(old->tileset, tileset, tile_of(old, original - 1))) {
        return true;
    }
    s2d_tile tile = renumbered(old->tileset, tileset, set);
    if (set && !tile) {
        tile = s2d_tileset_add_frame(tileset, s2d_tileset_find(old->tileset, set)->frame, NULL);
        tile |= tile ? set ^ S2D_TILE_ID(set) : 0;
    }
    carry->succeeded = (tile || !set) && s2d_tile_layer_set_tile(carry->fresh, cell.column, cell.row, tile);
    return carry->succeeded;
}

/* The rest of a layer, such as its clock, is the node's own. */
static void swap_tiles(s2d_node old, s2d_node fresh) {
    s2d_wake(old.scene, old.index);
    s2d_tile_layer *a = s2d_data_of(old.scene, old.index), *b = s2d_data_of(fresh.scene, fresh.index);
    const s2d_tile_layer before = *a;
    a->tileset = b->tileset;
    a->layout = b->layout;
    a->cells = b->cells;
    a->palette = b->palette;
    a->originals = b->originals;
    a->corners = b->corners;
    a->reach = b->reach;
    a->reach_revision = b->reach_revision;
    a->animated_cells = b->animated_cells;
    b->tileset = before.tileset;
    b->cells = before.cells;
    b->palette = before.palette;
    b->originals = before.originals;
    s2d_tile_layer_invalidate(old, a);
    s2d_node_set_updating(old, a->animated_cells > 0);
}

bool s2d_map_take_tiles(s2d_node old, s2d_node fresh) {
    const s2d_grid_slot_range all = {{INT32_MIN / 2, INT32_MIN / 2}, {INT32_MAX / 2, INT32_MAX / 2}};
    carry_over carry = {s2d_data_of(old.scene, old.index), fresh, true};
    s2d_tile_chunks_walk(&carry.old->originals, all, S2D_TILE_ORDER_RIGHT_DOWN, carry_cell, &carry);
    if (carry.succeeded) {
        swap_tiles(old, fresh);
    }
    return carry.succeeded;
}
