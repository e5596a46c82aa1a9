#include "windows.h"

static void push_key(s2d_window *window, Uint32 type, SDL_Scancode code, Uint8 repeat) {
    push_event((SDL_Event){.key = {.type = type,
                                   .windowID = window_id(window),
                                   .repeat = repeat,
                                   .S2D_BY_SDL(keysym.scancode, scancode) = code}});
}

static void assert_key(const s2d_window *window, s2d_key key, bool down, bool pressed, bool released) {
    assert_int_equal(s2d_window_is_key_down(window, key), down);
    assert_int_equal(s2d_window_was_key_pressed(window, key), pressed);
    assert_int_equal(s2d_window_was_key_released(window, key), released);
}

static void keys_are_sdls_scancodes(void **state) {
    (void)state;
    assert_int_equal(S2D_KEY_Z, SDL_SCANCODE_Z);
    assert_int_equal(S2D_KEY_0, SDL_SCANCODE_0);
    assert_int_equal(S2D_KEY_EQUALS, SDL_SCANCODE_EQUALS);
    assert_int_equal(S2D_KEY_F12, SDL_SCANCODE_F12);
    assert_int_equal(S2D_KEY_UP, SDL_SCANCODE_UP);
    assert_int_equal(S2D_KEY_LEFT_ALT, SDL_SCANCODE_LALT);
    assert_int_equal(S2D_KEY_RIGHT_ALT, SDL_SCANCODE_RALT);
    assert_int_equal(S2D_KEY_BACKSLASH, SDL_SCANCODE_BACKSLASH);
    assert_int_equal(S2D_KEY_CAPS_LOCK, SDL_SCANCODE_CAPSLOCK);
    assert_int_equal(S2D_KEY_DELETE, SDL_SCANCODE_DELETE);
    assert_int_equal(S2D_KEY_PAGE_DOWN, SDL_SCANCODE_PAGEDOWN);
    assert_int_equal(S2D_KEY_KEYPAD_ENTER, SDL_SCANCODE_KP_ENTER);
    assert_int_equal(S2D_KEY_KEYPAD_PERIOD, SDL_SCANCODE_KP_PERIOD);
    assert_int_equal(S2D_KEY_LEFT_GUI, SDL_SCANCODE_LGUI);
    assert_int_equal(S2D_KEY_RIGHT_GUI, SDL_SCANCODE_RGUI);
    assert_int_equal(S2D_KEY_LAST, SDL_NUM_SCANCODES - 1);
}

static void a_press_lasts_one_poll(void **state) {
    (void)state;
    s2d_window *window = open_small_window();
    push_key(window, SDL_KEYDOWN, SDL_SCANCODE_SPACE, 0);
    assert_key(window, S2D_KEY_SPACE, false, false, false);
    assert_true(s2d_window_poll(window));
    assert_key(window, S2D_KEY_SPACE, true, true, false);

    push_key(window, SDL_KEYDOWN, SDL_SCANCODE_SPACE, 1);
    assert_true(s2d_window_poll(window));
    assert_key(window, S2D_KEY_SPACE, true, false, false);

    push_key(window, SDL_KEYUP, SDL_SCANCODE_SPACE, 0);
    push_key(window, SDL_KEYDOWN, SDL_SCANCODE_A, 0);
    push_key(window, SDL_KEYUP, SDL_SCANCODE_A, 0);
    push_key(window, SDL_KEYDOWN, (SDL_Scancode)100000, 0);
    assert_true(s2d_window_poll(window));
    assert_key(window, S2D_KEY_SPACE, false, false, true);
    assert_key(window, S2D_KEY_A, false, true, true);

    assert_false(s2d_window_is_key_down(window, (s2d_key)SDLK_LEFT));
    assert_error_has("is not a key");
    s2d_window_destroy(window);
}

static void the_mouse_adds_up_within_a_poll(void **state) {
    (void)state;
    s2d_window *window = open_small_window();
    push_event((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 10, .y = 20, .xrel = 3, .yrel = 4}});
    push_event((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 11, .y = 18, .xrel = 1, .yrel = -2}});
    push_event((SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_RIGHT, .x = 11, .y = 18}});
    push_event((SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_X2, .x = 11, .y = 18}});
    push_event((SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = 9, .x = 11, .y = 18}});
    push_event((SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .x = 3, .y = 2}});
    push_event((SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = 1, .direction = SDL_MOUSEWHEEL_FLIPPED}});
    assert_true(s2d_test_send_mouse_wheel(window, 0, -0.5F)); /* sdl2-compat drops the fraction of a pushed event */
    assert_true(s2d_window_poll(window));
    s2d_mouse mouse = s2d_window_get_mouse(window);
    assert_point(mouse.position, 11, 18, 0);
    assert_point(mouse.motion, 4, 2, 0);
    assert_near(mouse.wheel.y, 2.5, 0); /* natural scrolling is the user's setting, and is kept */
    assert_near(mouse.wheel.x, 3, 0);
    assert_true(mouse.down[S2D_MOUSE_FORWARD] && !mouse.pressed[S2D_MOUSE_LEFT]);
    assert_true(mouse.down[S2D_MOUSE_RIGHT] && mouse.pressed[S2D_MOUSE_RIGHT]);
    assert_false(mouse.down[S2D_MOUSE_LEFT] || mouse.down[S2D_MOUSE_MIDDLE]);

    assert_true(s2d_window_poll(window));
    mouse = s2d_window_get_mouse(window);
    assert_point(mouse.position, 11, 18, 0);
    assert_point(mouse.motion, 0, 0, 0);
    assert_near(mouse.wheel.y, 0, 0);
    assert_true(mouse.down[S2D_MOUSE_RIGHT] && !mouse.pressed[S2D_MOUSE_RIGHT]);

    push_event((SDL_Event){.button = {.type = SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_RIGHT}});
    assert_true(s2d_window_poll(window));
    mouse = s2d_window_get_mouse(window);
    assert_true(!mouse.down[S2D_MOUSE_RIGHT] && mouse.released[S2D_MOUSE_RIGHT]);
    s2d_window_destroy(window);
}

