/* The kernels for AVX2, where a quad is one register. kernels.c says what they compute. */
#include "scene/kernels.h"

#ifdef S2D_X86_KERNELS
#include <immintrin.h>
#include <string.h>

#ifdef __GNUC__
#define AVX2 __attribute__((target("avx2")))
#else
#define AVX2
#endif

typedef struct sine_cosine {
    __m256 sine, cosine;
} sine_cosine;

AVX2 static inline __m256 all(float value) {
    return _mm256_set1_ps(value);
}

AVX2 static inline __m256 times_plus(__m256 a, __m256 b, float c) {
    return _mm256_add_ps(_mm256_mul_ps(a, b), all(c));
}

/* Bit 1 of each lane, as a sign bit. */
AVX2 static inline __m256 sign_of_half_turn(__m256i quarters) {
    return _mm256_castsi256_ps(_mm256_slli_epi32(_mm256_srli_epi32(quarters, 1), 31));
}

AVX2 static inline sine_cosine sine_cosine_of(__m256 degrees) {
    const __m256 rounded = times_plus(degrees, all(1.0F / 90), S2D_ROUNDER);
    const __m256 whole = _mm256_mul_ps(_mm256_sub_ps(rounded, all(S2D_ROUNDER)), all(90));
    const __m256 x = _mm256_mul_ps(_mm256_sub_ps(degrees, whole), all((float)S2D_RADIANS_PER_DEGREE));
    const __m256 xx = _mm256_mul_ps(x, x);

    __m256 sine = times_plus(times_plus(all(S2D_SINE_7), xx, S2D_SINE_5), xx, S2D_SINE_3);
    sine = _mm256_add_ps(_mm256_mul_ps(_mm256_mul_ps(sine, xx), x), x);
    __m256 cosine = times_plus(times_plus(all(S2D_COSINE_8), xx, S2D_COSINE_6), xx, S2D_COSINE_4);
    cosine = times_plus(times_plus(cosine, xx, S2D_COSINE_2), xx, 1);

    const __m256i quarters = _mm256_castps_si256(rounded);
    const __m256 odd = _mm256_castsi256_ps(_mm256_slli_epi32(quarters, 31));
    const __m256i next = _mm256_add_epi32(quarters, _mm256_set1_epi32(1));
    return (sine_cosine){_mm256_xor_ps(_mm256_blendv_ps(sine, cosine, odd), sign_of_half_turn(quarters)),
                         _mm256_xor_ps(_mm256_blendv_ps(cosine, sine, odd), sign_of_half_turn(next))};
}

AVX2 static inline bool has_huge_angle(__m256 x, __m256 y) {
    const __m256 larger = _mm256_max_ps(_mm256_andnot_ps(all(-0.0F), x), _mm256_andnot_ps(all(-0.0F), y));
    return _mm256_movemask_ps(_mm256_cmp_ps(larger, all(S2D_LARGEST_ANGLE), _CMP_GT_OQ)) != 0;
}

AVX2 static void turn(const s2d_turn_input *input, uint64_t lanes, s2d_linear_parts *locals) {
    while (lanes) {
        const uint32_t i = s2d_lowest_bit(lanes) / 8 * 8;
        lanes &= ~s2d_lane_range(i, 8);
        const __m256 rotation_x = _mm256_loadu_ps(input->rotation_x + i);
        const __m256 rotation_y = _mm256_loadu_ps(input->rotation_y + i);
        if (has_huge_angle(rotation_x, rotation_y)) {
            s2d_scalar_kernels()->turn(input, lanes | s2d_lane_range(i, 8), locals);
            return;
        }
        const bool apart = _mm256_movemask_ps(_mm256_cmp_ps(rotation_x, rotation_y, _CMP_NEQ_UQ)) != 0;
        const sine_cosine x = sine_cosine_of(rotation_x);
        const sine_cosine y = apart ? sine_cosine_of(rotation_y) : x;
        const __m256 scale_x = _mm256_loadu_ps(input->scale_x + i);
        const __m256 scale_y = _mm256_loadu_ps(input->scale_y + i);
        _mm256_storeu_ps(locals->a + i, _mm256_mul_ps(y.cosine, scale_x));
        _mm256_storeu_ps(locals->b + i, _mm256_sub_ps(_mm256_setzero_ps(), _mm256_mul_ps(y.sine, scale_x)));
        _mm256_storeu_ps(locals->c + i, _mm256_mul_ps(x.sine, scale_y));
        _mm256_storeu_ps(locals->d + i, _mm256_mul_ps(x.cosine, scale_y));
    }
}

/* (x, y) four times. */
AVX2 static inline __m256 load_pair(const float *pair) {
    double bits = 0;
    memcpy(&bits, pair, sizeof bits);
    return _mm256_castpd_ps(_mm256_set1_pd(bits));
}

AVX2 static inline __m256 combine(__m256 x_axis, __m256 x, __m256 y_axis, __m256 y) {
    return _mm256_add_ps(_mm256_mul_ps(x_axis, x), _mm256_mul_ps(y_axis, y));
}

typedef struct wide_affine {
    __m256 x_axis, y_axis, origin;
} wide_affine;

AVX2 static inline wide_affine load_affine(const s2d_affine *m) {
    return (wide_affine){load_pair(&m->a), load_pair(&m->c), load_pair(&m->tx)};
}

