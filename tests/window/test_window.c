#include "support/folder.h"
#include "support/hooks.h"
#include "windows.h"

static void a_window_needs_no_options(void **state) {
    (void)state;
    s2d_window *window = s2d_window_create(NULL);
    assert_ok(window);
    const s2d_target target = s2d_window_get_target(window);
    assert_int_equal(target.width, 1280);
    assert_int_equal(target.height, 720);
    assert_near(target.pixel_ratio, 1, 0);
    assert_string_equal(s2d_window_get_title(window), "scene2d");
    assert_true(picture_colors_match(s2d_window_get_background(window), BLACK, 0));
    assert_int_equal(s2d_window_has_display(window), SDL_strcmp(SDL_getenv("SDL_VIDEODRIVER"), "offscreen") != 0);
    s2d_window_destroy(window);
    assert_int_equal(SDL_WasInit(0), 0);
}

static void the_title_may_be_set_to_a_part_of_itself(void **state) {
    (void)state;
    s2d_window *window = open_small_window();
    assert_ok(s2d_window_set_title(window, "Paused: Level 1"));
    assert_ok(s2d_window_set_title(window, s2d_window_get_title(window) + 8));
    assert_false(s2d_window_set_title(window, NULL));
    assert_string_equal(SDL_GetWindowTitle(s2d_window_get_sdl(window)), "Level 1");
    s2d_window_destroy(window);
}

static void bad_arguments_are_named(void **state) {
    (void)state;
    assert_null(s2d_window_create(&(s2d_window_desc){.width = -1}));
    assert_error_has("s2d_window_create: -1 x 0");
    assert_null(s2d_window_create(&(s2d_window_desc){.height = 100000}));
    assert_error_has("0 x 100000");
    assert_false(s2d_window_frame(NULL, NULL));
    assert_error_has("0 x 100000");

    s2d_window *window = open_small_window();
    s2d_scene *scene = square_scene();
    assert_false(s2d_window_save_screenshot(window, scene, "absent/shot.png"));
    assert_error_has("absent/shot.png");
    assert_false(s2d_window_frame(window, NULL));
    assert_false(s2d_window_is_closed(window));
    assert_true(s2d_window_frame(window, scene));
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
}

static void the_scene_follows_a_resize(void **state) {
    (void)state;
    s2d_window *window = open_small_window();
    s2d_scene *scene = square_scene();
    assert_ok(s2d_window_set_background(window, (s2d_color){.b = 255}));
    assert_ok(s2d_window_frame(window, scene));
    s2d_image *image = take_screenshot(window, scene);
    assert_square_at(image, 30, 20, 20);
    assert_pixel(image, 0, 0, BLUE, 0);
    s2d_image_destroy(image);

    SDL_SetWindowSize(s2d_window_get_sdl(window), 200, 120);
    assert_ok(s2d_window_frame(window, scene));
    assert_int_equal(s2d_scene_get_target(scene).width, 200);
    image = take_screenshot(window, scene);
    assert_square_at(image, 80, 40, 40);
    s2d_image_destroy(image);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
}

static void two_windows_draw_one_scene(void **state) {
    (void)state;
    s2d_window *first = open_small_window();
    s2d_window *second = open_window((s2d_window_desc){.width = 160, .height = 120, .hidden = true});
    s2d_scene *scene = square_scene();
    for (int i = 0; i < 2; i++) {
        assert_ok(s2d_window_frame(first, scene) && s2d_window_frame(second, scene));
        s2d_image *small = take_screenshot(first, scene);
        s2d_image *large = take_screenshot(second, scene);
        assert_square_at(small, 30, 20, 20);
        assert_square_at(large, 60, 40, 40);
        s2d_image_destroy(small);
        s2d_image_destroy(large);
    }

    s2d_window_destroy(first);
    assert_ptr_equal(SDL_GL_GetCurrentWindow(), s2d_window_get_sdl(second));
    s2d_image *image = take_screenshot(second, scene);
    assert_square_at(image, 60, 40, 40);
    s2d_image_destroy(image);
    s2d_window_destroy(second);
    s2d_scene_destroy(scene);
}

