#include "render/stream.h"

#include <string.h>

static s2d_texture_format format_of(const s2d_stream *stream) {
    const bool one = stream->texel_size == sizeof(uint32_t);
    const bool two = stream->texel_size == 2 * sizeof(uint32_t);
    return (s2d_texture_format){one   ? GL_R32UI
                                : two ? GL_RG32UI
                                      : GL_RGBA32UI,
                                one   ? GL_RED_INTEGER
                                : two ? GL_RG_INTEGER
                                      : GL_RGBA_INTEGER,
                                GL_UNSIGNED_INT, GL_NEAREST, GL_NEAREST};
}

void s2d_bind_stream(s2d_renderer *renderer, const s2d_gpu_stream *gpu, GLuint unit) {
    s2d_bind_texture(&renderer->saved, unit, gpu->capacity ? gpu->ring[gpu->current].name : renderer->no_records.name);
}

static bool allocate(s2d_renderer *renderer, s2d_gl_texture *texture, GLuint unit, const s2d_stream *stream) {
    enum { LARGE_BYTES = 16 << 20 };
    const s2d_context *context = &renderer->context;
    const uint64_t row = 1U << context->stream_row_bits;
    const uint64_t most = row * (uint64_t)context->longest_texture_side;
    const uint64_t needed = (uint64_t)stream->capacity * stream->texels;
    if (needed > most) {
        return s2d_fail("too much to draw", "it needs %.0f texels of records, and this GL context allows %.0f",
                        (double)needed, (double)most);
    }
    const uint64_t texels = needed + needed / 4 < most ? needed + needed / 4 : most;
    s2d_allocate_texture(&renderer->saved, unit, texture, format_of(stream), (int)(texels < row ? texels : row),
                         (int)((texels + row - 1) / row), NULL);
    if (renderer->saved.exclusive && texels * stream->texel_size < LARGE_BYTES) {
        return true;
    }
    /* Asking GL for its error would take one that is the game's. A texture with no storage cannot be drawn into. */
    s2d_draw_into(&context->gl, texture);
    if (context->gl.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) {
        return true;
    }
    s2d_delete_texture(&context->gl, texture);
    return s2d_fail("out of memory", "GL has no room for %.0f bytes of records", (double)texels * stream->texel_size);
}

/* Goes on to the ring's next texture, and binds it. */
static bool advance_ring(s2d_renderer *renderer, s2d_gpu_stream *gpu, GLuint unit, const s2d_stream *stream) {
    gpu->current = (gpu->current + 1) % S2D_RING_TEXTURES;
    gpu->capacity = 0;
    s2d_gl_texture *texture = &gpu->ring[gpu->current];
    if ((uint64_t)texture->width * (uint64_t)texture->height < (uint64_t)stream->capacity * stream->texels &&
        !allocate(renderer, texture, unit, stream)) {
        return false;
    }
    gpu->capacity = (uint32_t)texture->width * (uint32_t)texture->height / stream->texels;
    s2d_bind_stream(renderer, gpu, unit);
    return true;
}

/* To the bound texture: the rest of a row, whole rows, and the start of one. */
static void upload_range(s2d_renderer *renderer, const s2d_stream *stream, s2d_slot_span span, uint64_t *bytes) {
    const s2d_texture_format format = format_of(stream);
    const uint32_t row = 1U << renderer->context.stream_row_bits;
    const uint32_t end = span.end * stream->texels;
    s2d_borrow_upload_state(&renderer->saved);
    for (uint32_t at = span.first * stream->texels; at < end;) {
        const uint32_t x = at % row;
        const uint32_t width = end - at < row - x ? end - at : row - x;
        const uint32_t height = width == row ? (end - at) / row : 1;
        renderer->context.gl.TexSubImage2D(GL_TEXTURE_2D, 0, (GLint)x, (GLint)(at / row), (GLsizei)width,
                                           (GLsizei)height, format.format, format.type,
                                           (const char *)stream->records + (size_t)at * stream->texel_size);
        at += width * height;
    }
    *bytes += (uint64_t)(span.end - span.first) * stream->texels * stream->texel_size;
}

bool s2d_replace_stream(s2d_renderer *renderer, s2d_gpu_stream *gpu, GLuint unit, const s2d_stream *stream,
                        uint64_t revision, uint64_t *bytes) {
    if (gpu->revision == revision + 1 || stream->capacity == 0) {
        s2d_bind_stream(renderer, gpu, unit);
        return true;
    }
    if (!advance_ring(renderer, gpu, unit, stream)) {
        return false;
    }
    upload_range(renderer, stream, (s2d_slot_span){0, stream->capacity}, bytes);
    gpu->revision = revision + 1;
    return true;
}

