/* Input for tests. It waits in a queue of the window's own, because not every SDL passes a made-up event on unharmed.
 */
#include "base/error.h"
#include "text/characters.h"
#include "window/window.h"

#include <math.h>
#include <scene2d/testing.h>
#include <string.h>

static bool make_room(s2d_window *window, size_t events, const char *call) {
    return S2D_RESERVE(&window->allocator, &window->sent.events, window->sent.events.count + events) ||
           s2d_fail_within(call);
}

static void push(s2d_window *window, SDL_Event event) {
    event.common.timestamp = SDL_GetTicks();
    window->sent.events.items[window->sent.events.count++] = event;
}

static Uint32 id_of(const s2d_window *window) {
    return SDL_GetWindowID(window->surface.sdl);
}

static Uint8 state_of(bool down) {
    return down ? SDL_PRESSED : SDL_RELEASED;
}

bool s2d_test_send_key(s2d_window *window, s2d_key key, bool down) {
    if (!S2D_PRESENT(window, "window") || !s2d_check_key(key, __func__) || !make_room(window, 1, __func__)) {
        return false;
    }
    const SDL_KeyboardEvent event = {
        .type = down ? SDL_KEYDOWN : SDL_KEYUP,
        .windowID = id_of(window),
        .state = state_of(down),
        .repeat = down && window->sent.keys[key],
        .keysym = {.scancode = (SDL_Scancode)key, .sym = SDL_GetKeyFromScancode((SDL_Scancode)key)}};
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
        memcpy(event.text, start, (size_t)(text - start));
        push(window, (SDL_Event){.text = event});
    }
    return true;
}

static bool check_amounts(float x, float y, const char *call) {
    const float most = 1e6F;
    if (!isfinite(x) || !isfinite(y)) {
        return s2d_fail_not_finite(call);
    }
    return (fabsf(x) <= most && fabsf(y) <= most) || s2d_fail(call, "(%g, %g) is beyond %g", x, y, most);
}

static void cross_edge(s2d_window *window, bool inside) {
    const SDL_WindowEvent event = {.type = SDL_WINDOWEVENT,
                                   .windowID = id_of(window),
                                   .event = inside ? SDL_WINDOWEVENT_ENTER : SDL_WINDOWEVENT_LEAVE};
    if (inside != window->sent.inside) {
        push(window, (SDL_Event){.window = event});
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
                                        .x = to.x,
                                        .y = to.y,
                                        .xrel = to.x - from.x,
                                        .yrel = to.y - from.y};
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
                                        .state = state_of(down),
                                        .clicks = (Uint8)SDL_clamp(clicks, 1, UINT8_MAX),
                                        .x = sent->position.x,
                                        .y = sent->position.y};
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
    const SDL_MouseWheelEvent event = {
        .type = SDL_MOUSEWHEEL, .windowID = id_of(window), .x = (int)x, .y = (int)y, .preciseX = x, .preciseY = y};
    push(window, (SDL_Event){.wheel = event});
    return true;
}
