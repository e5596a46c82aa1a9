#include "frame/layers.h"

#include "frame/channels.h"
#include "scene/effects.h"

static bool cover_rectangle(s2d_planner *planner, uint32_t space, s2d_box box) {
    const s2d_placed_space placed = s2d_place_space(planner->camera, space);
    /* A driver loses triangles whose corners are too far away. */
    s2d_wide_affine from_view;
    if (placed.view->shape == S2D_VIEW_TURNED && s2d_wide_invert(placed.view->to_view, &from_view)) {
        const s2d_box view = s2d_box_around(s2d_wide_apply_box(&from_view, placed.view->shown));
        box = s2d_box_intersection(box, s2d_box_grown(view, view.x1 - view.x0 + view.y1 - view.y0));
        if (s2d_box_is_empty(box)) {
            return true;
        }
    }
    const s2d_affine identity = S2D_IDENTITY;
    s2d_patch patch = s2d_patch_over(planner->pass.scissor);
    patch.corners = s2d_box_corners(&identity, box);
    patch.space = &placed;
    patch.slot = planner->camera->scene->spaces.items[space].slot;
    return s2d_add_patch(planner, &patch);
}

/* NOLINTBEGIN(misc-no-recursion): masks inside masks go at most S2D_MAX_MASK_DEPTH deep. */

/* Draws runs of the camera's list, each inside its layers, but for the outermost `depth`. */
static bool add_runs(s2d_planner *planner, const s2d_draw_run *first, const s2d_draw_run *end, uint32_t depth);

/* Draws a mask's subtree into a new layer. Unless it is inverted, that narrows the scissor. */
static bool cover_mask(s2d_planner *planner, uint32_t slot, const s2d_clip *clip) {
    const s2d_camera *camera = planner->camera;
    const s2d_listed_mask *listed = s2d_find_listed_mask(camera->list, clip->mask.index);
    const uint32_t depth = s2d_layers_around(planner->camera, clip->mask.index);
    s2d_pixel_box scissor = planner->pass.scissor;
    if (listed->first == listed->end) {
        scissor.x1 = clip->inverted ? scissor.x1 : scissor.x0;
        return s2d_open_texture(planner, scissor);
    }
    const s2d_draw_run *first = camera->list->runs.items + listed->first;
    const s2d_draw_run *end = camera->list->runs.items + listed->end;
    planner->mask_gain = s2d_mask_gain(camera->scene, clip->mask.index, slot);
    return s2d_open_texture(planner,
                            clip->inverted ? scissor : s2d_pixels_of_layers(planner, depth, first, end, scissor)) &&
           (!s2d_has_pixels(planner->pass.scissor) || add_runs(planner, first, end, depth));
}

/* Narrows the pass to the clip of the node that starts `space`. */
static bool apply_clip(s2d_planner *planner, uint32_t space) {
    const s2d_camera *camera = planner->camera;
    const uint32_t slot = camera->scene->spaces.items[space].slot;
    const s2d_clip *clip = s2d_clip_of(camera->scene, slot);
    const s2d_box rectangle = s2d_box_of_rect(clip->rect);
    s2d_pass *pass = &planner->pass;
    if (clip->has_rect) {
        const bool upright = camera->visible->views.items[space].shape == S2D_VIEW_UPRIGHT;
        pass->scissor = s2d_pixels_within(pass->scissor, s2d_box_in_pixels(camera, space, rectangle, upright ? 0 : 1));
        if (upright) {
            return true;
        }
    } else if (!s2d_mask_applies(clip->mask, planner->masks, planner->mask_depth)) {
        return true;
    }

    s2d_pass clipped = *pass;
    const float gain = planner->mask_gain;
    const bool nested = clipped.mask.kind != S2D_SURFACE_NONE;
    planner->masks[planner->mask_depth++] = clip->mask.index;
    planner->mask_gain = 1;
    bool covered = clip->has_rect
                       ? s2d_open_texture(planner, pass->scissor) && cover_rectangle(planner, space, rectangle)
                       : cover_mask(planner, slot, clip);
    /* One quad through the mask outside it inverts it, and multiplies the two. */
    if (covered && (clip->inverted || nested)) {
        s2d_patch all = s2d_patch_over(pass->scissor);
        all.slot = clip->has_rect ? slot : clip->mask.index;
        all.blending.op = clip->inverted ? S2D_OP_SOURCE_OUT : S2D_OP_DESTINATION_IN;
        pass->mask = clipped.mask;
        covered = s2d_add_patch(planner, &all);
    }
    planner->mask_depth--;
    planner->mask_gain = gain;
    clipped.scissor = pass->scissor;
    clipped.mask = pass->target;
    *pass = clipped;
    return covered;
}

/* A group's own opacity takes the gain, and what is inside it has inherited none. */
static void begin_picture(s2d_planner *planner) {
    planner->mask_gain = planner->mask_gain > 0 ? 1 : 0;
}

