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

/* Fonts for text have some emoji in outline, and those for emoji have some signs that are text by default. */
static s2d_font *first_for_presentation(s2d_font *chain, const s2d_character *grapheme, size_t count) {
    enum { AS_TEXT = 0xFE0E };
    const bool in_color = s2d_shaper_is_emoji(grapheme, count);
    for (size_t i = 0; (in_color || (count > 1 && grapheme[1].code == AS_TEXT)) && i < s2d_font_member_count(chain);
         i++) {
        s2d_font *font = s2d_font_member(chain, i);
        if (font->has_colors == in_color && draws_grapheme(font, grapheme, count)) {
            return font;
        }
    }
    return NULL;
}

/* One font takes a whole grapheme, so that marks sit on their base. `before` is the previous grapheme's, or NULL. */
static s2d_font *choose_font(const s2d_shaping *shaping, const s2d_character *grapheme, size_t count,
                             s2d_font *before) {
    s2d_font *chain = s2d_style_of_character(shaping, grapheme)->font;
    const bool is_ours = grapheme->shown == S2D_REPLACEMENT_CHARACTER || grapheme->shown == S2D_ELLIPSIS;
    if (s2d_font_member_count(chain) == 1 && !is_ours) {
        return s2d_font_member(chain, 0);
    }
    if (before && count == 1 && s2d_is_invisible(grapheme->shown)) {
        return before;
    }
    s2d_font *font = first_for_presentation(chain, grapheme, count);
    font = font ? font : first_that_draws(chain, grapheme, count);
    font = font || count == 1 ? font : first_that_draws(chain, grapheme, 1);
    return font ? font : is_ours ? s2d_builtin_font(shaping->store) : s2d_font_member(chain, 0);
}

static s2d_font *at_its_weight(s2d_font *font, const s2d_span_style *style) {
    if (!font || font->heaviest == 0 || font->origin) {
        return font;
    }
    const float weight = style->weight > 0 ? (float)style->weight : font->weight;
    return style->bold || style->weight > 0
               ? s2d_font_at_weight(font, style->bold ? s2d_max(weight, S2D_BOLD_WEIGHT) : weight)
               : font;
}

