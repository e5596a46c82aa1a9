/* The curves. The cheap ones are inline, because they run for each tween. */
#ifndef S2D_MOTION_EASING_H
#define S2D_MOTION_EASING_H

#include "base/geometry.h"

#include <scene2d/easing.h>

/* After the linear one, curves come in threes: in, out, and in and out. */
enum { S2D_EASE_FORMS = 3 };

bool s2d_check_ease(s2d_ease ease, float parameter, const char *call);
/* Any curve, for a `t` strictly between 0 and 1. */
float s2d_ease_inside(s2d_ease ease, float parameter, float t);

static inline s2d_ease s2d_ease_in_form(s2d_ease ease) {
    return (s2d_ease)(ease - (ease - 1U) % S2D_EASE_FORMS);
}

static inline bool s2d_ease_is_polynomial(s2d_ease ease) {
    return ease < S2D_EASE_EXPO_IN;
}

static inline float s2d_polynomial_in(s2d_ease in, float t) {
    const float square = t * t;
    switch (in) {
    case S2D_EASE_SINE_IN:
        /* 1 - cos(t * pi / 2) to within 1e-6, and unlike libm's the same on every machine. */
        return square * (1.2337005F -
                         square * (0.2536695F - square * (0.0208635F - square * (9.1926e-4F - square * 2.474e-5F))));
    case S2D_EASE_QUAD_IN:
        return square;
    case S2D_EASE_CUBIC_IN:
        return square * t;
    case S2D_EASE_QUART_IN:
        return square * square;
    default:
        return square * square * t;
    }
}

/* Where to sample the "in" curve for another form of it. Neighbouring tweens are in different halves at random, so
 * these two do not branch on `t`. */
static inline float s2d_fold_time(s2d_ease ease, s2d_ease in, float t) {
    return ease == in ? t : ease == in + 1 ? 1 - t : 2 * s2d_min(t, 1 - t);
}

static inline float s2d_unfold_progress(s2d_ease ease, s2d_ease in, float t, float sample) {
    return ease == in ? sample : ease == in + 1 ? 1 - sample : 0.5F + copysignf(1, t - 0.5F) * (0.5F - sample / 2);
}

static inline float s2d_ease_polynomial(s2d_ease ease, float t) {
    if (ease == S2D_EASE_LINEAR) {
        return t;
    }
    const s2d_ease in = s2d_ease_in_form(ease);
    return s2d_unfold_progress(ease, in, t, s2d_polynomial_in(in, s2d_fold_time(ease, in, t)));
}

#endif
