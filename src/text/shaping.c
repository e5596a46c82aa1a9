#include "text/shaping.h"

enum { SPACES_TO_A_TAB = 4 };

static bool may_be_a_mark(const s2d_character *character) {
    return !character->starts_grapheme || s2d_is_invisible(character->shown) || s2d_is_invisible(character[-1].shown);
}

/* HarfBuzz looks back from each mark to its letter, so a pile of thousands of them is shaped in parts. */
static size_t end_of_run(const s2d_character *characters, size_t start, size_t end) {
    enum { MOST_MARKS = 64 };
    const s2d_character *first = &characters[start];
    size_t next = start + 1;
    for (size_t marks = 0; next < end && marks < MOST_MARKS; next++) {
        const s2d_character *character = &characters[next];
        if (character->font != first->font || character->level != first->level || character->script != first->script) {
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
        const size_t next = end_of_run(characters, start, end);
        const s2d_run_span run = {(uint32_t)start, (uint32_t)next, characters[start].level};
        if (!S2D_PUSH(&shaping->store->hooks->allocator, &scratch->runs, run)) {
            return false;
        }
        start = next;
    }
    return true;
}

static void reverse(s2d_run_span *runs, size_t count) {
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
            reverse(runs + start, end - start);
            start = end + 1;
        }
    }
}

/* A font's own sign for a missing glyph is used if it can be seen, and otherwise ours. */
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

static bool shape_run(const s2d_shaping *shaping, s2d_run_span span) {
    s2d_shaped_glyphs *glyphs = &shaping->store->scratch.glyphs;
    s2d_character *characters = shaping->paragraph.characters;
    s2d_font *font = characters[span.start].font;
    const s2d_run run = {.paragraph = characters,
                         .paragraph_length = shaping->paragraph.length,
                         .start = span.start,
                         .end = span.end,
                         .language = shaping->style.language,
                         .spaced = shaping->style.letter_spacing != 0 && !characters[span.start].cursive};
    const size_t first = glyphs->count;
    if (!(font->type->shape ? font->type->shape : s2d_shape_simply)(font, &run, glyphs)) {
        return false;
    }
    for (size_t i = first; i < glyphs->count; i++) {
        s2d_shaped_glyph *glyph = &glyphs->items[i];
        if (glyph->id == S2D_MISSING_GLYPH && !glyph->blank && !show_missing(shaping->store, glyph)) {
            return false;
        }
        const float scale = shaping->style.size / glyph->font->units_per_em;
        glyph->advance *= characters[glyph->cluster].code == '\t' ? scale * SPACES_TO_A_TAB : scale;
        glyph->offset = (s2d_vec2){glyph->offset.x * scale, glyph->offset.y * scale};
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
