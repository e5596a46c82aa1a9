#include "visibility/order.h"

#include "base/search.h"
#include "scene/interpolation.h"
#include "scene/transform_pass.h"

#include <string.h>

/* What orders siblings, from the weakest. Sorting by the parent last gathers them. */
typedef enum sort_field { BY_ARRIVAL, BY_Y, BY_Z, BY_PARENT } sort_field;

static inline uint32_t key_of_z(int32_t z) {
    return (uint32_t)z ^ (1U << 31);
}

/* The point of its parent's space by which a node is sorted. */
static inline s2d_vec2 sort_point(const s2d_scene *scene, uint32_t slot) {
    const s2d_vec2 at =
        s2d_set_has(&scene->lagging, slot) ? s2d_drawn_pose(scene, slot).position : scene->nodes.positions[slot];
    return (s2d_vec2){at.x, at.y + s2d_y_sort_offset_of(scene, slot)};
}

/* For a parent that does not merge. */
static inline s2d_sort_context context_of(uint32_t parent) {
    return (s2d_sort_context){.owner = parent, .d = 1};
}

s2d_sort_place s2d_place_in(const s2d_scene *scene, const s2d_sort_context *context, uint32_t slot) {
    s2d_sort_place place = {slot, context->owner, s2d_saturate((int64_t)context->z + scene->nodes.ranks[slot].z), 0};
    if (S2D_IS(&scene->nodes, y_sorted, slot)) {
        const s2d_vec2 point = sort_point(scene, slot);
        place.y_key = s2d_key_of_y((float)(context->b * point.x + context->d * point.y + context->ty));
    }
    return place;
}

/* For the children of a node that is in `outer`. */
static s2d_sort_context context_under(const s2d_scene *scene, const s2d_sort_context *outer, uint32_t slot) {
    if (!s2d_merges_children(scene, slot)) {
        return context_of(slot);
    }
    const s2d_affine m = s2d_drawn_local_transform(scene, slot);
    return (s2d_sort_context){outer->owner, s2d_place_in(scene, outer, slot).z, outer->b * m.a + outer->d * m.b,
                              outer->b * m.c + outer->d * m.d,
                              outer->b * m.tx + outer->d * (m.ty + s2d_y_sort_offset_of(scene, slot)) + outer->ty};
}

/* Lists a set in slot order. Returns a bit for each field by which that order may be wrong. */
static unsigned list_slots(const s2d_nodes *nodes, const s2d_slot_set *set, s2d_sort_item *items, size_t *count) {
    const uint32_t first = s2d_set_span(set).first;
    const uint32_t parent = nodes->parents[first];
    const int32_t z = nodes->ranks[first].z;
    uint32_t other_parents = 0;
    int32_t other_zs = 0;
    uint32_t arrival = 0;
    bool arrivals_fall = false;
    uint64_t y_sorted = 0;
    s2d_sort_item *next = items;
    S2D_FOR_EACH_CHUNK (chunk, set) {
        y_sorted |= set->words[chunk] & nodes->chunks[chunk].y_sorted;
        S2D_FOR_EACH_LANE (slot, chunk, set->words[chunk]) {
            const s2d_rank rank = nodes->ranks[slot];
            other_parents |= nodes->parents[slot] ^ parent;
            other_zs |= rank.z ^ z;
            arrivals_fall |= rank.arrival < arrival;
            arrival = rank.arrival;
            *next++ = (s2d_sort_item){arrival, slot};
        }
    }
    *count = (size_t)(next - items);
    return (unsigned)arrivals_fall << BY_ARRIVAL | (unsigned)(y_sorted != 0) << BY_Y |
           (unsigned)(other_zs != 0) << BY_Z | (unsigned)(other_parents != 0) << BY_PARENT;
}

/* The members, and the ancestors that hold them in order, but for the root. */
static bool gather_ancestors(s2d_scene *scene, s2d_sorter *sorter, const s2d_slot_set *members) {
    const uint32_t *parents = scene->nodes.parents;
    s2d_slot_set *all = &sorter->ancestors;
    if (!s2d_set_reserve(scene->allocator, all, s2d_chunk_count(&scene->nodes))) {
        return false;
    }
    s2d_set_clear(all);
    s2d_set_add_all(all, members);
    S2D_FOR_EACH_CHUNK (chunk, members) {
        S2D_FOR_EACH_LANE (slot, chunk, members->words[chunk]) {
            for (uint32_t above = parents[slot]; above && !s2d_set_has(all, above); above = parents[above]) {
                s2d_set_add(all, above);
            }
        }
    }
    s2d_set_remove(all, S2D_ROOT_SLOT);
    return true;
}

