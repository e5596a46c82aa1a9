/* A node kind for the overlay's few words. A label would link the fonts, HarfBuzz and ICU into every program. */
#ifndef S2D_DEBUG_PIXEL_TEXT_H
#define S2D_DEBUG_PIXEL_TEXT_H

#include <scene2d/kind.h>

/* Digits, small letters, which show as capitals, and a little punctuation. A unit is one pixel of the font. */
typedef struct s2d_pixel_text {
    char text[320];
} s2d_pixel_text;

const s2d_kind *s2d_pixel_text_kind(void);
s2d_vec2 s2d_measure_pixel_text(const s2d_pixel_text *text);

#endif