enum { CANDIDATE_SETS = 3 };

/* What an update works from. A record that is needed and not resident is in one of the `candidates`. */
typedef struct update {
    const s2d_stream *stream;
    uint64_t *resident;
    const s2d_slot_set
        *candidates[CANDIDATE_SETS]; /* up to the first NULL. The last has those that will be needed soon */
} update;

static inline uint64_t missing_lanes(const update *u, size_t set, uint32_t chunk) {
    const s2d_stream *stream = u->stream;
    uint64_t lanes = u->candidates[set]->words[chunk] & ~u->resident[chunk];
    if (lanes && set + 1 < CANDIDATE_SETS) {
        lanes &= s2d_set_lanes(stream->needed, chunk);
    }
    return lanes && stream->chunks ? lanes & stream->chunks[chunk].drawable : lanes;
}

/* It may count one twice. */
static size_t count_missing(const update *u) {
    size_t count = 0;
    for (size_t i = 0; i < CANDIDATE_SETS && u->candidates[i]; i++) {
        S2D_FOR_EACH_CHUNK (chunk, u->candidates[i]) {
            const uint64_t lanes = missing_lanes(u, i, chunk);
            if (lanes) {
                S2D_PREFETCH((const char *)u->stream->records + (size_t)(chunk * S2D_LANES + s2d_lowest_bit(lanes)) *
                                                                    u->stream->texels * u->stream->texel_size);
            }
            count += lanes == UINT64_MAX ? S2D_LANES : lanes & (lanes - 1) ? s2d_count_bits(lanes) : lanes != 0;
        }
    }
    return count;
}

/* A point is a texel's number and its words. Returns the end of what it wrote. */
static S2D_INLINE uint32_t *gather_points(const update *u, size_t texel_size, uint32_t texels, uint32_t *next) {
    const char *records = u->stream->records;
    for (size_t i = 0; i < CANDIDATE_SETS && u->candidates[i]; i++) {
        S2D_FOR_EACH_CHUNK (chunk, u->candidates[i]) {
            const uint64_t lanes = missing_lanes(u, i, chunk);
            u->resident[chunk] |= lanes;
            S2D_FOR_EACH_LANE (record, chunk, lanes) {
                for (uint32_t texel = record * texels; texel < (record + 1) * texels; texel++) {
                    next[0] = texel;
                    memcpy(next + 1, records + texel * texel_size, texel_size);
                    next += 1 + texel_size / sizeof *next;
                }
            }
        }
    }
    return next;
}

static bool add_points(s2d_renderer *renderer, s2d_gpu_stream *gpu, const update *u, size_t most) {
    const s2d_stream *stream = u->stream;
    const uint32_t words = 1 + stream->texel_size / (uint32_t)sizeof(uint32_t);
    const size_t first = renderer->points.count;
    if (!S2D_RESERVE(&renderer->allocator, &renderer->points, first + most * stream->texels * words)) {
        return false;
    }
    uint32_t *points = renderer->points.items + first;
    const uint32_t *end = stream->texel_size == sizeof(s2d_texel)
                              ? gather_points(u, sizeof(s2d_texel), stream->texels, points)
                          : stream->texels == 1 ? gather_points(u, sizeof(s2d_vec2), 1, points)
                                                : gather_points(u, sizeof(s2d_vec2), stream->texels, points);
    renderer->points.count += (size_t)(end - points);
    gpu->points = (s2d_points){(uint32_t)first, words, (uint32_t)(end - points) / words};
    return true;
}

static void set_resident(s2d_gpu_stream *gpu, s2d_slot_span span) {
    uint64_t *resident = gpu->resident.items;
    memset(resident, 0, gpu->resident.count * sizeof *resident);
    if (span.first < span.end) {
        const uint32_t first = s2d_chunk_of(span.first);
        const uint32_t last = s2d_chunk_of(span.end - 1);
        memset(resident + first, UINT8_MAX, (last + 1 - first) * sizeof *resident);
        resident[first] &= ~(s2d_bit_of(span.first) - 1);
        resident[last] &= s2d_lane_range(0, (span.end - 1) % S2D_LANES + 1);
    }
}

