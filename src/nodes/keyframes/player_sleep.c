/* A player sleeps while nobody sees the nodes that it changes. Their subtrees are outdated meanwhile (see
 * scene/outdated.h), and are culled by bounds that hold the whole clip. */
#include "nodes/keyframes/player.h"

#include "motion/timer.h"
#include "scene/bounds.h"
#include "scene/outdated.h"
#include "scene/tree.h"

#include <string.h>

enum { MOST_NODES = 1024, DEEPEST = 16 }; /* what sleeps together wakes together, so it must not be much */

typedef enum effect { MOVES, SCALES, TURNS, PAINTS, UNKNOWN } effect;

/* Other properties have getters that do not catch up, or change the bounds in ways that are not worked out. */
static effect effect_of(const s2d_binding *binding) {
    static const char *const names[] = {"position", "scale", "rotation", "color", "opacity", "flash", "flash-color"};
    const s2d_kind *kind = binding->kind;
    const bool is_kinds =
        (uintptr_t)binding->top - (uintptr_t)kind->properties < kind->property_count * sizeof *binding->top;
    for (size_t i = 0; i < S2D_COUNT_OF(names) && !is_kinds; i++) {
        if (strcmp(binding->top->name, names[i]) == 0) {
            return i < PAINTS ? (effect)i : PAINTS;
        }
    }
    return UNKNOWN;
}

static bool is_free_to_sleep(const s2d_scene *scene, uint32_t top, size_t *count) {
    const s2d_nodes *nodes = &scene->nodes;
    for (uint32_t slot = top; slot; slot = s2d_walk(nodes, top, slot, true)) {
        const s2d_kind *kind = s2d_kind_of(scene, slot);
        if (++*count > MOST_NODES || s2d_set_has(&scene->in_view, slot) || s2d_set_has(&scene->masks, slot) ||
            s2d_set_has(&scene->interpolated, slot) || S2D_IS(nodes, starts_space, slot) ||
            (kind->update && kind != s2d_keyframe_player_kind()) || s2d_side_get(scene, S2D_SIDE_PIN, slot) ||
            s2d_properties_of_node(scene, slot)) {
            return false;
        }
    }
    return true;
}

/* A node outside the parent could outlive the player with no warning. */
static bool lies_near(const s2d_nodes *nodes, uint32_t slot, uint32_t parent) {
    for (int depth = 0; depth < DEEPEST && slot != parent; depth++) {
        slot = nodes->parents[slot];
    }
    return slot == parent;
}

/* Adds what a track can do to its node. False if no bounds can hold that. */
static bool widen(s2d_keyframe_reach *keyed, const s2d_binding *binding, s2d_box range) {
    const float flattest = 16, farthest = 1e9F;
    const s2d_nodes *nodes = &binding->node.scene->nodes;
    const uint32_t slot = binding->node.index;
    const effect what = effect_of(binding);
    if (what >= PAINTS) {
        return what == PAINTS;
    }
    const s2d_vec2 at = nodes->positions[slot], scale = {fabsf(nodes->scales_x[slot]), fabsf(nodes->scales_y[slot])};
    if (keyed->scale.x == 0) {
        keyed->positions = (s2d_box){at.x, at.y, at.x, at.y};
        keyed->scale = scale;
    }
    const bool is_whole = binding->desc == binding->top;
    const bool has_x = is_whole || binding->desc->name[0] == 'x', has_y = is_whole || !has_x;
    if (what == MOVES) {
        keyed->positions = s2d_box_union(keyed->positions, (s2d_box){has_x ? range.x0 : at.x, has_y ? range.y0 : at.y,
                                                                     has_x ? range.x1 : at.x, has_y ? range.y1 : at.y});
    } else if (what == SCALES) {
        keyed->scale.x = s2d_max(keyed->scale.x, has_x ? s2d_max(-range.x0, range.x1) : 0);
        keyed->scale.y = s2d_max(keyed->scale.y, has_y ? s2d_max(-range.y0, range.y1) : 0);
    }
    /* Bounds are in the node's own coordinates, so those must not be nearly flat. */
    return !S2D_IS(nodes, scalar_transform, slot) && (what != TURNS || is_whole) &&
           s2d_box_contains((s2d_box){-farthest, -farthest, farthest, farthest}, keyed->positions) &&
           keyed->scale.x < flattest * scale.x && keyed->scale.y < flattest * scale.y;
}

