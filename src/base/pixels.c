#include "base/pixels.h"

#include "base/error.h"

#include <string.h>

bool s2d_check_image_size(const char *where, int64_t width, int64_t height) {
    if (width < 1 || height < 1) {
        return s2d_fail(where, "a size of %lld x %lld has no pixels", (long long)width, (long long)height);
    }
    if (width > S2D_MAX_IMAGE_SIDE || height > S2D_MAX_IMAGE_SIDE || width * height > S2D_MAX_IMAGE_PIXELS) {
        return s2d_fail(where, "%lld x %lld is past the limit of %d pixels a side and %d in all", (long long)width,
                        (long long)height, S2D_MAX_IMAGE_SIDE, S2D_MAX_IMAGE_PIXELS);
    }
    return true;
}

void s2d_clear_color_key(const s2d_image *image, s2d_color key) {
    const size_t count = key.a == 255 ? (size_t)image->width * (size_t)image->height : 0;
    for (uint8_t *pixel = image->pixels; pixel < image->pixels + count * 4; pixel += 4) {
        if (memcmp(pixel, &key, 4) == 0) {
            memset(pixel, 0, 4);
        }
    }
}

void s2d_premultiply(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4) {
        const unsigned alpha = pixel[3];
        for (int i = 0; i < 3 && alpha < 255; i++) {
            pixel[i] = (uint8_t)((pixel[i] * alpha + 127) / 255);
        }
    }
}

void s2d_unpremultiply(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4) {
        for (int i = 0; i < 3; i++) {
            pixel[3] = pixel[i] > pixel[3] ? pixel[i] : pixel[3];
        }
        const unsigned alpha = pixel[3];
        for (int i = 0; i < 3 && alpha > 0 && alpha < 255; i++) {
            pixel[i] = (uint8_t)((pixel[i] * 255U + alpha / 2) / alpha);
        }
    }
}

void s2d_flip_rows(uint8_t *pixels, int width, int height) {
    const size_t row = (size_t)width * 4;
    for (int y = 0; y < height / 2; y++) {
        uint8_t *top = pixels + (size_t)y * row;
        uint8_t *bottom = pixels + (size_t)(height - 1 - y) * row;
        for (size_t i = 0; i < row; i++) {
            const uint8_t kept = top[i];
            top[i] = bottom[i];
            bottom[i] = kept;
        }
    }
}
