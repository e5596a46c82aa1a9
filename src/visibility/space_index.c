#include "visibility/space_index.h"

#include "camera/camera.h"
#include "scene/bounds.h"
#include "scene/effects.h"
#include "scene/outdated.h"
#include "scene/style.h"

/* A space that repeats along one axis of the space around it is filed by the other alone. */
typedef enum spread { IN_ONE_PLACE, ALONG_X, ALONG_Y, SPREADS } spread;

/* Each space has a tree of each kind, and of the first two one for each spread. */
typedef enum tree_kind {
    BY_PLACE = 0,
    BY_SCROLL = SPREADS, /* parallax spaces, by the scroll at which they pass the middle of the view */
    ANYWHERE = 2 * SPREADS,
    TREE_KINDS
} tree_kind;

static s2d_box flattened(s2d_box box, spread along) {
    return along == ALONG_X   ? (s2d_box){0, box.y0, 1, box.y1}
           : along == ALONG_Y ? (s2d_box){box.x0, 0, box.x1, 1}
                              : box;
}

static bool is_empty(s2d_box box) {
    return box.x0 > box.x1;
}

static bool is_finite(s2d_box box) {
    return isfinite(box.x1 - box.x0 + box.y1 - box.y0);
}

static uint32_t space_around(const s2d_scene *scene, uint32_t head) {
    return scene->nodes.spaces[scene->nodes.parents[head]];
}

static bool reserve(const s2d_scene *scene, s2d_space_index *index) {
    const uint32_t chunks = (uint32_t)(scene->spaces.capacity + S2D_LANES - 1) / S2D_LANES;
    s2d_slot_set *sets[] = {&index->placed, &index->dirty, &index->hidden};
    return S2D_EXTEND(scene->allocator, &index->spaces, scene->spaces.count) &&
           S2D_EXTEND(scene->allocator, &index->boxes, scene->spaces.count) &&
           s2d_sets_reserve(scene->allocator, sets, S2D_COUNT_OF(sets), chunks) &&
           s2d_quadtrees_reserve(scene->allocator, &index->trees, chunks * S2D_LANES, TREE_KINDS * scene->spaces.count);
}

/* Starts the record afresh if the space is new. */
static s2d_indexed_space *record_of(const s2d_scene *scene, s2d_space_index *index, uint32_t space) {
    s2d_indexed_space *record = &index->spaces.items[space];
    const uint32_t head = scene->spaces.items[space].slot;
    if (record->head.index != head || record->head.generation != scene->nodes.generations[head]) {
        *record =
            (s2d_indexed_space){{NULL, head, scene->nodes.generations[head]}, S2D_EMPTY_BOX, S2D_EMPTY_BOX, {0, 0}};
        s2d_set_add(&index->dirty, space);
    }
    return record;
}

/* The exact box of a small space. False if it is too large to measure for each change. */
static bool measure(const s2d_scene *scene, s2d_space_index *index, uint32_t space, s2d_box *box) {
    enum { FEW = 32 };
    const s2d_nodes *nodes = &scene->nodes;
    const uint32_t head = scene->spaces.items[space].slot;
    uint32_t slot = head;
    *box = S2D_EMPTY_BOX;
    for (int count = 0; slot && count < FEW; count++) {
        const bool nested = nodes->spaces[slot] != space;
        if (nested) {
            *box = s2d_box_union(*box, record_of(scene, index, nodes->spaces[slot])->outer);
        } else if (S2D_IS(nodes, drawable, slot)) {
            *box = s2d_box_union(*box, s2d_culling_box(scene, slot));
        }
        slot = s2d_walk(nodes, head, slot, !nested);
    }
    return slot == S2D_NO_SLOT;
}

static void take_in(const s2d_scene *scene, s2d_space_index *index, uint32_t space, s2d_box box) {
    s2d_indexed_space *record = record_of(scene, index, space);
    if (scene->spaces.items[space].slot == S2D_ROOT_SLOT || is_empty(box) || s2d_box_contains(record->content, box)) {
        return;
    }
    /* What has outgrown its box once is on the move, so it gets room to go on, and leaves no trail behind. */
    s2d_box content = s2d_box_union(record->content, box);
    s2d_box exact;
    if (!is_empty(record->content) && measure(scene, index, space, &exact)) {
        content = s2d_box_union(exact, box);
    }
    const float room = is_empty(record->content) ? 0 : s2d_max(box.x1 - box.x0, box.y1 - box.y0) / 4;
    record->content = s2d_box_union(content, s2d_box_grown(box, room));
    record->content = is_finite(record->content) ? record->content : S2D_ENDLESS_BOX;
    s2d_set_add(&index->dirty, space);
}

