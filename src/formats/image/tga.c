#include "base/bytes.h"
#include "base/pixels.h"
#include "formats/image/inspect.h"
#include "formats/image/orientation.h"

enum { HEADER = 18, INDEXED = 1, TRUE_COLOR = 2, GREY = 3, RUN_LENGTH = 8, ALPHA_BITS = 15, RIGHT_TO_LEFT = 16 };

static bool is_color_depth(uint8_t bits) {
    return bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

bool s2d_looks_like_tga(const uint8_t *bytes, size_t size) {
    if (size < HEADER) {
        return false;
    }
    const int type = bytes[2] & ~RUN_LENGTH;
    if (type == INDEXED) {
        return bytes[1] == 1 && is_color_depth(bytes[7]) && (bytes[16] == 8 || bytes[16] == 16);
    }
    return (type == TRUE_COLOR || type == GREY) && bytes[1] == 0 && is_color_depth(bytes[16]);
}

/* stb shows the first colour for an index past the palette. */
static bool indices_fit(const uint8_t *pixels, size_t count, size_t pixel_size, uint32_t colors) {
    for (size_t i = 0; i < count; i++) {
        if ((pixel_size == 1 ? pixels[i] : s2d_little16(pixels + 2 * i)) >= colors) {
            return false;
        }
    }
    return true;
}

bool s2d_inspect_tga(s2d_inspection *file) {
    const uint8_t *header = file->bytes;
    const uint32_t width = s2d_little16(header + 12);
    const uint32_t height = s2d_little16(header + 14);
    const bool indexed = header[1] == 1;
    const uint32_t colors = indexed ? s2d_little16(header + 5) : 0;
    const size_t pixel_size = (header[16] + 7U) / 8;
    if (!s2d_check_image_size(file->where, width, height)) {
        return false;
    }
    if (indexed && s2d_little16(header + 3) != 0) {
        return s2d_image_unsupported(file, "a palette that does not start at 0");
    }
    size_t at = HEADER + (size_t)header[0] + (size_t)colors * ((header[7] + 7U) / 8);
    for (size_t left = (size_t)width * height; left > 0;) {
        size_t count = left;
        bool repeated = false;
        if (header[2] & RUN_LENGTH && at < file->size) {
            const uint8_t packet = file->bytes[at++];
            count = (packet & 127U) < left ? (packet & 127U) + 1 : left;
            repeated = packet & 128;
        }
        const size_t stored = repeated ? 1 : count;
        if (!s2d_image_has_bytes(file, at, (uint64_t)stored * pixel_size)) {
            return s2d_image_cut_off(file);
        }
        if (indexed && !indices_fit(file->bytes + at, stored, pixel_size, colors)) {
            return s2d_image_damaged(file, "a pixel is not in its palette");
        }
        at += stored * pixel_size;
        left -= count;
    }
    file->orientation = header[17] & RIGHT_TO_LEFT ? S2D_ORIENTATION_MIRRORED : 0;
    file->alpha_may_be_unused = (header[17] & ALPHA_BITS) == 0;
    return true;
}
