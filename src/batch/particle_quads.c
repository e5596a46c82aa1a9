#include "batch/particle_quads.h"

#include <string.h>

#ifdef S2D_X86_KERNELS
#include <immintrin.h>
#endif

/* A change in a mesh's length has the camera's whole draw list built again. So the length moves in steps, and quads
 * with no area fill the rest. */
static uint32_t padded_length(uint32_t count, uint32_t before) {
    const uint32_t slack = 8 + count / 16;
    return count < before && before - count <= 2 * slack ? before : count + slack;
}

static bool take_quads(s2d_geometry *geometry, s2d_texture *texture, uint32_t length) {
    if (!s2d_geometry_make_room(geometry, texture, length, "drawing particles")) {
        return false;
    }
    const s2d_batch_key key = s2d_key_on_page(geometry->key, texture->placement.page->index);
    s2d_batch_key *keys = geometry->scene->pool.keys + geometry->mesh->block.first;
    s2d_batch_key differences = 0;
    for (uint32_t i = 0; i < length; i++) {
        differences |= keys[i] ^ key;
    }
    for (uint32_t i = 0; differences && i < length; i++) {
        keys[i] = key;
    }
    geometry->rekeyed |= differences != 0;
    geometry->mesh->count = length;
    return true;
}

bool s2d_begin_stamps(s2d_geometry *geometry, s2d_frame *frame, s2d_box picture, s2d_affine transform, uint32_t count,
                      s2d_stamper *stamper) {
    const uint32_t length = padded_length(count, geometry->count_before);
    if (!take_quads(geometry, frame->texture, length)) {
        return false;
    }
    const s2d_pool *pool = &geometry->scene->pool;
    const uint32_t first = geometry->mesh->block.first;
    const s2d_tint tint = geometry->tint;
    const float opacity = (float)tint.a / UINT16_MAX;
    const float light = opacity / (255.0F * UINT16_MAX);
    *stamper = (s2d_stamper){.corners = pool->corners + first,
                             .corners_end = pool->corners + first + length,
                             .paints = pool->paints + first,
                             .kernels = geometry->scene->kernels,
                             .transform = transform,
                             .tint = {(float)tint.r * light, (float)tint.g * light, (float)tint.b * light,
                                      geometry->blend == S2D_BLEND_ADDITIVE ? 0 : opacity}};

    const s2d_affine *m = &transform;
    stamper->by_cosine = s2d_box_corners(&(s2d_affine){m->a, m->b, m->c, m->d, 0, 0}, picture);
    stamper->by_sine = s2d_box_corners(&(s2d_affine){-m->c, -m->d, m->a, m->b, 0, 0}, picture);
    s2d_paint_frame(&stamper->paint, frame);
    return true;
}

static S2D_INLINE uint32_t word_of(s2d_color color) {
    uint32_t word = 0;
    memcpy(&word, &color, sizeof word);
    return word;
}

/* `unit` has a 1 in the channel that is meant. */
static S2D_INLINE uint32_t channel(float value, s2d_color unit) {
    return (uint32_t)(int32_t)(value + 0.501F) * word_of(unit);
}

/* What is worked out for a whole block, before its quads are written one by one. */
typedef struct prepared {
    s2d_vec2 centres[S2D_LANES];
    uint32_t colors[S2D_LANES];
} prepared;

static S2D_INLINE void prepare(const s2d_stamper *restrict stamper, const s2d_stamps *restrict stamps,
                               prepared *restrict out) {
    for (int i = 0; i < S2D_LANES; i++) {
        const float alpha = stamps->color[3][i];
        out->centres[i] = s2d_transform_point(&stamper->transform, stamps->x[i], stamps->y[i]);
        out->colors[i] = channel(stamps->color[0][i] * stamper->tint[0] * alpha, (s2d_color){1, 0, 0, 0}) |
                         channel(stamps->color[1][i] * stamper->tint[1] * alpha, (s2d_color){0, 1, 0, 0}) |
                         channel(stamps->color[2][i] * stamper->tint[2] * alpha, (s2d_color){0, 0, 1, 0}) |
                         channel(stamper->tint[3] * alpha, (s2d_color){0, 0, 0, 1});
    }
}

/* Every stamp is written, and one that is not shown is written over: the padding leaves room for that. */
static void add_scalar(s2d_stamper *stamper, const s2d_stamps *stamps, const char *upcoming) {
    prepared block;
    prepare(stamper, stamps, &block);
    for (int i = 0; i < S2D_LANES; i++) {
        for (int k = 0; k < 4; k++) {
            const s2d_vec2 by_cosine = stamper->by_cosine.at[k];
            const s2d_vec2 by_sine = stamper->by_sine.at[k];
            stamper->corners->at[k] =
                (s2d_vec2){by_cosine.x * stamps->cosine[i] + by_sine.x * stamps->sine[i] + block.centres[i].x,
                           by_cosine.y * stamps->cosine[i] + by_sine.y * stamps->sine[i] + block.centres[i].y};
        }
        s2d_color color;
        memcpy(&color, &block.colors[i], sizeof color);
        s2d_paint_copy(stamper->paints, &stamper->paint, 0, color);
        S2D_PREFETCH(upcoming + i * S2D_CACHE_LINE);
        stamper->corners += stamps->shown[i];
        stamper->paints += stamps->shown[i];
    }
}

