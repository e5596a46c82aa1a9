#include "text/colr_painting.h"

#include "base/search.h"
#include "base/wide_affine.h"
#include "text/text_store.h"

enum {
    LONGEST_SIDE = 512,
    MOST_STOPS = 256,
    MOST_GROUPS = 16,
    MOST_WORK = 1 << 25 /* texels, which is many times what a flag with a coat of arms takes */
};

/* Premultiplied, from 0 to 1. */
typedef struct rgba {
    float at[4];
} rgba;

typedef struct stop {
    float offset;
    rgba color;
} stop;

typedef struct canvas {
    const s2d_colr_font *font;
    const s2d_allocator *allocator;
    const s2d_coverage *picture;
    rgba *groups[MOST_GROUPS];
    s2d_coverage clips[S2D_COLR_DEPTH]; /* whose units are the picture's texels */
    size_t group_count, clip_count, work;
} canvas;

static size_t texel_count(const s2d_coverage *coverage) {
    return (size_t)coverage->width * (size_t)coverage->height;
}

static size_t read_stops(const s2d_colr_font *font, const s2d_colr_brush *brush, stop stops[MOST_STOPS]) {
    size_t count = 0;
    for (; count < brush->stop_count && count < MOST_STOPS; count++) {
        const s2d_colr_stop read = s2d_colr_get_stop(font->colr, brush, count);
        const s2d_color color = font->color(font->font, read.color);
        const float alpha = read.alpha * (float)color.a / 255, scale = alpha / 255;
        size_t place = count;
        for (; place > 0 && stops[place - 1].offset > read.offset; place--) {
            stops[place] = stops[place - 1];
        }
        stops[place] =
            (stop){read.offset, {{(float)color.r * scale, (float)color.g * scale, (float)color.b * scale, alpha}}};
    }
    return count;
}

/* Of the last circle through the point, among those that grow from one to the other. */
static float radial_offset(const s2d_colr_brush *brush, s2d_vec2 point, s2d_vec2 span) {
    const double growth = brush->last - brush->first;
    const double a = (double)span.x * span.x + (double)span.y * span.y - growth * growth;
    const double b = (double)point.x * span.x + (double)point.y * span.y + brush->first * growth;
    const double c = (double)point.x * point.x + (double)point.y * point.y - (double)brush->first * brush->first;
    const double root = a < 0 ? -sqrt(b * b - a * c) : sqrt(b * b - a * c);
    const double later = a == 0 ? c / (2 * b) : (b + root) / a, earlier = a == 0 ? later : (b - root) / a;
    const double offset = brush->first + later * growth >= 0     ? later
                          : brush->first + earlier * growth >= 0 ? earlier
                                                                 : NAN;
    return fabs(offset) < 1e30 ? (float)offset : NAN;
}

/* How far along its gradient a point is, or NaN where it paints nothing. */
static float offset_at(const s2d_colr_brush *brush, s2d_vec2 point) {
    const s2d_vec2 *at = brush->points;
    const s2d_vec2 from = {point.x - at[0].x, point.y - at[0].y}, span = {at[1].x - at[0].x, at[1].y - at[0].y};
    if (brush->shape == S2D_COLR_RADIAL) {
        return radial_offset(brush, from, span);
    }
    if (brush->shape == S2D_COLR_SWEEP) {
        const float degrees = atan2f(from.y, from.x) * 57.29578F;
        return ((degrees < 0 ? degrees + 360 : degrees) - brush->first) / (brush->last - brush->first);
    }
    const s2d_vec2 level = {at[2].x - at[0].x, at[2].y - at[0].y};
    const float length = span.x * level.y - span.y * level.x;
    return length != 0 ? (from.x * level.y - from.y * level.x) / length : NAN;
}

static rgba color_at(const stop *stops, size_t count, s2d_colr_extend extend, float offset) {
    const float first = stops[0].offset, length = stops[count - 1].offset - first;
    if (extend != S2D_COLR_PAD) {
        const float rounds = (offset - first) / length;
        offset = first + length * (extend == S2D_COLR_REPEAT ? rounds - floorf(rounds)
                                                             : fabsf(rounds - 2 * roundf(rounds / 2)));
    }
    size_t next = 0;
    S2D_LOWER_BOUND(next, count, stops[middle].offset <= offset);
    if (next == 0 || next == count) {
        return isnan(offset) ? (rgba){0} : stops[next == 0 ? 0 : count - 1].color;
    }
    const float share = (offset - stops[next - 1].offset) / (stops[next].offset - stops[next - 1].offset);
    rgba color = stops[next - 1].color;
    for (int i = 0; i < 4; i++) {
        color.at[i] += (stops[next].color.at[i] - color.at[i]) * share;
    }
    return color;
}

