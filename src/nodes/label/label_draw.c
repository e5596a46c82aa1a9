/* A label's bounds and quads: all shadows, then all outlines, then all letters, so that no outline covers a letter. */
#include "nodes/label/label.h"

#include "assets/texture.h"
#include "base/hash.h"
#include "base/sine.h"
#include "batch/isolation.h"
#include "scene/kinds.h"
#include "text/glyph_cache.h"

#include <scene2d/transform.h>

/* A label of up to this many glyphs is not culled, so a camera move does not rebuild it. */
enum { MOST_GLYPHS_UNCULLED = 256 };

typedef struct painter {
    const s2d_label *label;
    s2d_geometry *geometry;
    s2d_box visible;
    s2d_vec2 snap;
    float pixel_scale; /* 0 until a glyph needs it */
    s2d_glyph_key key; /* of the layer's last glyph */
    float key_size, key_spread;
} painter;

typedef struct layer {
    s2d_vec2 offset;
    float spread;
    const s2d_color *flat_color; /* NULL for the letters themselves */
} layer;

static float shown_outline(const s2d_label *label) {
    return label->outline_color.a > 0 ? label->outline_width : 0;
}

static s2d_box moved(s2d_box box, float x, float y) {
    return (s2d_box){box.x0 + x, box.y0 + y, box.x1 + x, box.y1 + y};
}

/* How far from its ink a glyph may be drawn. */
static float ink_margin(const s2d_label *label) {
    const s2d_style_summary *all = &label->layout.summary;
    const float most_snap = s2d_uses_whole_units(label->layout.plain.size) ? 0.5F : 0;
    const float lines = all->lined ? all->largest_size / 2 : 0;
    return (shown_outline(label) + s2d_glyph_image_margin(all->largest_size)) * (all->italic ? 1 + S2D_SLANT : 1) +
           lines + most_snap + all->sway;
}

s2d_rect s2d_label_bounds(s2d_node node, const void *data) {
    (void)node;
    const s2d_label *label = data;
    const s2d_text_metrics *metrics = &label->layout.metrics;
    s2d_box bounds = {0, 0, metrics->size.x, metrics->size.y};
    if (metrics->ink.w > 0 || label->layout.summary.lined) {
        const s2d_box ink = s2d_box_of_rect(metrics->ink);
        const s2d_box letters =
            s2d_box_grown(label->layout.summary.lined ? s2d_box_union(ink, bounds) : ink, ink_margin(label));
        const s2d_vec2 shadow = label->shadow_color.a > 0 ? label->shadow_offset : (s2d_vec2){0, 0};
        bounds = s2d_box_union(bounds, s2d_box_union(letters, moved(letters, shadow.x, shadow.y)));
    }
    return s2d_rect_of_box(bounds);
}

/* The centre of an odd-sized box lies between pixels, where text would blur. So the glyphs shift by up to half a unit,
 * to lie a whole number of units from the node's position. */
static s2d_vec2 pixel_snap_of(s2d_node node, const s2d_label *label) {
    if (!s2d_uses_whole_units(label->layout.plain.size) || s2d_node_get_ignore_anchor(node)) {
        return (s2d_vec2){0, 0};
    }
    const s2d_vec2 size = s2d_node_get_size(node);
    const s2d_vec2 anchor = s2d_node_get_anchor(node);
    const s2d_vec2 pivot = {anchor.x * size.x, anchor.y * size.y};
    const bool snaps_x = label->style.font && s2d_has_fixed_texels(s2d_font_member(label->style.font, 0));
    return (s2d_vec2){snaps_x ? pivot.x - floorf(pivot.x + 0.5F) : 0, pivot.y - floorf(pivot.y + 0.5F)};
}

static s2d_color letter_color(const s2d_label *label, const s2d_placed_glyph *glyph) {
    const s2d_byte_color *own = label->byte_colors ? &label->byte_colors[glyph->byte] : NULL;
    const s2d_color styled = s2d_style_of_glyph(&label->layout, glyph)->color;
    return own && own->is_set ? own->color : s2d_is_color_set(styled) ? styled : label->color;
}

