/* A camera's properties and its view of the world. */
#include "support/stage.h"

#include <math.h>

static void a_new_camera_shows_the_origin_to_its_design_size(void **state) {
    stage *s = *state;
    assert_point(s2d_camera_get_position(s->camera), 400, 300, 0);
    assert_affine(s2d_camera_get_view_transform(s->camera), s2d_affine_identity(), 0);
    assert_rect(s2d_camera_get_viewport(s->camera), 0, 0, 1, 1, 0);
    assert_true(s2d_camera_get_enabled(s->camera));
    assert_near(s2d_camera_get_zoom(s->camera), 1, 0);
    assert_int_equal(s2d_camera_get_mask(s->camera), 1);
    assert_int_equal(s2d_camera_get_fit(s->camera), S2D_FIT_LETTERBOX);

    assert_ok(s2d_camera_set_design_size(s->camera, 100, 50));
    assert_rect(s2d_camera_get_world_bounds(s->camera), 0, 0, 100, 50, 0);
    assert_ok(s2d_camera_set_position(s->camera, 50, 25) && s2d_camera_set_design_size(s->camera, 200, 100));
    assert_rect(s2d_camera_get_world_bounds(s->camera), -50, -25, 200, 100, 0);
}

static void a_desc_and_the_setters_read_back(void **state) {
    stage *s = *state;
    s2d_camera *c =
        s2d_camera_create(s->scene, &(s2d_camera_desc){30, 20, {0.5F, 0, 0.5F, 1}, 6, S2D_FIT_FILL, .order = -3});
    assert_point(s2d_camera_get_design_size(c), 30, 20, 0);
    assert_rect(s2d_camera_get_viewport(c), 0.5F, 0, 0.5F, 1, 0);
    assert_true(s2d_camera_get_mask(c) == 6 && s2d_camera_get_fit(c) == S2D_FIT_FILL && s2d_camera_get_order(c) == -3);

    assert_ok(s2d_camera_set_position(c, 1, 2) && s2d_camera_set_zoom(c, 3) && s2d_camera_set_rotation(c, 400) &&
              s2d_camera_set_viewport(c, (s2d_rect){-1, -1, 3, 3}) && s2d_camera_set_mask(c, 0) &&
              s2d_camera_set_fit(c, S2D_FIT_STRETCH) && s2d_camera_set_order(c, 9) && s2d_camera_set_enabled(c, false));
    assert_point(s2d_camera_get_position(c), 1, 2, 0);
    assert_near(s2d_camera_get_zoom(c), 3, 0);
    assert_near(s2d_camera_get_rotation(c), 400, 0);
    assert_rect(s2d_camera_get_viewport(c), -1, -1, 3, 3, 0);
    assert_true(s2d_camera_get_mask(c) == 0 && s2d_camera_get_fit(c) == S2D_FIT_STRETCH &&
                s2d_camera_get_order(c) == 9);
    assert_false(s2d_camera_get_enabled(c));
}

static void zoom_magnifies_about_the_centre(void **state) {
    stage *s = *state;
    assert_ok(s2d_camera_set_position(s->camera, 1000, 0) && s2d_camera_set_zoom(s->camera, 2));
    assert_point(s2d_camera_world_to_view(s->camera, 1010, 5), 420, 310, 0);
    assert_point(s2d_camera_view_to_world(s->camera, 420, 310), 1010, 5, 0);
    assert_rect(s2d_camera_get_world_bounds(s->camera), 800, -150, 400, 300, 0);
}

static void the_picture_turns_against_the_camera(void **state) {
    stage *s = *state;
    assert_ok(s2d_camera_set_position(s->camera, 0, 0) && s2d_camera_set_rotation(s->camera, 90));
    assert_point(s2d_camera_world_to_view(s->camera, 10, 0), 400, 310, 1e-4);
    assert_point(s2d_affine_apply(s2d_camera_get_view_transform(s->camera), 10, 0), 400, 310, 1e-4);
    assert_ok(s2d_camera_set_rotation(s->camera, 45));
    float side = 1400 / sqrtf(2);
    assert_rect(s2d_camera_get_world_bounds(s->camera), -side / 2, -side / 2, side, side, 1e-3);
}

static void view_points_convert_into_a_node(void **state) {
    stage *s = *state;
    s2d_node node = add_node(s->root, 100, 50);
    assert_ok(s2d_node_set_rotation(node, 30) && s2d_node_set_parallax(node, 0.5F, 2));
    assert_ok(s2d_camera_set_position(s->camera, 900, 40) && s2d_camera_set_zoom(s->camera, 3));
    s2d_vec2 view = s2d_camera_node_to_view(s->camera, node, 7, 9), local;
    assert_ok(s2d_camera_view_to_node(s->camera, node, view.x, view.y, &local));
    assert_point(local, 7, 9, 1e-3);
}

