/* Sequences, parallels, repeats and round trips. */
#include "actions/playing.h"

static void leftover_time_carries_over(void **state) {
    const stage *s = *state;
    const s2d_node node = add_node(s->root, 0, 0);
    run(node, S2D_SEQUENCE(s2d_move_by(10, 0, 0.25F, LINEAR), s2d_wait(0.25F), s2d_move_to(110, 0, 1, LINEAR)));
    s2d_scene_update(s->scene, 0.75F);
    assert_near(x_of(node), 35, 1e-5);
}

static void a_parallel_lasts_as_long_as_its_longest_step(void **state) {
    const stage *s = *state;
    diary book = {0};
    run(s->root, S2D_SEQUENCE(S2D_PARALLEL(s2d_wait(1), s2d_repeat(s2d_wait(1), 3), s2d_wait(2)), NOTE(&book, "end")));
    s2d_scene_update(s->scene, 2.99F);
    assert_string_equal(book.text, "");
    s2d_scene_update(s->scene, 0.01F);
    assert_string_equal(book.text, "end");
}

static void steps_run_by_time_and_then_as_written(void **state) {
    const stage *s = *state;
    diary book = {0};
    run(s->root,
        S2D_PARALLEL(S2D_SEQUENCE(s2d_wait(2), NOTE(&book, "f")), S2D_SEQUENCE(NOTE(&book, "a"), NOTE(&book, "b")),
                     S2D_SEQUENCE(s2d_wait(1), NOTE(&book, "d")), NOTE(&book, "c"),
                     S2D_SEQUENCE(s2d_wait(1), NOTE(&book, "e"))));
    s2d_scene_update(s->scene, 5);
    assert_string_equal(book.text, "abcdef");
}

static void fifty_repeats_make_fifty_calls(void **state) {
    const stage *s = *state;
    const int rates[] = {1, 30, 60, 144};
    for (int i = 0; i < 4; i++) {
        int calls = 0;
        const s2d_action_id id =
            run(s->root, s2d_repeat(S2D_SEQUENCE(s2d_call(count_call, &calls), s2d_wait(0.02F)), 50));
        play_for(s->scene, 1, rates[i]);
        assert_int_equal(calls, 50);
        assert_false(s2d_action_is_running(id));
    }
}

static void a_scaling_loop_compounds_in_one_step_or_sixty(void **state) {
    const stage *s = *state;
    for (int hertz = 1; hertz <= 60; hertz += 59) {
        const s2d_node node = add_node(s->root, 0, 0);
        run(node, s2d_forever(s2d_scale_by(1.5F, 1.5F, 0.2F, LINEAR)));
        play_for(s->scene, 1, hertz);
        assert_point(s2d_node_get_scale(node), 7.594, 7.594, 1e-3);
    }
}

static void an_endless_loop_of_no_length_runs_once_in_each_update(void **state) {
    const stage *s = *state;
    int calls = 0;
    run(s->root, s2d_forever(s2d_sequence(NULL, 0)));
    run(s->root, s2d_forever(s2d_back_and_forth(s2d_wait(1e-20F))));
    run(s->root, s2d_forever(S2D_SEQUENCE(s2d_call(count_call, &calls), s2d_move_by(1, 0, 0, LINEAR))));
    play_for(s->scene, 1, 60);
    assert_int_equal(calls, 60);
    assert_near(x_of(s->root), 60, 0);
}

static void no_count_or_update_is_large_enough_to_hang(void **state) {
    const stage *s = *state;
    int calls = 0;
    const s2d_action_id counting = run(s->root, s2d_repeat(s2d_repeat(s2d_call(count_call, &calls), 1 << 30), 1 << 30));
    run(s->root, s2d_forever(s2d_rotate_by(1, 0.001F, LINEAR)));
    s2d_scene_update(s->scene, 3e38F);
    const int at_first = calls;
    s2d_scene_update(s->scene, 0.01F);
    assert_true(at_first > 0 && calls > at_first);
    s2d_action_stop(counting);

    const s2d_node node = add_node(s->root, 0, 0);
    run(node, s2d_move_by(60, 0, 1, LINEAR));
    play_for(s->scene, 0.5, 60);
    assert_near(x_of(node), 30, 1e-4);
}

static void repeats_multiply_and_none_does_nothing(void **state) {
    const stage *s = *state;
    int calls = 0;
    const s2d_action call = s2d_call(count_call, &calls);
    run(s->root, S2D_SEQUENCE(s2d_repeat(s2d_repeat(call, 2), 3), s2d_repeat(call, 0), s2d_parallel(NULL, 0),
                              s2d_repeat(S2D_SEQUENCE(s2d_repeat(call, 10)), 10)));
    s2d_scene_update(s->scene, 0);
    assert_int_equal(calls, 106);
}

