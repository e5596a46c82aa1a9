/* Keys, commands with their repeat, and text. */
#include "scene/callbacks.h"
#include "ui/input/events.h"
#include "ui/input/focus.h"

#define REPEAT_DELAY 0.4
#define REPEAT_PERIOD 0.1

/* Where events of keys start. Null while they are the game's. */
static s2d_node receiver_of(const s2d_ui *ui) {
    return ui->focus.node.scene ? ui->focus.node : ui->focus.dialog;
}

static const s2d_control_type *typed_into(const s2d_ui *ui) {
    const s2d_control_type *type = s2d_control_type_of(ui->focus.node);
    return type && type->type ? type : NULL;
}

static void navigate(s2d_ui *ui, s2d_focus_command direction, bool repeat) {
    const s2d_event event = {
        .type = S2D_EVENT_NAVIGATE, .target = receiver_of(ui), .command = direction, .repeat = repeat};
    const s2d_node next = s2d_bubble(ui, event, NULL).scene ? (s2d_node){0} : s2d_navigate(ui, direction);
    if (next.scene) {
        s2d_move_focus(ui, next);
    }
}

static bool cancel(s2d_ui *ui) {
    const bool in_dialog = ui->focus.dialog.scene != NULL;
    if (s2d_bubble(ui, (s2d_event){.type = S2D_EVENT_CANCEL, .target = receiver_of(ui)}, NULL).scene) {
        return true;
    }
    if (ui->focus.only_to_type) {
        s2d_move_focus(ui, (s2d_node){0});
        return true;
    }
    return in_dialog;
}

static void set_confirmed(s2d_ui *ui, s2d_node node) {
    s2d_repaint_control(ui->keys.confirmed);
    s2d_repaint_control(node);
    ui->keys.confirmed = node;
}

static bool carry_out(s2d_ui *ui, s2d_focus_command command) {
    if (command == S2D_COMMAND_CANCEL) {
        return cancel(ui);
    }
    if (command == S2D_COMMAND_CONFIRM) {
        set_confirmed(ui, ui->focus.node);
        s2d_bubble(ui, (s2d_event){.type = S2D_EVENT_CLICK, .target = ui->focus.node, .clicks = 1}, NULL);
        return true;
    }
    ui->keys.repeats = true;
    ui->keys.repeating = command;
    ui->keys.repeat_at = ui->time + REPEAT_DELAY;
    navigate(ui, command, false);
    return true;
}

static bool hold(s2d_ui *ui, s2d_focus_command command, bool down) {
    s2d_keys *keys = &ui->keys;
    const unsigned bit = 1U << command;
    if (down && !(keys->held & bit)) {
        keys->held |= bit;
        keys->taken |= receiver_of(ui).scene && carry_out(ui, command) ? bit : 0;
    }
    const bool taken = (keys->taken & bit) != 0;
    if (!down) {
        keys->held &= ~bit;
        keys->taken &= ~bit;
        keys->repeats &= keys->repeating != command;
        set_confirmed(ui, command == S2D_COMMAND_CONFIRM ? (s2d_node){0} : keys->confirmed);
    }
    return taken;
}

void s2d_repeat_command(s2d_ui *ui) {
    s2d_keys *keys = &ui->keys;
    if (keys->repeats && ui->time >= keys->repeat_at) {
        /* Once at most, so that a stall does not skip through a menu. */
        const double next = keys->repeat_at + REPEAT_PERIOD;
        keys->repeat_at = next > ui->time ? next : ui->time + REPEAT_PERIOD;
        s2d_settle_focus(ui);
        keys->repeats &= receiver_of(ui).scene != NULL;
        if (keys->repeats) {
            navigate(ui, keys->repeating, true);
        }
    }
}

bool s2d_scene_send_command(s2d_scene *scene, s2d_focus_command command, bool down) {
    if (!S2D_PRESENT(scene, "scene")) {
        return false;
    }
    if ((unsigned)command > S2D_COMMAND_CANCEL) {
        return s2d_fail(__func__, "%d is not an s2d_focus_command", (int)command);
    }
    s2d_ui *ui = s2d_begin_input(scene, __func__);
    const bool taken = ui && hold(ui, command, down);
    if (ui) {
        s2d_end_input(ui);
    }
    return taken;
}

