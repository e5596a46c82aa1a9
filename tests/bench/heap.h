/* One counted heap for the games, scene2d and SDL. The GL driver's memory is no part of it. */
#ifndef TESTS_BENCH_HEAP_H
#define TESTS_BENCH_HEAP_H

#include <scene2d/scene2d.h>

typedef struct bench_heap_use {
    int64_t bytes;    /* held */
    int64_t requests; /* for a new or a resized block */
} bench_heap_use;

/* Call it before anything else uses SDL. */
void bench_count_sdl_heap(void);
s2d_allocator bench_allocator(void);
bench_heap_use bench_heap_now(void);

/* Ends the program if there is no memory. */
void *bench_resize(void *block, size_t size);
void bench_free(void *block);

/* Blocks that are freed together. Start it as {0}. */
typedef struct bench_arena {
    union bench_arena_link *last;
    size_t bytes;
} bench_arena;

/* Zeroed. */
#define BENCH_NEW(arena, type, count) ((type *)bench_arena_add(arena, sizeof(type) * (count)))
void *bench_arena_add(bench_arena *arena, size_t size);
void bench_arena_free(bench_arena *arena);

/* Ends the program with a message, since no figure could be trusted afterwards. */
_Noreturn void bench_fail(const char *reason);
/* `reason` is read only on failure, and after the call that failed. */
#define bench_require(succeeded, reason) ((succeeded) ? (void)0 : bench_fail(reason))

#endif