static void take_in_nodes(const s2d_scene *scene, s2d_space_index *index, const s2d_slot_set *changed) {
    enum { MANY = 16 };
    const s2d_nodes *nodes = &scene->nodes;
    S2D_FOR_EACH_CHUNK (chunk, changed) {
        const s2d_chunk *own = &nodes->chunks[chunk];
        uint64_t lanes = changed->words[chunk] & own->drawable;
        S2D_FOR_EACH_LANE (slot, chunk, changed->words[chunk] & own->starts_space) {
            record_of(scene, index, nodes->spaces[slot]);
            s2d_set_add(&index->dirty, nodes->spaces[slot]);
        }
        if (own->space == nodes->spaces[S2D_ROOT_SLOT]) {
            lanes &= own->other_space;
        } else if (!(own->other_space & own->alive) && s2d_count_bits(lanes) > MANY) {
            const s2d_box all = s2d_box_grown(own->box, s2d_chunk_reach(own));
            take_in(scene, index, own->space, is_finite(all) ? all : S2D_ENDLESS_BOX);
            lanes = 0;
        }
        S2D_FOR_EACH_LANE (slot, chunk, lanes) {
            const s2d_box box = s2d_culling_box(scene, slot);
            take_in(scene, index, nodes->spaces[slot], is_finite(box) ? box : S2D_ENDLESS_BOX);
        }
    }
}

/* In the space around it, before any parallax, and without the repeats that lie `along` an axis. */
static s2d_box box_outside(const s2d_scene *scene, const s2d_space *space, s2d_box content, spread *along) {
    const s2d_clip *clip = s2d_clip_of(scene, space->slot);
    content = clip->has_rect && !s2d_is_outdated(scene, space->slot) ? s2d_box_of_rect(clip->rect) : content;
    if (is_empty(content)) {
        return S2D_EMPTY_BOX;
    }
    const s2d_affine parent = s2d_space_transform(&scene->nodes, scene->nodes.parents[space->slot]);
    const s2d_wide_affine to_outside = s2d_wide_multiply(s2d_widen(parent), s2d_widen(space->local));
    const float reach = s2d_reach_of_filters(s2d_filters_of(scene, space->slot)) *
                        (fabsf(parent.a) + fabsf(parent.b) + fabsf(parent.c) + fabsf(parent.d));
    const s2d_box box = s2d_box_grown(s2d_box_around(s2d_wide_apply_box(&to_outside, s2d_widen_box(content))), reach);
    const s2d_vec2 period = space->parallax.period;
    const bool along_x = period.x * to_outside.a != 0 || period.y * to_outside.c != 0;
    const bool along_y = period.x * to_outside.b != 0 || period.y * to_outside.d != 0;
    *along = along_x ? ALONG_X : along_y ? ALONG_Y : IN_ONE_PLACE;
    return is_finite(box) && !(along_x && along_y) && !(*along && clip->has_rect) ? box : S2D_ENDLESS_BOX;
}

/* A point p is drawn at p + (1 - ratio) * (scroll - origin). That is the scroll itself when the scroll is
 * (p - (1 - ratio) * origin) / ratio. Under a ratio near 0, any scroll may show it. */
static s2d_vec2 scroll_range(float from, float to, float ratio, float origin, float *reach) {
    const float least_ratio = 1.0F / 32;
    const bool scrolls = ratio >= least_ratio;
    *reach = s2d_max(*reach, scrolls ? 1 / ratio : INFINITY);
    const double shift = (1.0 - ratio) * origin;
    return scrolls ? (s2d_vec2){(float)((from - shift) / ratio), (float)((to - shift) / ratio)} : (s2d_vec2){0, 0};
}

