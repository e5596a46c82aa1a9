/* Gives each original a page and a place. Pages are filled in turn, and the last is made as small as it will go. */
#include "assets/pack/free_space.h"
#include "assets/pack/packer.h"

#include <math.h>
#include <scene2d/atlas.h>

#define NO_PAGE SIZE_MAX

typedef struct page_filler {
    s2d_packer *packer;
    s2d_free_space space;
    size_t placed; /* on the pages that are finished */
} page_filler;

typedef struct filled_page {
    s2d_pack_page size;
    size_t count;
    uint64_t cell_pixels;
} filled_page;

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

/* An image as long as the page does without extrusion there: sampling stops at a texture's edge anyway. */
static int extruded_length(const s2d_pack_desc *desc, int length) {
    return smaller(length + 2 * desc->extrude, desc->max_size);
}

/* Padding lies right of and below each image, and may hang over the page's edge. */
static s2d_area cell_of(const s2d_pack_desc *desc, const s2d_pack_source *source) {
    return (s2d_area){.width = extruded_length(desc, source->picture.width) + desc->padding,
                      .height = extruded_length(desc, source->picture.height) + desc->padding};
}

static int round_side(const s2d_pack_desc *desc, int side) {
    int power = 1;
    while (power < side) {
        power *= 2;
    }
    return desc->power_of_two ? power : side;
}

/* Lays out the next page afresh, at most `width` wide. */
static bool fill_page(page_filler *filler, int width, filled_page *page) {
    const s2d_packer *packer = filler->packer;
    const s2d_pack_desc *desc = &packer->desc;
    *page = (filled_page){0};
    if (!s2d_pack_report(packer, S2D_PACK_PLACING, filler->placed, packer->originals.count)) {
        return false;
    }
    bool has_memory = s2d_free_space_reset(&filler->space, width + desc->padding, desc->max_size + desc->padding);
    for (size_t i = 0; has_memory && i < packer->originals.count; i++) {
        s2d_pack_source *source = packer->originals.items[i];
        s2d_area cell = cell_of(desc, source);
        if (source->page < packer->pages.count) {
            continue;
        }
        source->page = s2d_free_space_find(&filler->space, &cell) ? packer->pages.count : NO_PAGE;
        if (source->page != NO_PAGE) {
            has_memory = s2d_free_space_take(&filler->space, cell);
            source->x = cell.x + (cell.width - desc->padding - source->picture.width) / 2;
            source->y = cell.y + (cell.height - desc->padding - source->picture.height) / 2;
            page->size.width = larger(page->size.width, cell.x + cell.width - desc->padding);
            page->size.height = larger(page->size.height, cell.y + cell.height - desc->padding);
            page->cell_pixels += (uint64_t)cell.width * (uint64_t)cell.height;
            page->count++;
        }
    }
    page->size = (s2d_pack_page){round_side(desc, page->size.width), round_side(desc, page->size.height)};
    return has_memory || s2d_fail_within(desc->output);
}

/* Its area, and a little more the further it is from a square. */
static int64_t cost_of(s2d_pack_page size) {
    const int64_t difference = size.width - size.height;
    return 16 * (int64_t)size.width * size.height + difference * difference;
}

/* `page` holds all that was left, at the full width. */
static bool narrow_page(page_filler *filler, filled_page *page) {
    const s2d_pack_desc *desc = &filler->packer->desc;
    int best_width = desc->max_size;
    const int widest = page->size.width;
    for (int width = (int)sqrt((double)page->cell_pixels) * 2 / 3 + 1; width < widest; width += width / 16 + 1) {
        filled_page trial;
        width = round_side(desc, width);
        if (!fill_page(filler, width, &trial)) {
            return false;
        }
        if (trial.count == page->count && cost_of(trial.size) < cost_of(page->size)) {
            *page = trial;
            best_width = width;
        }
    }
    return fill_page(filler, best_width, page);
}

static bool add_page(page_filler *filler) {
    s2d_packer *packer = filler->packer;
    filled_page page;
    if (packer->pages.count == S2D_MAX_ATLAS_PAGES) {
        return s2d_fail(packer->desc.output,
                        "the images need more than %d pages, which is the limit: raise the max size",
                        S2D_MAX_ATLAS_PAGES);
    }
    if (!fill_page(filler, packer->desc.max_size, &page) ||
        (filler->placed + page.count == packer->originals.count && !narrow_page(filler, &page))) {
        return false;
    }
    filler->placed += page.count;
    return S2D_PUSH(&packer->hooks.allocator, &packer->pages, page.size) || s2d_fail_within(packer->desc.output);
}

bool s2d_pack_place_sources(s2d_packer *packer) {
    page_filler filler = {.packer = packer, .space = {&packer->hooks.allocator, INT32_MAX, INT32_MAX, {0}, {0}}};
    for (size_t i = 0; i < packer->originals.count; i++) {
        const s2d_area cell = cell_of(&packer->desc, packer->originals.items[i]);
        filler.space.least_width = smaller(filler.space.least_width, cell.width);
        filler.space.least_height = smaller(filler.space.least_height, cell.height);
        packer->originals.items[i]->page = NO_PAGE;
    }
    bool added = true;
    while (added && filler.placed < packer->originals.count) {
        added = add_page(&filler);
    }
    s2d_free_space_free(&filler.space);
    return added;
}
