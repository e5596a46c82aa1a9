/* Places pins, and decides which of them may rest. */
#include "ui/pins.h"

#include "base/hash.h"
#include "scene/callbacks.h"
#include "scene/moves.h"
#include "scene/playback.h"
#include "scene/side_tables.h"
#include "scene/sync.h"
#include "scene/transform_pass.h"
#include "scene/tree.h"
#include "scene/writer.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): this declares its first argument */
#define FOR_EACH_PLACE(place, set)                                                                                     \
    for (uint32_t place = next_place(set, 0); place != UINT32_MAX; place = next_place(set, place + 1))
/* NOLINTEND(bugprone-macro-parentheses) */

enum { PATIENCE = 16 };

static uint32_t next_place(const s2d_slot_set *set, uint32_t from) {
    const uint64_t here = s2d_set_lanes(set, s2d_chunk_of(from)) & ~(s2d_bit_of(from) - 1);
    const uint32_t chunk = here ? s2d_chunk_of(from) : s2d_set_next_chunk(set, s2d_chunk_of(from) + 1);
    return chunk == S2D_NO_CHUNK ? UINT32_MAX : chunk * S2D_LANES + s2d_lowest_bit(here ? here : set->words[chunk]);
}

static void apply(const s2d_pin *pin) {
    s2d_apply_pin(pin, &pin->measure.camera->pin_view, &pin->measure.other_camera->pin_view);
}

static void stop_deferring(s2d_pin *pin) {
    pin->deferred = false;
    if (pin->state == S2D_PIN_CARRIED) {
        s2d_leave_carrier(pin);
    }
    s2d_catch_up(pin->node.scene, pin->node.index);
    if (pin->measure.slack > 0) {
        s2d_pin_measure measure;
        const s2d_error earlier = s2d_error_save();
        pin->node.scene->pins_on_sleepers--;
        pin->measure.slack = 0;
        pin->measure = s2d_measure_pin(pin, &measure) ? measure : pin->measure;
        s2d_error_restore(&earlier);
    }
    s2d_apply_pin(pin, &pin->measure.camera->placed_view, &pin->measure.other_camera->placed_view);
}

void s2d_set_pin_state(s2d_pins *pins, uint32_t place, s2d_pin_state state) {
    s2d_pin *pin = &pins->items[place];
    if (pin->state == S2D_PIN_ENDED) {
        return;
    }
    if (pin->deferred && state != S2D_PIN_PARKED) {
        stop_deferring(pin);
    }
    s2d_set_remove(&pins->in_state[pin->state], place);
    pin->state = state;
    pins->parked_until.items[place] = 0;
    if (state == S2D_PIN_ENDED) {
        pin->node = (s2d_node){0};
        pins->ended++;
    } else {
        s2d_set_add(&pins->in_state[state], place);
    }
}

static void wake_pin(s2d_scene *scene, uint32_t top) {
    const uint32_t place = s2d_pin_of(scene, top);
    s2d_pin *pin = place ? &scene->cameras->pins->items[place - 1] : NULL;
    if (pin && pin->deferred) {
        pin->patience = PATIENCE;
        s2d_set_pin_state(scene->cameras->pins, place - 1,
                          pin->state == S2D_PIN_CARRIED ? S2D_PIN_ACTIVE : S2D_PIN_RESTING);
    }
}

/* While the tree is still whole. */
static void wake_pins_before_destroying(s2d_scene *scene, uint32_t top) {
    const s2d_pins *pins = scene->cameras->pins;
    for (uint32_t slot = top; slot; slot = s2d_walk(&scene->nodes, top, slot, true)) {
        const s2d_pin_links *links = s2d_pin_links_of(scene, slot);
        if (links && links->own && pins->items[links->own - 1].measure.slack > 0) {
            wake_pin(scene, slot);
        }
        for (uint32_t on_it = links ? links->first_on_it : 0; on_it; on_it = pins->items[on_it - 1].next_on_other) {
            if (pins->items[on_it - 1].measure.slack > 0) {
                wake_pin(scene, pins->items[on_it - 1].node.index);
            }
        }
    }
}

