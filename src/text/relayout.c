/* Lays out only the end of a text that has changed there, as a log does. */
#include "assets/store.h"
#include "base/error.h"
#include "base/search.h"
#include "text/caret.h"
#include "text/text_store.h"

enum { LONGEST_CHARACTER = 4 };

/* Where a new layout of the text's end, its tail, goes into the old one. */
typedef struct seam {
    size_t line;
    uint32_t glyph, grapheme; /* the tail's first */
    uint32_t kept;            /* old glyphs. Inside a line, the tail starts with some of them as context */
} seam;

static size_t first_byte_of(const s2d_text_layout *layout, size_t line) {
    return s2d_byte_of_caret(layout, layout->lines.items[line].first_grapheme);
}

static size_t start_of_paragraph(const s2d_text_layout *layout, size_t line) {
    while (!layout->lines.items[line].starts_paragraph) {
        line--;
    }
    return line;
}

static seam seam_before(const s2d_text_layout *layout, size_t line) {
    const s2d_placed_line *at = &layout->lines.items[line];
    return (seam){line, at->first_glyph, at->first_grapheme, at->first_glyph};
}

/* At a checkpoint of a line that runs left to right and never wraps, or else at its start. */
static seam seam_inside(const s2d_text_layout *layout, size_t line, size_t same_bytes) {
    enum { CONTEXT = 32 }; /* glyphs on each side */
    const s2d_placed_glyph *glyphs = layout->glyphs.items;
    const size_t first = layout->lines.items[line].first_glyph;
    size_t same = first;
    S2D_LOWER_BOUND(same, s2d_end_of_line(layout, line), glyphs[middle].byte + LONGEST_CHARACTER <= same_bytes);
    const size_t kept = same > CONTEXT ? (same - CONTEXT) / S2D_CHECKPOINT_GLYPHS * S2D_CHECKPOINT_GLYPHS : 0;
    size_t glyph = kept > first + CONTEXT ? kept - CONTEXT : first;
    while (glyph > first && glyphs[glyph - 1].grapheme == glyphs[glyph].grapheme) {
        glyph--;
    }
    return glyph > first ? (seam){line, (uint32_t)glyph, glyphs[glyph].grapheme, (uint32_t)kept}
                         : seam_before(layout, line);
}

/* A change can pull a word up into the line before it. The line before that stays, and shows whether the start of its
 * paragraph has a say in how it is shaped. */
static seam find_seam(const s2d_text_layout *layout, size_t same_bytes, bool may_be_inside) {
    enum { SPARE_LINES = 2 };
    size_t after = 1;
    S2D_LOWER_BOUND(after, layout->lines.count, first_byte_of(layout, middle) + LONGEST_CHARACTER <= same_bytes);
    size_t line = after - 1;
    const s2d_placed_line *changed = &layout->lines.items[line];
    if (same_bytes > S2D_CHECKPOINT_GLYPHS && may_be_inside && !changed->bidirectional && changed->x == 0) {
        const seam inside = seam_inside(layout, line, same_bytes);
        if (inside.kept > inside.glyph) {
            return inside;
        }
    }
    for (int i = 0; i < SPARE_LINES && !layout->lines.items[line].starts_paragraph; i++) {
        line--;
    }
    return seam_before(layout, layout->lines.items[line].bidirectional ? start_of_paragraph(layout, line) : line);
}

static bool same_glyph(const s2d_placed_glyph *a, const s2d_placed_glyph *b) {
    return a->font == b->font && a->id == b->id && a->advance == b->advance;
}

/* If the tail has the old glyphs around a seam inside a line, moves the rest of that line to its place. */
static bool join_inside(const s2d_text_layout *layout, seam at, s2d_text_layout *tail, const s2d_text_style *style) {
    enum { COMPARED = 16 };
    const size_t skipped = at.kept - at.glyph, end = s2d_end_of_line(tail, 0);
    s2d_placed_line *line = tail->lines.items;
    const bool stays = s2d_indent_share(line, style->align) == 0 || (at.line == 0 && tail->lines.count == 1);
    bool same = stays && !line->bidirectional && end >= skipped + COMPARED;
    for (size_t i = skipped - COMPARED; same && i < skipped + COMPARED; i++) {
        const s2d_placed_glyph *old = &layout->glyphs.items[at.glyph + i];
        same = same_glyph(&tail->glyphs.items[i], old) && tail->glyphs.items[i].grapheme + at.grapheme == old->grapheme;
    }
    double pen = layout->checkpoints.items[at.kept / S2D_CHECKPOINT_GLYPHS - 1].pen;
    for (size_t i = skipped; i < end; i++) {
        tail->glyphs.items[i].x = (float)pen;
        pen += tail->glyphs.items[i].advance;
    }
    line->width = (float)pen;
    return same;
}

/* Whether the first line of `tail` is the layout's `line`. */
static bool carries_on(const s2d_text_layout *layout, size_t line, const s2d_text_layout *tail) {
    const s2d_placed_line *old = &layout->lines.items[line];
    if (old->starts_paragraph) {
        return true;
    }
    const s2d_placed_line *fresh = tail->lines.items;
    bool same = tail->lines.count > 1 && !fresh->bidirectional && fresh->width == old->width &&
                fresh[1].first_glyph == old[1].first_glyph - old->first_glyph &&
                fresh[1].first_grapheme == old[1].first_grapheme - old->first_grapheme;
    for (size_t i = 0; same && i < fresh[1].first_glyph; i++) {
        same = same_glyph(&tail->glyphs.items[i], &layout->glyphs.items[old->first_glyph + i]);
    }
    return same;
}

