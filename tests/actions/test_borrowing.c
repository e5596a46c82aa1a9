/* Blinks, jumps and round trips change a node only for a while, however they end. */
#include "actions/playing.h"
#include "support/random.h"

static const s2d_color own_color = {200, 100, 50, 255};

static s2d_node add_actor(const stage *s) {
    const s2d_node node = add_node(s->root, 30, 40);
    assert_ok(s2d_node_set_scale(node, 2, 3) && s2d_node_set_opacity(node, 0.75F) &&
              s2d_node_set_color(node, own_color));
    return node;
}

static void assert_same_values(s2d_node node, s2d_node expected) {
    assert_affine(s2d_node_get_local_transform(node), s2d_node_get_local_transform(expected), 1e-3);
    assert_near(s2d_node_get_opacity(node), s2d_node_get_opacity(expected), 1e-5);
    assert_near(s2d_node_get_flash(node), s2d_node_get_flash(expected), 1e-5);
    assert_int_equal(s2d_node_get_visible(node), s2d_node_get_visible(expected));
    const s2d_color color = s2d_node_get_color(node), wanted = s2d_node_get_color(expected);
    assert_memory_equal(&color, &wanted, sizeof color);
}

typedef void (*trial_fn)(const stage *s, s2d_action action, float seconds);

/* Tries each action at several moments. All last at least a second, and at most four. */
static void for_each_borrower(const stage *s, bool with_by_steps, trial_fn trial) {
    static int calls;
    const s2d_action grow = s2d_scale_to(4, 4, 0.5F, S2D_EASE_QUAD_OUT), redden = s2d_tint_to(RED, 0.5F, LINEAR);
    const s2d_action flash = s2d_flash_to(1, 0.5F, LINEAR), nudge = s2d_move_by(6, -2, 0.25F, LINEAR);
    const s2d_action to_steps[] = {
        s2d_blink(3, 1),
        s2d_repeat(s2d_blink(1, 0.25F), 5),
        s2d_back_and_forth(grow),
        s2d_back_and_forth(redden),
        s2d_back_and_forth(s2d_jump_to(90, 90, 20, 2, 0.5F)),
        s2d_repeat(s2d_back_and_forth(s2d_fade_to(0, 0.25F, LINEAR)), 3),
        S2D_SEQUENCE(s2d_back_and_forth(flash), s2d_call(count_call, &calls), s2d_blink(2, 1)),
        S2D_PARALLEL(s2d_back_and_forth(grow), s2d_back_and_forth(flash), s2d_blink(4, 1)),
        s2d_back_and_forth(S2D_SEQUENCE(redden, s2d_wait(0.25F))),
        s2d_back_and_forth(S2D_SEQUENCE(S2D_PARALLEL(grow, flash), s2d_wait(0.25F), s2d_call(count_call, &calls))),
        s2d_back_and_forth(
            s2d_repeat(S2D_SEQUENCE(s2d_move_to(0, 0, 0.25F, LINEAR), s2d_move_to(9, 9, 0.25F, LINEAR)), 2))};
    const s2d_action by_steps[] = {
        s2d_jump_by(0, 0, 25, 2, 1), s2d_repeat(s2d_back_and_forth(nudge), 3),
        s2d_back_and_forth(s2d_jump_by(10, 0, 25, 1, 0.5F)), s2d_back_and_forth(s2d_scale_by(1.5F, 0.5F, 0.5F, LINEAR)),
        s2d_back_and_forth(S2D_SEQUENCE(s2d_repeat(nudge, 3), s2d_wait(0.25F), s2d_rotate_by(30, 0.25F, LINEAR)))};
    const float moments[] = {0, 0.1F, 0.3F, 0.55F, 0.7F, 0.9F};
    for (size_t m = 0; m < sizeof moments / sizeof *moments; m++) {
        for (size_t i = 0; i < sizeof to_steps / sizeof *to_steps; i++)
            trial(s, to_steps[i], moments[m]);
        for (size_t i = 0; with_by_steps && i < sizeof by_steps / sizeof *by_steps; i++)
            trial(s, by_steps[i], moments[m]);
    }
}

static void stop_it(const stage *s, s2d_action action, float seconds) {
    const s2d_node node = add_actor(s);
    const s2d_action_id id = run(node, action);
    s2d_scene_update(s->scene, seconds);
    s2d_action_stop(id);
    assert_same_values(node, add_actor(s));
}

static void stopping_leaves_no_trace(void **state) {
    for_each_borrower(*state, true, stop_it);
}

