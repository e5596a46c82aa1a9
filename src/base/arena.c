#include "base/arena.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

enum { ALIGNMENT = sizeof(double), BLOCK_BYTES = 16 * 1024 };

typedef struct s2d_arena_block {
    struct s2d_arena_block *next;
    double bytes[];
} s2d_arena_block;

static char *add_block(s2d_arena *arena, size_t size) {
    s2d_arena_block *block = s2d_allocate(&arena->allocator, sizeof *block + size, 1);
    if (!block) {
        return NULL;
    }
    block->next = arena->blocks;
    arena->blocks = block;
    return (char *)block->bytes;
}

void *s2d_arena_allocate(s2d_arena *arena, size_t count, size_t size) {
    if (size != 0 && count > PTRDIFF_MAX / size) {
        s2d_fail("out of memory", "%.0f bytes were needed", (double)count * (double)size);
        return NULL;
    }
    const size_t bytes = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (bytes > BLOCK_BYTES / 4) {
        return add_block(arena, bytes);
    }
    if (!arena->spare || bytes > arena->spare_size) {
        char *fresh = add_block(arena, BLOCK_BYTES);
        if (!fresh) {
            return NULL;
        }
        arena->spare = fresh;
        arena->spare_size = BLOCK_BYTES;
    }
    char *taken = arena->spare;
    arena->spare += bytes;
    arena->spare_size -= bytes;
    return taken;
}

char *s2d_arena_copy_text(s2d_arena *arena, const char *text, size_t length) {
    char *copy = s2d_arena_allocate(arena, length + 1, 1);
    return copy && length ? memcpy(copy, text, length) : copy;
}

void s2d_arena_free(s2d_arena *arena) {
    const s2d_allocator allocator = arena->allocator;
    s2d_arena_block *block = arena->blocks;
    *arena = (s2d_arena){.allocator = allocator};
    while (block) {
        s2d_arena_block *next = block->next;
        s2d_free(&allocator, block);
        block = next;
    }
}
