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
    /* For bands.h and draw_layers.h, which refine an order. */
    S2D_ARRAY(struct s2d_band) bands;
    S2D_ARRAY(struct s2d_layered_node) layer_path;
    s2d_slot_array refined[2];
} s2d_sorter;

static inline int32_t s2d_saturate(int64_t sum) {
    return sum < INT32_MIN ? INT32_MIN : sum > INT32_MAX ? INT32_MAX : (int32_t)sum;
}

/* The highest comes first. */
static inline uint32_t s2d_key_of_y(float y) {
    const uint32_t sign = 1U << 31;
    const uint32_t bits = s2d_float_bits(y + 0); /* makes -0 into 0 */
    return bits & sign ? bits : ~bits ^ sign;
}

static inline float s2d_y_sort_offset_of(const s2d_scene *scene, uint32_t slot) {
    const float *offset = s2d_table_get(&scene->property_tables[S2D_PROP_Y_SORT_OFFSET], slot);
    return offset ? *offset : 0;
}

/* Whether it is a clip or a group, whose subtree must be drawn in one piece. */
static inline bool s2d_stays_together(const s2d_scene *scene, uint32_t slot) {
    return S2D_IS(&scene->nodes, starts_space, slot) && scene->spaces.items[scene->nodes.spaces[slot]].is_layer;
}

/* Whether its children are sorted by y among its siblings. */
static inline bool s2d_merges_children(const s2d_scene *scene, uint32_t slot) {
    return S2D_IS(&scene->nodes, y_sorted, slot) && s2d_has_flag(&scene->nodes, slot, S2D_SORTS_BY_Y) &&
           !s2d_stays_together(scene, slot);
}

/* The array that the next refinement of `order` may write to. */
static inline s2d_slot_array *s2d_next_refinement(s2d_sorter *sorter, const s2d_slot_array *order) {
    return &sorter->refined[order == &sorter->refined[0]];
}

/* `context` is that of the node's siblings. */
s2d_sort_place s2d_place_in(const s2d_scene *scene, const s2d_sort_context *context, uint32_t slot);
/* For two different nodes. */
bool s2d_draws_before(const s2d_scene *scene, uint32_t first, uint32_t second);
/* In `items` and in `spare`. */
bool s2d_reserve_sort_items(const s2d_allocator *allocator, s2d_sorter *sorter, size_t count);

/* Fills `order` with `members`, in draw order but for draw layers. */
bool s2d_sort_slots(s2d_scene *scene, s2d_sorter *sorter, const s2d_slot_set *members, s2d_slot_array *order);
/* The same, for an `order` that is right but for `newcomers` and `leavers`. One that moves is both. */
bool s2d_merge_slots(s2d_scene *scene, s2d_sorter *sorter, const s2d_slot_set *members, const s2d_slot_set *newcomers,
                     const s2d_slot_set *leavers, s2d_slot_array *order);
/* Once a frame. Frees the work space of a large sort that has not been needed since. */
void s2d_trim_sorter(const s2d_allocator *allocator, s2d_sorter *sorter);
void s2d_sorter_free(const s2d_allocator *allocator, s2d_sorter *sorter);

#endif
