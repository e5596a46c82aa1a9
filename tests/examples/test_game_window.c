/* The side-scroller in a window: its keys, and windows of every shape. */
#include "game.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

static const s2d_color NOTHING = {255, 0, 255, 255};

static s2d_window *window;
static Game game;

static int begin(void **state) {
    (void)state;
    const char *gles = getenv("SCENE2D_TEST_GLES");
    window = s2d_window_create(&(s2d_window_desc){.width = 64, .height = 64, .gles = gles && *gles == '1'});
    return window && game_open(&game, TEST_SOURCE_DIR "/../../examples/sidescroller/assets") ? 0 : -1;
}

static int end(void **state) {
    (void)state;
    game_close(&game);
    s2d_window_destroy(window);
    return 0;
}

static bool send(s2d_key key, bool down) {
    assert_ok(s2d_test_send_key(window, key, down));
    return controls_poll(window);
}

static Input tap(s2d_key key) {
    assert_true(send(key, true));
    Input input = controls_read(window);
    assert_true(send(key, false));
    return input;
}

static void each_key_does_what_the_help_says(void **state) {
    (void)state;
    assert_near(tap(S2D_KEY_LEFT).run + tap(S2D_KEY_A).run, -2, 0);
    assert_near(tap(S2D_KEY_RIGHT).run + tap(S2D_KEY_D).run, 2, 0);
    assert_true(tap(S2D_KEY_SPACE).jump && tap(S2D_KEY_UP).jump && tap(S2D_KEY_W).jump && tap(S2D_KEY_Z).jump_held);
    assert_true(tap(S2D_KEY_P).pause && tap(S2D_KEY_R).retry);
    tap(S2D_KEY_F11);
    assert_true(s2d_window_get_fullscreen(window));
    tap(S2D_KEY_F11);
    assert_false(s2d_window_get_fullscreen(window));
    assert_false(send(S2D_KEY_ESCAPE, true));
}

static Input hold(s2d_gamepad_button button, float stick) {
    assert_ok(s2d_test_send_gamepad_button(window, 0, button, true) &&
              s2d_test_send_gamepad_stick(window, 0, S2D_GAMEPAD_LEFT_STICK, stick, 0));
    assert_true(controls_poll(window));
    return controls_read(window);
}

static void a_gamepad_works_every_control_until_it_is_unplugged(void **state) {
    (void)state;
    Input input = hold(S2D_GAMEPAD_SOUTH, -0.9F);
    assert_near(input.run, -1, 0);
    assert_true(input.jump && input.jump_held);
    input = hold(S2D_GAMEPAD_START, 0.12F);
    assert_near(input.run, 0, 0);
    assert_true(input.pause && input.jump_held && !input.jump && !input.retry);
    assert_near(hold(S2D_GAMEPAD_RIGHT, 0).run, 1, 0);
    input = hold(S2D_GAMEPAD_BACK, 0);
    assert_true(input.retry && !input.pause);

    assert_ok(s2d_test_send_gamepad(window, 0, false) && controls_poll(window));
    input = controls_read(window);
    assert_near(input.run, 0, 0);
    assert_false(input.jump_held);
}

static Input put_finger_at(int finger, s2d_vec2 at, bool down) {
    at = s2d_camera_world_to_window(game.hud.camera, at.x, at.y);
    assert_ok(s2d_test_send_touch(window, finger, at.x, at.y, down) && controls_poll(window));
    Input input = controls_read(window);
    touch_read(&game.hud.touch, window, &input);
    return input;
}

static Input put_finger(int finger, TouchButton button, bool down) {
    return put_finger_at(finger, s2d_node_to_world(game.hud.touch.buttons[button], 2, 2), down);
}

