/* What a new particle draws. The order of the draws is part of what a seed means, so each is a statement of its own. */
#include "base/sine.h"
#include "nodes/particles/emitter.h"
#include "nodes/particles/particle_motion.h"

void s2d_emitter_seed(s2d_node node, s2d_emitter *emitter) {
    /* Stirred, so that neighbouring seeds have nothing in common. */
    uint64_t state = emitter->given.seed ? emitter->given.seed : (uint64_t)node.generation << 32 | node.index;
    for (int round = 0; round < 3; round++) {
        state = (state ^ state >> 31) * 0x9E3779B97F4A7C15U;
    }
    emitter->random = state;
}

/* A linear congruential generator, with Knuth's numbers. */
#define MULTIPLIER 6364136223846793005U
#define INCREMENT 1442695040888963407U

/* From -1 to 1: its top bits. */
static float draw(uint64_t *random) {
    *random = *random * MULTIPLIER + INCREMENT;
    return (float)(int32_t)(*random >> 40) * 0x1p-23F - 1;
}

static float vary(uint64_t *random, s2d_varied number) {
    return number.value + number.variance * draw(random);
}

static uint32_t vary_channel(uint64_t *random, uint8_t value, uint8_t variance) {
    return (uint32_t)(int32_t)s2d_clamp(vary(random, (s2d_varied){(float)value + 0.5F, variance}), 0, 255);
}

static uint32_t vary_color(uint64_t *random, s2d_color color, s2d_color variance) {
    uint32_t packed = vary_channel(random, color.r, variance.r);
    packed |= vary_channel(random, color.g, variance.g) << 8;
    packed |= vary_channel(random, color.b, variance.b) << 16;
    return packed | vary_channel(random, color.a, variance.a) << 24;
}

static void draw_colors(uint64_t *random, const s2d_emitter_plan *plan, uint32_t colors[2]) {
    const uint32_t without_alpha = 0xFFFFFF;
    const s2d_emitter_desc *desc = &plan->desc;
    const uint32_t start = vary_color(random, desc->start_color, desc->start_color_variance);
    const uint32_t end = vary_color(random, desc->end_color, desc->end_color_variance);
    colors[0] = plan->fades_in ? end & without_alpha : start;
    colors[1] = desc->constant_color ? start : plan->fades_out ? start & without_alpha : end;
}

s2d_birthplace s2d_birthplace_at(s2d_affine to_home) {
    const double determinant = (double)to_home.a * to_home.d - (double)to_home.b * to_home.c;
    return (s2d_birthplace){.to_home = to_home,
                            .scale = (float)sqrt(fabs(determinant)),
                            .rotation = (float)(atan2((double)to_home.c, to_home.d) / S2D_RADIANS_PER_DEGREE),
                            .handedness = determinant < 0 ? -1.0F : 1.0F};
}

/* Returns the direction that it sets off in. */
static float launch(uint64_t *random, const s2d_emitter_desc *desc, const s2d_birthplace *place, float *columns) {
    const s2d_affine axes = {place->to_home.a, place->to_home.b, place->to_home.c, place->to_home.d, 0, 0};
    const float direction = vary(random, desc->direction);
    const float speed = vary(random, desc->speed);
    const float x = desc->position_variance.x * draw(random);
    const float y = desc->position_variance.y * draw(random);
    const s2d_sine_cosine way = s2d_sine_cosine_of(direction);
    const s2d_vec2 offset = s2d_transform_point(&axes, x, y);
    const s2d_vec2 velocity = s2d_transform_point(&axes, way.sine * speed, way.cosine * speed);
    const s2d_vec2 gravity = {desc->gravity.x * place->scale, desc->gravity.y * place->scale};
    columns[S2D_RADIAL] = vary(random, desc->radial_acceleration) * place->scale;
    columns[S2D_TANGENTIAL] = vary(random, desc->tangential_acceleration) * place->scale * place->handedness;

    /* One that is born at the very origin is about to be on the side that it is thrown to. */
    const s2d_vec2 side = x == 0 && y == 0 ? velocity : offset;
    const s2d_vec2 acceleration =
        s2d_particle_acceleration(side, gravity, columns[S2D_RADIAL], columns[S2D_TANGENTIAL]);
    columns[S2D_OFFSET_X] = offset.x;
    columns[S2D_OFFSET_Y] = offset.y;
    columns[S2D_VELOCITY_X] = velocity.x;
    columns[S2D_VELOCITY_Y] = velocity.y;
    columns[S2D_ACCELERATION_X] = acceleration.x;
    columns[S2D_ACCELERATION_Y] = acceleration.y;
    columns[S2D_GRAVITY_X] = gravity.x;
    columns[S2D_GRAVITY_Y] = gravity.y;
    return speed < 0 ? direction + 180 : direction;
}

/* Returns the side that it starts on. */
static float put_in_orbit(uint64_t *random, const s2d_emitter_desc *desc, const s2d_birthplace *place, float *columns) {
    columns[S2D_START_ANGLE] = vary(random, desc->direction);
    columns[S2D_ORBIT_SPEED] = vary(random, desc->orbit_speed);
    columns[S2D_START_RADIUS] = vary(random, desc->start_radius);
    columns[S2D_END_RADIUS] = desc->constant_radius ? columns[S2D_START_RADIUS] : vary(random, desc->end_radius);
    columns[S2D_RIGHT_X] = place->to_home.a;
    columns[S2D_RIGHT_Y] = place->to_home.b;
    columns[S2D_UP_X] = place->to_home.c;
    columns[S2D_UP_Y] = place->to_home.d;
    return columns[S2D_START_ANGLE];
}

