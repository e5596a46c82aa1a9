/* A bounding volume hierarchy over items that keep their order, such as the segments of a path. */
#ifndef S2D_BASE_BOX_TREE_H
#define S2D_BASE_BOX_TREE_H

#include "base/geometry.h"
#include "base/memory.h"

enum { S2D_LEAF_ITEMS = 32 };

/* All zero is empty. */
typedef struct s2d_box_tree {
    S2D_ARRAY(s2d_box) boxes; /* a binary heap, from 1. The second half are the leaves */
    size_t items;
} s2d_box_tree;

/* On failure the tree is as it was. */
bool s2d_box_tree_reserve(const s2d_allocator *allocator, s2d_box_tree *tree, size_t items);
/* There is room. Returns whether the leaves of the items that remain are kept. All other leaves are empty. */
bool s2d_box_tree_resize(s2d_box_tree *tree, size_t items);

/* Around the S2D_LEAF_ITEMS items that `item` is among. Refit after writing to it. */
static inline s2d_box *s2d_leaf_box(const s2d_box_tree *tree, size_t item) {
    return &tree->boxes.items[tree->boxes.count / 2 + item / S2D_LEAF_ITEMS];
}

static inline size_t s2d_leaf_end(const s2d_box_tree *tree, size_t first) {
    return tree->items - first < S2D_LEAF_ITEMS ? tree->items : first + S2D_LEAF_ITEMS;
}

/* After the leaves of the items from `first` up to `end` have changed. */
void s2d_box_tree_refit(s2d_box_tree *tree, size_t first, size_t end);

static inline s2d_box s2d_root_box(const s2d_box_tree *tree) {
    return tree->boxes.items[1];
}

/* The end of the largest subtree that begins with `first` and is clear of `box`. `first` if not even its leaf is. */
size_t s2d_box_tree_skip(const s2d_box_tree *tree, size_t first, s2d_box box);

typedef struct s2d_item_range {
    size_t first, end;
} s2d_item_range;

/* Moves `range` to the next items after it whose leaves touch `box`, or is false. Start with zeros. */
bool s2d_box_tree_next(const s2d_box_tree *tree, s2d_box box, s2d_item_range *range);

#endif
