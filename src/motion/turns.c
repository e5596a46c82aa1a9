/* The shortcut by which fast steps and waits go on to their next pass, with the bits that firing would give. */
#include "motion/turns.h"

/* For steps that are alike, so that the tween keeps its place among the owners. */
static inline void hand_over(const s2d_run *run, s2d_task *task, s2d_task *next, s2d_tween *tween) {
    task->tweening = false;
    next->tweening = true;
    next->tween = task->tween;
    tween->task = run->root.group.queue & 0x7FFFU;
    tween->ease = next->ease;
    tween->returns = s2d_returns(next);
}

static S2D_INLINE bool turn(s2d_scene *scene, s2d_run *run, s2d_deadline *deadline) {
    s2d_timer *timer = &run->timer;
    s2d_settle_timer(scene, timer);
    s2d_task *task = s2d_turning_step(run);
    s2d_task *next = task ? s2d_step_after_turn(run, task) : NULL;
    if (!next || !s2d_is_free_to_turn(scene, timer)) {
        return false;
    }
    const double due = s2d_scene_time(timer, timer->next + next->seconds);
    s2d_tween *tween = task->fast ? &scene->motion->tweens.all.items[task->tween - 1] : NULL;
    if (due <= scene->motion->actions.horizon ||
        (tween && !s2d_write_last_fast(scene, tween, task->type, task->backward, task->value))) {
        return false;
    }
    s2d_queue_next_pass(run, task, next);
    if (next != task && tween && next->type == task->type && next->by == task->by) {
        hand_over(run, task, next, tween);
    } else if (next != task) {
        tween = s2d_exchange_fast_tweens(scene, run, task, next);
    }
    if (tween) {
        tween->from = next->backward ? tween->from : tween->written;
        tween->change = s2d_change_of(next, tween->from);
        s2d_time_tween(tween, timer, next, timer->next);
    }
    deadline->due = due;
    return true;
}

size_t s2d_turn_runs(s2d_scene *scene, s2d_slot_span places, const s2d_deadline *limit) {
    const s2d_schedule *schedule = &scene->motion->actions;
    const s2d_deadline end = *limit;
    const bool speculates = scene->motion->speculations.count > 0;
    size_t turned = 0;
    for (size_t place = places.first; place < places.end; place++) {
        s2d_deadline *deadline = &schedule->heap.items[place];
        if (deadline->independent &&
            (deadline->due < end.due || (deadline->due == end.due && s2d_is_before(deadline, &end)))) {
            turned += (speculates && s2d_take_speculated_turn(scene, place)) ||
                      turn(scene, s2d_run_in_sweep(schedule, place), deadline);
        }
    }
    return turned;
}