bool s2d_reserve_sort_items(const s2d_allocator *allocator, s2d_sorter *sorter, size_t count) {
    sorter->used = sorter->used > count ? sorter->used : count;
    return S2D_RESERVE(allocator, &sorter->items, count + 1) && S2D_RESERVE(allocator, &sorter->spare, count + 1);
}

static void write_y_keys(const s2d_scene *scene, s2d_sort_item *items, size_t count) {
    const s2d_nodes *nodes = &scene->nodes;
    for (size_t i = 0; i < count; i++) {
        items[i].key = S2D_IS(nodes, y_sorted, items[i].value) ? s2d_key_of_y(nodes->positions[items[i].value].y) : 0;
    }
    const bool by_position =
        s2d_set_is_empty(&scene->lagging) && !(scene->property_tables_used & s2d_bit_of(S2D_PROP_Y_SORT_OFFSET));
    for (size_t i = by_position ? count : 0; i < count; i++) {
        if (S2D_IS(nodes, y_sorted, items[i].value)) {
            items[i].key = s2d_key_of_y(sort_point(scene, items[i].value).y);
        }
    }
}

/* By their keys. Leaves the result in the sorter's `items`. */
static void sort_items(s2d_sorter *sorter) {
    const size_t count = sorter->items.count;
    if (s2d_radix_sort(sorter->items.items, sorter->spare.items, count) != sorter->items.items) {
        const s2d_sort_items sorted = sorter->spare;
        sorter->spare = sorter->items;
        sorter->items = sorted;
        sorter->items.count = count;
    }
}

/* The items' values are slots, and their keys are arrivals at first. */
static void sort_by_fields(const s2d_scene *scene, s2d_sorter *sorter, unsigned fields) {
    const s2d_nodes *nodes = &scene->nodes;
    const size_t count = sorter->items.count;
    S2D_FOR_EACH_LANE (field, 0, fields) {
        s2d_sort_item *items = sorter->items.items;
        if (field == BY_Y) {
            write_y_keys(scene, items, count);
        }
        for (size_t i = 0; field > BY_Y && i < count; i++) {
            items[i].key = field == BY_Z ? key_of_z(nodes->ranks[items[i].value].z) : nodes->parents[items[i].value];
        }
        sort_items(sorter);
    }
}

typedef struct sorted_tree {
    const s2d_sort_item *items; /* the key is the parent, and the value the slot */
    uint32_t count;
    const s2d_sort_place *places; /* if it has these, the key is the owner, and the value an index here */
} sorted_tree;

static inline uint32_t slot_at(sorted_tree tree, uint32_t index) {
    return tree.places ? tree.places[tree.items[index].value].slot : tree.items[index].value;
}

static inline int32_t z_at(const s2d_nodes *nodes, sorted_tree tree, uint32_t index) {
    return tree.places ? tree.places[tree.items[index].value].z : nodes->ranks[tree.items[index].value].z;
}

static uint32_t first_child_in(sorted_tree tree, uint32_t parent) {
    size_t low = 0;
    S2D_LOWER_BOUND(low, tree.count, tree.items[middle].key < parent);
    return (uint32_t)low;
}

/* A stack entry's value is a parent. Its key is the next child in `tree`, and whether the parent is still to draw. */
static S2D_INLINE void flatten(const s2d_nodes *nodes, sorted_tree tree, const s2d_slot_set *members,
                               s2d_sort_item *stack, s2d_slot_array *order) {
    const uint32_t undrawn = 1U << 31;
    size_t depth = 0;
    stack[depth++] = (s2d_sort_item){first_child_in(tree, S2D_ROOT_SLOT), S2D_ROOT_SLOT};
    while (depth > 0) {
        s2d_sort_item *top = &stack[depth - 1];
        const uint32_t next = top->key & ~undrawn;
        const uint32_t child = next < tree.count && tree.items[next].key == top->value ? slot_at(tree, next) : 0;
        if ((top->key & undrawn) && (!child || z_at(nodes, tree, next) >= 0)) {
            order->items[order->count++] = top->value;
            top->key = next;
        }
        top->key++;
        if (!child) {
            depth--;
        } else if (S2D_IS(nodes, has_children, child)) {
            stack[depth++] =
                (s2d_sort_item){first_child_in(tree, child) | (s2d_set_has(members, child) ? undrawn : 0), child};
        } else {
            order->items[order->count++] = child;
        }
    }
}

