/** @file
 * Cameras. Moving one writes to no node. Three spaces meet here:
 *
 * - world: where nodes are.
 * - view: from (0, 0), bottom-left, to the design size.
 * - window: points from the target's top-left corner, y down, as SDL reports the mouse.
 *
 * Following, limits, shake and pixel art are in follow.h. */
#ifndef SCENE2D_CAMERA_H
#define SCENE2D_CAMERA_H

#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** How the design size is fitted into a viewport of another shape. */
typedef enum s2d_fit {
    S2D_FIT_LETTERBOX,    /**< All of the view shows, with bars beside it. */
    S2D_FIT_FILL,         /**< The viewport is covered, and the view's edges are cut off. */
    S2D_FIT_STRETCH,      /**< All shows and all is covered, out of proportion. */
    S2D_FIT_FIXED_WIDTH,  /**< The design height follows the viewport's shape. */
    S2D_FIT_FIXED_HEIGHT, /**< The design width follows the viewport's shape. */
    S2D_FIT_INTEGER,      /**< Letterbox at a whole number of pixels to a unit, if the viewport has room for one. */
    S2D_FIT_EXPAND        /**< The design size is the least that shows: one side grows to fill what would be bars. */
} s2d_fit;

/** Options for s2d_camera_create(). */
typedef struct s2d_camera_desc {
    /** Design size: the world units shown at zoom 1. Default: one to a point of the viewport. If only one is given, the
     * other follows the viewport's shape. */
    float width;
    float height;      /**< The design size's other side, likewise. */
    s2d_rect viewport; /**< Fractions of the target, from its bottom-left. Default: all of it. */
    uint32_t mask;     /**< Draws the nodes whose mask shares a bit with it. Default: 1. */
    s2d_fit fit;       /**< Default: letterbox. */
    int order;         /**< Cameras draw from the lowest order to the highest, and in order of creation within one. */
    s2d_color background; /**< Painted over its part of the target before its nodes. Default: transparent. */
} s2d_camera_desc;

/** The camera that the scene started with. It can be disabled, but not destroyed. */
S2D_API s2d_camera *s2d_scene_camera(s2d_scene *scene);
/** One more camera, owned by the scene. Until its position is set, a camera shows (0, 0) to its design size. */
S2D_API s2d_camera *s2d_camera_create(s2d_scene *scene, const s2d_camera_desc *desc);
/** Lists a scene's cameras in the order in which they draw. Writes at most `capacity` and returns how many there are.
 */
S2D_API size_t s2d_scene_list_cameras(s2d_scene *scene, s2d_camera **cameras, size_t capacity);
/** Ends a camera, as free() ends a pointer. NULL is ignored. */
S2D_API void s2d_camera_destroy(s2d_camera *camera);

/** A disabled camera is not drawn, but still answers questions. */
S2D_API bool s2d_camera_set_enabled(s2d_camera *camera, bool enabled);
/** Whether it is drawn. */
S2D_API bool s2d_camera_get_enabled(s2d_camera *camera);
/** The world point at the view's centre. */
S2D_API bool s2d_camera_set_position(s2d_camera *camera, float x, float y);
/** Its position. */
S2D_API s2d_vec2 s2d_camera_get_position(s2d_camera *camera);
/** 2 magnifies, about the centre. Above 0. */
S2D_API bool s2d_camera_set_zoom(s2d_camera *camera, float zoom);
/** Its zoom. */
S2D_API float s2d_camera_get_zoom(s2d_camera *camera);
/** Drags the world by a distance in the window, such as the mouse's motion. The position stops at the camera's limits.
 */
S2D_API bool s2d_camera_pan(s2d_camera *camera, float x, float y);
/** Sets the zoom, and keeps what is under a window point there as far as the camera's limits allow. Zooming out stops
 * where the view would outgrow them. */