static bool sees_any_quad(const s2d_camera *camera, const s2d_draw_run *first, const s2d_draw_run *end) {
    for (const s2d_draw_run *run = first; run < end; run++) {
        for (uint32_t place = run->first; place < run->first + run->count; place++) {
            const s2d_corners quad = s2d_listed_corners(camera, place);
            if (s2d_view_sees(&camera->visible->views.items[run->space], &quad)) {
                return true;
            }
        }
    }
    return false;
}

/* The root's material is an effect on the whole view, so it does not wait for a node to be there. */
static bool has_view_effect(const s2d_camera *camera) {
    const s2d_scene *scene = camera->scene;
    return s2d_has_group_material(scene, scene->nodes.spaces[S2D_ROOT_SLOT]) &&
           !s2d_has_flag(&scene->nodes, S2D_ROOT_SLOT, S2D_HIDDEN) &&
           (scene->nodes.camera_masks[S2D_ROOT_SLOT] & camera->desc.mask);
}

static s2d_pixel_box pixels_of_group(const s2d_planner *planner, uint32_t space, const s2d_draw_run *first,
                                     const s2d_draw_run *end) {
    const s2d_camera *camera = planner->camera;
    s2d_pixel_box box = planner->pass.scissor;
    if (!s2d_has_group_material(camera->scene, space)) {
        return s2d_pixels_of_layers(planner, camera->drawn.spaces.items[space].layer_depth, first, end, box);
    }
    /* Whether its material runs must not depend on culling. */
    const bool runs = planner->mask_depth > 0 || sees_any_quad(camera, first, end) ||
                      (camera->scene->spaces.items[space].slot == S2D_ROOT_SLOT && has_view_effect(camera));
    box.x1 = runs ? box.x1 : box.x0;
    return box;
}

/* Whether a group is lit as one quad, because what is done to its picture cannot be done to another channel. */
static bool is_flat(const s2d_scene *scene, uint32_t space) {
    return s2d_has_filters(scene, space) || s2d_has_group_material(scene, space) ||
           s2d_blend_of(&scene->nodes, scene->spaces.items[space].slot) > S2D_BLEND_ADDITIVE;
}

/* Opens the next layer on the way to `deepest` of them. `run` is its first, and `last` the end of all. */
static bool open_layer(s2d_planner *planner, size_t deepest, const s2d_draw_run *run, const s2d_draw_run *last,
                       bool in_atlas) {
    const s2d_camera *camera = planner->camera;
    s2d_plan *plan = planner->plan;
    s2d_open_layer layer = {.space = plan->layers.items[plan->layers.count].wanted,
                            .outside = planner->pass,
                            .layers_before = planner->layers_in_use,
                            .mask_gain = planner->mask_gain,
                            .channel = planner->channel};
    /* A mask opens layers of its own, above those that are still wanted. */
    const size_t place = plan->layers.count;
    plan->layers.count = deepest;
    const bool clipped = apply_clip(planner, layer.space);
    plan->layers.count = place;
    if (!clipped) {
        return false;
    }
    const bool grouped = s2d_space_is_group(camera->scene, layer.space);
    s2d_break_batch(planner, grouped ? S2D_DRAW_GROUP : S2D_DRAW_CLIP);
    layer.clipped = planner->pass;
    layer.is_aside = grouped && !in_atlas;
    layer.is_filtered = s2d_has_filters(camera->scene, layer.space);
    plan->layers.items[plan->layers.count++] = layer;
    if (!layer.is_aside) {
        return true;
    }
    const s2d_draw_run *end = s2d_end_of_group(camera, layer.space, run, last);
    begin_picture(planner);
    planner->channel = is_flat(camera->scene, layer.space) ? S2D_CHANNEL_COLOR : planner->channel;
    if (layer.is_filtered) {
        return camera->scene->cameras->filter_passes->begin_group(planner, layer.space, run, end,
                                                                  &plan->layers.items[place].filtered);
    }
    return s2d_open_texture(planner, pixels_of_group(planner, layer.space, run, end));
}

static bool close_layer(s2d_planner *planner) {
    const s2d_scene *scene = planner->camera->scene;
    const s2d_open_layer *layer = &planner->plan->layers.items[--planner->plan->layers.count];
    planner->mask_gain = layer->mask_gain;
    planner->channel = layer->channel;
    if (layer->is_filtered) {
        if (!scene->cameras->filter_passes->end_group(planner, layer->space, &layer->filtered, &layer->clipped)) {
            return false;
        }
    } else if (layer->is_aside) {
        s2d_patch patch = s2d_patch_of_group(scene, layer->space, planner->pass.scissor);
        (is_flat(scene, layer->space) ? s2d_fit_patch_to_channel : s2d_pass_channel_on)(planner, &patch);
        if (!s2d_show_layer(planner, &patch, &layer->clipped, S2D_DRAW_GROUP)) {
            return false;
        }
    }
    planner->pass = layer->outside;
    planner->layers_in_use = layer->layers_before;
    s2d_break_batch(planner, s2d_space_is_group(scene, layer->space) ? S2D_DRAW_GROUP : S2D_DRAW_CLIP);
    return true;
}

/* The runs that one add_runs() draws. */
typedef struct run_range {
    const s2d_draw_run *end;
    uint32_t depth; /* of the layers around them that do not count */
    size_t base;    /* how many of the plan's layers were open before */
} run_range;

