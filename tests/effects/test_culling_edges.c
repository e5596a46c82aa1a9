/* Culling leaves out what a clip rectangle hides, and keeps what reaches into the view by pixels. */
#include "effects/tilted.h"

enum { ROWS = 5000 }; /* enough for the spatial index */

static void a_list_submits_only_the_rows_in_its_clip(void **state) {
    stage *s = *state;
    s2d_node list = add_node(s->root, 300, 200);
    s2d_node rows = s2d_batch_create(list);
    s2d_node row = {0};
    for (int i = ROWS - 1; i >= 0; i--)
        row = add_sprite(rows, s->white, 20, 8 * (float)i + 4);
    assert_ok(s2d_node_set_clip_rect(list, &(s2d_rect){0, 0, 40, 80}));
    assert_int_equal(picture_cost(s->scene, 800, 600).quads, 10);
    assert_ok(s2d_node_set_position(rows, 0, -20));
    assert_int_equal(picture_cost(s->scene, 800, 600).quads, 11);
    assert_int_equal(s2d_node_explain_visibility(row, NULL, NULL, 0), S2D_VISIBILITY_CLIPPED);
    assert_ok(s2d_node_set_clip_rect(list, &(s2d_rect){0, 0, 40, 20}));
    assert_int_equal(count_visible(s->camera), 3);
    assert_ok(s2d_node_set_clip_rect(s->root, &(s2d_rect){0, 0, 100, 100}));
    assert_int_equal(count_visible(s->camera), 0);
    assert_ok(s2d_node_set_clip_rect(s->root, NULL) && s2d_node_set_clip_rect(list, NULL));
    assert_int_equal(count_visible(s->camera), 75 - 22);
}

static void a_turned_clip_culls_too(void **state) {
    stage *s = *state;
    s2d_node list = tilt(s);
    s2d_node rows = s2d_batch_create(list);
    for (int i = -10; i < 20; i++) {
        add_sprite(list, s->white, 20, 8 * (float)i + 4);
        add_sprite(rows, s->white, 30, 8 * (float)i + 4);
    }
    assert_ok(s2d_node_set_clip_rect(list, &(s2d_rect){0, 1, 40, 78}));
    assert_int_equal(count_visible(s->camera), 20);
    assert_ok(s2d_node_set_position(rows, 0, 4));
    assert_int_equal(count_visible(s->camera), 21);
    assert_same_unoptimized(s);
}

static size_t count_lit(const stage *s) {
    s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
    const size_t count = (size_t)800 * 600 - picture_count_color(image, BLACK, 8);
    s2d_image_destroy(image);
    return count;
}

static void a_stroke_in_pixels_shows_while_its_line_is_out_of_view(void **state) {
    stage *s = *state;
    for (int i = 0; i < ROWS; i++)
        add_sprite(s->root, s->white, (float)i, 1e6F);
    s2d_node line = s2d_shape_create_line(s->root, -500, 0, 500, 0);
    assert_ok(s2d_shape_set_stroke(line, 40, WHITE) &&
              s2d_shape_set_stroke_style(line, &(s2d_stroke_style){.in_pixels = true}) &&
              s2d_camera_set_zoom(s->camera, 0.1F));
    for (int step = 0; step <= 12; step++) {
        const int below = step <= 6 ? 30 - 5 * step : 5 * step - 30;
        assert_ok(s2d_camera_set_position(s->camera, 0, (float)(300 + below) * 10));
        assert_int_equal(count_lit(s), below < 20 ? 100 * (20 - below) : 0);
        assert_true(below != 10 || s2d_node_equal(s2d_scene_pick(s->scene, 400, 595, NULL).node, line));
        assert_true(below != 10 || s2d_node_explain_visibility(line, NULL, NULL, 0) == S2D_VISIBILITY_ON_SCREEN);
    }
    assert_int_equal(count_visible(s->camera), 0);
}

static void a_hairline_just_outside_the_view_keeps_its_soft_edge(void **state) {
    stage *s = *state;
    s2d_node line = s2d_shape_create_line(s->root, 100, -0.3F, 200, -0.3F);
    assert_ok(s2d_shape_set_stroke(line, 0.5F, WHITE));
    assert_int_equal(count_lit(s), 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {stage_test(a_list_submits_only_the_rows_in_its_clip),
                                       stage_test(a_turned_clip_culls_too),
                                       stage_test(a_stroke_in_pixels_shows_while_its_line_is_out_of_view),
                                       stage_test(a_hairline_just_outside_the_view_keeps_its_soft_edge)};
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
