#include "visibility/index.h"

#include "scene/bounds.h"

enum { A_LEVEL = 4096 };

void s2d_index_open(s2d_scene *scene, s2d_index *index) {
    s2d_watch(scene, &index->watcher, 1U << S2D_CHANGED_POSITION | 1U << S2D_CHANGED_SPACE);
}

void s2d_index_close(s2d_scene *scene, s2d_index *index) {
    s2d_unwatch(scene, &index->watcher);
    s2d_quadtrees_free(scene->allocator, &index->trees);
    s2d_space_index_free(scene->allocator, &index->spaces);
    s2d_slot_set *sets[] = {&index->settled, &index->loose, &index->moved[0], &index->moved[1]};
    s2d_sets_free(scene->allocator, sets, S2D_COUNT_OF(sets));
}

static bool reserve(const s2d_scene *scene, s2d_index *index) {
    s2d_slot_set *sets[] = {&index->settled, &index->loose, &index->moved[0], &index->moved[1]};
    return s2d_sets_reserve(scene->allocator, sets, S2D_COUNT_OF(sets), s2d_chunk_count(&scene->nodes)) &&
           s2d_quadtrees_reserve(scene->allocator, &index->trees, scene->nodes.capacity, scene->spaces.count);
}

/* When a level ends, or a crowd first moves, settling what is left again costs less than taking the rest out. */
static void give_up_trees_if_most_changed(const s2d_scene *scene, s2d_index *index, const s2d_slot_set *changed) {
    const size_t leaving = s2d_set_count_common(changed, &index->settled);
    if (leaving >= A_LEVEL && leaving > s2d_set_count(&index->settled) / 16 * 15) {
        s2d_quadtrees_clear(scene->allocator, &index->trees);
        s2d_set_add_all(&index->loose, &index->settled);
        s2d_set_clear(&index->settled);
    }
}

