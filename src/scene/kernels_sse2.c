/* The kernels for any x86-64. kernels.c says what they compute. */
#include "scene/kernels.h"

#ifdef S2D_X86_KERNELS
#include <emmintrin.h>

typedef struct sine_cosine {
    __m128 sine, cosine;
} sine_cosine;

static inline __m128 times_plus(__m128 a, __m128 b, float c) {
    return _mm_add_ps(_mm_mul_ps(a, b), _mm_set1_ps(c));
}

/* Bit 1 of each lane, as a sign bit. */
static inline __m128 sign_of_half_turn(__m128i quarters) {
    return _mm_castsi128_ps(_mm_slli_epi32(_mm_srli_epi32(quarters, 1), 31));
}

static inline sine_cosine sine_cosine_of(__m128 degrees) {
    const __m128 rounded = times_plus(degrees, _mm_set1_ps(1.0F / 90), S2D_ROUNDER);
    const __m128 whole = _mm_mul_ps(_mm_sub_ps(rounded, _mm_set1_ps(S2D_ROUNDER)), _mm_set1_ps(90));
    const __m128 x = _mm_mul_ps(_mm_sub_ps(degrees, whole), _mm_set1_ps((float)S2D_RADIANS_PER_DEGREE));
    const __m128 xx = _mm_mul_ps(x, x);

    __m128 sine = times_plus(times_plus(_mm_set1_ps(S2D_SINE_7), xx, S2D_SINE_5), xx, S2D_SINE_3);
    sine = _mm_add_ps(_mm_mul_ps(_mm_mul_ps(sine, xx), x), x);
    __m128 cosine = times_plus(times_plus(_mm_set1_ps(S2D_COSINE_8), xx, S2D_COSINE_6), xx, S2D_COSINE_4);
    cosine = times_plus(times_plus(cosine, xx, S2D_COSINE_2), xx, 1);

    const __m128i quarters = _mm_castps_si128(rounded);
    const __m128 odd = _mm_castsi128_ps(_mm_srai_epi32(_mm_slli_epi32(quarters, 31), 31));
    const __m128 swap = _mm_and_ps(_mm_xor_ps(sine, cosine), odd);
    return (sine_cosine){
        _mm_xor_ps(_mm_xor_ps(sine, swap), sign_of_half_turn(quarters)),
        _mm_xor_ps(_mm_xor_ps(cosine, swap), sign_of_half_turn(_mm_add_epi32(quarters, _mm_set1_epi32(1))))};
}

static inline bool has_huge_angle(__m128 x, __m128 y) {
    const __m128 sign = _mm_set1_ps(-0.0F);
    const __m128 larger = _mm_max_ps(_mm_andnot_ps(sign, x), _mm_andnot_ps(sign, y));
    return _mm_movemask_ps(_mm_cmpgt_ps(larger, _mm_set1_ps(S2D_LARGEST_ANGLE))) != 0;
}

static void turn(const s2d_turn_input *input, uint64_t lanes, s2d_linear_parts *locals) {
    while (lanes) {
        const uint32_t i = s2d_lowest_bit(lanes) / 4 * 4;
        lanes &= ~s2d_lane_range(i, 4);
        const __m128 rotation_x = _mm_loadu_ps(input->rotation_x + i);
        const __m128 rotation_y = _mm_loadu_ps(input->rotation_y + i);
        if (has_huge_angle(rotation_x, rotation_y)) {
            s2d_scalar_kernels()->turn(input, lanes | s2d_lane_range(i, 4), locals);
            return;
        }
        const sine_cosine x = sine_cosine_of(rotation_x);
        const sine_cosine y = _mm_movemask_ps(_mm_cmpneq_ps(rotation_x, rotation_y)) ? sine_cosine_of(rotation_y) : x;
        const __m128 scale_x = _mm_loadu_ps(input->scale_x + i);
        const __m128 scale_y = _mm_loadu_ps(input->scale_y + i);
        _mm_storeu_ps(locals->a + i, _mm_mul_ps(y.cosine, scale_x));
        _mm_storeu_ps(locals->b + i, _mm_sub_ps(_mm_setzero_ps(), _mm_mul_ps(y.sine, scale_x)));
        _mm_storeu_ps(locals->c + i, _mm_mul_ps(x.sine, scale_y));
        _mm_storeu_ps(locals->d + i, _mm_mul_ps(x.cosine, scale_y));
    }
}

