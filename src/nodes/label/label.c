/* A label's lifetime, text, layout and carets. */
#include "nodes/label/label.h"

#include "assets/calls.h"
#include "base/error.h"
#include "base/search.h"
#include "scene/kinds.h"
#include "scene/lifetime.h"
#include "text/caret.h"
#include "text/text_store.h"

#include <scene2d/label.h>
#include <scene2d/transform.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const s2d_allocator *allocator_of(const s2d_label *label) {
    return &label->assets->hooks.allocator;
}

/* Makes `*copy` a copy of `text`, which may be NULL. */
static bool copy_string(const s2d_label *label, const char *text, char **copy) {
    *copy = text ? s2d_copy_text(allocator_of(label), text, strlen(text)) : NULL;
    return !text || *copy;
}

static void hold_font(const s2d_text_style *style) {
    if (style->font) {
        s2d_font_hold(style->font);
    }
}

static void drop_font(const s2d_text_style *style) {
    if (style->font) {
        s2d_font_drop(style->font);
    }
}

static void free_memory(s2d_label *label) {
    s2d_layout_free(allocator_of(label), &label->layout);
    s2d_free(allocator_of(label), label->text);
    s2d_free(allocator_of(label), label->language);
    s2d_free(allocator_of(label), label->byte_colors);
    s2d_free_spans(allocator_of(label), &label->spans);
}

static void destroy_label(void *data) {
    s2d_label *label = data;
    s2d_list_remove(&label->of_fonts.in_store);
    free_memory(label);
    drop_font(&label->style);
}

static bool copy_byte_colors(const s2d_label *original, s2d_label *copy) {
    if (!original->byte_colors) {
        return true;
    }
    copy->byte_colors = s2d_reallocate(allocator_of(copy), NULL, copy->length + 1, sizeof *copy->byte_colors);
    if (copy->byte_colors) {
        memcpy(copy->byte_colors, original->byte_colors, (copy->length + 1) * sizeof *copy->byte_colors);
    }
    return copy->byte_colors != NULL;
}

static bool apply_layout(s2d_node node, const s2d_label *label) {
    s2d_mark_for_layout(node.scene, node.index, false); /* its alignment may have changed, though not its size */
    return S2D_SET(node, S2D_PROP_SIZE, pair, label->layout.metrics.size) && s2d_node_invalidate(node);
}

static bool lay_out_again(s2d_node node) {
    s2d_label *label = s2d_data_of(node.scene, node.index);
    return s2d_layout_new_text(label->assets, 0, label->text, &label->style, label->spans, &label->layout, "a label") &&
           apply_layout(node, label);
}

static void follow_fonts(s2d_node node, s2d_label *label) {
    label->of_fonts = (s2d_font_user){.node = node, .lay_out = lay_out_again};
    s2d_list_push(&label->assets->text->users, &label->of_fonts.in_store);
}

static bool clone_label(s2d_node copy, void *data) {
    s2d_label *label = data;
    const s2d_label original = *label;
    label->text = label->language = NULL;
    label->byte_colors = NULL;
    label->layout = (s2d_text_layout){0};
    label->spans = (s2d_spans){0};
    if (!copy_string(label, original.text, &label->text) || !copy_string(label, original.language, &label->language) ||
        !copy_byte_colors(&original, label) || !s2d_copy_spans(allocator_of(label), original.spans, &label->spans) ||
        !s2d_layout_copy(allocator_of(label), &original.layout, &label->layout)) {
        free_memory(label);
        return false;
    }
    label->style.language = label->language;
    hold_font(&label->style);
    follow_fonts(copy, label);
    return true;
}

static void advance(s2d_node node, void *data, double seconds) {
    s2d_label *label = data;
    label->seconds += seconds;
    if (label->layout.summary.sway > 0 && seconds > 0) {
        s2d_node_invalidate(node);
    }
}

static void update_label(s2d_node node, void *data, float seconds) {
    advance(node, data, seconds);
}

