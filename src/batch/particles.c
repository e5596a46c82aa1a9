#include "batch/particles.h"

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
    const uint32_t state = geometry->state;
    uint32_t *states = geometry->scene->batch->pool.states + geometry->mesh->block.first;
    uint32_t differences = 0;
    for (uint32_t i = 0; i < length; i++) {
        differences |= states[i] ^ state;
    }
    for (uint32_t i = 0; differences && i < length; i++) {
        states[i] = state;
    }
    geometry->states_changed |= differences != 0;
    geometry->mesh->count = length;
    return true;
}

bool s2d_begin_particles(s2d_geometry *geometry, s2d_frame *frame, s2d_box picture, s2d_affine transform,
                         uint32_t count, s2d_particle_writer *writer) {
    const uint32_t length = padded_length(count, geometry->count_before);
    geometry->material_record.to_node_point = (s2d_axes){0, 0, 0, 0};
    const s2d_quad_model model = s2d_geometry_model_frame(geometry, frame);
    if (!take_quads(geometry, frame->texture, length)) {
        return false;
    }
    s2d_quad_record *first = geometry->scene->batch->pool.quads + geometry->mesh->block.first;
    const s2d_tint tint = geometry->tint;
    const float opacity = (float)tint.a / UINT16_MAX;
    const float light = opacity / (255.0F * UINT16_MAX);
    *writer = (s2d_particle_writer){.next = first,
                                    .end = first + length,
                                    .model = model.record,
                                    .kernels = geometry->scene->kernels,
                                    .transform = transform,
                                    .tint = {(float)tint.r * light, (float)tint.g * light, (float)tint.b * light,
                                             geometry->blend == S2D_BLEND_ADDITIVE ? 0 : opacity}};

    const s2d_affine *m = &transform;
    writer->by_cosine = s2d_box_corners(&(s2d_affine){m->a, m->b, m->c, m->d, 0, 0}, picture);
    writer->by_sine = s2d_box_corners(&(s2d_affine){-m->c, -m->d, m->a, m->b, 0, 0}, picture);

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

static S2D_INLINE void prepare(const s2d_particle_writer *restrict writer, const s2d_particle_quads *restrict quads,
                               prepared *restrict out) {
    for (int i = 0; i < S2D_LANES; i++) {
        const float alpha = quads->color[3][i];
        out->centres[i] = s2d_transform_point(&writer->transform, quads->x[i], quads->y[i]);
        out->colors[i] = channel(quads->color[0][i] * writer->tint[0] * alpha, (s2d_color){1, 0, 0, 0}) |
                         channel(quads->color[1][i] * writer->tint[1] * alpha, (s2d_color){0, 1, 0, 0}) |
                         channel(quads->color[2][i] * writer->tint[2] * alpha, (s2d_color){0, 0, 1, 0}) |
                         channel(writer->tint[3] * alpha, (s2d_color){0, 0, 0, 1});
    }
}

/* Every quad is written, and one that is not shown is written over: the padding leaves room for that. */
static void add_scalar(s2d_particle_writer *writer, const s2d_particle_quads *quads, const char *upcoming) {
    prepared block;
    prepare(writer, quads, &block);
    for (int i = 0; i < S2D_LANES; i++) {
        *writer->next = writer->model;
        for (int k = 0; k < 4; k++) {
            const s2d_vec2 by_cosine = writer->by_cosine.at[k];
            const s2d_vec2 by_sine = writer->by_sine.at[k];
            s2d_vertex_record *vertex = &writer->next->vertices[k];
            vertex->position =
                (s2d_vec2){by_cosine.x * quads->cosine[i] + by_sine.x * quads->sine[i] + block.centres[i].x,
                           by_cosine.y * quads->cosine[i] + by_sine.y * quads->sine[i] + block.centres[i].y};
            memcpy(&vertex->color, &block.colors[i], sizeof vertex->color);
        }
        S2D_PREFETCH(upcoming + i * S2D_CACHE_LINE);
        writer->next += quads->shown[i];
    }
}

#ifdef S2D_X86_KERNELS
/* Two vertices are one register: the model's, with their positions and colours blended in. */
S2D_WIDE static void add_avx2(s2d_particle_writer *writer, const s2d_particle_quads *quads, const char *upcoming) {
    prepared block;
    prepare(writer, quads, &block);
    const __m256 by_cosine = _mm256_loadu_ps(&writer->by_cosine.at[0].x);
    const __m256 by_sine = _mm256_loadu_ps(&writer->by_sine.at[0].x);
    const __m256i bottom = _mm256_loadu_si256((const __m256i *)&writer->model.vertices[0]);
    const __m256i top = _mm256_loadu_si256((const __m256i *)&writer->model.vertices[2]);
    const __m128i rest = _mm_loadu_si128((const __m128i *)&writer->model.texels);
    s2d_quad_record *next = writer->next;
    for (int i = 0; i < S2D_LANES; i++) {
        const __m256i centre = _mm256_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)&block.centres[i]));
        const __m256 reach = _mm256_add_ps(_mm256_mul_ps(by_cosine, _mm256_set1_ps(quads->cosine[i])),
                                           _mm256_mul_ps(by_sine, _mm256_set1_ps(quads->sine[i])));
        const __m256i corners = _mm256_castps_si256(_mm256_add_ps(reach, _mm256_castsi256_ps(centre)));
        const __m256i color = _mm256_set1_epi32((int)block.colors[i]);
        const int shown = quads->shown[i];
        _mm256_storeu_si256(
            (__m256i *)&next->vertices[0],
            _mm256_blend_epi32(_mm256_blend_epi32(bottom, color, 0x88), _mm256_permute4x64_epi64(corners, 0x50), 0x33));
        _mm256_storeu_si256(
            (__m256i *)&next->vertices[2],
            _mm256_blend_epi32(_mm256_blend_epi32(top, color, 0x88), _mm256_permute4x64_epi64(corners, 0xFA), 0x33));
        _mm_storeu_si128((__m128i *)&next->texels, rest);
        S2D_PREFETCH(upcoming + i * S2D_CACHE_LINE);
        next += shown;
    }
    writer->next = next;
}
#endif

void s2d_add_particles(s2d_particle_writer *writer, const s2d_particle_quads *quads, const char *upcoming) {
#ifdef S2D_X86_KERNELS
    if (s2d_kernels_are_wide(writer->kernels)) {
        add_avx2(writer, quads, upcoming);
        return;
    }
#endif
    add_scalar(writer, quads, upcoming);
}

void s2d_end_particles(s2d_particle_writer *writer) {
    /* At a corner of the last particle, so that the box around the quads does not grow. */
    s2d_quad_record padding = writer->model;
    for (int k = 0; k < 4; k++) {
        padding.vertices[k].position = writer->next[-1].vertices[0].position;
    }
    while (writer->next < writer->end) {
        *writer->next++ = padding;
    }
}
