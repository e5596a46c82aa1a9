/* Text laid out in lines: the position of each glyph in its box, y up. */
#ifndef S2D_TEXT_LAYOUT_H
#define S2D_TEXT_LAYOUT_H

#include "text/spans.h"

#include <scene2d/text.h>

typedef struct s2d_placed_glyph {
    s2d_font *font; /* lives as long as the style's font does */
    uint32_t id, byte, grapheme, line;
    uint32_t style; /* its place among the layout's styles plus 1, or 0 for the plain one */
    float x, advance;
    s2d_vec2 offset;
    uint8_t level; /* odd runs right to left */
    bool blank;
} s2d_placed_glyph;

/* Of a line together with all before it, so that laying out the end of a text again need not measure the rest. */
typedef struct s2d_text_extent {
    s2d_box ink;   /* from the first baseline */
    s2d_box reach; /* of any glyph's ink and advance, from its pen */
    float longest;
    bool indented; /* some line's place depends on the box's width */
} s2d_text_extent;

typedef struct s2d_placed_line {
    uint32_t first_glyph;
    uint32_t first_grapheme;
    uint32_t shown_end;  /* the grapheme after the last one that is drawn */
    uint32_t spaces_end; /* the grapheme after the trailing spaces, which have no glyphs */
    float space_advance; /* of each of those */
    float x, width;
    float above, below; /* the most of its styles' */
    float drop;         /* how much lower those have put its baseline, from the first line's */
    bool right_to_left;
    bool starts_paragraph;
    bool bidirectional; /* some of its paragraph is not plainly left to right */
    s2d_text_extent so_far;
} s2d_placed_line;

enum { S2D_CHECKPOINT_GLYPHS = 256 };

/* What comes before a glyph, so that laying out the end of a long line again need not measure its start. */
typedef struct s2d_text_checkpoint {
    double pen;
    s2d_box ink, reach; /* as in s2d_text_extent */
} s2d_text_checkpoint;

/* Of all a layout's styles. */
typedef struct s2d_style_summary {
    float largest_size;
    float sway; /* how far a glyph may move */
    bool italic, bold, lined;
} s2d_style_summary;

/* All zero is empty. */
typedef struct s2d_text_layout {
    S2D_ARRAY(s2d_placed_glyph) glyphs;
    S2D_ARRAY(s2d_placed_line) lines;
    S2D_ARRAY(uint32_t) grapheme_bytes; /* where each starts, and the text's length. Empty if each is one byte */
    S2D_ARRAY(s2d_text_checkpoint) checkpoints; /* for each S2D_CHECKPOINT_GLYPHS glyphs that are behind */
    s2d_text_metrics metrics;
    float line_height;
    float line_step; /* from one baseline to the next, where no span is higher */

    s2d_span_style plain;
    s2d_span_styles styles; /* none if there are no spans */
    s2d_style_summary summary;
} s2d_text_layout;

bool s2d_check_text_length(size_t bytes, const char *call);
/* Errors name `call`. On failure there is nothing to free. */
bool s2d_layout_text(s2d_assets *assets, const char *text, const s2d_text_style *style, s2d_text_layout *layout,
                     const char *call);
/* Checks a style, and fills in its defaults. */
s2d_text_store *s2d_fill_style(s2d_assets *assets, s2d_text_style *style, const char *call);
/* Lays out a text from byte `from` on, but for s2d_align_and_measure(). The layout does not get the styles. */
bool s2d_break_into_lines(s2d_text_store *store, const char *text, size_t from, const s2d_text_style *filled,
                          const s2d_span_styles *styles, s2d_text_layout *layout, const char *call);
/* In relayout.c, for a layout of a text that begins with so many of the same bytes, in the same style. It keeps the
 * glyphs that come well before the first difference. On failure the layout is as it was. It borrows from the spans. */
bool s2d_layout_new_text(s2d_assets *assets, size_t same_bytes, const char *text, const s2d_text_style *style,
                         s2d_spans spans, s2d_text_layout *layout, const char *call);
bool s2d_layout_copy(const s2d_allocator *allocator, const s2d_text_layout *layout, s2d_text_layout *copy);
void s2d_layout_free(const s2d_allocator *allocator, s2d_text_layout *layout);

static inline float s2d_layout_baseline(const s2d_text_layout *layout, uint32_t line) {
    return layout->metrics.baseline - (float)line * layout->line_step - layout->lines.items[line].drop;
}

static inline const s2d_span_style *s2d_style_of_glyph(const s2d_text_layout *layout, const s2d_placed_glyph *glyph) {
    return glyph->style ? &layout->styles.items[glyph->style - 1] : &layout->plain;
}

static inline size_t s2d_end_of_line(const s2d_text_layout *layout, size_t line) {
    return line + 1 < layout->lines.count ? layout->lines.items[line + 1].first_glyph : layout->glyphs.count;
}

/* The rest is in layout_extent.c. */

/* The width of the box around lines of which the longest is given. */
float s2d_box_width(const s2d_text_style *style, float longest);
/* Aligns the lines from `first_line` on, and finishes the metrics. The style's font and size are filled in.
 * `first_glyph` starts that line, or else has a checkpoint in a line that needs no aligning. */
void s2d_align_and_measure(s2d_text_layout *layout, const s2d_text_style *style, size_t first_line, size_t first_glyph);
/* The share of a line's spare width that goes before it. */
float s2d_indent_share(const s2d_placed_line *line, s2d_text_align align);

typedef struct s2d_glyph_walk {
    const s2d_text_layout *layout;
    s2d_box pens; /* where a wanted glyph's may be */
    size_t line, end_line;
    size_t glyph, end_glyph;
} s2d_glyph_walk;

/* Over the glyphs whose ink or advance may touch a box, which may be endless. */
s2d_glyph_walk s2d_walk_glyphs(const s2d_text_layout *layout, s2d_box box);
bool s2d_walk_to_next_line(s2d_glyph_walk *walk);

/* NULL at the end. */
static inline const s2d_placed_glyph *s2d_next_glyph(s2d_glyph_walk *walk) {
    return walk->glyph < walk->end_glyph || s2d_walk_to_next_line(walk) ? &walk->layout->glyphs.items[walk->glyph++]
                                                                        : NULL;
}

/* S2D_EMPTY_BOX for a glyph that draws nothing. */
s2d_box s2d_layout_glyph_ink(const s2d_text_layout *layout, const s2d_placed_glyph *glyph);

#endif
