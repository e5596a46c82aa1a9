#include "scene/ancestry.h"

#include "scene/outdated.h"
#include "scene/playback.h"
#include "scene/sync.h"
#include "scene/transform_pass.h"

/* Takes a node out of `current`, with its descendants. Where they hide among many siblings, all must go. */
static void forget_subtree(s2d_scene *scene, uint32_t top) {
    enum { STEPS_FOR_EACH = 8 };
    s2d_slot_set *current = &scene->ancestry.current;
    size_t steps = 0;
    for (uint32_t slot = top; slot; steps--) {
        const bool is_current = s2d_set_has(current, slot);
        steps += is_current ? STEPS_FOR_EACH : 0;
        if (steps == 0) {
            s2d_set_clear(current);
            return;
        }
        s2d_set_remove(current, slot);
        slot = s2d_walk(&scene->nodes, top, slot, is_current);
    }
}

/* Emptying the dirty set is what lets the next getter see which nodes have changed since this one. */
static void defer_dirty(s2d_scene *scene) {
    s2d_ancestry *ancestry = &scene->ancestry;
    s2d_slot_set *dirty = &scene->dirty[S2D_DIRTY_TRANSFORM];
    if (dirty->high == 0) {
        return;
    }
    S2D_FOR_EACH_CHUNK (chunk, dirty) {
        s2d_set_add_lanes(&ancestry->deferred, chunk, dirty->words[chunk]);
        while (dirty->words[chunk] & ancestry->current.words[chunk]) {
            forget_subtree(scene,
                           chunk * S2D_LANES + s2d_lowest_bit(dirty->words[chunk] & ancestry->current.words[chunk]));
        }
    }
    s2d_set_clear(dirty);
}

void s2d_return_deferred(s2d_scene *scene) {
    s2d_slot_set *deferred = &scene->ancestry.deferred;
    s2d_set_clear(&scene->ancestry.current);
    S2D_FOR_EACH_CHUNK (chunk, deferred) {
        s2d_set_add_lanes(&scene->dirty[S2D_DIRTY_TRANSFORM], chunk,
                          deferred->words[chunk] & scene->nodes.chunks[chunk].alive);
    }
    s2d_set_clear(deferred);
}

/* Its parent is current. */
static void update_node(s2d_scene *scene, uint32_t slot) {
    s2d_nodes *nodes = &scene->nodes;
    s2d_ancestry *ancestry = &scene->ancestry;
    const uint32_t parent = nodes->parents[slot];
    if (S2D_IS(nodes, animated, slot)) {
        s2d_catch_up_playback(scene, slot);
    }
    if (s2d_set_has(&scene->lagging, slot) || s2d_set_has(&ancestry->under_lag, parent)) {
        s2d_set_add(&ancestry->under_lag, slot);
    } else {
        s2d_set_remove(&ancestry->under_lag, slot);
    }
    const bool moved = s2d_set_has(&ancestry->deferred, slot) || s2d_set_has(&scene->dirty[S2D_DIRTY_TRANSFORM], slot);
    const bool carried = s2d_set_has(&ancestry->deferred, parent);
    if (!moved && !carried) {
        return;
    }
    if (moved && S2D_IS(nodes, y_sorted, slot)) {
        s2d_set_add(&scene->dirty[S2D_DIRTY_ORDER], slot);
    }
    const bool turned = S2D_IS(nodes, turned, slot) || (carried && S2D_IS(nodes, turned, parent));
    S2D_MARK(nodes, turned, slot, turned);
    s2d_compose_node(scene, slot);
    /* Its other children have yet to follow it. */
    if (S2D_IS(nodes, has_children, slot) && !S2D_IS(nodes, starts_space, slot)) {
        S2D_MARK(nodes, turned, slot, turned);
        s2d_set_add(&ancestry->deferred, slot);
    } else {
        s2d_set_remove(&ancestry->deferred, slot);
    }
}

static void update_path(s2d_scene *scene, uint32_t slot) {
    s2d_ancestry *ancestry = &scene->ancestry;
    uint32_t *parents = scene->nodes.parents;
    if (ancestry->time != scene->playbacks.time) {
        ancestry->time = scene->playbacks.time;
        s2d_set_clear(&ancestry->current);
    }
    defer_dirty(scene);
    uint32_t below = S2D_NO_SLOT;
    while (slot && !s2d_set_has(&ancestry->current, slot)) {
        s2d_reverse_link(parents, &slot, &below);
    }
    while (below) {
        s2d_reverse_link(parents, &below, &slot);
        update_node(scene, slot);
        if (S2D_IS(&scene->nodes, has_children, slot)) {
            s2d_set_add(&ancestry->current, slot);
        }
    }
}

bool s2d_update_ancestry(s2d_scene *scene, uint32_t slot) {
    s2d_follow_assets(scene);
    s2d_catch_up(scene, slot);
    if (scene->dirty[S2D_DIRTY_TRANSFORM].high == 0 && scene->ancestry.deferred.high == 0 &&
        !scene->playbacks.any_reshapes && s2d_set_is_empty(&scene->lagging)) {
        return false;
    }
    if (s2d_is_on(scene, S2D_OPTIMIZE_GETTERS)) {
        update_path(scene, slot);
        return s2d_set_has(&scene->ancestry.under_lag, slot);
    }
    for (; slot && scene->playbacks.any_reshapes; slot = scene->nodes.parents[slot]) {
        if (S2D_IS(&scene->nodes, animated, slot)) {
            s2d_catch_up_playback(scene, slot);
        }
    }
    s2d_update_transforms(scene);
    return !s2d_set_is_empty(&scene->lagging);
}
