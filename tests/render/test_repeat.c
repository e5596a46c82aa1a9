/* Endless repeats. */
#include "support/picture.h"
#include "support/stage.h"

static s2d_node add_repeater(s2d_node parent, float period_x, float period_y) {
    s2d_node node = s2d_node_create(parent);
    assert_ok(s2d_node_set_repeat(node, period_x, period_y));
    return node;
}

static void a_repeating_strip_covers_the_view_at_any_zoom_turned_or_not(void **state) {
    static const float zooms[] = {0.25F, 1, 4, 0.03F};
    stage *s = *state;
    s2d_node strip = add_repeater(s->root, 256, 0), tiles = add_repeater(s->root, 256, 256);
    add_box(strip, 128, 0, 256, 1e5F, s2d_rgba(0, 255, 0, 128));
    add_box(tiles, 128, 128, 256, 256, s2d_rgba(0, 255, 0, 128));
    assert_ok(s2d_node_set_parallax(strip, 0.5F, 0.5F) && s2d_camera_set_position(s->camera, -7777.7F, 333.3F));
    for (int variant = 0; variant < 16; variant++) {
        assert_ok(s2d_camera_set_zoom(s->camera, zooms[variant % 4]) &&
                  s2d_camera_set_rotation(s->camera, variant & 4 ? 37 : 0));
        assert_ok(s2d_node_set_visible(strip, variant < 8) && s2d_node_set_visible(tiles, variant >= 8));
        s2d_image *image = picture_draw(s->scene, 400, 300, BLACK);
        assert_filled(image, s2d_rgb(0, 128, 0), 1);
        s2d_image_destroy(image);
    }
}

static void a_strip_scrolled_by_999999_looks_as_it_does_at_63(void **state) {
    stage *s = *state;
    add_sprite(add_repeater(s->root, 256, 0), texture_painted(s->assets, 256, 64, texel_pattern, NULL), 128, 300);
    assert_ok(s2d_camera_set_position(s->camera, 400 + 63, 300));
    s2d_image *near = picture_draw(s->scene, 1000, 750, BLACK);
    assert_int_equal(s2d_renderer_get_stats(picture_renderer()).quads, 4);
    assert_ok(s2d_camera_set_position(s->camera, 400 + 999999, 300));
    s2d_image *far = picture_draw(s->scene, 1000, 750, BLACK);
    assert_same_picture(far, near, 0);
    s2d_image_destroy(near);
    s2d_image_destroy(far);
}

static void periods_run_along_the_nodes_own_axes(void **state) {
    stage *s = *state;
    s2d_node row = add_repeater(s->root, 50, 0);
    add_box(row, 25, 50, 10, 10, RED);
    assert_ok(s2d_node_set_rotation(row, 90) && s2d_node_set_scale(row, 2, 2));
    s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
    assert_rect(picture_find_color(image, RED, 0), 90, 40, 20, 520, 0);
    assert_int_equal(picture_count_color(image, RED, 0), 6 * 20 * 20);
    s2d_image_destroy(image);
}

static void each_node_is_drawn_in_all_its_places_before_the_next(void **state) {
    stage *s = *state;
    s2d_node row = add_repeater(s->root, 100, 0);
    add_box(row, 50, 10, 100, 20, RED);
    add_box(row, 100, 10, 40, 20, GREEN); /* over the seam */
    s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
    assert_int_equal(picture_count_color(image, GREEN, 0), 8 * 40 * 20);
    s2d_image_destroy(image);
}

static void the_innermost_repeat_rules_each_axis(void **state) {
    stage *s = *state;
    add_box(add_repeater(add_repeater(s->root, 30, 200), 100, 0), 10, 10, 4, 4, RED);
    s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
    assert_int_equal(picture_count_color(image, RED, 0), 8 * 3 * 4 * 4);
    s2d_image_destroy(image);
}

static void a_period_too_small_to_draw_is_reported_and_does_not_hang(void **state) {
    stage *s = *state;
    add_box(add_repeater(s->root, 1e-6F, 1e-6F), 0, 0, 1e-6F, 1e-6F, RED);
    plant_error();
    bool drawn = s2d_renderer_draw(picture_renderer(), s->scene, &(s2d_draw_desc){.width = 8, .height = 6});
    assert_true(drawn ? s->log.text[0] != '\0' : !planted_error_remains());
}

static void emit_visible_part(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)node;
    (void)data;
    const s2d_rect part = s2d_geometry_get_visible_rect(geometry);
    const float right = part.x + part.w, top = part.y + part.h;
    const s2d_quad quad = {.position = {{part.x, part.y}, {right, part.y}, {part.x, top}, {right, top}}};
    assert_ok(s2d_geometry_add_quad(geometry, NULL, &quad, GREEN));
}

static void a_node_that_emits_only_its_visible_part_shows_in_every_copy(void **state) {
    stage *s = *state;
    static const s2d_kind kind = {.name = "field", .emit = emit_visible_part};
    s2d_node field = s2d_node_create_kind(add_repeater(s->root, 5000, 3000), &kind, NULL);
    assert_ok(s2d_node_set_size(field, 5000, 3000));
    for (int step = 0; step < 120; step++) {
        assert_ok(s2d_camera_set_position(s->camera, 173 * (float)step - 9000, 97 * (float)step - 5000));
        assert_ok(s2d_camera_set_rotation(s->camera, step < 60 ? 0 : 25));
        s2d_image *image = picture_draw(s->scene, 80, 60, BLACK);
        assert_filled(image, GREEN, 0);
        s2d_image_destroy(image);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_repeating_strip_covers_the_view_at_any_zoom_turned_or_not),
        stage_test(a_strip_scrolled_by_999999_looks_as_it_does_at_63),
        stage_test(periods_run_along_the_nodes_own_axes),
        stage_test(each_node_is_drawn_in_all_its_places_before_the_next),
        stage_test(the_innermost_repeat_rules_each_axis),
        stage_test(a_period_too_small_to_draw_is_reported_and_does_not_hang),
        stage_test(a_node_that_emits_only_its_visible_part_shows_in_every_copy),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
