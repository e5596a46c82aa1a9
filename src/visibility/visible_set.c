#include "visibility/visible_set.h"

#include "scene/awake.h"
#include "scene/bounds.h"
#include "scene/masks.h"
#include "scene/style.h"
#include "visibility/mask_parts.h"

enum { MOST_PREFETCHED = 256 };

#define SETS_OF(set)                                                                                                   \
    {                                                                                                                  \
        &(set)->eligible, &(set)->members, &(set)->untested, &(set)->newcomers, &(set)->leavers, &(set)->meshed,       \
            &(set)->dirty_meshes, &(set)->mask_parts[0], &(set)->mask_parts[1], &(set)->reviewed, &(set)->ineligible,  \
            &(set)->masks[0], &(set)->masks[1], &(set)->found                                                          \
    }

#define SPACE_SETS_OF(set)                                                                                             \
    {                                                                                                                  \
        &(set)->open_spaces[0], &(set)->open_spaces[1], &(set)->spaces_to_open, &(set)->mask_spaces,                   \
            &(set)->found_spaces                                                                                       \
    }

void s2d_visible_set_open(s2d_scene *scene, s2d_visible_set *set) {
    s2d_watch(scene, &set->watcher,
              1U << S2D_CHANGED_POSITION | 1U << S2D_CHANGED_PAINT | 1U << S2D_CHANGED_GEOMETRY |
                  1U << S2D_CHANGED_ORDER);
}

void s2d_visible_set_close(s2d_scene *scene, s2d_visible_set *set) {
    s2d_slot_set *sets[] = SETS_OF(set);
    s2d_slot_set *space_sets[] = SPACE_SETS_OF(set);
    s2d_sets_free(scene->allocator, sets, S2D_COUNT_OF(sets));
    s2d_sets_free(scene->allocator, space_sets, S2D_COUNT_OF(space_sets));
    s2d_unwatch(scene, &set->watcher);
    S2D_FREE_ARRAY(scene->allocator, &set->views);
    S2D_FREE_ARRAY(scene->allocator, &set->order);
    S2D_FREE_ARRAY(scene->allocator, &set->mask_order);
}

static bool reserve(const s2d_scene *scene, s2d_visible_set *set) {
    s2d_slot_set *sets[] = SETS_OF(set);
    s2d_slot_set *space_sets[] = SPACE_SETS_OF(set);
    if (!s2d_sets_reserve(scene->allocator, sets, S2D_COUNT_OF(sets), s2d_chunk_count(&scene->nodes)) ||
        !s2d_sets_reserve(scene->allocator, space_sets, S2D_COUNT_OF(space_sets),
                          s2d_chunk_of((uint32_t)scene->spaces.capacity) + 1) ||
        !S2D_RESERVE(scene->allocator, &set->views, scene->spaces.count)) {
        return false;
    }
    while (set->views.count < scene->spaces.count) {
        set->views.items[set->views.count++] = (s2d_space_view){.shape = S2D_VIEW_NOTHING};
    }
    return true;
}

/* After lanes have left a camera's members or masks. */
static void leave_view(s2d_scene *scene, uint32_t chunk, uint64_t lanes) {
    const s2d_cameras *cameras = scene->cameras;
    const bool may_be_needed = cameras->all.count > 1 || scene->masks_revision > 0;
    for (size_t i = 0; may_be_needed && i < cameras->all.count; i++) {
        const s2d_visible_set *set = cameras->all.items[i]->visible;
        lanes &= ~(s2d_set_lanes(&set->members, chunk) | s2d_set_lanes(&set->mask_parts[0], chunk));
    }
    s2d_set_remove_lanes(&scene->in_view, chunk, lanes);
    s2d_set_add_lanes(&scene->dirty[S2D_DIRTY_PLAYBACK], chunk, lanes & scene->nodes.chunks[chunk].animated);
}