bool s2d_scene_send_stick(s2d_scene *scene, float x, float y) {
    const bool valid = S2D_PRESENT(scene, "scene") && (s2d_finite2(x, y) || s2d_fail_not_finite(__func__));
    s2d_ui *ui = valid ? s2d_begin_input(scene, __func__) : NULL;
    if (!ui) {
        return false;
    }
    s2d_keys *keys = &ui->keys;
    const float pushes[] = {
        [S2D_COMMAND_LEFT] = -x, [S2D_COMMAND_RIGHT] = x, [S2D_COMMAND_UP] = y, [S2D_COMMAND_DOWN] = -y};
    /* It lets go later than it takes hold, or a thumb that trembles would press again and again. */
    if (keys->stick_is_pushed && pushes[keys->stick] < 0.35F) {
        keys->stick_is_pushed = false;
        hold(ui, keys->stick, false);
    }
    if (!keys->stick_is_pushed) {
        const s2d_focus_command sideways = x < 0 ? S2D_COMMAND_LEFT : S2D_COMMAND_RIGHT;
        keys->stick = fabsf(x) > fabsf(y) ? sideways : y < 0 ? S2D_COMMAND_DOWN : S2D_COMMAND_UP;
        keys->stick_is_pushed = pushes[keys->stick] > 0.5F;
    }
    const bool taken = keys->stick_is_pushed && hold(ui, keys->stick, true);
    s2d_end_input(ui);
    return taken;
}

bool s2d_key_is_down(const s2d_ui *ui, s2d_key key) {
    return (ui->keys.down[s2d_chunk_of(key)] & s2d_bit_of(key)) != 0;
}

static bool command_of(const s2d_ui *ui, s2d_key key, s2d_focus_command *command) {
    static const struct {
        s2d_key key;
        s2d_focus_command command;
    } bindings[] = {{S2D_KEY_LEFT, S2D_COMMAND_LEFT},     {S2D_KEY_RIGHT, S2D_COMMAND_RIGHT},
                    {S2D_KEY_UP, S2D_COMMAND_UP},         {S2D_KEY_DOWN, S2D_COMMAND_DOWN},
                    {S2D_KEY_TAB, S2D_COMMAND_NEXT},      {S2D_KEY_RETURN, S2D_COMMAND_CONFIRM},
                    {S2D_KEY_SPACE, S2D_COMMAND_CONFIRM}, {S2D_KEY_KEYPAD_ENTER, S2D_COMMAND_CONFIRM},
                    {S2D_KEY_ESCAPE, S2D_COMMAND_CANCEL}};
    const bool shift = s2d_key_is_down(ui, S2D_KEY_LEFT_SHIFT) || s2d_key_is_down(ui, S2D_KEY_RIGHT_SHIFT);
    const bool backwards = s2d_key_is_down(ui, key) ? shift : (ui->keys.held & 1U << S2D_COMMAND_PREVIOUS) != 0;
    for (size_t i = 0; i < S2D_COUNT_OF(bindings); i++) {
        if (bindings[i].key == key) {
            *command = key == S2D_KEY_TAB && backwards ? S2D_COMMAND_PREVIOUS : bindings[i].command;
            return true;
        }
    }
    return false;
}

static bool apply_key(s2d_ui *ui, s2d_key key, bool down, bool repeat) {
    const bool is_typing = typed_into(ui) != NULL;
    const s2d_event event = {.type = S2D_EVENT_KEY, .target = receiver_of(ui), .key = key, .repeat = repeat};
    s2d_put_bit(&ui->keys.down[s2d_chunk_of(key)], key, down);
    if (down && s2d_bubble(ui, event, NULL).scene) {
        return true;
    }
    s2d_focus_command command = S2D_COMMAND_CONFIRM;
    /* Alt with Return or Tab is meant for the window. */
    const bool with_alt = s2d_key_is_down(ui, S2D_KEY_LEFT_ALT) || s2d_key_is_down(ui, S2D_KEY_RIGHT_ALT);
    if (!command_of(ui, key, &command) || (down && with_alt)) {
        return is_typing;
    }
    return (repeat ? (ui->keys.taken & 1U << command) != 0 : hold(ui, command, down)) || is_typing;
}

