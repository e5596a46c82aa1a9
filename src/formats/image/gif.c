/* Only the first frame is decoded, so only the file up to its end is inspected. */
#include "base/bytes.h"
#include "base/pixels.h"
#include "formats/image/inspect.h"

#include <string.h>

enum { HEADER = 13, BACKGROUND_AT = 11, EXTENSION = 0x21, CONTROL = 0xF9, FRAME = 0x2C, MOST_CODES = 4096 };

/* Follows LZW codes far enough to know how many pixels they give. */
typedef struct pixel_counter {
    uint16_t lengths[MOST_CODES];
    uint32_t root_bits, code_bits, next_code, previous_length;
    uint32_t bits, bit_count;
    uint64_t pixels;
    bool ended;
} pixel_counter;

static void clear_codes(pixel_counter *counter) {
    counter->code_bits = counter->root_bits + 1;
    counter->next_code = (1U << counter->root_bits) + 2;
    counter->previous_length = 0;
}

static void count_code(pixel_counter *counter, uint32_t code) {
    const uint32_t clear = 1U << counter->root_bits;
    if (code == clear) {
        clear_codes(counter);
        return;
    }
    if (counter->previous_length && counter->next_code < MOST_CODES) {
        counter->lengths[counter->next_code++] = (uint16_t)(counter->previous_length + 1);
        counter->code_bits += counter->next_code == 1U << counter->code_bits && counter->next_code < MOST_CODES;
    }
    counter->ended = code == clear + 1 || code >= counter->next_code;
    if (!counter->ended) {
        counter->previous_length = code < clear ? 1 : counter->lengths[code];
        counter->pixels += counter->previous_length;
    }
}

static void count_byte(pixel_counter *counter, uint8_t byte) {
    counter->bits |= (uint32_t)byte << counter->bit_count;
    counter->bit_count += 8;
    while (!counter->ended && counter->bit_count >= counter->code_bits) {
        const uint32_t code = counter->bits & ((1U << counter->code_bits) - 1);
        counter->bits >>= counter->code_bits;
        counter->bit_count -= counter->code_bits;
        count_code(counter, code);
    }
}

/* Data comes in blocks that start with their length, up to an empty one. `counter` may be NULL. */
static bool read_blocks(const s2d_inspection *file, size_t *at, pixel_counter *counter) {
    for (size_t length = 1; length > 0; *at += 1 + length) {
        if (!s2d_image_has_bytes(file, *at, 1) || !s2d_image_has_bytes(file, *at + 1, file->bytes[*at])) {
            return s2d_image_cut_off(file);
        }
        length = file->bytes[*at];
        for (size_t i = 1; counter && !counter->ended && i <= length; i++) {
            count_byte(counter, file->bytes[*at + i]);
        }
    }
    return true;
}

static size_t palette_bytes(uint8_t flags) {
    return flags & 0x80 ? (size_t)6 << (flags & 7) : 0;
}

static bool read_frame(s2d_inspection *file, size_t at, uint64_t width, uint64_t height) {
    enum { DESCRIPTOR = 10, FREE_CANVAS = 4096 * 4096 };
    const uint8_t *descriptor = file->bytes + at;
    if (!s2d_image_has_bytes(file, at, DESCRIPTOR) ||
        !s2d_image_has_bytes(file, at + DESCRIPTOR, palette_bytes(descriptor[9]) + 1)) {
        return s2d_image_cut_off(file);
    }
    at += DESCRIPTOR + palette_bytes(descriptor[9]);
    pixel_counter counter = {.root_bits = file->bytes[at++]};
    if (counter.root_bits < 2 || counter.root_bits > 11) {
        return s2d_image_damaged(file, "its code size is out of range");
    }
    clear_codes(&counter);
    if (!read_blocks(file, &at, &counter)) {
        return false;
    }
    const uint64_t area = (uint64_t)s2d_little16(descriptor + 5) * s2d_little16(descriptor + 7);
    if (counter.pixels < area || width * height > FREE_CANVAS + 16 * area) {
        return s2d_image_too_short_for(file, width, height);
    }
    /* Around a small frame stb paints the background with red and blue swapped. Browsers leave it clear. */
    if (area < width * height && file->bytes[BACKGROUND_AT] != 0) {
        if (!s2d_image_start_mending(file, at)) {
            return false;
        }
        memcpy(file->mended, file->bytes, at);
        file->mended[BACKGROUND_AT] = 0;
    }
    return true;
}

bool s2d_inspect_gif(s2d_inspection *file) {
    if (!s2d_image_has_bytes(file, 0, HEADER)) {
        return s2d_image_cut_off(file);
    }
    const uint32_t width = s2d_little16(file->bytes + 6);
    const uint32_t height = s2d_little16(file->bytes + 8);
    if (!s2d_check_image_size(file->where, width, height)) {
        return false;
    }
    for (size_t at = HEADER + palette_bytes(file->bytes[10]); s2d_image_has_bytes(file, at, 3);) {
        const uint8_t *block = file->bytes + at;
        if (block[0] == FRAME) {
            return read_frame(file, at, width, height);
        }
        if (block[0] != EXTENSION || (block[1] == CONTROL && block[2] != 4)) {
            return s2d_image_damaged(file, "an unknown block comes before its first frame");
        }
        at += 2;
        if (!read_blocks(file, &at, NULL)) {
            return false;
        }
    }
    return s2d_image_cut_off(file);
}
