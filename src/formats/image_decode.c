#include "formats/image_file.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/pixels.h"

#include <limits.h>

/* stb passes no user pointer to its allocator. This is set only for the length of one call. */
static S2D_THREAD_LOCAL const s2d_allocator *stb_allocator;

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_ONLY_GIF
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MALLOC(size) s2d_allocate(stb_allocator, size, 1)
#define STBI_REALLOC(block, size) s2d_reallocate(stb_allocator, block, size, 1)
#define STBI_FREE(block) s2d_free(stb_allocator, block)
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function" /* stb declares one that it never defines */
#endif
#include <stb_image.h>

static bool decode(const char *where, const uint8_t *bytes, int size, s2d_image *image) {
    int channels = 0;
    if (!stbi_info_from_memory(bytes, size, &image->width, &image->height, &channels)) {
        return s2d_fail(where, "not a PNG, JPEG, BMP, TGA or GIF image, or its header is damaged");
    }
    if (!s2d_check_image_size(where, image->width, llabs(image->height))) {
        return false;
    }
    image->pixels = stbi_load_from_memory(bytes, size, &image->width, &image->height, &channels, 4);
    return image->pixels || s2d_fail(where, "the image is damaged (%s)", stbi_failure_reason());
}

bool s2d_decode_image(const s2d_allocator *allocator, const char *where, const uint8_t *bytes, size_t size,
                      s2d_image *image) {
    *image = (s2d_image){0};
    if (size == 0 || size > INT_MAX) {
        return s2d_fail(where, size ? "the image is too large" : "the file is empty");
    }
    stb_allocator = allocator;
    const bool decoded = decode(where, bytes, (int)size, image);
    stb_allocator = NULL;
    return decoded;
}
