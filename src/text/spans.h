/* Spans as the game gives them, and the styles that result where they overlap. */
#ifndef S2D_TEXT_SPANS_H
#define S2D_TEXT_SPANS_H

#include "text/font.h"

#include <scene2d/rich_text.h>

enum { S2D_OBJECT_REPLACEMENT = 0xFFFC, S2D_BOLD_WEIGHT = 700, S2D_LEAST_BOLD_WEIGHT = 600 };

typedef struct s2d_spans {
    const s2d_text_span *items;
    size_t count;
} s2d_spans;

/* Of a stretch of text that no span starts or ends in. It borrows from the spans. */
typedef struct s2d_span_style {
    s2d_font *font;
    s2d_frame *picture;
    uint32_t start;
    uint32_t link; /* its span's index plus 1, or 0 */
    float size, picture_width;
    float above, below; /* how much further it reaches from the baseline than a line of the label's own font */
    float wave, shake;
    s2d_color color; /* all zero for the label's */
    uint16_t weight;
    uint8_t depth; /* the spans over it */
    bool bold, italic, underline, strikeout;
} s2d_span_style;

typedef S2D_ARRAY(s2d_span_style) s2d_span_styles;

bool s2d_check_weight(int weight, const char *call);
/* All but its range. */
bool s2d_check_span(const s2d_assets *assets, const s2d_text_span *span, const char *call);
/* The copy holds its fonts and pictures, and owns its links. */
bool s2d_copy_spans(const s2d_allocator *allocator, s2d_spans spans, s2d_spans *copy);
void s2d_free_spans(const s2d_allocator *allocator, s2d_spans *copy);
bool s2d_same_spans(s2d_spans a, s2d_spans b);

/* For a style whose font and size are filled in. */
static inline s2d_span_style s2d_plain_style(const s2d_text_style *style) {
    return (s2d_span_style){.font = style->font,
                            .size = style->size,
                            .weight = (uint16_t)style->weight,
                            .bold = style->bold,
                            .italic = style->italic,
                            .underline = style->underline,
                            .strikeout = style->strikeout};
}

/* Styles that cover the whole text in its order, from at least one span. `plain` has a size of its own if `is_sized`.
 */
bool s2d_resolve_spans(const s2d_allocator *allocator, s2d_spans spans, const s2d_span_style *plain, bool is_sized,
                       s2d_span_styles *styles, const char *call);
/* How many bytes from the start have the same style in both. */
size_t s2d_count_bytes_styled_alike(const s2d_span_styles *a, const s2d_span_styles *b);

static inline bool s2d_is_color_set(s2d_color color) {
    return (color.r | color.g | color.b | color.a) != 0;
}

/* Whether the font, which has no such weight, must be thickened. */
static inline bool s2d_needs_thickening(const s2d_span_style *style, const s2d_font *font) {
    return (style->bold || style->weight >= S2D_LEAST_BOLD_WEIGHT) && font->heaviest < S2D_LEAST_BOLD_WEIGHT;
}

/* How far italics lean to the right for each unit above their baseline: 12 degrees, as in FreeType. */
#define S2D_SLANT 0.2126F

/* From the pen. Its middle is that of a capital letter. */
static inline s2d_box s2d_picture_box(const s2d_span_style *style) {
    const float sink = s2d_uses_whole_units(style->size) ? roundf(0.15F * style->size) : 0.15F * style->size;
    return (s2d_box){0, -sink, style->picture_width, style->size - sink};
}

#endif
