/* The kernels for any aarch64. kernels.c says what they compute. None fuses a multiply with an add, which would round
 * differently. */
#include "scene/kernels.h"

#ifdef S2D_NEON_KERNELS
#include <arm_neon.h>

typedef struct sine_cosine {
    float32x4_t sine, cosine;
} sine_cosine;

static inline float32x4_t times_plus(float32x4_t a, float32x4_t b, float c) {
    return vaddq_f32(vmulq_f32(a, b), vdupq_n_f32(c));
}

/* Negates the lanes in which bit 1 of `quarters` is set. */
static inline float32x4_t flip_on_half_turn(float32x4_t value, uint32x4_t quarters) {
    return vbslq_f32(vtstq_u32(quarters, vdupq_n_u32(2)), vnegq_f32(value), value);
}

static inline sine_cosine sine_cosine_of(float32x4_t degrees) {
    const float32x4_t rounded = times_plus(degrees, vdupq_n_f32(1.0F / 90), S2D_ROUNDER);
    const float32x4_t whole = vmulq_n_f32(vsubq_f32(rounded, vdupq_n_f32(S2D_ROUNDER)), 90);
    const float32x4_t x = vmulq_n_f32(vsubq_f32(degrees, whole), (float)S2D_RADIANS_PER_DEGREE);
    const float32x4_t xx = vmulq_f32(x, x);

    float32x4_t sine = times_plus(times_plus(vdupq_n_f32(S2D_SINE_7), xx, S2D_SINE_5), xx, S2D_SINE_3);
    sine = vaddq_f32(vmulq_f32(vmulq_f32(sine, xx), x), x);
    float32x4_t cosine = times_plus(times_plus(vdupq_n_f32(S2D_COSINE_8), xx, S2D_COSINE_6), xx, S2D_COSINE_4);
    cosine = times_plus(times_plus(cosine, xx, S2D_COSINE_2), xx, 1);

    const uint32x4_t quarters = vreinterpretq_u32_f32(rounded), one = vdupq_n_u32(1);
    const uint32x4_t odd = vtstq_u32(quarters, one);
    return (sine_cosine){flip_on_half_turn(vbslq_f32(odd, cosine, sine), quarters),
                         flip_on_half_turn(vbslq_f32(odd, sine, cosine), vaddq_u32(quarters, one))};
}

static inline bool has_huge_angle(float32x4_t x, float32x4_t y) {
    return vmaxvq_f32(vmaxq_f32(vabsq_f32(x), vabsq_f32(y))) > S2D_LARGEST_ANGLE;
}

static void turn(const s2d_turn_input *input, uint64_t lanes, s2d_linear_parts *locals) {
    while (lanes) {
        const uint32_t i = s2d_lowest_bit(lanes) / 4 * 4;
        lanes &= ~s2d_lane_range(i, 4);
        const float32x4_t rotation_x = vld1q_f32(input->rotation_x + i);
        const float32x4_t rotation_y = vld1q_f32(input->rotation_y + i);
        if (has_huge_angle(rotation_x, rotation_y)) {
            s2d_scalar_kernels()->turn(input, lanes | s2d_lane_range(i, 4), locals);
            return;
        }
        const sine_cosine x = sine_cosine_of(rotation_x);
        const sine_cosine y = vminvq_u32(vceqq_f32(rotation_x, rotation_y)) ? x : sine_cosine_of(rotation_y);
        const float32x4_t scale_x = vld1q_f32(input->scale_x + i);
        const float32x4_t scale_y = vld1q_f32(input->scale_y + i);
        vst1q_f32(locals->a + i, vmulq_f32(y.cosine, scale_x));
        vst1q_f32(locals->b + i, vsubq_f32(vdupq_n_f32(0), vmulq_f32(y.sine, scale_x)));
        vst1q_f32(locals->c + i, vmulq_f32(x.sine, scale_y));
        vst1q_f32(locals->d + i, vmulq_f32(x.cosine, scale_y));
    }
}