static void the_games_own_sdl_is_left_running(void **state) {
    (void)state;
    assert_true(S2D_SDL_OK(SDL_Init(SDL_INIT_VIDEO)));
    s2d_window_destroy(open_small_window());
    assert_true(SDL_WasInit(SDL_INIT_VIDEO));
    assert_null(SDL_GetHint("SDL_NO_SIGNAL_HANDLERS"));

    s2d_window *window = open_small_window();
    s2d_scene *scene = square_scene();
    SDL_Quit();
    assert_false(s2d_window_frame(window, scene));
    assert_error_has("s2d_window_frame: cannot use the window's GL context");
    s2d_window_destroy(window);
    s2d_scene_destroy(scene);
}

static void a_failed_draw_names_the_windows_call(void **state) {
    (void)state;
    counted_heap heap = {0};
    s2d_window *window = open_window(
        (s2d_window_desc){.width = 80, .height = 60, .hidden = true, .allocator = counted_heap_hook(&heap)});
    s2d_scene *scene = square_scene();
    heap.fail_at = heap.requests + 1;
    assert_false(s2d_window_draw(window, scene));
    assert_error_has("s2d_window_draw: ");
    heap.fail_at = heap.requests + 1;
    assert_false(s2d_window_save_screenshot(window, scene, "shot.png"));
    assert_error_has("s2d_window_save_screenshot: ");
    s2d_window_destroy(window);
    s2d_scene_destroy(scene);
}

static void time_runs_between_polls_and_a_stall_is_cut_short(void **state) {
    (void)state;
    s2d_window *window = open_small_window();
    assert_true(s2d_window_poll(window));
    assert_near(s2d_window_get_seconds(window), 0, 0);
    SDL_Delay(20);
    assert_true(s2d_window_poll(window));
    assert_true(s2d_window_get_seconds(window) >= 0.019F);
    SDL_Delay(300);
    assert_true(s2d_window_poll(window));
    assert_near(s2d_window_get_seconds(window), 0.25, 0);
    s2d_window_destroy(window);
}

static void a_loop_with_no_vsync_to_wait_for_keeps_the_pace(void **state) {
    (void)state;
    s2d_window *window = open_window((s2d_window_desc){.width = 80, .height = 60});
    s2d_scene *scene = square_scene();
    assert_ok(s2d_window_frame(window, scene));
    const Uint64 start = SDL_GetTicks();
    for (int i = 0; i < 14; i++) {
        assert_ok(s2d_window_frame(window, scene));
    }
    assert_true(SDL_GetTicks() - start >= 11 * 1000 / 60);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    s2d_window *other = open_small_window();
    s2d_window *window = NULL;
    counted_heap heap = {0};
    for (size_t request = 1; !window; request++) {
        heap = (counted_heap){.fail_at = request};
        window = s2d_window_create(
            &(s2d_window_desc){.hidden = true, .gles = picture_uses_gles(), .allocator = counted_heap_hook(&heap)});
        if (!window) {
            assert_int_equal(heap.refusals, 1);
            assert_error_has("out of memory");
            assert_int_equal(heap.blocks, 0);
            assert_ptr_equal(SDL_GL_GetCurrentWindow(), s2d_window_get_sdl(other));
        }
    }
    assert_true(heap.fail_at > 2);
    s2d_window_destroy(window);
    assert_int_equal(heap.blocks, 0);
    s2d_window_destroy(other);
    assert_int_equal(SDL_WasInit(0), 0);
}

static void time_in_hiding_does_not_count(void **state) {
    (void)state;
    s2d_window *window = open_small_window();
    assert_ok(s2d_window_poll(window));
    assert_false(s2d_window_was_hidden(window));
    SDL_Delay(20);
    push_event(s2d_make_window_event(s2d_window_get_sdl(window), SDL_WINDOWEVENT_MINIMIZED));
    assert_ok(s2d_window_poll(window));
    assert_true(s2d_window_was_hidden(window));
    assert_near(s2d_window_get_seconds(window), 0, 0);
    assert_ok(s2d_window_poll(window));
    assert_false(s2d_window_was_hidden(window));
    s2d_window_destroy(window);
}