bool s2d_choose_fonts(const s2d_shaping *shaping, size_t start, size_t end) {
    s2d_character *characters = shaping->paragraph.characters;
    s2d_font *font = NULL;
    while (start < end) {
        size_t next = start + 1;
        while (next < end && !characters[next].starts_grapheme) {
            next++;
        }
        font = at_its_weight(choose_font(shaping, characters + start, next - start, font),
                             s2d_style_of_character(shaping, &characters[start]));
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
    s2d_font *font = s2d_style_of_character(shaping, &shaping->paragraph.characters[glyph->cluster])->font;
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

static s2d_shaped_glyph glyph_for(s2d_font *font, uint32_t form) {
    s2d_shaped_glyph glyph = {.font = font, .id = font->type->find_glyph(font, form)};
    if (s2d_is_invisible(form)) {
        glyph.id = glyph.id == S2D_MISSING_GLYPH ? form : glyph.id;
        glyph.blank = true;
    } else if (glyph.id == S2D_MISSING_GLYPH && s2d_is_any_space(form)) {
        const uint32_t space = font->type->find_glyph(font, ' ');
        const bool has_space = space != S2D_MISSING_GLYPH;
        const bool is_wide = form == 0x2001 || form == 0x2003 || form == 0x3000;
        glyph.id = has_space ? space : ' ';
        glyph.advance =
            has_space && !is_wide ? font->type->advance(font, space) : font->units_per_em / (is_wide ? 1.F : 4);
        glyph.blank = true;
    } else {
        glyph.advance = font->type->advance(font, glyph.id);
    }
    return glyph;
}

static void reverse_glyphs(s2d_shaped_glyph *glyphs, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        const s2d_shaped_glyph swapped = glyphs[i];
        glyphs[i] = glyphs[count - 1 - i];
        glyphs[count - 1 - i] = swapped;
    }
}

static void kern(const s2d_font *font, s2d_shaped_glyph *glyphs, size_t count) {
    s2d_shaped_glyph *left = NULL;
    for (size_t i = 0; i < count; i++) {
        if (glyphs[i].blank && glyphs[i].advance == 0) {
            continue;
        }
        if (left) {
            left->advance += font->type->kerning(font, left->id, glyphs[i].id);
        }
        left = &glyphs[i];
    }
}

/* One glyph to a character, with kerning, for a font with no shaping tables. */
static bool shape_without_tables(s2d_font *font, const s2d_text_run *run, s2d_shaped_glyphs *glyphs) {
    const size_t first = glyphs->count;
    const size_t needed = first + run->end - run->start;
    if (!S2D_RESERVE(&font->store->hooks->allocator, glyphs, needed)) {
        return false;
    }
    s2d_character *characters = run->paragraph;
    for (size_t i = run->start; i < run->end; i++) {
        characters[i].form = characters[i].shown;
    }
    s2d_shaper_choose_forms(font->store->shaper, font, run);
    size_t cluster = run->start;
    for (size_t i = run->start; i < run->end; i++) {
        if (characters[i].form != 0) {
            cluster = characters[i].starts_grapheme ? i : cluster;
            glyphs->items[glyphs->count] = glyph_for(font, characters[i].form);
            glyphs->items[glyphs->count++].cluster = (uint32_t)cluster;
        }
    }
    if (characters[run->start].level & 1) {
        reverse_glyphs(glyphs->items + first, glyphs->count - first);
    }
    if (run->kerned) {
        kern(font, glyphs->items + first, glyphs->count - first);
    }
    return true;
}

enum { SPACES_TO_A_TAB = 4 };

static bool may_be_a_mark(const s2d_character *character) {
    return !character->starts_grapheme || s2d_is_invisible(character->shown) || s2d_is_invisible(character[-1].shown);
}

/* Colours, lines and motion part no run, so letters still join and kern across them. */
static bool are_shaped_alike(const s2d_shaping *shaping, const s2d_character *a, const s2d_character *b) {
    const s2d_span_style *x = s2d_style_of_character(shaping, a), *y = s2d_style_of_character(shaping, b);
    return x->size == y->size && x->picture == y->picture &&
           s2d_needs_thickening(x, a->font) == s2d_needs_thickening(y, b->font);
}

/* HarfBuzz scans back from each mark to its base, which is quadratic, so a long run of marks is split. */
static size_t end_of_run(const s2d_shaping *shaping, size_t start, size_t end) {
    const s2d_character *characters = shaping->paragraph.characters;
    enum { MOST_MARKS = 64 };
    const s2d_character *first = &characters[start];
    size_t next = start + 1;
    for (size_t marks = 0; next < end && marks < MOST_MARKS; next++) {
        const s2d_character *character = &characters[next];
        if (character->font != first->font || character->level != first->level || character->script != first->script ||
            (character->style != first->style && !are_shaped_alike(shaping, character, first))) {
            break;
        }
        marks = may_be_a_mark(character) ? marks + 1 : 0;
    }
    return next;
}

static bool split_into_runs(const s2d_shaping *shaping, size_t start, size_t end) {
    s2d_text_scratch *scratch = &shaping->store->scratch;
    const s2d_character *characters = shaping->paragraph.characters;
    scratch->runs.count = 0;
    while (start < end) {
        const size_t next = end_of_run(shaping, start, end);
        const s2d_run_span run = {(uint32_t)start, (uint32_t)next, characters[start].level};
        if (!S2D_PUSH(&shaping->store->hooks->allocator, &scratch->runs, run)) {
            return false;
        }
        start = next;
    }
    return true;
}

static void reverse_runs(s2d_run_span *runs, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        const s2d_run_span swapped = runs[i];
        runs[i] = runs[count - 1 - i];
        runs[count - 1 - i] = swapped;
    }
}

/* Rule L2 of the bidirectional algorithm: from the highest level down, reverse each stretch at or above it. */
static void order_runs(s2d_run_span *runs, size_t count) {
    uint8_t highest = 0;
    for (size_t i = 0; i < count; i++) {
        highest = runs[i].level > highest ? runs[i].level : highest;
    }
    for (uint8_t level = highest; level > 0; level--) {
        for (size_t start = 0; start < count;) {
            size_t end = start;
            while (end < count && runs[end].level >= level) {
                end++;
            }
            reverse_runs(runs + start, end - start);
            start = end + 1;
        }
    }
}

/* Uses the font's .notdef glyph if it has ink, and otherwise the built-in font's. */
static bool show_missing(s2d_text_store *store, s2d_shaped_glyph *glyph) {
    const s2d_box ink = glyph->font->type->ink(glyph->font, S2D_MISSING_GLYPH);
    if (ink.x0 < ink.x1) {
        return true;
    }
    s2d_font *builtin = s2d_builtin_font(store);
    if (builtin) {
        const float advance = builtin->type->advance(builtin, S2D_MISSING_GLYPH);
        *glyph = (s2d_shaped_glyph){.font = builtin, .cluster = glyph->cluster, .advance = advance};
    }
    return builtin != NULL;
}

