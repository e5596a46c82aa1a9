/* The loops that run for every changed node, a chunk of 64 at a time. Each has a scalar twin, and every version does
 * the same operations in the same order, so all give the same bits. */
#ifndef S2D_SCENE_KERNELS_H
#define S2D_SCENE_KERNELS_H

#include "base/geometry.h"
#include "base/slot_set.h"
#include "scene/tint.h"

/* The linear part of an affine transform: where its x axis (a, b) and its y axis (c, d) point. */
typedef struct s2d_axes {
    float a, b, c, d;
} s2d_axes;

typedef struct s2d_shape {
    s2d_vec2 size, anchor;
} s2d_shape;

/* A node's transform, from its axes and the position of its anchor point. */
static inline s2d_affine s2d_make_transform(s2d_axes axes, s2d_vec2 position, s2d_shape shape) {
    const s2d_vec2 pivot = {shape.anchor.x * shape.size.x, shape.anchor.y * shape.size.y};
    return (s2d_affine){axes.a,
                        axes.b,
                        axes.c,
                        axes.d,
                        position.x - (axes.a * pivot.x + axes.c * pivot.y),
                        position.y - (axes.b * pivot.x + axes.d * pivot.y)};
}

static inline s2d_axes s2d_compose_axes(const s2d_affine *m, s2d_axes own) {
    return (s2d_axes){m->a * own.a + m->c * own.b, m->b * own.a + m->d * own.b, m->a * own.c + m->c * own.d,
                      m->b * own.c + m->d * own.d};
}

/* The first lane of a chunk in each column. */
typedef struct s2d_turn_input {
    const float *rotation_x, *rotation_y, *scale_x, *scale_y;
} s2d_turn_input;

typedef struct s2d_local_axes {
    float a[S2D_LANES], b[S2D_LANES], c[S2D_LANES], d[S2D_LANES];
} s2d_local_axes;

typedef struct s2d_compose_job {
    uint32_t first; /* the chunk's first slot */
    uint64_t lanes;
    uint64_t turned; /* the lanes that have `locals`; the others keep their axes */
    bool siblings;   /* all 64 lanes have one parent, and all or none are turned */
    /* By lane. */
    const uint32_t *parents;
    const s2d_vec2 *positions;
    const s2d_local_axes *locals;
    /* By slot. */
    const s2d_shape *shapes;
    s2d_vec2 *space_positions;
    s2d_axes *space_axes;
} s2d_compose_job;

typedef struct s2d_composed {
    s2d_box box;   /* around the new positions */
    float stretch; /* the largest |a| + |c| or |b| + |d| of the new axes */
} s2d_composed;

typedef struct s2d_kernels {
    const char *name;
    /* Rotate * Scale for `lanes`, and perhaps for their neighbours. */
    void (*turn)(const s2d_turn_input *input, uint64_t lanes, s2d_local_axes *locals);
    /* Multiplies by the parent's transform, from the lowest lane up, so a parent may be in the same chunk. */
    s2d_composed (*compose)(const s2d_compose_job *job);
    /* Which of 64 points are inside a box, and not on its edge. */
    uint64_t (*inside)(const s2d_vec2 *points, const s2d_box *box);
    /* Which of 64 numbers are at most `limit`. */
    uint64_t (*at_most)(const float *numbers, float limit);
    /* s2d_tint_under() for 64 siblings. */
    void (*tint)(s2d_tint above, const s2d_color *colors, const float *opacities, s2d_tint *tints);
    /* Copies 64 points, and returns which of them differed in any bit. */
    uint64_t (*store_points)(s2d_vec2 *stored, const s2d_vec2 *points);
    bool (*are_finite)(const float *numbers, size_t count);
} s2d_kernels;

/* Plain C that compilers vectorise, for the versions that have none of their own. */
void s2d_tint_plainly(s2d_tint above, const s2d_color *colors, const float *opacities, s2d_tint *tints);
uint64_t s2d_store_points_plainly(s2d_vec2 *stored, const s2d_vec2 *points);

static S2D_INLINE bool s2d_are_finite(const float *numbers, size_t count) {
    uint32_t carries = 0; /* as in s2d_pair_bits_are_finite() */
    for (size_t i = 0; i < count; i++) {
        carries |= (s2d_float_bits(numbers[i]) & 0x7F800000U) + 0x00800000U;
    }
    return carries >> 31 == 0;
}

const s2d_kernels *s2d_scalar_kernels(void);
#if defined(S2D_X86_KERNELS) || defined(S2D_NEON_KERNELS) || defined(__wasm_simd128__)
const s2d_kernels *s2d_float4_kernels(void);
#endif
#ifdef S2D_X86_KERNELS
const s2d_kernels *s2d_avx2_kernels(void);
#endif
/* The fastest that this processor runs. */
const s2d_kernels *s2d_best_kernels(void);
/* Whether S2D_WIDE functions may be called. */
bool s2d_kernels_are_wide(const s2d_kernels *kernels);

/* Rotate * Scale for one node, with the kernels' bits. */
s2d_affine s2d_turn_one(float rotation_x, float rotation_y, float scale_x, float scale_y);

#endif
