/* Carets in a layout. Here a caret is the number of graphemes before it. */
#ifndef S2D_TEXT_CARET_H
#define S2D_TEXT_CARET_H

#include "text/layout.h"

/* The caret before the grapheme that contains a byte. `byte` is at most the text's length. */
uint32_t s2d_caret_of_byte(const s2d_text_layout *layout, size_t byte);
size_t s2d_byte_of_caret(const s2d_text_layout *layout, uint32_t caret);

s2d_rect s2d_caret_rect(const s2d_text_layout *layout, uint32_t caret);
uint32_t s2d_nearest_caret(const s2d_text_layout *layout, s2d_vec2 point);

/* The glyph whose advance and line hold a point, or NULL. */
const s2d_placed_glyph *s2d_glyph_at(const s2d_text_layout *layout, s2d_vec2 point);

#endif
