/* A "to" step takes its property over from an earlier one, and from no other. */
#include "actions/playing.h"

static void a_round_trip_that_is_taken_over_still_returns_to_its_start(void **state) {
    const stage *s = *state;
    const s2d_node mover = add_node(s->root, 3, 5);
    const s2d_node jumper = add_node(s->root, 7, 9);
    const s2d_color color = {10, 20, 30, 40};
    float variable = 2;
    s2d_node_set_color(mover, color);
    run(mover, s2d_back_and_forth(s2d_move_to(100, 100, 1, LINEAR)));
    run(mover, s2d_back_and_forth(s2d_tint_to((s2d_color){200, 200, 200, 200}, 1, LINEAR)));
    run(mover, s2d_back_and_forth(s2d_tween_to(&variable, 100, 1, LINEAR)));
    run(jumper, s2d_back_and_forth(s2d_jump_to(100, 100, 8, 2, 1)));
    s2d_scene_update(s->scene, 0.25F);

    run(mover, s2d_move_to(-1, -1, 0.25F, LINEAR));
    run(mover, s2d_tint_to((s2d_color){0}, 0.25F, LINEAR));
    run(jumper, s2d_tween_to(&variable, -1, 0.25F, LINEAR));
    run(jumper, s2d_move_to(-1, -1, 0.25F, LINEAR));
    s2d_scene_update(s->scene, 0.5F);
    assert_point(s2d_node_get_position(mover), -1, -1, 0);
    assert_point(s2d_node_get_position(jumper), -1, -1, 0);
    assert_int_equal(s2d_node_get_color(mover).r, 0);
    assert_near(variable, -1, 0);

    s2d_scene_update(s->scene, 2);
    assert_point(s2d_node_get_position(mover), 3, 5, 0);
    assert_point(s2d_node_get_position(jumper), 7, 9, 0);
    const s2d_color last = s2d_node_get_color(mover);
    assert_memory_equal(&last, &color, sizeof color);
    assert_near(variable, 2, 0);
}

static void each_of_many_variables_on_one_node_has_its_own_owner(void **state) {
    enum { COUNT = 20000 };
    static float variables[COUNT];
    const stage *s = *state;
    for (size_t i = 0; i < COUNT; i++)
        run(s->root, s2d_tween_to(&variables[i], 100, 1, LINEAR));
    s2d_scene_update(s->scene, 0.25F);
    /* These make the table of owners grow while it is in use. */
    for (size_t i = 0; i < COUNT; i++)
        run(s->root, i % 2 ? s2d_tween_to(&variables[i], -1, 0.25F, LINEAR) : s2d_move_to((float)i, 0, 1, LINEAR));
    s2d_scene_update(s->scene, 1);
    for (size_t i = 0; i < COUNT; i++)
        assert_near(variables[i], i % 2 ? -1 : 100, 0);
    assert_near(x_of(s->root), COUNT - 2, 0);
    assert_int_equal(s2d_node_count_actions(s->root), 0);
}

static void store_value(void *variable, s2d_node node, float value) {
    (void)node;
    *(float *)variable = value;
}

static void a_setter_is_taken_over_as_a_property_is(void **state) {
    const stage *s = *state;
    float zoom = 0, other = 0;
    int calls = 0;
    run(s->root, S2D_SEQUENCE(s2d_tween_with(store_value, &zoom, 1, 9, 1, LINEAR), s2d_call(count_call, &calls)));
    run(s->root, s2d_tween_with(store_value, &other, 1, 9, 1, LINEAR));
    s2d_scene_update(s->scene, 0.25F);
    run(s->root, s2d_tween_with(store_value, &zoom, zoom, 2, 0.25F, LINEAR));
    play_for(s->scene, 1, 60);
    assert_near(zoom, 2, 0);
    assert_near(other, 9, 0);
    assert_int_equal(calls, 1);
}

static void actions_that_are_planned_to_take_turns_all_run(void **state) {
    const stage *s = *state;
    const s2d_node node = add_node(s->root, 0, 0);
    run(node, s2d_move_to(-8, 0, 0, LINEAR));
    run(node, s2d_move_to(0, 0, 1, LINEAR));
    for (int i = 1; i <= 2; i++)
        run(node, S2D_SEQUENCE(s2d_wait((float)i), s2d_move_to(8 * (float)i, 0, 1, LINEAR)));
    s2d_scene_update(s->scene, 0.5F);
    for (int i = 0; i < 3; i++, s2d_scene_update(s->scene, 1))
        assert_near(x_of(node), 8 * i - 4, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_round_trip_that_is_taken_over_still_returns_to_its_start),
        stage_test(each_of_many_variables_on_one_node_has_its_own_owner),
        stage_test(a_setter_is_taken_over_as_a_property_is),
        stage_test(actions_that_are_planned_to_take_turns_all_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
