#include "scene/outdated.h"

uint32_t s2d_outdated_top(const s2d_scene *scene, uint32_t slot) {
    while (S2D_IS(&scene->nodes, outdated, scene->nodes.parents[slot])) {
        slot = scene->nodes.parents[slot];
    }
    return slot;
}

void s2d_mark_outdated(s2d_scene *scene, uint32_t top, bool outdated) {
    for (uint32_t slot = top; slot; slot = s2d_walk(&scene->nodes, top, slot, true)) {
        S2D_MARK(&scene->nodes, outdated, slot, outdated);
        scene->nodes.outdated += outdated ? 1 : UINT32_MAX;
    }
}

void s2d_catch_up_subtree(s2d_scene *scene, uint32_t slot) {
    const uint32_t top = s2d_outdated_top(scene, slot);
    s2d_mark_outdated(scene, top, false);
    if (!(scene->wake_pin && scene->wake_pin(scene, top))) {
        scene->wake_actions(scene, top);
    }
}

void s2d_catch_up_lanes(s2d_scene *scene, uint32_t chunk, uint64_t lanes) {
    S2D_FOR_EACH_LANE (slot, chunk, scene->nodes.outdated > 0 ? lanes & scene->nodes.chunks[chunk].outdated : 0) {
        s2d_catch_up(scene, slot);
    }
}

static bool suits(const s2d_scene *scene, uint32_t slot) {
    const s2d_chunk *own = &scene->nodes.chunks[s2d_chunk_of(slot)];
    const uint64_t reshaping = scene->playbacks.any_reshapes ? own->animated : 0;
    const uint64_t unsuited =
        own->outdated | own->starts_space | (reshaping & (own->has_children | own->scalar_transform));
    return !s2d_set_has(&scene->in_view, slot) && !(unsuited & s2d_bit_of(slot)) && !s2d_set_has(&scene->masks, slot) &&
           !s2d_set_has(&scene->interpolated, slot) && !s2d_kind_of(scene, slot)->update;
}

bool s2d_may_be_outdated(const s2d_scene *scene, uint32_t top) {
    enum { MOST = 32 };
    uint32_t slot = top;
    for (int count = 0; slot && count < MOST && suits(scene, slot); count++) {
        slot = s2d_walk(&scene->nodes, top, slot, true);
    }
    return slot == S2D_NO_SLOT && s2d_is_on(scene, S2D_OPTIMIZE_SLEEPING);
}
