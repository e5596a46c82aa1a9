/* The actions of unseen nodes sleep, and nothing that a game can see tells. SCENE2D_TEST_SEEDS asks for more seeds. */
#include "actions/playing.h"
#include "actions/reshaping.h"
#include "batch/prepare.h"
#include "hardening/hash.h"
#include "motion/motion.h"
#include "support/random.h"
#include "support/setting.h"

enum { CROWD = 150, WIDTH = 30000, SEEDS = 16 };

/* A draw, as far as sleeping cares. */
static size_t cull(s2d_scene *scene, s2d_node *seen, size_t capacity) {
    scene->assets->draws++;
    return s2d_camera_list_visible(s2d_scene_camera(scene), seen, capacity);
}

static void play(s2d_scene *scene, int frames, float seconds) {
    for (; frames > 0; frames--) {
        s2d_scene_update(scene, seconds);
        cull(scene, NULL, 0);
    }
}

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

enum { FEATURES = 12 };

/* Gives a sprite, which has a child, one of the things that its sleep must allow for. */
static void complicate(s2d_node node, size_t feature, s2d_animation *reshaping) {
    const s2d_node child = s2d_node_get_first_child(node);
    const s2d_node nodes[] = {node, child};
    const s2d_node either = nodes[feature % 2];
    switch (feature / 2) {
    case 0:
        s2d_node_set_clip_mask(either, nodes[1 - feature % 2], false);
        break;
    case 1:
        assert_ok(s2d_node_set_filters(either, (s2d_filter_desc[]){s2d_filter_blur(40)}, 1));
        break;
    case 2:
        assert_ok(s2d_node_set_parallax(either, 0.875F, 1));
        break;
    case 3:
        assert_ok(feature % 2 ? s2d_node_set_repeat(node, 0, 512) : s2d_node_set_interpolated(node, true));
        break;
    case 4:
        assert_ok(feature % 2 ? s2d_node_set_ignore_anchor(node, true)
                              : s2d_node_set_additional_transform(node, &(s2d_affine){1, 0, 0.5F, 2, 300, -99}));
        break;
    default:
        assert_ok(s2d_sprite_play(node, reshaping) && s2d_node_set_ignore_anchor(node, feature % 2));
    }
}

static uint64_t transforms_in(s2d_scene *scene, int frames) {
    const uint64_t before = s2d_scene_get_stats(scene).transforms_computed;
    play(scene, frames, 0.25F);
    return s2d_scene_get_stats(scene).transforms_computed - before;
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

static void a_pin_lets_its_other_node_sleep_and_is_where_that_was_last(void **state) {
    const stage *s = *state;
    s2d_node units[3], bars[3];
    for (int i = 0; i < 3; i++) {
        units[i] = add_node(s->root, 50000 * (float)(i + 1), 0);
        bars[i] = add_sprite(s->root, s->white, 0, 0);
        assert_ok(s2d_node_pin_to_node(bars[i], units[i], NULL));
        run(units[i], s2d_forever(s2d_back_and_forth(s2d_move_by(4000, 0, 1, LINEAR))));
    }
    play(s->scene, 4, 0.25F);
    const uint64_t before = s2d_scene_get_stats(s->scene).transforms_computed;
    play(s->scene, 400, 0.25F);
    assert_int_equal(s2d_scene_get_stats(s->scene).transforms_computed, before);
    assert_near(x_of(bars[0]), 54000, 0);
    s2d_node_destroy(units[1]);
    assert_near(x_of(bars[1]), 104000, 0);
    s2d_camera_set_position(s2d_scene_camera(s->scene), 153000, 0);
    play(s->scene, 1, 0.25F);
    assert_int_equal(cull(s->scene, NULL, 0), 1);
    assert_near(x_of(bars[2]), 153000, 0);
}

static void pins_on_patrols_cost_nothing_as_their_level_scrolls(void **state) {
    const stage *s = *state;
    const s2d_node level = s2d_batch_create(s->root), unit = add_node(level, 50000, 0);
    const s2d_node bar = add_sprite(level, s->white, 0, 0);
    assert_ok(s2d_node_pin_to_node(bar, unit, NULL));
    run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(4000, 0, 1, LINEAR))));
    for (int frame = 1; frame <= 100; frame++) {
        s2d_node_translate(level, frame < 100 ? -10 : -53000, 0);
        const uint64_t computed = transforms_in(s->scene, 1);
        assert_true(frame < 10 || frame == 100 || computed == 1);
    }
    assert_int_equal(cull(s->scene, NULL, 0), 1);
    assert_near(x_of(bar), 54000, 0);
}

