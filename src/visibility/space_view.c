#include "visibility/space_view.h"

/* What merely touches the view's edge must not count as inside because of a rounding. */
static s2d_wide_box shrunk(s2d_wide_box box) {
    const double x = (box.x1 - box.x0) * 1e-7;
    const double y = (box.y1 - box.y0) * 1e-7;
    return (s2d_wide_box){box.x0 + x, box.y0 + y, box.x1 - x, box.y1 - y};
}

static bool find_lattice(s2d_space_view *view) {
    s2d_wide_point *steps = view->steps;
    /* Nested repeats can be turned onto one line. Only one of them then counts. */
    const double lengths = hypot(steps[0].x, steps[0].y) * hypot(steps[1].x, steps[1].y);
    if (fabs(steps[0].x * steps[1].y - steps[0].y * steps[1].x) < lengths * 1e-6) {
        steps[1] = (s2d_wide_point){0, 0};
    }
    const s2d_wide_point across = s2d_view_repeats_on(view, 0) ? steps[0] : (s2d_wide_point){steps[1].y, -steps[1].x};
    const s2d_wide_point up = s2d_view_repeats_on(view, 1) ? steps[1] : (s2d_wide_point){-steps[0].y, steps[0].x};
    return s2d_wide_invert((s2d_wide_affine){across.x, across.y, up.x, up.y, 0, 0}, &view->to_lattice);
}

s2d_space_view s2d_view_space(const s2d_layout *layout, const s2d_drawn_space *drawn, float pixel_margin) {
    const s2d_wide_box shown = s2d_grown_by_pixels(layout, layout->shown, drawn->margin);
    s2d_space_view view = {.shown = shrunk(shown),
                           .seen = shrunk(s2d_wide_intersection(shown, drawn->clip)),
                           .pixel = {1 / layout->view_to_pixels.a, 1 / layout->view_to_pixels.d},
                           .pixel_margin = pixel_margin,
                           .to_view = s2d_wide_multiply(layout->world_to_view, drawn->to_world)};
    s2d_wide_affine from_view;
    if (!s2d_wide_invert(view.to_view, &from_view)) {
        return (s2d_space_view){.shape = S2D_VIEW_NOTHING};
    }
    const bool upright = (from_view.b == 0 && from_view.c == 0) || (from_view.a == 0 && from_view.d == 0);
    view.shape = upright ? S2D_VIEW_UPRIGHT : S2D_VIEW_TURNED;
    view.box = s2d_box_intersection(s2d_box_around(s2d_wide_apply_box(&from_view, view.seen)), drawn->own_clip);
    if (!s2d_wide_box_has_area(view.seen) || s2d_box_is_empty(view.box)) {
        view.box = S2D_EMPTY_BOX;
        view.seen = s2d_widen_box(S2D_EMPTY_BOX);
    }

    for (int axis = 0; axis < 2; axis++) {
        view.steps[axis] =
            s2d_wide_apply_linear(&from_view, s2d_wide_apply_linear(&layout->world_to_view, drawn->steps[axis]));
    }
    if ((s2d_view_repeats_on(&view, 0) || s2d_view_repeats_on(&view, 1)) && find_lattice(&view)) {
        const s2d_wide_affine view_to_lattice = s2d_wide_multiply(view.to_lattice, from_view);
        view.in_lattice = s2d_wide_apply_box(&view_to_lattice, view.shown);
        view.shape = S2D_VIEW_REPEATED;
    }
    view.outer = pixel_margin > 0 ? s2d_view_grown(&view, pixel_margin).box : view.box;
    return view;
}

s2d_space_view s2d_view_grown(const s2d_space_view *view, float pixels) {
    s2d_space_view grown = *view;
    s2d_wide_affine m;
    if (view->box.x0 > view->box.x1 || !s2d_wide_invert(view->to_view, &m)) {
        return grown;
    }
    const double x = fabs(pixels * view->pixel.x);
    const double y = fabs(pixels * view->pixel.y);
    const s2d_wide_point by = {fabs(m.a) * x + fabs(m.c) * y, fabs(m.b) * x + fabs(m.d) * y};
    m = view->to_lattice;
    grown.shown = s2d_wide_box_grown(view->shown, x, y);
    grown.seen = s2d_wide_box_grown(view->seen, x, y);
    grown.box = s2d_box_around(s2d_wide_box_grown(s2d_widen_box(view->box), by.x, by.y));
    grown.in_lattice =
        s2d_wide_box_grown(view->in_lattice, fabs(m.a) * by.x + fabs(m.c) * by.y, fabs(m.b) * by.x + fabs(m.d) * by.y);
    return grown;
}

