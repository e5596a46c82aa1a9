#include "frame/layers.h"

#include "scene/bounds.h"
#include "scene/effects.h"

#include <scene2d/clipping.h>

/* Goes on in the next free layer texture, cleared within `scissor`. */
static bool draw_aside(s2d_planner *planner, s2d_pixel_box scissor, s2d_surface_id mask) {
    if (planner->layers_in_use == S2D_MAX_CLIP_DEPTH) {
        return s2d_fail("too deep", "groups, masks and turned clip rectangles nest at most %d deep",
                        S2D_MAX_CLIP_DEPTH);
    }
    planner->pass.target = (s2d_surface_id){S2D_SURFACE_LAYER, planner->layers_in_use++};
    planner->pass.scissor = scissor;
    planner->pass.mask = mask;
    return !s2d_has_pixels(scissor) || s2d_add_command(planner, S2D_COMMAND_CLEAR, (s2d_color){0, 0, 0, 0});
}

static bool cover_rectangle(s2d_planner *planner, uint32_t space, s2d_box box) {
    const s2d_placed_space placed = s2d_place_space(planner->camera, space);
    /* A driver loses triangles whose corners are too far away. */
    if (placed.view->shape == S2D_VIEW_TURNED) {
        const s2d_box view = placed.view->box;
        box = s2d_box_intersection(box, s2d_box_grown(view, view.x1 - view.x0 + view.y1 - view.y0));
        if (box.x0 > box.x1 || box.y0 > box.y1) {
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

static size_t first_run_of_mask(const s2d_draw_list *list, uint32_t slot) {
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

static bool cover_node(s2d_planner *planner, uint32_t slot, bool inverted) {
    if (inverted) {
        s2d_patch all = s2d_patch_over(planner->pass.scissor);
        all.slot = slot;
        if (!s2d_add_patch(planner, &all)) {
            return false;
        }
        planner->pass.mask = (s2d_surface_id){S2D_SURFACE_NONE, 0};
        planner->mode = S2D_MODE_ERASE;
    }
    const s2d_draw_list *list = planner->camera->list;
    for (size_t i = first_run_of_mask(list, slot); i < list->runs.count && list->runs.items[i].slot == slot; i++) {
        if (!s2d_add_run(planner, &list->runs.items[i])) {
            return false;
        }
    }
    return true;
}

/* Narrows `pass` to the clip of the node that starts `space`. */
static bool apply_clip(s2d_planner *planner, uint32_t space, s2d_pass *pass) {
    const s2d_camera *camera = planner->camera;
    const s2d_scene *scene = camera->scene;
    const s2d_clip *clip = s2d_clip_of(scene, scene->spaces.items[space].slot);
    const s2d_box rectangle = s2d_box_of_rect(clip->rect);
    const uint32_t mask = clip->mask.index;
    if (clip->has_rect) {
        const bool upright = camera->visible->views.items[space].shape == S2D_VIEW_UPRIGHT;
        pass->scissor = s2d_pixels_within(pass->scissor, s2d_box_in_pixels(camera, space, rectangle, upright ? 0 : 1));
        if (upright) {
            return true;
        }
    } else if (!s2d_is_alive(clip->mask)) {
        return true;
    } else if (!clip->inverted) {
        const s2d_corners quad = s2d_node_quad(scene, mask);
        pass->scissor = s2d_pixels_within(
            pass->scissor, s2d_box_in_pixels(camera, scene->nodes.spaces[mask], s2d_corners_box(&quad), 1));
    }
    /* Drawn through the mask outside it, so that the two multiply. */
    if (!draw_aside(planner, pass->scissor, pass->mask)) {
        return false;
    }
    pass->mask = planner->pass.target;
    planner->mode = S2D_MODE_COVER;
    const bool covered =
        clip->has_rect ? cover_rectangle(planner, space, rectangle) : cover_node(planner, mask, clip->inverted);
    planner->mode = S2D_MODE_PICTURE;
    return covered;
}

static bool open_layer(s2d_planner *planner, s2d_open_layer *layer, const s2d_run *run, bool in_atlas) {
    const s2d_camera *camera = planner->camera;
    *layer = (s2d_open_layer){.space = layer->wanted,
                              .outside = planner->pass,
                              .clipped = planner->pass,
                              .layers_before = planner->layers_in_use};
    if (!apply_clip(planner, layer->space, &layer->clipped)) {
        return false;
    }
    const bool grouped = s2d_space_is_group(camera->scene, layer->space);
    s2d_break_batch(planner, grouped ? S2D_DRAW_GROUP : S2D_DRAW_CLIP);
    planner->pass = layer->clipped;
    if (!grouped || in_atlas) {
        return true;
    }
    const s2d_run *end =
        s2d_end_of_group(camera, layer->space, run, camera->list->runs.items + camera->list->picture_runs);
    layer->clipped.scissor = s2d_pixels_of_group(camera, layer->space, run, end, layer->clipped.scissor);
    if (!draw_aside(planner, layer->clipped.scissor, (s2d_surface_id){S2D_SURFACE_NONE, 0})) {
        return false;
    }
    layer->picture = planner->pass.target;
    return true;
}

static bool close_layer(s2d_planner *planner, const s2d_open_layer *layer) {
    const s2d_scene *scene = planner->camera->scene;
    if (layer->picture.kind != S2D_SURFACE_NONE && s2d_has_pixels(layer->clipped.scissor)) {
        s2d_patch patch = s2d_patch_of_group(scene, layer->space, layer->clipped.scissor);
        patch.source = layer->picture;
        patch.texels = s2d_as_stored(&layer->clipped, layer->clipped.scissor);
        planner->pass = layer->clipped;
        s2d_break_batch(planner, S2D_DRAW_GROUP);
        if (!s2d_add_patch(planner, &patch)) {
            return false;
        }
    }
    planner->pass = layer->outside;
    planner->layers_in_use = layer->layers_before;
    s2d_break_batch(planner, s2d_space_is_group(scene, layer->space) ? S2D_DRAW_GROUP : S2D_DRAW_CLIP);
    return true;
}

bool s2d_enter_layers(s2d_planner *planner, const s2d_run *run, bool in_atlas) {
    s2d_plan *plan = planner->plan;
    const s2d_drawn_space *spaces = planner->camera->drawn.spaces.items;
    const uint32_t depth = run ? spaces[run->space].layer_depth : 0;
    if (!S2D_RESERVE(planner->allocator, &plan->layers, depth)) {
        return false;
    }
    s2d_open_layer *layers = plan->layers.items;
    uint32_t shared = depth;
    for (uint32_t space = depth ? spaces[run->space].layer : 0;
         shared > 0 && (shared > plan->layers.count || layers[shared - 1].space != space);
         space = spaces[space].outer_layer) {
        layers[--shared].wanted = space;
    }
    while (plan->layers.count > shared) {
        if (!close_layer(planner, &layers[--plan->layers.count])) {
            return false;
        }
    }
    while (plan->layers.count < depth) {
        s2d_open_layer *layer = &layers[plan->layers.count++];
        if (!open_layer(planner, layer, run, in_atlas && plan->layers.count == depth)) {
            return false;
        }
    }
    return true;
}
