/* The actions of unseen nodes cost nothing, and are right when they are seen or asked about. */
#include "actions/reshaping.h"
#include "actions/sleeping.h"
#include "batch/prepare.h"

static void unseen_actions_cost_nothing_and_are_right_when_asked(void **state) {
    const stage *s = *state;
    int calls = 0;
    const s2d_action out = s2d_move_by(8, 0, 1, LINEAR), fade = s2d_fade_to(0, 1, LINEAR);
    const s2d_action spin = s2d_forever(s2d_rotate_by(90, 1, LINEAR));
    const struct {
        s2d_action action;
        float x, degrees;
    } cases[] = {{s2d_forever(s2d_back_and_forth(out)), 4, 0},
                 {spin, 0, 90 * 100.5F},
                 {S2D_SEQUENCE(s2d_wait(0.25F), s2d_forever(S2D_SEQUENCE(out, s2d_move_by(-8, 0, 1, LINEAR)))), 2, 0},
                 {S2D_PARALLEL(spin, s2d_forever(s2d_back_and_forth(fade))), 0, 90 * 100.5F},
                 {s2d_repeat(out, 20), 160, 0},
                 {S2D_SEQUENCE(s2d_move_by(8, 0, 100, LINEAR), s2d_call(count_call, &calls)), 8, 0}};
    s2d_node nodes[6];
    for (int i = 0; i < 6; i++) {
        nodes[i] = add_sprite(s->root, s->white, 5000, 0);
        add_sprite(i % 2 ? nodes[i] : s->root, s->white, -20, -20);
        run(nodes[i], cases[i].action);
    }
    play(s->scene, 4, 0.25F);
    const uint64_t before = s2d_scene_get_stats(s->scene).transforms_computed;
    play(s->scene, 395, 0.25F);
    assert_in_range(s2d_scene_get_stats(s->scene).transforms_computed - before, 0, 12);
    assert_int_equal(calls, 0);
    play(s->scene, 1, 0.25F);
    assert_int_equal(calls, 1);
    play(s->scene, 2, 0.25F);
    for (int i = 0; i < 6; i++) {
        assert_near(x_of(nodes[i]), 5000 + cases[i].x, 0);
        assert_near(s2d_node_get_rotation(nodes[i]), cases[i].degrees, 0);
    }
}

static void an_unseen_blink_sleeps_and_is_hidden_on_time(void **state) {
    const stage *s = *state;
    const s2d_node group = s2d_node_create(s->root);
    s2d_node nodes[3];
    for (int i = 0; i < 3; i++) {
        nodes[i] = add_sprite(i == 1 ? group : s->root, s->white, 5000 * (float)(i + 1), 0);
        run(nodes[i], s2d_forever(s2d_blink(1, 1)));
    }
    play(s->scene, 401, 0.25F);
    assert_int_equal(s->scene->nodes.outdated, 3);
    assert_false(s2d_node_get_visible(nodes[0]));
    assert_near(s2d_node_get_subtree_bounds(group).w, 0, 0);
    s2d_camera_set_position(s2d_scene_camera(s->scene), 15000, 0);
    assert_int_equal(cull(s->scene, NULL, 0), 0);
    play(s->scene, 2, 0.25F);
    assert_int_equal(cull(s->scene, NULL, 0), 1);
}

static void an_unseen_skew_sleeps_and_leans_into_view_on_time(void **state) {
    const stage *s = *state;
    const s2d_node post = add_sprite(s->root, s->white, -5000, 0);
    assert_ok(s2d_node_set_size(post, 2, 4000));
    assert_ok(s2d_node_set_anchor(post, 0, 0));
    run(post, s2d_forever(s2d_back_and_forth(s2d_skew_to(70, 0, 1, LINEAR))));
    s2d_camera *camera = s2d_scene_camera(s->scene);
    s2d_camera_set_position(camera, 50000, 0);
    play(s->scene, 404, 0.25F);
    assert_int_equal(s->scene->nodes.outdated, 1);
    s2d_camera_set_position(camera, -5000 + 3900 * 2.7474774F, 3900);
    assert_int_equal(cull(s->scene, NULL, 0), 1);
    assert_near(s2d_node_get_skew(post).x, 70, 0);
}

