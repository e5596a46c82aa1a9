/* AngelCode's BMFont, as text, XML or binary. Lengths are in the pages' pixels, y down. */
#ifndef S2D_FORMATS_BMFONT_BMFONT_H
#define S2D_FORMATS_BMFONT_BMFONT_H

#include "base/hooks.h"
#include "base/memory.h"

#include <scene2d/types.h>

enum { S2D_MAX_BMFONT_PAGES = 1024 };

typedef struct s2d_bmfont_glyph {
    uint32_t code;  /* 0 for the one that stands in for missing characters */
    uint32_t order; /* in the file */
    s2d_rect rect;
    s2d_vec2 offset; /* from the pen at the top of the line to the rectangle's top-left corner */
    float advance;
    uint16_t page;   /* an index into the pages, once the font is read */
    uint8_t channel; /* of a packed font: 1 is blue, 2 green, 4 red and 8 alpha. 0 is all of them */
} s2d_bmfont_glyph;

typedef struct s2d_bmfont_kerning {
    uint32_t left, right;
    uint32_t order;
    float amount;
} s2d_bmfont_kerning;

typedef struct s2d_bmfont_page {
    uint16_t id;
    char *file; /* NULL if the font names no page */
} s2d_bmfont_page;

typedef struct s2d_bmfont {
    float size, line_height, base;
    s2d_vec2 page_size;    /* as the file has it, or 0 */
    bool packed;           /* some glyphs lie in one channel each */
    bool encoded_outline;  /* in a glyph's channel, values up to half are its outline, and the rest are the glyph */
    float distance_range;  /* above 0 if the pages hold a distance field */
    bool is_multi_channel; /* that field is an MSDF or an MTSDF */
                           /* Sorted. Of two records for the same glyph or pair, the later is kept. */
    S2D_ARRAY(s2d_bmfont_page) pages;
    S2D_ARRAY(s2d_bmfont_glyph) glyphs;
    S2D_ARRAY(s2d_bmfont_kerning) kernings;
} s2d_bmfont;

/* On failure there is nothing to free. */
bool s2d_read_bmfont(const s2d_hooks *hooks, const char *where, const uint8_t *bytes, size_t size, s2d_bmfont *font);
void s2d_bmfont_free(const s2d_allocator *allocator, s2d_bmfont *font);

/* NULL if there is none. */
const s2d_bmfont_glyph *s2d_bmfont_find_glyph(const s2d_bmfont *font, uint32_t code);
float s2d_bmfont_find_kerning(const s2d_bmfont *font, uint32_t left, uint32_t right);

#endif
