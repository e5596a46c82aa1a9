/* Runs an emitter from event to event: births, deaths and ticks each happen at their own moment, whichever update that
 * falls in. That is why the frame rate changes nothing. */
#include "nodes/particles/emitter.h"
#include "nodes/particles/particle_motion.h"

/* The way that the emitter came during one update. */
typedef struct trail {
    s2d_affine from;
    s2d_birthplace to;
    double start, seconds;
    bool turning;
} trail;

static trail trail_of(const s2d_emitter *emitter, s2d_affine to, double seconds) {
    const s2d_affine from = emitter->has_trail && !emitter->watch.teleported ? emitter->last_to_home : to;
    /* Blending through a flip or a sharp turn would pass through a scale of zero. */
    const bool gentle = from.a * to.a + from.b * to.b > 0 && from.c * to.c + from.d * to.d > 0;
    const bool same = from.a == to.a && from.b == to.b && from.c == to.c && from.d == to.d;
    return (trail){from, s2d_birthplace_at(to), emitter->particles.clock, seconds, gentle && !same};
}

static s2d_birthplace place_on(const trail *way, double time) {
    const float back = way->seconds > 0 ? (float)(1 - (time - way->start) / way->seconds) : 0;
    const s2d_affine *from = &way->from;
    const s2d_affine *to = &way->to.to_home;
    s2d_birthplace place = way->to;
    if (way->turning) {
        place =
            s2d_birthplace_at((s2d_affine){to->a + (from->a - to->a) * back, to->b + (from->b - to->b) * back,
                                           to->c + (from->c - to->c) * back, to->d + (from->d - to->d) * back, 0, 0});
    }
    place.to_home.tx = to->tx + (from->tx - to->tx) * back;
    place.to_home.ty = to->ty + (from->ty - to->ty) * back;
    return place;
}

double s2d_emitter_time_left(const s2d_emitter *emitter) {
    const double duration = emitter->plan.desc.duration;
    return duration > 0 ? fmax(duration * (1 + 0x1p-23) - emitter->emitted_for, 0) : INFINITY;
}

/* With no `way`, births are only counted. */
static void stream_until(s2d_emitter *emitter, const trail *way, double until) {
    s2d_particle_set *set = &emitter->particles;
    const double left = s2d_emitter_time_left(emitter);
    const double seconds = until - set->clock;
    const double end = fmin(until, set->clock + left);
    for (double due = set->clock + emitter->wait;;) {
        const bool full = set->alive >= (uint32_t)emitter->plan.desc.max_particles;
        const double time = full ? fmax(s2d_particles_safe_until(set), due) : due;
        if (time > end) {
            emitter->wait = fmax(due - end, 0);
            break;
        }
        s2d_particles_pass_time(set, time);
        due = time;
        if (full) {
            continue;
        }
        if (way) {
            const s2d_birthplace place = place_on(way, time);
            s2d_give_birth(emitter, &place);
        } else {
            s2d_count_birth(emitter);
        }
        due += emitter->plan.interval;
    }
    emitter->emitted_for += seconds;
    emitter->emitting = seconds < left;
}

static void run_until(s2d_emitter *emitter, const trail *way, double until) {
    if (emitter->emitting) {
        stream_until(emitter, way, until);
    }
    s2d_particles_pass_time(&emitter->particles, until);
}

void s2d_emitter_count_through(s2d_emitter *emitter, double seconds) {
    s2d_particles_begin_counting(&emitter->particles);
    run_until(emitter, NULL, emitter->particles.clock + seconds);
    s2d_particles_end_counting(&emitter->particles);
}

/* A very long update would give birth to millions who die unseen, so only its end is run. Returns the seconds left. */
static double skip_the_unseen(s2d_emitter *emitter, double seconds) {
    enum { MOST_BIRTHS = 1 << 20, MOST_SECONDS = 60 };
    s2d_particle_set *set = &emitter->particles;
    const s2d_emitter_plan *plan = &emitter->plan;
    const double mean_life = ((double)plan->shortest_life + plan->longest_life) / 2;
    const double interval = fmax(plan->interval, mean_life / plan->desc.max_particles);
    const double kept = fmax(3.0 * plan->longest_life, fmin(MOST_BIRTHS * interval, MOST_SECONDS));
    if (seconds <= kept) {
        return seconds;
    }
    emitter->emitted_for += seconds - kept;
    emitter->emitting = emitter->emitting && s2d_emitter_time_left(emitter) > 0;
    s2d_particles_pass_time(set, set->clock + (seconds - kept));
    if (set->alive == 0) {
        s2d_particles_clear(set); /* so that the clock stays small enough to be exact */
    }
    return kept;
}

static bool curves(const s2d_emitter_desc *desc) {
    return desc->mode == S2D_EMITTER_GRAVITY &&
           (desc->radial_acceleration.value != 0 || desc->radial_acceleration.variance != 0 ||
            desc->tangential_acceleration.value != 0 || desc->tangential_acceleration.variance != 0);
}

void s2d_emitter_run_at(s2d_node node, s2d_emitter *emitter, s2d_affine to_home, double seconds) {
    enum { MOST_TICKS = 4096 };
    s2d_particle_set *set = &emitter->particles;
    if (emitter->burst_due) {
        emitter->burst_due = false;
        s2d_give_births(emitter, to_home, emitter->plan.desc.burst);
    }
    emitter->emitting = emitter->emitting && isfinite(emitter->plan.interval);

    const double span = skip_the_unseen(emitter, seconds * S2D_ROUNDING_SLACK);
    const trail way = trail_of(emitter, to_home, span);
    const double until = set->clock + span;
    if (!set->curving && curves(&emitter->plan.desc)) {
        set->curving = true;
        emitter->next_tick = set->clock + S2D_EMITTER_TICK;
    }
    emitter->next_tick = fmax(emitter->next_tick, set->clock);
    while (set->curving && emitter->next_tick <= until) {
        run_until(emitter, &way, emitter->next_tick);
        s2d_particles_tick(set, s2d_kernels_are_wide(node.scene->kernels));
        emitter->next_tick += fmax(S2D_EMITTER_TICK, span / MOST_TICKS);
    }
    run_until(emitter, &way, until);
    emitter->next_tick = fmin(emitter->next_tick, until + S2D_EMITTER_TICK);
    emitter->last_to_home = to_home;
    emitter->has_trail = emitter->emitting;
    emitter->watch.teleported = false;
}

void s2d_emitter_run(s2d_node node, s2d_emitter *emitter, float seconds) {
    s2d_emitter_run_at(node, emitter, s2d_narrow(s2d_emitter_to_home(node, emitter)), seconds);
}
