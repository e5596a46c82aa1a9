/* From the game's action to a run of tasks. All that a run will ever need is checked and allocated here. */
#include "motion/easing.h"
#include "motion/motion.h"
#include "motion/task.h"
#include "scene/kinds.h"

static const char *const type_names[] = {"wait",  "move",  "rotate", "scale",   "resize",   "skew",
                                         "tint",  "fade",  "flash",  "jump",    "bezier",   "blink",
                                         "tween", "tween", "call",   "destroy", "sequence", "parallel"};

static const char *fault_in_numbers(const s2d_action *action) {
    const float *value = action->value;
    const s2d_vec2 *controls = action->controls;
    if (!isfinite(action->seconds) || action->seconds < 0) {
        return "its seconds are negative, NaN or infinite";
    }
    if (!s2d_finite2(value[0], value[1]) || !s2d_finite2(value[2], value[3]) ||
        !s2d_finite2(controls[0].x, controls[0].y) || !s2d_finite2(controls[1].x, controls[1].y)) {
        return "a value is NaN or infinite";
    }
    if (action->times < S2D_FOREVER) {
        return "its times are negative, and not S2D_FOREVER";
    }
    if (action->count < 0) {
        return "its count is negative";
    }
    if (action->type == S2D_ACTION_SKEW && !action->by &&
        (s2d_is_right_angle(value[0]) || s2d_is_right_angle(value[1]))) {
        return "its goal is a right angle, whose tangent is infinite";
    }
    return NULL;
}

static const char *fault_in_fields(s2d_node node, const s2d_action *action) {
    const s2d_action_type type = action->type;
    if (action->seconds > 0 && !s2d_is_tweened(type) && type != S2D_ACTION_WAIT) {
        return "it cannot have seconds of its own; put a wait beside it";
    }
    if (s2d_is_group(type) && (action->ease != S2D_EASE_LINEAR || action->curve)) {
        return "a group cannot be eased; ease its steps";
    }
    if (action->step_count > 0 && !(s2d_is_group(type) && action->steps)) {
        return s2d_is_group(type) ? "its steps are NULL" : "only a sequence or a parallel can have steps";
    }
    if (type == S2D_ACTION_TWEEN && !action->variable) {
        return "its variable is NULL";
    }
    if ((type == S2D_ACTION_TWEEN_WITH && !action->setter) || (type == S2D_ACTION_CALL && !action->call)) {
        return "its function is NULL";
    }
    if (action->by && (type == S2D_ACTION_TWEEN_WITH || type == S2D_ACTION_BLINK)) {
        return "it has no \"by\" form";
    }
    if (action->shortest && (type != S2D_ACTION_ROTATE || action->by)) {
        return "only a rotation to a goal can take the shortest way";
    }
    if (type == S2D_ACTION_RESIZE && s2d_kind_entry_of(node)->fixed_size) {
        return s2d_kind_entry_of(node)->fixed_size;
    }
    if (type == S2D_ACTION_DESTROY && node.index == S2D_ROOT_SLOT) {
        return "the root cannot be destroyed";
    }
    return NULL;
}

/* One step, without those inside it. */
static bool check_step(s2d_node node, const s2d_action *action, const char *call) {
    if ((unsigned)action->type >= S2D_COUNT_OF(type_names)) {
        return s2d_fail(call, "%d is not an s2d_action_type", (int)action->type);
    }
    const char *fault = fault_in_numbers(action);
    fault = fault ? fault : fault_in_fields(node, action);
    return fault ? s2d_fail(call, "in a %s step, %s", type_names[action->type], fault)
                 : s2d_check_ease(action->ease, action->ease_parameter, call);
}

typedef struct listed_step {
    const s2d_action *action;
    uint16_t parent;
    bool in_round_trip; /* some group above it goes back and forth */
} listed_step;

/* The game's steps, in the order of their tasks. The root is apart, so that an action of one step allocates no list. */
typedef struct step_list {
    listed_step root;
    S2D_ARRAY(listed_step) others;
} step_list;

static listed_step step_at(const step_list *steps, size_t index) {
    return index ? steps->others.items[index - 1] : steps->root;
}

static bool list_steps(s2d_node node, step_list *steps, const char *call) {
    for (size_t i = 0; i <= steps->others.count; i++) {
        const listed_step step = step_at(steps, i);
        const s2d_action *action = step.action;

        if (!check_step(node, action, call) || !s2d_reserve_action_property(node, action->type, call)) {
            return false;
        }
        if (action->step_count >= S2D_MAX_ACTION_STEPS - steps->others.count) {
            return s2d_fail(call, "the action has more than %d steps, or is inside itself", S2D_MAX_ACTION_STEPS);
        }
        for (size_t child = 0; child < action->step_count; child++) {
            const listed_step listed = {&action->steps[child], (uint16_t)i,
                                        step.in_round_trip || action->back_and_forth};
            if (!S2D_PUSH(node.scene->allocator, &steps->others, listed)) {
                return s2d_fail_within(call);
            }
        }
    }
    return true;
}

