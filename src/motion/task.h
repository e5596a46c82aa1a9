/* A running action, or run: one block with a timer, and a task for each step of the action.
 *
 *     timer | root task | subtasks | the options of each task that has any
 *
 * An action of one step has no subtasks, and most steps have no options. */
#ifndef S2D_MOTION_TASK_H
#define S2D_MOTION_TASK_H

#include "motion/named_tween.h"
#include "motion/property.h"
#include "motion/timer.h"

/* A compact copy of a step, and how far it has come. */
typedef struct s2d_task {
    union {
        struct {
            s2d_vec2 value; /* the first two of s2d_action_channels() */
            union {
                s2d_vec2 blue_alpha; /* a tint's other two */
                float *variable;
                float first_value; /* for a setter */
                struct {
                    float height;
                    int count; /* of jumps or blinks */
                };
            };
        };
        struct {
            s2d_call_fn call;
            void *user;
        };
        struct {
            double length;         /* of one pass */
            uint16_t first, count; /* of its children, which lie together */
            uint16_t unfinished;   /* children */
            uint16_t queue;        /* in the root: the subtask that is due first, or 0 if the root itself is */
        } group;
    };
    union {
        float seconds;
        uint32_t most_tweens; /* that a group has at once */
    };
    int passes_left; /* with the present one, or S2D_FOREVER. A round trip is one */
    uint32_t tween;  /* plus 1, while it is `tweening` or `turning`. In the root: the first that no subtask holds */
    uint8_t type;    /* s2d_action_type */
    uint8_t ease;    /* s2d_ease */
    bool by : 1, shortest : 1, back_and_forth : 1;
    bool has_parameter : 1; /* it has the first member of s2d_task_options */
    bool has_options : 1;   /* it has all of them */
    bool reversible : 1;    /* it retraces its passes from its options */
    bool fast : 1;          /* its tween needs nothing from it during a pass */
    bool named : 1;         /* an s2d_named_tween follows its options */
    bool backward : 1;
    bool finishing : 1; /* it is queued to finish a pass, not to begin one */
    bool tweening : 1;  /* its tween is under way, or paused */
    bool turning : 1;   /* it is between the halves of its round trip, and has kept its tween's path */
} s2d_task;

/* What a task inside a group needs besides. Tasks are named by index, and the root is 0. */
typedef struct s2d_subtask {
    s2d_task task;
    double due;       /* when it begins or finishes a pass, in the run's time */
    int times;        /* its passes, each time that its group comes to it */
    uint32_t options; /* their offset in the run */
    uint16_t parent;
    uint16_t later; /* the next in the queue, or 0 */
} s2d_subtask;

/* What few steps need. */
typedef struct s2d_task_options {
    float ease_parameter;
    uint32_t forward_passes; /* of a reversible task, that are not undone yet */
    s2d_curve_fn curve;
    void *curve_user;
    union {
        s2d_vec2 controls[2];
        struct {
            s2d_setter_fn setter;
            void *user;
        };
    };
    /* What a reversible task retraces. */
    s2d_channels from; /* where its last forward pass began */
    union {
        s2d_channels reached; /* "by": where that pass ended */
        s2d_channels origin;  /* "to": where the first of its forward passes began */
    };
} s2d_task_options;

typedef struct s2d_run {
    s2d_timer timer;
    s2d_task root;
    s2d_subtask subtasks[]; /* parents first, and siblings together */
} s2d_run;

_Static_assert(S2D_MAX_ACTION_STEPS <= 1 << 15, "tasks and tweens store a task's index in as few as 15 bits");

static inline bool s2d_is_group(s2d_action_type type) {
    return type == S2D_ACTION_SEQUENCE || type == S2D_ACTION_PARALLEL;
}

static inline bool s2d_is_tweened(s2d_action_type type) {
    return type >= S2D_ACTION_MOVE && type <= S2D_ACTION_TWEEN_WITH;
}

/* For any task but the root. */
static inline s2d_subtask *s2d_as_subtask(s2d_task *task) {
    return (s2d_subtask *)task;
}

static inline s2d_task *s2d_task_at(s2d_run *run, uint32_t index) {
    return index ? &run->subtasks[index - 1].task : &run->root;
}

static inline uint16_t s2d_index_of_task(const s2d_run *run, s2d_task *task) {
    return task == &run->root ? 0 : (uint16_t)(s2d_as_subtask(task) - run->subtasks + 1);
}

