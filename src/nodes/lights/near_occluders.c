#include "nodes/lights/near_occluders.h"

#include "base/hash.h"
#include "nodes/lights/occluder.h"
#include "nodes/lights/shape_outline.h"
#include "scene/bounds.h"
#include "scene/lighting.h"
#include "scene/outdated.h"
#include "scene/style.h"
#include "visibility/index.h"

s2d_node_copies s2d_copies_of_node(const s2d_scene *scene, const s2d_space_view *view, uint32_t slot) {
    enum { MOST_A_SIDE = 32 };
    s2d_copies block = {{0, 0}, {1, 1}};
    if (view->shape == S2D_VIEW_REPEATED) {
        block = s2d_view_copies(view, s2d_culling_box(scene, slot));
    }
    for (int axis = 0; axis < 2; axis++) {
        const double kept = fmin(block.count[axis], MOST_A_SIDE);
        block.first[axis] += floor((block.count[axis] - kept) / 2);
        block.count[axis] = kept;
    }
    return (s2d_node_copies){block, (int)(block.count[0] * block.count[1])};
}

s2d_wide_affine s2d_copy_to_world(s2d_camera *camera, const s2d_space_view *view, uint32_t slot,
                                  const s2d_node_copies *copies, int copy) {
    const s2d_nodes *nodes = &camera->scene->nodes;
    const int row = copy / (int)copies->block.count[0];
    const s2d_wide_point offset = s2d_copy_offset(view, copies->block.first[0] + copy % (int)copies->block.count[0],
                                                  copies->block.first[1] + row);
    s2d_wide_affine to_space = s2d_widen(s2d_space_transform(nodes, slot));
    to_space.tx += offset.x;
    to_space.ty += offset.y;
    return s2d_wide_multiply(s2d_drawn_space_of(camera, nodes->spaces[slot])->to_world, to_space);
}

/* What a camera that showed just the region would see of a space, through no clip. */
static s2d_space_view view_of_region(s2d_camera *camera, uint32_t space) {
    const s2d_layout layout = {.world_to_view = S2D_WIDE_IDENTITY,
                               .view_to_pixels = S2D_WIDE_IDENTITY,
                               .shown = s2d_widen_box(camera->lighting.region)};
    s2d_drawn_space drawn = *s2d_drawn_space_of(camera, space);
    drawn.clip = s2d_widen_box(S2D_ENDLESS_BOX);
    drawn.own_clip = S2D_ENDLESS_BOX;
    drawn.margin = 0;
    return s2d_view_space(&layout, &drawn, 0);
}

/* Fills `found` with the occluders in the region, among other nodes. */
static void search_index(s2d_camera *camera) {
    s2d_scene *scene = camera->scene;
    s2d_index *index = scene->cameras->index;
    s2d_lighting *lighting = &camera->lighting;
    s2d_set_clear(&lighting->found);
    if (!s2d_index_is_on(scene)) {
        s2d_set_add_range(&lighting->found, 0, scene->nodes.capacity);
        return;
    }
    s2d_index_take_turn(scene, index, &lighting->index_round);
    S2D_FOR_EACH_CHUNK (chunk, &index->loose) {
        s2d_set_add_lanes(&lighting->found, chunk, index->loose.words[chunk] & s2d_occluder_lanes(scene, chunk));
    }
    s2d_set_add(&lighting->spaces, scene->nodes.spaces[S2D_ROOT_SLOT]);
    for (uint32_t space = 0; s2d_set_pop(&lighting->spaces, &space);) {
        if (scene->spaces.items[space].slot) {
            const s2d_space_view view = view_of_region(camera, space);
            s2d_index_find_difference(index, space, &(s2d_space_view){.shape = S2D_VIEW_NOTHING}, &view,
                                      &lighting->found);
            s2d_space_index_find(camera, &index->spaces, space, &view, &lighting->spaces);
        }
    }
}

