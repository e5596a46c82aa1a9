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
/** A band centred on the outline, over the fill. A width of 0 is no stroke. One thinner than a pixel fades. A
 * translucent one blends once, even where it crosses itself. */
S2D_API bool s2d_shape_set_stroke(s2d_node shape, float width, s2d_color color);
/** The width of its stroke. */
S2D_API float s2d_shape_get_stroke_width(s2d_node shape);
/** The colour of its stroke. */
S2D_API s2d_color s2d_shape_get_stroke_color(s2d_node shape);
/** The stroke's joins, caps and unit. NULL is the default. */
S2D_API bool s2d_shape_set_stroke_style(s2d_node shape, const s2d_stroke_style *style);
/** The style of its stroke, defaults filled in. */
S2D_API s2d_stroke_style s2d_shape_get_stroke_style(s2d_node shape);

S2D_END_DECLS

#endif