static float longer_part(float x, float y) {
    return s2d_max(fabsf(x), fabsf(y));
}

/* Along either axis, at any age. */
static float top_speed_of(const float *c, bool orbiting) {
    if (orbiting) {
        const float outward = fabsf(c[S2D_END_RADIUS] - c[S2D_START_RADIUS]) / c[S2D_LIFESPAN];
        const float around = longer_part(c[S2D_START_RADIUS], c[S2D_END_RADIUS]) * fabsf(c[S2D_ORBIT_SPEED]) *
                             (float)S2D_RADIANS_PER_DEGREE;
        return (outward + around) *
               (longer_part(c[S2D_RIGHT_X], c[S2D_RIGHT_Y]) + longer_part(c[S2D_UP_X], c[S2D_UP_Y]));
    }
    const float acceleration =
        longer_part(c[S2D_GRAVITY_X], c[S2D_GRAVITY_Y]) + fabsf(c[S2D_RADIAL]) + fabsf(c[S2D_TANGENTIAL]);
    return longer_part(c[S2D_VELOCITY_X], c[S2D_VELOCITY_Y]) + acceleration * c[S2D_LIFESPAN];
}

static float draw_lifespan(uint64_t *random, const s2d_emitter_plan *plan) {
    return plan->shortest_life + (plan->longest_life - plan->shortest_life) * (draw(random) + 1) / 2;
}

void s2d_give_birth(s2d_emitter *emitter, const s2d_birthplace *place) {
    const s2d_emitter_plan *plan = &emitter->plan;
    const s2d_emitter_desc *desc = &plan->desc;
    s2d_particle_set *set = &emitter->particles;
    uint64_t random = emitter->random;
    s2d_newborn particle = {0};
    float *columns = particle.columns;

    set->orbiting = desc->mode == S2D_EMITTER_RADIUS;
    const float direction =
        set->orbiting ? put_in_orbit(&random, desc, place, columns) : launch(&random, desc, place, columns);
    const float facing = desc->face_direction ? direction : 0;
    columns[S2D_ORIGIN_X] = place->to_home.tx;
    columns[S2D_ORIGIN_Y] = place->to_home.ty;
    columns[S2D_LIFESPAN] = draw_lifespan(&random, plan);
    columns[S2D_START_SIZE] = s2d_max(vary(&random, desc->start_size), 0) * place->scale;
    columns[S2D_END_SIZE] =
        desc->constant_size ? columns[S2D_START_SIZE] : s2d_max(vary(&random, desc->end_size), 0) * place->scale;
    columns[S2D_START_ROTATION] = (vary(&random, desc->start_rotation) + facing) * place->handedness + place->rotation;
    columns[S2D_END_ROTATION] = (vary(&random, desc->end_rotation) + facing) * place->handedness + place->rotation;
    draw_colors(&random, plan, particle.colors);

    emitter->random = random;
    set->turned |= columns[S2D_START_ROTATION] != 0 || columns[S2D_END_ROTATION] != 0;
    set->top_speed = s2d_max(set->top_speed, top_speed_of(columns, set->orbiting));
    set->top_growth =
        s2d_max(set->top_growth, fabsf(columns[S2D_END_SIZE] - columns[S2D_START_SIZE]) / columns[S2D_LIFESPAN]);
    s2d_particles_add(set, &particle);
}

void s2d_give_births(s2d_emitter *emitter, s2d_affine to_home, int count) {
    const s2d_birthplace place = s2d_birthplace_at(to_home);
    for (; count > 0 && emitter->particles.alive < (uint32_t)emitter->plan.desc.max_particles; count--) {
        s2d_give_birth(emitter, &place);
    }
}

/* Two steps of the generator are one step of another, so this takes as many turns as the count has bits. */
static inline void skip_draws(uint64_t *random, uint64_t count) {
    uint64_t multiplier = MULTIPLIER;
    uint64_t increment = INCREMENT;
    for (; count > 0; count /= 2) {
        *random = count % 2 ? *random * multiplier + increment : *random;
        increment *= multiplier + 1;
        multiplier *= multiplier;
    }
}

static unsigned draws_before_lifespan(const s2d_emitter_desc *desc) {
    return desc->mode == S2D_EMITTER_RADIUS ? 3 + !desc->constant_radius : 6;
}

static unsigned draws_after_lifespan(const s2d_emitter_desc *desc) {
    return 11 + !desc->constant_size;
}

void s2d_skip_births(s2d_emitter *emitter, uint64_t count) {
    const s2d_emitter_desc *desc = &emitter->plan.desc;
    skip_draws(&emitter->random, count * (draws_before_lifespan(desc) + 1 + draws_after_lifespan(desc)));
}

void s2d_count_birth(s2d_emitter *emitter) {
    uint64_t random = emitter->random;
    skip_draws(&random, draws_before_lifespan(&emitter->plan.desc));
    const float lifespan = draw_lifespan(&random, &emitter->plan);
    skip_draws(&random, draws_after_lifespan(&emitter->plan.desc));
    emitter->random = random;
    s2d_particles_count_birth(&emitter->particles, lifespan);
}