static bool casts_in_region(const s2d_camera *camera, const s2d_space_view *view, uint32_t slot) {
    s2d_scene *scene = camera->scene;
    const s2d_corners quad = s2d_culling_quad(scene, slot);
    scene->stats.cull_tests++;
    if (!s2d_is_occluder(scene, slot) || !s2d_view_sees(view, &quad)) {
        return false;
    }
    s2d_resolve_lanes(scene, S2D_STYLE_LISTING, s2d_chunk_of(slot), s2d_bit_of(slot));
    return S2D_IS(&scene->nodes, shown, slot) && (scene->nodes.camera_masks[slot] & camera->desc.mask);
}

static uint64_t state_of(s2d_camera *camera, const s2d_space_view *view, uint32_t slot, const s2d_node_copies *copies) {
    const s2d_scene *scene = camera->scene;
    const s2d_wide_affine placings[] = {s2d_copy_to_world(camera, view, slot, copies, 0),
                                        s2d_copy_to_world(camera, view, slot, copies, copies->count - 1)};
    const uint64_t facts[] = {s2d_hash_bytes(placings, sizeof placings),
                              s2d_hash_bytes(&camera->lighting.region, sizeof(s2d_box)), scene->nodes.generations[slot],
                              s2d_is_shape(scene, slot) ? 0 : scene->occluders_revision + scene->assets->revision};
    return s2d_hash_bytes(facts, sizeof facts);
}

static bool trace(s2d_camera *camera, uint32_t slot, s2d_wide_affine to_world, s2d_edge_array *edges) {
    const size_t first = edges->count;
    s2d_wide_affine from_world;
    if (!s2d_wide_invert(to_world, &from_world)) {
        return true;
    }
    const s2d_box near = s2d_box_around(s2d_wide_apply_box(&from_world, s2d_widen_box(camera->lighting.region)));
    if (!s2d_add_occluder_edges(camera->scene, slot, near, edges)) {
        return false;
    }
    const bool mirrored = to_world.a * to_world.d < to_world.b * to_world.c;
    for (size_t i = first; i < edges->count; i++) {
        s2d_edge *edge = &edges->items[i];
        const s2d_vec2 from = s2d_narrow_point(s2d_wide_apply(&to_world, edge->from.x, edge->from.y));
        const s2d_vec2 to = s2d_narrow_point(s2d_wide_apply(&to_world, edge->to.x, edge->to.y));
        *edge = mirrored ? (s2d_edge){to, from} : (s2d_edge){from, to};
    }
    return true;
}

/* An edge that goes and comes again makes no difference. */
static void count_edges(s2d_lighting *lighting, const s2d_near_occluders *all, const s2d_near_occluder *node,
                        bool came) {
    for (size_t i = node->first; i < (size_t)node->first + node->count; i++) {
        const s2d_edge edge = all->edges.items[i];
        const uint64_t hash = s2d_hash_bytes(&edge, sizeof edge);
        for (size_t row = 0; row < lighting->rows.count; row++) {
            const bool touches = s2d_edge_touches(edge, lighting->rows.items[row].box);
            lighting->rows.items[row].difference += !touches ? 0 : came ? hash : 0 - hash;
        }
    }
}

static bool keep_occluder(const s2d_scene *scene, s2d_lighting *lighting, const s2d_near_occluder *old) {
    s2d_edge_array *edges = &lighting->spare.edges;
    const s2d_near_occluder node = {old->slot, (uint32_t)edges->count, old->count, old->state};
    if (!S2D_RESERVE(scene->allocator, edges, edges->count + old->count)) {
        return false;
    }
    for (uint32_t i = 0; i < old->count; i++) {
        edges->items[edges->count++] = lighting->near.edges.items[old->first + i];
    }
    s2d_set_add(&lighting->near_slots, old->slot);
    return S2D_PUSH(scene->allocator, &lighting->spare.nodes, node);
}

