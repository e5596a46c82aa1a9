/* Picking, with no GL context. The window's y runs down, so world y 500 is window y 100. */
#include "support/stage.h"

#include <math.h>

#define assert_picks(s, x, y, desc, expected) assert_same_node(s2d_scene_pick((s)->scene, x, y, desc).node, expected)

static const s2d_node nothing = {0};
static const s2d_pick_desc by_alpha = {.min_alpha = 0.5F};

static s2d_color left_half(int x, int y) {
    (void)y;
    return x < 4 ? RED : CLEAR;
}

static s2d_node add_half_clear(const stage *s, float x, float y) {
    s2d_node sprite = add_sprite(s->root, texture_painted(s->assets, 8, 8, left_half, NULL), x, y);
    assert_ok(s2d_node_set_size(sprite, 100, 100));
    return sprite;
}

static void the_top_node_comes_first(void **state) {
    stage *s = *state;
    s2d_node top = add_box(s->root, 100, 500, 40, 40, RED), bottom = add_box(s->root, 100, 500, 80, 80, BLUE);
    assert_ok(s2d_node_set_z(top, 1));
    s2d_hit hits[2];
    assert_int_equal(s2d_camera_pick_all(s->camera, 110, 95, NULL, hits, 2), 2);
    assert_same_node(hits[0].node, top);
    assert_same_node(hits[1].node, bottom);
    assert_ptr_equal(hits[0].camera, s->camera);
    assert_point(hits[0].local, 30, 25, 1e-4);
    assert_int_equal(s2d_camera_pick_all(s->camera, 110, 95, NULL, NULL, 0), 2);
    assert_ok(s2d_node_set_visible(top, false));
    assert_same_node(s2d_camera_pick(s->camera, 110, 95, NULL).node, bottom);
    plant_error();
    assert_picks(s, 400, 300, NULL, nothing);
    assert_true(planted_error_remains());
}

static void an_edge_belongs_to_the_pixel_right_of_and_below_it(void **state) {
    stage *s = *state;
    s2d_node box = add_box(s->root, 150, 450, 100, 100, RED);
    assert_picks(s, 100, 100, NULL, box);
    assert_picks(s, 199, 199, NULL, box);
    assert_picks(s, 200, 150, NULL, nothing);
    assert_picks(s, 150, 200, NULL, nothing);
    for (int i = 0; i < 100; i++)
        assert_picks(s, 100 + i, 100 + i, NULL, box);
}

static void bars_hit_nothing_and_points_are_not_pixels(void **state) {
    stage *s = *state;
    s2d_node wide = add_box(s->root, 400, 300, 4000, 100, RED);
    assert_ok(s2d_scene_set_target(s->scene, 2000, 1200, 2));
    assert_picks(s, 99, 300, NULL, nothing);
    assert_picks(s, 900, 300, NULL, nothing);
    s2d_hit hit = s2d_scene_pick(s->scene, 100, 290, NULL);
    assert_same_node(hit.node, wide);
    assert_point(hit.local, 1600, 60, 1e-3);
}

static void a_repeat_gives_the_point_in_the_original(void **state) {
    stage *s = *state;
    s2d_node layer = add_node(s->root, 0, 0), box = add_box(layer, 20, 300, 40, 40, RED);
    assert_ok(s2d_node_set_repeat(layer, 100, 0) && s2d_node_set_parallax(layer, 0.5F, 1));
    assert_ok(s2d_camera_set_position(s->camera, 400 + 1000100, 300));
    s2d_hit hit = s2d_scene_pick(s->scene, 355, 300, NULL);
    assert_same_node(hit.node, box);
    assert_point(hit.local, 5, 20, 1e-3);
    assert_picks(s, 345, 300, NULL, nothing);
    assert_int_equal(s2d_scene_pick_rect(s->scene, (s2d_rect){0, 0, 800, 600}, NULL, NULL, 0), 1);
    assert_ok(s2d_node_set_repeat(layer, 1e-6F, 1e-6F));
    assert_picks(s, 345, 300, NULL, box);
}

static void an_interpolated_node_is_hit_where_it_is_drawn(void **state) {
    stage *s = *state;
    s2d_node box = add_box(s->root, 100, 300, 20, 20, RED);
    assert_ok(s2d_node_set_interpolated(box, true) && s2d_scene_begin_step(s->scene));
    assert_ok(s2d_node_set_position(box, 300, 300) && s2d_scene_set_step_fraction(s->scene, 0.5F));
    assert_picks(s, 200, 300, NULL, box);
    assert_picks(s, 300, 300, NULL, nothing);
}

