/** @file
 * Rich text: spans that give parts of one label another font, size, colour or motion, a picture or a link.
 *
 *     s2d_label_format_markup(label, "[b]%s[/b] found [color=gold]%d coins[/color]!", player, coins);
 *
 * Spans wrap, mix directions, take carets and are revealed as plain text is. A line is as high as its highest span, and
 * at least as the label's own font. Spans last until the text changes. Only the calls named for it read markup. */
#ifndef SCENE2D_RICH_TEXT_H
#define SCENE2D_RICH_TEXT_H

#include <scene2d/label.h>
#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** The most spans that may lie over one byte, and so the deepest that tags may nest. */
#define S2D_MAX_SPAN_DEPTH 32
/** The longest name of a tag, in bytes. */
#define S2D_MAX_TAG_BYTES 63

/** A style for the graphemes that start in a range of a label's text. A zero field keeps what earlier spans, or else
 * the label, give them. Lengths are in the label's own units. */
typedef struct s2d_text_span {
    size_t start;    /**< Its first byte. */
    size_t length;   /**< In bytes. */
    s2d_font *font;  /**< A bitmap font comes at its own size, unless a span or the label gives one. */
    float size;      /**< Of the em. */
    int weight;      /**< As in s2d_text_style. */
    bool bold;       /**< Likewise. */
    bool italic;     /**< Likewise. */
    bool underline;  /**< Likewise. */
    bool strikeout;  /**< Likewise. */
    s2d_color color; /**< In place of the text colour. s2d_label_set_range_color() goes over it. */
    /** Drawn in place of each grapheme, for which U+FFFC is usual. It is one em high, and keeps its own colours. It has
     * no outline and no shadow. */
    s2d_frame *picture;
    const char *link; /**< Any text, for s2d_label_find_link(). */
    float wave;       /**< How far letters rise and fall, once a second. The scene's update moves them. */
    float shake;      /**< How far they jump about. */
} s2d_text_span;

/** Replaces all spans with copies of these, in one layout. Later ones go over earlier ones. The label holds their fonts
 * and pictures. Fails for one that reaches past the text. */
S2D_API bool s2d_label_set_spans(s2d_node label, const s2d_text_span *spans, size_t count);
/** How many spans it has. Markup makes one for each tag. */
S2D_API size_t s2d_label_count_spans(s2d_node label);
/** A span by its index. What it points to is borrowed until the spans change. */
S2D_API s2d_text_span s2d_label_get_span(s2d_node label, size_t index);
/** The span that makes a link of the revealed glyph at a point in the label's own space. All zero if there is none, so
 * test its `link`. Motion does not move what it finds. */
S2D_API s2d_text_span s2d_label_find_link(s2d_node label, float x, float y);

/** Sets the text and the spans from markup. s2d_label_get_text() then gives the text without its tags, and carets count
 * in that. Bad markup changes nothing, and the error gives its line and column.
 *
 * The tags are `[b]`, `[i]`, `[u]`, `[s]`, `[color=#f80]`, `[size=32]`, `[weight=600]`, `[link=shop]`, `[wave]`,
 * `[shake]` and those of s2d_assets_set_markup_tag(). Wave and shake may take a distance, as in `[wave=5]`. A colour is
 * `#rgb`, `#rgba`, `#rrggbb`, `#rrggbbaa` or a common name. Each tag ends with its own, such as `[/b]`, or with `[/]`.
 * `[[` is a bracket. */
S2D_API bool s2d_label_set_markup(s2d_node label, const char *markup);
/** The same, with the markup that printf() would write. Only the format's own brackets count, so a value is always
 * text: that of the label, or a tag's, as in `[link=%s]`. A value in a tag's name is refused. */
S2D_API bool s2d_label_format_markup(s2d_node label, const char *format, ...) S2D_PRINTF(2, 3);
/** Gives the store's later markup a tag for a copy of `span`, whose range is ignored. Its name has letters, digits, `_`
 * and `-`. A tag with a picture stands alone, as in `[coin]`. Defining a built-in tag changes its look, such as a bold
 * font for `b`. NULL removes the definition. */
S2D_API bool s2d_assets_set_markup_tag(s2d_assets *assets, const char *name, const s2d_text_span *span);

S2D_END_DECLS

#endif