/* Adds it to the spare list. `old` is its record in the last one, if it had any. */
static bool add_occluder(s2d_camera *camera, const s2d_space_view *view, uint32_t slot, const s2d_near_occluder *old) {
    const s2d_scene *scene = camera->scene;
    s2d_lighting *lighting = &camera->lighting;
    s2d_edge_array *edges = &lighting->spare.edges;
    const s2d_node_copies copies = s2d_copies_of_node(scene, view, slot);
    s2d_near_occluder node = {slot, (uint32_t)edges->count, 0,
                              copies.count ? state_of(camera, view, slot, &copies) : 0};
    const bool reshaped =
        s2d_is_shape(scene, slot) &&
        (s2d_set_lanes(&lighting->watcher.changes[S2D_CHANGED_GEOMETRY], s2d_chunk_of(slot)) & s2d_bit_of(slot));
    if (old && old->state == node.state && !reshaped) {
        return keep_occluder(scene, lighting, old);
    }
    bool added = true;
    for (int copy = 0; added && copy < copies.count; copy++) {
        added = trace(camera, slot, s2d_copy_to_world(camera, view, slot, &copies, copy), edges);
    }
    node.count = (uint32_t)edges->count - node.first;
    count_edges(lighting, &lighting->spare, &node, true);
    if (old) {
        count_edges(lighting, &lighting->near, old, false);
    }
    s2d_set_add(&lighting->near_slots, slot);
    return added && S2D_PUSH(scene->allocator, &lighting->spare.nodes, node);
}

/* Passes over the last list's records up to a slot, which are gone. Returns that slot's own, or NULL. */
static const s2d_near_occluder *take_old(s2d_lighting *lighting, size_t *next, uint32_t slot) {
    const s2d_near_occluders *old = &lighting->near;
    for (; *next < old->nodes.count && old->nodes.items[*next].slot < slot; ++*next) {
        count_edges(lighting, old, &old->nodes.items[*next], false);
    }
    return *next < old->nodes.count && old->nodes.items[*next].slot == slot ? &old->nodes.items[(*next)++] : NULL;
}

static uint64_t changed_lanes(const s2d_lighting *lighting, uint32_t chunk) {
    uint64_t lanes = 0;
    S2D_FOR_EACH_LANE (change, 0, lighting->watcher.interests) {
        lanes |= s2d_set_lanes(&lighting->watcher.changes[change], chunk);
    }
    return lanes;
}

/* With `only_nodes`, nothing has changed but some of those, and the rest are kept unexamined. */
static bool list_again(s2d_camera *camera, bool only_nodes) {
    const s2d_scene *scene = camera->scene;
    s2d_lighting *lighting = &camera->lighting;
    s2d_space_view view = {.shape = S2D_VIEW_NOTHING};
    uint32_t space = S2D_NO_SPACE;
    size_t next = 0;
    search_index(camera);
    s2d_set_clear(&lighting->near_slots);
    lighting->spare.nodes.count = lighting->spare.edges.count = 0;
    S2D_FOR_EACH_CHUNK (chunk, &lighting->found) {
        const uint64_t unchanged = only_nodes ? ~changed_lanes(lighting, chunk) : 0;
        S2D_FOR_EACH_LANE (slot, chunk, lighting->found.words[chunk] & s2d_occluder_lanes(scene, chunk)) {
            const s2d_near_occluder *old = unchanged & s2d_bit_of(slot) ? take_old(lighting, &next, slot) : NULL;
            if (!old && space != scene->nodes.spaces[slot]) {
                space = scene->nodes.spaces[slot];
                view = view_of_region(camera, space);
            }
            if (old ? !keep_occluder(scene, lighting, old)
                    : casts_in_region(camera, &view, slot) &&
                          !add_occluder(camera, &view, slot, take_old(lighting, &next, slot))) {
                return false;
            }
        }
    }
    take_old(lighting, &next, UINT32_MAX);
    const s2d_near_occluders old = lighting->near;
    lighting->near = lighting->spare;
    lighting->spare = old;
    return true;
}

static void follow_rows(s2d_lighting *lighting) {
    enum { MOST_WASTE = 8 };
    s2d_box needed = S2D_EMPTY_BOX;
    for (size_t i = 0; i < lighting->rows.count; i++) {
        needed = s2d_box_union(needed, lighting->rows.items[i].box);
    }
    const float side = s2d_max(needed.x1 - needed.x0, needed.y1 - needed.y0);
    const s2d_box region = lighting->region;
    if (!s2d_box_contains(region, needed) || region.x1 - region.x0 > MOST_WASTE * side) {
        lighting->region = s2d_box_grown(needed, side / 4);
    }
}

