/* Crops a large polygon to the view. Its own triangles will not do, as they may all reach across the view.
 *
 * Each stretch of outline outside the view is replaced by a detour around the view's box. Stretches cannot cross, so
 * the angles that they span are nested. A detour that spans more keeps farther out, and the result is a simple polygon.
 */
#include "base/error.h"
#include "nodes/shapes/figure.h"

/* Spots are in units that make the box reach from -1 to 1. */
typedef struct cropper {
    const s2d_allocator *allocator;
    s2d_spot centre, half;
    S2D_ARRAY(s2d_vec2) points;
    s2d_spot entry, exit;      /* the first, and the latest */
    double angle, first_angle; /* that the outline has gone round the box: since that exit, and before that entry */
    bool failed;
} cropper;

static s2d_spot spot_of(const cropper *crop, s2d_vec2 point) {
    return (s2d_spot){(point.x - crop->centre.x) / crop->half.x, (point.y - crop->centre.y) / crop->half.y};
}

static void add_point(cropper *crop, s2d_vec2 point) {
    crop->failed |= !S2D_PUSH(crop->allocator, &crop->points, point);
}

static void add_spot(cropper *crop, s2d_spot spot, double scale) {
    add_point(crop, s2d_narrow_point((s2d_spot){crop->centre.x + spot.x * scale * crop->half.x,
                                                crop->centre.y + spot.y * scale * crop->half.y}));
}

static void add_corners(cropper *crop, double from, double angle, double scale) {
    const double way = angle < 0 ? -1 : 1;
    const double start = way * from / S2D_QUARTER_TURN;
    for (int i = (int)floor(start + 0.5); i + 0.5 < start + fabs(angle) / S2D_QUARTER_TURN; i++) {
        const double corner = way * (i + 0.5) * S2D_QUARTER_TURN;
        add_spot(crop, (s2d_spot){copysign(1, cos(corner)), copysign(1, sin(corner))}, scale);
    }
}

static void add_detour(cropper *crop, s2d_spot to) {
    const double scale = 1 + fabs(crop->angle);
    add_spot(crop, crop->exit, scale);
    add_corners(crop, atan2(crop->exit.y, crop->exit.x), crop->angle, scale);
    add_spot(crop, to, scale);
}

static void go_round(cropper *crop, s2d_spot from, s2d_spot to) {
    crop->angle += atan2(s2d_spot_cross(from, to), s2d_spot_dot(from, to));
}

static void enter(cropper *crop, s2d_spot at, bool is_first) {
    if (is_first) {
        crop->entry = at;
        crop->first_angle = crop->angle;
    } else {
        add_detour(crop, at);
    }
    add_spot(crop, at, 1);
}

static bool is_inside(s2d_spot spot) {
    return fabs(spot.x) < 1 && fabs(spot.y) < 1;
}

/* Narrows a range of fractions of an edge to where it is inside on one axis. */
static void narrow(double range[2], double from, double step) {
    if (step != 0) {
        range[0] = fmax(range[0], (-copysign(1, step) - from) / step);
        range[1] = fmin(range[1], (copysign(1, step) - from) / step);
    } else if (fabs(from) >= 1) {
        range[1] = -1;
    }
}

static void add_edge(cropper *crop, s2d_vec2 start, s2d_vec2 end) {
    const s2d_spot from = spot_of(crop, start);
    const s2d_spot to = spot_of(crop, end);
    const s2d_spot step = s2d_spot_step(to, from, -1);
    double range[2] = {0, 1};
    narrow(range, from.x, step.x);
    narrow(range, from.y, step.y);
    if (range[0] >= range[1] && !is_inside(from) && !is_inside(to)) {
        go_round(crop, from, to);
        return;
    }
    if (is_inside(from)) {
        add_point(crop, start);
    } else {
        go_round(crop, from, s2d_spot_step(from, step, range[0]));
        enter(crop, s2d_spot_step(from, step, range[0]), crop->points.count == 0);
    }
    if (!is_inside(to)) {
        crop->exit = s2d_spot_step(from, step, range[1]);
        add_spot(crop, crop->exit, 1);
        crop->angle = 0;
        go_round(crop, crop->exit, to);
    }
}

static void crop_outline(cropper *crop, const s2d_figure *figure, s2d_box box) {
    const s2d_vec2 *points = figure->points.items;
    const size_t count = figure->points.count;
    /* Edges whose box is clear of the view go as far round it as their chord does. */
    for (size_t i = 0; i < count && !crop->failed;) {
        const size_t after = i % S2D_LEAF_ITEMS == 0 ? s2d_box_tree_skip(&figure->edges, i, box) : i;
        const size_t next = after > i ? after : i + 1;
        add_edge(crop, points[i], points[next % count]);
        i = next;
    }
    if (crop->points.count == 0) {
        add_corners(crop, 0, fabs(crop->angle) > 1 ? 4 * S2D_QUARTER_TURN : 0, 1);
    } else if (!is_inside(spot_of(crop, points[0]))) {
        crop->angle += crop->first_angle;
        add_detour(crop, crop->entry);
    }
}

bool s2d_fill_cropped(s2d_pen *pen, const s2d_figure *figure) {
    const s2d_box box = pen->visible;
    cropper crop = {figure->allocator,
                    {(box.x0 + (double)box.x1) / 2, (box.y0 + (double)box.y1) / 2},
                    .half = {((double)box.x1 - box.x0) / 2, ((double)box.y1 - box.y0) / 2}};
    if (figure->polygon.sweep.count == 0 || !(crop.half.x > 0 && crop.half.y > 0)) {
        return false;
    }
    /* Rounding may make the cropped outline touch itself, which is no fault of the game's. */
    const s2d_error before = s2d_error_save();
    crop_outline(&crop, figure, box);
    s2d_polygon cropped;
    const bool built =
        !crop.failed && s2d_polygon_build(crop.allocator, crop.points.items, crop.points.count, &cropped, "cropping");
    if (built) {
        s2d_fill_polygon(pen, &cropped, crop.points.items, &figure->polygon);
        s2d_polygon_free(crop.allocator, &cropped);
    } else {
        s2d_error_restore(&before);
    }
    S2D_FREE_ARRAY(crop.allocator, &crop.points);
    return built;
}
