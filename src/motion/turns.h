/* How a run's record goes from the end of a fast step or a wait to its next pass, without firing. */
#ifndef S2D_MOTION_TURNS_H
#define S2D_MOTION_TURNS_H

#include "motion/motion.h"

/* The run at a place of the schedule. It fetches one further on, which is likely to be like it. */
static S2D_INLINE s2d_run *s2d_run_in_sweep(const s2d_schedule *schedule, size_t place) {
    enum { AHEAD = 24, USUAL_STEPS = 3 };
    s2d_run *run = (s2d_run *)s2d_schedule_timer_at(schedule, place);
    const s2d_timer *ahead = s2d_schedule_timer_at(schedule, place + AHEAD < schedule->count ? place + AHEAD : place);
    if (run->root.type == S2D_ACTION_SEQUENCE) {
        s2d_prefetch(ahead, sizeof *run + USUAL_STEPS * sizeof(s2d_subtask));
    } else {
        s2d_prefetch(ahead, sizeof *run);
    }
    return run;
}

/* The only queued task, if it is the root or a step of the root's sequence. */
static inline s2d_task *s2d_turning_step(s2d_run *run) {
    if (run->root.type != S2D_ACTION_SEQUENCE) {
        return &run->root;
    }
    s2d_subtask *step = run->root.group.queue ? &run->subtasks[run->root.group.queue - 1] : NULL;
    return step && !step->parent && !run->root.back_and_forth ? &step->task : NULL;
}

static inline bool s2d_turns_round(const s2d_task *task) {
    return task->back_and_forth && !task->backward;
}

static inline bool s2d_has_another_pass(const s2d_task *task) {
    return s2d_turns_round(task) || task->passes_left != 1;
}

/* Whose pass follows the present one of the turning step, or NULL if that takes firing. */
static S2D_INLINE s2d_task *s2d_step_after_turn(s2d_run *run, s2d_task *task) {
    if (!(task->type == S2D_ACTION_WAIT ? task->finishing : task->fast && task->tweening)) {
        return NULL;
    }
    s2d_task *next = task;
    if (!s2d_has_another_pass(task)) {
        if (task == &run->root || (run->root.group.unfinished == 1 && run->root.passes_left == 1)) {
            return NULL;
        }
        next = run->root.group.unfinished > 1 ? &(s2d_as_subtask(task) + 1)->task : &run->subtasks[0].task;
    }
    return (next->fast || next->type == S2D_ACTION_WAIT) && next->seconds >= S2D_TIME_TOLERANCE ? next : NULL;
}

/* Whether its clock runs, and it has its properties to itself. */
static inline bool s2d_is_free_to_turn(const s2d_scene *scene, const s2d_timer *timer) {
    return timer->rate > 0 && !((timer->newer || timer->older) && s2d_shares_properties(scene, timer, false));
}

/* Leaves the tween to the caller. */
static S2D_INLINE void s2d_queue_next_pass(s2d_run *run, s2d_task *task, s2d_task *next) {
    s2d_task *root = &run->root;
    const bool turns_round = s2d_turns_round(task), repeats = s2d_has_another_pass(task);
    task->passes_left -= !turns_round && task->passes_left != S2D_FOREVER;
    task->backward = turns_round;
    if (!repeats) {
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
    run->timer.next += next->seconds;
    if (next != root) {
        s2d_as_subtask(next)->due = run->timer.next;
    }
}

/* Ends a fast tween's pass. False if the game has set the property. */
static S2D_INLINE bool s2d_write_last_fast(s2d_scene *scene, s2d_tween *tween, s2d_action_type type, bool backward,
                                           s2d_vec2 goal) {
    const s2d_vec2 current = s2d_read_fast(&scene->nodes, tween->slot, type);
    const s2d_vec2 last = backward ? tween->from : tween->by ? s2d_along(tween->from, tween->change, 1) : goal;
    if (s2d_pair_bits(&current) != s2d_pair_bits(&tween->written) || !s2d_pair_bits_are_finite(s2d_pair_bits(&last))) {
        return false;
    }
    tween->written = s2d_write_fast(scene, tween->slot, type, last);
    return true;
}

#endif
