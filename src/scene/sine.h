/* The kernels' sine and cosine, without branches, so that a loop over them vectorises. */
#ifndef S2D_SCENE_SINE_H
#define S2D_SCENE_SINE_H

#include "scene/kernels.h"

typedef struct s2d_sine_cosine {
    float sine, cosine;
} s2d_sine_cosine;

static S2D_INLINE s2d_sine_cosine s2d_sine_cosine_of(float degrees) {
    degrees = s2d_clamp(degrees, -S2D_LARGEST_ANGLE, S2D_LARGEST_ANGLE);
    const float rounded = degrees * (1.0F / 90) + S2D_ROUNDER;
    const float x = (degrees - (rounded - S2D_ROUNDER) * 90) * (float)S2D_RADIANS_PER_DEGREE;
    const float xx = x * x;
    const float sine = ((S2D_SINE_7 * xx + S2D_SINE_5) * xx + S2D_SINE_3) * xx * x + x;
    const float cosine = (((S2D_COSINE_8 * xx + S2D_COSINE_6) * xx + S2D_COSINE_4) * xx + S2D_COSINE_2) * xx + 1;
    const int32_t quarters = (int32_t)rounded;
    const float up = quarters & 1 ? cosine : sine;
    const float across = quarters & 1 ? sine : cosine;
    return (s2d_sine_cosine){quarters & 2 ? -up : up, (quarters + 1) & 2 ? -across : across};
}

#endif
