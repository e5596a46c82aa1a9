/* The shape as a node kind. */
#include "nodes/shapes/figure.h"

#include "base/error.h"
#include "batch/isolation.h"
#include "scene/bounds.h"

#include <scene2d/transform.h>

#include <string.h>

/* A path with no more points is emitted whole, and so is never asked for again because the camera moved. */
enum { MOST_POINTS_EMITTED_WHOLE = 256 };

static bool fills_size(const s2d_figure *figure) {
    return figure->type == S2D_SHAPE_RECT || figure->type == S2D_SHAPE_ELLIPSE;
}

static bool has_stroke(const s2d_figure *figure) {
    return figure->stroke_width > 0 && figure->stroke.a > 0;
}

/* How far from the outline the stroke may lie, in the unit of its width. */
static float reach_of(const s2d_figure *figure) {
    const bool mitered = figure->style.join == S2D_JOIN_MITER && figure->points.count > 2;
    const bool squared = figure->style.cap == S2D_CAP_SQUARE && !fills_size(figure);
    const float widths = s2d_max(mitered ? figure->style.miter_limit : 1, squared ? sqrtf(2) : 1);
    return has_stroke(figure) ? widths * figure->stroke_width / 2 : 0;
}

/* How far it may be drawn beyond its bounds: by its soft edge, which sharp corners lengthen, and a stroke in pixels. */
static float pixel_margin_of(const s2d_figure *figure) {
    const float soft_edge = figure->points.count > 2 ? s2d_max(figure->style.miter_limit, 4) : 2;
    return soft_edge + (figure->style.in_pixels ? reach_of(figure) * (fills_size(figure) ? 2.0F : 1.0F) : 0);
}

static s2d_box outline_box(s2d_node node, const s2d_figure *figure) {
    const s2d_vec2 size = s2d_node_get_size(node);
    s2d_box box = fills_size(figure) ? (s2d_box){0, 0, size.x, size.y} : S2D_EMPTY_BOX;
    if (figure->edges.items > 0) {
        return s2d_root_box(&figure->edges);
    }
    for (size_t i = 0; i < figure->points.count; i++) {
        box = s2d_box_with_point(box, figure->points.items[i]);
    }
    return box;
}

static s2d_rect bounds(s2d_node node, const void *data) {
    const s2d_figure *figure = data;
    s2d_set_pixel_margin(node.scene, node.index, pixel_margin_of(figure));
    return s2d_rect_of_box(s2d_box_grown(outline_box(node, figure), figure->style.in_pixels ? 0 : reach_of(figure)));
}

/* For s2d_quad_point(). The bounds have room for any miter. Across a straight line, the stroke is all that there is. */
static s2d_rect material_box(const s2d_pen *pen, s2d_node node, const s2d_figure *figure) {
    const s2d_rect box = s2d_rect_of_box(outline_box(node, figure));
    const float unit = figure->style.in_pixels ? (float)s2d_most_stretch(&pen->from_pixels) : 1;
    const float least = has_stroke(figure) ? figure->stroke_width * unit : 0;
    const s2d_vec2 size = {s2d_max(box.w, least), s2d_max(box.h, least)};
    return (s2d_rect){box.x + (box.w - size.x) / 2, box.y + (box.h - size.y) / 2, size.x, size.y};
}

static s2d_rounded rounded_of(s2d_node node, const s2d_figure *figure) {
    const s2d_vec2 size = s2d_node_get_size(node);
    const float radius = s2d_min(figure->corner_radius, s2d_min(size.x, size.y) / 2);
    return (s2d_rounded){size, figure->type == S2D_SHAPE_ELLIPSE ? (s2d_vec2){size.x / 2, size.y / 2}
                                                                 : (s2d_vec2){radius, radius}};
}

static void keep_to_view(s2d_pen *pen, s2d_node node, const s2d_figure *figure) {
    const s2d_rect all = s2d_node_get_local_bounds(node);
    if (all.w > 0 && all.h > 0) {
        /* The visible rectangle ends at the bounds, which leave out what is measured in pixels. */
        const double pixels = pixel_margin_of(figure);
        pen->visible = s2d_box_grown(s2d_box_of_rect(s2d_geometry_get_visible_rect(pen->geometry)),
                                     (float)(pixels * s2d_most_stretch(&pen->from_pixels)));
    }
}

