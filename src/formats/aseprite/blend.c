/* Aseprite's blend modes, in straight alpha. The mixes are those of W3C's Compositing and Blending, and three more. */
#include "formats/aseprite/aseprite.h"

#include "base/geometry.h"

typedef struct rgb {
    float at[3];
} rgb;

static float hard_light(float backdrop, float source) {
    return source <= 0.5F ? 2 * backdrop * source : 1 - 2 * (1 - backdrop) * (1 - source);
}

static float soft_light(float backdrop, float source) {
    const float lifted = backdrop <= 0.25F ? ((16 * backdrop - 12) * backdrop + 4) * backdrop : sqrtf(backdrop);
    return backdrop + (2 * source - 1) * (source <= 0.5F ? backdrop * (1 - backdrop) : lifted - backdrop);
}

/* At most 1, and 0 for nothing over nothing. */
static float divide(float a, float b) {
    return a <= 0 ? 0 : a >= b ? 1 : a / b;
}

static float mix_channel(float backdrop, float source, s2d_ase_blend blend) {
    switch (blend) {
    case S2D_ASE_MULTIPLY:
        return backdrop * source;
    case S2D_ASE_SCREEN:
        return backdrop + source - backdrop * source;
    case S2D_ASE_OVERLAY:
        return hard_light(source, backdrop); /* NOLINT(readability-suspicious-call-argument) */
    case S2D_ASE_DARKEN:
        return s2d_min(backdrop, source);
    case S2D_ASE_LIGHTEN:
        return s2d_max(backdrop, source);
    case S2D_ASE_COLOR_DODGE:
        return divide(backdrop, 1 - source);
    case S2D_ASE_COLOR_BURN:
        return 1 - divide(1 - backdrop, source);
    case S2D_ASE_HARD_LIGHT:
        return hard_light(backdrop, source);
    case S2D_ASE_SOFT_LIGHT:
        return soft_light(backdrop, source);
    case S2D_ASE_DIFFERENCE:
        return fabsf(backdrop - source);
    case S2D_ASE_EXCLUSION:
        return backdrop + source - 2 * backdrop * source;
    case S2D_ASE_ADDITION:
        return s2d_min(backdrop + source, 1);
    case S2D_ASE_SUBTRACT:
        return s2d_max(backdrop - source, 0);
    default:
        return divide(backdrop, source);
    }
}

static float lowest(rgb color) {
    return s2d_min(color.at[0], s2d_min(color.at[1], color.at[2]));
}

static float highest(rgb color) {
    return s2d_max(color.at[0], s2d_max(color.at[1], color.at[2]));
}

static float luminosity(rgb color) {
    return 0.3F * color.at[0] + 0.59F * color.at[1] + 0.11F * color.at[2];
}

static rgb with_saturation_of(rgb color, rgb model) {
    const float low = lowest(color), range = highest(color) - low;
    for (int i = 0; i < 3; i++) {
        color.at[i] = range > 0 ? (color.at[i] - low) * (highest(model) - lowest(model)) / range : 0;
    }
    return color;
}

/* What would leave the range from 0 to 1 is pulled towards grey. */
static rgb with_luminosity_of(rgb color, rgb model) {
    const float own = luminosity(color), wanted = luminosity(model);
    const float below = own - lowest(color), above = highest(color) - own;
    const float scale = below > wanted ? divide(wanted, below) : above > 1 - wanted ? divide(1 - wanted, above) : 1;
    for (int i = 0; i < 3; i++) {
        color.at[i] = wanted + (color.at[i] - own) * scale;
    }
    return color;
}

static rgb mix(rgb backdrop, rgb source, s2d_ase_blend blend) {
    switch (blend) {
    case S2D_ASE_NORMAL:
        return source;
    case S2D_ASE_HUE:
        return with_luminosity_of(with_saturation_of(source, backdrop), backdrop);
    case S2D_ASE_SATURATION:
        return with_luminosity_of(with_saturation_of(backdrop, source), backdrop);
    case S2D_ASE_COLOR:
        return with_luminosity_of(source, backdrop);
    case S2D_ASE_LUMINOSITY:
        return with_luminosity_of(backdrop, source);
    default:
        for (int i = 0; i < 3; i++) {
            source.at[i] = mix_channel(backdrop.at[i], source.at[i], blend);
        }
        return source;
    }
}

static rgb to_rgb(s2d_color color) {
    return (rgb){{(float)color.r / 255, (float)color.g / 255, (float)color.b / 255}};
}

s2d_color s2d_ase_blend_pixel(s2d_color backdrop, s2d_color source, s2d_ase_blend blend, unsigned opacity) {
    source.a = (uint8_t)s2d_ase_multiply(source.a, opacity);
    if (source.a == 0 || backdrop.a == 0 || (source.a == 255 && blend == S2D_ASE_NORMAL)) {
        return source.a == 0 ? backdrop : source;
    }
    const unsigned alpha = source.a + (unsigned)backdrop.a - s2d_ase_multiply(source.a, backdrop.a);
    const rgb below = to_rgb(backdrop), above = to_rgb(source), mixed = mix(below, above, blend);
    /* Over a translucent backdrop, Aseprite takes more of the mix than W3C's share, which is `cover`. */
    const float cover = (float)backdrop.a / 255, share = cover + (1 - cover) * cover * (float)source.a / 255;
    uint8_t result[3];
    for (int i = 0; i < 3; i++) {
        const float laid = above.at[i] + (mixed.at[i] - above.at[i]) * share;
        const float value = below.at[i] + (laid - below.at[i]) * (float)source.a / (float)alpha;
        result[i] = (uint8_t)lroundf(s2d_clamp(value, 0, 1) * 255);
    }
    return (s2d_color){result[0], result[1], result[2], (uint8_t)alpha};
}
