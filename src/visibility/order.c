#include "visibility/order.h"

#include <string.h>

/* What orders siblings, from the weakest. Sorting by the parent last gathers them. */
typedef enum sort_field { BY_ARRIVAL, BY_Y, BY_Z, BY_PARENT } sort_field;

static inline uint32_t key_of(const s2d_nodes *nodes, uint32_t slot, sort_field field) {
    const uint32_t sign = 1U << 31;
    if (field == BY_Y && S2D_IS(nodes, y_sorted, slot)) {
        const float y = nodes->positions[slot].y + 0; /* makes -0 into 0 */
        uint32_t bits = 0;
        memcpy(&bits, &y, sizeof bits);
        return bits & sign ? bits : ~bits ^ sign;
    }
    switch (field) {

    case BY_Z:
        return (uint32_t)nodes->ranks[slot].z ^ sign;
    case BY_PARENT:
        return nodes->parents[slot];
    default:
        return 0;
    }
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

static bool reserve_items(const s2d_allocator *allocator, s2d_sorter *sorter, size_t count) {
    sorter->used = sorter->used > count ? sorter->used : count;
    return S2D_RESERVE(allocator, &sorter->items, count + 1) && S2D_RESERVE(allocator, &sorter->spare, count + 1);
}

static S2D_INLINE void write_keys(const s2d_nodes *nodes, s2d_sort_item *items, size_t count, sort_field field) {
    for (size_t i = 0; i < count; i++) {
        items[i].key = key_of(nodes, items[i].value, field);
    }
}

/* Leaves the result in the sorter's `items`. Their keys are arrivals at first. */
static void sort_by_fields(const s2d_nodes *nodes, s2d_sorter *sorter, unsigned fields) {
    const size_t count = sorter->items.count;
    S2D_FOR_EACH_LANE (field, 0, fields) {
        if (field == BY_Y) {
            write_keys(nodes, sorter->items.items, count, BY_Y);
        } else if (field != BY_ARRIVAL) {
            write_keys(nodes, sorter->items.items, count, (sort_field)field);
        }
        if (s2d_radix_sort(sorter->items.items, sorter->spare.items, count) != sorter->items.items) {
            const s2d_sort_items sorted = sorter->spare;
            sorter->spare = sorter->items;
            sorter->items = sorted;
            sorter->items.count = count;
        }
    }
}

typedef struct sorted_tree {
    const s2d_sort_item *items; /* the key is the parent, and the value the slot */
    uint32_t count;
} sorted_tree;

static uint32_t first_child_in(sorted_tree tree, uint32_t parent) {
    uint32_t low = 0;
    for (uint32_t high = tree.count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (tree.items[middle].key < parent) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* A stack entry's value is a parent. Its key is the next child in `tree`, and whether the parent is still to draw. */
static void flatten(const s2d_nodes *nodes, sorted_tree tree, const s2d_slot_set *members, s2d_sort_item *stack,
                    s2d_slot_array *order) {
    const uint32_t undrawn = 1U << 31;
    size_t depth = 0;
    stack[depth++] = (s2d_sort_item){first_child_in(tree, S2D_ROOT_SLOT), S2D_ROOT_SLOT};
    while (depth > 0) {
        s2d_sort_item *top = &stack[depth - 1];
        const uint32_t next = top->key & ~undrawn;
        const uint32_t child = next < tree.count && tree.items[next].key == top->value ? tree.items[next].value : 0;
        if ((top->key & undrawn) && (!child || nodes->ranks[child].z >= 0)) {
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

bool s2d_sort_slots(s2d_scene *scene, s2d_sorter *sorter, const s2d_slot_set *members, s2d_slot_array *order) {
    const s2d_nodes *nodes = &scene->nodes;
    const size_t count = s2d_set_count(members);
    order->count = 0;
    if (count == 0) {
        return true;
    }
    if (!S2D_RESERVE(scene->allocator, order, count) || !reserve_items(scene->allocator, sorter, count)) {
        return false;
    }
    const unsigned fields = list_slots(nodes, members, sorter->items.items, &sorter->items.count);
    if (!(fields & 1U << BY_PARENT)) {
        /* Siblings, as a crowd is: there is no tree to flatten. */
        sort_by_fields(nodes, sorter, fields);
        for (size_t i = 0; i < count; i++) {
            order->items[i] = sorter->items.items[i].value;
        }
        order->count = count;
    } else {
        if (!gather_ancestors(scene, sorter, members) ||
            !reserve_items(scene->allocator, sorter, s2d_set_count(&sorter->ancestors))) {
            return false;
        }
        sort_by_fields(nodes, sorter,
                       list_slots(nodes, &sorter->ancestors, sorter->items.items, &sorter->items.count) |
                           1U << BY_PARENT);
        flatten(nodes, (sorted_tree){sorter->items.items, (uint32_t)sorter->items.count}, members, sorter->spare.items,
                order);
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
    }
}

static bool sibling_draws_before(const s2d_nodes *nodes, uint32_t a, uint32_t b) {
    if (nodes->ranks[a].z != nodes->ranks[b].z) {
        return nodes->ranks[a].z < nodes->ranks[b].z;
    }
    if (S2D_IS(nodes, y_sorted, b) && nodes->positions[a].y != nodes->positions[b].y) {
        return nodes->positions[a].y > nodes->positions[b].y;
    }
    return nodes->ranks[a].arrival < nodes->ranks[b].arrival;
}

static size_t depth_of(const uint32_t *parents, uint32_t slot) {
    size_t depth = 0;
    for (; slot; slot = parents[slot]) {
        depth++;
    }
    return depth;
}

/* Adds the links that it followed to `work`. */
static bool draws_before(const s2d_nodes *nodes, uint32_t a, uint32_t b, size_t *work) {
    const uint32_t *parents = nodes->parents;
    if (parents[a] != parents[b]) {
        size_t depth_a = depth_of(parents, a);
        size_t depth_b = depth_of(parents, b);
        *work += depth_a + depth_b;
        for (; depth_a > depth_b; depth_a--, a = parents[a]) {
            if (parents[a] == b) {
                return nodes->ranks[a].z < 0;
            }
        }
        for (; depth_b > depth_a; depth_b--, b = parents[b]) {
            if (parents[b] == a) {
                return nodes->ranks[b].z >= 0;
            }
        }
        while (parents[a] != parents[b]) {
            a = parents[a];
            b = parents[b];
        }
    }
    return sibling_draws_before(nodes, a, b);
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
static size_t find_place(const s2d_nodes *nodes, const uint32_t *order, size_t count, uint32_t slot, size_t *work) {
    if (count == 0 || draws_before(nodes, order[count - 1], slot, work)) {
        return count;
    }
    const size_t guess = place_by_slot(order, count - 1, slot);
    if (!draws_before(nodes, order[guess], slot, work) &&
        (guess == 0 || draws_before(nodes, order[guess - 1], slot, work))) {
        return guess;
    }
    size_t low = 0;
    for (size_t high = count - 1; low < high;) {
        const size_t probe = low + (high - low) / 2;
        fetch_rank(nodes, order[low + (probe - low) / 2]);
        fetch_rank(nodes, order[probe + (high - probe) / 2]);
        if (draws_before(nodes, order[probe], slot, work)) {
            low = probe + 1;
        } else {
            high = probe;
        }
        ++*work;
    }
    return low;
}

enum { HOLES = 4096 };

/* These two give a bit for each of up to 64 slots. */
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

static uint64_t find_in_set(const s2d_slot_set *set, const uint32_t *slots, size_t count) {
    uint64_t lanes = 0;
    for (size_t i = count; i > 0; i--) {
        lanes = lanes * 2 + (set->words[s2d_chunk_of(slots[i - 1])] >> slots[i - 1] % S2D_LANES & 1);
    }
    return lanes;
}

/* The set's words lie all over a large level, so a small sieve goes first. */
static void drop_leavers(const s2d_slot_set *leavers, s2d_slot_array *order) {

    if (s2d_set_is_empty(leavers)) {
        return;
    }
    uint8_t sieve[HOLES] = {0};
    size_t leaving = 0;
    S2D_FOR_EACH_CHUNK (chunk, leavers) {
        S2D_FOR_EACH_LANE (slot, chunk, leavers->words[chunk]) {
            sieve[slot % HOLES] = 1;
            leaving++;
        }
    }
    uint32_t *slots = order->items;
    const size_t count = order->count;
    const bool sieving = leaving < HOLES / 64;
    size_t kept = 0;
    size_t next = 0; /* those before it have been kept or dropped */
    for (size_t first = 0; first < count; first += S2D_LANES) {
        const size_t here = count - first < S2D_LANES ? count - first : S2D_LANES;
        const uint64_t lanes =
            sieving ? find_in_sieve(sieve, slots + first, here) : find_in_set(leavers, slots + first, here);
        S2D_FOR_EACH_LANE (i, 0, lanes) {
            if (!sieving || s2d_set_has(leavers, slots[first + i])) {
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
    drop_leavers(leavers, order);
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
    for (size_t left = added->count; left > 0; left--) {
        const size_t place = find_place(&scene->nodes, order->items, unmoved, added->items[left - 1], &work);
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
    S2D_FREE_ARRAY(allocator, &sorter->newcomers);
    s2d_set_free(allocator, &sorter->ancestors);
}
