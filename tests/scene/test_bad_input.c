/* Bad input fails, names the call, and changes nothing. */
#include "support/stage.h"

#include <math.h>

#define PAIR(property)                                                                                                 \
    { "s2d_node_set_" #property, s2d_node_set_##property, s2d_node_get_##property }

static const struct {
    const char *name;
    bool (*set)(s2d_node, float, float);
    s2d_vec2 (*get)(s2d_node);
} pairs[] = {PAIR(position), PAIR(size),     PAIR(anchor),          PAIR(rotation_xy),         PAIR(scale),
             PAIR(skew),     PAIR(parallax), PAIR(parallax_origin), PAIR(parallax_view_point), PAIR(repeat)};
enum { PAIRS = sizeof pairs / sizeof pairs[0] };

static const float not_finite[] = {NAN, INFINITY, -INFINITY};

/* Its place is taken by a living sprite. */
static s2d_node stale_sprite(stage *s) {
    s2d_node sprite = add_sprite(s->root, s->white, 1, 2);
    s2d_node_destroy(sprite);
    add_sprite(s->root, s->white, 1, 2);
    return sprite;
}

static void values_that_are_not_finite_are_refused(void **state) {
    stage *s = *state;
    s2d_node node = add_sprite(s->root, s->white, 0, 0);
    for (int i = 0; i < 3; i++) {
        float bad = not_finite[i];
        for (int p = 0; p < PAIRS; p++) {
            assert_ok(pairs[p].set(node, 3, 4));
            assert_false(pairs[p].set(node, bad, 5) || pairs[p].set(node, 5, bad));
            assert_error_has(pairs[p].name);
            assert_point(pairs[p].get(node), 3, 4, 0);
        }
        s2d_affine before = s2d_node_get_local_transform(node);
        s2d_vec2 point;
        assert_refused(s2d_node_set_rotation(node, bad));
        assert_refused(s2d_node_set_opacity(node, bad));
        assert_refused(s2d_node_set_additional_transform(node, &(s2d_affine){1, 0, 0, 1, 0, bad}));
        assert_refused(s2d_node_to_world(node, bad, 0).x != 0);
        assert_refused(s2d_node_from_world(node, 0, bad, &point));
        assert_refused((s2d_scene_update(s->scene, bad), false));
        assert_refused(s2d_scene_set_target(s->scene, 10, 10, bad));
        assert_refused(s2d_scene_create(&(s2d_scene_desc){.width = bad}));
        assert_affine(s2d_node_get_local_transform(node), before, 0);
        assert_near(s2d_node_get_opacity(node), 1, 0);
    }
}

static void values_out_of_range_are_refused(void **state) {
    stage *s = *state;
    s2d_node node = s2d_node_create(s->root);
    assert_refused(s2d_node_set_size(node, -1, 1));
    assert_refused(s2d_node_set_skew(node, 90, 0));
    assert_refused(s2d_node_set_skew(node, 0, -270));
    assert_refused(s2d_node_set_repeat(node, -1, 0));
    assert_refused(s2d_node_set_blend(node, (s2d_blend)99));
    assert_refused(s2d_scene_set_target(s->scene, -1, 10, 1));
    assert_refused(s2d_scene_set_target(s->scene, 10, 10, -1));
    assert_refused(s2d_scene_create(&(s2d_scene_desc){.width = -1, .height = 1}));
    assert_affine(s2d_node_get_local_transform(node), s2d_affine_identity(), 0);
    assert_int_equal(s2d_scene_get_target(s->scene).width, 0);
}

static void setters_refuse_a_stale_node(void **state) {
    stage *s = *state;
    s2d_node stale = stale_sprite(s);
    for (int p = 0; p < PAIRS; p++) {
        assert_false(pairs[p].set(stale, 3, 4));
        assert_error_has(pairs[p].name);
    }
    assert_refused(s2d_node_set_ignore_anchor(stale, true));
    assert_refused(s2d_node_set_rotation(stale, 1));
    assert_refused(s2d_node_set_additional_transform(stale, NULL));
    assert_refused(s2d_node_set_sibling_positions(stale, &(s2d_vec2){0}, 1));
    assert_refused(s2d_node_set_sibling_rotations(stale, &(float){0}, 1));
    assert_refused(s2d_node_set_name(stale, "name"));
    assert_refused(s2d_node_set_user_data(stale, s, NULL));
    assert_refused(s2d_node_set_z(stale, 1));
    assert_refused(s2d_node_raise(stale));
    assert_refused(s2d_node_lower(stale));
    assert_refused(s2d_node_set_y_sort(stale, true));
    assert_refused(s2d_node_set_visible(stale, false));
    assert_refused(s2d_node_set_color(stale, RED));
    assert_refused(s2d_node_set_opacity(stale, 0));
    assert_refused(s2d_node_set_blend(stale, S2D_BLEND_SCREEN));
    assert_refused(s2d_node_set_camera_mask(stale, 2));
    assert_refused(s2d_node_invalidate(stale));
    assert_refused(s2d_node_set_updating(stale, true));
    assert_refused(s2d_sprite_set_flip(stale, true, true));
    assert_refused(s2d_sprite_set_frame(stale, s2d_texture_get_frame(s->white)));
    assert_rect(s2d_node_get_subtree_bounds(s->root), -3, -2, 8, 8, 0);
}

static void the_tree_refuses_a_stale_node(void **state) {
    static const s2d_kind kind = {.name = "empty"};
    stage *s = *state;
    s2d_node stale = stale_sprite(s), living = s2d_node_get_first_child(s->root);
    assert_refused(s2d_node_create(stale).scene);
    assert_refused(s2d_batch_create(stale).scene);
    assert_refused(s2d_node_create_kind(stale, &kind, NULL).scene);
    assert_refused(s2d_sprite_create(stale, s2d_texture_get_frame(s->white)).scene);
    assert_refused(s2d_sprite_from_texture(stale, s->white).scene);
    assert_refused(s2d_sprite_load(stale, "tiny.png").scene);
    assert_refused(s2d_node_clone(stale, s->root).scene);
    assert_refused(s2d_node_clone(living, stale).scene);
    assert_refused(s2d_node_set_parent(stale, s->root));
    assert_refused(s2d_node_set_parent(living, stale));
    assert_refused(s2d_node_set_parent_in_place(living, stale));
    assert_refused((s2d_node_destroy(stale), false));
    assert_visible(s->camera, living);
    assert_int_equal(s2d_scene_get_stats(s->scene).nodes, 2);
}

static void getters_of_a_stale_node_give_zero_or_the_identity(void **state) {
    stage *s = *state;
    s2d_node stale = stale_sprite(s);
    for (int p = 0; p < PAIRS; p++) {
        plant_error();
        assert_point(pairs[p].get(stale), 0, 0, 0);
        assert_error_has(pairs[p].name + sizeof "s2d_node_set");
    }
    assert_affine(s2d_node_get_local_transform(stale), s2d_affine_identity(), 0);
    assert_affine(s2d_node_get_world_transform(stale), s2d_affine_identity(), 0);
    assert_affine(s2d_node_get_additional_transform(stale), s2d_affine_identity(), 0);
    assert_refused(s2d_node_get_parent(stale).scene);
    assert_refused(s2d_node_get_first_child(stale).scene);
    assert_refused(s2d_node_get_last_child(stale).scene);
    assert_refused(s2d_node_get_next_sibling(stale).scene);
    assert_refused(s2d_node_get_previous_sibling(stale).scene);
    assert_refused(s2d_node_count_children(stale));
    assert_refused(s2d_node_find(stale, "/").scene);
    assert_refused(*s2d_node_get_name(stale));
    assert_refused(s2d_node_get_user_data(stale));
    assert_refused(s2d_node_get_z(stale));
    assert_refused(s2d_node_get_y_sort(stale));
    assert_refused(s2d_node_get_visible(stale));
    assert_refused(s2d_node_get_color(stale).a);
    assert_refused(s2d_node_get_opacity(stale) != 0);
    assert_refused(s2d_node_get_blend(stale));
    assert_refused(s2d_node_get_camera_mask(stale));
    assert_refused(s2d_node_get_ignore_anchor(stale));
    assert_refused(s2d_node_get_rotation(stale) != 0);
    assert_refused(s2d_node_get_local_bounds(stale).w != 0);
    assert_refused(s2d_node_get_world_bounds(stale).w != 0);
    assert_refused(s2d_node_get_subtree_bounds(stale).w != 0);
    assert_refused(s2d_node_to_world(stale, 1, 1).x != 0);
    assert_refused(s2d_node_from_world(stale, 1, 1, &(s2d_vec2){0}));
    assert_refused(s2d_node_get_kind(stale));
    assert_refused(s2d_node_get_updating(stale));
    assert_refused(s2d_sprite_get_frame(stale));
    assert_refused(s2d_sprite_get_quad(stale, &(s2d_quad){0}));
    assert_refused(s2d_camera_node_to_view(s->camera, stale, 1, 1).x != 0);
    assert_refused(s2d_camera_view_to_node(s->camera, stale, 1, 1, &(s2d_vec2){0}));
}

static void handles_that_were_never_given_out_are_stale(void **state) {
    stage *s = *state;
    s2d_node_destroy(s2d_node_create(s->root));
    for (uint32_t index = 0; index < 200; index++) {
        for (uint32_t generation = 0; generation < 5; generation++) {
            s2d_node guess = {s->scene, index, generation};
            assert_int_equal(s2d_node_is_valid(guess), s2d_node_equal(guess, s->root));
        }
    }
    assert_refused(s2d_node_set_position((s2d_node){s->scene, UINT32_MAX, 1}, 0, 0));
}

static void null_fails_but_keeps_the_earlier_error(void **state) {
    stage *s = *state;
    const s2d_node none = {0};
    plant_error();
    for (int p = 0; p < PAIRS; p++) {
        assert_false(pairs[p].set(none, 1, 1));
        assert_point(pairs[p].get(none), 0, 0, 0);
    }
    s2d_node_destroy(none);
    s2d_scene_clear(NULL);
    s2d_scene_update(NULL, 1);
    assert_null_node(s2d_scene_root(NULL));
    assert_null_node(s2d_node_clone(none, s->root));
    assert_null_node(s2d_sprite_load(none, "tiny.png"));
    assert_null_node(s2d_sprite_load(s->root, NULL));
    assert_false(s2d_scene_assets(NULL) || s2d_scene_camera(NULL) || s2d_camera_create(NULL, NULL));
    assert_false(s2d_scene_get_stats(NULL).nodes || s2d_scene_get_target(NULL).width);
    assert_false(s2d_scene_set_target(NULL, 1, 1, 1) || s2d_scene_set_disabled_optimizations(NULL, 0));
    assert_false(s2d_node_set_parent(s2d_node_create(s->root), none));
    assert_false(s2d_sprite_set_frame(add_sprite(s->root, s->white, 0, 0), NULL));
    assert_true(planted_error_remains());
    assert_false(s2d_node_from_world(s->root, 0, 0, NULL));
    assert_false(s2d_sprite_get_quad(add_sprite(s->root, s->white, 0, 0), NULL));
}

static void finite_values_that_overflow_do_not_hide_other_nodes(void **state) {
    stage *s = *state;
    s2d_node huge = add_sprite(s->root, s->white, 3e38F, -3e38F);
    assert_ok(s2d_node_set_scale(huge, 3e38F, 3e38F) && s2d_node_set_rotation(huge, 45));
    assert_ok(s2d_node_set_scale(add_sprite(huge, s->white, 3e38F, 3e38F), 3e38F, -3e38F));
    s2d_node plain = add_sprite(s->root, s->white, 400, 300);
    for (int frame = 0; frame < 100; frame++) {
        s2d_node listed[3];
        size_t count = s2d_camera_list_visible(s->camera, listed, 3);
        assert_in_range(count, 1, 3);
        assert_same_node(listed[count - 1], plain);
        s2d_scene_update(s->scene, 0.01F);
    }
}

static void a_damaged_image_is_named_and_adds_no_node(void **state) {
    stage *s = *state;
    memory_files_add(&s->files, "art/cut.png", tiny_png, tiny_png_size / 2);
    memory_files_add_text(&s->files, "art/text.png", "not a picture");
    memory_files_add_text(&s->files, "art/empty.png", "");
    for (size_t i = 1; i < s->files.count; i++) {
        assert_null_node(s2d_sprite_load(s->root, s->files.files[i].path));
        assert_error_has(s->files.files[i].path);
    }
    assert_int_equal(s2d_scene_get_stats(s->scene).nodes, 1);
    assert_int_equal(s2d_assets_get_stats(s->assets).textures, 1);
}

static void bad_scene_settings_are_refused(void **state) {
    stage *s = *state;
    assert_refused((s2d_scene_update(s->scene, -1), false));
    assert_refused(s2d_scene_set_disabled_optimizations(s->scene, S2D_OPTIMIZE_ALL + 1));
    assert_refused(s2d_node_set_updating(s->root, true));
}

static s2d_rect given_bounds(s2d_node node, const void *data) {
    (void)node;
    return *(const s2d_rect *)data;
}

static void emit_nothing(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)node;
    (void)data;
    (void)geometry;
}

