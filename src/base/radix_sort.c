#include "base/radix_sort.h"

#include <stdbool.h>

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, FEW = 40 };

static void insertion_sort(s2d_sort_item *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const s2d_sort_item item = items[i];
        size_t place = i;
        for (; place > 0 && items[place - 1].key > item.key; place--) {
            items[place] = items[place - 1];
        }
        items[place] = item;
    }
}

static void sort_by_digit(const s2d_sort_item *from, s2d_sort_item *to, size_t count, unsigned shift) {
    uint32_t starts[DIGITS] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[(from[i].key >> shift) % DIGITS]++;
    }
    uint32_t total = 0;
    for (int digit = 0; digit < DIGITS; digit++) {
        const uint32_t here = starts[digit];
        starts[digit] = total;
        total += here;
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[(from[i].key >> shift) % DIGITS]++] = from[i];
    }
}

s2d_sort_item *s2d_radix_sort(s2d_sort_item *items, s2d_sort_item *spare, size_t count) {
    if (count <= FEW) {
        insertion_sort(items, count);
        return items;
    }
    uint32_t varying = 0;
    bool sorted = true;
    for (size_t i = 1; i < count; i++) {
        varying |= items[i].key ^ items[i - 1].key;
        sorted &= items[i - 1].key <= items[i].key;
    }
    for (unsigned shift = 0; shift < 32 && !sorted; shift += DIGIT_BITS) {
        if ((varying >> shift) % DIGITS) {
            sort_by_digit(items, spare, count, shift);
            s2d_sort_item *result = spare;
            spare = items;
            items = result;
        }
    }
    return items;
}
