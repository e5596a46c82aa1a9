/** @file
 * Filters: changes to the finished picture of a camera or a subtree, one after another. A filter is plain data.
 *
 *     s2d_camera_add_filter(camera, s2d_filter_bloom(6, 0.7f, 1.5f));
 *     s2d_node_add_filter(card, s2d_filter_drop_shadow(3, -4, 2, s2d_rgba(0, 0, 0, 160)));
 *
 * Lengths are in view units for a camera, and in the units of its position for a node. So they follow the window's
 * size, and a shadow keeps its direction while its node turns. Picking, pins and conversions take no notice of
 * filters. To change one over time, tween a path such as "filters.0.radius": see reflection.h. For how a texture is
 * sampled, see s2d_filter in assets.h. */
#ifndef SCENE2D_FILTER_H
#define SCENE2D_FILTER_H

#include <scene2d/material.h>

S2D_BEGIN_DECLS

/** The most filters on one camera or node. */
#define S2D_MAX_FILTERS 16

/** What a filter does. Each has a function below that fills in the fields named here. */
typedef enum s2d_filter_type {
    S2D_FILTER_TYPE_BLUR,         /**< `radius`. */
    S2D_FILTER_TYPE_BLOOM,        /**< `radius`, `threshold` and `amount`. */
    S2D_FILTER_TYPE_COLOR_MATRIX, /**< `matrix` and `amount`. */
    S2D_FILTER_TYPE_COLOR_TABLE,  /**< `table` and `amount`. */
    S2D_FILTER_TYPE_VIGNETTE,     /**< `amount`, `threshold` and `color`. */
    S2D_FILTER_TYPE_DROP_SHADOW,  /**< `offset`, `radius`, `color` and `amount`. */
    S2D_FILTER_TYPE_GLOW,         /**< `radius`, `color` and `amount`. */
    S2D_FILTER_TYPE_PIXELATE,     /**< `radius` is the side of a block. */
    S2D_FILTER_TYPE_MATERIAL      /**< `material`, with `radius` for its padding. */
} s2d_filter_type;

/** A filter. Its fields have no defaults: start from one of the functions below. One that would change nothing, such as
 * a blur with a radius of 0, costs nothing. */
typedef struct s2d_filter_desc {
    s2d_filter_type type; /**< Which of the other fields count. */
    /** How strong it is, from 0 to 1. Bloom, a drop shadow and a glow may go higher. */
    float amount;
    float radius;           /**< Not negative. For a blur it is the standard deviation, as in CSS. */
    float threshold;        /**< From 0 to 1: the brightness at which bloom begins, or the distance for a vignette. */
    s2d_vec2 offset;        /**< Of a drop shadow, y up. */
    s2d_color color;        /**< Of a vignette, a drop shadow or a glow. */
    float matrix[20];       /**< See s2d_filter_color_matrix(). */
    s2d_texture *table;     /**< Held by the camera or node. */
    s2d_material *material; /**< Likewise. */
} s2d_filter_desc;

/** A Gaussian blur. It costs about the same at any radius. */
S2D_API S2D_NODISCARD s2d_filter_desc s2d_filter_blur(float radius);
/** Blurs what is bright and adds it to the picture. A pixel takes part from not at all, where its brightest channel is
 * at the threshold, to wholly, where that is 1. */
S2D_API S2D_NODISCARD s2d_filter_desc s2d_filter_bloom(float radius, float threshold, float amount);
/** Four rows of five, as in SVG. Each row makes one of red, green, blue and alpha from those four and 1, with straight
 * alpha, from 0 to 1. NULL changes nothing. */
S2D_API S2D_NODISCARD s2d_filter_desc s2d_filter_color_matrix(const float matrix[20]);
/** The colour matrix of CSS's brightness(), contrast() and saturate(), in that order. 1 leaves each as it is. */
S2D_API S2D_NODISCARD s2d_filter_desc s2d_filter_color_grade(float brightness, float contrast, float saturation);
/** Looks each colour up in a picture of N squares of N x N, such as 256 x 16 or 512 x 512. In a square, red rises to
 * the right and green downwards. Blue rises from square to square, row by row. */
S2D_API S2D_NODISCARD s2d_filter_desc s2d_filter_color_table(s2d_texture *table);
/** Fades to black towards the corners of the camera's view, from 0.4 of the way there. */
S2D_API S2D_NODISCARD s2d_filter_desc s2d_filter_vignette(float amount);
/** Puts the picture's blurred shape behind it, moved by x and y. */
S2D_API S2D_NODISCARD s2d_filter_desc s2d_filter_drop_shadow(float x, float y, float radius, s2d_color color);
/** Puts the picture's blurred shape behind it. `amount` multiplies that shape's alpha, so 2 is solid at an edge. */
S2D_API S2D_NODISCARD s2d_filter_desc s2d_filter_glow(float radius, float amount, s2d_color color);
/** Averages the picture in blocks, each a whole number of pixels. They are counted from the view's bottom-left corner,
 * or from the node's own (0, 0). */
S2D_API S2D_NODISCARD s2d_filter_desc s2d_filter_pixelate(float size);
/** Draws the picture with a material. Its frame is the camera's view, or the box around what is in view of the subtree,
 * with `padding` on each side. */
S2D_API S2D_NODISCARD s2d_filter_desc s2d_filter_material(s2d_material *material, float padding);

/** Adds a filter after the camera's others. They change only this camera's picture, with its background. The first
 * camera on a part of the target takes an opaque s2d_draw_desc::background for part of its picture. */
S2D_API bool s2d_camera_add_filter(s2d_camera *camera, s2d_filter_desc filter);
/** Replaces all its filters. A count of 0 ends the filtering. */
S2D_API bool s2d_camera_set_filters(s2d_camera *camera, const s2d_filter_desc *filters, size_t count);
/** Lists its filters, whose textures and materials are borrowed. */
S2D_API size_t s2d_camera_list_filters(s2d_camera *camera, s2d_filter_desc *filters, size_t capacity);

/** Adds a filter after the node's others. While it has any, it is drawn as a group: see clipping.h. Its clip, colour,
 * opacity, blend mode and material apply to the filtered picture, which is kept until the subtree changes. */
S2D_API bool s2d_node_add_filter(s2d_node node, s2d_filter_desc filter);
/** Replaces all its filters. A count of 0 ends the filtering. */
S2D_API bool s2d_node_set_filters(s2d_node node, const s2d_filter_desc *filters, size_t count);
/** Lists its filters, whose textures and materials are borrowed. */
S2D_API size_t s2d_node_list_filters(s2d_node node, s2d_filter_desc *filters, size_t capacity);

S2D_END_DECLS

#endif