/* (x, y, x, y) */
static inline __m128 load_pair(const float *pair) {
    return _mm_castsi128_ps(_mm_shuffle_epi32(_mm_loadl_epi64((const __m128i *)pair), _MM_SHUFFLE(1, 0, 1, 0)));
}

static inline __m128 combine(__m128 x_axis, __m128 x, __m128 y_axis, __m128 y) {
    return _mm_add_ps(_mm_mul_ps(x_axis, x), _mm_mul_ps(y_axis, y));
}

static s2d_box place(const s2d_place_job *job) {
    const s2d_place_job in = *job;
    __m128 low = _mm_set1_ps(INFINITY);
    __m128 high = _mm_set1_ps(-INFINITY);
    S2D_FOR_EACH_LANE (i, 0, in.lanes) {
        const s2d_affine *parent = &in.all_poses[in.parents[i]].transform;
        const __m128 parent_x = load_pair(&parent->a);
        const __m128 parent_y = load_pair(&parent->c);
        s2d_old_pose *pose = &in.poses[i];
        __m128 x_axis = load_pair(&pose->transform.a);
        __m128 y_axis = load_pair(&pose->transform.c);
        if (in.turned & s2d_bit_of(i)) {
            x_axis = combine(parent_x, _mm_set1_ps(in.locals->a[i]), parent_y, _mm_set1_ps(in.locals->b[i]));
            y_axis = combine(parent_x, _mm_set1_ps(in.locals->c[i]), parent_y, _mm_set1_ps(in.locals->d[i]));
            _mm_storeu_ps(&pose->transform.a, _mm_movelh_ps(x_axis, y_axis));
        }
        __m128 origin = combine(parent_x, _mm_set1_ps(in.positions[i].x), parent_y, _mm_set1_ps(in.positions[i].y));
        origin = _mm_sub_ps(_mm_add_ps(origin, load_pair(&parent->tx)),
                            combine(x_axis, _mm_set1_ps(pose->pivot.x), y_axis, _mm_set1_ps(pose->pivot.y)));
        _mm_storel_pi((__m64 *)&pose->transform.tx, origin);

        const __m128 picture = _mm_loadu_ps(&pose->picture.x0);
        const __m128 sides = _mm_shuffle_ps(picture, picture, _MM_SHUFFLE(2, 2, 0, 0));
        const __m128 bottom = _mm_shuffle_ps(picture, picture, _MM_SHUFFLE(1, 1, 1, 1));
        const __m128 top = _mm_shuffle_ps(picture, picture, _MM_SHUFFLE(3, 3, 3, 3));
        const __m128 lower = _mm_add_ps(combine(x_axis, sides, y_axis, bottom), origin);
        const __m128 upper = _mm_add_ps(combine(x_axis, sides, y_axis, top), origin);
        _mm_storeu_ps(&in.quads[i].at[0].x, lower);
        _mm_storeu_ps(&in.quads[i].at[2].x, upper);
        low = _mm_min_ps(_mm_min_ps(lower, upper), low);
        high = _mm_max_ps(_mm_max_ps(lower, upper), high);
    }
    s2d_box box;
    _mm_storeu_ps(&box.x0,
                  _mm_movelh_ps(_mm_min_ps(low, _mm_movehl_ps(low, low)), _mm_max_ps(high, _mm_movehl_ps(high, high))));
    return box;
}

static uint64_t overlap(const s2d_corners *quads, uint64_t lanes, const s2d_box *view) {
    const __m128 low = load_pair(&view->x0);
    const __m128 high = load_pair(&view->x1);
    uint64_t seen = 0;
    S2D_FOR_EACH_LANE (i, 0, lanes) {
        const __m128 bottom = _mm_loadu_ps(&quads[i].at[0].x);
        const __m128 top = _mm_loadu_ps(&quads[i].at[2].x);
        const __m128 above = _mm_cmplt_ps(low, _mm_max_ps(bottom, top));
        const __m128 below = _mm_cmplt_ps(_mm_min_ps(bottom, top), high);
        const __m128 sides = _mm_or_ps(_mm_movelh_ps(above, below), _mm_movehl_ps(below, above));
        seen |= (uint64_t)(_mm_movemask_ps(sides) == 0xF) << i;
    }
    return seen;
}

const s2d_kernels *s2d_sse2_kernels(void) {
    static const s2d_kernels kernels = {"sse2", turn, place, overlap};
    return &kernels;
}
#endif
