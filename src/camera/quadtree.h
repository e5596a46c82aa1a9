/* A loose quadtree for each space. A node lies in one cell, chosen by its centre and size. */
#ifndef S2D_CAMERA_QUADTREE_H
#define S2D_CAMERA_QUADTREE_H

#include "base/memory.h"
#include "base/slot_set.h"
#include "batch/quad.h"

typedef struct s2d_tree_cell {
    s2d_box bounds; /* holds all that is in or under it. It shrinks only when the cell empties */
    s2d_vec2 centre;
    float half;        /* of its side */
    uint32_t parent;   /* for a root, a flag and its space */
    uint32_t children; /* the first of four, or 0 */
    uint32_t first, count;
} s2d_tree_cell;

typedef struct s2d_cell_entry {
    uint32_t cell, next, previous;
} s2d_cell_entry;

/* All zero is empty. */
typedef struct s2d_quadtrees {
    S2D_ARRAY(s2d_tree_cell) cells; /* in blocks of four. The first block is unused, so that 0 is no cell */
    S2D_ARRAY(uint32_t) roots;      /* by space */
    s2d_cell_entry *entries;        /* by slot */
    uint32_t slots;
    uint32_t free_block;
} s2d_quadtrees;

bool s2d_quadtrees_reserve(const s2d_allocator *allocator, s2d_quadtrees *trees, uint32_t slots, size_t spaces);
void s2d_quadtrees_free(const s2d_allocator *allocator, s2d_quadtrees *trees);

/* `quads` is by slot, and must not change for a node while it is in a tree. False if the node is too far out, or
 * memory is short. */
bool s2d_quadtree_insert(const s2d_allocator *allocator, s2d_quadtrees *trees, uint32_t space, const s2d_corners *quads,
                         uint32_t slot);
void s2d_quadtree_remove(s2d_quadtrees *trees, uint32_t slot);

s2d_box s2d_quadtree_bounds(const s2d_quadtrees *trees, uint32_t space);
/* Adds at least the nodes that overlap one of two boxes and not the other. */
void s2d_quadtree_find_difference(const s2d_quadtrees *trees, uint32_t space, s2d_box a, s2d_box b,
                                  s2d_slot_set *found);

#endif
