/** @file
 * Cameras that move by themselves: following, limits, shake, and the setting for pixel art. They advance in
 * s2d_scene_update(), and obey the root's pause and time scale. If the followed node or an ancestor of it ignores its
 * parent's time, they obey that node's.
 *
 * Following writes the camera's position. Limits, shake and pixel art leave that alone and move only the view, which is
 * what the camera's conversions and bounds describe. */
#ifndef SCENE2D_FOLLOW_H
#define SCENE2D_FOLLOW_H

#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** Options for s2d_camera_follow(), in world units. All zero keeps the node at the view's centre. */
typedef struct s2d_follow_desc {
    s2d_vec2 offset;     /**< From the node's anchor to the view's centre. */
    s2d_vec2 dead_zone;  /**< The size of a box that the node moves in without moving the camera. */
    s2d_vec2 look_ahead; /**< How far the view leads the node's travel. The lead grows by half the distance covered. */
    s2d_vec2 half_life;  /**< Smoothing: the seconds in which the camera covers half the way to its goal. */
} s2d_follow_desc;

/** Follows a node of the camera's scene, until the node is destroyed or the null node is given. A camera that was never
 * placed starts at its goal. Any other sets off from where it is. */
S2D_API bool s2d_camera_follow(s2d_camera *camera, s2d_node node, const s2d_follow_desc *desc);
/** The node that it follows, or the null node. */
S2D_API s2d_node s2d_camera_get_followed(s2d_camera *camera);
/** How it follows. */
S2D_API s2d_follow_desc s2d_camera_get_follow_desc(s2d_camera *camera);
/** Sets its position with no motion in between. To jump with the node that it follows, use s2d_node_teleport(). */
S2D_API bool s2d_camera_teleport(s2d_camera *camera, float x, float y);

/** Keeps the whole view inside a world rectangle, at any zoom and rotation. A view that does not fit is centred. NULL
 * lifts the limits. The view glides to its new place over `seconds`, as from one room to the next.
 * Limits that come after a teleport of the followed node are part of that jump, and apply at once. */
S2D_API bool s2d_camera_set_limits(s2d_camera *camera, const s2d_rect *limits, float seconds);
/** Writes its limits. False, with no error, if it has none. */
S2D_API bool s2d_camera_get_limits(s2d_camera *camera, s2d_rect *limits);

/** Options for s2d_camera_shake(). */
typedef struct s2d_shake_desc {
    float distance;     /**< The most that the view moves along each axis, in view units. */
    float degrees;      /**< The most that it turns. */
    float seconds;      /**< Until it has died away. Default: 0.4. */
    float frequency;    /**< Swings to a second. Default: 12. */
    bool within_limits; /**< The move and the turn stop at the limits, so a view that fills them holds still. */
} s2d_shake_desc;

/** Shakes the view. It takes the place of a weaker shake, and yields to a stronger. NULL stops the shaking. */
S2D_API bool s2d_camera_shake(s2d_camera *camera, const s2d_shake_desc *desc);

/** For pixel art. Texels are crisp and of one size at any window size, except in TrueType text and in textures for
 * which linear filtering was asked for. The view, each parallax layer and the followed node move by whole pixels of the
 * target, which are finer than texels: scrolling is smooth, still things keep their distances, and the followed node
 * holds steady, with any ancestors that carry it along. */
S2D_API bool s2d_camera_set_pixel_art(s2d_camera *camera, bool pixel_art);
/** Whether it is set for pixel art. Default: false. */
S2D_API bool s2d_camera_get_pixel_art(s2d_camera *camera);

S2D_END_DECLS

#endif
