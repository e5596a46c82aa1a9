#include "visibility/quadtree.h"

#include "visibility/buckets.h"

#define ROOT_FLAG (1U << 31)
/* These two bound the depth. */
#define FARTHEST 1e15F
#define SMALLEST_HALF (1.0F / 1024)

enum { CROWDED = 64, MOST_DEPTH = 72 };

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

static item item_of(const s2d_corners *quad) {
    const s2d_box box = s2d_corners_box(quad);
    return (item){box, {(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2}, s2d_max(box.x1 - box.x0, box.y1 - box.y0)};
}

static uint32_t quarter_of(s2d_vec2 centre, s2d_vec2 point) {
    return (uint32_t)(point.x >= centre.x) | (uint32_t)(point.y >= centre.y) << 1;
}

/* The child to put it in, or 0 if it stays here. */
static uint32_t child_for(const s2d_tree_cell *cell, const item *node) {
    return cell->children && node->size <= cell->half ? cell->children + quarter_of(cell->centre, node->centre) : 0;
}

static void split(const s2d_allocator *allocator, s2d_quadtrees *trees, uint32_t index, const s2d_corners *quads) {
    const uint32_t block =
        s2d_reserve_buckets(allocator, trees, 6)
            ? take_block(allocator, trees, index, trees->cells.items[index].centre, trees->cells.items[index].half)
            : 0;
    if (!block) {
        return;
    }
    s2d_tree_cell *cell = &trees->cells.items[index];
    s2d_tree_cell old = *cell;
    *cell = (s2d_tree_cell){old.bounds, old.centre, old.half, old.parent, block, 0, 0};
    while (old.count > 0) {
        const uint32_t slot = s2d_take_newest(trees, &old).slot;
        const item node = item_of(&quads[slot]);
        const uint32_t child = child_for(cell, &node);
        s2d_put_in_cell(trees, child ? child : index, slot, node.box);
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

bool s2d_quadtree_insert(const s2d_allocator *allocator, s2d_quadtrees *trees, uint32_t space, const s2d_corners *quads,
                         uint32_t slot) {
    const item node = item_of(&quads[slot]);
    const bool near = s2d_box_contains((s2d_box){-FARTHEST, -FARTHEST, FARTHEST, FARTHEST}, node.box);
    uint32_t index = near && s2d_reserve_buckets(allocator, trees, 1) ? root_for(allocator, trees, space, &node) : 0;
    if (!index) {
        return false;
    }
    for (uint32_t child = index; child; child = child_for(&trees->cells.items[index], &node)) {
        index = child;
        trees->cells.items[index].bounds = s2d_box_union(trees->cells.items[index].bounds, node.box);
    }
    s2d_put_in_cell(trees, index, slot, node.box);
    const s2d_tree_cell *cell = &trees->cells.items[index];
    if (cell->count >= CROWDED && !cell->children && cell->half > SMALLEST_HALF) {
        split(allocator, trees, index, quads);
    }
    return true;
}

static bool is_bare(const s2d_tree_cell *cell) {
    return cell->count == 0 && cell->children == 0;
}

/* Bare cells are given back, so that a world that is built ahead and torn down behind does not grow. */
void s2d_quadtree_remove(s2d_quadtrees *trees, uint32_t slot) {
    s2d_tree_cell *cells = trees->cells.items;
    for (uint32_t index = s2d_take_from_cell(trees, slot); is_bare(&cells[index]); index = cells[index].parent) {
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

void s2d_quadtrees_clear(s2d_quadtrees *trees) {
    trees->cells.count = trees->buckets.count = 0;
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

void s2d_quadtree_find(const s2d_quadtrees *trees, uint32_t space, s2d_box box, s2d_slot_set *found) {
    uint32_t stack[3 * MOST_DEPTH + 4];
    stack[0] = trees->roots.items[space];
    for (size_t depth = stack[0] != 0; depth > 0;) {
        const s2d_tree_cell *cell = &trees->cells.items[stack[--depth]];
        if (cell->count > 0) {
            s2d_find_in_cell(trees, cell, box, found);
        }
        for (uint32_t i = 0; cell->children && i < 4; i++) {
            stack[depth] = cell->children + i;
            depth += touches(trees->cells.items[cell->children + i].bounds, box);
        }
    }
}