#ifdef S2D_X86_KERNELS
_Static_assert(sizeof(s2d_vertex_paint) == 16 && offsetof(s2d_vertex_paint, color) == 12, "a vertex is one register");

static void add_sse2(s2d_stamper *stamper, const s2d_stamps *stamps, const char *upcoming) {
    prepared block;
    prepare(stamper, stamps, &block);
    __m128 by_cosine[2];
    __m128 by_sine[2];
    __m128i paint[4];
    memcpy(by_cosine, &stamper->by_cosine, sizeof by_cosine);
    memcpy(by_sine, &stamper->by_sine, sizeof by_sine);
    memcpy(paint, &stamper->paint, sizeof paint);
    s2d_corners *corners = stamper->corners;
    s2d_paint *paints = stamper->paints;
    for (int i = 0; i < S2D_LANES; i++) {
        const __m128 pair = _mm_castsi128_ps(_mm_loadl_epi64((const __m128i *)&block.centres[i]));
        const __m128 centre = _mm_movelh_ps(pair, pair);
        const __m128 cosine = _mm_set1_ps(stamps->cosine[i]);
        const __m128 sine = _mm_set1_ps(stamps->sine[i]);
        const __m128i color = _mm_slli_si128(_mm_cvtsi32_si128((int)block.colors[i]), 12);
        for (int half = 0; half < 2; half++) {
            const __m128 reach = _mm_add_ps(_mm_mul_ps(by_cosine[half], cosine), _mm_mul_ps(by_sine[half], sine));
            _mm_storeu_ps((float *)corners + 4 * half, _mm_add_ps(reach, centre));
        }
        for (int k = 0; k < 4; k++) {
            _mm_storeu_si128((__m128i *)&paints->at[k], _mm_or_si128(paint[k], color));
        }
        S2D_PREFETCH(upcoming + i * S2D_CACHE_LINE);
        corners += stamps->shown[i];
        paints += stamps->shown[i];
    }
    stamper->corners = corners;
    stamper->paints = paints;
}

S2D_WIDE static void add_avx2(s2d_stamper *stamper, const s2d_stamps *stamps, const char *upcoming) {
    prepared block;
    prepare(stamper, stamps, &block);
    const __m256 by_cosine = _mm256_loadu_ps(&stamper->by_cosine.at[0].x);
    const __m256 by_sine = _mm256_loadu_ps(&stamper->by_sine.at[0].x);
    const __m256i bottom = _mm256_loadu_si256((const __m256i *)&stamper->paint.at[0]);
    const __m256i top = _mm256_loadu_si256((const __m256i *)&stamper->paint.at[2]);
    s2d_corners *corners = stamper->corners;
    s2d_paint *paints = stamper->paints;
    for (int i = 0; i < S2D_LANES; i++) {
        const __m256i centre = _mm256_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)&block.centres[i]));
        const __m256 reach = _mm256_add_ps(_mm256_mul_ps(by_cosine, _mm256_set1_ps(stamps->cosine[i])),
                                           _mm256_mul_ps(by_sine, _mm256_set1_ps(stamps->sine[i])));
        const __m256i color = _mm256_set1_epi32((int)block.colors[i]);
        const int shown = stamps->shown[i];
        _mm256_storeu_ps(&corners->at[0].x, _mm256_add_ps(reach, _mm256_castsi256_ps(centre)));
        _mm256_storeu_si256((__m256i *)&paints->at[0], _mm256_blend_epi32(bottom, color, 0x88));
        _mm256_storeu_si256((__m256i *)&paints->at[2], _mm256_blend_epi32(top, color, 0x88));
        S2D_PREFETCH(upcoming + i * S2D_CACHE_LINE);
        corners += shown;
        paints += shown;
    }
    stamper->corners = corners;
    stamper->paints = paints;
}
#endif

void s2d_add_stamps(s2d_stamper *stamper, const s2d_stamps *stamps, const char *upcoming) {
#ifdef S2D_X86_KERNELS
    if (s2d_kernels_are_wide(stamper->kernels)) {
        add_avx2(stamper, stamps, upcoming);
        return;
    }
    if (stamper->kernels != s2d_scalar_kernels()) {
        add_sse2(stamper, stamps, upcoming);
        return;
    }
#endif
    add_scalar(stamper, stamps, upcoming);
}

void s2d_end_stamps(s2d_stamper *stamper) {
    /* At a corner of the last stamp, so that the box around the quads does not grow. */
    const s2d_vec2 point = stamper->corners[-1].at[0];
    for (; stamper->corners < stamper->corners_end; stamper->corners++) {
        *stamper->corners = (s2d_corners){{point, point, point, point}};
    }
}