static void the_runs_of_a_whole_rig_sleep_and_swing_into_view_on_time(void **state) {
    const stage *s = *state;
    const s2d_node body = s2d_batch_create(s->root);
    s2d_node_set_position(body, 50000, 0);
    run(body, s2d_forever(s2d_back_and_forth(s2d_move_by(400, 0, 1, LINEAR))));
    for (int i = 0; i < 100; i++)
        add_sprite(body, s->white, 0, 0);
    s2d_node joint = body;
    for (int i = 0; i < 4; i++) {
        joint = add_node(joint, 0, 2000);
        run(joint, s2d_forever(s2d_back_and_forth(s2d_rotate_by(i == 0 ? 90 : 0.001F, 1, LINEAR))));
    }
    const s2d_node hand = add_sprite(joint, s->white, 0, 0);
    play(s->scene, 4, 0.25F);
    const uint64_t before = s2d_scene_get_stats(s->scene).transforms_computed;
    play(s->scene, 400, 0.25F);
    assert_int_equal(s2d_scene_get_stats(s->scene).transforms_computed, before);
    s2d_camera_set_position(s2d_scene_camera(s->scene), 56400, 2000);
    assert_int_equal(cull(s->scene, NULL, 0), 1);
    assert_near(s2d_node_to_world(hand, 0, 0).x, 56400, 5);
}

static void a_clip_sleeps_and_comes_into_view_on_time(void **state) {
    const stage *s = *state;
    const s2d_node unit = add_node(s->root, 50000, 0), bar = add_node(unit, 0, 0);
    add_sprite(bar, s->white, 0, 0);
    assert_ok(s2d_node_set_clip_rect(bar, &(s2d_rect){0, 0, 2, 2}));
    run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(4000, 0, 1, LINEAR))));
    play(s->scene, 404, 0.25F);
    assert_int_equal(s->scene->nodes.outdated, 3);
    s2d_camera_set_position(s2d_scene_camera(s->scene), 54000, 0);
    assert_int_equal(cull(s->scene, NULL, 0), 1);
}

static void no_feature_keeps_an_unseen_patrol_awake(void **state) {
    const stage *s = *state;
    s2d_animation *reshaping = make_reshaping_walk(s->white);
    for (size_t feature = 0; feature < FEATURES; feature++) {
        const s2d_node unit = add_sprite(s->root, s->white, 50000, 0);
        add_sprite(unit, s->white, 9, 9);
        complicate(unit, feature, reshaping);
        run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(400, 0, 1, LINEAR))));
        play(s->scene, 4, 0.25F);
        assert_int_equal(transforms_in(s->scene, 40), 0);
        assert_near(x_of(unit), 50400, 0);
        s2d_node_destroy(unit);
    }
    s2d_animation_release(reshaping);
}

static void resizes_ropes_pulsing_pins_and_frames_that_carry_nodes_sleep(void **state) {
    const stage *s = *state;
    const s2d_action grow = s2d_forever(s2d_back_and_forth(s2d_resize_to(4000, 8, 1, LINEAR)));
    const s2d_node bar = s2d_shape_create_rect(s->root, 0, 8);
    s2d_node_set_position(bar, -50000, 0);
    run(bar, grow);
    s2d_node link = add_node(s->root, 0, 50000);
    for (int i = 0; i < 100; i++) {
        link = add_sprite(link, s->white, 4, 0);
        run(link, s2d_forever(s2d_back_and_forth(s2d_rotate_by(1, 1, LINEAR))));
    }
    s2d_animation *reshaping = make_reshaping_walk(s->white);
    s2d_node units[3], markers[3];
    for (int i = 0; i < 3; i++) {
        units[i] = add_sprite(s->root, s->white, 50000 * (float)(i + 1), 0);
        markers[i] = add_sprite(i == 0 ? units[i] : s->root, s->white, 0, 0);
        assert_ok(i == 0 || s2d_node_pin_to_node(markers[i], units[i], NULL));
        run(markers[i], s2d_forever(s2d_back_and_forth(s2d_scale_to(2, 2, 1, LINEAR))));
        assert_ok(i == 2 || s2d_sprite_play(units[i], reshaping));
    }
    run(units[2], s2d_forever(s2d_back_and_forth(s2d_move_by(400, 0, 1, LINEAR))));
    s2d_animation_release(reshaping);
    play(s->scene, 24, 0.25F);
    assert_int_equal(transforms_in(s->scene, 76), 0);
    assert_near(x_of(markers[2]), 150400 - 4, 0);
    assert_near(s2d_node_get_scale(markers[2]).x, 2, 0);
    assert_near(s2d_node_to_world(units[0], 0, 0).x, 50000 - 55, 0);
    s2d_camera_set_position(s2d_scene_camera(s->scene), -48000, 0);
    assert_int_equal(cull(s->scene, NULL, 0), 1);
}

