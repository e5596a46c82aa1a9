/* Many small blocks that are freed together. All zero but the allocator is empty. */
#ifndef S2D_BASE_ARENA_H
#define S2D_BASE_ARENA_H

#include <scene2d/hooks.h>

typedef struct s2d_arena {
    s2d_allocator allocator;
    struct s2d_arena_block *blocks;
    char *spare;
    size_t spare_size;
} s2d_arena;

/* Zeroed, and aligned for a pointer or a double. */
void *s2d_arena_allocate(s2d_arena *arena, size_t count, size_t size);
/* A terminated copy of `length` bytes. */
char *s2d_arena_copy_text(s2d_arena *arena, const char *text, size_t length);
/* The arena may itself lie in one of its blocks. */
void s2d_arena_free(s2d_arena *arena);

#endif
