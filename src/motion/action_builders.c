/* Filling in actions. */
#include <scene2d/action.h>

#include <limits.h>

static s2d_action toward(s2d_action_type type, float x, float y, float seconds, s2d_ease ease) {
    return (s2d_action){.type = type, .seconds = seconds, .value = {x, y}, .ease = ease};
}

static s2d_action relative(s2d_action action) {
    action.by = true;
    return action;
}

s2d_action s2d_move_to(float x, float y, float seconds, s2d_ease ease) {
    return toward(S2D_ACTION_MOVE, x, y, seconds, ease);
}

s2d_action s2d_move_by(float x, float y, float seconds, s2d_ease ease) {
    return relative(s2d_move_to(x, y, seconds, ease));
}

s2d_action s2d_rotate_to(float degrees, float seconds, s2d_ease ease) {
    return toward(S2D_ACTION_ROTATE, degrees, 0, seconds, ease);
}

s2d_action s2d_rotate_shortest_to(float degrees, float seconds, s2d_ease ease) {
    s2d_action action = s2d_rotate_to(degrees, seconds, ease);
    action.shortest = true;
    return action;
}

s2d_action s2d_rotate_by(float degrees, float seconds, s2d_ease ease) {
    return relative(s2d_rotate_to(degrees, seconds, ease));
}

s2d_action s2d_scale_to(float x, float y, float seconds, s2d_ease ease) {
    return toward(S2D_ACTION_SCALE, x, y, seconds, ease);
}

s2d_action s2d_scale_by(float x, float y, float seconds, s2d_ease ease) {
    return relative(s2d_scale_to(x, y, seconds, ease));
}

s2d_action s2d_resize_to(float width, float height, float seconds, s2d_ease ease) {
    return toward(S2D_ACTION_RESIZE, width, height, seconds, ease);
}

s2d_action s2d_skew_to(float x_degrees, float y_degrees, float seconds, s2d_ease ease) {
    return toward(S2D_ACTION_SKEW, x_degrees, y_degrees, seconds, ease);
}

s2d_action s2d_skew_by(float x_degrees, float y_degrees, float seconds, s2d_ease ease) {
    return relative(s2d_skew_to(x_degrees, y_degrees, seconds, ease));
}

s2d_action s2d_fade_to(float opacity, float seconds, s2d_ease ease) {
    return toward(S2D_ACTION_FADE, opacity, 0, seconds, ease);
}

s2d_action s2d_fade_by(float opacity, float seconds, s2d_ease ease) {
    return relative(s2d_fade_to(opacity, seconds, ease));
}

s2d_action s2d_flash_to(float amount, float seconds, s2d_ease ease) {
    return toward(S2D_ACTION_FLASH, amount, 0, seconds, ease);
}

s2d_action s2d_tint_to(s2d_color color, float seconds, s2d_ease ease) {
    return (s2d_action){
        .type = S2D_ACTION_TINT, .seconds = seconds, .value = {color.r, color.g, color.b, color.a}, .ease = ease};
}

s2d_action s2d_tint_by(float red, float green, float blue, float seconds, s2d_ease ease) {
    return (s2d_action){
        .type = S2D_ACTION_TINT, .seconds = seconds, .value = {red, green, blue}, .by = true, .ease = ease};
}

s2d_action s2d_jump_to(float x, float y, float height, int jumps, float seconds) {
    return (s2d_action){
        .type = S2D_ACTION_JUMP, .seconds = seconds, .value = {x, y, jumps == 0 ? 0 : height}, .count = jumps};
}

s2d_action s2d_jump_by(float x, float y, float height, int jumps, float seconds) {
    return relative(s2d_jump_to(x, y, height, jumps, seconds));
}

s2d_action s2d_bezier_to(s2d_vec2 control_1, s2d_vec2 control_2, s2d_vec2 end, float seconds, s2d_ease ease) {
    s2d_action action = toward(S2D_ACTION_BEZIER, end.x, end.y, seconds, ease);
    action.controls[0] = control_1;
    action.controls[1] = control_2;
    return action;
}

s2d_action s2d_bezier_by(s2d_vec2 control_1, s2d_vec2 control_2, s2d_vec2 end, float seconds, s2d_ease ease) {
    return relative(s2d_bezier_to(control_1, control_2, end, seconds, ease));
}

s2d_action s2d_blink(int blinks, float seconds) {
    return (s2d_action){.type = blinks == 0 ? S2D_ACTION_WAIT : S2D_ACTION_BLINK, .seconds = seconds, .count = blinks};
}

s2d_action s2d_tween_to(float *variable, float value, float seconds, s2d_ease ease) {
    s2d_action action = toward(S2D_ACTION_TWEEN, value, 0, seconds, ease);
    action.variable = variable;
    return action;
}

s2d_action s2d_tween_by(float *variable, float change, float seconds, s2d_ease ease) {
    return relative(s2d_tween_to(variable, change, seconds, ease));
}

s2d_action s2d_tween_with(s2d_setter_fn setter, void *user, float from, float to, float seconds, s2d_ease ease) {
    return (s2d_action){.type = S2D_ACTION_TWEEN_WITH,
                        .seconds = seconds,
                        .value = {from, to},
                        .ease = ease,
                        .setter = setter,
                        .user = user};
}

s2d_action s2d_wait(float seconds) {
    return (s2d_action){.type = S2D_ACTION_WAIT, .seconds = seconds};
}

s2d_action s2d_call(s2d_call_fn call, void *user) {
    return (s2d_action){.type = S2D_ACTION_CALL, .call = call, .user = user};
}

s2d_action s2d_destroy_self(void) {
    return (s2d_action){.type = S2D_ACTION_DESTROY};
}

s2d_action s2d_sequence(const s2d_action *steps, size_t count) {
    return (s2d_action){.type = S2D_ACTION_SEQUENCE, .steps = steps, .step_count = count};
}

s2d_action s2d_parallel(const s2d_action *steps, size_t count) {
    return (s2d_action){.type = S2D_ACTION_PARALLEL, .steps = steps, .step_count = count};
}

s2d_action s2d_repeat(s2d_action action, int times) {
    if (times == 0) {
        return s2d_wait(0);
    }
    const int before = action.times == 0 ? 1 : action.times;
    if (before < 0 || times < 0) {
        action.times = before < times ? before : times; /* endless, or bad and left for running to refuse */
    } else {
        action.times = before > INT_MAX / times ? INT_MAX : before * times;
    }
    return action;
}

s2d_action s2d_forever(s2d_action action) {
    return s2d_repeat(action, S2D_FOREVER);
}

s2d_action s2d_back_and_forth(s2d_action action) {
    action.back_and_forth = true;
    return action;
}

s2d_action s2d_with_ease(s2d_action action, s2d_ease ease, float parameter) {
    action.ease = ease;
    action.ease_parameter = parameter;
    action.curve = NULL;
    return action;
}

s2d_action s2d_with_curve(s2d_action action, s2d_curve_fn curve, void *user) {
    action.curve = curve;
    action.curve_user = user;
    return action;
}
