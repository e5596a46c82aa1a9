/** @file
 * How text is set into lines, and measuring it with no node and no GL context. To draw it, see label.h.
 *
 * Text is UTF-8, and is never read as markup. Invalid bytes draw U+FFFD. A character that the font lacks draws a box,
 * and is logged once. Positions are in the text's box, from its bottom-left corner. */
#ifndef SCENE2D_TEXT_H
#define SCENE2D_TEXT_H

#include <scene2d/font.h>
#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** The longest text, in bytes. */
#define S2D_MAX_TEXT_BYTES 16777216

/** Where lines stand in the box. A right-to-left paragraph starts at the right. */
typedef enum s2d_text_align {
    S2D_TEXT_ALIGN_START,  /**< At the side where the paragraph starts. */
    S2D_TEXT_ALIGN_CENTER, /**< In the middle. */
    S2D_TEXT_ALIGN_END,    /**< At the side where it ends. */
    S2D_TEXT_ALIGN_LEFT,   /**< Whatever the direction. */
    S2D_TEXT_ALIGN_RIGHT,  /**< Likewise. */
    S2D_TEXT_ALIGN_JUSTIFY /**< At the start, with wider spaces that make each wrapped line fill the box. */
} s2d_text_align;

/** The base direction of paragraphs. Words of the other direction may stand inside them. */
typedef enum s2d_text_direction {
    S2D_TEXT_DIRECTION_AUTO, /**< That of each paragraph's first strong letter, or else left to right. */
    S2D_TEXT_DIRECTION_LTR,  /**< Left to right. */
    S2D_TEXT_DIRECTION_RTL   /**< Right to left. */
} s2d_text_direction;

/** All that decides the shapes of glyphs, and where they go. Lengths are in the label's own units. A zero field means
 * the default. */
typedef struct s2d_text_style {
    s2d_font *font;               /**< Default: the built-in one. */
    float size;                   /**< Of the em. Default: a bitmap font's own, and 24 for others. */
    float width;                  /**< Of the box. Longer lines wrap. Default: that of the longest line. */
    s2d_text_align align;         /**< Where lines stand in the box. Default: at the start. */
    s2d_text_direction direction; /**< Of its paragraphs. Default: by their letters. */
    float line_spacing;           /**< Added between lines. May be negative. */
    float letter_spacing;         /**< Added between letters, except in scripts that join them. May be negative. */
    int max_lines;                /**< Later lines are left out. Default: no limit. */
    /** Ends with an ellipsis where `max_lines` left text out. Without `max_lines`, lines are cut instead of wrapped. */
    bool ellipsis;
    /** Lines wrap at `width`, but the box is only as wide as the longest of them, as a tooltip wants. */
    bool shrink_to_fit;
    /** A BCP 47 tag such as "ja" or "sr", for the font's local forms and for line breaking. Default: none. */
    const char *language;
    bool bold;       /**< A `weight` of at least 700. */
    bool italic;     /**< Slants the font's letters. An italic font looks better, where there is one. */
    bool underline;  /**< Draws a line under them, in their colour. */
    bool strikeout;  /**< Draws one through them. */
    bool no_kerning; /**< Leaves out the font's spacing of pairs, such as "AV". */
    /** From 1 to 1000, where 400 is normal. It moves a variable font along its weight axis, in steps of 10. Any other
     * font's letters are thickened from 600 up. Default: as the font was loaded. */
    int weight;
} s2d_text_style;

/** The extent of a text. */
typedef struct s2d_text_metrics {
    s2d_vec2 size;    /**< Of its box. An empty text is one line high. */
    s2d_rect ink;     /**< Around its glyphs, which may reach outside the box. Without outline and shadow. */
    float baseline;   /**< The y of the first line's. */
    size_t lines;     /**< That are shown. */
    size_t graphemes; /**< Characters as a reader counts them, with spaces, newlines and any that are left out. */
    bool truncated;   /**< `max_lines` or `ellipsis` left something out. */
} s2d_text_metrics;

/** Lays a text out as a label would. `style` may be NULL. */
S2D_API s2d_text_metrics s2d_text_measure(s2d_assets *assets, const char *text, const s2d_text_style *style);

S2D_END_DECLS

#endif
