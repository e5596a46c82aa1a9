/* Far pins whose nodes only go along with their spaces. They are not placed while those move: their nodes are outdated,
 * and one carrier for each pair of spaces and cameras keeps what they need to catch up. */
#include "ui/pins.h"

#include "camera/conversions.h"
#include "scene/moves.h"
#include "scene/style.h"

static uint32_t mask_of(s2d_scene *scene, uint32_t slot) {
    s2d_resolve_style(scene, slot);
    return scene->nodes.camera_masks[slot];
}

static s2d_carried_space space_of(s2d_scene *scene, uint32_t slot, s2d_camera *camera) {
    const uint32_t head = s2d_space_around(scene, slot)->slot;
    return (s2d_carried_space){.head = s2d_handle(scene, head), .camera = camera, .camera_mask = mask_of(scene, head)};
}

/* What happens above a space is not reported to the pins in it, so that is checked here. */
static bool follow_space(s2d_carried_space *space) {
    s2d_scene *scene = space->head.scene;
    const uint32_t slot = space->head.index;
    if (!s2d_is_alive(space->head) || !S2D_IS(&scene->nodes, starts_space, slot) || s2d_pin_over(scene, slot) ||
        mask_of(scene, slot) != space->camera_mask || !space->camera->pin_view.invertible ||
        !s2d_ready_to_convert(space->camera, slot) || s2d_has_parallax(scene, slot) || s2d_repeats(scene, slot)) {
        return false;
    }
    space->to_world = s2d_drawn_space_of(space->camera, scene->nodes.spaces[slot])->to_world;
    return true;
}

static s2d_wide_affine to_pixels_of(const s2d_carried_space *space) {
    return s2d_wide_multiply(space->camera->pin_view.to_pixels, space->to_world);
}

/* The most that it lengthens a step, on either axis. */
static double stretch_of(s2d_wide_affine m) {
    return fmax(fabs(m.a) + fabs(m.c), fabs(m.b) + fabs(m.d));
}

static bool stays_unseen(const s2d_pin_carrier *carrier, double reach) {
    return reach * stretch_of(to_pixels_of(&carrier->own)) < s2d_most_pin_reach(carrier->own.camera);
}

s2d_pin_carrier s2d_follow_carrier(s2d_pin_carrier carrier) {
    s2d_wide_affine from_world;
    carrier.ends = !follow_space(&carrier.own) || !follow_space(&carrier.other) ||
                   !s2d_wide_invert(carrier.own.to_world, &from_world) ||
                   !s2d_wide_invert(carrier.other.to_world, &from_world) || !stays_unseen(&carrier, carrier.reach);
    carrier.has_new_horizon =
        !carrier.ends && s2d_review_horizon(s2d_wide_apply_box(&from_world, carrier.other.camera->pin_view.near_target),
                                            &carrier.horizon);
    return carrier;
}

bool s2d_is_beyond_carrier_horizon(const s2d_pin *pin, const s2d_pin_carrier *carrier) {
    const s2d_wide_affine other = s2d_widen(pin->measure.other_in_space);
    const double slack = pin->measure.slack > 0 ? pin->measure.slack_in_space : 0;
    return s2d_is_beyond(s2d_wide_apply(&other, pin->desc.point.x, pin->desc.point.y),
                         s2d_wide_box_grown(carrier->horizon, slack, slack));
}

static bool same_space(const s2d_carried_space *a, const s2d_carried_space *b) {
    return s2d_node_equal(a->head, b->head) && a->camera == b->camera;
}

/* There are few, as they are searched. */
static s2d_pin_carrier *carrier_for(const s2d_pin *pin) {
    enum { MOST = 64 };
    s2d_scene *scene = pin->node.scene;
    s2d_pin_carriers *carriers = &scene->cameras->pins->carriers;
    const s2d_pin_carrier wanted = {.own = space_of(scene, pin->node.index, pin->measure.camera),
                                    .other = space_of(scene, pin->other.index, pin->measure.other_camera)};
    size_t vacant = carriers->count;
    for (size_t i = 0; i < carriers->count; i++) {
        s2d_pin_carrier *carrier = &carriers->items[i];
        if (carrier->pins == 0) {
            vacant = i;
        } else if (same_space(&carrier->own, &wanted.own) && same_space(&carrier->other, &wanted.other)) {
            return carrier;
        }
    }
    if (vacant == MOST || (vacant == carriers->count && !S2D_PUSH(scene->allocator, carriers, wanted))) {
        return NULL;
    }
    carriers->items[vacant] = s2d_follow_carrier(wanted);
    return carriers->items[vacant].ends ? NULL : &carriers->items[vacant];
}

bool s2d_join_carrier(s2d_pin *pin) {
    s2d_scene *scene = pin->node.scene;
    const uint32_t slot = pin->node.index, other = pin->other.index;
    if (s2d_pin_crosses_screens(pin) || S2D_IS(&scene->nodes, starts_space, other) ||
        s2d_pin_over(scene, scene->nodes.parents[slot]) || s2d_pin_over(scene, other) ||
        s2d_may_be_reshaped(scene, slot) || s2d_may_be_reshaped(scene, other)) {
        return false;
    }
    s2d_pin_carrier *carrier = carrier_for(pin);
    s2d_wide_affine from_pixels;
    if (!carrier || !s2d_is_beyond_carrier_horizon(pin, carrier) ||
        !s2d_wide_invert(to_pixels_of(&carrier->own), &from_pixels)) {
        return false;
    }
    /* With room for rounding to a pixel, and for a zoom. */
    const double reach = (s2d_pin_reach(pin) + 1) * stretch_of(from_pixels);
    if (!stays_unseen(carrier, 1.5 * reach) || !s2d_reserve_moves(scene, S2D_MOVES_OF_CARRIED_PINS)) {
        return false;
    }
    /* The move that placed it is no news. */
    s2d_set_remove(&scene->moves[S2D_MOVES_OF_PINS].moved, slot);
    s2d_set_remove(&scene->moves[S2D_MOVES_OF_CARRIED_PINS].moved, slot);
    s2d_await_move(scene, S2D_MOVES_OF_CARRIED_PINS, slot);
    s2d_await_move(scene, S2D_MOVES_OF_CARRIED_PINS, other);
    carrier->reach = fmax(carrier->reach, reach);
    carrier->pins++;
    pin->carrier = (uint8_t)(carrier - scene->cameras->pins->carriers.items);
    return true;
}

void s2d_leave_carrier(s2d_pin *pin) {
    s2d_pin_carrier *carrier = &pin->node.scene->cameras->pins->carriers.items[pin->carrier];
    s2d_pin_measure measure = pin->measure;
    carrier->pins--;
    if (s2d_finish_measure(&pin->desc, s2d_wide_multiply(carrier->own.to_world, s2d_widen(measure.parent_in_space)),
                           carrier->other.to_world, &measure)) {
        pin->measure = measure;
    }
}
