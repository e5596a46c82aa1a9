#include "visibility/buckets.h"

/* It never falls as `edge` rises, however floats round, so insets compare as their edges do, or tie. */
static uint8_t inset_of(float centre, float steps_a_unit, float edge) {
    return (uint8_t)s2d_clamp((edge - centre) * steps_a_unit + 128, 0, UINT8_MAX);
}

/* Of a box's edges: of the high ones with every sign turned. */
static s2d_cell_item insets_in(const s2d_tree_cell *cell, uint32_t slot, s2d_box box) {
    const float steps = 64 / cell->half;
    return (s2d_cell_item){slot,
                           {inset_of(cell->centre.x, steps, box.x0), inset_of(cell->centre.y, steps, box.y0),
                            inset_of(-cell->centre.x, steps, -box.x1), inset_of(-cell->centre.y, steps, -box.y1)}};
}

/* In its first bucket. */
static uint32_t newest_count(const s2d_tree_cell *cell) {
    return (cell->count - 1) % S2D_BUCKET_ITEMS + 1;
}

bool s2d_reserve_buckets(const s2d_allocator *allocator, s2d_quadtrees *trees, size_t count) {
    trees->buckets.count += trees->buckets.count == 0;
    return S2D_RESERVE(allocator, &trees->buckets, trees->buckets.count + count);
}

void s2d_put_in_cell(s2d_quadtrees *trees, uint32_t index, uint32_t slot, s2d_box box) {
    s2d_tree_cell *cell = &trees->cells.items[index];
    s2d_bucket *buckets = trees->buckets.items;
    if (cell->count++ % S2D_BUCKET_ITEMS == 0) {
        const uint32_t bucket = trees->free_bucket ? trees->free_bucket : (uint32_t)trees->buckets.count++;
        trees->free_bucket = trees->free_bucket ? buckets[bucket].next : 0;
        buckets[bucket].cell = index;
        buckets[bucket].next = cell->bucket;
        cell->bucket = bucket;
    }
    buckets[cell->bucket].items[newest_count(cell) - 1] = insets_in(cell, slot, box);
    cell->bounds = s2d_box_union(cell->bounds, box);
    trees->homes[slot] = cell->bucket;
}

s2d_cell_item s2d_take_newest(s2d_quadtrees *trees, s2d_tree_cell *cell) {
    const uint32_t first = cell->bucket;
    s2d_bucket *bucket = &trees->buckets.items[first];
    const s2d_cell_item newest = bucket->items[newest_count(cell) - 1];
    if (--cell->count % S2D_BUCKET_ITEMS == 0) {
        cell->bucket = bucket->next;
        bucket->next = trees->free_bucket;
        trees->free_bucket = first;
    }
    return newest;
}

/* The cell's newest item takes its place. */
uint32_t s2d_take_from_cell(s2d_quadtrees *trees, uint32_t slot) {
    const uint32_t home = trees->homes[slot];
    s2d_bucket *bucket = &trees->buckets.items[home];
    s2d_cell_item *place = bucket->items;
    while (place->slot != slot) {
        place++;
    }
    *place = s2d_take_newest(trees, &trees->cells.items[bucket->cell]);
    trees->homes[place->slot] = home;
    return bucket->cell;
}

void s2d_find_in_cell(const s2d_quadtrees *trees, const s2d_tree_cell *cell, s2d_box box, s2d_slot_set *found) {
    /* Each edge of a node must not be past the box's opposite one. */
    const s2d_cell_item most = insets_in(cell, 0, (s2d_box){box.x1, box.y1, box.x0, box.y0});
    uint32_t count = newest_count(cell);
    for (uint32_t next = cell->bucket; next; next = trees->buckets.items[next].next, count = S2D_BUCKET_ITEMS) {
        const s2d_cell_item *items = trees->buckets.items[next].items;
        uint64_t hits = 0;
        for (uint32_t i = 0; i < count; i++) {
            const uint8_t *insets = items[i].insets;
            const int room = (most.insets[0] - insets[0]) | (most.insets[1] - insets[1]) |
                             (most.insets[2] - insets[2]) | (most.insets[3] - insets[3]);
            hits |= (uint64_t)(room >= 0) << i;
        }
        S2D_FOR_EACH_LANE (i, 0, hits) {
            s2d_set_add(found, items[i].slot);
        }
    }
}
