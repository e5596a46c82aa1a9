/* Where cameras draw: fits, viewports, order and HiDPI. */
#include "support/picture.h"
#include "support/stage.h"

static void each_fit_draws_just_its_window_rectangle(void **state) {
    static const int sizes[][2] = {{1000, 300}, {200, 400}, {1700, 1300}};
    stage *s = *state;
    add_box(s->root, 0, 0, 1e5F, 1e5F, GREEN);
    add_box(s->root, 440, 340, 80, 80, RED);
    assert_ok(s2d_camera_set_position(s->camera, 400, 300));
    for (int fit = S2D_FIT_LETTERBOX; fit <= S2D_FIT_INTEGER; fit++) {
        assert_ok(s2d_camera_set_fit(s->camera, (s2d_fit)fit));
        for (int i = 0; i < (fit == S2D_FIT_INTEGER ? 3 : 2); i++) {
            const float height = (float)sizes[i][1];
            s2d_image *image = picture_draw(s->scene, sizes[i][0], sizes[i][1], BLACK);
            s2d_rect window = s2d_camera_get_window_rect(s->camera);
            assert_rect(picture_find_color(image, GREEN, 0), window.x, height - window.y - window.h, window.w, window.h,
                        0);
            s2d_vec2 low = s2d_camera_world_to_window(s->camera, 400, 300),
                     high = s2d_camera_world_to_window(s->camera, 480, 380);
            assert_rect(picture_find_color(image, RED, 0), low.x, height - low.y, high.x - low.x, low.y - high.y, 0.5);
            s2d_image_destroy(image);
        }
    }
}

static void drawing_and_the_mouse_agree_on_a_hidpi_screen(void **state) {
    static const float ratios[] = {2, 1.25F};
    stage *s = *state;
    add_box(s->root, 120, 420, 40, 40, RED);
    assert_ok(s2d_camera_set_design_size(s->camera, 0, 0));
    for (int i = 0; i < 2; i++) {
        const float ratio = ratios[i];
        assert_ok(s2d_scene_set_target(s->scene, (int)(800 * ratio), (int)(600 * ratio), ratio));
        s2d_image *image = picture_draw(s->scene, (int)(800 * ratio), (int)(600 * ratio), BLACK);
        assert_rect(picture_find_color(image, RED, 0), 100 * ratio, 400 * ratio, 40 * ratio, 40 * ratio, 0);
        assert_point(s2d_camera_window_to_world(s->camera, 120, 180), 120, 420, 1e-3);
        assert_near(s2d_scene_get_target(s->scene).pixel_ratio, ratio, 0);
        s2d_image_destroy(image);
    }
}

static void split_screen_halves_meet_and_stay_inside_their_viewports(void **state) {
    stage *s = *state;
    s2d_camera *right = s2d_camera_create(s->scene, &(s2d_camera_desc){.viewport = {0.5F, 0, 0.5F, 1}});
    assert_ok(s2d_camera_set_design_size(s->camera, 0, 0) &&
              s2d_camera_set_viewport(s->camera, (s2d_rect){0, 0, 0.5F, 1}));
    assert_ok(s2d_camera_set_position(right, 5000, 0) && s2d_camera_set_rotation(right, 30));
    add_box(s->root, 0, 0, 2000, 2000, RED);
    add_box(s->root, 5000, 0, 2000, 2000, BLUE);
    for (int width = 100; width <= 101; width++) {
        s2d_image *image = picture_draw(s->scene, width, 40, BLACK);
        s2d_rect left = picture_find_color(image, RED, 0);
        assert_rect(left, 0, 0, (float)width / 2, 40, 0.5);
        assert_rect(picture_find_color(image, BLUE, 0), left.w, 0, (float)width - left.w, 40, 0);
        s2d_image_destroy(image);
    }
}

static void a_viewport_may_reach_outside_the_target(void **state) {
    stage *s = *state;
    add_box(s->root, 100, 100, 200, 200, RED);
    assert_ok(s2d_camera_set_viewport(s->camera, (s2d_rect){-0.125F, 0.75F, 1, 1}));
    s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
    assert_rect(picture_find_color(image, RED, 0), 0, 450, 100, 150, 0);
    s2d_image_destroy(image);
    assert_ok(s2d_camera_set_viewport(s->camera, (s2d_rect){5, 5, 1, 1}));
    image = picture_draw(s->scene, 80, 60, BLACK);
    assert_filled(image, BLACK, 0);
    s2d_image_destroy(image);
}

static void assert_on_top(stage *s, s2d_color color) {
    s2d_image *image = picture_draw(s->scene, 8, 6, BLACK);
    assert_filled(image, color, 0);
    s2d_image_destroy(image);
}

static void cameras_draw_by_order_and_then_by_creation(void **state) {
    stage *s = *state;
    s2d_camera *second = s2d_camera_create(s->scene, &(s2d_camera_desc){.mask = 2});
    s2d_camera *third = s2d_camera_create(s->scene, &(s2d_camera_desc){.mask = 4});
    assert_ok(s2d_node_set_camera_mask(add_box(s->root, 0, 0, 2000, 2000, BLUE), 4));
    assert_ok(s2d_node_set_camera_mask(add_box(s->root, 0, 0, 2000, 2000, GREEN), 2));
    add_box(s->root, 0, 0, 2000, 2000, RED);
    assert_on_top(s, BLUE);
    assert_ok(s2d_camera_set_order(s->camera, 1));
    assert_on_top(s, RED);
    assert_ok(s2d_camera_set_order(s->camera, 0));
    assert_on_top(s, BLUE);
    s2d_camera_destroy(third);
    assert_on_top(s, GREEN);
    assert_ok(s2d_camera_set_enabled(second, false));
    assert_on_top(s, RED);
    assert_ok(s2d_camera_set_enabled(s->camera, false));
    assert_on_top(s, BLACK);
}

static void a_thumbnail_shows_pins_in_its_corners_and_then_puts_them_back(void **state) {
    stage *s = *state;
    const s2d_node badge = add_box(s->root, 0, 0, 20, 20, RED);
    assert_ok(s2d_camera_set_design_size(s->camera, 0, 0) && s2d_scene_set_target(s->scene, 640, 480, 1));
    assert_ok(s2d_node_pin_to_view(badge, &(s2d_pin_desc){.point = {1, 1}, .offset = {-10, -10}}));
    s2d_image *image = s2d_renderer_capture(picture_renderer(), s->scene, &(s2d_draw_desc){.width = 80, .height = 60});
    assert_ok(image);
    assert_rect(picture_find_color(image, RED, 0), 60, 40, 20, 20, 0);
    s2d_image_destroy(image);
    assert_same_node(s2d_scene_pick(s->scene, 630, 10, NULL).node, badge);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(each_fit_draws_just_its_window_rectangle),
        stage_test(drawing_and_the_mouse_agree_on_a_hidpi_screen),
        stage_test(split_screen_halves_meet_and_stay_inside_their_viewports),
        stage_test(a_viewport_may_reach_outside_the_target),
        stage_test(cameras_draw_by_order_and_then_by_creation),
        stage_test(a_thumbnail_shows_pins_in_its_corners_and_then_puts_them_back),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
