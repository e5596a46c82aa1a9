#include "motion/sleeping_runs.h"

#include "motion/motion.h"
#include "motion/reach.h"
#include "scene/bounds.h"
#include "scene/outdated.h"

/* A tween is looked at once in so many updates. A run lets some of those turns pass once it has been woken, as it may
 * soon be again, or has been found unfit. */
enum { UPDATES_TO_A_TURN = 64, PATIENCE = 8 };

/* In its own time, or a little sooner. */
static double end_of(const s2d_run *run) {
    const double round = s2d_round_length(&run->root), hair = 1e-6;
    if (run->root.passes_left == S2D_FOREVER || isinf(round)) {
        return INFINITY;
    }
    return fmax(run->timer.next, (ceil(run->timer.next / round - hair) - 1 - hair + run->root.passes_left) * round);
}

/* When it must be awake, in its own time: before it calls the game, leaves its bounds or ends. */
static bool find_alarm(s2d_scene *scene, s2d_run *run, double *alarm) {
    const double shortest_sleep = 2; /* seconds. For less, waking costs more than is saved */
    const s2d_timer *timer = &run->timer;
    s2d_reach reach;
    s2d_settle_timer(scene, &run->timer);
    *alarm = s2d_deadline_of(&scene->motion->actions, timer->entry)->independent ? end_of(run) : timer->next;
    const double soonest = s2d_own_time(timer, scene->motion->end + shortest_sleep);
    if (*alarm < soonest || timer->rate > S2D_FASTEST_SLEEP || !s2d_measure_run(scene, run, &reach) ||
        !s2d_tweens_are_undisturbed(scene, run)) {
        return false;
    }
    *alarm = fmin(*alarm, reach.until);
    return *alarm >= soonest;
}

/* Whether only the top has actions that change a node, and nothing waits for a move. */
static bool is_free_to_sleep(const s2d_scene *scene, uint32_t top) {
    for (uint32_t slot = top; slot; slot = s2d_walk(&scene->nodes, top, slot, true)) {
        if (S2D_IS(&scene->nodes, awaited, slot) || (slot != top && s2d_properties_of_node(scene, slot))) {
            return false;
        }
    }
    if (!S2D_IS(&scene->nodes, scalar_transform, top)) {
        return true;
    }
    /* Of all that can complicate a transform, its bounds allow only for a skew. */
    const s2d_value additional = s2d_get_property(scene, top, S2D_PROP_ADDITIONAL);
    return s2d_is_initial_value(S2D_PROP_ADDITIONAL, &additional) &&
           !s2d_has_flag(&scene->nodes, top, S2D_IGNORES_ANCHOR) && !s2d_set_has(&scene->lagging, top);
}

static bool try_to_sleep(s2d_scene *scene, uint32_t top) {
    enum { MOST_TIMERS = 8 };
    if (!s2d_may_be_outdated(scene, top) || !is_free_to_sleep(scene, top)) {
        return false;
    }
    s2d_timer *timers[MOST_TIMERS];
    double alarms[MOST_TIMERS];
    size_t count = 0;
    unsigned properties = 0, seen = 0;
    for (s2d_timer *timer = s2d_first_timer(scene, top); timer; timer = s2d_next_timer(scene, timer)) {
        if (++seen > MOST_TIMERS || (properties & timer->properties) ||
            (timer->properties && !find_alarm(scene, (s2d_run *)timer, &alarms[count]))) {
            return false;
        }
        properties |= timer->properties;
        timers[count] = timer;
        count += timer->properties != 0;
    }
    for (size_t i = 0; i < count; i++) {
        s2d_halt_tweens(scene, (s2d_run *)timers[i]);
        s2d_timer_sleep(scene, timers[i], alarms[i]);
    }
    s2d_mark_outdated(scene, top, true);
    for (uint32_t slot = top; slot; slot = s2d_walk(&scene->nodes, top, slot, true)) {
        s2d_culling_bounds_changed(scene, slot);
        s2d_set_add(&scene->changes[S2D_CHANGED_SPACE], slot); /* so that a level's go into the index at once */
    }
    return true;
}

