#include "formats/tiff/tiff.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/pixels.h"
#include "formats/decompress.h"
#include "formats/image/inspect.h"

#include <string.h>

typedef enum tiff_tag {
    WIDTH = 256,
    HEIGHT = 257,
    BITS_PER_SAMPLE = 258,
    COMPRESSION = 259,
    PHOTOMETRIC = 262,
    FILL_ORDER = 266,
    STRIP_OFFSETS = 273,
    ORIENTATION = 274,
    SAMPLES_PER_PIXEL = 277,
    ROWS_PER_STRIP = 278,
    STRIP_SIZES = 279,
    PLANAR = 284,
    PREDICTOR = 317,
    TILE_WIDTH = 322,
    EXTRA_SAMPLES = 338,
    SAMPLE_FORMAT = 339
} tiff_tag;

enum { PLAIN = 1, LZW = 5, DEFLATE = 8, PACK_BITS = 32773, OLD_DEFLATE = 32946 };
enum { WHITE_IS_ZERO = 0, BLACK_IS_ZERO = 1, RGB = 2 };
enum { NOT_ALPHA = 0, PREMULTIPLIED_ALPHA = 1, STRAIGHT_ALPHA = 2 };
enum { ENTRY_SIZE = 12, MOST_SAMPLES = 4 };

/* A tag's whole numbers. */
typedef struct tiff_field {
    const uint8_t *values;
    uint32_t count, value_size;
} tiff_field;

typedef struct tiff_file {
    s2d_inspection file;
    bool big_endian;
    const uint8_t *entries;
    uint32_t entry_count;
    bool damaged; /* a field that was asked for is not whole numbers inside the file */

    uint32_t width, height, samples, sample_size, strip_rows;
    uint32_t compression, photometric, alpha;
    bool differenced, bottom_up;
    tiff_field offsets, sizes;
} tiff_file;

bool s2d_is_tiff(const uint8_t *bytes, size_t size) {
    return size >= 4 && (memcmp(bytes, "II*\0", 4) == 0 || memcmp(bytes, "MM\0*", 4) == 0);
}

static uint32_t number_at(const tiff_file *tiff, const uint8_t *bytes, uint32_t size) {
    if (size == 1) {
        return bytes[0];
    }
    if (size == 2) {
        return tiff->big_endian ? s2d_big16(bytes) : s2d_little16(bytes);
    }
    return tiff->big_endian ? s2d_big32(bytes) : s2d_little32(bytes);
}

static uint32_t value_of(const tiff_file *tiff, tiff_field field, uint32_t index) {
    return number_at(tiff, field.values + (size_t)index * field.value_size, field.value_size);
}

static tiff_field find_field(tiff_file *tiff, tiff_tag tag) {
    static const uint8_t sizes_by_type[] = {0, 1, 0, 2, 4};
    for (uint32_t i = 0; i < tiff->entry_count; i++) {
        const uint8_t *entry = tiff->entries + (size_t)i * ENTRY_SIZE;
        if (number_at(tiff, entry, 2) != tag) {
            continue;
        }
        const uint32_t type = number_at(tiff, entry + 2, 2);
        const uint32_t value_size = type < sizeof sizes_by_type ? sizes_by_type[type] : 0;
        const uint32_t count = number_at(tiff, entry + 4, 4);
        const uint32_t offset = number_at(tiff, entry + 8, 4);
        const uint64_t size = (uint64_t)count * value_size;
        if (size > 0 && (size <= 4 || s2d_image_has_bytes(&tiff->file, offset, size))) {
            return (tiff_field){size <= 4 ? entry + 8 : tiff->file.bytes + offset, count, value_size};
        }
        tiff->damaged = true;
    }
    return (tiff_field){0};
}

/* UINT32_MAX for a field that has a value for each sample, if they differ. */
static uint32_t setting(tiff_file *tiff, tiff_tag tag, uint32_t otherwise) {
    const tiff_field field = find_field(tiff, tag);
    for (uint32_t i = 1; i < field.count; i++) {
        if (value_of(tiff, field, i) != value_of(tiff, field, 0)) {
            return UINT32_MAX;
        }
    }
    return field.count ? value_of(tiff, field, 0) : otherwise;
}