static void enter_view(s2d_scene *scene, uint32_t chunk, uint64_t lanes) {
    /* It is about to be sorted, and if it is animated, packed again. */
    const uint32_t slot = chunk * S2D_LANES + s2d_lowest_bit(lanes);
    S2D_PREFETCH(&scene->nodes.parents[slot]);
    S2D_PREFETCH(&scene->nodes.ranks[slot]);
    s2d_set_add_lanes(&scene->in_view, chunk, lanes);
    s2d_set_add_lanes(&scene->changes[S2D_CHANGED_IN_VIEW], chunk, lanes);
    if (lanes & scene->nodes.chunks[chunk].animated) {
        S2D_PREFETCH(&scene->nodes.tints[slot]);
        S2D_PREFETCH(&scene->nodes.flashes[slot]);
        s2d_set_add_lanes(&scene->dirty[S2D_DIRTY_PLAYBACK], chunk, lanes);
    }
}

/* Makes the first of two sets the second, and empties it. */
static void begin_again(s2d_slot_set sets[2]) {
    const s2d_slot_set spare = sets[1];
    sets[1] = sets[0];
    sets[0] = spare;
    s2d_set_clear(&sets[0]);
}

/* The parts of masks are in view, as far as records, meshes and animations go. */
static void follow_masks(s2d_scene *scene, s2d_visible_set *set) {
    for (int side = 0; side < 2; side++) {
        S2D_FOR_EACH_CHUNK (chunk, &set->masks[side]) {
            set->masks_revision += set->masks[0].words[chunk] != set->masks[1].words[chunk];
        }
        S2D_FOR_EACH_CHUNK (chunk, &set->mask_parts[side]) {
            const uint64_t lanes = set->mask_parts[side].words[chunk] & ~set->mask_parts[1 - side].words[chunk];
            if (lanes) {
                (side == 0 ? enter_view : leave_view)(scene, chunk, lanes);
                s2d_set_add_lanes(&set->dirty_meshes, chunk, lanes);
                set->masks_revision++;
                set->edits++;
            }
        }
    }
}

void s2d_empty_visible_set(s2d_camera *camera) {
    s2d_visible_set *set = camera->visible;
    s2d_set_clear(&set->open_spaces[0]);
    begin_again(set->masks);
    begin_again(set->mask_parts);
    follow_masks(camera->scene, set);
    S2D_FOR_EACH_CHUNK (chunk, &set->members) {
        const uint64_t lanes = set->members.words[chunk];
        s2d_set_remove_lanes(&set->members, chunk, lanes);
        leave_view(camera->scene, chunk, lanes);
    }
    set->views.count = set->order.count = 0;
    set->views_revision = 0;
    set->needs_sort = true;
}

/* What the index found lies all over memory, and some of it has not been touched for long. */
static S2D_INLINE void prefetch_found(const s2d_scene *scene, const s2d_visible_set *set) {
    const s2d_nodes *nodes = &scene->nodes;
    int count = 0;
    S2D_FOR_EACH_CHUNK (chunk, &set->untested) {
        const uint32_t slot = chunk * S2D_LANES + s2d_lowest_bit(set->untested.words[chunk]);
        s2d_prefetch(&nodes->chunks[chunk], offsetof(s2d_chunk, alive));
        s2d_prefetch_quad(nodes, slot);
        S2D_PREFETCH(&set->eligible.words[chunk]);
        S2D_PREFETCH(&set->members.words[chunk]);
        S2D_PREFETCH(&scene->in_view.words[chunk]);
        S2D_PREFETCH(s2d_side_get(scene, S2D_SIDE_PLAYBACK, slot));
        if (++count == MOST_PREFETCHED) {
            return;
        }
    }
}

static S2D_INLINE void prefetch_playbacks(const s2d_scene *scene, const s2d_visible_set *set) {
    int count = 0;
    S2D_FOR_EACH_CHUNK (chunk, &set->untested) {
        const uint32_t slot = chunk * S2D_LANES + s2d_lowest_bit(set->untested.words[chunk]);
        const s2d_playback *playback = s2d_playback_of(scene, slot);
        S2D_PREFETCH(playback);
        if (++count == MOST_PREFETCHED) {
            return;
        }
    }
}

/* As a view scrolls, the nodes just beyond it are announced in batches. A renderer then uploads once in many frames,
 * and not a few records in each. */
