#include "text/layout.h"

#include "assets/store.h"
#include "base/error.h"
#include "text/lines.h"

#include <string.h>

typedef struct typesetter {
    s2d_shaping shaping;
    s2d_text_layout *layout;
    const s2d_character *visible_end; /* after the last character that is no space or newline */
    bool bidirectional;               /* of the paragraph, as in s2d_placed_line */
    size_t from;                      /* the first byte, in the whole text */
    size_t style, style_count;        /* the last character's, and how many there are */
} typesetter;

static bool is_full(const typesetter *setter) {
    const int most = setter->shaping.style.max_lines;
    return most > 0 && setter->layout->lines.count >= (size_t)most;
}

/* For the characters from `start` to `end`, whose glyphs are in the store's scratch. */
static s2d_placed_line describe_line(const typesetter *setter, const s2d_shaped_line *taken, size_t start, size_t end) {
    const s2d_shaped_glyphs *shaped = &setter->shaping.store->scratch.glyphs;
    const s2d_character *characters = setter->shaping.paragraph.characters;
    size_t shaped_end = start;
    for (size_t i = 0; i < shaped->count; i++) {
        shaped_end = shaped->items[i].cluster >= shaped_end ? shaped->items[i].cluster + 1 : shaped_end;
    }
    end = taken->has_ellipsis ? taken->ellipsis_start : end;
    size_t shown_end = end;
    while (shown_end > shaped_end && s2d_is_breaking_space(characters[shown_end - 1].code)) {
        shown_end--;
    }
    return (s2d_placed_line){.first_glyph = (uint32_t)setter->layout->glyphs.count,
                             .first_grapheme = characters[start].grapheme,
                             .shown_end = characters[shown_end].grapheme,
                             .spaces_end = characters[end].grapheme,
                             .space_advance = characters[shown_end].advance,
                             .width = (float)taken->width,
                             .right_to_left = setter->shaping.paragraph.level & 1,
                             .starts_paragraph = start == 0,
                             .bidirectional = setter->bidirectional};
}

static bool place_line(const typesetter *setter, s2d_placed_line line) {
    const s2d_shaping *shaping = &setter->shaping;
    const s2d_allocator *allocator = &shaping->store->hooks->allocator;
    const s2d_shaped_glyphs *shaped = &shaping->store->scratch.glyphs;
    s2d_text_layout *layout = setter->layout;
    const size_t needed = layout->glyphs.count + shaped->count;
    if (!S2D_RESERVE(allocator, &layout->glyphs, needed) || !S2D_PUSH(allocator, &layout->lines, line)) {
        return false;
    }
    double pen = 0;
    for (size_t i = 0; i < shaped->count; i++) {
        const s2d_shaped_glyph *glyph = &shaped->items[i];
        const s2d_character *character = &shaping->paragraph.characters[glyph->cluster];
        if (glyph->id == S2D_MISSING_GLYPH && !glyph->blank && !s2d_report_missing(shaping, glyph)) {
            return false;
        }
        layout->glyphs.items[layout->glyphs.count++] = (s2d_placed_glyph){.font = glyph->font,
                                                                          .id = glyph->id,
                                                                          .byte = character->byte,
                                                                          .grapheme = character->grapheme,
                                                                          .line = (uint32_t)layout->lines.count - 1,
                                                                          .style = character->style,
                                                                          .x = (float)pen,
                                                                          .advance = glyph->advance,
                                                                          .offset = glyph->offset,
                                                                          .blank = glyph->blank,
                                                                          .level = character->level};
        pen += glyph->advance;
    }
    return true;
}

/* Widens the spaces between the words of the line in the store's scratch, until it fills the box. */
static void justify(const s2d_shaping *shaping, size_t start, s2d_shaped_line *line) {
    const s2d_character *characters = shaping->paragraph.characters;
    const s2d_shaped_glyphs *glyphs = &shaping->store->scratch.glyphs;
    while (start < shaping->paragraph.length && s2d_is_breaking_space(characters[start].code)) {
        start++;
    }
    size_t gaps = 0;
    for (size_t i = 0; i < glyphs->count; i++) {
        gaps += glyphs->items[i].cluster > start && characters[glyphs->items[i].cluster].code == ' ';
    }
    for (size_t i = 0; i < glyphs->count && line->width < shaping->style.width; i++) {
        if (glyphs->items[i].cluster > start && characters[glyphs->items[i].cluster].code == ' ') {
            const double share = (shaping->style.width - line->width) / (double)gaps--;
            glyphs->items[i].advance += (float)share;
            line->width += share;
        }
    }
}

