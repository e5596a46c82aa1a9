#include "input.h"

#include <math.h>

static const s2d_key JUMP_KEYS[] = {S2D_KEY_SPACE, S2D_KEY_UP, S2D_KEY_W, S2D_KEY_Z};

bool controls_poll(s2d_window *window) {
    if (!s2d_window_poll(window))
        return false;
    if (s2d_window_was_key_pressed(window, S2D_KEY_ESCAPE) && !s2d_window_get_taken_input(window).keys)
        return false;
    if (s2d_window_was_key_pressed(window, S2D_KEY_F11))
        s2d_window_set_fullscreen(window, !s2d_window_get_fullscreen(window));
    if (s2d_window_was_key_pressed(window, S2D_KEY_F3))
        s2d_window_set_overlay(window, s2d_window_get_overlay(window) ^ S2D_OVERLAY_ALL);
    return true;
}

float controls_to_run(s2d_vec2 stick) {
    /* A stick that is pushed at a slant still gives full speed. */
    return fmaxf(-1, fminf(stick.x * 1.5f, 1));
}

static void read_keyboard(Input *input, const s2d_window *window) {
    for (size_t i = 0; i < sizeof JUMP_KEYS / sizeof JUMP_KEYS[0]; i++) {
        input->jump_held |= s2d_window_is_key_down(window, JUMP_KEYS[i]);
        input->jump |= s2d_window_was_key_pressed(window, JUMP_KEYS[i]);
    }
    input->pause |= s2d_window_was_key_pressed(window, S2D_KEY_P);
    input->retry |= s2d_window_was_key_pressed(window, S2D_KEY_R);
}

static void read_gamepad(Input *input, s2d_gamepad pad) {
    input->jump_held |= pad.down[S2D_GAMEPAD_SOUTH] || pad.down[S2D_GAMEPAD_EAST];
    input->jump |= pad.pressed[S2D_GAMEPAD_SOUTH] || pad.pressed[S2D_GAMEPAD_EAST];
    input->pause |= pad.pressed[S2D_GAMEPAD_START];
    input->retry |= pad.pressed[S2D_GAMEPAD_BACK];
}

Input controls_read(s2d_window *window) {
    Input input = {.run = controls_to_run(s2d_window_get_direction(window))};
    read_keyboard(&input, window);
    read_gamepad(&input, s2d_window_get_gamepad(window, S2D_ANY_GAMEPAD));
    return input;
}
