#include "batch/records.h"

#include "assets/frame_table.h"
#include "scene/effects.h"
#include "scene/sprite_effects.h"
#include "scene/style.h"

#include <string.h>

#ifdef S2D_X86_KERNELS
#include <immintrin.h>
#endif

_Static_assert(sizeof(s2d_sprite_paint) == 8 && sizeof(s2d_frame_record) == 4 * sizeof(s2d_texel) &&
                   sizeof(s2d_quad_record) == 5 * sizeof(s2d_texel) &&
                   sizeof(s2d_material_record) == sizeof(s2d_quad_record) &&
                   sizeof(s2d_effect_record) == 3 * sizeof(s2d_texel) &&
                   sizeof(s2d_placing_record) == 3 * sizeof(s2d_texel) && S2D_FRAME_ID_BITS == 31 - 11 &&
                   S2D_MAX_NODES == 1 << (32 - S2D_QUAD_FLAG_BITS),
               "as in shaders/quad.vert");

enum { TOP_BIT = 1 << 15 };

typedef struct texel_span {
    int first, end;
} texel_span;

/* The whole texels under a range: at least one, and inside the texture. */
static texel_span span_under(float low, float high, int size) {
    const float slack = 1.0F / 256; /* a UV that was meant for a texel's edge may be rounded past it */
    const int first = (int)s2d_clamp(low + slack, 0, (float)(size - 1));
    const int end = (int)s2d_clamp(high + (1 - slack), (float)(first + 1), (float)size);
    return (texel_span){first, end};
}

static uint16_t fraction_of(float start, float end, float pixel) {
    return (uint16_t)(s2d_clamp((pixel - start) / (end - start), 0, 1) * UINT16_MAX + 0.5F);
}

static uint16_t side_of(int texel, float fringe) {
    return (uint16_t)(texel | (fringe > 0 ? TOP_BIT : 0));
}

s2d_box s2d_take_fringe(s2d_texel_range *texels) {
    const s2d_texel_range old = *texels;
    *texels = (s2d_texel_range){old.x0 % TOP_BIT, old.y0 % TOP_BIT, old.x1 % TOP_BIT, old.y1 % TOP_BIT};
    return (s2d_box){old.x0 & TOP_BIT ? 0.5F : 0, old.y0 & TOP_BIT ? 0.5F : 0, old.x1 & TOP_BIT ? 0.5F : 0,
                     old.y1 & TOP_BIT ? 0.5F : 0};
}

static uint32_t source_of(const s2d_texture *texture) {
    if (texture->is_distance_field) {
        return S2D_QUAD_FIELD;
    }
    const s2d_filter filter = texture->desc.filter;
    return filter == S2D_FILTER_NEAREST ? S2D_QUAD_NEAREST : filter == S2D_FILTER_LINEAR ? S2D_QUAD_LINEAR : 0;
}

/* `fringe` is as s2d_take_fringe() returns it. */
static S2D_INLINE void map_pixels(s2d_quad_record *quad, const s2d_texture *texture, const s2d_vec2 pixels[4],
                                  s2d_box limits, s2d_box fringe) {
    const texel_span x = span_under(limits.x0, limits.x1, texture->width);
    const texel_span y = span_under(limits.y0, limits.y1, texture->height);
    const s2d_placement place = texture->placement;
    for (int i = 0; i < 4; i++) {
        quad->vertices[i].uv[0] = fraction_of((float)x.first - fringe.x0, (float)x.end + fringe.x1, pixels[i].x);
        quad->vertices[i].uv[1] = fraction_of((float)y.first - fringe.y0, (float)y.end + fringe.y1, pixels[i].y);
    }
    quad->texels = (s2d_texel_range){side_of(place.x + x.first, fringe.x0), side_of(place.y + y.first, fringe.y0),
                                     side_of(place.x + x.end - 1, fringe.x1), side_of(place.y + y.end - 1, fringe.y1)};
    quad->flags = source_of(texture);
    quad->material_record = 0;
}

void s2d_map_pixels(s2d_quad_record *quad, const s2d_texture *texture, const s2d_vec2 pixels[4], s2d_box limits) {
    map_pixels(quad, texture, pixels, limits, (s2d_box){0, 0, 0, 0});
}