static void a_run_that_is_seldom_asked_about_sleeps_again_at_once(void **state) {
    const stage *s = *state;
    const s2d_node unit = add_sprite(s->root, s->white, 50000, 0);
    run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(4000, 0, 1, LINEAR))));
    play(s->scene, 4, 0.25F);
    for (int round = 0; round < 10; round++) {
        assert_in_range(transforms_in(s->scene, 200), 0, 2);
        assert_near(x_of(unit), 54000, 0);
    }
}

/* Its bounds allow for the other frames from where this one has its anchor point, so a new frame changes them. */
static void a_sleeper_is_found_though_its_frame_changed_after_it_was_indexed(void **state) {
    const stage *s = *state;
    s2d_animation *reshaping = make_reshaping_walk(s->white);
    for (int steps = 0; steps < 9; steps++) {
        const s2d_node ghost = s2d_sprite_create(s->root, s2d_animation_get_frame(reshaping, 0));
        assert_ok(s2d_node_set_position(ghost, 50000, 0) && s2d_sprite_play(ghost, reshaping));
        run(ghost, s2d_forever(s2d_back_and_forth(s2d_fade_to(0.5F, 1, LINEAR))));
        for (int frame = 0; frame < 30 + steps; frame++) {
            assert_ok(s2d_camera_set_position(s->camera, (float)frame, 0));
            play(s->scene, 1, 0.125F);
        }
        assert_int_equal(s->scene->nodes.outdated, 1);
        assert_ok(s2d_sprite_set_animation_speed(ghost, 0));
        const float half = s2d_camera_get_world_bounds(s->camera).w / 2;
        for (int x = -120; x <= 120; x += 4) {
            assert_ok(s2d_camera_set_position(s->camera, 50000 - half + (float)x, 0));
            cull(s->scene, NULL, 0);
        }
        assert_int_equal(cull(s->scene, NULL, 0), 1);
        s2d_node_destroy(ghost);
    }
    s2d_animation_release(reshaping);
}

static void a_patrol_and_a_bob_sleep_on_one_node(void **state) {
    const stage *s = *state;
    const s2d_action out = s2d_move_by(4000, 0, 1, LINEAR);
    const s2d_action bob = S2D_SEQUENCE(s2d_move_by(0, 3000, 0.5F, LINEAR), s2d_move_by(0, -3000, 1, LINEAR));
    const s2d_action loops[] = {s2d_forever(s2d_back_and_forth(out)), s2d_forever(bob)};
    const s2d_action together[] = {
        loops[0], s2d_parallel(loops, 2),
        S2D_PARALLEL(s2d_forever(S2D_SEQUENCE(out, s2d_move_by(-4000, 0, 1, LINEAR))), loops[1]),
        s2d_forever(S2D_PARALLEL(s2d_repeat(s2d_back_and_forth(out), 3), s2d_repeat(bob, 4)))};
    for (size_t form = 0; form < 4; form++) {
        const s2d_node bat = add_sprite(s->root, s->white, 50000, 0);
        s2d_camera_set_position(s2d_scene_camera(s->scene), 0, 0);
        run(bat, together[form]);
        if (form == 0)
            run(bat, loops[1]);
        play(s->scene, 4, 0.25F);
        assert_int_equal(transforms_in(s->scene, 400), 0);
        s2d_camera_set_position(s2d_scene_camera(s->scene), 54000, 3000);
        assert_int_equal(cull(s->scene, NULL, 0), 1);
        assert_point(s2d_node_get_position(bat), 54000, 3000, 0);
        s2d_node_destroy(bat);
    }
}

