/* A sparse grid of numbers, in square chunks. A chunk of only zeros is not stored. All zero is empty. */
#ifndef S2D_NODES_TILES_CHUNKS_H
#define S2D_NODES_TILES_CHUNKS_H

#include "base/memory.h"
#include "nodes/tiles/grid.h"

enum { S2D_TILE_CHUNK_SIDE = 32 };

typedef struct s2d_tile_chunk {
    s2d_grid_slot first; /* multiples of the side */
    uint32_t filled;
    uint32_t *values; /* line by line */
} s2d_tile_chunk;

typedef struct s2d_tile_chunks {
    S2D_ARRAY(s2d_tile_chunk) sorted; /* by v, then by u */
    size_t recent;                    /* the index found last, which is usually the next one wanted */
    size_t empty;                     /* how many have nothing filled */
} s2d_tile_chunks;

uint32_t s2d_tile_chunks_get(s2d_tile_chunks *chunks, s2d_grid_slot slot);
/* Makes sure that a slot is stored. */
bool s2d_tile_chunks_reserve(const s2d_allocator *allocator, s2d_tile_chunks *chunks, s2d_grid_slot slot);
/* Returns the old value. Any value but 0 needs the slot reserved. */
uint32_t s2d_tile_chunks_set(s2d_tile_chunks *chunks, s2d_grid_slot slot, uint32_t value);
/* Frees those that hold only zeros, reserved ones too. */
void s2d_tile_chunks_prune(const s2d_allocator *allocator, s2d_tile_chunks *chunks);

/* On failure `copy` is empty. */
bool s2d_tile_chunks_copy(const s2d_allocator *allocator, const s2d_tile_chunks *chunks, s2d_tile_chunks *copy);
void s2d_tile_chunks_free(const s2d_allocator *allocator, s2d_tile_chunks *chunks);

/* False ends the walk. */
typedef bool (*s2d_grid_slot_visitor)(void *user, s2d_grid_slot slot, uint32_t value);

/* Visits the slots of `range` whose value is not 0, line by line. Only stored chunks cost time. */
void s2d_tile_chunks_walk(const s2d_tile_chunks *chunks, s2d_grid_slot_range range, s2d_tile_order order,
                          s2d_grid_slot_visitor visit, void *user);

#endif