const s2d_kind *s2d_label_kind(void) {
    static const s2d_kind kind = {.name = "label",
                                  .data_size = sizeof(s2d_label),
                                  .built_in = true,
                                  .keeps_geometry = true,
                                  .bounds = s2d_label_bounds,
                                  .emit = s2d_label_emit,
                                  .update = update_label,
                                  .clone = clone_label,
                                  .destroy = destroy_label,
                                  .picked_by_size = true};
    return &kind;
}

s2d_label *s2d_label_of(s2d_node node, const char *call) {
    return s2d_data_of_kind(node, s2d_label_kind(), call);
}

s2d_node s2d_label_create(s2d_node parent, const char *text, const s2d_text_style *style) {
    static const s2d_sleep_type sleep = {.wake = advance};
    if (!S2D_ALIVE(parent) || !S2D_PRESENT(text, "text")) {
        return (s2d_node){0};
    }
    s2d_label label = {.assets = parent.scene->assets,
                       .length = strlen(text),
                       .style = style ? *style : (s2d_text_style){0},
                       .color = {255, 255, 255, 255},
                       .revealed = S2D_REVEAL_ALL};
    if (!s2d_layout_text(label.assets, text, &label.style, &label.layout, __func__)) {
        return (s2d_node){0};
    }
    const bool copied =
        (copy_string(&label, text, &label.text) && copy_string(&label, label.style.language, &label.language)) ||
        s2d_fail_within(__func__);
    label.style.language = label.language;
    const uint32_t slot = copied ? s2d_spawn_with_data(parent, s2d_label_kind(), &label, __func__) : S2D_NO_SLOT;
    if (!slot) {
        free_memory(&label);
        return (s2d_node){0};
    }
    hold_font(&label.style);
    s2d_kind_entry_of(s2d_handle(parent.scene, slot))->fixed_size =
        "a label's size follows its text: set the width or size of its s2d_text_style, or scale it";
    s2d_arm_destroy(parent.scene, slot);
    const s2d_node node = s2d_handle(parent.scene, slot);
    follow_fonts(node, s2d_data_of(parent.scene, slot));
    s2d_kind_entry_of(node)->sleep = &sleep;
    s2d_node_set_updating(node, false);
    s2d_node_set_anchor(node, 0.5F, 0.5F);
    apply_layout(node, &label);
    return node;
}

static bool lay_out_anew(s2d_label *label, const char *text, size_t length, s2d_spans spans, bool keeps_lines,
                         const char *call) {
    const size_t most = !keeps_lines ? 0 : length < label->length ? length : label->length;
    return s2d_layout_new_text(label->assets, s2d_count_same_bytes(label->text, text, most), text, &label->style, spans,
                               &label->layout, call);
}

bool s2d_label_change(s2d_node node, s2d_label *label, const char *text, s2d_spans spans, const char *call) {
    const bool same_text = strcmp(text, label->text) == 0;
    if (same_text &&
        (spans.items == label->spans.items ? spans.count == label->spans.count : s2d_same_spans(spans, label->spans))) {
        return true;
    }
    const size_t length = strlen(text);
    if (!s2d_check_text_length(length, call)) {
        return false;
    }
    const bool moved = label->layout.summary.sway > 0;
    char *copy = same_text ? NULL : s2d_copy_text(allocator_of(label), text, length);
    s2d_spans own = {0};
    const bool copied =
        ((same_text || copy) && (spans.count == 0 || s2d_copy_spans(allocator_of(label), spans, &own))) ||
        s2d_fail_within(call);
    const bool changed =
        copied && lay_out_anew(label, text, length, own, s2d_is_on(node.scene, S2D_OPTIMIZE_RETAINING), call);
    s2d_free_spans(allocator_of(label), changed ? &label->spans : &own);
    if (!changed) {
        s2d_free(allocator_of(label), copy);
        return false;
    }
    label->spans = own;
    if (!same_text) {
        s2d_free(allocator_of(label), label->text);
        s2d_free(allocator_of(label), label->byte_colors);
        label->text = copy;
        label->length = length;
        label->byte_colors = NULL;
    }
    if (moved != (label->layout.summary.sway > 0)) {
        s2d_node_set_updating(node, !moved);
    }
    return apply_layout(node, label);
}

