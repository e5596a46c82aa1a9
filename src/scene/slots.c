#include "scene/slots.h"

#include "scene/clocks.h"
#include "scene/moves.h"

enum { OTHER_SETS = 16, NODE_SETS = (int)S2D_DIRTY_KINDS + (int)S2D_NODE_CHANGE_KINDS + OTHER_SETS };

/* Every set that has a bit for each slot. */
static s2d_slot_set *node_set(s2d_scene *scene, int index) {
    if (index < S2D_DIRTY_KINDS) {
        return &scene->dirty[index];
    }
    index -= S2D_DIRTY_KINDS;
    s2d_slot_set *others[OTHER_SETS] = {&scene->free_slots,
                                        &scene->updating,
                                        &scene->due,
                                        &scene->dormant,
                                        &scene->interpolated,
                                        &scene->lagging,
                                        &scene->jumped,
                                        &scene->masks,
                                        &scene->in_view,
                                        &scene->playbacks.starting,
                                        &scene->unseen,
                                        &scene->ancestry.deferred,
                                        &scene->ancestry.current,
                                        &scene->ancestry.under_lag,
                                        &scene->styles[S2D_STYLE_PAINT].current,
                                        &scene->styles[S2D_STYLE_LISTING].current};
    return index < S2D_NODE_CHANGE_KINDS ? &scene->changes[index] : others[index - S2D_NODE_CHANGE_KINDS];
}

bool s2d_add_slots(s2d_scene *scene) {
    enum { LARGE = 1 << 16 }; /* from here on, slack counts against a sprite's memory budget */
    const uint32_t had = scene->nodes.capacity;
    if (had >= S2D_MAX_NODES) {
        return s2d_fail("the scene is full", "it holds at most %d nodes", S2D_MAX_NODES);
    }
    uint32_t capacity = had < LARGE ? had * 2 : had + had / 16 / S2D_LANES * S2D_LANES;
    capacity = capacity < S2D_LANES ? S2D_LANES : capacity;
    capacity = capacity > S2D_MAX_NODES ? S2D_MAX_NODES : capacity;
    for (int i = 0; i < NODE_SETS; i++) {
        if (!s2d_set_reserve(scene->allocator, node_set(scene, i), capacity / S2D_LANES)) {
            return false;
        }
    }
    if (!s2d_grow_moves(scene, capacity / S2D_LANES) || !s2d_grow_clocks(scene, capacity / S2D_LANES) ||
        !s2d_nodes_reserve(scene->allocator, &scene->nodes, capacity)) {
        return false;
    }
    s2d_set_add_range(&scene->free_slots, had, capacity - had);
    return true;
}

/* Slots are taken in a circle, not from the lowest. Those freed meanwhile pile up ahead, so nodes that are created
 * together stay near each other in memory however scattered the deaths were. */
static bool take_free_slot(s2d_scene *scene, uint32_t *slot) {
    s2d_slot_set *free_slots = &scene->free_slots;
    uint32_t chunk = s2d_set_next_chunk(free_slots, scene->newest_chunk);
    chunk = chunk == S2D_NO_CHUNK ? s2d_set_next_chunk(free_slots, 0) : chunk;
    if (chunk == S2D_NO_CHUNK) {
        return false;
    }
    scene->newest_chunk = chunk;
    *slot = chunk * S2D_LANES + s2d_lowest_bit(free_slots->words[chunk]);
    s2d_set_remove(free_slots, *slot);
    return true;
}

bool s2d_take_slot(s2d_scene *scene, uint32_t *slot) {
    return take_free_slot(scene, slot) || (s2d_add_slots(scene) && take_free_slot(scene, slot));
}

void s2d_free_slots(s2d_scene *scene) {
    for (int i = 0; i < NODE_SETS; i++) {
        s2d_set_free(scene->allocator, node_set(scene, i));
    }
    s2d_set_free(scene->allocator, &scene->flat);
    s2d_free_clocks(scene);
    s2d_nodes_free(scene->allocator, &scene->nodes);
}
