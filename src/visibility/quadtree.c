#include "visibility/quadtree.h"
#include "scene/bounds.h"

#define ROOT_FLAG (1U << 31)
/* These two bound the depth. */
#define FARTHEST 1e15F
#define SMALLEST_HALF (1.0F / 1024)

enum { CROWDED = 64, MOST_DEPTH = 72 };

/* It never falls as `edge` rises, however floats round, so insets compare as their edges do, or tie. */
static uint8_t inset_of(float centre, float steps_a_unit, float edge) {
    return (uint8_t)s2d_clamp((edge - centre) * steps_a_unit + 128, 0, UINT8_MAX);
}

/* Of a box's edges: of the high ones with every sign turned. */
static inline s2d_cell_item insets_in(const s2d_tree_cell *cell, uint32_t slot, s2d_box box) {
    const float steps = 64 / cell->half;
    return (s2d_cell_item){slot,
                           {inset_of(cell->centre.x, steps, box.x0), inset_of(cell->centre.y, steps, box.y0),
                            inset_of(-cell->centre.x, steps, -box.x1), inset_of(-cell->centre.y, steps, -box.y1)}};
}

/* In its first bucket. */
static uint32_t newest_count(const s2d_tree_cell *cell) {
    return (cell->count - 1) % S2D_BUCKET_ITEMS + 1;
}

/* So that this many more can be taken without fail. Putting a node in takes at most one. */
static bool reserve_buckets(const s2d_allocator *allocator, s2d_quadtrees *trees, size_t count) {
    trees->buckets.count += trees->buckets.count == 0;
    return S2D_RESERVE(allocator, &trees->buckets, trees->buckets.count + count);
}

static void put_in_cell(s2d_quadtrees *trees, uint32_t index, uint32_t slot, s2d_box box) {
    s2d_tree_cell *cell = &trees->cells.items[index];
    s2d_bucket *buckets = trees->buckets.items;
    if (cell->count++ % S2D_BUCKET_ITEMS == 0) {
        const uint32_t bucket = trees->free_bucket ? trees->free_bucket : (uint32_t)trees->buckets.count++;
        trees->free_bucket = trees->free_bucket ? buckets[bucket].next : 0;
        buckets[bucket] = (s2d_bucket){.cell = index, .next = cell->bucket};
        cell->bucket = bucket;
    }
    buckets[cell->bucket].items[newest_count(cell) - 1] = insets_in(cell, slot, box);
    cell->bounds = s2d_box_union(cell->bounds, box);
    trees->homes[slot] = cell->bucket;
}

