#include "nodes/shapes/gradient.h"

#include "assets/store.h"
#include "assets/texture.h"

#include <string.h>

static bool check_stops(const s2d_gradient *gradient, const char *call) {
    if (gradient->stop_count < 2 || gradient->stop_count > S2D_RAMP_TEXELS) {
        return s2d_fail(call, "a gradient takes from 2 to %d stops, not %zu", S2D_RAMP_TEXELS, gradient->stop_count);
    }
    if (!gradient->stops) {
        return s2d_fail_null(call, "stop array");
    }
    for (size_t i = 0; i < gradient->stop_count; i++) {
        const float position = gradient->stops[i].position;
        const float least = i > 0 ? gradient->stops[i - 1].position : 0;
        if (!(position >= least && position <= 1)) {
            return s2d_fail(call, "stop %zu is at %g, but must be from %g to 1", i, position, least);
        }
    }
    return true;
}

static bool fill_in_ends(s2d_gradient *gradient, const char *call) {
    const s2d_vec2 from = gradient->from;
    const s2d_vec2 to = gradient->to;
    if ((unsigned)gradient->type > S2D_GRADIENT_RADIAL) {
        return s2d_fail(call, "%d is not an s2d_gradient_type", (int)gradient->type);
    }
    if (!s2d_finite2(from.x, from.y) || !s2d_finite2(to.x, to.y)) {
        return s2d_fail_not_finite(call);
    }
    if (from.x != to.x || from.y != to.y) {
        return true;
    }
    gradient->from = (s2d_vec2){0.5F, gradient->type == S2D_GRADIENT_RADIAL ? 0.5F : 1};
    gradient->to = (s2d_vec2){0.5F, 0};
    return (from.x == 0 && from.y == 0) ||
           s2d_fail(call, "the gradient has no length: it starts and ends at (%g, %g)", from.x, from.y);
}

static uint8_t mix_channel(uint8_t a, float weight_a, uint8_t b, float weight_b) {
    return (uint8_t)((float)a * weight_a + (float)b * weight_b + 0.5F);
}

static s2d_texture *paint(s2d_assets *assets, const s2d_gradient *gradient) {
    s2d_color texels[S2D_RAMP_TEXELS];
    const s2d_gradient_stop *stop = gradient->stops;
    for (int i = 0; i < S2D_RAMP_TEXELS; i++) {
        const float position = (float)i / (S2D_RAMP_TEXELS - 1);
        while (stop + 2 < gradient->stops + gradient->stop_count && stop[1].position <= position) {
            stop++;
        }
        const float length = stop[1].position - stop[0].position;
        const float share =
            length > 0 ? s2d_clamp((position - stop->position) / length, 0, 1) : (float)(position >= stop->position);
        const s2d_color a = stop[0].color;
        const s2d_color b = stop[1].color;
        const float of_a = (1 - share) * (float)a.a / UINT8_MAX;
        const float of_b = share * (float)b.a / UINT8_MAX;
        texels[i] = (s2d_color){mix_channel(a.r, of_a, b.r, of_b), mix_channel(a.g, of_a, b.g, of_b),
                                mix_channel(a.b, of_a, b.b, of_b), mix_channel(UINT8_MAX, of_a, UINT8_MAX, of_b)};
    }
    s2d_texture *texture = s2d_texture_create(assets, S2D_RAMP_TEXELS, 1, texels,
                                              &(s2d_texture_desc){.filter = S2D_FILTER_LINEAR, .premultiplied = true});
    if (texture) {
        s2d_texture_hold(texture);
        s2d_texture_release(texture);
    }
    return texture;
}

/* A gradient that only moves keeps the texture of `old`, which may be NULL. */
static s2d_ramp *create(s2d_assets *assets, const s2d_gradient *gradient, const s2d_ramp *old) {
    const size_t count = gradient->stop_count;
    s2d_ramp *ramp = s2d_allocate(&assets->hooks.allocator, 1, sizeof *ramp + count * sizeof *ramp->stops);
    if (!ramp) {
        return NULL;
    }
    ramp->gradient = *gradient;
    ramp->gradient.stops = ramp->stops;
    ramp->users = 1;
    bool same_stops = old && old->gradient.stop_count == count;
    for (size_t i = 0; i < count; i++) {
        s2d_gradient_stop *stop = &ramp->stops[i];
        *stop = gradient->stops[i];
        stop->position = gradient->stops[count - 1].position > 0 ? stop->position : (float)i / (float)(count - 1);
        same_stops = same_stops && stop->position == old->stops[i].position &&
                     memcmp(&stop->color, &old->stops[i].color, sizeof stop->color) == 0;
    }
    if (same_stops) {
        s2d_texture_hold(old->texture);
    }
    ramp->texture = same_stops ? old->texture : paint(assets, &ramp->gradient);
    if (!ramp->texture) {
        s2d_free(&assets->hooks.allocator, ramp);
        return NULL;
    }
    return ramp;
}

bool s2d_ramp_replace(s2d_assets *assets, s2d_ramp **ramp, const s2d_gradient *gradient, const char *call) {
    s2d_ramp *made = NULL;
    if (gradient) {
        s2d_gradient given = *gradient;
        if (!check_stops(&given, call) || !fill_in_ends(&given, call)) {
            return false;
        }
        made = create(assets, &given, *ramp);
        if (!made) {
            return s2d_fail_within(call);
        }
    }
    s2d_ramp_drop(*ramp);
    *ramp = made;
    return true;
}

void s2d_ramp_hold(s2d_ramp *ramp) {
    if (ramp) {
        ramp->users++;
    }
}

void s2d_ramp_drop(s2d_ramp *ramp) {
    if (ramp && --ramp->users == 0) {
        const s2d_allocator *allocator = &ramp->texture->assets->hooks.allocator;
        s2d_texture_drop(ramp->texture);
        s2d_free(allocator, ramp);
    }
}

static float per_unit(double per_box, float side) {
    return side > 0 ? (float)fmax(fmin(per_box / side, 1e18), -1e18) : 0;
}

s2d_placed_gradient s2d_place_ramp(const s2d_ramp *ramp, s2d_rect box) {
    const s2d_gradient *gradient = &ramp->gradient;
    const bool radial = gradient->type == S2D_GRADIENT_RADIAL;
    const double x = (double)gradient->to.x - gradient->from.x;
    const double y = (double)gradient->to.y - gradient->from.y;
    const double length = hypot(x, y);
    return (s2d_placed_gradient){
        ramp->texture,
        radial,
        {{box.x + gradient->from.x * box.w, box.y + gradient->from.y * box.h},
         {per_unit((radial ? 1 : x / length) / length, box.w), per_unit((radial ? 1 : y / length) / length, box.h)}}};
}
