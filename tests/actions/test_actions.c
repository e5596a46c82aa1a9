/* Each kind of step, alone and beside others on one property. */
#include "actions/playing.h"

#include <stdlib.h>

static void to_steps_pass_halfway_and_end_exactly(void **state) {
    const stage *s = *state;
    const s2d_node node = add_node(s->root, 10, 20);
    float health = 100;
    run(node,
        S2D_PARALLEL(s2d_move_to(0.1F, 40, 1, LINEAR), s2d_rotate_to(90, 1, LINEAR), s2d_scale_to(3, -1, 1, LINEAR),
                     s2d_skew_to(20, 10, 1, LINEAR), s2d_tint_to(s2d_rgba(55, 155, 255, 1), 1, LINEAR),
                     s2d_fade_to(0.2F, 1, LINEAR), s2d_tween_to(&health, 0.3F, 1, LINEAR)));
    assert_point(s2d_node_get_position(node), 10, 20, 0);
    s2d_scene_update(s->scene, 0.5F);
    assert_point(s2d_node_get_position(node), 5.05, 30, 1e-5);
    assert_point(s2d_node_get_rotation_xy(node), 45, 45, 0);
    assert_point(s2d_node_get_scale(node), 2, 0, 0);
    assert_point(s2d_node_get_skew(node), 10, 5, 0);
    const s2d_color color = s2d_node_get_color(node);
    assert_memory_equal(&color, &((s2d_color){155, 205, 255, 128}), sizeof color);
    assert_near(s2d_node_get_opacity(node), 0.6, 1e-6);
    assert_near(health, 50.15, 1e-4);

    s2d_scene_update(s->scene, 0.7F);
    assert_point(s2d_node_get_position(node), 0.1F, 40, 0);
    assert_near(s2d_node_get_opacity(node), 0.2F, 0);
    assert_near(health, 0.3F, 0);
    assert_int_equal(s2d_node_count_actions(node), 0);
}

static void by_steps_add_and_a_scale_multiplies(void **state) {
    const stage *s = *state;
    const s2d_node node = add_node(s->root, 10, 20);
    float score = 5;
    s2d_node_set_rotation_xy(node, 10, 20);
    s2d_node_set_scale(node, 2, 4);
    s2d_node_set_skew(node, 1, 2);
    run(node,
        S2D_PARALLEL(s2d_move_by(5, -5, 1, LINEAR), s2d_rotate_by(720, 1, LINEAR), s2d_scale_by(3, 0.5F, 1, LINEAR),
                     s2d_skew_by(10, 10, 1, LINEAR), s2d_tint_by(-55, 10, -500, 1, LINEAR),
                     s2d_fade_by(-0.25F, 1, LINEAR), s2d_tween_by(&score, 10, 1, LINEAR)));
    play_for(s->scene, 1, 144);
    assert_point(s2d_node_get_position(node), 15, 15, 0);
    assert_point(s2d_node_get_rotation_xy(node), 730, 740, 0);
    assert_point(s2d_node_get_scale(node), 6, 2, 0);
    assert_point(s2d_node_get_skew(node), 11, 12, 0);
    const s2d_color color = s2d_node_get_color(node);
    assert_memory_equal(&color, &((s2d_color){200, 255, 0, 255}), sizeof color);
    assert_near(s2d_node_get_opacity(node), 0.75, 0);
    assert_near(score, 15, 0);
}

static void a_flash_dies_away_apart_from_a_fade(void **state) {
    const stage *s = *state;
    const s2d_node node = add_node(s->root, 0, 0);
    s2d_node_set_flash(node, 1);
    run(node, s2d_fade_to(0.5F, 1, LINEAR));
    run(node, s2d_flash_to(0, 1, LINEAR));
    s2d_scene_update(s->scene, 0.75F);
    assert_near(s2d_node_get_flash(node), 0.25, 1e-6);
    s2d_scene_update(s->scene, 1);
    assert_near(s2d_node_get_flash(node), 0, 0);
    assert_near(s2d_node_get_opacity(node), 0.5, 0);
}

