/* Parents, children and handles. */
#include "support/stage.h"

#define assert_children(parent, ...)                                                                                   \
    check_children(parent, (const s2d_node[]){__VA_ARGS__}, sizeof((s2d_node[]){__VA_ARGS__}) / sizeof(s2d_node))

static void check_children(s2d_node parent, const s2d_node *expected, size_t count) {
    plant_error();
    assert_int_equal(s2d_node_count_children(parent), count);
    s2d_node forward = s2d_node_get_first_child(parent), backward = s2d_node_get_last_child(parent);
    for (size_t i = 0; i < count; i++) {
        assert_same_node(forward, expected[i]);
        assert_same_node(backward, expected[count - 1 - i]);
        assert_same_node(s2d_node_get_parent(forward), parent);
        forward = s2d_node_get_next_sibling(forward);
        backward = s2d_node_get_previous_sibling(backward);
    }
    assert_null_node(forward);
    assert_null_node(backward);
    assert_true(planted_error_remains());
}

static void walks_follow_arrival_whatever_z_is(void **state) {
    stage *s = *state;
    s2d_node a = s2d_node_create(s->root), b = s2d_node_create(s->root), c = s2d_batch_create(s->root);
    assert_ok(s2d_node_set_z(a, 9));
    assert_ok(s2d_node_set_z(c, -9));
    count_visible(s->camera);
    assert_children(s->root, a, b, c);
    check_children(a, NULL, 0);
    assert_null_node(s2d_node_get_parent(s->root));
    assert_null_node(s2d_node_get_next_sibling(s->root));
    assert_null_node(s2d_node_get_previous_sibling(s->root));
    assert_true(planted_error_remains());
}

static void raise_and_lower_change_the_order_of_arrival(void **state) {
    stage *s = *state;
    s2d_node a = s2d_node_create(s->root), b = s2d_node_create(s->root), c = s2d_node_create(s->root);
    assert_ok(s2d_node_raise(a));
    assert_children(s->root, b, c, a);
    assert_ok(s2d_node_raise(a));
    assert_ok(s2d_node_lower(c));
    assert_children(s->root, c, b, a);
    assert_ok(s2d_node_lower(c));
    assert_children(s->root, c, b, a);
}

static void destroying_takes_the_subtree_and_nothing_else(void **state) {
    stage *s = *state;
    s2d_node a = s2d_node_create(s->root), b = s2d_node_create(s->root), c = s2d_node_create(s->root);
    s2d_node child = s2d_batch_create(b), grandchild = add_sprite(child, s->white, 0, 0);
    s2d_node_destroy(b);
    plant_error();
    assert_false(s2d_node_is_valid(b) || s2d_node_is_valid(child) || s2d_node_is_valid(grandchild));
    assert_false(s2d_node_is_valid((s2d_node){0}));
    assert_true(planted_error_remains());
    assert_children(s->root, a, c);
    assert_int_equal(s2d_scene_get_stats(s->scene).nodes, 3);
}

static void destroying_the_children_keeps_the_parent(void **state) {
    stage *s = *state;
    s2d_node parent = s2d_node_create(s->root), uncle = s2d_node_create(s->root);
    s2d_node first = s2d_node_create(parent), grandchild = s2d_node_create(s2d_node_create(parent));
    s2d_node_destroy_children(parent);
    assert_false(s2d_node_is_valid(first) || s2d_node_is_valid(grandchild));
    check_children(parent, NULL, 0);
    assert_children(s->root, parent, uncle);
}

static void a_destroyed_nodes_handle_never_names_another(void **state) {
    stage *s = *state;
    s2d_node first = s2d_node_create(s->root);
    s2d_node_destroy(first);
    for (int i = 0; i < 70000; i++) {
        s2d_node later = s2d_node_create(s->root);
        assert_false(s2d_node_equal(later, first) || s2d_node_is_valid(first));
        s2d_node_destroy(later);
    }
}

static void handles_of_two_scenes_differ(void **state) {
    stage *s = *state;
    s2d_scene *other = s2d_scene_create(NULL);
    assert_false(s2d_node_equal(s->root, s2d_scene_root(other)));
    s2d_scene_destroy(other);
}

static void a_reparented_node_keeps_its_local_values_and_arrives_last(void **state) {
    stage *s = *state;
    s2d_node moved = add_node(s->root, 1, 2), leaf = add_node(moved, 10, 20);
    s2d_node parent = add_node(s->root, 100, 200), elder = s2d_node_create(parent);
    assert_point(s2d_node_to_world(leaf, 0, 0), 11, 22, 0);
    assert_ok(s2d_node_set_parent(moved, parent));
    assert_children(s->root, parent);
    assert_children(parent, elder, moved);
    assert_point(s2d_node_get_position(moved), 1, 2, 0);
    assert_point(s2d_node_to_world(leaf, 0, 0), 111, 222, 0);
    assert_ok(s2d_node_set_parent(elder, parent));
    assert_children(parent, moved, elder);
}