typedef enum ending { BY_RETURNING, BY_CLOSING, BY_DESTROYING_THE_WINDOW, BY_DESTROYING_THE_SCENE, ENDINGS } ending;

typedef struct looped_game {
    s2d_scene *scene;
    ending ending;
    int frames, pressed_in;
    uint64_t drawn_quads;
} looped_game;

static bool play_three_frames(void *user, s2d_window *window) {
    looped_game *game = user;
    game->frames++;
    assert_int_equal(s2d_scene_get_target(game->scene).width, 80);
    game->drawn_quads += s2d_renderer_get_stats(s2d_window_get_renderer(window)).quads;
    game->pressed_in += s2d_window_was_key_pressed(window, S2D_KEY_A) ? game->frames : 0;
    if (game->frames < 3) {
        return s2d_test_send_key(window, S2D_KEY_A, true);
    }
    if (game->ending == BY_CLOSING) {
        s2d_window_close(window);
    } else if (game->ending == BY_DESTROYING_THE_WINDOW) {
        s2d_window_destroy(window);
    } else if (game->ending == BY_DESTROYING_THE_SCENE) {
        s2d_scene_destroy(game->scene);
    }
    return game->ending != BY_RETURNING;
}

static void the_loop_polls_calls_and_draws_until_it_is_ended(void **state) {
    (void)state;
    for (int i = 0; i < ENDINGS; i++) {
        s2d_window *window = open_small_window();
        looped_game game = {square_scene(), .ending = (ending)i};
        assert_ok(s2d_window_run(window, game.scene, play_three_frames, &game));
        assert_int_equal(game.frames, 3);
        assert_int_equal(game.pressed_in, 2);
        assert_int_equal(game.drawn_quads, 2);
        s2d_scene_destroy(i == BY_DESTROYING_THE_SCENE ? NULL : game.scene);
        s2d_window_destroy(i == BY_DESTROYING_THE_WINDOW ? NULL : window);
    }
}

static bool count_without_steps(void *frames, s2d_window *window) {
    assert_false(s2d_window_is_key_down(window, S2D_KEY_A));
    return ++*(int *)frames < 3;
}

static void a_loop_with_no_scene_takes_no_step_itself(void **state) {
    (void)state;
    s2d_window *window = open_small_window();
    int frames = 0;
    assert_ok(s2d_test_send_key(window, S2D_KEY_A, true));
    assert_ok(s2d_window_run(window, NULL, count_without_steps, &frames));
    assert_int_equal(frames, 3);
    assert_false(s2d_window_run(window, NULL, NULL, NULL));
    assert_false(s2d_window_run(NULL, NULL, count_without_steps, &frames));
    s2d_window_close(window);
    assert_ok(s2d_window_run(window, NULL, count_without_steps, &frames));
    assert_int_equal(frames, 3);
    s2d_window_destroy(window);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_window_needs_no_options),
        cmocka_unit_test(the_title_may_be_set_to_a_part_of_itself),
        cmocka_unit_test(bad_arguments_are_named),
        cmocka_unit_test(the_scene_follows_a_resize),
        cmocka_unit_test(two_windows_draw_one_scene),
        cmocka_unit_test(the_games_own_sdl_is_left_running),
        cmocka_unit_test(a_failed_draw_names_the_windows_call),
        cmocka_unit_test(time_runs_between_polls_and_a_stall_is_cut_short),
        cmocka_unit_test(a_loop_with_no_vsync_to_wait_for_keeps_the_pace),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(time_in_hiding_does_not_count),
        cmocka_unit_test(the_loop_polls_calls_and_draws_until_it_is_ended),
        cmocka_unit_test(a_loop_with_no_scene_takes_no_step_itself),
    };
    return cmocka_run_group_tests(tests, folder_setup, folder_teardown);
}