static bool any_merges(const s2d_scene *scene, const s2d_slot_set *set) {
    S2D_FOR_EACH_CHUNK (chunk, set) {
        const s2d_chunk *own = &scene->nodes.chunks[chunk];
        S2D_FOR_EACH_LANE (slot, chunk, set->words[chunk] & own->y_sorted & own->has_children) {
            if (s2d_merges_children(scene, slot)) {
                return true;
            }
        }
    }
    return false;
}

/* Lists the places of a tree whose siblings are in order of arrival, parents first. That order breaks ties. */
static bool list_places(const s2d_scene *scene, s2d_sorter *sorter, sorted_tree tree) {
    sorter->places.count = sorter->path.count = 0;
    if (!S2D_RESERVE(scene->allocator, &sorter->places, tree.count) ||
        !S2D_PUSH(scene->allocator, &sorter->path,
                  (s2d_sort_level){context_of(S2D_ROOT_SLOT), S2D_ROOT_SLOT, first_child_in(tree, S2D_ROOT_SLOT)})) {
        return false;
    }
    while (sorter->path.count > 0) {
        s2d_sort_level *top = &sorter->path.items[sorter->path.count - 1];
        if (top->next == tree.count || tree.items[top->next].key != top->parent) {
            sorter->path.count--;
            continue;
        }
        const uint32_t slot = tree.items[top->next++].value;
        sorter->places.items[sorter->places.count++] = s2d_place_in(scene, &top->context, slot);
        if (S2D_IS(&scene->nodes, has_children, slot)) {
            const s2d_sort_level level = {context_under(scene, &top->context, slot), slot, first_child_in(tree, slot)};
            if (!S2D_PUSH(scene->allocator, &sorter->path, level)) {
                return false;
            }
        }
    }
    return true;
}

static void sort_places(s2d_sorter *sorter) {
    for (sort_field field = BY_Y; field <= BY_PARENT; field++) {
        for (uint32_t i = 0; i < sorter->places.count; i++) {
            const uint32_t index = field == BY_Y ? i : sorter->items.items[i].value;
            const s2d_sort_place *place = &sorter->places.items[index];
            sorter->items.items[i] = (s2d_sort_item){field == BY_Y   ? place->y_key
                                                     : field == BY_Z ? key_of_z(place->z)
                                                                     : place->owner,
                                                     index};
        }
        sort_items(sorter);
    }
}

static bool sort_tree(s2d_scene *scene, s2d_sorter *sorter, const s2d_slot_set *members, s2d_slot_array *order) {
    const s2d_nodes *nodes = &scene->nodes;
    if (!gather_ancestors(scene, sorter, members) ||
        !s2d_reserve_sort_items(scene->allocator, sorter, s2d_set_count(&sorter->ancestors))) {
        return false;
    }
    const unsigned fields = list_slots(nodes, &sorter->ancestors, sorter->items.items, &sorter->items.count);
    const uint32_t count = (uint32_t)sorter->items.count;
    if (!(fields & 1U << BY_Y) || !any_merges(scene, &sorter->ancestors)) {
        sort_by_fields(scene, sorter, fields | 1U << BY_PARENT);
        flatten(nodes, (sorted_tree){sorter->items.items, count, NULL}, members, sorter->spare.items, order);
        return true;
    }
    sort_by_fields(scene, sorter, (fields & 1U << BY_ARRIVAL) | 1U << BY_PARENT);
    if (!list_places(scene, sorter, (sorted_tree){sorter->items.items, count, NULL})) {
        return false;
    }
    sort_places(sorter);
    flatten(nodes, (sorted_tree){sorter->items.items, count, sorter->places.items}, members, sorter->spare.items,
            order);
    return true;
}

bool s2d_sort_slots(s2d_scene *scene, s2d_sorter *sorter, const s2d_slot_set *members, s2d_slot_array *order) {
    const s2d_nodes *nodes = &scene->nodes;
    const size_t count = s2d_set_count(members);
    order->count = 0;
    if (count == 0) {
        return true;
    }
    if (!S2D_RESERVE(scene->allocator, order, count) || !s2d_reserve_sort_items(scene->allocator, sorter, count)) {
        return false;
    }
    const unsigned fields = list_slots(nodes, members, sorter->items.items, &sorter->items.count);
    if (!(fields & 1U << BY_PARENT) && !s2d_merges_children(scene, nodes->parents[sorter->items.items[0].value])) {
        /* Siblings, as a crowd is: there is no tree to flatten. */
        sort_by_fields(scene, sorter, fields);
        for (size_t i = 0; i < count; i++) {
            order->items[i] = sorter->items.items[i].value;
        }
        order->count = count;
    } else if (!sort_tree(scene, sorter, members, order)) {
        return false;
    }
    scene->stats.nodes_sorted += count;
    return true;
}

