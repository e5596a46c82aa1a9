#include "window/input.h"

#include "base/error.h"
#include "window/window.h"

#include <string.h>

static void apply_key(s2d_input *input, const SDL_KeyboardEvent *event) {
    const unsigned code = event->keysym.scancode;
    if (code > S2D_KEY_LAST) {
        return;
    }
    s2d_key_state *key = &input->keys[code];
    key->down = event->type == SDL_KEYDOWN;
    key->pressed |= key->down && !event->repeat;
    key->released |= !key->down;
}

static void apply_button(s2d_mouse *mouse, const SDL_MouseButtonEvent *event) {
    mouse->position = (s2d_vec2){(float)event->x, (float)event->y};
    if (event->button < SDL_BUTTON_LEFT || event->button > SDL_BUTTON_RIGHT) {
        return;
    }
    const int button = event->button - SDL_BUTTON_LEFT;
    mouse->down[button] = event->type == SDL_MOUSEBUTTONDOWN;
    mouse->pressed[button] |= mouse->down[button];
    mouse->released[button] |= !mouse->down[button];
}

static void apply_motion(s2d_mouse *mouse, const SDL_MouseMotionEvent *event) {
    mouse->position = (s2d_vec2){(float)event->x, (float)event->y};
    mouse->motion.x += (float)event->xrel;
    mouse->motion.y += (float)event->yrel;
}

static void apply_wheel(s2d_mouse *mouse, const SDL_MouseWheelEvent *event) {
    const float notches = event->preciseY != 0 ? event->preciseY : (float)event->y;
    mouse->wheel += event->direction == SDL_MOUSEWHEEL_FLIPPED ? -notches : notches;
}

void s2d_input_apply(s2d_input *input, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        apply_key(input, &event->key);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        apply_button(&input->mouse, &event->button);
        break;
    case SDL_MOUSEMOTION:
        apply_motion(&input->mouse, &event->motion);
        break;
    case SDL_MOUSEWHEEL:
        apply_wheel(&input->mouse, &event->wheel);
        break;
    default:
        break;
    }
}

void s2d_input_forget_changes(s2d_input *input) {
    for (size_t i = 0; i < S2D_COUNT_OF(input->keys); i++) {
        input->keys[i] = (s2d_key_state){.down = input->keys[i].down};
    }
    s2d_mouse held = {.position = input->mouse.position};
    memcpy(held.down, input->mouse.down, sizeof held.down);
    input->mouse = held;
}

static s2d_key_state find_key(const s2d_window *window, s2d_key key, const char *call) {
    if (!window) {
        s2d_fail_null(call, "window");
    } else if ((unsigned)key > S2D_KEY_LAST) {
        s2d_fail(call, "%d is not a key: keys are SDL's scancodes, up to %d", (int)key, S2D_KEY_LAST);
    } else {
        return window->input.keys[key];
    }
    return (s2d_key_state){0};
}

bool s2d_window_is_key_down(const s2d_window *window, s2d_key key) {
    return find_key(window, key, __func__).down;
}

bool s2d_window_was_key_pressed(const s2d_window *window, s2d_key key) {
    return find_key(window, key, __func__).pressed;
}

bool s2d_window_was_key_released(const s2d_window *window, s2d_key key) {
    return find_key(window, key, __func__).released;
}

s2d_mouse s2d_window_get_mouse(const s2d_window *window) {
    return S2D_PRESENT(window, "window") ? window->input.mouse : (s2d_mouse){0};
}
