/* The public side of shapes. */
#include "assets/store.h"
#include "base/search.h"
#include "nodes/shapes/figure.h"
#include "scene/kinds.h"

#include <scene2d/transform.h>

#include <string.h>

enum { MOST_POINTS = 1 << 24, DEFAULT_MITER_LIMIT = 4, MOST_MITER_LIMIT = 1000 };

static s2d_figure *figure_of(s2d_node node, const char *call) {
    return s2d_data_of_kind(node, s2d_shape_kind(), call);
}

static bool check_length(float length, const char *what, const char *call) {
    if (!isfinite(length)) {
        return s2d_fail_not_finite(call);
    }
    return length >= 0 || s2d_fail(call, "the %s is %g, but must not be negative", what, length);
}

static bool check_points(const s2d_vec2 *points, size_t count, size_t known, const char *call) {
    if (count > 0 && !points) {
        return s2d_fail_null(call, "point pointer");
    }
    if (count > MOST_POINTS) {
        return s2d_fail(call, "%zu points are too many: a shape takes %d", count, MOST_POINTS);
    }
    for (size_t i = known; i < count; i++) {
        if (!s2d_finite2(points[i].x, points[i].y)) {
            return s2d_fail(call, "point %zu is NaN or infinite", i);
        }
    }
    return true;
}

static s2d_figure new_figure(s2d_node parent, s2d_shape_type type) {
    const s2d_color white = {255, 255, 255, 255};
    const bool line = type == S2D_SHAPE_POLYLINE;
    return (s2d_figure){.allocator = &parent.scene->assets->hooks.allocator,
                        .type = type,
                        .closed = !line,
                        .fill = line ? (s2d_color){0} : white,
                        .stroke = white,
                        .stroke_width = line ? 1 : 0,
                        .style = {.miter_limit = DEFAULT_MITER_LIMIT}};
}

static s2d_node create_sized(s2d_node parent, s2d_shape_type type, s2d_vec2 size, float radius, const char *call) {
    s2d_figure figure = new_figure(parent, type);
    figure.corner_radius = radius;
    return check_length(radius, "radius", call) ? s2d_spawn_centered(parent, s2d_shape_kind(), &figure, size, call)
                                                : (s2d_node){0};
}

static s2d_node create_path(s2d_node parent, s2d_shape_type type, const s2d_vec2 *points, size_t count,
                            const char *call) {
    s2d_figure figure = new_figure(parent, type);
    if (!check_points(points, count, 0, call) || !s2d_figure_set_points(&figure, points, count, 0, call)) {
        s2d_figure_free(&figure);
        return (s2d_node){0};
    }
    const s2d_node node = s2d_spawn_centered(parent, s2d_shape_kind(), &figure, (s2d_vec2){0, 0}, call);
    if (!node.scene) {
        s2d_figure_free(&figure);
        return node;
    }
    s2d_node_set_anchor(node, 0, 0);
    return node;
}

s2d_node s2d_shape_create_rect(s2d_node parent, float width, float height) {
    return S2D_ALIVE(parent) ? create_sized(parent, S2D_SHAPE_RECT, (s2d_vec2){width, height}, 0, __func__)
                             : (s2d_node){0};
}

s2d_node s2d_shape_create_rounded_rect(s2d_node parent, float width, float height, float radius) {
    return S2D_ALIVE(parent) ? create_sized(parent, S2D_SHAPE_RECT, (s2d_vec2){width, height}, radius, __func__)
                             : (s2d_node){0};
}

s2d_node s2d_shape_create_ellipse(s2d_node parent, float width, float height) {
    return S2D_ALIVE(parent) ? create_sized(parent, S2D_SHAPE_ELLIPSE, (s2d_vec2){width, height}, 0, __func__)
                             : (s2d_node){0};
}

s2d_node s2d_shape_create_circle(s2d_node parent, float radius) {
    return S2D_ALIVE(parent) && check_length(radius, "radius", __func__)
               ? create_sized(parent, S2D_SHAPE_ELLIPSE, (s2d_vec2){2 * radius, 2 * radius}, 0, __func__)
               : (s2d_node){0};
}

s2d_node s2d_shape_create_line(s2d_node parent, float x0, float y0, float x1, float y1) {
    const s2d_vec2 ends[2] = {{x0, y0}, {x1, y1}};
    return S2D_ALIVE(parent) ? create_path(parent, S2D_SHAPE_POLYLINE, ends, 2, __func__) : (s2d_node){0};
}

s2d_node s2d_shape_create_polyline(s2d_node parent, const s2d_vec2 *points, size_t count) {
    return S2D_ALIVE(parent) ? create_path(parent, S2D_SHAPE_POLYLINE, points, count, __func__) : (s2d_node){0};
}

