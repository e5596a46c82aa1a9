/** @file
 * Placing nodes. x runs right, y runs up, and angles are degrees clockwise. With A = anchor * size:
 *
 *     local = Additional * Translate(position + (ignore_anchor ? A : 0)) * Rotate * Scale * Skew * Translate(-A)
 *     Rotate: a = cos(rotation_y), b = -sin(rotation_y), c = sin(rotation_x), d = cos(rotation_x)
 *     Skew:   a = d = 1, b = tan(skew_y), c = tan(skew_x)
 *
 * A child's origin is its parent's bottom-left corner. Setters only mark the node, and do nothing if the value is the
 * same. Getters are always up to date. */
#ifndef SCENE2D_TRANSFORM_H
#define SCENE2D_TRANSFORM_H

#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** Where the anchor goes, in the parent's space. */
S2D_API bool s2d_node_set_position(s2d_node node, float x, float y);
/** Its position. */
S2D_API s2d_vec2 s2d_node_get_position(s2d_node node);
/** Adds to its position. */
S2D_API bool s2d_node_translate(s2d_node node, float x, float y);
/** The box that the anchor refers to, and that a sprite's picture fills. Not negative. Fails for a label. */
S2D_API bool s2d_node_set_size(s2d_node node, float width, float height);
/** Its size, before any scale. */
S2D_API s2d_vec2 s2d_node_get_size(s2d_node node);
/** The point that it turns and scales about, in fractions of its size from the bottom-left. */
S2D_API bool s2d_node_set_anchor(s2d_node node, float x, float y);
/** Its anchor. */
S2D_API s2d_vec2 s2d_node_get_anchor(s2d_node node);
/** Sets a node's position and anchor, and returns it, so that one line makes and places a node:
 *
 *     s2d_node score = s2d_node_place(s2d_label_create(hud, "0", NULL), 8, 352, 0, 1); */
S2D_API s2d_node s2d_node_place(s2d_node node, float x, float y, float anchor_x, float anchor_y);
/** Makes the position place the bottom-left corner. The node still turns and scales about its anchor. */
S2D_API bool s2d_node_set_ignore_anchor(s2d_node node, bool ignore);
/** Whether the position ignores the anchor. */
S2D_API bool s2d_node_get_ignore_anchor(s2d_node node);
/** Turns both axes alike. */
S2D_API bool s2d_node_set_rotation(s2d_node node, float degrees);
/** Its rotation; the x one, if the two differ. */
S2D_API float s2d_node_get_rotation(s2d_node node);
/** Turns the axes apart: `x_degrees` turns the y axis, and `y_degrees` the x axis. */
S2D_API bool s2d_node_set_rotation_xy(s2d_node node, float x_degrees, float y_degrees);
/** Both rotations. */
S2D_API s2d_vec2 s2d_node_get_rotation_xy(s2d_node node);
/** A negative scale mirrors the subtree. Zero is allowed, but world points cannot be converted into such a node. */
S2D_API bool s2d_node_set_scale(s2d_node node, float x, float y);
/** Its scale. Default: (1, 1). */
S2D_API s2d_vec2 s2d_node_get_scale(s2d_node node);
/** Shears it. Refuses a right angle, whose tangent is infinite. */
S2D_API bool s2d_node_set_skew(s2d_node node, float x_degrees, float y_degrees);
/** Its skew. */
S2D_API s2d_vec2 s2d_node_get_skew(s2d_node node);
/** A transform applied after all the rest, in the parent's space. It stays until it is cleared by NULL. */
S2D_API bool s2d_node_set_additional_transform(s2d_node node, const s2d_affine *transform);
/** Its additional transform, or the identity. */
S2D_API s2d_affine s2d_node_get_additional_transform(s2d_node node);

/** Sets the positions of `count` nodes of one scene. One bad handle or value fails the call and changes none. */
S2D_API bool s2d_node_set_positions(const s2d_node *nodes, const s2d_vec2 *positions, size_t count);
/** Likewise for rotations. */
S2D_API bool s2d_node_set_rotations(const s2d_node *nodes, const float *degrees, size_t count);
/** Sets the positions of `first` and the siblings that arrived after it, `count` in all. The fastest way to move many
 * nodes, above all if they were created one after another. Too few siblings, or a bad value, changes none. */
S2D_API bool s2d_node_set_sibling_positions(s2d_node first, const s2d_vec2 *positions, size_t count);
/** Likewise for rotations. */
S2D_API bool s2d_node_set_sibling_rotations(s2d_node first, const float *degrees, size_t count);

/** From its own space to its parent's. */
S2D_API s2d_affine s2d_node_get_local_transform(s2d_node node);
/** From its own space to the world, without parallax and interpolation. See also s2d_node_get_drawn_transform(). */
S2D_API s2d_affine s2d_node_get_world_transform(s2d_node node);
/** Where a point of its own space is in the world. */
S2D_API s2d_vec2 s2d_node_to_world(s2d_node node, float x, float y);
/** Writes where a world point is in its own space. Fails if it or an ancestor has a scale of zero. */
S2D_API bool s2d_node_from_world(s2d_node node, float x, float y, s2d_vec2 *local);

/** Around what it draws, in its own space, without its children: a sprite's trimmed picture, what its kind's `bounds`
 * gives, as for a polyline or an emitter, or else (0, 0) to its size. */
S2D_API s2d_rect s2d_node_get_local_bounds(s2d_node node);
/** The upright world rectangle around its local bounds. */
S2D_API s2d_rect s2d_node_get_world_bounds(s2d_node node);
/** The upright world rectangle around all that it and its visible descendants draw. Empty if they draw nothing. */
S2D_API s2d_rect s2d_node_get_subtree_bounds(s2d_node node);

S2D_END_DECLS

#endif
