/* Which nodes a camera lists. */
#include "support/random.h"
#include "support/stage.h"

static void a_far_sprite_is_listed_by_each_camera_that_moves_to_it(void **state) {
    stage *s = *state;
    s2d_node sprite = add_sprite(s->root, s->white, 2400, 300);
    s2d_camera *cameras[] = {s->camera, s2d_camera_create(s->scene, &(s2d_camera_desc){.width = 800, .height = 600})};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(count_visible(cameras[i]), 0);
        assert_ok(s2d_camera_set_position(cameras[i], 2400, 300));
        assert_visible(cameras[i], sprite);
    }
}

static void the_list_is_exact_at_the_edges_of_the_view(void **state) {
    static const s2d_vec2 inside[] = {{-3.9F, 300}, {803.9F, 300}, {400, -3.9F}, {400, 603.9F}};
    static const s2d_vec2 outside[] = {{-4.1F, 300}, {804.1F, 300}, {400, -4.1F}, {400, 604.1F}};
    stage *s = *state;
    s2d_node sprite = add_sprite(s->root, s->white, 0, 0);
    for (int i = 0; i < 4; i++) {
        assert_ok(s2d_node_set_position(sprite, inside[i].x, inside[i].y));
        assert_visible(s->camera, sprite);
        assert_ok(s2d_node_set_position(sprite, outside[i].x, outside[i].y));
        assert_int_equal(count_visible(s->camera), 0);
    }
}

static void a_turned_camera_leaves_out_the_corners_of_its_world_bounds(void **state) {
    stage *s = *state;
    s2d_node seen = add_box(s->root, 0, 400, 32, 32, RED);
    add_box(s->root, 450, 450, 32, 32, RED);
    assert_ok(s2d_camera_set_position(s->camera, 0, 0) && s2d_camera_set_rotation(s->camera, 45));
    assert_visible(s->camera, seen);
}

static void a_child_is_listed_though_its_parent_is_out_of_view(void **state) {
    stage *s = *state;
    s2d_node child = add_sprite(add_sprite(s->root, s->white, -5000, 0), s->white, 5400, 300);
    s2d_node backdrop = add_box(s->root, 0, 0, 1e6F, 1e6F, RED);
    assert_visible(s->camera, child, backdrop);
}

static void hiding_takes_the_subtree_and_masks_inherit(void **state) {
    stage *s = *state;
    s2d_camera *hud = s2d_camera_create(s->scene, &(s2d_camera_desc){.width = 800, .height = 600, .mask = 2});
    s2d_node panel = add_sprite(s->root, s->white, 9, 9), label = add_sprite(s2d_batch_create(panel), s->white, 0, 0);
    s2d_node both = add_sprite(panel, s->white, 0, 0);
    assert_ok(s2d_node_set_camera_mask(panel, 2) && s2d_node_set_camera_mask(both, 3));
    assert_ok(s2d_camera_set_enabled(hud, false));
    assert_visible(hud, panel, label, both);
    assert_visible(s->camera, both);
    assert_ok(s2d_camera_set_mask(hud, 0));
    assert_int_equal(count_visible(hud), 0);
    assert_ok(s2d_node_set_visible(panel, false));
    assert_int_equal(count_visible(s->camera), 0);
    assert_ok(s2d_node_set_visible(panel, true) && s2d_node_set_camera_mask(panel, 0));
    assert_visible(s->camera, panel, label, both);
}

static void the_list_writes_no_more_than_its_capacity(void **state) {
    stage *s = *state;
    s2d_node first = add_sprite(s->root, s->white, 9, 9), listed[2] = {0};
    add_sprite(s->root, s->white, 9, 9);
    assert_int_equal(s2d_camera_list_visible(s->camera, listed, 1), 2);
    assert_same_node(listed[0], first);
    assert_null_node(listed[1]);
}

static void a_scroll_tests_few_nodes_whatever_order_they_were_made_in(void **state) {
    enum { COUNT = 100000, FRAMES = 200 };
    stage *s = *state;
    rng random = {7};
    for (int i = 0; i < COUNT; i++) {
        float x = rng_float(&random, 0, 400000);
        add_sprite(s->root, s->white, x, rng_float(&random, 0, 600));
    }
    s2d_scene_stats before = {0};
    size_t seen = 0;
    for (int frame = -FRAMES; frame < FRAMES; frame++) {
        before = frame == 0 ? s2d_scene_get_stats(s->scene) : before;
        assert_ok(s2d_camera_set_position(s->camera, 5000 + 7 * (float)frame, 300));
        s2d_scene_update(s->scene, 1.0F / 60);
        size_t count = count_visible(s->camera);
        seen += frame >= 0 ? count : 0;
    }
    s2d_scene_stats after = s2d_scene_get_stats(s->scene);
    assert_in_range(seen, 150 * FRAMES, 250 * FRAMES);
    assert_in_range(after.cull_tests - before.cull_tests, 1, 10 * seen);
    assert_in_range(after.nodes_sorted - before.nodes_sorted, 0, 3 * seen);
    assert_int_equal(after.transforms_computed, before.transforms_computed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_far_sprite_is_listed_by_each_camera_that_moves_to_it),
        stage_test(the_list_is_exact_at_the_edges_of_the_view),
        stage_test(a_turned_camera_leaves_out_the_corners_of_its_world_bounds),
        stage_test(a_child_is_listed_though_its_parent_is_out_of_view),
        stage_test(hiding_takes_the_subtree_and_masks_inherit),
        stage_test(the_list_writes_no_more_than_its_capacity),
        stage_test(a_scroll_tests_few_nodes_whatever_order_they_were_made_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