/* (x, y, x, y) */
static inline float32x4_t twice(float32x2_t pair) {
    return vcombine_f32(pair, pair);
}

static inline float32x2_t combine(float32x2_t x_axis, float x, float32x2_t y_axis, float y) {
    return vadd_f32(vmul_n_f32(x_axis, x), vmul_n_f32(y_axis, y));
}

static s2d_box place(const s2d_place_job *job) {
    const s2d_place_job in = *job;
    float32x4_t low = vdupq_n_f32(INFINITY), high = vdupq_n_f32(-INFINITY);
    S2D_FOR_EACH_LANE (i, 0, in.lanes) {
        const s2d_affine *parent = &in.all_poses[in.parents[i]].transform;
        const float32x2_t parent_x = vld1_f32(&parent->a), parent_y = vld1_f32(&parent->c);
        s2d_old_pose *pose = &in.poses[i];
        float32x2_t x_axis = vld1_f32(&pose->transform.a), y_axis = vld1_f32(&pose->transform.c);
        if (in.turned & s2d_bit_of(i)) {
            x_axis = combine(parent_x, in.locals->a[i], parent_y, in.locals->b[i]);
            y_axis = combine(parent_x, in.locals->c[i], parent_y, in.locals->d[i]);
            vst1q_f32(&pose->transform.a, vcombine_f32(x_axis, y_axis));
        }
        const float32x2_t anchor =
            vadd_f32(combine(parent_x, in.positions[i].x, parent_y, in.positions[i].y), vld1_f32(&parent->tx));
        const float32x2_t origin = vsub_f32(anchor, combine(x_axis, pose->pivot.x, y_axis, pose->pivot.y));
        vst1_f32(&pose->transform.tx, origin);

        const float32x4_t picture = vld1q_f32(&pose->picture.x0);
        const float32x4_t sides = vmulq_f32(twice(x_axis), vtrn1q_f32(picture, picture));
        const float32x4_t bottom = vmulq_laneq_f32(twice(y_axis), picture, 1);
        const float32x4_t top = vmulq_laneq_f32(twice(y_axis), picture, 3);
        const float32x4_t lower = vaddq_f32(vaddq_f32(sides, bottom), twice(origin));
        const float32x4_t upper = vaddq_f32(vaddq_f32(sides, top), twice(origin));
        vst1q_f32(&in.quads[i].at[0].x, lower);
        vst1q_f32(&in.quads[i].at[2].x, upper);
        low = vminnmq_f32(vminnmq_f32(lower, upper), low);
        high = vmaxnmq_f32(vmaxnmq_f32(lower, upper), high);
    }
    s2d_box box;
    vst1q_f32(&box.x0, vcombine_f32(vminnm_f32(vget_low_f32(low), vget_high_f32(low)),
                                    vmaxnm_f32(vget_low_f32(high), vget_high_f32(high))));
    return box;
}

static uint64_t overlap(const s2d_corners *quads, uint64_t lanes, const s2d_box *view) {
    const float32x2_t low = vld1_f32(&view->x0), high = vld1_f32(&view->x1);
    uint64_t seen = 0;
    S2D_FOR_EACH_LANE (i, 0, lanes) {
        const float32x4_t bottom = vld1q_f32(&quads[i].at[0].x), top = vld1q_f32(&quads[i].at[2].x);
        const float32x4_t most = vmaxq_f32(bottom, top), least = vminq_f32(bottom, top);
        const uint32x2_t above = vclt_f32(low, vmax_f32(vget_low_f32(most), vget_high_f32(most)));
        const uint32x2_t below = vclt_f32(vmin_f32(vget_low_f32(least), vget_high_f32(least)), high);
        seen |= (uint64_t)(vget_lane_u64(vreinterpret_u64_u32(vand_u32(above, below)), 0) == UINT64_MAX) << i;
    }
    return seen;
}

const s2d_kernels *s2d_neon_kernels(void) {
    static const s2d_kernels kernels = {"neon", turn, place, overlap};
    return &kernels;
}
#endif