/* False if its parent is turned, or it scrolls about a point outside the view. */
static bool to_scroll(const s2d_scene *scene, const s2d_space *space, s2d_box *box, s2d_vec2 *reach) {
    const s2d_parallax *parallax = &space->parallax;
    const s2d_affine parent = s2d_space_transform(&scene->nodes, scene->nodes.parents[space->slot]);
    if (parent.b != 0 || parent.c != 0 || fabsf(parallax->view_point.x - 0.5F) > 0.5F ||
        fabsf(parallax->view_point.y - 0.5F) > 0.5F) {
        return false;
    }
    const s2d_vec2 origin = s2d_transform_point(&parent, parallax->origin.x, parallax->origin.y);
    const s2d_vec2 x = scroll_range(box->x0, box->x1, parallax->ratio.x, origin.x, &reach->x);
    const s2d_vec2 y = scroll_range(box->y0, box->y1, parallax->ratio.y, origin.y, &reach->y);
    *box = (s2d_box){x.x, y.x, x.y, y.y};
    return is_finite(*box);
}

void s2d_space_index_remove(s2d_space_index *index, uint32_t space) {
    if (s2d_set_has(&index->placed, space)) {
        s2d_quadtree_remove(&index->trees, space);
        s2d_set_remove(&index->placed, space);
    }
}

static bool insert(const s2d_scene *scene, s2d_space_index *index, uint32_t space, uint32_t kind, s2d_box box) {
    s2d_placed_node nodes[2] = {{.box = box, .slot = space}};
    const uint32_t tree = TREE_KINDS * space_around(scene, scene->spaces.items[space].slot) + kind;
    index->boxes.items[space] = box;
    index->trees.boxes = index->boxes.items;
    s2d_quadtree_insert(scene, &index->trees, tree, nodes, 1, &index->placed);
    return s2d_set_has(&index->placed, space);
}

static bool place(const s2d_scene *scene, s2d_space_index *index, uint32_t space) {
    const s2d_space *own = &scene->spaces.items[space];
    s2d_space_index_remove(index, space);
    s2d_set_remove(&index->hidden, space);
    if (own->slot == S2D_NO_SLOT || own->slot == S2D_ROOT_SLOT) {
        return true;
    }
    const uint32_t around = space_around(scene, own->slot);
    const bool shifts = own->parallax.ratio.x != 1 || own->parallax.ratio.y != 1;
    s2d_indexed_space *record = record_of(scene, index, space);
    spread along = IN_ONE_PLACE;
    s2d_box box = box_outside(scene, own, record->content, &along);
    record->outer = (shifts || along) && !is_empty(box) ? S2D_ENDLESS_BOX : box;
    /* Clips cull nothing under a repeat, so what a repeat holds is not measured by them. */
    const s2d_vec2 period = scene->spaces.items[around].parallax.period;
    take_in(scene, index, around, period.x != 0 || period.y != 0 ? S2D_ENDLESS_BOX : record->outer);
    index->revision++;
    if (is_empty(box)) {
        return true;
    }
    const bool bounded =
        is_finite(box) && (!shifts || to_scroll(scene, own, &box, &record_of(scene, index, around)->parallax_reach));
    const s2d_error earlier = s2d_error_save();
    if (bounded && insert(scene, index, space, (shifts ? BY_SCROLL : BY_PLACE) + along, flattened(box, along))) {
        return true;
    }
    s2d_error_restore(&earlier);
    return insert(scene, index, space, ANYWHERE, (s2d_box){0, 0, 1, 1});
}

/* From here on, the style pass and the review of masks report the head as moved when this ends. */
static bool is_hidden(s2d_scene *scene, uint32_t space) {
    const uint32_t head = scene->spaces.items[space].slot;
    if (!head || s2d_set_has(&scene->masks, head)) {
        return false;
    }
    s2d_resolve_lanes(scene, S2D_STYLE_LISTING, s2d_chunk_of(head), s2d_bit_of(head));
    return !S2D_IS(&scene->nodes, shown, head);
}

bool s2d_space_index_drop_hidden(s2d_scene *scene, s2d_space_index *index, uint32_t space) {
    if (!is_hidden(scene, space)) {
        return false;
    }
    s2d_space_index_remove(index, space);
    s2d_set_add(&index->hidden, space);
    return true;
}