static s2d_box look_ahead(s2d_scene *scene, uint32_t space, const s2d_space_view *old, const s2d_space_view *view) {
    if (view->shape != S2D_VIEW_UPRIGHT || old->shape != S2D_VIEW_UPRIGHT || !s2d_box_overlaps(old->box, view->box)) {
        return view->box;
    }
    if (s2d_box_contains(old->near, view->box)) {
        return old->near;
    }
    s2d_space_view wider = *view;
    wider.outer = wider.box =
        s2d_box_grown(view->box, s2d_max(view->box.x1 - view->box.x0, view->box.y1 - view->box.y0) / 4);
    s2d_index_find_difference(scene->cameras->index, space, view, &wider, &scene->changes[S2D_CHANGED_NEAR_VIEW]);
    return wider.box;
}

/* Finds the nodes that may have entered or left the view of one space. Returns whether that view has changed. */
static bool follow_view(s2d_scene *scene, s2d_visible_set *set, uint32_t space, s2d_space_view view) {
    if (s2d_space_view_equal(&view, &set->views.items[space])) {
        return false;
    }
    s2d_index_find_difference(scene->cameras->index, space, &set->views.items[space], &view, &set->untested);
    view.near = look_ahead(scene, space, &set->views.items[space], &view);
    set->views.items[space] = view;
    return true;
}

static void find_inner_spaces(s2d_camera *camera, uint32_t space, bool indexed) {
    s2d_visible_set *set = camera->visible;
    s2d_space_index *index = &camera->scene->cameras->index->spaces;
    s2d_space_index_find(camera, index, space, &set->views.items[space], &set->found_spaces);
    for (uint32_t inner = 0; s2d_set_pop(&set->found_spaces, &inner);) {
        if (!indexed || !s2d_space_index_drop_hidden(camera->scene, index, inner)) {
            s2d_set_add(&set->spaces_to_open, inner);
        }
    }
}

/* From the root's inwards. Returns whether any view has changed. */
static bool open_spaces(s2d_camera *camera, bool indexed) {
    s2d_scene *scene = camera->scene;
    s2d_visible_set *set = camera->visible;
    s2d_space_index *index = &scene->cameras->index->spaces;
    bool changed = false;
    s2d_set_add_range(&set->spaces_to_open, 0, indexed ? 1 : (uint32_t)scene->spaces.count);
    for (uint32_t space = 0; s2d_set_pop(&set->spaces_to_open, &space);) {
        const uint32_t head = scene->spaces.items[space].slot;
        if (!head) {
            s2d_space_index_remove(index, space);
        } else if (!s2d_set_has(&set->open_spaces[0], space)) {
            s2d_set_add(&set->open_spaces[0], space);
            scene->stats.cull_tests += head != S2D_ROOT_SLOT;
            changed |= follow_view(
                scene, set, space,
                s2d_view_space(&camera->drawn.layout, s2d_drawn_space_of(camera, space), scene->pixel_margin));
            find_inner_spaces(camera, space, indexed);
            s2d_need_mask(camera, s2d_clip_of(scene, head)->mask);
            /* A mask's space is opened out of turn, and may be inside a clip of a larger mask. */
            s2d_set_add(&set->spaces_to_open, scene->nodes.spaces[scene->nodes.parents[head]]);
        }
    }
    return changed;
}

static void add_drawable(const s2d_nodes *nodes, s2d_slot_set *set) {
    for (uint32_t chunk = 0; chunk < s2d_chunk_count(nodes); chunk++) {
        s2d_set_add_lanes(set, chunk, nodes->chunks[chunk].drawable);
    }
}