/* The root is only ever queued alone, so its time is the timer's. */
static inline double s2d_task_due(const s2d_run *run, s2d_task *task) {
    return task == &run->root ? run->timer.next : s2d_as_subtask(task)->due;
}

/* The queue has the tasks that wait to begin or to finish a pass, from the soonest. It is never empty. */
static inline s2d_task *s2d_first_queued(s2d_run *run) {
    return s2d_task_at(run, s2d_is_group(run->root.type) ? run->root.group.queue : 0);
}

/* NULL at the end. */
static inline s2d_task *s2d_next_queued(s2d_run *run, s2d_task *task) {
    const uint16_t later = task == &run->root ? 0 : s2d_as_subtask(task)->later;
    return later ? s2d_task_at(run, later) : NULL;
}

/* A root with options is no group, so they lie where its subtasks would. */
static inline char *s2d_option_bytes(s2d_run *run, s2d_task *task) {
    return (char *)run + (task == &run->root ? sizeof *run : s2d_as_subtask(task)->options);
}

/* For a task that `has_options`. */
static inline s2d_task_options *s2d_options_of(s2d_run *run, s2d_task *task) {
    return (s2d_task_options *)s2d_option_bytes(run, task);
}

/* For a task that is `named`. */
static inline s2d_named_tween *s2d_named_tween_of(s2d_run *run, s2d_task *task) {
    return s2d_options_of(run, task)->user;
}

/* Whether it tweens one of its node's properties by name, in a way that can sleep. It calls none of the game's code. */
static inline bool s2d_is_claimable(s2d_run *run, s2d_task *task) {
    return task->named && s2d_named_tween_of(run, task)->claimable;
}

/* For a task that `has_parameter`. */
static inline float *s2d_ease_parameter_of(s2d_run *run, s2d_task *task) {
    return (float *)s2d_option_bytes(run, task);
}

/* Of one pass. */
static inline double s2d_task_length(const s2d_task *task) {
    return s2d_is_group(task->type) ? task->group.length : task->seconds;
}

/* With all its passes. Infinite if it never ends. */
static inline double s2d_whole_length(const s2d_subtask *child) {
    const double length = s2d_task_length(&child->task);
    return child->times == S2D_FOREVER ? INFINITY : length * child->times * (child->task.back_and_forth ? 2 : 1);
}

static inline uint32_t s2d_most_tweens(const s2d_task *task) {
    return s2d_is_group(task->type) ? task->most_tweens : s2d_is_tweened(task->type);
}

/* Its goal, or its change. */
static inline s2d_channels s2d_value_of(const s2d_task *task) {
    return task->type == S2D_ACTION_TINT
               ? (s2d_channels){{task->value.x, task->value.y, task->blue_alpha.x, task->blue_alpha.y}}
               : s2d_channels_of_pair(task->value);
}

static inline bool s2d_is_endless(s2d_run *run, uint32_t index) {
    return (index ? run->subtasks[index - 1].times : run->root.passes_left) == S2D_FOREVER;
}

/* Whether a tweened step will be undone. */
static inline bool s2d_is_round_trip(const s2d_task *task) {
    return task->back_and_forth || task->reversible;
}

/* Whether it is a "to" step that will take a value of its node back to where it found it. */
static inline bool s2d_returns(const s2d_task *task) {
    return !task->by && s2d_is_round_trip(task) && s2d_changes_value_of_node(task->type);
}

/* For two tweened steps of one type: whether they have the same variable, or the same setter, if they have one. */
bool s2d_have_same_target(s2d_run *run, s2d_task *task, s2d_run *other_run, s2d_task *other);
/* Walks the steps that hold no others, against their written order. NULL gives the last, and follows the first. */
s2d_task *s2d_step_before(s2d_run *run, s2d_task *task);
/* A node's newest run, and then each older one. NULL at the end. */
s2d_run *s2d_first_run(s2d_node node);
s2d_run *s2d_next_run(s2d_scene *scene, const s2d_run *run);

/* Whether another of the node's runs may change a property that this one changes. */
bool s2d_shares_properties(const s2d_scene *scene, const s2d_timer *timer, bool only_with_independent);

/* Moves the task that is due first to later. */
void s2d_postpone_first_task(s2d_run *run, double seconds);

/* Checks and copies an action, and starts it. */
s2d_run *s2d_start_run(s2d_node node, const s2d_action *action, const char *call);

/* turns.c. See s2d_timer_type. */
size_t s2d_turn_runs(s2d_scene *scene, s2d_slot_span places, const s2d_deadline *limit);

extern const s2d_timer_type s2d_run_timer;

#endif