/* Those that a camera draws, or with `either` has any part in. */
static void wake_deferred(s2d_camera *camera, bool either) {
    const s2d_pins *pins = camera->scene->cameras->pins;
    FOR_EACH_PLACE (place, &pins->in_state[S2D_PIN_PARKED]) {
        const s2d_pin *pin = &pins->items[place];
        if (pin->deferred && (pin->measure.camera == camera || (either && pin->measure.other_camera == camera))) {
            wake_pin(camera->scene, pin->node.index);
        }
    }
}

/* One that was not active joins those that are being placed. */
void s2d_activate_pin(s2d_pins *pins, uint32_t place) {
    if (pins->items[place].state != S2D_PIN_ACTIVE && pins->items[place].state != S2D_PIN_ENDED) {
        s2d_set_pin_state(pins, place, S2D_PIN_ACTIVE);
        s2d_set_add(&pins->placing, place);
    }
}

static void activate_all(s2d_pins *pins) {
    for (uint32_t place = 0; place < pins->count; place++) {
        s2d_activate_pin(pins, place);
    }
}

void s2d_activate_pins_of(s2d_pins *pins, const s2d_pin_links *links) {
    if (links && links->own) {
        s2d_activate_pin(pins, links->own - 1);
    }
    for (uint32_t on_it = links ? links->first_on_it : 0; on_it; on_it = pins->items[on_it - 1].next_on_other) {
        s2d_activate_pin(pins, on_it - 1);
    }
}

static void activate_moved(s2d_scene *scene) {
    for (s2d_move_user user = S2D_MOVES_OF_PINS; user <= S2D_MOVES_OF_CARRIED_PINS; user++) {
        s2d_slot_set *moved = s2d_collect_moves(scene, user);
        for (uint32_t slot = 0; s2d_set_pop(moved, &slot);) {
            s2d_activate_pins_of(scene->cameras->pins, s2d_pin_links_of(scene, slot));
        }
    }
}

/* Such a node would run away from itself. */
bool s2d_pin_holds_its_other(const s2d_pin *pin) {
    return s2d_is_alive(pin->other) && s2d_is_within(&pin->node.scene->nodes, pin->other.index, pin->node.index);
}

static bool same_measure(const s2d_pin_measure *a, const s2d_pin_measure *b) {
    return a->point.x == b->point.x && a->point.y == b->point.y && s2d_wide_equal(&a->to_parent, &b->to_parent);
}

static bool same_affine(s2d_affine a, s2d_affine b) {
    return a.tx == b.tx && a.ty == b.ty && a.a == b.a && a.b == b.b && a.c == b.c && a.d == b.d;
}

static bool same_in_spaces(const s2d_pin_measure *a, const s2d_pin_measure *b) {
    return same_affine(a->other_in_space, b->other_in_space) && same_affine(a->parent_in_space, b->parent_in_space);
}

static void place_one(s2d_pin *pin) {
    s2d_pin_measure measure;
    /* If its other node is gone or out of place, the next update ends it. */
    if ((!pin->other.scene || s2d_is_alive(pin->other)) && !s2d_pin_holds_its_other(pin) &&
        s2d_measure_pin(pin, &measure)) {
        pin->still = same_measure(&measure, &pin->measure);
        pin->still_in_spaces = same_in_spaces(&measure, &pin->measure);
        pin->measure = measure;
        pin->measured = true;
        apply(pin);
    }
}

uint32_t s2d_pin_over(const s2d_scene *scene, uint32_t slot) {
    while (slot && !s2d_pin_of(scene, slot)) {
        slot = scene->nodes.parents[slot];
    }
    return slot ? s2d_pin_of(scene, slot) : 0;
}

/* The pin of the slot or of its nearest pinned ancestor, unless that has been placed. */
static s2d_pin *unplaced_pin_over(const s2d_scene *scene, uint32_t slot) {
    const uint32_t place = s2d_pin_over(scene, slot);
    s2d_pin *pin = place ? &scene->cameras->pins->items[place - 1] : NULL;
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
        s2d_pin *needed = unplaced_pin_over(scene, scene->nodes.parents[pin->node.index]);
        needed = !needed && s2d_is_alive(pin->other) ? unplaced_pin_over(scene, pin->other.index) : needed;
        if (needed && !needed->under_way) {
            needed->waiting = pin;
            pin = needed;
            continue;
        }
        pin->due = pin->under_way = false;
        if (!needed) {
            place_one(pin);
        }
        if (pin->waiting && (needed || pin->in_circle)) {
            pin->waiting->in_circle = true;
        }
        pin = pin->waiting;
    }
}