static void a_patrol_stops_where_it_is(void **state) {
    const stage *s = *state;
    const s2d_action leg = s2d_move_by(100, 0, 1, S2D_EASE_LINEAR);
    const s2d_action patrols[] = {s2d_forever(s2d_back_and_forth(leg)),
                                  s2d_forever(s2d_back_and_forth(s2d_move_to(100, 0, 1, S2D_EASE_LINEAR))),
                                  s2d_forever(S2D_SEQUENCE(s2d_back_and_forth(leg), s2d_wait(1))),
                                  s2d_forever(s2d_back_and_forth(S2D_SEQUENCE(leg, s2d_wait(1))))};
    for (int i = 0; i < 4; i++) {
        const s2d_node guard = add_node(s->root, 0, 0);
        run(guard, patrols[i]);
        s2d_scene_update(s->scene, 0.75F);
        assert_ok(s2d_node_stop_actions(guard));
        assert_point(s2d_node_get_position(guard), 75, 0, 1e-3);
    }
}

static void stop_own_actions(void *user, s2d_node node) {
    (void)user;
    assert_ok(s2d_node_stop_actions(node));
}

static void stop_it_from_a_callback(const stage *s, s2d_action action, float seconds) {
    const s2d_node node = add_actor(s);
    run(node, action);
    run(node, S2D_SEQUENCE(s2d_wait(seconds), s2d_call(stop_own_actions, NULL)));
    play_for(s->scene, 1, 7);
    assert_same_values(node, add_actor(s));
}

static void stopping_from_a_callback_leaves_no_trace(void **state) {
    for_each_borrower(*state, true, stop_it_from_a_callback);
}

static void start_it_again(const stage *s, s2d_action action, float seconds) {
    const s2d_node ends = add_actor(s), stopped = add_actor(s);
    for (int i = 0; i < 3; i++) {
        run(ends, action);
        run(stopped, action);
        s2d_scene_update(s->scene, seconds);
    }
    assert_ok(s2d_node_stop_actions(stopped));
    play_for(s->scene, 4, 30);
    assert_same_values(ends, add_actor(s));
    assert_same_values(stopped, add_actor(s));
}

static void starting_again_leaves_no_trace(void **state) {
    for_each_borrower(*state, true, start_it_again);
}

static void clone_it(const stage *s, s2d_action action, float seconds) {
    const s2d_node parent = add_node(s->root, 0, 0), node = add_actor(s);
    assert_ok(s2d_node_set_parent(node, parent));
    run(node, action);
    s2d_scene_update(s->scene, seconds);
    assert_same_values(s2d_node_get_first_child(s2d_node_clone(parent, s->root)), add_actor(s));
    play_for(s->scene, 4, 30);
    assert_same_values(node, add_actor(s));
}

static void a_clone_gets_nothing_that_is_borrowed(void **state) {
    for_each_borrower(*state, true, clone_it);
}

static s2d_node changed(s2d_node node) {
    assert_ok(s2d_node_set_position(node, -7, -8) && s2d_node_set_scale(node, 7, 8) && s2d_node_set_color(node, BLUE));
    assert_ok(s2d_node_set_opacity(node, 0.875F) && s2d_node_set_flash(node, 0.125F) &&
              s2d_node_set_rotation(node, 77) && s2d_node_set_visible(node, false));
    return node;
}

static void set_it_meanwhile(const stage *s, s2d_action action, float seconds) {
    const s2d_node node = add_actor(s);
    run(node, action);
    s2d_scene_update(s->scene, seconds);
    changed(node);
    for (int frame = 0; frame < 120; frame++) {
        s2d_scene_update(s->scene, 1.0F / 30);
        assert_false(s2d_node_get_visible(node));
    }
    assert_same_values(node, changed(add_actor(s)));
}

static void what_the_game_sets_meanwhile_stays(void **state) {
    for_each_borrower(*state, false, set_it_meanwhile);
}

static void set_it_and_stop(const stage *s, s2d_action action, float seconds) {
    const s2d_node node = add_actor(s);
    run(node, action);
    s2d_scene_update(s->scene, seconds);
    assert_ok(s2d_node_stop_actions(changed(node)));
    assert_same_values(node, changed(add_actor(s)));
}

static void what_the_game_sets_before_a_stop_stays(void **state) {
    for_each_borrower(*state, true, set_it_and_stop);
}

