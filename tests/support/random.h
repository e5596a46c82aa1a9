/* Seeded random numbers, the same on every platform (SplitMix64). Start one with `rng random = {seed};`. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct rng {
    uint64_t state;
} rng;

static inline uint32_t rng_next(rng *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return (uint32_t)((bits ^ bits >> 31) >> 32);
}

/* From 0 to count - 1. */
static inline size_t rng_below(rng *random, size_t count) {
    return (size_t)((uint64_t)rng_next(random) * count >> 32);
}

/* From low to high, both included. */
static inline int rng_int(rng *random, int low, int high) {
    return low + (int)rng_below(random, (size_t)(high - low) + 1);
}

static inline float rng_float(rng *random, float low, float high) {
    return low + (high - low) * ((float)(rng_next(random) >> 8) / 16777216.0f);
}

static inline bool rng_one_in(rng *random, size_t count) {
    return rng_below(random, count) == 0;
}

#endif
