#include "bench/heap.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

union bench_arena_link {
    union bench_arena_link *previous;
    max_align_t alignment;
};

static bench_heap_use use;

void bench_fail(const char *reason) {
    (void)fprintf(stderr, "scene2d-bench: %s\n", reason);
    exit(EXIT_FAILURE);
}

void *bench_resize(void *block, size_t size) {
    block_header *old = block ? (block_header *)block - 1 : NULL;
    use.bytes += (int64_t)size - (int64_t)(old ? old->size : 0);
    use.requests++;
    block_header *header = realloc(old, sizeof *header + size);
    bench_require(header, "out of memory");
    header->size = size;
    return header + 1;
}

void bench_free(void *block) {
    if (!block)
        return;
    block_header *header = (block_header *)block - 1;
    use.bytes -= (int64_t)header->size;
    free(header);
}

bench_heap_use bench_heap_now(void) {
    return use;
}

static void *allocate(size_t size) {
    return bench_resize(NULL, size);
}

static void *allocate_zeroed(size_t count, size_t size) {
    return memset(allocate(count * size), 0, count * size);
}

void bench_count_sdl_heap(void) {
    bench_require(SDL_SetMemoryFunctions(allocate, allocate_zeroed, bench_resize, bench_free) == 0, SDL_GetError());
}

static void *reallocate(void *user, void *block, size_t size) {
    (void)user;
    return bench_resize(block, size);
}

static void release(void *user, void *block) {
    (void)user;
    bench_free(block);
}

s2d_allocator bench_allocator(void) {
    return (s2d_allocator){reallocate, release, NULL};
}

void *bench_arena_add(bench_arena *arena, size_t size) {
    union bench_arena_link *link = allocate_zeroed(1, sizeof *link + size);
    link->previous = arena->last;
    arena->last = link;
    arena->bytes += sizeof *link + size;
    return link + 1;
}

void bench_arena_free(bench_arena *arena) {
    while (arena->last) {
        union bench_arena_link *link = arena->last;
        arena->last = link->previous;
        bench_free(link);
    }
}