s2d_node s2d_shape_create_polygon(s2d_node parent, const s2d_vec2 *points, size_t count) {
    return S2D_ALIVE(parent) ? create_path(parent, S2D_SHAPE_POLYGON, points, count, __func__) : (s2d_node){0};
}

s2d_shape_type s2d_shape_get_type(s2d_node shape) {
    const s2d_figure *figure = figure_of(shape, __func__);
    return figure ? figure->type : S2D_SHAPE_RECT;
}

bool s2d_shape_set_points(s2d_node shape, const s2d_vec2 *points, size_t count) {
    s2d_figure *figure = figure_of(shape, __func__);
    const size_t common = !figure || !points || count > MOST_POINTS ? 0
                          : count < figure->points.count            ? count
                                                                    : figure->points.count;
    const size_t kept = common ? s2d_count_same_bytes((const char *)figure->points.items, (const char *)points,
                                                      common * sizeof *points) /
                                     sizeof *points
                               : 0;
    if (!figure || !check_points(points, count, kept, __func__)) {
        return false;
    }
    if (figure->type != S2D_SHAPE_POLYLINE && figure->type != S2D_SHAPE_POLYGON) {
        return s2d_fail(__func__, "a rectangle or an ellipse has no points: set the node's size");
    }
    const bool same = count == figure->points.count && kept == count;
    return same || (s2d_figure_set_points(figure, points, count, kept, __func__) && s2d_node_invalidate(shape));
}

size_t s2d_shape_count_points(s2d_node shape) {
    const s2d_figure *figure = figure_of(shape, __func__);
    return figure ? figure->points.count : 0;
}

const s2d_vec2 *s2d_shape_get_points(s2d_node shape) {
    const s2d_figure *figure = figure_of(shape, __func__);
    return figure ? figure->points.items : NULL;
}

static bool check_holes(const s2d_hole *holes, size_t count, const char *call) {
    if (count > 0 && !holes) {
        return s2d_fail_null(call, "hole array");
    }
    if (count > MOST_POINTS) {
        return s2d_fail(call, "%zu holes are too many: a shape takes %d", count, MOST_POINTS);
    }
    for (size_t i = 0, left = MOST_POINTS; i < count; left -= holes[i++].point_count) {
        if (holes[i].point_count > left) {
            return s2d_fail(call, "the holes have too many points: they may have %d in all", MOST_POINTS);
        }
        if (holes[i].point_count > 0 && !holes[i].points) {
            return s2d_fail(call, "hole %zu has NULL for its points", i);
        }
        for (size_t k = 0; k < holes[i].point_count; k++) {
            if (!s2d_finite2(holes[i].points[k].x, holes[i].points[k].y)) {
                return s2d_fail(call, "point %zu of hole %zu is NaN or infinite", k, i);
            }
        }
    }
    return true;
}

bool s2d_shape_set_holes(s2d_node polygon, const s2d_hole *holes, size_t count) {
    s2d_figure *figure = figure_of(polygon, __func__);
    if (figure && figure->type != S2D_SHAPE_POLYGON) {
        return s2d_fail(__func__, "only a polygon has holes: make one, or clip this shape by an inverted mask");
    }
    return figure && check_holes(holes, count, __func__) && s2d_figure_set_holes(figure, holes, count, __func__) &&
           s2d_node_invalidate(polygon);
}

size_t s2d_shape_count_holes(s2d_node shape) {
    const s2d_figure *figure = figure_of(shape, __func__);
    return figure ? s2d_figure_count_holes(figure) : 0;
}

s2d_hole s2d_shape_get_hole(s2d_node shape, size_t index) {
    const s2d_figure *figure = figure_of(shape, __func__);
    const bool found =
        figure && (index < s2d_figure_count_holes(figure) ||
                   s2d_fail(__func__, "there is no hole %zu: it has %zu", index, s2d_figure_count_holes(figure)));
    return found ? s2d_figure_hole(figure, index) : (s2d_hole){0};
}

bool s2d_shape_set_closed(s2d_node polyline, bool closed) {
    s2d_figure *figure = figure_of(polyline, __func__);
    if (!figure || figure->closed == closed) {
        return figure != NULL;
    }
    if (figure->type != S2D_SHAPE_POLYLINE) {
        return s2d_fail(__func__, "only a polyline can be open");
    }
    figure->closed = closed;
    return s2d_node_invalidate(polyline);
}

bool s2d_shape_get_closed(s2d_node shape) {
    const s2d_figure *figure = figure_of(shape, __func__);
    return figure && figure->closed;
}

bool s2d_shape_set_corner_radius(s2d_node rect, float radius) {
    s2d_figure *figure = figure_of(rect, __func__);
    if (!figure || !check_length(radius, "radius", __func__)) {
        return false;
    }
    if (figure->type != S2D_SHAPE_RECT) {
        return s2d_fail(__func__, "only a rectangle has a corner radius");
    }
    const bool same = figure->corner_radius == radius;
    figure->corner_radius = radius;
    return same || s2d_node_invalidate(rect);
}

