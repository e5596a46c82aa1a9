/* At a change of direction, one caret could be drawn at two positions, and one position could mean two carets. The
 * cluster with the lower bidi level decides, and at a line's ends the paragraph's direction does. So each caret has
 * exactly one position. */
#include "text/caret.h"

#include "base/search.h"

#include <math.h>

/* A line without its ellipsis. */
typedef struct row {
    const s2d_placed_line *line;
    const s2d_placed_glyph *glyphs;
    size_t count;
    float left, right;
    bool right_to_left;
} row;

/* Glyphs that stand for the graphemes from `start` to `end`: more than one in a ligature. */
typedef struct cluster {
    uint32_t start, end;
    float left, right;
    uint8_t level;
} cluster;

uint32_t s2d_caret_of_byte(const s2d_text_layout *layout, size_t byte) {
    size_t low = 1;
    S2D_LOWER_BOUND(low, layout->grapheme_bytes.count, layout->grapheme_bytes.items[middle] <= byte);
    return (uint32_t)(layout->grapheme_bytes.count > 0 ? low - 1 : byte);
}

size_t s2d_byte_of_caret(const s2d_text_layout *layout, uint32_t caret) {
    return layout->grapheme_bytes.count > 0 ? layout->grapheme_bytes.items[caret] : caret;
}

static size_t line_of_caret(const s2d_text_layout *layout, uint32_t caret) {
    size_t low = 1;
    S2D_LOWER_BOUND(low, layout->lines.count, layout->lines.items[middle].first_grapheme <= caret);
    return low - 1;
}

static row row_of(const s2d_text_layout *layout, size_t index) {
    const s2d_placed_line *line = &layout->lines.items[index];
    size_t start = line->first_glyph;
    size_t end = index + 1 < layout->lines.count ? line[1].first_glyph : layout->glyphs.count;
    while (start < end && layout->glyphs.items[start].grapheme >= line->shown_end) {
        start++;
    }
    while (start < end && layout->glyphs.items[end - 1].grapheme >= line->shown_end) {
        end--;
    }
    if (start == end) {
        const float x = line->x + (line->right_to_left ? line->width : 0);
        return (row){.line = line, .left = x, .right = x, .right_to_left = line->right_to_left};
    }
    const s2d_placed_glyph *first = &layout->glyphs.items[start];
    const s2d_placed_glyph *last = &layout->glyphs.items[end - 1];
    /* Without the unicode component, even a right-to-left paragraph is set from the left, at level 0. */
    return (row){line, first, end - start, first->x, last->x + last->advance, line->right_to_left && first->level > 0};
}

static cluster cluster_holding(const row *on, uint32_t grapheme) {
    cluster found = {on->line->first_grapheme, on->line->shown_end, INFINITY, -INFINITY, on->right_to_left};
    for (size_t i = 0; i < on->count; i++) {
        const uint32_t start = on->glyphs[i].grapheme;
        found.start = start <= grapheme && start > found.start ? start : found.start;
        found.end = start > grapheme && start < found.end ? start : found.end;
    }
    for (size_t i = 0; i < on->count; i++) {
        const s2d_placed_glyph *glyph = &on->glyphs[i];
        if (glyph->grapheme == found.start) {
            found.left = isinf(found.left) ? glyph->x : found.left;
            found.right = glyph->x + glyph->advance;
            found.level = glyph->level;
        }
    }
    if (isinf(found.left)) { /* the shaper dropped something invisible that starts the line */
        found.left = found.right = on->right_to_left ? on->right : on->left;
    }
    return found;
}

static float x_in_cluster(cluster in, uint32_t caret) {
    const float along = (in.right - in.left) * (float)(caret - in.start) / (float)(in.end - in.start);
    return in.level & 1 ? in.right - along : in.left + along;
}

static float x_of_caret(const s2d_text_layout *layout, const row *on, uint32_t caret) {
    const s2d_placed_line *line = on->line;
    if (caret >= line->shown_end) {
        const uint32_t spaces = (caret < line->spaces_end ? caret : line->spaces_end) - line->shown_end;
        const float past = (float)spaces * s2d_max(line->space_advance, 0);
        return on->right_to_left ? s2d_max(on->left - past, s2d_min(on->left, 0))
                                 : s2d_min(on->right + past, s2d_max(on->right, layout->metrics.size.x));
    }
    if (caret == line->first_grapheme) {
        return on->right_to_left ? on->right : on->left;
    }
    const cluster before = cluster_holding(on, caret - 1);
    const cluster after = cluster_holding(on, caret);
    return x_in_cluster(before.level < after.level ? before : after, caret);
}

static float bottom_of_line(const s2d_text_layout *layout, size_t index) {
    const s2d_placed_line *line = &layout->lines.items[index], *last = &layout->lines.items[layout->lines.count - 1];
    return (float)(last - line) * layout->line_step + ((last->drop + last->below) - (line->drop + line->below));
}

static float height_of_line(const s2d_text_layout *layout, size_t index) {
    return layout->line_height + layout->lines.items[index].above + layout->lines.items[index].below;
}

