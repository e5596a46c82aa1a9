#include "fuzz/labels.h"

#include <string.h>

s2d_node add_label(trial *t, const char *text, const s2d_text_style *style) {
    const s2d_node label = s2d_label_create(t->root, text, style);
    if (!s2d_node_is_valid(label)) {
        return label;
    }
    const s2d_text_metrics metrics = s2d_label_get_metrics(label);
    const size_t length = strlen(text);
    REQUIRE(is_finite_point(metrics.size) && is_finite_rect(metrics.ink) && metrics.graphemes <= length);
    REQUIRE(style->max_lines == 0 || metrics.lines <= (size_t)style->max_lines);
    for (size_t i = 0; i < s2d_label_count_glyphs(label); i++) {
        const s2d_glyph glyph = s2d_label_get_glyph(label, i);
        REQUIRE(glyph.line < metrics.lines && glyph.byte <= length && glyph.grapheme <= metrics.graphemes);
        REQUIRE(is_finite_point(glyph.pen) && is_finite_rect(glyph.ink));
    }
    return label;
}
