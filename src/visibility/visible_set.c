#include "visibility/visible_set.h"

#include "camera/camera.h"

void s2d_visible_set_open(s2d_scene *scene, s2d_visible_set *sight) {
    s2d_watch(scene, &sight->watcher, 1U << S2D_PLACED | 1U << S2D_REPAINTED | 1U << S2D_RELISTED);
}

void s2d_visible_set_close(s2d_scene *scene, s2d_visible_set *sight) {
    s2d_slot_set *sets[] = {&sight->eligible, &sight->members,   &sight->doubtful,
                            &sight->outdated, &sight->newcomers, &sight->leavers};
    s2d_sets_free(scene->allocator, sets, S2D_COUNT_OF(sets));
    s2d_unwatch(scene, &sight->watcher);
    S2D_FREE_ARRAY(scene->allocator, &sight->views);
    S2D_FREE_ARRAY(scene->allocator, &sight->order);
}

static bool reserve(const s2d_scene *scene, s2d_visible_set *sight) {
    s2d_slot_set *sets[] = {&sight->eligible, &sight->members,   &sight->doubtful,
                            &sight->outdated, &sight->newcomers, &sight->leavers};
    if (!s2d_sets_reserve(scene->allocator, sets, S2D_COUNT_OF(sets), s2d_chunk_count(&scene->nodes)) ||
        !S2D_RESERVE(scene->allocator, &sight->views, scene->spaces.count)) {
        return false;
    }
    while (sight->views.count < scene->spaces.count) {
        sight->views.items[sight->views.count++] = (s2d_space_view){.shape = S2D_VIEW_NOTHING};
    }
    return true;
}

/* What the index found lies all over memory, and some of it has not been touched for long. */
static S2D_INLINE void fetch_found(const s2d_nodes *nodes, const s2d_visible_set *sight) {
    enum { MOST = 256 };
    int count = 0;
    S2D_FOR_EACH_CHUNK (chunk, &sight->doubtful) {
        const uint32_t slot = chunk * S2D_LANES + s2d_lowest_bit(sight->doubtful.words[chunk]);
        s2d_prefetch(&nodes->chunks[chunk], sizeof(s2d_chunk));
        S2D_PREFETCH(&nodes->quads[slot]);
        S2D_PREFETCH(&nodes->parents[slot]);
        S2D_PREFETCH(&nodes->ranks[slot]);
        S2D_PREFETCH(&sight->eligible.words[chunk]);
        S2D_PREFETCH(&sight->members.words[chunk]);
        S2D_PREFETCH(&sight->newcomers.words[chunk]);
        S2D_PREFETCH(&sight->leavers.words[chunk]);
        if (++count == MOST) {
            return;
        }
    }
}

static void follow_views(s2d_camera *camera) {
    s2d_scene *scene = camera->scene;
    s2d_visible_set *sight = camera->visible;
    s2d_index *index = scene->cameras->index;
    bool changed = false;
    for (uint32_t space = 0; space < scene->spaces.count; space++) {
        const s2d_space_view view = scene->spaces.items[space].slot
                                        ? s2d_view_space(&camera->drawn.layout, s2d_drawn_space_of(camera, space))
                                        : (s2d_space_view){.shape = S2D_VIEW_NOTHING};
        if (!s2d_space_view_equal(&view, &sight->views.items[space])) {
            s2d_index_find_difference(index, space, &sight->views.items[space], &view, &sight->doubtful);
            sight->views.items[space] = view;
            changed = true;
        }
    }
    if (changed) {
        fetch_found(&scene->nodes, sight);
        s2d_set_add_all(&sight->doubtful,
                        s2d_is_on(scene, S2D_OPTIMIZE_SPATIAL_INDEX) ? &index->loose : &sight->eligible);
        s2d_index_take_turn(scene, index, &sight->index_round);
    }
    sight->views_stamp = camera->drawn.stamp;
}

static void review_eligible(s2d_camera *camera, uint32_t chunk, uint64_t lanes) {
    const s2d_nodes *nodes = &camera->scene->nodes;
    uint64_t eligible = 0;
    S2D_FOR_EACH_LANE (slot, chunk, lanes & nodes->chunks[chunk].drawable & nodes->chunks[chunk].shown) {
        eligible |= nodes->looks[slot].mask & camera->desc.mask ? s2d_bit_of(slot) : 0;
    }
    s2d_set_remove_lanes(&camera->visible->eligible, chunk, lanes);
    s2d_set_add_lanes(&camera->visible->eligible, chunk, eligible);
}

static uint64_t overlap(const s2d_scene *scene, uint32_t chunk, uint64_t lanes, const s2d_box *view) {
    const s2d_box all = scene->nodes.chunks[chunk].bounds;
    if (view->x0 < all.x0 && view->y0 < all.y0 && all.x1 < view->x1 && all.y1 < view->y1) {
        return lanes;
    }
    return s2d_box_overlaps(all, *view)
               ? scene->kernels->overlap(scene->nodes.quads + (size_t)chunk * S2D_LANES, lanes, view)
               : 0;
}

