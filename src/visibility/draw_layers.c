#include "visibility/draw_layers.h"

#include "visibility/bands.h"

bool s2d_node_set_draw_layer(s2d_node node, int layer) {
    return S2D_SET(node, S2D_PROP_DRAW_LAYER, integer, layer);
}

int s2d_node_get_draw_layer(s2d_node node) {
    return S2D_GET(node, S2D_PROP_DRAW_LAYER, integer);
}

static inline uint32_t key_of(int32_t layer) {
    return (uint32_t)layer ^ (1U << 31);
}

/* That of the node's own quads, and the one that its children add to. */
static inline int32_t layer_inside(const s2d_layered_node *node) {
    return node->stays_together ? 0 : node->layer;
}

static inline int32_t layer_under(const s2d_scene *scene, const s2d_layered_node *parent, uint32_t slot) {
    const int32_t *own = s2d_table_get(&scene->property_tables[S2D_PROP_DRAW_LAYER], slot);
    return own ? s2d_saturate((int64_t)layer_inside(parent) + *own) : layer_inside(parent);
}

/* Sorts the items of a clip or a group, and gives them all its own layer. */
static void sort_inside(s2d_sorter *sorter, const s2d_layered_node *node) {
    s2d_sort_item *items = sorter->items.items + node->first;
    const size_t count = sorter->items.count - node->first;
    uint32_t least = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        least = items[i].key < least ? items[i].key : least;
    }
    /* Small keys take one pass. */
    for (size_t i = 0; i < count; i++) {
        items[i].key -= least;
    }
    const s2d_sort_item *sorted = s2d_radix_sort(items, sorter->spare.items, count);
    for (size_t i = 0; i < count; i++) {
        items[i] = (s2d_sort_item){key_of(node->layer), sorted[i].value};
    }
}

static inline s2d_layered_node *end_of_path(const s2d_sorter *sorter) {
    return &sorter->layer_path.items[sorter->layer_path.count - 1];
}

/* Makes the path end at `slot`. The sorter's `ancestors` are the nodes on it. */
static bool walk_to(const s2d_scene *scene, s2d_sorter *sorter, uint32_t slot) {
    const uint32_t *parents = scene->nodes.parents;
    size_t added = 0;
    uint32_t shared = slot;
    for (; !s2d_set_has(&sorter->ancestors, shared); shared = parents[shared]) {
        added++;
    }
    for (; end_of_path(sorter)->slot != shared; sorter->layer_path.count--) {
        s2d_set_remove(&sorter->ancestors, end_of_path(sorter)->slot);
        if (end_of_path(sorter)->stays_together) {
            sort_inside(sorter, end_of_path(sorter));
        }
    }
    if (!S2D_RESERVE(scene->allocator, &sorter->layer_path, sorter->layer_path.count + added)) {
        return false;
    }
    s2d_layered_node *path = end_of_path(sorter);
    for (size_t i = added; i > 0; i--, slot = parents[slot]) {
        path[i].slot = slot;
    }
    for (size_t i = 1; i <= added; i++) {
        slot = path[i].slot;
        path[i] = (s2d_layered_node){slot, layer_under(scene, &path[i - 1], slot), s2d_stays_together(scene, slot),
                                     (uint32_t)sorter->items.count};
        s2d_set_add(&sorter->ancestors, slot);
    }
    sorter->layer_path.count += added;
    return true;
}

static inline bool add_item(const s2d_scene *scene, s2d_sorter *sorter, uint32_t item) {
    const uint32_t slot = s2d_slot_of_item(sorter, item);
    /* Of the nodes that draw, only a clip or a group needs to be on the path itself. */
    const uint32_t last = s2d_stays_together(scene, slot) ? slot : scene->nodes.parents[slot];
    if (end_of_path(sorter)->slot != last && !walk_to(scene, sorter, last)) {
        return false;
    }
    const int32_t layer = last == slot ? 0 : layer_under(scene, end_of_path(sorter), slot);
    sorter->items.items[sorter->items.count++] = (s2d_sort_item){key_of(layer), item};
    return true;
}

const s2d_slot_array *s2d_sort_by_draw_layer(const s2d_scene *scene, s2d_sorter *sorter, const s2d_slot_array *order) {
    if (!(scene->property_tables_used & s2d_bit_of(S2D_PROP_DRAW_LAYER)) || order->count < 2) {
        return order;
    }
    s2d_slot_array *layered = s2d_next_refinement(sorter, order);
    sorter->layer_path.count = sorter->items.count = 0;
    if (!s2d_reserve_sort_items(scene->allocator, sorter, order->count) ||
        !S2D_RESERVE(scene->allocator, layered, order->count) ||
        !s2d_set_reserve(scene->allocator, &sorter->ancestors, s2d_chunk_count(&scene->nodes)) ||
        !S2D_PUSH(scene->allocator, &sorter->layer_path, (s2d_layered_node){.slot = S2D_NO_SLOT})) {
        return NULL;
    }
    s2d_set_clear(&sorter->ancestors);
    s2d_set_add(&sorter->ancestors, S2D_NO_SLOT);
    for (size_t i = 0; i < order->count; i++) {
        if (!add_item(scene, sorter, order->items[i])) {
            return NULL;
        }
    }
    if (!walk_to(scene, sorter, S2D_NO_SLOT)) {
        return NULL;
    }
    sort_inside(sorter, end_of_path(sorter));
    for (size_t i = 0; i < order->count; i++) {
        layered->items[i] = sorter->items.items[i].value;
    }
    layered->count = order->count;
    return layered;
}
