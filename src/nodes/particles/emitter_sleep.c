/* An emitter that nobody sees stands still inside bounds that hold whatever it will do, and catches up later. */
#include "assets/frame.h"
#include "nodes/particles/emitter.h"
#include "scene/space_paths.h"

/* Around where a particle can get in `life`, from `start`, with velocities and accelerations in those ranges. */
static s2d_box flight(s2d_box start, s2d_box velocity, s2d_vec2 gravity, float swerve, float life) {
    const float fall = life * life / 2;
    return (s2d_box){start.x0 + s2d_min(velocity.x0, 0) * life + s2d_min(gravity.x - swerve, 0) * fall,
                     start.y0 + s2d_min(velocity.y0, 0) * life + s2d_min(gravity.y - swerve, 0) * fall,
                     start.x1 + s2d_max(velocity.x1, 0) * life + s2d_max(gravity.x + swerve, 0) * fall,
                     start.y1 + s2d_max(velocity.y1, 0) * life + s2d_max(gravity.y + swerve, 0) * fall};
}

static s2d_box around(float x, float y, float across, float up) {
    return (s2d_box){x - across, y - up, x + across, y + up};
}

static s2d_box reach_of_particle(const s2d_particle_block *block, uint32_t i, bool orbiting, float picture) {
    const float(*c)[S2D_LANES] = block->columns;
    const float size = s2d_max(c[S2D_START_SIZE][i], c[S2D_END_SIZE][i]) * picture;
    const float x = c[S2D_ORIGIN_X][i], y = c[S2D_ORIGIN_Y][i];
    if (orbiting) {
        const float radius = s2d_max(fabsf(c[S2D_START_RADIUS][i]), fabsf(c[S2D_END_RADIUS][i]));
        return around(x, y, radius * (fabsf(c[S2D_RIGHT_X][i]) + fabsf(c[S2D_UP_X][i])) + size,
                      radius * (fabsf(c[S2D_RIGHT_Y][i]) + fabsf(c[S2D_UP_Y][i])) + size);
    }
    return flight(around(x + c[S2D_OFFSET_X][i], y + c[S2D_OFFSET_Y][i], size, size),
                  around(c[S2D_VELOCITY_X][i], c[S2D_VELOCITY_Y][i], 0, 0),
                  (s2d_vec2){c[S2D_GRAVITY_X][i], c[S2D_GRAVITY_Y][i]},
                  fabsf(c[S2D_RADIAL][i]) + fabsf(c[S2D_TANGENTIAL][i]), c[S2D_LIFESPAN][i]);
}

static float most(s2d_varied number) {
    return fabsf(number.value) + fabsf(number.variance);
}

static s2d_box reach_of_unborn(const s2d_emitter *emitter, s2d_affine m, float picture, float change) {
    const s2d_emitter_desc *desc = &emitter->plan.desc;
    const float scale = s2d_birthplace_at(m).scale;
    const float usual = change > 0 ? s2d_frame_world_size(desc->frame).x + 8 : 0; /* for sizes that come to be 0 */
    const float size = s2d_max(s2d_max(most(desc->start_size), most(desc->end_size)) + change, usual) * scale * picture;
    const s2d_vec2 unit = {hypotf(m.a, m.c), hypotf(m.b, m.d)};
    if (desc->mode == S2D_EMITTER_RADIUS) {
        const float radius = s2d_max(most(desc->start_radius), most(desc->end_radius)) + change;
        return around(m.tx, m.ty, radius * unit.x + size, radius * unit.y + size);
    }
    const s2d_vec2 box = {fabsf(desc->position_variance.x) + change, fabsf(desc->position_variance.y) + change};
    const float speed = most(desc->speed) + change;
    return flight(around(m.tx, m.ty, fabsf(m.a * box.x) + fabsf(m.c * box.y) + size,
                         fabsf(m.b * box.x) + fabsf(m.d * box.y) + size),
                  around(0, 0, speed * unit.x, speed * unit.y),
                  (s2d_vec2){desc->gravity.x * scale, desc->gravity.y * scale},
                  (most(desc->radial_acceleration) + most(desc->tangential_acceleration) + change) * scale,
                  emitter->plan.longest_life);
}

