/** @file
 * The tree: making, finding, ordering and showing nodes. Placing them is in transform.h. */
#ifndef SCENE2D_NODE_H
#define SCENE2D_NODE_H

#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** A node that draws nothing, to group others. Its size and anchor are (0, 0). */
S2D_API s2d_node s2d_node_create(s2d_node parent);
/** A node that keeps its subtree's quads in its own space, so that moving it costs the same for ten sprites as for a
 * million. A plain node that keeps moving many unseen descendants does so by itself. All sprites are batched with or
 * without one, and any subtree may enter or leave one and look the same. */
S2D_API s2d_node s2d_batch_create(s2d_node parent);
/** Copies a node and its subtree, without user data, actions and playing animations. Its descendants' pins are copied,
 * and the copy itself is left free to be placed. `parent` may be in any scene on the same store. */
S2D_API s2d_node s2d_node_clone(s2d_node node, s2d_node parent);
/** Destroys a node and its subtree. Destroy callbacks run afterwards, children first, and may call anything. */
S2D_API void s2d_node_destroy(s2d_node node);
/** Destroys its descendants, and keeps the node. */
S2D_API void s2d_node_destroy_children(s2d_node node);
/** Whether a handle names a living node. Sets no error. */
S2D_API bool s2d_node_is_valid(s2d_node node);
/** Whether two handles are the same. */
S2D_API bool s2d_node_equal(s2d_node a, s2d_node b);

/** Moves a node, which keeps its local values and arrives last. Refuses a cycle, and a parent in another scene. */
S2D_API bool s2d_node_set_parent(s2d_node node, s2d_node parent);
/** The same, but changes position, rotation and scale so that the world transform stays. Fails if it cannot, as under a
 * parent with a scale of zero. */
S2D_API bool s2d_node_set_parent_in_place(s2d_node node, s2d_node parent);

/** The parent. For the root, and at the end of each walk below, the null node with no error. */
S2D_API s2d_node s2d_node_get_parent(s2d_node node);
/** The child that arrived first. Walks follow the order of arrival, whatever z is. */
S2D_API s2d_node s2d_node_get_first_child(s2d_node node);
/** The child that arrived last. */
S2D_API s2d_node s2d_node_get_last_child(s2d_node node);
/** The sibling that arrived next. */
S2D_API s2d_node s2d_node_get_next_sibling(s2d_node node);
/** The sibling that arrived before. */
S2D_API s2d_node s2d_node_get_previous_sibling(s2d_node node);
/** Whether it is `ancestor` or one of its descendants. Sets no error, so a pick that missed can be asked. */
S2D_API bool s2d_node_is_within(s2d_node node, s2d_node ancestor);
/** How many children it has. */
S2D_API size_t s2d_node_count_children(s2d_node node);

/** Copies a name, which need not be unique. NULL or "" removes it. */
S2D_API bool s2d_node_set_name(s2d_node node, const char *name);
/** The name, or "". It lasts until the name changes or the node is destroyed. */
S2D_API const char *s2d_node_get_name(s2d_node node);
/** Follows a path such as "hud/score" from `node`, taking the first child of each name. ".." is the parent, and a
 * leading "/" the root. Put a backslash before a slash or a backslash that is part of a name. */
S2D_API s2d_node s2d_node_find(s2d_node node, const char *path);

/** Frees a node's user data. The node is gone by then. */
typedef void (*s2d_destroy_fn)(void *data);
/** Attaches a pointer. `destroy`, if given, runs when the node is destroyed or another pointer takes its place. */
S2D_API bool s2d_node_set_user_data(s2d_node node, void *data, s2d_destroy_fn destroy);
/** The attached pointer, or NULL. */
S2D_API void *s2d_node_get_user_data(s2d_node node);

/** Draw order: children with z < 0, the node, children with z >= 0. Equal z draws in order of arrival at the parent. */
S2D_API bool s2d_node_set_z(s2d_node node, int z);
/** Its z. Default: 0. */
S2D_API int s2d_node_get_z(s2d_node node);
/** Makes it the last arrival, so that it draws over its siblings of the same z. */
S2D_API bool s2d_node_raise(s2d_node node);
/** Makes it the first arrival, so that it draws under its siblings of the same z. */
S2D_API bool s2d_node_lower(s2d_node node);
/** Draws its children of equal z from the highest y position to the lowest, as a top-down game wants.
 *
 * If a child sorts by y too, its children join the same sort, to any depth. They go by their position in this node's
 * space, and by their z plus that child's. A grouped or clipped child keeps its subtree together. */
