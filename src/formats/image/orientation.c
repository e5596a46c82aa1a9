#include "formats/image/orientation.h"

#include "base/bytes.h"
#include "base/memory.h"

#include <string.h>

bool s2d_find_tiff_tag(const uint8_t *bytes, size_t size, uint32_t tag, uint32_t *value) {
    enum { HEADER = 8, ENTRY = 12, SHORT = 3, LONG = 4 };
    if (size < HEADER || (memcmp(bytes, "II*", 4) != 0 && memcmp(bytes, "MM\0*", 4) != 0)) {
        return false;
    }
    uint32_t (*const read16)(const uint8_t *) = bytes[0] == 'M' ? s2d_big16 : s2d_little16;
    uint32_t (*const read32)(const uint8_t *) = bytes[0] == 'M' ? s2d_big32 : s2d_little32;
    const size_t directory = read32(bytes + 4);
    const size_t count = directory <= size - 2 ? read16(bytes + directory) : 0;
    for (size_t i = 0; i < count && (i + 1) * ENTRY <= size - 2 - directory; i++) {
        const uint8_t *entry = bytes + directory + 2 + i * ENTRY;
        const uint32_t type = read16(entry + 2);
        if (read16(entry) == tag && (type == SHORT || type == LONG) && read32(entry + 4) == 1) {
            *value = (type == SHORT ? read16 : read32)(entry + 8);
            return true;
        }
    }
    return false;
}

uint32_t s2d_exif_orientation(const uint8_t *bytes, size_t size) {
    enum { LABEL = 6, ORIENTATION_TAG = 274 };
    const size_t label = size >= LABEL && memcmp(bytes, "Exif", 5) == 0 ? LABEL : 0;
    uint32_t orientation = 0;
    return s2d_find_tiff_tag(bytes + label, size - label, ORIENTATION_TAG, &orientation) ? orientation : 0;
}

bool s2d_turn_upright(const s2d_allocator *allocator, s2d_image *image, uint32_t orientation) {
    if (!s2d_needs_turning(orientation)) {
        return true;
    }
    const bool transposed = orientation >= 5; /* its stored rows are the picture's columns */
    const bool from_right = orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7;
    const bool from_bottom = orientation == 3 || orientation == 4 || orientation >= 7;
    const size_t width = (size_t)(transposed ? image->height : image->width);
    const size_t height = (size_t)(transposed ? image->width : image->height);
    uint8_t *pixels = s2d_reallocate(allocator, NULL, width * height, 4);
    if (!pixels) {
        return false;
    }
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            const size_t across = from_right ? width - 1 - x : x;
            const size_t down = from_bottom ? height - 1 - y : y;
            const size_t stored = transposed ? across * height + down : down * width + across;
            memcpy(pixels + (y * width + x) * 4, image->pixels + stored * 4, 4);
        }
    }
    s2d_free(allocator, image->pixels);
    *image = (s2d_image){(int)width, (int)height, pixels};
    return true;
}
