/* A shape's properties. One that its type lacks can be set only to what it reads as. */
#include "nodes/shapes/figure.h"
#include "scene/property_rows.h"

#include <string.h>

#define FIGURE ((const s2d_figure *)data)

static bool is_path(s2d_shape_type type) {
    return type == S2D_SHAPE_POLYLINE || type == S2D_SHAPE_POLYGON;
}

/* It keeps its stroke, and what else the new type has too, but for points, which need not make a polygon. */
static bool change_type(s2d_node node, s2d_figure *figure, s2d_shape_type type) {
    s2d_figure old = *figure;
    const bool line = type == S2D_SHAPE_POLYLINE;
    if (type == old.type) {
        return true;
    }
    *figure = (s2d_figure){.allocator = old.allocator,
                           .type = type,
                           .closed = !line,
                           .fill = line                             ? (s2d_color){0}
                                   : old.type == S2D_SHAPE_POLYLINE ? (s2d_color){255, 255, 255, 255}
                                                                    : old.fill,
                           .fill_ramp = line ? NULL : old.fill_ramp,
                           .stroke = old.stroke,
                           .stroke_ramp = old.stroke_ramp,
                           .stroke_width = line && old.stroke_width == 0 ? 1 : old.stroke_width,
                           .style = old.style};
    s2d_ramp_hold(figure->fill_ramp);
    s2d_ramp_hold(figure->stroke_ramp);
    s2d_figure_free(&old);
    return s2d_node_invalidate(node);
}

static s2d_variant_list holes_of(s2d_node node, const s2d_figure *figure) {
    const size_t count = s2d_figure_count_holes(figure);
    s2d_hole *holes = count ? s2d_lend(node, count, sizeof *holes) : NULL;
    for (size_t i = 0; holes && i < count; i++) {
        holes[i] = s2d_figure_hole(figure, i);
    }
    return (s2d_variant_list){holes, count};
}

static bool has_holes(s2d_node node, const void *data) {
    (void)node;
    return s2d_figure_count_holes(FIGURE) > 0;
}

static bool saves_closed(s2d_node node, const void *data) {
    (void)node;
    return FIGURE->type == S2D_SHAPE_POLYLINE && FIGURE->closed;
}

static bool saves_fill(s2d_node node, const void *data) {
    (void)node;
    const s2d_color initial = FIGURE->type == S2D_SHAPE_POLYLINE ? (s2d_color){0} : (s2d_color){255, 255, 255, 255};
    return memcmp(&FIGURE->fill, &initial, sizeof initial) != 0;
}

static bool saves_stroke_width(s2d_node node, const void *data) {
    (void)node;
    return FIGURE->stroke_width != (FIGURE->type == S2D_SHAPE_POLYLINE ? 1.0F : 0.0F);
}

/* clang-format off */
#define S2D_STRUCT s2d_hole
static const s2d_property_desc hole_members[] = {
    S2D_MEMBER(points, LIST, "points", .count_offset = offsetof(s2d_hole, point_count),
               S2D_ITEM(VEC2, s2d_vec2, .name = "point"))};
#undef S2D_STRUCT

#define S2D_STRUCT s2d_gradient_stop
static const s2d_property_desc stop_members[] = {
    S2D_MEMBER(position, FLOAT, "position", S2D_FRACTION),
    S2D_MEMBER(color, COLOR, "color")};
#undef S2D_STRUCT

#define S2D_STRUCT s2d_gradient
static const s2d_property_desc gradient_members[] = {
    S2D_MEMBER(type, ENUM, "type", S2D_NAMES("linear", "radial")),
    S2D_MEMBER(from, VEC2, "from"),
    S2D_MEMBER(to, VEC2, "to"),
    S2D_MEMBER(stops, LIST, "stops", .count_offset = offsetof(s2d_gradient, stop_count),
               S2D_ITEM(RECORD, s2d_gradient_stop, .name = "stop", S2D_MEMBERS(stop_members)))};
#undef S2D_STRUCT

#define S2D_STRUCT s2d_stroke_style
static const s2d_property_desc style_members[] = {
    S2D_MEMBER(join, ENUM, "join", S2D_NAMES("miter", "round", "bevel")),
    S2D_MEMBER(cap, ENUM, "cap", S2D_NAMES("butt", "round", "square")),
    S2D_MEMBER(miter_limit, FLOAT, "miter-limit", .min = 1, .max = 1000),
    S2D_MEMBER(in_pixels, BOOL, "in-pixels")};

#define ROWS(ROW) \
    ROW(type, ENUM, s2d_shape_get_type(node), change_type(node, data, (s2d_shape_type)value), \
        "type", S2D_NAMES("rect", "ellipse", "polyline", "polygon")) \
    ROW(points, LIST, ((s2d_variant_list){FIGURE->points.items, FIGURE->points.count}), \
        !(value.count || is_path(FIGURE->type)) || s2d_shape_set_points(node, value.items, value.count), \
        "points", S2D_ITEM(VEC2, s2d_vec2, .name = "point")) \
    ROW(holes, LIST, holes_of(node, data), \
        !(value.count || FIGURE->rings) || s2d_shape_set_holes(node, value.items, value.count), \
        "holes", S2D_ITEM(RECORD, s2d_hole, .name = "hole", S2D_MEMBERS(hole_members)), .should_save = has_holes) \
    ROW(closed, BOOL, s2d_shape_get_closed(node), s2d_shape_set_closed(node, value), \
        "closed", .initial.boolean = true, .should_save = saves_closed) \
    ROW(corner_radius, FLOAT, s2d_shape_get_corner_radius(node), \
        value == FIGURE->corner_radius || s2d_shape_set_corner_radius(node, value), "corner-radius", S2D_NOT_NEGATIVE) \
    ROW(fill, COLOR, s2d_shape_get_fill(node), s2d_shape_set_fill(node, value), \
        "fill", S2D_WHITE, .should_save = saves_fill) \
    ROW(fill_gradient, RECORD, s2d_shape_get_fill_gradient(node), s2d_shape_set_fill_gradient(node, value), \
        "fill-gradient", S2D_RECORD(s2d_gradient, gradient_members)) \
    ROW(stroke_width, FLOAT, s2d_shape_get_stroke_width(node), s2d_shape_set_stroke(node, value, FIGURE->stroke), \
        "stroke-width", S2D_NOT_NEGATIVE, .should_save = saves_stroke_width) \
    ROW(stroke_color, COLOR, s2d_shape_get_stroke_color(node), \
        s2d_shape_set_stroke(node, FIGURE->stroke_width, value), "stroke-color", S2D_WHITE) \
    ROW(stroke_gradient, RECORD, s2d_shape_get_stroke_gradient(node), s2d_shape_set_stroke_gradient(node, value), \
        "stroke-gradient", S2D_RECORD(s2d_gradient, gradient_members)) \
    ROW(stroke_style, RECORD, &FIGURE->style, s2d_shape_set_stroke_style(node, value), "stroke-style", \
        S2D_RECORD(s2d_stroke_style, style_members), .initial.record = &(const s2d_stroke_style){.miter_limit = 4})
S2D_DEFINE_ROWS(s2d_shape_rows, ROWS)
