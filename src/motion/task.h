/* A running action: a timer, and a task for each of its steps. */
#ifndef S2D_MOTION_TASK_H
#define S2D_MOTION_TASK_H

#include "motion/timer.h"
#include "motion/tweens.h"

typedef struct s2d_run s2d_run;

typedef struct s2d_task {
    s2d_run *run;
    struct s2d_task *parent, *children;
    struct s2d_task *later; /* in the agenda */
    double at;              /* when it begins or finishes a pass, in the run's time */
    double length;          /* of one pass */
    uint32_t passes;        /* that are done, but for the one in hand. A round trip is one */
    uint32_t unfinished;    /* children of a parallel */
    uint32_t tween;         /* plus 1, while it has one */
    uint32_t width;         /* the most tweens that it has at once */
    bool finishing;         /* else it is in the agenda to begin */
    bool backward;

    /* What the way back retraces: the last forward pass, and where the first that is not undone yet began. */
    uint32_t advances;
    s2d_channels from, reached, origin;

    s2d_link claim;
    s2d_action action; /* without its steps */
} s2d_task;

struct s2d_run {
    s2d_timer timer;
    s2d_task *agenda; /* from the soonest */
    s2d_task tasks[]; /* parents first, and siblings together */
};

static inline bool s2d_is_group(const s2d_action *action) {
    return action->type == S2D_ACTION_SEQUENCE || action->type == S2D_ACTION_PARALLEL;
}

static inline bool s2d_is_tweened(const s2d_action *action) {
    return action->type >= S2D_ACTION_MOVE && action->type <= S2D_ACTION_TWEEN_WITH;
}

static inline s2d_node s2d_node_of_task(const s2d_task *task) {
    return s2d_handle(task->run->timer.scene, task->run->timer.slot);
}

/* With all its passes. Infinite if it never ends. */
static inline double s2d_whole_length(const s2d_task *task) {
    const s2d_action *action = &task->action;
    return action->times == S2D_FOREVER ? INFINITY : task->length * action->times * (action->back_and_forth ? 2 : 1);
}

/* Checks and copies an action, and starts it. */
s2d_run *s2d_start_run(s2d_node node, const s2d_action *action, const char *call);
/* One step, without those inside it. */
bool s2d_check_action(s2d_node node, const s2d_action *action, const char *call);

extern const s2d_timer_type s2d_run_timer;

#endif
