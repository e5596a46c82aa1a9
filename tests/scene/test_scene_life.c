/* Making, clearing and destroying scenes, and what they share. */
#include "support/stage.h"

#include <string.h>

static void a_default_scene_has_a_root_a_camera_and_a_store(void **state) {
    (void)state;
    s2d_scene *scene = s2d_scene_create(NULL);
    assert_true(s2d_node_is_valid(s2d_scene_root(scene)));
    assert_non_null(s2d_scene_camera(scene));
    assert_non_null(s2d_scene_assets(scene));
    assert_int_equal(s2d_scene_get_stats(scene).nodes, 1);
    assert_int_equal(s2d_scene_get_target(scene).width, 0);
    assert_int_equal(s2d_scene_get_target(scene).height, 0);
    assert_int_equal(s2d_scene_get_disabled_optimizations(scene), 0);
    s2d_scene_destroy(scene);
    s2d_scene_destroy(NULL);
}

static void the_root_cannot_be_destroyed_or_given_a_parent(void **state) {
    stage *s = *state;
    s2d_node child = s2d_node_create(s->root);
    assert_refused((s2d_node_destroy(s->root), false));
    assert_refused(s2d_node_set_parent(s->root, child));
    assert_true(s2d_node_is_valid(s->root));
    assert_true(s2d_node_is_valid(child));
}

static void clearing_leaves_the_root_and_cameras_and_ends_old_handles(void **state) {
    stage *s = *state;
    s2d_camera *second = s2d_camera_create(s->scene, &(s2d_camera_desc){.width = 800, .height = 600});
    s2d_node old[100];
    for (int i = 0; i < 100; i++)
        old[i] = add_sprite(i % 3 ? old[i - 1] : s->root, s->white, 9, 9);
    assert_int_equal(count_visible(second), 100);

    s2d_scene_clear(s->scene);
    assert_int_equal(s2d_scene_get_stats(s->scene).nodes, 1);
    assert_same_node(s2d_scene_root(s->scene), s->root);
    assert_null_node(s2d_node_get_first_child(s->root));
    assert_int_equal(count_visible(second), 0);
    for (int i = 0; i < 200; i++)
        add_sprite(s->root, s->white, 1, 1);
    for (int i = 0; i < 100; i++)
        assert_false(s2d_node_is_valid(old[i]));
    assert_int_equal(count_visible(second), 200);
}

static void changing_level_again_and_again_does_not_grow(void **state) {
    stage *s = *state;
    size_t early = 0;
    for (int level = 0; level < 40; level++) {
        s2d_node layer = s2d_batch_create(s->root);
        for (int i = 0; i < 500; i++)
            assert_ok(s2d_node_set_name(add_sprite(layer, s->white, (float)i * 5, 9), "tile"));
        count_visible(s->camera);
        s2d_scene_clear(s->scene);
        early = level == 9 ? s->heap.peak_bytes : early;
    }
    assert_int_equal(s->heap.peak_bytes, early);
}

static void a_store_may_be_destroyed_before_its_scenes(void **state) {
    stage *s = *state;
    s2d_scene *other = s2d_scene_create(&(s2d_scene_desc){.assets = s->assets});
    assert_ptr_equal(s2d_scene_assets(other), s->assets);
    add_sprite(s->root, s->white, 0, 0);
    s2d_assets_destroy(s->assets);
    s2d_scene_destroy(s->scene);
    s->assets = NULL;
    s->scene = NULL;
    assert_point(s2d_node_get_size(add_sprite(s2d_scene_root(other), s->white, 0, 0)), 8, 8, 0);
    s2d_scene_destroy(other);
}

static void a_scenes_own_store_lives_on_for_a_scene_that_borrowed_it(void **state) {
    (void)state;
    s2d_scene *first = s2d_scene_create(NULL);
    s2d_texture *texture = texture_solid(s2d_scene_assets(first), 4, 6, RED);
    s2d_scene *second = s2d_scene_create(&(s2d_scene_desc){.assets = s2d_scene_assets(first)});
    s2d_scene_destroy(first);
    assert_point(s2d_node_get_size(add_sprite(s2d_scene_root(second), texture, 0, 0)), 4, 6, 0);
    s2d_scene_destroy(second);
}

