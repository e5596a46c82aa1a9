/* The kernels for AVX2. kernels.c says what they compute. */
#include "scene/kernels.h"

#include "base/sine.h"

#ifdef S2D_X86_KERNELS
#include <immintrin.h>

typedef struct sine_cosine {
    __m256 sine, cosine;
} sine_cosine;

S2D_WIDE static inline __m256 all(float value) {
    return _mm256_set1_ps(value);
}

S2D_WIDE static inline __m256 times_plus(__m256 a, __m256 b, float c) {
    return _mm256_add_ps(_mm256_mul_ps(a, b), all(c));
}

/* Bit 1 of each lane, as a sign bit. */
S2D_WIDE static inline __m256 sign_of_half_turn(__m256i quarters) {
    return _mm256_castsi256_ps(_mm256_slli_epi32(_mm256_srli_epi32(quarters, 1), 31));
}

S2D_WIDE static inline sine_cosine sine_cosine_of(__m256 degrees) {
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

S2D_WIDE static inline bool has_huge_angle(__m256 x, __m256 y) {
    const __m256 larger = _mm256_max_ps(_mm256_andnot_ps(all(-0.0F), x), _mm256_andnot_ps(all(-0.0F), y));
    return _mm256_movemask_ps(_mm256_cmp_ps(larger, all(S2D_LARGEST_ANGLE), _CMP_GT_OQ)) != 0;
}

S2D_WIDE static void turn(const s2d_turn_input *input, uint64_t lanes, s2d_local_axes *locals) {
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

S2D_WIDE static inline __m256 pairs(float x, float y) {
    return _mm256_setr_ps(x, y, x, y, x, y, x, y);
}

S2D_WIDE static inline __m256 combine(__m256 x_axis, __m256 x, __m256 y_axis, __m256 y) {
    return _mm256_add_ps(_mm256_mul_ps(x_axis, x), _mm256_mul_ps(y_axis, y));
}

S2D_WIDE static inline __m256 sum_of_lengths(__m256 a, __m256 b) {
    return _mm256_add_ps(_mm256_andnot_ps(all(-0.0F), a), _mm256_andnot_ps(all(-0.0F), b));
}

/* The least and the greatest of four pairs. */
S2D_WIDE static inline s2d_box box_of(__m256 lows, __m256 highs) {
    const __m128 low = _mm_min_ps(_mm256_castps256_ps128(lows), _mm256_extractf128_ps(lows, 1));
    const __m128 high = _mm_max_ps(_mm256_castps256_ps128(highs), _mm256_extractf128_ps(highs, 1));
    s2d_box box;
    _mm_storeu_ps(&box.x0,
                  _mm_movelh_ps(_mm_min_ps(low, _mm_movehl_ps(low, low)), _mm_max_ps(high, _mm_movehl_ps(high, high))));
    return box;
}

/* A transpose of 8 lanes. Midway, each register has the axes of lanes k and k + 4. */
S2D_WIDE static inline void store_axes(s2d_axes *axes, __m256 a, __m256 b, __m256 c, __m256 d) {
    const __m256 x_axes[2] = {_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b)};
    const __m256 y_axes[2] = {_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d)};
    for (size_t half = 0; half < 2; half++) {
        const __m256 even = _mm256_shuffle_ps(x_axes[half], y_axes[half], _MM_SHUFFLE(1, 0, 1, 0));
        const __m256 odd = _mm256_shuffle_ps(x_axes[half], y_axes[half], _MM_SHUFFLE(3, 2, 3, 2));
        _mm256_storeu_ps(&axes[2 * half].a, _mm256_permute2f128_ps(even, odd, 0x20));
        _mm256_storeu_ps(&axes[2 * half + 4].a, _mm256_permute2f128_ps(even, odd, 0x31));
    }
}

/* Returns their stretch. */
S2D_WIDE static float compose_axes(const s2d_affine *m, const s2d_local_axes *own, s2d_axes *axes) {
    __m256 most = all(0);
    for (uint32_t i = 0; i < S2D_LANES; i += 8) {
        const __m256 a = combine(all(m->a), _mm256_loadu_ps(own->a + i), all(m->c), _mm256_loadu_ps(own->b + i));
        const __m256 b = combine(all(m->b), _mm256_loadu_ps(own->a + i), all(m->d), _mm256_loadu_ps(own->b + i));
        const __m256 c = combine(all(m->a), _mm256_loadu_ps(own->c + i), all(m->c), _mm256_loadu_ps(own->d + i));
        const __m256 d = combine(all(m->b), _mm256_loadu_ps(own->c + i), all(m->d), _mm256_loadu_ps(own->d + i));
        most = _mm256_max_ps(sum_of_lengths(a, c), _mm256_max_ps(sum_of_lengths(b, d), most));
        store_axes(axes + i, a, b, c, d);
    }
    const s2d_box box = box_of(most, most);
    return s2d_max(box.x1, box.y1);
}