static void a_stopped_jump_keeps_the_way_that_it_has_come(void **state) {
    const stage *s = *state;
    const s2d_node by = add_node(s->root, 0, 0), to = add_node(s->root, 0, 0);
    const s2d_action_id ids[] = {run(by, s2d_jump_by(100, 10, 50, 1, 1)), run(to, s2d_jump_to(100, 10, 50, 1, 1)),
                                 run(by, s2d_back_and_forth(s2d_move_by(0, 8, 1, LINEAR)))};
    s2d_scene_update(s->scene, 0.5F);
    for (int i = 0; i < 3; i++)
        s2d_action_stop(ids[i]);
    assert_point(s2d_node_get_position(by), 50, 5, 1e-4);
    assert_point(s2d_node_get_position(to), 50, 5, 1e-4);
}

static void a_teleport_is_where_shakes_and_jumps_come_to_rest(void **state) {
    const stage *s = *state;
    const s2d_node node = add_node(s->root, 0, 0);
    run(node, s2d_jump_by(0, 0, 50, 1, 1));
    run(node, s2d_repeat(s2d_back_and_forth(s2d_move_by(4, 0, 0.25F, LINEAR)), 2));
    s2d_scene_update(s->scene, 0.3F);
    assert_ok(s2d_node_teleport(node, 100, 200));
    play_for(s->scene, 1, 60);
    assert_point(s2d_node_get_position(node), 100, 200, 1e-3);
}

static void a_by_step_does_not_move_where_a_round_trip_ends(void **state) {
    const stage *s = *state;
    const s2d_node node = add_node(s->root, 3, 5);
    run(node, s2d_back_and_forth(s2d_move_to(100, 100, 1, LINEAR)));
    run(node, s2d_move_by(10, 10, 0.51F, LINEAR));
    play_for(s->scene, 3, 60);
    assert_point(s2d_node_get_position(node), 3, 5, 0);
}

static void a_blink_shows_a_node_that_was_hidden_before_it_was_run(void **state) {
    const stage *s = *state;
    const s2d_node node = add_sprite(s->root, s->white, 20, 20);
    assert_ok(s2d_node_set_visible(node, false));
    run(node, s2d_blink(1, 1));
    s2d_scene_update(s->scene, 0.25F);
    assert_visible(s->camera, node);
    s2d_scene_update(s->scene, 1);
    assert_int_equal(count_visible(s->camera), 0);
}

static void a_blink_does_not_interrupt_interpolation(void **state) {
    const stage *s = *state;
    const s2d_node node = add_node(s->root, 0, 0);
    run(node, s2d_blink(1, 1));
    s2d_scene_update(s->scene, 0.25F);
    assert_ok(s2d_node_set_interpolated(node, true) && s2d_scene_begin_step(s->scene));
    assert_ok(s2d_node_set_position(node, 10, 0) && s2d_scene_set_step_fraction(s->scene, 0.5F));
    s2d_scene_update(s->scene, 0.5F);
    assert_point(s2d_node_to_drawn_world(node, 0, 0), 5, 0, 0);
}

/* Its size, which was 4 x 2, once it shows a frame of 7 x 9. */
static s2d_vec2 size_on_a_new_frame(const stage *s, s2d_node sprite) {
    assert_ok(s2d_sprite_set_frame(sprite, s2d_texture_get_frame(texture_solid(s->assets, 7, 9, RED))));
    return s2d_node_get_size(sprite);
}

static void a_size_follows_the_frame_again_unless_the_game_has_set_it(void **state) {
    enum { ENDS, STOPPED, CLONED, RESTARTED, TAKEN_OVER, SET_BEFORE, SET_MEANWHILE, RESIZED_FOR_GOOD, CASES };
    const stage *s = *state;
    const s2d_action grow = s2d_resize_to(20, 20, 0.5F, LINEAR);
    const s2d_action trips[] = {
        s2d_back_and_forth(grow), s2d_repeat(s2d_back_and_forth(grow), 2),
        s2d_back_and_forth(S2D_SEQUENCE(grow, s2d_wait(0.1F), s2d_resize_to(1, 1, 0.1F, LINEAR)))};
    for (size_t i = 0; i < CASES * (sizeof trips / sizeof trips[0]); i++) {
        const size_t how = i % CASES;
        s2d_node sprite = add_sprite(s->root, texture_solid(s->assets, 4, 2, RED), 0, 0);
        assert_ok(how != SET_BEFORE || s2d_node_set_size(sprite, 4, 2));
        const s2d_action_id id = run(sprite, trips[how == TAKEN_OVER ? 0 : i / CASES]);
        play_for(s->scene, 0.25, 60);
        if (how == STOPPED) {
            s2d_action_stop(id);
        }
        assert_ok(how != SET_MEANWHILE || s2d_node_set_size(sprite, 4, 2));
        sprite = how == CLONED ? s2d_node_clone(sprite, s->root) : sprite;
        if (how == RESTARTED || how == TAKEN_OVER) {
            run(sprite, trips[how == TAKEN_OVER ? 1 : i / CASES]);
        }
        play_for(s->scene, 3, 60);
        if (how == RESIZED_FOR_GOOD) {
            run(sprite, s2d_resize_to(4, 2, 0.5F, LINEAR));
            play_for(s->scene, 1, 60);
        }
        assert_point(size_on_a_new_frame(s, sprite), how < SET_BEFORE ? 7 : 4, how < SET_BEFORE ? 9 : 2, 0);
    }
}

