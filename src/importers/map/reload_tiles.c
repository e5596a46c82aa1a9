/* A reloaded tile layer gets the file's tiles, but for those that the game has set and the save has left as they were.
 */
#include "importers/map/map.h"

#include "assets/frame.h"
#include "nodes/tiles/layer.h"

#include <string.h>

static bool same_picture(const s2d_frame *a, const s2d_frame *b) {
    return a->texture == b->texture && a->desc.rect.x == b->desc.rect.x && a->desc.rect.y == b->desc.rect.y &&
           a->desc.rect.w == b->desc.rect.w && a->desc.rect.h == b->desc.rect.h;
}

static bool is_games_animation(const s2d_tile_info *tile) {
    return tile->step_count > 0 && !tile->source;
}

static bool are_namesakes(const s2d_tile_info *a, const s2d_tile_info *b) {
    return a->source && b->source && a->local_id == b->local_id && a->source->name[0] &&
           strcmp(a->source->name, b->source->name) == 0;
}

/* A save may number the tiles anew, or give a tileset another image. Gives 0 if the new tileset lacks the tile. */
static s2d_tile renumbered(const s2d_tileset *from, const s2d_tileset *to, s2d_tile tile) {
    const s2d_tile_info *old = s2d_tileset_find(from, tile), *same = s2d_tileset_find(to, tile);
    const s2d_tile flags = tile ^ S2D_TILE_ID(tile);
    if (!old || (same && !is_games_animation(same) && same_picture(old->frame, same->frame))) {
        return old ? tile : 0;
    }
    s2d_tile namesake = 0;
    for (size_t i = 0; i < to->tiles.count; i++) {
        const s2d_tile_info *other = &to->tiles.items[i];
        if (same_picture(old->frame, other->frame)) {
            return other->id | flags;
        }
        namesake = !namesake && are_namesakes(old, other) ? other->id | flags : namesake;
    }
    return namesake;
}

/* These three give an id of the new tileset, and add what that lacks. They give 0 if that fails. */
static s2d_tile carry_picture(const s2d_tileset *from, s2d_tileset *to, const s2d_tile_info *old) {
    const s2d_tile tile = renumbered(from, to, old->id);
    return tile ? tile : s2d_tileset_add_frame(to, old->frame, &old->desc);
}

static s2d_tile carry_steps(s2d_tileset *to, const s2d_tile_step *steps, size_t count) {
    for (size_t i = to->tiles.count; i-- > 0 && !to->tiles.items[i].source;) {
        const s2d_tile_info *other = &to->tiles.items[i];
        if (other->step_count == count && memcmp(other->steps, steps, count * sizeof *steps) == 0) {
            return other->id;
        }
    }
    return s2d_tileset_add_animation(to, steps, count);
}

static s2d_tile carry_tile(const s2d_tileset *from, s2d_tileset *to, const s2d_tile_info *old) {
    if (!is_games_animation(old)) {
        return carry_picture(from, to, old);
    }
    const s2d_allocator *allocator = &to->assets->hooks.allocator;
    s2d_tile_step *steps = s2d_allocate(allocator, old->step_count, sizeof *steps);
    bool carried = steps != NULL;
    for (size_t i = 0; carried && i < old->step_count; i++) {
        steps[i] =
            (s2d_tile_step){carry_picture(from, to, s2d_tileset_find(from, old->steps[i].tile)), old->steps[i].seconds};
        carried = steps[i].tile != 0;
    }
    const s2d_tile tile = carried ? carry_steps(to, steps, old->step_count) : 0;
    s2d_free(allocator, steps);
    return tile;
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
    s2d_tile tile = set ? carry_tile(old->tileset, tileset, s2d_tileset_find(old->tileset, set)) : 0;
    tile |= tile ? set ^ S2D_TILE_ID(set) : 0;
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
