/* Making, cloning and ending pins. */
#include "ui/pins.h"

#include "scene/callbacks.h"
#include "scene/clone.h"
#include "scene/interpolation.h"
#include "scene/moves.h"
#include "scene/outdated.h"
#include "scene/tree.h"

/* Its entry stays until the next sweep, so that a callback may end a pin while they are being walked. */
static void end_pin(s2d_pins *pins, s2d_pin_links *links) {
    if (links && links->own) {
        s2d_set_pin_state(pins, links->own - 1, S2D_PIN_ENDED);
        links->own = 0;
    }
}

void s2d_unpin(s2d_node node) {
    if (s2d_is_alive(node) && s2d_pin_of(node.scene, node.index)) {
        s2d_cancel_lag(node.scene, node.index);
        end_pin(node.scene->cameras->pins, s2d_pin_links_of(node.scene, node.index));
    }
}

static void drop_links(s2d_scene *scene, uint32_t slot, void *links) {
    /* The root outlives the pins. */
    if (slot != S2D_ROOT_SLOT) {
        end_pin(scene->cameras->pins, links);
        s2d_activate_pins_of(scene->cameras->pins, links);
    }
}

static void link_pin(const s2d_scene *scene, uint32_t place) {
    s2d_pins *pins = scene->cameras->pins;
    s2d_pin *pin = &pins->items[place];
    s2d_pin_links_of(scene, pin->node.index)->own = place + 1;
    if (s2d_is_alive(pin->other)) {
        pin->next_on_other = s2d_pin_links_of(scene, pin->other.index)->first_on_it;
        s2d_pin_links_of(scene, pin->other.index)->first_on_it = place + 1;
    }
    s2d_set_add(&pins->in_state[pin->state], place);
    pins->parked_until.items[place] = 0;
}

void s2d_sweep_pins(s2d_scene *scene) {
    s2d_pins *pins = scene->cameras->pins;
    if (pins->ended <= pins->count / 2) {
        return;
    }
    uint32_t kept = 0;
    for (size_t i = 0; i < pins->count; i++) {
        const s2d_pin pin = pins->items[i];
        if (s2d_is_alive(pin.other)) {
            s2d_pin_links_of(scene, pin.other.index)->first_on_it = 0;
        }
        if (pin.state != S2D_PIN_ENDED) {
            pins->items[kept++] = pin;
        }
    }
    pins->count = kept;
    pins->ended = 0;
    s2d_set_clear(&pins->placing);
    for (s2d_pin_state state = 0; state < S2D_PIN_ENDED; state++) {
        s2d_set_clear(&pins->in_state[state]);
    }
    for (uint32_t place = 0; place < kept; place++) {
        link_pin(scene, place);
    }
}

#define SETS_OF(pins)                                                                                                  \
    { &(pins)->in_state[0], &(pins)->in_state[1], &(pins)->in_state[2], &(pins)->in_state[3], &(pins)->placing }

void s2d_pins_free(const s2d_allocator *allocator, s2d_pins *pins) {
    s2d_slot_set *sets[] = SETS_OF(pins);
    s2d_sets_free(allocator, sets, S2D_COUNT_OF(sets));
    S2D_FREE_ARRAY(allocator, &pins->screens.sprites);
    S2D_FREE_ARRAY(allocator, &pins->carriers);
    S2D_FREE_ARRAY(allocator, &pins->parked_until);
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

static bool make_room(const s2d_pin *pin, const char *call) {
    static const s2d_side_type type = {S2D_SIDE_PIN, sizeof(s2d_pin_links), drop_links};
    s2d_scene *scene = pin->node.scene;
    s2d_pins *pins = scene->cameras->pins;
    s2d_slot_set *sets[] = SETS_OF(pins);
    s2d_enable_pins(scene);
    /* A scene that is never updated sweeps here. */
    if (!scene->in_update) {
        s2d_sweep_pins(scene);
    }
    return s2d_side_edit(scene, &type, pin->node.index, call) &&
           (!pin->other.scene || s2d_side_edit(scene, &type, pin->other.index, call)) &&
           ((s2d_reserve_moves(scene, S2D_MOVES_OF_PINS) && S2D_RESERVE(scene->allocator, pins, pins->count + 1) &&
             S2D_RESERVE(scene->allocator, &pins->parked_until, pins->count + 1) &&
             s2d_sets_reserve(scene->allocator, sets, S2D_COUNT_OF(sets),
                              (uint32_t)(pins->capacity / S2D_LANES + 1))) ||
            s2d_fail_within(call));
}

static bool add_pin(s2d_node node, s2d_node other, const s2d_pin_desc *desc, const char *call);

/* Another scene has neither the cameras nor a node from outside the subtree. */
static bool clone_pin(s2d_node original, s2d_node copy, const s2d_clones *clones, const char *call) {
    const uint32_t place = s2d_pin_of(original.scene, original.index);
    if (!place) {
        return true;
    }
    s2d_pin pin = original.scene->cameras->pins->items[place - 1];
    const s2d_node other = s2d_is_alive(pin.other) ? s2d_clone_of(clones, pin.other) : (s2d_node){0};
    if (copy.scene != original.scene) {
        pin.desc.camera = pin.desc.other_camera = NULL;
    }
    return (pin.other.scene && (other.scene != copy.scene || s2d_pin_holds_its_other(&pin))) ||
           add_pin(copy, other, &pin.desc, call);
}

static bool add_pin(s2d_node node, s2d_node other, const s2d_pin_desc *desc, const char *call) {
    s2d_scene *scene = node.scene;
    scene->clone_pin = clone_pin;
    s2d_pins *pins = scene->cameras->pins;
    const s2d_pin_desc given = desc ? *desc : (s2d_pin_desc){0};
    const s2d_pin pin = {.node = node, .other = other, .desc = given};
    if (!check_pin(&pin, call) || !make_room(&pin, call)) {
        return false;
    }
    s2d_catch_up(scene, node.index);
    const uint32_t old = s2d_pin_of(scene, node.index);
    if (old && s2d_node_equal(pins->items[old - 1].other, other)) {
        pins->items[old - 1].desc = pin.desc;
        s2d_activate_pin(pins, old - 1);
    } else {
        s2d_unpin(node);
        pins->items[pins->count++] = pin;
        link_pin(scene, (uint32_t)pins->count - 1);
    }
    /* The pins below it are nested now. */
    for (uint32_t slot = old ? S2D_NO_SLOT : node.index; slot; slot = s2d_walk(&scene->nodes, node.index, slot, true)) {
        s2d_activate_pins_of(pins, s2d_pin_links_of(scene, slot));
    }
    s2d_cancel_lag(scene, node.index);
    s2d_place_pin_at_once(scene, &pins->items[s2d_pin_of(scene, node.index) - 1]);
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
    s2d_unpin(node);
    return true;
}

bool s2d_node_is_pinned(s2d_node node) {
    const uint32_t place = S2D_ALIVE(node) ? s2d_pin_of(node.scene, node.index) : 0;
    const s2d_pin *pin = place ? &node.scene->cameras->pins->items[place - 1] : NULL;
    /* One that can no longer follow its other node is removed in the next update. */
    return pin && (!pin->other.scene || (s2d_is_alive(pin->other) && !s2d_pin_holds_its_other(pin)));
}
