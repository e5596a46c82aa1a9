/* Where nodes are kept: a column for each common property, indexed by slot. A node keeps its slot for life, on the GPU
 * too, so nothing is ever compacted. */
#ifndef S2D_SCENE_NODES_H
#define S2D_SCENE_NODES_H

#include "scene/kernels.h"

#include <scene2d/hooks.h>
#include <scene2d/node.h>

enum {
    S2D_NO_SLOT = 0, /* never alive. As the root's parent it holds the identity, no tint and camera mask 1 */
    S2D_ROOT_SLOT = 1,
    S2D_MAX_NODES = 1 << 26
};

/* Children in order of arrival. The first one's `previous` is the last. */
typedef struct s2d_links {
    uint32_t first_child, next, previous;
} s2d_links;

/* What orders siblings. */
typedef struct s2d_rank {
    int32_t z;
    uint32_t arrival; /* rises along the siblings */
} s2d_rank;

typedef enum s2d_node_flag {
    S2D_FLIP_X = 1 << 0, /* XORed with a corner's number, these two give the corner that takes its place */
    S2D_FLIP_Y = 1 << 1,
    S2D_FLIPS = S2D_FLIP_X | S2D_FLIP_Y,
    S2D_BLEND_BITS = 15 << 2, /* an s2d_blend */
    S2D_SIZE_SET = 1 << 6,    /* and no longer follows the frame */
    S2D_ANCHOR_SET = 1 << 7,
    S2D_IGNORES_ANCHOR = 1 << 8,
    S2D_HIDDEN = 1 << 9,
    S2D_SORTS_BY_Y = 1 << 10,
    S2D_GROUPED = 1 << 11,
    S2D_PAUSED = 1 << 12,
    S2D_IGNORES_PARENT_TIME = 1 << 13,
    S2D_BLINKED = 1 << 14,    /* S2D_HIDDEN is for now the opposite of what the game set */
    S2D_KEPT_HIDDEN = 1 << 15 /* the game has hidden it since it last started a blink on it */
} s2d_node_flag;

typedef struct s2d_traits {
    uint16_t kind;  /* in the scene's kinds */
    uint16_t flags; /* s2d_node_flag */
} s2d_traits;

/* Facts that passes need for 64 nodes at once, a bit to a node. */
typedef struct s2d_chunk {
    /* First, what a node needs as it comes into view. */
    uint64_t drawable;
    uint64_t sprites;
    uint64_t animated;    /* a sprite that has an animation */
    uint64_t outdated;    /* see outdated.h */
    uint64_t y_sorted;    /* by its parent */
    uint64_t other_space; /* not in `space` */
    uint32_t space;

    uint64_t alive;
    uint64_t turned;  /* its axes are dirty, and not only its position */
    uint64_t awaited; /* its next move may have to be reported. See moves.h */
    uint64_t has_children;
    uint64_t parent_later;     /* the parent's slot is higher, so slot order alone would compose the node too early */
    uint64_t scalar_transform; /* its local transform has more than the kernels compute, such as a skew */
    uint64_t starts_space;
    uint64_t has_side_data; /* it may be in a side table */
    uint64_t shown;         /* neither it nor an ancestor is hidden */
    uint64_t next_adjacent; /* its next sibling is in the next slot */
    uint64_t size_borrowed; /* S2D_SIZE_SET is only a round trip's doing. See motion/borrowing.h */
    bool far_children;      /* some may be in neither this chunk nor the next */
    /* On each axis, no drawable node reaches further than extent * stretch from `box`. See bounds.h. */
    bool extent_loose; /* `extent` may be larger than is needed */
    float extent, stretch;
    s2d_box box;
} s2d_chunk;

