/* Fills in the texture and colour stream of a quad. */
#ifndef S2D_SCENE_PAINT_H
#define S2D_SCENE_PAINT_H

#include "assets/texture.h"
#include "scene/quad.h"

/* Straight alpha, from 0 to 65535, so that a deep tree of tints does not drift. */
typedef struct s2d_tint {
    uint16_t r, g, b, a;
} s2d_tint;

#define S2D_NO_TINT ((s2d_tint){UINT16_MAX, UINT16_MAX, UINT16_MAX, UINT16_MAX})

static inline uint16_t s2d_scale_channel(uint16_t wide, uint8_t by) {
    return (uint16_t)(((uint32_t)wide * by + 127) / 255);
}

static inline s2d_tint s2d_multiply_tint(s2d_tint tint, s2d_color color) {
    return (s2d_tint){s2d_scale_channel(tint.r, color.r), s2d_scale_channel(tint.g, color.g),
                      s2d_scale_channel(tint.b, color.b), s2d_scale_channel(tint.a, color.a)};
}

static inline s2d_color s2d_vertex_color(s2d_tint tint, s2d_blend blend) {
    const float alpha = (float)tint.a * (255.0F / UINT16_MAX / UINT16_MAX);
    const float coverage = blend == S2D_BLEND_ADDITIVE ? 0 : alpha * UINT16_MAX;
    const float half = 0.501F; /* a little over, so that an opacity of exactly 0.5 does not hang on rounding */
    return (s2d_color){(uint8_t)((float)tint.r * alpha + half), (uint8_t)((float)tint.g * alpha + half),
                       (uint8_t)((float)tint.b * alpha + half), (uint8_t)(coverage + half)};
}

/* Bits that swap a quad's corners, when they are XORed with a corner's number. */
enum { S2D_FLIP_X = 1, S2D_FLIP_Y = 2 };

/* Leaves the colours alone. `pixels` are in the texture, and sampling stays inside `limits`. */
void s2d_paint_pixels(s2d_paint *paint, const s2d_texture *texture, const s2d_vec2 pixels[4], s2d_box limits);
/* Leaves the colours alone. */
void s2d_paint_frame(s2d_paint *paint, const s2d_frame *frame);

/* Whitens a finished paint, once. */
void s2d_paint_flash(s2d_paint *paint, uint8_t flash);

static inline void s2d_paint_copy(s2d_paint *paint, const s2d_paint *model, unsigned flips, s2d_color color) {
    for (unsigned i = 0; i < 4; i++) {
        paint->at[i] = model->at[i ^ flips];
        paint->at[i].color = color;
    }
}

#endif
