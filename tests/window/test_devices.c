/* Gamepads, touches and input methods: sent by a test, and from SDL. */
#include "support/stage.h"
#include "windows.h"

#include <math.h>
#include <string.h>

static s2d_gamepad polled_pad(s2d_window *window, int player) {
    assert_ok(s2d_window_poll(window));
    return s2d_window_get_gamepad(window, player);
}

static void buttons_are_pressed_held_and_released_as_keys_are(void **state) {
    (void)state;
    s2d_window *window = open_small_window();
    assert_ok(s2d_test_send_gamepad_button(window, 5, S2D_GAMEPAD_SOUTH, true));
    assert_ok(s2d_test_send_gamepad_button(window, 5, S2D_GAMEPAD_START, true) &&
              s2d_test_send_gamepad_button(window, 5, S2D_GAMEPAD_START, false));
    s2d_gamepad pad = polled_pad(window, 5);
    assert_true(pad.connected && pad.plugged_in && !pad.unplugged && pad.pressed[S2D_GAMEPAD_SOUTH] &&
                pad.down[S2D_GAMEPAD_SOUTH]);
    assert_true(pad.pressed[S2D_GAMEPAD_START] && pad.released[S2D_GAMEPAD_START] && !pad.down[S2D_GAMEPAD_START]);
    assert_false(s2d_window_get_gamepad(window, 6).connected);
    pad = polled_pad(window, S2D_ANY_GAMEPAD);
    assert_true(pad.down[S2D_GAMEPAD_SOUTH] && !pad.pressed[S2D_GAMEPAD_SOUTH] && !pad.plugged_in);

    assert_ok(s2d_test_send_gamepad_stick(window, 5, S2D_GAMEPAD_LEFT_STICK, 1, 0) &&
              s2d_test_send_gamepad(window, 5, false));
    pad = polled_pad(window, 5);
    assert_true(pad.unplugged && !pad.connected && pad.released[S2D_GAMEPAD_SOUTH] && !pad.down[S2D_GAMEPAD_SOUTH]);
    assert_point(pad.left_stick, 0, 0, 0);
    s2d_window_destroy(window);
}

static void the_dead_zone_is_round_and_leaves_the_whole_range(void **state) {
    static const struct {
        s2d_vec2 sent, read;
    } cases[] = {{{0.14F, -0.14F}, {0, 0}},
                 {{0, 0.6F}, {0, 0.5F}},
                 {{-0.36F, 0.48F}, {-0.3F, 0.4F}},
                 {{1, -1}, {0.7071F, -0.7071F}}};
    (void)state;
    s2d_window *window = open_small_window();
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_ok(s2d_test_send_gamepad_stick(window, 7, S2D_GAMEPAD_RIGHT_STICK, cases[i].sent.x, cases[i].sent.y));
        assert_point(polled_pad(window, 7).right_stick, cases[i].read.x, cases[i].read.y, 1e-4);
    }
    assert_ok(s2d_window_set_dead_zone(window, 0) &&
              s2d_test_send_gamepad_stick(window, 6, S2D_GAMEPAD_LEFT_STICK, 0.1F, 0));
    assert_point(polled_pad(window, S2D_ANY_GAMEPAD).left_stick, 0.1, 0, 1e-4);
    s2d_window_destroy(window);
}

static void keys_and_pads_steer_as_one_stick(void **state) {
    (void)state;
    s2d_window *window = open_small_window();
    assert_ok(s2d_test_send_key(window, S2D_KEY_A, true) && s2d_test_send_key(window, S2D_KEY_LEFT, true) &&
              s2d_test_send_gamepad_button(window, 5, S2D_GAMEPAD_UP, true) && s2d_window_poll(window));
    assert_point(s2d_window_get_direction(window), -0.7071, 0.7071, 1e-4);
    assert_ok(s2d_test_send_key(window, S2D_KEY_D, true) && s2d_test_send_key(window, S2D_KEY_DOWN, true) &&
              s2d_test_send_gamepad_stick(window, 6, S2D_GAMEPAD_LEFT_STICK, 0.6F, 0) && s2d_window_poll(window));
    assert_point(s2d_window_get_direction(window), 0.5, 0, 1e-3);
    s2d_window_destroy(window);
}

static void a_program_path_is_whole_or_refused(void **state) {
    (void)state;
    s2d_file_path name = {""};
    const size_t folder = strlen(s2d_program_path("").text);
    assert_true(folder > 0);
    memset(name.text, 'a', sizeof name.text - 1 - folder);
    assert_string_equal(s2d_program_path(name.text).text + folder, name.text);
    name.text[sizeof name.text - 1 - folder] = 'a';
    assert_refused(*s2d_program_path(name.text).text);
}

