/* Transforms, and moving between spaces. tests/reference checks the formula itself. */
#include "support/random.h"
#include "support/stage.h"

#include <math.h>

static void each_setter_has_a_getter(void **state) {
    stage *s = *state;
    s2d_node n = s2d_node_create(s->root);
    assert_ok(s2d_node_set_position(n, 1, 2) && s2d_node_set_size(n, 3, 4) && s2d_node_set_anchor(n, 5, -6) &&
              s2d_node_set_scale(n, -7, 0) && s2d_node_set_skew(n, 9, 10) && s2d_node_set_rotation_xy(n, 400, -12) &&
              s2d_node_set_ignore_anchor(n, true));
    assert_point(s2d_node_get_position(n), 1, 2, 0);
    assert_point(s2d_node_get_size(n), 3, 4, 0);
    assert_point(s2d_node_get_anchor(n), 5, -6, 0);
    assert_point(s2d_node_get_scale(n), -7, 0, 0);
    assert_point(s2d_node_get_skew(n), 9, 10, 0);
    assert_point(s2d_node_get_rotation_xy(n), 400, -12, 0);
    assert_near(s2d_node_get_rotation(n), 400, 0);
    assert_true(s2d_node_get_ignore_anchor(n));
    assert_ok(s2d_node_set_rotation(n, 400));
    assert_point(s2d_node_get_rotation_xy(n), 400, 400, 0);
}

static void an_additional_transform_stays_until_it_is_cleared(void **state) {
    stage *s = *state;
    s2d_node node = add_node(s->root, 10, 0);
    assert_ok(s2d_node_set_additional_transform(node, &(s2d_affine){1, 0, 0, 1, 100, 0}));
    assert_near(s2d_node_get_world_transform(node).tx, 110, 0);
    assert_ok(s2d_node_set_position(node, 20, 0));
    assert_near(s2d_node_get_world_transform(node).tx, 120, 0);
    assert_near(s2d_node_get_world_transform(node).tx, 120, 0);
    assert_near(s2d_node_get_additional_transform(node).tx, 100, 0);
    assert_ok(s2d_node_set_additional_transform(node, NULL));
    assert_near(s2d_node_get_world_transform(node).tx, 20, 0);
}

static void angles_are_clockwise_and_accurate_at_any_size(void **state) {
    static const float angles[] = {30, -30, 90, 180, 270, 359.99F, 3600045, -7.2e7F, 1e12F, 3e38F};
    stage *s = *state;
    s2d_node node = s2d_node_create(s->root);
    for (size_t i = 0; i < sizeof angles / sizeof angles[0]; i++) {
        double radians = fmod(angles[i], 360) * acos(-1) / 180;
        assert_ok(s2d_node_set_rotation(node, angles[i]));
        assert_point(s2d_node_to_world(node, 1, 0), cos(radians), -sin(radians), 2e-6);
        count_visible(s->camera);
        assert_point(s2d_node_to_world(node, 1, 0), cos(radians), -sin(radians), 2e-6);
    }
}

static void getters_see_an_ancestors_change_at_once(void **state) {
    stage *s = *state;
    s2d_node batch = s2d_batch_create(s->root), middle = add_node(batch, 10, 0), leaf = add_node(middle, 1, 0);
    count_visible(s->camera);
    assert_ok(s2d_node_set_position(s->root, 1000, 0));
    assert_point(s2d_node_to_world(leaf, 0, 0), 1011, 0, 0);
    assert_ok(s2d_node_set_scale(batch, 2, 2));
    assert_point(s2d_node_to_world(leaf, 0, 0), 1022, 0, 0);
    assert_ok(s2d_node_set_position(middle, 20, 0));
    assert_point(s2d_node_to_world(middle, 0, 0), 1040, 0, 0);
    assert_point(s2d_node_to_world(leaf, 0, 0), 1042, 0, 0);
}

static void setting_the_same_value_marks_nothing(void **state) {
    stage *s = *state;
    s2d_node n = add_box(s->root, 1, 2, 3, 4, RED);
    uint64_t computed = 0;
    for (int pass = 0; pass < 2; pass++) {
        computed = s2d_scene_get_stats(s->scene).transforms_computed;
        assert_ok(s2d_node_set_position(n, 1, 2) && s2d_node_set_size(n, 3, 4) && s2d_node_set_anchor(n, 0, 1) &&
                  s2d_node_set_rotation_xy(n, 5, 6) && s2d_node_set_scale(n, 7, 8) && s2d_node_set_skew(n, 9, 10) &&
                  s2d_node_set_ignore_anchor(n, true) &&
                  s2d_node_set_additional_transform(n, &(s2d_affine){1, 0, 0, 1, 2, 3}));
        count_visible(s->camera);
    }
    assert_int_equal(s2d_scene_get_stats(s->scene).transforms_computed, computed);
}

