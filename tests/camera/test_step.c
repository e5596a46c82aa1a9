/* The fixed step, and interpolation between steps. */
#include "support/stage.h"

#include <math.h>

typedef struct game {
    stage *stage;
    s2d_node mover;
    int steps;
} game;

static void move_by_ten(void *user, float seconds) {
    game *g = user;
    assert_near(seconds, 1.0 / 60, 1e-7);
    g->steps++;
    assert_ok(s2d_node_set_position(g->mover, s2d_node_get_position(g->mover).x + 10, 0));
}

static s2d_vec2 drawn(const stage *s, s2d_node node) {
    return s2d_camera_node_to_view(s->camera, node, 0, 0);
}

static s2d_node add_interpolated(s2d_node parent, float x, float y) {
    s2d_node node = add_node(parent, x, y);
    assert_ok(s2d_node_set_interpolated(node, true));
    return node;
}

static void steps_and_the_picture_are_the_same_at_any_frame_rate(void **state) {
    stage *s = *state;
    const int rates[] = {30, 60, 144};
    for (int r = 0; r < 3; r++) {
        game g = {s, add_interpolated(s->root, 0, 0), 0};
        assert_ok(s2d_scene_set_fixed_step(s->scene, &(s2d_step_desc){.step = move_by_ten, .user = &g}));
        for (int frame = 1; frame <= rates[r] * 10; frame++) {
            s2d_scene_update(s->scene, 1.0F / (float)rates[r]);
            double seconds = (double)frame / rates[r];
            assert_near(drawn(s, g.mover).x, fmax(600 * seconds - 10, 0), 0.02);
            assert_near(s2d_node_get_position(g.mover).x, 10 * g.steps, 0);
        }
        assert_int_equal(g.steps, 600);
    }
}

static void a_long_frame_runs_a_bounded_number_of_steps(void **state) {
    stage *s = *state;
    game g = {s, add_node(s->root, 0, 0), 0};
    assert_ok(s2d_scene_set_fixed_step(s->scene, &(s2d_step_desc){.step = move_by_ten, .user = &g, .max_steps = 4}));
    s2d_scene_update(s->scene, 1e9F);
    assert_int_equal(g.steps, 4);
    s2d_scene_update(s->scene, 0);
    assert_in_range(g.steps, 4, 5);
    assert_ok(s2d_scene_set_fixed_step(s->scene, NULL));
    g.steps = 0;
    s2d_scene_update(s->scene, 1);
    assert_int_equal(g.steps, 0);
    assert_near(s2d_scene_get_step_fraction(s->scene), 1, 0);
}

static void destroy_the_scene(void *user, float seconds) {
    game *g = user;
    g->steps += seconds > 0;
    s2d_scene_destroy(g->stage->scene);
    g->stage->scene = NULL;
}

static void a_step_may_destroy_its_scene(void **state) {
    game g = {.stage = *state};
    assert_ok(s2d_scene_set_fixed_step(g.stage->scene, &(s2d_step_desc){.step = destroy_the_scene, .user = &g}));
    s2d_scene_update(g.stage->scene, 0.1F);
    assert_int_equal(g.steps, 1);
}

static void getters_keep_the_games_own_values(void **state) {
    stage *s = *state;
    s2d_node parent = add_interpolated(s2d_batch_create(s->root), 100, 100);
    s2d_node child = add_sprite(parent, s->white, 4, 4);
    assert_ok(s2d_scene_begin_step(s->scene));
    assert_ok(s2d_node_set_position(parent, 200, 100) && s2d_node_set_scale(parent, 3, 3));
    assert_ok(s2d_scene_set_step_fraction(s->scene, 0.5F));
    assert_point(s2d_camera_node_to_view(s->camera, child, 8, 8), 166, 116, 1e-3);
    assert_point(s2d_node_to_world(child, 8, 8), 224, 124, 1e-3);
    assert_rect(s2d_node_get_world_bounds(child), 200, 100, 24, 24, 1e-3);
    assert_near(s2d_node_get_local_transform(parent).tx, 200, 0);
    assert_ok(s2d_scene_set_step_fraction(s->scene, 0.75F));
    assert_point(drawn(s, parent), 175, 100, 1e-3);
}

static void a_game_can_ask_where_a_node_is_drawn(void **state) {
    stage *s = *state;
    s2d_node parent = add_interpolated(s2d_batch_create(s->root), 20, 0), child = add_node(parent, 0, 5);
    assert_ok(s2d_scene_begin_step(s->scene) && s2d_node_set_position(parent, 30, 0));
    assert_ok(s2d_scene_set_step_fraction(s->scene, 0.2F));
    assert_point(s2d_node_to_drawn_world(child, 0, 1), 22, 6, 1e-5);
    assert_affine(s2d_node_get_drawn_transform(child), ((s2d_affine){1, 0, 0, 1, 22, 5}), 1e-5);
    assert_point(s2d_node_to_world(child, 0, 1), 30, 6, 0);
    assert_refused(s2d_node_to_drawn_world(child, NAN, 0).x);
}

