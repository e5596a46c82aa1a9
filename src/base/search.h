/* Ordering and searching arrays. */
#ifndef S2D_BASE_SEARCH_H
#define S2D_BASE_SEARCH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* -1, 0 or 1, as qsort() wants. */
#define S2D_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* For qsort() and bsearch(), of items that start with a uint32_t key. */
static inline int s2d_compare_keys(const void *a, const void *b) {
    return S2D_COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

/* A binary search. Raises the size_t `low` to the first index where `is_before`, an expression of `middle`, is false,
 * or else to `end`. */
#define S2D_LOWER_BOUND(low, end, is_before)                                                                           \
    for (size_t high = (end); (low) < high;) {                                                                         \
        const size_t middle = (low) + (high - (low)) / 2;                                                              \
        if (is_before) {                                                                                               \
            (low) = middle + 1;                                                                                        \
        } else {                                                                                                       \
            high = middle;                                                                                             \
        }                                                                                                              \
    }

/* From the start, up to the first that differs. */
static inline size_t s2d_count_same_bytes(const char *a, const char *b, size_t most) {
    enum { BLOCK = 256 };
    size_t same = 0;
    while (same + BLOCK <= most && memcmp(a + same, b + same, BLOCK) == 0) {
        same += BLOCK;
    }
    while (same < most && a[same] == b[same]) {
        same++;
    }
    return same;
}

#endif