void s2d_trim_sorter(const s2d_allocator *allocator, s2d_sorter *sorter) {
    enum { LARGE = 1 << 14, PATIENCE = 8 };
    sorter->idle_frames = sorter->used > sorter->items.capacity / 8 ? 0 : sorter->idle_frames + 1;
    sorter->used = 0;
    if (sorter->items.capacity > LARGE && sorter->idle_frames > PATIENCE) {
        S2D_FREE_ARRAY(allocator, &sorter->items);
        S2D_FREE_ARRAY(allocator, &sorter->spare);
        S2D_FREE_ARRAY(allocator, &sorter->places);
        S2D_FREE_ARRAY(allocator, &sorter->path);
    }
}

static inline bool sibling_draws_before(const s2d_scene *scene, uint32_t a, uint32_t b) {
    const s2d_rank *ranks = scene->nodes.ranks;
    if (ranks[a].z != ranks[b].z) {
        return ranks[a].z < ranks[b].z;
    }
    if (S2D_IS(&scene->nodes, y_sorted, b)) {
        const float y_a = sort_point(scene, a).y;
        const float y_b = sort_point(scene, b).y;
        if (y_a != y_b) {
            return y_a > y_b;
        }
    }
    return ranks[a].arrival < ranks[b].arrival;
}

/* A count of work that makes a merge give up. */
#define TOO_MUCH_WORK (SIZE_MAX / 2)

/* From the top down, as list_places() goes, so that both round alike. */
static s2d_sort_place place_of(const s2d_scene *scene, uint32_t slot, size_t *work) {
    enum { DEEPEST = 16, WORK_OF_A_LEVEL = 4 };
    uint32_t path[DEEPEST];
    size_t depth = 0;
    uint32_t owner = scene->nodes.parents[slot];
    for (; depth < DEEPEST && s2d_merges_children(scene, owner); owner = scene->nodes.parents[owner]) {
        path[depth++] = owner;
    }
    *work = depth == DEEPEST ? TOO_MUCH_WORK : *work + depth * WORK_OF_A_LEVEL;
    s2d_sort_context context = context_of(owner);
    while (depth > 0) {
        context = context_under(scene, &context, path[--depth]);
    }
    return s2d_place_in(scene, &context, slot);
}

/* One of two nodes that are compared, on its way up the tree. */
typedef struct climber {
    uint32_t slot;
    uint32_t sorted; /* on that way, the highest node that does not merge, or else the first */
} climber;

static inline void climb(const s2d_scene *scene, climber *side) {
    side->slot = scene->nodes.parents[side->slot];
    side->sorted = s2d_merges_children(scene, side->slot) ? side->sorted : side->slot;
}

/* `a` is sorted under its ancestor `b`, or beside it if that merges. */
static bool descendant_draws_before(const s2d_scene *scene, uint32_t a, uint32_t b, size_t *work) {
    const s2d_sort_place below = place_of(scene, a, work);
    if (!s2d_merges_children(scene, b)) {
        return below.z < 0;
    }
    const s2d_sort_place above = place_of(scene, b, work);
    return below.z != above.z ? below.z < above.z : below.y_key < above.y_key;
}

/* Adds the links that it followed to `work`. */
static bool draws_before(const s2d_scene *scene, uint32_t first, uint32_t second, size_t *work) {
    const uint32_t *parents = scene->nodes.parents;
    climber a = {first, first};
    climber b = {second, second};
    if (parents[first] != parents[second]) {
        size_t depth_a = s2d_depth_of(&scene->nodes, first);
        size_t depth_b = s2d_depth_of(&scene->nodes, second);
        *work += depth_a + depth_b;
        for (; depth_a > depth_b; depth_a--, climb(scene, &a)) {
            if (parents[a.slot] == second) {
                return descendant_draws_before(scene, a.sorted, second, work);
            }
        }
        for (; depth_b > depth_a; depth_b--, climb(scene, &b)) {
            if (parents[b.slot] == first) {
                return !descendant_draws_before(scene, b.sorted, first, work);
            }
        }
        while (parents[a.slot] != parents[b.slot]) {
            climb(scene, &a);
            climb(scene, &b);
        }
    }
    if (a.sorted == a.slot && b.sorted == b.slot && !s2d_merges_children(scene, parents[a.slot])) {
        return sibling_draws_before(scene, a.slot, b.slot);
    }
    const s2d_sort_place place_a = place_of(scene, a.sorted, work);
    const s2d_sort_place place_b = place_of(scene, b.sorted, work);
    if (place_a.z != place_b.z) {
        return place_a.z < place_b.z;
    }
    return place_a.y_key != place_b.y_key ? place_a.y_key < place_b.y_key
                                          : scene->nodes.ranks[a.slot].arrival < scene->nodes.ranks[b.slot].arrival;
}

