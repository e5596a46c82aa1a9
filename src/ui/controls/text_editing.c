/* What keys, pointers and input methods do to a text field. */
#include "base/utf8.h"
#include "text/characters.h"
#include "ui/controls/text_field.h"
#include "ui/input/events.h"

#include <scene2d/label.h>
#include <scene2d/transform.h>

/* Returns its length. With no `out`, it only counts. */
static size_t clean(const char *text, size_t most, char *out) {
    size_t length = 0;
    while (*text && most > 0) {
        const char *start = text;
        const uint32_t code = s2d_next_code_point(&text);
        size_t size = (size_t)(text - start);
        if (code == '\t' || s2d_ends_paragraph(code) || s2d_forces_line_break(code)) {
            size = code == '\r' && *text == '\n' ? 0 : 1;
            start = " ";
        } else if (code == S2D_REPLACEMENT_CHARACTER) {
            start = "\xEF\xBF\xBD";
            size = 3;
        } else if (s2d_is_control(code)) {
            size = 0;
        }
        if (out) {
            memcpy(out + length, start, size);
        }
        length += size;
        most -= size > 0;
    }
    return length;
}

char *s2d_splice_text(const s2d_allocator *allocator, const char *before, size_t before_length, const char *added,
                      size_t most, const char *after, size_t *after_start) {
    const size_t after_size = strlen(after) + 1;
    *after_start = before_length + clean(added, most, NULL);
    char *text = s2d_reallocate(allocator, NULL, *after_start + after_size, 1);
    if (text) {
        memcpy(text, before, before_length);
        clean(added, most, text + before_length);
        memcpy(text + *after_start, after, after_size);
    }
    return text;
}

static size_t count_code_points(const char *text, const char *end) {
    size_t count = 0;
    for (; text < end; count++) {
        s2d_next_code_point(&text);
    }
    return count;
}

/* The label, once it shows just the text. Null if that is empty, or the label is gone, and on failure. */
static s2d_node label_with_text(s2d_node node, s2d_text_field *self) {
    const s2d_node label = s2d_caption_of(node);
    return label.scene && self->text[0] && s2d_label_set_text(label, self->text) ? label : (s2d_node){0};
}

static void touch(s2d_node node, s2d_text_field *self) {
    self->lit_at = node.scene->ui->time;
    s2d_activate_control(node);
    s2d_mark_for_layout(node.scene, node.index, true);
}

static void drop_composition(s2d_text_field *self) {
    s2d_free(self->allocator, self->composition);
    self->composition = NULL;
}

bool s2d_select_text(s2d_node node, s2d_text_selection selection) {
    s2d_text_field *self = s2d_control_data(node);
    const s2d_node label = label_with_text(node, self);
    const size_t length = strlen(self->text);
    if (!label.scene && length > 0) {
        return s2d_caption_of(node).scene ? false : s2d_fail("selecting text", "the field's label has been destroyed");
    }
    self->selection.anchor = selection.anchor >= length ? length : s2d_label_step_caret(label, selection.anchor, 0);
    self->selection.caret = selection.caret >= length ? length : s2d_label_step_caret(label, selection.caret, 0);
    drop_composition(self);
    touch(node, self);
    return true;
}

/* The player's edit. The field may be gone afterwards. */
static bool replace(s2d_node node, s2d_text_selection range, const char *added) {
    s2d_text_field *self = s2d_control_data(node);
    const size_t start = s2d_selection_start(range);
    const char *after = self->text + s2d_selection_end(range);
    const size_t kept = count_code_points(self->text, self->text + start) + count_code_points(after, strchr(after, 0));
    size_t caret = 0;
    char *text = s2d_splice_text(self->allocator, self->text, start, added,
                                 kept < self->max_length ? self->max_length - kept : 0, after, &caret);
    if (!text) {
        return false;
    }
    const bool changed = strcmp(text, self->text) != 0;
    s2d_free(self->allocator, self->text);
    self->text = text;
    self->selection = (s2d_text_selection){caret, caret};
    drop_composition(self);
    touch(node, self);
    if (changed) {
        if (self->on_change) {
            self->on_change(self->user, node);
        }
        s2d_announce_change(node, S2D_SOURCE_KEYS);
    }
    return true;
}

bool s2d_type_text(s2d_node node, const char *text) {
    const s2d_text_field *self = s2d_control_data(node);
    return clean(text, 1, NULL) == 0 || replace(node, self->selection, text);
}

bool s2d_compose_text(s2d_node node, const char *text, size_t caret) {
    enum { LONGEST = 1024 };
    s2d_text_field *self = s2d_control_data(node);
    size_t length = 0;
    char *composition = s2d_splice_text(self->allocator, "", 0, text, LONGEST, "", &length);
    if (!composition) {
        return false;
    }
    drop_composition(self);
    self->composition = composition;
    self->composition_caret = caret < length ? caret : length;
    if (length == 0) {
        drop_composition(self);
    }
    touch(node, self);
    return true;
}

/* Bytes of other scripts count as letters. */
static bool is_in_word(char byte) {
    return !strchr(" !\"#$%&()*+,-./:;<=>?@[\\]^`{|}~", byte);
}

static size_t skip(const char *text, size_t at, bool forwards, bool in_word) {
    while (forwards ? text[at] && is_in_word(text[at]) == in_word : at > 0 && is_in_word(text[at - 1]) == in_word) {
        at = forwards ? at + 1 : at - 1;
    }
    return at;
}

