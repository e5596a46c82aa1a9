#include "text/lines.h"

#include <string.h>

static s2d_character *characters_of(const s2d_line_breaker *breaker) {
    return breaker->shaping->paragraph.characters;
}

/* The tolerance lets a text fit the exact width that was measured for it. */
static bool fits(const s2d_line_breaker *breaker, double width) {
    const float room = breaker->shaping->style.width;
    return room == 0 || width <= room * (1 + 1e-5);
}

static size_t without_trailing_spaces(const s2d_line_breaker *breaker, size_t end) {
    while (end > breaker->start && s2d_is_breaking_space(characters_of(breaker)[end - 1].code)) {
        end--;
    }
    return end;
}

/* Shapes the rest as one line, and records the advance of each cluster. */
static bool measure(s2d_line_breaker *breaker, double *width) {
    s2d_character *characters = characters_of(breaker);
    if (!s2d_shape_line(breaker->shaping, breaker->start, breaker->end, width)) {
        return false;
    }
    const s2d_shaped_glyphs *glyphs = &breaker->shaping->store->scratch.glyphs;
    for (size_t i = 0; i < glyphs->count; i++) {
        s2d_character *character = &characters[glyphs->items[i].cluster];
        character->advance += glyphs->items[i].advance;
        character->starts_cluster = character->starts_grapheme;
    }
    breaker->measured = true;
    return true;
}

/* The first character, other than a space, that overflows a line of which `used` is taken. Shaping and kerning change
 * at a line's ends, so this is an estimate, which errs on the long side. */
static size_t first_overflowing(const s2d_line_breaker *breaker, double used) {
    const s2d_character *characters = characters_of(breaker);
    used -= s2d_max(breaker->shaping->style.letter_spacing, 0);
    size_t i = breaker->start;
    for (; i < breaker->end; i++) {
        used += characters[i].advance;
        if (!fits(breaker, used) && !s2d_is_breaking_space(characters[i].code)) {
            break;
        }
    }
    return i;
}

/* The last cluster boundary up to `limit`, or the line's start. */
static size_t cluster_boundary(const s2d_line_breaker *breaker, size_t limit) {
    while (limit > breaker->start && limit < breaker->end && !characters_of(breaker)[limit].starts_cluster) {
        limit--;
    }
    return limit;
}

/* The last place up to `limit` where the line may end. A word that is too long for a line is broken anywhere. */
static size_t choose_break(const s2d_line_breaker *breaker, size_t limit) {
    const s2d_character *characters = characters_of(breaker);
    size_t end = limit;
    while (end > breaker->start && end < breaker->end && !characters[end].may_start_line) {
        end--;
    }
    if (without_trailing_spaces(breaker, end) > breaker->start || end == breaker->end) {
        return end;
    }
    end = cluster_boundary(breaker, limit);
    if (end > breaker->start) {
        return end;
    }
    do {
        end++;
    } while (end < breaker->end && (!characters[end].starts_cluster || s2d_is_breaking_space(characters[end].code)));
    return end;
}

static bool shape_up_to_break(const s2d_line_breaker *breaker, size_t end, double *width) {
    const size_t shown_end = without_trailing_spaces(breaker, end);
    s2d_character *last = shown_end > breaker->start ? &characters_of(breaker)[shown_end - 1] : NULL;
    const bool hyphenates = last && last->code == S2D_SOFT_HYPHEN && shown_end == end && end < breaker->end &&
                            s2d_font_has(last->font, '-');
    if (hyphenates) {
        last->shown = '-';
    }
    const bool shaped = s2d_shape_line(breaker->shaping, breaker->start, shown_end, width);
    if (hyphenates) {
        last->shown = S2D_SOFT_HYPHEN;
    }
    return shaped;
}

static bool find_breaks(s2d_line_breaker *breaker) {
    const s2d_shaping *shaping = breaker->shaping;
    s2d_paragraph paragraph = shaping->paragraph;
    breaker->knows_breaks = breaker->knows_breaks ||
                            s2d_shaper_find_line_breaks(shaping->store->shaper, &paragraph, shaping->style.language);
    return breaker->knows_breaks;
}

