#include "scene/sync.h"

#include "scene/automatic_spaces.h"
#include "scene/awake.h"
#include "scene/bounds.h"
#include "scene/masks.h"
#include "scene/outdated.h"
#include "scene/style.h"
#include "scene/transform_pass.h"
#include "scene/world_watch.h"

void s2d_watch(s2d_scene *scene, s2d_watcher *watcher, unsigned interests) {
    *watcher = (s2d_watcher){.interests = interests};
    s2d_list_push(&scene->watchers, &watcher->link);
}

void s2d_unwatch(s2d_scene *scene, s2d_watcher *watcher) {
    s2d_list_remove(&watcher->link);
    for (int change = 0; change < S2D_CHANGE_KINDS; change++) {
        s2d_set_free(scene->allocator, &watcher->changes[change]);
    }
}

void s2d_clear_changes(s2d_watcher *watcher) {
    S2D_FOR_EACH_LANE (change, 0, watcher->interests) {
        s2d_set_clear(&watcher->changes[change]);
    }
}

/* To a watcher that has none waiting, a set is handed over whole. */
static bool hand_over(s2d_slot_set *to, s2d_slot_set *from) {
    if (to->high > 0 || to->chunks != from->chunks) {
        return false;
    }
    const s2d_slot_set empty = *to;
    *to = *from;
    *from = empty;
    return true;
}

bool s2d_publish(s2d_scene *scene) {
    s2d_wake_newcomers(scene);
    s2d_slot_set *last[S2D_CHANGE_KINDS] = {NULL};
    for (s2d_link *link = scene->watchers.first; link; link = link->next) {
        s2d_watcher *watcher = S2D_OWNER(link, s2d_watcher, link);
        S2D_FOR_EACH_LANE (change, 0, watcher->interests) {
            const s2d_slot_set *news = &scene->changes[change];
            s2d_slot_set *set = &watcher->changes[change];
            if (set->chunks < news->chunks && !s2d_set_reserve(scene->allocator, set, news->chunks)) {
                return false;
            }
            if (news->high > 0 && last[change]) {
                s2d_set_add_all(last[change], news);
            }
            last[change] = set;
        }
    }
    for (int change = 0; change < S2D_CHANGE_KINDS; change++) {
        s2d_slot_set *news = &scene->changes[change];
        if (news->high > 0 && last[change] && !hand_over(last[change], news)) {
            s2d_set_add_all(last[change], news);
        }
        s2d_set_clear(news);
    }
    return true;
}

void s2d_invalidate_all(s2d_scene *scene) {
    const s2d_nodes *nodes = &scene->nodes;
    for (uint32_t chunk = 0; chunk < s2d_chunk_count(nodes); chunk++) {
        s2d_chunk *own = &nodes->chunks[chunk];
        S2D_FOR_EACH_LANE (slot, chunk, own->sprites) {
            s2d_fit_frame(scene, slot);
        }
        S2D_FOR_EACH_LANE (slot, chunk, own->animated) {
            scene->playbacks.any_reshapes |=
                !s2d_measure_animation(s2d_playback_of(scene, slot)->animation)->same_shape;
        }
        S2D_FOR_EACH_LANE (slot, chunk, own->alive) {
            s2d_shape_changed(scene, slot);
        }
        own->turned = own->alive;
        s2d_set_add_lanes(&scene->dirty[S2D_DIRTY_STYLE], chunk, own->alive);
        s2d_set_add_lanes(&scene->dirty[S2D_DIRTY_PLAYBACK], chunk, own->animated);
        s2d_set_add_lanes(&scene->changes[S2D_CHANGED_SPACE], chunk, own->alive);
    }
    scene->styles[S2D_STYLE_PAINT].deferred = scene->styles[S2D_STYLE_LISTING].deferred = false;
    scene->order_revision++;
}

void s2d_follow_assets(s2d_scene *scene) {
    if (scene->assets_revision != scene->assets->revision) {
        scene->assets_revision = scene->assets->revision;
        s2d_invalidate_all(scene);
        s2d_wake_all(scene);
    }
}