typedef struct s2d_nodes {
    uint32_t capacity;     /* whole chunks */
    uint32_t outdated;     /* how many are */
    uint32_t *generations; /* odd while alive */
    s2d_traits *traits;
    s2d_chunk *chunks;

    /* The tree. */
    uint32_t *parents;
    s2d_links *links;
    s2d_rank *ranks;
    uint32_t *spaces;

    /* What the game set. */
    s2d_vec2 *positions;
    float *rotations_x, *rotations_y, *scales_x, *scales_y;
    s2d_shape *shapes;
    s2d_color *colors;
    float *opacities, *own_flashes;
    uint32_t *frames; /* a sprite's, in the store's frame table */

    /* That, combined with the ancestors' values. */
    s2d_vec2 *space_positions; /* of the anchor point, in the node's space */
    s2d_axes *space_axes;
    s2d_tint *tints;
    uint8_t *flashes;
    uint32_t *camera_masks;
} s2d_nodes;

/* One of the masks in s2d_chunk, for one slot. */
#define S2D_IS(nodes, mask, slot) (((nodes)->chunks[s2d_chunk_of(slot)].mask & s2d_bit_of(slot)) != 0)
#define S2D_MARK(nodes, mask, slot, value) s2d_put_bit(&(nodes)->chunks[s2d_chunk_of(slot)].mask, slot, value)

static inline void s2d_put_bit(uint64_t *word, uint32_t slot, bool value) {
    *word = value ? *word | s2d_bit_of(slot) : *word & ~s2d_bit_of(slot);
}

/* Whether `lanes` are the whole chunk, and all have one parent. */
static inline bool s2d_are_siblings(const s2d_chunk *chunk, uint64_t lanes) {
    return (lanes & (chunk->next_adjacent | s2d_bit_of(S2D_LANES - 1))) == UINT64_MAX;
}

static inline uint32_t s2d_chunk_count(const s2d_nodes *nodes) {
    return nodes->capacity / S2D_LANES;
}

static inline bool s2d_has_flag(const s2d_nodes *nodes, uint32_t slot, s2d_node_flag flag) {
    return (nodes->traits[slot].flags & flag) != 0;
}

static inline s2d_blend s2d_blend_of(const s2d_nodes *nodes, uint32_t slot) {
    return (s2d_blend)((nodes->traits[slot].flags & S2D_BLEND_BITS) >> s2d_lowest_bit(S2D_BLEND_BITS));
}

/* The anchor point, in the node's own coordinates. */
static inline s2d_vec2 s2d_pivot_of(const s2d_nodes *nodes, uint32_t slot) {
    const s2d_shape shape = nodes->shapes[slot];
    return (s2d_vec2){shape.anchor.x * shape.size.x, shape.anchor.y * shape.size.y};
}

/* From the node to its space. Transforms are up to date. */
static inline s2d_affine s2d_space_transform(const s2d_nodes *nodes, uint32_t slot) {
    return s2d_make_transform(nodes->space_axes[slot], nodes->space_positions[slot], nodes->shapes[slot]);
}

/* The root's is 1. */
static inline uint32_t s2d_depth_of(const s2d_nodes *nodes, uint32_t slot) {
    uint32_t depth = 0;
    for (; slot; slot = nodes->parents[slot]) {
        depth++;
    }
    return depth;
}

/* The slot after `slot` in a walk of `top`'s subtree, parents first; S2D_NO_SLOT at its end. */
static inline uint32_t s2d_walk(const s2d_nodes *nodes, uint32_t top, uint32_t slot, bool descend) {
    if (descend && nodes->links[slot].first_child) {
        return nodes->links[slot].first_child;
    }
    for (; slot != top; slot = nodes->parents[slot]) {
        if (nodes->links[slot].next) {
            return nodes->links[slot].next;
        }
    }
    return S2D_NO_SLOT;
}

/* On failure the nodes are as they were. */
bool s2d_nodes_reserve(const s2d_allocator *allocator, s2d_nodes *nodes, uint32_t capacity);
void s2d_nodes_free(const s2d_allocator *allocator, s2d_nodes *nodes);

#endif
