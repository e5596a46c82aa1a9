/* Text laid out in lines: the position of each glyph in its box, y up. */
#ifndef S2D_TEXT_LAYOUT_H
#define S2D_TEXT_LAYOUT_H

#include "text/font.h"

#include <scene2d/text.h>

typedef struct s2d_placed_glyph {
    s2d_font *font; /* lives as long as the style's font does */
    uint32_t id, byte, grapheme, line;
    float x, advance;
    s2d_vec2 offset;
    uint8_t level; /* odd runs right to left */
    bool blank;
} s2d_placed_glyph;

typedef struct s2d_placed_line {
    uint32_t first_glyph;
    uint32_t first_grapheme;
    uint32_t shown_end;  /* the grapheme after the last one that is drawn */
    uint32_t spaces_end; /* the grapheme after the trailing spaces, which have no glyphs */
    float space_advance; /* of each of those */
    float x, width;
    bool right_to_left;
} s2d_placed_line;

/* All zero is empty. */
typedef struct s2d_text_layout {
    S2D_ARRAY(s2d_placed_glyph) glyphs;
    S2D_ARRAY(s2d_placed_line) lines;
    S2D_ARRAY(uint32_t) grapheme_bytes; /* where each starts, and the text's length. Empty if each is one byte */
    s2d_text_metrics metrics;
    float size, line_height;
    float line_step;    /* from one baseline to the next */
    float above, below; /* the farthest that ink reaches from its baseline */
    float slant;        /* how far italics lean to the right for each unit above their baseline */
    bool bold;
} s2d_text_layout;

bool s2d_check_text_length(size_t bytes, const char *call);
/* Errors name `call`. On failure there is nothing to free. */
bool s2d_layout_text(s2d_assets *assets, const char *text, const s2d_text_style *style, s2d_text_layout *layout,
                     const char *call);
bool s2d_layout_copy(const s2d_allocator *allocator, const s2d_text_layout *layout, s2d_text_layout *copy);
void s2d_layout_free(const s2d_allocator *allocator, s2d_text_layout *layout);

static inline float s2d_layout_baseline(const s2d_text_layout *layout, uint32_t line) {
    return layout->metrics.baseline - (float)line * layout->line_step;
}

typedef struct s2d_glyph_span {
    size_t start, end;
} s2d_glyph_span;

/* The glyphs of the lines that may have ink between two heights, which may be infinite. */
s2d_glyph_span s2d_layout_glyphs_between(const s2d_text_layout *layout, float bottom, float top);

/* S2D_EMPTY_BOX for a glyph that draws nothing. */
s2d_box s2d_layout_glyph_ink(const s2d_text_layout *layout, const s2d_placed_glyph *glyph);

#endif
