/* The shortcut by which a crowd's fast steps and waits go on to their next pass, with the bits that firing would give.
 */
#include "motion/motion.h"

/* The step that follows one in the root's sequence, if it is fast or a wait. */
static inline s2d_task *successor(s2d_run *run, s2d_task *task) {
    if (run->root.group.unfinished == 1 && run->root.passes_left == 1) {
        return NULL;
    }
    s2d_task *next = run->root.group.unfinished > 1 ? &(s2d_as_subtask(task) + 1)->task : &run->subtasks[0].task;
    return next->fast || next->type == S2D_ACTION_WAIT ? next : NULL;
}

static inline void enter_successor(s2d_run *run, s2d_task *next) {
    s2d_task *root = &run->root;
    root->group.queue++;
    if (--root->group.unfinished == 0) {
        root->group.unfinished = root->group.count;
        root->passes_left -= root->passes_left != S2D_FOREVER;
        root->group.queue = 1;
    }
    next->finishing = true;
    next->passes_left = s2d_as_subtask(next)->times;
    s2d_as_subtask(next)->later = 0;
}

/* For steps that are alike, so that the tween keeps its place among the owners. */
static inline void hand_over(const s2d_run *run, s2d_task *task, s2d_task *next, s2d_tween *tween) {
    task->tweening = false;
    next->tweening = true;
    next->tween = task->tween;
    tween->task = run->root.group.queue & 0x7FFFU;
    tween->ease = next->ease;
    tween->returns = s2d_returns(next);
}

/* False if the game has set the property. */
static S2D_INLINE bool write_last_value(s2d_scene *scene, s2d_tween *tween, const s2d_task *task) {
    const s2d_vec2 current = s2d_read_fast(&scene->nodes, tween->slot, task->type);
    const s2d_vec2 last = task->backward ? tween->from
                          : task->by     ? s2d_along(tween->from, tween->change, 1)
                                         : task->value;
    if (s2d_pair_bits(&current) != s2d_pair_bits(&tween->written) || !s2d_pair_bits_are_finite(s2d_pair_bits(&last))) {
        return false;
    }
    tween->written = s2d_write_fast(scene, tween->slot, task->type, last);
    return true;
}

static S2D_INLINE bool turn(s2d_scene *scene, s2d_run *run, s2d_task *task, bool is_root, s2d_deadline *deadline) {
    s2d_timer *timer = &run->timer;
    const bool waits = task->type == S2D_ACTION_WAIT;
    if (!(waits ? task->finishing : task->fast && task->tweening) || timer->rate == 0) {
        return false;
    }
    const bool turns_round = task->back_and_forth && !task->backward;
    const bool repeats = turns_round || task->passes_left != 1;
    s2d_task *next = repeats ? task : is_root ? NULL : successor(run, task);
    if (!next || next->seconds < S2D_TIME_TOLERANCE) {
        return false;
    }
    const double end = timer->next + next->seconds;
    const double due = s2d_scene_time(timer, end);
    s2d_tween *tween = waits ? NULL : &scene->motion->tweens.all.items[task->tween - 1];
    if (due <= scene->motion->actions.horizon ||
        ((timer->newer || timer->older) && s2d_shares_properties(scene, timer, false)) ||
        (tween && !write_last_value(scene, tween, task))) {
        return false;
    }
    task->passes_left -= !turns_round && task->passes_left != S2D_FOREVER;
    task->backward = turns_round;
    if (!repeats) {
        enter_successor(run, next);
        if (tween && next->type == task->type && next->by == task->by) {
            hand_over(run, task, next, tween);
        } else {
            tween = s2d_exchange_fast_tweens(scene, run, task, next);
        }
    }
    if (tween) {
        tween->from = turns_round ? tween->from : tween->written;
        tween->change = s2d_change_of(next, tween->from);
        s2d_time_tween(tween, timer, next, end);
    }
    if (!is_root) {
        s2d_as_subtask(next)->due = end;
    }
    timer->next = end;
    deadline->due = due;
    return true;
}

size_t s2d_turn_runs(s2d_scene *scene, s2d_slot_span places, const s2d_deadline *limit) {
    enum { AHEAD = 24, USUAL_STEPS = 3 };
    const s2d_schedule *schedule = &scene->motion->actions;
    const s2d_deadline end = *limit;
    size_t turned = 0;
    for (size_t place = places.first; place < places.end; place++) {
        s2d_deadline *deadline = &schedule->heap.items[place];
        if (!deadline->independent || !(deadline->due < end.due || s2d_is_before(deadline, &end))) {
            continue;
        }
        s2d_run *run = (s2d_run *)s2d_schedule_timer_at(schedule, place);
        const char *ahead =
            (char *)s2d_schedule_timer_at(schedule, place + AHEAD < schedule->count ? place + AHEAD : place);
        if (run->root.type != S2D_ACTION_SEQUENCE) {
            s2d_prefetch(ahead, sizeof *run);
            turned += turn(scene, run, &run->root, true, deadline);
        } else if (run->root.group.queue && !run->root.back_and_forth) {
            s2d_subtask *step = &run->subtasks[run->root.group.queue - 1];
            s2d_prefetch(ahead, sizeof *run + USUAL_STEPS * sizeof *step);
            turned += !step->parent && turn(scene, run, &step->task, false, deadline);
        }
    }
    return turned;
}