void s2d_refresh_node(s2d_scene *scene, uint32_t slot) {
    s2d_follow_assets(scene);
    s2d_catch_up(scene, slot);
    s2d_wake(scene, slot);
    if (S2D_IS(&scene->nodes, animated, slot)) {
        s2d_catch_up_playback(scene, slot);
    }
}

/* Past a few nodes, sorting what is visible costs less than walking what exists. */
static void mark_subtree_reordered(s2d_scene *scene, uint32_t top) {
    enum { FEW = 64 };
    uint32_t slot = top;
    for (int count = 0; slot && count < FEW; count++) {
        s2d_set_add(&scene->changes[S2D_CHANGED_ORDER], slot);
        slot = s2d_walk(&scene->nodes, top, slot, true);
    }
    scene->order_revision += slot != S2D_NO_SLOT;
}

static void mark_reordered(s2d_scene *scene) {
    s2d_slot_set *dirty = &scene->dirty[S2D_DIRTY_ORDER];
    S2D_FOR_EACH_CHUNK (chunk, dirty) {
        s2d_set_add_lanes(&scene->changes[S2D_CHANGED_ORDER], chunk, dirty->words[chunk]);
        S2D_FOR_EACH_LANE (slot, chunk, dirty->words[chunk] & scene->nodes.chunks[chunk].has_children) {
            mark_subtree_reordered(scene, slot);
        }
    }
    s2d_set_clear(dirty);
}

/* Creating a node marks one change, and the others follow here, a chunk at a time. */
static void mark_arrivals(s2d_scene *scene) {
    const s2d_slot_set *changed = &scene->changes[S2D_CHANGED_SPACE];
    const bool has_masks = !s2d_set_is_empty(&scene->masks);
    S2D_FOR_EACH_CHUNK (chunk, changed) {
        const uint64_t lanes = changed->words[chunk];
        const uint64_t drawable = lanes & scene->nodes.chunks[chunk].drawable;
        s2d_set_add_lanes(&scene->changes[S2D_CHANGED_ORDER], chunk, lanes);
        S2D_FOR_EACH_LANE (slot, chunk, has_masks ? lanes : 0) {
            s2d_review_masks(scene, slot);
        }
        if (drawable) {
            s2d_set_add_lanes(&scene->changes[S2D_CHANGED_PAINT], chunk, drawable);
            s2d_set_add_lanes(&scene->changes[S2D_CHANGED_SHAPE], chunk, drawable);
            s2d_set_add_lanes(&scene->changes[S2D_CHANGED_GEOMETRY], chunk,
                              drawable & ~scene->nodes.chunks[chunk].sprites);
        }
    }
}

bool s2d_sync(s2d_scene *scene) {
    s2d_follow_assets(scene);
    if (!s2d_is_on(scene, S2D_OPTIMIZE_RETAINING)) {
        s2d_invalidate_all(scene);
    }
    if (!s2d_advance_playbacks(scene)) {
        return false;
    }
    s2d_wake_moved(scene);
    s2d_check_world_watches(scene);
    const s2d_slot_set *unbounded = &scene->dirty[S2D_DIRTY_BOUNDS];
    /* New bounds wake a node, whose actions may then change those of others. */
    for (uint32_t outdated = UINT32_MAX; outdated != scene->nodes.outdated;) {
        outdated = scene->nodes.outdated;
        S2D_FOR_EACH_CHUNK (chunk, unbounded) {
            S2D_FOR_EACH_LANE (slot, chunk, unbounded->words[chunk]) {
                s2d_update_bounds(scene, slot);
            }
        }
    }
    s2d_update_transforms(scene);
    if (s2d_start_wanted_spaces(scene)) {
        s2d_update_transforms(scene);
    }
    s2d_update_styles(scene);
    mark_reordered(scene);
    mark_arrivals(scene);
    return s2d_publish(scene);
}