static void another_stores_assets_are_refused(void **state) {
    stage *s = *state;
    s2d_assets *other = s2d_assets_create(NULL);
    s2d_texture *foreign = texture_solid(other, 4, 4, RED);
    s2d_node sprite = add_sprite(s->root, s->white, 0, 0);
    assert_refused(s2d_sprite_from_texture(s->root, foreign).scene);
    assert_refused(s2d_sprite_create(s->root, s2d_texture_get_frame(foreign)).scene);
    assert_refused(s2d_sprite_set_frame(sprite, s2d_texture_get_frame(foreign)));
    assert_error_has("store");
    assert_ptr_equal(s2d_sprite_get_frame(sprite), s2d_texture_get_frame(s->white));
    assert_int_equal(s2d_scene_get_stats(s->scene).nodes, 2);
    s2d_assets_destroy(other);
}

static void teleport_the_root(void *scene) {
    assert_ok(s2d_node_teleport(s2d_scene_root(scene), 1, 2));
    assert_true(s2d_node_get_interpolated(s2d_scene_root(scene)));
}

static void the_root_is_whole_until_its_callback_and_actions_have_ended(void **state) {
    (void)state;
    s2d_scene *scene = s2d_scene_create(NULL);
    const s2d_node root = s2d_scene_root(scene);
    assert_ok(s2d_node_set_interpolated(root, true));
    assert_ok(s2d_node_set_user_data(root, scene, teleport_the_root));
    s2d_action_run(root, s2d_blink(1, 1));
    s2d_scene_update(scene, 0.25F);
    assert_false(s2d_node_get_visible(root)); /* so the end of the blink shows it again */
    s2d_scene_destroy(scene);
}

static void reading_stats_does_no_work(void **state) {
    stage *s = *state;
    s2d_scene_stats before = s2d_scene_get_stats(s->scene);
    add_sprite(s->root, s->white, 5, 5);
    s2d_scene_stats after = s2d_scene_get_stats(s->scene);
    assert_int_equal(after.nodes, 2);
    assert_int_equal(after.transforms_computed, before.transforms_computed);
    assert_int_equal(after.quads_built, before.quads_built);
    count_visible(s->camera);
    assert_true(s2d_scene_get_stats(s->scene).transforms_computed > before.transforms_computed);
}

static void the_target_and_the_optimizations_read_back(void **state) {
    stage *s = *state;
    assert_ok(s2d_scene_set_target(s->scene, 1600, 1200, 2));
    s2d_target target = s2d_scene_get_target(s->scene);
    assert_int_equal(target.width, 1600);
    assert_int_equal(target.height, 1200);
    assert_near(target.pixel_ratio, 2, 0);

    assert_non_null(strstr("avx2 sse2 neon scalar", s2d_scene_get_instruction_set(s->scene)));
    assert_ok(s2d_scene_set_disabled_optimizations(s->scene, S2D_OPTIMIZE_VECTORS | S2D_OPTIMIZE_CULLING));
    assert_int_equal(s2d_scene_get_disabled_optimizations(s->scene), S2D_OPTIMIZE_VECTORS | S2D_OPTIMIZE_CULLING);
    assert_string_equal(s2d_scene_get_instruction_set(s->scene), "scalar");
    assert_ok(s2d_scene_set_disabled_optimizations(s->scene, S2D_OPTIMIZE_BATCHING));
    assert_int_equal(s2d_scene_get_disabled_optimizations(s->scene), S2D_OPTIMIZE_BATCHING);
#if defined(__x86_64__)
    assert_string_not_equal(s2d_scene_get_instruction_set(s->scene), "scalar");
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_default_scene_has_a_root_a_camera_and_a_store),
        stage_test(the_root_cannot_be_destroyed_or_given_a_parent),
        stage_test(clearing_leaves_the_root_and_cameras_and_ends_old_handles),
        stage_test(changing_level_again_and_again_does_not_grow),
        stage_test(a_store_may_be_destroyed_before_its_scenes),
        cmocka_unit_test(a_scenes_own_store_lives_on_for_a_scene_that_borrowed_it),
        stage_test(another_stores_assets_are_refused),
        cmocka_unit_test(the_root_is_whole_until_its_callback_and_actions_have_ended),
        stage_test(reading_stats_does_no_work),
        stage_test(the_target_and_the_optimizations_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