static void a_trembling_trigger_is_pressed_once(void **state) {
    static const float pulls[] = {0.05F, 0.5F, 0.6F, 0.5F, 0.6F, 0.3F};
    (void)state;
    s2d_window *window = open_small_window();
    for (int i = 0; i < 6; i++) {
        assert_ok(s2d_test_send_gamepad_trigger(window, 7, S2D_GAMEPAD_RIGHT_TRIGGER, pulls[i]));
        const s2d_gamepad pad = polled_pad(window, 7);
        assert_near(pad.right_trigger, fmaxf(pulls[i] - 0.1F, 0) / 0.9F, 1e-4);
        assert_int_equal(pad.pressed[S2D_GAMEPAD_RIGHT_TRIGGER], i == 2);
        assert_int_equal(pad.released[S2D_GAMEPAD_RIGHT_TRIGGER], i == 5);
    }
    s2d_window_destroy(window);
}

static SDL_Joystick *attach_pad(void) {

#if S2D_SDL_VERSION == 3
    SDL_VirtualJoystickDesc desc;
    SDL_INIT_INTERFACE(&desc);
    desc.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    desc.naxes = SDL_GAMEPAD_AXIS_COUNT;
    desc.nbuttons = 15;
    SDL_Joystick *pad = SDL_OpenJoystick(SDL_AttachVirtualJoystick(&desc));
#else
    SDL_Joystick *pad =
        SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, 15, 0));
#endif

    assert_non_null(pad);
    return pad;
}

static void detach_pad(SDL_Joystick *pad) {

#if S2D_SDL_VERSION == 3
    assert_true(SDL_DetachVirtualJoystick(SDL_GetJoystickID(pad)));
#else
    for (int i = SDL_NumJoysticks() - 1; i >= 0; i--) {
        if (SDL_JoystickGetDeviceInstanceID(i) == SDL_JoystickInstanceID(pad))
            assert_int_equal(SDL_JoystickDetachVirtual(i), 0);
    }
#endif
    SDL_JoystickClose(pad);
}

static void real_pads_come_and_go_and_reach_every_window(void **state) {
    (void)state;
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    s2d_window *windows[] = {open_small_window(), open_small_window()};
    assert_false(SDL_WasInit(SDL_INIT_JOYSTICK));
    (void)polled_pad(windows[1], 0);
    (void)polled_pad(windows[0], 0);
    int first = 0; /* after those that the machine has */
    while (polled_pad(windows[0], first).connected && first < S2D_GAMEPAD_COUNT - 2)
        first++;
    SDL_Joystick *pads[] = {attach_pad(), attach_pad()};
    assert_true(polled_pad(windows[0], first + 1).plugged_in && polled_pad(windows[1], first + 1).plugged_in);

    SDL_JoystickSetVirtualButton(pads[1], SDL_CONTROLLER_BUTTON_Y, 1);
    SDL_JoystickSetVirtualAxis(pads[1], SDL_CONTROLLER_AXIS_LEFTY, INT16_MIN);
    for (int i = 0; i < 2; i++) {
        const s2d_gamepad pad = polled_pad(windows[i], first + 1);
        assert_true(pad.pressed[S2D_GAMEPAD_NORTH] &&
                    !s2d_window_get_gamepad(windows[i], first).down[S2D_GAMEPAD_NORTH]);
        assert_point(pad.left_stick, 0, 1, 0);
    }
    s2d_window_destroy(windows[1]);

    /* A tap between two polls. */
    for (int down = 1; down >= 0; down--) {
        SDL_JoystickSetVirtualButton(pads[0], SDL_CONTROLLER_BUTTON_A, (Uint8)down);
        SDL_PumpEvents();
    }
    const s2d_gamepad tapped = polled_pad(windows[0], first);
    assert_true(tapped.pressed[S2D_GAMEPAD_SOUTH] && tapped.released[S2D_GAMEPAD_SOUTH]);

    detach_pad(pads[0]);
    assert_true(polled_pad(windows[0], first).unplugged &&
                s2d_window_get_gamepad(windows[0], first + 1).down[S2D_GAMEPAD_NORTH]);
    pads[0] = attach_pad();
    assert_true(polled_pad(windows[0], first).plugged_in);
    detach_pad(pads[0]);
    detach_pad(pads[1]);
    s2d_window_destroy(windows[0]);
    assert_false(SDL_WasInit(SDL_INIT_JOYSTICK));
}

static size_t polled_touches(s2d_window *window, s2d_touch_point touches[S2D_TOUCH_POINT_COUNT]) {
    assert_ok(s2d_window_poll(window));
    return s2d_window_list_touches(window, touches, S2D_TOUCH_POINT_COUNT);
}

