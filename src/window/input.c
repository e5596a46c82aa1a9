#include "window/input.h"

#include "base/error.h"
#include "text/characters.h"

#include <string.h>

static void apply_key(s2d_input *input, const SDL_KeyboardEvent *event) {
    const unsigned code = S2D_BY_SDL(event->keysym.scancode, event->scancode);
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
    mouse->wheel.y += S2D_BY_SDL(event->preciseY != 0 ? event->preciseY : (float)event->y, event->y);
    mouse->wheel.x += S2D_BY_SDL(event->preciseX != 0 ? event->preciseX : (float)event->x, event->x);
}

static void apply_finger(s2d_touches *touches, const SDL_TouchFingerEvent *event, SDL_Window *sdl) {
    const SDL_TouchID device = event->S2D_BY_SDL(touchId, touchID);
    const SDL_FingerID finger = event->S2D_BY_SDL(fingerId, fingerID);
    /* A trackpad's fingers are at no point of the window. */
    if (device != S2D_SENT_TOUCH_DEVICE && SDL_GetTouchDeviceType(device) > SDL_TOUCH_DEVICE_DIRECT) {
        return;
    }
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(sdl, &width, &height);
    const s2d_vec2 at = {event->x * (float)width, event->y * (float)height};
    for (s2d_finger *known = touches->fingers; known < touches->fingers + touches->count; known++) {
        s2d_touch_point *point = &known->point;
        if (known->device == device && known->finger == finger && !point->released) {
            point->motion =
                (s2d_vec2){point->motion.x + at.x - point->position.x, point->motion.y + at.y - point->position.y};
            point->position = at;
            point->released = event->type != SDL_FINGERDOWN && event->type != SDL_FINGERMOTION;
            return;
        }
    }
    if (event->type == SDL_FINGERDOWN && touches->count < S2D_TOUCH_POINT_COUNT) {
        touches->fingers[touches->count++] =
            (s2d_finger){device, finger, {.id = ++touches->last_id, .position = at, .pressed_at = at, .pressed = true}};
    }
}

/* `added` is NULL, or terminated, or has `most` bytes. */
static bool append(const s2d_allocator *allocator, s2d_input_text *text, const char *added, size_t most) {
    size_t length = 0;
    while (added && length < most && added[length]) {
        length++;
    }
    if (length == 0) {
        return true;
    }
    if (!S2D_RESERVE(allocator, text, text->count + length + 1)) {
        return false;
    }
    memcpy(text->items + text->count, added, length);
    text->count += length;
    text->items[text->count] = '\0';
    return true;
}

/* SDL counts in characters. */
static size_t byte_after(const s2d_input_text *text, size_t byte, int characters) {
    for (; characters > 0 && byte < text->count; characters--) {
        const char *at = text->items + byte;
        (void)s2d_next_code_point(&at);
        byte = (size_t)(at - text->items);
    }
    return byte;
}

static bool compose(const s2d_allocator *allocator, s2d_input *input, const char *text, size_t most, int start,
                    int length) {
    input->composition.count = 0;
    const bool stored = append(allocator, &input->composition, text, most);
    input->caret = start < 0 ? input->composition.count : byte_after(&input->composition, 0, start);
    input->selected = byte_after(&input->composition, input->caret, length) - input->caret;
    return stored;
}

bool s2d_input_apply(const s2d_allocator *allocator, s2d_input *input, const SDL_Event *event, SDL_Window *sdl) {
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

#if S2D_SDL_VERSION == 3
    case SDL_EVENT_FINGER_CANCELED:
#endif
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        apply_finger(&input->touches, &event->tfinger, sdl);
        break;
    case SDL_TEXTEDITING:
        return compose(allocator, input, event->edit.text, S2D_BY_SDL(sizeof event->edit.text, SIZE_MAX),
                       event->edit.start, event->edit.length);

#if S2D_SDL_VERSION == 2
    case SDL_TEXTEDITING_EXT:
        return compose(allocator, input, event->editExt.text, SIZE_MAX, event->editExt.start, event->editExt.length);
#endif

    case SDL_TEXTINPUT:
        input->composition.count = 0;
        return append(allocator, &input->text, event->text.text, S2D_BY_SDL(sizeof event->text.text, SIZE_MAX));
    default:
        if (s2d_window_event_of(event) == SDL_WINDOWEVENT_ENTER ||
            s2d_window_event_of(event) == SDL_WINDOWEVENT_LEAVE) {
            input->has_pointer = s2d_window_event_of(event) == SDL_WINDOWEVENT_ENTER;
        }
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

void s2d_input_clear_changes(s2d_input *input) {
    for (size_t i = 0; i < S2D_COUNT_OF(input->keys); i++) {
        input->keys[i] = (s2d_key_state){.down = input->keys[i].down};
    }
    s2d_mouse held = {.position = input->mouse.position};
    memcpy(held.down, input->mouse.down, sizeof held.down);
    memcpy(held.pressed_at, input->mouse.pressed_at, sizeof held.pressed_at);
    memcpy(held.released_at, input->mouse.released_at, sizeof held.released_at);
    input->mouse = held;
    input->text.count = 0;

    s2d_touches *touches = &input->touches;
    size_t kept = 0;
    for (size_t i = 0; i < touches->count; i++) {
        s2d_finger finger = touches->fingers[i];
        finger.point.pressed = false;
        finger.point.motion = (s2d_vec2){0, 0};
        touches->fingers[kept] = finger;
        kept += !finger.point.released;
    }
    touches->count = kept;
}

bool s2d_input_publish(const s2d_allocator *allocator, s2d_input *pending, s2d_input *current, SDL_Window *sdl) {
    const s2d_input old = *current;
    *current = *pending;
    current->mouse.inside = current->has_pointer && s2d_point_is_in_window(sdl, current->mouse.position);
    pending->text = old.text; /* the two swap text buffers */
    s2d_input_clear_changes(pending);
    current->composition = old.composition;
    current->composition.count = 0;
    return append(allocator, &current->composition, pending->composition.items, pending->composition.count);
}

void s2d_input_free(const s2d_allocator *allocator, s2d_input *input) {
    S2D_FREE_ARRAY(allocator, &input->text);
    S2D_FREE_ARRAY(allocator, &input->composition);
}

bool s2d_check_key(s2d_key key, const char *call) {
    return (unsigned)key <= S2D_KEY_LAST ||
           s2d_fail(call, "%d is not a key: keys are SDL's scancodes, up to %d", (int)key, S2D_KEY_LAST);
}
