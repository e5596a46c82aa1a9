/* Four floats in one register, on SSE2, NEON or wasm SIMD. No operation fuses a multiply with an add, which would round
 * differently. */
#ifndef S2D_BASE_FLOAT4_H
#define S2D_BASE_FLOAT4_H

#include "base/compiler.h"

#ifdef S2D_X86_KERNELS
#include <emmintrin.h>

#define S2D_FLOAT4_NAME "sse2"
typedef __m128 s2d_float4;

/* clang-format off */
static inline s2d_float4 s2d_f4_load(const float *from) { return _mm_loadu_ps(from); }
static inline s2d_float4 s2d_f4_set(float x, float y, float z, float w) { return _mm_setr_ps(x, y, z, w); }
static inline s2d_float4 s2d_f4_splat(float x) { return _mm_set1_ps(x); }
static inline void s2d_f4_store(float *to, s2d_float4 v) { _mm_storeu_ps(to, v); }
static inline void s2d_f4_store_xy(float *to, s2d_float4 v) { _mm_storel_pi((__m64 *)to, v); }
static inline s2d_float4 s2d_f4_add(s2d_float4 a, s2d_float4 b) { return _mm_add_ps(a, b); }
static inline s2d_float4 s2d_f4_sub(s2d_float4 a, s2d_float4 b) { return _mm_sub_ps(a, b); }
static inline s2d_float4 s2d_f4_mul(s2d_float4 a, s2d_float4 b) { return _mm_mul_ps(a, b); }
static inline s2d_float4 s2d_f4_abs(s2d_float4 v) { return _mm_andnot_ps(_mm_set1_ps(-0.0F), v); }
/* These two give `b` where `a` is NaN. */
static inline s2d_float4 s2d_f4_min(s2d_float4 a, s2d_float4 b) { return _mm_min_ps(a, b); }
static inline s2d_float4 s2d_f4_max(s2d_float4 a, s2d_float4 b) { return _mm_max_ps(a, b); }
static inline s2d_float4 s2d_f4_xyxy(s2d_float4 v) { return _mm_movelh_ps(v, v); }
static inline s2d_float4 s2d_f4_zwzw(s2d_float4 v) { return _mm_movehl_ps(v, v); }
static inline s2d_float4 s2d_f4_xxzz(s2d_float4 v) { return _mm_shuffle_ps(v, v, _MM_SHUFFLE(2, 2, 0, 0)); }
static inline s2d_float4 s2d_f4_yyww(s2d_float4 v) { return _mm_shuffle_ps(v, v, _MM_SHUFFLE(3, 3, 1, 1)); }
/* clang-format on */

static inline s2d_float4 s2d_f4_load_xyxy(const float *from) {
    return s2d_f4_xyxy(_mm_castsi128_ps(_mm_loadl_epi64((const __m128i *)from)));
}

/* A bit for each lane. */
static inline unsigned s2d_f4_less(s2d_float4 a, s2d_float4 b) {
    return (unsigned)_mm_movemask_ps(_mm_cmplt_ps(a, b));
}

static inline unsigned s2d_f4_at_most(s2d_float4 a, s2d_float4 b) {
    return (unsigned)_mm_movemask_ps(_mm_cmple_ps(a, b));
}

#elif defined(S2D_NEON_KERNELS)
#include <arm_neon.h>

#define S2D_FLOAT4_NAME "neon"
typedef float32x4_t s2d_float4;

