#include "frame/cameras.h"

#include "frame/layers.h"
#include "frame/transitions.h"

#include <string.h>

static s2d_pixel_box scissor_of(const s2d_camera *camera, const s2d_pass *whole) {
    return s2d_pixels_in_both(whole->scissor, s2d_pixels_of_view(camera));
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

static s2d_color premultiplied(s2d_color color) {
    return s2d_vertex_color(s2d_multiply_tint(S2D_NO_TINT, color), S2D_BLEND_NORMAL);
}

/* The camera's background over an opaque colour, or over nothing. Premultiplied. */
static s2d_color background_over(const s2d_camera *camera, s2d_color under) {
    const s2d_color own = premultiplied(camera->desc.background);
    const int left = UINT8_MAX - own.a;
    return (s2d_color){(uint8_t)(own.r + (under.r * left + 127) / 255), (uint8_t)(own.g + (under.g * left + 127) / 255),
                       (uint8_t)(own.b + (under.b * left + 127) / 255), (uint8_t)(own.a + under.a * left / 255)};
}

/* `under` is the colour that all of the camera's part of the target has, if that is opaque, and otherwise zeros. */
static bool add_camera(s2d_planner *planner, const s2d_pass *whole, s2d_color under) {
    const s2d_cameras *cameras = planner->camera->scene->cameras;
    planner->pass = *whole;
    planner->pass.scissor = scissor_of(planner->camera, whole);
    if (s2d_active_filters_end(&planner->camera->filters) > 0 && s2d_has_pixels(planner->pass.scissor)) {
        return cameras->filter_passes->add_camera(planner, background_over(planner->camera, under));
    }
    if (s2d_is_lit(&planner->camera->lighting) && s2d_has_pixels(planner->pass.scissor)) {
        return cameras->add_lit_picture(planner, background_over(planner->camera, under));
    }
    if (!add_background(planner)) {
        return false;
    }
    planner->pass.opaque |= planner->camera->desc.background.a == UINT8_MAX;
    s2d_break_batch(planner, S2D_DRAW_CAMERA);
    return s2d_add_picture(planner);
}

/* Whether no camera before the one at `place` draws on its part of the target. */
static bool is_lowest(s2d_camera *const *cameras, size_t place, const s2d_pass *whole) {
    const s2d_pixel_box own = scissor_of(cameras[place], whole);
    for (size_t i = 0; i < place; i++) {
        if (cameras[i]->enabled && !cameras[i]->render_target &&
            s2d_has_pixels(s2d_pixels_in_both(own, s2d_pixels_of_view(cameras[i])))) {
            return false;
        }
    }
    return true;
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
    if (clear && !s2d_add_command(planner, S2D_COMMAND_CLEAR, premultiplied(*clear))) {
        return false;
    }
    planner->groups_shown = 0;
    for (size_t i = 0; i < count; i++) {
        if (cameras[i]->enabled && (cameras[i]->render_target != NULL) == to_texture) {
            s2d_begin_camera(planner, cameras[i]);
            const bool on_clear = clear && clear->a == UINT8_MAX && is_lowest(cameras, i, whole);
            if (!add_camera(planner, whole, on_clear ? *clear : (s2d_color){0, 0, 0, 0})) {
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

/* The cameras that draw on the target, or on a picture that stands in for it. */
static bool add_target(s2d_planner *planner, const s2d_scene *scene, const s2d_frame_setup *setup) {
    const s2d_color nothing = {0, 0, 0, 0};
    const s2d_draw_desc *desc = setup->desc;
    const s2d_cameras *cameras = scene->cameras;
    s2d_pass whole = whole_of((s2d_surface_id){S2D_SURFACE_NONE, 0}, scene->target.width, scene->target.height);
    if (setup->role == S2D_SCENE_ALONE || (setup->role == S2D_SCENE_INCOMING && !cameras->transition.old)) {
        whole.opaque = setup->opaque;
        return add_cameras(planner, cameras->all.items, cameras->all.count, &whole,
                           desc->keep_contents ? NULL : &desc->background);
    }
    const bool outgoing = setup->role == S2D_SCENE_OUTGOING;
    s2d_picture incoming = {0};
    if (outgoing ? !s2d_enter_outgoing_picture(planner, whole.width, whole.height)
                 : !s2d_new_picture(planner, whole.width, whole.height, &incoming)) {
        return false;
    }
    if (!outgoing) {
        s2d_enter_picture(planner, &incoming, 0, 0);
    }
    s2d_pass picture = planner->pass;
    picture.opaque = setup->opaque && !desc->keep_contents;
    if (!add_cameras(planner, cameras->all.items, cameras->all.count, &picture,
                     desc->keep_contents ? &nothing : &desc->background)) {
        return false;
    }
    planner->pass = whole;
    s2d_begin_camera(planner, cameras->first);
    return outgoing || ((desc->keep_contents || s2d_add_command(planner, S2D_COMMAND_CLEAR, nothing)) &&
                        cameras->transition.combine(planner, &cameras->transition, &incoming));
}

static bool differ(const void *a, size_t a_size, const void *b, size_t b_size) {
    return a_size != b_size || (a_size > 0 && memcmp(a, b, a_size) != 0);
}

bool s2d_plan_frame(const s2d_allocator *allocator, s2d_plan *plan, const s2d_scene *scene,
                    const s2d_frame_setup *setup) {
    const s2d_plan_records last = plan->records;
    plan->records = plan->previous;
    plan->previous = last;
    plan->commands.count = plan->layers.count = plan->records.list.count = plan->records.table.count = 0;
    plan->shadings.count = 0;
    plan->group_atlas_height = 0;
    plan->serial = plan->serial ? plan->serial : ++setup->offscreens->plans;

    s2d_planner planner = {
        .allocator = allocator, .plan = plan, .offscreens = setup->offscreens, .scene_state = setup->scene_state};
    s2d_camera *const *cameras = scene->cameras->all.items;
    const size_t count = scene->cameras->all.count;
    bool planned = true;
    for (size_t i = 0; planned && i < count; i++) {
        planned = !cameras[i]->enabled || !cameras[i]->render_target || add_render_target(&planner, cameras, i);
    }
    planned = planned && add_target(&planner, scene, setup);

    const s2d_plan_records *now = &plan->records;
    plan->list_revision += differ(now->list.items, now->list.count * sizeof(s2d_plan_entry), last.list.items,
                                  last.list.count * sizeof(s2d_plan_entry));
    plan->table_revision += differ(now->table.items, now->table.count * sizeof(s2d_texel), last.table.items,
                                   last.table.count * sizeof(s2d_texel));
    return planned;
}

void s2d_plan_free(const s2d_allocator *allocator, s2d_plan *plan) {
    S2D_FREE_ARRAY(allocator, &plan->commands);
    S2D_FREE_ARRAY(allocator, &plan->shadings);
    S2D_FREE_ARRAY(allocator, &plan->records.list);
    S2D_FREE_ARRAY(allocator, &plan->records.table);
    S2D_FREE_ARRAY(allocator, &plan->previous.list);
    S2D_FREE_ARRAY(allocator, &plan->previous.table);
    S2D_FREE_ARRAY(allocator, &plan->normal_pages);
    S2D_FREE_ARRAY(allocator, &plan->glows);
    S2D_FREE_ARRAY(allocator, &plan->pool_glows);
    S2D_FREE_ARRAY(allocator, &plan->light_order);
    S2D_FREE_ARRAY(allocator, &plan->layers);
    S2D_FREE_ARRAY(allocator, &plan->groups);
}