static bool is_partly_seen(const s2d_pen *pen, const s2d_figure *figure) {
    return figure->edges.items > 0 && s2d_is_on(pen->geometry->scene, S2D_OPTIMIZE_SPATIAL_INDEX) &&
           !s2d_box_contains(pen->visible, s2d_root_box(&figure->edges));
}

/* Strokes each stretch that is near the view as an open path, whose ends are out of sight. */
static void stroke_in_view(s2d_pen *pen, const s2d_figure *figure) {
    const size_t count = figure->points.count;
    const s2d_box near = s2d_box_grown(pen->visible, figure->style.in_pixels ? 0 : reach_of(figure));
    s2d_path path = {figure->points.items, .total = count};
    size_t wrapped = 0; /* edges at the start that go with those at the end */
    for (s2d_item_range edges = {0}; s2d_box_tree_next(&figure->edges, near, &edges);) {
        if (figure->closed && edges.first == 0 && edges.end < count &&
            !s2d_box_is_empty(s2d_box_intersection(*s2d_leaf_box(&figure->edges, count - 1), near))) {
            wrapped = edges.end;
            continue;
        }
        path.first = edges.first;
        path.closed = figure->closed && edges.end - edges.first == count;
        path.count = edges.end - edges.first +
                     (edges.end < count                ? 1
                      : figure->closed && !path.closed ? 1 + wrapped
                                                       : 0);
        s2d_stroke_path(pen, &path, figure->stroke_width, &figure->style);
    }
}

static void use_ramp(s2d_pen *pen, s2d_node node, const s2d_figure *figure, const s2d_ramp *ramp) {
    pen->gradient = ramp ? s2d_place_ramp(ramp, fills_size(figure) ? s2d_rect_of_box(outline_box(node, figure))
                                                                   : material_box(pen, node, figure))
                         : (s2d_placed_gradient){0};
}

static void fill(s2d_pen *pen, s2d_node node, s2d_figure *figure) {
    pen->color = figure->fill;
    use_ramp(pen, node, figure, figure->fill_ramp);
    if (figure->fill.a > 0 && fills_size(figure)) {
        s2d_fill_rounded(pen, rounded_of(node, figure));
    } else if (figure->fill.a > 0 && figure->rings) {
        s2d_fill_polygon(pen, &figure->polygon, figure->rings->points, NULL);
    } else if (figure->fill.a > 0 && !(is_partly_seen(pen, figure) && s2d_fill_cropped(pen, figure))) {
        s2d_fill_polygon(pen, &figure->polygon, figure->points.items, NULL);
    }
}

static void stroke(s2d_pen *pen, s2d_node node, const s2d_figure *figure) {
    pen->color = s2d_knock_out(pen->geometry, figure->stroke);
    use_ramp(pen, node, figure, figure->stroke_ramp);
    if (has_stroke(figure) && fills_size(figure)) {
        s2d_stroke_rounded(pen, rounded_of(node, figure), figure->stroke_width, &figure->style);
    } else if (has_stroke(figure) && is_partly_seen(pen, figure)) {
        stroke_in_view(pen, figure);
    } else if (has_stroke(figure)) {
        const size_t count = figure->points.count;
        s2d_stroke_path(pen, &(s2d_path){figure->points.items, count, 0, count, figure->closed}, figure->stroke_width,
                        &figure->style);
    }
    for (size_t ring = 1; has_stroke(figure) && figure->rings && ring < figure->rings->count; ring++) {
        const size_t first = figure->rings->ends[ring - 1];
        const size_t count = figure->rings->ends[ring] - first;
        s2d_stroke_path(pen, &(s2d_path){figure->rings->points + first, count, 0, count, true}, figure->stroke_width,
                        &figure->style);
    }
}

