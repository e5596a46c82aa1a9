#include "frame/placing.h"

s2d_placed_space s2d_place_space(const s2d_camera *camera, uint32_t space) {
    const s2d_space_view *view = &camera->visible->views.items[space];
    s2d_wide_affine from_view = S2D_WIDE_IDENTITY;
    s2d_wide_invert(view->to_view, &from_view);
    const s2d_wide_point centre =
        s2d_wide_apply(&from_view, (view->shown.x0 + view->shown.x1) / 2, (view->shown.y0 + view->shown.y1) / 2);
    const s2d_wide_point in_lattice = s2d_wide_apply_linear(&view->to_lattice, centre);
    const s2d_wide_point home_copy = {s2d_view_repeats_on(view, 0) ? floor(in_lattice.x) : 0,
                                      s2d_view_repeats_on(view, 1) ? floor(in_lattice.y) : 0};
    const s2d_wide_point home = s2d_copy_offset(view, home_copy.x, home_copy.y);
    /* A whole number, which leaves whole-numbered corners exact. */
    const s2d_vec2 origin = {(float)round(centre.x - home.x), (float)round(centre.y - home.y)};
    const s2d_wide_affine to_view =
        s2d_wide_multiply(view->to_view, (s2d_wide_affine){1, 0, 0, 1, origin.x + home.x, origin.y + home.y});
    return (s2d_placed_space){view,
                              {.origin = origin,
                               .to_pixels = s2d_narrow(s2d_wide_multiply(camera->drawn.layout.view_to_pixels, to_view)),
                               .steps = {s2d_narrow_point(view->steps[0]), s2d_narrow_point(view->steps[1])}},
                              home_copy};
}

/* A period far below a pixel would ask for more copies than any GPU draws. The middle ones are kept. */
static s2d_copies capped(s2d_camera *camera, s2d_copies copies) {
    enum { MOST_A_SIDE = 512, MOST = MOST_A_SIDE * MOST_A_SIDE };
    if (copies.count[0] * copies.count[1] <= MOST) {
        return copies;
    }
    if (!camera->warned_of_repeats) {
        camera->warned_of_repeats = true;
        s2d_log(&camera->scene->assets->hooks, S2D_LOG_WARNING,
                "a repeat has more than %d copies in view, and only those are drawn: use a longer period", MOST);
    }
    for (int axis = 0; axis < 2; axis++) {
        const double kept = fmin(copies.count[axis], floor(MOST / fmin(copies.count[1 - axis], MOST_A_SIDE)));
        copies.first[axis] += floor((copies.count[axis] - kept) / 2);
        copies.count[axis] = kept;
    }
    return copies;
}

s2d_draw_copies s2d_copies_of(s2d_camera *camera, const s2d_placed_space *space, s2d_box box) {
    if (space->view->shape != S2D_VIEW_REPEATED) {
        const uint32_t count = space->view->shape != S2D_VIEW_NOTHING;
        return (s2d_draw_copies){.columns = count, .rows = count};
    }
    const s2d_copies copies = capped(camera, s2d_view_copies(space->view, box));
    if (!isfinite(copies.first[0] + copies.first[1])) {
        return (s2d_draw_copies){.columns = 0};
    }
    return (s2d_draw_copies){
        {(float)(copies.first[0] - space->home_copy.x), (float)(copies.first[1] - space->home_copy.y)},
        (uint32_t)copies.count[0],
        (uint32_t)copies.count[1]};
}

s2d_wide_box s2d_box_in_pixels(const s2d_camera *camera, uint32_t space, s2d_box box, double slack) {
    const s2d_space_view *view = &camera->visible->views.items[space];
    if (view->shape == S2D_VIEW_REPEATED) {
        return s2d_widen_box(S2D_ENDLESS_BOX);
    }
    const s2d_wide_affine to_pixels = s2d_wide_multiply(camera->drawn.layout.view_to_pixels, view->to_view);
    const s2d_wide_box exact = s2d_wide_apply_box(&to_pixels, s2d_widen_box(box));
    return (s2d_wide_box){exact.x0 - slack, exact.y0 - slack, exact.x1 + slack, exact.y1 + slack};
}

/* As a rasteriser decides it, after rounding the edge to its grid. */
static int pixel_between(double edge, int low, int high) {
    const double grid = 256;
    return (int)fmin(fmax(ceil(round(edge * grid) / grid - 0.5), low), high);
}

s2d_pixel_box s2d_pixels_within(s2d_pixel_box outer, s2d_wide_box box) {
    const int x = pixel_between(box.x0, outer.x0, outer.x1);
    const int y = pixel_between(box.y0, outer.y0, outer.y1);
    return (s2d_pixel_box){x, y, pixel_between(box.x1, x, outer.x1), pixel_between(box.y1, y, outer.y1)};
}

s2d_pixel_box s2d_pixels_of_view(const s2d_camera *camera) {
    enum { FAR = 1 << 24 };
    const s2d_layout *layout = &camera->drawn.layout;
    return s2d_pixels_within((s2d_pixel_box){-FAR, -FAR, FAR, FAR},
                             s2d_wide_apply_box(&layout->view_to_pixels, layout->shown));
}