static void a_resize_that_overshoots_stops_at_zero(void **state) {
    const stage *s = *state;
    const s2d_node bar = add_box(s->root, 0, 0, 100, 10, RED);
    run(bar, s2d_resize_to(2, 10, 1, S2D_EASE_BACK_OUT));
    plant_error();
    s2d_scene_update(s->scene, 0.6F);
    assert_point(s2d_node_get_size(bar), 0, 10, 0);
    s2d_scene_update(s->scene, 1);
    assert_point(s2d_node_get_size(bar), 2, 10, 0);
    assert_true(planted_error_remains());
}

static void the_shortest_turn_is_at_most_half_a_circle(void **state) {
    const stage *s = *state;
    const float from_halfway_to[][3] = {{350, 360, 10}, {10, 0, 350}, {725, 745, 45}, {0, 45, 90}};
    for (int i = 0; i < 4; i++) {
        const float *angles = from_halfway_to[i];
        const s2d_node node = add_node(s->root, 0, 0);
        s2d_node_set_rotation(node, angles[0]);
        run(node, s2d_back_and_forth(s2d_rotate_shortest_to(angles[2], 1, LINEAR)));
        for (int step = 0; step < 4; step++) {
            s2d_scene_update(s->scene, 0.5F);
            const float expected = angles[2 - abs(step - 1)];
            assert_near(remainderf(s2d_node_get_rotation(node) - expected, 360), 0, 1e-3);
        }
    }
    assert_refused(s2d_action_run(s->root, (s2d_action){.type = S2D_ACTION_MOVE, .shortest = true}).scene);
}

static void a_tweened_sprite_and_its_child_are_placed_anew(void **state) {
    const stage *s = *state;
    const s2d_node parent = add_node(s->root, -1000, 300);
    const s2d_node box = add_box(parent, 10, 0, 8, 8, RED);
    assert_int_equal(count_visible(s->camera), 0);
    run(parent, s2d_move_by(2000, 0, 1, LINEAR));
    s2d_scene_update(s->scene, 0.75F);
    assert_visible(s->camera, box);
    s2d_node_stop_actions(parent);
    run(parent, s2d_rotate_by(180, 1, LINEAR));
    run(box, s2d_scale_to(3, 3, 1, LINEAR));
    s2d_scene_update(s->scene, 0.5F);
    assert_rect(s2d_node_get_world_bounds(box), 492, 282, 16, 16, 1e-3);
}

static void jumps_are_arcs_over_the_straight_line(void **state) {
    const stage *s = *state;
    const s2d_node by = add_node(s->root, 10, 10);
    const s2d_node to = add_node(s->root, 10, 10);
    run(by, s2d_jump_by(80, 40, 30, 2, 1));
    run(to, s2d_jump_to(90, 50, 30, 2, 1));
    const s2d_vec2 path[] = {{30, 50}, {50, 30}, {70, 70}, {90, 50}};
    for (int i = 0; i < 4; i++) {
        s2d_scene_update(s->scene, 0.25F);
        assert_point(s2d_node_get_position(by), path[i].x, path[i].y, 1e-4);
        assert_point(s2d_node_get_position(to), path[i].x, path[i].y, 1e-4);
    }
}

static void beziers_follow_their_control_points(void **state) {
    const stage *s = *state;
    const s2d_node by = add_node(s->root, 10, 10);
    const s2d_node to = add_node(s->root, 10, 10);
    run(by, s2d_bezier_by((s2d_vec2){0, 64}, (s2d_vec2){64, 128}, (s2d_vec2){64, 0}, 1, LINEAR));
    run(to, s2d_bezier_to((s2d_vec2){10, 74}, (s2d_vec2){74, 138}, (s2d_vec2){74, 10}, 1, LINEAR));
    s2d_scene_update(s->scene, 0.25F);
    assert_point(s2d_node_get_position(by), 20, 55, 1e-4);
    assert_point(s2d_node_get_position(to), 20, 55, 1e-4);
    s2d_scene_update(s->scene, 0.75F);
    assert_point(s2d_node_get_position(by), 74, 10, 0);
    assert_point(s2d_node_get_position(to), 74, 10, 0);
}