static bool moves_earlier_lines(const s2d_text_layout *layout, size_t line, const s2d_text_layout *tail,
                                const s2d_text_style *style) {
    if (line == 0 || !layout->lines.items[line - 1].so_far.indented) {
        return false;
    }
    float longest = layout->lines.items[line - 1].so_far.longest;
    for (size_t i = 0; i < tail->lines.count; i++) {
        longest = s2d_max(longest, tail->lines.items[i].width);
    }
    return s2d_box_width(style, longest) != layout->metrics.size.x;
}

static bool splice(const s2d_allocator *allocator, s2d_text_layout *layout, seam at, const s2d_text_layout *tail) {
    const size_t line = at.line;
    const s2d_placed_line old = layout->lines.items[line];
    const uint32_t byte = (uint32_t)s2d_byte_of_caret(layout, at.grapheme);
    const size_t graphemes = at.grapheme + tail->metrics.graphemes;
    const size_t listed = byte == at.grapheme && tail->grapheme_bytes.count == 0 ? 0 : graphemes + 1;
    if (!S2D_RESERVE(allocator, &layout->glyphs, at.glyph + tail->glyphs.count) ||
        !S2D_RESERVE(allocator, &layout->checkpoints, (at.glyph + tail->glyphs.count) / S2D_CHECKPOINT_GLYPHS) ||
        !S2D_RESERVE(allocator, &layout->lines, line + tail->lines.count) ||
        !S2D_RESERVE(allocator, &layout->grapheme_bytes, listed)) {
        return false;
    }
    for (uint32_t i = layout->grapheme_bytes.count > 0 ? at.grapheme : 0; i < listed; i++) {
        layout->grapheme_bytes.items[i] =
            i < at.grapheme ? i : byte + (uint32_t)s2d_byte_of_caret(tail, i - at.grapheme);
    }
    layout->grapheme_bytes.count = listed;
    layout->glyphs.count = at.kept;
    for (size_t i = at.kept - at.glyph; i < tail->glyphs.count; i++) {
        s2d_placed_glyph *glyph = &layout->glyphs.items[layout->glyphs.count++];
        *glyph = tail->glyphs.items[i];
        glyph->byte += byte;
        glyph->grapheme += at.grapheme;
        glyph->line += (uint32_t)line;
    }
    layout->lines.count = line;
    for (size_t i = 0; i < tail->lines.count; i++) {
        s2d_placed_line *added = &layout->lines.items[layout->lines.count++];
        *added = tail->lines.items[i];
        added->first_glyph += at.glyph;
        added->first_grapheme += at.grapheme;
        added->shown_end += at.grapheme;
        added->spaces_end += at.grapheme;
    }
    layout->lines.items[line].starts_paragraph = old.starts_paragraph;
    layout->lines.items[line].first_glyph = old.first_glyph;
    layout->lines.items[line].first_grapheme = old.first_grapheme;
    layout->metrics.graphemes = graphemes;
    return true;
}

/* Moves the seam back until the tail fits on. */
static bool lay_out_tail(s2d_text_store *store, const char *text, const s2d_text_style *filled,
                         const s2d_span_styles *styles, const s2d_text_layout *layout, seam *at, s2d_text_layout *tail,
                         const char *call) {
    while (s2d_break_into_lines(store, text, s2d_byte_of_caret(layout, at->grapheme), filled, styles, tail, call)) {
        const bool joins =
            at->kept > at->glyph ? join_inside(layout, *at, tail, filled) : carries_on(layout, at->line, tail);
        if (joins && !moves_earlier_lines(layout, at->line, tail, filled)) {
            return true;
        }
        s2d_layout_free(&store->hooks->allocator, tail);
        *at = seam_before(layout, joins ? 0 : start_of_paragraph(layout, at->line));
    }
    return false;
}

bool s2d_layout_new_text(s2d_assets *assets, size_t same_bytes, const char *text, const s2d_text_style *style,
                         s2d_spans spans, s2d_text_layout *layout, const char *call) {
    const s2d_allocator *allocator = &assets->hooks.allocator;
    s2d_text_style filled = *style;
    s2d_text_store *store = s2d_fill_style(assets, &filled, call);
    const s2d_span_style plain = s2d_plain_style(&filled);
    s2d_span_styles styles = {0};
    bool done =
        store && (spans.count == 0 || s2d_resolve_spans(allocator, spans, &plain, style->size > 0, &styles, call));
    const size_t alike = done ? s2d_count_bytes_styled_alike(&layout->styles, &styles) : 0;
    seam at = style->max_lines > 0 || style->ellipsis
                  ? (seam){0}
                  : find_seam(layout, alike < same_bytes ? alike : same_bytes, style->width == 0 && spans.count == 0);
    s2d_text_layout tail;
    done = done && lay_out_tail(store, text, &filled, &styles, layout, &at, &tail, call);
    if (done && at.line == 0 && at.kept == 0) {
        s2d_layout_free(allocator, layout);
        *layout = tail;
    } else if (done) {
        done = splice(allocator, layout, at, &tail) || s2d_fail_within(call);
        s2d_layout_free(allocator, &tail);
    }
    s2d_free(allocator, done ? layout->styles.items : styles.items);
    if (done) {
        layout->styles = styles;
        s2d_align_and_measure(layout, &filled, at.line, at.kept);
    }
    return done;
}
