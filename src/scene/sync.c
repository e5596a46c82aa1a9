#include "scene/sync.h"

#include "scene/picture.h"
#include "scene/place.h"
#include "scene/style.h"
#include "scene/world_watch.h"

void s2d_watch(s2d_scene *scene, s2d_watcher *watcher, unsigned interests) {
    *watcher = (s2d_watcher){.interests = interests, .behind = true};
    s2d_list_push(&scene->watchers, &watcher->link);
}

void s2d_unwatch(s2d_scene *scene, s2d_watcher *watcher) {
    s2d_list_remove(&watcher->link);
    for (int change = 0; change < S2D_CHANGE_KINDS; change++) {
        s2d_set_free(scene->allocator, &watcher->changes[change]);
    }
}

static void add_everything(const s2d_scene *scene, s2d_change change, s2d_slot_set *set) {
    if (change == S2D_EMITTED) {
        s2d_set_add_range(set, 0, scene->pool.used);
        return;
    }
    for (uint32_t chunk = 0; chunk < s2d_chunk_count(&scene->nodes); chunk++) {
        s2d_set_add_lanes(set, chunk, scene->nodes.chunks[chunk].drawable);
    }
}

static bool tell(s2d_scene *scene, s2d_watcher *watcher) {
    for (s2d_change change = 0; change < S2D_CHANGE_KINDS; change++) {
        s2d_slot_set *set = &watcher->changes[change];
        if (!(watcher->interests & 1U << change)) {
            continue;
        }
        const uint32_t slots = change == S2D_EMITTED ? scene->pool.capacity : scene->nodes.capacity;
        if (!s2d_set_reserve(scene->allocator, set, slots / S2D_LANES)) {
            return false;
        }
        s2d_set_add_all(set, &scene->changes[change]);
        if (watcher->behind) {
            add_everything(scene, change, set);
        }
    }
    watcher->behind = false;
    return true;
}

bool s2d_publish(s2d_scene *scene) {
    for (s2d_link *link = scene->watchers.first; link; link = link->next) {
        if (!tell(scene, S2D_OWNER(link, s2d_watcher, link))) {
            return false;
        }
    }
    for (int change = 0; change < S2D_CHANGE_KINDS; change++) {
        s2d_set_clear(&scene->changes[change]);
    }
    return true;
}

void s2d_invalidate_all(s2d_scene *scene) {
    for (uint32_t chunk = 0; chunk < s2d_chunk_count(&scene->nodes); chunk++) {
        S2D_FOR_EACH_LANE (slot, chunk, scene->nodes.chunks[chunk].alive) {
            s2d_reshape(scene, slot);
            s2d_mark_turned(scene, slot);
            s2d_mark_rehomed(scene, slot);
            s2d_set_add(&scene->pending[S2D_RESTYLED], slot);
            s2d_set_add(&scene->changes[S2D_REPAINTED], slot);
        }
    }
    scene->order_revision++;
}

void s2d_follow_assets(s2d_scene *scene) {
    if (scene->assets_revision != scene->assets->revision) {
        scene->assets_revision = scene->assets->revision;
        s2d_invalidate_all(scene);
    }
}

/* Past a few nodes, sorting what is visible costs less than walking what exists. */
static void relist_subtree(s2d_scene *scene, uint32_t top) {
    enum { FEW = 64 };
    uint32_t slot = top;
    for (int count = 0; slot && count < FEW; count++) {
        s2d_set_add(&scene->changes[S2D_RELISTED], slot);
        slot = s2d_walk(&scene->nodes, top, slot, true);
    }
    scene->order_revision += slot != S2D_NO_SLOT;
}

bool s2d_sync(s2d_scene *scene) {
    s2d_follow_assets(scene);
    if (!s2d_is_on(scene, S2D_OPTIMIZE_RETAINING)) {
        s2d_invalidate_all(scene);
    }
    s2d_check_world_watches(scene);
    const s2d_slot_set *unbounded = &scene->pending[S2D_UNBOUNDED];
    S2D_FOR_EACH_CHUNK (chunk, unbounded) {
        S2D_FOR_EACH_LANE (slot, chunk, unbounded->words[chunk]) {
            s2d_update_bounds(scene, slot);
        }
    }
    s2d_place_dirty(scene);
    s2d_restyle_pending(scene);

    s2d_slot_set *reordered = &scene->pending[S2D_REORDERED];
    S2D_FOR_EACH_CHUNK (chunk, reordered) {
        s2d_set_add_lanes(&scene->changes[S2D_RELISTED], chunk, reordered->words[chunk]);
        S2D_FOR_EACH_LANE (slot, chunk, reordered->words[chunk] & scene->nodes.chunks[chunk].has_children) {
            relist_subtree(scene, slot);
        }
    }
    s2d_set_clear(reordered);
    return s2d_publish(scene);
}
