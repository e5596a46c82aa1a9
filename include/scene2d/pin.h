/** @file
 * Pins: keeping a node at a corner of the window, or over a node that another camera draws.
 *
 *     s2d_node_pin_to_view(score, &(s2d_pin_desc){.point = {1, 1}, .offset = {-8, -8}});
 *     s2d_node_pin_to_node(name_tag, unit, &(s2d_pin_desc){.point = {8, 24}});
 *
 * A pin sets the node's position, to a whole pixel: at once, at the end of each s2d_scene_update(), before a draw if
 * anything has moved since, and when the size of the scene's target changes. Where one camera draws both nodes, a
 * position that is more than a view's size outside the view is not rounded.
 *
 * A camera may draw into a render target. The pin then goes through the sprite that shows that texture: the largest,
 * if several do. A texture that no sprite shows counts as covering the window. */
#ifndef SCENE2D_PIN_H
#define SCENE2D_PIN_H

#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** Where a node is pinned. */
typedef struct s2d_pin_desc {
    /** In fractions of what the camera shows, from the bottom-left; or in the space of the node that it is pinned to.
     */
    s2d_vec2 point;
    s2d_vec2 offset; /**< From there, in the pinned node's parent's space. */
    /** Draws the pinned node. Destroying it ends the pin. Default: the first camera whose mask takes the node. Enabled
     * ones go first, and among those the ones that draw to the window. With none, it is s2d_scene_camera(). */
    s2d_camera *camera;
    /** Draws the node that it is pinned to. The default is found in the same way, also once this is destroyed. */
    s2d_camera *other_camera;
    bool destroy_with_other; /**< Once that node is gone, the next update destroys this one. Default: the pin ends. */
} s2d_pin_desc;

/** Keeps a node at a point of its camera's view, whatever the window's size. It replaces any earlier pin. */
S2D_API bool s2d_node_pin_to_view(s2d_node node, const s2d_pin_desc *desc);
/** Keeps a node over another on the screen, without taking its zoom, turn, tint or draw order. `other` may be pinned
 * too. It cannot be a descendant of the node: that is refused, and if it becomes one, the pin ends with a warning. It
 * follows `other` even while that is hidden, and follows the original of a repeat. In a circle of pins, one stays
 * still. */
S2D_API bool s2d_node_pin_to_node(s2d_node node, s2d_node other, const s2d_pin_desc *desc);
/** Ends its pin, if it has one, and leaves it where it is. */
S2D_API bool s2d_node_unpin(s2d_node node);
/** Whether it has a pin. */
S2D_API bool s2d_node_is_pinned(s2d_node node);

S2D_END_DECLS

#endif