S2D_API bool s2d_node_set_y_sort(s2d_node node, bool sorted);
/** Whether its children are sorted by y. */
S2D_API bool s2d_node_get_y_sort(s2d_node node);
/** Sorts it as if it stood so much higher in its parent's space, along with any children that join the sort. It is
 * drawn where it is. For a sprite that is anchored at its centre, minus half its height sorts it by its feet. */
S2D_API bool s2d_node_set_y_sort_offset(s2d_node node, float offset);
/** Its offset. Default: 0. */
S2D_API float s2d_node_get_y_sort_offset(s2d_node node);

/** Draws the node and its subtree after all nodes of a lower layer, anywhere in the tree, and before all of a higher
 * one: -1 for shadows, say, and 1 for health bars. Within a layer, the order is the usual one.
 *
 * The number adds to the parent's. A grouped or clipped node keeps its subtree together, in its own layer, and the
 * layers inside it order only what is inside it. */
S2D_API bool s2d_node_set_draw_layer(s2d_node node, int layer);
/** Its own number. Default: 0. */
S2D_API int s2d_node_get_draw_layer(s2d_node node);

/** Hides or shows the node and its subtree. */
S2D_API bool s2d_node_set_visible(s2d_node node, bool visible);
/** Its own setting, whatever its ancestors' are. It changes as the node blinks. */
S2D_API bool s2d_node_get_visible(s2d_node node);
/** A tint that multiplies down the tree. Its alpha multiplies with the opacity. */
S2D_API bool s2d_node_set_color(s2d_node node, s2d_color color);
/** Its own tint. Default: opaque white. */
S2D_API s2d_color s2d_node_get_color(s2d_node node);
/** From 0 to 1, and clamped to that. Multiplies down the tree. */
S2D_API bool s2d_node_set_opacity(s2d_node node, float opacity);
/** Its own opacity. Default: 1. */
S2D_API float s2d_node_get_opacity(s2d_node node);

/** Turns the node and its subtree towards its flash colour, from 0 to 1 and clamped to that, as when it is hit. It
 * breaks no batch. */
S2D_API bool s2d_node_set_flash(s2d_node node, float amount);
/** Its own flash. Default: 0. */
S2D_API float s2d_node_get_flash(s2d_node node);
/** The colour of this node's flash, whose alpha is ignored. A parent's flash lies over a child's. */
S2D_API bool s2d_node_set_flash_color(s2d_node node, s2d_color color);
/** Its own flash colour. Default: opaque white. */
S2D_API s2d_color s2d_node_get_flash_color(s2d_node node);

/** How a picture combines with what is under it, by the W3C's formulas. Normal and additive share draw calls. From
 * overlay on, each node takes a draw call and a copy of the pixels under it: use those for layers, not for crowds.
 * Where there is nothing under it, as in an empty part of a group, it shows as it is. */
typedef enum s2d_blend {
    S2D_BLEND_NORMAL,      /**< Covers it, as far as the picture is opaque. */
    S2D_BLEND_ADDITIVE,    /**< Adds to it, for fire and light. */
    S2D_BLEND_MULTIPLY,    /**< Darkens it, for shade. White changes nothing. */
    S2D_BLEND_SCREEN,      /**< Lightens it, more softly than adding. Black changes nothing. */
    S2D_BLEND_OVERLAY,     /**< Multiplies its dark parts, and screens its light ones. */
    S2D_BLEND_DARKEN,      /**< The darker of the two, in each channel. */
    S2D_BLEND_LIGHTEN,     /**< The lighter of the two. */
    S2D_BLEND_COLOR_DODGE, /**< Brightens it. Black changes nothing. */
    S2D_BLEND_COLOR_BURN,  /**< Darkens it. White changes nothing. */
    S2D_BLEND_HARD_LIGHT,  /**< Multiplies it where the picture is dark, and screens it where that is light. */
    S2D_BLEND_SOFT_LIGHT,  /**< The same, more gently. */
    S2D_BLEND_DIFFERENCE,  /**< The lighter less the darker. White inverts it. */
    S2D_BLEND_EXCLUSION    /**< The same, with less contrast. */
} s2d_blend;

/** For this node's own picture, not its children's, unless it is a group. */
S2D_API bool s2d_node_set_blend(s2d_node node, s2d_blend blend);
/** Its blend mode. */
S2D_API s2d_blend s2d_node_get_blend(s2d_node node);

/** A camera draws the nodes whose mask shares a bit with its own. 0 inherits, and the root's is 1. */
S2D_API bool s2d_node_set_camera_mask(s2d_node node, uint32_t mask);
/** Its own mask: 0 if it inherits. */
S2D_API uint32_t s2d_node_get_camera_mask(s2d_node node);

S2D_END_DECLS

#endif
