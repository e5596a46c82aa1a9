/* Choosing a glyph picture's resolution, and making it. */
#ifndef S2D_TEXT_GLYPH_PICTURE_H
#define S2D_TEXT_GLYPH_PICTURE_H

#include "text/glyph_cache.h"

/* Looks that come to the same recipe share a picture. */
typedef struct s2d_glyph_recipe {
    s2d_font *font;
    uint32_t glyph;
    uint16_t resolution; /* texels to the em; 0 for a bitmap font */
    uint16_t spread;     /* in quarters of a texel */
    bool silhouette;
} s2d_glyph_recipe;

s2d_glyph_recipe s2d_glyph_recipe_for(s2d_font *font, uint32_t glyph, const s2d_glyph_look *look);
/* A frame with one reference, and its box in font units. Writes the memory that its own pixels take. */
bool s2d_glyph_picture_make(const s2d_glyph_recipe *recipe, s2d_glyph_picture *picture, size_t *bytes);

#endif