/* clang-format off */
static inline s2d_float4 s2d_f4_load(const float *from) { return vld1q_f32(from); }
static inline s2d_float4 s2d_f4_set(float x, float y, float z, float w) { return vld1q_f32(((float[]){x, y, z, w})); }
static inline s2d_float4 s2d_f4_splat(float x) { return vdupq_n_f32(x); }
static inline void s2d_f4_store(float *to, s2d_float4 v) { vst1q_f32(to, v); }
static inline void s2d_f4_store_xy(float *to, s2d_float4 v) { vst1_f32(to, vget_low_f32(v)); }
static inline s2d_float4 s2d_f4_add(s2d_float4 a, s2d_float4 b) { return vaddq_f32(a, b); }
static inline s2d_float4 s2d_f4_sub(s2d_float4 a, s2d_float4 b) { return vsubq_f32(a, b); }
static inline s2d_float4 s2d_f4_mul(s2d_float4 a, s2d_float4 b) { return vmulq_f32(a, b); }
static inline s2d_float4 s2d_f4_abs(s2d_float4 v) { return vabsq_f32(v); }
static inline s2d_float4 s2d_f4_min(s2d_float4 a, s2d_float4 b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
static inline s2d_float4 s2d_f4_max(s2d_float4 a, s2d_float4 b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
static inline s2d_float4 s2d_f4_xyxy(s2d_float4 v) { return vcombine_f32(vget_low_f32(v), vget_low_f32(v)); }
static inline s2d_float4 s2d_f4_zwzw(s2d_float4 v) { return vcombine_f32(vget_high_f32(v), vget_high_f32(v)); }
static inline s2d_float4 s2d_f4_xxzz(s2d_float4 v) { return vtrn1q_f32(v, v); }
static inline s2d_float4 s2d_f4_yyww(s2d_float4 v) { return vtrn2q_f32(v, v); }
/* clang-format on */

static inline s2d_float4 s2d_f4_load_xyxy(const float *from) {
    return vcombine_f32(vld1_f32(from), vld1_f32(from));
}

static inline unsigned s2d_f4_less(s2d_float4 a, s2d_float4 b) {
    static const uint32_t bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcltq_f32(a, b), vld1q_u32(bits)));
}

static inline unsigned s2d_f4_at_most(s2d_float4 a, s2d_float4 b) {
    static const uint32_t bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcleq_f32(a, b), vld1q_u32(bits)));
}

#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>

#define S2D_FLOAT4_NAME "wasm"
typedef v128_t s2d_float4;

/* clang-format off */
static inline s2d_float4 s2d_f4_load(const float *from) { return wasm_v128_load(from); }
static inline s2d_float4 s2d_f4_load_xyxy(const float *from) { return wasm_v128_load64_splat(from); }
static inline s2d_float4 s2d_f4_set(float x, float y, float z, float w) { return wasm_f32x4_make(x, y, z, w); }
static inline s2d_float4 s2d_f4_splat(float x) { return wasm_f32x4_splat(x); }
static inline void s2d_f4_store(float *to, s2d_float4 v) { wasm_v128_store(to, v); }
static inline void s2d_f4_store_xy(float *to, s2d_float4 v) { wasm_v128_store64_lane(to, v, 0); }
static inline s2d_float4 s2d_f4_add(s2d_float4 a, s2d_float4 b) { return wasm_f32x4_add(a, b); }
static inline s2d_float4 s2d_f4_sub(s2d_float4 a, s2d_float4 b) { return wasm_f32x4_sub(a, b); }
static inline s2d_float4 s2d_f4_mul(s2d_float4 a, s2d_float4 b) { return wasm_f32x4_mul(a, b); }
static inline s2d_float4 s2d_f4_abs(s2d_float4 v) { return wasm_f32x4_abs(v); }
/* Each gives the operand that it is passed first, where either is NaN. */
static inline s2d_float4 s2d_f4_min(s2d_float4 a, s2d_float4 b) { return wasm_f32x4_pmin(b, a); }
static inline s2d_float4 s2d_f4_max(s2d_float4 a, s2d_float4 b) { return wasm_f32x4_pmax(b, a); }
static inline s2d_float4 s2d_f4_xyxy(s2d_float4 v) { return wasm_i32x4_shuffle(v, v, 0, 1, 0, 1); }
static inline s2d_float4 s2d_f4_zwzw(s2d_float4 v) { return wasm_i32x4_shuffle(v, v, 2, 3, 2, 3); }
static inline s2d_float4 s2d_f4_xxzz(s2d_float4 v) { return wasm_i32x4_shuffle(v, v, 0, 0, 2, 2); }
static inline s2d_float4 s2d_f4_yyww(s2d_float4 v) { return wasm_i32x4_shuffle(v, v, 1, 1, 3, 3); }
static inline unsigned s2d_f4_less(s2d_float4 a, s2d_float4 b) { return wasm_i32x4_bitmask(wasm_f32x4_lt(a, b)); }
static inline unsigned s2d_f4_at_most(s2d_float4 a, s2d_float4 b) { return wasm_i32x4_bitmask(wasm_f32x4_le(a, b)); }
/* clang-format on */

#endif

#endif
