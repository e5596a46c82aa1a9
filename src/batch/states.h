/* Pipeline states: what quads must have in common to share a draw call. Each distinct one is kept once and numbered, so
 * a quad names its state in one word. All zero is empty. */
#ifndef S2D_BATCH_STATES_H
#define S2D_BATCH_STATES_H

#include "assets/material.h"
#include "assets/texture.h"
#include <scene2d/node.h>

/* Code that the shader needs only for some quads. Features break no batch: a draw call has those of all its quads. */
typedef enum s2d_feature {
    S2D_FEATURE_NEAREST = 1 << 0, /* a nearest texture on a shared page */
    S2D_FEATURE_ROUNDED = 1 << 1,
    S2D_FEATURE_GROUPS = 1 << 2, /* quads to or from the group atlas */
    S2D_FEATURE_SHARP = 1 << 3,  /* see s2d_sampling */
    S2D_FEATURE_MASKED = 1 << 4,
    /* These go by the scene, and not by the draw call, so that a game which uses all needs no more programs. */
    S2D_FEATURE_NO_SPRITES = 1 << 5,
    S2D_FEATURE_NO_QUADS = 1 << 6, /* of the pool or the plan */
    S2D_FEATURE_NO_PLAYING = 1 << 7,
    S2D_FEATURE_SETS = 1 << 8
} s2d_feature;

typedef struct s2d_state {
    uint32_t page;     /* its index */
    uint16_t material; /* its number, or 0 */
    uint8_t blend;     /* an s2d_blend, but never additive: that is a matter of the quad's colour */
    uint8_t features;
} s2d_state;

typedef struct s2d_states {
    S2D_ARRAY(s2d_state) all; /* by number */
    uint32_t *buckets;        /* an open hash table of numbers plus 1 */
    size_t bucket_count;

} s2d_states;

/* `material` may be NULL. */
static inline s2d_state s2d_make_state(const s2d_texture *texture, const s2d_material *material, s2d_blend blend) {
    const s2d_page *page = texture->placement.page;
    return (s2d_state){page->index, (uint16_t)(material ? material->number : 0),
                       (uint8_t)(blend == S2D_BLEND_ADDITIVE ? S2D_BLEND_NORMAL : blend),
                       page->shared && texture->desc.filter == S2D_FILTER_NEAREST ? S2D_FEATURE_NEAREST : 0};
}

/* Writes the state's number. */
bool s2d_intern_state(const s2d_allocator *allocator, s2d_states *states, s2d_state state, uint32_t *id);
void s2d_states_free(const s2d_allocator *allocator, s2d_states *states);

#endif