static size_t step_caret(s2d_node node, s2d_text_field *self, bool forwards, bool by_word) {
    const size_t caret = self->selection.caret;
    if (by_word) {
        return skip(self->text, skip(self->text, caret, forwards, false), forwards, true);
    }
    const s2d_node label = label_with_text(node, self);
    return label.scene ? s2d_label_step_caret(label, caret, forwards ? 1 : -1) : caret;
}

static bool reads_leftwards(s2d_node node, s2d_text_field *self) {
    const s2d_node label = label_with_text(node, self);
    return label.scene && s2d_label_get_caret_rect(label, 0).x > s2d_label_get_caret_rect(label, strlen(self->text)).x;
}

static void move_caret(s2d_node node, const s2d_text_field *self, size_t caret, bool extends) {
    s2d_select_text(node, (s2d_text_selection){extends ? self->selection.anchor : caret, caret});
}

static void press_arrow(s2d_node node, s2d_text_field *self, const s2d_event *event, bool by_word) {
    const s2d_text_selection selection = self->selection;
    const bool forwards = (event->key == S2D_KEY_RIGHT) != reads_leftwards(node, self);
    if (selection.anchor != selection.caret && !event->shift && !by_word) {
        move_caret(node, self, forwards ? s2d_selection_end(selection) : s2d_selection_start(selection), false);
    } else {
        move_caret(node, self, step_caret(node, self, forwards, by_word), event->shift);
    }
}

/* The clipboard's functions are the game's, and may destroy or change the field. */
static bool use_shortcut(s2d_node node, const s2d_text_field *self, s2d_key key) {
    s2d_ui *ui = node.scene->ui;
    const size_t start = s2d_selection_start(self->selection);
    const size_t length = s2d_selection_end(self->selection) - start;
    const char *added = NULL;
    if (key == S2D_KEY_A) {
        s2d_select_text(node, (s2d_text_selection){0, SIZE_MAX});
    } else if (key == S2D_KEY_V) {
        added = s2d_read_clipboard(ui);
        added = added[0] ? added : NULL;
    } else if (key != S2D_KEY_C && key != S2D_KEY_X) {
        return false;
    } else if (length > 0 && s2d_write_clipboard(ui, self->text + start, length) && key == S2D_KEY_X) {
        added = "";
    }
    if (added && s2d_is_alive(node)) {
        replace(node, self->selection, added);
    }
    return true;
}

static bool press_key(s2d_node node, s2d_text_field *self, const s2d_event *event) {
    const bool by_word = event->control || s2d_key_is_down(node.scene->ui, S2D_KEY_LEFT_ALT);
    s2d_text_selection range = self->selection;
    if (self->composition) {
        return true; /* the input method's */
    }
    switch (event->key) {
    case S2D_KEY_LEFT:
    case S2D_KEY_RIGHT:
        press_arrow(node, self, event, by_word);
        return true;
    case S2D_KEY_HOME:
    case S2D_KEY_END:
        move_caret(node, self, event->key == S2D_KEY_HOME ? 0 : SIZE_MAX, event->shift);
        return true;
    case S2D_KEY_BACKSPACE:
    case S2D_KEY_DELETE:
        if (range.anchor == range.caret) {
            range.caret = step_caret(node, self, event->key == S2D_KEY_DELETE, by_word);
        }
        replace(node, range, "");
        return true;
    case S2D_KEY_SPACE:
        return true;
    default:
        return event->control && use_shortcut(node, self, event->key);
    }
}

static bool point_at(s2d_node node, s2d_text_field *self, const s2d_event *event) {
    const s2d_node label = label_with_text(node, self);
    if (event->button != S2D_MOUSE_LEFT || !label.scene) {
        return event->button == S2D_MOUSE_LEFT;
    }
    const s2d_vec2 corner = s2d_node_get_position(label);
    const size_t caret = s2d_label_find_caret(label, s2d_clamp(event->local.x - corner.x, -1e30F, 1e30F), 0);
    if (event->clicks == 1) {
        move_caret(node, self, caret, event->type == S2D_EVENT_DRAG || event->shift);
    } else if (event->type != S2D_EVENT_DRAG) {
        const s2d_text_selection word = {skip(self->text, caret, false, true), skip(self->text, caret, true, true)};
        s2d_select_text(node, event->clicks == 2 ? word : (s2d_text_selection){0, SIZE_MAX});
    }
    return true;
}

/* A finger selects only in the field that has the focus. Elsewhere it may mean to scroll the menu. */
static bool drag(s2d_node node, s2d_text_field *self, const s2d_event *event) {
    if (event->source == S2D_SOURCE_TOUCH && !s2d_has_captured(node)) {
        if (!s2d_has_focus(node) || !s2d_drags_sideways(event)) {
            return false;
        }
        point_at(node, self, &(s2d_event){.type = S2D_EVENT_PRESS, .local = event->start, .clicks = 1});
    }
    return point_at(node, self, event);
}

bool s2d_handle_text_field(s2d_node node, const s2d_event *event) {
    s2d_text_field *self = s2d_control_data(node);
    switch (event->type) {
    case S2D_EVENT_KEY:
        return press_key(node, self, event);
    case S2D_EVENT_PRESS:
        return event->source == S2D_SOURCE_MOUSE && point_at(node, self, event);
    case S2D_EVENT_DRAG:
        return drag(node, self, event);
    case S2D_EVENT_CLICK:
        if (event->source != S2D_SOURCE_KEYS) {
            return event->source == S2D_SOURCE_MOUSE || point_at(node, self, event);
        }
        if (!self->on_submit) {
            return false;
        }
        self->on_submit(self->user, node);
        return true;
    case S2D_EVENT_FOCUS:
    case S2D_EVENT_BLUR:
        drop_composition(self);
        touch(node, self);
        return false;
    default:
        return false;
    }
}