static float cover_at(const canvas *on, s2d_vec2 centre) {
    float cover = 1;
    for (size_t i = 0; i < on->clip_count && cover > 0; i++) {
        const s2d_coverage *clip = &on->clips[i];
        const float x = centre.x * clip->scale - clip->left, y = clip->top - centre.y * clip->scale;
        const bool is_inside = x >= 0 && y >= 0 && x < (float)clip->width && y < (float)clip->height;
        cover *= is_inside ? (float)clip->alpha[(ptrdiff_t)y * clip->width + (ptrdiff_t)x] / 255 : 0;
    }
    return cover;
}

/* In columns and rows of the picture. */
static s2d_box clipped_area(const canvas *on) {
    const s2d_coverage *picture = on->picture;
    const s2d_box whole = {0, 0, (float)picture->width, (float)picture->height};
    s2d_box area = whole;
    for (size_t i = 0; i < on->clip_count; i++) {
        const s2d_coverage *clip = &on->clips[i];
        const float scale = clip->alpha ? clip->scale : 1, x = clip->left / scale - picture->left,
                    y = picture->top - clip->top / scale;
        area = s2d_box_intersection(area,
                                    (s2d_box){x, y, x + (float)clip->width / scale, y + (float)clip->height / scale});
    }
    return s2d_box_is_empty(area) ? (s2d_box){0, 0, 0, 0} : area;
}

static void fill(canvas *on, const s2d_colr_step *step) {
    const s2d_coverage *picture = on->picture;
    const s2d_box area = clipped_area(on);
    stop stops[MOST_STOPS];
    const size_t count = read_stops(on->font, &step->brush, stops);
    s2d_wide_affine inverse;
    on->work += count * count + (size_t)((area.x1 - area.x0) * (area.y1 - area.y0)) * (on->clip_count + 1);
    if (count == 0 || !s2d_wide_invert(s2d_widen(step->transform), &inverse)) {
        return;
    }
    const s2d_affine to_brush = s2d_narrow(inverse);
    for (int y = (int)area.y0; (float)y < area.y1; y++) {
        for (int x = (int)area.x0; (float)x < area.x1; x++) {
            const s2d_vec2 centre = {picture->left + (float)x + 0.5F, picture->top - (float)y - 0.5F};
            const float cover = cover_at(on, centre);
            if (cover == 0) {
                continue;
            }
            const s2d_vec2 point = s2d_transform_point(&to_brush, centre.x / picture->scale, centre.y / picture->scale);
            const rgba color = count == 1 ? stops[0].color
                                          : color_at(stops, count, step->brush.extend, offset_at(&step->brush, point));
            rgba *texel = &on->groups[on->group_count - 1][(ptrdiff_t)y * picture->width + x];
            for (int i = 0; i < 4; i++) {
                texel->at[i] = color.at[i] * cover + texel->at[i] * (1 - color.at[3] * cover);
            }
        }
    }
}

static bool push_clip(canvas *on, const s2d_colr_step *step) {
    const float scale = on->picture->scale;
    const s2d_affine to_texels = s2d_affine_multiply((s2d_affine){scale, 0, 0, scale, 0, 0}, step->transform);
    s2d_outline outline = {.allocator = on->allocator};
    on->font->trace(on->font->font, step->glyph, &outline);
    for (size_t i = 0; i < outline.steps.count; i++) {
        s2d_outline_step *part = &outline.steps.items[i];
        part->to = s2d_transform_point(&to_texels, part->to.x, part->to.y);
        for (int k = 0; k < 2; k++) {
            part->controls[k] = s2d_transform_point(&to_texels, part->controls[k].x, part->controls[k].y);
        }
    }
    on->work += outline.steps.count * 64;
    s2d_coverage *clip = &on->clips[on->clip_count++];
    const bool filled = s2d_outline_fill(&outline, (s2d_raster_request){.scale = 1}, clip);
    on->work += texel_count(clip);
    return filled;
}

static float hard_light(float under, float light) {
    return light <= 0.5F ? 2 * under * light : 1 - 2 * (1 - under) * (1 - light);
}

/* Of straight colours, as in the W3C's Compositing and Blending. */
static float blend(s2d_colr_mode mode, float backdrop, float source) {
    const float lighter = backdrop <= 0.25F ? ((16 * backdrop - 12) * backdrop + 4) * backdrop : sqrtf(backdrop);
    switch (mode) {
    case S2D_COLR_SCREEN:
        return backdrop + source - backdrop * source;
    case S2D_COLR_OVERLAY:
        return hard_light(source, backdrop);
    case S2D_COLR_DARKEN:
        return s2d_min(backdrop, source);
    case S2D_COLR_LIGHTEN:
        return s2d_max(backdrop, source);
    case S2D_COLR_DODGE:
        return s2d_min(backdrop / s2d_max(1 - source, 1e-6F), 1);
    case S2D_COLR_BURN:
        return 1 - s2d_min((1 - backdrop) / s2d_max(source, 1e-6F), 1);
    case S2D_COLR_HARD_LIGHT:
        return hard_light(backdrop, source);
    case S2D_COLR_SOFT_LIGHT:
        return backdrop + (2 * source - 1) * (source <= 0.5F ? backdrop * (1 - backdrop) : lighter - backdrop);
    case S2D_COLR_DIFFERENCE:
        return fabsf(backdrop - source);
    case S2D_COLR_EXCLUSION:
        return backdrop + source - 2 * backdrop * source;
    case S2D_COLR_MULTIPLY:
        return backdrop * source;
    default:
        return source;
    }
}