/* A function of the time and the grapheme, so that marks and outlines stay with their letters. */
static s2d_vec2 sway_of(const s2d_label *label, const s2d_span_style *style, const s2d_placed_glyph *glyph) {
    enum { GRAPHEMES_IN_A_WAVE = 10, SHAKES_IN_A_SECOND = 20 };
    const double turns =
        fmod(label->seconds, 1) - (double)(glyph->grapheme % GRAPHEMES_IN_A_WAVE) / GRAPHEMES_IN_A_WAVE;
    /* It jumps between the times of a game's frames, where a rounding would decide. */
    const double jump[] = {floor(label->seconds * SHAKES_IN_A_SECOND + 0.39), glyph->grapheme};
    const uint64_t chance = s2d_hash_bytes(jump, sizeof jump) * 0x9E3779B97F4A7C15U;
    const s2d_vec2 shake = {(float)(chance >> 56) / 127.5F - 1, (float)(chance >> 48 & 255) / 127.5F - 1};
    return (s2d_vec2){style->shake * shake.x,
                      style->shake * shake.y + style->wave * s2d_sine_cosine_of((float)turns * 360).sine};
}

/* One glyph in one layer. */
typedef struct stamp {
    s2d_font *font;
    const s2d_span_style *style;
    s2d_vec2 origin;
    float baseline;
    float spread;
    float second_strike; /* how far to the right it is drawn again, or 0 */
    bool silhouette;
} stamp;

/* The quads serve for as long as each of their sizes keeps its images. */
static void follow_pixel_scale(painter *brush, float size) {
    s2d_mesh *mesh = brush->geometry->mesh;
    if (brush->pixel_scale == 0) {
        brush->pixel_scale = s2d_geometry_get_pixel_scale(brush->geometry);
        mesh->most_scaling = INFINITY;
        mesh->has_glyphs = true;
    }
    const s2d_scale_range same = s2d_scales_of_resolution(size, brush->pixel_scale);
    mesh->least_scaling = s2d_max(mesh->least_scaling, same.least / brush->pixel_scale);
    mesh->most_scaling = s2d_min(mesh->most_scaling, same.most / brush->pixel_scale);
}

static bool paint_image(painter *brush, const stamp *at, uint32_t id, s2d_color ink) {
    const float size = at->style->size;
    if (brush->key.font != at->font || brush->key_size != size || brush->key_spread != at->spread) {
        if (!s2d_has_fixed_texels(at->font) || at->font->is_distance_field) {
            follow_pixel_scale(brush, size);
        }
        brush->key =
            s2d_make_glyph_key(at->font, &(s2d_glyph_style){size, brush->pixel_scale, at->spread, at->silhouette});
        brush->key_size = size;
        brush->key_spread = at->spread;
    }
    brush->key.glyph = id;
    const s2d_glyph_image *image = s2d_glyph_cache_get(&brush->key);
    if (!image) {
        return false;
    }
    const float scale = size / at->font->units_per_em;
    s2d_rect box = {image->box.x * scale + at->origin.x, image->box.y * scale + at->origin.y, image->box.w * scale,
                    image->box.h * scale};
    bool painted = true;
    for (int strikes = at->second_strike > 0 ? 2 : 1; image->frame && painted && strikes > 0; strikes--) {
        painted = at->style->italic ? s2d_geometry_add_transformed_frame(
                                          brush->geometry, image->frame, box,
                                          &(s2d_affine){1, 0, S2D_SLANT, 1, -S2D_SLANT * at->baseline, 0}, ink)
                                    : s2d_geometry_add_frame(brush->geometry, image->frame, box, ink);
        box.x += at->second_strike;
    }
    return painted;
}

static bool has_layers(const s2d_placed_glyph *glyph) {
    return glyph->font->has_colors && glyph->font->type->layer(glyph->font, glyph->id, 0, &(s2d_glyph_layer){0});
}

/* They keep their own colours, and take the text's alpha. */
static bool paint_color_layers(painter *brush, const stamp *at, uint32_t id, s2d_color color) {
    bool painted = true;
    s2d_glyph_layer part;
    for (uint32_t i = 0; painted && at->font->type->layer(at->font, id, i, &part); i++) {
        const s2d_color own = at->silhouette || part.in_text_color ? s2d_rgb(color.r, color.g, color.b) : part.color;
        /* A translucent layer shows those below it. */
        s2d_color ink =
            s2d_knock_out(brush->geometry, (s2d_color){own.r, own.g, own.b, own.a == UINT8_MAX ? color.a : UINT8_MAX});
        ink.a = (uint8_t)(own.a == UINT8_MAX ? ink.a : own.a * color.a / UINT8_MAX);
        painted = paint_image(brush, at, part.glyph, ink);
    }
    return painted;
}

