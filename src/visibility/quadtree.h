/* A loose quadtree for each space. A node lies in one cell, chosen by its centre and size. */
#ifndef S2D_VISIBILITY_QUADTREE_H
#define S2D_VISIBILITY_QUADTREE_H

#include "scene/scene.h"

typedef struct s2d_tree_cell {
    s2d_box bounds; /* holds all that is in or under it. It shrinks only when the cell empties */
    s2d_vec2 centre;
    float half;        /* of its side */
    uint32_t parent;   /* for a root, a flag and its space */
    uint32_t children; /* the first of four, or 0 */
    uint32_t bucket;   /* its first, which alone may have room, or 0 */
    uint32_t count;
} s2d_tree_cell;

/* A node's box coarsely, in steps across twice its cell's square. A search reads no node but those it finds. */
typedef struct s2d_insets {
    uint8_t edges[4]; /* from the left, bottom, right and top */
} s2d_insets;

enum { S2D_BUCKET_ITEMS = 7 }; /* fills a cache line */

typedef struct s2d_bucket {
    s2d_insets insets[S2D_BUCKET_ITEMS];
    uint32_t next, cell;
    uint32_t slots[S2D_BUCKET_ITEMS];
} s2d_bucket;

/* All zero is empty. */
typedef struct s2d_quadtrees {
    S2D_ARRAY(s2d_tree_cell) cells; /* in blocks of four. The first block is unused, so that 0 is no cell */
    S2D_ARRAY(uint32_t) roots;      /* by space */
    S2D_ARRAY(s2d_bucket) buckets;  /* the first is unused too */
    uint32_t *homes;                /* by slot: its bucket */
    uint32_t slots;
    uint32_t free_block, free_bucket;
    const s2d_box *boxes; /* by slot, if the items are not nodes */
} s2d_quadtrees;

bool s2d_quadtrees_reserve(const s2d_allocator *allocator, s2d_quadtrees *trees, uint32_t slots, size_t spaces);
void s2d_quadtrees_free(const s2d_allocator *allocator, s2d_quadtrees *trees);

typedef struct s2d_placed_node {
    s2d_box box; /* its culling box */
    uint32_t slot;
    uint32_t quarter; /* work space */
} s2d_placed_node;

/* Adds nodes of one space to its tree, and to `inserted`, but for those that are too far out or find memory short.
 * `nodes` has room for twice `count`, and is overwritten. A node must be taken out when its bounds change. */
void s2d_quadtree_insert(const s2d_scene *scene, s2d_quadtrees *trees, uint32_t space, s2d_placed_node *nodes,
                         size_t count, s2d_slot_set *inserted);
void s2d_quadtree_remove(s2d_quadtrees *trees, uint32_t slot);
void s2d_quadtrees_clear(const s2d_allocator *allocator, s2d_quadtrees *trees);

s2d_box s2d_quadtree_bounds(const s2d_quadtrees *trees, uint32_t space);
/* Adds at least the nodes that overlap or touch `box`, and lie inside `within`. */
void s2d_quadtree_find(const s2d_quadtrees *trees, uint32_t space, s2d_box box, s2d_box within, s2d_slot_set *found);

#endif
