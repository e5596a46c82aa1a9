/* The different tiles that a layer has held. Cells store their number here, so that what a tile shows now, and whether
 * it is in use, is known without a look at any cell. All zero is empty. */
#ifndef S2D_NODES_TILES_PALETTE_H
#define S2D_NODES_TILES_PALETTE_H

#include "base/memory.h"
#include "batch/geometry.h"
#include "nodes/tiles/grid.h"

typedef struct s2d_palette_entry {
    s2d_tile tile; /* with its flags */
    bool animated;
    bool emitted;     /* since its picture last changed */
    bool stepped;     /* it changed in the last update */
    s2d_frame *frame; /* that it shows now */

    /* Its quad, worked out once in each emission that needs it. */
    uint64_t emission;
    s2d_grid_point corners[4]; /* from the cell's */
    s2d_grid_point sort_point; /* likewise */
    s2d_quad_model model;
} s2d_palette_entry;

typedef struct s2d_palette {
    S2D_ARRAY(s2d_palette_entry) entries; /* a tile's number is its index plus 1 */
    S2D_ARRAY(uint32_t) animated;         /* the numbers of those that are */
    uint32_t *table;                      /* numbers by the hash of their tile, with 0 in free places */
    size_t table_size;
} s2d_palette;

static inline s2d_palette_entry *s2d_palette_entry_of(const s2d_palette *palette, uint32_t number) {
    return &palette->entries.items[number - 1];
}

/* A tile's number, or 0. */
uint32_t s2d_palette_find(const s2d_palette *palette, s2d_tile tile);
/* For a tile that is not there yet. */
bool s2d_palette_add(const s2d_allocator *allocator, s2d_palette *palette, s2d_palette_entry entry);
/* On failure `copy` is empty. */
bool s2d_palette_copy(const s2d_allocator *allocator, const s2d_palette *palette, s2d_palette *copy);
void s2d_palette_free(const s2d_allocator *allocator, s2d_palette *palette);

#endif