static void alpha_is_tested_on_request(void **state) {
    stage *s = *state;
    s2d_node sprite = add_half_clear(s, 400, 300);
    assert_ok(s2d_node_set_opacity(sprite, 0.1F));
    for (uint32_t off = 0; off < 2; off++) {
        assert_ok(s2d_scene_set_disabled_optimizations(s->scene, off * S2D_OPTIMIZE_ALL));
        assert_ok(s2d_sprite_set_flip(sprite, false, false));
        assert_picks(s, 420, 300, NULL, sprite);
        assert_picks(s, 420, 300, &by_alpha, nothing);
        assert_picks(s, 380, 300, &by_alpha, sprite);
        assert_int_equal(s2d_scene_pick_rect(s->scene, (s2d_rect){402, 0, 300, 600}, &by_alpha, NULL, 0), 0);
        assert_int_equal(s2d_scene_pick_rect(s->scene, (s2d_rect){398, 0, 300, 600}, &by_alpha, NULL, 0), 1);
        assert_ok(s2d_sprite_set_flip(sprite, true, false));
        assert_picks(s, 420, 300, &by_alpha, sprite);
    }
}

static void what_has_faded_out_is_hit_only_on_request(void **state) {
    stage *s = *state;
    s2d_node menu = add_node(s->root, 0, 0), box = add_box(menu, 400, 300, 20, 20, RED);
    assert_ok(s2d_node_set_opacity(menu, 0));
    for (int grouped = 0; grouped < 2; grouped++) {
        assert_ok(s2d_node_set_grouped(menu, grouped));
        assert_picks(s, 400, 300, NULL, nothing);
        assert_picks(s, 400, 300, &(s2d_pick_desc){.include_transparent = true}, box);
    }
}

static void a_label_is_a_box_and_an_empty_cell_a_hole(void **state) {
    stage *s = *state;
    s2d_tileset *tiles = s2d_tileset_from_sheet(s->white, &(s2d_tile_sheet_desc){.tile_width = 8, .tile_height = 8});
    s2d_node layer = s2d_tile_layer_create(s->root, tiles, &(s2d_tile_grid){.columns = 4, .rows = 1});
    assert_ok(s2d_tile_layer_set_tile(layer, 2, 0, 1));
    s2d_hit hit = s2d_scene_pick(s->scene, 20, 596, &by_alpha);
    assert_same_node(hit.node, layer);
    assert_int_equal(s2d_tile_layer_point_to_cell(layer, hit.local.x, hit.local.y).column, 2);
    assert_picks(s, 12, 596, NULL, nothing);

    s2d_node label = s2d_label_create(s->root, "a       b", NULL);
    assert_ok(s2d_node_set_position(label, 400, 300));
    assert_picks(s, 400, 300, &by_alpha, label);
    assert_picks(s, 400, 340, NULL, nothing);
}

static void a_rectangle_meets_the_shape_and_not_its_bounds(void **state) {
    stage *s = *state;
    s2d_node diamond = add_box(s->root, 400, 300, 100, 100, RED);
    assert_ok(s2d_node_set_rotation(diamond, 45));
    s2d_hit hit;
    assert_int_equal(s2d_camera_pick_rect(s->camera, (s2d_rect){440, 340, 50, 50}, NULL, &hit, 1), 0);
    assert_int_equal(s2d_camera_pick_rect(s->camera, (s2d_rect){480, 380, -50, -50}, NULL, &hit, 1), 1);
    s2d_vec2 world = s2d_node_to_world(diamond, hit.local.x, hit.local.y);
    assert_true(world.x > 430 && world.y < 270);
    assert_ok(s2d_node_set_clip_rect(diamond, &(s2d_rect){0, 0, 10, 10}));
    assert_int_equal(s2d_camera_pick_rect(s->camera, (s2d_rect){400, 200, 200, 200}, NULL, &hit, 1), 0);
    assert_int_equal(s2d_camera_pick_rect(s->camera, (s2d_rect){200, 200, 200, 200}, NULL, &hit, 1), 1);
}