static void a_blink_leaves_the_node_as_it_was(void **state) {
    const stage *s = *state;
    const s2d_node node = add_node(s->root, 0, 0);
    diary seen = {0};
    run(node, s2d_blink(2, 1));
    for (int i = 0; i < 9; i++) {
        s2d_scene_update(s->scene, 0.125F);
        write_down(&seen, s2d_node_get_visible(node) ? "O" : ".");
    }
    assert_string_equal(seen.text, ".OO..OOOO");

    const s2d_action_id stopped = run(node, s2d_blink(2, 1));
    s2d_scene_update(s->scene, 0.1F);
    assert_false(s2d_node_get_visible(node));
    s2d_action_stop(stopped);
    assert_true(s2d_node_get_visible(node));

    run(node, s2d_blink(2, 1));
    s2d_scene_update(s->scene, 0.1F);
    run(node, s2d_blink(2, 1)); /* hit again while hidden */
    play_for(s->scene, 2, 60);
    assert_true(s2d_node_get_visible(node));

    run(node, s2d_blink(2, 1));
    s2d_scene_update(s->scene, 0.3F);
    assert_ok(s2d_node_set_visible(node, false));
    play_for(s->scene, 1, 60);
    assert_false(s2d_node_get_visible(node));

    assert_ok(s2d_node_set_visible(node, true));
    const s2d_action_id cut_short = run(node, s2d_blink(2, 1));
    s2d_scene_update(s->scene, 0.1F);
    s2d_action_stop(cut_short);
    assert_ok(s2d_node_set_visible(node, false));
    play_for(s->scene, 1, 60);
    assert_false(s2d_node_get_visible(node));
}

static void set_zoom(void *camera, s2d_node node, float zoom) {
    (void)node;
    assert_ok(s2d_camera_set_zoom(camera, zoom));
}

static void a_setter_gets_each_value_and_the_last_exactly(void **state) {
    const stage *s = *state;
    run(s->root, s2d_back_and_forth(s2d_tween_with(set_zoom, s->camera, 2, 4.1F, 1, S2D_EASE_QUAD_IN)));
    s2d_scene_update(s->scene, 0.5F);
    assert_near(s2d_camera_get_zoom(s->camera), 2.525, 1e-6);
    s2d_scene_update(s->scene, 5);
    assert_near(s2d_camera_get_zoom(s->camera), 2, 0);
    run(s->root, s2d_tween_with(set_zoom, s->camera, 2, 4.1F, 1, LINEAR));
    s2d_scene_update(s->scene, 5);
    assert_near(s2d_camera_get_zoom(s->camera), 4.1F, 0);
}

static float stairs(void *count, float t) {
    return floorf(t * *(float *)count) / *(float *)count;
}

static void a_curve_or_a_parameter_shapes_a_step(void **state) {
    const stage *s = *state;
    const s2d_node stepped = add_node(s->root, 0, 0);
    const s2d_node cubed = add_node(s->root, 0, 0);
    float count = 3;
    run(stepped, s2d_with_curve(s2d_move_to(90, 0, 1, LINEAR), stairs, &count));
    run(cubed, s2d_with_ease(s2d_move_to(80, 0, 1, LINEAR), S2D_EASE_RATE_IN, 3));
    s2d_scene_update(s->scene, 0.5F);
    assert_near(x_of(stepped), 30, 1e-5);
    assert_near(x_of(cubed), 10, 1e-5);
}

