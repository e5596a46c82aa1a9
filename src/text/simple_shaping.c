#include "text/shaping.h"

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

static void reverse(s2d_shaped_glyph *glyphs, size_t count) {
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

bool s2d_shape_simply(s2d_font *font, const s2d_run *run, s2d_shaped_glyphs *glyphs) {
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
        reverse(glyphs->items + first, glyphs->count - first);
    }
    kern(font, glyphs->items + first, glyphs->count - first);
    return true;
}
