/** @file
 * Parallax and endless repeat. Each camera applies them as it draws, so no node is written to and world transforms do
 * not show them. Either one makes a node keep its subtree in its own space, as a batch node does. */
#ifndef SCENE2D_PARALLAX_H
#define SCENE2D_PARALLAX_H

#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** Ratio 1 moves with the world. Ratio 0 ignores scrolling, but still zooms and turns with the camera.
 *
 * Each camera draws the subtree shifted, in the parent's space, by (1 - ratio) * (s - origin), where s is the camera's
 * scroll point in the parent's space as that camera draws it; under a singular parent, not at all. Nested ratios
 * multiply. */
S2D_API bool s2d_node_set_parallax(s2d_node node, float ratio_x, float ratio_y);
/** Its ratios. Default: (1, 1). */
S2D_API s2d_vec2 s2d_node_get_parallax(s2d_node node);
/** The scroll point, in the parent's space, at which the subtree is not shifted. */
S2D_API bool s2d_node_set_parallax_origin(s2d_node node, float x, float y);
/** Its parallax origin. Default: (0, 0). */
S2D_API s2d_vec2 s2d_node_get_parallax_origin(s2d_node node);
/** Which point of the view is the scroll point, in fractions of the design size from the bottom-left, whatever the
 * zoom: s = camera position + (view point - 0.5) * design size. Tiled uses (0.5, 0.5). */
S2D_API bool s2d_node_set_parallax_view_point(s2d_node node, float x, float y);
/** Its view point. Default: (0, 0). */
S2D_API s2d_vec2 s2d_node_get_parallax_view_point(s2d_node node);

/** Repeats the subtree without end, at these distances along the node's own axes. 0 does not repeat on that axis.
 *
 * Each node is drawn in all its places before the next one. Where repeats nest, the innermost rules each axis. At most
 * 262,144 copies of a node are drawn, and a warning is logged past that. */
S2D_API bool s2d_node_set_repeat(s2d_node node, float period_x, float period_y);
/** Its periods. Default: (0, 0). */
S2D_API s2d_vec2 s2d_node_get_repeat(s2d_node node);

S2D_END_DECLS

#endif
