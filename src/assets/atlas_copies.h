/* A frame is a rectangle of a texture, at most turned. So a region that is mirrored, or that shares its rectangle with
 * its neighbours as a polygon, is shown from a copy of its pixels. Copies go on shared pages, like any small texture.
 */
#ifndef S2D_ASSETS_ATLAS_COPIES_H
#define S2D_ASSETS_ATLAS_COPIES_H

#include "formats/atlas/atlas_data.h"

typedef struct s2d_atlas_copy {
    s2d_texture *texture; /* held, or NULL if there was no memory for it */
    const s2d_region_data *region;
} s2d_atlas_copy;

typedef S2D_ARRAY(s2d_atlas_copy) s2d_atlas_copies;

/* Gives each region that needs a copy a blank one. The regions have their pages, and lie inside them. Errors name
 * `where`. */
bool s2d_atlas_copies_allocate(s2d_atlas_copies *copies, s2d_assets *assets, s2d_atlas_data *data, const char *where);
/* Fills those that come from `page`, or all for NULL. */
void s2d_atlas_copies_fill(const s2d_atlas_copies *copies, const s2d_texture *page);
void s2d_atlas_copies_free(const s2d_allocator *allocator, s2d_atlas_copies *copies);
/* A region's desc, with the rect that it has in its copy. */
s2d_frame_desc s2d_desc_in_copy(const s2d_region_data *region);

#endif
