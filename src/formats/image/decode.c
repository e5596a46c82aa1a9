#include "formats/image/image_file.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/pixels.h"
#include "formats/image/inspect.h"

#include <limits.h>
#include <string.h>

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

static void swap_bytes(uint8_t *a, uint8_t *b) {
    const uint8_t kept = *a;
    *a = *b;
    *b = kept;
}

static void correct_pixels(const s2d_inspection *file, const s2d_image *image) {
    const size_t row = (size_t)image->width * 4;
    uint8_t *const end = image->pixels + row * (size_t)image->height;
    if (file->premultiplied_bgra) {
        for (uint8_t *pixel = image->pixels; pixel < end; pixel += 4) {
            swap_bytes(pixel, pixel + 2);
        }
        s2d_unpremultiply(image->pixels, (size_t)image->width * (size_t)image->height);
    }
    for (uint8_t *start = image->pixels; file->mirrored && start < end; start += row) {
        for (size_t i = 0; i < row / 8 * 4; i++) {
            swap_bytes(start + i, start + row - 4 - i / 4 * 4 + i % 4);
        }
    }
    bool unused = file->alpha_may_be_unused;
    for (const uint8_t *pixel = image->pixels; unused && pixel < end; pixel += 4) {
        unused = pixel[3] == 0;
    }
    for (uint8_t *pixel = image->pixels; unused && pixel < end; pixel += 4) {
        pixel[3] = 255;
    }
}

static bool inspect(s2d_inspection *file) {
    static const struct {
        const char *signature, *name;
        bool (*inspect)(s2d_inspection *file);
    } formats[] = {
        {"\x89PNG\r\n\x1A\n", "PNG", s2d_inspect_png},
        {"\xFF\xD8\xFF", "JPEG", s2d_inspect_jpeg},
        {"GIF8", "GIF", s2d_inspect_gif},
        {"BM", "BMP", s2d_inspect_bmp},
        {"\x89PNG", "a PNG with a damaged signature, as when it is copied as text", NULL},
        {"RIFF", "WebP or another RIFF file", NULL},
        {"II*", "TIFF", NULL},
        {"8BPS", "a Photoshop document", NULL},
        {"DDS ", "a DDS texture", NULL},
        {"\xABKTX", "a KTX texture", NULL},
        {"PVR", "a PVR texture", NULL},
        {"CCZ", "a compressed PVR texture", NULL},
        {"version https://git-lfs", "a Git LFS pointer (run git lfs pull)", NULL},
    };
    for (size_t i = 0; i < S2D_COUNT_OF(formats); i++) {
        const size_t length = strlen(formats[i].signature);
        if (file->size >= length && memcmp(file->bytes, formats[i].signature, length) == 0) {
            file->format = formats[i].name;
            return formats[i].inspect
                       ? formats[i].inspect(file)
                       : s2d_fail(file->where, "not a PNG, JPEG, BMP, TGA or GIF image: it is %s", formats[i].name);
        }
    }
    file->format = "TGA";
    return s2d_looks_like_tga(file->bytes, file->size)
               ? s2d_inspect_tga(file)
               : s2d_fail(file->where, "not a PNG, JPEG, BMP, TGA or GIF image, or its header is damaged");
}

bool s2d_decode_image(const s2d_allocator *allocator, const char *where, const uint8_t *bytes, size_t size,
                      s2d_image *image) {
    *image = (s2d_image){0};
    if (size == 0 || size > INT_MAX / 4 * 3) {
        return s2d_fail(where, size ? "the image is too large" : "the file is empty");
    }
    s2d_inspection file = {.allocator = allocator, .where = where, .bytes = bytes, .size = size};
    const bool decoded = inspect(&file) && run_stb(&file, image);
    if (decoded) {
        correct_pixels(&file, image);
    }
    s2d_free(allocator, file.mended);
    return decoded;
}
