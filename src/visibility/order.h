/* Draw order. Nodes carry no global rank, which every insertion would disturb: only what is visible gets sorted. */
#ifndef S2D_VISIBILITY_ORDER_H
#define S2D_VISIBILITY_ORDER_H

#include "base/radix_sort.h"
#include "scene/scene.h"

typedef S2D_ARRAY(s2d_sort_item) s2d_sort_items;

/* Where y-sorts nest, a node is not sorted under its parent, but under its owner: the nearest ancestor that does not
 * merge its children into the sort above it. */
typedef struct s2d_sort_place {
    uint32_t slot, owner;
    int32_t z;      /* its own, plus that of each ancestor below the owner */
    uint32_t y_key; /* of its height in the owner's space */
} s2d_sort_place;

/* What the children of one parent share of that. */
typedef struct s2d_sort_context {
    uint32_t owner;
    int32_t z;
    double b, d, ty; /* the y row of the transform from the parent to the owner */
} s2d_sort_context;

/* A parent in a walk of the tree. */
typedef struct s2d_sort_level {
    s2d_sort_context context;
    uint32_t parent, next; /* its next child, among the sorted items */
} s2d_sort_level;

/* Work space, kept so that a steady frame allocates nothing. All zero is empty. */
typedef struct s2d_sorter {
    s2d_sort_items items, spare;
    size_t used; /* of them, at the most, in this frame */
    uint32_t idle_frames;
    s2d_slot_set ancestors;
    s2d_slot_array newcomers;
    S2D_ARRAY(s2d_sort_place) places;
    S2D_ARRAY(s2d_sort_level) path;
} s2d_sorter;

/* Fills `order` with `members`, in draw order. */
bool s2d_sort_slots(s2d_scene *scene, s2d_sorter *sorter, const s2d_slot_set *members, s2d_slot_array *order);
/* The same, for an `order` that is right but for `newcomers` and `leavers`. One that moves is both. */
bool s2d_merge_slots(s2d_scene *scene, s2d_sorter *sorter, const s2d_slot_set *members, const s2d_slot_set *newcomers,
                     const s2d_slot_set *leavers, s2d_slot_array *order);
/* Once a frame. Frees the work space of a large sort that has not been needed since. */
void s2d_trim_sorter(const s2d_allocator *allocator, s2d_sorter *sorter);
void s2d_sorter_free(const s2d_allocator *allocator, s2d_sorter *sorter);

#endif
