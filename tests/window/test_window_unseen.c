/* Windows that nobody sees. This program's SDL_GetPerformanceCounter() takes the place of SDL's. */
#include "support/gl_spy.h"
#include "window/window.h"
#include "windows.h"

#include <string.h>

static Uint64 eighths_of_seconds = 1;

Uint64 SDL_GetPerformanceCounter(void) {
    return eighths_of_seconds * SDL_GetPerformanceFrequency() / 8;
}

/* Frames of an eighth of a second, until the window closes or there have been 100. */
static int count_frames(s2d_window *window, s2d_scene *scene, int frames_between_keys) {
    int frames = 0;
    for (; frames < 100 && s2d_window_frame(window, scene); frames++) {
        eighths_of_seconds++;
        if (frames_between_keys && frames % frames_between_keys == 0)
            assert_ok(s2d_test_send_key(window, S2D_KEY_A, true));
    }
    assert_int_equal(s2d_window_is_closed(window), frames < 100);
    s2d_window_destroy(window);
    return frames;
}

static void with_no_display_a_loop_ends_unless_the_game_knows(void **state) {
    (void)state;
    if (strcmp(SDL_getenv("SDL_VIDEODRIVER"), "offscreen") != 0)
        skip();
    const s2d_window_desc shown = {.width = 80, .height = 60, .no_vsync = true};
    s2d_scene *scene = square_scene();
    s2d_clear_error();
    assert_int_equal(count_frames(open_window(shown), scene, 0), 41);
    assert_string_equal(s2d_last_error(), "");
    assert_int_equal(count_frames(open_window(shown), scene, 30), 100);
    assert_int_equal(count_frames(open_small_window(), scene, 0), 100);
    s2d_window *window = open_window(shown);
    assert_false(s2d_window_has_display(window));
    assert_int_equal(count_frames(window, scene, 0), 100);
    s2d_scene_destroy(scene);
}

static void a_hidden_window_keeps_two_frames_in_flight(void **state) {
    (void)state;
    s2d_window *window = open_small_window();
    s2d_renderer_destroy(window->renderer);
    window->renderer = s2d_renderer_create(&(s2d_renderer_desc){.get_proc_address = gl_spy_loader});
    s2d_scene *scene = square_scene();
    assert_ok(s2d_window_draw(window, scene));
    gl_spy_reset();
    for (uint64_t frame = 1; frame <= 50; frame++) {
        assert_ok(s2d_window_frame(window, scene));
        const gl_spy_counts gl = gl_spy_read();
        assert_int_equal(gl.fences, frame);
        assert_int_equal(gl.fence_waits, frame - 1);
        assert_int_equal(gl.fences_deleted, frame - 1);
        assert_int_equal(gl.queries, 0);
    }
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    assert_int_equal(gl_spy_read().fences_deleted, 51);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_display_a_loop_ends_unless_the_game_knows),
        cmocka_unit_test(a_hidden_window_keeps_two_frames_in_flight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
