/* Where nodes are kept: a column for each property, indexed by slot. A node keeps its slot for life, and the slot is
 * also its quad in the VBO, so nothing is ever compacted. */
#ifndef S2D_SCENE_NODES_H
#define S2D_SCENE_NODES_H

#include "scene/kernels.h"
#include "scene/paint.h"

enum {
    S2D_NO_SLOT = 0, /* never alive. As the root's parent it holds the identity, no tint and mask 1 */
    S2D_ROOT_SLOT = 1,
    S2D_MAX_NODES = 1 << 26
};

/* Children in order of arrival. The first one's `previous` is the last. */
typedef struct s2d_links {
    uint32_t first_child, next, previous;
} s2d_links;

typedef struct s2d_rank {
    int32_t z;
    uint32_t arrival; /* rises along the siblings */
} s2d_rank;

typedef struct s2d_shape {
    s2d_vec2 size, anchor;
} s2d_shape;

typedef struct s2d_style {
    s2d_color color;
    float opacity;
    uint32_t mask;
} s2d_style;

/* A node's style combined with its ancestors'. */
typedef struct s2d_look {
    s2d_tint tint;
    uint32_t mask;
} s2d_look;

typedef enum s2d_node_flag {
    S2D_FLIPS = S2D_FLIP_X | S2D_FLIP_Y,
    S2D_SIZE_SET = 1 << 2, /* and no longer follows the frame */
    S2D_ANCHOR_SET = 1 << 3,
    S2D_IGNORES_ANCHOR = 1 << 4,
    S2D_HIDDEN = 1 << 5,
    S2D_SORTS_BY_Y = 1 << 6,
    S2D_HAS_EFFECTS = 1 << 7 /* a flash, a material or a group, in its extras */
} s2d_node_flag;

typedef struct s2d_traits {
    uint16_t kind; /* in the scene's kinds */
    uint8_t blend; /* s2d_blend */
    uint8_t flags; /* s2d_node_flag */
} s2d_traits;

/* Facts that passes need for 64 nodes at once, a bit to a node. */
typedef struct s2d_chunk {
    uint64_t alive;
    uint64_t turned; /* dirty in more than its position */
    uint64_t has_children;
    uint64_t parent_later; /* the parent's slot is higher, so slot order alone would place the node too early */
    uint64_t special;      /* its local transform is more than the kernels compute */
    uint64_t starts_space;
    uint64_t drawable;
    uint64_t framed;   /* its data is an s2d_frame, and its own quad shows that */
    uint64_t shown;    /* neither it nor an ancestor is hidden */
    uint64_t y_sorted; /* by its parent */
    uint64_t followed; /* its next sibling is in the next slot */
    uint64_t strays;   /* not in `space` */
    uint32_t space;
    bool far_children; /* some may be in neither this chunk nor the next */
    s2d_box bounds;    /* holds the quads of its drawable nodes */
} s2d_chunk;

/* A space above a batch key. Neighbours in draw order that have the same one share a draw call. */
typedef uint64_t s2d_batch;
#define S2D_MIXED_BATCHES UINT64_MAX

static inline s2d_batch s2d_make_batch(uint32_t space, s2d_batch_key key) {
    return (s2d_batch)space << 32 | key;
}

typedef struct s2d_nodes {
    uint32_t capacity;     /* whole chunks */
    uint32_t *generations; /* odd while alive */
    s2d_vec2 *positions;
    float *rotations_x, *rotations_y, *scales_x, *scales_y;
    s2d_old_pose *poses;
    s2d_corners *quads; /* the picture's corners, which are a sprite's vertices and every node's bounds */
    uint32_t *parents;
    s2d_links *links;
    s2d_rank *ranks;
    uint32_t *spaces;
    s2d_batch_key *keys;
    s2d_shape *shapes;
    s2d_style *styles;
    s2d_look *looks;
    uint8_t *flashes; /* with its ancestors' */
    s2d_traits *traits;
    void **data;
    s2d_chunk *chunks;
    s2d_batch *common_batches; /* by chunk: that of all its framed nodes, or S2D_MIXED_BATCHES */
} s2d_nodes;

/* One of the masks in s2d_chunk, for one slot. */
#define S2D_IS(nodes, mask, slot) (((nodes)->chunks[s2d_chunk_of(slot)].mask & s2d_bit_of(slot)) != 0)
#define S2D_MARK(nodes, mask, slot, value) s2d_put_bit(&(nodes)->chunks[s2d_chunk_of(slot)].mask, slot, value)

static inline void s2d_put_bit(uint64_t *word, uint32_t slot, bool value) {
    *word = value ? *word | s2d_bit_of(slot) : *word & ~s2d_bit_of(slot);
}

static inline uint32_t s2d_chunk_count(const s2d_nodes *nodes) {
    return nodes->capacity / S2D_LANES;
}

static inline bool s2d_has_flag(const s2d_nodes *nodes, uint32_t slot, s2d_node_flag flag) {
    return (nodes->traits[slot].flags & flag) != 0;
}

/* True if that changed it. */
static inline bool s2d_put_flag(s2d_nodes *nodes, uint32_t slot, s2d_node_flag flag, bool value) {
    const uint8_t before = nodes->traits[slot].flags;
    nodes->traits[slot].flags = (uint8_t)(value ? before | flag : before & ~(unsigned)flag);
    return nodes->traits[slot].flags != before;
}

/* Of a framed node. What is in view lies all over the columns of a large level, so the small table is tried first. */
static inline s2d_batch s2d_batch_of(const s2d_nodes *nodes, uint32_t slot) {
    const s2d_batch common = nodes->common_batches[s2d_chunk_of(slot)];
    return common != S2D_MIXED_BATCHES ? common : s2d_make_batch(nodes->spaces[slot], nodes->keys[slot]);
}

/* After a node's space or key was written. */
static inline void s2d_note_batch(s2d_nodes *nodes, uint32_t slot) {
    const uint64_t framed = nodes->chunks[s2d_chunk_of(slot)].framed;
    if (framed & s2d_bit_of(slot)) {
        const s2d_batch own = s2d_make_batch(nodes->spaces[slot], nodes->keys[slot]);
        s2d_batch *common = &nodes->common_batches[s2d_chunk_of(slot)];
        *common = framed == s2d_bit_of(slot) || *common == own ? own : S2D_MIXED_BATCHES;
    }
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
