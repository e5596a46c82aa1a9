#include "frame/groups.h"

#include "scene/style.h"

static const s2d_drawn_space *drawn_of(const s2d_camera *camera, uint32_t space) {
    return &camera->drawn.spaces.items[space];
}

static bool is_inside(const s2d_camera *camera, uint32_t space, uint32_t layer) {
    const uint32_t depth = drawn_of(camera, layer)->layer_depth;
    while (drawn_of(camera, space)->layer_depth > depth) {
        space = drawn_of(camera, drawn_of(camera, space)->layer)->outer_layer;
    }
    return drawn_of(camera, space)->layer_depth == depth && drawn_of(camera, space)->layer == layer;
}

const s2d_draw_run *s2d_end_of_group(const s2d_camera *camera, uint32_t space, const s2d_draw_run *first,
                                     const s2d_draw_run *last) {
    while (first < last && is_inside(camera, first->space, space)) {
        first++;
    }
    return first;
}

const s2d_draw_run *s2d_end_of_node(const s2d_draw_run *first, const s2d_draw_run *last) {
    const uint32_t slot = first->slot;
    while (first < last && first->slot == slot) {
        first++;
    }
    return first;
}

s2d_pixel_box s2d_pixels_of_runs(const s2d_planner *planner, const s2d_draw_run *first, const s2d_draw_run *end,
                                 s2d_pixel_box scissor) {
    const s2d_camera *camera = planner->camera;
    s2d_wide_box all = s2d_widen_box(S2D_EMPTY_BOX);
    for (const s2d_draw_run *run = first; run < end; run++) {
        const s2d_space_view *view = &camera->visible->views.items[run->space];
        if (view->shape == S2D_VIEW_REPEATED) {
            return scissor;
        }
        /* Quads out of view are left out, so that the box is the same whether they were culled or not. */
        s2d_box box = S2D_EMPTY_BOX;
        for (uint32_t place = run->first; view->shape != S2D_VIEW_NOTHING && place < run->first + run->count; place++) {
            const s2d_corners quad = s2d_listed_corners(camera, place);
            box = planner->mask_depth > 0 || s2d_view_sees(view, &quad) ? s2d_box_union(box, s2d_corners_box(&quad))
                                                                        : box;
        }
        if (!s2d_box_is_empty(box)) {
            const s2d_wide_box pixels = s2d_box_in_pixels(camera, run->space, box, 1);
            all = (s2d_wide_box){fmin(all.x0, pixels.x0), fmin(all.y0, pixels.y0), fmax(all.x1, pixels.x1),
                                 fmax(all.y1, pixels.y1)};
        }
    }
    return s2d_pixels_within(scissor, all);
}

s2d_pixel_box s2d_pixels_of_layers(const s2d_planner *planner, uint32_t depth, const s2d_draw_run *first,
                                   const s2d_draw_run *end, s2d_pixel_box scissor) {
    const s2d_camera *camera = planner->camera;
    int margin = 0;
    for (const s2d_draw_run *run = first; run < end; run++) {
        int carried = 0;
        uint32_t layer = drawn_of(camera, run->space)->layer;
        for (uint32_t level = drawn_of(camera, run->space)->layer_depth; level > depth; level--) {
            /* A group's material may draw anywhere, as a blur or an outline does. */
            if (s2d_has_group_material(camera->scene, layer)) {
                return scissor;
            }
            carried += drawn_of(camera, layer)->own_margin;
            layer = drawn_of(camera, layer)->outer_layer;
        }
        margin = carried > margin ? carried : margin;
    }
    const s2d_pixel_box box = s2d_pixels_of_runs(planner, first, end, s2d_pixels_grown(scissor, margin));
    return s2d_pixels_in_both(scissor, s2d_pixels_grown(box, margin));
}

static s2d_patch blended_patch(uint32_t slot, s2d_pixel_box box, s2d_blend blend) {
    s2d_patch patch = s2d_patch_over(box);
    patch.slot = slot;
    patch.blending = s2d_with_blend(patch.blending, blend);
    patch.adds = blend == S2D_BLEND_ADDITIVE;
    return patch;
}

s2d_patch s2d_patch_of_group(const s2d_scene *scene, uint32_t space, s2d_pixel_box box) {

    const uint32_t slot = scene->spaces.items[space].slot;
    s2d_patch patch = blended_patch(slot, box, s2d_blend_of(&scene->nodes, slot));
    patch.tint = s2d_tint_of(scene, slot);
    patch.flash = s2d_flash_of(scene, slot);
    patch.material = s2d_material_of(scene, slot);
    return patch;
}

s2d_patch s2d_patch_of_node(const s2d_nodes *nodes, uint32_t slot, s2d_pixel_box box) {

    s2d_patch patch = blended_patch(slot, box, s2d_quad_blend(nodes, slot));
    patch.tint.a = nodes->tints[slot].a;
    return patch;
}

/* The atlas has no room for repeats, and would move a material's gl_FragCoord. */
static bool suits_atlas(const s2d_camera *camera, const s2d_draw_run *run) {
    return !run->state.material && run->state.op != S2D_OP_MULTIPLY && run->state.op != S2D_OP_MIX &&
           camera->visible->views.items[run->space].shape != S2D_VIEW_REPEATED;
}

/* Nor has it room for clips or groups inside a group. */
static bool is_simple(const s2d_camera *camera, uint32_t space, const s2d_draw_run *first, const s2d_draw_run *end) {
    const s2d_draw_run *runs = camera->list->runs.items;
    bool simple =
        !s2d_has_group_material(camera->scene, space) && (first == runs || !is_inside(camera, first[-1].space, space));
    for (const s2d_draw_run *run = first; simple && run < end; run++) {
        simple = drawn_of(camera, run->space)->layer == space && !run->isolated && suits_atlas(camera, run);
    }
    return simple;
}

