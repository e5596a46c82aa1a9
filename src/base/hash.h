/* Tells contents apart. It is no defence against someone who wants two to collide. */
#ifndef S2D_BASE_HASH_H
#define S2D_BASE_HASH_H

#include <stdint.h>
#include <string.h>

/* Never 0. */
static inline uint64_t s2d_hash_bytes(const void *bytes, size_t size) {
    uint64_t hash = size;
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const uint8_t *)bytes + at, size - at < sizeof word ? size - at : sizeof word);
        hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 29;
    }
    return hash ? hash : 1;
}

#endif
