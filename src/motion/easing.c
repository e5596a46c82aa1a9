#include "motion/easing.h"

#include "base/error.h"
#include "base/geometry.h"

#include <float.h>
#include <string.h>

/* After the linear one, curves come in threes. */
typedef enum ease_form { FORM_IN, FORM_OUT, FORM_IN_OUT, FORMS } ease_form;

/* 1 - cos(t * pi / 2) to within 1e-6, and unlike libm's the same on every machine. */
static inline float sine_in(float t) {
    const float t2 = t * t;
    return t2 * (1.2337005F - t2 * (0.2536695F - t2 * (0.0208635F - t2 * (9.1926e-4F - t2 * 2.474e-5F))));
}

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

/* Puts an expression of `t` in place of each of `values`. */
#define MAP(expression)                                                                                                \
    for (size_t i = 0; i < count; i++) {                                                                               \
        const float t = values[i];                                                                                     \
        values[i] = (expression);                                                                                      \
    }

static void ease_in(s2d_ease in, float parameter, float *values, size_t count) {
    switch (in) {
    case S2D_EASE_SINE_IN:
        MAP(sine_in(t));
        break;
    case S2D_EASE_QUAD_IN:
        MAP(t * t);
        break;
    case S2D_EASE_CUBIC_IN:
        MAP(t * t * t);
        break;
    case S2D_EASE_QUART_IN:
        MAP((t * t) * (t * t));
        break;
    case S2D_EASE_QUINT_IN:
        MAP((t * t) * (t * t) * t);
        break;
    case S2D_EASE_EXPO_IN:
        /* Penner's starts with a jump of 0.001. This one is stretched to start at 0. */
        MAP((exp2f(10 * t) - 1) / 1023);
        break;
    case S2D_EASE_CIRC_IN:
        MAP(1 - sqrtf(1 - t * t));
        break;
    case S2D_EASE_BACK_IN:
        MAP(t * t * (t + parameter * (t - 1)));
        break;
    case S2D_EASE_ELASTIC_IN:
        MAP(t > 0 ? elastic_in(parameter, t) : 0);
        break;
    case S2D_EASE_BOUNCE_IN:
        MAP(1 - bounce_out(1 - t));
        break;
    default:
        MAP(powf(t, parameter));
    }
}

static float parameter_of(s2d_ease ease, s2d_ease in, float given) {
    const float usual = in == S2D_EASE_BACK_IN ? 1.70158F : in == S2D_EASE_ELASTIC_IN ? 0.3F : 2;
    const float parameter = given > 0 ? given : usual;
    if (ease == S2D_EASE_BACK_IN_OUT) {
        return s2d_min(parameter * 1.525F,
                       FLT_MAX); /* each half is half as tall, so it needs more to overshoot as far */
    }
    return ease == S2D_EASE_RATE_OUT ? 1 / parameter : parameter;
}

void s2d_ease_all(s2d_ease ease, float parameter, const float *restrict times, float *restrict values, size_t count) {
    const ease_form form = (ease_form)((ease - 1U) % FORMS);
    const s2d_ease in = (s2d_ease)((int)ease - (int)form);
    parameter = parameter_of(ease, in, parameter);
    memcpy(values, times, count * sizeof *values);
    if (ease == S2D_EASE_LINEAR) {
        return;
    }
    if (form == FORM_IN || ease == S2D_EASE_RATE_OUT) {
        ease_in(in, parameter, values, count);
    } else if (form == FORM_OUT) {
        MAP(1 - t);
        ease_in(in, parameter, values, count);
        MAP(1 - t);
    } else {
        MAP(2 * s2d_min(t, 1 - t));
        ease_in(in, parameter, values, count);
        MAP(0.5F + copysignf(1, times[i] - 0.5F) * (0.5F - t / 2));
    }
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
    return t <= 0 ? 0 : t >= 1 ? 1 : s2d_ease_one(ease, parameter, t);
}

float s2d_ease_apply(s2d_ease ease, float t) {
    return apply(ease, 0, t, __func__);
}

float s2d_ease_apply_with(s2d_ease ease, float parameter, float t) {
    return apply(ease, parameter, t, __func__);
}
