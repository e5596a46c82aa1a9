/* The controls that show and change one value. */
#include "inspector/inspector.h"

#include "formats/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_TEXT = 1024, HEIGHT = 22 };

typedef enum editor_type { EDIT_NOTHING, EDIT_SWITCH, EDIT_CHOICE, EDIT_TEXT, EDIT_SWATCH, EDIT_LINK } editor_type;

/* A control's user data. */
typedef struct editor {
    s2d_inspection *owner;
    s2d_binding binding;
    editor_type type;
    bool is_edited, is_fresh; /* its text is not yet applied, and it has had the focus for less than a click */
    double dragged, rate;     /* the value before rounding, and its change for a point */
} editor;

static bool is_alive(const editor *self) {
    return s2d_is_inspected(self->owner, self->binding.node);
}

static bool is_number(const editor *self) {
    return self->binding.desc->type == S2D_VARIANT_FLOAT || self->binding.desc->type == S2D_VARIANT_INT;
}

/* A field has one line, so a line break is written as C writes it. False if the text is too long to edit. */
static bool escape(const char *text, char escaped[LONGEST_TEXT]) {
    size_t length = 0;
    for (; text && *text && length + 3 < LONGEST_TEXT; text++) {
        if (*text == '\n' || *text == '\\') {
            escaped[length++] = '\\';
        }
        escaped[length++] = (char)(*text == '\n' ? 'n' : *text);
    }
    escaped[length] = '\0';
    return !text || !*text;
}

static void unescape(const char *text, char plain[4 * LONGEST_TEXT + 1]) {
    for (; *text; text++) {
        const bool is_escape = text[0] == '\\' && (text[1] == 'n' || text[1] == '\\');
        text += is_escape;
        *plain++ = (char)(is_escape && *text == 'n' ? '\n' : *text);
    }
    *plain = '\0';
}

static bool format(const editor *self, s2d_variant value, char text[LONGEST_TEXT]) {
    const s2d_color c = value.color;
    switch (value.type) {
    case S2D_VARIANT_FLOAT:
        (void)snprintf(text, LONGEST_TEXT, "%.6g", fabs(value.number) < 1e-20 ? 0 : value.number);
        for (char *comma = strchr(text, ','); comma; comma = NULL) {
            *comma = '.'; /* of the game's locale */
        }
        return true;
    case S2D_VARIANT_BITS:
        (void)snprintf(text, LONGEST_TEXT, "0x%" PRIx64, (uint64_t)value.integer);
        return true;
    case S2D_VARIANT_COLOR:
        (void)snprintf(text, LONGEST_TEXT, "#%02x%02x%02x%02x", c.r, c.g, c.b, c.a);
        return true;
    case S2D_VARIANT_TEXT:
        return escape(value.text, text);
    case S2D_VARIANT_NONE:
        text[0] = '\0';
        return false;
    default:
        s2d_variant_format(self->binding.desc, value, text,
                           value.type >= S2D_VARIANT_TEXTURE ? LONGEST_TEXT : LONGEST_TEXT / 8);
        const char *slash = value.type >= S2D_VARIANT_TEXTURE && text[0] == '"' ? strrchr(text, '/') : NULL;
        if (slash) {
            memmove(text + 1, slash + 1, strlen(slash)); /* the folders would crowd out a file's name */
        }
        return true;
    }
}

static bool parse(const editor *self, const char *text, s2d_variant *value) {
    const bool is_color = self->binding.desc->type == S2D_VARIANT_COLOR;
    text += strspn(text, is_color ? " #" : " ");
    const size_t length = strcspn(text, " ");
    const bool is_hex = is_color || (text[0] == '0' && text[1] == 'x');
    char *end = NULL;
    double number = is_hex ? (double)strtoull(text, &end, 16) : 0;
    const bool is_whole = is_hex ? end > text && !*s2d_skip_space(end) : s2d_parse_number(text, &number);
    if (!is_whole || (is_color && length != 6 && length != 8)) {
        return s2d_fail(self->binding.top->name, "\"%.40s\" is not %s", text,
                        is_color ? "a colour such as #ff8000 or #ff800080" : "a number");
    }
    const uint32_t rgba = is_color ? (uint32_t)fmin(length == 6 ? number * 256 + 255 : number, UINT32_MAX) : 0;
    *value = is_color ? s2d_variant_from_color(
                            s2d_rgba((uint8_t)(rgba >> 24), (uint8_t)(rgba >> 16), (uint8_t)(rgba >> 8), (uint8_t)rgba))
                      : s2d_variant_from_number(number);
    return true;
}