static rgba composite(s2d_colr_mode mode, rgba backdrop, rgba source) {
    const float a = source.at[3], b = backdrop.at[3];
    /* Porter and Duff's shares of the source and the backdrop. */
    const s2d_vec2 shares[] = {{0, 0},     {1, 0},     {0, 1},     {1, 1 - a}, {1 - b, 1},     {b, 0}, {0, a},
                               {1 - b, 0}, {0, 1 - a}, {b, 1 - a}, {1 - b, a}, {1 - b, 1 - a}, {1, 1}};
    const bool blends = mode > S2D_COLR_PLUS;
    const s2d_vec2 share = shares[blends ? S2D_COLR_XOR : mode];
    rgba result;
    for (int i = 0; i < 4; i++) {
        const float both = !blends || a * b == 0 ? 0
                           : i == 3              ? a * b
                                                 : a * b * blend(mode, backdrop.at[i] / b, source.at[i] / a);
        result.at[i] = s2d_clamp(source.at[i] * share.x + backdrop.at[i] * share.y + both, 0, 1);
    }
    return result;
}

static bool push_group(canvas *on) {
    on->groups[on->group_count] = s2d_allocate(on->allocator, texel_count(on->picture), sizeof(rgba));
    on->work += 4 * texel_count(on->picture);
    return on->groups[on->group_count++] != NULL;
}

static void pop_group(canvas *on, s2d_colr_mode mode) {
    rgba *source = on->groups[--on->group_count], *backdrop = on->groups[on->group_count - 1];
    for (size_t i = 0; i < texel_count(on->picture); i++) {
        backdrop[i] = composite(mode, backdrop[i], source[i]);
    }
    s2d_free(on->allocator, source);
}

static bool take_step(canvas *on, const s2d_colr_step *step) {
    if (step->verb == S2D_COLR_FILL) {
        fill(on, step);
    } else if (step->verb == S2D_COLR_POP_CLIP && on->clip_count > 0) {
        s2d_coverage_free(on->allocator, &on->clips[--on->clip_count]);
    } else if (step->verb == S2D_COLR_POP_GROUP && on->group_count > 1) {
        pop_group(on, step->mode);
    }
    return step->verb == S2D_COLR_PUSH_CLIP ? push_clip(on, step) : step->verb != S2D_COLR_PUSH_GROUP || push_group(on);
}

bool s2d_paint_colr_glyph(const s2d_colr_font *font, uint32_t glyph, s2d_box ink, float scale, s2d_coverage *coverage) {
    const s2d_hooks *hooks = font->font->store->hooks;
    canvas on = {font, &hooks->allocator, .picture = coverage};
    scale = s2d_min(scale, LONGEST_SIDE / s2d_max(ink.x1 - ink.x0, ink.y1 - ink.y0));
    bool painted =
        s2d_coverage_create(on.allocator, (s2d_box){ink.x0 * scale, ink.y0 * scale, ink.x1 * scale, ink.y1 * scale},
                            scale, coverage) &&
        s2d_coverage_add_rgb(on.allocator, coverage) && push_group(&on);
    s2d_colr_walk walk;
    s2d_colr_begin(font->colr, glyph, &walk);
    for (s2d_colr_step step; painted && s2d_colr_next(&walk, &step);) {
        if (on.work > MOST_WORK || (step.verb == S2D_COLR_PUSH_GROUP && on.group_count == MOST_GROUPS)) {
            s2d_log(hooks, S2D_LOG_WARNING, "%s: glyph %u has too many paints, so some are not drawn", font->font->name,
                    (unsigned)glyph);
            break;
        }
        painted = take_step(&on, &step);
    }
    /* Its border stays clear. */
    for (ptrdiff_t y = 1; painted && y < coverage->height - 1; y++) {
        for (ptrdiff_t at = y * coverage->width + 1; at < (y + 1) * coverage->width - 1; at++) {
            for (int i = 0; i < 4; i++) {
                *(i < 3 ? &coverage->rgb[at * 3 + i] : &coverage->alpha[at]) =
                    (uint8_t)(s2d_clamp(on.groups[0][at].at[i], 0, 1) * 255 + 0.5F);
            }
        }
    }
    while (on.group_count > 0) {
        s2d_free(on.allocator, on.groups[--on.group_count]);
    }
    while (on.clip_count > 0) {
        s2d_coverage_free(on.allocator, &on.clips[--on.clip_count]);
    }
    return painted;
}