/* Before they are placed, which would wake the actions of their other nodes. */
static void defer_pins_on_sleepers(s2d_scene *scene) {
    s2d_pins *pins = scene->cameras->pins;
    if (scene->nodes.outdated == 0 || !scene->sweep_bounds) {
        return;
    }
    FOR_EACH_PLACE (place, &pins->placing) {
        s2d_pin *pin = &pins->items[place];
        if (pin->state != S2D_PIN_ACTIVE || !s2d_is_alive(pin->other) || !s2d_is_outdated(scene, pin->other.index)) {
            continue;
        }
        pin->nested = s2d_pin_over(scene, scene->nodes.parents[pin->node.index]) != 0;
        const s2d_pin_measure before = pin->measure;
        if (s2d_pin_holds_its_other(pin) || s2d_may_be_reshaped(scene, pin->node.index) ||
            s2d_may_be_reshaped(scene, pin->other.index) || !s2d_place_pin_on_sleeper(pin)) {
            continue;
        }
        const bool carried =
            !same_measure(&before, &pin->measure) && same_in_spaces(&before, &pin->measure) && s2d_join_carrier(pin);
        if (!carried) {
            s2d_set_remove(&scene->moves[S2D_MOVES_OF_PINS].moved, pin->node.index); /* placing it is no news */
            s2d_await_world_move(scene, S2D_MOVES_OF_PINS, pin->node.index);
            s2d_await_world_move(scene, S2D_MOVES_OF_PINS, pin->other.index);
            pin->measure.camera->pin_view.has_deferred |= pin->measure.camera != pin->measure.other_camera;
        }
        s2d_set_pin_state(pins, place, carried ? S2D_PIN_CARRIED : S2D_PIN_PARKED);
        s2d_set_remove(&pins->placing, place);
        s2d_mark_outdated(scene, pin->node.index, true);
        pin->deferred = true;
        scene->pins_on_sleepers++;
    }
}

static void place_listed(s2d_scene *scene) {
    s2d_pins *pins = scene->cameras->pins;
    const bool listed = s2d_list_screens(scene, &pins->screens);
    FOR_EACH_PLACE (place, &pins->placing) {
        s2d_pin *pin = &pins->items[place];
        pin->due = listed && pin->state == S2D_PIN_ACTIVE;
        pin->in_circle = pin->measured = pin->still = pin->still_in_spaces = false;
    }
    /* Any pin may go through a screen, and a minimap is often pinned itself. */
    for (size_t i = 0; i < pins->screens.sprites.count; i++) {
        const s2d_node screen = pins->screens.sprites.items[i];
        place_in_order(scene, s2d_is_alive(screen) ? unplaced_pin_over(scene, screen.index) : NULL);
    }
    FOR_EACH_PLACE (place, &pins->placing) {
        if (pins->items[place].due) {
            place_in_order(scene, &pins->items[place]);
        }
    }
}

/* A scroll leaves a far pin on one camera where it is. One between two cameras is deferred. */
static void rest(s2d_pins *pins, uint32_t place) {
    s2d_pin *pin = &pins->items[place];
    const double distance = s2d_pin_distance(pin);
    bool parks = !pin->measure.has_parallax && distance > 0;
    if (parks && !pin->deferred && pin->measure.camera != pin->measure.other_camera) {
        parks = pin->deferred =
            !pin->patience && !pin->nested && s2d_pin_reach(pin) < s2d_most_pin_reach(pin->measure.camera);
        if (pin->deferred) {
            s2d_mark_outdated(pin->node.scene, pin->node.index, true);
            pin->measure.camera->pin_view.has_deferred = true;
        }
    }
    s2d_set_pin_state(pins, place, parks ? S2D_PIN_PARKED : S2D_PIN_RESTING);
    pins->parked_until.items[place] = pins->travelled + distance / 2; /* with room for rounding */
}

static void try_to_carry(s2d_pins *pins, uint32_t place) {
    s2d_pin *pin = &pins->items[place];
    if (pin->patience > 0) {
        pin->patience--;
    } else if (s2d_join_carrier(pin)) {
        s2d_set_pin_state(pins, place, S2D_PIN_CARRIED);
        pin->deferred = true;
        s2d_mark_outdated(pin->node.scene, pin->node.index, true);
    } else {
        pin->patience = PATIENCE;
    }
}