/* With `text`, the value is read from that. */
static void set(const editor *self, s2d_variant value, const char *text) {
    s2d_inspection *owner = self->owner;
    if (is_alive(self)) {
        const s2d_visit visit = s2d_begin_visit(owner->subject);
        s2d_report(owner, (!text || parse(self, text, &value)) && s2d_binding_set(self->binding, value) ? "" : NULL);
        s2d_end_visit(&visit);
        owner->details.was_edited = true;
        owner->refreshed_at = 0;
    }
}

static s2d_variant get(const editor *self) {
    const s2d_visit visit = s2d_begin_visit(self->owner->subject);
    const s2d_variant value = is_alive(self) ? s2d_binding_get(self->binding) : (s2d_variant){0};
    s2d_end_visit(&visit);
    return value;
}

static void apply_text(editor *self, s2d_node field) {
    const bool is_text = self->binding.desc->type == S2D_VARIANT_TEXT;
    char plain[4 * LONGEST_TEXT + 1];
    unescape(s2d_text_field_get_text(field), plain);
    if (self->is_edited) {
        self->is_edited = false;
        set(self, s2d_variant_from_text(plain), is_text ? NULL : plain);
    }
}

/* A bounded number crosses its range in 200 points. Another changes by about a hundredth of itself for each. */
static void begin_drag(editor *self) {
    const s2d_property_desc *desc = self->binding.desc;
    const s2d_variant value = get(self);
    const bool is_whole = desc->type == S2D_VARIANT_INT;
    const double range = desc->max - desc->min;
    self->dragged = is_whole ? (double)value.integer : value.number;
    self->rate = range > 0 && range <= 1000 ? range / 200
                 : is_whole                 ? 0.2
                 : fabs(self->dragged) <= 4 && !strstr("position rotation skew size", self->binding.top->name) ? 0.01
                                                                                                               : 0.5;
}

static void drag(editor *self, s2d_node field, float distance) {
    const s2d_property_desc *desc = self->binding.desc;
    self->dragged += distance * self->rate;
    self->dragged = desc->max > desc->min ? fmin(fmax(self->dragged, desc->min), desc->max) : self->dragged;
    self->is_edited = false;
    s2d_scene_set_focus(field.scene, (s2d_node){0});
    set(self, s2d_variant_from_number(desc->type == S2D_VARIANT_INT ? round(self->dragged) : self->dragged), NULL);
}

/* Return, or leaving the field, applies its text. Escape drops that. */
static bool handle_field(void *user, s2d_node field, const s2d_event *event) {
    editor *self = user;
    const bool is_return = event->type == S2D_EVENT_CLICK && event->source == S2D_SOURCE_KEYS;
    self->is_edited = (self->is_edited || event->type == S2D_EVENT_CHANGE) && event->type != S2D_EVENT_CANCEL;
    self->is_fresh |= event->type == S2D_EVENT_FOCUS;
    if (is_return || event->type == S2D_EVENT_CANCEL || event->type == S2D_EVENT_BLUR) {
        apply_text(self, field);
        self->owner->refreshed_at = 0;
        return event->type != S2D_EVENT_BLUR && s2d_scene_set_focus(field.scene, (s2d_node){0});
    }
    if (event->type == S2D_EVENT_PRESS && is_number(self)) {
        begin_drag(self);
    } else if (event->type == S2D_EVENT_DRAG && is_number(self) &&
               fabsf(event->local.x - event->start.x) >= fabsf(event->local.y - event->start.y)) {
        drag(self, field, event->motion.x * (event->shift ? 0.1F : 1));
        return true;
    } else if (event->type == S2D_EVENT_FOCUS || (event->type == S2D_EVENT_CLICK && self->is_fresh)) {
        self->is_fresh = event->type == S2D_EVENT_FOCUS;
        return s2d_text_field_set_selection(field, (s2d_text_selection){0, SIZE_MAX}) && !self->is_fresh;
    }
    return false;
}

/* The right button goes back through the choices. */
static bool handle_click(void *user, s2d_node control, const s2d_event *event) {
    editor *self = user;
    (void)control;
    const s2d_variant value = event->type == S2D_EVENT_CLICK ? get(self) : (s2d_variant){0};
    if (value.type == S2D_VARIANT_BOOL) {
        set(self, s2d_variant_from_number(!value.boolean), NULL);
    } else if (value.type == S2D_VARIANT_ENUM) {
        int64_t count = 1;
        while (self->binding.desc->names[count]) {
            count++;
        }
        const int64_t next = (value.integer + (event->button == S2D_MOUSE_RIGHT ? count - 1 : 1)) % count;
        set(self, s2d_variant_from_number((double)next), NULL);
    } else if (value.type == S2D_VARIANT_NODE && s2d_is_inspected(self->owner, value.node)) {
        s2d_select(self->owner, value.node, NULL);
    }
    return value.type != S2D_VARIANT_NONE;
}

