#include "bench/y_sort.h"

#include <string.h>

enum { DIGITS = 3, DIGIT_BITS = 11, BUCKETS = 1 << DIGIT_BITS };

/* Rises as y falls. */
static inline uint32_t key_of(float y) {
    uint32_t bits = 0;
    memcpy(&bits, &y, sizeof bits);
    return bits >> 31 ? bits : bits ^ 0x7FFFFFFFU;
}

/* An item is a key above a sprite's number. */
static inline size_t digit_of(uint64_t item, int digit) {
    return (size_t)(item >> (32 + digit * DIGIT_BITS)) % BUCKETS;
}

void bench_sort_by_y(const s2d_vec2 *positions, size_t count, uint64_t *scratch, uint32_t *order) {
    uint32_t starts[DIGITS][BUCKETS] = {{0}}, totals[DIGITS] = {0};
    uint64_t *items = scratch, *spare = scratch + count;
    for (size_t i = 0; i < count; i++) {
        const uint64_t item = items[i] = (uint64_t)key_of(positions[i].y) << 32 | i;
        for (int digit = 0; digit < DIGITS; digit++)
            starts[digit][digit_of(item, digit)]++;
    }
    for (size_t bucket = 0; bucket < BUCKETS; bucket++) {
        for (int digit = 0; digit < DIGITS; digit++) {
            const uint32_t size = starts[digit][bucket];
            starts[digit][bucket] = totals[digit];
            totals[digit] += size;
        }
    }
    for (size_t i = 0; i < count; i++)
        spare[starts[0][digit_of(items[i], 0)]++] = items[i];
    for (size_t i = 0; i < count; i++)
        items[starts[1][digit_of(spare[i], 1)]++] = spare[i];
    for (size_t i = 0; i < count; i++)
        order[starts[2][digit_of(items[i], 2)]++] = (uint32_t)items[i];
}