static void picking_masks_pins_and_following_go_by_the_picture(void **state) {
    stage *s = *state;
    s2d_node mover = add_interpolated(s->root, 100, 300), sprite = add_sprite(mover, s->white, 0, 0);
    s2d_node mask = add_sprite(mover, s->white, 0, 100), wall = add_box(s->root, 400, 400, 800, 8, RED);
    s2d_node tag = add_node(s->root, 0, 0);
    s2d_camera *follower = s2d_camera_create(s->scene, &(s2d_camera_desc){.mask = 2});
    assert_ok(s2d_node_set_visible(mask, false) && s2d_node_set_clip_mask(wall, mask, false));
    assert_ok(s2d_node_pin_to_node(tag, mover, NULL) && s2d_camera_follow(follower, mover, NULL));
    assert_ok(s2d_scene_begin_step(s->scene) && s2d_node_set_position(mover, 200, 300));
    assert_ok(s2d_scene_set_step_fraction(s->scene, 0.25F));
    s2d_scene_update(s->scene, 0.01F);
    assert_same_node(s2d_camera_pick(s->camera, 125, 300, NULL).node, sprite);
    assert_same_node(s2d_camera_pick(s->camera, 125, 200, NULL).node, wall);
    assert_int_equal(s2d_camera_pick_rect(s->camera, (s2d_rect){150, 0, 100, 600}, NULL, NULL, 0), 0);
    assert_point(s2d_node_get_position(tag), 125, 300, 1e-3);
    assert_point(s2d_camera_get_position(follower), 125, 300, 1e-3);
}

static void culling_follows_the_picture(void **state) {
    stage *s = *state;
    s2d_node sprite = add_sprite(s->root, s->white, 700, 300);
    assert_ok(s2d_node_set_interpolated(sprite, true) && s2d_scene_begin_step(s->scene));
    assert_ok(s2d_node_set_position(sprite, 900, 300) && s2d_scene_set_step_fraction(s->scene, 0.25F));
    assert_visible(s->camera, sprite);
    assert_ok(s2d_scene_set_step_fraction(s->scene, 0.75F));
    assert_int_equal(count_visible(s->camera), 0);
}

static void nodes_just_created_shown_moved_over_or_teleported_leave_no_ghost(void **state) {
    stage *s = *state;
    s2d_node shown = add_interpolated(s->root, 0, 0);
    s2d_node reused = add_interpolated(s->root, 0, 0);
    s2d_node adopted = add_interpolated(s->root, 0, 0);
    s2d_node teleported = add_interpolated(s->root, 0, 0);
    s2d_node child = add_interpolated(teleported, 0, 0);
    s2d_node mover = add_interpolated(s->root, 0, 0);
    assert_ok(s2d_node_set_visible(shown, false) && s2d_scene_begin_step(s->scene));

    s2d_node created = add_interpolated(s->root, 0, 0);
    s2d_node cloned = s2d_node_clone(mover, s->root);
    assert_true(s2d_node_get_interpolated(cloned));
    assert_ok(s2d_node_set_visible(shown, true) && s2d_node_set_visible(reused, false) &&
              s2d_node_set_visible(reused, true));
    assert_ok(s2d_node_set_parent(adopted, add_node(s->root, 0, 0)));
    const s2d_node jumpers[] = {created, cloned, shown, reused, adopted, mover, child};
    for (int i = 0; i < 7; i++)
        assert_ok(s2d_node_set_position(jumpers[i], 100, 0));
    assert_ok(s2d_node_teleport(teleported, 300, 0) && s2d_scene_set_step_fraction(s->scene, 0.5F));
    for (int i = 0; i < 5; i++)
        assert_point(drawn(s, jumpers[i]), 100, 0, 0);
    assert_point(drawn(s, mover), 50, 0, 0);
    assert_point(drawn(s, child), 400, 0, 0);
}

static void turning_round_is_a_jump_and_turning_takes_the_shorter_way(void **state) {
    stage *s = *state;
    s2d_node mirrored = add_interpolated(s->root, 0, 0);
    s2d_node spun = add_interpolated(s->root, 0, 0);
    assert_ok(s2d_node_set_rotation(spun, 350) && s2d_scene_begin_step(s->scene));
    assert_ok(s2d_node_set_scale(mirrored, -1, 1) && s2d_node_set_position(mirrored, 100, 0));
    assert_ok(s2d_node_set_rotation(spun, 10) && s2d_scene_set_step_fraction(s->scene, 0.5F));
    assert_point(s2d_camera_node_to_view(s->camera, mirrored, 10, 0), 40, 0, 1e-3);
    assert_point(s2d_camera_node_to_view(s->camera, spun, 10, 0), 10, 0, 1e-3);
}