static void loosen(const s2d_scene *scene, s2d_index *index, const s2d_slot_set *changed) {
    if (!s2d_set_is_empty(&index->settled)) {
        give_up_trees_if_most_changed(scene, index, changed);
    }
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

/* Nodes of one space, on their way into its tree. */
typedef struct intake {
    s2d_placed_node *nodes; /* with room for twice `most` */
    size_t most, count;
    uint32_t space;
} intake;

/* One that cannot be settled stays loose, which is slower but as right. So callers put the last error back. */
static void flush(const s2d_scene *scene, s2d_index *index, intake *in) {
    s2d_quadtree_insert(scene, &index->trees, in->space, in->nodes, in->count, &index->settled);
    in->count = 0;
}

static void take_in(const s2d_scene *scene, s2d_index *index, intake *in, uint32_t chunk, uint64_t lanes) {
    S2D_FOR_EACH_LANE (slot, chunk, lanes) {
        if (in->count == in->most || in->space != scene->nodes.spaces[slot]) {
            flush(scene, index, in);
            in->space = scene->nodes.spaces[slot];
        }
        in->nodes[in->count++] = (s2d_placed_node){.box = s2d_culling_box(scene, slot), .slot = slot};
    }
}

/* Without the work space, they settle later, a share at a time. */
static void settle_level(const s2d_scene *scene, s2d_index *index, const s2d_slot_set *slots, size_t total) {
    enum { MOST_AT_ONCE = 1 << 18 };
    intake in = {.most = total < MOST_AT_ONCE ? total : MOST_AT_ONCE};
    in.nodes = s2d_reallocate(scene->allocator, NULL, 2 * in.most, sizeof *in.nodes);
    if (!in.nodes) {
        return;
    }
    S2D_FOR_EACH_CHUNK (chunk, slots) {
        take_in(scene, index, &in, chunk, slots->words[chunk] & index->loose.words[chunk]);
    }
    flush(scene, index, &in);
    s2d_free(scene->allocator, in.nodes);
    S2D_FOR_EACH_CHUNK (chunk, slots) {
        s2d_set_remove_lanes(&index->loose, chunk, index->settled.words[chunk]);
    }
}

bool s2d_index_follow(s2d_scene *scene, s2d_index *index) {
    s2d_slot_set *moved = &index->watcher.changes[S2D_CHANGED_POSITION];
    s2d_slot_set *arrived = &index->watcher.changes[S2D_CHANGED_SPACE];
    if (!reserve(scene, index) || !s2d_space_index_follow(scene, &index->spaces, moved, arrived)) {
        return false;
    }
    loosen(scene, index, moved);
    loosen(scene, index, arrived);

    /* So many at once are a level being built. Most will never move, and scrolling should be cheap from the start. */
    const size_t arrivals = s2d_set_count_common(arrived, &index->loose);
    if (index->members_revision != scene->members_revision) {
        /* But these come in the middle of play. What has moved only with its parent is at rest in its new space. */
        index->members_revision = scene->members_revision;
        index->hurried = true;
        s2d_set_clear(&index->moved[0]);
        s2d_set_clear(&index->moved[1]);
    } else if (arrivals >= A_LEVEL) {
        const s2d_error earlier = s2d_error_save();
        settle_level(scene, index, arrived, arrivals);
        s2d_error_restore(&earlier);
    }
    s2d_set_clear(moved);
    s2d_set_clear(arrived);
    return true;
}

/* A share at a time, so that a crowd that stops causes no hitch. Larger batches go in faster. */
static void settle_share(const s2d_scene *scene, s2d_index *index) {
    const size_t share = (index->hurried ? 2 * A_LEVEL : 1024) + s2d_set_count(&index->loose) / 32;
    s2d_placed_node few[2 * S2D_LANES];
    s2d_placed_node *many = index->hurried ? s2d_reallocate(scene->allocator, NULL, 2 * share, sizeof *many) : NULL;
    intake in = {many ? many : few, .most = many ? share : S2D_LANES};
    size_t done = 0;
    uint32_t end = s2d_set_next_chunk(&index->loose, 0);
    for (; end != S2D_NO_CHUNK && done + S2D_LANES <= share; end = s2d_set_next_chunk(&index->loose, end + 1)) {
        const uint64_t resting = index->loose.words[end] & ~index->moved[0].words[end] & ~index->moved[1].words[end];
        take_in(scene, index, &in, end, resting);
        done += resting ? s2d_count_bits(resting) : 0;
    }
    flush(scene, index, &in);
    s2d_free(scene->allocator, many);
    index->hurried &= end != S2D_NO_CHUNK;
    for (uint32_t chunk = s2d_set_next_chunk(&index->loose, 0); done > 0 && chunk < end;
         chunk = s2d_set_next_chunk(&index->loose, chunk + 1)) {
        s2d_set_remove_lanes(&index->loose, chunk, index->settled.words[chunk]);
    }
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
    if (!s2d_set_is_empty(&index->loose)) {
        const s2d_error earlier = s2d_error_save();
        settle_share(scene, index);
        s2d_error_restore(&earlier);
    }
}

static void find_seen(const s2d_quadtrees *trees, uint32_t space, const s2d_space_view *view, s2d_slot_set *found) {
    enum { FEW = 4 };
    if (view->shape == S2D_VIEW_NOTHING || view->box.x0 > view->box.x1) {
        return;
    }
    if (view->shape != S2D_VIEW_REPEATED) {
        s2d_quadtree_find(trees, space, view->outer, S2D_ENDLESS_BOX, found);
        return;
    }
    const s2d_space_view grown = s2d_view_grown(view, view->pixel_margin);
    const s2d_copies copies = s2d_view_copies(&grown, s2d_quadtree_bounds(trees, space));
    if (copies.count[0] * copies.count[1] > FEW) {
        s2d_quadtree_find(trees, space, S2D_ENDLESS_BOX, S2D_ENDLESS_BOX, found);
        return;
    }
    for (int row = 0; row < (int)copies.count[1]; row++) {
        for (int column = 0; column < (int)copies.count[0]; column++) {
            const s2d_box box = s2d_view_box_for_copy(&grown, copies.first[0] + column, copies.first[1] + row);
            s2d_quadtree_find(trees, space, box, S2D_ENDLESS_BOX, found);
        }
    }
}

/* The strips that the edges swept over, on the way from one box to the other. A node that reaches across a strip into
 * both boxes is no different for it, so only those that lie beyond its inner side count. */
static void find_swept(const s2d_quadtrees *trees, uint32_t space, const s2d_space_view *a, const s2d_space_view *b,
                       s2d_slot_set *found) {
    const s2d_box outer = s2d_box_union(a->outer, b->outer);
    const s2d_box inner = s2d_box_intersection(a->box, b->box);
    const bool moved[] = {
        a->box.x0 != b->box.x0 || a->outer.x0 != b->outer.x0, a->box.x1 != b->box.x1 || a->outer.x1 != b->outer.x1,
        a->box.y0 != b->box.y0 || a->outer.y0 != b->outer.y0, a->box.y1 != b->box.y1 || a->outer.y1 != b->outer.y1};
    const s2d_box strips[] = {{outer.x0, outer.y0, inner.x0, outer.y1},
                              {inner.x1, outer.y0, outer.x1, outer.y1},
                              {outer.x0, outer.y0, outer.x1, inner.y0},
                              {outer.x0, inner.y1, outer.x1, outer.y1}};
    const float farthest = s2d_max(s2d_max(-outer.x0, outer.x1), s2d_max(-outer.y0, outer.y1));
    const s2d_box core = s2d_box_grown(inner, farthest * -1e-6F); /* with room for rounding */
    const s2d_box beyond[] = {{-INFINITY, -INFINITY, core.x0, INFINITY},
                              {core.x1, -INFINITY, INFINITY, INFINITY},
                              {-INFINITY, -INFINITY, INFINITY, core.y0},
                              {-INFINITY, core.y1, INFINITY, INFINITY}};
    for (size_t i = 0; i < S2D_COUNT_OF(strips); i++) {
        if (moved[i]) {
            s2d_quadtree_find(trees, space, strips[i], beyond[i], found);
        }
    }
}

void s2d_index_find_difference(const s2d_index *index, uint32_t space, const s2d_space_view *a, const s2d_space_view *b,
                               s2d_slot_set *found) {
    if (!index->trees.roots.items[space]) {
        return;
    }
    if (a->shape == S2D_VIEW_UPRIGHT && b->shape == S2D_VIEW_UPRIGHT && s2d_box_overlaps(a->box, b->box)) {
        find_swept(&index->trees, space, a, b, found);
    } else {
        find_seen(&index->trees, space, a, found);
        find_seen(&index->trees, space, b, found);
    }
}