static s2d_action_id run_any_round_trip(rng *random, s2d_node node, s2d_action_type type, bool by) {
    s2d_action steps[3];
    for (int i = 0; i < 3; i++) {
        const float x = (float)rng_int(random, 5, 7), seconds = 0.125F * (float)rng_int(random, 1, 3);
        steps[i] = (s2d_action){type, seconds, {x, 9}, by, .back_and_forth = rng_one_in(random, 6)};
        steps[i] = rng_one_in(random, 3) ? s2d_wait(seconds) : steps[i];
    }
    const s2d_action way = rng_one_in(random, 4) ? steps[0] : s2d_sequence(steps, (size_t)rng_int(random, 2, 3));
    const s2d_action ways = s2d_repeat(way, rng_int(random, 1, 2));
    return run(node, s2d_back_and_forth(rng_one_in(random, 2) ? ways : s2d_sequence(&ways, 1)));
}

static void round_trips_that_overlap_leave_no_trace(void **state) {
    const stage *s = *state;
    s2d_texture *texture = texture_solid(s->assets, 4, 2, RED);
    for (uint64_t seed = 1; seed <= 1000; seed++) {
        rng random = {seed};
        const bool resizes = seed % 2, by = seed % 10 == 1;
        const s2d_node sprite = add_sprite(s->root, texture, 0, 0);
        s2d_action_id ids[3];
        for (int i = 0; i < 3; i++) {
            ids[i] = run_any_round_trip(&random, sprite, resizes ? S2D_ACTION_RESIZE : S2D_ACTION_SCALE, by);
            play_for(s->scene, rng_float(&random, 0, 0.8F), 20);
        }
        s2d_action_stop(rng_one_in(&random, 3) ? ids[rng_below(&random, 3)] : (s2d_action_id){0});
        play_for(s->scene, rng_float(&random, 0, 0.4F), 20);
        const s2d_node nodes[] = {sprite, s2d_node_clone(sprite, s->root)};
        assert_ok(!rng_one_in(&random, 4) || s2d_node_stop_actions(sprite));
        play_for(s->scene, 10, 10);
        for (int i = 0; i < 2; i++) {
            assert_point(s2d_node_get_scale(nodes[i]), 1, 1, 0);
            assert_point(size_on_a_new_frame(s, nodes[i]), 7, 9, 0);
            s2d_node_destroy(nodes[i]);
        }
    }
}

static void a_variable_returns_when_its_round_trip_is_run_again(void **state) {
    const stage *s = *state;
    float glow = 5;
    const s2d_action rise = s2d_tween_to(&glow, 30, 0.25F, LINEAR);
    const s2d_action trips[] = {s2d_back_and_forth(rise), s2d_back_and_forth(S2D_SEQUENCE(rise, s2d_wait(0.125F)))};
    for (int i = 0; i < 2; i++) {
        for (int moment = 1; moment < 8; moment++) {
            run(s->root, trips[i]);
            s2d_scene_update(s->scene, 0.1F * (float)moment);
        }
        play_for(s->scene, 1, 30);
        assert_near(glow, 5, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(stopping_leaves_no_trace),
        stage_test(a_patrol_stops_where_it_is),
        stage_test(stopping_from_a_callback_leaves_no_trace),
        stage_test(starting_again_leaves_no_trace),
        stage_test(a_variable_returns_when_its_round_trip_is_run_again),
        stage_test(a_clone_gets_nothing_that_is_borrowed),
        stage_test(what_the_game_sets_meanwhile_stays),
        stage_test(what_the_game_sets_before_a_stop_stays),
        stage_test(a_stopped_jump_keeps_the_way_that_it_has_come),
        stage_test(a_teleport_is_where_shakes_and_jumps_come_to_rest),
        stage_test(a_by_step_does_not_move_where_a_round_trip_ends),
        stage_test(a_blink_shows_a_node_that_was_hidden_before_it_was_run),
        stage_test(a_blink_does_not_interrupt_interpolation),
        stage_test(round_trips_that_overlap_leave_no_trace),
        stage_test(a_size_follows_the_frame_again_unless_the_game_has_set_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