AVX2 static S2D_INLINE __m256 place_lane(const s2d_place_job *in, uint32_t i, bool turned, wide_affine parent) {
    s2d_old_pose *pose = &in->poses[i];
    __m256 x_axis = load_pair(&pose->transform.a);
    __m256 y_axis = load_pair(&pose->transform.c);
    if (turned) {
        x_axis = combine(parent.x_axis, all(in->locals->a[i]), parent.y_axis, all(in->locals->b[i]));
        y_axis = combine(parent.x_axis, all(in->locals->c[i]), parent.y_axis, all(in->locals->d[i]));
        _mm_storel_pi((__m64 *)&pose->transform.a, _mm256_castps256_ps128(x_axis));
        _mm_storel_pi((__m64 *)&pose->transform.c, _mm256_castps256_ps128(y_axis));
    }
    __m256 origin = combine(parent.x_axis, all(in->positions[i].x), parent.y_axis, all(in->positions[i].y));
    origin = _mm256_sub_ps(_mm256_add_ps(origin, parent.origin),
                           combine(x_axis, all(pose->pivot.x), y_axis, all(pose->pivot.y)));
    _mm_storel_pi((__m64 *)&pose->transform.tx, _mm256_castps256_ps128(origin));

    const __m256 picture = _mm256_broadcast_ps((const __m128 *)&pose->picture);
    const __m256 x = _mm256_permutevar_ps(picture, _mm256_setr_epi32(0, 0, 2, 2, 0, 0, 2, 2));
    const __m256 y = _mm256_permutevar_ps(picture, _mm256_setr_epi32(1, 1, 1, 1, 3, 3, 3, 3));
    const __m256 corners = _mm256_add_ps(combine(x_axis, x, y_axis, y), origin);
    _mm256_storeu_ps(&in->quads[i].at[0].x, corners);
    return corners;
}

AVX2 static inline s2d_box box_of(__m256 lows, __m256 highs) {
    const __m128 low = _mm_min_ps(_mm256_castps256_ps128(lows), _mm256_extractf128_ps(lows, 1));
    const __m128 high = _mm_max_ps(_mm256_castps256_ps128(highs), _mm256_extractf128_ps(highs, 1));
    s2d_box box;
    _mm_storeu_ps(&box.x0,
                  _mm_movelh_ps(_mm_min_ps(low, _mm_movehl_ps(low, low)), _mm_max_ps(high, _mm_movehl_ps(high, high))));
    return box;
}

static inline bool are_siblings(const uint32_t *parents) {
    uint32_t differences = 0;
    for (uint32_t i = 0; i < S2D_LANES; i++) {
        differences |= parents[i] ^ parents[0];
    }
    return differences == 0;
}

/* A whole chunk of a crowd. The next chunk is likely to be one too, so it is fetched meanwhile. */
AVX2 static S2D_INLINE s2d_box place_siblings(const s2d_place_job *in, bool turned) {
    const wide_affine parent = load_affine(&in->all_poses[in->parents[0]].transform);
    __m256 low = all(INFINITY);
    __m256 high = all(-INFINITY);
    for (uint32_t i = 0; i < S2D_LANES; i++) {
        S2D_PREFETCH(in->poses + in->ahead + i);
        S2D_PREFETCH(in->quads + in->ahead + i);
        const __m256 corners = place_lane(in, i, turned, parent);
        low = _mm256_min_ps(corners, low);
        high = _mm256_max_ps(corners, high);
    }
    return box_of(low, high);
}

AVX2 static s2d_box place(const s2d_place_job *job) {
    const s2d_place_job in = *job;
    if (in.lanes == UINT64_MAX && (in.turned == 0 || in.turned == UINT64_MAX) && are_siblings(in.parents)) {
        return in.turned ? place_siblings(&in, true) : place_siblings(&in, false);
    }
    __m256 low = all(INFINITY);
    __m256 high = all(-INFINITY);
    S2D_FOR_EACH_LANE (i, 0, in.lanes) {
        S2D_PREFETCH(in.poses + in.ahead + i);
        S2D_PREFETCH(in.quads + in.ahead + i);
        const __m256 corners =
            place_lane(&in, i, in.turned >> i & 1, load_affine(&in.all_poses[in.parents[i]].transform));
        low = _mm256_min_ps(corners, low);
        high = _mm256_max_ps(corners, high);
    }
    return box_of(low, high);
}

AVX2 static uint64_t overlap(const s2d_corners *quads, uint64_t lanes, const s2d_box *view) {
    const __m256 low = load_pair(&view->x0);
    const __m256 high = load_pair(&view->x1);
    uint64_t seen = 0;
    S2D_FOR_EACH_LANE (i, 0, lanes) {
        const __m256 corners = _mm256_loadu_ps(&quads[i].at[0].x);
        const __m256 above = _mm256_cmp_ps(low, corners, _CMP_LT_OQ);
        const __m256 below = _mm256_cmp_ps(corners, high, _CMP_LT_OQ);
        const int sides =
            _mm256_movemask_ps(_mm256_or_ps(_mm256_unpacklo_ps(above, below), _mm256_unpackhi_ps(above, below)));
        seen |= (uint64_t)(((sides | sides >> 4) & 0xF) == 0xF) << i;
    }
    return seen;
}

const s2d_kernels *s2d_avx2_kernels(void) {
    static const s2d_kernels kernels = {"avx2", turn, place, overlap};
    return &kernels;
}
#endif
