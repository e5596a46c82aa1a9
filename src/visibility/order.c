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
    case BY_ARRIVAL:
        return nodes->ranks[slot].arrival;
    case BY_Z:
        return (uint32_t)nodes->ranks[slot].z ^ sign;
    case BY_PARENT:
        return nodes->parents[slot];
    default:
        return 0;
    }
}

/* The members, and the ancestors that hold them in order. */
static bool gather(s2d_scene *scene, s2d_sorter *sorter, const s2d_slot_set *members) {
    const uint32_t *parents = scene->nodes.parents;
    if (!s2d_set_reserve(scene->allocator, &sorter->ancestors, s2d_chunk_count(&scene->nodes))) {
        return false;
    }
    s2d_slot_set *all = &sorter->ancestors;
    s2d_set_clear(all);
    s2d_set_add_all(all, members);
    S2D_FOR_EACH_CHUNK (chunk, members) {
        S2D_FOR_EACH_LANE (slot, chunk, members->words[chunk]) {
            for (uint32_t above = parents[slot]; above && !s2d_set_has(all, above); above = parents[above]) {
                s2d_set_add(all, above);
            }
        }
    }
    const size_t count = s2d_set_count(all);
    if (!S2D_RESERVE(scene->allocator, &sorter->items, count) ||
        !S2D_RESERVE(scene->allocator, &sorter->spare, count)) {
        return false;
    }
    sorter->items.count = 0;
    S2D_FOR_EACH_CHUNK (chunk, all) {
        S2D_FOR_EACH_LANE (slot, chunk, all->words[chunk] & ~(chunk == 0 ? s2d_bit_of(S2D_ROOT_SLOT) : 0)) {
            sorter->items.items[sorter->items.count++].value = slot;
        }
    }
    return true;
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

/* Work space for a whole large world would count against each sprite's memory for ever after. */
static void shed_large_work_space(const s2d_allocator *allocator, s2d_sorter *sorter) {
    enum { LARGE = 1 << 18 };
    if (sorter->items.capacity > LARGE) {
        S2D_FREE_ARRAY(allocator, &sorter->items);
        S2D_FREE_ARRAY(allocator, &sorter->spare);
    }
}

bool s2d_sort_slots(s2d_scene *scene, s2d_sorter *sorter, const s2d_slot_set *members, s2d_slot_array *order) {
    const size_t count = s2d_set_count(members);
    order->count = 0;
    if (count == 0) {
        return true;
    }
    if (!S2D_RESERVE(scene->allocator, order, count) || !gather(scene, sorter, members)) {
        return false;
    }
    s2d_sort_item *items = sorter->items.items;
    s2d_sort_item *spare = sorter->spare.items;
    for (sort_field field = BY_ARRIVAL; field <= BY_PARENT; field++) {
        for (size_t i = 0; i < sorter->items.count; i++) {
            items[i].key = key_of(&scene->nodes, items[i].value, field);
        }
        s2d_sort_item *sorted = s2d_radix_sort(items, spare, sorter->items.count);
        spare = sorted == items ? spare : items;
        items = sorted;
    }
    flatten(&scene->nodes, (sorted_tree){items, (uint32_t)sorter->items.count}, members, spare, order);
    scene->stats.nodes_sorted += count;
    shed_large_work_space(scene->allocator, sorter);
    return true;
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

/* How many of the first `count` draw before `slot`. New nodes usually go last, so that is tried first. */
static size_t find_place(const s2d_nodes *nodes, const uint32_t *order, size_t count, uint32_t slot, size_t *work) {
    size_t low = 0;
    for (size_t high = count, probe = count - 1; low < high; probe = low + (high - low) / 2) {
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

/* The set's words lie all over a large level, so a small sieve goes first. */
static void drop_leavers(const s2d_slot_set *leavers, s2d_slot_array *order) {
    enum { HOLES = 8192 };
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
    const uint64_t *words = leavers->words;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        /* Four at a time past those that surely stay. */
        for (; sieving && i + 4 < count &&
               !(sieve[slots[i] % HOLES] | sieve[slots[i + 1] % HOLES] | sieve[slots[i + 2] % HOLES] |
                 sieve[slots[i + 3] % HOLES]);
             i += 4, kept += 4) {
            memmove(slots + kept, slots + i, 4 * sizeof *slots);
        }
        const uint32_t slot = slots[i];
        slots[kept++] = slot;
        if (!sieving || sieve[slot % HOLES]) {
            kept -= words[s2d_chunk_of(slot)] >> slot % S2D_LANES & 1;
        }
    }
    order->count = kept;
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

bool s2d_node_set_z(s2d_node node, int z) {
    if (!S2D_ALIVE(node)) {
        return false;
    }
    if (node.scene->nodes.ranks[node.index].z != z) {
        node.scene->nodes.ranks[node.index].z = z;
        s2d_set_add(&node.scene->pending[S2D_REORDERED], node.index);
    }
    return true;
}

int s2d_node_get_z(s2d_node node) {
    return S2D_ALIVE(node) ? node.scene->nodes.ranks[node.index].z : 0;
}

bool s2d_node_set_y_sort(s2d_node node, bool sorted) {
    if (!S2D_ALIVE(node)) {
        return false;
    }
    s2d_nodes *nodes = &node.scene->nodes;
    if (s2d_put_flag(nodes, node.index, S2D_SORTS_BY_Y, sorted)) {
        for (uint32_t child = nodes->links[node.index].first_child; child; child = nodes->links[child].next) {
            S2D_MARK(nodes, y_sorted, child, sorted);
        }
        s2d_set_add(&node.scene->pending[S2D_REORDERED], node.index);
    }
    return true;
}

bool s2d_node_get_y_sort(s2d_node node) {
    return S2D_ALIVE(node) && s2d_has_flag(&node.scene->nodes, node.index, S2D_SORTS_BY_Y);
}