static void a_run_that_waits_lets_its_node_sleep_until_its_next_step(void **state) {
    const stage *s = *state;
    float variable = 0;
    const s2d_action later[] = {s2d_rotate_by(1000, 1, LINEAR), s2d_scale_to(100, 100, 1, LINEAR),
                                S2D_PARALLEL(s2d_tween_to(&variable, 8, 1, LINEAR), s2d_fade_to(0, 1, LINEAR))};
    s2d_node coins[3];
    for (size_t i = 0; i < 3; i++) {
        coins[i] = add_sprite(s->root, s->white, 50000, 0);
        run(coins[i], s2d_forever(s2d_rotate_by(8, 1, LINEAR)));
        run(coins[i], S2D_SEQUENCE(s2d_wait(100), later[i]));
    }
    play(s->scene, 4, 0.25F);
    assert_int_equal(transforms_in(s->scene, 395), 0);
    play(s->scene, 3, 0.25F);
    assert_near(variable, 4, 0);
    assert_near(s2d_node_get_rotation(coins[0]), 804 + 500, 0);
    assert_near(s2d_node_get_scale(coins[1]).x, 50.5F, 0);
}

static void a_node_of_no_area_sleeps_and_is_listed_where_it_is(void **state) {
    const stage *s = *state;
    for (int form = 0; form < 3; form++) {
        const s2d_node unit = add_node(s->root, 50000, 0), sprite = add_sprite(unit, s->white, 0, 0);
        assert_ok(s2d_node_set_scale(form == 0 ? sprite : unit, form == 2 ? 1 : 0, 0));
        run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(4000, 0, 1, LINEAR))));
        s2d_camera_set_position(s2d_scene_camera(s->scene), 0, 0);
        for (int frame = 0; frame < 404; frame++) {
            s2d_scene_update(s->scene, 0.25F);
            s->scene->assets->draws++;
            assert_ok(s2d_cull_all(s->scene));
            assert_true(frame < 4 || s->scene->nodes.outdated == 2);
        }
        s2d_camera_set_position(s2d_scene_camera(s->scene), 54000, 0);
        assert_int_equal(cull(s->scene, NULL, 0), 1);
        s2d_node_destroy(unit);
    }
}

static void a_sprite_whose_frames_differ_sleeps_as_its_own_size_changes(void **state) {
    const stage *s = *state;
    s2d_animation *reshaping = make_reshaping_walk(s->white);
    const s2d_node flame = add_sprite(s->root, s->white, 50000, 0);
    assert_ok(s2d_sprite_play(flame, reshaping) && s2d_node_set_size(flame, 8, 8));
    s2d_animation_release(reshaping);
    run(flame, s2d_forever(s2d_back_and_forth(s2d_resize_to(4000, 8, 1, LINEAR))));
    play(s->scene, 4, 0.25F);
    assert_int_equal(transforms_in(s->scene, 400), 0);
    assert_near(s2d_node_get_size(flame).x, 4000, 0);
}