static bool lay_out_segment(const typesetter *setter, s2d_line_breaker *breaker) {
    const s2d_text_style *style = &setter->shaping.style;
    s2d_character *characters = setter->shaping.paragraph.characters;
    s2d_text_layout *layout = setter->layout;
    /* Rule L1 of the bidirectional algorithm. Where a line wraps, its last spaces are left out instead. */
    for (size_t i = breaker->end; i > breaker->start && s2d_is_breaking_space(characters[i - 1].code); i--) {
        characters[i - 1].level = setter->shaping.paragraph.level;
    }
    do {
        const bool is_last = layout->lines.count + 1 == (size_t)style->max_lines;
        const bool more_follows = is_last && characters + breaker->end < setter->visible_end;
        const size_t start = breaker->start;
        s2d_shaped_line line;
        const bool taken = style->ellipsis && (is_last || style->max_lines == 0)
                               ? s2d_next_truncated_line(breaker, more_follows, &line)
                               : s2d_next_wrapped_line(breaker, &line);
        if (taken && style->align == S2D_TEXT_ALIGN_JUSTIFY && breaker->start < breaker->end) {
            justify(&setter->shaping, start, &line);
        }
        if (!taken || !place_line(setter, describe_line(setter, &line, start, breaker->start))) {
            return false;
        }
        s2d_undo_ellipsis(breaker, &line);
        layout->metrics.truncated |=
            line.has_ellipsis || (is_last && characters + breaker->start < setter->visible_end);
    } while (breaker->start < breaker->end && !is_full(setter));
    return true;
}

/* A grapheme has the style of its first byte. */
static void find_styles(typesetter *setter) {
    const s2d_paragraph *paragraph = &setter->shaping.paragraph;
    for (size_t i = 0; i < paragraph->length; i++) {
        s2d_character *character = &paragraph->characters[i];
        while (character->starts_grapheme && setter->style < setter->style_count &&
               setter->shaping.styles[setter->style].start <= setter->from + character->byte) {
            setter->style++;
        }
        character->style = (uint32_t)setter->style;
    }
}

static bool lay_out_paragraph(typesetter *setter) {
    s2d_shaping *shaping = &setter->shaping;
    s2d_character *characters = shaping->paragraph.characters;
    const size_t length = shaping->paragraph.length;
    size_t *graphemes = &setter->layout->metrics.graphemes;
    if (!s2d_shaper_analyze(shaping->store->shaper, &shaping->paragraph, shaping->style.direction)) {
        return false;
    }
    setter->bidirectional = shaping->paragraph.level > 0;
    for (size_t i = 0; i < length; i++) {
        setter->bidirectional |= characters[i].level > 0;
        *graphemes += characters[i].starts_grapheme;
        characters[i].grapheme = (uint32_t)*graphemes - 1;
    }
    characters[length].grapheme = (uint32_t)*graphemes;
    if (setter->style_count > 0) {
        find_styles(setter);
    }
    if (!is_full(setter) && !s2d_choose_fonts(shaping, 0, length)) {
        return false;
    }
    s2d_line_breaker breaker = {.shaping = shaping};
    while (breaker.start <= length && !is_full(setter)) {
        breaker.end = breaker.start;
        while (breaker.end < length && !s2d_forces_line_break(characters[breaker.end].code)) {
            breaker.end++;
        }
        breaker.measured = false;
        if (!lay_out_segment(setter, &breaker)) {
            return false;
        }
        breaker.start = breaker.end + 1;
    }
    return true;
}

static bool is_blank(uint32_t code) {
    return s2d_is_breaking_space(code) || s2d_ends_paragraph(code) || s2d_forces_line_break(code);
}

