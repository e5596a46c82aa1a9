#include "nodes/particles/particle_motion.h"

#include "base/sine.h"

static S2D_INLINE float blend(float start, float end, float progress) {
    return start + (end - start) * progress;
}

/* The processor cannot foresee a dozen short columns, so it is told of those that come next. */
static S2D_INLINE void fetch(const void *start, size_t size) {
    for (size_t at = 0; at < size; at += S2D_CACHE_LINE) {
        S2D_PREFETCH((const char *)start + at);
    }
}

/* Velocity Verlet: exact under gravity alone, and an orbit neither gains nor loses energy. */
static S2D_INLINE void tick(s2d_particle_block *block, double clock, float since_tick) {
    float(*c)[S2D_LANES] = block->columns;
    for (int i = 0; i < S2D_LANES; i++) {
        const float step = s2d_min((float)(clock - block->births[i]), since_tick);
        const float half = step / 2;
        const s2d_vec2 velocity = {c[S2D_VELOCITY_X][i] + c[S2D_ACCELERATION_X][i] * half,
                                   c[S2D_VELOCITY_Y][i] + c[S2D_ACCELERATION_Y][i] * half};
        const s2d_vec2 offset = {c[S2D_OFFSET_X][i] + velocity.x * step, c[S2D_OFFSET_Y][i] + velocity.y * step};
        const s2d_vec2 acceleration = s2d_particle_acceleration(
            offset, (s2d_vec2){c[S2D_GRAVITY_X][i], c[S2D_GRAVITY_Y][i]}, c[S2D_RADIAL][i], c[S2D_TANGENTIAL][i]);
        c[S2D_OFFSET_X][i] = offset.x;
        c[S2D_OFFSET_Y][i] = offset.y;
        c[S2D_VELOCITY_X][i] = velocity.x + acceleration.x * half;
        c[S2D_VELOCITY_Y][i] = velocity.y + acceleration.y * half;
        c[S2D_ACCELERATION_X][i] = acceleration.x;
        c[S2D_ACCELERATION_Y][i] = acceleration.y;
    }
}

S2D_WIDE static void tick_wide(s2d_particle_block *block, double clock, float since_tick) {
    tick(block, clock, since_tick);
}

void s2d_particles_tick(s2d_particle_set *set, bool wide) {
    const float since_tick = (float)(set->clock - set->last_tick);
    for (s2d_particle_block *block = set->blocks; block < set->blocks + s2d_particle_block_count(set); block++) {
        const s2d_particle_block *next = s2d_block_after(set, block);
        fetch(&next->last_death, sizeof next->last_death);
        fetch(next->births, sizeof next->births);
        fetch(&next->columns[S2D_OFFSET_X], (S2D_START_ROTATION - S2D_OFFSET_X) * sizeof next->columns[0]);
        if (block->last_death > set->clock && wide) {
            tick_wide(block, set->clock, since_tick);
        } else if (block->last_death > set->clock) {
            tick(block, set->clock, since_tick);
        }
    }
    set->last_tick = set->clock;
}

static S2D_INLINE void place_thrown(const s2d_particle_block *restrict block, float since_tick,
                                    s2d_particle_values *restrict values) {
    const float(*c)[S2D_LANES] = block->columns;
    for (int i = 0; i < S2D_LANES; i++) {
        const float step = s2d_min(values->age[i], since_tick);
        const float half = step / 2;
        values->quads.x[i] =
            c[S2D_ORIGIN_X][i] + (c[S2D_OFFSET_X][i] + (c[S2D_VELOCITY_X][i] + c[S2D_ACCELERATION_X][i] * half) * step);
        values->quads.y[i] =
            c[S2D_ORIGIN_Y][i] + (c[S2D_OFFSET_Y][i] + (c[S2D_VELOCITY_Y][i] + c[S2D_ACCELERATION_Y][i] * half) * step);
    }
}

static S2D_INLINE void place_orbiting(const s2d_particle_block *restrict block, s2d_particle_values *restrict values) {
    const float(*c)[S2D_LANES] = block->columns;
    for (int i = 0; i < S2D_LANES; i++) {
        const s2d_sine_cosine side = s2d_sine_cosine_of(c[S2D_START_ANGLE][i] + c[S2D_ORBIT_SPEED][i] * values->age[i]);
        const float radius = blend(c[S2D_START_RADIUS][i], c[S2D_END_RADIUS][i], values->progress[i]);
        values->quads.x[i] =
            c[S2D_ORIGIN_X][i] + (c[S2D_RIGHT_X][i] * side.sine + c[S2D_UP_X][i] * side.cosine) * radius;
        values->quads.y[i] =
            c[S2D_ORIGIN_Y][i] + (c[S2D_RIGHT_Y][i] * side.sine + c[S2D_UP_Y][i] * side.cosine) * radius;
    }
}

/* All that bounds need. */
static S2D_INLINE void place(const s2d_particle_set *set, const s2d_particle_block *restrict block,
                             s2d_particle_values *restrict values) {
    const float(*c)[S2D_LANES] = block->columns;
    const double clock = set->clock;
    for (int i = 0; i < S2D_LANES; i++) {
        const float lifespan = c[S2D_LIFESPAN][i];
        /* The very sum that the set counts by, so that the two agree on who is alive. */
        values->quads.shown[i] = (float)(block->births[i] + lifespan - clock) > 0;
        values->age[i] = s2d_min((float)(clock - block->births[i]), lifespan);
        values->progress[i] = values->age[i] / lifespan;
        values->size[i] = blend(c[S2D_START_SIZE][i], c[S2D_END_SIZE][i], values->progress[i]);
    }
    if (set->orbiting) {
        place_orbiting(block, values);
    } else {
        place_thrown(block, (float)(clock - set->last_tick), values);
    }
}

