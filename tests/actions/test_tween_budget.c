/* What a running action takes of the heap, with the slack of every array that grows for it. */
#include "actions/playing.h"

enum { FEWEST = 10000, MOST = 70000 };

static float variables[MOST];

/* Runs the action on one node after another, and gives the most bytes for each at any count from FEWEST up. */
static double most_bytes_each(s2d_action action) {
    static s2d_node nodes[MOST];
    void *fixture = NULL;
    assert_int_equal(stage_setup(&fixture), 0);
    stage *s = fixture;
    for (size_t i = 0; i < MOST; i++)
        nodes[i] = add_node(s->root, 0, 0);
    s2d_scene_update(s->scene, 0);

    const size_t before = s->heap.bytes;
    double most = 0;
    for (size_t count = 1; count <= MOST; count++) {
        action.variable = &variables[count - 1];
        run(nodes[count - 1], action);
        if (count >= FEWEST)
            most = fmax(most, (double)(s->heap.bytes - before) / (double)count);
    }
    const size_t requests = s->heap.requests;
    play_for(s->scene, 1.5, 2);
    assert_int_equal(s->heap.requests, requests);
    assert_int_equal(stage_teardown(&fixture), 0);
    return most;
}

static void check_budget(const char *name, s2d_action action, double budget) {
    const double bytes = most_bytes_each(action);
    print_message("%s: %.1f bytes\n", name, bytes);
    assert_true(bytes > 0 && bytes <= budget);
}

static void a_simple_tween_takes_at_most_200_bytes(void **state) {
    (void)state;
    const s2d_ease ease = S2D_EASE_SINE_IN_OUT;
    check_budget("move", s2d_move_to(8, 8, 1, ease), 200);
    check_budget("endless turn", s2d_forever(s2d_rotate_by(90, 1, ease)), 200);
    check_budget("pulse", s2d_forever(s2d_back_and_forth(s2d_scale_by(2, 2, 1, ease))), 200);
    check_budget("repeated fade", s2d_repeat(s2d_fade_to(0, 1, ease), 3), 200);
    check_budget("tint and back", s2d_repeat(s2d_back_and_forth(s2d_tint_by(-9, -9, -9, 1, ease)), 3), 200);
    check_budget("glow", s2d_forever(s2d_back_and_forth(s2d_tint_to((s2d_color){9, 9, 9, 9}, 1, ease))), 200);
    check_budget("jump", s2d_jump_by(8, 0, 4, 2, 1), 200);
    check_budget("ease with a parameter", s2d_with_ease(s2d_move_by(8, 0, 1, ease), S2D_EASE_BACK_OUT, 3), 200);
    check_budget("variable", s2d_tween_to(variables, 1, 1, ease), 200);
}

static void a_step_in_a_group_takes_far_less(void **state) {
    (void)state;
    const s2d_action move = s2d_move_to(8, 8, 1, LINEAR);
    check_budget("sequence of three", s2d_forever(S2D_SEQUENCE(move, s2d_wait(1), move)), 200 + 3 * 56);
    check_budget("parallel of two", S2D_PARALLEL(move, s2d_fade_to(0, 1, LINEAR)), 200 + 3 * 56);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_simple_tween_takes_at_most_200_bytes),
        cmocka_unit_test(a_step_in_a_group_takes_far_less),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
