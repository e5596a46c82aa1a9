#include "frame/draw_calls.h"

#include "batch/prepare.h"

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

static void count_copies(s2d_draw_calls *calls, const s2d_space_view *view, s2d_box box) {
    s2d_draw_call *call = &calls->call;
    call->first_copy = (s2d_vec2){0, 0};
    call->columns = call->rows = view->shape != S2D_VIEW_NOTHING;
    if (view->shape == S2D_VIEW_REPEATED) {
        const s2d_copies copies = capped(calls->camera, s2d_view_copies(view, box));
        const bool finite = isfinite(copies.first[0] + copies.first[1]);
        call->first_copy =
            (s2d_vec2){(float)(copies.first[0] - calls->home_copy.x), (float)(copies.first[1] - calls->home_copy.y)};
        call->columns = finite ? (uint32_t)copies.count[0] : 0;
        call->rows = finite ? (uint32_t)copies.count[1] : 0;
    }
}

/* A call draws all its quads for one copy before the next. That keeps the paint order only while copies do not
 * overlap, so the run is cut where they would. Returns the box around what is left of it. */
static s2d_box cut_before_overlap(const s2d_camera *camera, const s2d_space_view *view, s2d_run *run) {
    s2d_box box = s2d_listed_box(camera, run->first);
    for (uint32_t count = 1; count < run->count; count++) {
        const s2d_box wider = s2d_box_union(box, s2d_listed_box(camera, run->first + count));
        if (s2d_copies_overlap(view, wider)) {
            run->count = count;
            break;
        }
        box = wider;
    }
    return box;
}

static s2d_draw_calls calls_of(s2d_camera *camera, size_t first, size_t end) {
    const s2d_run *runs = camera->list->runs.items;
    return (s2d_draw_calls){.camera = camera,
                            .next = first < end ? runs + first : NULL,
                            .end = first < end ? runs + end : NULL,
                            .call.run.space = UINT32_MAX};
}

s2d_draw_calls s2d_camera_calls(s2d_camera *camera) {
    return calls_of(camera, 0, camera->list->picture_runs);
}

static size_t first_mask_run_from(const s2d_draw_list *list, uint32_t slot) {
    size_t low = list->picture_runs;
    for (size_t high = list->runs.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (list->runs.items[middle].slot < slot) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

s2d_draw_calls s2d_mask_calls(s2d_camera *camera, uint32_t slot) {
    return calls_of(camera, first_mask_run_from(camera->list, slot), first_mask_run_from(camera->list, slot + 1));
}

bool s2d_next_draw_call(s2d_draw_calls *calls) {
    const s2d_camera *camera = calls->camera;
    s2d_run *run = &calls->call.run;
    while (calls->next != calls->end) {
        calls->current = calls->next;
        const s2d_space_view *view = &camera->visible->views.items[calls->current->space];
        if (calls->current->space != run->space) {
            enter_space(calls, view);
        }
        *run = *calls->current;
        run->first += calls->done;
        run->count = s2d_is_on(camera->scene, S2D_OPTIMIZE_BATCHING) ? run->count - calls->done : 1;
        run->slot =
            camera->list->quads.items[run->first] & S2D_POOLED ? run->slot : camera->list->quads.items[run->first];
        count_copies(calls, view,
                     view->shape == S2D_VIEW_REPEATED ? cut_before_overlap(camera, view, run) : S2D_EMPTY_BOX);
        calls->done = (calls->done + run->count) % calls->current->count;
        calls->next += calls->done == 0;
        if (calls->call.columns > 0) {
            return true;
        }
    }
    return false;
}

s2d_draw_call s2d_call_for_box(s2d_camera *camera, uint32_t space, s2d_box box) {
    s2d_draw_calls calls = {.camera = camera, .call.run = {.count = 1, .space = space}};
    enter_space(&calls, &camera->visible->views.items[space]);
    count_copies(&calls, &camera->visible->views.items[space], box);
    return calls.call;
}
