/* TrueType and OpenType fonts, read by HarfBuzz alone, which checks every table before it trusts it. */
#include "text/unicode/unicode_shaper.h"

#include "base/error.h"
#include "text/outline.h"
#include "text/text_store.h"

#include <unicode/uscript.h>

enum { KNOWN_INKS = 256, CONTEXT_LENGTH = 5 };

/* Cached, because finding a glyph's extents can mean interpreting its whole outline. */
typedef struct cached_ink {
    uint32_t glyph_plus_one; /* 0 in a free place */
    s2d_box box;
} cached_ink;

typedef struct harfbuzz_font {
    s2d_font font;
    char *bytes;
    hb_font_t *harfbuzz;
    hb_draw_funcs_t *pen;
    cached_ink inks[KNOWN_INKS];
} harfbuzz_font;

static hb_font_t *harfbuzz_of(const s2d_font *font) {
    return ((const harfbuzz_font *)font)->harfbuzz;
}

static uint32_t find_glyph(const s2d_font *font, uint32_t code) {
    hb_codepoint_t glyph = S2D_MISSING_GLYPH;
    return hb_font_get_nominal_glyph(harfbuzz_of(font), code, &glyph) ? glyph : S2D_MISSING_GLYPH;
}

/* Clusters in the buffer count from `first`, the first character of the context. */
static bool fill_buffer(s2d_shaper *shaper, const s2d_run *run, size_t first) {
    const size_t after = run->paragraph_length - run->end;
    const size_t count = run->end + (after < CONTEXT_LENGTH ? after : CONTEXT_LENGTH) - first;
    if (!S2D_RESERVE(&shaper->hooks->allocator, &shaper->codes, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        shaper->codes.items[i] = run->paragraph[first + i].shown;
    }
    const s2d_character *model = &run->paragraph[run->start];
    hb_buffer_t *buffer = shaper->buffer = shaper->buffer ? shaper->buffer : hb_buffer_create();
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, shaper->codes.items, (int)count, (unsigned)(run->start - first),
                             (int)(run->end - run->start));
    hb_buffer_set_direction(buffer, model->level & 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, hb_script_from_string(uscript_getShortName((UScriptCode)model->script), -1));
    hb_buffer_set_language(buffer, hb_language_from_string(run->language, -1));
    return true;
}