static void follow_views(s2d_camera *camera) {
    s2d_scene *scene = camera->scene;
    s2d_visible_set *set = camera->visible;
    s2d_index *index = scene->cameras->index;
    const bool indexed = s2d_index_is_on(scene);

    begin_again(set->open_spaces);
    begin_again(set->mask_parts);
    s2d_set_clear(&set->mask_spaces);
    begin_again(set->masks);
    bool changed = open_spaces(camera, indexed) || set->views_revision == 0;
    const bool has_large_masks = !s2d_set_is_empty(&set->mask_spaces);
    if (has_large_masks) {
        s2d_find_loose_mask_parts(camera);
    }
    S2D_FOR_EACH_CHUNK (chunk, &set->open_spaces[1]) {
        S2D_FOR_EACH_LANE (space, chunk, set->open_spaces[1].words[chunk] & ~set->open_spaces[0].words[chunk]) {
            changed |= follow_view(scene, set, space, (s2d_space_view){.shape = S2D_VIEW_NOTHING});
        }
    }
    follow_masks(scene, set);
    if (changed) {
        prefetch_found(scene, set);
        if (scene->playbacks.all.count > 0) {
            prefetch_playbacks(scene, set);
        }
        if (indexed) {
            s2d_set_add_all(&set->untested, &index->loose);
        } else {
            add_drawable(&scene->nodes, &set->untested);
        }
    }
    if (changed || has_large_masks) {
        s2d_index_take_turn(scene, index, &set->index_round);
    }
    set->views_revision = camera->drawn.revision;
    set->openings++;
}

static void review_eligible(s2d_camera *camera, uint32_t chunk, uint64_t lanes) {
    const s2d_nodes *nodes = &camera->scene->nodes;
    s2d_visible_set *set = camera->visible;
    const uint32_t mask = camera->desc.mask;
    uint64_t eligible = lanes & nodes->chunks[chunk].drawable & nodes->chunks[chunk].shown;
    /* A crowd that is sorted by y comes here in every frame, and usually shares a mask. */
    uint32_t common = eligible == UINT64_MAX ? mask : 0;
    const uint32_t *masks = nodes->camera_masks + (size_t)chunk * S2D_LANES;
    for (size_t i = 0; eligible == UINT64_MAX && i < S2D_LANES; i++) {
        common &= masks[i];
    }
    S2D_FOR_EACH_LANE (slot, chunk, common ? 0 : eligible) {
        eligible &= ~((uint64_t)((nodes->camera_masks[slot] & mask) == 0) << slot % S2D_LANES);
    }
    s2d_set_remove_lanes(&set->eligible, chunk, lanes & ~eligible);
    s2d_set_add_lanes(&set->eligible, chunk, eligible);
    /* A node that had geometry may be gone, or have left its slot to a sprite. */
    s2d_set_add_lanes(&set->dirty_meshes, chunk,
                      lanes & set->meshed.words[chunk] & ~s2d_emitting_lanes(camera->scene, chunk));
}

static void resolve_eligible(s2d_camera *camera, uint32_t chunk, uint64_t lanes) {
    s2d_resolve_lanes(camera->scene, S2D_STYLE_LISTING, chunk, lanes);
    review_eligible(camera, chunk, lanes);
    s2d_set_add_lanes(&camera->visible->reviewed, chunk, lanes);
}

static bool is_strictly_inside(s2d_box inner, s2d_box outer) {
    return outer.x0 < inner.x0 && outer.y0 < inner.y0 && inner.x1 < outer.x1 && inner.y1 < outer.y1;
}

/* Of `lanes`, those whose position is deep enough inside a turned view for all of the node to be. */
static uint64_t deep_in_turned_view(const s2d_nodes *nodes, const s2d_space_view *view, uint32_t chunk, uint64_t lanes,
                                    float reach) {
    const s2d_wide_affine m = view->to_view;
    const double x = reach * (fabs(m.a) + fabs(m.c));
    const double y = reach * (fabs(m.b) + fabs(m.d));
    const s2d_wide_box inner = s2d_wide_box_grown(view->seen, -x, -y);
    uint64_t deep = 0;
    S2D_FOR_EACH_LANE (slot, chunk, lanes) {
        const s2d_wide_point at = s2d_wide_apply(&m, nodes->space_positions[slot].x, nodes->space_positions[slot].y);
        deep |= (uint64_t)((inner.x0 < at.x) & (at.x < inner.x1) & (inner.y0 < at.y) & (at.y < inner.y1))
                << slot % S2D_LANES;
    }
    return deep;
}

typedef struct verdict {
    uint64_t seen, undecided;
} verdict;

