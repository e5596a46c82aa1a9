/* A reloaded tile layer gets the file's tiles, tileset and grid, but for those that the game has set and the save has
 * left as they were. */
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

bool s2d_map_carry_y_sort_offsets(const s2d_tileset *from, s2d_tileset *to) {
    bool carried = true;
    for (size_t i = 0; carried && i < from->tiles.count; i++) {
        const s2d_tile_info *old = &from->tiles.items[i];
        if (old->y_sort_offset != 0) {
            const bool is_files = i < from->map_tiles;
            const s2d_tile tile = is_files ? renumbered(from, to, old->id) : carry_tile(from, to, old);
            carried = tile ? s2d_tileset_set_y_sort_offset(to, tile, old->y_sort_offset) : is_files;
        }
    }
    return carried;
}

typedef struct carry_over {
    s2d_node old_node, fresh_node;
    s2d_tile_layer *old, *fresh;
} carry_over;

/* For a cell that the game has set. */
static bool stays(const carry_over *carry, s2d_cell cell) {
    const s2d_tile_grid *grid = &carry->fresh->layout.grid;
    const s2d_tile original = s2d_tile_layer_tile_in_file(carry->old, cell);
    return (grid->infinite ||
            (cell.column >= 0 && cell.column < grid->columns && cell.row >= 0 && cell.row < grid->rows)) &&
           s2d_tile_layer_tile_in_file(carry->fresh, cell) ==
               renumbered(carry->old->file.tileset, carry->fresh->file.tileset, original);
}

static bool empty_cell(void *user, s2d_cell cell) {
    const carry_over *carry = user;
    return !stays(carry, cell) || s2d_tile_layer_set_tile(carry->fresh_node, cell.column, cell.row, 0);
}

static bool carry_cell(void *user, s2d_cell cell) {
    const carry_over *carry = user;
    s2d_tileset *from = carry->old->tileset, *to = carry->fresh->tileset;
    const s2d_tile set = s2d_tile_layer_get_tile(carry->old_node, cell.column, cell.row);
    if (!set || !stays(carry, cell)) {
        return true;
    }
    const s2d_tile id = from == to ? S2D_TILE_ID(set) : carry_tile(from, to, s2d_tileset_find(from, set));
    return id && s2d_tile_layer_set_tile(carry->fresh_node, cell.column, cell.row, id | (set ^ S2D_TILE_ID(set)));
}

static bool same_grid(const s2d_tile_grid *a, const s2d_tile_grid *b) {
    return a->columns == b->columns && a->rows == b->rows && a->cell_width == b->cell_width &&
           a->cell_height == b->cell_height && a->infinite == b->infinite && a->orientation == b->orientation &&
           a->order == b->order && a->stagger_columns == b->stagger_columns && a->stagger_even == b->stagger_even &&
           a->hex_side == b->hex_side && a->skew.x == b->skew.x && a->skew.y == b->skew.y;
}

static bool carry_tileset_and_grid(const carry_over *carry) {
    const s2d_tile_layer *old = carry->old, *fresh = carry->fresh;
    s2d_tileset *tileset = old->tileset == old->file.tileset ? fresh->tileset : old->tileset;
    const s2d_tile_grid *grid = same_grid(&old->file.grid, &fresh->file.grid) ? &old->layout.grid : &fresh->file.grid;
    return (tileset == fresh->tileset && same_grid(grid, &fresh->file.grid)) ||
           s2d_tile_layer_rebuild(carry->fresh_node, tileset, grid);
}

bool s2d_map_take_tiles(s2d_node old, s2d_node fresh) {
    carry_over carry = {old, fresh, s2d_data_of(old.scene, old.index), s2d_data_of(fresh.scene, fresh.index)};
    const s2d_tile_chunks *set_cells = &carry.old->file.originals;
    /* The tiles that the game has replaced go first, as they need not fit its tileset or its grid. */
    const bool carried = s2d_tile_layer_visit(carry.old, set_cells, empty_cell, &carry) &&
                         carry_tileset_and_grid(&carry) &&
                         s2d_tile_layer_visit(carry.old, set_cells, carry_cell, &carry);
    if (carried) {
        s2d_tile_layer_take(old, fresh);
    }
    return carried;
}
