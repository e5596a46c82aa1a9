/* Normal maps, and where frames lie on their pages, by which a map is laid over its picture. */
#ifndef S2D_ASSETS_NORMAL_MAP_H
#define S2D_ASSETS_NORMAL_MAP_H

#include "assets/texture.h"

/* From fractions of the untrimmed picture, y up, to the texels of its page. The picture has an area. */
s2d_affine s2d_frame_to_page(const s2d_frame *frame);
/* The texels of its page that it occupies. */
s2d_box s2d_frame_page_box(const s2d_frame *frame);

#endif