/* The way back must show what the way out did, at the mirrored time. */
static void assert_retraces(const stage *s, s2d_action action, int eighths) {
    enum { MOST = 64 };
    const s2d_node node = add_node(s->root, 3, 7);
    s2d_affine poses[MOST];
    float opacities[MOST];
    const s2d_action_id id = run(node, s2d_back_and_forth(S2D_SEQUENCE(action)));
    for (int i = 0; i < eighths; i++) {
        poses[i] = s2d_node_get_local_transform(node);
        opacities[i] = s2d_node_get_opacity(node);
        s2d_scene_update(s->scene, 0.125F);
    }
    for (int i = eighths - 1; i >= 0; i--) {
        assert_true(s2d_action_is_running(id));
        s2d_scene_update(s->scene, 0.125F);
        assert_affine(s2d_node_get_local_transform(node), poses[i], 1e-4);
        assert_near(s2d_node_get_opacity(node), opacities[i], 1e-6);
    }
    assert_false(s2d_action_is_running(id));
}

static void the_way_back_retraces_the_way_out(void **state) {
    const stage *s = *state;
    const s2d_action right = s2d_move_to(50, 0, 0.5F, S2D_EASE_BOUNCE_OUT);
    const s2d_action up = s2d_move_to(50, 80, 0.25F, S2D_EASE_CUBIC_IN);
    assert_retraces(s, right, 4);
    assert_retraces(s, s2d_repeat(S2D_SEQUENCE(right, up), 3), 18);
    assert_retraces(s, S2D_PARALLEL(up, s2d_rotate_by(90, 1, S2D_EASE_QUAD_IN), s2d_skew_by(9, 0, 0.5F, LINEAR)), 8);
    assert_retraces(s, S2D_SEQUENCE(s2d_back_and_forth(up), s2d_jump_by(40, 0, 20, 1, 1)), 12);
    assert_retraces(s, s2d_repeat(s2d_scale_by(1.5F, 0.5F, 0.5F, LINEAR), 3), 12);
    assert_retraces(s, s2d_repeat(s2d_move_by(5, 1, 0.5F, S2D_EASE_SINE_IN), 3), 12);
    assert_retraces(s, s2d_scale_by(0, 0, 1, LINEAR), 8);
    assert_retraces(s, s2d_fade_by(-2, 1, LINEAR), 8);
    assert_retraces(s, s2d_bezier_to((s2d_vec2){0, 9}, (s2d_vec2){30, 50}, (s2d_vec2){60, 0}, 1, LINEAR), 8);
}

static void round_trips_never_drift(void **state) {
    const stage *s = *state;
    const s2d_node node = add_node(s->root, 0.1F, 1234.567F);
    run(node, s2d_repeat(s2d_back_and_forth(s2d_move_by(1000.3F, 0.7F, 0.07F, S2D_EASE_SINE_IN_OUT)), 1000));
    play_for(s->scene, 141, 60);
    assert_point(s2d_node_get_position(node), 0.1F, 1234.567F, 0);
}

static void calls_run_on_the_way_back_too(void **state) {
    const stage *s = *state;
    diary book = {0};
    run(s->root, s2d_repeat(s2d_back_and_forth(S2D_SEQUENCE(NOTE(&book, "a"), s2d_wait(1), NOTE(&book, "b"))), 2));
    s2d_scene_update(s->scene, 9);
    assert_string_equal(book.text, "abbaabba");
}

static void nesting_needs_no_stack(void **state) {
    const stage *s = *state;
    static s2d_action levels[S2D_MAX_ACTION_STEPS];
    levels[0] = s2d_move_by(8, 0, 1, LINEAR);
    for (int i = 1; i < S2D_MAX_ACTION_STEPS; i++)
        levels[i] = i % 2 ? s2d_sequence(&levels[i - 1], 1) : s2d_parallel(&levels[i - 1], 1);
    run(s->root, levels[S2D_MAX_ACTION_STEPS - 1]);
    s2d_scene_update(s->scene, 1);
    assert_near(x_of(s->root), 8, 0);
    assert_refused(s2d_action_run(s->root, s2d_sequence(&levels[S2D_MAX_ACTION_STEPS - 1], 1)).scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(leftover_time_carries_over),
        stage_test(a_parallel_lasts_as_long_as_its_longest_step),
        stage_test(steps_run_by_time_and_then_as_written),
        stage_test(fifty_repeats_make_fifty_calls),
        stage_test(a_scaling_loop_compounds_in_one_step_or_sixty),
        stage_test(an_endless_loop_of_no_length_runs_once_in_each_update),
        stage_test(no_count_or_update_is_large_enough_to_hang),
        stage_test(repeats_multiply_and_none_does_nothing),
        stage_test(the_way_back_retraces_the_way_out),
        stage_test(round_trips_never_drift),
        stage_test(calls_run_on_the_way_back_too),
        stage_test(nesting_needs_no_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
