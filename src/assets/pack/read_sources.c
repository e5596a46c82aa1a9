/* Decodes and trims the images, and finds those whose pixels are the same. */
#include "assets/frame.h"
#include "assets/image.h"
#include "assets/pack/packer.h"

#include <stdlib.h>
#include <string.h>

/* An image with nothing in it keeps one clear pixel, since other engines refuse a frame with none. */
static void trim(s2d_pack_source *source) {
    s2d_image *picture = &source->picture;
    int left = picture->width;
    int top = picture->height;
    int right = 0;
    int bottom = 0;
    const uint8_t *pixel = picture->pixels;
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++, pixel += 4) {
            if (pixel[3] != 0) {
                left = x < left ? x : left;
                top = y < top ? y : top;
                right = x >= right ? x + 1 : right;
                bottom = y + 1;
            }
        }
    }
    if (bottom == 0) {
        memset(picture->pixels, 0, 4);
        picture->width = picture->height = 1;
        return;
    }
    const size_t old_row = (size_t)picture->width * 4;
    const size_t row = (size_t)(right - left) * 4;
    for (size_t y = 0; y < (size_t)(bottom - top); y++) {
        memmove(picture->pixels + y * row, picture->pixels + (y + (size_t)top) * old_row + (size_t)left * 4, row);
    }
    source->left = left;
    source->top = top;
    picture->width = right - left;
    picture->height = bottom - top;
}

static size_t byte_count(const s2d_image *picture) {
    return (size_t)picture->width * (size_t)picture->height * 4;
}

static bool read_source(const s2d_packer *packer, s2d_pack_source *source) {
    s2d_image *picture = &source->picture;
    if (!s2d_read_image(&packer->hooks, source->path, picture)) {
        return false;
    }
    source->full_width = picture->width;
    source->full_height = picture->height;
    const s2d_vec2 size = {(float)picture->width, (float)picture->height};
    if (source->borders && !s2d_check_borders(*source->borders, size, source->path)) {
        return false;
    }
    if (!packer->desc.no_trim) {
        trim(source);
        uint8_t *smaller = s2d_reallocate(&packer->hooks.allocator, picture->pixels, byte_count(picture), 1);
        if (!smaller) {
            return s2d_fail_within(source->path);
        }
        picture->pixels = smaller;
    }
    return (picture->width <= packer->desc.max_size && picture->height <= packer->desc.max_size) ||
           s2d_fail(source->path, "its %d x %d pixels do not fit on a page of %d a side: raise the page's max size",
                    picture->width, picture->height, packer->desc.max_size);
}

static int compare_pictures(const s2d_image *a, const s2d_image *b) {
    return a->height != b->height ? b->height - a->height
           : a->width != b->width ? b->width - a->width
                                  : memcmp(a->pixels, b->pixels, byte_count(a));
}

/* A total order, so that the result is the same with every qsort(). */
static int compare_tallest_first(const void *first, const void *second) {
    const s2d_pack_source *a = *(s2d_pack_source *const *)first;
    const s2d_pack_source *b = *(s2d_pack_source *const *)second;
    const int order = compare_pictures(&a->picture, &b->picture);
    return order ? order : (a > b) - (a < b);
}

static void keep_originals(s2d_packer *packer) {
    s2d_pack_source **sorted = packer->originals.items;
    qsort(sorted, packer->originals.count, sizeof *sorted, compare_tallest_first);
    size_t kept = 0;
    for (size_t i = 0; i < packer->originals.count; i++) {
        s2d_pack_source *source = sorted[i];
        if (kept > 0 && compare_pictures(&sorted[kept - 1]->picture, &source->picture) == 0) {
            s2d_free(&packer->hooks.allocator, source->picture.pixels);
            source->picture.pixels = NULL;
        } else {
            sorted[kept++] = source;
        }
        source->original = sorted[kept - 1];
    }
    packer->originals.count = kept;
}

bool s2d_pack_read_sources(s2d_packer *packer) {
    for (size_t i = 0; i < packer->sources.count; i++) {
        s2d_pack_source *source = &packer->sources.items[i];
        if (!s2d_pack_report(packer, S2D_PACK_READING, i, packer->sources.count) || !read_source(packer, source)) {
            return false;
        }
        if (!S2D_PUSH(&packer->hooks.allocator, &packer->originals, source)) {
            return s2d_fail_within(source->path);
        }
    }
    keep_originals(packer);
    return true;
}
