/* Seeing a store's pages. */
#include "assets/image.h"
#include "assets/store.h"
#include "assets/texture.h"
#include "base/pixels.h"

#include <scene2d/debug.h>
#include <string.h>

static s2d_page_info describe(const s2d_page *page) {
    s2d_page_info info = {.number = page->index, .width = page->width, .height = page->height};
    info.revision = page->changed > page->created ? page->changed : page->created;
    for (s2d_link *link = page->textures.first; link; link = link->next) {
        s2d_texture *texture = S2D_OWNER(link, s2d_texture, in_page);
        const int right = texture->placement.x + texture->width;
        const int bottom = texture->placement.y + texture->height;
        info.used_width = right > info.used_width ? right : info.used_width;
        info.used_height = bottom > info.used_height ? bottom : info.used_height;
        info.alone = page->shared ? NULL : texture;
        info.textures++;
    }
    return info;
}

size_t s2d_assets_list_pages(const s2d_assets *assets, s2d_page_info *pages, size_t capacity) {
    if (!S2D_PRESENT(assets, "store") || (capacity > 0 && !S2D_PRESENT(pages, "page array"))) {
        return 0;
    }
    size_t written = 0;
    for (size_t i = 0; i < assets->pages.count && written < capacity; i++) {
        if (assets->pages.items[i]) {
            pages[written++] = describe(assets->pages.items[i]);
        }
    }
    return (size_t)assets->stats.pages;
}

static int divide_up(int length, int step) {
    return (length + step - 1) / step;
}

static void copy_texture(const s2d_image *image, const s2d_texture *texture, int step) {
    const s2d_placement at = texture->placement;
    for (int y = divide_up(at.y, step); y * step < at.y + texture->height; y++) {
        const uint8_t *row = texture->pixels + (size_t)(y * step - at.y) * (size_t)texture->width * 4;
        for (int x = divide_up(at.x, step); x * step < at.x + texture->width; x++) {
            memcpy(image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * 4,
                   row + (size_t)(x * step - at.x) * 4, 4);
        }
    }
}

s2d_image *s2d_assets_capture_page(s2d_assets *assets, uint32_t number, int longest_side) {
    if (!S2D_PRESENT(assets, "store")) {
        return NULL;
    }
    const s2d_page *page = number < assets->pages.count ? assets->pages.items[number] : NULL;
    if (!page) {
        s2d_fail(__func__, "the store has no page with the number %u", (unsigned)number);
        return NULL;
    }
    if (longest_side < 1) {
        s2d_fail(__func__, "the longest side is %d, but must be at least 1", longest_side);
        return NULL;
    }
    const s2d_page_info info = describe(page);
    const int longest = info.used_width > info.used_height ? info.used_width : info.used_height;
    const int step = longest > longest_side ? divide_up(longest, longest_side) : 1;
    s2d_image *image = s2d_new_image(&assets->hooks.allocator, divide_up(info.used_width, step),
                                     divide_up(info.used_height, step), __func__);
    if (!image) {
        return NULL;
    }
    for (s2d_link *link = page->textures.first; link; link = link->next) {
        const s2d_texture *texture = S2D_OWNER(link, s2d_texture, in_page);
        if (texture->pixels) {
            copy_texture(image, texture, step);
        }
    }
    s2d_unpremultiply(image->pixels, (size_t)image->width * (size_t)image->height);
    return image;
}
