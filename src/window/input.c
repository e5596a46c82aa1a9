#include "window/input.h"

#include "base/error.h"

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
    if (key->down && key->strokes < UINT16_MAX) {
        key->strokes++;
    }
}

static void apply_button(s2d_mouse *mouse, const SDL_MouseButtonEvent *event) {
    mouse->position = (s2d_vec2){(float)event->x, (float)event->y};
    if (event->button < SDL_BUTTON_LEFT || event->button >= SDL_BUTTON_LEFT + S2D_MOUSE_BUTTON_COUNT) {
        return;
    }
    const int button = event->button - SDL_BUTTON_LEFT;
    mouse->down[button] = event->type == SDL_MOUSEBUTTONDOWN;
    if (mouse->down[button]) {
        mouse->pressed[button] = true;
        mouse->pressed_at[button] = mouse->position;
        mouse->clicks[button] = event->clicks > 0 ? event->clicks : 1;
    } else {
        mouse->released[button] = true;
        mouse->released_at[button] = mouse->position;
    }
}

static void apply_motion(s2d_mouse *mouse, const SDL_MouseMotionEvent *event) {
    mouse->position = (s2d_vec2){(float)event->x, (float)event->y};
    mouse->motion.x += (float)event->xrel;
    mouse->motion.y += (float)event->yrel;
}

static void apply_wheel(s2d_mouse *mouse, const SDL_MouseWheelEvent *event) {
    /* The amounts follow the user's setting for natural scrolling already, which `direction` only tells of. */
    mouse->wheel.y += event->preciseY != 0 ? event->preciseY : (float)event->y;
    mouse->wheel.x += event->preciseX != 0 ? event->preciseX : (float)event->x;
}

static bool apply_text(const s2d_allocator *allocator, s2d_input *input, const SDL_TextInputEvent *event) {
    const char *end = memchr(event->text, 0, sizeof event->text);
    const size_t length = end ? (size_t)(end - event->text) : sizeof event->text;
    const size_t needed = input->text.count + length + 1;
    if (!S2D_RESERVE(allocator, &input->text, needed)) {
        return false;
    }
    memcpy(input->text.items + input->text.count, event->text, length);
    input->text.count += length;
    input->text.items[input->text.count] = '\0';
    return true;
}

bool s2d_input_apply(const s2d_allocator *allocator, s2d_input *input, const SDL_Event *event) {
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
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_ENTER || event->window.event == SDL_WINDOWEVENT_LEAVE) {
            input->has_pointer = event->window.event == SDL_WINDOWEVENT_ENTER;
        }
        break;
    case SDL_TEXTINPUT:
        return apply_text(allocator, input, &event->text);
    default:
        break;
    }
    return true;
}

bool s2d_point_is_in_window(SDL_Window *sdl, s2d_vec2 point) {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(sdl, &width, &height);
    return point.x >= 0 && point.y >= 0 && point.x < (float)width && point.y < (float)height;
}

static void clear_changes(s2d_input *input) {
    for (size_t i = 0; i < S2D_COUNT_OF(input->keys); i++) {
        input->keys[i] = (s2d_key_state){.down = input->keys[i].down};
    }
    s2d_mouse held = {.position = input->mouse.position};
    memcpy(held.down, input->mouse.down, sizeof held.down);
    memcpy(held.pressed_at, input->mouse.pressed_at, sizeof held.pressed_at);
    memcpy(held.released_at, input->mouse.released_at, sizeof held.released_at);
    input->mouse = held;
    input->text.count = 0;
}

void s2d_input_publish(s2d_input *pending, s2d_input *current, SDL_Window *sdl) {
    const s2d_input old = *current;
    *current = *pending;
    current->mouse.inside = current->has_pointer && s2d_point_is_in_window(sdl, current->mouse.position);
    pending->text = old.text; /* the two swap text buffers */
    clear_changes(pending);
}

bool s2d_check_key(s2d_key key, const char *call) {
    return (unsigned)key <= S2D_KEY_LAST ||
           s2d_fail(call, "%d is not a key: keys are SDL's scancodes, up to %d", (int)key, S2D_KEY_LAST);
}
