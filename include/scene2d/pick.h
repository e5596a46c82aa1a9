/** @file
 * Finding the nodes at a window point or in a window rectangle, where a camera draws them. Needs no GL context, and
 * costs what is near the point, however large the level is.
 *
 *     s2d_hit hit = s2d_scene_pick(scene, mouse.position.x, mouse.position.y, NULL);
 *     if (s2d_node_equal(hit.node, button)) { ... }
 *
 * A node is hit on the quads that it draws, so an empty cell of a tile layer is not. A label is hit anywhere in its
 * box. What is hidden, clipped away or has an opacity of 0 is not hit, nor is a particle that has faded out. A repeated
 * node is hit in every place, and listed once. A point on the edge between two nodes hits the one to the right, or
 * below. */
#ifndef SCENE2D_PICK_H
#define SCENE2D_PICK_H

#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** How picking treats a node's subtree. */
typedef enum s2d_pick_mode {
    S2D_PICK_EACH,   /**< Each node is hit by itself, unless an ancestor says otherwise. */
    S2D_PICK_AS_ONE, /**< A hit on any part gives this node, once, as a button with a caption wants. The innermost wins.
                      */
    S2D_PICK_NEVER   /**< None of it is hit, as a tooltip, a cursor or smoke wants. */
} s2d_pick_mode;

/** Sets how picking treats the node and its subtree. */
S2D_API bool s2d_node_set_pick_mode(s2d_node node, s2d_pick_mode mode);
/** Its own mode. Default: S2D_PICK_EACH. */
S2D_API s2d_pick_mode s2d_node_get_pick_mode(s2d_node node);

/** A node that draws nothing, and is hit anywhere in its size. Its anchor starts at the centre. It counts as drawable
 * in a subtree's bounds and in s2d_camera_list_visible(). */
S2D_API s2d_node s2d_hit_area_create(s2d_node parent, float width, float height);

/** Options for picking. */
typedef struct s2d_pick_desc {
    /** From 0 to 1: passes through where the texture's alpha, times that of any clip masks, is less. The node's opacity
     * is no part of it, materials are not run, and a render target counts as opaque. Default: textures are not looked
     * at. */
    float min_alpha;
    bool include_transparent; /**< Hits nodes with an opacity of 0 too, as one that is fading in may want. */
    s2d_node within;          /**< Hits only this node and its descendants. Default: the root. */
    /** Asked about each node that is hit: false passes through it. It may read the scene, but cannot create, destroy or
     * reparent nodes. Optional. */
    bool (*accept)(void *user, s2d_node node);
    void *user;        /**< Given to `accept`. */
    bool ignore_modes; /**< Hits each node by itself, whatever its s2d_pick_mode is, as an editor wants. */
} s2d_pick_desc;

/** What was hit. All zero, with no error, if nothing was. */
typedef struct s2d_hit {
    s2d_node node;      /**< That was hit. */
    s2d_camera *camera; /**< That draws it there. */
    s2d_vec2 local;     /**< The point in the node's own space. For a rectangle, one point of the node inside it. */
} s2d_hit;

/** The top node that a camera draws at a window point. A camera with a render target takes that for its window. */
S2D_API s2d_hit s2d_camera_pick(s2d_camera *camera, float x, float y, const s2d_pick_desc *desc);
/** All of them, from the top down. Writes at most `capacity` and returns how many there are. */
S2D_API size_t s2d_camera_pick_all(s2d_camera *camera, float x, float y, const s2d_pick_desc *desc, s2d_hit *hits,
                                   size_t capacity);
/** Likewise for the nodes that reach into a window rectangle. Its size may be negative, as a drag's is. With
 * `min_alpha` or a clip it tries each pixel of a node until one shows, and only samples an area larger than an 8K
 * screen. */
S2D_API size_t s2d_camera_pick_rect(s2d_camera *camera, s2d_rect rect, const s2d_pick_desc *desc, s2d_hit *hits,
                                    size_t capacity);

/** The top node at a window point, through the enabled cameras that draw to the window, from the top one. A camera's
 * opaque background hides the cameras under it. */
S2D_API s2d_hit s2d_scene_pick(s2d_scene *scene, float x, float y, const s2d_pick_desc *desc);
/** All of them, as s2d_camera_pick_all(). A node is listed once for each camera that hits it. */
S2D_API size_t s2d_scene_pick_all(s2d_scene *scene, float x, float y, const s2d_pick_desc *desc, s2d_hit *hits,
                                  size_t capacity);
/** Likewise for a window rectangle. */
S2D_API size_t s2d_scene_pick_rect(s2d_scene *scene, s2d_rect rect, const s2d_pick_desc *desc, s2d_hit *hits,
                                   size_t capacity);

S2D_END_DECLS

#endif
