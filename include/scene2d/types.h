/** @file
 * Values, and the handles that every topic shares. */
#ifndef SCENE2D_TYPES_H
#define SCENE2D_TYPES_H

#include <scene2d/api.h>

S2D_BEGIN_DECLS

/** As a number of times: without end. */
#define S2D_FOREVER (-1)

/** A point, a direction or a size. */
typedef struct s2d_vec2 {
    float x, y; /**< Right and up, or a width and a height. */
} s2d_vec2;

/** A corner and a size. The corner is the bottom-left one, or the top-left one in an image or a window, where y runs
 * down. */
typedef struct s2d_rect {
    float x, y; /**< The corner. */
    float w, h; /**< The width and the height. */
} s2d_rect;

/** A colour with straight alpha. */
typedef struct s2d_color {
    uint8_t r, g, b; /**< Red, green and blue, from 0 to 255. */
    uint8_t a;       /**< From 0, which is transparent, to 255. */
} s2d_color;

/** x' = a x + c y + tx, y' = b x + d y + ty. */
typedef struct s2d_affine {
    float a, b;   /**< Where the x axis goes. */
    float c, d;   /**< Where the y axis goes. */
    float tx, ty; /**< Where the origin goes. */
} s2d_affine;

/** Owns textures and frames. See assets.h. */
typedef struct s2d_assets s2d_assets;
/** Pixels that can be drawn. See assets.h. */
typedef struct s2d_texture s2d_texture;
/** A picture inside a texture. See assets.h. */
typedef struct s2d_frame s2d_frame;
/** A tree of nodes and its cameras. See scene.h. */
typedef struct s2d_scene s2d_scene;
/** A view of a scene. See camera.h. */
typedef struct s2d_camera s2d_camera;

/** Names a node. Passed by value; {0} is the null node. A destroyed node's handle never names another node. */
typedef struct s2d_node {
    s2d_scene *scene;           /**< That the node is in. */
    uint32_t index, generation; /**< Private. Compare nodes with s2d_node_equal(). */
} s2d_node;

/** An opaque colour. */
S2D_API s2d_color s2d_rgb(uint8_t r, uint8_t g, uint8_t b);
/** A colour with straight alpha. */
S2D_API s2d_color s2d_rgba(uint8_t r, uint8_t g, uint8_t b, uint8_t a);

/** The rectangle with two opposite corners, in any order, as those of a drag. */
S2D_API s2d_rect s2d_rect_from_corners(s2d_vec2 a, s2d_vec2 b);
/** Whether a point is inside. Of two rectangles that share an edge, a point on it is in the one that starts there. */
S2D_API bool s2d_rect_contains(s2d_rect rect, float x, float y);
/** Whether two rectangles share some area. To touch is not enough. */
S2D_API bool s2d_rect_overlaps(s2d_rect a, s2d_rect b);

/** The transform that changes nothing. */
S2D_API s2d_affine s2d_affine_identity(void);
/** The transform that applies `inner` first and `outer` second. */
S2D_API s2d_affine s2d_affine_multiply(s2d_affine outer, s2d_affine inner);
/** Writes the inverse. Fails for a transform that flattens the plane, such as a scale of zero. */
S2D_API bool s2d_affine_invert(s2d_affine transform, s2d_affine *inverse);
/** Where a transform takes a point. */
S2D_API s2d_vec2 s2d_affine_apply(s2d_affine transform, float x, float y);
/** The upright rectangle around a transformed one. */
S2D_API s2d_rect s2d_affine_apply_rect(s2d_affine transform, s2d_rect rect);

S2D_END_DECLS

#endif
