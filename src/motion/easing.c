#include "motion/easing.h"

#include "base/error.h"

static float bounce_out(float t) {
    /* Four parabolas of one steepness, each with a quarter of the last one's height. */
    const float x = t * 2.75F;
    const float middle = x < 1 ? 0 : x < 2 ? 1.5F : x < 2.5F ? 2.25F : 2.625F;
    const float half_width = x < 1 ? 1 : x < 2 ? 0.5F : x < 2.5F ? 0.25F : 0.125F;
    return 1 - half_width * half_width + (x - middle) * (x - middle);
}

static float elastic_in(float period, float t) {
    const float turn = 6.2831853F;
    return exp2f(10 * (t - 1)) * cosf(turn * ((t - 1) / s2d_max(period, 1e-6F)));
}

static float sample_in(s2d_ease ease, s2d_ease in, float parameter, float t) {
    switch (in) {
    case S2D_EASE_EXPO_IN:
        /* Penner's starts with a jump of 0.001. This one is stretched to start at 0. */
        return (exp2f(10 * t) - 1) / 1023;
    case S2D_EASE_CIRC_IN:
        return 1 - sqrtf(1 - t * t);
    case S2D_EASE_BACK_IN: {
        /* Each half of "in and out" is half as tall, so it needs more to overshoot as far. */
        const float overshoot = (parameter > 0 ? parameter : 1.70158F) * (ease == S2D_EASE_BACK_IN_OUT ? 1.525F : 1);
        return t * t * (t + overshoot * (t - 1));
    }
    case S2D_EASE_ELASTIC_IN:
        return elastic_in(parameter > 0 ? parameter : 0.3F, t);
    case S2D_EASE_BOUNCE_IN:
        return 1 - bounce_out(1 - t);
    default:
        return powf(t, parameter > 0 ? parameter : 2);
    }
}

float s2d_ease_inside(s2d_ease ease, float parameter, float t) {
    if (s2d_ease_is_polynomial(ease)) {
        return s2d_ease_polynomial(ease, t);
    }
    if (ease == S2D_EASE_RATE_OUT) {
        return powf(t, parameter > 0 ? 1 / parameter : 0.5F);
    }
    const s2d_ease in = s2d_ease_in_form(ease);
    return s2d_unfold_progress(ease, in, t, sample_in(ease, in, parameter, s2d_fold_time(ease, in, t)));
}

bool s2d_check_ease(s2d_ease ease, float parameter, const char *call) {
    if ((unsigned)ease > S2D_EASE_RATE_IN_OUT) {
        return s2d_fail(call, "%d is not an s2d_ease", (int)ease);
    }
    return (isfinite(parameter) && parameter >= 0) ||
           s2d_fail(call, "the ease's parameter is negative, NaN or infinite");
}

static float apply(s2d_ease ease, float parameter, float t, const char *call) {
    if (!s2d_check_ease(ease, parameter, call) || !(isfinite(t) || s2d_fail_not_finite(call))) {
        return 0;
    }
    return t <= 0 ? 0 : t >= 1 ? 1 : s2d_ease_inside(ease, parameter, t);
}

float s2d_ease_apply(s2d_ease ease, float t) {
    return apply(ease, 0, t, __func__);
}

float s2d_ease_apply_with(s2d_ease ease, float parameter, float t) {
    return apply(ease, parameter, t, __func__);
}