/* The fill and then the stroke. False if that lets one part show through another. */
static bool paint_directly(s2d_pen *pen, s2d_node node, s2d_figure *figure) {
    const bool shows_through = s2d_shows_through(pen->geometry);
    if (shows_through && figure->fill.a > 0 && has_stroke(figure)) {
        return false;
    }
    fill(pen, node, figure);
    const uint32_t filled = pen->geometry->mesh->count;
    stroke(pen, node, figure);
    const bool may_cross =
        figure->points.count > (figure->closed ? 1U : 2U) && (shows_through || figure->stroke.a < UINT8_MAX);
    return !may_cross || !s2d_quads_overlap(pen->geometry, filled);
}

static void paint_isolated(s2d_pen *pen, s2d_node node, s2d_figure *figure) {
    s2d_isolate(pen->geometry);
    if (figure->stroke.a == UINT8_MAX) {
        fill(pen, node, figure);
        stroke(pen, node, figure);
    } else {
        /* The stroke knocks out only itself. */
        stroke(pen, node, figure);
        s2d_geometry_set_operator(pen->geometry, S2D_OP_UNDER, 0);
        fill(pen, node, figure);
    }
}

static void emit(s2d_node node, void *data, s2d_geometry *geometry) {
    s2d_figure *figure = data;
    s2d_pen pen;
    if (!s2d_pen_start(&pen, geometry)) {
        return;
    }
    if (figure->edges.items > 0) {
        keep_to_view(&pen, node, figure);
    }
    if (geometry->material && !fills_size(figure)) {
        s2d_geometry_set_material_box(geometry, material_box(&pen, node, figure));
    }
    geometry->composited = true;
    pen.scalable = fills_size(figure);
    if (!paint_directly(&pen, node, figure)) {
        paint_isolated(&pen, node, figure);
    }
    geometry->mesh->most_scaling = pen.scalable ? 0.995F * S2D_LEEWAY : 1;
    geometry->mesh->least_scaling = 1 / geometry->mesh->most_scaling;
}

static void index_edges(s2d_figure *figure, size_t count, size_t kept) {
    const s2d_vec2 *points = figure->points.items;
    const bool resumes = s2d_box_tree_resize(&figure->edges, count) && kept > 0;
    const size_t first = resumes ? (kept - 1) / S2D_LEAF_ITEMS * S2D_LEAF_ITEMS : 0;
    for (size_t i = first; i < count; i++) {
        s2d_box *leaf = s2d_leaf_box(&figure->edges, i);
        *leaf = s2d_box_with_point(s2d_box_with_point(i % S2D_LEAF_ITEMS ? *leaf : S2D_EMPTY_BOX, points[i]),
                                   points[i + 1 < count ? i + 1 : 0]);
    }
    s2d_box_tree_refit(&figure->edges, first, count);
}

/* One block, of which the caller fills in the points and the ends. */
static s2d_rings *allocate_rings(const s2d_figure *figure, size_t count, size_t total, size_t **ends,
                                 s2d_vec2 **points) {
    s2d_rings *rings =
        s2d_allocate(figure->allocator, 1, sizeof *rings + count * sizeof **ends + total * sizeof **points);
    if (rings) {
        *ends = (size_t *)(rings + 1);
        *points = (s2d_vec2 *)(*ends + count);
        *rings = (s2d_rings){*points, *ends, count};
    }
    return rings;
}

static s2d_hole hole_of(const s2d_figure *figure, const s2d_hole *holes, size_t index) {
    return holes ? holes[index] : s2d_figure_hole(figure, index);
}

/* Cuts up an outline with `holes`, or with the figure's own for NULL. On failure there is nothing to free. */
static bool build(const s2d_figure *figure, s2d_hole outline, const s2d_hole *holes, size_t count, s2d_rings **rings,
                  s2d_polygon *polygon, const char *call) {
    if (count == 0) {
        return s2d_polygon_build(figure->allocator, outline.points, outline.point_count, polygon, call);
    }
    size_t total = outline.point_count;
    for (size_t i = 0; i < count; i++) {
        total += hole_of(figure, holes, i).point_count;
    }
    size_t *ends = NULL;
    s2d_vec2 *points = NULL;
    *rings = allocate_rings(figure, count + 1, total, &ends, &points);
    if (!*rings) {
        return s2d_fail_within(call);
    }
    for (size_t i = 0, end = 0; i <= count; i++) {
        const s2d_hole ring = i > 0 ? hole_of(figure, holes, i - 1) : outline;
        if (ring.point_count > 0) {
            memcpy(points + end, ring.points, ring.point_count * sizeof *points);
        }
        ends[i] = end += ring.point_count;
    }
    if (s2d_polygon_build_rings(figure->allocator, *rings, polygon, call)) {
        return true;
    }
    s2d_free(figure->allocator, *rings);
    return false;
}