static bool find_directory(tiff_file *tiff) {
    const s2d_inspection *file = &tiff->file;
    const uint32_t start = file->size >= 8 ? number_at(tiff, file->bytes + 4, 4) : UINT32_MAX;
    if (!s2d_image_has_bytes(file, start, 2)) {
        return s2d_image_cut_off(file);
    }
    tiff->entry_count = number_at(tiff, file->bytes + start, 2);
    tiff->entries = file->bytes + start + 2;
    return s2d_image_has_bytes(file, start + UINT64_C(2), (uint64_t)tiff->entry_count * ENTRY_SIZE) ||
           s2d_image_cut_off(file);
}

/* NULL if all that it uses is supported. */
static const char *read_layout(tiff_file *tiff) {
    const uint32_t bits = setting(tiff, BITS_PER_SAMPLE, 1);
    const uint32_t predictor = setting(tiff, PREDICTOR, 1);
    const uint32_t orientation = setting(tiff, ORIENTATION, 1);
    const uint32_t packing = tiff->compression = setting(tiff, COMPRESSION, PLAIN);
    tiff->samples = setting(tiff, SAMPLES_PER_PIXEL, 1);
    tiff->photometric = setting(tiff, PHOTOMETRIC, tiff->samples >= 3 ? RGB : BLACK_IS_ZERO);
    tiff->alpha = tiff->samples % 2 == 0 ? setting(tiff, EXTRA_SAMPLES, STRAIGHT_ALPHA) : NOT_ALPHA;
    tiff->sample_size = bits / 8;
    tiff->differenced = predictor == 2 && packing != PLAIN && packing != PACK_BITS;
    tiff->bottom_up = orientation == 4;
    if (tiff->photometric > RGB || tiff->samples == 0 || tiff->samples > MOST_SAMPLES ||
        (tiff->photometric == RGB) != (tiff->samples >= 3) || tiff->alpha > STRAIGHT_ALPHA) {
        return "colours other than grey or RGB";
    }
    if ((bits != 8 && bits != 16) || setting(tiff, SAMPLE_FORMAT, 1) != 1 || setting(tiff, FILL_ORDER, 1) != 1) {
        return "samples other than whole numbers of 8 or 16 bits";
    }
    if (predictor > 2 ||
        (packing != PLAIN && packing != LZW && packing != PACK_BITS && packing != DEFLATE && packing != OLD_DEFLATE)) {
        return "compression other than LZW, PackBits or Deflate";
    }
    if (find_field(tiff, TILE_WIDTH).count > 0 || (tiff->samples > 1 && setting(tiff, PLANAR, 1) != 1)) {
        return "tiles or separate planes";
    }
    return orientation == 1 || tiff->bottom_up ? NULL : "a turned or mirrored orientation";
}

static size_t row_size(const tiff_file *tiff) {
    return (size_t)tiff->width * tiff->samples * tiff->sample_size;
}

static bool read_directory(tiff_file *tiff) {
    enum { BEST_RATIO = 1400 }; /* that any of the packings reaches */
    const s2d_inspection *file = &tiff->file;
    const char *unsupported = read_layout(tiff);
    const uint32_t strip_rows = setting(tiff, ROWS_PER_STRIP, UINT32_MAX);
    tiff->width = setting(tiff, WIDTH, 0);
    tiff->height = setting(tiff, HEIGHT, 0);
    tiff->strip_rows = strip_rows < tiff->height ? strip_rows : tiff->height;
    tiff->offsets = find_field(tiff, STRIP_OFFSETS);
    tiff->sizes = find_field(tiff, STRIP_SIZES);
    if (tiff->damaged) {
        return s2d_image_damaged(file, "a field is of the wrong type, or lies past the end");
    }
    if (unsupported) {
        return s2d_image_unsupported(file, unsupported);
    }
    if (!s2d_check_image_size(file->where, tiff->width, tiff->height)) {
        return false;
    }
    if (row_size(tiff) * tiff->height / (tiff->compression == PLAIN ? 1 : BEST_RATIO) > file->size) {
        return s2d_image_too_short_for(file, tiff->width, tiff->height);
    }
    const uint32_t strips = tiff->strip_rows ? (tiff->height - 1) / tiff->strip_rows + 1 : UINT32_MAX;
    return (tiff->offsets.count >= strips && tiff->sizes.count >= strips) ||
           s2d_image_damaged(file, "it lists too few strips");
}

static bool inflate_strip(const tiff_file *tiff, const uint8_t *bytes, size_t size, uint8_t *rows, size_t rows_size) {
    const s2d_inspection *file = &tiff->file;
    size_t got = 0;
    uint8_t *inflated =
        s2d_decompress(file->allocator, file->where, bytes, size, row_size(tiff) * tiff->strip_rows, &got);
    const bool whole = inflated && (got >= rows_size || s2d_image_damaged(file, "a strip is too short"));
    if (whole) {
        memcpy(rows, inflated, rows_size);
    }
    s2d_free(file->allocator, inflated);
    return whole;
}

