/* What motion allocates, and what happens when it cannot. */
#include "actions/playing.h"

/* False as soon as a call fails. */
static bool set_going(const stage *s, s2d_node sprite, const s2d_atlas *strip, int *calls) {
    const s2d_animation_desc desc = {.marks = &(s2d_animation_mark){1, "step"}, .mark_count = 1};
    const s2d_action action = S2D_SEQUENCE(S2D_PARALLEL(s2d_move_to(8, 0, 1, LINEAR), s2d_skew_to(5, 0, 1, LINEAR)),
                                           s2d_call(count_call, calls));
    s2d_animation *animation = s2d_animation_from_pattern(strip, "%d", &desc);
    bool going = animation && s2d_node_set_time_scale(s->root, 2) && s2d_sprite_play(sprite, animation);
    s2d_animation_release(animation);
    for (size_t i = 0; going && i < 70; i++) {
        going = s2d_action_run(sprite, action).scene != NULL;
        assert_int_equal(s2d_node_count_actions(sprite), i + going);
    }
    return going;
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    size_t failures = 0;
    for (bool going = false; !going; failures += !going) {
        void *fixture = NULL;
        assert_int_equal(stage_setup(&fixture), 0);
        stage *s = fixture;
        const s2d_node sprite = add_sprite(s->root, s->white, 0, 0);
        const s2d_atlas *strip = make_strip(s, 4);
        int calls = 0;
        s->heap.fail_at = s->heap.requests + failures + 1;
        going = set_going(s, sprite, strip, &calls);
        assert_int_equal(s->heap.refusals, !going);
        if (!going)
            assert_error_has("out of memory");

        const size_t started = s2d_node_count_actions(sprite);
        s->heap.fail_at = 0;
        assert_true(set_going(s, add_sprite(s->root, s->white, 0, 0), strip, &calls));
        s2d_scene_update(s->scene, 1);
        assert_int_equal(calls, started + 70);
        assert_int_equal(stage_teardown(&fixture), 0);
    }
    assert_true(failures > 70);
}

static void an_update_allocates_nothing(void **state) {
    stage *s = *state;
    const s2d_node sprite = add_sprite(s->root, s->white, 0, 0);
    int calls = 0;
    assert_true(set_going(s, sprite, make_strip(s, 4), &calls));
    const size_t requests = s->heap.requests;
    play_for(s->scene, 1, 60);
    assert_int_equal(s->heap.requests, requests);
    assert_int_equal(calls, 70);
    assert_point(s2d_node_get_skew(sprite), 5, 0, 0);
}

static void short_lived_actions_do_not_pile_up(void **state) {
    stage *s = *state;
    size_t settled = 0;
    for (int frame = 0; frame < 600; frame++) {
        run(add_node(s->root, 0, 0), S2D_SEQUENCE(s2d_fade_to(0, 0.5F, LINEAR), s2d_destroy_self()));
        s2d_scene_update(s->scene, 1.0F / 60);
        settled = frame == 60 ? s->heap.bytes : settled;
    }
    assert_int_equal(s->heap.bytes, settled);
}

static void still_nodes_pay_nothing_for_the_actions_of_others(void **state) {
    enum { STILL = 64000 };
    stage *s = *state;
    s2d_node last = s->root;
    for (int i = 0; i < STILL; i++)
        last = add_sprite(s->root, s->white, 0, 0);
    s2d_node_get_world_transform(last);
    const size_t bytes = s->heap.bytes;
    const uint64_t transforms = s2d_scene_get_stats(s->scene).transforms_computed;
    run(last, s2d_move_by(1, 0, 1, LINEAR));
    s2d_scene_update(s->scene, 0.5F);
    assert_near(s2d_node_to_world(last, 4, 4).x, 0.5, 0);
    assert_in_range(s2d_scene_get_stats(s->scene).transforms_computed - transforms, 1, 64);
    assert_in_range(s->heap.bytes - bytes, 1, STILL / 2);
}

static void a_flash_takes_its_memory_when_it_starts(void **state) {
    stage *s = *state;
    const s2d_node node = add_node(s->root, 0, 0);
    run(node, s2d_flash_to(1, 0.5F, LINEAR));
    s->heap.fail_at = s->heap.requests + 1;
    s2d_scene_update(s->scene, 1);
    assert_near(s2d_node_get_flash(node), 1, 0);
}

