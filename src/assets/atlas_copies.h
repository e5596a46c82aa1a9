/* A frame is a rectangle of a texture, at most turned. So a region that is mirrored, or that shares its rectangle with
 * its neighbours as a polygon, is shown from a copy of its pixels. Copies go on shared pages, like any small texture.
 */
#ifndef S2D_ASSETS_ATLAS_COPIES_H
#define S2D_ASSETS_ATLAS_COPIES_H

#include "formats/atlas/atlas_data.h"

typedef struct s2d_atlas_copy {
    s2d_texture *texture; /* held */
    const s2d_region_data *region;
} s2d_atlas_copy;

/* Gives each region of the update that needs a copy a blank one. The regions have been checked against their pages. */
bool s2d_atlas_allocate_copies(s2d_atlas *atlas);
/* Fills the copies of its contents that come from `page`, or all for NULL. */
void s2d_atlas_fill_copies(const s2d_atlas *atlas, const s2d_texture *page);
/* The same for every atlas, once a texture has new pixels. */
void s2d_refill_atlas_copies(const s2d_texture *page);
/* A region's desc, with the rect that it has in its copy. */
s2d_frame_desc s2d_desc_in_copy(const s2d_region_data *region);

#endif