static void pins_on_patrols_sleep_while_they_are_far_from_each_camera_that_draws_them(void **state) {
    const stage *s = *state;
    s2d_camera *second = s2d_camera_create(s->scene, &(s2d_camera_desc){.width = 400, .height = 300});
    const s2d_node unit = add_node(s->root, 50000, 0), bar = add_sprite(s->root, s->white, 0, 0);
    assert_ok(s2d_node_pin_to_node(bar, unit, NULL));
    run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(4000, 0, 1, LINEAR))));
    play(s->scene, 4, 0.25F);
    assert_int_equal(transforms_in(s->scene, 400), 0);
    assert_ok(s2d_camera_set_position(second, 54000, 0));
    assert_int_equal(s2d_camera_list_visible(second, NULL, 0), 1);
    assert_near(x_of(bar), 54000, 0);
}

/* By the bits of `variant`: the level has been scrolling, the pinned node is outside it, and the level is what jumps.
 */
static void a_query_after_a_jump_finds_a_pin_where_it_was_last_placed(void **state) {
    enum { SCROLLS = 1, OUTSIDE = 2, LEVEL_JUMPS = 4 };
    const stage *s = *state;
    for (int variant = 0; variant < 6; variant++) {
        s2d_scene_clear(s->scene);
        assert_ok(s2d_camera_set_position(s->camera, 0, 0));
        const s2d_node level = s2d_batch_create(s->root), unit = add_node(level, 50000, 0);
        const s2d_node bar = add_sprite(variant & OUTSIDE ? s->root : level, s->white, 0, 0);
        assert_ok(s2d_node_pin_to_node(bar, unit, NULL));
        run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(4000, 0, 1, LINEAR))));
        for (int frame = 0; frame < 100; frame++) {
            assert_ok(s2d_node_translate(level, variant & SCROLLS ? -10 : 0, 0));
            play(s->scene, 1, 0.25F);
        }
        assert_int_equal(s->scene->nodes.outdated, 2);
        const float x = 54000 + x_of(level);
        assert_ok(variant & LEVEL_JUMPS ? s2d_node_translate(level, -x, 0) : s2d_camera_set_position(s->camera, x, 0));
        assert_int_equal(cull(s->scene, NULL, 0), 1);
    }
}

static void a_wipe_or_a_changing_filter_over_a_level_leaves_its_pins_alone(void **state) {
    const stage *s = *state;
    const s2d_node level = s2d_node_create(s->root), unit = add_node(level, 50000, 0);
    assert_ok(s2d_node_pin_to_node(add_sprite(s->root, s->white, 0, 0), unit, NULL));
    run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(4000, 0, 1, LINEAR))));
    for (int frame = 0; frame < 30; frame++) {
        assert_ok(s2d_node_set_clip_rect(level, &(s2d_rect){0, 0, (float)frame + 1, 99}));
        assert_ok(s2d_node_set_filters(level, (s2d_filter_desc[]){s2d_filter_blur((float)frame + 1)}, 1));
        const uint64_t computed = transforms_in(s->scene, 1);
        assert_true(frame < 10 || computed == 0);
    }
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

