/* The curves, for many times at once, in loops that compilers turn into vector code. */
#ifndef S2D_MOTION_EASING_H
#define S2D_MOTION_EASING_H

#include <scene2d/easing.h>

bool s2d_check_ease(s2d_ease ease, float parameter, const char *call);
/* `times` are from 0 to 1. */
void s2d_ease_all(s2d_ease ease, float parameter, const float *restrict times, float *restrict values, size_t count);

static inline float s2d_ease_one(s2d_ease ease, float parameter, float t) {
    float value = 0;
    s2d_ease_all(ease, parameter, &t, &value, 1);
    return value;
}

/* No less than a curve goes below 0 or above 1. */
static inline float s2d_most_overshoot(s2d_ease ease, float parameter) {
    if (ease >= S2D_EASE_BACK_IN && ease <= S2D_EASE_BACK_IN_OUT) {
        return (parameter > 2 ? parameter : 2) / 4;
    }
    return ease >= S2D_EASE_ELASTIC_IN && ease <= S2D_EASE_ELASTIC_IN_OUT ? 1 : 0;
}

#endif