static void retiming_a_level_leaves_what_sleeps_under_it_alone(void **state) {
    const stage *s = *state;
    const s2d_node level = s2d_node_create(s->root);
    s2d_node nodes[300];
    for (int i = 0; i < 300; i++) {
        nodes[i] = add_sprite(level, s->white, 5000, 0);
        run(nodes[i], s2d_forever(s2d_rotate_by(8, 1, LINEAR)));
        if (i % 2)
            run(nodes[i], s2d_forever(s2d_tween_property("glow", s2d_variant_from_number(1), 1, LINEAR)));
    }
    int calls = 0;
    const s2d_node mover = add_sprite(level, s->white, 5000, 0), caller = add_sprite(level, s->white, 5000, 0);
    const s2d_action_id move = run(mover, s2d_move_by(80, 0, 10, LINEAR));
    run(caller, S2D_SEQUENCE(s2d_move_by(8, 0, 10, LINEAR), s2d_call(count_call, &calls)));
    play(s->scene, 4, 0.25F);
    for (int frame = 0; frame < 72; frame++) {
        assert_int_equal(calls, 0);
        s2d_node_set_paused(level, frame % 3 == 0);
        s2d_node_set_time_scale(level, frame % 3 == 1 ? 0.5F : 1);
        play(s->scene, 1, 0.25F);
        assert_in_range(s2d_set_count(&s->scene->clocks.timed[S2D_TIME_OF_TIMERS]), 0, 2);
    }
    assert_int_equal(calls, 1);
    assert_false(s2d_action_is_running(move));
    assert_near(x_of(mover), 5080, 0);
    assert_near(s2d_node_get_rotation(nodes[7]), 80, 0);
}

static void pause_node(void *user, s2d_node caller) {
    (void)caller;
    assert_ok(s2d_node_set_paused(*(const s2d_node *)user, true));
}

/* One pause comes just before a step, and one just after. The first counts, though only the second lasts. */
static void overlapping_pauses_leave_a_sleeping_animation_on_its_frame(void **state) {
    const stage *s = *state;
    s2d_node level = s2d_node_create(s->root);
    s2d_animation *walk = make_reshaping_walk(s->white);
    const s2d_node asked = add_sprite(level, s->white, 5000, 0), left = add_sprite(level, s->white, 5000, 0);
    assert_ok(s2d_sprite_play(asked, walk) && s2d_sprite_play(left, walk));
    s2d_animation_release(walk);
    for (int i = 0; i < 200; i++)
        add_node(level, 0, 0);
    run(s->root, S2D_SEQUENCE(s2d_wait(2.5F), s2d_call(pause_node, &level)));
    for (int frame = 0; frame < 4; frame++) {
        assert_ok(s2d_node_set_paused(frame % 2 ? level : s->root, true));
        play(s->scene, 1, 0);
        assert_ok(s2d_node_set_paused(frame % 2 ? level : s->root, false));
        play(s->scene, 1, 0.25F);
    }
    play(s->scene, 2, 1);
    const int index = (int)s2d_sprite_get_animation_index(asked);
    assert_ok(s2d_node_set_paused(s->root, true));
    play(s->scene, 1, 1);
    assert_ok(s2d_node_set_paused(level, false));
    play(s->scene, 1, 1);
    assert_true(s2d_is_deferred(s->scene, S2D_TIME_OF_PLAYBACKS, left.index));
    assert_int_equal(s2d_sprite_get_animation_index(left), index);
}

int main(void) {
    const struct CMUnitTest tests[] = {stage_test(unseen_actions_cost_nothing_and_are_right_when_asked),
                                       stage_test(an_unseen_blink_sleeps_and_is_hidden_on_time),
                                       stage_test(an_unseen_skew_sleeps_and_leans_into_view_on_time),
                                       stage_test(the_runs_of_a_whole_rig_sleep_and_swing_into_view_on_time),
                                       stage_test(a_clip_sleeps_and_comes_into_view_on_time),
                                       stage_test(no_feature_keeps_an_unseen_patrol_awake),
                                       stage_test(resizes_ropes_pulsing_pins_and_frames_that_carry_nodes_sleep),
                                       stage_test(a_run_that_is_seldom_asked_about_sleeps_again_at_once),
                                       stage_test(a_sleeper_is_found_though_its_frame_changed_after_it_was_indexed),
                                       stage_test(a_patrol_and_a_bob_sleep_on_one_node),
                                       stage_test(a_run_that_waits_lets_its_node_sleep_until_its_next_step),
                                       stage_test(a_node_of_no_area_sleeps_and_is_listed_where_it_is),
                                       stage_test(a_sprite_whose_frames_differ_sleeps_as_its_own_size_changes),
                                       stage_test(retiming_a_level_leaves_what_sleeps_under_it_alone),
                                       stage_test(overlapping_pauses_leave_a_sleeping_animation_on_its_frame)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