s2d_rect s2d_caret_rect(const s2d_text_layout *layout, uint32_t caret) {
    const size_t index = line_of_caret(layout, caret);
    const row on = row_of(layout, index);

    return (s2d_rect){x_of_caret(layout, &on, caret), bottom_of_line(layout, index), 0, height_of_line(layout, index)};
}

static size_t line_at(const s2d_text_layout *layout, float y) {
    const float half_gap = (layout->line_step - layout->line_height) / 2;
    size_t index = 0;
    S2D_LOWER_BOUND(index, layout->lines.count - 1, bottom_of_line(layout, middle) - half_gap >= y);
    return layout->line_step > 0 || layout->styles.count > 0 ? index : 0;
}

const s2d_placed_glyph *s2d_glyph_at(const s2d_text_layout *layout, s2d_vec2 point) {
    const size_t index = line_at(layout, point.y);
    const float rise = point.y - bottom_of_line(layout, index);
    const size_t end = rise >= 0 && rise <= height_of_line(layout, index) ? s2d_end_of_line(layout, index) : 0;
    for (size_t i = layout->lines.items[index].first_glyph; i < end; i++) {
        const s2d_placed_glyph *glyph = &layout->glyphs.items[i];
        if (point.x >= glyph->x && point.x < glyph->x + glyph->advance) {
            return glyph;
        }
    }
    return NULL;
}

static uint32_t caret_at_side(cluster of, bool right) {
    return right != (of.level & 1) ? of.end : of.start;
}

static uint32_t caret_at_line_side(const row *on, bool right) {
    return right != on->right_to_left ? on->line->shown_end : on->line->first_grapheme;
}

/* The caret at one side of the cluster that a glyph is in. */
static uint32_t caret_beside(const row *on, size_t glyph, cluster own, bool right) {
    for (size_t i = glyph; i < on->count; i = right ? i + 1 : i - 1) {
        if (on->glyphs[i].grapheme != own.start) {
            const cluster other = cluster_holding(on, on->glyphs[i].grapheme);
            return other.level < own.level ? caret_at_side(other, !right) : caret_at_side(own, right);
        }
    }
    return caret_at_line_side(on, right);
}

static uint32_t caret_among_glyphs(const row *on, float x) {
    size_t glyph = 0;
    while (glyph + 1 < on->count && on->glyphs[glyph + 1].x <= x) {
        glyph++;
    }
    const cluster own = cluster_holding(on, on->glyphs[glyph].grapheme);
    const uint32_t parts = own.end - own.start;
    const float share = own.right > own.left ? s2d_clamp((x - own.left) / (own.right - own.left), 0, 1) : 0;
    const uint32_t part = (uint32_t)roundf(share * (float)parts);
    if (part == 0 || part >= parts) {
        return caret_beside(on, glyph, own, part > 0);
    }
    return own.level & 1 ? own.end - part : own.start + part;
}

/* For an `x` that is `past` the line's last glyph. Carets there are clamped to the box, so distances are compared. */
static uint32_t caret_among_spaces(const s2d_text_layout *layout, const row *on, float x, float past) {
    const s2d_placed_line *line = on->line;
    const float spaces = line->space_advance > 0 ? past / line->space_advance : 0;
    const uint32_t count = line->spaces_end - line->shown_end;
    if (spaces >= (float)count) {
        return line->spaces_end;
    }
    const uint32_t caret = line->shown_end + (uint32_t)spaces;
    return fabsf(x_of_caret(layout, on, caret + 1) - x) < fabsf(x_of_caret(layout, on, caret) - x) ? caret + 1 : caret;
}

static uint32_t caret_on_row(const s2d_text_layout *layout, const row *on, float x) {
    const float past = on->right_to_left ? on->left - x : x - on->right;
    if (past >= 0) {
        return caret_among_spaces(layout, on, x, past);
    }
    return on->count > 0 && x > on->left && x < on->right ? caret_among_glyphs(on, x) : on->line->first_grapheme;
}

/* The caret where a line wraps is drawn on the next line. This is the nearest one that stays on this line. */
static uint32_t caret_before_wrap(const row *on, uint32_t wrap) {
    if (wrap > on->line->shown_end || on->count == 0) {
        return wrap > on->line->first_grapheme ? wrap - 1 : wrap;
    }
    const size_t outermost = on->right_to_left ? 0 : on->count - 1;
    const cluster own = cluster_holding(on, on->glyphs[outermost].grapheme);
    return own.level == on->right_to_left ? wrap - 1 : caret_beside(on, outermost, own, on->right_to_left);
}

uint32_t s2d_nearest_caret(const s2d_text_layout *layout, s2d_vec2 point) {
    const size_t index = line_at(layout, point.y);
    const row on = row_of(layout, index);
    const uint32_t caret = caret_on_row(layout, &on, point.x);
    const bool wraps = index + 1 < layout->lines.count && caret >= on.line[1].first_grapheme;
    return wraps ? caret_before_wrap(&on, caret) : caret;
}
