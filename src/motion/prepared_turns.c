#include "motion/prepared_turns.h"

#include "motion/turns.h"

/* The run has only one. */
static uint32_t tween_of(const s2d_run *run, const s2d_task *task) {
    return (task->fast ? task : &run->root)->tween - 1;
}

/* Takes a prepared run off its plan, and brings its record up to date. Gives the step that it is in. */
static S2D_INLINE s2d_task *leave_plan(s2d_motion *motion, s2d_run *run) {
    s2d_task *task = s2d_first_queued(run);
    const uint32_t index = tween_of(run, task), pass = motion->tweens.all.items[index].task;
    motion->plans[pass / 2].runs[pass % 2]--;
    s2d_task *next = pass % 2 ? s2d_step_after_turn(run, task) : NULL;
    if (!next) {
        return task;
    }
    s2d_queue_next_pass(run, task, next);
    task->tweening = false;
    next->tweening = next->fast;
    run->root.tween = next->fast ? 0 : index + 1;
    next->tween = index + 1;
    return next;
}

static void restore_tween(s2d_tweens *tweens, s2d_run *run, s2d_task *task) {
    const uint32_t index = tween_of(run, task);
    s2d_tween *tween = &tweens->all.items[index];
    run->timer.prepared = false;
    s2d_set_remove(&tweens->prepared, index);
    if (!task->fast) {
        tween->next_spare = 0;
        return;
    }
    s2d_time_tween(tween, &run->timer, task, run->timer.next);
    tween->task = s2d_index_of_task(run, task) & 0x7FFFU;
    if (!task->by) {
        s2d_add_owner(tweens, index);
    }
}

void s2d_settle_run(s2d_scene *scene, s2d_run *run) {
    if (run->timer.speculated) {
        s2d_end_speculation(scene, run);
    } else {
        restore_tween(&scene->motion->tweens, run, leave_plan(scene->motion, run));
    }
}

/* Preparing. */

static s2d_planned_pass plan_pass(const s2d_timer *timer, const s2d_task *task, bool backward, double end) {
    s2d_tween timed;
    s2d_time_tween(&timed, timer, &(s2d_task){.seconds = task->seconds, .backward = backward}, end);
    return (s2d_planned_pass){
        timed.start, s2d_scene_time(timer, end), timed.speed,    task->seconds, task->type, task->ease,
        task->by,    s2d_returns(task),          task->shortest, backward};
}

static S2D_INLINE bool is_pass_of(const s2d_planned_pass *pass, const s2d_task *task, bool backward) {
    return pass->seconds == task->seconds && pass->type == task->type && pass->ease == task->ease &&
           pass->by == task->by && pass->returns == s2d_returns(task) && pass->shortest == task->shortest &&
           pass->backward == backward;
}

static S2D_INLINE bool is_plan_of(const s2d_turn_plan *plan, const s2d_timer *timer, const s2d_task *task,
                                  const s2d_task *next) {
    return plan->next == timer->next && plan->anchor == timer->anchor && plan->own_anchor == timer->own_anchor &&
           plan->rate == timer->rate && is_pass_of(&plan->passes[0], task, task->backward) &&
           is_pass_of(&plan->passes[1], next, s2d_turns_round(task));
}

/* S2D_TURN_PLANS if all are taken. The search starts at the plan that was found last. */
static S2D_INLINE uint32_t find_plan(s2d_motion *motion, const s2d_timer *timer, const s2d_task *task,
                                     const s2d_task *next) {
    uint32_t unused = S2D_TURN_PLANS;
    for (uint32_t i = 0; i < S2D_TURN_PLANS; i++) {
        const uint32_t index = (motion->last_plan + i) % S2D_TURN_PLANS;
        const s2d_turn_plan *plan = &motion->plans[index];
        if (plan->runs[0] == 0 && plan->runs[1] == 0) {
            unused = index;
        } else if (is_plan_of(plan, timer, task, next)) {
            return motion->last_plan = index;
        }
    }
    if (unused < S2D_TURN_PLANS) {
        motion->plans[unused] =
            (s2d_turn_plan){timer->anchor,
                            timer->own_anchor,
                            timer->rate,
                            timer->next,
                            {plan_pass(timer, task, task->backward, timer->next),
                             plan_pass(timer, next, s2d_turns_round(task), timer->next + next->seconds)},
                            .first_chunk = UINT32_MAX};
    }
    return unused;
}

