/* From SDL's events and the gamepads, to the calls of input.h. */
#include "scene/callbacks.h"
#include "ui/input/events.h"
#include "window/window.h"

static void forget_scene(s2d_dependent *dependent) {
    S2D_OWNER(dependent, s2d_feed, dependent)->scene = NULL;
}

void s2d_feed_scene(s2d_feed *feed, s2d_scene *scene) {
    if (feed->scene == scene) {
        return;
    }
    s2d_ui *left = feed->scene ? feed->scene->ui : NULL;
    if (left) {
        s2d_forget_keys(left);
        for (size_t i = 0; i < S2D_COUNT_OF(left->pointers); i++) {
            left->pointers[i].present = false;
        }
    }
    s2d_list_remove(&feed->dependent.link);
    feed->dependent.end = forget_scene;
    feed->scene = scene;
    if (scene) {
        s2d_list_push(&scene->dependents, &feed->dependent.link);
    }
}

/* NULL unless something in the scene listens, and it can be told now. */
static s2d_ui *listening_ui(const s2d_feed *feed) {
    const s2d_scene *scene = feed->scene;
    const bool is_ready = scene && scene->ui && !scene->locked && !scene->destroy_pending;
    return is_ready && scene->ui->any_listener && !scene->ui->busy ? scene->ui : NULL;
}

static const char *get_clipboard(void *user) {
    s2d_feed *feed = user;
    SDL_free(feed->pasted);
    feed->pasted = SDL_GetClipboardText();
    return feed->pasted;
}

static void set_clipboard(void *user, const char *text) {
    (void)user;
    (void)SDL_SetClipboardText(text);
}

static bool send_key(s2d_feed *feed, s2d_ui *ui, const SDL_KeyboardEvent *event) {
    /* Ctrl+C is where the user's layout has its C. */
    const Uint32 letter = (Uint32)S2D_BY_SDL(event->keysym.sym, event->key) - 'a';
    const unsigned key =
        letter < 26 ? S2D_KEY_A + letter : (unsigned)S2D_BY_SDL(event->keysym.scancode, event->scancode);
    if (!ui->clipboard.get) {
        ui->clipboard = (s2d_clipboard){get_clipboard, set_clipboard, feed};
    }
    const bool taken = key <= S2D_KEY_LAST && s2d_send_key(ui->scene, (s2d_key)key, event->type == SDL_KEYDOWN,
                                                           event->repeat, "s2d_window_poll");
    if (ui->clipboard.get == get_clipboard) {
        ui->clipboard = (s2d_clipboard){0};
    }
    SDL_free(feed->pasted);
    feed->pasted = NULL;
    return taken;
}

static bool read_finger(const s2d_touches *touches, const SDL_TouchFingerEvent *event, s2d_pointer_input *input) {
    if (event->S2D_BY_SDL(touchId, touchID) == SDL_MOUSE_TOUCHID) {
        return false;
    }
    for (size_t i = touches->count; i-- > 0;) {
        const s2d_finger *finger = &touches->fingers[i];
        if (finger->device == event->S2D_BY_SDL(touchId, touchID) &&
            finger->finger == event->S2D_BY_SDL(fingerId, fingerID)) {
            input->finger = finger->point.id;
            input->position = finger->point.position;
            input->action = event->type == SDL_FINGERDOWN     ? S2D_POINTER_PRESS
                            : event->type == SDL_FINGERMOTION ? S2D_POINTER_MOVE
                            : event->type == SDL_FINGERUP     ? S2D_POINTER_RELEASE
                                                              : S2D_POINTER_CANCEL;
            return true;
        }
    }
    return false;
}

/* SDL makes mouse events of the first finger, and can make a finger of the mouse. Neither may count twice. */
static bool read_pointer(s2d_feed *feed, const s2d_input *pending, const SDL_Event *event, s2d_pointer_input *input) {
    *input = (s2d_pointer_input){.position = pending->mouse.position};
    switch (event->type) {
    case SDL_MOUSEMOTION:
        return event->motion.which != SDL_TOUCH_MOUSEID;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        input->action = event->type == SDL_MOUSEBUTTONDOWN ? S2D_POINTER_PRESS : S2D_POINTER_RELEASE;
        input->button = (s2d_mouse_button)(event->button.button - SDL_BUTTON_LEFT);
        return event->button.which != SDL_TOUCH_MOUSEID && (unsigned)input->button < S2D_MOUSE_BUTTON_COUNT;
    case SDL_MOUSEWHEEL:
        input->action = S2D_POINTER_WHEEL;
        input->wheel = (s2d_vec2){pending->mouse.wheel.x - feed->wheel.x, pending->mouse.wheel.y - feed->wheel.y};
        feed->wheel = pending->mouse.wheel;
        return true;
#if S2D_SDL_VERSION == 3
    case SDL_EVENT_FINGER_CANCELED:
#endif
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        return read_finger(&pending->touches, &event->tfinger, input);
    default:
        input->action = S2D_POINTER_CANCEL;
        return feed->scene->ui->pointers[0].down ? s2d_window_event_of(event) == SDL_WINDOWEVENT_FOCUS_LOST
                                                 : s2d_window_event_of(event) == SDL_WINDOWEVENT_LEAVE;
    }
}