/* Of the pins that were just placed, those whose nodes have stood still since the time before. */
static void put_to_rest(s2d_scene *scene) {
    s2d_pins *pins = scene->cameras->pins;
    if (!s2d_is_on(scene, S2D_OPTIMIZE_SLEEPING)) {
        return;
    }
    FOR_EACH_PLACE (place, &pins->placing) {
        enum { DRAWS_TO_A_TURN = 16 };
        const s2d_pin *pin = &pins->items[place];
        const bool has_turn = pin->measured && (place + scene->assets->draws) % DRAWS_TO_A_TURN == 0;
        if (has_turn && s2d_is_alive(pin->other) && s2d_may_reshape(scene, pin->other.index) && s2d_pin_is_far(pin)) {
            s2d_set_add(&scene->unseen, pin->other.index);
        }
        if (pin->state == S2D_PIN_ACTIVE && (pin->still || pin->still_in_spaces) && s2d_pin_is_far(pin)) {
            s2d_put_pinned_actions_to_sleep(pin);
        }
    }
    s2d_update_transforms(scene); /* or the moves that placing made would be reported */
    FOR_EACH_PLACE (place, &pins->placing) {
        s2d_pin *pin = &pins->items[place];
        if (pin->still && !pin->in_circle && !s2d_pin_crosses_screens(pin) &&
            s2d_await_world_move(scene, S2D_MOVES_OF_PINS, pin->node.index) &&
            (!pin->other.scene || s2d_await_world_move(scene, S2D_MOVES_OF_PINS, pin->other.index))) {
            pin->nested = s2d_pin_over(scene, scene->nodes.parents[pin->node.index]) != 0;
            rest(pins, place);
        } else if (pin->still_in_spaces && !pin->in_circle && s2d_pin_is_far(pin)) {
            try_to_carry(pins, place);
        }
    }
}

/* A camera that follows a node in pixel art also snaps that node, by its zoom and turn. */
static uint64_t with_camera(uint64_t hash, const s2d_camera *camera) {
    const uint32_t snapped = camera->rig.follower.snapped.index;
    const uint64_t facts[] = {hash,
                              camera->serial,
                              camera->desc.mask,
                              camera->enabled && camera->scene->cameras->pins->choice_count == S2D_MOST_CAMERA_CHOICES,
                              (uintptr_t)camera->render_target,
                              snapped,
                              snapped ? s2d_hash_bytes(&camera->pin_view.to_pixels, offsetof(s2d_wide_affine, tx)) : 0};
    return s2d_hash_bytes(facts, sizeof facts);
}

/* A pin need not hear of the move that it makes itself, unless the same report could be news. */
static void follow_cameras(s2d_scene *scene) {
    s2d_pins *pins = scene->cameras->pins;
    const s2d_slot_set *resting = &pins->in_state[S2D_PIN_RESTING];
    FOR_EACH_PLACE (place, resting) {
        const s2d_pin *pin = &pins->items[place];
        if (!pin->measure.camera->pin_view.changed && !pin->measure.other_camera->pin_view.changed) {
            continue;
        }
        if (pin->measure.has_parallax || pin->nested || s2d_pin_links_of(scene, pin->node.index)->first_on_it) {
            s2d_activate_pin(pins, place);
        } else {
            s2d_set_remove(&scene->moves[S2D_MOVES_OF_PINS].nodes, pin->node.index);
            apply(pin);
        }
    }
    s2d_update_transforms(scene);
    FOR_EACH_PLACE (place, resting) {
        s2d_await_move(scene, S2D_MOVES_OF_PINS, pins->items[place].node.index);
    }
}

/* A pin that leaves a carrier catches up by where that was, so it changes last. */
static void follow_carriers(s2d_pins *pins) {
    for (size_t i = 0; i < pins->carriers.count; i++) {
        s2d_pin_carrier *carrier = &pins->carriers.items[i];
        if (carrier->pins == 0) {
            continue;
        }
        s2d_pin_carrier now = s2d_follow_carrier(*carrier);
        if (now.ends || now.has_new_horizon) {
            FOR_EACH_PLACE (place, &pins->in_state[S2D_PIN_CARRIED]) {
                const s2d_pin *pin = &pins->items[place];
                if (pin->carrier == i && (now.ends || !s2d_is_beyond_carrier_horizon(pin, &now))) {
                    s2d_activate_pin(pins, place);
                }
            }
        }
        now.pins = carrier->pins;
        *carrier = now;
    }
}