static S2D_INLINE float blend_channel(const s2d_particle_block *block, int lane, int channel, float progress) {
    return blend((float)(int32_t)(block->colors[0][lane] >> 8 * channel & 255),
                 (float)(int32_t)(block->colors[1][lane] >> 8 * channel & 255), progress);
}

static S2D_INLINE void evaluate(const s2d_particle_set *set, const s2d_particle_block *restrict block,
                                s2d_particle_values *restrict values) {
    place(set, block, values);
    for (int i = 0; i < S2D_LANES; i++) {
        values->quads.color[0][i] = blend_channel(block, i, 0, values->progress[i]);
        values->quads.color[1][i] = blend_channel(block, i, 1, values->progress[i]);
        values->quads.color[2][i] = blend_channel(block, i, 2, values->progress[i]);
        values->quads.color[3][i] = blend_channel(block, i, 3, values->progress[i]);
    }
    if (!set->turned) {
        for (int i = 0; i < S2D_LANES; i++) {
            /* A plain 0 would be compiled to a memset, which takes longer to start than this takes to run. */
            values->rotation[i] = values->quads.sine[i] = 0 * values->size[i];
            values->quads.cosine[i] = values->size[i] + values->quads.sine[i];
        }
        return;
    }
    fetch(&s2d_block_after(set, block)->columns[S2D_START_ROTATION], 2 * sizeof block->columns[0]);
    for (int i = 0; i < S2D_LANES; i++) {
        values->rotation[i] =
            blend(block->columns[S2D_START_ROTATION][i], block->columns[S2D_END_ROTATION][i], values->progress[i]);
        const s2d_sine_cosine turn = s2d_sine_cosine_of(values->rotation[i]);
        values->quads.cosine[i] = turn.cosine * values->size[i];
        values->quads.sine[i] = turn.sine * values->size[i];
    }
}

S2D_WIDE static void evaluate_wide(const s2d_particle_set *set, const s2d_particle_block *block,
                                   s2d_particle_values *values) {
    evaluate(set, block, values);
}

bool s2d_particles_evaluate(const s2d_particle_set *set, uint32_t block, bool wide, s2d_particle_values *values) {
    if (set->blocks[block].last_death <= set->clock) {
        return false;
    }
    if (wide) {
        evaluate_wide(set, &set->blocks[block], values);
    } else {
        evaluate(set, &set->blocks[block], values);
    }
    return true;
}

/* Halves are merged lane by lane, as a compiler may not reorder one running minimum. */
static S2D_INLINE float least_of(float values[S2D_LANES]) {
    for (int half = S2D_LANES / 2; half > 0; half /= 2) {
        for (int i = 0; i < half; i++) {
            values[i] = s2d_min(values[i], values[half + i]);
        }
    }
    return values[0];
}

static S2D_INLINE s2d_box box_around(const s2d_particle_set *set, const s2d_particle_block *block, s2d_box picture) {
    s2d_particle_values values;
    float sides[4][S2D_LANES]; /* the right and the top are negated */
    place(set, block, &values);
    for (int i = 0; i < S2D_LANES; i++) {
        const float absent = values.quads.shown[i] ? 0 : INFINITY;
        sides[0][i] = s2d_min(absent + (values.quads.x[i] + picture.x0 * values.size[i]), INFINITY);
        sides[1][i] = s2d_min(absent + (values.quads.y[i] + picture.y0 * values.size[i]), INFINITY);
        sides[2][i] = s2d_min(absent - (values.quads.x[i] + picture.x1 * values.size[i]), INFINITY);
        sides[3][i] = s2d_min(absent - (values.quads.y[i] + picture.y1 * values.size[i]), INFINITY);
    }
    return (s2d_box){least_of(sides[0]), least_of(sides[1]), -least_of(sides[2]), -least_of(sides[3])};
}

S2D_WIDE static s2d_box box_around_wide(const s2d_particle_set *set, const s2d_particle_block *block, s2d_box picture) {
    return box_around(set, block, picture);
}

/* Whether all of a block must still be inside `box`, however fast its particles went since it was measured. */
static bool stays_inside(const s2d_particle_set *set, const s2d_block_measure *last, s2d_box picture, float speed,
                         s2d_box box) {
    const float travel = (float)(set->clock - last->time) * speed;
    return last->holds && s2d_box_equal(last->picture, picture) &&
           s2d_box_contains(box, (s2d_box){last->box.x0 - travel, last->box.y0 - travel, last->box.x1 + travel,
                                           last->box.y1 + travel});
}

s2d_box s2d_particles_box(const s2d_particle_set *set, s2d_box picture, bool wide) {
    const float reach = hypotf(s2d_max(-picture.x0, picture.x1), s2d_max(-picture.y0, picture.y1));
    const float speed = set->top_speed + set->top_growth * reach;
    picture = set->turned ? (s2d_box){-reach, -reach, reach, reach} : picture;
    s2d_box all = S2D_EMPTY_BOX;
    for (s2d_particle_block *block = set->blocks; block < set->blocks + s2d_particle_block_count(set); block++) {
        if (block->last_death > set->clock && !stays_inside(set, &block->measure, picture, speed, all)) {
            const s2d_box box = wide ? box_around_wide(set, block, picture) : box_around(set, block, picture);
            block->measure = (s2d_block_measure){set->clock, picture, box, true};
            all = s2d_box_union(all, box);
        }
    }
    return all;
}
