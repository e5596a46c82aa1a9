/* Last Light, played as a person would: by keys, a gamepad and fingers. The demo's victory is a test of its own. */
#include "../../examples/survivor/game.h"
#include "support/check.h"

#include <stdlib.h>

static Game game;
static Night *const night = &game.night;

static void play(int frames) {
    for (int i = 0; i < frames; i++) {
        assert_ok(s2d_window_poll(game.window) && s2d_window_fit_scene(game.window, game.scene));
        assert_true(input_read(&game, game.window));
        s2d_scene_update(game.scene, 1.0F / SECOND);
    }
}

static void stroke(s2d_key key) {
    assert_ok(s2d_test_send_key(game.window, key, true) && s2d_test_send_key(game.window, key, false));
    play(2);
}

static void push(s2d_gamepad_button button) {
    for (int down = 1; down >= 0; down--) {
        assert_ok(s2d_test_send_gamepad_button(game.window, 0, button, down));
        play(2);
    }
}

static void tap(s2d_node node) {
    s2d_vec2 size = s2d_node_get_size(node), at = s2d_node_to_world(node, size.x / 2, size.y / 2);
    at = (s2d_vec2){at.x * 0.75F, 180 - at.y * 0.75F}; /* 240 units fill the window's height */
    assert_ok(s2d_test_send_touch(game.window, 2, at.x, at.y, true) &&
              s2d_test_send_touch(game.window, 2, at.x, at.y, false));
    play(2);
}

static int begin(void **state) {
    (void)state;
    const char *gles = getenv("SCENE2D_TEST_GLES");
    game.window = s2d_window_create(
        &(s2d_window_desc){.width = 320, .height = 180, .hidden = true, .gles = gles && *gles == '1'});
    game.folder = (s2d_file_path){TEST_SOURCE_DIR "/../../examples/survivor/assets/"};
    const bool opened = game_open(&game);
    while (opened && game.phase == LOADING)
        s2d_scene_update(game.scene, 1.0F / SECOND);
    return game.phase == TITLE && s2d_window_draw(game.window, game.scene) ? 0 : -1;
}

static int end(void **state) {
    (void)state;
    s2d_scene_destroy(game.scene);
    s2d_window_destroy(game.window);
    return 0;
}

static void keys_set_options_walk_dash_and_pause(void **state) {
    (void)state;
    static const s2d_key to_lose_the_shadows[] = {S2D_KEY_DOWN, S2D_KEY_RETURN, S2D_KEY_DOWN, S2D_KEY_SPACE,
                                                  S2D_KEY_ESCAPE};
    play(2);
    assert_true(s2d_light_get_desc(s2d_node_find(night->hero, "lantern")).shadows);
    for (int i = 0; i < COUNT(to_lose_the_shadows); i++)
        stroke(to_lose_the_shadows[i]);
    assert_false(s2d_light_get_desc(s2d_node_find(night->hero, "lantern")).shadows);
    stroke(S2D_KEY_SPACE);
    const s2d_vec2 start = night->at;
    play(20);
    assert_int_equal(game.phase, PLAYING);
    assert_point(night->at, start.x, start.y, 0); /* the press that began the game was no dash */
    assert_ok(s2d_test_send_key(game.window, S2D_KEY_W, true));
    play(10);
    assert_ok(s2d_test_send_key(game.window, S2D_KEY_W, false));
    assert_point(night->at, start.x, start.y + 12, 1.3);
    stroke(S2D_KEY_SPACE);
    play(20);
    assert_point(s2d_node_get_position(night->hero), start.x, start.y + 67, 1.3);

    stroke(S2D_KEY_ESCAPE);
    const int steps = night->steps;
    play(10);
    assert_int_equal(night->steps, steps);
    stroke(S2D_KEY_ESCAPE);
    assert_true(night->steps > steps && !night->menu.scene);
}

static void a_gamepad_plays_and_gives_up(void **state) {
    (void)state;
    game_restart(&game);
    play(2);
    push(S2D_GAMEPAD_SOUTH);
    const s2d_vec2 start = night->at;
    assert_ok(s2d_test_send_gamepad_stick(game.window, 0, S2D_GAMEPAD_LEFT_STICK, -1, 0));
    play(10);
    assert_ok(s2d_test_send_gamepad_stick(game.window, 0, S2D_GAMEPAD_LEFT_STICK, 0, 0));
    push(S2D_GAMEPAD_SOUTH);
    play(20);
    assert_point(night->at, start.x - 67, start.y, 1.3);
    static const s2d_gamepad_button to_give_up[] = {S2D_GAMEPAD_START, S2D_GAMEPAD_DOWN, S2D_GAMEPAD_DOWN,
                                                    S2D_GAMEPAD_SOUTH};
    for (int i = 0; i < COUNT(to_give_up); i++)
        push(to_give_up[i]);
    assert_true(game.phase == TITLE && night->steps == 0);
}

static void fingers_walk_dash_and_pause(void **state) {
    (void)state;
    game_restart(&game);
    play(2);
    tap(s2d_scene_get_focus(game.scene));
    const s2d_vec2 start = night->at;
    assert_ok(s2d_test_send_touch(game.window, 1, 60, 90, true) && s2d_test_send_touch(game.window, 1, 140, 90, true));
    play(10);
    assert_point(night->at, start.x + 12, start.y, 1.3);
    assert_ok(s2d_test_send_touch(game.window, 1, 140, 90, false));
    tap(s2d_node_find(night->hud, "touch/dash"));
    play(20);
    assert_point(night->at, start.x + 67, start.y, 1.3);
    tap(s2d_node_find(night->hud, "touch/pause"));
    assert_true(s2d_node_get_paused(night->world));
}

/* So the demo's victory takes some playing. */
static void one_who_stands_still_loses(void **state) {
    (void)state;
    game_restart(&game);
    game.seed = 1;
    for (int frame = 0; frame < 2 * MIDNIGHT && game.phase < WON; frame++) {
        autopilot_confirm(&game);
        s2d_scene_update(game.scene, 1.0F / SECOND);
    }
    assert_int_equal(game.phase, LOST);
    assert_true(night->kills > 100 && night->level > 0);
    play(3 * SECOND);
    stroke(S2D_KEY_RETURN);
    assert_true(game.phase == TITLE && night->life == 100);
    assert_string_equal(s2d_last_error(), "");
}

static void a_missing_level_ends_it(void **state) {
    (void)state;
    game.folder = (s2d_file_path){"nowhere/"};
    game_restart(&game);
    assert_int_equal(game.phase, BROKEN);
    assert_false(input_read(&game, game.window));
    assert_error_has("nowhere/graveyard.ldtk");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_set_options_walk_dash_and_pause),
        cmocka_unit_test(a_gamepad_plays_and_gives_up),
        cmocka_unit_test(fingers_walk_dash_and_pause),
        cmocka_unit_test(one_who_stands_still_loses),
        cmocka_unit_test(a_missing_level_ends_it),
    };
    return cmocka_run_group_tests(tests, begin, end);
}
