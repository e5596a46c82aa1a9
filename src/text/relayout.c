/* Lays out only the end of a text that has changed there, as a log does. */
#include "assets/store.h"
#include "base/error.h"
#include "base/search.h"
#include "text/caret.h"

static size_t first_byte_of(const s2d_text_layout *layout, size_t line) {
    return s2d_byte_of_caret(layout, layout->lines.items[line].first_grapheme);
}

static size_t start_of_paragraph(const s2d_text_layout *layout, size_t line) {
    while (!layout->lines.items[line].starts_paragraph) {
        line--;
    }
    return line;
}

/* A change can pull a word up into the line before it. The line before that stays, and shows whether the start of its
 * paragraph has a say in how it is shaped. */
static size_t line_to_resume_at(const s2d_text_layout *layout, size_t same_bytes) {
    enum { LONGEST_CHARACTER = 4, SPARE_LINES = 2 };
    size_t after = 1;
    S2D_LOWER_BOUND(after, layout->lines.count, first_byte_of(layout, middle) + LONGEST_CHARACTER <= same_bytes);
    size_t line = after - 1;
    for (int i = 0; i < SPARE_LINES && !layout->lines.items[line].starts_paragraph; i++) {
        line--;
    }
    return layout->lines.items[line].bidirectional ? start_of_paragraph(layout, line) : line;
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
        const s2d_placed_glyph *a = &tail->glyphs.items[i];
        const s2d_placed_glyph *b = &layout->glyphs.items[old->first_glyph + i];
        same = a->font == b->font && a->id == b->id && a->advance == b->advance;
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

static bool splice(const s2d_allocator *allocator, s2d_text_layout *layout, size_t line, const s2d_text_layout *tail) {
    const s2d_placed_line at = layout->lines.items[line];
    const uint32_t byte = (uint32_t)first_byte_of(layout, line);
    const size_t graphemes = at.first_grapheme + tail->metrics.graphemes;
    const size_t listed = byte == at.first_grapheme && tail->grapheme_bytes.count == 0 ? 0 : graphemes + 1;
    if (!S2D_RESERVE(allocator, &layout->glyphs, at.first_glyph + tail->glyphs.count) ||
        !S2D_RESERVE(allocator, &layout->lines, line + tail->lines.count) ||
        !S2D_RESERVE(allocator, &layout->grapheme_bytes, listed)) {
        return false;
    }
    for (uint32_t i = layout->grapheme_bytes.count > 0 ? at.first_grapheme : 0; i < listed; i++) {
        layout->grapheme_bytes.items[i] =
            i < at.first_grapheme ? i : byte + (uint32_t)s2d_byte_of_caret(tail, i - at.first_grapheme);
    }
    layout->grapheme_bytes.count = listed;
    layout->glyphs.count = at.first_glyph;
    for (size_t i = 0; i < tail->glyphs.count; i++) {
        s2d_placed_glyph *glyph = &layout->glyphs.items[layout->glyphs.count++];
        *glyph = tail->glyphs.items[i];
        glyph->byte += byte;
        glyph->grapheme += at.first_grapheme;
        glyph->line += (uint32_t)line;
    }
    layout->lines.count = line;
    for (size_t i = 0; i < tail->lines.count; i++) {
        s2d_placed_line *added = &layout->lines.items[layout->lines.count++];
        *added = tail->lines.items[i];
        added->first_glyph += at.first_glyph;
        added->first_grapheme += at.first_grapheme;
        added->shown_end += at.first_grapheme;
        added->spaces_end += at.first_grapheme;
    }
    layout->lines.items[line].starts_paragraph = at.starts_paragraph;
    layout->metrics.graphemes = graphemes;
    return true;
}

bool s2d_layout_new_text(s2d_assets *assets, size_t same_bytes, const char *text, const s2d_text_style *style,
                         s2d_text_layout *layout, const char *call) {
    const s2d_allocator *allocator = &assets->hooks.allocator;
    s2d_text_style filled = *style;
    s2d_text_layout tail;
    size_t line = style->max_lines > 0 || style->ellipsis ? 0 : line_to_resume_at(layout, same_bytes);
    for (;;) {
        if (!s2d_break_into_lines(assets, text + first_byte_of(layout, line), &filled, &tail, call)) {
            return false;
        }
        const size_t earlier = !carries_on(layout, line, &tail)                  ? start_of_paragraph(layout, line)
                               : moves_earlier_lines(layout, line, &tail, style) ? 0
                                                                                 : line;
        if (earlier == line) {
            break;
        }
        s2d_layout_free(allocator, &tail);
        line = earlier;
    }
    const bool done = line == 0 || splice(allocator, layout, line, &tail);
    s2d_layout_free(allocator, line == 0 ? layout : &tail);
    *layout = line == 0 ? tail : *layout;
    if (done) {
        s2d_align_and_measure(layout, &filled, line);
    }
    return done || s2d_fail_within(call);
}
