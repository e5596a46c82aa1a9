/* A real window under Xvfb, worked from outside by xdotool. */
#include "support/folder.h"
#include "windows.h"

#include <stdlib.h>

enum { PATIENCE_IN_FRAMES = 600, SKIPPED = 77 };

static s2d_window *window;
static s2d_scene *scene;

/* The commands call the window %1. */
#define xdotool(commands) assert_int_equal(system("xdotool search --sync --name '^under test$' " commands), 0)

#define run_until(condition)                                                                                           \
    for (int frames = 0; !(condition); frames++) {                                                                     \
        assert_true(frames < PATIENCE_IN_FRAMES);                                                                      \
        assert_ok(s2d_window_frame(window, scene));                                                                    \
    }

static int open_on_display(void **state) {
    window = open_window((s2d_window_desc){.title = "under test", .width = 80, .height = 60});
    scene = square_scene();
    return folder_setup(state);
}

static int close_on_display(void **state) {
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return folder_teardown(state);
}

static void keys_arrive(void **state) {
    (void)state;
    assert_true(s2d_window_has_display(window));
    xdotool("windowfocus --sync %1");
    run_until(SDL_GetKeyboardFocus() == s2d_window_get_sdl(window));
    xdotool("keydown --window 0 Right");
    run_until(s2d_window_was_key_pressed(window, S2D_KEY_RIGHT));
    assert_true(s2d_window_is_key_down(window, S2D_KEY_RIGHT));
    xdotool("keyup --window 0 Right");
    run_until(!s2d_window_is_key_down(window, S2D_KEY_RIGHT));
}

static void the_picture_and_the_mouse_follow_a_resize(void **state) {
    (void)state;
    xdotool("windowsize --sync %1 200 120");
    run_until(s2d_scene_get_target(scene).width == 200);

    /* Through the window's own framebuffer, which a screenshot of the scene would not test. */
    s2d_renderer *renderer = s2d_window_get_renderer(window);
    assert_ok(s2d_window_frame(window, scene));
    assert_ok(s2d_renderer_draw(renderer, scene, &(s2d_draw_desc){.width = 200, .height = 120}));
    assert_ok(s2d_renderer_save_screenshot(renderer, "back.png"));
    s2d_image *image = s2d_image_load(NULL, "back.png");
    assert_ok(image);
    assert_square_at(image, 80, 40, 40);
    s2d_image_destroy(image);

    xdotool("mousemove --sync --window %1 80 40 mousedown --window 0 1");
    run_until(s2d_window_get_mouse(window).pressed[S2D_MOUSE_LEFT]);
    const s2d_vec2 mouse = s2d_window_get_mouse(window).position;
    assert_point(s2d_camera_window_to_world(s2d_scene_camera(scene), mouse.x, mouse.y), 30, 40, 1e-4);
    xdotool("mouseup --window 0 1 click --window 0 4");
    run_until(s2d_window_get_mouse(window).wheel.y == 1);
}

static void typed_text_arrives(void **state) {
    (void)state;
    char typed[16] = "";
    assert_false(takes_text(window));
    assert_string_equal(s2d_window_get_typed_text(window), "");
    xdotool("type --window 0 'Hi 5!'");
    run_until(SDL_strlcat(typed, s2d_window_get_typed_text(window), sizeof typed) >= 5);
    assert_string_equal(typed, "Hi 5!");
}

static void a_quick_drag_keeps_its_start_and_may_leave_the_window(void **state) {
    (void)state;
    xdotool("mousemove --sync --window %1 10 12 mousedown --window 0 8 mousemove --sync --window %1 50 40");
    run_until(s2d_window_get_mouse(window).position.x == 50);
    assert_point(s2d_window_get_mouse(window).pressed_at[S2D_MOUSE_BACK], 10, 12, 0);
    assert_true(s2d_window_get_mouse(window).inside);
    xdotool("mouseup --window 0 8 click --window 0 7");
    run_until(s2d_window_get_mouse(window).wheel.x == 1);
    xdotool("mousemove --sync 0 0");
    run_until(!s2d_window_get_mouse(window).inside);
}

int main(void) {
    /* On a developer's own display it would take over their keyboard and mouse. */
    if (!getenv("SCENE2D_TEST_XVFB")) {
        print_message("Skipped: this needs the packages xvfb, xauth and xdotool, and runs through ctest.\n");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_arrive),
        cmocka_unit_test(the_picture_and_the_mouse_follow_a_resize),
        cmocka_unit_test(typed_text_arrives),
        cmocka_unit_test(a_quick_drag_keeps_its_start_and_may_leave_the_window),
    };
    return cmocka_run_group_tests(tests, open_on_display, close_on_display);
}