/* The texture's pixel at a point of the trimmed picture, whose corners are at `corners`. */
static s2d_vec2 pixel_at(const s2d_vec2 corners[4], double right, double up) {
    const s2d_vec2 *at = corners;
    return (s2d_vec2){(float)(at[0].x + (at[1].x - at[0].x) * right + (at[2].x - at[0].x) * up),
                      (float)(at[0].y + (at[1].y - at[0].y) * right + (at[2].y - at[0].y) * up)};
}

static s2d_corners pixels_of(const s2d_frame *frame, s2d_box part) {
    s2d_vec2 corners[4];
    s2d_corners pixels;
    s2d_frame_corner_pixels(frame, corners);
    for (int i = 0; i < 4; i++) {
        pixels.at[i] = pixel_at(corners, i & 1 ? part.x1 : part.x0, i & 2 ? part.y1 : part.y0);
    }
    return pixels;
}

/* `part` is in fractions of the trimmed picture. */
static void map_trimmed(s2d_quad_record *quad, const s2d_frame *frame, s2d_box part) {
    const s2d_texture *texture = frame->texture;
    if (frame == &texture->frame && part.x0 == 0 && part.y0 == 0 && part.x1 == 1 && part.y1 == 1) { /* as glyphs are */
        for (int i = 0; i < 4; i++) {
            quad->vertices[i].uv[0] = i & 1 ? UINT16_MAX : 0;
            quad->vertices[i].uv[1] = i & 2 ? 0 : UINT16_MAX;
        }
        const s2d_placement at = texture->placement;
        quad->texels = (s2d_texel_range){(uint16_t)at.x, (uint16_t)at.y, (uint16_t)(at.x + texture->width - 1),
                                         (uint16_t)(at.y + texture->height - 1)};
        quad->flags = source_of(texture);
        quad->material_record = 0;
        return;
    }
    const s2d_corners pixels = pixels_of(frame, part);
    s2d_map_pixels(quad, frame->texture, pixels.at, s2d_corners_box(&pixels));
}

static float fringe_for(float beyond) {
    return beyond > 1.0F / 128 ? 0.5F : 0;
}

void s2d_map_frame(s2d_quad_record *quad, const s2d_frame *frame, s2d_box part) {
    if (!s2d_frame_has_fringe(frame)) {
        map_trimmed(quad, frame, part);
        return;
    }
    const s2d_rect all = frame->fringed;
    const s2d_rect trimmed = s2d_frame_picture(frame);
    const s2d_corners pixels = pixels_of(frame, (s2d_box){(all.x - trimmed.x + part.x0 * all.w) / trimmed.w,
                                                          (all.y - trimmed.y + part.y0 * all.h) / trimmed.h,
                                                          (all.x - trimmed.x + part.x1 * all.w) / trimmed.w,
                                                          (all.y - trimmed.y + part.y1 * all.h) / trimmed.h});
    const s2d_box box = s2d_corners_box(&pixels);
    const s2d_box stored = s2d_box_of_rect(s2d_frame_stored_rect(&frame->desc));
    map_pixels(quad, frame->texture, pixels.at, s2d_box_intersection(box, stored),
               (s2d_box){fringe_for(stored.x0 - box.x0), fringe_for(stored.y0 - box.y0), fringe_for(box.x1 - stored.x1),
                         fringe_for(box.y1 - stored.y1)});
}

/* One axis of a material's frame. */
typedef struct untrimmed_axis {
    double start, end; /* of the untrimmed picture, in fractions of the trimmed one */
    float stored[2];   /* likewise, the texels that the quad may sample */
    float opaque[2];   /* in fractions of the untrimmed picture. Endless on a side where the quad has no trimmed part */
} untrimmed_axis;