static void by_steps_add_to_each_other_and_to_the_game(void **state) {
    const stage *s = *state;
    const s2d_node node = add_node(s->root, 0, 0);
    run(node, s2d_move_by(100, 0, 1, S2D_EASE_QUAD_IN));
    run(node, s2d_jump_by(10, 0, 50, 3, 0.7F));
    run(node, s2d_scale_by(2, 2, 1, LINEAR));
    run(node, s2d_scale_by(3, 1, 0.5F, LINEAR));
    for (int frame = 0; frame < 60; frame++) {
        s2d_node_set_position(node, x_of(node) + 1, s2d_node_get_position(node).y);
        s2d_scene_update(s->scene, 1.0F / 60);
    }
    assert_point(s2d_node_get_position(node), 170, 0, 1e-3);
    assert_point(s2d_node_get_scale(node), 6, 2, 1e-4);
}

static void a_later_to_step_takes_the_property_over(void **state) {
    const stage *s = *state;
    const s2d_node node = add_node(s->root, 0, 0);
    const s2d_node other = add_node(s->root, 0, 0);
    float bar = 0;
    diary book = {0};
    run(node, S2D_SEQUENCE(s2d_move_to(100, 0, 1, LINEAR), NOTE(&book, "on time")));
    run(node, s2d_tween_to(&bar, 100, 1, LINEAR));
    run(other, s2d_move_to(100, 0, 1, LINEAR));
    s2d_scene_update(s->scene, 0.5F);
    run(node, s2d_jump_to(0, 0, 0, 1, 0.25F));
    run(other, s2d_tween_to(&bar, 0, 0.25F, LINEAR));
    s2d_scene_update(s->scene, 0.125F);
    assert_near(x_of(node), 25, 1e-5);
    assert_near(bar, 25, 1e-5);
    assert_string_equal(book.text, "");
    s2d_scene_update(s->scene, 0.375F);
    assert_near(x_of(node), 0, 0);
    assert_near(bar, 0, 0);
    assert_near(x_of(other), 100, 0);
    assert_string_equal(book.text, "on time");
}

static void an_action_is_plain_data_that_is_copied(void **state) {
    const stage *s = *state;
    s2d_action steps[] = {{.type = S2D_ACTION_MOVE, .value = {4, 0}, .by = true, .seconds = 1, .times = 2},
                          {.type = S2D_ACTION_FADE}};
    const s2d_node nodes[] = {add_node(s->root, 0, 0), add_node(s->root, 100, 0)};
    run(nodes[0], s2d_sequence(steps, 2));
    run(nodes[1], s2d_sequence(steps, 2));
    memset(steps, 0xFF, sizeof steps);
    const s2d_node copy = s2d_node_clone(nodes[0], s->root);
    s2d_scene_update(s->scene, 2);
    assert_near(x_of(nodes[0]), 8, 0);
    assert_near(x_of(nodes[1]), 108, 0);
    assert_near(s2d_node_get_opacity(nodes[1]), 0, 0);
    assert_near(x_of(copy), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(to_steps_pass_halfway_and_end_exactly),
        stage_test(by_steps_add_and_a_scale_multiplies),
        stage_test(a_flash_dies_away_apart_from_a_fade),
        stage_test(a_resize_that_overshoots_stops_at_zero),
        stage_test(the_shortest_turn_is_at_most_half_a_circle),
        stage_test(a_tweened_sprite_and_its_child_are_placed_anew),
        stage_test(jumps_are_arcs_over_the_straight_line),
        stage_test(beziers_follow_their_control_points),
        stage_test(a_blink_leaves_the_node_as_it_was),
        stage_test(a_setter_gets_each_value_and_the_last_exactly),
        stage_test(a_curve_or_a_parameter_shapes_a_step),
        stage_test(by_steps_add_to_each_other_and_to_the_game),
        stage_test(a_later_to_step_takes_the_property_over),
        stage_test(an_action_is_plain_data_that_is_copied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
