#include "base/bytes.h"
#include "base/error.h"
#include "base/pixels.h"
#include "formats/image/image_file.h"
#include "formats/image/inspect.h"
#include "formats/image/orientation.h"

#include <string.h>

enum { SIGNATURE = 8, CHUNK_FRAME = 12, FULL_PALETTE = 256 * 3, BEST_DEFLATE_RATIO = 1032 };

typedef struct png_facts {
    uint64_t width, height, pixel_bits, data_bytes;
    size_t short_palette_at; /* of a PLTE chunk that an index can run past */
} png_facts;

static bool crc_matches(const uint8_t *chunk, size_t length) {
    return s2d_png_crc(chunk + 4, length + 4) == s2d_big32(chunk + 8 + length);
}

static bool is_type(const uint8_t *chunk, const char *type) {
    return memcmp(chunk + 4, type, 4) == 0;
}

static bool read_header(const s2d_inspection *file, const uint8_t *data, size_t length, png_facts *png) {
    /* By colour type. Each depth is a power of two, so those allowed make a mask. */
    static const uint8_t channels[] = {1, 0, 3, 1, 2, 0, 4};
    static const uint8_t depths[] = {31, 0, 24, 15, 24, 0, 24};
    if (length != 13 || data[9] > 6 || !(depths[data[9]] & data[8]) || (data[8] & (data[8] - 1))) {
        return s2d_image_damaged(file, "its header has a wrong length, depth or colour type");
    }
    png->width = s2d_big32(data);
    png->height = s2d_big32(data + 4);
    png->pixel_bits = (uint64_t)channels[data[9]] * data[8];
    return s2d_check_image_size(file->where, (int64_t)png->width, (int64_t)png->height);
}

static bool read_chunk(s2d_inspection *file, size_t at, size_t length, png_facts *png) {
    const uint8_t *chunk = file->bytes + at;
    const bool critical = !(chunk[4] & 0x20);
    if ((critical || is_type(chunk, "tRNS")) && !crc_matches(chunk, length)) {
        return s2d_fail(file->where, "the PNG image is damaged: the chunk at byte %zu fails its checksum", at);
    }
    if (is_type(chunk, "IHDR")) {
        return read_header(file, chunk + 8, length, png);
    }
    if (is_type(chunk, "IDAT")) {
        png->data_bytes += length;
    } else if (is_type(chunk, "PLTE")) {
        png->short_palette_at = length < FULL_PALETTE && length % 3 == 0 && length > 0 ? at : 0;
    } else if (is_type(chunk, "CgBI")) {
        file->bgra = file->premultiplied = true; /* as Xcode rewrites them */
    } else if (is_type(chunk, "eXIf") && crc_matches(chunk, length)) {
        file->exif_orientation = s2d_exif_orientation(chunk + 8, length);
    } else if (critical && !is_type(chunk, "IEND")) {
        return s2d_image_unsupported(file, "a critical chunk of an unknown type");
    }
    return true;
}

/* stb would show what lies on its stack for an index past the palette. Other decoders show black. */
static bool fill_palette(s2d_inspection *file, size_t at) {
    const size_t end = at + 8 + s2d_big32(file->bytes + at);
    const size_t added = at + 8 + FULL_PALETTE - end;
    if (!s2d_image_start_mending(file, file->size + added)) {
        return false;
    }
    memcpy(file->mended, file->bytes, end);
    memcpy(file->mended + end + added, file->bytes + end, file->size - end);
    s2d_put_big32(file->mended + at, FULL_PALETTE);
    return true;
}

bool s2d_inspect_png(s2d_inspection *file) {
    png_facts png = {0};
    bool ended = false;
    for (size_t at = SIGNATURE; !ended;) {
        if (!s2d_image_has_bytes(file, at, CHUNK_FRAME) ||
            !s2d_image_has_bytes(file, at + CHUNK_FRAME, s2d_big32(file->bytes + at))) {
            return s2d_image_cut_off(file);
        }
        const size_t length = s2d_big32(file->bytes + at);
        if (!read_chunk(file, at, length, &png)) {
            return false;
        }
        ended = is_type(file->bytes + at, "IEND");
        at += CHUNK_FRAME + length;
    }
    if (png.pixel_bits == 0) {
        return s2d_image_damaged(file, "it has no header");
    }
    if (png.width * png.height * png.pixel_bits / 8 > png.data_bytes * BEST_DEFLATE_RATIO) {
        return s2d_image_too_short_for(file, png.width, png.height);
    }
    /* A pixel has at most 8 bytes, and stb's buffers grow by doubling. */
    file->largest_block = 2 * ((png.width + 2) * png.height * 8 + png.data_bytes) + (1 << 16);
    return !png.short_palette_at || fill_palette(file, png.short_palette_at);
}
