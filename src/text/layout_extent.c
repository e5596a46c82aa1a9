/* Where the lines and the ink of a layout lie. */
#include "base/search.h"
#include "text/layout.h"

s2d_box s2d_layout_glyph_ink(const s2d_text_layout *layout, const s2d_placed_glyph *glyph) {
    const s2d_span_style *style = s2d_style_of_glyph(layout, glyph);
    if (style->picture) {
        const s2d_box box = s2d_picture_box(style);
        const float baseline = s2d_layout_baseline(layout, glyph->line);
        return (s2d_box){glyph->x, baseline + box.y0, glyph->x + box.x1, baseline + box.y1};
    }
    const s2d_box ink = glyph->blank ? S2D_EMPTY_BOX : glyph->font->type->ink(glyph->font, glyph->id);
    if (!(ink.x0 < ink.x1 && ink.y0 < ink.y1)) {
        return S2D_EMPTY_BOX;
    }
    const float scale = style->size / glyph->font->units_per_em;
    const float x = glyph->x + glyph->offset.x;
    const float y = s2d_layout_baseline(layout, glyph->line) + glyph->offset.y;
    s2d_box box = {x + ink.x0 * scale, y + ink.y0 * scale, x + ink.x1 * scale, y + ink.y1 * scale};
    if (s2d_needs_thickening(style, glyph->font)) {
        const float growth = s2d_bold_growth(glyph->font, style->size);
        const float rise = s2d_has_fixed_texels(glyph->font) ? 0 : growth / 2;
        box = (s2d_box){box.x0, box.y0 - rise, box.x1 + growth, box.y1 + rise};
    }
    if (style->italic) {
        box.x0 += (box.y0 - y + glyph->offset.y) * S2D_SLANT;
        box.x1 += (box.y1 - y + glyph->offset.y) * S2D_SLANT;
    }
    return box;
}

float s2d_box_width(const s2d_text_style *style, float longest) {
    return style->width == 0 || (style->shrink_to_fit && longest < style->width) ? longest : style->width;
}

float s2d_indent_share(const s2d_placed_line *line, s2d_text_align align) {
    const bool at_start = align == S2D_TEXT_ALIGN_START || align == S2D_TEXT_ALIGN_JUSTIFY;
    const bool at_right =
        align == S2D_TEXT_ALIGN_RIGHT || (line->right_to_left ? at_start : align == S2D_TEXT_ALIGN_END);
    return align == S2D_TEXT_ALIGN_CENTER ? 0.5F : at_right ? 1 : 0;
}

static void place_line(s2d_text_layout *layout, size_t index, size_t first_glyph, s2d_text_align align,
                       s2d_text_extent *extent) {
    s2d_placed_line *line = &layout->lines.items[index];
    const float share = s2d_indent_share(line, align);
    line->x = share * (layout->metrics.size.x - line->width);
    line->x = align == S2D_TEXT_ALIGN_CENTER && s2d_uses_whole_units(layout->plain.size) ? floorf(line->x) : line->x;
    extent->indented |= share > 0;
    extent->longest = s2d_max(extent->longest, line->width);
    const float baseline = s2d_layout_baseline(layout, (uint32_t)index);
    double pen = 0;
    if (first_glyph > line->first_glyph) {
        const s2d_text_checkpoint *known = &layout->checkpoints.items[first_glyph / S2D_CHECKPOINT_GLYPHS - 1];
        pen = known->pen;
        extent->ink = known->ink;
        extent->reach = known->reach;
    }
    for (size_t i = first_glyph, end = s2d_end_of_line(layout, index); i < end; i++) {
        s2d_placed_glyph *glyph = &layout->glyphs.items[i];
        if (i % S2D_CHECKPOINT_GLYPHS == 0 && i > 0) {
            layout->checkpoints.items[i / S2D_CHECKPOINT_GLYPHS - 1] =
                (s2d_text_checkpoint){pen, extent->ink, extent->reach};
        }
        pen += glyph->advance;
        glyph->x += line->x;
        const s2d_box ink = s2d_layout_glyph_ink(layout, glyph);
        glyph->blank = ink.x0 > ink.x1;
        extent->ink = s2d_box_union(extent->ink, ink);
        /* A step back leaves the pens unsorted, and so not to be searched. */
        const s2d_box advance =
            glyph->advance < 0 ? (s2d_box){-INFINITY, 0, INFINITY, 0} : (s2d_box){0, 0, glyph->advance, 0};
        extent->reach =
            s2d_box_union(s2d_box_union(extent->reach, advance),
                          (s2d_box){ink.x0 - glyph->x, ink.y0 - baseline, ink.x1 - glyph->x, ink.y1 - baseline});
    }
    line->so_far = *extent;
}

