/* A label's lifetime, text, layout and carets. */
#include "nodes/label/label.h"

#include "assets/calls.h"
#include "base/error.h"
#include "base/search.h"
#include "scene/kinds.h"
#include "scene/lifetime.h"
#include "text/caret.h"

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
}

static void destroy_label(void *data) {
    s2d_label *label = data;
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

static bool clone_label(s2d_node copy, void *data) {
    (void)copy;
    s2d_label *label = data;
    const s2d_label original = *label;
    label->text = label->language = NULL;
    label->byte_colors = NULL;
    label->layout = (s2d_text_layout){0};
    if (!copy_string(label, original.text, &label->text) || !copy_string(label, original.language, &label->language) ||
        !copy_byte_colors(&original, label) ||
        !s2d_layout_copy(allocator_of(label), &original.layout, &label->layout)) {
        free_memory(label);
        return false;
    }
    label->style.language = label->language;
    hold_font(&label->style);
    return true;
}

const s2d_kind *s2d_label_kind(void) {
    static const s2d_kind kind = {.name = "label",
                                  .data_size = sizeof(s2d_label),
                                  .built_in = true,
                                  .keeps_geometry = true,
                                  .bounds = s2d_label_bounds,
                                  .emit = s2d_label_emit,
                                  .clone = clone_label,
                                  .destroy = destroy_label,
                                  .picked_by_size = true};
    return &kind;
}

s2d_label *s2d_label_of(s2d_node node, const char *call) {
    return s2d_data_of_kind(node, s2d_label_kind(), call);
}

static bool apply_layout(s2d_node node, const s2d_label *label) {
    return S2D_SET(node, S2D_PROP_SIZE, pair, label->layout.metrics.size) && s2d_node_invalidate(node);
}

s2d_node s2d_label_create(s2d_node parent, const char *text, const s2d_text_style *style) {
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
    s2d_node_set_anchor(node, 0.5F, 0.5F);
    apply_layout(node, &label);
    return node;
}

/* `text` may be a part of the label's own. */
static bool change_text(s2d_node node, s2d_label *label, const char *text, const char *call) {
    if (strcmp(text, label->text) == 0) {
        return true;
    }
    const size_t length = strlen(text);
    if (!s2d_check_text_length(length, call)) {
        return false;
    }
    char *copy = s2d_copy_text(allocator_of(label), text, length);
    if (!copy) {
        return s2d_fail_within(call);
    }
    const size_t most = !s2d_is_on(node.scene, S2D_OPTIMIZE_RETAINING) ? 0
                        : length < label->length                       ? length
                                                                       : label->length;
    if (!s2d_layout_new_text(label->assets, s2d_count_same_bytes(label->text, copy, most), copy, &label->style,
                             &label->layout, call)) {
        s2d_free(allocator_of(label), copy);
        return false;
    }
    s2d_free(allocator_of(label), label->text);
    s2d_free(allocator_of(label), label->byte_colors);
    label->text = copy;
    label->length = length;
    label->byte_colors = NULL;
    return apply_layout(node, label);
}

bool s2d_label_set_text(s2d_node label, const char *text) {
    s2d_label *data = s2d_label_of(label, __func__);
    return data && S2D_PRESENT(text, "text") && change_text(label, data, text, __func__);
}

static S2D_PRINTF(2, 0) bool format_text(s2d_node label, const char *format, va_list arguments, const char *call) {
    s2d_label *data = s2d_label_of(label, call);
    if (!data || !format) {
        return data && s2d_fail_null(call, "format");
    }
    S2D_PREFETCH(data->text); /* to be compared, once the new one is written */
    char short_text[256];
    va_list copy;
    va_copy(copy, arguments);
    const int length = vsnprintf(short_text, sizeof short_text, format, copy);
    va_end(copy);
    if (length < 0) {
        return s2d_fail(call, "the C library cannot write the format \"%.80s\" with these values", format);
    }
    if ((size_t)length < sizeof short_text) {
        return change_text(label, data, short_text, call);
    }
    if (!s2d_check_text_length((size_t)length, call)) {
        return false;
    }
    char *long_text = s2d_reallocate(allocator_of(data), NULL, (size_t)length + 1, 1);
    if (!long_text) {
        return s2d_fail_within(call);
    }
    (void)vsnprintf(long_text, (size_t)length + 1, format, arguments);
    const bool changed = change_text(label, data, long_text, call);
    s2d_free(allocator_of(data), long_text);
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
           same_language;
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
    if (!s2d_layout_new_text(data->assets, 0, data->text, &given, &data->layout, __func__)) {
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
    return (s2d_glyph){.font = glyph->font,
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
