/* Things that are found by a number. Sort them with s2d_sort_keyed(): those of one key stay in the order of `index`. */
#ifndef S2D_BASE_KEYED_H
#define S2D_BASE_KEYED_H

#include "base/hash.h"
#include "base/search.h"

#include <stdlib.h>

typedef struct s2d_keyed {
    uint64_t key;
    size_t index;
} s2d_keyed;

static inline uint64_t s2d_combine_keys(uint64_t a, uint64_t b) {
    return s2d_hash_bytes((const uint64_t[]){a, b}, 2 * sizeof a);
}

static inline uint64_t s2d_key_of_text(const char *text) {
    return s2d_hash_bytes(text, strlen(text));
}

static inline int s2d_compare_keyed(const void *first, const void *second) {
    const s2d_keyed *a = first, *b = second;
    return a->key != b->key ? S2D_COMPARE(a->key, b->key) : S2D_COMPARE(a->index, b->index);
}

static inline void s2d_sort_keyed(s2d_keyed *items, size_t count) {
    if (items) {
        qsort(items, count, sizeof *items, s2d_compare_keyed);
    }
}

/* The first with that key, or NULL. */
static inline s2d_keyed *s2d_find_keyed(s2d_keyed *items, size_t count, uint64_t key) {
    size_t low = 0;
    S2D_LOWER_BOUND(low, count, items[middle].key < key);
    return low < count && items[low].key == key ? &items[low] : NULL;
}

#endif