/* A step that makes its own round trips has only one pass to retrace, and most can do that without options. */
static bool is_reversible(listed_step step) {
    const s2d_action *action = step.action;
    if (!action->back_and_forth) {
        return step.in_round_trip && s2d_is_tweened(action->type);
    }
    return action->type == S2D_ACTION_TWEEN_WITH || (action->type == S2D_ACTION_JUMP && !action->by);
}

/* What tween_pass.c writes by itself. */
static bool is_fast(const s2d_action *action) {
    const s2d_action_type type = action->type;
    return (type == S2D_ACTION_MOVE || type == S2D_ACTION_ROTATE || type == S2D_ACTION_SCALE ||
            type == S2D_ACTION_FADE) &&
           !action->curve && action->ease_parameter == 0;
}

static bool is_named(const s2d_action *action) {
    return action->type == S2D_ACTION_TWEEN_WITH && action->driver;
}

typedef struct named_options {
    s2d_task_options options;
    s2d_named_tween tween;
} named_options;

static size_t size_of_options(listed_step step) {
    const s2d_action *action = step.action;
    if (!s2d_is_tweened(action->type)) {
        return 0;
    }
    if (is_named(action)) {
        return sizeof(named_options);
    }
    if (action->curve || action->type == S2D_ACTION_BEZIER || action->type == S2D_ACTION_TWEEN_WITH ||
        is_reversible(step)) {
        return sizeof(s2d_task_options);
    }
    return action->ease_parameter != 0 ? sizeof(float) : 0;
}

/* The offset of a step's options, in a run that has `size` bytes before them. */
static size_t align_options(size_t size) {
    const size_t alignment = _Alignof(named_options);
    return (size + alignment - 1) / alignment * alignment;
}

static size_t size_of_tasks(const step_list *steps) {
    return sizeof(s2d_run) + steps->others.count * sizeof(s2d_subtask);
}

static size_t size_of_run(const step_list *steps) {
    size_t size = size_of_tasks(steps);
    for (size_t i = 0; i <= steps->others.count; i++) {
        size = align_options(size) + size_of_options(step_at(steps, i));
    }
    return size;
}

static void copy_values(s2d_task *task, const s2d_action *action) {
    const s2d_channels channels = s2d_action_channels(action);
    task->value = (s2d_vec2){channels.at[0], channels.at[1]};
    if (action->type == S2D_ACTION_TINT) {
        task->blue_alpha = (s2d_vec2){channels.at[2], channels.at[3]};
    } else if (action->type == S2D_ACTION_TWEEN) {
        task->variable = action->variable;
    } else if (action->type == S2D_ACTION_TWEEN_WITH) {
        task->first_value = action->value[0];
    } else {
        task->height = action->value[2];
        task->count = action->count ? action->count : 1;
    }
}

static void copy_step(s2d_task *task, listed_step step) {
    const s2d_action *action = step.action;
    task->type = (uint8_t)action->type;
    task->ease = (uint8_t)action->ease;
    task->passes_left = action->times ? action->times : 1;
    task->by = action->by;
    task->shortest = action->shortest;
    task->back_and_forth = action->back_and_forth;
    task->has_parameter = size_of_options(step) > 0;
    task->has_options = size_of_options(step) >= sizeof(s2d_task_options);
    task->named = is_named(action);
    task->fast = is_fast(action);
    task->reversible = is_reversible(step);
    if (s2d_is_group(action->type)) {
        task->group.count = (uint16_t)action->step_count;
        return;
    }
    task->seconds = action->seconds;
    if (action->type == S2D_ACTION_CALL) {
        task->call = action->call;
        task->user = action->user;
    } else {
        copy_values(task, action);
    }
}

static void copy_options(s2d_task_options *options, const s2d_action *action) {
    options->curve = action->curve;
    options->curve_user = action->curve_user;
    if (action->type == S2D_ACTION_TWEEN_WITH) {
        options->setter = action->setter;
        options->user = is_named(action) ? &((named_options *)options)->tween : action->user;
    } else {
        options->controls[0] = action->controls[0];
        options->controls[1] = action->controls[1];
    }
}