/* Returns a hash of what decides which cameras the pins use. */
static uint64_t look_at_cameras(s2d_scene *scene) {
    s2d_pins *pins = scene->cameras->pins;
    for (s2d_camera_choice *choice = pins->choices; choice < pins->choices + pins->choice_count; choice++) {
        const s2d_camera *camera = s2d_camera_for_mask(scene, choice->mask, NULL);
        pins->choices_revision += choice->serial != (camera ? camera->serial : 0);
        choice->serial = camera ? camera->serial : 0;
    }
    uint64_t hash = pins->choices_revision << 32 | scene->disabled;
    for (size_t i = 0; i < scene->cameras->all.count; i++) {
        s2d_look_for_pins(scene->cameras->all.items[i]);
        hash = with_camera(hash, scene->cameras->all.items[i]);
    }
    return hash;
}

static bool follow_horizon(s2d_pins *pins, s2d_wide_box near, s2d_wide_box *horizon) {
    const s2d_wide_box old = *horizon;
    const bool is_new = s2d_review_horizon(near, horizon);
    const double way =
        fmax(fmax(old.x0 - horizon->x0, horizon->x1 - old.x1), fmax(old.y0 - horizon->y0, horizon->y1 - old.y1));
    pins->travelled += fmax(way, 0);
    return is_new;
}

/* The sum starts again before it is too large to count a short way. */
static void review_parked(s2d_pins *pins) {
    const bool all = !(pins->travelled < 1e9);
    pins->travelled = all ? 0 : pins->travelled;
    FOR_EACH_PLACE (place, &pins->in_state[S2D_PIN_PARKED]) {
        if (all || !(pins->travelled < pins->parked_until.items[place])) {
            rest(pins, place);
        }
    }
}

static void review_cameras(s2d_scene *scene) {
    s2d_pins *pins = scene->cameras->pins;
    const s2d_cameras *cameras = scene->cameras;
    const uint64_t hash = look_at_cameras(scene);
    bool changed = false, new_horizon = false;
    for (size_t i = 0; i < cameras->all.count; i++) {
        s2d_camera *camera = cameras->all.items[i];
        s2d_pin_view *view = &camera->pin_view;
        if (!view->changed) {
            continue;
        }
        changed = true;
        new_horizon |= follow_horizon(pins, view->near, &view->horizon);
        new_horizon |= follow_horizon(pins, view->near_target, &view->target_horizon);
        if (view->has_deferred) {
            view->has_deferred = false;
            wake_deferred(camera, false);
        }
    }
    if (hash != pins->cameras) {
        pins->cameras = hash;
        activate_all(pins);
    }
    follow_carriers(pins);
    if (new_horizon) {
        review_parked(pins);
    }
    if (changed) {
        follow_cameras(scene);
        FOR_EACH_PLACE (place, &pins->in_state[S2D_PIN_RESTING]) {
            uint8_t *patience = &pins->items[place].patience;
            if ((*patience > 0 && --*patience == 0) || new_horizon) {
                rest(pins, place);
            }
        }
    }
    for (size_t i = 0; i < cameras->all.count; i++) {
        s2d_camera *camera = cameras->all.items[i];
        if (camera->pin_view.changed) {
            camera->pin_view.changed = false;
            camera->placed_view = camera->pin_view;
        }
    }
}

/* Placing some may move the nodes of others that were at rest, which takes another round. A pin that lacks the memory
 * waits for the next time, and no call has failed. */
static void place_pins(s2d_scene *scene) {
    enum { MOST_ROUNDS = 8 };
    s2d_pins *pins = scene->cameras->pins;
    const s2d_error earlier = s2d_error_save();
    s2d_follow_assets(scene); /* a reload may have moved any */
    activate_moved(scene);
    review_cameras(scene);
    activate_moved(scene);
    for (int round = 0; round <= MOST_ROUNDS && (round == 0 || !s2d_set_is_empty(&pins->placing)); round++) {
        /* Only with all of them at once is a circle found. */
        if (round == MOST_ROUNDS) {
            activate_all(pins);
        }
        s2d_set_add_all(&pins->placing, &pins->in_state[S2D_PIN_ACTIVE]);
        defer_pins_on_sleepers(scene);
        place_listed(scene);
        put_to_rest(scene);
        s2d_set_clear(&pins->placing);
        activate_moved(scene);
    }
    s2d_update_transforms(scene);
    pins->transforms_computed = scene->stats.transforms_computed;
    s2d_error_restore(&earlier);
}

