#include "visibility/quadtree.h"
#include "base/float4.h"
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
static inline s2d_insets insets_in(const s2d_tree_cell *cell, s2d_box box) {
    const float steps = 64 / cell->half;
    return (s2d_insets){{inset_of(cell->centre.x, steps, box.x0), inset_of(cell->centre.y, steps, box.y0),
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
    buckets[cell->bucket].insets[newest_count(cell) - 1] = insets_in(cell, box);
    buckets[cell->bucket].slots[newest_count(cell) - 1] = slot;
    cell->bounds = s2d_box_union(cell->bounds, box);
    trees->homes[slot] = cell->bucket;
}

static uint32_t take_newest(s2d_quadtrees *trees, s2d_tree_cell *cell, s2d_insets *insets) {
    const uint32_t first = cell->bucket;
    s2d_bucket *bucket = &trees->buckets.items[first];
    const uint32_t newest = bucket->slots[newest_count(cell) - 1];
    *insets = bucket->insets[newest_count(cell) - 1];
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
    size_t place = 0;
    while (bucket->slots[place] != slot) {
        place++;
    }
    bucket->slots[place] = take_newest(trees, &trees->cells.items[bucket->cell], &bucket->insets[place]);
    trees->homes[bucket->slots[place]] = home;
    return bucket->cell;
}

_Static_assert(offsetof(s2d_bucket, insets) == 0 && S2D_BUCKET_ITEMS == 7,
               "a bucket begins with 32 bytes of insets, less four");

/* A bit for each of 8 groups of 4 bytes that all lie within their limits. */
static inline uint32_t find_between(const uint8_t *bytes, const uint8_t *least, const uint8_t *most) {
    uint32_t hits = 0;
#ifdef S2D_X86_KERNELS
    for (size_t i = 0; i < 32; i += 16) {
        const __m128i own = _mm_loadu_si128((const __m128i *)(bytes + i));
        const __m128i excess = _mm_or_si128(_mm_subs_epu8(own, _mm_loadu_si128((const __m128i *)(most + i))),
                                            _mm_subs_epu8(_mm_loadu_si128((const __m128i *)(least + i)), own));
        hits |= (uint32_t)_mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(excess, _mm_setzero_si128()))) << i / 4;
    }
#else
    uint8_t outside[32];
    uint32_t groups[8];
    for (size_t i = 0; i < 32; i++) {
        outside[i] = (bytes[i] < least[i]) | (bytes[i] > most[i]);
    }
    memcpy(groups, outside, sizeof groups);
    for (uint32_t i = 0; i < 8; i++) {
        hits |= (uint32_t)(groups[i] == 0) << i;
    }
#endif
    return hits;
}

static void find_in_cell(const s2d_quadtrees *trees, const s2d_tree_cell *cell, s2d_box box, s2d_box within,
                         s2d_slot_set *found) {
    enum { EDGES = 4, BYTES = (S2D_BUCKET_ITEMS + 1) * EDGES };
    /* Each edge of a node must not be past the box's opposite one. */
    const s2d_insets highest = insets_in(cell, (s2d_box){box.x1, box.y1, box.x0, box.y0});
    const s2d_insets lowest = insets_in(cell, within);
    uint8_t most[BYTES];
    uint8_t least[BYTES];
    for (size_t i = 0; i < BYTES; i += EDGES) {
        memcpy(most + i, &highest, EDGES);
        memcpy(least + i, &lowest, EDGES);
    }
    /* With a step to spare, as a node's edges may since have been rounded another way. */
    for (size_t i = 0; i < BYTES; i++) {
        least[i] = (uint8_t)(least[i] - (least[i] > 0));
    }
    uint32_t count = newest_count(cell);
    for (uint32_t next = cell->bucket; next; next = trees->buckets.items[next].next, count = S2D_BUCKET_ITEMS) {
        const s2d_bucket *bucket = &trees->buckets.items[next];
        S2D_FOR_EACH_LANE (i, 0, find_between((const uint8_t *)bucket, least, most) & s2d_lane_range(0, count)) {
            s2d_set_add(found, bucket->slots[i]);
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

static item item_of(s2d_box box) {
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
    for (uint32_t bucket = old.bucket; bucket && !trees->boxes; bucket = trees->buckets.items[bucket].next) {
        for (size_t i = 0; i < S2D_BUCKET_ITEMS; i++) {
            s2d_prefetch_quad(&scene->nodes, trees->buckets.items[bucket].slots[i]);
        }
    }
    while (old.count > 0) {
        const uint32_t slot = take_newest(trees, &old, &(s2d_insets){{0}});
        const item node = item_of(trees->boxes ? trees->boxes[slot] : s2d_culling_box(scene, slot));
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

typedef struct filling {
    const s2d_scene *scene;
    s2d_quadtrees *trees;
    s2d_slot_set *inserted;
} filling;

static void put_all_in_cell(const filling *f, uint32_t index, const s2d_placed_node *nodes, size_t count) {
    if (count == 0 || !reserve_buckets(f->scene->allocator, f->trees, count / S2D_BUCKET_ITEMS + 1)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        put_in_cell(f->trees, index, nodes[i].slot, nodes[i].box);
        s2d_set_add(f->inserted, nodes[i].slot);
    }
}

/* Shares the nodes out among a cell and its children, by way of `spare`. A cell that they would crowd splits first. */
/* NOLINTNEXTLINE(misc-no-recursion): it goes at most MOST_DEPTH deep */
static void fill_cell(const filling *f, uint32_t index, s2d_placed_node *nodes, s2d_placed_node *spare, size_t count) {
    enum { STAYING = 4 };
    s2d_tree_cell cell = f->trees->cells.items[index];
    if (!cell.children && cell.count + count >= CROWDED && cell.half > SMALLEST_HALF) {
        split(f->scene, f->trees, index);
        cell = f->trees->cells.items[index];
    }
    if (!cell.children) {
        put_all_in_cell(f, index, nodes, count);
        return;
    }
    size_t counts[STAYING + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        const item node = item_of(nodes[i].box);
        nodes[i].quarter = node.size <= cell.half ? quarter_of(cell.centre, node.centre) : STAYING;
        counts[nodes[i].quarter]++;
    }
    size_t ends[STAYING + 1] = {0};
    for (size_t i = 1; i <= STAYING; i++) {
        ends[i] = ends[i - 1] + counts[i - 1];
    }
    for (size_t i = 0; i < count; i++) {
        spare[ends[nodes[i].quarter]++] = nodes[i];
    }
    put_all_in_cell(f, index, spare + count - counts[STAYING], counts[STAYING]);
    for (uint32_t i = 0; i < STAYING; i++) {
        if (counts[i] > 0) {
            fill_cell(f, cell.children + i, spare + ends[i] - counts[i], nodes, counts[i]);
            s2d_tree_cell *cells = f->trees->cells.items;
            cells[index].bounds = s2d_box_union(cells[index].bounds, cells[cell.children + i].bounds);
        }
    }
}

void s2d_quadtree_insert(const s2d_scene *scene, s2d_quadtrees *trees, uint32_t space, s2d_placed_node *nodes,
                         size_t count, s2d_slot_set *inserted) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const item node = item_of(nodes[i].box);
        const bool near = s2d_box_contains((s2d_box){-FARTHEST, -FARTHEST, FARTHEST, FARTHEST}, node.box);
        if (near && root_for(scene->allocator, trees, space, &node)) {
            nodes[kept++] = nodes[i];
        }
    }
    if (kept > 0) {
        fill_cell(&(filling){scene, trees, inserted}, trees->roots.items[space], nodes, nodes + count, kept);
    }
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
