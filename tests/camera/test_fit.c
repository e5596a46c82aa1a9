/* Fitting the design size into a target, and window space. */
#include "support/stage.h"

static void each_fit_gives_its_view_and_window_rectangles(void **state) {
    static const struct {
        s2d_fit fit;
        int width, height;
        s2d_rect view, window;
    } cases[] = {
        {S2D_FIT_LETTERBOX, 2000, 1200, {0, 0, 800, 600}, {200, 0, 1600, 1200}},
        {S2D_FIT_LETTERBOX, 400, 500, {0, 0, 800, 600}, {0, 100, 400, 300}},
        {S2D_FIT_FILL, 1600, 600, {0, 150, 800, 300}, {0, 0, 1600, 600}},
        {S2D_FIT_FILL, 300, 300, {100, 0, 600, 600}, {0, 0, 300, 300}},
        {S2D_FIT_STRETCH, 1000, 100, {0, 0, 800, 600}, {0, 0, 1000, 100}},
        {S2D_FIT_FIXED_WIDTH, 1600, 600, {0, 0, 800, 300}, {0, 0, 1600, 600}},
        {S2D_FIT_FIXED_HEIGHT, 1000, 300, {0, 0, 2000, 600}, {0, 0, 1000, 300}},
        {S2D_FIT_EXPAND, 1000, 300, {0, 0, 2000, 600}, {0, 0, 1000, 300}},
        {S2D_FIT_EXPAND, 400, 500, {0, 0, 800, 1000}, {0, 0, 400, 500}},
        {S2D_FIT_INTEGER, 2000, 1700, {0, 0, 800, 600}, {200, 250, 1600, 1200}},
        {S2D_FIT_INTEGER, 400, 400, {0, 0, 800, 600}, {0, 50, 400, 300}},
    };
    stage *s = *state;
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const s2d_rect view = cases[i].view, window = cases[i].window;
        assert_ok(s2d_camera_set_fit(s->camera, cases[i].fit));
        assert_ok(s2d_scene_set_target(s->scene, cases[i].width, cases[i].height, 1));
        assert_rect(s2d_camera_get_view_rect(s->camera), view.x, view.y, view.w, view.h, 1e-3);
        assert_rect(s2d_camera_get_window_rect(s->camera), window.x, window.y, window.w, window.h, 1e-3);
        assert_point(s2d_camera_view_to_window(s->camera, view.x, view.y), window.x, window.y + window.h, 1e-3);
        assert_point(s2d_camera_window_to_view(s->camera, window.x + window.w, window.y), view.x + view.w,
                     view.y + view.h, 1e-3);
    }
}

static void an_integer_fit_starts_on_a_whole_pixel(void **state) {
    stage *s = *state;
    assert_ok(s2d_camera_set_fit(s->camera, S2D_FIT_INTEGER) && s2d_scene_set_target(s->scene, 803, 605, 1));
    s2d_rect window = s2d_camera_get_window_rect(s->camera);
    assert_rect(window, (float)(int)window.x, (float)(int)window.y, 800, 600, 0);
}

static void with_no_target_the_window_is_the_design_size(void **state) {
    stage *s = *state;
    assert_rect(s2d_camera_get_window_rect(s->camera), 0, 0, 800, 600, 0);
    assert_point(s2d_camera_window_to_world(s->camera, 10, 20), 10, 580, 0);
}

static void a_missing_design_size_follows_the_viewport_in_points(void **state) {
    stage *s = *state;
    s2d_camera *half = s2d_camera_create(s->scene, &(s2d_camera_desc){.viewport = {0.5F, 0, 0.5F, 1}});
    s2d_camera *tall = s2d_camera_create(s->scene, &(s2d_camera_desc){.height = 100});
    s2d_camera *wide = s2d_camera_create(s->scene, &(s2d_camera_desc){.width = 100});
    assert_ok(s2d_scene_set_target(s->scene, 2000, 1000, 2));
    assert_point(s2d_camera_get_design_size(half), 500, 500, 0);
    assert_point(s2d_camera_get_design_size(tall), 200, 100, 0);
    assert_point(s2d_camera_get_design_size(wide), 100, 50, 0);
    assert_ok(s2d_scene_set_target(s->scene, 400, 100, 1));
    assert_rect(s2d_camera_get_world_bounds(half), 0, 0, 200, 100, 0);
}

static void a_viewport_is_measured_from_the_bottom_left(void **state) {
    stage *s = *state;
    assert_ok(s2d_scene_set_target(s->scene, 1600, 1200, 2));
    assert_ok(s2d_camera_set_viewport(s->camera, (s2d_rect){0.5F, 0, 0.5F, 0.5F}));
    assert_rect(s2d_camera_get_window_rect(s->camera), 400, 300, 400, 300, 0);
    assert_ok(s2d_camera_set_position(s->camera, 5000, 0) && s2d_camera_set_zoom(s->camera, 4));
    assert_point(s2d_camera_world_to_window(s->camera, 5010, 10), 620, 430, 1e-3);
    assert_point(s2d_camera_window_to_world(s->camera, 620, 430), 5010, 10, 1e-3);
}

static void a_resize_changes_what_is_culled(void **state) {
    stage *s = *state;
    s2d_node sprite = add_sprite(s->root, s->white, 1100, 300);
    assert_ok(s2d_camera_set_fit(s->camera, S2D_FIT_FIXED_HEIGHT) && s2d_scene_set_target(s->scene, 800, 600, 1));
    assert_int_equal(count_visible(s->camera), 0);
    assert_ok(s2d_scene_set_target(s->scene, 1200, 600, 1));
    assert_visible(s->camera, sprite);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(each_fit_gives_its_view_and_window_rectangles),
        stage_test(an_integer_fit_starts_on_a_whole_pixel),
        stage_test(with_no_target_the_window_is_the_design_size),
        stage_test(a_missing_design_size_follows_the_viewport_in_points),
        stage_test(a_viewport_is_measured_from_the_bottom_left),
        stage_test(a_resize_changes_what_is_culled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
