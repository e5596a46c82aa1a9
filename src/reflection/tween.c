/* Actions that tween a property by its name. */
#include "camera/camera.h"
#include "motion/claims.h"
#include "motion/motion.h"
#include "reflection/bindings.h"
#include "scene/variants.h"

#include <string.h>

static const char doing[] = "an action";

static bool prepare(s2d_node node, const s2d_action *action, s2d_named_tween *tween, const char *call) {
    s2d_camera *camera = action->user;
    if (camera && camera->scene != node.scene) {
        return s2d_fail(call, "the camera is of another scene than the node");
    }
    *tween = (s2d_named_tween){action->driver, s2d_bind(node, camera, action->property, call), .goal = action->goal};
    const s2d_property_desc *desc = tween->binding.desc;
    if (!desc) {
        return false;
    }
    if (desc->type > S2D_VARIANT_COLOR) {
        return s2d_fail(call, "\"%s\" cannot be tweened: %s", action->property,
                        s2d_is_container(desc->type) ? "name one of its members or items" : "set it in an s2d_call()");
    }
    tween->claimable = s2d_can_be_claimed(&tween->binding);
    return s2d_check_writable(&tween->binding, call) && s2d_convert_variant(desc, &tween->goal, call);
}

/* The camera or the item may be gone, or not there yet. That is no fault, and the step then changes nothing. */
static s2d_variant peek(const s2d_binding *binding) {
    /* As for an easing curve, a game's getter cannot start or stop actions from here. */
    s2d_motion *motion = binding->node.scene->motion;
    const bool in_curve = motion->in_curve;
    motion->in_curve = true;
    const s2d_error before = s2d_error_save();
    const s2d_variant value = s2d_peek_bound(binding, doing);
    s2d_error_restore(&before);
    motion->in_curve = in_curve;
    return value;
}

static void begin(s2d_named_tween *tween, bool backward, uint32_t passes) {
    tween->written = peek(&tween->binding);
    if (!backward) {
        tween->from = tween->written;
        tween->origin = passes <= 1 ? tween->from : tween->origin;
    } else if (passes == 0) {
        tween->from = tween->origin;
    }
}

/* As with other tweens, a value that is refused is left out, and the update goes on. */
static void write_value(s2d_binding binding, s2d_variant value) {
    const s2d_error before = s2d_error_save();
    if (!s2d_set_bound(&binding, value, doing)) {
        s2d_error_restore(&before);
    }
}

/* A game's setter may end the run, and so free the tween. */
static void apply(void *user, s2d_node node, float amount) {
    s2d_named_tween *tween = user;
    (void)node;
    if (tween->from.type) {
        tween->written = s2d_variant_mix(tween->binding.desc, tween->from, tween->goal, amount);
        write_value(tween->binding, tween->written);
    }
}

static bool is_as_written(const s2d_named_tween *tween) {
    s2d_variant now = peek(&tween->binding), written = tween->written;
    if (now.type == S2D_VARIANT_FLOAT) {
        /* A setter may round it, or keep it from zero. */
        now.number = fabs(now.number - written.number) <= 1e-5 * (1 + fabs(now.number)) ? written.number : now.number;
    }
    return now.type == written.type && (!now.type || s2d_variant_equal(tween->binding.desc, now, written));
}

static void give_back(s2d_named_tween *tween) {
    if (tween->origin.type && !s2d_runs_games_code(&tween->binding) && is_as_written(tween)) {
        write_value(tween->binding, tween->origin);
    }
}

s2d_action s2d_tween_camera_property(s2d_camera *camera, const char *path, s2d_variant goal, float seconds,
                                     s2d_ease ease) {
    static const s2d_tween_driver driver = {prepare, begin, give_back, is_as_written, s2d_claim_property};
    /* With no setter, it is refused when it is run. */
    s2d_action action = s2d_tween_with(camera ? apply : NULL, camera, 0, 1, seconds, ease);
    action.driver = &driver;
    action.property = path;
    action.goal = goal;
    return action;
}

s2d_action s2d_tween_property(const char *path, s2d_variant goal, float seconds, s2d_ease ease) {
    /* These have actions of their own, which are faster, and which this must take over from. */
    static const struct {
        const char *path;
        s2d_variant_type type;
        s2d_action_type action;
    } usual[] = {{"position", S2D_VARIANT_VEC2, S2D_ACTION_MOVE}, {"rotation", S2D_VARIANT_FLOAT, S2D_ACTION_ROTATE},
                 {"scale", S2D_VARIANT_VEC2, S2D_ACTION_SCALE},   {"size", S2D_VARIANT_VEC2, S2D_ACTION_RESIZE},
                 {"skew", S2D_VARIANT_VEC2, S2D_ACTION_SKEW},     {"color", S2D_VARIANT_COLOR, S2D_ACTION_TINT},
                 {"opacity", S2D_VARIANT_FLOAT, S2D_ACTION_FADE}, {"flash", S2D_VARIANT_FLOAT, S2D_ACTION_FLASH}};
    if (goal.type == S2D_VARIANT_INT) {
        goal = s2d_variant_from_number((double)goal.integer);
    }
    for (size_t i = 0; i < S2D_COUNT_OF(usual) && path; i++) {
        if (goal.type == usual[i].type && strcmp(path, usual[i].path) == 0) {
            s2d_action action = goal.type == S2D_VARIANT_COLOR  ? s2d_tint_to(goal.color, seconds, ease)
                                : goal.type == S2D_VARIANT_VEC2 ? s2d_move_to(goal.vec2.x, goal.vec2.y, seconds, ease)
                                                                : s2d_fade_to((float)goal.number, seconds, ease);
            action.type = usual[i].action;
            return action;
        }
    }
    s2d_action action = s2d_tween_camera_property(NULL, path, goal, seconds, ease);
    action.setter = apply;
    return action;
}
