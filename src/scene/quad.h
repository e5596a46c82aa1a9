/* The vertex layout. A quad is four vertices, bottom-left, bottom-right, top-left and top-right, in two streams, so
 * that moving one uploads its corners alone. */
#ifndef S2D_SCENE_QUAD_H
#define S2D_SCENE_QUAD_H

#include "base/geometry.h"

#include <scene2d/node.h>

/* In the coordinates of the quad's space. */
typedef struct s2d_corners {
    s2d_vec2 at[4];
} s2d_corners;

enum { S2D_TEXEL_BITS = 14, S2D_LONGEST_DRAWN_SIDE = 1 << S2D_TEXEL_BITS };

typedef struct s2d_vertex_paint {
    uint16_t uv[2]; /* from 0 to 65535 across `texels` */
    /* The first column and row in the page, and the last. No sample is taken outside, so frames cannot bleed. The top
     * two bits of each make up a byte of glow: white that is added, by the texel's alpha. */
    uint16_t texels[4];
    s2d_color color; /* premultiplied. An alpha of 0 adds, which lets additive quads share a draw call */
} s2d_vertex_paint;

typedef struct s2d_paint {
    s2d_vertex_paint at[4];
} s2d_paint;

/* Quads with the same key and space can share a draw call. */
typedef uint32_t s2d_batch_key;

/* With no page yet. `material` is its number, or 0. */
static inline s2d_batch_key s2d_make_key(uint32_t material, s2d_blend blend) {
    return material << 18 | (uint32_t)(blend == S2D_BLEND_ADDITIVE ? S2D_BLEND_NORMAL : blend);
}

static inline s2d_batch_key s2d_key_on_page(s2d_batch_key key, uint32_t page_index) {
    return key | page_index << 2;
}

static inline uint32_t s2d_key_material(s2d_batch_key key) {
    return key >> 18;
}

static inline uint32_t s2d_key_page(s2d_batch_key key) {
    return key >> 2 & UINT16_MAX;
}

static inline s2d_blend s2d_key_blend(s2d_batch_key key) {
    return (s2d_blend)(key & 3);
}

static inline s2d_box s2d_corners_box(const s2d_corners *quad) {
    const s2d_vec2 *at = quad->at;
    return (s2d_box){s2d_min(s2d_min(at[0].x, at[1].x), s2d_min(at[2].x, at[3].x)),
                     s2d_min(s2d_min(at[0].y, at[1].y), s2d_min(at[2].y, at[3].y)),
                     s2d_max(s2d_max(at[0].x, at[1].x), s2d_max(at[2].x, at[3].x)),
                     s2d_max(s2d_max(at[0].y, at[1].y), s2d_max(at[2].y, at[3].y))};
}

static inline s2d_corners s2d_box_corners(const s2d_affine *transform, s2d_box box) {
    return (s2d_corners){
        {s2d_transform_point(transform, box.x0, box.y0), s2d_transform_point(transform, box.x1, box.y0),
         s2d_transform_point(transform, box.x0, box.y1), s2d_transform_point(transform, box.x1, box.y1)}};
}

#endif