static void switching_a_camera_wakes_only_pins_that_would_use_another(void **state) {
    const stage *s = *state;
    const s2d_node unit = add_node(s->root, 50000, 0), bar = add_sprite(s->root, s->white, 0, 0);
    s2d_camera *map = s2d_camera_create(s->scene, &(s2d_camera_desc){.width = 400, .height = 300});
    assert_ok(map && s2d_node_pin_to_node(bar, unit, NULL));
    run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(4000, 0, 1, LINEAR))));
    play(s->scene, 8, 0.25F);
    for (int frame = 0; frame < 8; frame++) {
        assert_ok(s2d_camera_set_enabled(map, frame % 2));
        assert_int_equal(transforms_in(s->scene, 1), 0);
    }
    assert_ok(s2d_camera_set_enabled(s2d_scene_camera(s->scene), false));
    assert_in_range(transforms_in(s->scene, 1), 1, 8);
}

static void far_pins_are_placed_as_a_travelling_camera_comes_to_each(void **state) {
    enum { PINS = 40, APART = 3000, STEPS = 10 };
    const stage *s = *state;
    for (int i = 0; i < PINS; i++) {
        const s2d_node unit = add_node(s->root, (float)(i + 1) * APART - 400, 0);
        assert_ok(s2d_node_pin_to_node(add_sprite(s->root, s->white, 0, 0), unit, NULL));
        run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(400, 0, 1.25F, LINEAR))));
    }
    play(s->scene, 5, 0.25F);
    for (int step = 1; step <= PINS * STEPS; step++) {
        s2d_camera_set_position(s2d_scene_camera(s->scene), (float)step * APART / STEPS, 0);
        s2d_scene_update(s->scene, 0.25F);
        s->scene->assets->draws++;
        assert_ok(s2d_cull_all(s->scene));
        assert_true(step % STEPS != 0 || s2d_set_count(&s->scene->in_view) == 1);
    }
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

enum { TAGS = 7 };

/* A label, a clipped bar, a panel, or a sprite with keyframes, a glow, an aura or many children. */
static s2d_node add_tag(s2d_node parent, s2d_texture *texture, size_t form) {
    const s2d_node tag = form == 0   ? s2d_label_create(parent, "Orc", NULL)
                         : form == 2 ? s2d_panel_create(parent, &(s2d_layout_desc){.flow = S2D_FLOW_ROW})
                                     : add_sprite(parent, texture, 0, 0);
    assert_ok(form != 1 || s2d_node_set_clip_rect(add_sprite(tag, texture, 60, 0), &(s2d_rect){0, 0, 1, 1}));
    assert_ok(form != 2 || s2d_progress_bar_create(tag, 1).scene);
    const s2d_keyframe_track pulse = {
        "", "scale.x", S2D_KEYS({0, .value = s2d_variant_from_number(1)}, {2, .value = s2d_variant_from_number(9)})};
    s2d_keyframes *clip = s2d_keyframes_create(
        parent.scene->assets, &(s2d_keyframes_desc){.tracks = &pulse, .track_count = 1, .times = S2D_FOREVER});
    assert_ok(form != 3 || s2d_keyframe_player_create(tag, clip).scene);
    s2d_keyframes_release(clip);
    assert_ok(form != 4 || s2d_node_add_filter(tag, (s2d_filter_desc){S2D_FILTER_TYPE_GLOW, .amount = 1, .radius = 3}));
    assert_ok(form != 5 || s2d_emitter_create(tag, &(s2d_emitter_desc){.space = S2D_PARTICLES_LOCAL, .rate = 4}).scene);
    for (int i = 0; form == 6 && i < 40; i++)
        add_sprite(tag, texture, 0, 0);
    return tag;
}