S2D_WIDE static inline __m128 load_twice(const float *pair) {
    return _mm_castpd_ps(_mm_movedup_pd(_mm_castsi128_pd(_mm_loadl_epi64((const __m128i *)pair))));
}

/* For two vectors side by side. */
S2D_WIDE static inline __m128 apply_axes(__m128 x_axis, __m128 y_axis, __m128 vectors) {
    return _mm_add_ps(_mm_mul_ps(x_axis, _mm_moveldup_ps(vectors)), _mm_mul_ps(y_axis, _mm_movehdup_ps(vectors)));
}

S2D_WIDE static s2d_composed compose_each(const s2d_compose_job *job) {
    s2d_axes locals[S2D_LANES];
    for (uint64_t left = job->turned; left;) {
        const uint32_t i = s2d_lowest_bit(left) / 8 * 8;
        const s2d_local_axes *own = job->locals;
        store_axes(locals + i, _mm256_loadu_ps(own->a + i), _mm256_loadu_ps(own->b + i), _mm256_loadu_ps(own->c + i),
                   _mm256_loadu_ps(own->d + i));
        left &= ~s2d_lane_range(i, 8);
    }
    const uint32_t *parents = job->parents;
    const s2d_shape *shapes = job->shapes;
    const s2d_vec2 *own_positions = job->positions;
    s2d_vec2 *positions = job->space_positions;
    s2d_axes *axes = job->space_axes;
    const uint64_t turned = job->turned;
    const size_t first = job->first;
    __m128 low = _mm_set1_ps(INFINITY);
    __m128 high = _mm_set1_ps(-INFINITY);
    __m128 stretch = _mm_setzero_ps();
    S2D_FOR_EACH_LANE (i, 0, job->lanes) {
        const uint32_t parent = parents[i];
        const __m128 x_axis = load_twice(&axes[parent].a);
        const __m128 y_axis = load_twice(&axes[parent].c);
        const __m128 pivot = _mm_mul_ps(load_twice(&shapes[parent].anchor.x), load_twice(&shapes[parent].size.x));
        const __m128 origin = _mm_sub_ps(load_twice(&positions[parent].x), apply_axes(x_axis, y_axis, pivot));
        const __m128 at = _mm_add_ps(apply_axes(x_axis, y_axis, load_twice(&own_positions[i].x)), origin);
        _mm_storel_pi((__m64 *)&positions[first + i], at);
        low = _mm_min_ps(at, low);
        high = _mm_max_ps(at, high);
        if (turned >> i & 1) {
            const __m128 own = apply_axes(x_axis, y_axis, _mm_loadu_ps(&locals[i].a));
            const __m128 lengths = _mm_andnot_ps(_mm_set1_ps(-0.0F), own);
            _mm_storeu_ps(&axes[first + i].a, own);
            stretch = _mm_max_ps(_mm_add_ps(lengths, _mm_movehl_ps(lengths, lengths)), stretch);
        }
    }
    s2d_composed result = {.stretch = s2d_max(_mm_cvtss_f32(stretch), _mm_cvtss_f32(_mm_movehdup_ps(stretch)))};
    _mm_storeu_ps(&result.box.x0, _mm_movelh_ps(low, high));
    return result;
}

S2D_WIDE static s2d_composed compose(const s2d_compose_job *job) {
    if (!job->siblings) {
        return compose_each(job);
    }
    const uint32_t parent = job->parents[0];
    const s2d_affine m = s2d_make_transform(job->space_axes[parent], job->space_positions[parent], job->shapes[parent]);
    const s2d_vec2 *positions = job->positions;
    s2d_vec2 *out = job->space_positions + job->first;
    __m256 low = all(INFINITY);
    __m256 high = all(-INFINITY);
    for (uint32_t i = 0; i < S2D_LANES; i += 4) {
        const __m256 own = _mm256_loadu_ps(&positions[i].x);
        const __m256 at =
            _mm256_add_ps(combine(pairs(m.a, m.b), _mm256_moveldup_ps(own), pairs(m.c, m.d), _mm256_movehdup_ps(own)),
                          pairs(m.tx, m.ty));
        _mm256_storeu_ps(&out[i].x, at);
        low = _mm256_min_ps(at, low);
        high = _mm256_max_ps(at, high);
    }
    return (s2d_composed){box_of(low, high),
                          job->turned ? compose_axes(&m, job->locals, job->space_axes + job->first) : 0};
}

