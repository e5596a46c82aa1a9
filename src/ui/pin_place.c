/* Where one pin puts its node. */
#include "ui/pins.h"

#include "camera/conversions.h"
#include "motion/timer.h"
#include "scene/bounds.h"
#include "scene/filters.h"
#include "scene/outdated.h"
#include "scene/side_tables.h"
#include "scene/sleep.h"
#include "scene/style.h"
#include "scene/transform_pass.h"

#include <scene2d/transform.h>

static void note_choice(s2d_pins *pins, uint32_t mask, const s2d_camera *camera) {
    size_t i = 0;
    while (i < pins->choice_count && pins->choices[i].mask != mask) {
        i++;
    }
    if (i == pins->choice_count && i < S2D_MOST_CAMERA_CHOICES) {
        pins->choices[pins->choice_count++] = (s2d_camera_choice){mask, camera ? camera->serial : 0};
    }
}

/* There is always one, so that no pin stands still. */
static s2d_camera *camera_for(s2d_node node, s2d_camera *given) {
    s2d_camera *camera = given ? given : s2d_camera_of(node, NULL);
    if (!given) {
        note_choice(node.scene->cameras->pins, node.scene->nodes.camera_masks[node.index], camera);
    }
    return camera ? camera : node.scene->cameras->first;
}

/* From one camera's pixels to the other's, by way of the window. Both are ready. */
static bool carry_over(const s2d_pin *pin, const s2d_camera *from, const s2d_camera *to, s2d_wide_point *pixel) {
    const s2d_screens *screens = &pin->node.scene->cameras->pins->screens;
    s2d_wide_affine there;
    s2d_wide_affine back;
    if (!s2d_pixels_to_window(screens, from, pin->node, &there) ||
        !s2d_pixels_to_window(screens, to, pin->node, &back) || !s2d_wide_invert(back, &back)) {
        return false;
    }
    there = s2d_wide_multiply(back, there);
    *pixel = s2d_wide_apply(&there, pixel->x, pixel->y);
    return true;
}

bool s2d_pin_crosses_screens(const s2d_pin *pin) {
    return pin->measure.camera->render_target != pin->measure.other_camera->render_target;
}

static s2d_wide_box surroundings(const s2d_pin_view *view, s2d_wide_box pixels) {
    const s2d_wide_box world = view->invertible ? s2d_wide_apply_box(&view->to_world, pixels) : (s2d_wide_box){0};
    return s2d_wide_box_grown(world, world.x1 - world.x0, world.y1 - world.y0);
}

bool s2d_review_horizon(s2d_wide_box near, s2d_wide_box *horizon) {
    const s2d_wide_box old = *horizon;
    if (old.x0 <= near.x0 && old.y0 <= near.y0 && near.x1 <= old.x1 && near.y1 <= old.y1 &&
        old.x1 - old.x0 <= 4 * (near.x1 - near.x0)) {
        return false;
    }
    *horizon = s2d_wide_box_grown(near, (near.x1 - near.x0) / 3, (near.y1 - near.y0) / 3);
    return true;
}

void s2d_look_for_pins(s2d_camera *camera) {
    s2d_pin_view *view = &camera->pin_view;
    const s2d_layout layout = s2d_camera_layout(camera);
    if (s2d_layout_equal(&layout, &view->layout)) {
        return;
    }
    view->layout = layout;
    view->changed = true;
    view->to_pixels = s2d_wide_multiply(layout.view_to_pixels, layout.world_to_view);
    view->invertible = s2d_wide_invert(view->to_pixels, &view->to_world);
    view->near = surroundings(view, s2d_wide_apply_box(&layout.view_to_pixels, layout.shown));
    view->near_target = surroundings(view, (s2d_wide_box){0, 0, layout.target.x, layout.target.y});
}

bool s2d_has_parallax(const s2d_scene *scene, uint32_t slot) {
    while (slot) {
        const s2d_space *space = &scene->spaces.items[scene->nodes.spaces[slot]];
        if (space->parallax.ratio.x != 1 || space->parallax.ratio.y != 1) {
            return true;
        }
        slot = scene->nodes.parents[space->slot];
    }
    return false;
}

