/* How a run goes from step to step. Each firing takes one task off the queue, to begin or to finish a pass. */
#include "motion/task.h"

#include "motion/motion.h"

#include <scene2d/node.h>

bool s2d_have_same_target(s2d_run *run, s2d_task *task, s2d_run *other_run, s2d_task *other) {
    if (task->type != S2D_ACTION_TWEEN_WITH) {
        return task->type != S2D_ACTION_TWEEN || task->variable == other->variable;
    }
    if (task->named && other->named) {
        const s2d_binding *a = &s2d_named_tween_of(run, task)->binding;
        const s2d_binding *b = &s2d_named_tween_of(other_run, other)->binding;
        return s2d_bindings_overlap(a, b) && a->step_count == b->step_count;
    }
    const s2d_task_options *own = s2d_options_of(run, task);
    const s2d_task_options *others = s2d_options_of(other_run, other);
    return own->setter == others->setter && own->user == others->user && run->timer.slot == other_run->timer.slot;
}

s2d_task *s2d_step_before(s2d_run *run, s2d_task *task) {
    if (task) {
        while (task != &run->root &&
               s2d_index_of_task(run, task) == s2d_task_at(run, s2d_as_subtask(task)->parent)->group.first) {
            task = s2d_task_at(run, s2d_as_subtask(task)->parent);
        }
        if (task == &run->root) {
            return NULL;
        }
    }
    task = task ? &(s2d_as_subtask(task) - 1)->task : &run->root;
    while (s2d_is_group(task->type) && task->group.count > 0) {
        task = s2d_task_at(run, task->group.first + task->group.count - 1U);
    }
    return task;
}

/* A node has at most one timer that is no run. */
static s2d_run *run_from(s2d_scene *scene, s2d_timer *timer) {
    timer = timer && timer->is_animation ? s2d_next_timer(scene, timer) : timer;
    if (timer) {
        s2d_settle_timer(scene, timer);
    }
    return (s2d_run *)timer;
}

s2d_run *s2d_first_run(s2d_node node) {
    return run_from(node.scene, s2d_first_timer(node.scene, node.index));
}

s2d_run *s2d_next_run(s2d_scene *scene, const s2d_run *run) {
    return run_from(scene, s2d_next_timer(scene, &run->timer));
}

/* At one moment, a beginning goes before all that is queued and an end after it, so steps run in their written order.
 */
static void enqueue(s2d_run *run, s2d_task *task, double due, bool finishing) {
    task->finishing = finishing;
    if (task == &run->root) {
        run->timer.next = due;
        return;
    }
    uint16_t *link = &run->root.group.queue;
    while (*link && (finishing ? run->subtasks[*link - 1].due <= due : run->subtasks[*link - 1].due < due)) {
        link = &run->subtasks[*link - 1].later;
    }
    s2d_as_subtask(task)->due = due;
    s2d_as_subtask(task)->later = *link;
    *link = s2d_index_of_task(run, task);
}

static s2d_task *dequeue(s2d_run *run) {
    s2d_task *task = s2d_first_queued(run);
    if (task != &run->root) {
        run->root.group.queue = s2d_as_subtask(task)->later;
    }
    return task;
}

void s2d_postpone_first_task(s2d_run *run, double seconds) {
    s2d_task *task = dequeue(run);
    enqueue(run, task, s2d_task_due(run, task) + seconds, task->finishing);
    run->timer.next = s2d_task_due(run, s2d_first_queued(run));
}

static void enter(s2d_run *run, const s2d_task *group, s2d_subtask *child, double due) {
    child->task.passes_left = child->times;
    child->task.backward = group->backward && !child->task.back_and_forth; /* a round trip is its own reverse */
    enqueue(run, &child->task, due, false);
}

/* False if it has none left. */
static bool enqueue_next_pass(const s2d_scene *scene, s2d_run *run, s2d_task *task, double now) {
    const bool turns_round = task->back_and_forth && !task->backward;
    task->backward = task->back_and_forth ? turns_round : task->backward;
    if (!turns_round && task->passes_left != S2D_FOREVER && --task->passes_left == 0) {
        return false;
    }
    if (!turns_round && task->passes_left == S2D_FOREVER && s2d_task_length(task) < S2D_TIME_TOLERANCE) {
        now = fmax(now, s2d_own_time(&run->timer, s2d_start_of_next_update(scene->motion)));
    }
    enqueue(run, task, now, false);
    return true;
}

