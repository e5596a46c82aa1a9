/* A text field's life and looks. */
#include "ui/controls/text_field.h"

#include "scene/effects.h"

#include <scene2d/label.h>
#include <scene2d/transform.h>

enum { USUAL_MAX_LENGTH = 4096 };

static bool show_text(s2d_node label, const s2d_text_field *self) {
    const bool is_empty = !self->text[0] && !self->composition;
    s2d_color color = self->control.text_color;
    color.a = (uint8_t)(is_empty ? color.a * 2 / 5 : color.a);
    s2d_label_set_text_color(label, color);
    if (!self->composition) {
        return s2d_label_set_text(label, is_empty ? self->placeholder : self->text);
    }
    size_t end = 0;
    char *text = s2d_splice_text(self->allocator, self->text, s2d_selection_start(self->selection), self->composition,
                                 SIZE_MAX, self->text + s2d_selection_end(self->selection), &end);
    const bool shown = text && s2d_label_set_text(label, text);
    s2d_free(self->allocator, text);
    return shown;
}

static void add_highlight(s2d_text_field *self, s2d_box box) {
    s2d_box *last = &self->highlights[self->highlight_count - (self->highlight_count > 0)];
    const bool joins = self->highlight_count > 0 && box.x0 <= last->x1 + 0.5F;
    if (joins || self->highlight_count == S2D_MOST_HIGHLIGHTS) {
        *last = s2d_box_union(*last, box);
    } else {
        self->highlights[self->highlight_count++] = box;
    }
}

/* `line` is the label's box in the field. */
static void find_highlights(s2d_node label, s2d_text_field *self, size_t start, size_t end, s2d_box line) {
    self->highlight_count = 0;
    const size_t count = start < end ? s2d_label_count_glyphs(label) : 0;
    for (size_t i = 0; i < count; i++) {
        const s2d_glyph glyph = s2d_label_get_glyph(label, i);
        float from = glyph.pen.x;
        float to = from + glyph.advance;
        /* An end may be inside a ligature. */
        const s2d_glyph next = i + 1 < count ? s2d_label_get_glyph(label, i + 1) : (s2d_glyph){.byte = SIZE_MAX};
        const bool divides = !glyph.right_to_left && !next.right_to_left;
        if (divides && glyph.byte < start && next.byte > start) {
            from = s2d_label_get_caret_rect(label, start).x;
        } else if (glyph.byte < start || glyph.byte >= end) {
            continue;
        }
        to = divides && next.byte > end ? s2d_min(to, s2d_max(s2d_label_get_caret_rect(label, end).x, from)) : to;
        add_highlight(self, (s2d_box){line.x0 + from, line.y0, line.x0 + to, line.y1});
    }
}

static s2d_box inside_of(s2d_node node, const s2d_theme *theme) {
    const s2d_vec2 size = s2d_node_get_size(node);
    const float margin = s2d_min(s2d_ems(theme, 0.5F), size.x / 2);
    return (s2d_box){margin, 0, size.x - margin, size.y};
}

