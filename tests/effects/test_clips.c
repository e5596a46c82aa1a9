#include "effects/tilted.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static s2d_node add_clip(s2d_node parent, s2d_rect rect) {
    s2d_node clip = s2d_node_create(parent);
    assert_ok(s2d_node_set_clip_rect(clip, &rect));
    return clip;
}

static s2d_node add_hidden_box(s2d_node parent, float x, float y, float width, float height, uint8_t alpha) {
    s2d_node mask = add_box(parent, x, y, width, height, s2d_rgba(9, 9, 9, alpha));
    assert_ok(s2d_node_set_visible(mask, false));
    return mask;
}

static void a_rectangle_clips_its_subtree_and_nothing_else(void **state) {
    stage *s = *state;
    s2d_node parent = tilt(s);
    add_box(parent, -80, 0, 20, 20, BLUE);
    s2d_node clip = add_clip(parent, (s2d_rect){-40, -30, 80, 60});
    add_box(s2d_batch_create(clip), 0, 0, 300, 300, RED);
    add_box(parent, 80, 0, 20, 20, GREEN);
    assert_shows(s, parent, 37, 27, RED, 0);
    assert_shows(s, parent, 43, 27, BLACK, 0);
    assert_shows(s, parent, -37, -33, BLACK, 0);
    assert_shows(s, parent, -80, 0, BLUE, 0);
    assert_shows(s, parent, 80, 0, GREEN, 0);
    assert_same_unoptimized(s);
    assert_ok(s2d_node_set_clip_rect(clip, NULL));
    assert_shows(s, parent, 43, 27, RED, 0);
}

static void a_turned_rectangle_may_be_of_any_size(void **state) {
    stage *s = *state;
    s2d_node parent = tilt(s);
    add_box(add_clip(parent, (s2d_rect){0, -1e30F, 1e30F, 2e30F}), 0, 0, 300, 300, RED);
    add_box(add_clip(parent, (s2d_rect){1e30F, 1e30F, 1e30F, 1e30F}), 0, 0, 300, 300, BLUE);
    assert_shows(s, parent, 3, 27, RED, 0);
    assert_shows(s, parent, -3, 27, BLACK, 0);
}

static void a_clip_covers_the_pixels_of_a_sprite_in_its_place_at_any_pixel_ratio(void **state) {
    stage *s = *state;
    s2d_node holder = add_node(s->root, 400, 300);
    /* One edge falls exactly on pixels' middles. softpipe has no subpixel grid, so its rounding decides such a tie. */
    const char *driver = getenv("GALLIUM_DRIVER");
    const float off_tie = driver && strcmp(driver, "softpipe") == 0 ? 0.02F : 0;
    s2d_node model = add_box(holder, 0.3F, 0.7F + off_tie, 201, 103, RED);
    s2d_node clip = add_clip(holder, (s2d_rect){-100.2F, -50.8F + off_tie, 201, 103});
    add_box(clip, 0, 0, 900, 900, RED);
    const s2d_target targets[] = {{1600, 1200, 2}, {1000, 750, 1.25F}, {700, 200, 1}};
    for (int i = 0; i < 6; i++) {
        s2d_target target = targets[i % 3];
        assert_ok(s2d_scene_set_target(s->scene, target.width, target.height, target.pixel_ratio));
        assert_ok(s2d_node_set_rotation(holder, i < 3 ? 90 : 33));
        s2d_image *pictures[2];
        for (int clipped = 0; clipped < 2; clipped++) {
            assert_ok(s2d_node_set_visible(model, !clipped) && s2d_node_set_visible(clip, clipped));
            pictures[clipped] = picture_draw(s->scene, target.width, target.height, BLACK);
        }
        assert_same_picture(pictures[1], pictures[0], 0);
        s2d_vec2 mouse = s2d_camera_world_to_window(s->camera, 400, 300);
        assert_pixel(pictures[1], (int)(mouse.x * target.pixel_ratio), (int)(mouse.y * target.pixel_ratio), RED, 0);
        s2d_image_destroy(pictures[0]);
        s2d_image_destroy(pictures[1]);
    }
}