static void cameras_are_asked_from_the_top(void **state) {
    stage *s = *state;
    s2d_node world = add_box(s->root, 400, 300, 800, 600, RED), button = add_box(s->root, 50, 50, 20, 20, BLUE);
    s2d_camera *hud = s2d_camera_create(s->scene, &(s2d_camera_desc){.mask = 2, .viewport = {0, 0, 0.5F, 1}});
    assert_ok(s2d_node_set_camera_mask(button, 2) && s2d_node_set_z(button, -1));
    assert_ok(s2d_scene_set_target(s->scene, 800, 600, 1));
    assert_ptr_equal(s2d_scene_pick(s->scene, 50, 550, NULL).camera, hud);
    assert_int_equal(s2d_scene_pick_all(s->scene, 50, 550, NULL, NULL, 0), 2);
    assert_ok(s2d_camera_set_background(hud, BLACK));
    assert_picks(s, 200, 200, NULL, nothing);
    assert_picks(s, 400, 200, NULL, world);
    assert_ok(s2d_camera_set_enabled(hud, false));
    assert_picks(s, 50, 550, NULL, world);
    assert_same_node(s2d_camera_pick(hud, 50, 550, NULL).node, button);
    assert_ok(s2d_camera_set_enabled(hud, true));
    assert_ok(s2d_camera_set_render_target(hud, s2d_texture_create_render_target(s->assets, 800, 600, NULL)));
    assert_picks(s, 50, 550, NULL, world);
}

static bool is_named(void *name, s2d_node node) {
    s2d_node_destroy(node);
    return s2d_node_get_name(node)[0] == *(const char *)name;
}

static void a_pick_can_be_narrowed(void **state) {
    stage *s = *state;
    s2d_node menu = add_node(s->root, 0, 0), button = add_box(menu, 400, 300, 20, 20, RED);
    s2d_node cursor = add_box(s->root, 400, 300, 20, 20, BLUE);
    assert_ok(s2d_node_set_name(button, "b"));
    assert_picks(s, 400, 300, &(s2d_pick_desc){.within = menu}, button);
    s2d_pick_desc named = {.accept = is_named, .user = "b"};
    assert_picks(s, 400, 300, &named, button);
    assert_true(s2d_node_is_valid(cursor));
}

static void the_cost_does_not_grow_with_the_level(void **state) {
    stage *s = *state;
    for (int i = 0; i < 20000; i++)
        add_sprite(s->root, s->white, (float)i * 50, 300);
    assert_int_equal(s2d_scene_pick_all(s->scene, 100, 300, NULL, NULL, 0), 1);
    uint64_t before = s2d_scene_get_stats(s->scene).cull_tests;
    size_t requests = s->heap.requests;
    assert_int_equal(s2d_scene_pick_all(s->scene, 150, 300, NULL, NULL, 0), 1);
    assert_int_equal(s2d_scene_get_stats(s->scene).cull_tests, before);
    assert_int_equal(s->heap.requests, requests);
    assert_ok(s2d_camera_set_position(s->camera, 500400, 300));
    assert_int_equal(s2d_scene_pick_all(s->scene, 150, 300, NULL, NULL, 0), 1);
    assert_in_range(s2d_scene_get_stats(s->scene).cull_tests - before, 1, 300);
}

static void bad_input_is_refused(void **state) {
    stage *s = *state;
    s2d_node gone = add_box(s->root, 400, 300, 20, 20, RED);
    s2d_node_destroy(gone);
    assert_refused(s2d_scene_pick(s->scene, NAN, 0, NULL).camera);
    assert_refused(s2d_camera_pick_rect(s->camera, (s2d_rect){0, 0, INFINITY, 1}, NULL, NULL, 0));
    assert_refused(s2d_camera_pick(s->camera, 0, 0, &(s2d_pick_desc){.min_alpha = 128}).camera);
    assert_refused(s2d_scene_pick_all(s->scene, 0, 0, &(s2d_pick_desc){.within = gone}, NULL, 0));
    add_box(s->root, 400, 300, 20, 20, RED);
    assert_int_equal(s2d_scene_pick_all(s->scene, 400, 300, NULL, NULL, 1), 0);
    assert_null(s2d_scene_pick(NULL, 0, 0, NULL).camera);
    assert_null(s2d_camera_pick(NULL, 0, 0, NULL).camera);
    assert_int_equal(s2d_scene_pick_rect(s->scene, (s2d_rect){-1e38F, -1e38F, 3e38F, 3e38F}, NULL, NULL, 0), 1);
}

static void a_failed_allocation_loses_nothing(void **state) {
    stage *s = *state;
    s2d_node label = s2d_label_create(s->root, "Start", NULL);
    assert_ok(s2d_node_set_position(label, 400, 300));
    s2d_hit hit = {0};
    for (size_t later = 1; !hit.camera; later++) {
        s->heap.fail_at = s->heap.requests + later;
        hit = s2d_scene_pick(s->scene, 400, 300, NULL);
        if (!hit.camera)
            assert_error_has("memory");
        assert_true(later < 200);
    }
    s->heap.fail_at = 0;
    assert_true(s->heap.refusals > 0);
    assert_same_node(hit.node, label);
}