/* By the chunk's box, and then by each node's position. That leaves only the nodes near the view's edge. */
static verdict cull_roughly(const s2d_scene *scene, const s2d_space_view *view, uint32_t chunk, uint64_t lanes) {
    const s2d_chunk *own = &scene->nodes.chunks[chunk];
    const float reach = s2d_chunk_reach(own);
    const bool upright = view->shape == S2D_VIEW_UPRIGHT;
    if (!(reach < INFINITY) || !(upright || view->shape == S2D_VIEW_TURNED)) {
        return (verdict){0, lanes};
    }
    const s2d_box all = s2d_box_grown(own->box, reach);
    if (upright && is_strictly_inside(all, view->box)) {
        return (verdict){lanes, 0};
    }
    if (!s2d_box_overlaps(all, view->outer)) {
        return (verdict){0, 0};
    }
    if (!(lanes & (lanes - 1))) {
        return (verdict){0, lanes};
    }
    const s2d_vec2 *positions = scene->nodes.space_positions + (size_t)chunk * S2D_LANES;
    const s2d_box outer = s2d_box_grown(view->outer, reach);
    const s2d_box inner = s2d_box_grown(view->box, -reach);
    const uint64_t near = lanes & scene->kernels->inside(positions, &outer);
    uint64_t deep = near ? near & scene->kernels->inside(positions, &inner) : 0;
    deep = upright ? deep : deep_in_turned_view(&scene->nodes, view, chunk, deep, reach);
    return (verdict){deep, near & ~deep};
}

static bool sees_margin(const s2d_scene *scene, const s2d_space_view *view, uint32_t slot) {
    const float margin = s2d_pixel_margin_of(scene, slot);
    if (margin == 0) {
        return false;
    }
    const s2d_space_view grown = s2d_view_grown(view, margin);
    return s2d_view_sees_node(scene, &grown, slot);
}

static uint64_t cull_lanes(s2d_scene *scene, const s2d_space_view *views, uint32_t chunk, uint64_t lanes,
                           bool roughly) {
    enum { MANY = 8 };
    const s2d_nodes *nodes = &scene->nodes;
    const s2d_chunk *own = &nodes->chunks[chunk];
    const uint64_t together = lanes & ~own->other_space;
    verdict found =
        together && roughly ? cull_roughly(scene, &views[own->space], chunk, together) : (verdict){0, together};
    if (roughly && found.undecided && own->extent_loose && s2d_count_bits(found.undecided) > MANY) {
        s2d_tighten_extent(scene, chunk); /* for the next time */
    }
    S2D_FOR_EACH_LANE (slot, chunk, found.undecided | (lanes & ~together)) {
        const uint32_t space = together & s2d_bit_of(slot) ? own->space : nodes->spaces[slot];
        const bool seen = s2d_view_sees_node(scene, &views[space], slot) ||
                          (!(own->sprites & s2d_bit_of(slot)) && sees_margin(scene, &views[space], slot));
        found.seen |= (uint64_t)seen << slot % S2D_LANES;
    }
    scene->stats.cull_tests += lanes == UINT64_MAX ? S2D_LANES : s2d_count_bits(lanes);
    return found.seen;
}

