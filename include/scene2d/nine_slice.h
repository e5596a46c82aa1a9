/** @file
 * Nine-slices: nodes that fill their size with a frame whose corners keep their shape, for panels, buttons and bars.
 *
 * The anchor starts at the centre. In a node too small for them, all four borders shrink alike. */
#ifndef SCENE2D_NINE_SLICE_H
#define SCENE2D_NINE_SLICE_H

#include <scene2d/assets.h>
#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** How the part between two borders covers its length. */
typedef enum s2d_slice_mode {
    S2D_SLICE_STRETCH,   /**< Once. */
    S2D_SLICE_TILE,      /**< Repeated from the left or the bottom. The last copy is cut. */
    S2D_SLICE_TILE_WHOLE /**< Repeated, and stretched a little so that no copy is cut. */
} s2d_slice_mode;

/** A nine-slice with its frame's borders, stretched. */
S2D_API s2d_node s2d_nine_slice_create(s2d_node parent, s2d_frame *frame, float width, float height);
/** Shows another frame, at the same size. */
S2D_API bool s2d_nine_slice_set_frame(s2d_node node, s2d_frame *frame);
/** Its frame, borrowed. */
S2D_API s2d_frame *s2d_nine_slice_get_frame(s2d_node node);
/** Borders of its own, in pixels of the untrimmed picture, which they must fit. NULL goes back to the frame's. */
S2D_API bool s2d_nine_slice_set_borders(s2d_node node, const s2d_borders *borders);
/** The borders in effect. Its own are scaled down if the frame has since become too small for them. */
S2D_API s2d_borders s2d_nine_slice_get_borders(s2d_node node);
/** How the edges and the centre cover the width, and the height. */
S2D_API bool s2d_nine_slice_set_mode(s2d_node node, s2d_slice_mode x, s2d_slice_mode y);
/** How it covers its width. */
S2D_API s2d_slice_mode s2d_nine_slice_get_mode_x(s2d_node node);
/** How it covers its height. */
S2D_API s2d_slice_mode s2d_nine_slice_get_mode_y(s2d_node node);
/** Leaves the centre out. */
S2D_API bool s2d_nine_slice_set_hollow(s2d_node node, bool hollow);
/** Whether the centre is left out. */
S2D_API bool s2d_nine_slice_get_hollow(s2d_node node);

S2D_END_DECLS

#endif
