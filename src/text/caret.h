/* Carets in a layout. Here a caret is a stop: the number of graphemes before it. */
#ifndef S2D_TEXT_CARET_H
#define S2D_TEXT_CARET_H

#include "text/layout.h"

/* The stop before the grapheme that holds a byte, which is at most the text's length. */
uint32_t s2d_stop_of_byte(const s2d_layout *layout, size_t byte);
size_t s2d_byte_of_stop(const s2d_layout *layout, uint32_t stop);

s2d_rect s2d_stop_rect(const s2d_layout *layout, uint32_t stop);
uint32_t s2d_nearest_stop(const s2d_layout *layout, s2d_vec2 point);

#endif
