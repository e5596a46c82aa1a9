/* The loops that run for every changed node, a chunk of 64 at a time. Each has a scalar twin, and every version does
 * the same operations in the same order, so all give the same bits. */
#ifndef S2D_SCENE_KERNELS_H
#define S2D_SCENE_KERNELS_H

#include "base/slot_set.h"
#include "scene/quad.h"

#if defined(__x86_64__) || defined(_M_X64)
#define S2D_X86_KERNELS
#elif defined(__aarch64__) || defined(_M_ARM64)
#define S2D_NEON_KERNELS
#endif

/* What placing a node reads and writes, together in memory. */
typedef struct s2d_old_pose {
    s2d_affine transform; /* from the node to its space */
    s2d_vec2 pivot;       /* anchor * size */
    s2d_box picture;      /* what it draws, in its own coordinates */
} s2d_old_pose;

/* The first lane of a chunk in each column. */
typedef struct s2d_turn_input {
    const float *rotation_x, *rotation_y, *scale_x, *scale_y;
} s2d_turn_input;

typedef struct s2d_linear_parts {
    float a[S2D_LANES], b[S2D_LANES], c[S2D_LANES], d[S2D_LANES];
} s2d_linear_parts;

typedef struct s2d_place_job {
    uint64_t lanes;
    uint64_t turned;               /* the lanes that have `locals`; the others keep their a, b, c and d */
    const s2d_old_pose *all_poses; /* by slot; the rest are by lane */
    const uint32_t *parents;
    const s2d_vec2 *positions;
    const s2d_linear_parts *locals;
    s2d_old_pose *poses;
    s2d_corners *quads;
    uint32_t ahead; /* lanes from each pose and quad to one that is worth fetching, or 0 */
} s2d_place_job;

typedef struct s2d_kernels {
    const char *name;
    /* Rotate * Scale for `lanes`, and perhaps for their neighbours. */
    void (*turn)(const s2d_turn_input *input, uint64_t lanes, s2d_linear_parts *locals);
    /* Composes with the parent and writes the quad, from the lowest lane, so a parent may be in the same chunk.
     * Returns the box around those quads. */
    s2d_box (*place)(const s2d_place_job *job);
    /* The lanes whose quad's box overlaps `view`. */
    uint64_t (*overlap)(const s2d_corners *quads, uint64_t lanes, const s2d_box *view);
} s2d_kernels;

const s2d_kernels *s2d_scalar_kernels(void);
#ifdef S2D_X86_KERNELS
const s2d_kernels *s2d_sse2_kernels(void);
const s2d_kernels *s2d_avx2_kernels(void);
#elif defined(S2D_NEON_KERNELS)
const s2d_kernels *s2d_neon_kernels(void);
#endif
/* The fastest that this processor runs. */
const s2d_kernels *s2d_best_kernels(void);

/* A function marked S2D_WIDE is compiled for AVX2, with what it inlines. Call it only where the kernels are wide. */
#if defined(S2D_X86_KERNELS) && defined(__GNUC__)
#define S2D_WIDE __attribute__((target("avx2")))
#else
#define S2D_WIDE
#endif
bool s2d_kernels_are_wide(const s2d_kernels *kernels);

/* Rotate * Scale for one node, with the kernels' bits. */
s2d_affine s2d_turn_one(float rotation_x, float rotation_y, float scale_x, float scale_y);

/* An angle is reduced in degrees, where that is exact, so right angles give exactly 0 and 1. Minimax polynomials then
 * cover +-45 degrees to a float's last bit. Past the largest angle that fails, and only the scalar kernel, with
 * fmodf(), will do. */
#define S2D_LARGEST_ANGLE 16777216.0F
#define S2D_ROUNDER 12582912.0F /* adding 1.5 * 2^23 rounds to a whole number, whose low bits can then be read */
#define S2D_SINE_3 (-1.6666654611e-1F)
#define S2D_SINE_5 8.3321608736e-3F
#define S2D_SINE_7 (-1.9515295891e-4F)
#define S2D_COSINE_2 (-0.5F)
#define S2D_COSINE_4 4.166664568298827e-2F
#define S2D_COSINE_6 (-1.388731625493765e-3F)
#define S2D_COSINE_8 2.443315711809948e-5F

#endif
