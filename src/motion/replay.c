#include "motion/replay.h"

#include "motion/motion.h"
#include "motion/reach.h"
#include "motion/sleeping_runs.h"

enum { PROPERTIES = S2D_ACTION_FLASH + 1, MOST_LOOPS = 4 };

/* An endless task, as it last began a round. */
typedef struct lap {
    s2d_task *task;
    unsigned properties; /* a bit for each that it changes */
    unsigned numbers;    /* likewise. Another loop may move its node along the other axis */
    int count;
    s2d_channels values[PROPERTIES], changes[PROPERTIES]; /* the second since the round before */
} lap;

static lap *lap_of(lap laps[MOST_LOOPS], size_t *count, s2d_run *run, s2d_task *task) {
    for (size_t i = 0; i < *count; i++) {
        if (laps[i].task == task) {
            return &laps[i];
        }
    }
    if (*count == MOST_LOOPS) {
        return NULL;
    }
    lap *added = &laps[(*count)++];
    *added = (lap){.task = task};
    for (s2d_task *step = s2d_step_before(run, NULL); step; step = s2d_step_before(run, step)) {
        if (s2d_changes_value_of_node(step->type) && s2d_loop_over(run, step) == task) {
            added->properties |= 1U << s2d_property_of(step->type);
            added->numbers |= s2d_numbers_of(step);
        }
    }
    return added;
}

/* Sums round alike for as long as they stay between two powers of two, so until then each round adds the same. */
static double count_like_rounds(float value, float change, float swing) {
    int exponent = 0;
    frexpf(value, &exponent);
    const double above = ldexp(1, exponent) - fabsf(value) - 3.0 * swing;
    const double below = fabsf(value) - ldexp(1, exponent - 1) - 3.0 * swing;
    return above < 0 || below < 0 ? 0 : floor((change * value > 0 ? above : below) / fabsf(change));
}

/* Returns how many rounds will do what the last two did. */
static double time_lap(s2d_node node, s2d_run *run, lap *own) {
    double rounds = ++own->count > 2 ? INFINITY : 0;
    S2D_FOR_EACH_LANE (property, 0, own->properties) {
        const s2d_channels value = s2d_read_property(node, (s2d_action_type)property);
        const bool adds = property == S2D_ACTION_MOVE || property == S2D_ACTION_ROTATE;
        for (int i = 0; i < S2D_CHANNELS; i++) {
            const bool is_own = property != S2D_ACTION_MOVE || (own->numbers & (unsigned)S2D_MOVES_X << i);
            const float change = is_own ? value.at[i] - own->values[property].at[i] : 0;
            if (change != own->changes[property].at[i] || (change != 0 && !adds)) {
                rounds = 0;
            } else if (change != 0 && rounds > 0) {
                const float swing = s2d_swing_of(run, own->task, (s2d_action_type)property);
                rounds = fmin(rounds, count_like_rounds(value.at[i], change, swing));
            }
            own->changes[property].at[i] = change;
        }
        own->values[property] = value;
    }
    return rounds;
}

static void skip_rounds(s2d_node node, s2d_run *run, lap *own, double rounds) {
    S2D_FOR_EACH_LANE (property, 0, own->properties) {
        s2d_channels value = own->values[property];
        for (int i = 0; i < S2D_CHANNELS; i++) {
            value.at[i] = (float)(value.at[i] + rounds * own->changes[property].at[i]);
        }
        if (!s2d_channels_equal(value, own->values[property])) { /* or a size would no longer follow the frame */
            s2d_write_property(node, (s2d_action_type)property, value);
        }
    }
    own->count = 0;
    s2d_postpone_first_task(run, rounds * s2d_round_length(own->task));
}

/* Fires a run for all that goes before `limit`, and by the time `until`. */
static void replay(s2d_node node, s2d_run *run, const s2d_deadline *limit, double until) {
    enum { WORTH_SKIPPING = 4 }; /* rounds */
    s2d_timer *timer = &run->timer;
    s2d_deadline own = *s2d_deadline_of(&node.scene->motion->actions, timer->entry);
    const double own_end = s2d_own_time(timer, fmin(limit->due, until));
    lap laps[MOST_LOOPS];
    size_t lap_count = 0;
    for (const bool silent = s2d_is_silent(run); silent && !timer->ended;) {
        own.due = s2d_scene_time(timer, timer->next);
        if (own.due > until || !s2d_is_before(&own, limit)) {
            return;
        }
        s2d_task *task = s2d_first_queued(run);
        const bool loops = task->passes_left == S2D_FOREVER && !task->finishing && !task->backward;
        const double missed = loops ? floor((own_end - timer->next) / s2d_round_length(task)) - 1 : 0;
        lap *timed = missed >= WORTH_SKIPPING ? lap_of(laps, &lap_count, run, task) : NULL;
        const double rounds = timed ? fmin(time_lap(node, run, timed), missed) : 0;
        if (timed && rounds > 0) {
            skip_rounds(node, run, timed, rounds);
        } else {
            s2d_run_timer.fire(node.scene, timer);
        }
    }
}

