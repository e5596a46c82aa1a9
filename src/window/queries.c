/* What a game asks of its window's input. */
#include "base/error.h"
#include "base/geometry.h"
#include "window/window.h"

static s2d_key_state find_key(const s2d_window *window, s2d_key key, const char *call) {
    if (!window) {
        s2d_fail_null(call, "window");
    } else if (s2d_check_key(key, call)) {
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

int s2d_window_count_keystrokes(const s2d_window *window, s2d_key key) {
    return find_key(window, key, __func__).strokes;
}

const char *s2d_window_get_typed_text(const s2d_window *window) {
    if (!S2D_PRESENT(window, "window")) {
        return "";
    }
    s2d_text_input_ask(&((s2d_window *)window)->text_input);
    return window->input.text.count > 0 ? window->input.text.items : "";
}

s2d_mouse s2d_window_get_mouse(const s2d_window *window) {
    return S2D_PRESENT(window, "window") ? window->input.mouse : (s2d_mouse){0};
}

size_t s2d_window_list_touches(const s2d_window *window, s2d_touch_point *touches, size_t capacity) {
    if (!S2D_PRESENT(window, "window") || (capacity > 0 && !S2D_PRESENT(touches, "touch array"))) {
        return 0;
    }
    for (size_t i = 0; i < capacity && i < window->input.touches.count; i++) {
        touches[i] = window->input.touches.fingers[i].point;
    }
    return window->input.touches.count;
}

s2d_gamepad s2d_window_get_gamepad(s2d_window *window, int player) {
    const bool valid =
        S2D_PRESENT(window, "window") && (player == S2D_ANY_GAMEPAD || s2d_check_player(player, __func__));
    return valid ? s2d_gamepads_get(&window->gamepads, player) : (s2d_gamepad){0};
}

s2d_vec2 s2d_window_get_direction(s2d_window *window) {
    static const struct {
        s2d_key arrow, letter;
        s2d_gamepad_button button;
        s2d_vec2 way;
    } ways[] = {{S2D_KEY_LEFT, S2D_KEY_A, S2D_GAMEPAD_LEFT, {-1, 0}},
                {S2D_KEY_RIGHT, S2D_KEY_D, S2D_GAMEPAD_RIGHT, {1, 0}},
                {S2D_KEY_UP, S2D_KEY_W, S2D_GAMEPAD_UP, {0, 1}},
                {S2D_KEY_DOWN, S2D_KEY_S, S2D_GAMEPAD_DOWN, {0, -1}}};
    if (!S2D_PRESENT(window, "window")) {
        return (s2d_vec2){0, 0};
    }
    const s2d_gamepad pad = s2d_gamepads_get(&window->gamepads, S2D_ANY_GAMEPAD);
    const s2d_key_state *keys = window->input.keys;
    s2d_vec2 sum = pad.left_stick;
    for (size_t i = 0; i < S2D_COUNT_OF(ways); i++) {
        if (keys[ways[i].arrow].down || keys[ways[i].letter].down || pad.down[ways[i].button]) {
            sum = (s2d_vec2){sum.x + ways[i].way.x, sum.y + ways[i].way.y};
        }
    }
    const float length = s2d_max(hypotf(sum.x, sum.y), 1);
    return (s2d_vec2){sum.x / length, sum.y / length};
}

bool s2d_window_set_dead_zone(s2d_window *window, float dead_zone) {
    if (!S2D_PRESENT(window, "window") || !(isfinite(dead_zone) || s2d_fail_not_finite(__func__))) {
        return false;
    }
    if (dead_zone < 0 || dead_zone > 0.9F) {
        return s2d_fail(__func__, "the dead zone is %g, but must be from 0 to 0.9", dead_zone);
    }
    window->gamepads.dead_zone = dead_zone;
    return true;
}

float s2d_window_get_dead_zone(const s2d_window *window) {
    return S2D_PRESENT(window, "window") ? window->gamepads.dead_zone : 0;
}

static int whole_points(float value) {
    return (int)roundf(s2d_clamp(value, -1e6F, 1e6F));
}

bool s2d_window_start_text_input(s2d_window *window, s2d_rect caret) {
    if (!S2D_PRESENT(window, "window") || !(s2d_finite_rect(caret) || s2d_fail_not_finite(__func__))) {
        return false;
    }

    caret = s2d_rect_of_box(s2d_box_of_rect(caret));
    const SDL_Rect place = {whole_points(caret.x), whole_points(caret.y), whole_points(caret.w), whole_points(caret.h)};
    s2d_text_input_hold(&window->text_input, place);
    return true;
}

bool s2d_window_stop_text_input(s2d_window *window) {
    if (!S2D_PRESENT(window, "window")) {
        return false;
    }
    s2d_text_input_stop(&window->text_input);
    window->pending_input.composition.count = 0;
    return true;
}

s2d_composition s2d_window_get_composition(const s2d_window *window) {
    if (!S2D_PRESENT(window, "window") || window->input.composition.count == 0) {
        return (s2d_composition){.text = ""};
    }
    return (s2d_composition){window->input.composition.items, window->input.caret, window->input.selected};
}