static bool read_strip(const tiff_file *tiff, uint32_t strip, uint8_t *rows, size_t rows_size) {
    const s2d_inspection *file = &tiff->file;
    const uint32_t offset = value_of(tiff, tiff->offsets, strip);
    const size_t size = tiff->compression == PLAIN ? rows_size : value_of(tiff, tiff->sizes, strip);
    if (!s2d_image_has_bytes(file, offset, size)) {
        return s2d_image_cut_off(file);
    }
    if (size > 2 * row_size(tiff) * tiff->strip_rows + 1024) { /* or many strips could each go through the whole file */
        return s2d_image_damaged(file, "a strip is far longer than its rows");
    }
    const uint8_t *bytes = file->bytes + offset;
    switch (tiff->compression) {
    case PLAIN:
        memcpy(rows, bytes, size);
        return true;
    case LZW:
        return s2d_unpack_lzw(bytes, size, rows, rows_size) || s2d_image_damaged(file, "its LZW data is invalid");
    case PACK_BITS:
        return s2d_unpack_bits(bytes, size, rows, rows_size) || s2d_image_damaged(file, "its PackBits data is invalid");
    default:
        return inflate_strip(tiff, bytes, size, rows, rows_size);
    }
}

static void convert_row(const tiff_file *tiff, const uint8_t *row, uint8_t *pixel) {
    const uint32_t last_color = tiff->photometric == RGB ? 2 : 0;
    uint32_t values[MOST_SAMPLES] = {0};
    for (uint32_t x = 0; x < tiff->width; x++, pixel += 4) {
        uint8_t levels[MOST_SAMPLES] = {0};
        for (uint32_t i = 0; i < tiff->samples; i++, row += tiff->sample_size) {
            values[i] = number_at(tiff, row, tiff->sample_size) + (tiff->differenced ? values[i] : 0);
            levels[i] = (uint8_t)(tiff->sample_size == 2 ? values[i] >> 8 : values[i]);
        }
        for (uint32_t i = 0; i < 3; i++) {
            pixel[i] = tiff->photometric == WHITE_IS_ZERO ? (uint8_t)(255 - levels[0]) : levels[last_color ? i : 0];
        }
        pixel[3] = tiff->alpha == NOT_ALPHA ? 255 : levels[last_color + 1];
    }
}

static bool read_pixels(const tiff_file *tiff, uint8_t *rows, uint8_t *pixels) {
    for (uint32_t y = 0; y < tiff->height; y++) {
        const uint32_t in_strip = y % tiff->strip_rows;
        const uint32_t row_count = tiff->height - y < tiff->strip_rows ? tiff->height - y : tiff->strip_rows;
        if (in_strip == 0 && !read_strip(tiff, y / tiff->strip_rows, rows, row_size(tiff) * row_count)) {
            return false;
        }
        const size_t line = tiff->bottom_up ? tiff->height - 1 - y : y;
        convert_row(tiff, rows + in_strip * row_size(tiff), pixels + line * tiff->width * 4);
    }
    if (tiff->alpha == PREMULTIPLIED_ALPHA) {
        s2d_unpremultiply(pixels, (size_t)tiff->width * tiff->height);
    }
    return true;
}

bool s2d_decode_tiff(const s2d_allocator *allocator, const char *where, const uint8_t *bytes, size_t size,
                     s2d_image *image) {
    tiff_file tiff = {.file = {.allocator = allocator, .where = where, .format = "TIFF", .bytes = bytes, .size = size},
                      .big_endian = size > 0 && bytes[0] == 'M'};
    *image = (s2d_image){0};
    if (!find_directory(&tiff) || !read_directory(&tiff)) {
        return false;
    }
    uint8_t *rows = s2d_allocate(allocator, tiff.strip_rows, row_size(&tiff));
    uint8_t *pixels = rows ? s2d_allocate(allocator, (size_t)tiff.width * tiff.height, 4) : NULL;
    const bool decoded = pixels ? read_pixels(&tiff, rows, pixels) : s2d_fail_within(where);
    s2d_free(allocator, rows);
    if (decoded) {
        *image = (s2d_image){(int)tiff.width, (int)tiff.height, pixels};
    } else {
        s2d_free(allocator, pixels);
    }
    return decoded;
}
