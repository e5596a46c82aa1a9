/** @file
 * Shapes: nodes that draw a filled or stroked outline, with edges smoothed over one pixel at any scale.
 *
 * A rectangle or an ellipse fills the node's size, and its anchor starts at the centre. The points of a polyline or a
 * polygon are in the node's space. A polyline starts with a white stroke of width 1, and the rest with a white fill. */
#ifndef SCENE2D_SHAPE_H
#define SCENE2D_SHAPE_H

#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** What a shape's outline is. */
typedef enum s2d_shape_type {
    S2D_SHAPE_RECT,     /**< Rounded, if it has a corner radius. */
    S2D_SHAPE_ELLIPSE,  /**< Or a circle. */
    S2D_SHAPE_POLYLINE, /**< Or a line. It may cross itself, and has no fill. */
    S2D_SHAPE_POLYGON   /**< Convex or concave, in either direction. */
} s2d_shape_type;

/** How a stroke turns a corner. */
typedef enum s2d_join {
    S2D_JOIN_MITER, /**< To a point, within the miter limit. */
    S2D_JOIN_ROUND, /**< In an arc. */
    S2D_JOIN_BEVEL  /**< Cut straight across. */
} s2d_join;

/** How a stroke ends: at its last point, or half its width beyond. */
typedef enum s2d_cap {
    S2D_CAP_BUTT,  /**< Flat, at the point. */
    S2D_CAP_ROUND, /**< In a half circle about the point. */
    S2D_CAP_SQUARE /**< Flat, half its width beyond the point. */
} s2d_cap;

/** Options for s2d_shape_set_stroke_style(). */
typedef struct s2d_stroke_style {
    s2d_join join;     /**< Default: miter. */
    s2d_cap cap;       /**< Default: butt. */
    float miter_limit; /**< A miter longer than so many widths becomes a bevel. From 1 to 1000. Default: 4. */
    bool in_pixels;    /**< The width is in the target's pixels, whatever the scale and zoom. */
} s2d_stroke_style;

/** A hole in a polygon. */
typedef struct s2d_hole {
    const s2d_vec2 *points; /**< Its outline in the node's space, in either direction. */
    size_t point_count;     /**< The length of `points`. */
} s2d_hole;

/** How a gradient spreads. */
typedef enum s2d_gradient_type {
    S2D_GRADIENT_LINEAR, /**< Along the line from `from` to `to`. */
    S2D_GRADIENT_RADIAL  /**< Outwards from `from`, as far as `to`. It is stretched as the shape's box is. */
} s2d_gradient_type;

/** A colour at a place in a gradient. */
typedef struct s2d_gradient_stop {
    float position;  /**< From 0 to 1, and no less than the one before. If all are 0, they are spread evenly. */
    s2d_color color; /**< Colours blend premultiplied, so a transparent one does not darken its neighbours. */
} s2d_gradient_stop;

/** Colours that blend across a shape, in 256 steps that are filtered. Its ends go on beyond it. */
typedef struct s2d_gradient {
    const s2d_gradient_stop *stops; /**< Required. */
    size_t stop_count;              /**< From 2 to 256. */
    s2d_gradient_type type;         /**< Default: linear. */
    /** From (0, 0) at the bottom-left of the box around the outline to (1, 1) at its top-right, so that it follows the
     * shape's size. Default, if both are zero: from the top to the bottom, or from the centre to the sides. */
    s2d_vec2 from;
    s2d_vec2 to; /**< Likewise. */
} s2d_gradient;

/** A rectangle. */
S2D_API s2d_node s2d_shape_create_rect(s2d_node parent, float width, float height);
/** A rectangle with a corner radius. */
S2D_API s2d_node s2d_shape_create_rounded_rect(s2d_node parent, float width, float height, float radius);
/** An ellipse. */
S2D_API s2d_node s2d_shape_create_ellipse(s2d_node parent, float width, float height);
/** An ellipse whose sides are both twice the radius. */
S2D_API s2d_node s2d_shape_create_circle(s2d_node parent, float radius);
/** A polyline of two points. */
S2D_API s2d_node s2d_shape_create_line(s2d_node parent, float x0, float y0, float x1, float y1);
/** An open polyline through a copy of the points. There may be none yet. */
S2D_API s2d_node s2d_shape_create_polyline(s2d_node parent, const s2d_vec2 *points, size_t count);
/** A polygon through a copy of the points. Fails, naming two edges, if its outline crosses itself. It may touch
 * itself. Repeated points and parts with no area are allowed, and fill nothing. */
