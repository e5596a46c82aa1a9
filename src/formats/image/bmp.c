/* stb misreads some of BMP's seven headers, and refuses run lengths and a gap before the pixels. So every file is
 * rewritten with the version 4 header, a full palette and plain rows. */
#include "base/bytes.h"
#include "base/pixels.h"
#include "formats/image/inspect.h"

#include <stdlib.h>
#include <string.h>

enum { FILE_HEADER = 14, CORE_HEADER = 12, INFO_HEADER = 40, V4_HEADER = 108, MASKS_AT = 54, PALETTE = 256 * 4 };
enum { PLAIN, RUNS_OF_8, RUNS_OF_4, MASKS, MASKS_WITH_ALPHA = 6 };

typedef struct bmp_facts {
    int64_t width, height; /* a negative height means that the top row comes first */
    uint32_t header_size, depth, compression;
    size_t pixels_at, rows;
} bmp_facts;

static bool has_runs(const bmp_facts *bmp) {
    return bmp->compression == RUNS_OF_8 || bmp->compression == RUNS_OF_4;
}

static bool has_masks(const bmp_facts *bmp) {
    return bmp->compression == MASKS || bmp->compression == MASKS_WITH_ALPHA;
}

static size_t mask_bytes(const bmp_facts *bmp) {
    return !has_masks(bmp) ? 0 : bmp->header_size >= 56 || bmp->compression == MASKS_WITH_ALPHA ? 16 : 12;
}

static bool read_header(const s2d_inspection *file, bmp_facts *bmp) {
    const uint8_t *bytes = file->bytes;
    if (!s2d_image_has_bytes(file, FILE_HEADER, CORE_HEADER) || s2d_little32(bytes + 10) > file->size) {
        return s2d_image_cut_off(file);
    }
    bmp->pixels_at = s2d_little32(bytes + 10);
    bmp->header_size = s2d_little32(bytes + FILE_HEADER);
    const bool core = bmp->header_size == CORE_HEADER;
    if ((!core && bmp->header_size < INFO_HEADER) || FILE_HEADER + (uint64_t)bmp->header_size > bmp->pixels_at) {
        return s2d_image_damaged(file, "its header has a wrong size");
    }
    bmp->width = core ? (int64_t)s2d_little16(bytes + 18) : (int32_t)s2d_little32(bytes + 18);
    bmp->height = core ? (int64_t)s2d_little16(bytes + 20) : (int32_t)s2d_little32(bytes + 22);
    bmp->depth = s2d_little16(bytes + (core ? 24 : 28));
    bmp->compression = core ? PLAIN : s2d_little32(bytes + 30);
    const uint32_t depth = bmp->depth;
    const bool known =
        (bmp->compression == PLAIN && (depth == 1 || depth == 4 || (depth && depth <= 32 && depth % 8 == 0))) ||
        (has_runs(bmp) && depth == 8 / bmp->compression) || (has_masks(bmp) && (depth == 16 || depth == 32));
    if (!known) {
        return s2d_image_unsupported(file, "this depth and compression");
    }
    if (has_masks(bmp) && MASKS_AT + mask_bytes(bmp) > bmp->pixels_at) {
        return s2d_image_damaged(file, "its colour masks are missing");
    }
    if (depth <= 8 && FILE_HEADER + bmp->header_size == bmp->pixels_at) {
        return s2d_image_damaged(file, "its palette is missing");
    }
    bmp->rows = (size_t)llabs(bmp->height);
    return s2d_check_image_size(file->where, bmp->width, llabs(bmp->height));
}