static void ignore_value(void *user, s2d_node node, float value) {
    (void)user, (void)node, (void)value;
}

static void assert_no_growth(stage *s, s2d_node node, const s2d_action *actions, int count) {
    size_t settled = 0;
    for (int frame = 0; frame < 1000; frame++) {
        run(node, actions[frame % count]);
        s2d_scene_update(s->scene, 1.0F / 60);
        settled = frame == 100 ? s->heap.bytes : settled;
    }
    assert_in_range(s->heap.bytes, 0, settled + 512);
    assert_in_range(s2d_node_count_actions(node), 1, count);
    s2d_node_destroy(node);
}

static void actions_that_are_taken_over_are_freed(void **state) {
    stage *s = *state;
    float variable = 0;
    const s2d_action move = s2d_move_to(9, 9, 1e4F, LINEAR), fade = s2d_fade_to(0, 1e4F, LINEAR);
    const s2d_action actions[] = {move,
                                  s2d_jump_to(1, 1, 5, 1, 1e4F),
                                  S2D_PARALLEL(move, s2d_wait(1e4F)),
                                  s2d_blink(9, 1e4F),
                                  s2d_tween_to(&variable, 1, 1e4F, LINEAR),
                                  s2d_tween_with(ignore_value, NULL, 0, 1, 1e4F, LINEAR),
                                  S2D_PARALLEL(move, fade),
                                  S2D_SEQUENCE(move, s2d_wait(1), fade),
                                  s2d_forever(s2d_back_and_forth(move))};
    for (int paused = 0; paused < 2; paused++) {
        assert_ok(s2d_node_set_paused(s->root, paused));
        for (size_t i = 0; i < sizeof actions / sizeof *actions; i++)
            assert_no_growth(s, add_node(s->root, 0, 0), &actions[i], 1);
        assert_no_growth(s, add_node(s->root, 0, 0), actions, 3);
    }
}

static void calls_that_a_game_makes_in_every_frame_keep_no_memory(void **state) {
    stage *s = *state;
    s2d_animation *animation = s2d_animation_from_tag(make_strip(s, 4), NULL, NULL);
    const s2d_node hero = add_sprite(s->root, s->white, 9, 9), tag = add_node(s->root, 0, 0);
    s2d_texture *target = s2d_texture_create_render_target(s->assets, 8, 8, NULL);
    size_t settled = 0;
    for (int frame = 0; frame < 3000; frame++) {
        const bool odd = frame % 2;
        s2d_camera *camera = s2d_camera_create(s->scene, NULL);
        const s2d_node screen = add_sprite(s->root, target, 9, 9), copy = s2d_node_clone(hero, screen);
        s2d_action_stop(run(hero, s2d_forever(s2d_move_by(0, 0, 1, LINEAR))));
        run(copy, s2d_forever(s2d_wait(1)));
        assert_ok(s2d_sprite_play_from(hero, animation, 0) && s2d_node_set_name(hero, odd ? "a" : "b"));
        assert_ok(s2d_camera_set_pixel_art(camera, true) && s2d_camera_follow(camera, hero, NULL) &&
                  s2d_camera_shake(s->camera, &(s2d_shake_desc){.distance = 1}));
        assert_ok(s2d_node_unpin(tag) && s2d_node_pin_to_node(tag, hero, NULL) && s2d_node_pin_to_view(copy, NULL));
        assert_ok(s2d_node_set_parallax(hero, odd, 1) && s2d_node_set_grouped(tag, odd) && s2d_node_raise(hero));
        s2d_scene_update(s->scene, 1.0F / 60);
        s2d_scene_pick(s->scene, 9, 591, NULL);
        s2d_node_destroy(screen);
        s2d_camera_destroy(camera);
        settled = frame == 199 ? s->heap.bytes : settled;
    }
    assert_in_range(s->heap.bytes, 0, settled);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(each_allocation_may_fail),
        stage_test(an_update_allocates_nothing),
        stage_test(short_lived_actions_do_not_pile_up),
        stage_test(still_nodes_pay_nothing_for_the_actions_of_others),
        stage_test(a_flash_takes_its_memory_when_it_starts),
        stage_test(actions_that_are_taken_over_are_freed),
        stage_test(calls_that_a_game_makes_in_every_frame_keep_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