static bool shape(s2d_font *font, const s2d_run *run, s2d_shaped_glyphs *glyphs) {
    static const hb_feature_t turned_off[] = {{HB_TAG('k', 'e', 'r', 'n'), 0, 0, HB_FEATURE_GLOBAL_END},
                                              {HB_TAG('l', 'i', 'g', 'a'), 0, 0, HB_FEATURE_GLOBAL_END},
                                              {HB_TAG('c', 'l', 'i', 'g'), 0, 0, HB_FEATURE_GLOBAL_END}};
    const unsigned skipped = run->kerned ? 1 : 0, end = run->spaced ? 3 : 1;
    static const char *const shapers[] = {"ot", NULL};
    s2d_shaper *shaper = font->store->shaper;
    const size_t first = run->start > CONTEXT_LENGTH ? run->start - CONTEXT_LENGTH : 0;
    if (!fill_buffer(shaper, run, first)) {
        return false;
    }
    if (!hb_shape_full(harfbuzz_of(font), shaper->buffer, turned_off + skipped, end - skipped, shapers) ||
        !hb_buffer_allocation_successful(shaper->buffer)) {
        s2d_shaper_trim(shaper);
        return s2d_fail(font->name, "the text could not be shaped: the font is damaged, or memory ran out");
    }
    unsigned count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(shaper->buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(shaper->buffer, NULL);
    const size_t needed = glyphs->count + count;
    if (!S2D_RESERVE(&shaper->hooks->allocator, glyphs, needed)) {
        return false;
    }
    for (unsigned i = 0; i < count; i++) {
        glyphs->items[glyphs->count++] =
            (s2d_shaped_glyph){.font = font,
                               .id = infos[i].codepoint,
                               .cluster = (uint32_t)first + infos[i].cluster,
                               .advance = (float)positions[i].x_advance,
                               .offset = {(float)positions[i].x_offset, (float)positions[i].y_offset}};
    }
    return true;
}

static s2d_box ink_of(s2d_font *font, uint32_t glyph) {
    cached_ink *known = &((harfbuzz_font *)font)->inks[glyph % KNOWN_INKS];
    if (known->glyph_plus_one != glyph + 1) {
        hb_glyph_extents_t extents = {0};
        hb_font_get_glyph_extents(harfbuzz_of(font), glyph, &extents);
        const s2d_rect rect = {(float)extents.x_bearing, (float)extents.y_bearing, (float)extents.width,
                               (float)extents.height};
        *known = (cached_ink){glyph + 1, rect.w != 0 && rect.h != 0 ? s2d_box_of_rect(rect) : S2D_EMPTY_BOX};
    }
    return known->box;
}

static void move_to(hb_draw_funcs_t *pen, void *outline, hb_draw_state_t *state, float x, float y, void *user) {
    (void)pen, (void)state, (void)user;
    s2d_outline_add(outline, (s2d_outline_step){.verb = S2D_OUTLINE_MOVE, .to = {x, y}});
}

static void line_to(hb_draw_funcs_t *pen, void *outline, hb_draw_state_t *state, float x, float y, void *user) {
    (void)pen, (void)state, (void)user;
    s2d_outline_add(outline, (s2d_outline_step){.verb = S2D_OUTLINE_LINE, .to = {x, y}});
}

static void quadratic_to(hb_draw_funcs_t *pen, void *outline, hb_draw_state_t *state, float control_x, float control_y,
                         float x, float y, void *user) {
    (void)pen, (void)state, (void)user;
    s2d_outline_add(outline, (s2d_outline_step){S2D_OUTLINE_QUADRATIC, {x, y}, {{control_x, control_y}}});
}

static void cubic_to(hb_draw_funcs_t *pen, void *outline, hb_draw_state_t *state, float first_x, float first_y,
                     float second_x, float second_y, float x, float y, void *user) {
    (void)pen, (void)state, (void)user;
    s2d_outline_add(outline, (s2d_outline_step){S2D_OUTLINE_CUBIC, {x, y}, {{first_x, first_y}, {second_x, second_y}}});
}

static bool rasterize_glyph(s2d_font *font, uint32_t glyph, float scale, s2d_coverage *coverage) {
    s2d_outline outline = {.allocator = &font->store->hooks->allocator};
#if HB_VERSION_ATLEAST(7, 0, 0)
    hb_font_draw_glyph(harfbuzz_of(font), glyph, ((harfbuzz_font *)font)->pen, &outline);
#else
    hb_font_get_glyph_shape(harfbuzz_of(font), glyph, ((harfbuzz_font *)font)->pen, &outline);
#endif
    return s2d_outline_fill(&outline, scale, coverage);
}

static void close_font(s2d_font *font) {
    harfbuzz_font *own = (harfbuzz_font *)font;
    hb_draw_funcs_destroy(own->pen);
    hb_font_destroy(own->harfbuzz);
    s2d_free(&font->store->hooks->allocator, own->bytes);
}

/* HarfBuzz takes a table that fails its checks to be absent, which would draw nothing but boxes. */
static bool maps_characters(hb_face_t *face) {
    hb_set_t *characters = hb_set_create();
    hb_face_collect_unicodes(face, characters);
    const bool has_some = !hb_set_is_empty(characters);
    hb_set_destroy(characters);
    return has_some;
}

static bool open_font(harfbuzz_font *own, const s2d_sfnt *sfnt) {
    own->bytes = s2d_copy_text(&own->font.store->hooks->allocator, (const char *)sfnt->bytes, sfnt->size);
    if (!own->bytes) {
        return s2d_fail_within(own->font.name);
    }
    hb_blob_t *blob = hb_blob_create(own->bytes, (unsigned)sfnt->size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, sfnt->face);
    const bool is_sound = hb_face_get_glyph_count(face) > 0 && hb_face_get_upem(face) == sfnt->units_per_em;
    const bool is_usable = is_sound && maps_characters(face);
    own->harfbuzz = hb_font_create(face);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    if (!is_usable) {
        return s2d_fail(own->font.name, "the font is damaged: %s",
                        is_sound ? "it maps no Unicode character to a glyph" : "its header cannot be read");
    }
    own->pen = hb_draw_funcs_create();
    hb_draw_funcs_set_move_to_func(own->pen, move_to, NULL, NULL);
    hb_draw_funcs_set_line_to_func(own->pen, line_to, NULL, NULL);
    hb_draw_funcs_set_quadratic_to_func(own->pen, quadratic_to, NULL, NULL);
    hb_draw_funcs_set_cubic_to_func(own->pen, cubic_to, NULL, NULL);
    return true;
}

s2d_font *s2d_shaper_open_font(s2d_text_store *store, const char *name, const s2d_sfnt *sfnt) {
    static const s2d_font_type type = {.find_glyph = find_glyph,
                                       .shape = shape,
                                       .ink = ink_of,
                                       .rasterize_glyph = rasterize_glyph,
                                       .close = close_font};
    s2d_font *font = s2d_font_new(store, &type, sizeof(harfbuzz_font), name);
    if (!font || !open_font((harfbuzz_font *)font, sfnt)) {
        s2d_font_release(font);
        return NULL;
    }
    hb_font_extents_t extents = {0};
    hb_font_get_h_extents(harfbuzz_of(font), &extents);
    s2d_font_set_extents(font, (float)extents.ascender, (float)extents.descender, (float)extents.line_gap);
    if (sfnt->altered_table[0]) {
        s2d_log(store->hooks, S2D_LOG_WARNING, "%s: the checksum of its table '%s' is wrong, so it may be damaged",
                name, sfnt->altered_table);
    }
    return font;
}
