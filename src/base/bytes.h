/* Whole numbers in files, of either byte order and at any alignment. */
#ifndef S2D_BASE_BYTES_H
#define S2D_BASE_BYTES_H

#include <stdint.h>

static inline uint32_t s2d_little16(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

static inline uint32_t s2d_little32(const uint8_t *bytes) {
    return s2d_little16(bytes) | s2d_little16(bytes + 2) << 16;
}

static inline uint32_t s2d_big16(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 8 | bytes[1];
}

static inline uint32_t s2d_big32(const uint8_t *bytes) {
    return s2d_big16(bytes) << 16 | s2d_big16(bytes + 2);
}

static inline void s2d_put_little32(uint8_t *bytes, uint32_t value) {
    for (int i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

static inline void s2d_put_big32(uint8_t *bytes, uint32_t value) {
    for (int i = 0; i < 4; i++) {
        bytes[3 - i] = (uint8_t)(value >> 8 * i);
    }
}

#endif
