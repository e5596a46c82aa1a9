#include "batch/paint.h"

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
        vertex->texels[2] = (uint16_t)(place.x + x.end);
        vertex->texels[3] = (uint16_t)(place.y + y.end);
    }
}

void s2d_paint_frame(s2d_paint *paint, const s2d_frame *frame) {
    s2d_vec2 pixels[4];
    s2d_frame_corner_pixels(frame, pixels);
    s2d_paint_pixels(paint, frame->texture, pixels, s2d_box_of_rect(s2d_frame_stored_rect(&frame->desc)));
}
