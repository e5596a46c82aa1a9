/* Screens that a test machine lacks. This program's function for a window's size in pixels takes the place of SDL's. */
#include "support/folder.h"
#include "windows.h"

static float pixels_to_a_point = 1;

S2D_BY_SDL(void SDL_GL_GetDrawableSize, bool SDL_GetWindowSizeInPixels)(SDL_Window *window, int *w, int *h) {
    SDL_GetWindowSize(window, w, h);
    *w = (int)((float)*w * pixels_to_a_point);
    *h = (int)((float)*h * pixels_to_a_point);

#if S2D_SDL_VERSION == 3
    return true;
#endif
}

static void the_picture_and_the_mouse_agree_at_any_scale(void **state) {
    (void)state;
    s2d_window *window = open_small_window();
    s2d_scene *scene = square_scene();
    const float scales[] = {2, 1.5F, 1};
    for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
        const float scale = pixels_to_a_point = scales[i];
        push_event((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 30, .y = 20}});
        assert_ok(s2d_window_frame(window, scene));
        assert_near(s2d_window_get_target(window).pixel_ratio, scale, 0);

        const s2d_vec2 mouse = s2d_window_get_mouse(window).position;
        assert_point(s2d_camera_window_to_world(s2d_scene_camera(scene), mouse.x, mouse.y), 30, 40, 1e-4);
        s2d_image *image = take_screenshot(window, scene);
        assert_square_at(image, 30 * scale, 20 * scale, 20 * scale);
        s2d_image_destroy(image);
    }
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
}

static void a_window_with_no_area_draws_nothing_and_goes_on(void **state) {
    (void)state;
    s2d_window *window = open_small_window();
    s2d_scene *scene = square_scene();
    pixels_to_a_point = 0;
    assert_ok(s2d_window_frame(window, scene));
    assert_int_equal(s2d_renderer_get_stats(s2d_window_get_renderer(window)).draw_calls, 0);
    assert_false(s2d_window_save_screenshot(window, scene, "nothing.png"));
    assert_error_has("no area");

    pixels_to_a_point = 1;
    assert_ok(s2d_window_frame(window, scene));
    assert_int_equal(s2d_renderer_get_stats(s2d_window_get_renderer(window)).draw_calls, 1);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
}

static void resize_on_key(void *window, const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN) {
        SDL_SetWindowSize(s2d_window_get_sdl(*(s2d_window **)window), 120, 90);
    }
}

static void cameras_have_the_windows_size_before_the_first_frame_and_after_each_poll(void **state) {
    (void)state;
    s2d_window *window = NULL;
    window = open_window(
        (s2d_window_desc){.width = 80, .height = 60, .hidden = true, .on_event = resize_on_key, .user = &window});
    s2d_scene *scene = s2d_scene_create(NULL);
    assert_ok(s2d_window_fit_scene(window, scene));
    assert_near(s2d_camera_get_view_rect(s2d_scene_camera(scene)).w, 80, 0);
    assert_ok(s2d_test_send_key(window, S2D_KEY_A, true) && s2d_window_frame(window, scene));
    assert_near(s2d_camera_get_view_rect(s2d_scene_camera(scene)).w, 120, 0);
    assert_false(s2d_window_fit_scene(window, NULL) || s2d_window_fit_scene(NULL, scene));
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_and_the_mouse_agree_at_any_scale),
        cmocka_unit_test(a_window_with_no_area_draws_nothing_and_goes_on),
        cmocka_unit_test(cameras_have_the_windows_size_before_the_first_frame_and_after_each_poll),
    };
    return cmocka_run_group_tests(tests, folder_setup, folder_teardown);
}
