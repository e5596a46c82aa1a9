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

static bool band_precedes(const s2d_scene *scene, const s2d_sorter *sorter, const s2d_sort_place *band, uint32_t item) {
    if (!(item & S2D_BAND_ITEM)) {
        return band_precedes_node(scene, band, item);
    }
    const s2d_sort_place *other = &s2d_band_of(sorter, item)->place;
    if (other->owner != band->owner) {
        /* To the outer sort, all of the inner one is in one place. */
        return s2d_is_within(&scene->nodes, other->owner, band->owner) ? band_precedes_node(scene, band, other->slot)
                                                                       : !band_precedes_node(scene, other, band->slot);
    }
    return band->z != other->z           ? band->z < other->z
           : band->y_key != other->y_key ? band->y_key < other->y_key
                                         : comes_earlier(&scene->nodes, band->slot, other->slot);
}

/* How many of `count` items draw before a band. Where bands outnumber nodes, that is usually none. */
static size_t count_before(const s2d_scene *scene, const s2d_sorter *sorter, const s2d_sort_place *band,
                           const uint32_t *items, size_t count) {
    size_t before = 0;
    if (count > 0 && !band_precedes(scene, sorter, band, items[0])) {
        S2D_LOWER_BOUND(before, count, !band_precedes(scene, sorter, band, items[middle]));
    }
    return before;
}

const s2d_slot_array *s2d_merge_bands(const s2d_scene *scene, s2d_sorter *sorter, const s2d_slot_array *order,
                                      size_t first) {
    s2d_slot_array *merged = s2d_next_refinement(sorter, order);
    if (!S2D_RESERVE(scene->allocator, merged, order->count + sorter->bands.count - first)) {
        return NULL;
    }
    const uint32_t slot = sorter->bands.items[first].place.slot;
    size_t count = 0;
    for (size_t band = first, next = 0; band <= sorter->bands.count; band++) {
        const bool is_band = band < sorter->bands.count;
        size_t before = order->count - next;
        if (is_band && before > 0) {
            before = count_before(scene, sorter, &sorter->bands.items[band].place, order->items + next, before);
        }
        for (; before > 0; before--, next++) {
            merged->items[count] = order->items[next];
            count += order->items[next] != slot;
        }
        if (is_band) {
            merged->items[count++] = S2D_BAND_ITEM | (uint32_t)band;
        }
    }
    merged->count = count;
    return merged;
}
