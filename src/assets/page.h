/* A page is what becomes one GL texture: many small textures side by side, or a large one alone. A shared page
 * grows downwards for glyphs, so that text of any sizes is on one page, and shares a draw call. */
#ifndef S2D_ASSETS_PAGE_H
#define S2D_ASSETS_PAGE_H

#include "assets/shelves.h"
#include "base/list.h"

#include <scene2d/assets.h>

enum {
    S2D_SHARED_PAGE_SIDE = 2048, /* the least that OpenGL ES 3.0 promises */
    S2D_MAX_PAGES = 1 << 16,
    S2D_EXTRUSION = 1 /* copies of the edge around each texture on a shared page */
};

typedef struct s2d_page {
    uint32_t index;   /* in the store's pages, where a later page may take its place */
    uint64_t created; /* by the store's clock, so no two pages have the same */
    uint64_t changed;
    int width, height;
    int draws_too_tall;
    s2d_filter filter; /* linear if it is shared: the shader snaps the samples of a nearest texture there */
    bool mipmaps, shared;
    s2d_list textures; /* the last to change comes first, so that an upload can stop at the first that has not */
    s2d_shelves shelves;
} s2d_page;

typedef struct s2d_placement {
    s2d_page *page;
    int x, y; /* of the texture's top-left pixel */
} s2d_placement;

/* Finds room for a texture. It must join the page's list before another is placed or given back. */
bool s2d_page_take(s2d_assets *assets, int width, int height, const s2d_texture_desc *desc, bool is_glyph,
                   s2d_placement *placement);
/* For a texture that has left the page's list. An empty page is freed. */
void s2d_page_give_back(s2d_assets *assets, s2d_placement placement, int width);
/* Once in each draw. Pages give up the rows that glyphs have left. */
void s2d_shrink_pages(s2d_assets *assets);

#endif