static bool paint_glyph(painter *brush, const layer *pass, const s2d_placed_glyph *glyph, const s2d_span_style *style) {
    s2d_font *font = glyph->font;
    s2d_color color = pass->flat_color ? *pass->flat_color : letter_color(brush->label, glyph);
    s2d_vec2 origin = {glyph->x + glyph->offset.x,
                       s2d_layout_baseline(&brush->label->layout, glyph->line) + glyph->offset.y};
    if (style->wave + style->shake > 0) {
        const s2d_vec2 sway = sway_of(brush->label, style, glyph);
        origin = (s2d_vec2){origin.x + sway.x, origin.y + sway.y};
    }
    origin = s2d_is_pixel_font(font) ? (s2d_vec2){roundf(origin.x), roundf(origin.y)} : origin;
    origin = (s2d_vec2){origin.x + pass->offset.x + brush->snap.x, origin.y + pass->offset.y + brush->snap.y};
    if (style->picture) {
        return pass->flat_color ||
               s2d_geometry_add_frame(brush->geometry, style->picture,
                                      s2d_rect_of_box(moved(s2d_picture_box(style), origin.x, origin.y)),
                                      s2d_knock_out(brush->geometry, (s2d_color){255, 255, 255, color.a}));
    }
    stamp at = {font, style, origin, origin.y - glyph->offset.y, pass->spread, .silhouette = pass->flat_color != NULL};
    if (has_layers(glyph)) {
        return paint_color_layers(brush, &at, glyph->id, color);
    }
    if (font->has_colors && font->type->is_picture(font, glyph->id)) {
        color = pass->flat_color ? color : (s2d_color){255, 255, 255, color.a};
    } else if (s2d_needs_thickening(style, font)) {
        /* Bold grows an outline font's glyph all round, and draws a glyph of fixed texels a second time. */
        const float growth = s2d_bold_growth(font, style->size);
        at.second_strike = s2d_has_fixed_texels(font) ? growth : 0;
        at.spread += (growth - at.second_strike) / 2;
        at.origin.x += (growth - at.second_strike) / 2;
    }
    return paint_image(brush, &at, glyph->id, s2d_knock_out(brush->geometry, color));
}

/* A glyph's stretch of a line whose top is `height` ems above the baseline. */
static bool paint_line(const painter *brush, const layer *pass, const s2d_placed_glyph *glyph, float height) {
    const s2d_text_layout *layout = &brush->label->layout;
    const float size = s2d_style_of_glyph(layout, glyph)->size;
    const bool whole = s2d_uses_whole_units(size);
    const float thickness = whole ? roundf(size / 16) : size / 16;
    const float rise = whole ? roundf(size * height) : size * height;
    const float top = s2d_layout_baseline(layout, glyph->line) + rise;
    const s2d_box box =
        moved(s2d_box_grown((s2d_box){glyph->x, top - thickness, glyph->x + glyph->advance, top}, pass->spread),
              pass->offset.x + brush->snap.x, pass->offset.y + brush->snap.y);
    if (glyph->advance <= 0 || !s2d_box_overlaps(box, brush->visible)) {
        return true;
    }
    const s2d_color color = pass->flat_color ? *pass->flat_color : letter_color(brush->label, glyph);
    s2d_texture *white = s2d_white_texture(brush->label->assets);
    return white && s2d_geometry_add_frame(brush->geometry, &white->frame, s2d_rect_of_box(box),
                                           s2d_knock_out(brush->geometry, color));
}

static bool paint_layer(painter *brush, layer pass) {
    const s2d_label *label = brush->label;
    const s2d_box wanted = s2d_box_grown(moved(brush->visible, -pass.offset.x, -pass.offset.y), ink_margin(label));
    s2d_glyph_walk walk = s2d_walk_glyphs(&label->layout, wanted);
    brush->key.font = NULL;
    const bool fits_across = wanted.x0 <= label->layout.metrics.ink.x &&
                             label->layout.metrics.ink.x + label->layout.metrics.ink.w <= wanted.x1;
    for (const s2d_placed_glyph *glyph = s2d_next_glyph(&walk); glyph; glyph = s2d_next_glyph(&walk)) {
        if (glyph->grapheme >= label->revealed) {
            continue;
        }
        const bool shows =
            !glyph->blank && (fits_across || s2d_box_overlaps(wanted, s2d_layout_glyph_ink(&label->layout, glyph)));
        const s2d_span_style *style = s2d_style_of_glyph(&label->layout, glyph);
        if ((shows && !paint_glyph(brush, &pass, glyph, style)) ||
            (style->underline && !paint_line(brush, &pass, glyph, -0.08F)) ||
            (style->strikeout && !paint_line(brush, &pass, glyph, 0.32F))) {
            return false;
        }
    }
    return true;
}