static untrimmed_axis untrim(s2d_vec2 whole, s2d_vec2 trim, s2d_vec2 part, float texels) {
    const double length = fmax(trim.y - trim.x, 1e-9);
    const double start = (whole.x - trim.x) / length;
    const double end = (whole.y - trim.x) / length;
    const float from = (float)(start + (end - start) * part.x);
    const float to = (float)(start + (end - start) * part.y);
    const float texel = 1 / s2d_max(texels, 1);
    const float slack = texel / 128;
    const bool shows = texels > 0 && from < 1 - slack && to > slack;
    const float first = from < -slack ? (float)(-start / (end - start)) : -1;
    const float last = to > 1 + slack ? (float)((1 - start) / (end - start)) : 2;
    return (untrimmed_axis){
        start, end, {s2d_clamp(from, 0, 1 - texel), s2d_clamp(to, texel, 1)}, {shows ? first : 3, shows ? last : -2}};
}

void s2d_map_untrimmed_frame(s2d_quad_record *quad, const s2d_frame *frame, s2d_box part, s2d_material_record *record) {
    const s2d_box whole = s2d_frame_untrimmed(frame);
    const s2d_box trim = s2d_frame_trim(frame);
    const untrimmed_axis x = untrim((s2d_vec2){whole.x0, whole.x1}, (s2d_vec2){trim.x0, trim.x1},
                                    (s2d_vec2){part.x0, part.x1}, frame->desc.rect.w);
    const untrimmed_axis y = untrim((s2d_vec2){whole.y0, whole.y1}, (s2d_vec2){trim.y0, trim.y1},
                                    (s2d_vec2){part.y0, part.y1}, frame->desc.rect.h);
    map_trimmed(quad, frame, (s2d_box){x.stored[0], y.stored[0], x.stored[1], y.stored[1]});
    for (int i = 0; i < 4; i++) {
        quad->vertices[i].uv[0] = fraction_of(0, 1, i & 1 ? part.x1 : part.x0);
        quad->vertices[i].uv[1] = fraction_of(0, 1, 1 - (i & 2 ? part.y1 : part.y0));
    }
    s2d_vec2 corners[4];
    s2d_frame_corner_pixels(frame, corners);
    const s2d_vec2 origin = pixel_at(corners, x.start, y.end);
    const s2d_vec2 right = pixel_at(corners, x.end, y.end);
    const s2d_vec2 below = pixel_at(corners, x.start, y.start);
    const s2d_placement place = frame->texture->placement;
    record->frame_origin = (s2d_vec2){origin.x + (float)place.x, origin.y + (float)place.y};
    record->frame_axes = (s2d_axes){right.x - origin.x, right.y - origin.y, below.x - origin.x, below.y - origin.y};
    record->trim = (s2d_box){x.opaque[0], 1 - y.opaque[1], x.opaque[1], 1 - y.opaque[0]};
}

