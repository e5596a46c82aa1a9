#include "frame/filtered_groups.h"

#include "frame/channels.h"
#include "frame/content.h"
#include "frame/groups.h"

static s2d_pixel_box box_of(const s2d_planner *planner, uint32_t space, const s2d_draw_run *first,
                            const s2d_draw_run *end) {
    const s2d_drawn_space *drawn = &planner->camera->drawn.spaces.items[space];
    const s2d_pixel_box scissor = planner->pass.scissor;
    const int longer =
        scissor.x1 - scissor.x0 > scissor.y1 - scissor.y0 ? scissor.x1 - scissor.x0 : scissor.y1 - scissor.y0;
    const int room = (planner->offscreens->longest_side - longer) / 2;
    const s2d_pixel_box needed = s2d_pixels_grown(scissor, drawn->own_margin < room ? drawn->own_margin
                                                           : room > 0               ? room
                                                                                    : 0);
    const s2d_pixel_box covered = s2d_pixels_of_layers(planner, drawn->layer_depth, first, end, needed);
    return s2d_pixels_in_both(needed, s2d_pixels_grown(covered, drawn->own_margin));
}

bool s2d_begin_filtered_group(s2d_planner *planner, uint32_t space, const s2d_draw_run *first, const s2d_draw_run *end,
                              s2d_filtered_group *group) {
    const s2d_plan *plan = planner->plan;
    const s2d_pixel_box box = box_of(planner, space, first, end);
    *group = (s2d_filtered_group){.box = box,
                                  .commands = plan->commands.count,
                                  .shadings = plan->shadings.count,
                                  .list = plan->records.list.count,
                                  .table = plan->records.table.count,
                                  .content = planner->content};
    if (!s2d_has_pixels(box)) {
        planner->pass.scissor = box;
        return true;
    }
    planner->content = 1;
    return s2d_new_picture(planner, box.x1 - box.x0, box.y1 - box.y0, &group->source) &&
           s2d_begin_picture(planner, &group->source, box.x0, box.y0, (s2d_color){0, 0, 0, 0});
}

static s2d_filtering filtering_of(const s2d_camera *camera, uint32_t space, s2d_pixel_box box) {
    const uint32_t slot = camera->scene->spaces.items[space].slot;
    const s2d_layout *layout = &camera->drawn.layout;
    const s2d_wide_affine own = s2d_wide_multiply(s2d_wide_multiply(layout->view_to_pixels, layout->world_to_view),
                                                  camera->drawn.spaces.items[space].to_world);
    return (s2d_filtering){.chain = s2d_filters_of(camera->scene, slot),
                           .slot = slot,
                           .to_pixels = s2d_parent_axes_in_pixels(camera, slot),
                           .origin = {own.tx - box.x0, own.ty - box.y0},
                           .view = s2d_pixels_moved(s2d_pixels_of_view(camera), -box.x0, -box.y0)};
}

static void take_back(s2d_planner *planner, const s2d_filtered_group *group) {
    s2d_plan *plan = planner->plan;
    plan->commands.count = group->commands;
    plan->shadings.count = group->shadings;
    plan->records.list.count = group->list;
    plan->records.table.count = group->table;
    planner->joinable = false;
}

static bool fill_cache(s2d_planner *planner, uint32_t space, const s2d_filtered_group *group, s2d_picture *cache) {
    const s2d_filtering filtering = filtering_of(planner->camera, space, group->box);
    const s2d_offscreen_desc desc = {group->source.width, group->source.height, S2D_OFFSCREEN_COLOR};
    const bool of_mask = planner->mask_depth > 0;
    const uint64_t key = s2d_cache_key(planner, of_mask ? S2D_CACHE_FILTERED_MASK : S2D_CACHE_FILTERED, filtering.slot);
    /* The colour channel has made it, earlier in this frame. */
    if (planner->lighting && !of_mask && s2d_find_taken_cache(planner->offscreens, key, &cache->surface)) {
        s2d_release_scratch(planner->offscreens, group->source.surface);
        planner->content = group->content;
        take_back(planner, group);
        return true;
    }
    if (!s2d_cached_picture(planner, key, desc, cache) ||
        !s2d_apply_filters(planner, &filtering, group->source, cache)) {
        return false;
    }
    const uint64_t content = planner->content;
    planner->content = group->content ? s2d_mix_hash(group->content, &content, sizeof content) : 0;
    if (s2d_offscreen_of(planner->offscreens, cache->surface)->content != content ||
        !s2d_is_on(planner->camera->scene, S2D_OPTIMIZE_RETAINING)) {
        return s2d_keep(planner, cache->surface, content);
    }
    take_back(planner, group);
    return true;
}

bool s2d_end_filtered_group(s2d_planner *planner, uint32_t space, const s2d_filtered_group *group,
                            const s2d_pass *outside) {
    const s2d_scene *scene = planner->camera->scene;
    const s2d_pixel_box shown = s2d_pixels_in_both(outside->scissor, group->box);
    const float gain = planner->mask_gain;
    s2d_picture cache;
    if (!s2d_has_pixels(group->box)) {
        return true;
    }
    planner->mask_gain = 0;
    const bool filled = fill_cache(planner, space, group, &cache);
    planner->mask_gain = gain;
    planner->pass = *outside;
    if (!filled || !s2d_has_pixels(shown)) {
        return filled;
    }
    s2d_patch patch = s2d_patch_of_group(scene, space, shown);
    s2d_break_batch(planner, S2D_DRAW_FILTER);
    if (!patch.material) {
        planner->pass.scissor = shown;
        s2d_fit_patch_to_channel(planner, &patch);
        s2d_patch_picture(&patch, shown, &cache, group->box.x0, group->box.y0);
        return s2d_add_patch(planner, &patch);
    }
    /* The frame of a group's material is the whole view. */
    s2d_patch plain = s2d_patch_over(shown);
    plain.slot = patch.slot;
    s2d_patch_picture(&plain, shown, &cache, group->box.x0, group->box.y0);
    patch = s2d_patch_of_group(scene, space, outside->scissor);
    s2d_fit_patch_to_channel(planner, &patch);
    return s2d_open_texture(planner, outside->scissor) && s2d_add_patch(planner, &plain) &&
           s2d_show_layer(planner, &patch, outside, S2D_DRAW_GROUP);
}
