/* Input for tests. It waits in a queue of the window's own, because not every SDL passes a made-up event on unharmed.
 */
#include "base/error.h"
#include "text/characters.h"
#include "window/window.h"

#include <math.h>
#include <scene2d/testing.h>
#include <string.h>

/* A member of a key's or a button's event. */
#define HELD(is_down) S2D_BY_SDL(state = (is_down) ? SDL_PRESSED : SDL_RELEASED, down = (is_down))
/* Of the mouse. */
typedef S2D_BY_SDL(Sint32, float) coordinate;

static bool make_room(s2d_window *window, size_t events, const char *call) {
    return S2D_RESERVE(&window->allocator, &window->sent.events, window->sent.events.count + events) ||
           s2d_fail_within(call);
}

static void push(s2d_window *window, SDL_Event event) {
    event.common.timestamp = S2D_BY_SDL(SDL_GetTicks(), SDL_GetTicksNS());
    window->sent.events.items[window->sent.events.count++] = event;
}

static Uint32 id_of(const s2d_window *window) {
    return SDL_GetWindowID(window->surface.sdl);
}

bool s2d_test_send_key(s2d_window *window, s2d_key key, bool down) {
    if (!S2D_PRESENT(window, "window") || !s2d_check_key(key, __func__) || !make_room(window, 1, __func__)) {
        return false;
    }
    const SDL_Scancode code = (SDL_Scancode)key;
    const SDL_KeyboardEvent event = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                                     .windowID = id_of(window),
                                     .HELD(down),
                                     .repeat = down && window->sent.keys[key],
                                     .S2D_BY_SDL(keysym.scancode, scancode) = code,
                                     .S2D_BY_SDL(keysym.sym = SDL_GetKeyFromScancode(code),
                                                 key = SDL_GetKeyFromScancode(code, SDL_KMOD_NONE, true))};
    push(window, (SDL_Event){.key = event});
    window->sent.keys[key] = down;
    return true;
}

static bool check_typable(const char *text, const char *call) {
    for (const char *at = text; *at;) {
        const char *start = at;
        const uint32_t code = s2d_next_code_point(&at);
        if (code == S2D_REPLACEMENT_CHARACTER && strncmp(start, "\xEF\xBF\xBD", 3) != 0) {
            return s2d_fail(call, "the text is not UTF-8 at byte %td", start - text);
        }
        if (code < ' ' || code == 0x7F) {
            return s2d_fail(call, "byte %td is a control character, which is never typed: send its key", start - text);
        }
    }
    return true;
}

bool s2d_test_send_text(s2d_window *window, const char *text) {
    if (!S2D_PRESENT(window, "window") || !S2D_PRESENT(text, "text") || !check_typable(text, __func__) ||
        !make_room(window, strlen(text), __func__)) {
        return false;
    }
    while (*text) {
        const char *start = text;
        SDL_TextInputEvent event = {.type = SDL_TEXTINPUT, .windowID = id_of(window)};
        (void)s2d_next_code_point(&text);

#if S2D_SDL_VERSION == 3
        event.text = SDL_strndup(start, (size_t)(text - start));
        if (!event.text) {
            return s2d_fail(__func__, "out of memory in SDL");
        }
#else
        memcpy(event.text, start, (size_t)(text - start));
#endif

        push(window, (SDL_Event){.text = event});
    }
    return true;
}

bool s2d_test_send_composition(s2d_window *window, const char *text) {
    if (!S2D_PRESENT(window, "window") || !S2D_PRESENT(text, "text") || !check_typable(text, __func__) ||
        !make_room(window, 1, __func__)) {
        return false;
    }
    const S2D_BY_SDL(SDL_TextEditingExtEvent, SDL_TextEditingEvent)
        event = {.type = S2D_BY_SDL(SDL_TEXTEDITING_EXT, SDL_TEXTEDITING),
                 .windowID = id_of(window),
                 .text = SDL_strdup(text),
                 .start = (Sint32)SDL_utf8strlen(text)};
    if (event.text) {
        push(window, (SDL_Event){.S2D_BY_SDL(editExt, edit) = event});
    }
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the poll that takes the event frees its text */
    return event.text || s2d_fail(__func__, "out of memory in SDL");
}

static bool check_amounts(float x, float y, const char *call) {
    const float most = 1e6F;
    if (!isfinite(x) || !isfinite(y)) {
        return s2d_fail_not_finite(call);
    }
    return (fabsf(x) <= most && fabsf(y) <= most) || s2d_fail(call, "(%g, %g) is beyond %g", x, y, most);
}