static float float_of(uint16_t high_half) {
    const uint32_t bits = (uint32_t)high_half << 16;
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static uint16_t high_half_above(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return (uint16_t)((bits + UINT16_MAX) >> 16);
}

void s2d_map_rounded_box(s2d_quad_record *quad, s2d_rounded_box *box) {
    for (int i = 0; i < 4; i++) {
        quad->vertices[i].uv[0] = high_half_above(box->margin.x);
        quad->vertices[i].uv[1] = high_half_above(box->margin.y);
    }
    quad->straight = box->straight;
    quad->flags = S2D_QUAD_ROUNDED;
    quad->half_width = box->half_width;
    *box = s2d_rounded_box_of(quad);
}

s2d_rounded_box s2d_rounded_box_of(const s2d_quad_record *quad) {
    return (s2d_rounded_box){
        quad->straight, {float_of(quad->vertices[0].uv[0]), float_of(quad->vertices[0].uv[1])}, quad->half_width};
}

#ifdef S2D_X86_KERNELS
/* One channel of s2d_vertex_color(), from the 16 bits at `shift`. */
S2D_WIDE static inline __m256i premultiply(__m256i pairs, int shift, __m256 alpha) {
    const __m256i channel = _mm256_and_si256(_mm256_srli_epi32(pairs, shift), _mm256_set1_epi32(UINT16_MAX));
    return _mm256_cvttps_epi32(
        _mm256_add_ps(_mm256_mul_ps(_mm256_cvtepi32_ps(channel), alpha), _mm256_set1_ps(S2D_COLOR_ROUNDING)));
}

S2D_WIDE static void pack_chunk_avx2(const s2d_nodes *nodes, uint32_t first, s2d_sprite_paint *paints) {
    const s2d_nodes in = *nodes;
    for (uint32_t slot = first; slot < first + S2D_LANES; slot += 8) {
        /* These shuffles swap the two middle pairs of lanes, and the unpacking below swaps them back. */
        const __m256 low = _mm256_loadu_ps((const float *)(in.tints + slot));
        const __m256 high = _mm256_loadu_ps((const float *)(in.tints + slot + 4));
        const __m256i red_green = _mm256_castps_si256(_mm256_shuffle_ps(low, high, _MM_SHUFFLE(2, 0, 2, 0)));
        const __m256i blue_alpha = _mm256_castps_si256(_mm256_shuffle_ps(low, high, _MM_SHUFFLE(3, 1, 3, 1)));
        const __m256 alpha =
            _mm256_mul_ps(_mm256_cvtepi32_ps(_mm256_srli_epi32(blue_alpha, 16)), _mm256_set1_ps(S2D_ALPHA_SCALE));
        const __m256i colors = _mm256_or_si256(
            _mm256_or_si256(premultiply(red_green, 0, alpha), _mm256_slli_epi32(premultiply(red_green, 16, alpha), 8)),
            _mm256_or_si256(_mm256_slli_epi32(premultiply(blue_alpha, 0, alpha), 16),
                            _mm256_slli_epi32(premultiply(_mm256_set1_epi32(-1), 0, alpha), 24)));

        const __m256i traits = _mm256_loadu_si256((const __m256i *)(in.traits + slot));
        const __m256i flips = _mm256_and_si256(_mm256_srli_epi32(traits, 16 - 9), _mm256_set1_epi32(S2D_FLIPS << 9));
        const __m256i frames = _mm256_slli_epi32(_mm256_loadu_si256((const __m256i *)(in.frames + slot)), 11);
        const __m256i flashes = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)(in.flashes + slot)));
        const __m256i bits =
            _mm256_permute4x64_epi64(_mm256_or_si256(_mm256_or_si256(frames, flips), flashes), _MM_SHUFFLE(3, 1, 2, 0));
        _mm256_storeu_si256((__m256i *)(paints + slot), _mm256_unpacklo_epi32(colors, bits));
        _mm256_storeu_si256((__m256i *)(paints + slot + 4), _mm256_unpackhi_epi32(colors, bits));
    }
}
#endif

void s2d_pack_chunk(const s2d_nodes *nodes, uint32_t chunk, bool wide, s2d_sprite_paint *paints) {
#ifdef S2D_X86_KERNELS
    if (wide) {
        pack_chunk_avx2(nodes, chunk * S2D_LANES, paints);
        return;
    }
#endif
    (void)wide;
    const s2d_nodes in = *nodes;
    for (size_t slot = (size_t)chunk * S2D_LANES; slot < ((size_t)chunk + 1) * S2D_LANES; slot++) {
        paints[slot] = s2d_pack_sprite(&in, (uint32_t)slot, S2D_BLEND_NORMAL, false);
    }
}

static s2d_frame_part pack_part(s2d_box trim, const s2d_quad_record *quad) {
    const s2d_vertex_record *at = quad->vertices;
    return (s2d_frame_part){trim, quad->texels, {{at[0].uv[0], at[0].uv[1]}, {at[3].uv[0], at[3].uv[1]}}};
}

s2d_frame_record s2d_pack_frame(const s2d_frame *frame) {
    s2d_quad_record trimmed;
    s2d_quad_record fringed;
    map_trimmed(&trimmed, frame, S2D_WHOLE);
    s2d_map_frame(&fringed, frame, S2D_WHOLE);
    if (trimmed.flags == S2D_QUAD_NEAREST) {
        trimmed.texels.x0 |= TOP_BIT;
    }
    if (trimmed.flags == S2D_QUAD_LINEAR) {
        trimmed.texels.x1 |= TOP_BIT;
    }
    if (frame->desc.turn == S2D_TURN_CW || frame->desc.turn == S2D_TURN_CCW) {
        trimmed.texels.y0 |= TOP_BIT;
    }
    return (s2d_frame_record){pack_part(s2d_frame_trim(frame), &trimmed),
                              pack_part(s2d_frame_drawn(frame, false), &fringed)};
}