bool s2d_space_view_equal(const s2d_space_view *a, const s2d_space_view *b) {
    return a->shape == b->shape && s2d_wide_equal(&a->to_view, &b->to_view) && s2d_wide_box_equal(a->shown, b->shown) &&
           s2d_wide_box_equal(a->seen, b->seen) && s2d_box_equal(a->box, b->box) && s2d_box_equal(a->outer, b->outer) &&
           s2d_wide_equal(&a->to_lattice, &b->to_lattice) && s2d_view_repeats_on(a, 0) == s2d_view_repeats_on(b, 0) &&
           s2d_view_repeats_on(a, 1) == s2d_view_repeats_on(b, 1);
}

s2d_copies s2d_view_copies(const s2d_space_view *view, s2d_box box) {
    const s2d_wide_box original = s2d_wide_apply_box(&view->to_lattice, s2d_widen_box(box));
    const double above[2] = {view->in_lattice.x0 - original.x1, view->in_lattice.y0 - original.y1};
    const double below[2] = {view->in_lattice.x1 - original.x0, view->in_lattice.y1 - original.y0};
    s2d_copies copies = {{0, 0}, {0, 0}};
    for (int axis = 0; axis < 2; axis++) {
        if (s2d_view_repeats_on(view, axis)) {
            copies.first[axis] = floor(above[axis]) + 1;
            copies.count[axis] = fmax(ceil(below[axis]) - copies.first[axis], 0);
        } else {
            copies.count[axis] = above[axis] < 0 && 0 < below[axis];
        }
    }
    return copies.count[0] > 0 && copies.count[1] > 0 ? copies : (s2d_copies){{0, 0}, {0, 0}};
}

s2d_wide_point s2d_copy_offset(const s2d_space_view *view, double column, double row) {
    return (s2d_wide_point){column * view->steps[0].x + row * view->steps[1].x,
                            column * view->steps[0].y + row * view->steps[1].y};
}

s2d_box s2d_view_box_for_copy(const s2d_space_view *view, double column, double row) {
    const s2d_wide_point offset = s2d_copy_offset(view, column, row);
    return s2d_box_around(s2d_wide_box_moved(s2d_widen_box(view->box), -offset.x, -offset.y));
}

bool s2d_copies_overlap(const s2d_space_view *view, s2d_box box) {
    const double period = 1 + 1e-6;
    const s2d_wide_box extent = s2d_wide_apply_box(&view->to_lattice, s2d_widen_box(box));
    return (s2d_view_repeats_on(view, 0) && !(extent.x1 - extent.x0 <= period)) ||
           (s2d_view_repeats_on(view, 1) && !(extent.y1 - extent.y0 <= period));
}

/* Whether the quad's box in view space overlaps the view. */
static bool shows(const s2d_space_view *view, const s2d_corners *quad, s2d_wide_point offset) {
    enum { PAST_EVERY_EDGE = 15 };
    unsigned edges = 0;
    for (int i = 0; i < 4; i++) {
        const s2d_wide_point at = s2d_wide_apply(&view->to_view, quad->at[i].x + offset.x, quad->at[i].y + offset.y);
        edges |= (at.x > view->seen.x0 ? 1U : 0) | (at.x < view->seen.x1 ? 2U : 0) | (at.y > view->seen.y0 ? 4U : 0) |
                 (at.y < view->seen.y1 ? 8U : 0);
    }
    return edges == PAST_EVERY_EDGE;
}

static bool a_copy_shows(const s2d_space_view *view, const s2d_corners *quad) {
    enum { FEW = 16 }; /* among more, one is all but sure to */
    const s2d_copies copies = s2d_view_copies(view, s2d_corners_box(quad));
    if (copies.count[0] * copies.count[1] > FEW) {
        return view->box.x0 <= view->box.x1;
    }
    for (int row = 0; row < (int)copies.count[1]; row++) {
        for (int column = 0; column < (int)copies.count[0]; column++) {
            const double x = copies.first[0] + column, y = copies.first[1] + row;
            if (s2d_box_overlaps(s2d_corners_box(quad), s2d_view_box_for_copy(view, x, y)) &&
                shows(view, quad, s2d_copy_offset(view, x, y))) {
                return true;
            }
        }
    }
    return false;
}

bool s2d_view_sees(const s2d_space_view *view, const s2d_corners *quad) {
    switch (view->shape) {
    case S2D_VIEW_UPRIGHT:
        return s2d_box_overlaps(s2d_corners_box(quad), view->box);
    case S2D_VIEW_TURNED:
        return s2d_box_overlaps(s2d_corners_box(quad), view->box) && shows(view, quad, (s2d_wide_point){0, 0});
    case S2D_VIEW_REPEATED:
        return a_copy_shows(view, quad);
    default:
        return false;
    }
}