static S2D_INLINE void prepare(s2d_scene *scene, s2d_run *run) {
    s2d_motion *motion = scene->motion;
    s2d_timer *timer = &run->timer;
    if (timer->speculated) {
        s2d_speculate(scene, run);
        return;
    }
    s2d_task *task = timer->prepared ? leave_plan(motion, run) : s2d_turning_step(run);
    const s2d_task *next = task ? s2d_step_after_turn(run, task) : NULL;
    const bool suits = next && (timer->prepared || (s2d_most_tweens(&run->root) == 1 && task->seconds > 0 &&
                                                    s2d_is_free_to_turn(scene, timer)));
    const uint32_t plan_index = suits ? find_plan(motion, timer, task, next) : S2D_TURN_PLANS;
    if (plan_index == S2D_TURN_PLANS) {
        if (timer->prepared) {
            restore_tween(&motion->tweens, run, task);
        }
        s2d_speculate(scene, run);
        return;
    }
    const uint32_t index = tween_of(run, task), chunk = s2d_chunk_of(index);
    s2d_tween *tween = &motion->tweens.all.items[index];
    if (!timer->prepared) {
        if (task->fast && !task->by) {
            s2d_remove_owner(&motion->tweens, index);
        }
        s2d_set_add(&motion->tweens.prepared, index);
        timer->prepared = true;
        tween->slot = timer->slot;
    }
    tween->goal = task->value;
    tween->next_value = next->value;
    tween->task = plan_index * 2 & 0x7FFFU;
    s2d_turn_plan *plan = &motion->plans[plan_index];
    plan->runs[0]++;
    plan->first_chunk = chunk < plan->first_chunk ? chunk : plan->first_chunk;
    plan->last_chunk = chunk > plan->last_chunk ? chunk : plan->last_chunk;
}

/* Whether so many fired in the last update that they would make a hitch, beside the tweens that merely move. */
static bool has_met_crowd(const s2d_motion *motion) {
    enum { TWEENS_TO_A_TURN = 4 };
    size_t chunks = 0;
    for (size_t chunk = 0; chunk < motion->actions.crowd_due.count; chunk++) {
        chunks += motion->actions.crowd_due.items[chunk] == S2D_CROWD_UNKNOWN;
    }
    return chunks > 0 && chunks * S2D_LANES * TWEENS_TO_A_TURN >= s2d_set_count(&motion->tweens.fast);
}

void s2d_prepare_turns(s2d_scene *scene, double seconds) {
    enum { FEWEST_UPDATES = 6 }; /* to the turn. Turns that come oftener are no hitch */
    enum { BATCH = 8 };          /* chunks in a row, so that most of what is fetched ahead gets used */
    s2d_schedule *schedule = &scene->motion->actions;
    const double horizon = scene->motion->end + S2D_TIME_TOLERANCE;
    double owed = BATCH - 1; /* chunks. The first batch comes early, or a small crowd would never fill one */
    int batch_left = 0;
    const bool crowded = has_met_crowd(scene->motion);
    for (size_t chunk = 0; chunk < schedule->crowd_due.count; chunk++) {
        double *due = &schedule->crowd_due.items[chunk];
        if (*due == S2D_CROWD_UNKNOWN && !crowded) {
            *due = 0;
        } else if (*due == S2D_CROWD_UNKNOWN) {
            s2d_lanes_in_step(schedule, chunk, horizon + FEWEST_UPDATES * seconds, due);
        }
        if (*due <= horizon) {
            continue;
        }
        const bool is_last_chance = *due - horizon <= seconds;
        owed += is_last_chance ? 1 : seconds / (*due - horizon);
        batch_left = batch_left <= 0 && owed >= BATCH ? BATCH : batch_left;
        if (batch_left > 0 || is_last_chance) {
            owed--;
            batch_left--;
            S2D_FOR_EACH_LANE (place, (uint32_t)chunk, s2d_lanes_in_step(schedule, chunk, horizon, due)) {
                prepare(scene, s2d_run_in_sweep(schedule, place));
            }
            *due = 0;
        }
    }
}

/* Turning. */