/* `current` is the other node, or the ancestor of it that is brought up to date. */
static bool measure_pin(const s2d_pin *pin, uint32_t current, s2d_pin_measure *measure) {
    const s2d_scene *scene = pin->node.scene;
    s2d_camera *camera = camera_for(pin->node, pin->desc.camera);
    s2d_camera *other_camera = pin->other.scene ? camera_for(pin->other, pin->desc.other_camera) : camera;
    if (!s2d_ready_to_convert(camera, pin->node.index)) {
        return false;
    }
    const s2d_wide_affine to_world = s2d_drawn_parent_of(camera, pin->node.index);
    s2d_wide_affine other_space = S2D_WIDE_IDENTITY;
    *measure = (s2d_pin_measure){
        .camera = camera,
        .other_camera = other_camera,
        .parent_in_space = s2d_space_transform(&scene->nodes, scene->nodes.parents[pin->node.index]),
        .has_parallax = s2d_has_parallax(scene, pin->node.index) || s2d_has_parallax(scene, pin->other.index)};
    if (pin->other.scene) {
        if (!s2d_ready_to_convert(other_camera, current)) {
            return false;
        }
        other_space = s2d_drawn_space_of(other_camera, scene->nodes.spaces[pin->other.index])->to_world;
        measure->other_in_space = s2d_space_transform(&scene->nodes, pin->other.index);
    }
    return s2d_finish_measure(&pin->desc, to_world, other_space, measure);
}

bool s2d_measure_pin(const s2d_pin *pin, s2d_pin_measure *measure) {
    return measure_pin(pin, pin->other.index, measure);
}

bool s2d_finish_measure(const s2d_pin_desc *desc, s2d_wide_affine parent_to_world, s2d_wide_affine other_space,
                        s2d_pin_measure *measure) {
    const s2d_wide_affine other_to_world = s2d_wide_multiply(other_space, s2d_widen(measure->other_in_space));
    measure->point = s2d_wide_apply(&other_to_world, desc->point.x, desc->point.y);
    measure->offset = s2d_wide_apply_linear(&parent_to_world, (s2d_wide_point){desc->offset.x, desc->offset.y});
    return s2d_wide_invert(parent_to_world, &measure->to_parent);
}

s2d_wide_point s2d_exact_pin_point(const s2d_pin_measure *measure) {
    return (s2d_wide_point){measure->point.x + measure->offset.x, measure->point.y + measure->offset.y};
}

bool s2d_is_beyond(s2d_wide_point at, s2d_wide_box box) {
    return at.x < box.x0 || at.x > box.x1 || at.y < box.y0 || at.y > box.y1;
}

bool s2d_is_on_one_camera(const s2d_pin *pin) {
    return pin->other.scene && pin->measure.camera == pin->measure.other_camera;
}

/* On the axis where that is more. */
static double distance_beyond(s2d_wide_point at, s2d_wide_box box) {
    const double x = at.x < box.x0 ? box.x0 - at.x : at.x - box.x1, y = at.y < box.y0 ? box.y0 - at.y : at.y - box.y1;
    return x > y ? x : y;
}

double s2d_pin_distance(const s2d_pin *pin) {
    const s2d_scene *scene = pin->node.scene;
    const s2d_pin_measure *measure = &pin->measure;
    const s2d_pin_view *view = &measure->other_camera->pin_view;
    if (!s2d_is_on_one_camera(pin)) {
        return pin->other.scene && view->invertible
                   ? distance_beyond(measure->point, view->target_horizon) - measure->slack
                   : 0;
    }
    const s2d_wide_point at = s2d_exact_pin_point(measure);
    double distance = distance_beyond(at, view->horizon);
    /* Others may draw it too, as on a split screen. */
    for (size_t i = 0; measure->camera_masks && i < scene->cameras->all.count; i++) {
        const s2d_camera *camera = scene->cameras->all.items[i];
        if (camera != measure->camera && (camera->desc.mask & measure->camera_masks)) {
            const double margin = scene->pixel_margin * s2d_wide_norm(camera->pin_view.to_world);
            distance = fmin(distance, distance_beyond(at, camera->pin_view.horizon) - margin);
        }
    }
    return distance - measure->slack;
}

bool s2d_repeats(const s2d_scene *scene, uint32_t slot) {
    for (; slot; slot = scene->nodes.parents[scene->spaces.items[scene->nodes.spaces[slot]].slot]) {
        const s2d_vec2 period = scene->spaces.items[scene->nodes.spaces[slot]].parallax.period;
        if (period.x != 0 || period.y != 0) {
            return true;
        }
    }
    return false;
}