bool s2d_draws_before(const s2d_scene *scene, uint32_t first, uint32_t second) {
    return draws_before(scene, first, second, &(size_t){0});
}

static S2D_INLINE void fetch_rank(const s2d_nodes *nodes, uint32_t slot) {
    S2D_PREFETCH(&nodes->parents[slot]);
    S2D_PREFETCH(&nodes->ranks[slot]);
}

/* How many of the first `count` are in lower slots, if they are in slot order. */
static size_t place_by_slot(const uint32_t *order, size_t count, uint32_t slot) {
    size_t low = 0;
    for (; count > 1; count -= count / 2) {
        low += order[low + count / 2 - 1] < slot ? count / 2 : 0;
    }
    return low + (count > 0 && order[low] < slot);
}

/* How many of the first `count` draw before `slot`. A level is usually made in draw order, and new nodes usually go
 * last, so those two guesses come before the search, which reads all over memory. */
static size_t find_place(const s2d_scene *scene, const uint32_t *order, size_t count, uint32_t slot, size_t *work) {
    const s2d_nodes *nodes = &scene->nodes;
    if (count == 0 || draws_before(scene, order[count - 1], slot, work)) {
        return count;
    }
    const size_t guess = place_by_slot(order, count - 1, slot);
    if (!draws_before(scene, order[guess], slot, work) &&
        (guess == 0 || draws_before(scene, order[guess - 1], slot, work))) {
        return guess;
    }
    size_t low = 0;
    for (size_t high = count - 1; low < high;) {
        const size_t probe = low + (high - low) / 2;
        fetch_rank(nodes, order[low + (probe - low) / 2]);
        fetch_rank(nodes, order[probe + (high - probe) / 2]);
        if (draws_before(scene, order[probe], slot, work)) {
            low = probe + 1;
        } else {
            high = probe;
        }
        ++*work;
    }
    return low;
}

enum { HOLES = 4096 };

/* Gives a bit for each of up to 64 slots. */
static uint64_t find_in_sieve(const uint8_t *sieve, const uint32_t *slots, size_t count) {
    uint64_t lanes = 0;
    size_t i = count;
    for (; i % 4; i--) {
        lanes = lanes * 2 + sieve[slots[i - 1] % HOLES];
    }
    for (; i > 0; i -= 4) {
        const unsigned high = sieve[slots[i - 1] % HOLES] * 2U + sieve[slots[i - 2] % HOLES];
        const unsigned low = sieve[slots[i - 3] % HOLES] * 2U + sieve[slots[i - 4] % HOLES];
        lanes = lanes * 16 + (high * 4 + low);
    }
    return lanes;
}

/* By a byte for each slot, and with no branch, which many leavers would mislead. */
static bool drop_many_leavers(s2d_scene *scene, s2d_sorter *sorter, const s2d_slot_set *leavers,
                              s2d_slot_array *order) {
    if (!s2d_reserve_sort_items(scene->allocator, sorter, scene->nodes.capacity / sizeof(s2d_sort_item))) {
        return false;
    }
    uint8_t *stays = memset(sorter->spare.items, 1, scene->nodes.capacity);
    S2D_FOR_EACH_CHUNK (chunk, leavers) {
        S2D_FOR_EACH_LANE (slot, chunk, leavers->words[chunk]) {
            stays[slot] = 0;
        }
    }
    uint32_t *slots = order->items;
    const size_t count = order->count;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = slots[i];
        slots[kept] = slot;
        kept += stays[slot];
    }
    order->count = kept;
    return true;
}

