/* Pictures in offscreens, and the steps that make one from others. */
#ifndef S2D_FRAME_PICTURES_H
#define S2D_FRAME_PICTURES_H

#include "frame/commands.h"

/* It lies at the bottom-left of its surface, with its rows from the bottom up. */
typedef struct s2d_picture {
    s2d_surface_id surface;
    int width, height;
    s2d_vec2 scale; /* its texels to a pixel: less than 1 if it was shrunk */
} s2d_picture;

/* Writes a scratch picture, which is to be given back. */
bool s2d_new_picture(s2d_planner *planner, int width, int height, s2d_picture *picture);
/* What a cache is for. */
typedef enum s2d_cache_use {
    S2D_CACHE_FILTERED,
    S2D_CACHE_FILTERED_MASK,
    S2D_CACHE_SHADOWS,
    S2D_CACHE_NORMALS
} s2d_cache_use;

/* `owner` is a slot, if any, or for normals a page. Those alone serve all cameras. */
uint64_t s2d_cache_key(const s2d_planner *planner, s2d_cache_use use, uint32_t owner);
/* Writes the cache that has the key. */
bool s2d_cached_picture(s2d_planner *planner, uint64_t key, s2d_offscreen_desc desc, s2d_picture *picture);
/* Goes on in a picture, whose bottom-left stands for this pixel of the target. */
void s2d_enter_picture(s2d_planner *planner, const s2d_picture *picture, int x, int y);
/* The same, and clears it. */
bool s2d_begin_picture(s2d_planner *planner, const s2d_picture *picture, int x, int y, s2d_color premultiplied);

/* A step that reads nothing yet. `slot` is the node that it is for, if any. */
s2d_shading s2d_start_shading(const s2d_planner *planner, s2d_shading_type type, s2d_draw_reason reason, uint32_t slot);
/* Has it read a picture, whose bottom-left is at (x, y) of the pass. */
void s2d_read_picture(s2d_shading *shading, size_t input, const s2d_picture *picture, float x, float y);
/* Has it read a texture, with texels counted from that texture's top-left. */
void s2d_read_texture(s2d_shading *shading, size_t input, const s2d_texture *texture);
/* Writes one of its own vectors. */
void s2d_set_vector(s2d_shading *shading, size_t vector, float x, float y, float z, float w);
/* The same with a premultiplied colour, from 0 to 1. */
void s2d_set_color(s2d_shading *shading, size_t vector, s2d_color straight);
/* Fills all of a picture. */
bool s2d_shade_picture(s2d_planner *planner, const s2d_shading *shading, const s2d_picture *picture);
/* Has a patch over `box` show a picture whose bottom-left stands for (x, y). */
void s2d_patch_picture(s2d_patch *patch, s2d_pixel_box box, const s2d_picture *picture, int x, int y);

#endif