static void review_members(s2d_camera *camera, uint32_t chunk, uint64_t lanes, bool moved) {
    s2d_scene *scene = camera->scene;
    s2d_visible_set *set = camera->visible;
    const uint64_t unreviewed =
        set->deferred ? lanes & scene->nodes.chunks[chunk].drawable & ~set->reviewed.words[chunk] : 0;
    uint64_t seen = (lanes & set->eligible.words[chunk]) | unreviewed;
    uint64_t ineligible = lanes & ~seen;
    if (seen && s2d_is_on(scene, S2D_OPTIMIZE_CULLING)) {
        /* A lone node that has not moved was found on the view's edge, where a rough test cannot decide. */
        seen = cull_lanes(scene, set->views.items, chunk, seen, moved || (seen & (seen - 1)));
    }
    if (seen & unreviewed) {
        resolve_eligible(camera, chunk, seen & unreviewed);
        ineligible |= seen & ~set->eligible.words[chunk];
        seen &= set->eligible.words[chunk];
    }
    if (ineligible) {
        s2d_set_add_lanes(&set->ineligible, chunk, ineligible & scene->nodes.chunks[chunk].drawable);
    }
    const uint64_t before = set->members.words[chunk] & lanes;
    const s2d_slot_set *order_changes = &set->watcher.changes[S2D_CHANGED_ORDER];
    const uint64_t reordered = order_changes->high > 0 ? seen & before & order_changes->words[chunk] : 0;
    const uint64_t came = seen & ~before;
    const uint64_t went = before & ~seen;
    if (came) {
        s2d_set_add_lanes(&set->members, chunk, came);
        enter_view(scene, chunk, came);
    }
    if (went) {
        s2d_set_remove_lanes(&set->members, chunk, went);
        leave_view(scene, chunk, went);
    }
    const uint64_t meshes = (came & s2d_emitting_lanes(scene, chunk)) |
                            (went && set->meshed.high > 0 ? went & set->meshed.words[chunk] : 0);
    s2d_set_add_lanes(&set->dirty_meshes, chunk, meshes);
    s2d_set_add_lanes(&set->newcomers, chunk, came | reordered);
    s2d_set_add_lanes(&set->leavers, chunk, went | reordered);
    set->needs_merge |= (came | went | reordered) != 0;
}

static bool sort(s2d_scene *scene, s2d_visible_set *set) {
    const bool afresh = set->needs_sort || set->order_revision != scene->order_revision;
    s2d_sorter *sorter = scene->cameras->sorter;
    if (!afresh && !set->needs_merge) {
        return true;
    }
    set->needs_sort = afresh
                          ? !s2d_sort_slots(scene, sorter, &set->members, &set->order)
                          : !s2d_merge_slots(scene, sorter, &set->members, &set->newcomers, &set->leavers, &set->order);
    s2d_set_clear(&set->newcomers);
    s2d_set_clear(&set->leavers);
    set->needs_merge = false;
    set->order_revision = scene->order_revision;
    set->revision++;
    return !set->needs_sort;
}

/* Returns whether any of the nodes that were moved or repainted is part of the picture. */
static inline bool note_edits(const s2d_scene *scene, s2d_visible_set *set, uint32_t chunk, uint64_t lanes) {
    lanes &= set->members.words[chunk] | set->mask_parts[0].words[chunk] | set->meshed.words[chunk];
    /* The slot of a sprite may have gone to another kind. */
    const uint64_t meshes = lanes ? lanes & s2d_emitting_lanes(scene, chunk) & ~set->meshed.words[chunk] : 0;
    if (meshes) {
        s2d_set_add_lanes(&set->dirty_meshes, chunk, meshes);
    }
    return lanes != 0;
}

/* Has the index find all that is in the views again, eligible or not. */
static void forget_views(s2d_visible_set *set) {
    S2D_FOR_EACH_CHUNK (chunk, &set->open_spaces[0]) {
        S2D_FOR_EACH_LANE (space, chunk, set->open_spaces[0].words[chunk]) {
            set->views.items[space] = (s2d_space_view){.shape = S2D_VIEW_NOTHING};
        }
    }
    set->views_revision = 0;
}

/* The members that stay eligible need no new test of their bounds. */
static void defer_eligible(s2d_camera *camera) {
    enum { FEW = 1024 };
    s2d_visible_set *set = camera->visible;
    set->deferred = true;
    s2d_set_clear(&set->reviewed);
    if (s2d_set_count(&set->ineligible) > FEW + 4 * set->order.count) {
        forget_views(set);
        s2d_set_add_all(&set->untested, &set->members);
    } else {
        s2d_set_add_all(&set->untested, &set->ineligible);
        S2D_FOR_EACH_CHUNK (chunk, &set->members) {
            const uint64_t lanes = set->members.words[chunk];
            resolve_eligible(camera, chunk, lanes);
            s2d_set_add_lanes(&set->untested, chunk, lanes & ~set->eligible.words[chunk]);
        }
    }
    s2d_set_clear(&set->ineligible);
}

