#include "scene/outdated.h"
#include "scene/playback.h"
#include "scene/sleep.h"

uint32_t s2d_outdated_top(const s2d_scene *scene, uint32_t slot) {
    while (S2D_IS(&scene->nodes, outdated, scene->nodes.parents[slot])) {
        slot = scene->nodes.parents[slot];
    }
    return slot;
}

void s2d_mark_outdated(s2d_scene *scene, uint32_t top, bool outdated) {
    for (uint32_t slot = top; slot; slot = s2d_walk(&scene->nodes, top, slot, true)) {
        scene->nodes.outdated += (uint32_t)outdated - S2D_IS(&scene->nodes, outdated, slot);
        S2D_MARK(&scene->nodes, outdated, slot, outdated);
        scene->spaces_revision +=
            S2D_IS(&scene->nodes, starts_space, slot); /* its clip culls only while it is up to date */
    }
}

void s2d_catch_up_subtree(s2d_scene *scene, uint32_t slot) {
    const uint32_t top = s2d_outdated_top(scene, slot);
    s2d_mark_outdated(scene, top, false);
    if (scene->motion) {
        scene->wake_actions(scene, top);
    }
    if (scene->wake_pin) {
        scene->wake_pin(scene, top);
    }
}

void s2d_catch_up_lanes(s2d_scene *scene, uint32_t chunk, uint64_t lanes) {
    S2D_FOR_EACH_LANE (slot, chunk, scene->nodes.outdated > 0 ? lanes & scene->nodes.chunks[chunk].outdated : 0) {
        s2d_catch_up(scene, slot);
    }
}

bool s2d_note_flat(s2d_scene *scene, uint32_t slot) {
    const s2d_error earlier = s2d_error_save();
    const bool has_room = s2d_set_reserve(scene->allocator, &scene->flat, s2d_chunk_count(&scene->nodes));
    s2d_error_restore(&earlier);
    if (has_room) {
        s2d_set_add(&scene->flat, slot);
    }
    return has_room;
}

void s2d_catch_up_flat(s2d_scene *scene) {
    for (uint32_t slot = 0; s2d_set_pop(&scene->flat, &slot);) {
        s2d_catch_up(scene, slot);
    }
}

/* Whether neither interpolation nor an animation moves it or its children, and nothing in it is outdated by itself. */
static bool is_idle(const s2d_scene *scene, uint32_t slot) {
    return !s2d_set_has(&scene->interpolated, slot) && !S2D_IS(&scene->nodes, outdated, slot) &&
           !(s2d_may_reshape(scene, slot) && s2d_shape_moves_transforms(scene, slot));
}

/* Whether its culling bounds and the reach of its filters hold all that it will draw, wherever it is put. */
static bool is_held_by_bounds(const s2d_scene *scene, uint32_t slot) {
    const s2d_sleep *sleep = s2d_sleep_of(scene, slot);
    const s2d_parallax *own = &scene->spaces.items[scene->nodes.spaces[slot]].parallax;
    return !s2d_set_has(&scene->updating, slot) && !(sleep && sleep->watched) &&
           (!S2D_IS(&scene->nodes, starts_space, slot) ||
            (own->ratio.x == 1 && own->ratio.y == 1 && own->period.x == 0 && own->period.y == 0 &&
             !s2d_side_get(scene, S2D_SIDE_SNAPPERS, slot)));
}

bool s2d_may_be_outdated(const s2d_scene *scene, uint32_t top) {
    const s2d_nodes *nodes = &scene->nodes;
    const bool is_swept = S2D_IS(nodes, outdated, top);
    uint32_t slot = top;
    for (int count = 0; slot && count < S2D_MOST_SLEEPING_NODES; count++, slot = s2d_walk(nodes, top, slot, true)) {
        if (s2d_set_has(&scene->in_view, slot) || s2d_set_has(&scene->masks, slot) ||
            !(is_swept || is_idle(scene, slot)) || !is_held_by_bounds(scene, slot)) {
            return false;
        }
    }
    return slot == S2D_NO_SLOT && s2d_is_on(scene, S2D_OPTIMIZE_SLEEPING);
}
