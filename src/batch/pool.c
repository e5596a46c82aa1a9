#include "batch/pool.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/slot_set.h"

#include <string.h>

static bool reserve(const s2d_allocator *allocator, s2d_pool *pool, uint32_t needed) {
    uint32_t capacity = pool->capacity ? pool->capacity : S2D_LANES;
    while (capacity < needed) {
        capacity *= 2;
    }
    s2d_quad_record *quads = s2d_reallocate(allocator, pool->quads, capacity, sizeof *quads);
    pool->quads = quads ? quads : pool->quads;
    uint32_t *states = quads ? s2d_reallocate(allocator, pool->states, capacity, sizeof *states) : NULL;
    pool->states = states ? states : pool->states;
    if (!states || !s2d_set_reserve(allocator, &pool->live, capacity / S2D_LANES)) {
        return false;
    }
    /* An upload that bridges a gap reads quads that nobody has written. */
    memset(quads + pool->capacity, 0, (capacity - pool->capacity) * sizeof *quads);
    memset(states + pool->capacity, 0, (capacity - pool->capacity) * sizeof *states);
    pool->capacity = capacity;
    return true;
}

static bool take(const s2d_allocator *allocator, s2d_pool *pool, uint32_t size, s2d_pool_block *block) {
    uint32_t *free_block = size < S2D_MAX_POOL_QUADS ? &pool->free_blocks[s2d_lowest_bit(size)] : NULL;
    if (free_block && *free_block) {
        *block = (s2d_pool_block){*free_block - 1, size};
        *free_block = pool->states[block->first];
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
    memcpy(pool->quads + grown.first, pool->quads + block->first, kept * sizeof *pool->quads);
    memcpy(pool->states + grown.first, pool->states + block->first, kept * sizeof *pool->states);
    s2d_pool_release(pool, block);
    *block = grown;
    return true;
}

void s2d_pool_release(s2d_pool *pool, s2d_pool_block *block) {
    if (block->size) {
        uint32_t *free_block = &pool->free_blocks[s2d_lowest_bit(block->size)];
        pool->states[block->first] = *free_block;
        *free_block = block->first + 1;
        *block = (s2d_pool_block){0};
    }
}

void s2d_pool_free(const s2d_allocator *allocator, s2d_pool *pool) {
    s2d_free(allocator, pool->quads);
    s2d_set_free(allocator, &pool->live);
    s2d_free(allocator, pool->states);
    *pool = (s2d_pool){0};
}