static void free_editor(void *data) {
    s2d_free(&((editor *)data)->owner->allocator, data);
}

static s2d_node create_control(s2d_node row, editor_type type) {
    switch (type) {
    case EDIT_SWITCH:
        return s2d_toggle_create(row, "", false, NULL, NULL);
    case EDIT_CHOICE:
    case EDIT_LINK:
        return s2d_button_create(row, "", NULL, NULL);
    case EDIT_TEXT:
        return s2d_text_field_create(row, &(s2d_text_field_desc){.max_length = LONGEST_TEXT});
    case EDIT_SWATCH:
        return s2d_add_box(row, HEIGHT - 4, HEIGHT - 4, S2D_INK_BRIGHT);
    default:
        return s2d_add_text(row, "", S2D_INK_DIM, 0);
    }
}

static void add_editor(s2d_inspection *owner, s2d_node row, s2d_binding binding, editor_type type) {
    const s2d_node control = binding.desc ? create_control(row, type) : (s2d_node){0};
    editor *self = control.scene ? s2d_allocate(&owner->allocator, 1, sizeof *self) : NULL;
    if (!self || !s2d_node_set_user_data(control, self, free_editor)) {
        s2d_free(&owner->allocator, self);
        return;
    }
    *self = (editor){.owner = owner, .binding = binding, .type = type};
    s2d_node_set_name(control, binding.desc->name);
    if (type != EDIT_SWATCH && type != EDIT_NOTHING) {
        s2d_node_set_layout(control,
                            &(s2d_layout_desc){.width = type == EDIT_SWITCH ? 0 : 20,
                                               .height = HEIGHT,
                                               .grow = type != EDIT_SWITCH,
                                               .padding = {.left = type == EDIT_SWITCH ? 0 : 2, .top = 0.01F}});
        s2d_node_set_focusable(control, type == EDIT_TEXT);
        s2d_node_set_event_handler(control, type == EDIT_TEXT ? handle_field : handle_click, self);
    }
}

void s2d_add_editors(s2d_inspection *self, s2d_node row, s2d_binding binding) {
    static const editor_type types[] = {
        [S2D_VARIANT_BOOL] = EDIT_SWITCH, [S2D_VARIANT_INT] = EDIT_TEXT,   [S2D_VARIANT_BITS] = EDIT_TEXT,
        [S2D_VARIANT_ENUM] = EDIT_CHOICE, [S2D_VARIANT_FLOAT] = EDIT_TEXT, [S2D_VARIANT_COLOR] = EDIT_TEXT,
        [S2D_VARIANT_TEXT] = EDIT_TEXT,   [S2D_VARIANT_NODE] = EDIT_LINK};
    const s2d_variant_type type = binding.desc->type;
    const bool is_fixed = binding.top->read_only || binding.desc->read_only;
    if (type == S2D_VARIANT_COLOR) {
        add_editor(self, row, binding, EDIT_SWATCH);
    }
    if (type == S2D_VARIANT_VEC2 && !is_fixed) {
        add_editor(self, row, s2d_binding_get_member(binding, 0), EDIT_TEXT);
        add_editor(self, row, s2d_binding_get_member(binding, 1), EDIT_TEXT);
    } else {
        add_editor(self, row, binding, is_fixed || type >= S2D_COUNT_OF(types) ? EDIT_NOTHING : types[type]);
    }
}

static void refresh(const editor *self, s2d_node control) {
    const s2d_variant value = s2d_binding_get(self->binding);
    char text[LONGEST_TEXT];
    const bool is_whole = format(self, value, text);
    if (self->type == EDIT_SWITCH) {
        s2d_control_set_value(control, value.boolean);
    } else if (self->type == EDIT_SWATCH) {
        s2d_shape_set_fill(control, value.color);
        s2d_shape_set_stroke(control, 1, S2D_INK_DIM);
    } else if (self->type != EDIT_TEXT) {
        s2d_label_set_text(self->type == EDIT_NOTHING ? control : s2d_control_get_label(control), text);
    } else if (!self->is_edited && !s2d_node_equal(s2d_scene_get_focus(control.scene), control)) {
        s2d_node_set_enabled(control, is_whole);
        if (strcmp(text, s2d_text_field_get_text(control)) != 0) {
            s2d_text_field_set_text(control, text);
        }
    }
}

void s2d_refresh_editors(s2d_node row) {
    for (s2d_node control = s2d_node_get_first_child(row); control.scene;
         control = s2d_node_get_next_sibling(control)) {
        const editor *self = s2d_node_get_user_data(control);
        if (self && is_alive(self)) {
            refresh(self, control);
        }
    }
}