static s2d_cell_item take_newest(s2d_quadtrees *trees, s2d_tree_cell *cell) {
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

/* The cell's newest item takes its place. Returns the cell. */
static uint32_t take_from_cell(s2d_quadtrees *trees, uint32_t slot) {
    const uint32_t home = trees->homes[slot];
    s2d_bucket *bucket = &trees->buckets.items[home];
    s2d_cell_item *place = bucket->items;
    while (place->slot != slot) {
        place++;
    }
    *place = take_newest(trees, &trees->cells.items[bucket->cell]);
    trees->homes[place->slot] = home;
    return bucket->cell;
}

/* Each inset in 16 bits, so that one subtraction compares all four. */
static inline uint64_t spread(s2d_cell_item item) {
    uint32_t bytes = 0;
    memcpy(&bytes, item.insets, sizeof bytes);
    return (bytes | (uint64_t)bytes << 24) & 0x00FF00FF00FF00FFU;
}

static void find_in_cell(const s2d_quadtrees *trees, const s2d_tree_cell *cell, s2d_box box, s2d_box within,
                         s2d_slot_set *found) {
    const uint64_t ones = 0x0001000100010001U;
    const uint64_t carries = ones << 15;
    /* Each edge of a node must not be past the box's opposite one. */
    const uint64_t most = spread(insets_in(cell, 0, (s2d_box){box.x1, box.y1, box.x0, box.y0})) + carries;
    /* With a step to spare, as a node's edges may since have been rounded another way. */
    const uint64_t least = spread(insets_in(cell, 0, within)) - ones - carries;
    uint32_t count = newest_count(cell);
    for (uint32_t next = cell->bucket; next; next = trees->buckets.items[next].next, count = S2D_BUCKET_ITEMS) {
        const s2d_cell_item *items = trees->buckets.items[next].items;
        uint64_t hits = 0;
        for (uint32_t i = 0; i < S2D_BUCKET_ITEMS; i++) {
            const uint64_t insets = spread(items[i]);
            hits |= (uint64_t)(((most - insets) & (insets - least) & carries) == carries) << i;
        }
        S2D_FOR_EACH_LANE (i, 0, hits & s2d_lane_range(0, count)) {
            s2d_set_add(found, items[i].slot);
        }
    }
}

bool s2d_quadtrees_reserve(const s2d_allocator *allocator, s2d_quadtrees *trees, uint32_t slots, size_t spaces) {
    if (slots > trees->slots) {
        uint32_t *homes = s2d_reallocate(allocator, trees->homes, slots, sizeof *homes);
        if (!homes) {
            return false;
        }
        trees->homes = homes;
        trees->slots = slots;
    }
    if (!S2D_RESERVE(allocator, &trees->roots, spaces)) {
        return false;
    }
    while (trees->roots.count < spaces) {
        trees->roots.items[trees->roots.count++] = 0;
    }
    return true;
}

void s2d_quadtrees_free(const s2d_allocator *allocator, s2d_quadtrees *trees) {
    S2D_FREE_ARRAY(allocator, &trees->cells);
    S2D_FREE_ARRAY(allocator, &trees->roots);
    S2D_FREE_ARRAY(allocator, &trees->buckets);
    s2d_free(allocator, trees->homes);
}

/* Four empty cells that share out a square, or 0. The cells may move. */
static uint32_t take_block(const s2d_allocator *allocator, s2d_quadtrees *trees, uint32_t parent, s2d_vec2 centre,
                           float half) {
    uint32_t block = trees->free_block;
    if (block) {
        trees->free_block = trees->cells.items[block].children;
    } else {
        block = trees->cells.count ? (uint32_t)trees->cells.count : 4;
        if (!S2D_RESERVE(allocator, &trees->cells, (size_t)block + 4)) {
            return 0;
        }
        trees->cells.count = (size_t)block + 4;
    }
    half /= 2;
    for (uint32_t i = 0; i < 4; i++) {
        trees->cells.items[block + i] =
            (s2d_tree_cell){.bounds = S2D_EMPTY_BOX,
                            .centre = {centre.x + (i & 1 ? half : -half), centre.y + (i & 2 ? half : -half)},
                            .half = half,
                            .parent = parent};
    }
    return block;
}

static void give_block_back(s2d_quadtrees *trees, uint32_t block) {
    trees->cells.items[block].children = trees->free_block;
    trees->free_block = block;
}

typedef struct item {
    s2d_box box;
    s2d_vec2 centre;
    float size;
} item;

static item item_of(const s2d_scene *scene, uint32_t slot) {
    const s2d_box box = s2d_culling_box(scene, slot);
    return (item){box, {(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2}, s2d_max(box.x1 - box.x0, box.y1 - box.y0)};
}

static uint32_t quarter_of(s2d_vec2 centre, s2d_vec2 point) {
    return (uint32_t)(point.x >= centre.x) | (uint32_t)(point.y >= centre.y) << 1;
}

/* The child to put it in, or 0 if it stays here. */
static uint32_t child_for(const s2d_tree_cell *cell, const item *node) {
    return cell->children && node->size <= cell->half ? cell->children + quarter_of(cell->centre, node->centre) : 0;
}

static void split(const s2d_scene *scene, s2d_quadtrees *trees, uint32_t index) {
    const s2d_allocator *allocator = scene->allocator;
    const uint32_t block =
        reserve_buckets(allocator, trees, 6)
            ? take_block(allocator, trees, index, trees->cells.items[index].centre, trees->cells.items[index].half)
            : 0;
    if (!block) {
        return;
    }
    s2d_tree_cell *cell = &trees->cells.items[index];
    s2d_tree_cell old = *cell;
    *cell = (s2d_tree_cell){old.bounds, old.centre, old.half, old.parent, block, 0, 0};
    while (old.count > 0) {
        const uint32_t slot = take_newest(trees, &old).slot;
        const item node = item_of(scene, slot);
        const uint32_t child = child_for(cell, &node);
        put_in_cell(trees, child ? child : index, slot, node.box);
    }
}

/* Doubles the root towards a point. What it held becomes one of its quarters. */
static bool widen_root(const s2d_allocator *allocator, s2d_quadtrees *trees, uint32_t root, s2d_vec2 towards) {
    const s2d_tree_cell old = trees->cells.items[root];
    const uint32_t quarter = quarter_of(old.centre, towards);
    const s2d_vec2 centre = {old.centre.x + (quarter & 1 ? old.half : -old.half),
                             old.centre.y + (quarter & 2 ? old.half : -old.half)};
    const uint32_t block = take_block(allocator, trees, root, centre, old.half * 2);
    if (!block) {
        return false;
    }
    s2d_tree_cell *cells = trees->cells.items;
    const uint32_t moved = block + (quarter ^ 3);
    cells[moved] = old;
    cells[moved].parent = root;
    cells[root] = (s2d_tree_cell){old.bounds, centre, old.half * 2, old.parent, block, 0, 0};
    for (uint32_t i = 0; old.children && i < 4; i++) {
        cells[old.children + i].parent = moved;
    }
    for (uint32_t bucket = old.bucket; bucket; bucket = trees->buckets.items[bucket].next) {
        trees->buckets.items[bucket].cell = moved;
    }
    return true;
}

static bool covers(const s2d_tree_cell *cell, const item *node) {
    return fabsf(node->centre.x - cell->centre.x) <= cell->half &&
           fabsf(node->centre.y - cell->centre.y) <= cell->half && node->size <= 2 * cell->half;
}

static uint32_t root_for(const s2d_allocator *allocator, s2d_quadtrees *trees, uint32_t space, const item *node) {
    uint32_t root = trees->roots.items[space];
    if (!root) {
        root = take_block(allocator, trees, ROOT_FLAG | space, node->centre, 2 * s2d_max(node->size, 256));
        if (root) {
            trees->cells.items[root].centre = node->centre;
        }
        return trees->roots.items[space] = root;
    }
    while (!covers(&trees->cells.items[root], node)) {
        if (!widen_root(allocator, trees, root, node->centre)) {
            return 0;
        }
    }
    return root;
}

bool s2d_quadtree_insert(const s2d_scene *scene, s2d_quadtrees *trees, uint32_t slot) {
    const s2d_allocator *allocator = scene->allocator;
    const uint32_t space = scene->nodes.spaces[slot];
    const item node = item_of(scene, slot);
    const bool near = s2d_box_contains((s2d_box){-FARTHEST, -FARTHEST, FARTHEST, FARTHEST}, node.box);
    uint32_t index = near && reserve_buckets(allocator, trees, 1) ? root_for(allocator, trees, space, &node) : 0;
    if (!index) {
        return false;
    }
    for (uint32_t child = index; child; child = child_for(&trees->cells.items[index], &node)) {
        index = child;
        trees->cells.items[index].bounds = s2d_box_union(trees->cells.items[index].bounds, node.box);
    }
    put_in_cell(trees, index, slot, node.box);
    const s2d_tree_cell *cell = &trees->cells.items[index];
    if (cell->count >= CROWDED && !cell->children && cell->half > SMALLEST_HALF) {
        split(scene, trees, index);
    }
    return true;
}

static bool is_bare(const s2d_tree_cell *cell) {
    return cell->count == 0 && cell->children == 0;
}

/* Bare cells are given back, so that a world that is built ahead and torn down behind does not grow. */
void s2d_quadtree_remove(s2d_quadtrees *trees, uint32_t slot) {
    s2d_tree_cell *cells = trees->cells.items;
    for (uint32_t index = take_from_cell(trees, slot); is_bare(&cells[index]); index = cells[index].parent) {
        const uint32_t block = index & ~3U;
        cells[index].bounds = S2D_EMPTY_BOX;
        if (!is_bare(&cells[block]) || !is_bare(&cells[block + 1]) || !is_bare(&cells[block + 2]) ||
            !is_bare(&cells[block + 3])) {
            return;
        }
        give_block_back(trees, block);
        if (cells[index].parent & ROOT_FLAG) {
            trees->roots.items[cells[index].parent & ~ROOT_FLAG] = 0;
            return;
        }
        cells[cells[index].parent].children = 0;
    }
}

void s2d_quadtrees_clear(const s2d_allocator *allocator, s2d_quadtrees *trees) {
    S2D_FREE_ARRAY(allocator, &trees->cells);
    S2D_FREE_ARRAY(allocator, &trees->buckets);
    trees->free_block = trees->free_bucket = 0;
    for (size_t space = 0; space < trees->roots.count; space++) {
        trees->roots.items[space] = 0;
    }
}

s2d_box s2d_quadtree_bounds(const s2d_quadtrees *trees, uint32_t space) {
    const uint32_t root = trees->roots.items[space];
    return root ? trees->cells.items[root].bounds : S2D_EMPTY_BOX;
}

static bool touches(s2d_box a, s2d_box b) {
    return (a.x0 <= b.x1) & (b.x0 <= a.x1) & (a.y0 <= b.y1) & (b.y0 <= a.y1);
}

void s2d_quadtree_find(const s2d_quadtrees *trees, uint32_t space, s2d_box box, s2d_box within, s2d_slot_set *found) {
    uint32_t stack[3 * MOST_DEPTH + 4];
    stack[0] = trees->roots.items[space];
    for (size_t depth = stack[0] != 0; depth > 0;) {
        const s2d_tree_cell *cell = &trees->cells.items[stack[--depth]];
        if (cell->count > 0) {
            find_in_cell(trees, cell, box, within, found);
        }
        for (uint32_t i = 0; cell->children && i < 4; i++) {
            stack[depth] = cell->children + i;
            depth += touches(trees->cells.items[cell->children + i].bounds, box);
        }
    }
}