static void write_header(const s2d_inspection *file, const bmp_facts *bmp, uint32_t depth, size_t pixels_at) {
    uint8_t *out = file->mended;
    memcpy(out, file->bytes, 2);
    s2d_put_little32(out + 10, (uint32_t)pixels_at);
    s2d_put_little32(out + FILE_HEADER, V4_HEADER);
    s2d_put_little32(out + 18, (uint32_t)bmp->width);
    s2d_put_little32(out + 22, (uint32_t)bmp->height);
    s2d_put_little32(out + 26, 1 | depth << 16);
    s2d_put_little32(out + 30, has_masks(bmp) ? MASKS : PLAIN);
    if (has_masks(bmp)) {
        memcpy(out + MASKS_AT, file->bytes + MASKS_AT, mask_bytes(bmp));
    }
    const size_t entry = bmp->header_size == CORE_HEADER ? 3 : 4;
    size_t from = FILE_HEADER + bmp->header_size;
    for (size_t to = FILE_HEADER + V4_HEADER; to < pixels_at && from + entry <= bmp->pixels_at;
         to += 4, from += entry) {
        memcpy(out + to, file->bytes + from, 3);
    }
}

/* Writes a byte for each pixel. A run repeats its first byte, and a literal does not. */
static void write_run(const bmp_facts *bmp, const uint8_t *from, bool literal, size_t count, uint8_t *row, size_t x) {
    for (size_t i = 0; i < count && x + i < (size_t)bmp->width; i++) {
        const uint8_t byte = from[literal ? i * bmp->depth / 8 : 0];
        row[x + i] = bmp->depth == 8 ? byte : (uint8_t)(i % 2 ? byte & 15 : byte >> 4);
    }
}

static bool expand_runs(const s2d_inspection *file, const bmp_facts *bmp, uint8_t *rows, size_t row_size) {
    enum { END_OF_ROW, END_OF_IMAGE, MOVE };
    size_t x = 0;
    for (size_t at = bmp->pixels_at, y = 0; y < bmp->rows;) {
        if (!s2d_image_has_bytes(file, at, 2)) {
            return s2d_image_cut_off(file);
        }
        const uint8_t *code = file->bytes + at;
        const bool literal = code[0] == 0 && code[1] > MOVE;
        const size_t operands = literal                           ? (code[1] * bmp->depth + 15) / 16 * 2
                                : code[0] == 0 && code[1] == MOVE ? 2
                                                                  : 0;
        if (!s2d_image_has_bytes(file, at + 2, operands)) {
            return s2d_image_cut_off(file);
        }
        at += 2 + operands;
        if (literal || code[0] > 0) {
            write_run(bmp, code + 1 + literal, literal, code[literal], rows + y * row_size, x);
            x += code[literal];
        } else if (code[1] == MOVE) {
            x += code[2];
            y += code[3];
        } else {
            x = 0;
            y = code[1] == END_OF_ROW ? y + 1 : bmp->rows;
        }
    }
    return true;
}

bool s2d_inspect_bmp(s2d_inspection *file) {
    enum { FREE_CANVAS = 4096 * 4096, BEST_RUN_RATIO = 128 };
    bmp_facts bmp = {0};
    if (!read_header(file, &bmp)) {
        return false;
    }
    const uint32_t depth = has_runs(&bmp) ? 8 : bmp.depth;
    const size_t row_bits = (size_t)bmp.width * depth;
    const size_t row_size = (row_bits + 31) / 32 * 4;
    const size_t needed = row_size * (bmp.rows - 1) + (row_bits + 7) / 8; /* the last row's padding may be missing */
    const uint64_t given = file->size - bmp.pixels_at;
    if (needed > (has_runs(&bmp) ? FREE_CANVAS + given * BEST_RUN_RATIO : given)) {
        return s2d_image_too_short_for(file, (uint64_t)bmp.width, bmp.rows);
    }
    const size_t pixels_at = FILE_HEADER + V4_HEADER + (depth <= 8 ? PALETTE : 0);
    if (!s2d_image_start_mending(file, pixels_at + row_size * bmp.rows)) {
        return false;
    }
    write_header(file, &bmp, depth, pixels_at);
    if (has_runs(&bmp)) {
        return expand_runs(file, &bmp, file->mended + pixels_at, row_size);
    }
    memcpy(file->mended + pixels_at, file->bytes + bmp.pixels_at, needed);
    return true;
}