float s2d_shape_get_corner_radius(s2d_node shape) {
    const s2d_figure *figure = figure_of(shape, __func__);
    return figure ? figure->corner_radius : 0;
}

bool s2d_shape_set_fill(s2d_node shape, s2d_color color) {
    s2d_figure *figure = figure_of(shape, __func__);
    if (!figure) {
        return false;
    }
    if (figure->type == S2D_SHAPE_POLYLINE && color.a > 0) {
        return s2d_fail(__func__, "a polyline has no inside to fill: set its stroke, or make a polygon");
    }
    const bool same = !memcmp(&figure->fill, &color, sizeof color);
    figure->fill = color;
    return same || s2d_node_invalidate(shape);
}

s2d_color s2d_shape_get_fill(s2d_node shape) {
    const s2d_figure *figure = figure_of(shape, __func__);
    return figure ? figure->fill : (s2d_color){0};
}

bool s2d_shape_set_stroke(s2d_node shape, float width, s2d_color color) {
    s2d_figure *figure = figure_of(shape, __func__);
    if (!figure || !check_length(width, "width", __func__)) {
        return false;
    }
    const bool same = figure->stroke_width == width && !memcmp(&figure->stroke, &color, sizeof color);
    figure->stroke_width = width;
    figure->stroke = color;
    return same || s2d_node_invalidate(shape);
}

float s2d_shape_get_stroke_width(s2d_node shape) {
    const s2d_figure *figure = figure_of(shape, __func__);
    return figure ? figure->stroke_width : 0;
}

s2d_color s2d_shape_get_stroke_color(s2d_node shape) {
    const s2d_figure *figure = figure_of(shape, __func__);
    return figure ? figure->stroke : (s2d_color){0};
}

bool s2d_shape_set_fill_gradient(s2d_node shape, const s2d_gradient *gradient) {
    s2d_figure *figure = figure_of(shape, __func__);
    if (figure && gradient && figure->type == S2D_SHAPE_POLYLINE) {
        return s2d_fail(__func__, "a polyline has no inside to fill: set its stroke's gradient, or make a polygon");
    }
    return figure && s2d_ramp_replace(shape.scene->assets, &figure->fill_ramp, gradient, __func__) &&
           s2d_node_invalidate(shape);
}

const s2d_gradient *s2d_shape_get_fill_gradient(s2d_node shape) {
    const s2d_figure *figure = figure_of(shape, __func__);
    return figure && figure->fill_ramp ? &figure->fill_ramp->gradient : NULL;
}

bool s2d_shape_set_stroke_gradient(s2d_node shape, const s2d_gradient *gradient) {
    s2d_figure *figure = figure_of(shape, __func__);
    return figure && s2d_ramp_replace(shape.scene->assets, &figure->stroke_ramp, gradient, __func__) &&
           s2d_node_invalidate(shape);
}

const s2d_gradient *s2d_shape_get_stroke_gradient(s2d_node shape) {
    const s2d_figure *figure = figure_of(shape, __func__);
    return figure && figure->stroke_ramp ? &figure->stroke_ramp->gradient : NULL;
}

static bool check_style(const s2d_stroke_style *style, const char *call) {
    if ((unsigned)style->join > S2D_JOIN_BEVEL) {
        return s2d_fail(call, "%d is not an s2d_join", (int)style->join);
    }
    if ((unsigned)style->cap > S2D_CAP_SQUARE) {
        return s2d_fail(call, "%d is not an s2d_cap", (int)style->cap);
    }
    return (style->miter_limit >= 1 && style->miter_limit <= MOST_MITER_LIMIT) ||
           s2d_fail(call, "the miter limit is %g, but must be from 1 to %d", style->miter_limit, MOST_MITER_LIMIT);
}

bool s2d_shape_set_stroke_style(s2d_node shape, const s2d_stroke_style *style) {
    s2d_figure *figure = figure_of(shape, __func__);
    s2d_stroke_style given = style ? *style : (s2d_stroke_style){0};
    given.miter_limit = given.miter_limit != 0 ? given.miter_limit : DEFAULT_MITER_LIMIT;
    if (!figure || !check_style(&given, __func__)) {
        return false;
    }
    const s2d_stroke_style old = figure->style;
    figure->style = given;
    return (old.join == given.join && old.cap == given.cap && old.miter_limit == given.miter_limit &&
            old.in_pixels == given.in_pixels) ||
           s2d_node_invalidate(shape);
}

s2d_stroke_style s2d_shape_get_stroke_style(s2d_node shape) {
    const s2d_figure *figure = figure_of(shape, __func__);
    return figure ? figure->style : (s2d_stroke_style){0};
}