static void a_change_outside_a_step_shows_at_once_and_a_node_at_rest_is_not_rebuilt(void **state) {
    stage *s = *state;
    s2d_node node = add_interpolated(s->root, 0, 0);
    assert_ok(s2d_scene_begin_step(s->scene) && s2d_scene_set_step_fraction(s->scene, 0.25F));
    assert_ok(s2d_node_set_position(node, 100, 0) && s2d_scene_set_step_fraction(s->scene, 0.5F));
    assert_point(drawn(s, node), 100, 0, 0);
    uint64_t computed = s2d_scene_get_stats(s->scene).transforms_computed;
    assert_ok(s2d_scene_begin_step(s->scene) && s2d_scene_set_step_fraction(s->scene, 0.1F));
    assert_point(drawn(s, node), 100, 0, 0);
    assert_int_equal(s2d_scene_get_stats(s->scene).transforms_computed, computed);
}

static void a_camera_is_interpolated_until_it_teleports(void **state) {
    stage *s = *state;
    assert_ok(s2d_camera_set_interpolated(s->camera, true) && s2d_camera_set_position(s->camera, 0, 0));
    assert_ok(s2d_scene_begin_step(s->scene) && s2d_camera_set_position(s->camera, 100, 0));
    assert_ok(s2d_camera_set_zoom(s->camera, 3) && s2d_scene_set_step_fraction(s->scene, 0.5F));
    assert_rect(s2d_camera_get_world_bounds(s->camera), -150, -150, 400, 300, 1e-3);
    assert_point(s2d_camera_get_position(s->camera), 100, 0, 0);
    assert_ok(s2d_scene_begin_step(s->scene) && s2d_camera_teleport(s->camera, 900, 0));
    assert_ok(s2d_scene_set_step_fraction(s->scene, 0.5F));
    assert_point(s2d_camera_view_to_world(s->camera, 400, 300), 900, 0, 1e-3);
}

static void bad_input_is_refused(void **state) {
    stage *s = *state;
    s2d_node gone = s2d_node_create(s->root);
    s2d_node_destroy(gone);
    assert_refused(s2d_scene_set_fixed_step(s->scene, &(s2d_step_desc){.seconds = 1}));
    assert_refused(s2d_scene_set_fixed_step(s->scene, &(s2d_step_desc){.step = move_by_ten, .seconds = -1}));
    assert_refused(s2d_scene_set_fixed_step(s->scene, &(s2d_step_desc){.step = move_by_ten, .seconds = NAN}));
    assert_refused(s2d_scene_set_fixed_step(s->scene, &(s2d_step_desc){.step = move_by_ten, .clock = gone}));
    assert_refused(s2d_scene_set_step_fraction(s->scene, NAN));
    assert_refused(s2d_node_set_interpolated(gone, true));
    assert_refused(s2d_node_teleport(s->root, INFINITY, 0));
    assert_refused(s2d_camera_teleport(s->camera, 0, NAN));
}

static void steps_that_end_with_their_clock_leave_no_node_behind(void **state) {
    stage *s = *state;
    game g = {s, add_interpolated(s->root, 0, 0), 0};
    s2d_node clock = s2d_node_create(s->root);
    assert_ok(s2d_scene_set_fixed_step(s->scene, &(s2d_step_desc){.step = move_by_ten, .user = &g, .clock = clock}));
    s2d_scene_update(s->scene, 1.25F / 60);
    s2d_node_destroy(clock);
    s2d_scene_update(s->scene, 1);
    assert_point(drawn(s, g.mover), 10, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(steps_and_the_picture_are_the_same_at_any_frame_rate),
        stage_test(a_long_frame_runs_a_bounded_number_of_steps),
        stage_test(a_step_may_destroy_its_scene),
        stage_test(getters_keep_the_games_own_values),
        stage_test(a_game_can_ask_where_a_node_is_drawn),
        stage_test(picking_masks_pins_and_following_go_by_the_picture),
        stage_test(culling_follows_the_picture),
        stage_test(nodes_just_created_shown_moved_over_or_teleported_leave_no_ghost),
        stage_test(turning_round_is_a_jump_and_turning_takes_the_shorter_way),
        stage_test(a_change_outside_a_step_shows_at_once_and_a_node_at_rest_is_not_rebuilt),
        stage_test(a_camera_is_interpolated_until_it_teleports),
        stage_test(bad_input_is_refused),
        stage_test(steps_that_end_with_their_clock_leave_no_node_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
