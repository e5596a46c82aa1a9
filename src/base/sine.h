/* Sine and cosine of degrees, without branches, so that a loop over them vectorises. */
#ifndef S2D_BASE_SINE_H
#define S2D_BASE_SINE_H

#include "base/compiler.h"
#include "base/geometry.h"

/* An angle is reduced in degrees, where that is exact, so right angles give exactly 0 and 1. Minimax polynomials then
 * cover +-45 degrees to a float's last bit. Past the largest angle that fails, and only the scalar kernel, with
 * fmodf(), will do. */
#define S2D_LARGEST_ANGLE 16777216.0F
#define S2D_ROUNDER 12582912.0F /* adding 1.5 * 2^23 rounds to a whole number, whose low bits can then be read */
#define S2D_SINE_3 (-1.6666654611e-1F)
#define S2D_SINE_5 8.3321608736e-3F
#define S2D_SINE_7 (-1.9515295891e-4F)
#define S2D_COSINE_2 (-0.5F)
#define S2D_COSINE_4 4.166664568298827e-2F
#define S2D_COSINE_6 (-1.388731625493765e-3F)
#define S2D_COSINE_8 2.443315711809948e-5F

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
