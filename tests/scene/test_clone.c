/* Copying subtrees. */
#include "support/stage.h"

static const s2d_affine extra = {1, 0.5F, 0, 2, 7, 8};

static s2d_node decorated_sprite(stage *s) {
    s2d_node n = add_box(s->root, 11, 12, 30, 40, RED);
    assert_ok(s2d_node_set_anchor(n, 0.25F, 2) && s2d_node_set_ignore_anchor(n, true) &&
              s2d_node_set_rotation_xy(n, 10, 20) && s2d_node_set_scale(n, 2, -3) && s2d_node_set_skew(n, 5, 6) &&
              s2d_node_set_additional_transform(n, &extra) && s2d_node_set_name(n, "hero") && s2d_node_set_z(n, -4));
    assert_ok(s2d_node_set_y_sort(n, true) && s2d_node_set_visible(n, false) && s2d_node_set_color(n, YELLOW) &&
              s2d_node_set_opacity(n, 0.5F) && s2d_node_set_blend(n, S2D_BLEND_MULTIPLY) &&
              s2d_node_set_camera_mask(n, 6) && s2d_sprite_set_flip(n, true, false));
    assert_ok(s2d_node_set_parallax(n, 0.5F, 2) && s2d_node_set_parallax_origin(n, 3, 4) &&
              s2d_node_set_parallax_view_point(n, 0.5F, 1) && s2d_node_set_repeat(n, 100, 0));
    return n;
}

static void a_clone_has_every_property_but_user_data_and_outlives_the_original(void **state) {
    stage *s = *state;
    s2d_node original = decorated_sprite(s);
    assert_ok(s2d_node_set_user_data(original, s, NULL));
    s2d_affine world = s2d_node_get_world_transform(original);
    s2d_frame *frame = s2d_sprite_get_frame(original);
    s2d_node copy = s2d_node_clone(original, s->root);
    s2d_node_destroy(original);

    assert_affine(s2d_node_get_world_transform(copy), world, 0);
    assert_affine(s2d_node_get_additional_transform(copy), extra, 0);
    assert_point(s2d_node_get_size(copy), 30, 40, 0);
    assert_string_equal(s2d_node_get_name(copy), "hero");
    assert_int_equal(s2d_node_get_z(copy), -4);
    assert_true(s2d_node_get_y_sort(copy) && !s2d_node_get_visible(copy));
    assert_int_equal(s2d_node_get_color(copy).b, 0);
    assert_near(s2d_node_get_opacity(copy), 0.5, 0);
    assert_int_equal(s2d_node_get_blend(copy), S2D_BLEND_MULTIPLY);
    assert_int_equal(s2d_node_get_camera_mask(copy), 6);
    assert_true(s2d_sprite_get_flip_x(copy) && !s2d_sprite_get_flip_y(copy));
    assert_ptr_equal(s2d_sprite_get_frame(copy), frame);
    assert_point(s2d_frame_get_size(frame), 2, 2, 0);
    assert_point(s2d_node_get_parallax(copy), 0.5, 2, 0);
    assert_point(s2d_node_get_parallax_origin(copy), 3, 4, 0);
    assert_point(s2d_node_get_parallax_view_point(copy), 0.5, 1, 0);
    assert_point(s2d_node_get_repeat(copy), 100, 0, 0);
    assert_null(s2d_node_get_user_data(copy));
}

static void a_clone_keeps_the_order_of_children_and_is_independent(void **state) {
    stage *s = *state;
    s2d_node group = s2d_batch_create(s->root);
    s2d_node a = add_sprite(group, s->white, 10, 10), b = add_sprite(group, s->white, 20, 10);
    assert_ok(s2d_node_set_name(a, "a") && s2d_node_set_name(b, "b") && s2d_node_lower(b));
    s2d_node copy = s2d_node_clone(group, s->root);
    s2d_node copy_a = s2d_node_find(copy, "a"), copy_b = s2d_node_find(copy, "b");
    assert_ptr_equal(s2d_node_get_kind(copy), s2d_node_get_kind(group));
    assert_visible(s->camera, b, a, copy_b, copy_a);
    assert_ok(s2d_node_set_position(copy, -5000, 0));
    assert_visible(s->camera, b, a);
}

static void a_node_can_be_cloned_into_its_own_subtree(void **state) {
    stage *s = *state;
    s2d_node top = s2d_node_create(s->root), leaf = s2d_node_create(top);
    assert_ok(s2d_node_clone(top, leaf).scene);
    assert_int_equal(s2d_scene_get_stats(s->scene).nodes, 1 + 4);
    assert_ok(s2d_node_clone(top, top).scene);
    assert_int_equal(s2d_scene_get_stats(s->scene).nodes, 1 + 8);
}

static void a_clone_may_go_to_another_scene_of_the_same_store_only(void **state) {
    stage *s = *state;
    s2d_scene *sharing = s2d_scene_create(&(s2d_scene_desc){.assets = s->assets, .width = 800, .height = 600});
    s2d_scene *foreign = s2d_scene_create(NULL);
    s2d_node original = add_box(s->root, 50, 60, 10, 10, RED);
    assert_refused(s2d_node_clone(original, s2d_scene_root(foreign)).scene);
    s2d_node level = s2d_node_clone(s->root, s2d_scene_root(sharing));
    s2d_scene_clear(s->scene);
    assert_ptr_equal(level.scene, sharing);
    assert_visible(s2d_scene_camera(sharing), s2d_node_get_first_child(level));
    s2d_scene_destroy(sharing);
    s2d_scene_destroy(foreign);
}

static void a_cloned_sprite_still_follows_its_frames_size(void **state) {
    stage *s = *state;
    s2d_node copy = s2d_node_clone(add_sprite(s->root, s->white, 0, 0), s->root);
    assert_ok(s2d_sprite_set_frame(copy, s2d_texture_get_frame(texture_solid(s->assets, 3, 5, RED))));
    assert_point(s2d_node_get_size(copy), 3, 5, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_clone_has_every_property_but_user_data_and_outlives_the_original),
        stage_test(a_clone_keeps_the_order_of_children_and_is_independent),
        stage_test(a_node_can_be_cloned_into_its_own_subtree),
        stage_test(a_clone_may_go_to_another_scene_of_the_same_store_only),
        stage_test(a_cloned_sprite_still_follows_its_frames_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