/* A deferred change reports no node. */
static void follow_listing(s2d_scene *scene, s2d_space_index *index) {
    if (index->listing_revision == scene->styles[S2D_STYLE_LISTING].revision) {
        return;
    }
    index->listing_revision = scene->styles[S2D_STYLE_LISTING].revision;
    S2D_FOR_EACH_CHUNK (chunk, &index->hidden) {
        S2D_FOR_EACH_LANE (space, chunk, index->hidden.words[chunk]) {
            if (!is_hidden(scene, space)) {
                s2d_set_add(&index->dirty, space);
            }
        }
    }
}

bool s2d_space_index_follow(s2d_scene *scene, s2d_space_index *index, const s2d_slot_set *moved,
                            const s2d_slot_set *arrived) {
    if (!reserve(scene, index)) {
        return false;
    }
    if (scene->spaces.count > 1) {
        take_in_nodes(scene, index, moved);
        take_in_nodes(scene, index, arrived);
    }
    follow_listing(scene, index);
    for (uint32_t space = 0; s2d_set_pop(&index->dirty, &space);) {
        if (!place(scene, index, space)) {
            s2d_set_add(&index->dirty, space);
            return false;
        }
    }
    return true;
}

/* The scrolls at which a parallax space may reach into `seen`. */
static s2d_box scrolls_near(const s2d_camera *camera, uint32_t space, s2d_box seen, s2d_vec2 reach) {
    const s2d_layout *layout = &camera->drawn.layout;
    s2d_wide_affine from_world;
    if (!s2d_wide_invert(camera->drawn.spaces.items[space].to_world, &from_world)) {
        return S2D_ENDLESS_BOX;
    }
    const s2d_wide_point at = layout->position;
    const s2d_wide_box scroll =
        s2d_wide_apply_box(&from_world, s2d_wide_box_grown((s2d_wide_box){at.x, at.y, at.x, at.y}, layout->design.x / 2,
                                                           layout->design.y / 2));
    return s2d_box_around(s2d_wide_box_grown(scroll, reach.x * fmax(seen.x1 - scroll.x0, scroll.x1 - seen.x0),
                                             reach.y * fmax(seen.y1 - scroll.y0, scroll.y1 - seen.y0)));
}

void s2d_space_index_find(const s2d_camera *camera, const s2d_space_index *index, uint32_t space,
                          const s2d_space_view *view, s2d_slot_set *found) {
    const uint32_t first = TREE_KINDS * space;
    const uint32_t *roots = index->trees.roots.items + first;
    uint32_t any = 0;
    for (int kind = 0; kind < TREE_KINDS; kind++) {
        any |= roots[kind];
    }
    if (view->shape == S2D_VIEW_NOTHING || is_empty(view->box) || !any) {
        return;
    }
    /* A pixel-art camera moves a space by less than a pixel. */
    const bool repeats = view->shape == S2D_VIEW_REPEATED;
    s2d_box seen = s2d_view_grown(view, view->pixel_margin + 2).box;
    seen = s2d_box_grown(seen, 1e-6F * s2d_max(s2d_max(-seen.x0, seen.x1), s2d_max(-seen.y0, seen.y1)));
    const s2d_vec2 reach = index->spaces.items[space].parallax_reach;
    for (uint32_t kind = 0; kind < TREE_KINDS; kind++) {
        if (roots[kind]) {
            const spread along = (spread)(kind % SPREADS);
            const bool clipped = along && camera->drawn.spaces.items[space].layer_depth > 0;
            const s2d_box box = repeats || clipped || kind == ANYWHERE ? S2D_ENDLESS_BOX
                                : kind >= BY_SCROLL                    ? scrolls_near(camera, space, seen, reach)
                                                                       : seen;
            s2d_quadtree_find(&index->trees, first + kind, flattened(box, along), S2D_ENDLESS_BOX, found);
        }
    }
}

void s2d_space_index_free(const s2d_allocator *allocator, s2d_space_index *index) {
    S2D_FREE_ARRAY(allocator, &index->spaces);
    S2D_FREE_ARRAY(allocator, &index->boxes);
    s2d_quadtrees_free(allocator, &index->trees);
    s2d_set_free(allocator, &index->placed);
    s2d_set_free(allocator, &index->dirty);
    s2d_set_free(allocator, &index->hidden);
}