static void cameras_can_be_destroyed_but_for_the_first(void **state) {
    stage *s = *state;
    s2d_node sprite = add_sprite(s->root, s->white, 5, 5);
    s2d_camera *cameras[50];
    for (int i = 0; i < 50; i++) {
        cameras[i] = s2d_camera_create(s->scene, &(s2d_camera_desc){.width = 10, .height = 10});
        assert_visible(cameras[i], sprite);
    }
    for (int i = 0; i < 49; i++)
        s2d_camera_destroy(cameras[i * 3 % 49]);
    s2d_camera_destroy(NULL);
    assert_refused((s2d_camera_destroy(s->camera), false));
    assert_ptr_equal(s2d_scene_camera(s->scene), s->camera);
    assert_visible(s->camera, sprite);
    assert_visible(cameras[49], sprite);
}

static void bad_values_are_refused(void **state) {
    stage *s = *state;
    s2d_camera *c = s->camera;
    s2d_scene *other = s2d_scene_create(NULL);
    assert_refused(s2d_camera_set_position(c, 1, NAN));
    assert_refused(s2d_camera_set_rotation(c, INFINITY));
    assert_refused(s2d_camera_set_zoom(c, 0));
    assert_refused(s2d_camera_set_zoom(c, -1));
    assert_refused(s2d_camera_set_zoom(c, INFINITY));
    assert_refused(s2d_camera_set_design_size(c, -1, 5));
    assert_refused(s2d_camera_set_design_size(c, 5, NAN));
    assert_refused(s2d_camera_set_viewport(c, (s2d_rect){0, 0, -1, 1}));
    assert_refused(s2d_camera_set_viewport(c, (s2d_rect){NAN, 0, 1, 1}));
    assert_refused(s2d_camera_set_fit(c, (s2d_fit)99));
    assert_refused(s2d_camera_create(s->scene, &(s2d_camera_desc){.width = NAN}));
    assert_refused(s2d_camera_create(s->scene, &(s2d_camera_desc){.fit = (s2d_fit)99}));
    assert_refused(s2d_camera_world_to_view(c, NAN, 0).x != 0);
    assert_refused(s2d_camera_view_to_world(c, NAN, 0).x != 0);
    assert_refused(s2d_camera_view_to_window(c, NAN, 0).x != 0);
    assert_refused(s2d_camera_window_to_view(c, NAN, 0).x != 0);
    assert_refused(s2d_camera_world_to_window(c, NAN, 0).x != 0);
    assert_refused(s2d_camera_window_to_world(c, NAN, 0).x != 0);
    assert_refused(s2d_camera_node_to_view(c, s->root, NAN, 0).x != 0);
    assert_refused(s2d_camera_node_to_view(c, s2d_scene_root(other), 1, 1).x != 0);
    assert_affine(s2d_camera_get_view_transform(c), s2d_affine_identity(), 0);
    assert_rect(s2d_camera_get_window_rect(c), 0, 0, 800, 600, 0);
    s2d_scene_destroy(other);
}

static void a_null_camera_fails_and_keeps_the_earlier_error(void **state) {
    (void)state;
    plant_error();
    assert_false(s2d_camera_set_position(NULL, 0, 0) || s2d_camera_set_zoom(NULL, 1) ||
                 s2d_camera_set_rotation(NULL, 0) || s2d_camera_set_enabled(NULL, true) ||
                 s2d_camera_set_mask(NULL, 1) || s2d_camera_set_order(NULL, 1) ||
                 s2d_camera_set_fit(NULL, S2D_FIT_FILL) || s2d_camera_set_design_size(NULL, 1, 1) ||
                 s2d_camera_set_viewport(NULL, (s2d_rect){0, 0, 1, 1}));
    assert_false(s2d_camera_get_enabled(NULL) || s2d_camera_get_mask(NULL) || s2d_camera_list_visible(NULL, NULL, 0));
    assert_point(s2d_camera_get_position(NULL), 0, 0, 0);
    assert_point(s2d_camera_window_to_world(NULL, 1, 1), 0, 0, 0);
    assert_rect(s2d_camera_get_world_bounds(NULL), 0, 0, 0, 0, 0);
    assert_affine(s2d_camera_get_view_transform(NULL), s2d_affine_identity(), 0);
    assert_true(planted_error_remains());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_new_camera_shows_the_origin_to_its_design_size),
        stage_test(a_desc_and_the_setters_read_back),
        stage_test(zoom_magnifies_about_the_centre),
        stage_test(the_picture_turns_against_the_camera),
        stage_test(view_points_convert_into_a_node),
        stage_test(cameras_can_be_destroyed_but_for_the_first),
        stage_test(bad_values_are_refused),
        cmocka_unit_test(a_null_camera_fails_and_keeps_the_earlier_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