static void a_mask_multiplies_by_its_alpha_and_may_be_inverted(void **state) {
    stage *s = *state;
    s2d_node parent = tilt(s);
    s2d_node content = add_box(parent, 0, 0, 200, 200, RED);
    s2d_node mask = add_hidden_box(parent, 20, 0, 40, 40, 64);
    assert_ok(s2d_node_set_clip_mask(content, mask, false));
    assert_shows(s, parent, 20, 0, s2d_rgb(64, 0, 0), 1);
    assert_shows(s, parent, -20, 0, BLACK, 0);
    assert_ok(s2d_node_set_clip_mask(content, mask, true) && s2d_node_set_position(mask, -20, 0));
    assert_true(s2d_node_get_clip_inverted(content));
    assert_shows(s, parent, -20, 0, s2d_rgb(191, 0, 0), 1);
    assert_shows(s, parent, 20, 0, RED, 0);
    assert_same_unoptimized(s);
    s2d_node_destroy(mask);
    assert_null_node(s2d_node_get_clip_mask(content));
    assert_shows(s, parent, -20, 0, RED, 0);
}

static void emit_triangle(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)node, (void)data;
    const s2d_vertex corners[] = {{{0, 0}, .color = WHITE}, {{60, 0}, .color = WHITE}, {{0, 60}, .color = WHITE}};
    s2d_geometry_add_triangles(geometry, NULL, corners, 3);
}

static void any_kind_can_be_a_mask_hidden_or_not(void **state) {
    static const s2d_kind triangle = {.name = "triangle", .emit = emit_triangle};
    stage *s = *state;
    s2d_node parent = tilt(s);
    s2d_node mask = s2d_node_create_kind(parent, &triangle, NULL);
    s2d_node content = add_box(parent, -80, 0, 200, 200, RED);
    assert_ok(s2d_node_set_size(mask, 60, 60) && s2d_node_set_visible(mask, false));
    assert_shows(s, parent, 15, 55, RED, 0);
    assert_ok(s2d_node_set_clip_mask(content, mask, false));
    assert_shows(s, parent, 10, 10, RED, 0);
    assert_shows(s, parent, 15, 55, BLACK, 0);
    assert_shows(s, parent, 40, 5, BLACK, 0);
    assert_ok(s2d_node_set_visible(mask, true));
    assert_shows(s, parent, 40, 5, WHITE, 0);
    assert_shows(s, parent, 10, 10, RED, 0);
}

static void a_hidden_mask_stays_in_place_when_it_changes_space(void **state) {
    stage *s = *state;
    s2d_node parent = tilt(s);
    s2d_node picture = add_box(parent, 0, 0, 200, 200, RED);
    s2d_node mask = add_box(parent, 50, 0, 40, 40, WHITE);
    s2d_node batch = s2d_batch_create(parent);
    assert_ok(s2d_node_set_visible(mask, false) && s2d_node_set_clip_mask(picture, mask, false));
    assert_shows(s, parent, 50, 0, RED, 0);
    assert_ok(s2d_node_set_parent(mask, batch));
    assert_shows(s, parent, 50, 0, RED, 0);
    assert_ok(s2d_node_set_parent(mask, parent));
    assert_shows(s, parent, 50, 0, RED, 0);
    assert_shows(s, parent, 0, 0, BLACK, 0);
}

static void clips_nest_and_what_is_inside_still_blends_with_what_is_behind(void **state) {
    stage *s = *state;
    s2d_node parent = tilt(s);
    add_box(parent, 0, 0, 300, 300, YELLOW);
    s2d_node outer = add_clip(parent, (s2d_rect){-60, -60, 60, 120});
    s2d_node middle = s2d_node_create(outer);
    assert_ok(s2d_node_set_clip_mask(middle, add_hidden_box(parent, 0, 30, 200, 60, 255), false));
    s2d_node inner = add_box(middle, 0, 0, 300, 300, MAGENTA);
    assert_ok(s2d_node_set_blend(inner, S2D_BLEND_MULTIPLY));
    assert_ok(s2d_node_set_clip_mask(inner, add_hidden_box(parent, -40, 40, 20, 20, 255), true));
    add_box(outer, 0, -40, 300, 10, BLUE);
    assert_shows(s, parent, -15, 15, RED, 0);
    assert_shows(s, parent, 15, 15, YELLOW, 0);
    assert_shows(s, parent, -15, -15, YELLOW, 0);
    assert_shows(s, parent, -40, 40, YELLOW, 0);
    assert_shows(s, parent, -15, -40, BLUE, 0);
    assert_shows(s, parent, 15, -40, YELLOW, 0);
    assert_same_unoptimized(s);
}

