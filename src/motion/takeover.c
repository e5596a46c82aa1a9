#include "motion/takeover.h"

#include "motion/borrowing.h"
#include "motion/motion.h"

static void stop(s2d_node node, s2d_run *run, bool stopping) {
    s2d_settle_timer(node.scene, &run->timer);
    s2d_catch_up_for_stop(node.scene, run);
    s2d_give_back(node, run, stopping);
    s2d_timer_end(node.scene, &run->timer);
}

void s2d_stop_runs(s2d_node node, s2d_run *run) {
    s2d_scene *scene = node.scene;
    if (run) {
        stop(node, run, true);
        return;
    }
    for (s2d_run *each = s2d_first_run(node); each; each = s2d_next_run(scene, each)) {
        s2d_catch_up_for_stop(scene, each);
    }
    s2d_give_back(node, NULL, true);
    while ((run = s2d_first_run(node)) != NULL) {
        s2d_timer_end(scene, &run->timer);
    }
}

/* Whether one step leaves nothing to be seen of the other, whatever their goals and times are. */
static bool overwrites(s2d_run *run, s2d_task *task, s2d_run *old_run, s2d_task *old) {
    if (task->type != old->type || task->back_and_forth != old->back_and_forth) {
        return false;
    }
    if (s2d_is_group(task->type)) {
        return task->group.count == old->group.count;
    }
    return task->type == S2D_ACTION_WAIT ||
           (s2d_is_tweened(task->type) && !task->by && !old->by && (task->seconds > 0) == (old->seconds > 0) &&
            s2d_have_same_target(run, task, old_run, old));
}

static bool restarts(s2d_run *run, s2d_run *old) {
    for (uint32_t i = 0, count = 1; i < count; i++) {
        s2d_task *task = s2d_task_at(run, i);
        if (!overwrites(run, task, old, s2d_task_at(old, i)) || s2d_is_endless(run, i) != s2d_is_endless(old, i)) {
            return false;
        }
        count += s2d_is_group(task->type) ? task->group.count : 0;
    }
    return !old->timer.paused;
}

void s2d_end_restarted_run(s2d_scene *scene, s2d_run *run) {
    enum { MOST_COMPARED = 16 }; /* a node may have thousands, each for a variable */
    const s2d_task *first = &run->root;
    while (s2d_is_group(first->type) && first->group.count > 0) {
        first = s2d_task_at(run, first->group.first);
    }
    /* Runs that begin with waits are planned to take turns. */
    s2d_run *old = s2d_is_tweened(first->type) ? s2d_next_run(scene, run) : NULL;
    for (int compared = 0; old && compared < MOST_COMPARED; compared++, old = s2d_next_run(scene, old)) {
        if (restarts(run, old)) {
            /* A new jump sets off from the air. */
            stop(s2d_handle(scene, run->timer.slot), old, false);
            return;
        }
    }
}

/* Whether anything follows the pass that a queued task is in. */
static bool has_sequel(s2d_run *run, s2d_task *task) {
    while (task->passes_left == 1 && (task->backward || !task->back_and_forth)) {
        if (task == &run->root) {
            return false;
        }
        task = s2d_task_at(run, s2d_as_subtask(task)->parent);
        if (task->type == S2D_ACTION_SEQUENCE && task->group.unfinished > 1) {
            break;
        }
    }
    return true;
}

void s2d_end_run_if_idle(s2d_scene *scene, s2d_run *run) {
    for (s2d_task *task = s2d_first_queued(run); task; task = s2d_next_queued(run, task)) {
        if (!task->finishing || task->tweening || has_sequel(run, task)) {
            return;
        }
    }
    s2d_timer_end(scene, &run->timer);
}