/* Follows the end of a pass up through the groups that it completes. False if that completes the run. */
static bool end_pass(const s2d_scene *scene, s2d_run *run, s2d_task *task, double now) {
    while (!enqueue_next_pass(scene, run, task, now)) {
        if (task == &run->root) {
            return false;
        }
        s2d_subtask *child = s2d_as_subtask(task);
        task = s2d_task_at(run, child->parent);
        if (--task->group.unfinished > 0) {
            if (task->type == S2D_ACTION_SEQUENCE) {
                enter(run, task, task->backward ? child - 1 : child + 1, now);
            }
            break;
        }
    }
    return true;
}

static void begin_group(s2d_run *run, s2d_task *task, double now) {
    s2d_subtask *children = s2d_as_subtask(s2d_task_at(run, task->group.first));
    task->group.unfinished = task->group.count;
    if (task->type == S2D_ACTION_SEQUENCE) {
        enter(run, task, &children[task->backward ? task->group.count - 1 : 0], now);
        return;
    }
    for (size_t i = task->group.count; i-- > 0;) {
        /* In reverse, they all end together. */
        const double delay = task->backward ? task->group.length - s2d_whole_length(&children[i]) : 0;
        enter(run, task, &children[i], now + delay);
    }
}

/* False if the pass takes no time, and so is over already. */
static bool begin_pass(s2d_scene *scene, s2d_run *run, s2d_task *task, double now) {
    if (s2d_is_group(task->type) && task->group.count > 0) {
        begin_group(run, task, now);
    } else if (s2d_is_tweened(task->type)) {
        enqueue(run, task, now + task->seconds, true);
        s2d_begin_tween(scene, run, task);
    } else if (s2d_task_length(task) > 0) {
        enqueue(run, task, now + task->seconds, true);
    } else {
        return false;
    }
    return true;
}

/* The run is in order again before the game's code runs, and has ended if this was its last step. */
static void fire(s2d_scene *scene, s2d_timer *timer) {
    s2d_run *run = (s2d_run *)timer;
    s2d_task *task = dequeue(run);
    const double now = s2d_task_due(run, task);
    const bool finishing = task->finishing;
    const bool backward = task->backward;
    const bool tweening = task->tweening; /* and so finishing, and not taken over */
    const s2d_node node = s2d_handle(scene, timer->slot);
    if (finishing) {
        s2d_finish_tween(scene, run, task);
    }
    if ((!finishing && begin_pass(scene, run, task, now)) || end_pass(scene, run, task, now)) {
        timer->next = s2d_task_due(run, s2d_first_queued(run));
    } else {
        s2d_timer_end(scene, timer);
    }

    if (task->type == S2D_ACTION_CALL) {
        s2d_catch_up_tweens(scene, run);
        task->call(task->user, node);
    } else if (task->type == S2D_ACTION_DESTROY) {
        s2d_node_destroy(node);
    } else if (task->type == S2D_ACTION_TWEEN_WITH && tweening) {
        const s2d_task_options *options = s2d_options_of(run, task);
        options->setter(options->user, node, backward ? task->first_value : task->value.x);
    }
}

static void retime_run(s2d_scene *scene, s2d_timer *timer) {
    s2d_retime_tweens(scene, (s2d_run *)timer);
}

static void close_run(s2d_scene *scene, s2d_timer *timer) {
    s2d_close_tweens(scene, (s2d_run *)timer);
}

static void prefetch(const s2d_scene *scene, s2d_timer *timer, bool deep) {
    s2d_run *run = (s2d_run *)timer;
    s2d_task *task = s2d_first_queued(run);
    if (deep) {
        s2d_prefetch_tween(scene, run, task);
    } else if (task != &run->root) {
        s2d_prefetch(task, 2 * sizeof(s2d_subtask)); /* with the step that is likely to follow it */
        S2D_PREFETCH(run->subtasks);
    }
}

bool s2d_shares_properties(const s2d_scene *scene, const s2d_timer *timer, bool only_with_independent) {
    if (!timer->newer && !timer->older) {
        return false;
    }
    const s2d_timer *other = s2d_first_timer(scene, timer->slot);
    for (int compared = 0; other && compared < S2D_MOST_TIMERS_COMPARED;
         compared++, other = s2d_next_timer(scene, other)) {
        if (other != timer && (other->properties & timer->properties) &&
            (!only_with_independent || s2d_deadline_of(&scene->motion->actions, other->entry)->independent)) {
            return true;
        }
    }
    return other != NULL;
}

const s2d_timer_type s2d_run_timer = {fire, retime_run, close_run, prefetch, s2d_turn_runs};
