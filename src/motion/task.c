/* How a run goes from step to step. Each firing takes one task off the agenda, to begin or to finish a pass. */
#include "motion/task.h"

#include "motion/motion.h"

#include <scene2d/node.h>

/* At one moment, what was begun last goes first and what finishes goes last: so steps run in their written order. */
static void plan(s2d_task *task, double at, bool finishing) {
    s2d_task **place = &task->run->agenda;
    while (*place && (finishing ? (*place)->at <= at : (*place)->at < at)) {
        place = &(*place)->later;
    }
    task->at = at;
    task->finishing = finishing;
    task->later = *place;
    *place = task;
}

static void enter(s2d_task *task, double at) {
    task->passes = 0;
    task->backward = task->parent->backward && !task->action.back_and_forth; /* a round trip is its own reverse */
    plan(task, at, false);
}

/* False if it has none left. */
static bool plan_next_pass(s2d_task *task, double now) {
    const s2d_action *action = &task->action;
    const bool turns_round = action->back_and_forth && !task->backward;
    task->backward = action->back_and_forth ? turns_round : task->backward;
    if (!turns_round && action->times != S2D_FOREVER && ++task->passes == (uint32_t)action->times) {
        return false;
    }
    const s2d_timer *timer = &task->run->timer;
    if (!turns_round && action->times == S2D_FOREVER && task->length < S2D_TIME_TOLERANCE) {
        now = fmax(now, s2d_own_time(timer, s2d_start_of_next_update(timer->scene->motion)));
    }
    plan(task, now, false);
    return true;
}

/* Follows the end of a pass up through the groups that it completes. */
static void move_on(s2d_task *task, double now) {
    for (; !plan_next_pass(task, now) && task->parent; task = task->parent) {
        s2d_task *group = task->parent;
        if (--group->unfinished > 0) {
            if (group->action.type == S2D_ACTION_SEQUENCE) {
                enter(group->backward ? task - 1 : task + 1, now);
            }
            return;
        }
    }
}

static void begin_group(s2d_task *group, double now) {
    const size_t count = group->action.step_count;
    group->unfinished = (uint32_t)count;
    if (group->action.type == S2D_ACTION_SEQUENCE) {
        enter(&group->children[group->backward ? count - 1 : 0], now);
        return;
    }
    for (size_t i = count; i-- > 0;) {
        s2d_task *child = &group->children[i];
        /* In reverse, they all end together. */
        enter(child, group->backward ? now + (group->length - s2d_whole_length(child)) : now);
    }
}

static void begin(s2d_task *task, double now) {
    if (task->action.step_count > 0) {
        begin_group(task, now);
    } else if (s2d_is_tweened(&task->action) || task->length > 0) {
        plan(task, now + task->length, true);
        if (s2d_is_tweened(&task->action)) {
            s2d_begin_tween(task);
        }
    } else {
        move_on(task, now);
    }
}

static void catch_up(const s2d_run *run) {
    for (s2d_task *task = run->agenda; task; task = task->later) {
        s2d_catch_up_tween(task);
    }
}

/* The run is in order again before the game's code runs, and has ended if this was its last step. */
static void fire(s2d_timer *timer) {
    s2d_run *run = (s2d_run *)timer;
    s2d_task *task = run->agenda;
    const s2d_action *action = &task->action;
    const s2d_node node = s2d_node_of_task(task);
    const bool finishing = task->finishing;
    const bool backward = task->backward;
    run->agenda = task->later;
    if (finishing) {
        s2d_finish_tween(task);
        move_on(task, task->at);
    } else {
        begin(task, task->at);
    }
    if (run->agenda) {
        timer->next = run->agenda->at;
    } else {
        s2d_timer_end(timer);
    }

    if (action->type == S2D_ACTION_CALL) {
        catch_up(run);
        action->call(action->user, node);
    } else if (action->type == S2D_ACTION_DESTROY) {
        s2d_node_destroy(node);
    } else if (action->type == S2D_ACTION_TWEEN_WITH && finishing) {
        action->setter(action->user, node, action->value[backward ? 0 : 1]);
    }
}

static void retimed(s2d_timer *timer) {
    for (s2d_task *task = ((s2d_run *)timer)->agenda; task; task = task->later) {
        s2d_retime_tween(task);
    }
}

static void close_run(s2d_timer *timer) {
    s2d_run *run = (s2d_run *)timer;
    for (s2d_task *task = run->agenda; task; task = task->later) {
        s2d_abandon_tween(task);
    }
    timer->scene->motion->tweens.promised -= run->tasks[0].width;
}

static void prefetch(const s2d_timer *timer, bool deep) {
    const s2d_task *task = ((const s2d_run *)timer)->agenda;
    s2d_prefetch(task, sizeof *task);
    if (!deep) {
        return;
    }
    s2d_prefetch_tween(task);
    if (task->parent) {
        s2d_prefetch(task->parent, sizeof *task);
        const s2d_task *siblings = task->parent->children;
        s2d_prefetch(task + 1 < siblings + task->parent->action.step_count ? task + 1 : siblings, sizeof *task);
    }
}

const s2d_timer_type s2d_run_timer = {fire, retimed, close_run, prefetch};