/* A range costs its length, and points cost a pass and a gather. */
static bool is_worth_a_range(const s2d_stream *stream, s2d_slot_span span, size_t missing) {
    enum { SMALL_BYTES = 4096, SPARSEST = 8 };
    const size_t length = span.end - span.first;
    const size_t bytes = length * stream->texels * stream->texel_size;
#ifdef __EMSCRIPTEN__
    enum { PASS_BYTES = 192 << 10, POINT_BYTES = 512 }; /* what a browser uploads in about the time that those take */
    if (bytes <= PASS_BYTES && bytes <= missing * POINT_BYTES) {
        return true;
    }
#endif
    return bytes <= SMALL_BYTES || length <= missing * SPARSEST;
}

static bool update_stream(s2d_renderer *renderer, s2d_gpu_stream *gpu, GLuint unit, const s2d_stream *stream,
                          const s2d_watcher *watcher, uint64_t *bytes) {
    const s2d_slot_set *changed = &watcher->changes[stream->change];
    if (!S2D_EXTEND(&renderer->allocator, &gpu->resident, (stream->capacity + S2D_LANES - 1) / S2D_LANES)) {
        return false;
    }
    update u = {stream, gpu->resident.items, {changed}};
    if (stream->chunks) {
        u.candidates[1] = &watcher->changes[S2D_CHANGED_IN_VIEW];
        u.candidates[2] = &watcher->changes[S2D_CHANGED_NEAR_VIEW];
    }
    const bool outgrown = gpu->capacity < stream->capacity;
    if (outgrown) {
        gpu->capacity = 0;
        set_resident(gpu, (s2d_slot_span){0, 0});
        u.candidates[0] = stream->needed;
        u.candidates[1] = NULL;
    }
    S2D_FOR_EACH_CHUNK (chunk, changed) {
        u.resident[chunk] &= ~changed->words[chunk];
    }
    const size_t missing = count_missing(&u);
    const s2d_slot_span span = missing ? s2d_set_span(stream->needed) : (s2d_slot_span){0, 0};
    const bool as_range = span.end > 0 && is_worth_a_range(stream, span, missing);
    if (as_range || (outgrown && missing)) {
        if (!advance_ring(renderer, gpu, unit, stream)) {
            return false;
        }
    } else {
        s2d_bind_stream(renderer, gpu, unit);
    }
    if (as_range) {
        upload_range(renderer, stream, span, bytes);
        set_resident(gpu, span);
    }
    return as_range || !missing || add_points(renderer, gpu, &u, missing);
}

bool s2d_update_stream(s2d_renderer *renderer, s2d_gpu_stream *gpu, GLuint unit, const s2d_stream *stream,
                       const s2d_watcher *watcher, uint64_t *bytes) {
    if (stream->capacity == 0) {
        s2d_bind_stream(renderer, gpu, unit);
        return true;
    }
    const bool updated = update_stream(renderer, gpu, unit, stream, watcher, bytes);
    gpu->capacity = updated ? gpu->capacity : 0;
    return updated;
}

bool s2d_scatter_points(s2d_renderer *renderer, s2d_gpu_stream *staging, s2d_gpu_stream *streams, size_t count,
                        uint64_t *bytes) {
    const GladGLContext *gl = &renderer->context.gl;
    const s2d_stream points = s2d_stream_of_array(renderer->points.items, renderer->points.count, sizeof(uint32_t));
    if (points.capacity == 0) {
        return true;
    }
    renderer->points.count = 0;
    const bool staged = s2d_replace_stream(renderer, staging, S2D_LIST_UNIT, &points, staging->revision, bytes);
    s2d_use_program(gl, &renderer->scatter);
    for (s2d_gpu_stream *gpu = streams; gpu < streams + count; gpu++) {
        s2d_gl_texture *texture = &gpu->ring[gpu->current];
        if (gpu->points.count > 0 && staged) {
            S2D_SET_INTEGERS(gl, &renderer->scatter.range, (GLint)gpu->points.first, (GLint)gpu->points.words,
                             texture->width, texture->height);
            s2d_draw_into(gl, texture);
            const s2d_area whole = {0, 0, texture->width, texture->height};
            s2d_set_viewport(&renderer->saved, whole);
            s2d_set_scissor(&renderer->saved, whole);
            gl->DrawArrays(GL_POINTS, 0, (GLsizei)gpu->points.count);
        }
        gpu->capacity = gpu->points.count > 0 && !staged ? 0 : gpu->capacity;
        gpu->points.count = 0;
    }
    return staged;
}

void s2d_free_stream(s2d_renderer *renderer, s2d_gpu_stream *gpu, bool context_is_current) {
    for (int i = 0; context_is_current && i < S2D_RING_TEXTURES; i++) {
        s2d_delete_texture(&renderer->context.gl, &gpu->ring[i]);
    }
    S2D_FREE_ARRAY(&renderer->allocator, &gpu->resident);
}
