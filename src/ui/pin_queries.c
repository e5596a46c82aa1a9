/* A pick or a list of what is visible places no pins. If a camera or a level has jumped since they were last placed,
 * those that were left alone as far must catch up, to be found where they would be anyway. */
#include "ui/pins.h"

#include "scene/moves.h"
#include "scene/outdated.h"

static void catch_up_moved(s2d_scene *scene) {
    const s2d_slot_set *moved = s2d_collect_moves(scene, S2D_MOVES_OF_PINS);
    S2D_FOR_EACH_CHUNK (chunk, moved) {
        S2D_FOR_EACH_LANE (slot, chunk, moved->words[chunk] & scene->nodes.chunks[chunk].outdated) {
            const uint32_t place = s2d_pin_of(scene, slot);
            const s2d_pin *pin = place ? &scene->cameras->pins->items[place - 1] : NULL;
            if (pin && pin->measure.slack > 0 && s2d_is_on_one_camera(pin)) {
                s2d_catch_up(scene, slot);
            }
        }
    }
}

static void catch_up_parked(const s2d_camera *camera) {
    const s2d_pins *pins = camera->scene->cameras->pins;
    const s2d_slot_set *parked = &pins->in_state[S2D_PIN_PARKED];
    s2d_wide_box horizon = camera->pin_view.horizon;
    if (!s2d_review_horizon(camera->pin_view.near, &horizon)) {
        return;
    }
    S2D_FOR_EACH_CHUNK (chunk, parked) {
        S2D_FOR_EACH_LANE (place, chunk, parked->words[chunk]) {
            const s2d_pin *pin = &pins->items[place];
            const double slack = pin->measure.slack;
            if (pin->deferred && s2d_is_on_one_camera(pin) &&
                !s2d_is_beyond(s2d_exact_pin_point(&pin->measure), s2d_wide_box_grown(horizon, slack, slack))) {
                s2d_catch_up(camera->scene, pin->node.index);
            }
        }
    }
}

/* Its pins have gone along with their own space, from where they were last placed. */
static void catch_up_carried(const s2d_camera *camera, size_t index) {
    const s2d_pins *pins = camera->scene->cameras->pins;
    const s2d_slot_set *carried = &pins->in_state[S2D_PIN_CARRIED];
    s2d_pin_carrier last = pins->carriers.items[index];
    const s2d_pin_carrier now = s2d_follow_carrier(last);
    s2d_wide_affine to_own, to_other;
    const bool ends =
        now.ends || !s2d_wide_invert(now.own.to_world, &to_own) || !s2d_wide_invert(last.other.to_world, &to_other);
    if (!ends) {
        to_other = s2d_wide_multiply(to_other, s2d_wide_multiply(last.own.to_world, to_own));
        if (!s2d_review_horizon(s2d_wide_apply_box(&to_other, camera->pin_view.near_target), &last.horizon)) {
            return;
        }
    }
    S2D_FOR_EACH_CHUNK (chunk, carried) {
        S2D_FOR_EACH_LANE (place, chunk, carried->words[chunk]) {
            const s2d_pin *pin = &pins->items[place];
            if (pin->deferred && pin->carrier == index && (ends || !s2d_is_beyond_carrier_horizon(pin, &last))) {
                s2d_catch_up(camera->scene, pin->node.index);
            }
        }
    }
}

void s2d_catch_up_pins_near(s2d_camera *camera) {
    s2d_scene *scene = camera->scene;
    const s2d_pin_carriers *carriers = &scene->cameras->pins->carriers;
    if (scene->nodes.outdated == 0) {
        return;
    }
    const s2d_error earlier = s2d_error_save();
    s2d_look_for_pins(camera);
    catch_up_moved(scene);
    catch_up_parked(camera);
    for (size_t i = 0; i < carriers->count; i++) {
        const s2d_pin_carrier *carrier = &carriers->items[i];
        if (carrier->pins > 0 && carrier->own.camera == camera && carrier->other.camera == camera) {
            catch_up_carried(camera, i);
        }
    }
    s2d_error_restore(&earlier);
}
