#include "frame/transitions.h"

enum { OUTGOING_KEY = 1 }; /* the same for all scenes */

bool s2d_enter_outgoing_picture(s2d_planner *planner, int width, int height) {
    s2d_picture picture;
    if (!s2d_cached_picture(planner, OUTGOING_KEY, (s2d_offscreen_desc){width, height, S2D_OFFSCREEN_EXACT},
                            &picture)) {
        return false;
    }
    s2d_enter_picture(planner, &picture, 0, 0);
    planner->pass.top_down = true;
    return true;
}

static void set_fade(s2d_shading *shading, const s2d_transition *transition) {
    const float progress = transition->progress;
    s2d_set_color(shading, 0, transition->desc.color);
    if (transition->desc.type == S2D_TRANSITION_FADE) {
        s2d_set_vector(shading, 1, s2d_max(1 - 2 * progress, 0), s2d_max(2 * progress - 1, 0), 0, 0);
    } else {
        s2d_set_vector(shading, 1, 1 - progress, progress, 0, 0);
    }
}

static s2d_vec2 way_of(const s2d_transition *transition) {
    static const s2d_vec2 ways[] = {[S2D_TRANSITION_LEFT] = {-1, 0},
                                    [S2D_TRANSITION_RIGHT] = {1, 0},
                                    [S2D_TRANSITION_UP] = {0, 1},
                                    [S2D_TRANSITION_DOWN] = {0, -1}};
    return ways[transition->desc.direction];
}

/* By whole pixels, so that both pictures stay sharp. */
static void set_slide(s2d_shading *shading, const s2d_transition *transition, s2d_vec2 size) {
    const s2d_vec2 way = way_of(transition);
    const s2d_vec2 old = {way.x * roundf(size.x * transition->progress), way.y * roundf(size.y * transition->progress)};
    shading->type = S2D_SHADE_SLIDE;
    s2d_set_vector(shading, 0, old.x, old.y, old.x - way.x * size.x, old.y - way.y * size.y);
    s2d_set_vector(shading, 1, size.x, size.y, 0, 0);
}

static void set_wipe(s2d_shading *shading, const s2d_transition *transition, s2d_vec2 size) {
    const s2d_texture *gradient = transition->desc.gradient;
    const s2d_vec2 way = way_of(transition);
    shading->type = S2D_SHADE_WIPE;
    s2d_set_vector(shading, 1, transition->progress, s2d_max(transition->desc.softness, 1e-4F), 0, 0);
    if (!gradient) {
        s2d_set_vector(shading, 0, way.x / size.x, way.y / size.y, way.x + way.y < 0 ? 1 : 0, 0);
        return;
    }
    s2d_set_vector(shading, 0, 0, 0, 0, 1);
    s2d_read_texture(shading, 0, gradient);
    shading->numbers.mappings[0].scale = (s2d_vec2){(float)gradient->width / size.x, -(float)gradient->height / size.y};
    shading->numbers.mappings[0].offset.y += (float)gradient->height;
}

bool s2d_add_transition(s2d_planner *planner, const s2d_transition *transition, const s2d_picture *incoming) {
    const s2d_vec2 size = {(float)incoming->width, (float)incoming->height};
    s2d_picture old = *incoming;
    s2d_find_taken_cache(planner->offscreens, OUTGOING_KEY, &old.surface);
    s2d_release_scratch(planner->offscreens, incoming->surface);
    if (transition->desc.material) {
        s2d_patch patch = s2d_patch_over(planner->pass.scissor);
        patch.material = transition->desc.material;
        patch.outgoing = old.surface;
        s2d_patch_picture(&patch, planner->pass.scissor, incoming, 0, 0);
        s2d_break_batch(planner, S2D_DRAW_TRANSITION);
        return s2d_add_patch(planner, &patch);
    }
    s2d_shading shading = s2d_start_shading(planner, S2D_SHADE_FADE, S2D_DRAW_TRANSITION, S2D_NO_SLOT);
    shading.blends = true;
    old.scale.y = -1;
    s2d_read_picture(&shading, 1, &old, 0, size.y);
    s2d_read_picture(&shading, 2, incoming, 0, 0);
    if (transition->desc.type == S2D_TRANSITION_SLIDE) {
        set_slide(&shading, transition, size);
    } else if (transition->desc.type == S2D_TRANSITION_WIPE) {
        set_wipe(&shading, transition, size);
    } else {
        set_fade(&shading, transition);
    }
    return s2d_add_shading(planner, &shading);
}
