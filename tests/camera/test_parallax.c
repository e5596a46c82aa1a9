/* Where cameras put parallax layers. tests/render checks what repeats look like. */
#include "support/stage.h"

static s2d_node add_layer(s2d_node parent, float ratio) {
    s2d_node layer = s2d_node_create(parent);
    assert_ok(s2d_node_set_parallax(layer, ratio, ratio));
    return layer;
}

static s2d_vec2 origin_of(s2d_camera *camera, s2d_node node) {
    return s2d_camera_node_to_view(camera, node, 0, 0);
}

static void layers_move_alike_whether_the_parent_or_the_camera_moves(void **state) {
    stage *s = *state;
    s2d_node parent = s2d_node_create(s->root), near = add_layer(parent, 1), far = add_layer(parent, 0.5F);
    assert_point(origin_of(s->camera, far), 0, 0, 0);
    assert_ok(s2d_node_set_position(parent, -1000, 0));
    assert_point(origin_of(s->camera, near), -1000, 0, 1e-3);
    assert_point(origin_of(s->camera, far), -500, 0, 1e-3);
    assert_ok(s2d_node_set_position(parent, 0, 0) && s2d_camera_set_position(s->camera, 1400, 300));
    assert_point(origin_of(s->camera, near), -1000, 0, 1e-3);
    assert_point(origin_of(s->camera, far), -500, 0, 1e-3);
}

static void a_scaled_and_turned_parent_does_not_change_the_speed_on_screen(void **state) {
    stage *s = *state;
    s2d_node parent = add_node(s->root, 70, 30), fixed = add_layer(parent, 0), half = add_layer(parent, 0.5F);
    for (int degrees = 0; degrees <= 30; degrees += 30) {
        assert_ok(s2d_node_set_scale(parent, 2, 2) && s2d_node_set_rotation(parent, (float)degrees));
        assert_ok(s2d_camera_set_position(s->camera, 400, 300));
        s2d_vec2 fixed_before = origin_of(s->camera, fixed), half_before = origin_of(s->camera, half);
        assert_ok(s2d_camera_set_position(s->camera, 500, 300));
        assert_point(origin_of(s->camera, fixed), fixed_before.x, fixed_before.y, 1e-3);
        assert_point(origin_of(s->camera, half), half_before.x - 50, half_before.y, 1e-3);
    }
}

static void zoom_leaves_a_layers_point_at_the_centre(void **state) {
    stage *s = *state;
    s2d_node layer = add_layer(s->root, 0.5F);
    assert_ok(s2d_camera_set_position(s->camera, 1400, 500));
    for (int halves = 1; halves <= 4; halves *= 2) {
        assert_ok(s2d_camera_set_zoom(s->camera, (float)halves / 2));
        assert_point(s2d_camera_node_to_view(s->camera, layer, 900, 400), 400, 300, 1e-3);
    }
}

static void two_cameras_shift_a_layer_apart_and_change_no_node(void **state) {
    stage *s = *state;
    s2d_camera *second = s2d_camera_create(s->scene, &(s2d_camera_desc){.width = 800, .height = 600});
    s2d_node layer = add_layer(s->root, 0.5F);
    s2d_node left = add_sprite(layer, s->white, 100, 100), right = add_sprite(layer, s->white, 1200, 100);
    assert_visible(s->camera, left);
    uint64_t computed = s2d_scene_get_stats(s->scene).transforms_computed;
    assert_ok(s2d_camera_set_position(second, 1400, 300));
    assert_visible(second, right);
    assert_visible(s->camera, left);
    assert_int_equal(s2d_scene_get_stats(s->scene).transforms_computed, computed);
    assert_point(origin_of(s->camera, layer), 0, 0, 0);
    assert_point(origin_of(second, layer), -1000 + 500, 0, 0);
    assert_point(s2d_node_get_position(layer), 0, 0, 0);
    assert_affine(s2d_node_get_world_transform(layer), s2d_affine_identity(), 0);
}

static void ratio_zero_still_zooms_and_turns_with_the_camera(void **state) {
    stage *s = *state;
    s2d_node sky = add_layer(s->root, 0);
    assert_ok(s2d_camera_set_position(s->camera, 9000, -70) && s2d_camera_set_zoom(s->camera, 2) &&
              s2d_camera_set_rotation(s->camera, 90));
    assert_point(s2d_camera_node_to_view(s->camera, sky, 410, 300), 400, 320, 1e-3);
}

static void nested_ratios_multiply_from_an_origin_and_a_view_point(void **state) {
    stage *s = *state;
    s2d_node group = add_layer(s->root, 0.5F), layer = add_layer(group, 0.5F);
    assert_ok(s2d_camera_set_position(s->camera, 1400, 300));
    assert_point(origin_of(s->camera, layer), -250, 0, 1e-3);

    assert_ok(s2d_node_set_parallax_origin(group, 400, 0) && s2d_node_set_parallax_view_point(group, 0.5F, 0));
    assert_ok(s2d_node_set_parallax_origin(layer, 400, 0) && s2d_node_set_parallax_view_point(layer, 0.5F, 0));
    assert_ok(s2d_camera_set_position(s->camera, 400, 300));
    assert_point(origin_of(s->camera, layer), 0, 0, 1e-3);
    assert_ok(s2d_camera_set_position(s->camera, 800, 300));
    assert_point(origin_of(s->camera, layer), -400 + 300, 0, 1e-3);
}

static void there_is_no_shift_under_a_singular_parent(void **state) {
    stage *s = *state;
    s2d_node parent = add_node(s->root, 10, 20), layer = add_layer(parent, 0.5F);
    assert_ok(s2d_node_set_scale(parent, 1, 0) && s2d_camera_set_position(s->camera, 500, 300));
    assert_point(origin_of(s->camera, layer), -90, 20, 0);
}

static void a_repeated_node_is_listed_once_wherever_its_axis_passes(void **state) {
    stage *s = *state;
    s2d_node strip = s2d_node_create(s->root), sprite = add_sprite(strip, s->white, 10, 10);
    assert_ok(s2d_node_set_repeat(strip, 50, 0) && s2d_camera_set_position(s->camera, -123456, 300));
    assert_visible(s->camera, sprite);
    assert_ok(s2d_camera_set_position(s->camera, -123456, 900));
    assert_int_equal(count_visible(s->camera), 0);
    assert_ok(s2d_node_set_repeat(strip, 50, 700));
    assert_visible(s->camera, sprite);
    assert_ok(s2d_node_set_repeat(strip, 0, 0));
    assert_int_equal(count_visible(s->camera), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(layers_move_alike_whether_the_parent_or_the_camera_moves),
        stage_test(a_scaled_and_turned_parent_does_not_change_the_speed_on_screen),
        stage_test(zoom_leaves_a_layers_point_at_the_centre),
        stage_test(two_cameras_shift_a_layer_apart_and_change_no_node),
        stage_test(ratio_zero_still_zooms_and_turns_with_the_camera),
        stage_test(nested_ratios_multiply_from_an_origin_and_a_view_point),
        stage_test(there_is_no_shift_under_a_singular_parent),
        stage_test(a_repeated_node_is_listed_once_wherever_its_axis_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
