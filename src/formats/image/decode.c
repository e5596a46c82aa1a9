#include "formats/image/image_file.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/pixels.h"
#include "formats/aseprite/aseprite.h"
#include "formats/image/inspect.h"
#include "formats/image/orientation.h"
#include "formats/signature.h"

#include <limits.h>

/* stb's blocks are listed, because it loses some when an allocation fails. */
typedef struct stb_heap {
    const s2d_inspection *file;
    void *blocks[32]; /* it holds 14 at most, for a progressive JPEG of four components */
    bool exhausted, past_limit;
} stb_heap;

/* stb passes no user pointer to its allocator. This is set only for the length of one call. */
static S2D_THREAD_LOCAL stb_heap *heap;

static void **find_slot(const void *block) {
    size_t index = 0;
    while (index + 1 < S2D_COUNT_OF(heap->blocks) && heap->blocks[index] != block) {
        index++;
    }
    return &heap->blocks[index];
}

static void *resize_block(void *block, size_t size) {
    const s2d_inspection *file = heap->file;
    if (file->largest_block && size > file->largest_block) {
        heap->past_limit = true;
        return NULL;
    }
    void **slot = find_slot(block);
    void *moved = block ? s2d_reallocate(file->allocator, block, size, 1) : s2d_allocate(file->allocator, size, 1);
    heap->exhausted = heap->exhausted || !moved;
    *slot = moved ? moved : block;
    return moved;
}

static void free_block(void *block) {
    if (block) {
        *find_slot(block) = NULL;
        s2d_free(heap->file->allocator, block);
    }
}

/* Where a JPEG's scan ends inside a number, stb 2.27 takes more bits than it holds, and its next refill shifts by the
 * debt. Only decoding can show that, so each call of the refill, on `j` or `z`, first forgives the debt. */
#define stbi__grow_buffer_unsafe(argument) stbi__grow_buffer_unsafe(REFILL_##argument)
#define REFILL_stbi__jpeg stbi__jpeg /* in its definition */
#define REFILL_j (j->code_bits = j->code_bits < 0 ? 0 : j->code_bits, j)
#define REFILL_z (z->code_bits = z->code_bits < 0 ? 0 : z->code_bits, z)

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
#define STBI_MALLOC(size) resize_block(NULL, size)
#define STBI_REALLOC(block, size) resize_block(block, size)
#define STBI_FREE(block) free_block(block)
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function" /* stb declares one that it never defines */
#endif
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized" /* of the fields that stb uses only with callbacks */
#endif
#include <stb_image.h>

static bool run_stb(const s2d_inspection *file, s2d_image *image) {
    const size_t size = file->mended ? file->mended_size : file->size;
    stb_heap blocks = {.file = file};
    int channels = 0;
    heap = &blocks;
    uint8_t *pixels = stbi_load_from_memory(file->mended ? file->mended : file->bytes, (int)size, &image->width,
                                            &image->height, &channels, 4);
    heap = NULL;
    image->pixels = blocks.exhausted ? NULL : pixels;
    for (size_t i = 0; i < S2D_COUNT_OF(blocks.blocks); i++) {
        s2d_free(file->allocator, blocks.blocks[i] == image->pixels ? NULL : blocks.blocks[i]);
    }
    if (blocks.exhausted) {
        return s2d_fail_within(file->where);
    }
    const char *reason = blocks.past_limit ? "its data unpacks to far more than its size needs" : stbi_failure_reason();
    return pixels || s2d_image_damaged(file, reason && reason[0] ? reason : "its pixels cannot be decoded");
}

static bool fail_not_an_image(const s2d_inspection *file) {
    const char *type = s2d_describe_file(file->bytes, file->size);
    return type ? s2d_fail(file->where, "it is %s, not a " S2D_IMAGE_FORMATS " image", type)
                : s2d_fail(file->where, "not a " S2D_IMAGE_FORMATS " image, or its header is damaged");
}

static bool decode_pixels(s2d_inspection *file, s2d_image *image) {
    switch (s2d_image_format_of(file->bytes, file->size, &file->format)) {
    case S2D_IMAGE_PNG:
        return s2d_inspect_png(file) && run_stb(file, image);
    case S2D_IMAGE_JPEG:
        return s2d_inspect_jpeg(file) && run_stb(file, image);
    case S2D_IMAGE_GIF:
        return s2d_inspect_gif(file) && run_stb(file, image);
    case S2D_IMAGE_BMP:
        return s2d_inspect_bmp(file) && run_stb(file, image);
    case S2D_IMAGE_TIFF:
        return s2d_decode_tiff(file, image);
    case S2D_IMAGE_WEBP:
        return s2d_decode_webp(file, image);
    case S2D_IMAGE_ASEPRITE:
        return s2d_decode_aseprite(file->allocator, file->where, file->bytes, file->size, image);
    default:
        file->format = "TGA";
        return s2d_looks_like_tga(file->bytes, file->size) ? s2d_inspect_tga(file) && run_stb(file, image)
                                                           : fail_not_an_image(file);
    }
}

static void correct_colors(const s2d_inspection *file, const s2d_image *image) {
    const size_t count = (size_t)image->width * (size_t)image->height;
    uint8_t *const end = image->pixels + count * 4;
    for (uint8_t *pixel = image->pixels; file->bgra && pixel < end; pixel += 4) {
        const uint8_t blue = pixel[0];
        pixel[0] = pixel[2];
        pixel[2] = blue;
    }
    if (file->premultiplied) {
        s2d_unpremultiply(image->pixels, count);
    }
    bool unused = file->alpha_may_be_unused;
    for (const uint8_t *pixel = image->pixels; unused && pixel < end; pixel += 4) {
        unused = pixel[3] == 0;
    }
    for (uint8_t *pixel = image->pixels; unused && pixel < end; pixel += 4) {
        pixel[3] = 255;
    }
}

/* EXIF is heeded if `turned` is given. */
static bool decode(s2d_inspection *file, s2d_image *image, bool *turned) {
    *image = (s2d_image){0};
    if (file->size == 0 || file->size > INT_MAX / 4 * 3) {
        return s2d_fail(file->where, file->size ? "the image is too large" : "the file is empty");
    }
    bool decoded = decode_pixels(file, image);
    s2d_free(file->allocator, file->mended);
    if (turned) {
        *turned = s2d_needs_turning(file->exif_orientation);
    }
    if (decoded) {
        correct_colors(file, image);
        const uint32_t orientation = turned && *turned ? file->exif_orientation : file->orientation;
        decoded = s2d_turn_upright(file->allocator, image, orientation) || s2d_fail_within(file->where);
    }
    if (!decoded) {
        s2d_free(file->allocator, image->pixels);
        *image = (s2d_image){0};
    }
    return decoded;
}

bool s2d_decode_image(const s2d_allocator *allocator, const char *where, const uint8_t *bytes, size_t size,
                      s2d_image *image) {
    return decode(&(s2d_inspection){.allocator = allocator, .where = where, .bytes = bytes, .size = size}, image, NULL);
}

bool s2d_decode_upright_image(const s2d_allocator *allocator, const char *where, const uint8_t *bytes, size_t size,
                              s2d_image *image, bool *turned) {
    return decode(&(s2d_inspection){.allocator = allocator, .where = where, .bytes = bytes, .size = size}, image,
                  turned ? turned : &(bool){false});
}