bool s2d_next_wrapped_line(s2d_line_breaker *breaker, s2d_shaped_line *line) {
    *line = (s2d_shaped_line){0};
    if (!breaker->measured) {
        if (!measure(breaker, &line->width)) {
            return false;
        }
        if (fits(breaker, line->width)) {
            breaker->start = breaker->end;
            return true;
        }
    }
    if (!find_breaks(breaker)) {
        return false;
    }
    size_t end = choose_break(breaker, first_overflowing(breaker, 0));
    for (;;) {
        if (!shape_up_to_break(breaker, end, &line->width)) {
            return false;
        }
        const size_t shown_end = without_trailing_spaces(breaker, end);
        const bool is_final = fits(breaker, line->width) || shown_end == breaker->start;
        const size_t earlier = is_final ? end : choose_break(breaker, shown_end - 1);
        if (earlier >= end) {
            breaker->start = end;
            return true;
        }
        end = earlier;
    }
}

/* Shapes the line up to `end` with an ellipsis after it: U+2026 if the font has that, or else three periods. */
static bool shape_with_ellipsis(const s2d_line_breaker *breaker, size_t end, s2d_shaped_line *line) {
    s2d_shaping shaping = *breaker->shaping;
    s2d_character *place = &shaping.paragraph.characters[end];
    const bool follows_letter = end > 0 && !s2d_style_of_character(&shaping, place - 1)->picture;
    const s2d_font *font = (follows_letter ? s2d_style_of_character(&shaping, place - 1) : shaping.plain)->font;
    const bool as_periods = !s2d_font_has_character(font, S2D_ELLIPSIS) && s2d_font_has_character(font, '.');
    const uint32_t code = as_periods ? '.' : S2D_ELLIPSIS;
    const s2d_character mark = {.code = code,
                                .shown = code,
                                .byte = place->byte,
                                .grapheme = place->grapheme,
                                .style = follows_letter ? place[-1].style : 0,
                                .script = end > 0 ? place[-1].script : 0,
                                .level = shaping.paragraph.level,
                                .starts_grapheme = true};
    line->has_ellipsis = true;
    line->ellipsis_start = end;
    memcpy(line->covered, place, sizeof line->covered);
    shaping.paragraph.length = end + (as_periods ? 3 : 1);
    for (size_t i = end; i < shaping.paragraph.length; i++) {
        shaping.paragraph.characters[i] = mark;
    }
    return s2d_choose_fonts(&shaping, end, shaping.paragraph.length) &&
           s2d_shape_line(&shaping, breaker->start, shaping.paragraph.length, &line->width);
}

static bool truncate_line(const s2d_line_breaker *breaker, s2d_shaped_line *line) {
    if (!shape_with_ellipsis(breaker, breaker->start, line)) {
        return false;
    }
    s2d_undo_ellipsis(breaker, line);
    size_t end = first_overflowing(breaker, line->width);
    for (;;) {
        end = without_trailing_spaces(breaker, cluster_boundary(breaker, end));
        if (!shape_with_ellipsis(breaker, end, line)) {
            return false;
        }
        if (fits(breaker, line->width) || end == breaker->start) {
            return true;
        }
        s2d_undo_ellipsis(breaker, line);
        end--;
    }
}

bool s2d_next_truncated_line(s2d_line_breaker *breaker, bool more_follows, s2d_shaped_line *line) {
    *line = (s2d_shaped_line){0};
    const bool is_whole = !breaker->measured;
    if (is_whole && !measure(breaker, &line->width)) {
        return false;
    }
    bool is_final = !more_follows && is_whole && fits(breaker, line->width);
    if (!is_final && !more_follows && first_overflowing(breaker, 0) == breaker->end) {
        if (!shape_up_to_break(breaker, breaker->end, &line->width)) {
            return false;
        }
        is_final = fits(breaker, line->width);
    }
    const bool taken = is_final || truncate_line(breaker, line);
    breaker->start = breaker->end;
    return taken;
}

void s2d_undo_ellipsis(const s2d_line_breaker *breaker, const s2d_shaped_line *line) {
    if (line->has_ellipsis) {
        memcpy(characters_of(breaker) + line->ellipsis_start, line->covered, sizeof line->covered);
    }
}