static void replace_polygon(s2d_figure *figure, s2d_rings *rings, const s2d_polygon *polygon) {
    s2d_free(figure->allocator, figure->rings);
    s2d_polygon_free(figure->allocator, &figure->polygon);
    figure->rings = rings;
    figure->polygon = *polygon;
}

bool s2d_figure_set_holes(s2d_figure *figure, const s2d_hole *holes, size_t count, const char *call) {
    s2d_rings *rings = NULL;
    s2d_polygon polygon;
    if (!build(figure, (s2d_hole){figure->points.items, figure->points.count}, holes, count, &rings, &polygon, call)) {
        return false;
    }
    replace_polygon(figure, rings, &polygon);
    return true;
}

/* It gets the holes of `model`, which may be itself. */
static bool set_outline(s2d_figure *figure, const s2d_figure *model, const s2d_vec2 *points, size_t count, size_t kept,
                        const char *call) {
    s2d_rings *rings = NULL;
    s2d_polygon polygon = {0};
    if (figure->type == S2D_SHAPE_POLYGON &&
        !build(model, (s2d_hole){points, count}, NULL, s2d_figure_count_holes(model), &rings, &polygon, call)) {
        return false;
    }
    const size_t indexed = count > MOST_POINTS_EMITTED_WHOLE ? count : 0;
    if (!s2d_box_tree_reserve(figure->allocator, &figure->edges, indexed) ||
        !S2D_RESERVE(figure->allocator, &figure->points, count)) {
        s2d_free(figure->allocator, rings);
        s2d_polygon_free(figure->allocator, &polygon);
        return s2d_fail_within(call);
    }
    if (count > kept) {
        memmove(figure->points.items + kept, points + kept, (count - kept) * sizeof *points);
    }
    figure->points.count = count;
    index_edges(figure, indexed, kept);
    replace_polygon(figure, rings, &polygon);
    return true;
}

bool s2d_figure_set_points(s2d_figure *figure, const s2d_vec2 *points, size_t count, size_t kept, const char *call) {
    return set_outline(figure, figure, points, count, kept, call);
}

void s2d_figure_free(s2d_figure *figure) {
    S2D_FREE_ARRAY(figure->allocator, &figure->points);
    S2D_FREE_ARRAY(figure->allocator, &figure->edges.boxes);
    replace_polygon(figure, NULL, &(s2d_polygon){0});
    s2d_ramp_drop(figure->fill_ramp);
    s2d_ramp_drop(figure->stroke_ramp);
}

static bool deepen(s2d_node copy, void *data) {
    (void)copy;
    s2d_figure *figure = data;
    const s2d_figure original = *figure;
    figure->points.items = NULL;
    figure->points.count = figure->points.capacity = 0;
    figure->polygon = (s2d_polygon){0};
    figure->edges = (s2d_box_tree){0};
    figure->rings = NULL;
    s2d_ramp_hold(figure->fill_ramp);
    s2d_ramp_hold(figure->stroke_ramp);
    if (set_outline(figure, &original, original.points.items, original.points.count, 0, "its points")) {
        return true;
    }
    s2d_figure_free(figure);
    return false;
}

static void destroy(void *data) {
    s2d_figure_free(data);
}

const s2d_kind *s2d_shape_kind(void) {
    static const s2d_kind kind = {.name = "shape",
                                  .data_size = sizeof(s2d_figure),
                                  .built_in = true,
                                  .keeps_geometry = true,
                                  .bounds = bounds,
                                  .emit = emit,
                                  .clone = deepen,
                                  .destroy = destroy};
    return &kind;
}