s2d_box s2d_emitter_reach(const s2d_emitter *emitter, float picture, float change) {
    const s2d_particle_set *set = &emitter->particles;
    s2d_box all = emitter->emitting ? reach_of_unborn(emitter, emitter->last_to_home, picture, change) : S2D_EMPTY_BOX;
    /* It may have been moved since its last update. */
    if (emitter->emitting && emitter->watch.sleep.with_actions && emitter->watch.link.from) {
        const s2d_wide_affine now = s2d_watched_place(&emitter->watch);
        all = s2d_box_union(all, reach_of_unborn(emitter, s2d_narrow(now), picture, change));
    }
    for (uint32_t i = 0; i < set->used; i++) {
        const s2d_particle_block *block = &set->blocks[i / S2D_LANES];
        const uint32_t lane = i % S2D_LANES;
        if (block->births[lane] + block->columns[S2D_LIFESPAN][lane] > set->clock) {
            all = s2d_box_union(all, reach_of_particle(block, lane, set->orbiting, picture));
        }
    }
    const float farthest = s2d_max(s2d_max(-all.x0, all.x1), s2d_max(-all.y0, all.y1));
    return s2d_box_grown(all, (all.x1 - all.x0 + all.y1 - all.y0) * 0.01F + farthest * 1e-5F);
}

/* Until the last of those that are alive has died. */
static double life_left(const s2d_particle_set *set) {
    double left = 0;
    for (uint32_t block = 0; block < s2d_particle_block_count(set); block++) {
        left = fmax(left, set->blocks[block].last_death - set->clock);
    }
    return left;
}

double s2d_emitter_next_event(const s2d_emitter *emitter) {
    return emitter->emitting ? s2d_emitter_time_left(emitter) : life_left(&emitter->particles);
}

/* A stream that has settled repeats the times of its births, so whole rounds of them are left out: that moves only the
 * random numbers on. Where births wait for deaths that come at random, nothing repeats, and more are counted. */
static void pass_over(s2d_emitter *emitter, double seconds, double life) {
    enum { MOST_COUNTED = 4096 };
    const s2d_emitter_plan *plan = &emitter->plan;
    const double room = plan->desc.max_particles;
    const bool fills = plan->longest_life > room * plan->interval * (1 + 1e-6);
    const double mean_life = ((double)plan->shortest_life + plan->longest_life) / 2;
    const double births = fills ? room : 1;
    const double round = fills ? fmax(mean_life, room * plan->interval) : plan->interval;
    const bool repeats = !fills || plan->shortest_life == plan->longest_life;
    const double longest = fmax(plan->longest_life * 1.001, MOST_COUNTED * round / births);
    const double settling = repeats ? fmin(life, longest) : longest;
    const double counted = seconds > settling ? settling + fmod(seconds - settling, round) : seconds;
    const double to_tick = fmod(emitter->next_tick - emitter->particles.clock - seconds, S2D_EMITTER_TICK);
    s2d_emitter_count_through(emitter, counted);
    s2d_skip_births(emitter, (uint64_t)fmod(floor((seconds - counted) / round + 0.5) * births, 0x1p63));
    emitter->emitted_for += seconds - counted;
    emitter->next_tick = emitter->particles.clock + (to_tick < 0 ? to_tick + S2D_EMITTER_TICK : to_tick);
}

double s2d_emitter_longest_life(const s2d_emitter *emitter) {
    return fmax(emitter->plan.longest_life, life_left(&emitter->particles)) * 1.001;
}

void s2d_emitter_skip_to(s2d_emitter *emitter, s2d_affine to_home, double seconds) {
    if (seconds > 0 && emitter->emitting) {
        pass_over(emitter, seconds * S2D_ROUNDING_SLACK, s2d_emitter_longest_life(emitter));
    }
    emitter->last_to_home = to_home;
}

/* Only the last lifespan is run, as all who were born before it have died. */
void s2d_emitter_catch_up(s2d_node node, s2d_emitter *emitter, double seconds) {
    const double life = s2d_emitter_longest_life(emitter);
    if (emitter->watch.path) {
        s2d_follow_path(&emitter->watch);
        return;
    }
    if (emitter->emitting && seconds > life) {
        pass_over(emitter, (seconds - life) * S2D_ROUNDING_SLACK, life);
    }
    s2d_emitter_run_at(node, emitter, emitter->last_to_home, fmin(seconds, life));
}