static void cross_edge(s2d_window *window, bool inside) {

    if (inside != window->sent.inside) {
        push(window,
             s2d_make_window_event(window->surface.sdl, inside ? SDL_WINDOWEVENT_ENTER : SDL_WINDOWEVENT_LEAVE));
    }
    window->sent.inside = inside;
}

bool s2d_test_send_mouse_move(s2d_window *window, float x, float y) {
    if (!S2D_PRESENT(window, "window") || !check_amounts(x, y, __func__) || !make_room(window, 2, __func__)) {
        return false;
    }
    s2d_sent_input *sent = &window->sent;
    const s2d_vec2 whole = {roundf(x), roundf(y)};
    const SDL_Point to = {(int)whole.x, (int)whole.y};
    const SDL_Point from = sent->has_moved ? sent->position : to;
    const SDL_MouseMotionEvent event = {.type = SDL_MOUSEMOTION,
                                        .windowID = id_of(window),
                                        .state = sent->buttons,
                                        .x = (coordinate)to.x,
                                        .y = (coordinate)to.y,
                                        .xrel = (coordinate)(to.x - from.x),
                                        .yrel = (coordinate)(to.y - from.y)};
    cross_edge(window, s2d_point_is_in_window(window->surface.sdl, whole));
    push(window, (SDL_Event){.motion = event});
    sent->position = to;
    sent->has_moved = true;
    sent->clicks = 0;
    return true;
}

bool s2d_test_send_mouse_button(s2d_window *window, s2d_mouse_button button, bool down) {
    if (!S2D_PRESENT(window, "window") || !make_room(window, 1, __func__)) {
        return false;
    }
    if ((unsigned)button >= S2D_MOUSE_BUTTON_COUNT) {
        return s2d_fail(__func__, "%d is not a mouse button: they are from 0 to %d", (int)button,
                        S2D_MOUSE_BUTTON_COUNT - 1);
    }
    s2d_sent_input *sent = &window->sent;
    const Uint8 number = (Uint8)(SDL_BUTTON_LEFT + button);
    const int clicks = (number == sent->button ? sent->clicks : 0) + down;
    const SDL_MouseButtonEvent event = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                        .windowID = id_of(window),
                                        .button = number,
                                        .HELD(down),
                                        .clicks = (Uint8)SDL_clamp(clicks, 1, UINT8_MAX),
                                        .x = (coordinate)sent->position.x,
                                        .y = (coordinate)sent->position.y};
    push(window, (SDL_Event){.button = event});
    if (down) {
        sent->buttons |= 1U << button;
        sent->button = number;
        sent->clicks = event.clicks;
    } else {
        sent->buttons &= ~(1U << button);
    }
    return true;
}

bool s2d_test_send_mouse_wheel(s2d_window *window, float x, float y) {
    if (!S2D_PRESENT(window, "window") || !check_amounts(x, y, __func__) || !make_room(window, 1, __func__)) {
        return false;
    }
    SDL_MouseWheelEvent event = {
        .type = SDL_MOUSEWHEEL, .windowID = id_of(window), .x = (coordinate)x, .y = (coordinate)y};
#if S2D_SDL_VERSION == 2
    event.preciseX = x;
    event.preciseY = y;
#endif
    push(window, (SDL_Event){.wheel = event});
    return true;
}

bool s2d_test_send_touch(s2d_window *window, int finger, float x, float y, bool down) {
    if (!S2D_PRESENT(window, "window") || !check_amounts(x, y, __func__) || !make_room(window, 1, __func__)) {
        return false;
    }
    s2d_sent_input *sent = &window->sent;
    size_t place = 0;
    while (place < sent->fingers.count && sent->fingers.items[place] != finger) {
        place++;
    }
    const bool was_down = place < sent->fingers.count;
    if (!was_down && !down) {
        return s2d_fail(__func__, "finger %d is not down", finger);
    }
    if (!down) {
        sent->fingers.items[place] = sent->fingers.items[--sent->fingers.count];
    } else if (!was_down && !S2D_PUSH(&window->allocator, &sent->fingers, finger)) {
        return s2d_fail_within(__func__);
    }
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window->surface.sdl, &width, &height);
    const SDL_TouchFingerEvent event = {.type = !down      ? SDL_FINGERUP
                                                : was_down ? SDL_FINGERMOTION
                                                           : SDL_FINGERDOWN,
                                        .S2D_BY_SDL(touchId, touchID) = S2D_SENT_TOUCH_DEVICE,
                                        .S2D_BY_SDL(fingerId, fingerID) = (SDL_FingerID)finger,
                                        .x = x / (float)SDL_max(width, 1),
                                        .y = y / (float)SDL_max(height, 1),
                                        .pressure = down ? 1 : 0,
                                        .windowID = id_of(window)};
    push(window, (SDL_Event){.tfinger = event});
    return true;
}

