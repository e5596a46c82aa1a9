#include "scene/pool.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/slot_set.h"

#include <string.h>

static bool reserve(const s2d_allocator *allocator, s2d_pool *pool, uint32_t needed) {
    uint32_t capacity = pool->capacity ? pool->capacity : S2D_LANES;
    while (capacity < needed) {
        capacity *= 2;
    }
    s2d_corners *corners = s2d_reallocate(allocator, pool->corners, capacity, sizeof *corners);
    pool->corners = corners ? corners : pool->corners;
    s2d_paint *paints = corners ? s2d_reallocate(allocator, pool->paints, capacity, sizeof *paints) : NULL;
    pool->paints = paints ? paints : pool->paints;
    s2d_batch_key *keys = paints ? s2d_reallocate(allocator, pool->keys, capacity, sizeof *keys) : NULL;
    if (!keys) {
        return false;
    }
    pool->keys = keys;

    /* An upload that bridges a gap reads quads that nobody has written. */
    const uint32_t added = capacity - pool->capacity;
    memset(corners + pool->capacity, 0, added * sizeof *corners);
    memset(paints + pool->capacity, 0, added * sizeof *paints);
    memset(keys + pool->capacity, 0, added * sizeof *keys);
    pool->capacity = capacity;
    return true;
}

static bool take(const s2d_allocator *allocator, s2d_pool *pool, uint32_t size, s2d_pool_block *block) {
    uint32_t *free_block = size < S2D_MAX_POOL_QUADS ? &pool->free_blocks[s2d_lowest_bit(size)] : NULL;
    if (free_block && *free_block) {
        *block = (s2d_pool_block){*free_block - 1, size};
        *free_block = pool->keys[block->first];
        return true;
    }
    if (!free_block || pool->used + size > S2D_MAX_POOL_QUADS) {
        return s2d_fail("too much in view", "node kinds have room for %d quads", S2D_MAX_POOL_QUADS);
    }
    if (pool->used + size > pool->capacity && !reserve(allocator, pool, pool->used + size)) {
        return false;
    }
    *block = (s2d_pool_block){pool->used, size};
    pool->used += size;
    return true;
}

bool s2d_pool_grow_block(const s2d_allocator *allocator, s2d_pool *pool, s2d_pool_block *block, uint32_t kept,
                         uint32_t size) {
    s2d_pool_block grown = {0};
    if (!take(allocator, pool, size, &grown)) {
        return false;
    }
    memcpy(pool->corners + grown.first, pool->corners + block->first, kept * sizeof *pool->corners);
    memcpy(pool->paints + grown.first, pool->paints + block->first, kept * sizeof *pool->paints);
    memcpy(pool->keys + grown.first, pool->keys + block->first, kept * sizeof *pool->keys);
    s2d_pool_release(pool, block);
    *block = grown;
    return true;
}

void s2d_pool_release(s2d_pool *pool, s2d_pool_block *block) {
    if (block->size) {
        uint32_t *free_block = &pool->free_blocks[s2d_lowest_bit(block->size)];
        pool->keys[block->first] = *free_block;
        *free_block = block->first + 1;
        *block = (s2d_pool_block){0};
    }
}

void s2d_pool_free(const s2d_allocator *allocator, s2d_pool *pool) {
    s2d_free(allocator, pool->corners);
    s2d_free(allocator, pool->paints);
    s2d_free(allocator, pool->keys);
    *pool = (s2d_pool){0};
}
