/* TrueType and OpenType fonts, read by HarfBuzz alone, which checks every table before it trusts it. */
#include "text/unicode/unicode_shaper.h"

#include "base/error.h"
#include "base/pixels.h"
#include "formats/image/image_file.h"
#include "text/colr_painting.h"
#include "text/outline.h"
#include "text/text_store.h"

#include <hb-ot.h>
#include <stdio.h>
#include <string.h>
#include <unicode/uscript.h>

enum { KNOWN_INKS = 256, CONTEXT_LENGTH = 5, MOST_LAYERS = 1024, MOST_AXES = 64, NORMAL_WEIGHT = 400 };

/* Cached, because finding a glyph's extents can mean interpreting its whole outline. */
typedef struct cached_ink {
    uint32_t glyph_plus_one; /* 0 in a free place */
    s2d_box box;
    bool is_picture;
} cached_ink;

typedef struct harfbuzz_font {
    s2d_font font;
    char *bytes; /* NULL in an instance */
    hb_font_t *harfbuzz;
    hb_draw_funcs_t *pen;
    s2d_colr colr;
    S2D_ARRAY(hb_variation_t) variations; /* of which the later count */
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
static bool fill_buffer(s2d_shaper *shaper, const s2d_text_run *run, size_t first) {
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

static bool shape(s2d_font *font, const s2d_text_run *run, s2d_shaped_glyphs *glyphs) {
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

static const s2d_colr *colr_of(const s2d_font *font) {
    return &((const harfbuzz_font *)font)->colr;
}

/* The text's own colour is no entry of the palette. In a picture, which serves all labels, it is white. */
static s2d_color palette_color(const s2d_font *font, uint32_t index) {
    hb_color_t color = UINT32_MAX;
    hb_ot_color_palette_get_colors(hb_font_get_face(harfbuzz_of(font)), 0, index, &(unsigned){1}, &color);
    return (s2d_color){(uint8_t)hb_color_get_red(color), (uint8_t)hb_color_get_green(color),
                       (uint8_t)hb_color_get_blue(color), (uint8_t)hb_color_get_alpha(color)};
}

static bool layer_of(const s2d_font *font, uint32_t glyph, uint32_t index, s2d_glyph_layer *layer) {
    enum { TEXT_COLOR = 0xFFFF };
    hb_ot_color_layer_t found = {0};
    unsigned count = 1;
    hb_ot_color_glyph_get_layers(hb_font_get_face(harfbuzz_of(font)), glyph, index, &count, &found);
    if (count == 0 || index >= MOST_LAYERS || s2d_colr_has_glyph(colr_of(font), glyph)) {
        return false;
    }
    *layer = (s2d_glyph_layer){found.glyph, palette_color(font, found.color_index), found.color_index == TEXT_COLOR};
    return true;
}

static s2d_box extents_of(const s2d_font *font, uint32_t glyph) {
    hb_glyph_extents_t extents = {0};
    hb_font_get_glyph_extents(harfbuzz_of(font), glyph, &extents);
    const s2d_rect rect = {(float)extents.x_bearing, (float)extents.y_bearing, (float)extents.width,
                           (float)extents.height};
    return rect.w != 0 && rect.h != 0 ? s2d_box_of_rect(rect) : S2D_EMPTY_BOX;
}

static s2d_box measure_paints(const s2d_font *font, uint32_t glyph) {
    s2d_box box = s2d_colr_clip_box(colr_of(font), glyph);
    const bool is_known = !s2d_box_is_empty(box);
    s2d_colr_walk walk;
    s2d_colr_begin(colr_of(font), glyph, &walk);
    for (s2d_colr_step step; s2d_colr_next(&walk, &step);) {
        const s2d_box own = !is_known && step.verb == S2D_COLR_PUSH_CLIP ? extents_of(font, step.glyph) : S2D_EMPTY_BOX;
        if (!s2d_box_is_empty(own)) {
            const s2d_corners corners = s2d_box_corners(&step.transform, own);
            box = s2d_box_union(box, s2d_corners_box(&corners));
        }
    }
    if (walk.damaged) {
        s2d_log(font->store->hooks, S2D_LOG_WARNING, "%s: its table 'COLR' is damaged, so glyph %u is not drawn",
                font->name, (unsigned)glyph);
    }
    return walk.damaged ? S2D_EMPTY_BOX
                        : s2d_box_intersection(box, (s2d_box){INT16_MIN, INT16_MIN, INT16_MAX, INT16_MAX});
}

static cached_ink measure(const s2d_font *font, uint32_t glyph) {
    if (font->has_colors && s2d_colr_has_glyph(colr_of(font), glyph)) {
        return (cached_ink){glyph + 1, measure_paints(font, glyph), true};
    }
    cached_ink ink = {.glyph_plus_one = glyph + 1, .box = S2D_EMPTY_BOX};
    uint32_t layers = 0;
    for (s2d_glyph_layer layer; font->has_colors && layer_of(font, glyph, layers, &layer); layers++) {
        ink.box = s2d_box_union(ink.box, extents_of(font, layer.glyph));
    }
    if (layers == 0) {
        hb_blob_t *png =
            font->has_colors ? hb_ot_color_glyph_reference_png(harfbuzz_of(font), glyph) : hb_blob_get_empty();
        ink.box = extents_of(font, glyph);
        ink.is_picture = hb_blob_get_length(png) > 0;
        hb_blob_destroy(png);
    }
    return ink;
}

static const cached_ink *known_ink(s2d_font *font, uint32_t glyph) {
    cached_ink *known = &((harfbuzz_font *)font)->inks[glyph % KNOWN_INKS];
    if (known->glyph_plus_one != glyph + 1) {
        *known = measure(font, glyph);
    }
    return known;
}

static s2d_box ink_of(s2d_font *font, uint32_t glyph) {
    return known_ink(font, glyph)->box;
}

static bool is_picture(s2d_font *font, uint32_t glyph) {
    return known_ink(font, glyph)->is_picture;
}

/* Over the glyph's ink. One that does not have about that shape is left out. */
static bool cover_with_image(const s2d_allocator *allocator, s2d_box ink, const s2d_image *image,
                             s2d_coverage *coverage) {
    enum { LONGEST_SIDE = 2048 };
    const s2d_box size = {0, 0, (float)image->width, (float)image->height};
    const float scale = size.x1 / (ink.x1 - ink.x0);
    if (!(scale > 0 && fabsf((ink.y1 - ink.y0) * scale - size.y1) < 2 + size.y1 / 16 &&
          s2d_max(size.x1, size.y1) <= LONGEST_SIDE)) {
        return true;
    }
    if (!s2d_coverage_create(allocator, size, scale, coverage) || !s2d_coverage_add_rgb(allocator, coverage)) {
        return false;
    }
    coverage->left = ink.x0 * scale - 1;
    coverage->top = ink.y1 * scale + 1;
    s2d_premultiply(image->pixels, (size_t)image->width * (size_t)image->height);
    const uint8_t *pixel = image->pixels;
    for (ptrdiff_t y = 1; y <= image->height; y++) {
        for (ptrdiff_t x = 1; x <= image->width; x++, pixel += 4) {
            memcpy(coverage->rgb + (y * coverage->width + x) * 3, pixel, 3);
            coverage->alpha[y * coverage->width + x] = pixel[3];
        }
    }
    return true;
}

/* A damaged picture is left out, so that it does not fail every draw of the scene. */
static bool decode_picture(s2d_font *font, uint32_t glyph, s2d_coverage *coverage) {
    const s2d_hooks *hooks = font->store->hooks;
    const s2d_error before = s2d_error_save();
    hb_blob_t *png = hb_ot_color_glyph_reference_png(harfbuzz_of(font), glyph);
    unsigned size = 0;
    const uint8_t *bytes = (const uint8_t *)hb_blob_get_data(png, &size);
    s2d_image image = {0};
    const bool decoded = s2d_decode_image(&hooks->allocator, font->name, bytes, size, &image);
    hb_blob_destroy(png);
    if (decoded) {
        const bool covered = cover_with_image(&hooks->allocator, ink_of(font, glyph), &image, coverage);
        s2d_free(&hooks->allocator, image.pixels);
        return covered;
    }
    const s2d_error failure = s2d_error_save();
    if (strstr(failure.message, "out of memory")) {
        return false;
    }
    s2d_error_restore(&before);
    s2d_log(hooks, S2D_LOG_WARNING, "%s, so glyph %u is not drawn", failure.message, (unsigned)glyph);
    return true;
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

static void trace(const s2d_font *font, uint32_t glyph, s2d_outline *outline) {
#if HB_VERSION_ATLEAST(7, 0, 0)
    hb_font_draw_glyph(harfbuzz_of(font), glyph, ((const harfbuzz_font *)font)->pen, outline);
#else
    hb_font_get_glyph_shape(harfbuzz_of(font), glyph, ((const harfbuzz_font *)font)->pen, outline);
#endif
}

static bool rasterize_glyph(s2d_font *font, uint32_t glyph, s2d_raster_request request, s2d_coverage *coverage) {
    if (is_picture(font, glyph) && s2d_colr_has_glyph(colr_of(font), glyph)) {
        const s2d_box ink = ink_of(font, glyph);
        return !(ink.x0 < ink.x1 && ink.y0 < ink.y1) ||
               s2d_paint_colr_glyph(&(s2d_colr_font){font, colr_of(font), trace, palette_color}, glyph, ink,
                                    request.scale, coverage);
    }
    if (is_picture(font, glyph)) {
        return decode_picture(font, glyph, coverage);
    }
    s2d_outline outline = {.allocator = &font->store->hooks->allocator};
    trace(font, glyph, &outline);
    return s2d_outline_fill(&outline, request, coverage);
}

static void close_font(s2d_font *font) {
    harfbuzz_font *own = (harfbuzz_font *)font;
    hb_draw_funcs_destroy(own->pen);
    hb_font_destroy(own->harfbuzz);
    S2D_FREE_ARRAY(&font->store->hooks->allocator, &own->variations);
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
    if (sfnt->colr.bytes) {
        own->colr = (s2d_colr){(const uint8_t *)own->bytes + (sfnt->colr.bytes - sfnt->bytes), sfnt->colr.size};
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

static s2d_font *vary_weight(s2d_font *font, float weight) {
    harfbuzz_font *own = (harfbuzz_font *)font;
    harfbuzz_font *instance = (harfbuzz_font *)s2d_font_new(font->store, font->type, sizeof *instance, font->name);
    if (!instance) {
        return NULL;
    }
    instance->harfbuzz = hb_font_create(hb_font_get_face(own->harfbuzz));
    instance->colr = own->colr;
    instance->pen = hb_draw_funcs_reference(own->pen);
    own->variations.items[own->variations.count - 1].value = weight;
    hb_font_set_variations(instance->harfbuzz, own->variations.items, (unsigned)own->variations.count);
    return &instance->font;
}

static bool fail_axis(const s2d_font *font, hb_tag_t wanted) {
    hb_ot_var_axis_info_t axes[MOST_AXES];
    unsigned count = MOST_AXES;
    hb_ot_var_get_axis_infos(hb_font_get_face(harfbuzz_of(font)), 0, &count, axes);
    char list[512] = "none, as it is not a variable font", tag[5] = "";
    for (size_t i = 0, length = 0; i < count && length < sizeof list; i++) {
        hb_tag_to_string(axes[i].tag, tag);
        length += (size_t)snprintf(list + length, sizeof list - length, "%s%s from %g to %g", i > 0 ? ", " : "", tag,
                                   axes[i].min_value, axes[i].max_value);
    }
    hb_tag_to_string(wanted, tag);
    return s2d_fail(font->name, "it has no axis \"%s\": it has %s", tag, list);
}

static bool read_variations(harfbuzz_font *own, const char *list) {
    hb_face_t *face = hb_font_get_face(own->harfbuzz);
    for (size_t length = 0; *list; list += length + (list[length] == ',')) {
        hb_variation_t variation;
        hb_ot_var_axis_info_t axis;
        length = strcspn(list, ",");
        if (length > 64 || !hb_variation_from_string(list, (int)length, &variation) || !isfinite(variation.value)) {
            return s2d_fail(own->font.name,
                            "\"%.*s\" in its variations is not an axis and a value, such as \"wght=700\"",
                            length > 64 ? 64 : (int)length, list);
        }
        if (!hb_ot_var_find_axis_info(face, variation.tag, &axis)) {
            return fail_axis(&own->font, variation.tag);
        }
        if (!S2D_PUSH(&own->font.store->hooks->allocator, &own->variations, variation)) {
            return s2d_fail_within(own->font.name);
        }
    }
    return true;
}

/* Its weight comes last, where an instance can change it. */
static bool set_variations(harfbuzz_font *own, const char *list) {
    if (list && !read_variations(own, list)) {
        return false;
    }
    hb_ot_var_axis_info_t axis;
    /* A few old fonts count weights from about 1, and keep their default. */
    if (hb_ot_var_find_axis_info(hb_font_get_face(own->harfbuzz), HB_OT_TAG_VAR_AXIS_WEIGHT, &axis) &&
        axis.max_value >= 100) {
        float weight = NORMAL_WEIGHT;
        for (size_t i = 0; i < own->variations.count; i++) {
            weight = own->variations.items[i].tag == axis.tag ? own->variations.items[i].value : weight;
        }
        own->font.weight = s2d_clamp(weight, axis.min_value, axis.max_value);
        own->font.heaviest = axis.max_value;
        if (!S2D_PUSH(&own->font.store->hooks->allocator, &own->variations,
                      (hb_variation_t){axis.tag, own->font.weight})) {
            return s2d_fail_within(own->font.name);
        }
    }
    if (own->variations.count > 0) {
        hb_font_set_variations(own->harfbuzz, own->variations.items, (unsigned)own->variations.count);
    }
    return true;
}

s2d_font *s2d_shaper_open_font(s2d_text_store *store, const char *name, const s2d_sfnt *sfnt, const char *variations) {
    static const s2d_font_type type = {.find_glyph = find_glyph,
                                       .shape = shape,
                                       .ink = ink_of,
                                       .rasterize_glyph = rasterize_glyph,
                                       .layer = layer_of,
                                       .is_picture = is_picture,
                                       .vary_weight = vary_weight,
                                       .close = close_font};
    s2d_font *font = s2d_font_new(store, &type, sizeof(harfbuzz_font), name);
    if (!font || !open_font((harfbuzz_font *)font, sfnt) || !set_variations((harfbuzz_font *)font, variations)) {
        s2d_font_release(font);
        return NULL;
    }
    hb_face_t *face = hb_font_get_face(harfbuzz_of(font));
    font->has_colors = hb_ot_color_has_layers(face) || hb_ot_color_has_png(face) || s2d_colr_has_glyphs(colr_of(font));
    if (sfnt->has_colors && !font->has_colors) {
        s2d_log(store->hooks, S2D_LOG_WARNING,
                "%s: its colour glyphs are SVG or damaged, so only their plain outlines are drawn", name);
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