S2D_WIDE static uint64_t inside(const s2d_vec2 *points, const s2d_box *box) {
    uint64_t lanes = 0;
    for (uint32_t i = 0; i < S2D_LANES; i += 4) {
        const __m256 at = _mm256_loadu_ps(&points[i].x);
        const __m256 axes = _mm256_and_ps(_mm256_cmp_ps(pairs(box->x0, box->y0), at, _CMP_LT_OQ),
                                          _mm256_cmp_ps(at, pairs(box->x1, box->y1), _CMP_LT_OQ));
        lanes |= (uint64_t)_mm256_movemask_pd(_mm256_castps_pd(_mm256_and_ps(axes, _mm256_moveldup_ps(axes)))) << i;
    }
    return lanes;
}

S2D_WIDE static uint64_t at_most(const float *numbers, float limit) {
    uint64_t lanes = 0;
    for (uint32_t i = 0; i < S2D_LANES; i += 8) {
        lanes |= (uint64_t)_mm256_movemask_ps(_mm256_cmp_ps(_mm256_loadu_ps(numbers + i), all(limit), _CMP_LE_OQ)) << i;
    }
    return lanes;
}

/* s2d_scale_channel(), by the byte at `shift`. The quotient is never so near a whole number that floats miss it. */
S2D_WIDE static inline __m256i scale_channel(uint16_t wide, __m256i colors, int shift) {
    const __m256i bytes = _mm256_and_si256(_mm256_srli_epi32(colors, shift), _mm256_set1_epi32(UINT8_MAX));
    return _mm256_cvttps_epi32(_mm256_div_ps(times_plus(_mm256_cvtepi32_ps(bytes), all(wide), 127), all(255)));
}

S2D_WIDE static void tint(s2d_tint above, const s2d_color *colors, const float *opacities, s2d_tint *tints) {
    for (uint32_t i = 0; i < S2D_LANES; i += 8) {
        const __m256i own = _mm256_loadu_si256((const __m256i *)(colors + i));
        __m256i red_green = _mm256_set1_epi32((int)(above.r | (uint32_t)above.g << 16));
        __m256i blue = _mm256_set1_epi32(above.b);
        __m256 alpha = all(above.a);
        if (!_mm256_testc_si256(own, _mm256_set1_epi32(-1))) {
            red_green =
                _mm256_or_si256(scale_channel(above.r, own, 0), _mm256_slli_epi32(scale_channel(above.g, own, 8), 16));
            blue = scale_channel(above.b, own, 16);
            alpha = _mm256_cvtepi32_ps(scale_channel(above.a, own, 24));
        }
        const __m256i faded = _mm256_cvttps_epi32(times_plus(alpha, _mm256_loadu_ps(opacities + i), 0.5F));
        const __m256i blue_alpha = _mm256_or_si256(blue, _mm256_slli_epi32(faded, 16));
        const __m256i low = _mm256_unpacklo_epi32(red_green, blue_alpha);
        const __m256i high = _mm256_unpackhi_epi32(red_green, blue_alpha);
        _mm256_storeu_si256((__m256i *)(tints + i), _mm256_permute2x128_si256(low, high, 0x20));
        _mm256_storeu_si256((__m256i *)(tints + i + 4), _mm256_permute2x128_si256(low, high, 0x31));
    }
}

S2D_WIDE static uint64_t store_points(s2d_vec2 *stored, const s2d_vec2 *points) {
    uint64_t same = 0;
    for (uint32_t i = 0; i < S2D_LANES; i += 4) {
        const __m256i given = _mm256_loadu_si256((const __m256i *)(points + i));
        const __m256i equal = _mm256_cmpeq_epi64(given, _mm256_loadu_si256((const __m256i *)(stored + i)));
        _mm256_storeu_si256((__m256i *)(stored + i), given);
        same |= (uint64_t)_mm256_movemask_pd(_mm256_castsi256_pd(equal)) << i;
    }
    return ~same;
}

S2D_WIDE static bool are_finite(const float *numbers, size_t count) {
    return s2d_are_finite(numbers, count);
}

const s2d_kernels *s2d_avx2_kernels(void) {
    static const s2d_kernels kernels = {"avx2", turn, compose, inside, at_most, tint, store_points, are_finite};
    return &kernels;
}

#endif
