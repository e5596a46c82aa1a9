/* Checks an emitter's settings, and fills in their defaults. */
#include "assets/texture.h"
#include "nodes/particles/emitter.h"

#define LARGEST 1e6F
#define SHORTEST_LIFESPAN 1e-3F /* which bounds the births in a second */

typedef struct named_pair {
    const char *name;
    float first, second;
} named_pair;

#define VARIED(field) ((named_pair){#field, desc->field.value, desc->field.variance})

static bool check_numbers(const s2d_emitter_desc *desc, const char *call) {
    const named_pair pairs[] = {
        VARIED(lifespan),
        VARIED(direction),
        VARIED(speed),
        VARIED(radial_acceleration),
        VARIED(tangential_acceleration),
        VARIED(start_radius),
        VARIED(end_radius),
        VARIED(orbit_speed),
        VARIED(start_size),
        VARIED(end_size),
        VARIED(start_rotation),
        VARIED(end_rotation),
        {"position_variance", desc->position_variance.x, desc->position_variance.y},
        {"gravity", desc->gravity.x, desc->gravity.y},
        {"duration", desc->duration, 0},
        {"aspect", desc->aspect, 0},
        {"max_particles", (float)desc->max_particles, 0},
        {"burst", (float)desc->burst, 0},
    };
    for (const named_pair *pair = pairs; pair < pairs + S2D_COUNT_OF(pairs); pair++) {
        const float worse = fabsf(pair->first) <= LARGEST ? pair->second : pair->first;
        if (!(fabsf(worse) <= LARGEST)) {
            return s2d_fail(call, "%s has %g, which is not a number from -1000000 to 1000000", pair->name, worse);
        }
    }
    const named_pair amounts[] = {
        {"max_particles", (float)desc->max_particles, 0},
        {"burst", (float)desc->burst, 0},
        {"lifespan", desc->lifespan.value, 0},
        {"rate", desc->rate, 0},
        {"duration", desc->duration, 0},
        {"start_size", desc->start_size.value, 0},
        {"end_size", desc->end_size.value, 0},
        {"aspect", desc->aspect, 0},
    };
    for (const named_pair *amount = amounts; amount < amounts + S2D_COUNT_OF(amounts); amount++) {
        if (amount->first < 0 || !isfinite(amount->first)) {
            return s2d_fail(call, "%s is %g, but must be finite and not negative", amount->name, amount->first);
        }
    }
    return true;
}

static bool check_choices(const s2d_assets *assets, const s2d_emitter_desc *desc, const char *call) {
    if ((unsigned)desc->mode > S2D_EMITTER_RADIUS) {
        return s2d_fail(call, "the mode %d is no s2d_emitter_mode", (int)desc->mode);
    }
    if ((unsigned)desc->space > S2D_PARTICLES_LOCAL) {
        return s2d_fail(call, "the space %d is no s2d_particle_space", (int)desc->space);
    }
    if ((unsigned)desc->blend > S2D_BLEND_EXCLUSION) {
        return s2d_fail(call, "the blend mode %d is no s2d_blend", (int)desc->blend);
    }
    return !desc->frame || s2d_check_texture_store(desc->frame->texture, assets, call);
}

static bool is_zero(s2d_varied number) {
    return number.value == 0 && number.variance == 0;
}

static void plan_births(s2d_emitter_plan *plan) {
    s2d_emitter_desc *desc = &plan->desc;
    const s2d_varied life = is_zero(desc->lifespan) ? (s2d_varied){1, 0} : desc->lifespan;
    const float spread = fabsf(life.variance);
    plan->shortest_life = s2d_max(life.value - spread, SHORTEST_LIFESPAN);
    plan->longest_life = s2d_max(life.value + spread, SHORTEST_LIFESPAN);
    if (desc->max_particles == 0) {
        const double needed = desc->burst + ceil((double)desc->rate * plan->longest_life);
        desc->max_particles = needed > 0 ? (int)fmin(needed, S2D_MAX_PARTICLES) : 100;
    }
    if (desc->rate > 0) {
        plan->interval = 1.0 / desc->rate;
    } else {
        plan->interval = desc->burst > 0 ? INFINITY : (double)life.value / desc->max_particles;
    }
    /* Those that would draw no life are never drawn, but their turns still pass. */
    if (spread > life.value) {
        plan->interval *= 2.0 * spread / ((double)life.value + spread);
    }
}

static bool is_unset(s2d_color color, s2d_color variance) {
    return (color.r | color.g | color.b | color.a | variance.r | variance.g | variance.b | variance.a) == 0;
}

static void plan_looks(s2d_emitter_plan *plan) {
    s2d_emitter_desc *desc = &plan->desc;
    const bool no_start = is_unset(desc->start_color, desc->start_color_variance);
    const bool no_end = is_unset(desc->end_color, desc->end_color_variance);
    if (no_start && (no_end || desc->constant_color)) {
        desc->start_color = s2d_rgb(255, 255, 255);
        desc->constant_color = true;
    }
    plan->fades_in = no_start && !desc->constant_color && !desc->literal_colors;
    plan->fades_out = no_end && !desc->constant_color && !desc->literal_colors;
    if (is_zero(desc->start_size) && (is_zero(desc->end_size) || desc->constant_size)) {
        desc->start_size.value = desc->frame ? s2d_frame_world_size(desc->frame).x : 8;
        desc->constant_size = true;
    }
}

bool s2d_plan_emitter(s2d_assets *assets, const s2d_emitter_desc *desc, s2d_emitter_plan *plan, const char *call) {
    if (!check_choices(assets, desc, call) || !check_numbers(desc, call)) {
        return false;
    }
    plan->desc = *desc;
    plan_births(plan);
    plan_looks(plan);
    s2d_texture *texture = desc->frame ? desc->frame->texture : s2d_white_texture(assets);
    if (!texture) {
        s2d_fail_within(call);
        return false;
    }
    plan->desc.frame = desc->frame ? desc->frame : &texture->frame;
    return true;
}
