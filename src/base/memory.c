#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static void *reallocate_from_heap(void *user, void *block, size_t size) {
    (void)user;
    return realloc(block, size);
}

static void release_to_heap(void *user, void *block) {
    (void)user;
    free(block);
}

const s2d_allocator *s2d_default_allocator(void) {
    static const s2d_allocator heap = {.reallocate = reallocate_from_heap, .release = release_to_heap};
    return &heap;
}

bool s2d_allocator_resolve(const s2d_allocator *given, s2d_allocator *resolved, const char *call) {
    if (!given->reallocate != !given->release) {
        return s2d_fail(call, "an allocator needs both reallocate and release");
    }
    *resolved = given->reallocate ? *given : *s2d_default_allocator();
    return true;
}

void *s2d_reallocate(const s2d_allocator *allocator, void *block, size_t count, size_t size) {
    const bool overflows = size != 0 && count > PTRDIFF_MAX / size;
    const size_t bytes = count * size;
    void *moved = overflows ? NULL : allocator->reallocate(allocator->user, block, bytes ? bytes : 1);
    if (!moved) {
        s2d_fail("out of memory", "%.0f bytes were needed", (double)count * (double)size);
    }
    return moved;
}

void *s2d_allocate(const s2d_allocator *allocator, size_t count, size_t size) {
    void *block = s2d_reallocate(allocator, NULL, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void s2d_free(const s2d_allocator *allocator, void *block) {
    if (block) {
        allocator->release(allocator->user, block);
    }
}

char *s2d_copy_text(const s2d_allocator *allocator, const char *text, size_t length) {
    char *copy = s2d_reallocate(allocator, NULL, length + 1, 1);
    if (copy) {
        memcpy(copy, text, length);
        copy[length] = '\0';
    }
    return copy;
}

static void *grow_to(const s2d_allocator *allocator, void *items, size_t *capacity, size_t grown, size_t needed,
                     size_t size) {
    enum { FEWEST_ITEMS = 8 };
    grown = grown < FEWEST_ITEMS ? FEWEST_ITEMS : grown;
    grown = grown < needed ? needed : grown;
    void *moved = s2d_reallocate(allocator, items, grown, size);
    if (!moved) {
        return items;
    }
    *capacity = grown;
    return moved;
}

void *s2d_grow(const s2d_allocator *allocator, void *items, size_t *capacity, size_t needed, size_t size) {
    /* Large arrays grow gently, because their slack counts against a sprite's memory budget. */
    enum { LARGE_BYTES = 1 << 20 };
    const size_t grown = *capacity * size < LARGE_BYTES ? *capacity * 2 : *capacity + *capacity / 8;
    return grow_to(allocator, items, capacity, grown, needed, size);
}

void *s2d_grow_tightly(const s2d_allocator *allocator, void *items, size_t *capacity, size_t needed, size_t size) {
    enum { MANY_ITEMS = 4096 };
    const size_t grown = *capacity < MANY_ITEMS ? *capacity * 2 : *capacity + *capacity / 32;
    return grow_to(allocator, items, capacity, grown, needed, size);
}

void *s2d_extend(const s2d_allocator *allocator, void *items, size_t *count, size_t length, size_t size) {
    char *moved = s2d_reallocate(allocator, items, length, size);
    if (!moved) {
        return items;
    }
    memset(moved + *count * size, 0, (length - *count) * size);
    *count = length;
    return moved;
}
