#include "frame/multiply.h"

#include "frame/groups.h"

bool s2d_add_multiplied_run(s2d_planner *planner, const s2d_run *run) {
    if (run->count == 1 && planner->camera->visible->views.items[run->space].shape != S2D_VIEW_REPEATED) {
        return s2d_add_run(planner, run);
    }
    const s2d_pass outside = planner->pass;
    const s2d_pixel_box box = s2d_pixels_of_runs(planner, run, run + 1, outside.scissor);
    s2d_patch patch = s2d_patch_over(box);
    patch.slot = run->slot;
    patch.op = S2D_OP_REMOVE_WHITE;
    if (!s2d_draw_aside(planner, box, (s2d_color){255, 255, 255, 0})) {
        return false;
    }
    planner->pass.opaque = true;
    if (!s2d_add_run(planner, run)) {
        return false;
    }
    s2d_break_batch(planner, S2D_DRAW_BLEND);
    if (!s2d_add_patch(planner, &patch)) {
        return false;
    }
    patch.op = S2D_OP_MULTIPLY;
    return s2d_show_layer(planner, &patch, &outside, S2D_DRAW_BLEND);
}
