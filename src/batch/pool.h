/* Room for the quads that node kinds emit. */
#ifndef S2D_BATCH_POOL_H
#define S2D_BATCH_POOL_H

#include "batch/records.h"

#include <scene2d/hooks.h>

enum { S2D_POOL_SIZES = 25, S2D_MAX_POOL_QUADS = 1 << S2D_POOL_SIZES };

/* Its size is a power of two. All zero is no block. */
typedef struct s2d_pool_block {
    uint32_t first, size;
} s2d_pool_block;

/* All zero is empty. */
typedef struct s2d_pool {
    s2d_quad_record *quads;
    uint32_t *states;
    s2d_slot_set live; /* the quads that meshes have filled */
    uint32_t used, capacity;
    uint32_t free_blocks[S2D_POOL_SIZES]; /* for each size, a first quad plus 1. Its state leads to the next */
} s2d_pool;

/* Moves the first `kept` quads of a block to a larger one, of `size`. The arrays may move. */
bool s2d_pool_grow_block(const s2d_allocator *allocator, s2d_pool *pool, s2d_pool_block *block, uint32_t kept,
                         uint32_t size);
void s2d_pool_release(s2d_pool *pool, s2d_pool_block *block);
void s2d_pool_free(const s2d_allocator *allocator, s2d_pool *pool);

#endif
