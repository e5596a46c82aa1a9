#include "frame/cameras.h"

#include "frame/layers.h"

#include <string.h>

static s2d_pixel_box scissor_of(const s2d_camera *camera, const s2d_pass *whole) {
    const s2d_layout *layout = &camera->drawn.layout;
    return s2d_pixels_within(whole->scissor, s2d_wide_apply_box(&layout->view_to_pixels, layout->shown));
}

static bool add_background(s2d_planner *planner) {
    const s2d_color color = planner->camera->desc.background;
    if (color.a == 0) {
        return true;
    }
    s2d_patch background = s2d_patch_over(planner->pass.scissor);
    background.tint = s2d_multiply_tint(background.tint, color);
    s2d_break_batch(planner, S2D_DRAW_BACKGROUND);
    return s2d_add_patch(planner, &background);
}

static bool add_camera(s2d_planner *planner, const s2d_pass *whole) {
    planner->pass = *whole;
    planner->pass.scissor = scissor_of(planner->camera, whole);
    if (!add_background(planner)) {
        return false;
    }
    planner->pass.opaque |= planner->camera->desc.background.a == UINT8_MAX;
    s2d_break_batch(planner, S2D_DRAW_CAMERA);
    return s2d_add_picture(planner);
}

/* Draws those of the cameras that are enabled and have the pass's target. `clear` may be NULL. */
static bool add_cameras(s2d_planner *planner, s2d_camera *const *cameras, size_t count, const s2d_pass *whole,
                        const s2d_color *clear) {
    const bool to_texture = whole->target.kind == S2D_SURFACE_PAGE;
    planner->plan->groups.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (cameras[i]->enabled && (cameras[i]->render_target != NULL) == to_texture) {
            s2d_begin_camera(planner, cameras[i]);
            if (!s2d_find_small_groups(planner, scissor_of(cameras[i], whole))) {
                return false;
            }
        }
    }
    planner->pass = *whole;
    if (!s2d_fill_group_atlas(planner)) {
        return false;
    }
    planner->pass = *whole;
    if (clear && !s2d_add_command(planner, S2D_COMMAND_CLEAR,
                                  s2d_vertex_color(s2d_multiply_tint(S2D_NO_TINT, *clear), S2D_BLEND_NORMAL))) {
        return false;
    }
    planner->groups_shown = 0;
    for (size_t i = 0; i < count; i++) {
        if (cameras[i]->enabled && (cameras[i]->render_target != NULL) == to_texture) {
            s2d_begin_camera(planner, cameras[i]);
            if (!add_camera(planner, whole)) {
                return false;
            }
        }
    }
    return true;
}

static s2d_pass whole_of(s2d_surface_id target, int width, int height) {
    return (s2d_pass){target, width, height, .top_down = target.kind == S2D_SURFACE_PAGE,
                      .scissor = {0, 0, width, height}};
}

/* One camera at a time, as the next may show this one's picture. */
static bool add_render_target(s2d_planner *planner, s2d_camera *const *cameras, size_t place) {
    const s2d_page *page = cameras[place]->render_target->placement.page;
    const s2d_pass whole = whole_of((s2d_surface_id){S2D_SURFACE_PAGE, page->index}, page->width, page->height);
    const s2d_color clear = {0, 0, 0, 0};
    bool is_first = true;
    for (size_t i = 0; i < place; i++) {
        is_first &= !(cameras[i]->enabled && cameras[i]->render_target == cameras[place]->render_target);
    }
    return add_cameras(planner, cameras + place, 1, &whole, is_first ? &clear : NULL) &&
           s2d_add_command(planner, S2D_COMMAND_FINISH_PAGE, clear);
}

static bool differ(const void *a, size_t a_size, const void *b, size_t b_size) {
    return a_size != b_size || (a_size > 0 && memcmp(a, b, a_size) != 0);
}

bool s2d_plan_frame(const s2d_allocator *allocator, s2d_plan *plan, const s2d_scene *scene, const s2d_draw_desc *desc,
                    bool opaque) {
    const s2d_plan_records last = plan->records;
    plan->records = plan->previous;
    plan->previous = last;
    plan->commands.count = plan->layers.count = plan->records.list.count = plan->records.table.count = 0;
    plan->group_atlas_height = 0;

    s2d_planner planner = {.allocator = allocator, .plan = plan};
    s2d_camera *const *cameras = scene->cameras->all.items;
    const size_t count = scene->cameras->all.count;
    bool planned = true;
    for (size_t i = 0; planned && i < count; i++) {
        planned = !cameras[i]->enabled || !cameras[i]->render_target || add_render_target(&planner, cameras, i);
    }
    s2d_pass whole = whole_of((s2d_surface_id){S2D_SURFACE_NONE, 0}, scene->target.width, scene->target.height);
    whole.opaque = opaque;
    planned = planned && add_cameras(&planner, cameras, count, &whole, desc->keep_contents ? NULL : &desc->background);

    const s2d_plan_records *now = &plan->records;
    plan->list_revision += differ(now->list.items, now->list.count * sizeof(s2d_plan_entry), last.list.items,
                                  last.list.count * sizeof(s2d_plan_entry));
    plan->table_revision += differ(now->table.items, now->table.count * sizeof(s2d_texel), last.table.items,
                                   last.table.count * sizeof(s2d_texel));
    return planned;
}

void s2d_plan_free(const s2d_allocator *allocator, s2d_plan *plan) {
    S2D_FREE_ARRAY(allocator, &plan->commands);
    S2D_FREE_ARRAY(allocator, &plan->records.list);
    S2D_FREE_ARRAY(allocator, &plan->records.table);
    S2D_FREE_ARRAY(allocator, &plan->previous.list);
    S2D_FREE_ARRAY(allocator, &plan->previous.table);
    S2D_FREE_ARRAY(allocator, &plan->layers);
    S2D_FREE_ARRAY(allocator, &plan->groups);
}