static void copy_steps(s2d_run *run, const step_list *steps) {
    size_t offset = size_of_tasks(steps);
    for (size_t i = 0; i <= steps->others.count; i++) {
        const listed_step step = step_at(steps, i);
        s2d_task *task = s2d_task_at(run, (uint32_t)i);
        copy_step(task, step);
        if (i > 0) {
            s2d_subtask *child = s2d_as_subtask(task);
            child->times = task->passes_left;
            child->options = (uint32_t)offset;
            child->parent = step.parent;
            s2d_task *parent = s2d_task_at(run, step.parent);
            parent->group.first = parent->group.first ? parent->group.first : (uint16_t)i;
        }
        if (task->has_parameter) {
            *s2d_ease_parameter_of(run, task) = step.action->ease_parameter;
        }
        if (task->has_options) {
            copy_options(s2d_options_of(run, task), step.action);
        }
        offset = align_options(offset + size_of_options(step));
    }
}

static bool bind_properties(s2d_node node, s2d_run *run, const step_list *steps, const char *call) {
    for (size_t i = 0; i <= steps->others.count; i++) {
        s2d_task *task = s2d_task_at(run, (uint32_t)i);
        const s2d_action *action = step_at(steps, i).action;
        node.scene->motion->any_named |= task->named;
        if (task->named && !action->driver->prepare(node, action, s2d_named_tween_of(run, task), call)) {
            return false;
        }
        run->timer.properties |= s2d_is_claimable(run, task) ? S2D_NAMED_PROPERTIES : 0;
    }
    return true;
}

/* Its children have been measured. */
static bool measure_group(const s2d_run *run, s2d_task *task, const char *call) {
    for (size_t i = 0; i < task->group.count; i++) {
        const s2d_subtask *child = &run->subtasks[task->group.first - 1 + i];
        const uint32_t tweens = s2d_most_tweens(&child->task);
        if (task->type == S2D_ACTION_PARALLEL) {
            task->group.length = fmax(task->group.length, s2d_whole_length(child));
            task->most_tweens += tweens;
        } else {
            task->group.length += s2d_whole_length(child);
            task->most_tweens = task->most_tweens > tweens ? task->most_tweens : tweens;
        }
    }
    return !task->back_and_forth || isfinite(task->group.length) ||
           s2d_fail(call, "an action that never ends cannot go back and forth");
}

static bool measure_groups(s2d_run *run, size_t count, const char *call) {
    for (size_t i = count; i-- > 0;) {
        s2d_task *task = s2d_task_at(run, (uint32_t)i);
        if (s2d_is_group(task->type) && !measure_group(run, task, call)) {
            return false;
        }
    }
    return true;
}

/* A run is independent if it touches only properties of its node that no other independent run does. */
static void note_properties(s2d_scene *scene, s2d_timer *timer, const step_list *steps) {
    bool contained = true;
    for (size_t i = 0; i <= steps->others.count; i++) {
        const s2d_action *action = step_at(steps, i).action;
        if (s2d_changes_value_of_node(action->type) || action->type == S2D_ACTION_BLINK) {
            timer->properties |= (uint16_t)(1U << s2d_property_of(action->type));
            contained = contained && !action->curve;
        } else {
            contained = contained && (s2d_is_group(action->type) || action->type == S2D_ACTION_WAIT);
        }
    }
    s2d_deadline_of(&scene->motion->actions, timer->entry)->independent =
        contained && !s2d_shares_properties(scene, timer, true);
}

static s2d_run *create_run(s2d_node node, const step_list *steps, const char *call) {
    s2d_scene *scene = node.scene;
    s2d_run *run = (s2d_run *)s2d_timer_create(node, &s2d_run_timer, &scene->motion->actions, size_of_run(steps));
    if (!run) {
        s2d_fail_within(call);
        return NULL;
    }
    copy_steps(run, steps);
    if (!bind_properties(node, run, steps, call) || !measure_groups(run, steps->others.count + 1, call) ||
        !(s2d_reserve_tweens(scene->allocator, &scene->motion->tweens, run) || s2d_fail_within(call))) {
        s2d_timer_end(scene, &run->timer);
        return NULL;
    }
    note_properties(scene, &run->timer, steps);
    s2d_timer_restart(scene, &run->timer, 0);
    return run;
}

s2d_run *s2d_start_run(s2d_node node, const s2d_action *action, const char *call) {
    step_list steps = {.root.action = action};
    const bool ready = list_steps(node, &steps, call) && s2d_open_motion(node.scene, call);
    s2d_run *run = ready ? create_run(node, &steps, call) : NULL;
    S2D_FREE_ARRAY(node.scene->allocator, &steps.others);
    return run;
}