/* Whether nothing but its pin will move it or needs it. */
static bool is_left_alone(const s2d_pin *pin, uint32_t slot) {
    const s2d_scene *scene = pin->node.scene;
    const s2d_pin_links *links = s2d_side_get(scene, S2D_SIDE_PIN, slot);
    return !(links && (links->first_on_it || slot != pin->node.index)) &&
           (!s2d_properties_of_node(scene, slot) || s2d_is_outdated(scene, slot));
}

void s2d_put_pinned_actions_to_sleep(const s2d_pin *pin) {
    s2d_scene *scene = pin->node.scene;
    const uint32_t top = pin->node.index;
    uint32_t slot = scene->motion ? top : S2D_NO_SLOT;
    for (int count = 0; slot && count < S2D_MOST_SLEEPING_NODES;
         count++, slot = s2d_walk(&scene->nodes, top, slot, true)) {
        const s2d_sleep_type *type = s2d_sleep_type_of(scene, slot);
        if (s2d_properties_of_node(scene, slot) || (type && type->claim)) {
            scene->put_actions_to_sleep(scene, top);
            return;
        }
    }
}

double s2d_most_pin_reach(const s2d_camera *camera) {
    const s2d_wide_point target = camera->pin_view.layout.target;
    return fmin(target.x, target.y) - camera->scene->pixel_margin - 1;
}

static s2d_wide_affine space_to_pixels(s2d_camera *camera, uint32_t slot) {
    return s2d_wide_multiply(camera->pin_view.to_pixels,
                             s2d_drawn_space_of(camera, camera->scene->nodes.spaces[slot])->to_world);
}

/* How far its filters carry its picture, which culling rounds up. */
static double pixels_filtered(s2d_camera *camera, uint32_t slot) {
    const s2d_nodes *nodes = &camera->scene->nodes;
    const s2d_wide_affine m = s2d_wide_multiply(space_to_pixels(camera, nodes->parents[slot]),
                                                s2d_widen(s2d_space_transform(nodes, nodes->parents[slot])));
    return s2d_reach_of_filters(s2d_filters_of(camera->scene, slot)) * 4 * s2d_wide_norm(m);
}

/* For its own camera, whichever others draw it. */
static double measure_reach(const s2d_pin *pin, uint32_t *camera_masks) {
    s2d_scene *scene = pin->node.scene;
    const s2d_pin_measure *measure = &pin->measure;
    const uint32_t top = pin->node.index;
    if (!s2d_may_be_outdated(scene, top) || s2d_repeats(scene, top) || !s2d_drawn_spaces_refresh(measure->camera)) {
        return INFINITY;
    }
    const s2d_wide_point at =
        s2d_wide_apply(&measure->other_camera->pin_view.to_pixels, measure->point.x, measure->point.y);
    double most = 0, filtered = 0;
    for (uint32_t slot = top; slot; slot = s2d_walk(&scene->nodes, top, slot, true)) {
        const s2d_wide_affine to_pixels = space_to_pixels(measure->camera, slot);
        const s2d_wide_box box = s2d_wide_apply_box(&to_pixels, s2d_widen_box(s2d_culling_box(scene, slot)));
        const double reach = fmax(fmax(at.x - box.x0, box.x1 - at.x), fmax(at.y - box.y0, box.y1 - at.y));
        if (isnan(reach) || !is_left_alone(pin, slot)) {
            return INFINITY;
        }
        s2d_resolve_style(scene, slot);
        *camera_masks |= scene->nodes.camera_masks[slot];
        most = fmax(most, reach);
        filtered += S2D_IS(&scene->nodes, starts_space, slot) ? pixels_filtered(measure->camera, slot) : 0;
    }
    return most + filtered;
}

double s2d_pin_reach(const s2d_pin *pin) {
    const s2d_cameras *cameras = pin->node.scene->cameras;
    uint32_t masks = 0;
    const double reach = measure_reach(pin, &masks);
    for (size_t i = 0; i < cameras->all.count; i++) {
        if (cameras->all.items[i] != pin->measure.camera && (cameras->all.items[i]->desc.mask & masks)) {
            return INFINITY;
        }
    }
    return reach;
}

