#include "ui/pins.h"

#include "camera/camera.h"
#include "camera/conversions.h"
#include "scene/callbacks.h"
#include "scene/interpolation.h"
#include "scene/side_tables.h"
#include "scene/tree.h"
#include "scene/writer.h"

#include <scene2d/transform.h>

/* Its place in the scene's pins plus 1, or 0. */
static uint32_t pin_of(const s2d_scene *scene, uint32_t slot) {
    const uint32_t *place = s2d_side_get(scene, S2D_SIDE_PIN, slot);
    return place ? *place : 0;
}

/* There is always one, so that no pin stands still. */
static s2d_camera *camera_for(s2d_node node, s2d_camera *given) {
    s2d_camera *camera = given ? given : s2d_camera_of(node, NULL);
    return camera ? camera : node.scene->cameras->first;
}

/* From one camera's pixels to the other's, by way of the window. Both are ready. */
static bool carry_over(const s2d_pin *pin, const s2d_camera *from, const s2d_camera *to, s2d_wide_point *pixel) {
    if (from->render_target && from->render_target == to->render_target) {
        return true;
    }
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

/* Such a node would run away from itself. */
static bool holds_its_other(const s2d_pin *pin) {
    return s2d_is_alive(pin->other) && s2d_is_within(&pin->node.scene->nodes, pin->other.index, pin->node.index);
}

/* `camera` is the pinned node's, and its layout is fresh. */
static bool find_pixel(const s2d_pin *pin, const s2d_camera *camera, s2d_wide_point *pixel) {
    const s2d_vec2 point = pin->desc.point;
    if (!pin->other.scene) {
        const s2d_layout *layout = &camera->drawn.layout;
        const s2d_wide_box view = s2d_wide_apply_box(&layout->view_to_pixels, layout->shown);
        *pixel = (s2d_wide_point){view.x0 + point.x * (view.x1 - view.x0), view.y0 + point.y * (view.y1 - view.y0)};
        return true;
    }
    if (!s2d_is_alive(pin->other) || holds_its_other(pin)) {
        return false; /* the next update ends it */
    }
    s2d_camera *other_camera = camera_for(pin->other, pin->desc.other_camera);
    if (!s2d_ready_to_convert(other_camera, pin->other.index)) {
        return false;
    }
    const s2d_wide_affine to_pixels = s2d_slot_to_pixels(other_camera, pin->other.index);
    *pixel = s2d_wide_apply(&to_pixels, point.x, point.y);
    return carry_over(pin, other_camera, camera, pixel);
}

static void place(const s2d_pin *pin) {
    s2d_camera *camera = camera_for(pin->node, pin->desc.camera);
    s2d_wide_point pixel;
    if (!s2d_ready_to_convert(camera, pin->node.index) || !find_pixel(pin, camera, &pixel)) {
        return;
    }
    const s2d_layout *layout = &camera->drawn.layout;
    const s2d_wide_affine to_pixels = s2d_wide_multiply(
        layout->view_to_pixels, s2d_wide_multiply(layout->world_to_view, s2d_drawn_parent_of(camera, pin->node.index)));
    const s2d_wide_point offset =
        s2d_wide_apply_linear(&to_pixels, (s2d_wide_point){pin->desc.offset.x, pin->desc.offset.y});
    s2d_wide_affine to_parent;
    if (s2d_wide_invert(to_pixels, &to_parent)) {
        const s2d_vec2 position = s2d_narrow_point(
            s2d_wide_apply(&to_parent, s2d_nearest_pixel(pixel.x + offset.x), s2d_nearest_pixel(pixel.y + offset.y)));
        if (s2d_finite2(position.x, position.y)) {
            s2d_node_set_position(pin->node, position.x, position.y);
            s2d_cancel_lag(pin->node.scene, pin->node.index);
        }
    }
}

/* The pin of the slot or of its nearest pinned ancestor, unless that has been placed. */
static s2d_pin *unplaced_pin_over(const s2d_scene *scene, uint32_t slot) {
    while (slot && !pin_of(scene, slot)) {
        slot = scene->nodes.parents[slot];
    }
    s2d_pin *pin = slot ? &scene->cameras->pins->items[pin_of(scene, slot) - 1] : NULL;
    return pin && pin->due ? pin : NULL;
}

/* First places the pins that move its parent or its other node, and so on. The one that closes a circle stays where it
 * is, or they would chase each other out of the window. */
static void place_in_order(const s2d_scene *scene, s2d_pin *pin) {
    if (pin) {
        pin->waiting = NULL;
    }
    while (pin) {
        pin->under_way = true;
        s2d_pin *needed = NULL;
        /* A kind's bounds function, which placing runs, may have ended a pin. */
        if (s2d_is_alive(pin->node)) {
            needed = unplaced_pin_over(scene, scene->nodes.parents[pin->node.index]);
            needed = !needed && s2d_is_alive(pin->other) ? unplaced_pin_over(scene, pin->other.index) : needed;
        }
        if (needed && !needed->under_way) {
            needed->waiting = pin;
            pin = needed;
            continue;
        }
        pin->due = pin->under_way = false;
        if (!needed && s2d_is_alive(pin->node)) {
            const s2d_pin copy = *pin;
            place(&copy);
        }
        pin = pin->waiting;
    }
}

/* One that lacks the memory waits for the next time, and no call has failed. */
static void place_each(s2d_scene *scene, s2d_pin *pins, size_t count) {
    if (count == 0) {
        return;
    }
    const s2d_error earlier = s2d_error_save();
    s2d_screens *screens = &scene->cameras->pins->screens;
    const bool listed = s2d_list_screens(scene, screens);
    for (size_t i = 0; i < count; i++) {
        pins[i].due = listed;
    }
    /* Any pin may go through a screen, and a minimap is often pinned itself. */
    for (size_t i = 0; i < screens->sprites.count; i++) {
        const s2d_node screen = screens->sprites.items[i];
        place_in_order(scene, s2d_is_alive(screen) ? unplaced_pin_over(scene, screen.index) : NULL);
    }
    for (size_t i = 0; i < count; i++) {
        if (pins[i].due) {
            place_in_order(scene, &pins[i]);
        }
    }
    s2d_error_restore(&earlier);
}

/* Its entry stays until the next sweep, so that a callback may end a pin while they are being walked. */
static void unpin(s2d_node node) {
    uint32_t *place = s2d_is_alive(node) ? s2d_side_get(node.scene, S2D_SIDE_PIN, node.index) : NULL;
    if (place && *place) {
        node.scene->cameras->pins->items[*place - 1].node = (s2d_node){0};
        *place = 0;
    }
}

static void sweep(s2d_scene *scene) {
    s2d_pins *pins = scene->cameras->pins;
    uint32_t kept = 0;
    for (size_t i = 0; i < pins->count; i++) {
        const s2d_pin pin = pins->items[i];
        if (s2d_is_alive(pin.node)) {
            pins->items[kept++] = pin;
            *(uint32_t *)s2d_side_get(scene, S2D_SIDE_PIN, pin.node.index) = kept;
        }
    }
    pins->count = kept;
}

void s2d_update_pins(s2d_scene *scene) {
    const s2d_pins *pins = scene->cameras->pins;
    const size_t count = pins->count;
    for (size_t i = 0; i < count && !scene->destroy_pending; i++) {
        const s2d_pin pin = pins->items[i];
        if (s2d_is_alive(pin.node) && pin.other.scene && !s2d_is_alive(pin.other)) {
            unpin(pin.node);
            if (pin.desc.destroy_with_other) {
                s2d_node_destroy(pin.node);
            }
        } else if (s2d_is_alive(pin.node) && holds_its_other(&pin)) {
            unpin(pin.node);
            s2d_log(&scene->assets->hooks, S2D_LOG_WARNING, "the pin of %s has ended: %s is now its descendant",
                    s2d_words_for_node(pin.node).text, s2d_words_for_node(pin.other).text);
        }
    }
    sweep(scene);
    place_each(scene, pins->items, pins->count);
}

void s2d_retarget(s2d_scene *scene, s2d_target target) {
    const s2d_target old = scene->target;
    scene->target = target;
    if (!scene->locked &&
        (old.width != target.width || old.height != target.height || old.pixel_ratio != target.pixel_ratio)) {
        place_each(scene, scene->cameras->pins->items, scene->cameras->pins->count);
    }
}

void s2d_detach_pins_from_camera(const s2d_camera *camera) {
    const s2d_pins *pins = camera->scene->cameras->pins;
    for (size_t i = 0; i < pins->count; i++) {
        s2d_pin_desc *desc = &pins->items[i].desc;
        desc->other_camera = desc->other_camera == camera ? NULL : desc->other_camera;
        if (desc->camera == camera) {
            unpin(pins->items[i].node);
        }
    }
}

void s2d_pins_free(const s2d_allocator *allocator, s2d_pins *pins) {
    S2D_FREE_ARRAY(allocator, &pins->screens.sprites);
    S2D_FREE_ARRAY(allocator, pins);
}

static bool check_pin(const s2d_pin *pin, const char *call) {
    const s2d_scene *scene = pin->node.scene;
    const s2d_pin_desc *desc = &pin->desc;
    if (!s2d_finite2(desc->point.x, desc->point.y) || !s2d_finite2(desc->offset.x, desc->offset.y)) {
        return s2d_fail_not_finite(call);
    }
    if (pin->node.index == S2D_ROOT_SLOT) {
        return s2d_fail(call, "the root cannot be pinned");
    }
    if ((desc->camera && desc->camera->scene != scene) || (desc->other_camera && desc->other_camera->scene != scene)) {
        return s2d_fail(call, "a camera is of another scene than the node");
    }
    if (pin->other.scene && pin->other.scene != scene) {
        return s2d_fail(call, "the other node is in another scene");
    }
    if (pin->other.scene && s2d_is_within(&scene->nodes, pin->other.index, pin->node.index)) {
        return s2d_fail(call, "a node cannot be pinned to itself or to its descendant");
    }
    return s2d_check_unlocked(scene, call);
}

static bool add_pin(s2d_node node, s2d_node other, const s2d_pin_desc *desc, const char *call) {
    s2d_scene *scene = node.scene;
    s2d_pins *pins = scene->cameras->pins;
    const s2d_pin_desc given = desc ? *desc : (s2d_pin_desc){0};
    const s2d_pin pin = {.node = node, .other = other, .desc = given};
    static const s2d_side_type type = {S2D_SIDE_PIN, sizeof(uint32_t), NULL};
    uint32_t *place = check_pin(&pin, call) ? s2d_side_edit(scene, &type, node.index, call) : NULL;
    if (!place) {
        return false;
    }
    /* A scene that is never updated sweeps here. */
    if (!*place && pins->count == pins->capacity && !scene->in_update) {
        sweep(scene);
    }
    if (!*place && !S2D_PUSH(scene->allocator, pins, pin)) {
        return s2d_fail_within(call);
    }
    *place = *place ? *place : (uint32_t)pins->count;
    pins->items[*place - 1] = pin;
    place_each(scene, &pins->items[*place - 1], 1);
    return true;
}

bool s2d_node_pin_to_view(s2d_node node, const s2d_pin_desc *desc) {
    return S2D_ALIVE(node) && add_pin(node, (s2d_node){0}, desc, __func__);
}

bool s2d_node_pin_to_node(s2d_node node, s2d_node other, const s2d_pin_desc *desc) {
    return S2D_ALIVE(node) && S2D_ALIVE(other) && add_pin(node, other, desc, __func__);
}

bool s2d_node_unpin(s2d_node node) {
    if (!S2D_ALIVE(node)) {
        return false;
    }
    unpin(node);
    return true;
}

bool s2d_node_is_pinned(s2d_node node) {
    return S2D_ALIVE(node) && pin_of(node.scene, node.index) != 0;
}