static void cycles_and_foreign_parents_are_refused(void **state) {
    stage *s = *state;
    s2d_scene *other = s2d_scene_create(&(s2d_scene_desc){.assets = s->assets});
    s2d_node a = s2d_node_create(s->root), b = s2d_node_create(a), c = s2d_node_create(b);
    assert_refused(s2d_node_set_parent(a, a));
    assert_refused(s2d_node_set_parent(a, c));
    assert_refused(s2d_node_set_parent_in_place(a, c));
    assert_refused(s2d_node_set_parent(a, s2d_scene_root(other)));
    assert_refused(s2d_node_set_parent_in_place(a, s2d_scene_root(other)));
    assert_children(s->root, a);
    assert_children(a, b);
    assert_children(b, c);
    s2d_scene_destroy(other);
}

static void a_new_node_has_the_documented_defaults(void **state) {
    stage *s = *state;
    s2d_node used = add_box(s->root, 3, 4, 5, 6, RED);
    assert_ok(s2d_node_set_z(used, 3) && s2d_node_set_skew(used, 4, 5) && s2d_node_set_name(used, "old") &&
              s2d_node_set_parallax(used, 0, 0) && s2d_node_set_opacity(used, 0) && s2d_node_set_y_sort(used, true));
    s2d_node_destroy(used);

    s2d_node node = s2d_node_create(s->root);
    assert_point(s2d_node_get_position(node), 0, 0, 0);
    assert_point(s2d_node_get_size(node), 0, 0, 0);
    assert_point(s2d_node_get_anchor(node), 0, 0, 0);
    assert_point(s2d_node_get_scale(node), 1, 1, 0);
    assert_point(s2d_node_get_skew(node), 0, 0, 0);
    assert_point(s2d_node_get_rotation_xy(node), 0, 0, 0);
    assert_point(s2d_node_get_parallax(node), 1, 1, 0);
    assert_point(s2d_node_get_parallax_origin(node), 0, 0, 0);
    assert_point(s2d_node_get_parallax_view_point(node), 0, 0, 0);
    assert_point(s2d_node_get_repeat(node), 0, 0, 0);
    assert_affine(s2d_node_get_additional_transform(node), s2d_affine_identity(), 0);
    assert_false(s2d_node_get_ignore_anchor(node) || s2d_node_get_y_sort(node));
    assert_true(s2d_node_get_visible(node));
    assert_int_equal(s2d_node_get_z(node), 0);
    assert_near(s2d_node_get_opacity(node), 1, 0);
    s2d_color color = s2d_node_get_color(node);
    assert_memory_equal(&color, &WHITE, sizeof color);
    assert_int_equal(s2d_node_get_blend(node), S2D_BLEND_NORMAL);
    assert_int_equal(s2d_node_get_camera_mask(node), 0);
    assert_int_equal(s2d_node_get_camera_mask(s->root), 1);
    assert_string_equal(s2d_node_get_name(node), "");
    assert_null(s2d_node_get_user_data(node));
}

static void looks_read_back_as_the_nodes_own(void **state) {
    stage *s = *state;
    s2d_node parent = s2d_node_create(s->root), child = s2d_node_create(parent);
    s2d_color tint = s2d_rgba(1, 2, 3, 4);
    assert_ok(s2d_node_set_visible(parent, false) && s2d_node_set_color(parent, tint) &&
              s2d_node_set_opacity(parent, 0.3F) && s2d_node_set_blend(parent, S2D_BLEND_SCREEN) &&
              s2d_node_set_camera_mask(parent, 0x80000001U) && s2d_node_set_y_sort(parent, true));
    s2d_color color = s2d_node_get_color(parent);
    assert_memory_equal(&color, &tint, sizeof color);
    assert_near(s2d_node_get_opacity(parent), 0.3F, 0);
    assert_int_equal(s2d_node_get_blend(parent), S2D_BLEND_SCREEN);
    assert_int_equal(s2d_node_get_camera_mask(parent), 0x80000001U);
    assert_true(s2d_node_get_y_sort(parent) && !s2d_node_get_visible(parent));

    assert_true(s2d_node_get_visible(child));
    assert_near(s2d_node_get_opacity(child), 1, 0);
    assert_int_equal(s2d_node_get_color(child).r, 255);
    assert_int_equal(s2d_node_get_camera_mask(child), 0);

    assert_ok(s2d_node_set_opacity(child, -2));
    assert_near(s2d_node_get_opacity(child), 0, 0);
    assert_ok(s2d_node_set_opacity(child, 2));
    assert_near(s2d_node_get_opacity(child), 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(walks_follow_arrival_whatever_z_is),
        stage_test(raise_and_lower_change_the_order_of_arrival),
        stage_test(destroying_takes_the_subtree_and_nothing_else),
        stage_test(destroying_the_children_keeps_the_parent),
        stage_test(a_destroyed_nodes_handle_never_names_another),
        stage_test(handles_of_two_scenes_differ),
        stage_test(a_reparented_node_keeps_its_local_values_and_arrives_last),
        stage_test(cycles_and_foreign_parents_are_refused),
        stage_test(a_new_node_has_the_documented_defaults),
        stage_test(looks_read_back_as_the_nodes_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