/* What is in a cache is not drawn in every frame, as the atlas is. */
static bool is_filtered(const s2d_camera *camera, uint32_t space) {
    uint32_t layer = drawn_of(camera, space)->layer;
    for (uint32_t depth = drawn_of(camera, space)->layer_depth; depth > 0; depth--) {
        if (s2d_has_filters(camera->scene, layer)) {
            return true;
        }
        layer = drawn_of(camera, layer)->outer_layer;
    }
    return false;
}

/* The group or isolated node that begins with a run, if it suits the atlas. Otherwise its `end` is NULL. */
static s2d_atlas_group group_at(s2d_camera *camera, const s2d_draw_run *run) {
    const s2d_draw_run *last = camera->list->runs.items + camera->list->picture_runs;
    const s2d_drawn_space *drawn = drawn_of(camera, run->space);
    s2d_atlas_group group = {camera, run, .space = S2D_NO_SPACE};
    if (run->isolated) {
        group.end = suits_atlas(camera, run) ? s2d_end_of_node(run, last) : NULL;
    } else if (drawn->layer_depth > 0 && s2d_space_is_group(camera->scene, drawn->layer) &&
               is_simple(camera, drawn->layer, run, run + 1)) {
        const s2d_draw_run *end = s2d_end_of_group(camera, drawn->layer, run, last);
        group.space = drawn->layer;
        group.end = is_simple(camera, drawn->layer, run, end) ? end : NULL;
    }
    /* A copy of the backdrop takes the atlas's texture unit. */
    const uint32_t slot = run->isolated ? run->slot : camera->scene->spaces.items[drawn->layer].slot;
    group.end = group.end && s2d_blend_of(&camera->scene->nodes, slot) <= S2D_BLEND_SCREEN ? group.end : NULL;
    return group;
}

bool s2d_find_small_groups(s2d_planner *planner, s2d_pixel_box scissor) {
    enum { MOST_PIXELS = 384 * 384, LONGEST_SIDE = S2D_GROUP_ATLAS_SIDE / 2 };
    const s2d_draw_list *list = planner->camera->list;
    for (size_t i = 0; i < list->picture_runs; i++) {
        s2d_atlas_group group = group_at(planner->camera, &list->runs.items[i]);
        if (!group.end || is_filtered(planner->camera, group.first->space)) {
            continue;
        }
        group.box = s2d_pixels_of_runs(planner, group.first, group.end, scissor);
        const int width = group.box.x1 - group.box.x0;
        const int height = group.box.y1 - group.box.y0;
        if (s2d_has_pixels(group.box) && width <= LONGEST_SIDE && height <= LONGEST_SIDE &&
            width * height <= MOST_PIXELS && !S2D_PUSH(planner->allocator, &planner->plan->groups, group)) {
            return false;
        }
        i += (size_t)(group.end - group.first) - 1;
    }
    return true;
}

/* In rows from left to right, in draw order. Returns the height that is used. */
static int pack_regions(s2d_plan *plan) {
    s2d_pixel_box row = {0, 0, 0, 0};
    size_t kept = 0;
    for (size_t i = 0; i < plan->groups.count; i++) {
        s2d_atlas_group group = plan->groups.items[i];
        const int width = group.box.x1 - group.box.x0;
        const int height = group.box.y1 - group.box.y0;
        row = row.x1 + width > S2D_GROUP_ATLAS_SIDE ? (s2d_pixel_box){0, row.y1, 0, row.y1} : row;
        if (row.y0 + height <= S2D_GROUP_ATLAS_SIDE) {
            group.region = (s2d_pixel_box){row.x1, row.y0, row.x1 + width, row.y0 + height};
            row.x1 += width;
            row.y1 = row.y1 > group.region.y1 ? row.y1 : group.region.y1;
            plan->groups.items[kept++] = group;
        }
    }
    plan->groups.count = kept;
    return row.y1;
}

bool s2d_fill_group_atlas(s2d_planner *planner) {
    s2d_plan *plan = planner->plan;
    if (plan->groups.count < 2) {
        plan->groups.count = 0;
        return true;
    }
    const int height = pack_regions(plan);
    plan->group_atlas_height = height > plan->group_atlas_height ? height : plan->group_atlas_height;
    /* Its rows run as the target's do, so that the rasteriser settles ties the same way. */
    s2d_pass pass = {
        {S2D_SURFACE_GROUP_ATLAS, 0}, S2D_GROUP_ATLAS_SIDE, S2D_GROUP_ATLAS_SIDE, .top_down = planner->pass.top_down};
    planner->atlas_top_down = pass.top_down;
    pass.scissor = s2d_as_stored(&pass, (s2d_pixel_box){0, 0, S2D_GROUP_ATLAS_SIDE, height});
    planner->pass = pass;
    if (!s2d_add_command(planner, S2D_COMMAND_CLEAR, (s2d_color){0, 0, 0, 0})) {
        return false;
    }
    for (size_t i = 0; i < plan->groups.count; i++) {
        const s2d_atlas_group *group = &plan->groups.items[i];
        const s2d_pixel_box region = s2d_as_stored(&pass, group->region);
        s2d_begin_camera(planner, group->camera);
        s2d_break_batch(planner, S2D_DRAW_GROUP);
        for (const s2d_draw_run *run = group->first; run < group->end; run++) {
            if (!s2d_add_run_to_atlas(
                    planner, run, region,
                    (s2d_vec2){(float)(region.x0 - group->box.x0), (float)(region.y0 - group->box.y0)})) {
                return false;
            }
        }
    }
    return true;
}
