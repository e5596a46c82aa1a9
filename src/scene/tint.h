/* A colour that passes down the tree. */
#ifndef S2D_SCENE_TINT_H
#define S2D_SCENE_TINT_H

#include <scene2d/types.h>

#include <string.h>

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

static inline s2d_tint s2d_tint_under(s2d_tint above, s2d_color color, float opacity) {
    uint32_t bits = 0;
    memcpy(&bits, &color, sizeof bits);
    s2d_tint tint = bits == UINT32_MAX ? above : s2d_multiply_tint(above, color);
    tint.a = (uint16_t)((float)tint.a * opacity + 0.5F);
    return tint;
}

#endif
