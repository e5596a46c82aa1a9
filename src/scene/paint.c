#include "scene/paint.h"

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

void s2d_paint_pixels(s2d_paint *paint, const s2d_texture *texture, const s2d_vec2 pixels[4], s2d_box limits) {
    const texel_span x = span_under(limits.x0, limits.x1, texture->width);
    const texel_span y = span_under(limits.y0, limits.y1, texture->height);
    const s2d_placement place = texture->placement;
    for (int i = 0; i < 4; i++) {
        s2d_vertex_paint *vertex = &paint->at[i];
        vertex->uv[0] = fraction_of(x, pixels[i].x);
        vertex->uv[1] = fraction_of(y, pixels[i].y);
        vertex->texels[0] = (uint16_t)(place.x + x.first);
        vertex->texels[1] = (uint16_t)(place.y + y.first);
        vertex->texels[2] = (uint16_t)(place.x + x.end - 1);
        vertex->texels[3] = (uint16_t)(place.y + y.end - 1);
    }
}

void s2d_paint_frame(s2d_paint *paint, const s2d_frame *frame) {
    s2d_vec2 pixels[4];
    s2d_frame_corner_pixels(frame, pixels);
    s2d_paint_pixels(paint, frame->texture, pixels, s2d_box_of_rect(s2d_frame_stored_rect(&frame->desc)));
}

void s2d_paint_flash(s2d_paint *paint, uint8_t flash) {
    for (int i = 0; i < 4; i++) {
        s2d_vertex_paint *vertex = &paint->at[i];
        const s2d_color color = vertex->color;
        /* An additive colour has no alpha. Its brightest channel stands in. */
        const uint8_t red_or_green = color.r > color.g ? color.r : color.g;
        const uint8_t blue_or_alpha = color.b > color.a ? color.b : color.a;
        const unsigned glow = s2d_scale_channel(red_or_green > blue_or_alpha ? red_or_green : blue_or_alpha, flash);
        const uint8_t left = (uint8_t)(UINT8_MAX - flash);
        vertex->color =
            (s2d_color){(uint8_t)s2d_scale_channel(color.r, left), (uint8_t)s2d_scale_channel(color.g, left),
                        (uint8_t)s2d_scale_channel(color.b, left), color.a};
        for (int k = 0; k < 4; k++) {
            vertex->texels[k] |= (uint16_t)((glow >> 2 * k & 3) << S2D_TEXEL_BITS);
        }
    }
}
