#include "frame/blending.h"

#include "frame/groups.h"

static bool add_multiplied(s2d_planner *planner, const s2d_draw_run *run) {
    if (run->count == 1 && planner->camera->visible->views.items[run->space].shape != S2D_VIEW_REPEATED) {
        return s2d_add_run(planner, run);
    }
    const s2d_pass outside = planner->pass;
    const s2d_pixel_box box = s2d_pixels_of_runs(planner, run, run + 1, outside.scissor);
    s2d_patch patch = s2d_patch_over(box);
    patch.slot = run->slot;
    patch.blending.op = S2D_OP_REMOVE_WHITE;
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
    patch.blending.op = S2D_OP_MULTIPLY;
    return s2d_show_layer(planner, &patch, &outside, S2D_DRAW_BLEND);
}

/* Each sprite by itself, as it may lie over the last. */
static bool add_mixed(s2d_planner *planner, const s2d_draw_run *run) {
    const s2d_pixel_box scissor = planner->pass.scissor;
    const uint32_t *entries = planner->camera->list->entries.items;
    bool added = true;
    for (s2d_draw_run piece = *run; added && piece.first < run->first + run->count; piece.first += piece.count) {
        piece.count = entries[piece.first] & S2D_ENTRY_POOL ? run->first + run->count - piece.first : 1;
        planner->pass.scissor = s2d_pixels_of_runs(planner, &piece, &piece + 1, scissor);
        added = s2d_add_run(planner, &piece);
        s2d_break_batch(planner, S2D_DRAW_BLEND);
    }
    planner->pass.scissor = scissor;
    return added;
}

bool s2d_add_blended_run(s2d_planner *planner, const s2d_draw_run *run) {
    if (run->state.op == S2D_OP_MIX) {
        return add_mixed(planner, run);
    }
    return s2d_multiplies_in_steps(planner, run->state.op) ? add_multiplied(planner, run) : s2d_add_run(planner, run);
}
