/** @file
 * Labels: nodes that draw text, in any language and with mixed directions.
 *
 *     s2d_node score = s2d_label_create(root, "Score", &(s2d_text_style){.size = 32});
 *     s2d_label_format_text(score, "Score: %d", points);
 *
 * A label's size is its text's box, so s2d_node_set_size() fails. Its anchor is (0.5, 0.5) until it is set. Text and
 * style are laid out when they are set, unless they are the same as before. Colours, outline, shadow and revealing need
 * no new layout. From size 8 up, the letters are shifted by up to half a unit, so that a centred label at a whole
 * position lies on whole pixels. */
#ifndef SCENE2D_LABEL_H
#define SCENE2D_LABEL_H

#include <scene2d/text.h>
#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** A label with a copy of `text`, in white. `style` may be NULL. */
S2D_API s2d_node s2d_label_create(s2d_node parent, const char *text, const s2d_text_style *style);

/** Copies a new text. If it differs from the old one, spans and the colours of ranges are cleared. */
S2D_API bool s2d_label_set_text(s2d_node label, const char *text);
/** The same, with the text that printf() would write. */
S2D_API bool s2d_label_format_text(s2d_node label, const char *format, ...) S2D_PRINTF(2, 3);
/** Its text, which lasts until the text changes or the label is destroyed. */
S2D_API const char *s2d_label_get_text(s2d_node label);

/** Replaces the whole style, in one layout. NULL is the default style. To change one field, get the style first. */
S2D_API bool s2d_label_set_style(s2d_node label, const s2d_text_style *style);
/** Its style as it was given. The font and the language are borrowed until the style changes. */
S2D_API s2d_text_style s2d_label_get_style(s2d_node label);

/** The colour of its letters. The node's own colour and opacity multiply it, and the outline and shadow too. */
S2D_API bool s2d_label_set_text_color(s2d_node label, s2d_color color);
/** The colour of its letters outside any coloured range. Default: opaque white. */
S2D_API s2d_color s2d_label_get_text_color(s2d_node label);
/** Colours the letters that start in `length` bytes of the text from `start`, over any earlier range. Fails for a range
 * that reaches past the text. */
S2D_API bool s2d_label_set_range_color(s2d_node label, size_t start, size_t length, s2d_color color);
/** Gives all letters the text colour again. */
S2D_API bool s2d_label_clear_range_colors(s2d_node label);

/** Draws the letters again underneath, grown by `width` all round. 0 removes it. The box does not grow. */
S2D_API bool s2d_label_set_outline(s2d_node label, float width, s2d_color color);
/** The outline's width. Default: 0. */
S2D_API float s2d_label_get_outline_width(s2d_node label);
/** The outline's colour. */
S2D_API s2d_color s2d_label_get_outline_color(s2d_node label);
/** Draws the letters and their outline again underneath, moved by (x, y). A transparent colour removes it. */
S2D_API bool s2d_label_set_shadow(s2d_node label, float x, float y, s2d_color color);
/** How far the shadow is moved. */
S2D_API s2d_vec2 s2d_label_get_shadow_offset(s2d_node label);
/** The shadow's colour. Default: transparent. */
S2D_API s2d_color s2d_label_get_shadow_color(s2d_node label);

/** For s2d_label_set_revealed(): the whole text, however long. */
#define S2D_REVEAL_ALL SIZE_MAX

/** Draws only the first `graphemes` in reading order, each where it stands in the whole text, as dialogue wants. The
 * count stays when the text changes. s2d_label_get_metrics() tells how many there are. */
S2D_API bool s2d_label_set_revealed(s2d_node label, size_t graphemes);
/** The count that was set. Default: S2D_REVEAL_ALL. */
S2D_API size_t s2d_label_get_revealed(s2d_node label);

/** The extent of its text. */
S2D_API s2d_text_metrics s2d_label_get_metrics(s2d_node label);

/** One glyph of a label, in the label's own space. */
typedef struct s2d_glyph {
    s2d_font *font;  /**< The font of the chain that it came from, borrowed. */
    uint32_t id;     /**< A TrueType font's glyph id, or else the code point drawn. 0 is the box for a missing one, and
                        0xFFFC a span's picture. */
    uint32_t line;   /**< From 0. */
    size_t byte;     /**< Where its cluster starts in the text. */
    size_t grapheme; /**< How many graphemes come before its cluster. */
    s2d_vec2 pen;    /**< On the baseline. */
    s2d_vec2 offset; /**< From the pen to where it is drawn, as for an accent. */
    float advance;   /**< To the next pen. */
    s2d_rect ink;    /**< Around its picture. Empty for a space. */
    bool right_to_left; /**< It is in a run that reads from the right. */
} s2d_glyph;

/** Counts its glyphs, revealed or not. Spaces count, but not those at which a line wraps, and not newlines. */
S2D_API size_t s2d_label_count_glyphs(s2d_node label);
/** A glyph by its index. They run line by line, from left to right. */
S2D_API s2d_glyph s2d_label_get_glyph(s2d_node label, size_t index);

/** Where a caret stands, in the label's own space: a rectangle of no width, one line high.
 *
 * A caret is a byte of the text, from 0 to its length, and stands before the grapheme that holds that byte. Where a
 * line wraps it starts the next one. Between two directions it keeps to the outer text. It divides a ligature evenly.
 * In text that was left out, it stands after the last letter shown. */
S2D_API s2d_rect s2d_label_get_caret_rect(s2d_node label, size_t caret);
/** The caret nearest to a point in the label's own space, on the nearest line. The point may be outside the box. */
S2D_API size_t s2d_label_find_caret(s2d_node label, float x, float y);
/** The caret that many graphemes later in reading order, or earlier if negative. It stops at the text's ends. */
S2D_API size_t s2d_label_step_caret(s2d_node label, size_t caret, int graphemes);

S2D_END_DECLS

#endif