static uint64_t cull(s2d_scene *scene, const s2d_space_view *views, uint32_t chunk, uint64_t lanes) {
    const s2d_nodes *nodes = &scene->nodes;
    const s2d_space_view *view = &views[nodes->chunks[chunk].space];
    uint64_t together = lanes & ~nodes->chunks[chunk].strays;
    uint64_t seen = 0;
    scene->stats.cull_tests += s2d_count_bits(lanes);
    if (together && (view->shape == S2D_VIEW_UPRIGHT || view->shape == S2D_VIEW_TURNED)) {
        seen = overlap(scene, chunk, together, &view->box);
        lanes = (lanes & ~together) | (view->shape == S2D_VIEW_TURNED ? seen : 0);
        seen &= ~lanes;
    }
    S2D_FOR_EACH_LANE (slot, chunk, lanes) {
        seen |= s2d_view_sees(&views[nodes->spaces[slot]], &nodes->quads[slot]) ? s2d_bit_of(slot) : 0;
    }
    return seen;
}

static void review_members(s2d_camera *camera, uint32_t chunk, uint64_t lanes) {
    s2d_visible_set *sight = camera->visible;
    uint64_t seen = lanes & sight->eligible.words[chunk];
    if (s2d_is_on(camera->scene, S2D_OPTIMIZE_CULLING)) {
        seen = cull(camera->scene, sight->views.items, chunk, seen);
    }
    const uint64_t before = sight->members.words[chunk] & lanes;
    const uint64_t came = seen & (~before | sight->watcher.changes[S2D_RELISTED].words[chunk]);
    const uint64_t went = before & ~seen;
    if (came | went) {
        s2d_set_remove_lanes(&sight->members, chunk, went);
        s2d_set_remove_lanes(&sight->newcomers, chunk, went);
        s2d_set_add_lanes(&sight->members, chunk, came);
        s2d_set_add_lanes(&sight->newcomers, chunk, came);
        s2d_set_add_lanes(&sight->leavers, chunk, (came | went) & before);
        s2d_set_add_lanes(&sight->outdated, chunk, (seen ^ before) & ~s2d_plain_lanes(camera->scene, chunk));
        sight->unsorted = true;
    }
}

static bool sort(s2d_scene *scene, s2d_visible_set *sight) {
    const bool afresh = sight->scrambled || sight->order_revision != scene->order_revision;
    if (!afresh && !sight->unsorted) {
        return true;
    }
    s2d_sorter *sorter = scene->cameras->sorter;
    sight->scrambled =
        afresh ? !s2d_sort_slots(scene, sorter, &sight->members, &sight->order)
               : !s2d_merge_slots(scene, sorter, &sight->members, &sight->newcomers, &sight->leavers, &sight->order);
    s2d_set_clear(&sight->newcomers);
    s2d_set_clear(&sight->leavers);
    sight->unsorted = false;
    sight->order_revision = scene->order_revision;
    sight->revision++;
    return !sight->scrambled;
}

static bool touches_picture(const s2d_camera *camera, const s2d_slot_set *changed) {
    S2D_FOR_EACH_CHUNK (chunk, changed) {
        if (changed->words[chunk] & (camera->visible->members.words[chunk] | camera->scene->masks.words[chunk])) {
            return true;
        }
    }
    return false;
}

bool s2d_cull(s2d_camera *camera) {
    s2d_visible_set *sight = camera->visible;
    s2d_slot_set *changes = sight->watcher.changes;
    if (!reserve(camera->scene, sight) || !s2d_drawn_spaces_refresh(camera)) {
        return false;
    }
    for (uint32_t chunk = 0; sight->mask != camera->desc.mask && chunk < s2d_chunk_count(&camera->scene->nodes);
         chunk++) {
        s2d_set_add_lanes(&changes[S2D_RELISTED], chunk, camera->scene->nodes.chunks[chunk].drawable);
    }
    sight->mask = camera->desc.mask;
    S2D_FOR_EACH_CHUNK (chunk, &changes[S2D_RELISTED]) {
        review_eligible(camera, chunk, changes[S2D_RELISTED].words[chunk]);
    }
    if (sight->views_stamp != camera->drawn.stamp) {
        follow_views(camera);
    }
    s2d_set_add_all(&sight->doubtful, &changes[S2D_RELISTED]);
    S2D_FOR_EACH_CHUNK (chunk, &changes[S2D_PLACED]) {
        const uint64_t placed = changes[S2D_PLACED].words[chunk];
        review_members(camera, chunk, placed | sight->doubtful.words[chunk]);
        s2d_set_remove_lanes(&sight->doubtful, chunk, UINT64_MAX);
        /* A sprite has no mesh to outdate, unless it has just taken the slot of a node that had one. */
        s2d_set_add_lanes(&sight->outdated, chunk,
                          placed & (~s2d_plain_lanes(camera->scene, chunk) | changes[S2D_RELISTED].words[chunk]));
    }
    S2D_FOR_EACH_CHUNK (chunk, &sight->doubtful) {
        review_members(camera, chunk, sight->doubtful.words[chunk]);
    }
    s2d_set_add_all(&sight->outdated, &changes[S2D_REPAINTED]);
    sight->edits += touches_picture(camera, &changes[S2D_PLACED]) || touches_picture(camera, &changes[S2D_REPAINTED]);

    s2d_set_clear(&sight->doubtful);
    for (int change = 0; change < S2D_CHANGE_KINDS; change++) {
        s2d_set_clear(&changes[change]);
    }
    return sort(camera->scene, sight);
}
