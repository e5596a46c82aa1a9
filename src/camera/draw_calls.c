#include "camera/draw_calls.h"

#include "camera/camera.h"

static void enter_space(s2d_draw_calls *calls, const s2d_space_view *view) {
    s2d_wide_affine from_view = S2D_WIDE_IDENTITY;
    s2d_wide_invert(view->to_view, &from_view);
    const s2d_wide_point centre =
        s2d_wide_apply(&from_view, (view->shown.x0 + view->shown.x1) / 2, (view->shown.y0 + view->shown.y1) / 2);
    const s2d_wide_point in_lattice = s2d_wide_apply_linear(&view->to_lattice, centre);
    calls->home_copy = (s2d_wide_point){s2d_view_repeats_on(view, 0) ? floor(in_lattice.x) : 0,
                                        s2d_view_repeats_on(view, 1) ? floor(in_lattice.y) : 0};
    const s2d_wide_point home = s2d_copy_offset(view, calls->home_copy.x, calls->home_copy.y);

    /* A whole number, which leaves whole-numbered corners exact. */
    const s2d_vec2 origin = {(float)round(centre.x - home.x), (float)round(centre.y - home.y)};
    const s2d_wide_affine to_view =
        s2d_wide_multiply(view->to_view, (s2d_wide_affine){1, 0, 0, 1, origin.x + home.x, origin.y + home.y});
    calls->call.placing = (s2d_space_placing){
        .origin = origin,
        .to_pixels = s2d_narrow(s2d_wide_multiply(calls->camera->drawn.layout.view_to_pixels, to_view)),
        .steps = {s2d_narrow_point(view->steps[0]), s2d_narrow_point(view->steps[1])}};
}

static s2d_box box_of(const s2d_camera *camera, uint32_t position) {
    const uint32_t quad = camera->list.quads.items[position];
    return s2d_corners_box(quad & S2D_POOLED ? &camera->scene->pool.corners[quad & ~S2D_POOLED]
                                             : &camera->scene->nodes.quads[quad]);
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

/* A call draws all its quads for one copy before the next. That keeps the paint order only while copies do not
 * overlap, so the call ends where they would. */
static void repeat(s2d_draw_calls *calls, const s2d_space_view *view) {
    s2d_draw_call *call = &calls->call;
    s2d_box box = box_of(calls->camera, call->run.first);
    uint32_t count = 1;
    for (; count < call->run.count; count++) {
        const s2d_box wider = s2d_box_union(box, box_of(calls->camera, call->run.first + count));
        if (s2d_copies_overlap(view, wider)) {
            break;
        }
        box = wider;
    }
    const s2d_copies copies = capped(calls->camera, s2d_view_copies(view, box));
    const bool finite = isfinite(copies.first[0] + copies.first[1]);
    call->run.count = count;
    call->first_copy =
        (s2d_vec2){(float)(copies.first[0] - calls->home_copy.x), (float)(copies.first[1] - calls->home_copy.y)};
    call->columns = finite ? (uint32_t)copies.count[0] : 0;
    call->rows = finite ? (uint32_t)copies.count[1] : 0;
}

bool s2d_next_draw_call(s2d_draw_calls *calls) {
    const s2d_camera *camera = calls->camera;
    s2d_draw_call *call = &calls->call;
    while (calls->next_run < camera->list.runs.count) {
        const s2d_run run = camera->list.runs.items[calls->next_run];
        const s2d_space_view *view = &camera->sight.views.items[run.space];
        if (calls->next_quad == 0 || run.space != call->run.space) {
            enter_space(calls, view);
        }
        const uint32_t left = run.first + run.count - calls->next_quad;
        call->run =
            (s2d_run){calls->next_quad, s2d_is_on(camera->scene, S2D_OPTIMIZE_BATCHING) ? left : 1, run.space, run.key};
        call->first_copy = (s2d_vec2){0, 0};
        call->columns = call->rows = view->shape != S2D_VIEW_NOTHING;
        if (view->shape == S2D_VIEW_REPEATED) {
            repeat(calls, view);
        }
        calls->next_quad += call->run.count;
        calls->next_run += call->run.count == left;
        if (call->columns > 0) {
            return true;
        }
    }
    return false;
}