static void points_convert_to_the_world_and_back(void **state) {
    stage *s = *state;
    s2d_node parent = add_node(s->root, 100, 50), child = add_node(parent, 10, 0);
    assert_ok(s2d_node_set_rotation(parent, 90) && s2d_node_set_scale(child, 2, 3));
    assert_point(s2d_node_to_world(child, 1, 1), 103, 38, 1e-4);
    s2d_vec2 local;
    assert_ok(s2d_node_from_world(child, 103, 38, &local));
    assert_point(local, 1, 1, 1e-4);

    assert_ok(s2d_node_set_scale(parent, 0, 1));
    local = (s2d_vec2){7, 7};
    assert_refused(s2d_node_from_world(child, 103, 38, &local));
    assert_error_has("zero");
    assert_point(local, 7, 7, 0);
}

static void a_scale_of_zero_is_found_under_any_rotation(void **state) {
    stage *s = *state;
    s2d_node outer = s2d_node_create(s->root), flat = s2d_node_create(outer), inner = s2d_node_create(flat);
    assert_ok(s2d_node_set_scale(flat, 1.7F, 0));
    for (int angle = 1; angle < 360; angle += 7) {
        s2d_vec2 local;
        assert_ok(s2d_node_set_rotation(outer, (float)angle) && s2d_node_set_rotation(inner, (float)angle * 3));
        assert_refused(s2d_node_from_world(inner, 1, 2, &local));
        assert_refused(s2d_camera_view_to_node(s->camera, inner, 1, 2, &local));
    }
}

static void scramble(s2d_node n, rng *r) {
    assert_ok(s2d_node_set_position(n, rng_float(r, -200, 200), rng_float(r, -200, 200)));
    assert_ok(s2d_node_set_size(n, rng_float(r, 0, 50), rng_float(r, 0, 50)));
    assert_ok(s2d_node_set_anchor(n, rng_float(r, -1, 2), rng_float(r, -1, 2)));
    assert_ok(s2d_node_set_ignore_anchor(n, rng_one_in(r, 3)));
    assert_ok(s2d_node_set_rotation(n, rng_float(r, -400, 400)));
    assert_ok(s2d_node_set_scale(n, rng_float(r, 0.5F, 2) * (rng_one_in(r, 4) ? -1.0F : 1.0F), rng_float(r, 0.5F, 2)));
    assert_ok(s2d_node_set_skew(n, rng_one_in(r, 3) ? rng_float(r, -30, 30) : 0, rng_one_in(r, 3) ? 20 : 0));
    assert_ok(s2d_node_set_additional_transform(n, rng_one_in(r, 3) ? &(s2d_affine){1, 0.3F, -0.2F, 1, 9, 4} : NULL));
}

static void reparenting_in_place_keeps_the_world_transform(void **state) {
    stage *s = *state;
    rng random = {1};
    for (int i = 0; i < 500; i++) {
        s2d_node from = s2d_node_create(s->root), to = s2d_batch_create(s->root), node = s2d_node_create(from);
        scramble(from, &random);
        scramble(to, &random);
        scramble(node, &random);
        s2d_affine before = s2d_node_get_world_transform(node);
        assert_ok(s2d_node_set_parent_in_place(node, to));
        assert_same_node(s2d_node_get_parent(node), to);
        assert_affine(s2d_node_get_world_transform(node), before, 5e-3);
        assert_near(s2d_node_get_world_transform(node).a, before.a, 1e-4);
    }
}

static void reparenting_in_place_between_upright_parents_changes_only_the_position(void **state) {
    stage *s = *state;
    s2d_node node = add_node(add_node(s->root, 100, 0), 5, 5), to = add_node(s->root, 0, 40);
    assert_ok(s2d_node_set_rotation(node, 30) && s2d_node_set_scale(node, -2, 3));
    assert_ok(s2d_node_set_parent_in_place(node, to));
    assert_point(s2d_node_get_position(node), 105, -35, 1e-4);
    assert_point(s2d_node_get_rotation_xy(node), 30, 30, 1e-3);
    assert_point(s2d_node_get_scale(node), -2, 3, 1e-5);
}

static void reparenting_in_place_under_a_flat_parent_changes_nothing(void **state) {
    stage *s = *state;
    s2d_node node = add_node(s->root, 5, 6), flat = s2d_node_create(s->root);
    assert_ok(s2d_node_set_scale(flat, 0, 1));
    assert_refused(s2d_node_set_parent_in_place(node, flat));
    assert_same_node(s2d_node_get_first_child(s->root), node);
    assert_point(s2d_node_get_position(node), 5, 6, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(each_setter_has_a_getter),
        stage_test(an_additional_transform_stays_until_it_is_cleared),
        stage_test(angles_are_clockwise_and_accurate_at_any_size),
        stage_test(getters_see_an_ancestors_change_at_once),
        stage_test(setting_the_same_value_marks_nothing),
        stage_test(points_convert_to_the_world_and_back),
        stage_test(a_scale_of_zero_is_found_under_any_rotation),
        stage_test(reparenting_in_place_keeps_the_world_transform),
        stage_test(reparenting_in_place_between_upright_parents_changes_only_the_position),
        stage_test(reparenting_in_place_under_a_flat_parent_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