/* False if the game has set the property. The types are those of the passes, given apart for inlining. */
static S2D_INLINE bool turn_tween(s2d_scene *scene, s2d_tween *tween, const s2d_planned_pass *before,
                                  const s2d_planned_pass *after, s2d_action_type old_type, s2d_action_type type,
                                  uint32_t pass) {
    if (old_type != S2D_ACTION_WAIT && !s2d_write_last_fast(scene, tween, old_type, before->backward, tween->goal)) {
        return false;
    }
    if (type != S2D_ACTION_WAIT) {
        const s2d_vec2 current = type == old_type ? tween->written : s2d_read_fast(&scene->nodes, tween->slot, type);
        const s2d_vec2 from = after->backward ? tween->from : current;
        const s2d_task step = {
            .value = tween->next_value, .type = (uint8_t)type, .by = after->by, .shortest = after->shortest};
        tween->written = current;
        tween->from = from;
        tween->change = s2d_change_of(&step, from);
    }
    tween->type = type & 0x7FU;
    tween->ease = after->ease;
    tween->task = pass & 0x7FFFU;
    tween->by = after->by;
    tween->returns = after->returns;
    return true;
}

/* Returns the lanes that turned. */
static S2D_INLINE uint64_t turn_chunk(s2d_scene *scene, uint32_t chunk, uint32_t plan_index, s2d_deadline limit,
                                      s2d_action_type old_type, s2d_action_type type) {
    const s2d_tweens *tweens = &scene->motion->tweens;
    const s2d_schedule schedule = scene->motion->actions;
    const s2d_planned_pass before = scene->motion->plans[plan_index].passes[0],
                           after = scene->motion->plans[plan_index].passes[1];
    s2d_tween *all = tweens->all.items;
    const uint32_t *runs = tweens->runs.items;
    const uint32_t last = (uint32_t)tweens->all.count - 1;
    uint64_t turned = 0;
    S2D_FOR_EACH_LANE (index, chunk, tweens->prepared.words[chunk]) {
        const uint32_t ahead = index + S2D_LANES < last ? index + S2D_LANES : last;
        S2D_PREFETCH(&all[ahead]);
        S2D_PREFETCH(&schedule.entries.items[runs[ahead]]);
        if (all[index].task != plan_index * 2) {
            continue;
        }
        const uint32_t place = schedule.entries.items[runs[index]].place;
        s2d_deadline *deadline = &schedule.heap.items[place];
        if (place >= schedule.heap.count && (before.due < limit.due || s2d_is_before(deadline, &limit)) &&
            turn_tween(scene, &all[index], &before, &after, old_type, type, plan_index * 2 + 1)) {
            deadline->due = after.due;
            turned |= s2d_bit_of(index);
        }
    }
    return turned;
}

static void take_turns(s2d_scene *scene, uint32_t plan_index, s2d_deadline limit) {
    s2d_turn_plan *plan = &scene->motion->plans[plan_index];
    const s2d_action_type old_type = plan->passes[0].type, type = plan->passes[1].type;
    for (uint32_t chunk = plan->first_chunk; chunk <= plan->last_chunk; chunk++) {
        const uint64_t turned = old_type == S2D_ACTION_MOVE && type == S2D_ACTION_MOVE
                                    ? turn_chunk(scene, chunk, plan_index, limit, S2D_ACTION_MOVE, S2D_ACTION_MOVE)
                                    : turn_chunk(scene, chunk, plan_index, limit, old_type, type);
        plan->runs[0] -= s2d_count_bits(turned);
        plan->runs[1] += s2d_count_bits(turned);
        if (turned) {
            (type == S2D_ACTION_WAIT ? s2d_set_remove_lanes : s2d_set_add_lanes)(&scene->motion->tweens.fast, chunk,
                                                                                 turned);
        }
    }
}

size_t s2d_take_prepared_turns(s2d_scene *scene, const s2d_deadline *limit) {
    const double horizon = scene->motion->actions.horizon;
    size_t searched = 0;
    for (uint32_t index = 0; index < S2D_TURN_PLANS; index++) {
        const s2d_turn_plan *plan = &scene->motion->plans[index];
        if (plan->runs[0] > 0 && plan->passes[0].due <= fmin(limit->due, horizon) && plan->passes[1].due > horizon) {
            take_turns(scene, index, *limit);
            searched += (size_t)(plan->last_chunk - plan->first_chunk + 1) * S2D_LANES;
        }
    }
    return searched;
}
