/** @file
 * Sprites: nodes that draw one frame. Colour, opacity and blending are in node.h.
 *
 * A sprite's size is s2d_frame_get_size() of its frame until you set it, which stretches the picture. Its anchor is its
 * frame's pivot, (0.5, 0.5) by default, until you set it. */
#ifndef SCENE2D_SPRITE_H
#define SCENE2D_SPRITE_H

#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** Corners in the order bottom-left, bottom-right, top-left, top-right, and their UVs in a texture (v = 0 on top). */
typedef struct s2d_quad {
    s2d_vec2 position[4]; /**< The corners. */
    s2d_vec2 uv[4];       /**< From 0 to 1 across the texture. */
} s2d_quad;

/** A sprite that shows a frame. */
S2D_API s2d_node s2d_sprite_create(s2d_node parent, s2d_frame *frame);
/** A sprite that shows a whole texture. */
S2D_API s2d_node s2d_sprite_from_texture(s2d_node parent, s2d_texture *texture);
/** A sprite that shows an image file. The store keeps the texture for the next one, until s2d_assets_trim(). */
S2D_API s2d_node s2d_sprite_load(s2d_node parent, const char *path);

/** Shows another frame. An animation that is playing replaces it with its own next one: call s2d_sprite_stop() first.
 */
S2D_API bool s2d_sprite_set_frame(s2d_node sprite, s2d_frame *frame);
/** Its frame, borrowed. */
S2D_API s2d_frame *s2d_sprite_get_frame(s2d_node sprite);
/** Mirrors the picture in its box. Children stay put. */
S2D_API bool s2d_sprite_set_flip(s2d_node sprite, bool x, bool y);
/** Whether it is mirrored from left to right. */
S2D_API bool s2d_sprite_get_flip_x(s2d_node sprite);
/** Whether it is mirrored from top to bottom. */
S2D_API bool s2d_sprite_get_flip_y(s2d_node sprite);
/** Draws a band around the shape of its frame, as if that had been painted in, even beyond the frame's edges. The width
 * is in the node's own units, from 0 for none to 1024. With the nearest filter it is at least a texel: 1 goes to the
 * four sides, and 1.5 to the corners too.
 *
 * It fades with the node, but takes no tint, flash or material. It breaks no batch. Bounds, picking and masks leave it
 * out. Up to 8 texels wide it is exact, and a wider one may pass over details of an eighth of its width. */
S2D_API bool s2d_sprite_set_outline(s2d_node sprite, float width, s2d_color color);
/** The width of its outline. Default: 0. */
S2D_API float s2d_sprite_get_outline_width(s2d_node sprite);
/** The colour of its outline. Default: opaque white. */
S2D_API s2d_color s2d_sprite_get_outline_color(s2d_node sprite);

/** Writes its world corners, as s2d_node_to_world() gives them, and its UVs in the frame's own texture. */
S2D_API bool s2d_sprite_get_quad(s2d_node sprite, s2d_quad *quad);

S2D_END_DECLS

#endif
