/* From characters to the glyphs of one line: choosing fonts, ordering runs, and shaping them. */
#ifndef S2D_TEXT_SHAPING_H
#define S2D_TEXT_SHAPING_H

#include "text/spans.h"
#include "text/text_store.h"

typedef struct s2d_shaping {
    s2d_text_store *store;
    s2d_text_style style; /* with its font and size filled in */
    s2d_paragraph paragraph;
    const s2d_span_style *plain, *styles; /* as in s2d_text_layout */
} s2d_shaping;

static inline const s2d_span_style *s2d_style_of_character(const s2d_shaping *shaping, const s2d_character *character) {
    return character->style ? &shaping->styles[character->style - 1] : shaping->plain;
}

/* Sets the `font` of the paragraph's characters from `start` to `end`. */
bool s2d_choose_fonts(const s2d_shaping *shaping, size_t start, size_t end);
/* Fills the store's scratch glyphs with that range as one line, from left to right and in the label's units. */
bool s2d_shape_line(const s2d_shaping *shaping, size_t start, size_t end, double *width);
/* Logs the character behind a missing glyph, unless it has been logged. */
bool s2d_report_missing(const s2d_shaping *shaping, const s2d_shaped_glyph *glyph);

#endif