static void tags_of_any_kind_sleep_with_the_patrols_that_they_are_pinned_to(void **state) {
    const stage *s = *state;
    for (size_t form = 0; form < TAGS; form++) {
        const s2d_node unit = add_node(s->root, 50000, 0), tag = add_tag(s->root, s->white, form);
        assert_ok(s2d_node_pin_to_node(tag, unit, NULL));
        run(unit, s2d_forever(s2d_back_and_forth(s2d_move_by(4000, 0, 1, LINEAR))));
        play(s->scene, 4, 0.25F);
        assert_int_equal(transforms_in(s->scene, 400), 0);
        assert_near(x_of(tag), 54000, 0);
        s2d_node_destroy(unit);
        s2d_node_destroy(tag);
    }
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

typedef struct world {
    s2d_scene *scene;
    s2d_texture *texture;
    s2d_animation *reshaping;
    s2d_camera *hud;
    s2d_camera *second; /* or NULL. It draws the level too */
    s2d_node level;     /* of all but a few */

    s2d_node nodes[CROWD];
    s2d_action_id last[CROWD];
    float scroll;
    rng random;
    uint64_t seen;
} world;

static s2d_action any_step(rng *random, size_t property, float home) {
    static const s2d_action_type types[] = {S2D_ACTION_MOVE, S2D_ACTION_ROTATE, S2D_ACTION_SCALE,  S2D_ACTION_FADE,
                                            S2D_ACTION_TINT, S2D_ACTION_JUMP,   S2D_ACTION_BEZIER, S2D_ACTION_BLINK,
                                            S2D_ACTION_SKEW, S2D_ACTION_RESIZE};
    s2d_action step = {types[property], 0.125F * (float)rng_int(random, 1, 12), .by = rng_one_in(random, 2)};
    step.by &= step.type != S2D_ACTION_BLINK;
    step.count = step.type == S2D_ACTION_BLINK ? 2 : 0;
    const bool moves = property == 0 || property == 5 || property == 6;
    for (int i = 0; i < 3; i++)
        step.value[i] = property == 2 ? rng_float(random, 0.9F, 1.1F)
                                      : rng_float(random, -99, 99) / (step.type == S2D_ACTION_SKEW ? 3.0F : 1.0F);
    step.value[0] += moves && !step.by ? home : 0;
    if (property == 0 && step.by && !rng_one_in(random, 3))
        step.value[rng_below(random, 2)] = 0;
    step.controls[0] = (s2d_vec2){step.value[0] - 700, 99};
    step.controls[1] = (s2d_vec2){step.value[0], 0};
    step.ease = (s2d_ease)rng_below(random, S2D_EASE_RATE_IN_OUT + 1);
    step.back_and_forth = rng_one_in(random, 3);
    step.times = rng_one_in(random, 5) ? 3 : 1;
    return step;
}

static void meddle(void *user, s2d_node caller);

static void start_any(world *w, size_t index) {
    rng *random = &w->random;
    const float home = (float)index * WIDTH / CROWD;
    const size_t property = rng_below(random, 10);
    s2d_action steps[] = {any_step(random, property, home), s2d_wait(rng_float(random, 0, 1)),
                          any_step(random, rng_one_in(random, 2) ? property : rng_below(random, 10), home)};
    const size_t form = rng_below(random, 8);
    if (form == 0) {
        steps[0].seconds = 4;
        steps[1] = s2d_call(meddle, w);
    }
    steps[2].times = form < 3 && rng_one_in(random, 2) ? S2D_FOREVER : steps[2].times;
    s2d_action action = form == 1 ? s2d_parallel(steps, 3) : form < 5 ? s2d_sequence(steps, 3) : steps[0];
    action.back_and_forth |= form == 3;
    if (form == 7) {
        steps[2] = steps[0];
        steps[1].seconds = 0.125F * (float)rng_int(random, 16, 160);
        action = s2d_sequence(steps + 1, 2);
    } else if (form == 6 && rng_one_in(random, 2)) {
        for (size_t axis = 0; axis < 2; axis++) {
            const float way = rng_float(random, -99, 99);
            steps[axis] =
                s2d_move_by(axis ? 0 : way, axis ? way : 0, 0.125F * (float)rng_int(random, 1, 12), steps[0].ease);
            steps[axis].back_and_forth = rng_one_in(random, 2);
            steps[axis].times = rng_one_in(random, 2) ? S2D_FOREVER : 1;
        }
        action = s2d_parallel(steps, 2);
    }
    const s2d_node child = s2d_node_get_first_child(w->nodes[index]);
    if (child.scene && s2d_node_count_actions(child) == 0 && rng_one_in(random, 2))
        run(child, s2d_forever(s2d_back_and_forth(any_step(random, rng_below(random, 10), 0))));
    w->last[index] = run(w->nodes[index], s2d_repeat(action, rng_one_in(random, 4) ? 4 : S2D_FOREVER));
}

static void look_at(world *w, s2d_node node, size_t how) {
    const s2d_node child = s2d_node_get_first_child(node);
    HASH(&w->seen, s2d_vec2,
         how == 0   ? s2d_node_get_position(node)
         : how == 1 ? s2d_node_get_scale(node)
         : how == 2 ? s2d_node_get_rotation_xy(node)
         : how == 3 ? s2d_node_to_world(child.scene ? child : node, 1, 1)
         : how == 6 ? (s2d_vec2){s2d_node_get_visible(node), 0}
         : how == 4 ? (s2d_vec2){s2d_node_get_opacity(node), s2d_node_get_color(node).r}
                    : (s2d_vec2){(float)s2d_node_count_actions(node), (float)s2d_sprite_get_animation_index(node)});
}

static void meddle(void *user, s2d_node caller) {
    world *w = user;
    const size_t index = rng_below(&w->random, CROWD), how = rng_below(&w->random, 28);
    const s2d_node node = w->nodes[index], root = rng_one_in(&w->random, 4) ? s2d_scene_root(w->scene) : w->level;
    (void)caller;
    if (how < 6) {
        look_at(w, node, how);
    } else if (how == 6) {
        s2d_node_translate(node, 5, 6);
    } else if (how == 7) {
        s2d_node_set_positions(&node, &(s2d_vec2){(float)index * WIDTH / CROWD, 0}, 1);
    } else if (how == 8) {
        s2d_node_set_opacity(node, 1);
    } else if (how < 11) {
        s2d_node_set_time_scale(how == 9 ? node : root, (float)(1 << rng_below(&w->random, 3)) / 2);
    } else if (how == 11) {
        s2d_node_set_paused(root, !s2d_node_get_paused(root) && rng_one_in(&w->random, 3));
    } else if (how == 12) {
        s2d_action_stop(w->last[index]);
    } else if (how == 13) {
        add_sprite(node, w->texture, -300, 0);
    } else if (how == 14) {
        w->nodes[index] = s2d_node_clone(node, root);
        s2d_node_destroy(node);
        start_any(w, index);
    } else if (how == 15) {
        s2d_node_set_clip_rect(node, rng_one_in(&w->random, 2) ? &(s2d_rect){0, 0, 4, 4} : NULL);
    } else if (how == 16) {
        s2d_node_set_visible(node, !rng_one_in(&w->random, 3));
    } else if (how < 19) {
        look_at(w, node, 6);
    } else if (how == 19) {
        s2d_node_set_parent(node, root);
    } else if (how == 20) {
        s2d_node_set_ignore_parent_time(rng_one_in(&w->random, 4) ? w->level : node, rng_one_in(&w->random, 2));
    } else if (how == 21) {
        s2d_sprite_set_animation_speed(node, (float)rng_below(&w->random, 4) / 2);
    } else if (how == 22) {
        s2d_node_set_grouped(node, rng_one_in(&w->random, 2));
    } else if (how == 27) {
        s2d_node_set_scale(node, (float)rng_below(&w->random, 2), (float)rng_below(&w->random, 2));
    } else if (how < 25 && s2d_node_get_first_child(node).scene) {
        complicate(node, rng_below(&w->random, FEATURES), w->reshaping);
    } else {
        start_any(w, index);
    }
}

static void open_world(world *w, const stage *s, uint64_t seed, uint32_t disabled) {
    *w = (world){s2d_scene_create(&(s2d_scene_desc){.assets = s->assets, .width = 400, .height = 300}), s->white,
                 .random = {seed}};
    assert_ok(s2d_scene_set_disabled_optimizations(w->scene, disabled));
    s2d_frame *frame = s2d_texture_get_frame(s->white);
    s2d_animation *walk =
        s2d_animation_create((s2d_frame *[]){frame, frame, frame}, 3, &(s2d_animation_desc){.fps = 4});
    w->reshaping = make_reshaping_walk(s->white);
    w->level = (seed % 2 ? s2d_node_create : s2d_batch_create)(s2d_scene_root(w->scene));
    w->scroll = seed % 4 == 2 ? -8 : 0;
    const s2d_node hud = s2d_node_create(s2d_scene_root(w->scene));
    w->hud = s2d_camera_create(w->scene, &(s2d_camera_desc){.width = 400, .height = 300, .mask = 2});
    assert_ok(w->hud && s2d_node_set_camera_mask(hud, 2));
    w->second = seed % 3 ? NULL : s2d_camera_create(w->scene, &(s2d_camera_desc){.width = 200, .height = 300});
    for (size_t i = 0; i < CROWD; i++) {
        w->nodes[i] = add_sprite(i % 10 ? w->level : s2d_scene_root(w->scene), s->white, (float)i * WIDTH / CROWD, 99);
        assert_ok(i % 7 < 2 || s2d_node_set_size(w->nodes[i], rng_float(&w->random, 1, 200), 9));
        if (i % 4 == 0)
            add_sprite(w->nodes[i], s->white, 250, 0);
        if (i % 3 == 0)
            assert_ok(s2d_sprite_play(w->nodes[i], i % 7 < 2 ? w->reshaping : walk));
        if (i % 8 == 0)
            complicate(w->nodes[i], rng_below(&w->random, FEATURES), w->reshaping);
        start_any(w, i);
        if (i % 5 == 1) {
            const s2d_node bar = i % 3 ? add_sprite(i % 2 ? hud : w->level, s->white, 0, 0)
                                       : add_tag(i % 2 ? hud : w->level, s->white, (i / 15 + seed) % TAGS);
            assert_ok(s2d_node_pin_to_node(bar, w->nodes[i], NULL));
            if (i % 3 > 0)
                run(i % 4 ? bar : add_sprite(bar, s->white, 9, 9),
                    s2d_forever(s2d_back_and_forth(any_step(&w->random, 1 + i % 4, 0))));
        }
    }
    s2d_animation_release(walk);
}

static void take_a_frame(world *w) {
    s2d_node seen[8 * CROWD];
    if (rng_one_in(&w->random, 3))
        meddle(w, (s2d_node){0});
    if (rng_one_in(&w->random, 15))
        s2d_camera_set_position(s2d_scene_camera(w->scene), rng_float(&w->random, -2000, WIDTH + 2000), 99);
    if (w->second && rng_one_in(&w->random, 15))
        s2d_camera_set_position(w->second, rng_float(&w->random, -2000, WIDTH + 2000), 99);
    if (rng_one_in(&w->random, 2)) /* so that they soon sleep again */
        s2d_set_add_range(&w->scene->motion->tweens.fresh, 0, (uint32_t)w->scene->motion->tweens.all.count);
    assert_ok(w->scroll == 0 || s2d_node_translate(w->level, w->scroll, 0));
    s2d_scene_update(w->scene, rng_one_in(&w->random, 20) ? 0.75F : 0.125F);
    if (rng_one_in(&w->random, 60))
        s2d_camera_set_position(s2d_scene_camera(w->scene), rng_float(&w->random, -2000, WIDTH + 2000), 99);
    size_t count = cull(w->scene, seen, sizeof seen / sizeof *seen);
    count += s2d_camera_list_visible(w->hud, seen + count, sizeof seen / sizeof *seen - count);
    count += w->second ? s2d_camera_list_visible(w->second, seen + count, sizeof seen / sizeof *seen - count) : 0;
    for (size_t i = 0; i < count; i++)
        HASH(&w->seen, s2d_vec2, s2d_node_to_world(seen[i], 0, 0), {s2d_node_get_opacity(seen[i]), 0});
}

static void views_getters_and_callbacks_are_the_same_with_all_awake(void **state) {
    static world asleep, awake;
    for (uint64_t seed = 1; seed <= (uint64_t)test_setting("SCENE2D_TEST_SEEDS", SEEDS); seed++) {
        open_world(&asleep, *state, seed, 0);
        open_world(&awake, *state, seed, S2D_OPTIMIZE_SLEEPING);
        for (int frame = 0; frame < 600; frame++) {
            take_a_frame(&asleep);
            take_a_frame(&awake);
            assert_int_equal(asleep.seen, awake.seen);
        }
        if (seed <= SEEDS) /* or they would show little. A later one may end with most awake */
            assert_in_range(asleep.scene->nodes.outdated, CROWD / 4, 8 * CROWD);
        for (size_t i = 0; i < (size_t)CROWD * 7 && seed % 4; i++) {
            look_at(&asleep, asleep.nodes[i / 7], 6 - i % 7);
            look_at(&awake, awake.nodes[i / 7], 6 - i % 7);
        }
        assert_int_equal(asleep.seen, awake.seen);
        s2d_animation_release(asleep.reshaping);
        s2d_animation_release(awake.reshaping);
        s2d_scene_destroy(asleep.scene);
        s2d_scene_destroy(awake.scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(unseen_actions_cost_nothing_and_are_right_when_asked),
        stage_test(an_unseen_blink_sleeps_and_is_hidden_on_time),
        stage_test(an_unseen_skew_sleeps_and_leans_into_view_on_time),
        stage_test(the_runs_of_a_whole_rig_sleep_and_swing_into_view_on_time),
        stage_test(a_clip_sleeps_and_comes_into_view_on_time),
        stage_test(no_feature_keeps_an_unseen_patrol_awake),
        stage_test(resizes_ropes_pulsing_pins_and_frames_that_carry_nodes_sleep),
        stage_test(a_pin_lets_its_other_node_sleep_and_is_where_that_was_last),
        stage_test(pins_on_patrols_cost_nothing_as_their_level_scrolls),
        stage_test(pins_on_patrols_sleep_while_they_are_far_from_each_camera_that_draws_them),
        stage_test(a_query_after_a_jump_finds_a_pin_where_it_was_last_placed),
        stage_test(a_wipe_or_a_changing_filter_over_a_level_leaves_its_pins_alone),
        stage_test(a_run_that_is_seldom_asked_about_sleeps_again_at_once),
        stage_test(a_sleeper_is_found_though_its_frame_changed_after_it_was_indexed),
        stage_test(switching_a_camera_wakes_only_pins_that_would_use_another),
        stage_test(far_pins_are_placed_as_a_travelling_camera_comes_to_each),
        stage_test(a_patrol_and_a_bob_sleep_on_one_node),
        stage_test(a_run_that_waits_lets_its_node_sleep_until_its_next_step),
        stage_test(a_node_of_no_area_sleeps_and_is_listed_where_it_is),
        stage_test(a_sprite_whose_frames_differ_sleeps_as_its_own_size_changes),
        stage_test(tags_of_any_kind_sleep_with_the_patrols_that_they_are_pinned_to),
        stage_test(retiming_a_level_leaves_what_sleeps_under_it_alone),
        stage_test(overlapping_pauses_leave_a_sleeping_animation_on_its_frame),
        stage_test(views_getters_and_callbacks_are_the_same_with_all_awake)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