static void fingers_work_every_control_until_a_key_is_used(void **state) {
    (void)state;
    assert_ok(s2d_window_fit_scene(window, game.scene));
    game_advance(&game, (Input){0}, STEP_SECONDS);
    assert_false(s2d_node_get_visible(game.hud.touch.root));
    assert_ok(s2d_window_draw(window, game.scene));
    assert_near(put_finger_at(1, (s2d_vec2){70, 20}, true).run, 0, 0);
    assert_near(put_finger_at(1, (s2d_vec2){10, 20}, true).run, -1, 0);
    assert_near(put_finger_at(1, (s2d_vec2){70, 20}, true).run, 1, 0);
    Input input = put_finger(2, TOUCH_JUMP, true);
    assert_true(input.run == 1 && input.jump && input.jump_held && !input.pause);
    input = put_finger_at(1, (s2d_vec2){70, 20}, false);
    assert_true(input.run == 0 && !input.jump && input.jump_held);
    assert_false(put_finger(2, TOUCH_JUMP, false).jump_held);
    assert_true(put_finger(1, TOUCH_PAUSE, true).pause && !put_finger(1, TOUCH_PAUSE, false).pause);
    assert_true(put_finger(1, TOUCH_RETRY, true).retry && !put_finger(1, TOUCH_RETRY, false).retry);
    assert_true(s2d_node_get_visible(game.hud.touch.root));
    input = tap(S2D_KEY_RIGHT);
    touch_read(&game.hud.touch, window, &input);
    assert_false(s2d_node_get_visible(game.hud.touch.root));
}

/* A frame as main.c plays it, with a key's press and release in it. */
static void choose(s2d_key key) {
    assert_ok(s2d_test_send_key(window, key, true));
    assert_true(send(key, false));
    Input input = controls_read(window);
    menus_read(&game.menus, &input);
    game_advance(&game, input, STEP_SECONDS);
}

static void the_menus_start_pause_and_set_options(void **state) {
    (void)state;
    game.menus.window = window;
    assert_true(send(S2D_KEY_ESCAPE, false));
    assert_ok(s2d_window_draw(window, game.scene));
    static const s2d_key to_halve_the_shake[] = {S2D_KEY_DOWN, S2D_KEY_SPACE,  S2D_KEY_DOWN, S2D_KEY_LEFT,
                                                 S2D_KEY_LEFT, S2D_KEY_ESCAPE, S2D_KEY_UP};
    for (size_t i = 0; i < 7; i++)
        choose(to_halve_the_shake[i]);
    assert_true(game.phase == PHASE_TITLE && game.menus.shake == 0.5F);
    choose(S2D_KEY_SPACE);
    assert_int_equal(game.phase, PHASE_PLAYING);
    assert_true(tap(S2D_KEY_SPACE).jump && !s2d_window_get_taken_input(window).keys);
    choose(S2D_KEY_P);
    assert_int_equal(game.phase, PHASE_PAUSED);
    choose(S2D_KEY_ESCAPE);
    assert_true(game.phase == PHASE_PLAYING && game.score.falls == 0);
    choose(S2D_KEY_P);
    choose(S2D_KEY_DOWN);
    choose(S2D_KEY_RETURN);
    assert_int_equal(game.score.falls, 1);
}

static void check_view(int width, int height) {
    s2d_scene_set_target(game.scene, width, height, 1);
    game_advance(&game, (Input){0}, STEP_SECONDS);
    s2d_rect view = s2d_camera_get_world_bounds(game.camera);
    assert_true(view.w > 287 && view.h > VIEW_HEIGHT - 1);
    s2d_rect hud = s2d_camera_get_view_rect(game.hud.camera);
    assert_point(s2d_camera_node_to_view(game.hud.camera, game.hud.top, 0, 0), hud.w / 2, hud.h, 0.01);

    s2d_image *image = s2d_test_draw(
        game.scene, &(s2d_test_draw_desc){.width = width, .height = height, .background = NOTHING, .window = window});
    assert_ok(image);
    for (int i = 0; image && i < width * height; i++)
        if (!memcmp(image->pixels + 4 * (size_t)i, &NOTHING, 3))
            fail_msg("at x = %.0f, a window of %d x %d is bare at %d, %d", view.x, width, height, i % width, i / width);
    s2d_image_destroy(image);
}

static void the_level_fills_a_window_of_any_shape_at_every_lantern(void **state) {
    (void)state;
    for (const Thing *thing = game.things.all; thing < game.things.all + game.things.count; thing++) {
        if (thing->kind != &LANTERN)
            continue;
        hero_place(&game.hero, thing->position);
        fox_place(&game.fox, thing->position);
        check_view(400, 80);
        check_view(90, 240);
        check_view(16, 9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_key_does_what_the_help_says),
        cmocka_unit_test(a_gamepad_works_every_control_until_it_is_unplugged),
        cmocka_unit_test(fingers_work_every_control_until_a_key_is_used),
        cmocka_unit_test(the_level_fills_a_window_of_any_shape_at_every_lantern),
        cmocka_unit_test(the_menus_start_pause_and_set_options),
    };
    return cmocka_run_group_tests(tests, begin, end);
}