S2D_API s2d_node s2d_shape_create_polygon(s2d_node parent, const s2d_vec2 *points, size_t count);
/** What its outline is. */
S2D_API s2d_shape_type s2d_shape_get_type(s2d_node shape);

/** Replaces the points of a polyline or a polygon. A polyline allocates only when it has more than ever before. */
S2D_API bool s2d_shape_set_points(s2d_node shape, const s2d_vec2 *points, size_t count);
/** How many points it has. */
S2D_API size_t s2d_shape_count_points(s2d_node shape);
/** Its points, borrowed until they are set again. */
S2D_API const s2d_vec2 *s2d_shape_get_points(s2d_node shape);
/** Replaces a polygon's holes with a copy of these, which are stroked too. Fails, naming the hole, if one crosses
 * itself, another or the outline, and if one is outside the polygon or inside another. They may touch. New points for
 * the polygon must fit its holes likewise. */
S2D_API bool s2d_shape_set_holes(s2d_node polygon, const s2d_hole *holes, size_t count);
/** How many holes it has. */
S2D_API size_t s2d_shape_count_holes(s2d_node shape);
/** One of them, from 0. Its points are borrowed until the holes or the points are set again. */
S2D_API s2d_hole s2d_shape_get_hole(s2d_node shape, size_t index);
/** Joins a polyline's last point to its first. */
S2D_API bool s2d_shape_set_closed(s2d_node polyline, bool closed);
/** Whether its outline is a loop, as that of all but a polyline always is. */
S2D_API bool s2d_shape_get_closed(s2d_node shape);
/** Rounds a rectangle's corners. At most half of the shorter side takes effect. */
S2D_API bool s2d_shape_set_corner_radius(s2d_node rect, float radius);
/** Its corner radius, as it was set. */
S2D_API float s2d_shape_get_corner_radius(s2d_node shape);

/** The colour inside the outline, which the node's colour multiplies. An alpha of 0 is no fill. */
S2D_API bool s2d_shape_set_fill(s2d_node shape, s2d_color color);
/** Its fill. */
S2D_API s2d_color s2d_shape_get_fill(s2d_node shape);
/** Fills it with a copy of a gradient, or with none for NULL. The fill's colour, white at first, multiplies it. It
 * breaks no batch. A material sees it as the frame, with its position in `uv.x`. */
S2D_API bool s2d_shape_set_fill_gradient(s2d_node shape, const s2d_gradient *gradient);
/** That of its fill, defaults filled in, or NULL. It is borrowed until it is set again. */
S2D_API const s2d_gradient *s2d_shape_get_fill_gradient(s2d_node shape);
/** A band centred on the outline, over the fill. A width of 0 is no stroke. One thinner than a pixel fades. A
 * translucent one blends once, even where it crosses itself. */
S2D_API bool s2d_shape_set_stroke(s2d_node shape, float width, s2d_color color);
/** The width of its stroke. */
S2D_API float s2d_shape_get_stroke_width(s2d_node shape);
/** The colour of its stroke. */
S2D_API s2d_color s2d_shape_get_stroke_color(s2d_node shape);
/** The same as s2d_shape_set_fill_gradient(), for the stroke. Where that crosses itself, a translucent stop blends
 * twice. */
S2D_API bool s2d_shape_set_stroke_gradient(s2d_node shape, const s2d_gradient *gradient);
/** That of its stroke, defaults filled in, or NULL. It is borrowed until it is set again. */
S2D_API const s2d_gradient *s2d_shape_get_stroke_gradient(s2d_node shape);
/** The stroke's joins, caps and unit. NULL is the default. */
S2D_API bool s2d_shape_set_stroke_style(s2d_node shape, const s2d_stroke_style *style);
/** The style of its stroke, defaults filled in. */
S2D_API s2d_stroke_style s2d_shape_get_stroke_style(s2d_node shape);

S2D_END_DECLS

#endif