static void a_rectangle_of_a_million_million_pixels_is_only_sampled(void **state) {
    stage *s = *state;
    const s2d_rect all = {0, 0, 1e6F, 1e6F};
    const s2d_pick_desc desc = {.min_alpha = 0.5F};
    assert_ok(s2d_scene_set_target(s->scene, 1000000, 1000000, 1));
    const s2d_node box = add_box(s->root, 400, 300, 800, 600, CLEAR);
    assert_int_equal(s2d_scene_pick_rect(s->scene, all, &desc, NULL, 0), 0);
    const s2d_color one_corner[64] = {[63] = {9, 9, 9, 255}};
    assert_ok(s2d_sprite_set_frame(box, s2d_texture_get_frame(s2d_texture_create(s->assets, 8, 8, one_corner, NULL))));
    assert_int_equal(s2d_scene_pick_rect(s->scene, all, &desc, NULL, 0), 1);
}

static void overlapping_repeats_are_picked_through_a_gap_in_their_clip(void **state) {
    stage *s = *state;
    const s2d_node clipped = s2d_node_create(s->root), repeated = s2d_node_create(clipped);
    const s2d_node sprite = add_box(repeated, 0, 0, 100, 100, RED), cover = add_box(s->root, 100, 500, 200, 200, BLUE);
    assert_ok(s2d_node_set_repeat(repeated, 10, 10) && s2d_node_set_clip_mask(clipped, cover, true));
    assert_ok(s2d_node_set_visible(cover, false));
    s2d_hit hit = {0};
    assert_int_equal(s2d_camera_pick_rect(s->camera, (s2d_rect){1, 1, 198, 198}, NULL, &hit, 1), 0);
    const s2d_rect with_a_gap[] = {{1, 1, 200, 198}, {1, 1, 198, 200}};
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(s2d_camera_pick_rect(s->camera, with_a_gap[i], NULL, &hit, 1), 1);
        assert_same_node(hit.node, sprite);
    }
}

/* Each repeat covers a 255th of what those before it have left. */
static void only_1024_piled_up_repeats_of_a_mask_count(void **state) {
    stage *s = *state;
    const s2d_node box = add_box(s->root, 400, 300, 20, 20, RED), mask = s2d_node_create(s->root);
    add_box(mask, 0, 0, 100, 100, (s2d_color){255, 255, 255, 1});
    assert_ok(s2d_node_set_clip_mask(box, mask, false) && s2d_node_set_visible(mask, false));
    static const struct {
        float period;
        int counted;
    } cases[] = {{5, 20 * 20}, {2, 1024}, {0.5F, 1024}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_ok(s2d_node_set_repeat(mask, cases[i].period, cases[i].period));
        const float covered = 1 - powf(254.0F / 255, (float)cases[i].counted);
        assert_picks(s, 400.25F, 300.25F, &(s2d_pick_desc){.min_alpha = covered - 3e-5F}, box);
        assert_picks(s, 400.25F, 300.25F, &(s2d_pick_desc){.min_alpha = covered + 3e-5F}, nothing);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(the_top_node_comes_first),
        stage_test(an_edge_belongs_to_the_pixel_right_of_and_below_it),
        stage_test(bars_hit_nothing_and_points_are_not_pixels),
        stage_test(a_repeat_gives_the_point_in_the_original),
        stage_test(an_interpolated_node_is_hit_where_it_is_drawn),
        stage_test(alpha_is_tested_on_request),
        stage_test(what_has_faded_out_is_hit_only_on_request),
        stage_test(a_label_is_a_box_and_an_empty_cell_a_hole),
        stage_test(a_rectangle_meets_the_shape_and_not_its_bounds),
        stage_test(cameras_are_asked_from_the_top),
        stage_test(a_pick_can_be_narrowed),
        stage_test(the_cost_does_not_grow_with_the_level),
        stage_test(bad_input_is_refused),
        stage_test(a_failed_allocation_loses_nothing),
        stage_test(overlapping_repeats_are_picked_through_a_gap_in_their_clip),
        stage_test(only_1024_piled_up_repeats_of_a_mask_count),
        stage_test(a_rectangle_of_a_million_million_pixels_is_only_sampled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
