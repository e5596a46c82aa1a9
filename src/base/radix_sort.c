#include "base/radix_sort.h"

#include "base/compiler.h"

#include <stdbool.h>
#include <string.h>

enum { FEW = 40, MANY = 2048, NARROW_BITS = 8, WIDE_BITS = 11 };

/* False if it gave up, after moving more than `most` items. Equal keys are still in their order then. */
static bool insertion_sort(s2d_sort_item *items, size_t count, size_t most) {
    size_t moves = 0;
    for (size_t i = 1; i < count && moves <= most; i++) {
        if (items[i - 1].key <= items[i].key) {
            continue;
        }
        const s2d_sort_item item = items[i];
        size_t place = i;
        for (; place > 0 && items[place - 1].key > item.key; place--) {
            items[place] = items[place - 1];
        }
        items[place] = item;
        moves += i - place;
    }
    return moves <= most;
}

/* `starts` holds how many have each digit. */
static void sort_by_digit(const s2d_sort_item *from, s2d_sort_item *to, size_t count, unsigned shift, uint32_t digits,
                          uint32_t *starts) {
    uint32_t total = 0;
    for (uint32_t digit = 0; digit < digits; digit++) {
        const uint32_t here = starts[digit];
        starts[digit] = total;
        total += here;
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[from[i].key >> shift & (digits - 1)]++] = from[i];
    }
}

/* By `passes` digits from the bit `low` up. One reading counts the digits of every pass. */
static S2D_INLINE s2d_sort_item *sort_by_digits(s2d_sort_item *items, s2d_sort_item *spare, size_t count,
                                                uint32_t varying, unsigned bits, unsigned low, unsigned passes) {
    const uint32_t digits = 1U << bits;

    uint32_t counts[3 << WIDE_BITS];
    memset(counts, 0, passes * digits * sizeof *counts);
    for (size_t i = 0; i < count; i++) {
        for (unsigned pass = 0; pass < passes; pass++) {
            counts[pass * digits + (items[i].key >> (low + pass * bits) & (digits - 1))]++;
        }
    }
    for (unsigned pass = 0; pass < passes; pass++) {
        if (varying >> (low + pass * bits) & (digits - 1)) {
            sort_by_digit(items, spare, count, low + pass * bits, digits, counts + pass * digits);
            s2d_sort_item *result = spare;
            spare = items;
            items = result;
        }
    }
    return items;
}

s2d_sort_item *s2d_radix_sort(s2d_sort_item *items, s2d_sort_item *spare, size_t count) {
    if (count <= FEW) {
        insertion_sort(items, count, SIZE_MAX);
        return items;
    }
    uint32_t varying = 0;
    uint32_t falls = 0;
    for (size_t i = 1; i < count; i++) {
        varying |= items[i].key ^ items[i - 1].key;
        falls |= items[i].key < items[i - 1].key;
    }
    if (!falls) {
        return items;
    }
    if (count < MANY) {
        return sort_by_digits(items, spare, count, varying, NARROW_BITS, 0, 4);
    }
    /* Among keys that are spread out, as heights are, the top two digits leave little for an insertion sort to do. */
    unsigned low = 0;
    while (varying >> low >> 2 * WIDE_BITS) {
        low++;
    }
    s2d_sort_item *sorted = sort_by_digits(items, spare, count, varying, WIDE_BITS, low, 2);
    if (low == 0 || insertion_sort(sorted, count, count)) {
        return sorted;
    }
    return sort_by_digits(sorted, sorted == items ? spare : items, count, varying, WIDE_BITS, 0, 3);
}
