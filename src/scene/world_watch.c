#include "scene/world_watch.h"

#include "scene/bounds.h"
#include "scene/moves.h"
#include "scene/outdated.h"
#include "scene/space_paths.h"
#include "scene/spaces.h"
#include "scene/sync.h"
#include "scene/transform_pass.h"
#include "scene/tree.h"

void s2d_watch_world(s2d_world_watch *watch, s2d_node node, bool in_parent) {
    if (!watch->link.from) {
        watch->node = node;
        watch->teleported = false;
    }
    if (!watch->link.from || (watch->in_parent != in_parent && !watch->path)) {
        watch->checked = (s2d_watch_stamp){0};
        s2d_list_remove(&watch->link);
        s2d_list_push(&node.scene->world_watches, &watch->link);
    }
    watch->in_parent = in_parent;
}

s2d_wide_affine s2d_watched_place(const s2d_world_watch *watch) {
    const s2d_node node = watch->node;
    s2d_catch_up(node.scene, node.index);
    return watch->in_parent ? s2d_widen(s2d_drawn_local_transform(node.scene, node.index))
                            : s2d_drawn_transform(node.scene, node.index);
}

/* After s2d_watched_place(). */
static s2d_affine place_in_space(const s2d_world_watch *watch) {
    const s2d_scene *scene = watch->node.scene;
    const s2d_nodes *nodes = &scene->nodes;
    const uint32_t slot = watch->node.index;
    return S2D_IS(nodes, starts_space, slot)
               ? s2d_compose_under(scene, s2d_space_transform(nodes, nodes->parents[slot]), slot)
               : s2d_space_transform(nodes, slot);
}

static bool has_moved_in_space(const s2d_world_watch *watch) {
    const s2d_wide_affine place = s2d_widen(place_in_space(watch));
    const s2d_wide_affine seen = s2d_widen(watch->seen_in_space);
    return !s2d_wide_equal(&place, &seen);
}

/* Of the node whose children sleep with actions. Asking for their own places would wake them. */
static s2d_wide_affine place_above(const s2d_world_watch *watch, uint32_t top) {
    s2d_scene *scene = watch->node.scene;
    const uint32_t above = scene->nodes.parents[top];
    if (watch->in_parent) {
        return S2D_WIDE_IDENTITY;
    }
    const s2d_wide_affine in_world = s2d_drawn_transform(scene, above); /* which brings the other up to date */
    return watch->path ? s2d_widen(s2d_space_transform(&scene->nodes, above)) : in_world;
}

static bool has_moved(const s2d_world_watch *watch) {
    const s2d_scene *scene = watch->node.scene;
    const uint32_t top = watch->sleep.with_actions ? s2d_outdated_top(scene, watch->node.index) : watch->node.index;
    const s2d_wide_affine place = watch->sleep.with_actions ? place_above(watch, top) : s2d_watched_place(watch);
    if (watch->path && s2d_space_around(scene, top)->path != watch->path) {
        return true;
    }
    return watch->sleep.with_actions ? !s2d_wide_equal(&place, &watch->above)
           : watch->path             ? has_moved_in_space(watch)
                                     : !s2d_wide_equal(&place, &watch->seen);
}

static bool await_move(const s2d_world_watch *watch) {
    s2d_scene *scene = watch->node.scene;
    if (watch->in_parent) {
        s2d_await_move(scene, S2D_MOVES_OF_SLEEPERS, watch->node.index);
        return true;
    }
    return s2d_await_move_within(scene, S2D_MOVES_OF_SLEEPERS, watch->node.index,
                                 watch->path ? watch->path->head.index : S2D_NO_SLOT);
}

bool s2d_watch_from_above(s2d_world_watch *watch, uint32_t top) {
    s2d_scene *scene = watch->node.scene;
    s2d_space *space = s2d_space_around(scene, top);
    s2d_wide_affine to_space;
    if (!watch->in_parent && s2d_join_path(watch, space, watch->needs_path) &&
        s2d_wide_invert(s2d_drawn_transform(scene, space->slot), &to_space)) {
        watch->seen_in_space = s2d_narrow(s2d_wide_multiply(to_space, watch->seen));
        s2d_invalidate_content(scene, watch->node.index);
    }
    watch->needs_path = false;
    watch->above = place_above(watch, top);
    return await_move(watch);
}

