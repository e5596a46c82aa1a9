#include "assets/page.h"

#include "assets/store.h"
#include "base/error.h"

#include <string.h>

enum {
    TALLEST = 1 << 15, /* records have 15 bits for a row */
    SHRINK_AFTER = 60  /* draws, so that text which comes and goes does not resize a page each time */
};

/* Each resize copies the whole page, so the steps grow. */
static int taller(int height) {
    const int grown = height + (height / S2D_SHARED_PAGE_SIDE + 2) / 3 * S2D_SHARED_PAGE_SIDE;
    return grown < TALLEST ? grown : TALLEST;
}

static bool can_share(int width, int height, const s2d_texture_desc *desc) {
    enum { LONGEST = S2D_SHARED_PAGE_SIDE / 2 - 2 * S2D_EXTRUSION, LARGEST = 512 * 512 };
    return !desc->standalone && width <= LONGEST && height <= LONGEST && width * height <= LARGEST;
}

static s2d_page *create_page(s2d_assets *assets, s2d_page model) {
    const s2d_allocator *allocator = &assets->hooks.allocator;
    const uint32_t index = s2d_set_lowest(&assets->free_pages, (uint32_t)assets->pages.count);
    if (index >= S2D_MAX_PAGES) {
        s2d_fail("the store is full", "it holds at most %d pages and textures that stand alone", S2D_MAX_PAGES);
        return NULL;
    }
    if (!S2D_RESERVE(allocator, &assets->pages, index + 1) ||
        !S2D_RESERVE(allocator, &assets->shared_pages, assets->shared_pages.count + model.shared) ||
        !s2d_set_reserve(allocator, &assets->free_pages, s2d_chunk_of(index) + 1)) {
        return NULL;
    }
    s2d_page *page = s2d_allocate(allocator, 1, sizeof *page);
    if (page) {
        *page = model;
        page->index = index;
        page->created = ++assets->clock;
        page->shelves = (s2d_shelves){.width = model.width, .height = TALLEST};
        assets->pages.items[index] = page;
        assets->pages.count += index == assets->pages.count;
        s2d_set_remove(&assets->free_pages, index);
        if (page->shared) {
            assets->shared_pages.items[assets->shared_pages.count++] = page;
        }
        assets->stats.pages++;
    }
    return page;
}

static void free_page(s2d_assets *assets, s2d_page *page) {
    assets->pages.items[page->index] = NULL;
    s2d_set_add(&assets->free_pages, page->index);
    if (page->shared) {
        s2d_page **shared = assets->shared_pages.items;
        size_t place = 0;
        while (shared[place] != page) {
            place++;
        }
        memmove(shared + place, shared + place + 1, (--assets->shared_pages.count - place) * sizeof(s2d_page *));
    }
    assets->stats.pages--;
    assets->pages_freed++;
    s2d_shelves_free(&assets->hooks.allocator, &page->shelves);
    s2d_free(&assets->hooks.allocator, page);
}

/* Quads name their texels, so none has to change. */
static void set_height(s2d_assets *assets, s2d_page *page, int height) {
    if (page->height != height) {
        page->height = height;
        page->changed = ++assets->clock;
        assets->pages_freed++;
    }
}

/* Textures that are not glyphs stay in the top square, so that the page can shrink to that again. */
static s2d_shelf_result take_room(s2d_assets *assets, s2d_page *page, int width, int height, bool is_glyph,
                                  s2d_placement *placement) {
    int x = 0;
    int y = 0;
    s2d_shelf_result result = S2D_SHELF_FULL;
    int bottom = is_glyph ? page->height : S2D_SHARED_PAGE_SIDE;
    for (;; bottom = taller(bottom)) {
        result = s2d_shelves_take(&assets->hooks.allocator, &page->shelves, width + 2 * S2D_EXTRUSION,
                                  height + 2 * S2D_EXTRUSION, bottom, &x, &y);
        if (result != S2D_SHELF_FULL || !is_glyph || bottom == TALLEST) {
            break;
        }
    }
    if (result == S2D_SHELF_PLACED && bottom > page->height) {
        set_height(assets, page, bottom);
    }
    *placement = (s2d_placement){page, x + S2D_EXTRUSION, y + S2D_EXTRUSION};
    return result;
}

bool s2d_page_take(s2d_assets *assets, int width, int height, const s2d_texture_desc *desc, bool is_glyph,
                   s2d_placement *placement) {
    s2d_page model = {.width = width, .height = height, .filter = desc->filter, .mipmaps = desc->mipmaps};
    if (!can_share(width, height, desc)) {
        *placement = (s2d_placement){.page = create_page(assets, model)};
        return placement->page != NULL;
    }
    for (size_t i = 0; i < assets->shared_pages.count; i++) {
        const s2d_shelf_result result =
            take_room(assets, assets->shared_pages.items[i], width, height, is_glyph, placement);
        if (result != S2D_SHELF_FULL) {
            return result == S2D_SHELF_PLACED;
        }
    }
    model.shared = true;
    model.filter = S2D_FILTER_LINEAR;
    model.width = model.height = S2D_SHARED_PAGE_SIDE;
    s2d_page *page = create_page(assets, model);
    if (page && take_room(assets, page, width, height, is_glyph, placement) != S2D_SHELF_PLACED) {
        free_page(assets, page);
        return false;
    }
    return page != NULL;
}

void s2d_page_give_back(s2d_assets *assets, s2d_placement placement, int width) {
    s2d_page *page = placement.page;
    if (!page->textures.first) {
        free_page(assets, page);
    } else {
        s2d_shelves_give_back(&assets->hooks.allocator, &page->shelves, placement.x - S2D_EXTRUSION,
                              placement.y - S2D_EXTRUSION, width + 2 * S2D_EXTRUSION);
    }
}

void s2d_shrink_pages(s2d_assets *assets) {
    for (size_t i = 0; i < assets->shared_pages.count; i++) {
        s2d_page *page = assets->shared_pages.items[i];
        int height = S2D_SHARED_PAGE_SIDE;
        while (height < s2d_shelves_used_height(&page->shelves)) {
            height = taller(height);
        }
        page->draws_too_tall = 2 * height <= page->height ? page->draws_too_tall + 1 : 0;
        if (page->draws_too_tall >= SHRINK_AFTER) {
            set_height(assets, page, height);
        }
    }
}
