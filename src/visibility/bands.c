#include "visibility/bands.h"

#include "base/search.h"
#include "base/wide_affine.h"
#include "scene/transform_pass.h"
#include "scene/tree.h"

s2d_sort_context s2d_context_of_children(const s2d_scene *scene, uint32_t parent) {
    s2d_wide_affine to_owner = S2D_WIDE_IDENTITY;
    int64_t z = 0;
    for (; s2d_merges_children(scene, parent); parent = scene->nodes.parents[parent]) {
        s2d_affine local = s2d_drawn_local_transform(scene, parent);
        local.ty += s2d_y_sort_offset_of(scene, parent);
        to_owner = s2d_wide_multiply(s2d_widen(local), to_owner);
        z += scene->nodes.ranks[parent].z;
    }
    return (s2d_sort_context){parent, s2d_saturate(z), to_owner.b, to_owner.d, to_owner.ty};
}

static bool band_precedes_node(const s2d_scene *scene, const s2d_sort_place *band, uint32_t slot) {
    const uint32_t *parents = scene->nodes.parents;
    uint32_t sorted = slot; /* what stands for it in the owner's sort */
    uint32_t above = parents[slot];
    for (; above && above != band->owner; above = parents[above]) {
        sorted = s2d_merges_children(scene, above) ? sorted : above;
    }
    if (!above) {
        return slot != band->slot && s2d_draws_before(scene, band->slot, slot);
    }
    const s2d_sort_context context = s2d_context_of_children(scene, parents[sorted]);
    const s2d_sort_place place = s2d_place_in(scene, &context, sorted);
    return band->z != place.z ? band->z < place.z : band->y_key <= place.y_key;
}

/* In a walk of the tree that takes parents first, and siblings as they arrived. */
static bool comes_earlier(const s2d_nodes *nodes, uint32_t a, uint32_t b) {
    const uint32_t depth_a = s2d_depth_of(nodes, a);
    const uint32_t depth_b = s2d_depth_of(nodes, b);
    for (uint32_t depth = depth_a; depth > depth_b; depth--) {
        a = nodes->parents[a];
    }
    for (uint32_t depth = depth_b; depth > depth_a; depth--) {
        b = nodes->parents[b];
    }
    while (nodes->parents[a] != nodes->parents[b]) {
        a = nodes->parents[a];
        b = nodes->parents[b];
    }
    return a == b ? depth_a < depth_b : nodes->ranks[a].arrival < nodes->ranks[b].arrival;
}

static bool band_precedes_band(const s2d_scene *scene, const s2d_sorter *sorter, s2d_sort_item a, s2d_sort_item b) {
    const s2d_sort_place *band = &sorter->bands.items[a.value].place, *other = &sorter->bands.items[b.value].place;
    if (other->owner != band->owner) {
        /* To the outer sort, all of the inner one is in one place. */
        return s2d_is_within(&scene->nodes, other->owner, band->owner) ? band_precedes_node(scene, band, other->slot)
                                                                       : !band_precedes_node(scene, other, band->slot);
    }
    return band->z != other->z           ? band->z < other->z
           : band->y_key != other->y_key ? band->y_key < other->y_key
                                         : comes_earlier(&scene->nodes, band->slot, other->slot);
}

/* Where a run of bands in draw order ends. Each item's key is the number of its run. */
static size_t end_of_run(const s2d_sort_item *items, size_t first, size_t count, uint32_t run) {
    while (first < count && items[first].key == run) {
        first++;
    }
    return first;
}

/* A merge sort, in which each node's bands are the first runs. Gives their indices as the items' values. */
static const s2d_sort_item *sort_bands(s2d_scene *scene, const s2d_sorter *sorter) {
    const s2d_band *bands = sorter->bands.items;
    const size_t count = sorter->bands.count;
    s2d_sort_item *from = sorter->items.items, *to = sorter->spare.items;
    for (uint32_t i = 0, run = 0; i < count; i++) {
        run += i > 0 && bands[i].place.slot != bands[i - 1].place.slot;
        from[i] = (s2d_sort_item){run, i};
    }
    while (from[count - 1].key > 0) {
        size_t out = 0;
        for (uint32_t run = 0; out < count; run++) {
            const size_t middle = end_of_run(from, out, count, 2 * run);
            const size_t end = end_of_run(from, middle, count, 2 * run + 1);
            for (size_t left = out, right = middle; out < end; out++) {
                const bool takes_left =
                    right == end || (left < middle && band_precedes_band(scene, sorter, from[left], from[right]));
                to[out] = (s2d_sort_item){run, from[takes_left ? left++ : right++].value};
            }
        }
        s2d_sort_item *spare = from;
        from = to;
        to = spare;
        scene->stats.nodes_sorted += count;
    }
    return from;
}

/* How many of `count` nodes draw before a band. Where bands outnumber nodes, that is usually none. */
static size_t count_before(const s2d_scene *scene, const s2d_sort_place *band, const uint32_t *slots, size_t count) {
    size_t before = 0;
    if (count > 0 && !band_precedes_node(scene, band, slots[0])) {
        S2D_LOWER_BOUND(before, count, !band_precedes_node(scene, band, slots[middle]));
    }
    return before;
}

const s2d_slot_array *s2d_merge_bands(s2d_scene *scene, s2d_sorter *sorter, const s2d_slot_array *order) {
    const size_t bands = sorter->bands.count;
    if (bands == 0) {
        return order;
    }
    s2d_slot_array *merged = s2d_next_refinement(sorter, order);
    if (!S2D_RESERVE(scene->allocator, merged, order->count + bands) ||
        !s2d_reserve_sort_items(scene->allocator, sorter, bands)) {
        return NULL;
    }
    const s2d_sort_item *sorted = sort_bands(scene, sorter);
    merged->count = 0;
    for (size_t i = 0, next = 0; i <= bands; i++) {
        size_t before = order->count - next;
        if (i < bands && before > 0) {
            before = count_before(scene, &sorter->bands.items[sorted[i].value].place, order->items + next, before);
        }
        for (; before > 0; before--) {
            merged->items[merged->count++] = order->items[next++];
        }
        if (i < bands) {
            merged->items[merged->count++] = S2D_BAND_ITEM | sorted[i].value;
        }
    }
    scene->stats.nodes_sorted += bands;
    return merged;
}
