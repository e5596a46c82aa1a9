#include "camera/quadtree.h"

#define ROOT_FLAG (1U << 31)
/* These two bound the depth. */
#define FARTHEST 1e15F
#define SMALLEST_HALF (1.0F / 1024)

enum { CROWDED = 32, MOST_DEPTH = 72 };

bool s2d_quadtrees_reserve(const s2d_allocator *allocator, s2d_quadtrees *trees, uint32_t slots, size_t spaces) {
    if (slots > trees->slots) {
        s2d_cell_entry *entries = s2d_reallocate(allocator, trees->entries, slots, sizeof *entries);
        if (!entries) {
            return false;
        }
        trees->entries = entries;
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
    s2d_free(allocator, trees->entries);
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

static void attach(s2d_quadtrees *trees, uint32_t index, uint32_t slot) {
    s2d_tree_cell *cell = &trees->cells.items[index];
    trees->entries[slot] = (s2d_cell_entry){index, cell->first, 0};
    trees->entries[cell->first].previous = slot;
    cell->first = slot;
    cell->count++;
}

static void detach(s2d_quadtrees *trees, uint32_t slot) {
    const s2d_cell_entry entry = trees->entries[slot];
    s2d_tree_cell *cell = &trees->cells.items[entry.cell];
    *(entry.previous ? &trees->entries[entry.previous].next : &cell->first) = entry.next;
    trees->entries[entry.next].previous = entry.previous;
    cell->count--;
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
        take_block(allocator, trees, index, trees->cells.items[index].centre, trees->cells.items[index].half);
    s2d_tree_cell *cells = trees->cells.items;
    cells[index].children = block;
    for (uint32_t slot = cells[index].first, next = 0; slot; slot = next) {
        next = trees->entries[slot].next;
        const item node = item_of(&quads[slot]);
        const uint32_t child = child_for(&cells[index], &node);
        if (child) {
            detach(trees, slot);
            attach(trees, child, slot);
            cells[child].bounds = s2d_box_union(cells[child].bounds, node.box);
        }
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
    for (uint32_t slot = old.first; slot; slot = trees->entries[slot].next) {
        trees->entries[slot].cell = moved;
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
    uint32_t index = near ? root_for(allocator, trees, space, &node) : 0;
    if (!index) {
        return false;
    }
    for (uint32_t child = index; child; child = child_for(&trees->cells.items[index], &node)) {
        index = child;
        trees->cells.items[index].bounds = s2d_box_union(trees->cells.items[index].bounds, node.box);
    }
    attach(trees, index, slot);
    const s2d_tree_cell *cell = &trees->cells.items[index];
    if (cell->count > CROWDED && !cell->children && cell->half > SMALLEST_HALF) {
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
    detach(trees, slot);
    for (uint32_t index = trees->entries[slot].cell; is_bare(&cells[index]); index = cells[index].parent) {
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

s2d_box s2d_quadtree_bounds(const s2d_quadtrees *trees, uint32_t space) {
    const uint32_t root = trees->roots.items[space];
    return root ? trees->cells.items[root].bounds : S2D_EMPTY_BOX;
}

/* Whether an edge that differs between two boxes could tell apart anything within [low, high]. */
static bool edge_matters(float a, float b, float low, float high) {
    return a != b && s2d_min(a, b) <= high && s2d_max(a, b) >= low;
}

static bool may_differ(s2d_box bounds, s2d_box a, s2d_box b) {
    const bool in_a = s2d_box_overlaps(bounds, a);
    const bool in_b = s2d_box_overlaps(bounds, b);
    return in_a != in_b ||
           (in_a && (edge_matters(a.x0, b.x0, bounds.x0, bounds.x1) || edge_matters(a.x1, b.x1, bounds.x0, bounds.x1) ||
                     edge_matters(a.y0, b.y0, bounds.y0, bounds.y1) || edge_matters(a.y1, b.y1, bounds.y0, bounds.y1)));
}

void s2d_quadtree_find_difference(const s2d_quadtrees *trees, uint32_t space, s2d_box a, s2d_box b,
                                  s2d_slot_set *found) {
    uint32_t stack[3 * MOST_DEPTH + 1];
    size_t depth = 0;
    if (may_differ(s2d_quadtree_bounds(trees, space), a, b)) {
        stack[depth++] = trees->roots.items[space];
    }
    while (depth > 0) {
        const s2d_tree_cell *cell = &trees->cells.items[stack[--depth]];
        for (uint32_t slot = cell->first; slot; slot = trees->entries[slot].next) {
            s2d_set_add(found, slot);
        }
        for (uint32_t i = 0; cell->children && i < 4; i++) {
            if (may_differ(trees->cells.items[cell->children + i].bounds, a, b)) {
                stack[depth++] = cell->children + i;
            }
        }
    }
}