static bool any_has_changed(const s2d_scene *scene, const s2d_lighting *lighting) {
    S2D_FOR_EACH_LANE (change, 0, lighting->watcher.interests) {
        const s2d_slot_set *changed = &lighting->watcher.changes[change];
        S2D_FOR_EACH_CHUNK (chunk, changed) {
            if (changed->words[chunk] &
                (s2d_occluder_lanes(scene, chunk) | s2d_set_lanes(&lighting->near_slots, chunk))) {
                return true;
            }
        }
    }
    return false;
}

bool s2d_find_near_occluders(s2d_camera *camera) {
    s2d_scene *scene = camera->scene;
    s2d_lighting *lighting = &camera->lighting;
    if (!lighting->watcher.interests) {
        s2d_watch(scene, &lighting->watcher,
                  1U << S2D_CHANGED_POSITION | 1U << S2D_CHANGED_GEOMETRY | 1U << S2D_CHANGED_ORDER);
    }
    follow_rows(lighting);
    const uint64_t facts[] = {s2d_hash_bytes(&lighting->region, sizeof lighting->region),
                              scene->occluders_revision,
                              scene->styles[S2D_STYLE_LISTING].revision,
                              scene->spaces_revision + scene->cameras->index->spaces.revision,
                              scene->spaces.count > 1 ? camera->drawn.revision : 0, /* for parallax */
                              camera->desc.mask};
    const uint64_t sources = s2d_hash_bytes(facts, sizeof facts);
    if (sources != lighting->sources || any_has_changed(scene, lighting)) {
        s2d_slot_set *sets[] = {&lighting->found, &lighting->near_slots};
        const bool listed =
            s2d_sets_reserve(scene->allocator, sets, S2D_COUNT_OF(sets), s2d_chunk_count(&scene->nodes)) &&
            s2d_set_reserve(scene->allocator, &lighting->spaces, s2d_chunk_of((uint32_t)scene->spaces.capacity) + 1) &&
            list_again(camera, sources == lighting->sources);
        for (size_t i = 0; i < lighting->rows.count; i++) {
            s2d_shadow_row *row = &lighting->rows.items[i];
            row->version = row->difference ? ++lighting->version : row->version;
            row->difference = 0;
        }
        lighting->sources = listed ? sources : 0;
        if (!listed) {
            return false;
        }
    }
    s2d_clear_changes(&lighting->watcher);
    return true;
}

bool s2d_wake_near_occluders(const s2d_camera *camera) {
    s2d_scene *scene = camera->scene;
    const s2d_slot_set *near = &camera->lighting.near_slots;
    bool woke = false;
    for (uint32_t chunk = scene->nodes.outdated ? s2d_set_next_chunk(near, 0) : S2D_NO_CHUNK; chunk != S2D_NO_CHUNK;
         chunk = s2d_set_next_chunk(near, chunk + 1)) {
        const uint64_t asleep = near->words[chunk] & scene->nodes.chunks[chunk].outdated;
        if (asleep) {
            s2d_catch_up_lanes(scene, chunk, asleep);
            woke = true;
        }
    }
    return woke;
}

void s2d_free_near_occluders(s2d_camera *camera) {
    const s2d_allocator *allocator = camera->scene->allocator;
    s2d_lighting *lighting = &camera->lighting;
    s2d_slot_set *sets[] = {&lighting->found, &lighting->near_slots, &lighting->spaces};
    s2d_sets_free(allocator, sets, S2D_COUNT_OF(sets));
    s2d_unwatch(camera->scene, &lighting->watcher);
    S2D_FREE_ARRAY(allocator, &lighting->near.nodes);
    S2D_FREE_ARRAY(allocator, &lighting->near.edges);
    S2D_FREE_ARRAY(allocator, &lighting->spare.nodes);
    S2D_FREE_ARRAY(allocator, &lighting->spare.edges);
}