bool s2d_send_key(s2d_scene *scene, s2d_key key, bool down, bool repeat, const char *call) {
    s2d_ui *ui = s2d_begin_input(scene, call);
    const bool taken = ui && apply_key(ui, key, down, down && (repeat || s2d_key_is_down(ui, key)));
    if (ui) {
        s2d_end_input(ui);
    }
    return taken;
}

bool s2d_scene_send_key(s2d_scene *scene, s2d_key key, bool down) {
    if (!S2D_PRESENT(scene, "scene")) {
        return false;
    }
    return (unsigned)key <= S2D_KEY_LAST
               ? s2d_send_key(scene, key, down, false, __func__)
               : s2d_fail(__func__, "%d is not a key: keys are SDL's scancodes, up to %d", (int)key, S2D_KEY_LAST);
}

bool s2d_holds_keys(const s2d_ui *ui) {
    return ui->keys.taken || typed_into(ui) || ui->focus.dialog.scene;
}

void s2d_forget_keys(s2d_ui *ui) {
    set_confirmed(ui, (s2d_node){0});
    ui->keys = (s2d_keys){0};
}

/* With no `caret`, the text is typed. */
static bool send_text(s2d_scene *scene, const char *text, const size_t *caret, const char *call) {
    s2d_ui *ui = s2d_begin_input(scene, call);
    if (!ui) {
        return false;
    }
    const s2d_control_type *type = typed_into(ui);
    const bool taken =
        type && ((caret ? type->compose(ui->focus.node, text, *caret) : type->type(ui->focus.node, text)) ||
                 s2d_fail_within(call));
    s2d_end_input(ui);
    return taken;
}

bool s2d_scene_send_text(s2d_scene *scene, const char *text) {
    return S2D_PRESENT(scene, "scene") && S2D_PRESENT(text, "text") && send_text(scene, text, NULL, __func__);
}

bool s2d_scene_send_composition(s2d_scene *scene, const char *text, size_t caret) {
    if (!S2D_PRESENT(scene, "scene") || !S2D_PRESENT(text, "text")) {
        return false;
    }
    return caret <= strlen(text)
               ? send_text(scene, text, &caret, __func__)
               : s2d_fail(__func__, "a caret at byte %zu is past the text, which has %zu", caret, strlen(text));
}

bool s2d_scene_get_caret(s2d_scene *scene, s2d_rect *caret) {
    if (!S2D_PRESENT(scene, "scene") || !S2D_PRESENT(caret, "result pointer")) {
        return false;
    }
    const s2d_node field = s2d_scene_get_focus(scene);
    const s2d_control_type *type = field.scene ? typed_into(scene->ui) : NULL;
    if (!type) {
        return false;
    }
    s2d_wide_affine to_window;
    const s2d_mapping mapping = s2d_node_to_window(field, 0, &to_window);
    if (mapping != S2D_MAPPED) {
        return mapping == S2D_MAPPING_FAILED && s2d_fail_within(__func__);
    }
    *caret = s2d_rect_of_box(s2d_box_around(s2d_wide_apply_box(&to_window, s2d_widen_box(type->caret(field)))));
    return true;
}

bool s2d_scene_set_clipboard(s2d_scene *scene, const s2d_clipboard *clipboard) {
    if (!S2D_PRESENT(scene, "scene")) {
        return false;
    }
    if (clipboard && !(clipboard->get && clipboard->set)) {
        return s2d_fail(__func__, "a clipboard needs both of its functions");
    }
    s2d_ui *ui = s2d_ui_of(scene, __func__);
    if (ui) {
        ui->clipboard = clipboard ? *clipboard : (s2d_clipboard){0};
    }
    return ui != NULL;
}

const char *s2d_read_clipboard(const s2d_ui *ui) {
    const char *text = ui->clipboard.get ? ui->clipboard.get(ui->clipboard.user) : ui->copied;
    return text ? text : "";
}

bool s2d_write_clipboard(s2d_ui *ui, const char *text, size_t length) {
    char *copy = s2d_copy_text(ui->scene->allocator, text, length);
    if (!copy) {
        return s2d_fail_within("copying text");
    }
    s2d_free(ui->scene->allocator, ui->copied);
    ui->copied = copy;
    if (ui->clipboard.set) {
        ui->clipboard.set(ui->clipboard.user, copy);
    }
    return true;
}
