#include "assets/page.h"

#include "assets/store.h"
#include "base/error.h"

static bool can_share(int width, int height, const s2d_texture_desc *desc) {
    enum { LONGEST = S2D_SHARED_PAGE_SIDE / 2 - 2 * S2D_EXTRUSION, LARGEST = 512 * 512 };
    return !desc->standalone && width <= LONGEST && height <= LONGEST && width * height <= LARGEST;
}

static s2d_page *create_page(s2d_assets *assets, s2d_page model) {
    const s2d_allocator *allocator = &assets->hooks.allocator;
    size_t index = assets->first_free_page;
    while (index < assets->pages.count && assets->pages.items[index]) {
        index++;
    }
    if (index >= S2D_MAX_PAGES) {
        s2d_fail("the store is full", "it holds at most %d pages and textures that stand alone", S2D_MAX_PAGES);
        return NULL;
    }
    if (index == assets->pages.count && !S2D_PUSH(allocator, &assets->pages, NULL)) {
        return NULL;
    }
    s2d_page *page = s2d_allocate(allocator, 1, sizeof *page);
    if (page) {
        *page = model;
        page->index = (uint32_t)index;
        page->created = ++assets->clock;
        page->shelves = (s2d_shelves){.width = model.width, .height = model.height};
        assets->pages.items[index] = page;
        assets->first_free_page = index + 1;
        assets->stats.pages++;
    }
    return page;
}

static void free_page(s2d_assets *assets, s2d_page *page) {
    assets->pages.items[page->index] = NULL;
    assets->first_free_page = page->index < assets->first_free_page ? page->index : assets->first_free_page;
    assets->stats.pages--;
    assets->pages_freed++;
    s2d_shelves_free(&assets->hooks.allocator, &page->shelves);
    s2d_free(&assets->hooks.allocator, page);
}

static s2d_shelf_result take_room(s2d_assets *assets, s2d_page *page, int width, int height, s2d_placement *placement) {
    int x = 0;
    int y = 0;
    const s2d_shelf_result result = s2d_shelves_take(&assets->hooks.allocator, &page->shelves,
                                                     width + 2 * S2D_EXTRUSION, height + 2 * S2D_EXTRUSION, &x, &y);
    *placement = (s2d_placement){page, x + S2D_EXTRUSION, y + S2D_EXTRUSION};
    return result;
}

bool s2d_page_take(s2d_assets *assets, int width, int height, const s2d_texture_desc *desc, s2d_placement *placement) {
    s2d_page model = {.width = width, .height = height, .filter = desc->filter, .mipmaps = desc->mipmaps};
    if (!can_share(width, height, desc)) {
        *placement = (s2d_placement){.page = create_page(assets, model)};
        return placement->page != NULL;
    }
    for (size_t i = 0; i < assets->pages.count; i++) {
        s2d_page *page = assets->pages.items[i];
        if (page && page->shared) {
            const s2d_shelf_result result = take_room(assets, page, width, height, placement);
            if (result != S2D_SHELF_FULL) {
                return result == S2D_SHELF_PLACED;
            }
        }
    }
    model.shared = true;
    model.filter = S2D_FILTER_LINEAR;
    model.width = model.height = S2D_SHARED_PAGE_SIDE;
    s2d_page *page = create_page(assets, model);
    if (page && take_room(assets, page, width, height, placement) != S2D_SHELF_PLACED) {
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