/* The same text keeps the spans that were set on it, but not those that were part of markup. */
static bool change_text(s2d_node node, s2d_label *label, const char *text, const char *call) {
    const bool keeps_spans = label->spans.count > 0 && !label->from_markup && strcmp(text, label->text) == 0;
    return keeps_spans || s2d_label_change(node, label, text, (s2d_spans){0}, call);
}

bool s2d_label_set_text(s2d_node label, const char *text) {
    s2d_label *data = s2d_label_of(label, __func__);
    return data && S2D_PRESENT(text, "text") && change_text(label, data, text, __func__);
}

bool s2d_format(const s2d_label *label, const char *format, va_list arguments, s2d_formatted_text *formatted,
                const char *call) {
    va_list copy;
    va_copy(copy, arguments);
    formatted->text = formatted->short_text;
    const int length = vsnprintf(formatted->text, sizeof formatted->short_text, format, copy);
    va_end(copy);
    if (length < 0) {
        return s2d_fail(call, "the C library cannot write the format \"%.80s\" with these values", format);
    }
    if ((size_t)length < sizeof formatted->short_text) {
        return true;
    }
    if (!s2d_check_text_length((size_t)length, call)) {
        return false;
    }
    formatted->text = s2d_reallocate(allocator_of(label), NULL, (size_t)length + 1, 1);
    if (!formatted->text) {
        return s2d_fail_within(call);
    }
    va_copy(copy, arguments);
    (void)vsnprintf(formatted->text, (size_t)length + 1, format, copy);
    va_end(copy);
    return true;
}

void s2d_formatted_text_free(const s2d_label *label, const s2d_formatted_text *formatted) {
    if (formatted->text != formatted->short_text) {
        s2d_free(allocator_of(label), formatted->text);
    }
}

static S2D_PRINTF(2, 0) bool format_text(s2d_node label, const char *format, va_list arguments, const char *call) {
    s2d_label *data = s2d_label_of(label, call);
    if (!data || !format) {
        return data && s2d_fail_null(call, "format");
    }
    S2D_PREFETCH(data->text); /* to be compared, once the new one is written */
    s2d_formatted_text formatted;
    const bool changed =
        s2d_format(data, format, arguments, &formatted, call) && change_text(label, data, formatted.text, call);
    s2d_formatted_text_free(data, &formatted);
    return changed;
}

S2D_ENTRY(bool, s2d_label_format_text, (s2d_node label, const char *format, ...)) {
    s2d_public_call call = {.name = __func__, .store = label.scene ? label.scene->assets : NULL};
    va_list arguments;
    va_start(arguments, format);
    const bool changed = s2d_begin_call(&call) && format_text(label, format, arguments, __func__);
    va_end(arguments);
    s2d_end_call(&call, changed);
    return changed;
}

const char *s2d_label_get_text(s2d_node label) {
    const s2d_label *data = s2d_label_of(label, __func__);
    return data ? data->text : "";
}

static bool same_style(const s2d_text_style *a, const s2d_text_style *b) {
    const bool same_language =
        a->language && b->language ? strcmp(a->language, b->language) == 0 : a->language == b->language;
    return a->font == b->font && a->size == b->size && a->width == b->width && a->align == b->align &&
           a->direction == b->direction && a->line_spacing == b->line_spacing &&
           a->letter_spacing == b->letter_spacing && a->max_lines == b->max_lines && a->ellipsis == b->ellipsis &&
           a->shrink_to_fit == b->shrink_to_fit && a->bold == b->bold && a->italic == b->italic &&
           a->underline == b->underline && a->strikeout == b->strikeout && a->no_kerning == b->no_kerning &&
           a->weight == b->weight && same_language;
}

