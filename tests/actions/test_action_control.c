/* Stopping, pausing and speeding up an action by its id. */
#include "actions/playing.h"

static void stopping_leaves_the_node_where_it_is(void **state) {
    const stage *s = *state;
    const s2d_node node = add_node(s->root, 0, 0);
    const s2d_action_id moving = run(node, s2d_move_to(100, 0, 1, LINEAR));
    run(node, s2d_rotate_to(100, 1, LINEAR));
    s2d_scene_update(s->scene, 0.25F);
    s2d_action_stop(moving);
    assert_int_equal(s2d_node_count_actions(node), 1);
    s2d_scene_update(s->scene, 1);
    assert_near(x_of(node), 25, 0);
    assert_near(s2d_node_get_rotation(node), 100, 0);
}

static void an_old_id_never_names_a_new_action(void **state) {
    const stage *s = *state;
    const s2d_action_id old = run(s->root, s2d_wait(1));
    s2d_scene_update(s->scene, 1);
    const s2d_action_id newer = run(s->root, s2d_wait(1));
    plant_error();
    s2d_action_stop(old);
    s2d_action_stop((s2d_action_id){0});
    assert_false(s2d_action_is_running(old));
    assert_true(planted_error_remains());
    assert_true(s2d_action_is_running(newer));
    assert_refused(s2d_action_set_paused(old, true));
    assert_refused(s2d_action_set_speed(old, 2));
    assert_refused(s2d_action_get_speed(old));
    assert_error_has("has ended");
}

static void a_pause_holds_tweens_and_calls(void **state) {
    const stage *s = *state;
    int calls = 0;
    const s2d_action count = s2d_call(count_call, &calls);
    const s2d_action_id id = run(s->root, S2D_SEQUENCE(count, s2d_move_to(100, 0, 1, LINEAR), count));
    assert_ok(s2d_action_set_paused(id, true));
    s2d_scene_update(s->scene, 5);
    assert_int_equal(calls, 0);
    s2d_action_set_paused(id, false);
    s2d_scene_update(s->scene, 0.25F);
    s2d_action_set_paused(id, true);
    s2d_scene_update(s->scene, 5);
    assert_true(s2d_action_get_paused(id) && s2d_action_is_running(id));
    assert_near(x_of(s->root), 25, 0);
    s2d_action_set_paused(id, false);
    s2d_scene_update(s->scene, 0.5F);
    assert_near(x_of(s->root), 75, 0);
    assert_int_equal(calls, 1);
}

static void speed_may_change_at_any_time(void **state) {
    const stage *s = *state;
    const s2d_action_id id = run(s->root, s2d_back_and_forth(s2d_move_by(100, 0, 1, LINEAR)));
    const float speeds[] = {2, 0, 0.5F, 2, 1};
    const float places[] = {50, 50, 62.5F, 87.5F, 62.5F};
    for (int i = 0; i < 5; i++) {
        assert_ok(s2d_action_set_speed(id, speeds[i]));
        s2d_scene_update(s->scene, 0.25F);
        assert_near(x_of(s->root), places[i], 1e-4);
        assert_near(s2d_action_get_speed(id), speeds[i], 0);
    }
    assert_refused(s2d_action_set_speed(id, -1));
    assert_refused(s2d_action_set_speed(id, NAN));
}

static void stopping_a_nodes_actions_spares_its_animation_and_children(void **state) {
    const stage *s = *state;
    const s2d_node sprite = add_sprite(s->root, s->white, 0, 0);
    const s2d_action_id of_child = run(add_node(sprite, 0, 0), s2d_wait(1));
    run(sprite, s2d_wait(1));
    assert_ok(s2d_sprite_play(sprite, s2d_animation_from_tag(make_strip(s, 2), NULL, NULL)));
    run(sprite, s2d_wait(1));
    assert_int_equal(s2d_node_count_actions(sprite), 2);
    assert_ok(s2d_node_stop_actions(sprite));
    assert_int_equal(s2d_node_count_actions(sprite), 0);
    assert_true(s2d_action_is_running(of_child) && s2d_sprite_is_playing(sprite));
}

static void actions_end_with_their_node_and_miss_the_next_in_its_slot(void **state) {
    const stage *s = *state;
    const s2d_node destroy_pending = add_node(add_node(s->root, 0, 0), 0, 0);
    const s2d_action_id id = run(destroy_pending, S2D_PARALLEL(s2d_move_to(100, 0, 1, LINEAR), s2d_blink(1, 1)));
    const s2d_action_id of_root = run(s->root, s2d_wait(9));
    s2d_scene_update(s->scene, 0.25F);
    s2d_scene_clear(s->scene);
    assert_false(s2d_action_is_running(id));
    assert_true(s2d_action_is_running(of_root));
    const s2d_node heir = add_node(add_node(s->root, 0, 0), 0, 0);
    assert_int_equal(heir.index, destroy_pending.index);
    s2d_scene_update(s->scene, 1);
    assert_near(x_of(heir), 0, 0);
    assert_int_equal(s2d_node_count_actions(heir), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(stopping_leaves_the_node_where_it_is),
        stage_test(an_old_id_never_names_a_new_action),
        stage_test(a_pause_holds_tweens_and_calls),
        stage_test(speed_may_change_at_any_time),
        stage_test(stopping_a_nodes_actions_spares_its_animation_and_children),
        stage_test(actions_end_with_their_node_and_miss_the_next_in_its_slot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
