#include "frame/channels.h"

#include "frame/blending.h"
#include "frame/normal_pages.h"
#include "scene/lighting.h"

/* Siblings mostly come together. */
typedef struct glow_finder {
    const s2d_scene *scene;
    uint32_t parent;
    uint8_t inherited;
} glow_finder;

static uint8_t find_glow(glow_finder *finder, uint32_t slot) {
    const uint32_t parent = finder->scene->nodes.parents[slot];
    if (parent != finder->parent) {
        finder->parent = parent;
        finder->inherited = s2d_glow_of(finder->scene, parent);
    }
    const uint8_t own = s2d_own_glow(finder->scene, slot);
    return own > finder->inherited ? own : finder->inherited;
}

bool s2d_find_glows(s2d_planner *planner, bool *any) {
    const s2d_camera *camera = planner->camera;
    const s2d_draw_list *list = camera->list;
    s2d_plan *plan = planner->plan;
    glow_finder finder = {camera->scene, S2D_NO_SLOT, 0};
    *any = false;
    if (!s2d_may_glow(camera->scene) || list->picture_runs == 0) {
        return true;
    }
    const s2d_draw_run *last = &list->runs.items[list->picture_runs - 1];
    const size_t count = (size_t)last->first + last->count;
    if (!S2D_RESERVE(planner->allocator, &plan->glows, count) ||
        !S2D_RESERVE(planner->allocator, &plan->pool_glows, (size_t)camera->scene->batch->pool.used + 1)) {
        return false;
    }
    const s2d_slot_set *meshed = &camera->visible->meshed;
    S2D_FOR_EACH_CHUNK (chunk, meshed) {
        S2D_FOR_EACH_LANE (slot, chunk, meshed->words[chunk]) {
            const s2d_mesh *mesh = s2d_mesh_of(camera, slot);
            if (mesh->count > 0) {
                memset(plan->pool_glows.items + mesh->block.first, find_glow(&finder, slot), mesh->count);
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t entry = list->entries.items[i];
        plan->glows.items[i] =
            entry & S2D_ENTRY_POOL ? plan->pool_glows.items[entry & ~S2D_ENTRY_POOL] : find_glow(&finder, entry);
        plan->first_glow = *any ? plan->first_glow : (uint32_t)i;
        *any |= plan->glows.items[i] > 0;
    }
    return true;
}

/* Of how a quad blends, given its share of the channel. False if it leaves the channel as it is. What multiplies the
 * picture dims what glows there too. The other blend modes cannot be weighed, so they count wholly or not at all. */
static bool weigh(const s2d_planner *planner, s2d_state *state, uint8_t share) {
    if (state->op == S2D_OP_OVER) {
        state->op = S2D_OP_WEIGH;
        state->operand = share;
        return true;
    }
    return planner->channel == S2D_CHANNEL_GLOW && (state->op == S2D_OP_MULTIPLY || share > UINT8_MAX / 2);
}

static bool add_normals(s2d_planner *planner, s2d_draw_run run) {
    planner->normals = s2d_normals_of_run(planner, &run);
    const bool added = !weigh(planner, &run.state, planner->normals.kind == S2D_SURFACE_NONE ? 0 : UINT8_MAX) ||
                       s2d_add_run(planner, &run);
    planner->normals = (s2d_surface_id){S2D_SURFACE_NONE, 0};
    return added;
}

bool s2d_add_channel_run(s2d_planner *planner, const s2d_draw_run *run) {
    if (planner->channel == S2D_CHANNEL_COLOR || planner->mask_depth > 0) {
        return s2d_add_blended_run(planner, run);
    }
    if (planner->channel == S2D_CHANNEL_NORMALS) {
        return add_normals(planner, *run);
    }
    const uint8_t *glows = planner->plan->glows.items;
    const uint32_t end = run->first + run->count;
    s2d_draw_run piece = *run;
    /* What comes before the first glow has none to hide. */
    piece.first = run->first > planner->plan->first_glow ? run->first : planner->plan->first_glow;
    for (; piece.first < end; piece.first += piece.count) {
        piece.state = run->state;
        piece.count = 1;
        while (piece.first + piece.count < end && glows[piece.first + piece.count] == glows[piece.first]) {
            piece.count++;
        }
        if (weigh(planner, &piece.state, glows[piece.first]) && !s2d_add_blended_run(planner, &piece)) {
            return false;
        }
    }
    return true;
}

static void leave_out(s2d_patch *patch) {
    patch->blending = (s2d_state){.op = S2D_OP_OVER};
    patch->tint.a = 0;
}

void s2d_pass_channel_on(const s2d_planner *planner, s2d_patch *patch) {
    if (planner->channel == S2D_CHANNEL_COLOR || planner->mask_depth > 0) {
        return;
    }
    patch->flash = 0;
    if (planner->channel == S2D_CHANNEL_NORMALS) {
        patch->tint.r = patch->tint.g = patch->tint.b = patch->adds ? 0 : UINT16_MAX;
    }
}

void s2d_fit_patch_to_channel(const s2d_planner *planner, s2d_patch *patch) {
    if (planner->channel != S2D_CHANNEL_COLOR && planner->mask_depth == 0 &&
        !weigh(planner, &patch->blending,
               planner->channel == S2D_CHANNEL_GLOW ? s2d_glow_of(planner->camera->scene, patch->slot) : 0)) {
        leave_out(patch);
    }
}