static void count_keys(void *count, const SDL_Event *event) {
    *(int *)count += event->type == SDL_KEYDOWN;
}

static void each_window_gets_its_own_events(void **state) {
    (void)state;
    int seen[2] = {0};
    s2d_window *first = open_window((s2d_window_desc){.hidden = true, .on_event = count_keys, .user = &seen[0]});
    s2d_window *second = open_window((s2d_window_desc){.hidden = true, .on_event = count_keys, .user = &seen[1]});
    push_key(second, SDL_KEYDOWN, SDL_SCANCODE_B, 0);
    assert_true(s2d_window_poll(first) && s2d_window_poll(second));
    assert_key(first, S2D_KEY_B, false, false, false);
    assert_key(second, S2D_KEY_B, true, true, false);
    assert_int_equal(seen[0], 0);
    assert_int_equal(seen[1], 1);

    SDL_Window *own = S2D_BY_SDL(SDL_CreateWindow("own", 0, 0, 10, 10, SDL_WINDOW_HIDDEN),
                                 SDL_CreateWindow("own", 10, 10, SDL_WINDOW_HIDDEN));
    push_event((SDL_Event){.key = {.type = SDL_KEYDOWN,
                                   .windowID = SDL_GetWindowID(own),
                                   .S2D_BY_SDL(keysym.scancode, scancode) = SDL_SCANCODE_C}});
    assert_true(s2d_window_poll(first));
    assert_key(first, S2D_KEY_C, false, false, false);
    assert_int_equal(seen[0], 1);
    SDL_DestroyWindow(own);

    push_event(s2d_make_window_event(s2d_window_get_sdl(second), SDL_WINDOWEVENT_CLOSE));
    assert_true(s2d_window_poll(first));
    assert_false(s2d_window_poll(second));
    s2d_window_destroy(first);
    s2d_window_destroy(second);
}

static void quitting_closes_every_window(void **state) {
    (void)state;
    s2d_window *first = open_small_window();
    s2d_window *second = open_small_window();
    s2d_scene *scene = square_scene();
    push_event((SDL_Event){.type = SDL_QUIT});
    assert_false(s2d_window_poll(first));
    assert_false(s2d_window_frame(second, scene));
    assert_true(s2d_window_is_closed(first) && s2d_window_is_closed(second));
    s2d_scene_destroy(scene);
    s2d_window_destroy(first);
    s2d_window_destroy(second);
}

static void destroy_on_key(void *window, const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN) {
        s2d_window_destroy(*(s2d_window **)window);
    }
}

static void a_callback_may_destroy_the_window(void **state) {
    (void)state;
    s2d_window *window = NULL;
    window = open_window((s2d_window_desc){.hidden = true, .on_event = destroy_on_key, .user = &window});
    s2d_scene *scene = square_scene();
    push_key(window, SDL_KEYDOWN, SDL_SCANCODE_Q, 0);
    push_key(window, SDL_KEYDOWN, SDL_SCANCODE_Q, 1);
    assert_false(s2d_window_frame(window, scene));
    assert_int_equal(SDL_WasInit(0), 0);
    s2d_scene_destroy(scene);
}

static void destroy_scene(void *scene, s2d_node node) {
    (void)node;
    s2d_scene_destroy(scene);
}

static void destroy_scene_on_key(void *scene, const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN) {
        s2d_scene_destroy(*(s2d_scene **)scene);
    }
}

static void a_callback_may_destroy_the_scene(void **state) {
    (void)state;
    s2d_scene *scene = square_scene();
    s2d_window *window =
        open_window((s2d_window_desc){.hidden = true, .on_event = destroy_scene_on_key, .user = &scene});
    push_key(window, SDL_KEYDOWN, SDL_SCANCODE_Q, 0);
    assert_ok(s2d_window_frame(window, scene));

    scene = square_scene();
    s2d_action_run(s2d_scene_root(scene), s2d_call(destroy_scene, scene));
    assert_ok(s2d_window_frame(window, scene));
    s2d_window_destroy(window);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_are_sdls_scancodes),          cmocka_unit_test(a_press_lasts_one_poll),
        cmocka_unit_test(the_mouse_adds_up_within_a_poll),  cmocka_unit_test(each_window_gets_its_own_events),
        cmocka_unit_test(quitting_closes_every_window),     cmocka_unit_test(a_callback_may_destroy_the_window),
        cmocka_unit_test(a_callback_may_destroy_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
