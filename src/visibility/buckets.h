/* The nodes in one cell of a quadtree. */
#ifndef S2D_VISIBILITY_BUCKETS_H
#define S2D_VISIBILITY_BUCKETS_H

#include "visibility/quadtree.h"

/* So that this many more can be taken without fail. Putting a node in takes at most one. */
bool s2d_reserve_buckets(const s2d_allocator *allocator, s2d_quadtrees *trees, size_t count);
void s2d_put_in_cell(s2d_quadtrees *trees, uint32_t index, uint32_t slot, s2d_box box);
/* Returns the cell that it was in. */
uint32_t s2d_take_from_cell(s2d_quadtrees *trees, uint32_t slot);
s2d_cell_item s2d_take_newest(s2d_quadtrees *trees, s2d_tree_cell *cell);
void s2d_find_in_cell(const s2d_quadtrees *trees, const s2d_tree_cell *cell, s2d_box box, s2d_slot_set *found);

#endif
