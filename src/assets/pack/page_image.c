/* A page as the bytes of its PNG. */
#include "assets/pack/packer.h"
#include "formats/image/image_file.h"

#include <string.h>

static int clamp(int value, int lowest, int highest) {
    return value < lowest ? lowest : value > highest ? highest : value;
}

static void draw_source(const s2d_image *page, const s2d_pack_source *source, int extrude) {
    const s2d_image *picture = &source->picture;
    const int left = clamp(source->x - extrude, 0, page->width);
    const int right = clamp(source->x + picture->width + extrude, 0, page->width);
    const int bottom = clamp(source->y + picture->height + extrude, 0, page->height);
    for (int y = clamp(source->y - extrude, 0, page->height); y < bottom; y++) {
        const uint8_t *from =
            picture->pixels + (size_t)clamp(y - source->y, 0, picture->height - 1) * (size_t)picture->width * 4;
        uint8_t *to = page->pixels + (size_t)y * (size_t)page->width * 4;
        for (int x = left; x < right; x++) {
            memcpy(to + (size_t)x * 4, from + (size_t)clamp(x - source->x, 0, picture->width - 1) * 4, 4);
        }
    }
}

uint8_t *s2d_pack_encode_image(s2d_packer *packer, size_t page, size_t *size) {
    const s2d_allocator *allocator = &packer->hooks.allocator;
    s2d_image image = {packer->pages.items[page].width, packer->pages.items[page].height, NULL};
    image.pixels = s2d_allocate(allocator, (size_t)image.width * (size_t)image.height, 4);
    if (!image.pixels) {
        s2d_fail_within(packer->desc.output);
        return NULL;
    }
    for (size_t i = 0; i < packer->originals.count; i++) {
        if (packer->originals.items[i]->page == page) {
            draw_source(&image, packer->originals.items[i], packer->desc.extrude);
        }
    }
    uint8_t *bytes = s2d_encode_png(allocator, packer->desc.output, &image, size);
    s2d_free(allocator, image.pixels);
    return bytes;
}
