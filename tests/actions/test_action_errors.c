/* Bad actions are refused by name, and bad results are never stored. */
#include "actions/playing.h"

static void each_bad_step_is_refused_with_its_cause(void **state) {
    const stage *s = *state;
    const s2d_action wait = s2d_wait(1);
    const struct {
        s2d_action action;
        const char *cause;
    } cases[] = {
        {s2d_move_to(NAN, 0, 1, LINEAR), "move step, a value is NaN"},
        {s2d_bezier_by((s2d_vec2){0, INFINITY}, (s2d_vec2){0, 0}, (s2d_vec2){0, 0}, 1, LINEAR), "bezier step, a value"},
        {s2d_wait(-1), "seconds are negative"},
        {s2d_fade_to(0, INFINITY, LINEAR), "fade step, its seconds"},
        {s2d_rotate_by(1, 1, (s2d_ease)-3), "not an s2d_ease"},
        {s2d_with_ease(wait, S2D_EASE_RATE_IN, -1), "parameter"},
        {s2d_skew_to(-270, 0, 1, LINEAR), "right angle"},
        {s2d_blink(-1, 1), "count is negative"},
        {s2d_forever(s2d_repeat(wait, -2)), "times are negative"},
        {s2d_tween_to(NULL, 1, 1, LINEAR), "variable is NULL"},
        {s2d_tween_with(NULL, NULL, 0, 1, 1, LINEAR), "function is NULL"},
        {s2d_call(NULL, NULL), "function is NULL"},
        {s2d_destroy_self(), "root cannot be destroyed"},
        {s2d_sequence(NULL, 2), "steps are NULL"},
        {s2d_parallel(&wait, SIZE_MAX), "more than 16384 steps"},
        {s2d_with_ease(S2D_SEQUENCE(wait), S2D_EASE_QUAD_IN, 0), "group cannot be eased"},
        {s2d_back_and_forth(S2D_SEQUENCE(s2d_forever(wait))), "never ends"},
        {{.type = S2D_ACTION_SEQUENCE, .seconds = 1}, "seconds of its own"},
        {{.type = S2D_ACTION_BLINK, .by = true}, "no \"by\" form"},
        {{.steps = &wait, .step_count = 1}, "only a sequence or a parallel"},
        {{.type = (s2d_action_type)99}, "not an s2d_action_type"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_refused(s2d_action_run(s->root, cases[i].action).scene);
        assert_error_has(cases[i].cause);
        assert_refused(s2d_action_run(s->root, S2D_PARALLEL(s2d_move_by(1, 0, 1, LINEAR), cases[i].action)).scene);
        assert_error_has(cases[i].cause);
    }
    assert_int_equal(s2d_node_count_actions(s->root), 0);
    run(s->root, s2d_move_by(1, 0, 1, LINEAR));
    s2d_scene_update(s->scene, 9);
    assert_near(x_of(s->root), 1, 0);
}

static void an_action_inside_itself_is_refused(void **state) {
    const stage *s = *state;
    s2d_action loop = {.type = S2D_ACTION_SEQUENCE, .steps = &loop, .step_count = 1};
    assert_refused(s2d_action_run(s->root, loop).scene);
    assert_error_has("inside itself");
}

static void a_stale_node_is_refused(void **state) {
    const stage *s = *state;
    const s2d_node gone = add_node(s->root, 0, 0);
    s2d_node_destroy(gone);
    assert_refused(s2d_action_run(gone, s2d_wait(1)).scene);
    assert_refused(s2d_node_stop_actions(gone));
    assert_refused(s2d_node_count_actions(gone));
    assert_refused(s2d_node_set_paused(gone, true));
    assert_refused(s2d_node_get_world_time_scale(gone));
    assert_refused(s2d_sprite_stop(gone));
}

static float broken_curve(void *data, float t) {
    (void)data;
    return t < 0.5F ? NAN : INFINITY;
}

static void values_stay_finite(void **state) {
    const stage *s = *state;
    const s2d_node node = add_node(s->root, 5, 0);
    run(node, s2d_with_curve(s2d_move_by(10, 0, 1, LINEAR), broken_curve, NULL));
    run(node, s2d_forever(s2d_scale_by(1e9F, 1e9F, 0.1F, LINEAR)));
    for (int i = 0; i < 60; i++) {
        s2d_scene_update(s->scene, 1.0F / 30);
        assert_true(isfinite(x_of(node)) && isfinite(s2d_node_get_scale(node).x));
    }
    assert_near(x_of(node), 15, 0);
}

static void a_skew_passes_a_right_angle_with_no_error(void **state) {
    const stage *s = *state;
    run(s->root, s2d_skew_by(180, 0, 1, LINEAR));
    plant_error();
    play_for(s->scene, 1, 4);
    assert_true(planted_error_remains());
    assert_point(s2d_node_get_skew(s->root), 180, 0, 0);
}

static void a_label_cannot_be_resized(void **state) {
    const stage *s = *state;
    const s2d_node label = s2d_label_create(s->root, "A", NULL);
    assert_refused(s2d_action_run(label, s2d_resize_to(9, 9, 1, LINEAR)).scene);
    assert_error_has("follows its text");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_label_cannot_be_resized),
        stage_test(each_bad_step_is_refused_with_its_cause),
        stage_test(an_action_inside_itself_is_refused),
        stage_test(a_stale_node_is_refused),
        stage_test(values_stay_finite),
        stage_test(a_skew_passes_a_right_angle_with_no_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