static void a_clip_moves_with_parallax_and_repeats(void **state) {
    stage *s = *state;
    s2d_node layer = s2d_node_create(s->root);
    assert_ok(s2d_node_set_parallax(layer, 0.5F, 1) && s2d_node_set_repeat(layer, 200, 0));
    add_box(add_clip(layer, (s2d_rect){0, 0, 50, 100}), 100, 100, 200, 200, RED);
    assert_ok(s2d_camera_set_position(s->camera, 360, 300));
    s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
    assert_int_equal(picture_count_color(image, RED, 0), 4 * 50 * 100);
    assert_rect(picture_find_color(image, RED, 0), 20, 0, 650, 100, 0);
    s2d_image_destroy(image);
}

static void a_clone_is_clipped_by_its_own_copy_of_the_mask(void **state) {
    stage *s = *state;
    s2d_node parent = tilt(s);
    s2d_node original = add_node(parent, -50, 0);
    s2d_node content = add_box(original, 0, 0, 80, 80, RED);
    assert_ok(s2d_node_set_clip_mask(content, add_hidden_box(original, 0, 0, 20, 20, 255), false));
    s2d_node copy = s2d_node_clone(original, parent);
    assert_ok(s2d_node_set_position(copy, 50, 0));
    assert_same_node(s2d_node_get_clip_mask(s2d_node_get_first_child(copy)), s2d_node_get_last_child(copy));
    assert_same_node(s2d_node_get_clip_mask(s2d_node_clone(content, parent)), s2d_node_get_last_child(original));

    s2d_scene *other = s2d_scene_create(&(s2d_scene_desc){.assets = s->assets});
    s2d_node elsewhere = s2d_scene_root(other);
    assert_refused(s2d_node_clone(content, elsewhere).scene);
    assert_int_equal(s2d_scene_get_stats(other).nodes, 1);
    s2d_scene_destroy(other);

    s2d_node_destroy(original);
    assert_shows(s, parent, 50, 0, RED, 0);
    assert_shows(s, parent, 70, 0, BLACK, 0);
}

static void upright_clips_nest_without_limit_and_others_say_when_they_are_too_deep(void **state) {
    stage *s = *state;
    s2d_node inner = s->root;
    for (int i = 0; i < 500; i++)
        inner = add_clip(inner, (s2d_rect){0, 0, 600 - (float)i, 600});
    add_box(inner, 400, 300, 800, 600, RED);
    assert_shows(s, s->root, 95, 300, RED, 0);
    assert_shows(s, s->root, 105, 300, BLACK, 0);
    assert_ok(s2d_camera_set_rotation(s->camera, 1));
    assert_false(s2d_renderer_draw(picture_renderer(), s->scene, &(s2d_draw_desc){.width = 8, .height = 6}));
    assert_error_has("nest at most 32");
    assert_ok(s2d_camera_set_rotation(s->camera, 0));
    assert_shows(s, s->root, 95, 300, RED, 0);
}

static void bad_clips_are_refused(void **state) {
    stage *s = *state;
    s2d_node node = add_clip(s->root, (s2d_rect){1, 2, 3, 4});
    s2d_node plain = s2d_node_create(s->root);
    s2d_rect rect;
    assert_refused(s2d_node_set_clip_rect(node, &(s2d_rect){0, 0, -1, 1}));
    assert_refused(s2d_node_set_clip_rect(node, &(s2d_rect){NAN, 0, 1, 1}));
    s2d_node gone = s2d_node_create(s->root);
    s2d_node_destroy(gone);
    assert_refused(s2d_node_set_clip_mask(node, gone, false));
    assert_true(s2d_node_get_clip_rect(node, &rect));
    assert_rect(rect, 1, 2, 3, 4, 0);
    assert_false(s2d_node_get_clip_rect(plain, &rect));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_rectangle_clips_its_subtree_and_nothing_else),
        stage_test(a_clip_covers_the_pixels_of_a_sprite_in_its_place_at_any_pixel_ratio),
        stage_test(a_mask_multiplies_by_its_alpha_and_may_be_inverted),
        stage_test(any_kind_can_be_a_mask_hidden_or_not),
        stage_test(a_hidden_mask_stays_in_place_when_it_changes_space),
        stage_test(clips_nest_and_what_is_inside_still_blends_with_what_is_behind),
        stage_test(a_clip_moves_with_parallax_and_repeats),
        stage_test(a_clone_is_clipped_by_its_own_copy_of_the_mask),
        stage_test(upright_clips_nest_without_limit_and_others_say_when_they_are_too_deep),
        stage_test(a_turned_rectangle_may_be_of_any_size),
        stage_test(bad_clips_are_refused),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