static void add_to_summary(s2d_style_summary *summary, const s2d_span_style *style) {
    summary->largest_size = s2d_max(summary->largest_size, style->size);
    summary->sway = s2d_max(summary->sway, style->wave + style->shake);
    summary->italic |= style->italic;
    summary->bold |= style->bold || style->weight >= S2D_LEAST_BOLD_WEIGHT;
    summary->lined |= style->underline || style->strikeout;
}

static void make_room_for_spans(s2d_text_layout *layout, size_t first_line) {
    for (size_t i = 0; i < layout->styles.count; i++) {
        add_to_summary(&layout->summary, &layout->styles.items[i]);
    }
    for (size_t index = first_line; index < layout->lines.count; index++) {
        s2d_placed_line *line = &layout->lines.items[index];
        for (size_t i = line->first_glyph; i < s2d_end_of_line(layout, index); i++) {
            const s2d_span_style *style = s2d_style_of_glyph(layout, &layout->glyphs.items[i]);
            line->above = s2d_max(line->above, style->above);
            line->below = s2d_max(line->below, style->below);
        }
        line->drop = index > 0 ? line[-1].drop + line[-1].below + line->above : 0;
    }
}

void s2d_align_and_measure(s2d_text_layout *layout, const s2d_text_style *style, size_t first_line,
                           size_t first_glyph) {
    const s2d_font_metrics font = s2d_font_get_metrics(style->font, style->size);
    s2d_text_metrics *metrics = &layout->metrics;
    layout->summary = (s2d_style_summary){0};
    add_to_summary(&layout->summary, &layout->plain);
    if (layout->styles.count > 0) {
        make_room_for_spans(layout, first_line);
    }
    const s2d_placed_line *first = layout->lines.items, *last = first + layout->lines.count - 1;
    layout->line_height = font.line_height;
    layout->line_step = s2d_max(font.line_height + style->line_spacing, 0);

    s2d_text_extent extent =
        first_line > 0 ? layout->lines.items[first_line - 1].so_far : (s2d_text_extent){.ink = S2D_EMPTY_BOX};
    float longest = extent.longest;
    for (size_t i = first_line; i < layout->lines.count; i++) {
        longest = s2d_max(longest, layout->lines.items[i].width);
    }
    layout->checkpoints.count = layout->glyphs.count / S2D_CHECKPOINT_GLYPHS;
    metrics->lines = layout->lines.count;
    metrics->size =
        (s2d_vec2){s2d_box_width(style, longest), font.line_height + (float)(metrics->lines - 1) * layout->line_step};
    metrics->size.y += first->above + last->drop + last->below;
    metrics->baseline = 0;
    for (size_t i = first_line; i < layout->lines.count; i++) {
        place_line(layout, i, i == first_line ? first_glyph : layout->lines.items[i].first_glyph, style->align,
                   &extent);
    }
    metrics->baseline = metrics->size.y - font.ascent - first->above;
    extent.ink.y0 += metrics->baseline;
    extent.ink.y1 += metrics->baseline;
    metrics->ink = s2d_rect_of_box(extent.ink);
}

s2d_glyph_walk s2d_walk_glyphs(const s2d_text_layout *layout, s2d_box box) {
    const s2d_box reach = layout->lines.items[layout->lines.count - 1].so_far.reach;
    s2d_glyph_walk walk = {layout,
                           .pens = {box.x0 - reach.x1, box.y0 - reach.y1, box.x1 - reach.x0, box.y1 - reach.y0}};
    S2D_LOWER_BOUND(walk.line, layout->lines.count, s2d_layout_baseline(layout, (uint32_t)middle) > walk.pens.y1);
    S2D_LOWER_BOUND(walk.end_line, layout->lines.count, s2d_layout_baseline(layout, (uint32_t)middle) > walk.pens.y0);
    return walk;
}

bool s2d_walk_to_next_line(s2d_glyph_walk *walk) {
    const s2d_placed_glyph *glyphs = walk->layout->glyphs.items;
    for (; walk->glyph >= walk->end_glyph && walk->line < walk->end_line; walk->line++) {
        const size_t end = s2d_end_of_line(walk->layout, walk->line);
        walk->glyph = walk->layout->lines.items[walk->line].first_glyph;
        S2D_LOWER_BOUND(walk->glyph, end, glyphs[middle].x < walk->pens.x0);
        walk->end_glyph = walk->glyph;
        S2D_LOWER_BOUND(walk->end_glyph, end, glyphs[middle].x <= walk->pens.x1);
    }
    return walk->glyph < walk->end_glyph;
}
