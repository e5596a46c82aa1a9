/* The inside of a tile layer. */
#ifndef S2D_NODES_TILES_LAYER_H
#define S2D_NODES_TILES_LAYER_H

#include "nodes/tiles/chunks.h"
#include "nodes/tiles/palette.h"
#include "nodes/tiles/tileset.h"
#include "scene/sleep.h"

#include <scene2d/kind.h>

/* Cells that are emitted by themselves, by the keys of their quads. */
typedef struct s2d_tile_patch {
    uint64_t keys[256];
    size_t count;
} s2d_tile_patch;

/* What a map gave a layer, by which a reload tells the game's changes. All zero for a layer that no map reloads. */
typedef struct s2d_tile_layer_file {
    s2d_tileset *tileset; /* held */
    s2d_tile_grid grid;
    s2d_tile_chunks originals; /* for each cell that the game has set: the file's tile, or S2D_WAS_EMPTY */
} s2d_tile_layer_file;

#define S2D_WAS_EMPTY S2D_TILE_FLIP_X /* a flag with no id, as chunks do not store 0 */

typedef struct s2d_tile_layer {
    s2d_sleep sleep;
    s2d_tileset *tileset;
    s2d_grid_layout layout;
    s2d_tile_chunks cells; /* palette numbers, or 0 */
    s2d_palette palette;
    s2d_tile_layer_file file;

    s2d_box corners;         /* around the corners of all cells that have held a tile */
    s2d_box reach;           /* bounds of every tile's picture, relative to its cell's corner */
    uint64_t reach_revision; /* the store's, when that was measured: a reloaded frame may have another size */
    s2d_box emitted;         /* bounds of the views emitted since the last invalidation */
    uint64_t emissions;

    const s2d_tile_patch *patch;       /* while one is emitted */
    uint64_t patched_draw, patch_cost; /* the store's draws at the last patch, and what those since then have cost */
    bool leaves_blanks;                /* among its quads, since empty cells in view have been filled */

    bool sorted; /* by y, tile by tile. It is then never patched */
    uint64_t animated_cells;
    double seconds;
} s2d_tile_layer;

extern const s2d_kind s2d_tile_layer_kind;
extern const s2d_sleep_type s2d_tile_layer_sleep;

const s2d_allocator *s2d_tile_layer_allocator(const s2d_tile_layer *layer);

void s2d_tile_layer_set_file(s2d_tile_layer *layer, s2d_tileset *tileset, s2d_tile_grid grid);
/* What the cell held before the game set it. */
s2d_tile s2d_tile_layer_tile_in_file(s2d_tile_layer *layer, s2d_cell cell);

typedef bool (*s2d_cell_visitor)(void *user, s2d_cell cell);
/* Visits the filled ones of a layer's `cells` or `originals`. Stops and returns false once the visitor does. */
bool s2d_tile_layer_visit(const s2d_tile_layer *layer, const s2d_tile_chunks *chunks, s2d_cell_visitor visit,
                          void *user);

/* The bounds of every frame that a tile can show, relative to its cell's corner. */
s2d_box s2d_tile_layer_reach_of(const s2d_tile_layer *layer, s2d_tile tile);
/* The same for all its tiles. */
s2d_box s2d_tile_layer_reach(const s2d_tile_layer *layer);
/* The bounds of what cells can draw, given the bounds of their corners. */
s2d_box s2d_tile_layer_cover(const s2d_tile_layer *layer, s2d_box corners);
void s2d_tile_layer_invalidate(s2d_node node, s2d_tile_layer *layer);

/* layer_draft.c */
/* Gives a layer the tileset, grid, tiles and file of another, which is left fit only to be destroyed. */
void s2d_tile_layer_take(s2d_node node, s2d_node draft);
/* If `done`, the draft's contents become the layer's, as a change of the game's. Destroys the draft, if there is one.
 */
bool s2d_tile_layer_finish_draft(s2d_node node, s2d_node draft, bool done);
/* Keeps the tiles' ids and cells. Fails, and changes nothing, if the tileset or the grid lacks one. */
bool s2d_tile_layer_rebuild(s2d_node node, s2d_tileset *tileset, const s2d_tile_grid *grid);

/* layer_draw.c */
void s2d_tile_layer_emit(s2d_node node, void *data, s2d_geometry *geometry);
/* After a change to some cells that leaves the layer's bounds as they are. NULL stands for the tiles that have stepped.
 */
void s2d_tile_layer_redraw(s2d_node node, s2d_tile_layer *layer, const s2d_cell_rect *cells);

#endif
