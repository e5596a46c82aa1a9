/* What s2d_action_run() refuses. */
#include "motion/easing.h"
#include "motion/task.h"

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
    if (action->seconds > 0 && !s2d_is_tweened(action) && type != S2D_ACTION_WAIT) {
        return "it cannot have seconds of its own; put a wait beside it";
    }
    if (s2d_is_group(action) && (action->ease != S2D_EASE_LINEAR || action->curve)) {
        return "a group cannot be eased; ease its steps";
    }
    if (action->step_count > 0 && !(s2d_is_group(action) && action->steps)) {
        return s2d_is_group(action) ? "its steps are NULL" : "only a sequence or a parallel can have steps";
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
    if (type == S2D_ACTION_RESIZE && s2d_kind_of(node.scene, node.index) == node.scene->label_kind) {
        return "a label's size follows its text; scale it instead";
    }
    if (type == S2D_ACTION_DESTROY && node.index == S2D_ROOT_SLOT) {
        return "the root cannot be destroyed";
    }
    return NULL;
}

bool s2d_check_action(s2d_node node, const s2d_action *action, const char *call) {
    if ((unsigned)action->type >= S2D_COUNT_OF(type_names)) {
        return s2d_fail(call, "%d is not an s2d_action_type", (int)action->type);
    }
    const char *fault = fault_in_numbers(action);
    fault = fault ? fault : fault_in_fields(node, action);
    return fault ? s2d_fail(call, "in a %s step, %s", type_names[action->type], fault)
                 : s2d_check_ease(action->ease, action->ease_parameter, call);
}