/* While timers fire, tweens stay where the last update left them, or a change of their clock. */
static double time_sampled(const s2d_motion *motion, const s2d_timer *timer) {
    return timer->rate > 0 ? fmax(motion->sampled, timer->anchor) : timer->anchor;
}

void s2d_replay_until(s2d_node node, s2d_run *run, double seconds) {
    s2d_motion *motion = node.scene->motion;
    s2d_timer *timer = &run->timer, *const firing = motion->firing;
    const s2d_timer clock = *timer;
    if (timer->paused || timer->speed == 0) {
        return;
    }
    /* On a clock of its own, on which the node's time runs at 1 and ends now, whatever it has been. */
    timer->own_anchor = s2d_own_time(timer, time_sampled(motion, timer));
    timer->anchor = motion->sampled;
    timer->rate = timer->speed;
    s2d_timer_wake(node.scene, timer);
    motion->firing = NULL;
    s2d_retime_tweens(node.scene, run);
    motion->firing = timer;
    /* Its alarm, and so its end, comes after this. */
    replay(node, run, &(s2d_deadline){.due = INFINITY}, motion->sampled - seconds - S2D_TIME_TOLERANCE);
    s2d_sample_tweens(node.scene, run, motion->sampled - seconds);
    motion->firing = firing;
    s2d_halt_tweens(node.scene, run);
    timer->anchor = clock.anchor;
    timer->own_anchor = clock.own_anchor;
    timer->rate = clock.rate;
    s2d_timer_sleep(node.scene, timer, clock.alarm);
    timer->paused_first = clock.paused_first;
}

/* The more often it is woken, the longer it waits before it sleeps again. */
static void back_off(s2d_scene *scene, s2d_timer *timer, bool rang) {
    static const uint8_t turns[] = {0, 0, 0, 1, 2, 4, 8};
    const unsigned wakings = rang || s2d_has_slept_long(scene, timer) ? 0 : timer->wakings + 1U;
    timer->wakings = (wakings < S2D_COUNT_OF(turns) ? wakings : wakings - 1) & 15U;
    timer->patience = (s2d_set_has(&scene->in_view, timer->slot) ? 1U : turns[timer->wakings]) & 15U;
}

static void look_at_once(s2d_scene *scene, s2d_run *run) {
    for (s2d_task *step = s2d_step_before(run, NULL); step; step = s2d_step_before(run, step)) {
        if (step->tweening) {
            s2d_set_add(&scene->motion->tweens.fresh, step->tween - 1);
        }
    }
}

void s2d_wake_run(s2d_node node, s2d_run *run) {
    s2d_motion *motion = node.scene->motion;
    s2d_timer *timer = &run->timer;
    s2d_timer *const firing = motion->firing;
    const double rate = timer->rate;
    const double sampled = time_sampled(motion, timer);
    const bool rang = s2d_deadline_of(&motion->actions, timer->entry)->due <= motion->passed.due;
    s2d_timer_wake(node.scene, timer);
    back_off(node.scene, timer, rang);
    timer->rate = rate > 0 ? rate : 1;
    motion->firing = NULL;
    s2d_retime_tweens(node.scene, run);
    motion->firing = timer; /* so that it is not freed if it ends */
    const bool before_ties = rate == 0 && timer->paused_first;
    replay(node, run, &motion->passed, before_ties ? nextafter(sampled, -INFINITY) : sampled + S2D_TIME_TOLERANCE);
    if (!timer->ended) {
        s2d_sample_tweens(node.scene, run, sampled);
    }
    if (!timer->ended && rate > 0) {
        replay(node, run, &motion->passed, INFINITY);
    }
    motion->firing = NULL;
    timer->rate = rate;
    if (timer->ended) {
        s2d_free(node.scene->allocator, timer);
    } else {
        s2d_retime_tweens(node.scene, run);
        s2d_timer_reschedule(node.scene, timer);
        if (timer->patience == 0) {
            look_at_once(node.scene, run);
        }
    }
    motion->firing = firing;
}
