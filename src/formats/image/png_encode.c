#include "formats/image/image_file.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

/* stb_image_write cannot survive a failed allocation from the game's hooks, so its work space is the C library's. */
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function" /* stb declares one that it never defines */
#endif
#include <stb_image_write.h>

uint32_t s2d_png_crc(const uint8_t *bytes, size_t size) {
    return stbiw__crc32((unsigned char *)bytes, (int)size);
}

uint8_t *s2d_encode_png(const s2d_allocator *allocator, const char *where, const s2d_image *image, size_t *size) {
    int length = 0;
    uint8_t *encoded = stbi_write_png_to_mem(image->pixels, 0, image->width, image->height, 4, &length);
    uint8_t *copy = encoded ? s2d_reallocate(allocator, NULL, (size_t)length, 1) : NULL;
    if (copy) {
        memcpy(copy, encoded, (size_t)length);
        *size = (size_t)length;
    } else {
        s2d_fail(where, "out of memory while writing a PNG");
    }
    free(encoded);
    return copy;
}
