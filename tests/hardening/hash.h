/* Sums up what a test saw (FNV-1a), to compare it with another time or run. */
#ifndef TESTS_HARDENING_HASH_H
#define TESTS_HARDENING_HASH_H

#include <stdint.h>
#include <string.h>

static inline void hash_bytes(uint64_t *hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it cannot see into a value's bytes */
        *hash = (*hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
    }
}

static inline void hash_text(uint64_t *hash, const char *text) {
    hash_bytes(hash, text, strlen(text) + 1);
}

/* Values of a type with no padding. */
#define HASH(hash, type, ...) hash_bytes(hash, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

#endif