static bool index_graphemes(const s2d_allocator *allocator, const s2d_characters *all, s2d_text_layout *layout) {
    const uint32_t length = all->items[all->count].byte;
    const size_t needed = layout->metrics.graphemes + 1;
    if (layout->metrics.graphemes == length) {
        return true;
    }
    if (!S2D_RESERVE(allocator, &layout->grapheme_bytes, needed)) {
        return false;
    }
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i].starts_grapheme) {
            layout->grapheme_bytes.items[layout->grapheme_bytes.count++] = all->items[i].byte;
        }
    }
    layout->grapheme_bytes.items[layout->grapheme_bytes.count++] = length;
    return true;
}

static bool lay_out_text(typesetter *setter, const char *text, size_t bytes) {
    s2d_text_store *store = setter->shaping.store;
    s2d_characters *all = &store->scratch.characters;
    if (!s2d_decode_characters(&store->hooks->allocator, text, S2D_ELLIPSIS_ROOM, all)) {
        return false;
    }
    all->items[all->count].byte = (uint32_t)bytes;
    setter->visible_end = all->items + all->count;
    while (setter->visible_end > all->items && is_blank(setter->visible_end[-1].code)) {
        setter->visible_end--;
    }
    for (size_t start = 0;;) {
        size_t end = start;
        while (end < all->count && !s2d_ends_paragraph(all->items[end].code)) {
            end++;
        }
        setter->shaping.paragraph = (s2d_paragraph){.characters = all->items + start, .length = end - start};
        if (!lay_out_paragraph(setter)) {
            return false;
        }
        if (end == all->count) {
            return index_graphemes(&store->hooks->allocator, all, setter->layout);
        }
        all->items[end].starts_grapheme = true;
        start = end + (all->items[end].code == '\r' && all->items[end + 1].code == '\n' ? 2 : 1);
        setter->layout->metrics.graphemes++;
    }
}

static bool check_language(const char *tag, const char *call) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    return !tag || (strspn(tag, allowed) == strlen(tag) && strlen(tag) <= S2D_LONGEST_LANGUAGE) ||
           s2d_fail(call, "the language \"%.80s\" is not a tag such as \"en\" or \"zh-Hant\"", tag);
}

static bool check_style(const s2d_assets *assets, const s2d_text_style *style, const char *call) {
    const float widest_spacing = 1e6F;
    if (!s2d_finite2(style->width, style->size) || !s2d_finite2(style->line_spacing, style->letter_spacing)) {
        return s2d_fail_not_finite(call);
    }
    if (style->font && !s2d_check_store(style->font->store->assets, assets, "font", call)) {
        return false;
    }
    if (style->width < 0 || style->max_lines < 0) {
        return s2d_fail(call, "the %s is negative", style->width < 0 ? "width" : "number of lines");
    }
    if (fabsf(style->line_spacing) > widest_spacing || fabsf(style->letter_spacing) > widest_spacing) {
        return s2d_fail(call, "a spacing is beyond %g", widest_spacing);
    }
    if ((unsigned)style->align > S2D_TEXT_ALIGN_JUSTIFY) {
        return s2d_fail(call, "%d is not an s2d_text_align", (int)style->align);
    }
    if ((unsigned)style->direction > S2D_TEXT_DIRECTION_RTL) {
        return s2d_fail(call, "%d is not an s2d_text_direction", (int)style->direction);
    }
    return s2d_check_font_size(style->size, call) && s2d_check_weight(style->weight, call) &&
           check_language(style->language, call);
}

bool s2d_check_text_length(size_t bytes, const char *call) {
    return bytes <= S2D_MAX_TEXT_BYTES ||
           s2d_fail(call, "the text has %zu bytes, and the most is %d", bytes, S2D_MAX_TEXT_BYTES);
}

s2d_text_store *s2d_fill_style(s2d_assets *assets, s2d_text_style *style, const char *call) {
    s2d_text_store *store = check_style(assets, style, call) ? s2d_text_store_of(assets, call) : NULL;
    if (!store) {
        return NULL;
    }
    style->font = style->font ? style->font : s2d_builtin_font(store);
    if (!style->font) {
        s2d_fail_within(call);
        return NULL;
    }
    style->size = style->size > 0 ? style->size : style->font->default_size;
    style->language = style->language && style->language[0] ? style->language : NULL;
    return store;
}

