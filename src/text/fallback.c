/* Which font of a chain draws each character, and telling of those that none has. */
#include "text/shaping.h"

static bool draws_grapheme(const s2d_font *font, const s2d_character *characters, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!s2d_is_invisible(characters[i].shown) && !s2d_shaper_can_draw(font->store->shaper, font, &characters[i])) {
            return false;
        }
    }
    return true;
}

static s2d_font *first_that_draws(s2d_font *chain, const s2d_character *characters, size_t count) {
    for (size_t i = 0; i < s2d_font_member_count(chain); i++) {
        if (draws_grapheme(s2d_font_member(chain, i), characters, count)) {
            return s2d_font_member(chain, i);
        }
    }
    return NULL;
}

/* One font takes a whole grapheme, so that marks sit on their letter. `before` is the last one's font, or NULL. */
static s2d_font *choose_font(const s2d_shaping *shaping, const s2d_character *grapheme, size_t count,
                             s2d_font *before) {
    s2d_font *chain = shaping->style.font;
    const bool is_ours = grapheme->shown == S2D_REPLACEMENT_CHARACTER || grapheme->shown == S2D_ELLIPSIS;
    if (s2d_font_member_count(chain) == 1 && !is_ours) {
        return s2d_font_member(chain, 0);
    }
    if (before && count == 1 && s2d_is_invisible(grapheme->shown)) {
        return before;
    }
    s2d_font *font = first_that_draws(chain, grapheme, count);
    font = font || count == 1 ? font : first_that_draws(chain, grapheme, 1);
    return font ? font : is_ours ? s2d_builtin_font(shaping->store) : s2d_font_member(chain, 0);
}

bool s2d_choose_fonts(const s2d_shaping *shaping, size_t start, size_t end) {
    s2d_character *characters = shaping->paragraph.characters;
    s2d_font *font = NULL;
    while (start < end) {
        size_t next = start + 1;
        while (next < end && !characters[next].starts_grapheme) {
            next++;
        }
        font = choose_font(shaping, characters + start, next - start, font);
        if (!font) {
            return false;
        }
        for (; start < next; start++) {
            characters[start].font = font;
        }
    }
    return true;
}

static uint32_t missing_character(const s2d_shaping *shaping, size_t cluster) {
    const s2d_character *characters = shaping->paragraph.characters;
    size_t i = cluster;
    do {
        if (!draws_grapheme(characters[i].font, &characters[i], 1)) {
            return characters[i].shown;
        }
    } while (++i < shaping->paragraph.length && i < cluster + 32 && !characters[i].starts_grapheme);
    return characters[cluster].shown;
}

bool s2d_report_missing(const s2d_shaping *shaping, const s2d_shaped_glyph *glyph) {
    enum { MOST_REPORTS = 200 }; /* a page of Chinese in a Latin font must not flood the log */
    s2d_font *font = shaping->style.font;
    if (font->reported.count == MOST_REPORTS) {
        return true;
    }
    const uint32_t code = missing_character(shaping, glyph->cluster);
    for (size_t i = 0; i < font->reported.count; i++) {
        if (font->reported.items[i] == code) {
            return true;
        }
    }
    const s2d_hooks *hooks = shaping->store->hooks;
    if (!S2D_PUSH(&hooks->allocator, &font->reported, code)) {
        return false;
    }
    s2d_log(hooks, S2D_LOG_WARNING, "%s: no glyph for U+%04X%s, so a box is drawn%s", font->name, (unsigned)code,
            font->type ? "" : " in it or the rest of its chain",
            font->reported.count == MOST_REPORTS ? "; further missing glyphs are not logged" : "");
    return true;
}