static bool claim(s2d_node player, const s2d_binding *binding, s2d_box range, size_t *count) {
    static const s2d_side_type type = {S2D_SIDE_KEYFRAME_REACH, sizeof(s2d_keyframe_reach), NULL};
    s2d_scene *scene = player.scene;
    const uint32_t slot = binding->node.index;
    s2d_keyframe_reach *keyed = s2d_side_get(scene, S2D_SIDE_KEYFRAME_REACH, slot);
    if (!keyed && !s2d_is_outdated(scene, slot) && lies_near(&scene->nodes, slot, scene->nodes.parents[player.index]) &&
        effect_of(binding) != UNKNOWN && is_free_to_sleep(scene, slot, count)) {
        keyed = s2d_side_edit_quietly(scene, &type, slot);
        if (keyed) {
            keyed->player = player;
        }
    }
    return keyed && s2d_node_equal(keyed->player, player) && widen(keyed, binding, range);
}

static void give_up_claims(s2d_node player, const s2d_keyframe_player *self) {
    s2d_scene *scene = player.scene;
    for (size_t i = 0; i < self->head.clip->desc.track_count; i++) {
        const s2d_node node = self->channels[i].binding.node;
        const s2d_keyframe_reach *keyed =
            s2d_is_alive(node) ? s2d_side_get(scene, S2D_SIDE_KEYFRAME_REACH, node.index) : NULL;
        if (keyed && s2d_node_equal(keyed->player, player)) {
            s2d_table_remove(scene->allocator, &scene->side_tables[S2D_SIDE_KEYFRAME_REACH], node.index);
        }
    }
}

static void review_bounds(s2d_scene *scene, uint32_t top) {
    for (uint32_t slot = top; slot; slot = s2d_walk(&scene->nodes, top, slot, true)) {
        s2d_culling_bounds_changed(scene, slot);
        s2d_review_reshaping(scene, slot);
        if (s2d_is_outdated(scene, slot)) {
            s2d_set_add(&scene->changes[S2D_CHANGED_SPACE], slot); /* so that a level's go into the index at once */
        }
    }
}

static void mark_outdated(const s2d_keyframe_player *self, s2d_scene *scene) {
    for (size_t i = 0; i < self->head.clip->desc.track_count; i++) {
        const s2d_node node = self->channels[i].binding.node;
        if (s2d_is_alive(node) && !s2d_is_outdated(scene, node.index)) {
            s2d_mark_outdated(scene, node.index, true);
            review_bounds(scene, node.index);
        }
    }
}

static double fall_asleep(s2d_node node, void *data, bool frozen) {
    const double shortest_sleep = 0.5; /* seconds. For less, waking costs more than is saved */
    s2d_keyframe_player *self = data;
    if (frozen) {
        return INFINITY;
    }
    const double limit = self->playing ? s2d_seconds_until_event(self) : 0;
    if (limit < shortest_sleep || self->fade_seconds > 0 ||
        !s2d_node_equal(self->bound_to, s2d_node_get_parent(node))) {
        return 0;
    }
    size_t count = 0;
    for (size_t i = 0; i < self->head.clip->desc.track_count; i++) {
        const s2d_binding *binding = &self->channels[i].binding;
        if (s2d_is_alive(binding->node) && !claim(node, binding, self->head.clip->ranges[i], &count)) {
            give_up_claims(node, self);
            return 0;
        }
    }
    mark_outdated(self, node.scene);
    self->holds_nodes = true;
    return limit;
}

static void wake(s2d_node node, void *data, double seconds) {
    s2d_keyframe_player *self = data;
    if (!self->holds_nodes) {
        return;
    }
    self->holds_nodes = false;
    give_up_claims(node, self);
    for (size_t i = 0; i < self->head.clip->desc.track_count; i++) {
        if (s2d_is_alive(self->channels[i].binding.node)) {
            s2d_catch_up(node.scene, self->channels[i].binding.node.index);
            review_bounds(node.scene, self->channels[i].binding.node.index);
        }
    }
    if (seconds > 0) {
        s2d_advance_player(self, seconds);
        s2d_apply_channels(node, self);
    }
}

const s2d_sleep_type s2d_keyframe_player_sleep = {.fall_asleep = fall_asleep, .wake = wake, .changes_others = true};