bool s2d_break_into_lines(s2d_text_store *store, const char *text, size_t from, const s2d_text_style *filled,
                          const s2d_span_styles *styles, s2d_text_layout *layout, const char *call) {
    enum { MOST_SCRATCH_KEPT = 1 << 14 };
    *layout = (s2d_text_layout){.plain = s2d_plain_style(filled)};
    text += from;
    const size_t bytes = strlen(text);
    if (!s2d_check_text_length(bytes, call)) {
        return false;
    }
    typesetter setter = {.shaping = {store, *filled, .plain = &layout->plain, .styles = styles->items},
                         .layout = layout,
                         .from = from,
                         .style_count = styles->count};
    const bool set = lay_out_text(&setter, text, bytes) && S2D_RESERVE(&store->hooks->allocator, &layout->checkpoints,
                                                                       layout->glyphs.count / S2D_CHECKPOINT_GLYPHS);
    if (store->scratch.characters.capacity > MOST_SCRATCH_KEPT) {
        s2d_text_store_free_scratch(store);
    }
    if (!set) {
        s2d_layout_free(&store->hooks->allocator, layout);
        return s2d_fail_within(call);
    }

    store->stats.layouts++;
    return true;
}

bool s2d_layout_text(s2d_assets *assets, const char *text, const s2d_text_style *style, s2d_text_layout *layout,
                     const char *call) {
    s2d_text_style filled = *style;
    s2d_text_store *store = s2d_fill_style(assets, &filled, call);
    if (!store || !s2d_break_into_lines(store, text, 0, &filled, &(s2d_span_styles){0}, layout, call)) {
        return false;
    }
    s2d_align_and_measure(layout, &filled, 0, 0);
    return true;
}

/* NULL for no items, and on failure. */
static void *copy_items(const s2d_allocator *allocator, const void *items, size_t count, size_t size, bool *copied) {
    void *copy = *copied && count > 0 ? s2d_reallocate(allocator, NULL, count, size) : NULL;
    *copied = *copied && (copy || count == 0);
    return copy ? memcpy(copy, items, count * size) : NULL;
}

/* Replaces a shallow copy's items with a copy of its own. */
#define DETACH(allocator, array, copied)                                                                               \
    ((array)->items = copy_items(allocator, (array)->items, (array)->count, sizeof *(array)->items, copied),           \
     (array)->capacity = (array)->count)

bool s2d_layout_copy(const s2d_allocator *allocator, const s2d_text_layout *layout, s2d_text_layout *copy) {
    bool copied = true;
    *copy = *layout;
    DETACH(allocator, &copy->glyphs, &copied);
    DETACH(allocator, &copy->lines, &copied);
    DETACH(allocator, &copy->styles, &copied);
    DETACH(allocator, &copy->checkpoints, &copied);
    DETACH(allocator, &copy->grapheme_bytes, &copied);
    if (!copied) {
        s2d_layout_free(allocator, copy);
    }
    return copied;
}

void s2d_layout_free(const s2d_allocator *allocator, s2d_text_layout *layout) {
    S2D_FREE_ARRAY(allocator, &layout->glyphs);
    S2D_FREE_ARRAY(allocator, &layout->lines);
    S2D_FREE_ARRAY(allocator, &layout->styles);
    S2D_FREE_ARRAY(allocator, &layout->checkpoints);
    S2D_FREE_ARRAY(allocator, &layout->grapheme_bytes);
}

s2d_text_metrics s2d_text_measure(s2d_assets *assets, const char *text, const s2d_text_style *style) {
    s2d_text_layout layout;
    if (!S2D_PRESENT(assets, "store") || !S2D_PRESENT(text, "text") ||
        !s2d_layout_text(assets, text, style ? style : &(s2d_text_style){0}, &layout, __func__)) {
        return (s2d_text_metrics){0};
    }
    s2d_layout_free(&assets->hooks.allocator, &layout);
    return layout.metrics;
}
