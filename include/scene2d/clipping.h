/** @file
 * Clipping a subtree, and drawing one as a group. Both take in the node's own picture, nest, and follow any transform
 * and camera. Either one makes the node keep its subtree in its own space, as a batch node does. */
#ifndef SCENE2D_CLIPPING_H
#define SCENE2D_CLIPPING_H

#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** How deep groups, masks and clip rectangles that are not upright may nest. Each takes a texture of the target's
 * size. Upright rectangles take none, and nest without limit. */
#define S2D_MAX_CLIP_DEPTH 32

/** Shows only what lies inside a rectangle of the node's own space. What lies wholly outside is culled. It replaces a
 * mask. NULL ends the clipping. */
S2D_API bool s2d_node_set_clip_rect(s2d_node node, const s2d_rect *rect);
/** Writes its clip rectangle. False, with no error, if it has none. */
S2D_API bool s2d_node_get_clip_rect(s2d_node node, s2d_rect *rect);

/** Multiplies the subtree's alpha by another node's, or by what that leaves uncovered if `inverted`. It replaces a clip
 * rectangle. The null node ends the clipping, and so does destroying the mask.
 *
 * The mask is any node of the scene with its descendants, less those that are hidden or that it clips. It works while
 * it is hidden, so hide it unless it should show as well. Opacity that both nodes inherit counts once. Its nodes may
 * have clips of their own, and masks up to four deep. The clone of a subtree that holds its mask uses the cloned
 * mask. */
S2D_API bool s2d_node_set_clip_mask(s2d_node node, s2d_node mask, bool inverted);
/** Its mask, or the null node. */
S2D_API s2d_node s2d_node_get_clip_mask(s2d_node node);
/** Whether it has a mask that is inverted. */
S2D_API bool s2d_node_get_clip_inverted(s2d_node node);

/** Draws the subtree into one picture first. The node's colour, opacity, flash, blend mode and material then apply to
 * that picture, so it fades as a whole, with no part showing through another. */
S2D_API bool s2d_node_set_grouped(s2d_node node, bool grouped);
/** Its own setting. Default: false. A node with filters is drawn as a group whatever that is. */
S2D_API bool s2d_node_get_grouped(s2d_node node);

S2D_END_DECLS

#endif
