/* The kernels for SSE2 and NEON. kernels.c says what they compute. */
#include "scene/kernels.h"

#include "base/float4.h"
#include "base/sine.h"

#ifdef S2D_FLOAT4_NAME

/* Plain C in a form that compilers vectorise. */
static void turn_group(const s2d_turn_input *input, uint32_t first, s2d_local_axes *restrict locals) {
    s2d_sine_cosine x[4];
    s2d_sine_cosine y[4];
    const float *rotation_x = input->rotation_x + first;
    const float *rotation_y = input->rotation_y + first;
    int apart = 0;
    for (size_t i = 0; i < 4; i++) {
        x[i] = y[i] = s2d_sine_cosine_of(rotation_x[i]);
        apart |= rotation_x[i] != rotation_y[i];
    }
    for (size_t i = 0; apart && i < 4; i++) {
        y[i] = s2d_sine_cosine_of(rotation_y[i]);
    }
    for (size_t i = 0, lane = first; i < 4; i++, lane++) {
        locals->a[lane] = y[i].cosine * input->scale_x[lane];
        locals->b[lane] = 0 - y[i].sine * input->scale_x[lane];
        locals->c[lane] = x[i].sine * input->scale_y[lane];
        locals->d[lane] = x[i].cosine * input->scale_y[lane];
    }
}

static void turn(const s2d_turn_input *input, uint64_t lanes, s2d_local_axes *locals) {
    while (lanes) {
        const uint32_t i = s2d_lowest_bit(lanes) / 4 * 4;
        const s2d_float4 larger =
            s2d_f4_max(s2d_f4_abs(s2d_f4_load(input->rotation_x + i)), s2d_f4_abs(s2d_f4_load(input->rotation_y + i)));
        if (s2d_f4_less(s2d_f4_splat(S2D_LARGEST_ANGLE), larger)) {
            s2d_scalar_kernels()->turn(input, lanes, locals);
            return;
        }
        turn_group(input, i, locals);
        lanes &= ~s2d_lane_range(i, 4);
    }
}

/* Each holds its pair twice. */
typedef struct affine4 {
    s2d_float4 x_axis, y_axis, origin;
} affine4;

/* For two vectors side by side. */
static inline s2d_float4 apply_axes(const affine4 *m, s2d_float4 xs, s2d_float4 ys) {
    return s2d_f4_add(s2d_f4_mul(m->x_axis, xs), s2d_f4_mul(m->y_axis, ys));
}

static inline affine4 transform_of(const s2d_compose_job *job, uint32_t slot) {
    const s2d_float4 axes = s2d_f4_load(&job->space_axes[slot].a);
    const s2d_float4 shape = s2d_f4_load(&job->shapes[slot].size.x);
    const s2d_float4 pivot = s2d_f4_mul(s2d_f4_zwzw(shape), s2d_f4_xyxy(shape));
    affine4 m = {s2d_f4_xyxy(axes), s2d_f4_zwzw(axes), s2d_f4_load_xyxy(&job->space_positions[slot].x)};
    m.origin = s2d_f4_sub(m.origin, apply_axes(&m, s2d_f4_xxzz(pivot), s2d_f4_yyww(pivot)));
    return m;
}

typedef struct extremes {
    s2d_float4 low, high, stretch;
} extremes;

static inline void compose_axes(const s2d_compose_job *job, const affine4 *parent, uint32_t i, extremes *all) {
    const s2d_local_axes *own = job->locals;
    const s2d_float4 axes = apply_axes(parent, s2d_f4_set(own->a[i], own->a[i], own->c[i], own->c[i]),
                                       s2d_f4_set(own->b[i], own->b[i], own->d[i], own->d[i]));
    const s2d_float4 lengths = s2d_f4_abs(axes);
    s2d_f4_store(&job->space_axes[job->first + i].a, axes);
    all->stretch = s2d_f4_max(s2d_f4_add(s2d_f4_xyxy(lengths), s2d_f4_zwzw(lengths)), all->stretch);
}

static inline s2d_float4 compose_positions(const affine4 *parent, s2d_float4 positions, extremes *all) {
    const s2d_float4 at =
        s2d_f4_add(apply_axes(parent, s2d_f4_xxzz(positions), s2d_f4_yyww(positions)), parent->origin);
    all->low = s2d_f4_min(at, all->low);
    all->high = s2d_f4_max(at, all->high);
    return at;
}

static s2d_composed compose(const s2d_compose_job *job) {
    const s2d_compose_job in = *job;
    s2d_vec2 *out = in.space_positions + in.first;
    extremes all = {s2d_f4_splat(INFINITY), s2d_f4_splat(-INFINITY), s2d_f4_splat(0)};
    if (in.siblings) {
        const affine4 parent = transform_of(&in, in.parents[0]);
        for (uint32_t i = 0; i < S2D_LANES; i += 2) {
            s2d_f4_store(&out[i].x, compose_positions(&parent, s2d_f4_load(&in.positions[i].x), &all));
        }
        for (uint32_t i = 0; in.turned && i < S2D_LANES; i++) {
            compose_axes(&in, &parent, i, &all);
        }
    }
    S2D_FOR_EACH_LANE (i, 0, in.siblings ? 0 : in.lanes) {
        const affine4 parent = transform_of(&in, in.parents[i]);
        if (in.turned >> i & 1) {
            compose_axes(&in, &parent, i, &all);
        }
        s2d_f4_store_xy(&out[i].x, compose_positions(&parent, s2d_f4_load_xyxy(&in.positions[i].x), &all));
    }
    s2d_composed result;
    float stretch[2];
    s2d_f4_store_xy(&result.box.x0, s2d_f4_min(all.low, s2d_f4_zwzw(all.low)));
    s2d_f4_store_xy(&result.box.x1, s2d_f4_max(all.high, s2d_f4_zwzw(all.high)));
    s2d_f4_store_xy(stretch, all.stretch);
    result.stretch = s2d_max(stretch[0], stretch[1]);
    return result;
}

static uint64_t inside(const s2d_vec2 *points, const s2d_box *box) {
    const s2d_float4 low = s2d_f4_load_xyxy(&box->x0);
    const s2d_float4 high = s2d_f4_load_xyxy(&box->x1);
    uint64_t lanes = 0;
    for (uint32_t i = 0; i < S2D_LANES; i += 2) {
        const s2d_float4 pair = s2d_f4_load(&points[i].x);
        const unsigned axes = s2d_f4_less(low, pair) & s2d_f4_less(pair, high);
        const unsigned both = axes & axes >> 1;
        lanes |= (uint64_t)((both & 1) | (both >> 1 & 2)) << i;
    }
    return lanes;
}

static uint64_t at_most(const float *numbers, float limit) {
    uint64_t lanes = 0;
    for (uint32_t i = 0; i < S2D_LANES; i += 4) {
        lanes |= (uint64_t)s2d_f4_at_most(s2d_f4_load(numbers + i), s2d_f4_splat(limit)) << i;
    }
    return lanes;
}

static bool are_finite(const float *numbers, size_t count) {
    return s2d_are_finite(numbers, count);
}

const s2d_kernels *s2d_float4_kernels(void) {
    static const s2d_kernels kernels = {S2D_FLOAT4_NAME,          turn,      compose, inside, at_most, s2d_tint_plainly,
                                        s2d_store_points_plainly, are_finite};
    return &kernels;
}

#endif