/* Brings the label, the caret and the highlights up to date. */
static bool show(s2d_node node) {
    s2d_text_field *self = s2d_control_data(node);
    const s2d_node label = s2d_caption_of(node);
    if (!label.scene) {
        return true;
    }
    if (!show_text(label, self)) {
        return false;
    }
    const s2d_theme theme = s2d_resolve_theme(node);
    const s2d_box inside = inside_of(node, &theme);
    const s2d_vec2 size = s2d_node_get_size(label);
    const size_t start = s2d_selection_start(self->selection);
    const size_t caret = self->composition ? start + self->composition_caret : self->selection.caret;
    const bool is_empty = !self->text[0] && !self->composition;
    const float room = inside.x1 - inside.x0;
    const float x = is_empty ? (self->control.mirrored ? size.x : 0) : s2d_label_get_caret_rect(label, caret).x;
    const float followed = s2d_has_focus(node) ? x : s2d_label_get_caret_rect(label, 0).x;
    self->scroll = size.x > room ? s2d_clamp(s2d_clamp(self->scroll, followed - room, followed), 0, size.x - room)
                                 : (self->control.mirrored ? size.x - room : 0);
    const s2d_vec2 corner = {s2d_snap(inside.x0 - self->scroll, inside.y1),
                             s2d_snap((inside.y1 - size.y) / 2, inside.y1)};
    const s2d_box line = {corner.x, corner.y, corner.x + size.x, corner.y + size.y};
    self->caret = (s2d_box){line.x0 + x, line.y0, line.x0 + x + s2d_ems(&theme, 0.08F), line.y1};
    find_highlights(label, self, start,
                    self->composition ? start + strlen(self->composition) : s2d_selection_end(self->selection), line);
    s2d_repaint_control(node);
    /* A clip costs draw calls, so only text that overflows has one. */
    const s2d_rect clip = {inside.x0 - corner.x, -corner.y, room, inside.y1};
    const bool clips = size.x > room && room > 0;
    return s2d_node_place(label, corner.x, corner.y, 0, 0).scene &&
           (!(clips || s2d_clip_of(node.scene, label.index)->has_rect) ||
            s2d_clip_in_layout(label, clips ? &clip : NULL));
}

static void emit(s2d_node node, void *data, s2d_geometry *geometry) {
    const s2d_text_field *self = data;
    s2d_painter painter;
    if (!s2d_start_painting(&painter, node, geometry, false)) {
        return;
    }
    const s2d_theme *theme = &painter.theme;
    s2d_paint_part(&painter, S2D_THEME_FIELD, (s2d_rect){0, 0, painter.size.x, painter.size.y});
    s2d_paint_edge(&painter, s2d_has_focus(node) ? S2D_THEME_FOCUS : S2D_THEME_FIELD);
    if (!s2d_has_focus(node)) {
        return;
    }
    s2d_color color = self->composition ? theme->text_color : theme->colors[S2D_THEME_FILL];
    color.a = (uint8_t)(self->composition ? color.a : color.a / 2);
    for (size_t i = 0; i < self->highlight_count; i++) {
        s2d_rect box = s2d_rect_of_box(s2d_box_intersection(self->highlights[i], inside_of(node, theme)));
        box.h = self->composition ? s2d_min(box.h, s2d_ems(theme, 0.08F)) : box.h;
        s2d_paint_box(&painter, box, 0, color);
    }
    if (self->lit) {
        const s2d_box whole = {0, 0, painter.size.x, painter.size.y};
        s2d_paint_box(&painter, s2d_rect_of_box(s2d_box_intersection(self->caret, whole)), 0, theme->text_color);
    }
}

static bool blink(s2d_node node, float seconds) {
    s2d_text_field *self = s2d_control_data(node);
    const bool lit = fmod(node.scene->ui->time - self->lit_at, 1) < 0.6;
    (void)seconds;
    if (lit != self->lit) {
        self->lit = lit;
        s2d_repaint_control(node);
    }
    return s2d_has_focus(node);
}

static void adjust(s2d_node node, s2d_rules *rules) {
    const s2d_theme theme = s2d_resolve_theme(node);
    rules->desc.flow = S2D_FLOW_NONE;
    rules->wanted[S2D_AXIS_X] = s2d_ems(&theme, 10);
    rules->least[S2D_AXIS_X] = s2d_ems(&theme, 3);
    rules->minimum[S2D_AXIS_Y] = s2d_ems(&theme, 2);
    rules->keeps_height = true;
}

static bool restyle(s2d_node node) {
    return s2d_restyle_caption(node) && show(node);
}

static bool arranged(s2d_node node) {
    return s2d_note_arrangement(node) && show(node);
}

static s2d_box caret_of(s2d_node node) {
    return ((const s2d_text_field *)s2d_control_data(node))->caret;
}