/* Over the glyphs that may show in some layer. */
static s2d_glyph_walk walk_near_view(const painter *brush) {
    const s2d_label *label = brush->label;
    const s2d_box shadowing = moved(brush->visible, -label->shadow_offset.x, -label->shadow_offset.y);
    return s2d_walk_glyphs(&label->layout, s2d_box_grown(s2d_box_union(brush->visible, shadowing), ink_margin(label)));
}

/* As joined letters do, and marks, and the layers of an emoji. */
static bool has_overlapping_letters(const painter *brush) {
    const s2d_text_layout *layout = &brush->label->layout;
    s2d_glyph_walk walk = walk_near_view(brush);
    uint32_t last_line = 0;
    s2d_box line = S2D_EMPTY_BOX;
    s2d_box earlier_lines = S2D_EMPTY_BOX;
    for (const s2d_placed_glyph *glyph = s2d_next_glyph(&walk); glyph; glyph = s2d_next_glyph(&walk)) {
        if (glyph->line != last_line) {
            last_line = glyph->line;
            earlier_lines = s2d_box_union(earlier_lines, line);
            line = S2D_EMPTY_BOX;
        }
        const s2d_box ink = glyph->blank ? S2D_EMPTY_BOX : s2d_layout_glyph_ink(layout, glyph);
        if (s2d_box_overlaps(ink, line) || s2d_box_overlaps(ink, earlier_lines) || has_layers(glyph)) {
            return true;
        }
        line = s2d_box_union(line, ink);
    }
    return false;
}

static bool has_translucent_letter(const painter *brush) {
    s2d_glyph_walk walk = walk_near_view(brush);
    const s2d_placed_glyph *glyph = s2d_next_glyph(&walk);
    while (glyph && letter_color(brush->label, glyph).a == UINT8_MAX) {
        glyph = s2d_next_glyph(&walk);
    }
    return glyph != NULL;
}

static bool needs_isolating(const painter *brush) {
    const s2d_label *label = brush->label;
    const bool outlined = shown_outline(label) > 0;
    const bool shadowed = label->shadow_color.a > 0;
    const bool see_through = s2d_shows_through(brush->geometry) || label->color.a < UINT8_MAX ||
                             (outlined && label->outline_color.a < UINT8_MAX) ||
                             ((label->byte_colors || label->spans.count > 0) && has_translucent_letter(brush));
    if (see_through && (outlined || shadowed)) {
        return true;
    }
    return (see_through || (shadowed && label->shadow_color.a < UINT8_MAX)) &&
           (outlined || label->layout.summary.bold || label->layout.summary.sway > 0 || label->layout.summary.lined ||
            has_overlapping_letters(brush));
}

void s2d_label_emit(s2d_node node, void *data, s2d_geometry *geometry) {
    const s2d_label *label = data;
    painter brush = {
        .label = label, .geometry = geometry, .visible = S2D_ENDLESS_BOX, .snap = pixel_snap_of(node, label)};
    if (label->layout.glyphs.count > MOST_GLYPHS_UNCULLED) {
        brush.visible = s2d_box_of_rect(s2d_geometry_get_visible_rect(geometry));
    }
    geometry->composited = true;
    if (needs_isolating(&brush)) {
        s2d_isolate(geometry);
    }
    const float outline = shown_outline(label);
    const bool painted =
        (label->shadow_color.a == 0 ||
         paint_layer(&brush, (layer){label->shadow_offset, outline, &label->shadow_color})) &&
        (outline == 0 || paint_layer(&brush, (layer){.spread = outline, .flat_color = &label->outline_color})) &&
        paint_layer(&brush, (layer){0});
    if (!painted) {
        /* Adding a NULL frame fails the draw, and keeps the error that is already set. */
        s2d_geometry_add_frame(geometry, NULL, (s2d_rect){0}, label->color);
    }
}
