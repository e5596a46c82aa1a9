/* The scalar kernels, which define what the vector ones compute, and the choice between them. */
#include "scene/kernels.h"

#include "base/sine.h"
#include "platform/cpu.h"

static s2d_sine_cosine sine_cosine_of(float degrees) {
    return s2d_sine_cosine_of(fabsf(degrees) > S2D_LARGEST_ANGLE ? fmodf(degrees, 360) : degrees);
}

s2d_affine s2d_turn_one(float rotation_x, float rotation_y, float scale_x, float scale_y) {
    const s2d_sine_cosine x = sine_cosine_of(rotation_x);
    const s2d_sine_cosine y = rotation_x == rotation_y ? x : sine_cosine_of(rotation_y);
    return (s2d_affine){y.cosine * scale_x, 0 - y.sine * scale_x, x.sine * scale_y, x.cosine * scale_y, 0, 0};
}

static void turn(const s2d_turn_input *input, uint64_t lanes, s2d_local_axes *locals) {
    S2D_FOR_EACH_LANE (i, 0, lanes) {
        const s2d_affine m =
            s2d_turn_one(input->rotation_x[i], input->rotation_y[i], input->scale_x[i], input->scale_y[i]);
        locals->a[i] = m.a;
        locals->b[i] = m.b;
        locals->c[i] = m.c;
        locals->d[i] = m.d;
    }
}

static s2d_composed compose(const s2d_compose_job *job) {
    s2d_composed all = {S2D_EMPTY_BOX, 0};
    const s2d_local_axes *own = job->locals;
    S2D_FOR_EACH_LANE (i, 0, job->lanes) {
        const uint32_t parent = job->parents[i];
        const s2d_affine m =
            s2d_make_transform(job->space_axes[parent], job->space_positions[parent], job->shapes[parent]);
        if (job->turned & s2d_bit_of(i)) {
            const s2d_axes axes = s2d_compose_axes(&m, (s2d_axes){own->a[i], own->b[i], own->c[i], own->d[i]});
            job->space_axes[job->first + i] = axes;
            all.stretch = s2d_max(fabsf(axes.a) + fabsf(axes.c), s2d_max(fabsf(axes.b) + fabsf(axes.d), all.stretch));
        }
        const s2d_vec2 at = s2d_transform_point(&m, job->positions[i].x, job->positions[i].y);
        job->space_positions[job->first + i] = at;
        all.box = s2d_box_union((s2d_box){at.x, at.y, at.x, at.y}, all.box);
    }
    return all;
}

static uint64_t inside(const s2d_vec2 *points, const s2d_box *box) {
    uint64_t lanes = 0;
    for (uint32_t i = 0; i < S2D_LANES; i++) {
        lanes |= (uint64_t)s2d_box_overlaps((s2d_box){points[i].x, points[i].y, points[i].x, points[i].y}, *box) << i;
    }
    return lanes;
}

static uint64_t at_most(const float *numbers, float limit) {
    uint64_t lanes = 0;
    for (uint32_t i = 0; i < S2D_LANES; i++) {
        lanes |= (uint64_t)(numbers[i] <= limit) << i;
    }
    return lanes;
}

void s2d_tint_plainly(s2d_tint above, const s2d_color *colors, const float *opacities, s2d_tint *tints) {
    for (uint32_t i = 0; i < S2D_LANES; i++) {
        tints[i] = s2d_tint_under(above, colors[i], opacities[i]);
    }
}

uint64_t s2d_store_points_plainly(s2d_vec2 *stored, const s2d_vec2 *points) {
    uint32_t same = 0; /* usually none is */
    for (uint32_t i = 0; i < S2D_LANES; i++) {
        same |= (uint32_t)(stored[i].x == points[i].x) & (uint32_t)(stored[i].y == points[i].y);
    }
    uint64_t changed = UINT64_MAX;
    for (uint32_t i = 0; same && i < S2D_LANES; i++) {
        changed ^= (uint64_t)(s2d_pair_bits(&stored[i]) == s2d_pair_bits(&points[i])) << i;
    }
    memcpy(stored, points, S2D_LANES * sizeof *stored);
    return changed;
}

static bool are_finite(const float *numbers, size_t count) {
    return s2d_are_finite(numbers, count);
}

const s2d_kernels *s2d_scalar_kernels(void) {
    static const s2d_kernels kernels = {
        "scalar", turn, compose, inside, at_most, s2d_tint_plainly, s2d_store_points_plainly, are_finite};
    return &kernels;
}

const s2d_kernels *s2d_best_kernels(void) {
#ifdef S2D_X86_KERNELS
    return s2d_cpu_has_avx2() ? s2d_avx2_kernels() : s2d_float4_kernels();
#elif defined(S2D_NEON_KERNELS) || defined(__wasm_simd128__)
    return s2d_float4_kernels();
#else
    return s2d_scalar_kernels();
#endif
}

bool s2d_kernels_are_wide(const s2d_kernels *kernels) {
#ifdef S2D_X86_KERNELS
    return kernels == s2d_avx2_kernels();
#else
    (void)kernels;
    return false;
#endif
}