static bool shape_pictures(const s2d_shaping *shaping, s2d_run_span span, float width) {
    s2d_shaped_glyphs *glyphs = &shaping->store->scratch.glyphs;
    for (uint32_t i = span.start; i < span.end; i++) {
        const uint32_t cluster = span.level & 1 ? span.end - 1 - (i - span.start) : i;
        const s2d_character *character = &shaping->paragraph.characters[cluster];
        const s2d_shaped_glyph glyph = {character->font, S2D_OBJECT_REPLACEMENT, cluster, .advance = width};
        if (character->starts_grapheme && !S2D_PUSH(&shaping->store->hooks->allocator, glyphs, glyph)) {
            return false;
        }
    }
    return true;
}

static bool shape_run(const s2d_shaping *shaping, s2d_run_span span) {
    s2d_shaped_glyphs *glyphs = &shaping->store->scratch.glyphs;
    s2d_character *characters = shaping->paragraph.characters;
    s2d_font *font = characters[span.start].font;
    const s2d_span_style *style = s2d_style_of_character(shaping, &characters[span.start]);
    if (style->picture) {
        return shape_pictures(shaping, span, style->picture_width);
    }
    const s2d_text_run run = {.paragraph = characters,
                              .paragraph_length = shaping->paragraph.length,
                              .start = span.start,
                              .end = span.end,
                              .language = shaping->style.language,
                              .spaced = shaping->style.letter_spacing != 0 && !characters[span.start].cursive,
                              .kerned = !shaping->style.no_kerning};
    const size_t first = glyphs->count;
    if (!(font->type->shape ? font->type->shape : shape_without_tables)(font, &run, glyphs)) {
        return false;
    }
    for (size_t i = first; i < glyphs->count; i++) {
        s2d_shaped_glyph *glyph = &glyphs->items[i];
        if (glyph->id == S2D_MISSING_GLYPH && !glyph->blank && !show_missing(shaping->store, glyph)) {
            return false;
        }
        const float scale = style->size / glyph->font->units_per_em;
        glyph->advance *= characters[glyph->cluster].code == '\t' ? scale * SPACES_TO_A_TAB : scale;
        glyph->offset = (s2d_vec2){glyph->offset.x * scale, glyph->offset.y * scale};
        if (s2d_needs_thickening(style, glyph->font) && glyph->advance > 0) {
            glyph->advance += s2d_bold_growth(glyph->font, style->size);
        }
        if (s2d_is_pixel_font(glyph->font)) {
            glyph->advance = roundf(glyph->advance);
            glyph->offset = (s2d_vec2){roundf(glyph->offset.x), roundf(glyph->offset.y)};
        }
    }
    return true;
}

/* The spacing goes between clusters that take room, so it never parts a mark from its letter or pads a line's end. */
static void space_letters(const s2d_shaping *shaping) {
    const s2d_shaped_glyphs *glyphs = &shaping->store->scratch.glyphs;
    const s2d_character *characters = shaping->paragraph.characters;
    s2d_shaped_glyph *left = NULL;
    for (size_t start = 0; start < glyphs->count;) {
        const uint32_t cluster = glyphs->items[start].cluster;
        float advance = 0;
        for (; start < glyphs->count && glyphs->items[start].cluster == cluster; start++) {
            advance += glyphs->items[start].advance;
        }
        if (advance == 0) {
            continue;
        }
        if (left && !(characters[left->cluster].cursive && characters[cluster].cursive)) {
            left->advance += shaping->style.letter_spacing;
        }
        left = &glyphs->items[start - 1];
    }
}

bool s2d_shape_line(const s2d_shaping *shaping, size_t start, size_t end, double *width) {
    s2d_text_scratch *scratch = &shaping->store->scratch;
    scratch->glyphs.count = 0;
    if (!split_into_runs(shaping, start, end)) {
        return false;
    }
    order_runs(scratch->runs.items, scratch->runs.count);
    for (size_t i = 0; i < scratch->runs.count; i++) {
        if (!shape_run(shaping, scratch->runs.items[i])) {
            return false;
        }
    }
    if (shaping->style.letter_spacing != 0) {
        space_letters(shaping);
    }
    *width = 0;
    for (size_t i = 0; i < scratch->glyphs.count; i++) {
        *width += scratch->glyphs.items[i].advance;
    }
    return true;
}