void s2d_feed_event(s2d_feed *feed, const s2d_input *pending, const SDL_Event *event) {
    s2d_ui *ui = listening_ui(feed);
    if (!ui) {
        return;
    }
    s2d_scene *scene = ui->scene;
    s2d_pointer_input input;
    s2d_scene_enter(scene);
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        feed->pending.keys |= send_key(feed, ui, &event->key);
    } else if (event->type == SDL_TEXTINPUT) {
        feed->pending.keys |= s2d_scene_send_text(scene, event->text.text);
    } else if (event->type == SDL_TEXTEDITING || event->type == S2D_BY_SDL(SDL_TEXTEDITING_EXT, SDL_FIRSTEVENT)) {
        const bool any = pending->composition.count > 0;
        feed->pending.keys |=
            s2d_scene_send_composition(scene, any ? pending->composition.items : "", any ? pending->caret : 0);
    } else if (read_pointer(feed, pending, event, &input)) {
        feed->pending.pointer |= s2d_scene_send_pointer(scene, &input);
    }
    s2d_scene_leave(scene);
}

static bool send_pad(s2d_scene *scene, const s2d_gamepad *pad) {
    static const struct {
        s2d_gamepad_button button;
        s2d_focus_command command;
    } bindings[] = {{S2D_GAMEPAD_LEFT, S2D_COMMAND_LEFT},     {S2D_GAMEPAD_RIGHT, S2D_COMMAND_RIGHT},
                    {S2D_GAMEPAD_UP, S2D_COMMAND_UP},         {S2D_GAMEPAD_DOWN, S2D_COMMAND_DOWN},
                    {S2D_GAMEPAD_SOUTH, S2D_COMMAND_CONFIRM}, {S2D_GAMEPAD_EAST, S2D_COMMAND_CANCEL}};
    const bool has_stick = pad->left_stick.x != 0 || pad->left_stick.y != 0 || scene->ui->keys.stick_is_pushed;
    bool taken = has_stick && s2d_scene_send_stick(scene, pad->left_stick.x, pad->left_stick.y);
    for (size_t i = 0; i < S2D_COUNT_OF(bindings); i++) {
        const s2d_gamepad_button button = bindings[i].button;
        if (pad->released[button] && pad->down[button] && pad->pressed[button]) {
            s2d_scene_send_command(scene, bindings[i].command, false);
        }
        taken |= pad->pressed[button] && s2d_scene_send_command(scene, bindings[i].command, true);
        taken |=
            pad->released[button] && !pad->down[button] && s2d_scene_send_command(scene, bindings[i].command, false);
    }
    return taken;
}

void s2d_feed_publish(s2d_window *window) {
    s2d_feed *feed = &window->feed;
    s2d_ui *ui = window->destroyed ? NULL : listening_ui(feed);
    s2d_rect caret = {0};
    bool is_typing = false;
    if (ui) {
        s2d_scene *scene = ui->scene;
        s2d_scene_enter(scene);
        /* Looking for pads takes SDL a while, which a game with no menu should not wait for. */
        if (window->gamepads.wanted || ui->focus.node.scene || ui->focus.dialog.scene) {
            const s2d_gamepad pad = s2d_gamepads_get(&window->gamepads, S2D_ANY_GAMEPAD);
            feed->pending.keys |= send_pad(scene, &pad);
        }
        feed->pending.keys |= s2d_holds_keys(ui);
        feed->pending.pointer |= s2d_holds_pointer(ui);
        is_typing = s2d_scene_get_caret(scene, &caret) && s2d_finite_rect(caret);
        s2d_scene_leave(scene);
    }
    if (is_typing) {
        s2d_window_start_text_input(window, caret);
    } else if (feed->is_typing) {
        s2d_window_stop_text_input(window);
    }
    feed->is_typing = is_typing;
    feed->wheel = (s2d_vec2){0, 0};
    feed->taken = feed->pending;
    feed->pending = (s2d_taken_input){false, false};
}

s2d_taken_input s2d_window_get_taken_input(const s2d_window *window) {
    return S2D_PRESENT(window, "window") ? window->feed.taken : (s2d_taken_input){false, false};
}
