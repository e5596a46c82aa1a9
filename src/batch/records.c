#include "batch/records.h"

#include "assets/frame_table.h"

#include <string.h>

_Static_assert(sizeof(s2d_sprite_paint) == 8 && sizeof(s2d_frame_record) == 2 * sizeof(s2d_texel) &&
                   sizeof(s2d_quad_record) == 5 * sizeof(s2d_texel) &&
                   sizeof(s2d_placing_record) == 3 * sizeof(s2d_texel) && S2D_FRAME_ID_BITS == 32 - 11,
               "as in shaders/quad.vert");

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

static uint16_t fraction_of(texel_span span, float pixel) {
    const float fraction = (pixel - (float)span.first) / (float)(span.end - span.first);
    return (uint16_t)(s2d_clamp(fraction, 0, 1) * UINT16_MAX + 0.5F);
}

void s2d_map_pixels(s2d_quad_record *quad, const s2d_texture *texture, const s2d_vec2 pixels[4], s2d_box limits) {
    const texel_span x = span_under(limits.x0, limits.x1, texture->width);
    const texel_span y = span_under(limits.y0, limits.y1, texture->height);
    const s2d_placement place = texture->placement;
    for (int i = 0; i < 4; i++) {
        quad->vertices[i].uv[0] = fraction_of(x, pixels[i].x);
        quad->vertices[i].uv[1] = fraction_of(y, pixels[i].y);
    }
    quad->texels = (s2d_texel_range){(uint16_t)(place.x + x.first), (uint16_t)(place.y + y.first),
                                     (uint16_t)(place.x + x.end - 1), (uint16_t)(place.y + y.end - 1)};
    quad->flags = texture->desc.filter == S2D_FILTER_NEAREST ? S2D_QUAD_NEAREST : 0;
    quad->half_width = 0;
}

void s2d_map_frame(s2d_quad_record *quad, const s2d_frame *frame) {
    s2d_vec2 pixels[4];
    s2d_frame_corner_pixels(frame, pixels);
    s2d_map_pixels(quad, frame->texture, pixels, s2d_box_of_rect(s2d_frame_stored_rect(&frame->desc)));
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

s2d_frame_record s2d_pack_frame(const s2d_frame *frame) {
    enum { TOP_BIT = 1 << 15 };
    s2d_quad_record quad;
    s2d_map_frame(&quad, frame);
    const s2d_vertex_record *at = quad.vertices;
    s2d_frame_record record = {
        s2d_frame_trim(frame), quad.texels, {{at[0].uv[0], at[0].uv[1]}, {at[3].uv[0], at[3].uv[1]}}};
    if (quad.flags & S2D_QUAD_NEAREST) {
        record.texels.x0 |= TOP_BIT;
    }
    if (frame->desc.turn == S2D_TURN_CW || frame->desc.turn == S2D_TURN_CCW) {
        record.texels.y0 |= TOP_BIT;
    }
    return record;
}

s2d_corners s2d_sprite_corners(const s2d_nodes *nodes, uint32_t slot, const s2d_frame *frame) {
    s2d_box trim = s2d_frame_trim(frame);
    trim = s2d_has_flag(nodes, slot, S2D_FLIP_X) ? (s2d_box){1 - trim.x1, trim.y0, 1 - trim.x0, trim.y1} : trim;
    trim = s2d_has_flag(nodes, slot, S2D_FLIP_Y) ? (s2d_box){trim.x0, 1 - trim.y1, trim.x1, 1 - trim.y0} : trim;
    const s2d_shape shape = nodes->shapes[slot];
    const s2d_axes axes = nodes->space_axes[slot];
    const s2d_vec2 at = nodes->space_positions[slot];
    return s2d_box_corners(
        &(s2d_affine){axes.a, axes.b, axes.c, axes.d, at.x, at.y},
        (s2d_box){(trim.x0 - shape.anchor.x) * shape.size.x, (trim.y0 - shape.anchor.y) * shape.size.y,
                  (trim.x1 - shape.anchor.x) * shape.size.x, (trim.y1 - shape.anchor.y) * shape.size.y});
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