static void follow_listing(s2d_camera *camera, s2d_slot_set *reordered) {
    const s2d_scene *scene = camera->scene;
    s2d_visible_set *set = camera->visible;
    const uint64_t revision = scene->styles[S2D_STYLE_LISTING].revision;
    const bool remasked = set->mask != camera->desc.mask;
    if (set->listing_revision != revision ||
        (remasked && (set->mask || set->deferred) && s2d_is_on(scene, S2D_OPTIMIZE_STYLES))) {
        defer_eligible(camera);
    } else if (remasked) {
        add_drawable(&scene->nodes, reordered);
    }
    set->listing_revision = revision;
    set->mask = camera->desc.mask;
    S2D_FOR_EACH_CHUNK (chunk, reordered) {
        review_eligible(camera, chunk, reordered->words[chunk]);
        if (set->deferred) {
            s2d_set_remove_lanes(&set->reviewed, chunk, ~s2d_current_lanes(scene, S2D_STYLE_LISTING, chunk));
        }
    }
}

static void review_changed(s2d_camera *camera) {
    const s2d_scene *scene = camera->scene;
    s2d_visible_set *set = camera->visible;
    s2d_slot_set *moved = &set->watcher.changes[S2D_CHANGED_POSITION];
    s2d_slot_set *reordered = &set->watcher.changes[S2D_CHANGED_ORDER];
    follow_listing(camera, reordered);
    const uint64_t spaces_revision = scene->cameras->index->spaces.revision + scene->masks_revision;
    if (set->views_revision != camera->drawn.revision || set->spaces_revision != spaces_revision ||
        (!s2d_set_is_empty(&set->mask_spaces) && s2d_set_count_common(moved, &scene->masks) > 0)) {
        set->spaces_revision = spaces_revision;
        follow_views(camera);
    }
    s2d_set_add_all(&set->untested, reordered);
    bool edited = false;
    S2D_FOR_EACH_CHUNK (chunk, moved) {
        review_members(camera, chunk, moved->words[chunk] | set->untested.words[chunk], true);
        edited |= note_edits(scene, set, chunk, moved->words[chunk]);
    }
    const bool any_moved = !s2d_set_is_empty(moved);
    S2D_FOR_EACH_CHUNK (chunk, &set->untested) {
        if (!any_moved || !moved->words[chunk]) {
            review_members(camera, chunk, set->untested.words[chunk], false);
        }
    }
    set->edits += edited;
    s2d_set_clear(&set->untested);
    s2d_set_clear(moved);
    s2d_set_clear(reordered);
}

bool s2d_cull(s2d_camera *camera) {
    s2d_scene *scene = camera->scene;
    s2d_visible_set *set = camera->visible;
    if (!reserve(scene, set) || !s2d_drawn_spaces_refresh(camera)) {
        return false;
    }
    review_changed(camera);
    s2d_resolve_paints(scene, &set->newcomers);
    s2d_resolve_paints(scene, &set->mask_parts[0]);
    s2d_resolve_paints(scene, &scene->changes[S2D_CHANGED_NEAR_VIEW]);
    if (!sort(scene, set)) {
        return false;
    }
    /* Animations that have come into view catch up, and those that have left it go to sleep. Both are repainted. */
    if ((scene->styles[S2D_STYLE_PAINT].deferred || !s2d_set_is_empty(&scene->dirty[S2D_DIRTY_PLAYBACK])) &&
        !(s2d_wake_playbacks(scene) && s2d_publish(scene))) {
        return false;
    }
    s2d_slot_set *repainted = &set->watcher.changes[S2D_CHANGED_PAINT];
    s2d_set_add_all(repainted, &set->watcher.changes[S2D_CHANGED_GEOMETRY]);
    s2d_set_clear(&set->watcher.changes[S2D_CHANGED_GEOMETRY]);
    bool edited = false;
    S2D_FOR_EACH_CHUNK (chunk, repainted) {
        edited |= note_edits(scene, set, chunk, repainted->words[chunk]);
    }
    set->edits += edited;
    s2d_set_clear(repainted);
    return true;
}
