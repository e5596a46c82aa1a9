/* A label's spans, links and markup. */
#include "assets/calls.h"
#include "assets/store.h"
#include "base/error.h"
#include "nodes/label/label.h"
#include "text/caret.h"
#include "text/markup.h"

bool s2d_label_set_spans(s2d_node label, const s2d_text_span *spans, size_t count) {
    s2d_label *data = s2d_label_of(label, __func__);
    if (!data || (count > 0 && !S2D_PRESENT(spans, "span array"))) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (spans[i].start > data->length || spans[i].length > data->length - spans[i].start) {
            return s2d_fail(__func__, "span %zu, of %zu bytes from byte %zu, reaches past the text, which has %zu", i,
                            spans[i].length, spans[i].start, data->length);
        }
        if (!s2d_check_span(data->assets, &spans[i], __func__)) {
            return false;
        }
    }
    const bool changed = s2d_label_change(label, data, data->text, (s2d_spans){spans, count}, __func__);
    data->from_markup &= !changed;
    return changed;
}

size_t s2d_label_count_spans(s2d_node label) {
    const s2d_label *data = s2d_label_of(label, __func__);
    return data ? data->spans.count : 0;
}

s2d_text_span s2d_label_get_span(s2d_node label, size_t index) {
    const s2d_label *data = s2d_label_of(label, __func__);
    if (data && index >= data->spans.count) {
        s2d_fail(__func__, "there is no span %zu: the label has %zu", index, data->spans.count);
    }
    return data && index < data->spans.count ? data->spans.items[index] : (s2d_text_span){0};
}

s2d_text_span s2d_label_find_link(s2d_node label, float x, float y) {
    const s2d_label *data = s2d_label_of(label, __func__);
    if (!data || !(s2d_finite2(x, y) || s2d_fail_not_finite(__func__))) {
        return (s2d_text_span){0};
    }
    const s2d_placed_glyph *glyph = s2d_glyph_at(&data->layout, (s2d_vec2){x, y});
    const uint32_t link =
        glyph && glyph->grapheme < data->revealed ? s2d_style_of_glyph(&data->layout, glyph)->link : 0;
    return link ? data->spans.items[link - 1] : (s2d_text_span){0};
}

static bool set_markup(s2d_node node, s2d_label *label, const char *source, const char *twin, const char *call) {
    s2d_markup markup;
    const bool changed =
        s2d_read_markup(label->assets->text, source, twin, &markup, call) &&
        s2d_label_change(node, label, markup.text, (s2d_spans){markup.spans.items, markup.spans.count}, call);
    s2d_markup_free(&label->assets->hooks.allocator, &markup);
    label->from_markup |= changed;
    return changed;
}

bool s2d_label_set_markup(s2d_node label, const char *markup) {
    s2d_label *data = s2d_label_of(label, __func__);
    return data && S2D_PRESENT(markup, "markup") && set_markup(label, data, markup, NULL, __func__);
}

/* Written a second time with other brackets in the format, the two differ only where a bracket is no value's. */
static S2D_PRINTF(2, 0) bool format_markup(s2d_node label, const char *format, va_list arguments, const char *call) {
    s2d_label *data = s2d_label_of(label, call);
    if (!data || !format) {
        return data && s2d_fail_null(call, "format");
    }
    char *twin_format = s2d_make_twin_format(&data->assets->hooks.allocator, format, call);
    s2d_formatted_text source = {0}, twin = {0};
    const bool changed = twin_format && s2d_format(data, format, arguments, &source, call) &&
                         s2d_format(data, twin_format, arguments, &twin, call) &&
                         set_markup(label, data, source.text, twin.text, call);
    s2d_formatted_text_free(data, &twin);
    s2d_formatted_text_free(data, &source);
    s2d_free(&data->assets->hooks.allocator, twin_format);
    return changed;
}

S2D_ENTRY(bool, s2d_label_format_markup, (s2d_node label, const char *format, ...)) {
    s2d_public_call call = {.name = __func__, .store = label.scene ? label.scene->assets : NULL};
    va_list arguments;
    va_start(arguments, format);
    const bool changed = s2d_begin_call(&call) && format_markup(label, format, arguments, __func__);
    va_end(arguments);
    s2d_end_call(&call, changed);
    return changed;
}