S2D_API bool s2d_camera_zoom_at(s2d_camera *camera, float zoom, float x, float y);
/** The camera turns clockwise, so the picture turns the other way. */
S2D_API bool s2d_camera_set_rotation(s2d_camera *camera, float degrees);
/** Its rotation. */
S2D_API float s2d_camera_get_rotation(s2d_camera *camera);
/** As in s2d_camera_desc. */
S2D_API bool s2d_camera_set_design_size(s2d_camera *camera, float width, float height);
/** The design size in effect: a side that follows the viewport has its present length. */
S2D_API s2d_vec2 s2d_camera_get_design_size(s2d_camera *camera);
/** Fractions of the target, from its bottom-left. It may reach outside the target. */
S2D_API bool s2d_camera_set_viewport(s2d_camera *camera, s2d_rect viewport);
/** Its viewport. */
S2D_API s2d_rect s2d_camera_get_viewport(s2d_camera *camera);
/** Draws the nodes whose mask shares a bit with this one. 0 draws none. */
S2D_API bool s2d_camera_set_mask(s2d_camera *camera, uint32_t mask);
/** Its mask. */
S2D_API uint32_t s2d_camera_get_mask(s2d_camera *camera);
/** How the design size is fitted into the viewport. */
S2D_API bool s2d_camera_set_fit(s2d_camera *camera, s2d_fit fit);
/** Its fit. */
S2D_API s2d_fit s2d_camera_get_fit(s2d_camera *camera);
/** A higher order draws later, on top. */
S2D_API bool s2d_camera_set_order(s2d_camera *camera, int order);
/** Its order. */
S2D_API int s2d_camera_get_order(s2d_camera *camera);
/** As in s2d_camera_desc. */
S2D_API bool s2d_camera_set_background(s2d_camera *camera, s2d_color color);
/** Its background. */
S2D_API s2d_color s2d_camera_get_background(s2d_camera *camera);

/** From world to view. */
S2D_API s2d_affine s2d_camera_get_view_transform(s2d_camera *camera);
/** The part of view space that shows: all of it, unless the fit cuts edges off. To lay a HUD out, see pin.h. */
S2D_API s2d_rect s2d_camera_get_view_rect(s2d_camera *camera);
/** Where that part is in the window, by its top-left corner. */
S2D_API s2d_rect s2d_camera_get_window_rect(s2d_camera *camera);
/** The upright world rectangle around all four corners of the view. */
S2D_API s2d_rect s2d_camera_get_world_bounds(s2d_camera *camera);

/** A world point in view space. */
S2D_API s2d_vec2 s2d_camera_world_to_view(s2d_camera *camera, float x, float y);
/** A view point in the world. */
S2D_API s2d_vec2 s2d_camera_view_to_world(s2d_camera *camera, float x, float y);
/** A view point in the window. */
S2D_API s2d_vec2 s2d_camera_view_to_window(s2d_camera *camera, float x, float y);
/** A window point in view space. */
S2D_API s2d_vec2 s2d_camera_window_to_view(s2d_camera *camera, float x, float y);
/** A world point in the window. */
S2D_API s2d_vec2 s2d_camera_world_to_window(s2d_camera *camera, float x, float y);
/** A window point, such as the mouse, in the world. */
S2D_API s2d_vec2 s2d_camera_window_to_world(s2d_camera *camera, float x, float y);
/** Where the camera draws a node's local point, with parallax and interpolation. */
S2D_API s2d_vec2 s2d_camera_node_to_view(s2d_camera *camera, s2d_node node, float x, float y);
/** Writes the node's local point that the camera draws at a view point. Fails under a scale of zero. */
S2D_API bool s2d_camera_view_to_node(s2d_camera *camera, s2d_node node, float x, float y, s2d_vec2 *local);

/** Lists, in draw order, every drawable node that overlaps the view, and none whose bounding box in view space misses
 * it. What a clip rectangle hides wholly is left out, and what a filter may carry into the view is not. A repeated node
 * is listed once. Writes at most `capacity` and returns how many there are. */
S2D_API size_t s2d_camera_list_visible(s2d_camera *camera, s2d_node *nodes, size_t capacity);

S2D_END_DECLS

#endif
