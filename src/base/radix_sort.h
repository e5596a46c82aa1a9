/* A stable sort by 32-bit keys, in time linear in the count. */
#ifndef S2D_BASE_RADIX_SORT_H
#define S2D_BASE_RADIX_SORT_H

#include <stddef.h>
#include <stdint.h>

typedef struct s2d_sort_item {
    uint32_t key, value;
} s2d_sort_item;

/* `spare` is as long as `items`. Returns whichever of the two holds the result. */
s2d_sort_item *s2d_radix_sort(s2d_sort_item *items, s2d_sort_item *spare, size_t count);

#endif
