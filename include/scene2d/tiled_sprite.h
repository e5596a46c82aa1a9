/** @file
 * Tiled sprites: nodes that fill their size with copies of a frame. Only the copies in view cost anything.
 *
 * The anchor starts at the centre. Copies lie the frame's untrimmed size apart, from the node's bottom-left corner.
 * Each is filtered by itself. Copies smaller than a pixel are drawn two to four pixels large, and larger still if over
 * a million are in view. */
#ifndef SCENE2D_TILED_SPRITE_H
#define SCENE2D_TILED_SPRITE_H

#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** A tiled sprite. */
S2D_API s2d_node s2d_tiled_sprite_create(s2d_node parent, s2d_frame *frame, float width, float height);
/** Shows another frame, at the same size. */
S2D_API bool s2d_tiled_sprite_set_frame(s2d_node node, s2d_frame *frame);
/** Its frame, borrowed. */
S2D_API s2d_frame *s2d_tiled_sprite_get_frame(s2d_node node);
/** Slides the copies right and up inside the node, in the node's units. */
S2D_API bool s2d_tiled_sprite_set_offset(s2d_node node, float x, float y);
/** Its offset. */
S2D_API s2d_vec2 s2d_tiled_sprite_get_offset(s2d_node node);
/** Scales the copies, and leaves the node's size alone. Above 0. */
S2D_API bool s2d_tiled_sprite_set_tile_scale(s2d_node node, float x, float y);
/** The scale of its copies. Default: (1, 1). */
S2D_API s2d_vec2 s2d_tiled_sprite_get_tile_scale(s2d_node node);

S2D_END_DECLS

#endif
