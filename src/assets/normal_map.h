/* Which frame holds the normals of which. The store lists them, so that a renderer can find those of a page. */
#ifndef S2D_ASSETS_NORMAL_MAP_H
#define S2D_ASSETS_NORMAL_MAP_H

#include "assets/texture.h"

typedef struct s2d_normal_map {
    s2d_dependent of_store;
    s2d_link in_list;
    s2d_frame *picture, *normals; /* the second is held, unless they are of one atlas, which would then hold itself */
} s2d_normal_map;

/* For a frame that is about to be freed. */
void s2d_forget_normal_map(s2d_frame *picture);
/* Forgets those of the textures that s2d_assets_trim() will free. */
void s2d_trim_normal_maps(const s2d_assets *assets);

/* From fractions of the untrimmed picture, y up, to the texels of its page. The picture has an area. */
s2d_affine s2d_frame_to_page(const s2d_frame *frame);
/* The texels of its page that it occupies. */
s2d_box s2d_frame_page_box(const s2d_frame *frame);

#endif
