/** @file
 * Easing curves: how a change is spread over its time. Each starts at exactly 0 and ends at exactly 1. */
#ifndef SCENE2D_EASING_H
#define SCENE2D_EASING_H

#include <scene2d/api.h>

S2D_BEGIN_DECLS

/** Robert Penner's curves, and cocos2d's rate curves. "In" starts gently, and "out" ends gently.
 *
 * The parameter of "back" is how far it overshoots, 1.70158 by default. That of "elastic" is its period, 0.3. */
typedef enum s2d_ease {
    /* clang-format off */
    S2D_EASE_LINEAR, /**< At an even pace. */
    S2D_EASE_SINE_IN, S2D_EASE_SINE_OUT, S2D_EASE_SINE_IN_OUT, /**< A piece of a sine wave: the mildest. */
    S2D_EASE_QUAD_IN, S2D_EASE_QUAD_OUT, S2D_EASE_QUAD_IN_OUT, /**< Time squared. */
    S2D_EASE_CUBIC_IN, S2D_EASE_CUBIC_OUT, S2D_EASE_CUBIC_IN_OUT, /**< Time cubed. */
    S2D_EASE_QUART_IN, S2D_EASE_QUART_OUT, S2D_EASE_QUART_IN_OUT, /**< Time to the fourth power. */
    S2D_EASE_QUINT_IN, S2D_EASE_QUINT_OUT, S2D_EASE_QUINT_IN_OUT, /**< Time to the fifth power. */
    S2D_EASE_EXPO_IN, S2D_EASE_EXPO_OUT, S2D_EASE_EXPO_IN_OUT, /**< The pace doubles ten times. */
    S2D_EASE_CIRC_IN, S2D_EASE_CIRC_OUT, S2D_EASE_CIRC_IN_OUT, /**< Quarters of a circle. */
    S2D_EASE_BACK_IN, S2D_EASE_BACK_OUT, S2D_EASE_BACK_IN_OUT, /**< Overshoots, by default by 10%. */
    S2D_EASE_ELASTIC_IN, S2D_EASE_ELASTIC_OUT, S2D_EASE_ELASTIC_IN_OUT, /**< Swings as a spring does. */
    S2D_EASE_BOUNCE_IN, S2D_EASE_BOUNCE_OUT, S2D_EASE_BOUNCE_IN_OUT, /**< Bounces as a dropped ball does. */
    S2D_EASE_RATE_IN,  /**< t to the power of the parameter. Default: 2. */
    S2D_EASE_RATE_OUT, /**< t to the power of 1 / parameter, as in cocos2d: not the mirror image of "in". */
    S2D_EASE_RATE_IN_OUT /**< "In", and then its mirror image. */
    /* clang-format on */
} s2d_ease;

/** A curve of the game's own, from time in 0 to 1 to progress. It cannot create, destroy, start or stop anything. */
typedef float (*s2d_curve_fn)(void *user, float t);

/** A curve's value at `t`, which is clamped to 0 to 1. */
S2D_API float s2d_ease_apply(s2d_ease ease, float t);
/** The same, with the curve's parameter, which is not negative. 0 is the default. */
S2D_API float s2d_ease_apply_with(s2d_ease ease, float parameter, float t);

S2D_END_DECLS

#endif