static void a_kinds_nan_bounds_are_logged_and_endless_ones_are_always_in_view(void **state) {
    stage *s = *state;
    static const s2d_kind kind = {"odd", sizeof(s2d_rect), .bounds = given_bounds, .emit = emit_nothing};
    s2d_node_create_kind(s->root, &kind, &(s2d_rect){NAN, 0, 9, 9});
    s2d_node endless = s2d_node_create_kind(s->root, &kind, &(s2d_rect){-INFINITY, -INFINITY, INFINITY, INFINITY});
    assert_ok(s2d_node_set_rotation(endless, 30));
    for (int frame = 0; frame < 40; frame++) {
        assert_ok(s2d_camera_set_position(s->camera, 1e6F * (float)frame, 1e9F));
        assert_visible(s->camera, endless);
    }
    assert_int_equal(s->log.counts[S2D_LOG_ERROR], 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(values_that_are_not_finite_are_refused),
        stage_test(values_out_of_range_are_refused),
        stage_test(setters_refuse_a_stale_node),
        stage_test(the_tree_refuses_a_stale_node),
        stage_test(getters_of_a_stale_node_give_zero_or_the_identity),
        stage_test(handles_that_were_never_given_out_are_stale),
        stage_test(null_fails_but_keeps_the_earlier_error),
        stage_test(finite_values_that_overflow_do_not_hide_other_nodes),
        stage_test(a_damaged_image_is_named_and_adds_no_node),
        stage_test(bad_scene_settings_are_refused),
        stage_test(a_kinds_nan_bounds_are_logged_and_endless_ones_are_always_in_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
