/* Allocation through the game's hooks. A failure returns NULL and sets the last error. */
#ifndef S2D_BASE_MEMORY_H
#define S2D_BASE_MEMORY_H

#include <scene2d/hooks.h>

/* Checks a game's allocator, which may be all zero, and fills in the default. */
bool s2d_allocator_resolve(const s2d_allocator *given, s2d_allocator *resolved, const char *call);
const s2d_allocator *s2d_default_allocator(void);

/* Zeroed. */
void *s2d_allocate(const s2d_allocator *allocator, size_t count, size_t size);
/* New bytes are not zeroed. On failure `block` stays valid. */
void *s2d_reallocate(const s2d_allocator *allocator, void *block, size_t count, size_t size);
void s2d_free(const s2d_allocator *allocator, void *block);

/* A terminated copy of `length` bytes. */
char *s2d_copy_text(const s2d_allocator *allocator, const char *text, size_t length);

/* A growing array. All zero is empty. */
#define S2D_ARRAY(type)                                                                                                \
    struct {                                                                                                           \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot take them */                                 \
        size_t count, capacity;                                                                                        \
    }

/* Makes room for `needed` items in all, or is false. Evaluates its arguments more than once. */
#define S2D_RESERVE(allocator, array, needed)                                                                          \
    ((needed) <= (array)->capacity ||                                                                                  \
     ((array)->items = s2d_grow(allocator, (array)->items, &(array)->capacity, needed, sizeof *(array)->items),        \
      (needed) <= (array)->capacity))

/* The same, for an array whose slack counts against a tight budget: at most a 32nd, once it has a few thousand items.
 */
#define S2D_RESERVE_TIGHTLY(allocator, array, needed)                                                                  \
    ((needed) <= (array)->capacity ||                                                                                  \
     ((array)->items =                                                                                                 \
          s2d_grow_tightly(allocator, (array)->items, &(array)->capacity, needed, sizeof *(array)->items),             \
      (needed) <= (array)->capacity))

/* Appends an item, or is false. */
#define S2D_PUSH(allocator, array, ...)                                                                                \
    (S2D_RESERVE(allocator, array, (array)->count + 1) &&                                                              \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))

#define S2D_FREE_ARRAY(allocator, array)                                                                               \
    (s2d_free(allocator, (array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

/* For S2D_RESERVE. On failure it returns `items` and leaves `capacity` alone. */
void *s2d_grow(const s2d_allocator *allocator, void *items, size_t *capacity, size_t needed, size_t size);
void *s2d_grow_tightly(const s2d_allocator *allocator, void *items, size_t *capacity, size_t needed, size_t size);

/* Lengthens an array to `length` zeroed items, with no room to spare, or is false. It never shortens one. */
#define S2D_EXTEND(allocator, array, length)                                                                           \
    ((length) <= (array)->count ||                                                                                     \
     ((array)->items = s2d_extend(allocator, (array)->items, &(array)->count, length, sizeof *(array)->items),         \
      (array)->capacity = (array)->count, (length) <= (array)->count))

/* For S2D_EXTEND. On failure it returns `items` and leaves `count` alone. */
void *s2d_extend(const s2d_allocator *allocator, void *items, size_t *count, size_t length, size_t size);

#endif