bool s2d_check_watch(s2d_world_watch *watch) {
    const s2d_wide_affine place = s2d_watched_place(watch);
    if (s2d_wide_equal(&place, &watch->seen)) {
        return false;
    }
    watch->carried = !watch->in_parent && !has_moved_in_space(watch);
    watch->sleep.idle = watch->carried ? watch->sleep.idle : 0;
    watch->seen = place;
    watch->seen_in_space = place_in_space(watch);
    s2d_invalidate_content(watch->node.scene, watch->node.index);
    return true;
}

bool s2d_rest_watch(s2d_world_watch *watch) {
    const s2d_node node = watch->node;
    const bool moved = s2d_check_watch(watch), stands = !moved || watch->carried;
    watch->seen_in_space = place_in_space(watch);
    const bool on_path = !watch->sleep.with_actions && !watch->in_parent && stands &&
                         !s2d_may_be_reshaped(node.scene, node.index) &&
                         s2d_join_path(watch, s2d_space_around(node.scene, node.index), watch->carried);
    const bool rests =
        watch->sleep.with_actions ? stands : (on_path || (!moved && !watch->carried)) && await_move(watch);
    if (rests && !on_path) {
        s2d_list_remove(&watch->link);
    }
    watch->needs_path |= on_path || (moved && watch->carried);
    watch->sleep.watched = rests;
    watch->carried = false;
    return rests;
}

void s2d_leave_path(s2d_world_watch *watch) {
    if (watch->path) {
        s2d_list_remove(&watch->link);
        watch->path = NULL;
        watch->sleep.on_path = false;
    }
}

static s2d_world_watch *resting_watch(const s2d_scene *scene, uint32_t slot) {
    const s2d_sleep *sleep = s2d_sleep_of(scene, slot);
    return sleep && sleep->watched ? s2d_data_of(scene, slot) : NULL;
}

void s2d_tell_watches_of_teleport(s2d_scene *scene, uint32_t top) {
    const bool any_rests = !s2d_set_is_empty(&scene->moves[S2D_MOVES_OF_SLEEPERS].nodes) ||
                           !s2d_set_is_empty(&scene->moves[S2D_MOVES_OF_SLEEPERS].moved);
    for (uint32_t slot = any_rests ? top : S2D_NO_SLOT; slot; slot = s2d_walk(&scene->nodes, top, slot, true)) {
        if (resting_watch(scene, slot)) {
            s2d_wake(scene, slot);
        }
    }
    for (s2d_link *link = scene->world_watches.first; link; link = link->next) {
        s2d_world_watch *watch = S2D_OWNER(link, s2d_world_watch, link);
        watch->teleported |= s2d_is_alive(watch->node) && s2d_is_within(&scene->nodes, watch->node.index, top);
    }
}

void s2d_wake_moved(s2d_scene *scene) {
    s2d_slot_set *moved = s2d_collect_moves(scene, S2D_MOVES_OF_SLEEPERS);
    for (uint32_t slot = 0; s2d_set_pop(moved, &slot);) {
        s2d_world_watch *watch = resting_watch(scene, slot);
        if (watch && (has_moved(watch) || !await_move(watch))) {
            watch->needs_path |= watch->sleep.with_actions;
            s2d_wake(scene, slot);
        }
    }
    s2d_review_paths(scene);
}

void s2d_check_world_watches(s2d_scene *scene) {
    s2d_follow_assets(scene);
    const bool placed =
        s2d_set_is_empty(&scene->dirty[S2D_DIRTY_TRANSFORM]) && s2d_set_is_empty(&scene->ancestry.deferred);
    const s2d_watch_stamp now = {scene->stats.transforms_computed + 1, scene->nodes.outdated,
                                 scene->playbacks.time + scene->sleepers.time};
    for (s2d_link *link = scene->world_watches.first; link; link = link->next) {
        s2d_world_watch *watch = S2D_OWNER(link, s2d_world_watch, link);
        const s2d_watch_stamp then = watch->checked;
        if (placed && then.transforms == now.transforms && then.outdated == now.outdated && then.time == now.time) {
            return;
        }
        watch->checked = now;
        if (s2d_is_alive(watch->node)) { /* or else its destroy callback is waiting */
            s2d_check_watch(watch);
        }
    }
}
