/* From the game's action to a run of tasks. All that a run will ever need is allocated here. */
#include "motion/motion.h"
#include "motion/task.h"
#include "scene/extras.h"

/* The game's steps, parents first and siblings together. */
typedef S2D_ARRAY(const s2d_action *) step_list;

/* `steps` gets all but the top one, so that a plain tween needs no list. */
static bool list_steps(s2d_node node, const s2d_action *top, step_list *steps, const char *call) {
    for (size_t i = 0; i <= steps->count; i++) {
        const s2d_action *action = i == 0 ? top : steps->items[i - 1];
        const bool writes_extras = action->type == S2D_ACTION_SKEW || action->type == S2D_ACTION_FLASH;
        if (!s2d_check_action(node, action, call) ||
            (writes_extras && !s2d_edit_extras(node.scene, node.index, call))) {
            return false;
        }
        if (action->step_count >= S2D_MAX_ACTION_STEPS - steps->count) {
            return s2d_fail(call, "the action has more than %d steps, or is inside itself", S2D_MAX_ACTION_STEPS);
        }
        for (size_t step = 0; step < action->step_count; step++) {
            if (!S2D_PUSH(node.scene->allocator, steps, &action->steps[step])) {
                return s2d_fail_within(call);
            }
        }
    }
    return true;
}

static void copy_steps(s2d_run *run, const s2d_action *top, const step_list *steps) {
    s2d_task *unclaimed = run->tasks + 1;
    for (size_t i = 0; i <= steps->count; i++) {
        s2d_task *task = &run->tasks[i];
        task->run = run;
        task->action = i == 0 ? *top : *steps->items[i - 1];
        task->action.steps = NULL;
        task->action.times += task->action.times == 0;
        task->action.count += task->action.count == 0;
        task->children = unclaimed;
        for (size_t child = 0; child < task->action.step_count; child++) {
            (unclaimed++)->parent = task;
        }
    }
}

/* Its children have been measured. */
static bool measure(s2d_task *task, const char *call) {
    const bool together = task->action.type == S2D_ACTION_PARALLEL;
    task->length = task->action.seconds;
    task->width = s2d_is_tweened(&task->action);
    for (const s2d_task *child = task->children; child < task->children + task->action.step_count; child++) {
        task->length = together ? fmax(task->length, s2d_whole_length(child)) : task->length + s2d_whole_length(child);
        task->width = together ? task->width + child->width : task->width > child->width ? task->width : child->width;
    }
    return !task->action.back_and_forth || isfinite(task->length) ||
           s2d_fail(call, "an action that never ends cannot go back and forth");
}

static bool prepare(s2d_run *run, size_t count, const char *call) {
    s2d_scene *scene = run->timer.scene;
    for (size_t i = count; i-- > 0;) {
        if (!measure(&run->tasks[i], call)) {
            return false;
        }
    }
    return s2d_tweens_promise(scene->allocator, &scene->motion->tweens, run->tasks[0].width) || s2d_fail_within(call);
}

static s2d_run *create_run(s2d_node node, const s2d_action *action, const step_list *steps, const char *call) {
    const size_t count = steps->count + 1;
    s2d_run *run = (s2d_run *)s2d_timer_create(node, &s2d_run_timer, &node.scene->motion->actions,
                                               sizeof(s2d_run) + count * sizeof(s2d_task));
    if (!run) {
        s2d_fail_within(call);
        return NULL;
    }
    copy_steps(run, action, steps);
    if (!prepare(run, count, call)) {
        run->tasks[0].width = 0; /* it was promised none */
        s2d_timer_end(&run->timer);
        return NULL;
    }
    run->agenda = run->tasks;
    s2d_timer_restart(&run->timer, 0);
    return run;
}

s2d_run *s2d_start_run(s2d_node node, const s2d_action *action, const char *call) {
    step_list steps = {0};
    const bool ready = list_steps(node, action, &steps, call) && s2d_open_motion(node.scene, call);
    s2d_run *run = ready ? create_run(node, action, &steps, call) : NULL;
    S2D_FREE_ARRAY(node.scene->allocator, &steps);
    return run;
}
