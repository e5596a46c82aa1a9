#include "input.h"

#include <SDL.h>
#include <math.h>

static const s2d_key JUMP_KEYS[] = {S2D_KEY_SPACE, S2D_KEY_UP, S2D_KEY_W, S2D_KEY_Z};
static const float STICK_DEAD_ZONE = 0.25f;

void controls_open(void) {
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void controls_on_event(void *user, const SDL_Event *event) {
    Controls *controls = user;
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        SDL_GameControllerOpen(event->cdevice.which);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
    } else if (event->type == SDL_CONTROLLERAXISMOTION &&
               (float)abs(event->caxis.value) > STICK_DEAD_ZONE * INT16_MAX) {
        controls->gamepad = event->caxis.which;
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        int button = event->cbutton.button;
        controls->gamepad = event->cbutton.which;
        controls->presses.jump |= button == SDL_CONTROLLER_BUTTON_A || button == SDL_CONTROLLER_BUTTON_B;
        controls->presses.pause |= button == SDL_CONTROLLER_BUTTON_START;
        controls->presses.retry |= button == SDL_CONTROLLER_BUTTON_BACK;
    }
}

bool controls_poll(s2d_window *window) {
    if (!s2d_window_poll(window) || s2d_window_was_key_pressed(window, S2D_KEY_ESCAPE))
        return false;
    if (s2d_window_was_key_pressed(window, S2D_KEY_F11))
        s2d_window_set_fullscreen(window, !s2d_window_get_fullscreen(window));
    if (s2d_window_was_key_pressed(window, S2D_KEY_F3))
        s2d_window_set_overlay(window, s2d_window_get_overlay(window) ^ S2D_OVERLAY_ALL);
    return true;
}

static void read_keyboard(Input *input, const s2d_window *window) {
    bool left = s2d_window_is_key_down(window, S2D_KEY_LEFT) || s2d_window_is_key_down(window, S2D_KEY_A);
    bool right = s2d_window_is_key_down(window, S2D_KEY_RIGHT) || s2d_window_is_key_down(window, S2D_KEY_D);
    input->run = (float)(right - left);
    for (size_t i = 0; i < SDL_arraysize(JUMP_KEYS); i++) {
        input->jump_held |= s2d_window_is_key_down(window, JUMP_KEYS[i]);
        input->jump |= s2d_window_was_key_pressed(window, JUMP_KEYS[i]);
    }
    input->pause |= s2d_window_was_key_pressed(window, S2D_KEY_P);
    input->retry |= s2d_window_was_key_pressed(window, S2D_KEY_R);
}

static void read_gamepad(Input *input, SDL_GameController *pad) {
    float stick = (float)SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTX) / INT16_MAX;
    int cross = SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT) -
                SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    /* A stick that is pushed at a slant still gives full speed. */
    float run = input->run + (float)cross + (fabsf(stick) > STICK_DEAD_ZONE ? stick * 1.5f : 0);
    input->run = fmaxf(-1, fminf(run, 1));
    input->jump_held |= SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_A) ||
                        SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_B);
}

Input controls_read(Controls *controls, const s2d_window *window) {
    Input input = controls->presses;
    controls->presses = (Input){0};
    read_keyboard(&input, window);
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(controls->gamepad);
    if (pad)
        read_gamepad(&input, pad);
    return input;
}