static S2D_INLINE s2d_corners corners_of_sprite(const s2d_scene *scene, uint32_t slot, bool with_margin) {
    const s2d_nodes *nodes = &scene->nodes;
    s2d_box trim = s2d_frame_drawn(s2d_frame_of(scene, slot), s2d_quad_material(scene, slot) != NULL);
    trim = s2d_has_flag(nodes, slot, S2D_FLIP_X) ? (s2d_box){1 - trim.x1, trim.y0, 1 - trim.x0, trim.y1} : trim;
    trim = s2d_has_flag(nodes, slot, S2D_FLIP_Y) ? (s2d_box){trim.x0, 1 - trim.y1, trim.x1, 1 - trim.y0} : trim;
    const s2d_shape shape = nodes->shapes[slot];
    const s2d_axes axes = nodes->space_axes[slot];
    const s2d_vec2 at = nodes->space_positions[slot];
    const s2d_box box = {(trim.x0 - shape.anchor.x) * shape.size.x, (trim.y0 - shape.anchor.y) * shape.size.y,
                         (trim.x1 - shape.anchor.x) * shape.size.x, (trim.y1 - shape.anchor.y) * shape.size.y};
    return s2d_box_corners(&(s2d_affine){axes.a, axes.b, axes.c, axes.d, at.x, at.y},
                           with_margin ? s2d_with_margin(scene, slot, box) : box);
}

s2d_corners s2d_sprite_corners(const s2d_scene *scene, uint32_t slot) {
    return corners_of_sprite(scene, slot, false);
}

s2d_corners s2d_outer_sprite_corners(const s2d_scene *scene, uint32_t slot) {
    return corners_of_sprite(scene, slot, s2d_may_have_margin(scene, slot));
}

s2d_corners s2d_quad_corners(const s2d_nodes *nodes, const s2d_quad_record *quad) {
    s2d_corners corners = s2d_corners_of(quad);
    if (quad->flags & S2D_QUAD_LOCAL) {
        const s2d_axes axes = nodes->space_axes[quad->flags >> S2D_QUAD_FLAG_BITS];
        const s2d_vec2 at = nodes->space_positions[quad->flags >> S2D_QUAD_FLAG_BITS];
        const s2d_affine to_space = {axes.a, axes.b, axes.c, axes.d, at.x, at.y};
        for (int i = 0; i < 4; i++) {
            corners.at[i] = s2d_transform_point(&to_space, corners.at[i].x, corners.at[i].y);
        }
    }
    return corners;
}

s2d_color s2d_quad_color(const s2d_nodes *nodes, const s2d_quad_record *quad, int corner) {
    const s2d_color color = quad->vertices[corner].color;
    if (!(quad->flags & S2D_QUAD_LOCAL)) {
        return color;
    }
    const uint32_t slot = quad->flags >> S2D_QUAD_FLAG_BITS;
    const bool isolated = quad->flags & S2D_QUAD_ISOLATED;
    s2d_tint tint = nodes->tints[slot];
    tint.a = isolated ? UINT16_MAX : tint.a;
    return s2d_vertex_color(s2d_multiply_tint(tint, color), isolated ? S2D_BLEND_NORMAL : s2d_quad_blend(nodes, slot));
}

s2d_quad_record s2d_pack_picture(const s2d_corners *corners, s2d_texel_range texels, bool top_down, s2d_color color,
                                 uint32_t flags) {
    s2d_quad_record quad = {.texels = texels, .flags = flags};
    for (unsigned i = 0; i < 4; i++) {
        const bool last_row = (i >= 2) != top_down;
        quad.vertices[i] =
            (s2d_vertex_record){corners->at[i], {i & 1 ? UINT16_MAX : 0, last_row ? UINT16_MAX : 0}, color};
    }
    return quad;
}