/* The set's words lie all over a large level, so a small sieve goes first. */
static void drop_leavers(const s2d_slot_set *leavers, s2d_slot_array *order) {
    if (s2d_set_is_empty(leavers)) {
        return;
    }
    uint8_t sieve[HOLES] = {0};
    S2D_FOR_EACH_CHUNK (chunk, leavers) {
        S2D_FOR_EACH_LANE (slot, chunk, leavers->words[chunk]) {
            sieve[slot % HOLES] = 1;
        }
    }
    uint32_t *slots = order->items;
    const size_t count = order->count;
    size_t kept = 0;
    size_t next = 0; /* those before it have been kept or dropped */
    for (size_t first = 0; first < count; first += S2D_LANES) {
        const size_t here = count - first < S2D_LANES ? count - first : S2D_LANES;
        S2D_FOR_EACH_LANE (i, 0, find_in_sieve(sieve, slots + first, here)) {
            if (s2d_set_has(leavers, slots[first + i])) {
                memmove(slots + kept, slots + next, (first + i - next) * sizeof *slots);
                kept += first + i - next;
                next = first + i + 1;
            }
        }
    }
    memmove(slots + kept, slots + next, (count - next) * sizeof *slots);
    order->count = kept + count - next;
}

bool s2d_merge_slots(s2d_scene *scene, s2d_sorter *sorter, const s2d_slot_set *members, const s2d_slot_set *newcomers,
                     const s2d_slot_set *leavers, s2d_slot_array *order) {
    if (s2d_set_count(newcomers) > order->count / 4) {
        return s2d_sort_slots(scene, sorter, members, order);
    }
    if (scene->nodes.capacity / 32 > order->count || s2d_set_count(leavers) < HOLES / 64) {
        drop_leavers(leavers, order);
    } else if (!drop_many_leavers(scene, sorter, leavers, order)) {
        return false;
    }
    const s2d_slot_array *added = &sorter->newcomers;
    if (!s2d_sort_slots(scene, sorter, newcomers, &sorter->newcomers) ||
        !S2D_RESERVE(scene->allocator, order, order->count + added->count)) {
        return false;
    }
    for (size_t i = 0; added->count <= S2D_LANES && order->count > 1 && i < added->count; i++) {
        const size_t guess = place_by_slot(order->items, order->count - 1, added->items[i]);
        fetch_rank(&scene->nodes, order->items[guess]);
        fetch_rank(&scene->nodes, order->items[guess - (guess > 0)]);
    }
    /* Comparisons climb the tree. In a very deep one, sorting afresh is cheaper. */
    const size_t most_work = 16 * order->count + 256;
    size_t work = 0;
    size_t unmoved = order->count;
    size_t left = added->count;
    /* Nodes that were just created usually all go last. */
    if (left > 1 && unmoved > 0 && draws_before(scene, order->items[unmoved - 1], added->items[0], &work)) {
        memcpy(order->items + unmoved, added->items, left * sizeof *order->items);
        left = 0;
    }
    for (; left > 0; left--) {
        const size_t place = find_place(scene, order->items, unmoved, added->items[left - 1], &work);
        if (work > most_work) {
            return s2d_sort_slots(scene, sorter, members, order);
        }
        memmove(order->items + place + left, order->items + place, (unmoved - place) * sizeof *order->items);
        order->items[place + left - 1] = added->items[left - 1];
        unmoved = place;
    }
    order->count += added->count;
    return true;
}

void s2d_sorter_free(const s2d_allocator *allocator, s2d_sorter *sorter) {
    S2D_FREE_ARRAY(allocator, &sorter->items);
    S2D_FREE_ARRAY(allocator, &sorter->spare);
    S2D_FREE_ARRAY(allocator, &sorter->places);
    S2D_FREE_ARRAY(allocator, &sorter->path);
    S2D_FREE_ARRAY(allocator, &sorter->newcomers);
    S2D_FREE_ARRAY(allocator, &sorter->layer_path);
    S2D_FREE_ARRAY(allocator, &sorter->bands);
    S2D_FREE_ARRAY(allocator, &sorter->refined[0]);
    S2D_FREE_ARRAY(allocator, &sorter->refined[1]);
    s2d_set_free(allocator, &sorter->ancestors);
}

bool s2d_node_set_y_sort_offset(s2d_node node, float offset) {
    return S2D_SET(node, S2D_PROP_Y_SORT_OFFSET, number, offset);
}

float s2d_node_get_y_sort_offset(s2d_node node) {
    return S2D_GET(node, S2D_PROP_Y_SORT_OFFSET, number);
}
