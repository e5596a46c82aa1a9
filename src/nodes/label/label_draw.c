/* A label's bounds and quads: all shadows, then all outlines, then all letters, so that no outline covers a letter. */
#include "nodes/label/label.h"

#include "assets/texture.h"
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

static bool is_lined(const s2d_label *label) {
    return label->style.underline || label->style.strikeout;
}

/* How far from its ink a glyph may be drawn. */
static float ink_margin(const s2d_label *label) {
    const float most_snap = s2d_uses_whole_units(label->layout.size) ? 0.5F : 0;
    const float lines = is_lined(label) ? label->layout.size / 2 : 0;
    return (shown_outline(label) + s2d_glyph_image_margin(label->layout.size)) * (1 + label->layout.slant) + lines +
           most_snap;
}

s2d_rect s2d_label_bounds(s2d_node node, const void *data) {
    (void)node;
    const s2d_label *label = data;
    const s2d_text_metrics *metrics = &label->layout.metrics;
    s2d_box bounds = {0, 0, metrics->size.x, metrics->size.y};
    if (metrics->ink.w > 0 || is_lined(label)) {
        const s2d_box ink = s2d_box_of_rect(metrics->ink);
        const s2d_box letters = s2d_box_grown(is_lined(label) ? s2d_box_union(ink, bounds) : ink, ink_margin(label));
        const s2d_vec2 shadow = label->shadow_color.a > 0 ? label->shadow_offset : (s2d_vec2){0, 0};
        bounds = s2d_box_union(bounds, s2d_box_union(letters, moved(letters, shadow.x, shadow.y)));
    }
    return s2d_rect_of_box(bounds);
}

/* The centre of an odd-sized box lies between pixels, where text would blur. So the glyphs shift by up to half a unit,
 * to lie a whole number of units from the node's position. */
static s2d_vec2 pixel_snap_of(s2d_node node, const s2d_label *label) {
    if (!s2d_uses_whole_units(label->layout.size) || s2d_node_get_ignore_anchor(node)) {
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
    return own && own->is_set ? own->color : label->color;
}

static bool has_same_images(s2d_node node, const s2d_metric *emitted, const s2d_metric *now) {
    const float size = ((const s2d_label *)s2d_data_of(node.scene, node.index))->layout.size;
    return s2d_glyph_resolution(size, sqrtf(s2d_max((float)emitted->xx, (float)emitted->yy))) ==
           s2d_glyph_resolution(size, sqrtf(s2d_max((float)now->xx, (float)now->yy)));
}

static bool paint_glyph(painter *brush, const layer *pass, const s2d_placed_glyph *glyph) {
    const s2d_text_layout *layout = &brush->label->layout;
    const s2d_color color = pass->flat_color ? *pass->flat_color : letter_color(brush->label, glyph);
    if (brush->pixel_scale == 0 && !s2d_has_fixed_texels(glyph->font)) {
        brush->pixel_scale = s2d_geometry_get_pixel_scale(brush->geometry);
        brush->geometry->mesh->serves = has_same_images;
        brush->geometry->mesh->may_lag = true;
    }
    /* Bold grows an outline font's glyph all round, and draws a glyph of fixed texels a second time. */
    const float growth = layout->bold ? s2d_bold_growth(glyph->font, layout->size) : 0;
    const bool twice = layout->bold && s2d_has_fixed_texels(glyph->font);
    const float spread = twice ? 0 : growth / 2;
    if (brush->key.font != glyph->font) {
        const s2d_glyph_style style = {layout->size, brush->pixel_scale, pass->spread + spread,
                                       pass->flat_color != NULL};
        brush->key = s2d_make_glyph_key(glyph->font, &style);
    }
    brush->key.glyph = glyph->id;
    const s2d_glyph_image *cached = s2d_glyph_cache_get(&brush->key);
    if (!cached) {
        return false;
    }
    const float scale = layout->size / glyph->font->units_per_em;
    const s2d_rect box = cached->box;
    s2d_glyph_image image = {cached->frame, {box.x * scale, box.y * scale, box.w * scale, box.h * scale}};
    s2d_vec2 origin = {glyph->x + glyph->offset.x, s2d_layout_baseline(layout, glyph->line) + glyph->offset.y};
    origin = s2d_is_pixel_font(glyph->font) ? (s2d_vec2){roundf(origin.x), roundf(origin.y)} : origin;
    image.box.x += origin.x + pass->offset.x + brush->snap.x + spread;
    image.box.y += origin.y + pass->offset.y + brush->snap.y;
    const float baseline = origin.y - glyph->offset.y + pass->offset.y + brush->snap.y;
    const s2d_affine shear = {1, 0, layout->slant, 1, -layout->slant * baseline, 0};
    bool painted = true;
    for (int strikes = twice ? 2 : 1; image.frame && painted && strikes > 0; strikes--) {
        const s2d_color ink = s2d_knock_out(brush->geometry, color);
        painted = layout->slant == 0
                      ? s2d_geometry_add_frame(brush->geometry, image.frame, image.box, ink)
                      : s2d_geometry_add_transformed_frame(brush->geometry, image.frame, image.box, &shear, ink);
        image.box.x += growth;
    }
    return painted;
}

/* A glyph's stretch of a line whose top is `height` ems above the baseline. */
static bool paint_line(const painter *brush, const layer *pass, const s2d_placed_glyph *glyph, float height) {
    const s2d_text_layout *layout = &brush->label->layout;
    const bool whole = s2d_uses_whole_units(layout->size);
    const float thickness = whole ? roundf(layout->size / 16) : layout->size / 16;
    const float rise = whole ? roundf(layout->size * height) : layout->size * height;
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
        if ((shows && !paint_glyph(brush, &pass, glyph)) ||
            (label->style.underline && !paint_line(brush, &pass, glyph, -0.08F)) ||
            (label->style.strikeout && !paint_line(brush, &pass, glyph, 0.32F))) {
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

/* As joined letters do, and marks. */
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
        if (s2d_box_overlaps(ink, line) || s2d_box_overlaps(ink, earlier_lines)) {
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
                             (label->byte_colors && has_translucent_letter(brush));
    if (see_through && (outlined || shadowed)) {
        return true;
    }
    return (see_through || (shadowed && label->shadow_color.a < UINT8_MAX)) &&
           (outlined || label->style.bold || is_lined(label) || has_overlapping_letters(brush));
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
