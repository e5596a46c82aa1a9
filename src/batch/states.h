/* Pipeline states: what quads must have in common to share a draw call. Each distinct one is kept once and numbered, so
 * a quad names its state in one word. All zero is empty. */
#ifndef S2D_BATCH_STATES_H
#define S2D_BATCH_STATES_H

#include "assets/material.h"
#include "assets/texture.h"
#include <scene2d/node.h>

/* Code that the shader needs only for some quads. Features break no batch: a draw call has those of all its quads. */
typedef enum s2d_feature {
    S2D_FEATURE_NEAREST = 1 << 0,
    S2D_FEATURE_ROUNDED = 1 << 1,
    S2D_FEATURE_GROUPS = 1 << 2, /* quads to or from the group atlas */
    S2D_FEATURE_SHARP = 1 << 3,  /* see s2d_sampling */
    S2D_FEATURE_MASKED = 1 << 4,
    S2D_FEATURE_TILED = 1 << 5,   /* the page is too large for one texture */
    S2D_FEATURE_MIXED = 1 << 6,   /* see S2D_OP_MIX */
    S2D_FEATURE_FIELDS = 1 << 14, /* see S2D_QUAD_FIELD */
    S2D_FEATURE_GRADIENT = 1 << 13,
    S2D_FEATURE_OUTLINE = 1 << 15,
    /* These go by the scene, and not by the draw call, so that a game which uses all needs no more programs. */
    S2D_FEATURE_NO_SPRITES = 1 << 7,
    S2D_FEATURE_NO_QUADS = 1 << 8, /* of the pool or the plan */
    S2D_FEATURE_NO_PLAYING = 1 << 9,
    S2D_FEATURE_FRINGES = 1 << 10,
    S2D_FEATURE_EFFECTS = 1 << 16, /* effect records. A material always reads them */
    S2D_FEATURE_PARTS = 1 << 17,   /* see parts.h */
    S2D_FEATURE_MIPMAPS = 1 << 11,
    S2D_FEATURE_NORMALS = 1 << 20, /* see shaders/normals.frag. No quad's state has it */
    S2D_FEATURE_LINEAR = 1 << 12   /* a texture asked for that filter. This needs a sampler, and no code */
} s2d_feature;

/* How a quad is combined with what is behind it. Adding is a matter of the quad's colour, and needs none. */
typedef enum s2d_operator {
    S2D_OP_OVER,
    S2D_OP_MULTIPLY, /* right only over what is opaque. See frame/blending.h */
    S2D_OP_SCREEN,
    S2D_OP_KNOCK_OUT, /* replaces what it covers with its colour at a given alpha */
    S2D_OP_UNDER,
    S2D_OP_MIX,            /* the shader applies a blend mode to a copy of the backdrop */
                           /* The rest are the frame plan's own. */
    S2D_OP_MULTIPLY_COLOR, /* and leaves alpha as it is */
    S2D_OP_REMOVE_WHITE,   /* from a picture that was drawn over white */
    S2D_OP_DESTINATION_IN,
    S2D_OP_WEIGH, /* over, with only the operand's share of its colour */
    S2D_OP_SOURCE_OUT
} s2d_operator;

typedef struct s2d_state {
    uint16_t page;     /* its index */
    uint16_t material; /* its number, or 0 */
    uint16_t features;
    uint8_t op;      /* an s2d_operator */
    uint8_t operand; /* the alpha for knocking out, the s2d_blend for mixing, and otherwise 0 */
} s2d_state;

static inline s2d_state s2d_with_blend(s2d_state state, s2d_blend blend) {
    const bool mixes = blend > S2D_BLEND_SCREEN;
    state.op = mixes                         ? S2D_OP_MIX
               : blend == S2D_BLEND_MULTIPLY ? S2D_OP_MULTIPLY
               : blend == S2D_BLEND_SCREEN   ? S2D_OP_SCREEN
                                             : S2D_OP_OVER;
    state.operand = mixes ? (uint8_t)blend : 0;
    return state;
}

static inline bool s2d_same_blending(s2d_state a, s2d_state b) {
    return a.op == b.op && a.operand == b.operand;
}

typedef struct s2d_states {
    S2D_ARRAY(s2d_state) all; /* by number */
    uint32_t *buckets;        /* an open hash table of numbers plus 1 */
    size_t bucket_count;
} s2d_states;

/* `material` may be NULL. */
static inline s2d_state s2d_make_state(const s2d_texture *texture, const s2d_material *material, s2d_blend blend) {
    const s2d_page *page = texture->placement.page;
    const s2d_filter filter = texture->desc.filter;
    /* Snapping a sample to its texel would upset the choice of mipmap. */
    const bool snaps = filter == S2D_FILTER_NEAREST && !page->mipmaps;
    s2d_state state = {.page = (uint16_t)page->index,
                       .material = (uint16_t)(material ? material->number : 0),
                       .features = snaps                         ? S2D_FEATURE_NEAREST
                                   : filter == S2D_FILTER_LINEAR ? S2D_FEATURE_LINEAR
                                                                 : 0};
    state.features |= page->mipmaps ? S2D_FEATURE_MIPMAPS : 0;
    state.features |= texture->is_distance_field ? S2D_FEATURE_FIELDS : 0;
    return s2d_with_blend(state, blend);
}

/* Writes the state's number. */
bool s2d_intern_state(const s2d_allocator *allocator, s2d_states *states, s2d_state state, uint32_t *id);
void s2d_states_free(const s2d_allocator *allocator, s2d_states *states);

#endif