static void look_at_tweens(s2d_scene *scene, const s2d_slot_set *moving) {
    s2d_motion *motion = scene->motion;
    s2d_tweens *tweens = &motion->tweens;
    S2D_FOR_EACH_CHUNK (chunk, moving) {
        const bool has_turn = (motion->looks + chunk) % UPDATES_TO_A_TURN == 0;
        const uint64_t fresh = tweens->fresh.words[chunk] & moving->words[chunk];
        if (fresh) {
            s2d_set_remove_lanes(&tweens->fresh, chunk, fresh);
        }
        S2D_FOR_EACH_LANE (index, chunk, has_turn ? moving->words[chunk] : fresh) {
            const s2d_tween *tween = &tweens->all.items[index];
            if (tween->type > S2D_ACTION_BLINK || s2d_set_has(&scene->in_view, tween->slot) ||
                s2d_is_outdated(scene, tween->slot)) {
                continue;
            }
            if (tween->type == S2D_ACTION_BLINK && s2d_awaits_blink(&scene->nodes, tween->slot)) {
                s2d_set_add(&tweens->fresh, index); /* it keeps its turn until it shows */
                continue;
            }
            s2d_timer *timer = motion->actions.entries.items[tweens->runs.items[index]].timer;
            if (timer->patience > 0) {
                timer->patience--;
            } else if (!try_to_sleep(scene, tween->slot)) {
                timer->patience = 1;
            }
        }
    }
}

void s2d_put_runs_to_sleep(s2d_scene *scene) {
    s2d_motion *motion = scene->motion;
    /* Until the next draw, a new node is not known to be unseen. */
    if (motion->looked_at_draw != scene->assets->draws && s2d_is_on(scene, S2D_OPTIMIZE_SLEEPING)) {
        motion->looked_at_draw = scene->assets->draws;
        motion->looks++;
        s2d_retime_pending(scene);
        look_at_tweens(scene, &motion->tweens.fast);
        look_at_tweens(scene, &motion->tweens.general);
    }
}

/* Skipping rounds. */

enum { PROPERTIES = S2D_ACTION_FLASH + 1, MOST_LOOPS = 4 };

/* An endless task, as it last began a round. */
typedef struct lap {
    s2d_task *task;
    unsigned properties; /* a bit for each that it changes */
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
            const float change = value.at[i] - own->values[property].at[i];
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
        s2d_write_property(node, (s2d_action_type)property, value);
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
    while (own.independent && !timer->ended) {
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
static void wake(s2d_node node, s2d_run *run) {
    s2d_motion *motion = node.scene->motion;
    s2d_timer *timer = &run->timer;
    s2d_timer *const firing = motion->firing;
    const double rate = timer->rate;
    const double sampled = rate > 0 ? fmax(motion->sampled, timer->anchor) : timer->anchor;
    const bool rang = s2d_deadline_of(&motion->actions, timer->entry)->due <= motion->passed.due;
    s2d_timer_wake(node.scene, timer);
    timer->patience = rang ? 0 : s2d_set_has(&node.scene->in_view, node.index) ? 1 : PATIENCE;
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
    }
    motion->firing = firing;
}

void s2d_wake_runs(s2d_scene *scene, uint32_t top) {
    for (s2d_timer *timer = s2d_first_timer(scene, top); timer;) {
        s2d_timer *older = s2d_next_timer(scene, timer);
        if (timer->asleep) {
            wake((s2d_node){scene, top, scene->nodes.generations[top]}, (s2d_run *)timer);
        }
        timer = older;
    }
    for (uint32_t slot = top; slot; slot = s2d_walk(&scene->nodes, top, slot, true)) {
        s2d_culling_bounds_changed(scene, slot);
    }
}