static void plug(s2d_window *window, int player, bool connected) {
    const SDL_ControllerDeviceEvent event = {
        .type = connected ? SDL_CONTROLLERDEVICEADDED : SDL_CONTROLLERDEVICEREMOVED, .which = s2d_sent_pad_id(player)};
    if (window->sent.pads[player] != connected) {
        push(window, (SDL_Event){.S2D_PAD_DEVICE = event});
    }
    window->sent.pads[player] = connected;
}

static bool prepare_pad(s2d_window *window, int player, const char *call) {
    enum { MOST_EVENTS = 3 };
    if (!window) {
        return s2d_fail_null(call, "window");
    }
    return s2d_check_player(player, call) && make_room(window, MOST_EVENTS, call);
}

static void move_axis(s2d_window *window, int player, int axis, float value) {
    const SDL_ControllerAxisEvent event = {.type = SDL_CONTROLLERAXISMOTION,
                                           .which = s2d_sent_pad_id(player),
                                           .axis = (Uint8)axis,
                                           .value = (Sint16)roundf(value * INT16_MAX)};
    plug(window, player, true);
    push(window, (SDL_Event){.S2D_PAD_AXIS = event});
}

bool s2d_test_send_gamepad(s2d_window *window, int player, bool connected) {
    if (!prepare_pad(window, player, __func__)) {
        return false;
    }
    plug(window, player, connected);
    return true;
}

static int axis_of_trigger(s2d_gamepad_button trigger) {
    return trigger == S2D_GAMEPAD_LEFT_TRIGGER ? SDL_CONTROLLER_AXIS_TRIGGERLEFT : SDL_CONTROLLER_AXIS_TRIGGERRIGHT;
}

bool s2d_test_send_gamepad_button(s2d_window *window, int player, s2d_gamepad_button button, bool down) {
    if (!prepare_pad(window, player, __func__)) {
        return false;
    }
    if ((unsigned)button > S2D_GAMEPAD_RIGHT_TRIGGER) {
        return s2d_fail(__func__, "%d is not an s2d_gamepad_button", (int)button);
    }
    if (button >= S2D_GAMEPAD_LEFT_TRIGGER) {
        move_axis(window, player, axis_of_trigger(button), down ? 1 : 0);
        return true;
    }
    const SDL_ControllerButtonEvent event = {.type = down ? SDL_CONTROLLERBUTTONDOWN : SDL_CONTROLLERBUTTONUP,
                                             .which = s2d_sent_pad_id(player),
                                             .button = (Uint8)button,
                                             .HELD(down)};
    plug(window, player, true);
    push(window, (SDL_Event){.S2D_PAD_BUTTON = event});
    return true;
}

static bool check_travel(float value, float least, const char *call) {
    return (isfinite(value) || s2d_fail_not_finite(call)) &&
           ((value >= least && value <= 1) || s2d_fail(call, "%g is not from %g to 1", value, least));
}

bool s2d_test_send_gamepad_stick(s2d_window *window, int player, s2d_gamepad_button stick, float x, float y) {
    if (!prepare_pad(window, player, __func__) || !check_travel(x, -1, __func__) || !check_travel(y, -1, __func__)) {
        return false;
    }
    if (stick != S2D_GAMEPAD_LEFT_STICK && stick != S2D_GAMEPAD_RIGHT_STICK) {
        return s2d_fail(__func__, "button %d is not a stick", (int)stick);
    }
    const int axis = stick == S2D_GAMEPAD_LEFT_STICK ? SDL_CONTROLLER_AXIS_LEFTX : SDL_CONTROLLER_AXIS_RIGHTX;
    move_axis(window, player, axis, x);
    move_axis(window, player, axis + 1, -y);
    return true;
}

bool s2d_test_send_gamepad_trigger(s2d_window *window, int player, s2d_gamepad_button trigger, float amount) {
    if (!prepare_pad(window, player, __func__) || !check_travel(amount, 0, __func__)) {
        return false;
    }
    if (trigger != S2D_GAMEPAD_LEFT_TRIGGER && trigger != S2D_GAMEPAD_RIGHT_TRIGGER) {
        return s2d_fail(__func__, "button %d is not a trigger", (int)trigger);
    }
    move_axis(window, player, axis_of_trigger(trigger), amount);
    return true;
}