/* Closes and opens layers until those around `run` are open. NULL closes all. `in_atlas` says that the innermost is a
 * group whose picture is drawn already. */
static bool enter_layers(s2d_planner *planner, const run_range *range, const s2d_draw_run *run, bool in_atlas) {
    s2d_plan *plan = planner->plan;
    const s2d_drawn_space *spaces = planner->camera->drawn.spaces.items;
    const size_t count = range->base + (run ? spaces[run->space].layer_depth - range->depth : 0);
    if (!S2D_RESERVE(planner->allocator, &plan->layers, count)) {
        return false;
    }
    size_t shared = count;
    for (uint32_t space = run ? spaces[run->space].layer : 0;
         shared > range->base && (shared > plan->layers.count || plan->layers.items[shared - 1].space != space);
         space = spaces[space].outer_layer) {
        plan->layers.items[--shared].wanted = space;
    }
    while (plan->layers.count > shared) {
        if (!close_layer(planner)) {
            return false;
        }
    }
    while (plan->layers.count < count) {
        if (!open_layer(planner, count, run, range->end, in_atlas && plan->layers.count + 1 == count)) {
            return false;
        }
    }
    return true;
}

static bool add_isolated_node(s2d_planner *planner, const s2d_draw_run *first, const s2d_draw_run *end) {
    const s2d_pass outside = planner->pass;
    const float gain = planner->mask_gain;
    const s2d_pixel_box box = s2d_pixels_of_runs(planner, first, end, outside.scissor);
    s2d_patch patch = s2d_patch_of_node(&planner->camera->scene->nodes, first->slot, box);
    s2d_fit_patch_to_channel(planner, &patch);
    begin_picture(planner);
    s2d_break_batch(planner, S2D_DRAW_GROUP);
    bool drawn = s2d_draw_aside(planner, box, (s2d_color){0, 0, 0, 0});
    for (const s2d_draw_run *run = first; drawn && run < end; run++) {
        drawn = s2d_add_run(planner, run);
    }
    planner->mask_gain = gain;
    drawn = drawn && s2d_show_layer(planner, &patch, &outside, S2D_DRAW_GROUP);
    s2d_break_batch(planner, S2D_DRAW_GROUP);
    return drawn;
}

static bool add_atlas_group(s2d_planner *planner, const s2d_atlas_group *group) {
    const s2d_scene *scene = planner->camera->scene;
    s2d_patch patch = group->space == S2D_NO_SPACE ? s2d_patch_of_node(&scene->nodes, group->first->slot, group->box)
                                                   : s2d_patch_of_group(scene, group->space, group->box);
    patch.source.kind = S2D_SURFACE_GROUP_ATLAS;
    patch.texels = group->region;
    planner->groups_shown++;
    return s2d_add_patch(planner, &patch);
}

/* Draws what begins with `run`, and returns the run after it. NULL on failure. */
static const s2d_draw_run *add_next(s2d_planner *planner, const run_range *range, const s2d_draw_run *run) {
    const s2d_plan *plan = planner->plan;
    const s2d_atlas_group *group = !planner->lighting && planner->groups_shown < plan->groups.count &&
                                           plan->groups.items[planner->groups_shown].first == run
                                       ? &plan->groups.items[planner->groups_shown]
                                       : NULL;
    if (!group && planner->camera->visible->views.items[run->space].shape == S2D_VIEW_NOTHING) {
        return run + 1;
    }
    if (!enter_layers(planner, range, run, group && group->space != S2D_NO_SPACE)) {
        return NULL;
    }
    if (group) {
        return add_atlas_group(planner, group) ? group->end : NULL;
    }
    if (run->isolated) {
        const s2d_draw_run *end = s2d_end_of_node(run, range->end);
        return add_isolated_node(planner, run, end) ? end : NULL;
    }
    return s2d_add_channel_run(planner, run) ? run + 1 : NULL;
}

static bool add_runs(s2d_planner *planner, const s2d_draw_run *first, const s2d_draw_run *end, uint32_t depth) {
    const run_range range = {end, depth, planner->plan->layers.count};
    while (first && first < end) {
        first = add_next(planner, &range, first);
    }
    return first && enter_layers(planner, &range, NULL, false);
}

/* NOLINTEND(misc-no-recursion) */

bool s2d_add_picture(s2d_planner *planner) {
    static const s2d_draw_run none;
    const s2d_draw_list *list = planner->camera->list;
    const s2d_draw_run *first = list->runs.items ? list->runs.items : &none;
    const s2d_draw_run *end = first + list->picture_runs;
    if (!has_view_effect(planner->camera)) {
        return add_runs(planner, first, end, 0);
    }
    if (!S2D_RESERVE(planner->allocator, &planner->plan->layers, 1)) {
        return false;
    }
    planner->plan->layers.items[0].wanted = planner->camera->scene->nodes.spaces[S2D_ROOT_SLOT];
    return open_layer(planner, 1, first, end, false) && add_runs(planner, first, end, 1) && close_layer(planner);
}