bool s2d_label_set_style(s2d_node label, const s2d_text_style *style) {
    s2d_label *data = s2d_label_of(label, __func__);
    const s2d_text_style given = style ? *style : (s2d_text_style){0};
    if (!data || same_style(&given, &data->style)) {
        return data != NULL;
    }
    char *language = NULL;
    if (!copy_string(data, given.language, &language)) {
        return s2d_fail_within(__func__);
    }
    if (!s2d_layout_new_text(data->assets, 0, data->text, &given, data->spans, &data->layout, __func__)) {
        s2d_free(allocator_of(data), language);
        return false;
    }
    hold_font(&given);
    drop_font(&data->style);
    s2d_free(allocator_of(data), data->language);
    data->style = given;
    data->style.language = data->language = language;
    return apply_layout(label, data);
}

s2d_text_style s2d_label_get_style(s2d_node label) {
    const s2d_label *data = s2d_label_of(label, __func__);
    return data ? data->style : (s2d_text_style){0};
}

s2d_text_metrics s2d_label_get_metrics(s2d_node label) {
    const s2d_label *data = s2d_label_of(label, __func__);
    return data ? data->layout.metrics : (s2d_text_metrics){0};
}

size_t s2d_label_count_glyphs(s2d_node label) {
    const s2d_label *data = s2d_label_of(label, __func__);
    return data ? data->layout.glyphs.count : 0;
}

s2d_glyph s2d_label_get_glyph(s2d_node label, size_t index) {
    const s2d_label *data = s2d_label_of(label, __func__);
    if (data && index >= data->layout.glyphs.count) {
        s2d_fail(__func__, "there is no glyph %zu: the label has %zu", index, data->layout.glyphs.count);
    }
    if (!data || index >= data->layout.glyphs.count) {
        return (s2d_glyph){0};
    }
    const s2d_placed_glyph *glyph = &data->layout.glyphs.items[index];
    return (s2d_glyph){.font = glyph->font->origin ? glyph->font->origin : glyph->font,
                       .id = glyph->id,
                       .line = glyph->line,
                       .byte = glyph->byte,
                       .grapheme = glyph->grapheme,
                       .pen = {glyph->x, s2d_layout_baseline(&data->layout, glyph->line)},
                       .offset = glyph->offset,
                       .advance = glyph->advance,
                       .ink = s2d_rect_of_box(s2d_layout_glyph_ink(&data->layout, glyph)),
                       .right_to_left = glyph->level & 1};
}

/* NULL unless the node is a label and the caret is in its text. */
static const s2d_text_layout *layout_with_caret(s2d_node node, size_t caret, const char *call) {
    const s2d_label *label = s2d_label_of(node, call);
    if (label && caret > label->length) {
        s2d_fail(call, "a caret at byte %zu is past the text, which has %zu", caret, label->length);
        return NULL;
    }
    return label ? &label->layout : NULL;
}

s2d_rect s2d_label_get_caret_rect(s2d_node label, size_t caret) {
    const s2d_text_layout *layout = layout_with_caret(label, caret, __func__);
    return layout ? s2d_caret_rect(layout, s2d_caret_of_byte(layout, caret)) : (s2d_rect){0};
}

size_t s2d_label_find_caret(s2d_node label, float x, float y) {
    const s2d_label *data = s2d_label_of(label, __func__);
    if (!data || !(s2d_finite2(x, y) || s2d_fail_not_finite(__func__))) {
        return 0;
    }
    return s2d_byte_of_caret(&data->layout, s2d_nearest_caret(&data->layout, (s2d_vec2){x, y}));
}

size_t s2d_label_step_caret(s2d_node label, size_t caret, int graphemes) {
    const s2d_text_layout *layout = layout_with_caret(label, caret, __func__);
    if (!layout) {
        return 0;
    }
    const int64_t last = (int64_t)layout->metrics.graphemes;
    const int64_t moved = (int64_t)s2d_caret_of_byte(layout, caret) + graphemes;
    return s2d_byte_of_caret(layout, (uint32_t)(moved < 0 ? 0 : moved > last ? last : moved));
}
