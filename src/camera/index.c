#include "camera/index.h"

void s2d_index_open(s2d_scene *scene, s2d_index *index) {
    s2d_watch(scene, &index->watcher, 1U << S2D_PLACED | 1U << S2D_REHOMED);
}

void s2d_index_close(s2d_scene *scene, s2d_index *index) {
    s2d_unwatch(scene, &index->watcher);
    s2d_quadtrees_free(scene->allocator, &index->trees);
    s2d_slot_set *sets[] = {&index->settled, &index->loose, &index->moved[0], &index->moved[1]};
    s2d_sets_free(scene->allocator, sets, S2D_COUNT_OF(sets));
}

static bool reserve(const s2d_scene *scene, s2d_index *index) {
    s2d_slot_set *sets[] = {&index->settled, &index->loose, &index->moved[0], &index->moved[1]};
    return s2d_sets_reserve(scene->allocator, sets, S2D_COUNT_OF(sets), s2d_chunk_count(&scene->nodes)) &&
           s2d_quadtrees_reserve(scene->allocator, &index->trees, scene->nodes.capacity, scene->spaces.count);
}

static void loosen(const s2d_scene *scene, s2d_index *index, const s2d_slot_set *changed) {
    S2D_FOR_EACH_CHUNK (chunk, changed) {
        const uint64_t lanes = changed->words[chunk];
        const uint64_t drawable = scene->nodes.chunks[chunk].drawable;
        S2D_FOR_EACH_LANE (slot, chunk, lanes & index->settled.words[chunk]) {
            s2d_quadtree_remove(&index->trees, slot);
        }
        s2d_set_remove_lanes(&index->settled, chunk, lanes);
        s2d_set_remove_lanes(&index->loose, chunk, ~drawable);
        s2d_set_add_lanes(&index->loose, chunk, lanes & drawable);
        s2d_set_add_lanes(&index->moved[0], chunk, lanes);
    }
}

/* One that cannot be settled stays loose, which is slower but as right. */
static void settle(const s2d_scene *scene, s2d_index *index, uint32_t chunk, uint64_t lanes) {
    S2D_FOR_EACH_LANE (slot, chunk, lanes) {
        if (s2d_quadtree_insert(scene->allocator, &index->trees, scene->nodes.spaces[slot], scene->nodes.quads, slot)) {
            s2d_set_add(&index->settled, slot);
            s2d_set_remove(&index->loose, slot);
        }
    }
}

bool s2d_index_follow(s2d_scene *scene, s2d_index *index) {
    enum { A_LEVEL = 4096 };
    if (!reserve(scene, index)) {
        return false;
    }
    s2d_slot_set *placed = &index->watcher.changes[S2D_PLACED];
    s2d_slot_set *rehomed = &index->watcher.changes[S2D_REHOMED];
    loosen(scene, index, placed);
    loosen(scene, index, rehomed);

    /* So many at once are a level being built. Most will never move, and scrolling should be cheap from the start. */
    if (s2d_set_count(rehomed) >= A_LEVEL) {
        S2D_FOR_EACH_CHUNK (chunk, rehomed) {
            settle(scene, index, chunk, rehomed->words[chunk] & index->loose.words[chunk]);
        }
    }
    s2d_set_clear(placed);
    s2d_set_clear(rehomed);
    return true;
}

void s2d_index_take_turn(s2d_scene *scene, s2d_index *index, uint64_t *last_round) {
    enum { STRETCH = 8 }; /* longer than a mover rests between the steps of a slow simulation */
    const bool had_a_turn = *last_round == index->round;
    *last_round = index->round += had_a_turn;
    if (!had_a_turn) {
        return;
    }
    if (index->round % STRETCH == 0) {
        s2d_slot_set oldest = index->moved[1];
        s2d_set_clear(&oldest);
        index->moved[1] = index->moved[0];
        index->moved[0] = oldest;
    }
    /* A share at a time, so that a crowd that stops causes no hitch. */
    const size_t share = 1024 + s2d_set_count(&index->loose) / 32;
    size_t done = 0;
    S2D_FOR_EACH_CHUNK (chunk, &index->loose) {
        const uint64_t resting =
            index->loose.words[chunk] & ~index->moved[0].words[chunk] & ~index->moved[1].words[chunk];
        settle(scene, index, chunk, resting);
        done += s2d_count_bits(resting);
        if (done >= share) {
            return;
        }
    }
}

static void find_seen(const s2d_quadtrees *trees, uint32_t space, const s2d_space_view *view, s2d_slot_set *found) {
    enum { FEW = 4 };
    if (view->shape != S2D_VIEW_REPEATED) {
        const s2d_box box = view->shape == S2D_VIEW_NOTHING ? S2D_EMPTY_BOX : view->box;
        s2d_quadtree_find_difference(trees, space, box, S2D_EMPTY_BOX, found);
        return;
    }
    const s2d_copies copies = s2d_view_copies(view, s2d_quadtree_bounds(trees, space));
    if (copies.count[0] * copies.count[1] > FEW) {
        s2d_quadtree_find_difference(trees, space, S2D_ENDLESS_BOX, S2D_EMPTY_BOX, found);
        return;
    }
    for (int row = 0; row < (int)copies.count[1]; row++) {
        for (int column = 0; column < (int)copies.count[0]; column++) {
            const s2d_box box = s2d_view_box_for_copy(view, copies.first[0] + column, copies.first[1] + row);
            s2d_quadtree_find_difference(trees, space, box, S2D_EMPTY_BOX, found);
        }
    }
}

void s2d_index_find_difference(const s2d_index *index, uint32_t space, const s2d_space_view *a, const s2d_space_view *b,
                               s2d_slot_set *found) {
    if (!index->trees.roots.items[space]) {
        return;
    }
    if (a->shape == S2D_VIEW_UPRIGHT && b->shape == S2D_VIEW_UPRIGHT) {
        s2d_quadtree_find_difference(&index->trees, space, a->box, b->box, found);
    } else {
        find_seen(&index->trees, space, a, found);
        find_seen(&index->trees, space, b, found);
    }
}