static void destroy(void *data) {
    s2d_text_field *self = data;
    s2d_free(self->allocator, self->text);
    s2d_free(self->allocator, self->placeholder);
    s2d_free(self->allocator, self->composition);
}

static char *clean_copy(const s2d_allocator *allocator, const char *text) {
    size_t end = 0;
    return s2d_splice_text(allocator, "", 0, text ? text : "", SIZE_MAX, "", &end);
}

static bool copy_texts(s2d_text_field *self, const char *text, const char *placeholder) {
    self->text = clean_copy(self->allocator, text);
    self->placeholder = self->text ? clean_copy(self->allocator, placeholder) : NULL;
    self->composition = NULL;
    if (!self->placeholder) {
        destroy(self);
    }
    return self->placeholder != NULL;
}

static bool clone(s2d_node copy, void *data) {
    s2d_text_field *self = data;
    (void)copy;
    return copy_texts(self, self->text, self->placeholder);
}

static const s2d_control_type field_type = {
    {S2D_CONTROL_KIND("text field", s2d_text_field), .emit = emit, .clone = clone, .destroy = destroy},
    .focusable = true,
    .restyle = restyle,
    .adjust_rules = adjust,
    .arranged = arranged,
    .handle = s2d_handle_text_field,
    .advance = blink,
    .type = s2d_type_text,
    .compose = s2d_compose_text,
    .caret = caret_of};

s2d_node s2d_text_field_create(s2d_node parent, const s2d_text_field_desc *desc) {
    const s2d_text_field_desc given = desc ? *desc : (s2d_text_field_desc){0};
    if (!S2D_ALIVE(parent)) {
        return (s2d_node){0};
    }
    s2d_text_field self = {.allocator = parent.scene->allocator,
                           .max_length = given.max_length ? given.max_length : USUAL_MAX_LENGTH,
                           .on_change = given.on_change,
                           .on_submit = given.on_submit,
                           .user = given.user};
    if (!copy_texts(&self, given.text, given.placeholder)) {
        s2d_fail_within(__func__);
        return (s2d_node){0};
    }
    self.selection.anchor = self.selection.caret = strlen(self.text);
    const s2d_node node =
        s2d_create_control(parent, &field_type, &self, NULL, self.text[0] ? self.text : self.placeholder, __func__);
    if (!node.scene) {
        destroy(&self);
    }
    return node;
}

bool s2d_text_field_set_text(s2d_node field, const char *text) {
    s2d_text_field *self = s2d_data_of_kind(field, &field_type.kind, __func__);
    if (!self || !S2D_PRESENT(text, "text") || strcmp(text, self->text) == 0) {
        return self && text;
    }
    const s2d_text_field old = *self;
    char *copy = clean_copy(self->allocator, text);
    const s2d_node label = s2d_caption_of(field);
    if (!copy || (label.scene && !s2d_label_set_text(label, copy[0] ? copy : self->placeholder))) {
        s2d_free(self->allocator, copy);
        return s2d_fail_within(__func__);
    }
    self->text = copy;
    self->composition = NULL;
    self->selection.anchor = self->selection.caret = strlen(copy);
    s2d_free(self->allocator, old.text);
    s2d_free(self->allocator, old.composition);
    s2d_mark_for_layout(field.scene, field.index, true);
    return true;
}

const char *s2d_text_field_get_text(s2d_node field) {
    const s2d_text_field *self = s2d_data_of_kind(field, &field_type.kind, __func__);
    return self ? self->text : "";
}

bool s2d_text_field_set_selection(s2d_node field, s2d_text_selection selection) {
    return s2d_check_kind(field, &field_type.kind, __func__) &&
           (s2d_select_text(field, selection) || s2d_fail_within(__func__));
}

s2d_text_selection s2d_text_field_get_selection(s2d_node field) {
    const s2d_text_field *self = s2d_data_of_kind(field, &field_type.kind, __func__);
    return self ? self->selection : (s2d_text_selection){0, 0};
}
