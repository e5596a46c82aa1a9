/* zlib, gzip and Zstandard data. It needs the formats component, and says so if that is absent. */
#ifndef S2D_FORMATS_DECOMPRESS_H
#define S2D_FORMATS_DECOMPRESS_H

#include <scene2d/hooks.h>

/* Whether the bytes start as one of the three does. */
static inline bool s2d_is_compressed(const uint8_t *bytes, size_t size) {
    return size >= 4 && ((bytes[0] == 0x1F && bytes[1] == 0x8B) ||
                         ((bytes[0] & 0x8F) == 8 && (bytes[0] << 8 | bytes[1]) % 31 == 0) ||
                         (bytes[0] == 0x28 && bytes[1] == 0xB5 && bytes[2] == 0x2F && bytes[3] == 0xFD));
}

/* Tells the method from the content, and fails as soon as the result passes `limit` bytes. The caller frees the result.
 * Errors name `where`. */
uint8_t *s2d_decompress(const s2d_allocator *allocator, const char *where, const uint8_t *bytes, size_t size,
                        size_t limit, size_t *result_size);

#endif