/* In the pixels of the pinned node's camera. */
static bool find_pixel(const s2d_pin *pin, const s2d_pin_view *other_view, s2d_wide_point *pixel) {
    const s2d_pin_measure *measure = &pin->measure;
    if (!pin->other.scene) {
        const s2d_layout *layout = &other_view->layout;
        const s2d_wide_box view = s2d_wide_apply_box(&layout->view_to_pixels, layout->shown);
        const s2d_vec2 point = pin->desc.point;
        *pixel = (s2d_wide_point){view.x0 + point.x * (view.x1 - view.x0), view.y0 + point.y * (view.y1 - view.y0)};
        return true;
    }
    *pixel = s2d_wide_apply(&other_view->to_pixels, measure->point.x, measure->point.y);
    return !s2d_pin_crosses_screens(pin) || carry_over(pin, measure->other_camera, measure->camera, pixel);
}

void s2d_apply_pin(const s2d_pin *pin, const s2d_pin_view *view, const s2d_pin_view *other_view) {
    const s2d_pin_measure *measure = &pin->measure;
    s2d_wide_point at = s2d_exact_pin_point(measure);
    s2d_wide_point pixel;
    if (!view->invertible) {
        return;
    }
    if (!s2d_is_on_one_camera(pin) || !s2d_is_beyond(at, view->near)) {
        if (!find_pixel(pin, other_view, &pixel)) {
            return;
        }
        const s2d_wide_point offset = s2d_wide_apply_linear(&view->to_pixels, measure->offset);
        at = s2d_wide_apply(&view->to_world, s2d_nearest_pixel(pixel.x + offset.x),
                            s2d_nearest_pixel(pixel.y + offset.y));
    }
    const s2d_vec2 position = s2d_narrow_point(s2d_wide_apply(&measure->to_parent, at.x, at.y));
    if (s2d_finite2(position.x, position.y)) {
        s2d_node_set_position(pin->node, position.x, position.y);
    }
}

static double measure_slack(s2d_pin *pin) {
    const s2d_scene *scene = pin->node.scene;
    const s2d_vec2 point = pin->desc.point;
    const s2d_wide_point at = pin->measure.point;
    const s2d_box swept = scene->sweep_bounds(scene, pin->other.index, (s2d_box){point.x, point.y, point.x, point.y});
    const s2d_wide_affine to_world = s2d_wide_multiply(
        s2d_drawn_space_of(pin->measure.other_camera, scene->nodes.spaces[pin->other.index])->to_world,
        s2d_widen(pin->measure.other_in_space));
    const s2d_wide_box box = s2d_wide_apply_box(&to_world, s2d_widen_box(swept));
    const s2d_wide_affine to_space = s2d_widen(pin->measure.other_in_space);
    const s2d_wide_box in_space = s2d_wide_apply_box(&to_space, s2d_widen_box(swept));
    pin->measure.slack_in_space = 1e-3 + fmax(in_space.x1 - in_space.x0, in_space.y1 - in_space.y0);
    s2d_wide_affine inverse;
    return s2d_wide_invert(to_world, &inverse)
               ? 1e-3 + fmax(fmax(at.x - box.x0, box.x1 - at.x), fmax(at.y - box.y0, box.y1 - at.y))
               : INFINITY;
}

bool s2d_place_pin_on_sleeper(s2d_pin *pin) {
    s2d_scene *scene = pin->node.scene;
    const uint32_t top = s2d_outdated_top(scene, pin->other.index);
    s2d_pin_measure *measure = &pin->measure;
    s2d_update_transforms(scene);
    if (s2d_pin_over(scene, top) || pin->nested || !measure_pin(pin, scene->nodes.parents[top], measure) ||
        !s2d_is_outdated(scene, pin->other.index) || measure->has_parallax || s2d_pin_crosses_screens(pin)) {
        return false;
    }
    s2d_apply_pin(pin, &measure->camera->pin_view, &measure->other_camera->pin_view);
    s2d_put_pinned_actions_to_sleep(pin);
    s2d_update_transforms(scene);
    const double reach = s2d_is_on_one_camera(pin) ? measure_reach(pin, &measure->camera_masks) : s2d_pin_reach(pin);
    const bool is_small = reach < s2d_most_pin_reach(measure->camera) && measure->camera->pin_view.invertible;
    measure->slack =
        measure_slack(pin) +
        (is_small && s2d_is_on_one_camera(pin) ? reach * s2d_wide_norm(measure->camera->pin_view.to_world) : 0);
    if (!is_small || !s2d_pin_is_far(pin)) {
        measure->slack = 0;
        measure->camera_masks = 0;
    }
    return measure->slack > 0;
}