static void update_pins(s2d_scene *scene) {
    const s2d_pins *pins = scene->cameras->pins;
    const size_t count = pins->count;
    activate_moved(scene);
    FOR_EACH_PLACE (place, &pins->in_state[S2D_PIN_ACTIVE]) {
        if (place >= count || scene->destroy_pending) {
            break;
        }
        const s2d_pin pin = pins->items[place];
        if (pin.other.scene && !s2d_is_alive(pin.other)) {
            s2d_unpin(pin.node);
            if (pin.desc.destroy_with_other) {
                s2d_node_destroy(pin.node);
            }
        } else if (s2d_pin_holds_its_other(&pin)) {
            s2d_unpin(pin.node);
            s2d_log(&scene->assets->hooks, S2D_LOG_WARNING, "the pin of %s has ended: %s is now its descendant",
                    s2d_words_for_node(pin.node).text, s2d_words_for_node(pin.other).text);
        }
    }
    s2d_sweep_pins(scene);
    s2d_place_pins(scene);
}

void s2d_update_pins(s2d_scene *scene) {
    if (scene->cameras->pins->update) {
        scene->cameras->pins->update(scene);
    }
}

void s2d_place_pins(s2d_scene *scene) {
    const s2d_pins *pins = scene->cameras->pins;
    if (pins->count != pins->ended) {
        pins->place(scene);
    }
}

bool s2d_pins_are_behind(s2d_scene *scene) {
    const s2d_pins *pins = scene->cameras->pins;
    if (pins->count == pins->ended) {
        return false;
    }
    s2d_follow_assets(scene);
    s2d_update_transforms(scene);
    bool behind = look_at_cameras(scene) != pins->cameras;
    for (size_t i = 0; i < scene->cameras->all.count; i++) {
        behind |= scene->cameras->all.items[i]->pin_view.changed;
    }
    return behind ||
           (pins->transforms_computed != scene->stats.transforms_computed &&
            !(s2d_set_is_empty(&pins->in_state[S2D_PIN_ACTIVE]) && s2d_set_is_empty(&pins->in_state[S2D_PIN_CARRIED]) &&
              s2d_set_is_empty(s2d_collect_moves(scene, S2D_MOVES_OF_PINS))));
}

void s2d_retarget(s2d_scene *scene, s2d_target target) {
    const s2d_target old = scene->target;
    scene->target = target;
    if (!scene->locked &&
        (old.width != target.width || old.height != target.height || old.pixel_ratio != target.pixel_ratio)) {
        s2d_place_pins(scene);
    }
}

void s2d_detach_pins_from_camera(s2d_camera *camera) {
    wake_deferred(camera, true);
    s2d_pins *pins = camera->scene->cameras->pins;
    FOR_EACH_PLACE (place, &pins->in_state[S2D_PIN_CARRIED]) {
        s2d_activate_pin(pins, place);
    }
    for (size_t i = 0; i < pins->count; i++) {
        s2d_pin_desc *desc = &pins->items[i].desc;
        desc->other_camera = desc->other_camera == camera ? NULL : desc->other_camera;
        if (desc->camera == camera) {
            s2d_unpin(pins->items[i].node);
        }
    }
}

void s2d_place_pin_at_once(s2d_scene *scene, s2d_pin *pin) {
    const s2d_error earlier = s2d_error_save();
    look_at_cameras(scene);
    if (s2d_list_screens(scene, &scene->cameras->pins->screens)) {
        place_one(pin);
    }
    s2d_error_restore(&earlier);
}

void s2d_enable_pins(s2d_scene *scene) {
    s2d_pins *pins = scene->cameras->pins;
    pins->update = update_pins;
    pins->place = place_pins;
    scene->cameras->catch_up_pins = s2d_catch_up_pins_near;
    scene->wake_pin = wake_pin;
    scene->wake_pins_before_destroying = wake_pins_before_destroying;
}
