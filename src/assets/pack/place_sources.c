/* Gives each distinct image a page and a position. Pages are filled in turn, and the last is shrunk to fit. */
#include "assets/pack/packer.h"
#include "base/compiler.h"
#include "base/memory.h"

#include <scene2d/atlas.h>

#include <math.h>

typedef struct page_area {
    int x, y, width, height;
} page_area;

/* The free part of a page, as in the MaxRects algorithm: all the largest rectangles that fit in it, which overlap.
 * Start with the allocator, and the least width and height that will ever be asked for. */
typedef struct free_space {
    const s2d_allocator *allocator;
    int least_width, least_height;
    S2D_ARRAY(page_area) areas, pieces;
} free_space;

static bool overlaps(page_area a, page_area b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static bool any_contains(const page_area *areas, size_t count, page_area inner) {
    for (size_t i = 0; i < count; i++) {
        const page_area outer = areas[i];
        if (outer.x <= inner.x && outer.y <= inner.y && outer.x + outer.width >= inner.x + inner.width &&
            outer.y + outer.height >= inner.y + inner.height) {
            return true;
        }
    }
    return false;
}

/* Makes it one empty page. */
static bool free_space_reset(free_space *space, int width, int height) {
    space->areas.count = 0;
    return S2D_PUSH(space->allocator, &space->areas, (page_area){0, 0, width, height});
}

/* Sets x and y to the highest place where the size fits, and the leftmost of those. False if there is none. */
static bool free_space_find(const free_space *space, page_area *wanted) {
    bool found = false;
    for (size_t i = 0; i < space->areas.count; i++) {
        const page_area area = space->areas.items[i];
        if (area.width >= wanted->width && area.height >= wanted->height &&
            (!found || area.y < wanted->y || (area.y == wanted->y && area.x < wanted->x))) {
            wanted->x = area.x;
            wanted->y = area.y;
            found = true;
        }
    }
    return found;
}

/* What is left of an area on each side of the part that was taken. */
static bool add_pieces(free_space *space, page_area area, page_area taken) {
    const int right = taken.x + taken.width;
    const int bottom = taken.y + taken.height;
    const page_area sides[] = {{area.x, area.y, taken.x - area.x, area.height},
                               {right, area.y, area.x + area.width - right, area.height},
                               {area.x, area.y, area.width, taken.y - area.y},
                               {area.x, bottom, area.width, area.y + area.height - bottom}};
    for (size_t i = 0; i < S2D_COUNT_OF(sides); i++) {
        if (sides[i].width >= space->least_width && sides[i].height >= space->least_height &&
            !S2D_PUSH(space->allocator, &space->pieces, sides[i])) {
            return false;
        }
    }
    return true;
}

/* False if memory ran out. */
static bool free_space_take(free_space *space, page_area taken) {
    size_t kept = 0;
    space->pieces.count = 0;
    for (size_t i = 0; i < space->areas.count; i++) {
        const page_area area = space->areas.items[i];
        if (!overlaps(area, taken)) {
            space->areas.items[kept++] = area;
        } else if (!add_pieces(space, area, taken)) {
            return false;
        }
    }
    space->areas.count = kept;
    /* A piece is part of an old area, so it cannot contain one of the others. */
    while (space->pieces.count > 0) {
        const page_area piece = space->pieces.items[--space->pieces.count];
        if (!any_contains(space->pieces.items, space->pieces.count, piece) &&
            !any_contains(space->areas.items, space->areas.count, piece) &&
            !S2D_PUSH(space->allocator, &space->areas, piece)) {
            return false;
        }
    }
    return true;
}

static void free_space_free(free_space *space) {
    S2D_FREE_ARRAY(space->allocator, &space->areas);
    S2D_FREE_ARRAY(space->allocator, &space->pieces);
}

#define NO_PAGE SIZE_MAX

typedef struct page_filler {
    s2d_packer *packer;
    free_space space;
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

/* An image that spans the page needs no extrusion along that axis, since sampling clamps at the edge. */
static int extruded_length(const s2d_pack_desc *desc, int length) {
    return smaller(length + 2 * desc->extrude, desc->max_size);
}

/* Padding lies right of and below each image, and may hang over the page's edge. */
static page_area cell_of(const s2d_pack_desc *desc, const s2d_pack_source *source) {
    return (page_area){.width = extruded_length(desc, source->picture.width) + desc->padding,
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
    bool has_memory = free_space_reset(&filler->space, width + desc->padding, desc->max_size + desc->padding);
    for (size_t i = 0; has_memory && i < packer->originals.count; i++) {
        s2d_pack_source *source = packer->originals.items[i];
        page_area cell = cell_of(desc, source);
        if (source->page < packer->pages.count) {
            continue;
        }
        source->page = free_space_find(&filler->space, &cell) ? packer->pages.count : NO_PAGE;
        if (source->page != NO_PAGE) {
            has_memory = free_space_take(&filler->space, cell);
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

/* Tries narrower widths for the last page. `page` is its layout at the full width. */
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
        const page_area cell = cell_of(&packer->desc, packer->originals.items[i]);
        filler.space.least_width = smaller(filler.space.least_width, cell.width);
        filler.space.least_height = smaller(filler.space.least_height, cell.height);
        packer->originals.items[i]->page = NO_PAGE;
    }
    bool added = true;
    while (added && filler.placed < packer->originals.count) {
        added = add_page(&filler);
    }
    free_space_free(&filler.space);
    return added;
}
