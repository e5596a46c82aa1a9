/* Input for tests. It goes through SDL's queue, so that a window cannot tell it from the real thing. */
#include "base/error.h"
#include "text/characters.h"
#include "window/window.h"

#include <math.h>
#include <scene2d/testing.h>
#include <string.h>

/* An event that the game's own SDL filter drops counts as sent, as a real one would. */
static bool push(SDL_Event event, const char *call) {
    return SDL_PushEvent(&event) >= 0 || s2d_fail(call, "SDL cannot queue the event: %s", SDL_GetError());
}

static Uint32 id_of(const s2d_window *window) {
    return SDL_GetWindowID(window->surface.sdl);
}

static Uint8 state_of(bool down) {
    return down ? SDL_PRESSED : SDL_RELEASED;
}

bool s2d_test_send_key(s2d_window *window, s2d_key key, bool down) {
    if (!S2D_PRESENT(window, "window") || !s2d_check_key(key, __func__)) {
        return false;
    }
    const SDL_KeyboardEvent event = {
        .type = down ? SDL_KEYDOWN : SDL_KEYUP,
        .windowID = id_of(window),
        .state = state_of(down),
        .repeat = down && window->sent.keys[key],
        .keysym = {.scancode = (SDL_Scancode)key, .sym = SDL_GetKeyFromScancode((SDL_Scancode)key)}};
    if (!push((SDL_Event){.key = event}, __func__)) {
        return false;
    }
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
    if (!S2D_PRESENT(window, "window") || !S2D_PRESENT(text, "text") || !check_typable(text, __func__)) {
        return false;
    }
    while (*text) {
        const char *start = text;
        SDL_TextInputEvent event = {.type = SDL_TEXTINPUT, .windowID = id_of(window)};
        (void)s2d_next_code_point(&text);
        memcpy(event.text, start, (size_t)(text - start));
        if (!push((SDL_Event){.text = event}, __func__)) {
            return false;
        }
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

static bool cross_edge(s2d_window *window, bool inside, const char *call) {
    const SDL_WindowEvent event = {.type = SDL_WINDOWEVENT,
                                   .windowID = id_of(window),
                                   .event = inside ? SDL_WINDOWEVENT_ENTER : SDL_WINDOWEVENT_LEAVE};
    if (inside != window->sent.inside && !push((SDL_Event){.window = event}, call)) {
        return false;
    }
    window->sent.inside = inside;
    return true;
}

bool s2d_test_send_mouse_move(s2d_window *window, float x, float y) {
    if (!S2D_PRESENT(window, "window") || !check_amounts(x, y, __func__)) {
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
    if (!cross_edge(window, s2d_point_is_in_window(window->surface.sdl, whole), __func__) ||
        !push((SDL_Event){.motion = event}, __func__)) {
        return false;
    }
    sent->position = to;
    sent->has_moved = true;
    sent->clicks = 0;
    return true;
}

bool s2d_test_send_mouse_button(s2d_window *window, s2d_mouse_button button, bool down) {
    if (!S2D_PRESENT(window, "window")) {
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
    if (!push((SDL_Event){.button = event}, __func__)) {
        return false;
    }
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
    if (!S2D_PRESENT(window, "window") || !check_amounts(x, y, __func__)) {
        return false;
    }
    const SDL_MouseWheelEvent event = {
        .type = SDL_MOUSEWHEEL, .windowID = id_of(window), .x = (int)x, .y = (int)y, .preciseX = x, .preciseY = y};
    return push((SDL_Event){.wheel = event}, __func__);
}