static void fingers_are_followed_from_press_to_release(void **state) {
    (void)state;
    s2d_window *window = open_small_window();
    s2d_touch_point touches[S2D_TOUCH_POINT_COUNT];
    assert_ok(s2d_test_send_touch(window, 9, 10, 20, true) && s2d_test_send_touch(window, 3, 70, 50, true));
    assert_int_equal(polled_touches(window, touches), 2);
    const uint32_t second = touches[1].id;
    assert_true(touches[0].pressed && !touches[0].released && touches[0].id != second);

    /* The first lifts, and taps again within the poll. */
    assert_ok(s2d_test_send_touch(window, 9, 14, 23, false) && s2d_test_send_touch(window, 3, 60, 45, true));
    assert_ok(s2d_test_send_touch(window, 9, 1, 2, true) && s2d_test_send_touch(window, 9, 1, 2, false));
    assert_int_equal(polled_touches(window, touches), 3);
    assert_true(touches[0].released && !touches[0].pressed && touches[2].pressed && touches[2].released &&
                touches[2].id != touches[0].id);
    assert_point(touches[0].motion, 4, 3, 1e-4);
    assert_point(touches[1].position, 60, 45, 1e-4);
    assert_point(touches[1].pressed_at, 70, 50, 1e-4);
    assert_int_equal(polled_touches(window, touches), 1);
    assert_int_equal(touches[0].id, second);
    assert_point(touches[0].motion, 0, 0, 0);

    for (int finger = 100; finger < 120; finger++)
        assert_ok(s2d_test_send_touch(window, finger, 5, 5, true));
    assert_int_equal(polled_touches(window, touches), S2D_TOUCH_POINT_COUNT);
    for (int finger = 100; finger < 120; finger++)
        assert_ok(s2d_test_send_touch(window, finger, 5, 5, false));
    assert_ok(s2d_window_poll(window));
    assert_int_equal(polled_touches(window, touches), 1);
    s2d_window_destroy(window);
}

static void a_composition_lasts_until_it_is_typed_or_input_stops(void **state) {
    static const char draft[] = "きょうはとてもよいてんきですね";
    (void)state;
    s2d_window *window = open_small_window();
    assert_ok(s2d_window_start_text_input(window, (s2d_rect){10, 20, 2, 16}) &&
              s2d_test_send_composition(window, draft));
    for (int i = 0; i < 3; i++) {
        assert_ok(s2d_window_poll(window));
        assert_true(takes_text(window));
        assert_string_equal(s2d_window_get_composition(window).text, draft);
        assert_int_equal(s2d_window_get_composition(window).caret, strlen(draft));
    }
    assert_ok(s2d_test_send_text(window, "今日") && s2d_window_poll(window));
    assert_string_equal(s2d_window_get_typed_text(window), "今日");
    assert_string_equal(s2d_window_get_composition(window).text, "");

    assert_ok(s2d_test_send_composition(window, "あ") && s2d_window_poll(window));
    assert_ok(s2d_window_stop_text_input(window) && s2d_window_poll(window));
    assert_false(takes_text(window));
    assert_string_equal(s2d_window_get_composition(window).text, "");
    assert_ok(s2d_test_send_composition(window, "never polled"));
    s2d_window_destroy(window);
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    s2d_window *window = open_small_window();
    assert_refused(s2d_window_get_gamepad(window, S2D_GAMEPAD_COUNT).connected);
    assert_refused(s2d_window_set_dead_zone(window, 1));
    assert_refused(s2d_window_start_text_input(window, (s2d_rect){NAN, 0, 0, 0}));
    s2d_clear_error();
    assert_int_equal(s2d_window_list_touches(window, NULL, 1), 0);
    assert_error_has("null");
    assert_refused(s2d_test_send_gamepad(window, S2D_ANY_GAMEPAD, true));
    assert_refused(s2d_test_send_gamepad_button(window, 7, (s2d_gamepad_button)17, true));
    assert_refused(s2d_test_send_gamepad_stick(window, 7, S2D_GAMEPAD_SOUTH, 0, 0));
    assert_refused(s2d_test_send_gamepad_stick(window, 7, S2D_GAMEPAD_LEFT_STICK, 0, 2));
    assert_refused(s2d_test_send_gamepad_trigger(window, 7, S2D_GAMEPAD_LEFT_TRIGGER, -1));
    assert_refused(s2d_test_send_touch(window, 1, 0, 0, false));
    assert_refused(s2d_test_send_composition(window, "\xFF"));
    assert_false(polled_pad(window, 7).connected);
    s2d_window_destroy(window);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(buttons_are_pressed_held_and_released_as_keys_are),
        cmocka_unit_test(the_dead_zone_is_round_and_leaves_the_whole_range),
        cmocka_unit_test(keys_and_pads_steer_as_one_stick),
        cmocka_unit_test(a_program_path_is_whole_or_refused),
        cmocka_unit_test(a_trembling_trigger_is_pressed_once),
        cmocka_unit_test(real_pads_come_and_go_and_reach_every_window),
        cmocka_unit_test(fingers_are_followed_from_press_to_release),
        cmocka_unit_test(a_composition_lasts_until_it_is_typed_or_input_stops),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
