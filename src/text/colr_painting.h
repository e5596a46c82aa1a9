/* Paints a glyph of COLR version 1 into a picture: gradients, clipped by outlines, in groups that are composited. */
#ifndef S2D_TEXT_COLR_PAINTING_H
#define S2D_TEXT_COLR_PAINTING_H

#include "formats/sfnt/colr.h"
#include "text/font.h"
#include "text/outline.h"

typedef struct s2d_colr_font {
    const s2d_font *font;
    const s2d_colr *colr;
    void (*trace)(const s2d_font *font, uint32_t glyph, s2d_outline *outline);
    s2d_color (*color)(const s2d_font *font, uint32_t index);
} s2d_colr_font;

/* Over `ink`, at `scale` texels to a unit, or fewer if it is huge. The caller frees `coverage`, on failure too. */
bool s2d_paint_colr_glyph(const s2d_colr_font *font, uint32_t glyph, s2d_box ink, float scale, s2d_coverage *coverage);

#endif
