/* The scalar kernels, which define what the vector ones compute, and the choice between them. */
#include "scene/kernels.h"

#include "platform/cpu.h"
#include "scene/sine.h"

static s2d_sine_cosine sine_cosine_of(float degrees) {
    return s2d_sine_cosine_of(fabsf(degrees) > S2D_LARGEST_ANGLE ? fmodf(degrees, 360) : degrees);
}

s2d_affine s2d_turn_one(float rotation_x, float rotation_y, float scale_x, float scale_y) {
    const s2d_sine_cosine x = sine_cosine_of(rotation_x);
    const s2d_sine_cosine y = rotation_x == rotation_y ? x : sine_cosine_of(rotation_y);
    return (s2d_affine){y.cosine * scale_x, 0 - y.sine * scale_x, x.sine * scale_y, x.cosine * scale_y, 0, 0};
}

static void turn(const s2d_turn_input *input, uint64_t lanes, s2d_linear_parts *locals) {
    S2D_FOR_EACH_LANE (i, 0, lanes) {
        const s2d_affine m =
            s2d_turn_one(input->rotation_x[i], input->rotation_y[i], input->scale_x[i], input->scale_y[i]);
        locals->a[i] = m.a;
        locals->b[i] = m.b;
        locals->c[i] = m.c;
        locals->d[i] = m.d;
    }
}

static s2d_box place(const s2d_place_job *job) {
    s2d_box all = S2D_EMPTY_BOX;
    const s2d_linear_parts *locals = job->locals;
    S2D_FOR_EACH_LANE (i, 0, job->lanes) {
        const s2d_affine parent = job->all_poses[job->parents[i]].transform;
        s2d_old_pose *pose = &job->poses[i];
        s2d_affine m = pose->transform;
        if (job->turned & s2d_bit_of(i)) {
            m.a = parent.a * locals->a[i] + parent.c * locals->b[i];
            m.b = parent.b * locals->a[i] + parent.d * locals->b[i];
            m.c = parent.a * locals->c[i] + parent.c * locals->d[i];
            m.d = parent.b * locals->c[i] + parent.d * locals->d[i];
        }
        const s2d_vec2 anchor = s2d_transform_point(&parent, job->positions[i].x, job->positions[i].y);
        m.tx = anchor.x - (m.a * pose->pivot.x + m.c * pose->pivot.y);
        m.ty = anchor.y - (m.b * pose->pivot.x + m.d * pose->pivot.y);
        pose->transform = m;
        job->quads[i] = s2d_box_corners(&m, pose->picture);
        all = s2d_box_union(s2d_corners_box(&job->quads[i]), all);
    }
    return all;
}

static uint64_t overlap(const s2d_corners *quads, uint64_t lanes, const s2d_box *view) {
    uint64_t seen = 0;
    S2D_FOR_EACH_LANE (i, 0, lanes) {
        seen |= (uint64_t)s2d_box_overlaps(s2d_corners_box(&quads[i]), *view) << i;
    }
    return seen;
}

const s2d_kernels *s2d_scalar_kernels(void) {
    static const s2d_kernels kernels = {"scalar", turn, place, overlap};
    return &kernels;
}

const s2d_kernels *s2d_best_kernels(void) {
#ifdef S2D_X86_KERNELS
    return s2d_cpu_has_avx2() ? s2d_avx2_kernels() : s2d_sse2_kernels();
#elif defined(S2D_NEON_KERNELS)
    return s2d_neon_kernels();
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
