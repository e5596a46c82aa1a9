#include "formats/sfnt/colr.h"

#include "base/search.h"
#include "base/sine.h"

enum { GLYPH_LIST = 14, LAYER_LIST = 18, CLIP_LIST = 22, MOST_VISITS = 1 << 16 };

/* Most are followed by a variable form, which starts with the same fields. */
enum {
    LAYERS = 1,
    SOLID = 2,
    LINEAR = 4,
    RADIAL = 6,
    SWEEP = 8,
    GLYPH = 10,
    COLOR_GLYPH = 11,
    TRANSFORM = 12,
    TRANSLATE = 14,
    SCALE = 16,
    UNIFORM_SCALE = 20,
    ROTATE = 24,
    SKEW = 28,
    COMPOSITE = 32
};

/* Past the end it is 0. */
static uint32_t number_at(const s2d_colr *colr, size_t at, size_t size) {
    uint32_t number = 0;
    for (size_t i = 0; at <= colr->size && size <= colr->size - at && i < size; i++) {
        number = number << 8 | colr->bytes[at + i];
    }
    return number;
}

static float units_at(const s2d_colr *colr, size_t at) {
    return (int16_t)number_at(colr, at, 2);
}

static float fraction_at(const s2d_colr *colr, size_t at) {
    return units_at(colr, at) / 16384;
}

static s2d_vec2 point_at(const s2d_colr *colr, size_t at) {
    return (s2d_vec2){units_at(colr, at), units_at(colr, at + 2)};
}

/* Where an offset from `base` leads, or 0 if that is nowhere in the table. */
static size_t follow(const s2d_colr *colr, size_t base, size_t at, size_t size) {
    const uint32_t offset = number_at(colr, at, size);
    return offset > 0 && base < colr->size && offset < colr->size - base ? base + offset : 0;
}

static size_t find_list(const s2d_colr *colr, size_t field) {
    return number_at(colr, 0, 2) >= 1 ? follow(colr, 0, field, 4) : 0;
}

/* That the table has room for. */
static size_t count_at(const s2d_colr *colr, size_t at, size_t record_size) {
    const size_t count = number_at(colr, at, 4);
    return count > 0 && count <= (colr->size - at - 4) / record_size ? count : 0;
}

static size_t find_paint(const s2d_colr *colr, uint32_t glyph) {
    const size_t list = find_list(colr, GLYPH_LIST), count = list ? count_at(colr, list, 6) : 0;
    size_t index = 0;
    S2D_LOWER_BOUND(index, count, number_at(colr, list + 4 + middle * 6, 2) < glyph);
    const size_t record = list + 4 + index * 6;
    return index < count && number_at(colr, record, 2) == glyph ? follow(colr, list, record + 2, 4) : 0;
}

static size_t find_layer(const s2d_colr *colr, uint64_t index) {
    const size_t list = find_list(colr, LAYER_LIST);
    return list && index < count_at(colr, list, 4) ? follow(colr, list, list + 4 + (size_t)index * 4, 4) : 0;
}

bool s2d_colr_has_glyphs(const s2d_colr *colr) {
    const size_t list = find_list(colr, GLYPH_LIST);
    return list && count_at(colr, list, 6) > 0;
}

bool s2d_colr_has_glyph(const s2d_colr *colr, uint32_t glyph) {
    return find_paint(colr, glyph) != 0;
}

s2d_box s2d_colr_clip_box(const s2d_colr *colr, uint32_t glyph) {
    const size_t list = find_list(colr, CLIP_LIST), count = list ? count_at(colr, list + 1, 7) : 0;
    size_t index = 0;
    S2D_LOWER_BOUND(index, count, number_at(colr, list + 5 + middle * 7 + 2, 2) < glyph);
    const size_t record = list + 5 + index * 7;
    const size_t box = index < count && number_at(colr, record, 2) <= glyph ? follow(colr, list, record + 4, 3) : 0;
    const s2d_vec2 low = point_at(colr, box + 1), high = point_at(colr, box + 5);
    return box ? (s2d_box){low.x, low.y, high.x, high.y} : S2D_EMPTY_BOX;
}

static s2d_colr_brush read_brush(const s2d_colr *colr, size_t at, uint32_t format) {
    if (format < LINEAR) {
        return (s2d_colr_brush){.stops = at - 1, .stop_count = 1}; /* a stop's last two fields */
    }
    const size_t line = follow(colr, at, at + 1, 3);
    const uint32_t extend = number_at(colr, line, 1);
    s2d_colr_brush brush = {.shape = format < RADIAL  ? S2D_COLR_LINEAR
                                     : format < SWEEP ? S2D_COLR_RADIAL
                                                      : S2D_COLR_SWEEP,
                            .extend = extend <= S2D_COLR_REFLECT ? (s2d_colr_extend)extend : S2D_COLR_PAD,
                            .points = {point_at(colr, at + 4), point_at(colr, at + 8), point_at(colr, at + 12)},
                            .stops = line + 3,
                            .stop_size = format & 1 ? 10 : 6,
                            .stop_count = line ? number_at(colr, line + 1, 2) : 0};
    if (brush.shape == S2D_COLR_RADIAL) {
        brush.points[1] = point_at(colr, at + 10);
        brush.first = (float)number_at(colr, at + 8, 2);
        brush.last = (float)number_at(colr, at + 14, 2);
    } else if (brush.shape == S2D_COLR_SWEEP) {
        brush.first = (fraction_at(colr, at + 8) + 1) * 180;
        brush.last = (fraction_at(colr, at + 10) + 1) * 180;
    }
    return brush;
}

s2d_colr_stop s2d_colr_get_stop(const s2d_colr *colr, const s2d_colr_brush *brush, size_t index) {
    const size_t at = brush->stops + index * brush->stop_size;
    return (s2d_colr_stop){fraction_at(colr, at), s2d_clamp(fraction_at(colr, at + 4), 0, 1),
                           number_at(colr, at + 2, 2)};
}

static s2d_affine read_transform(const s2d_colr *colr, size_t at, uint32_t format) {
    if (format < TRANSLATE) {
        float m[6];
        for (size_t i = 0; i < 6; i++) {
            m[i] = (float)(int32_t)number_at(colr, follow(colr, at, at + 4, 3) + i * 4, 4) / 65536;
        }
        return (s2d_affine){m[0], m[1], m[2], m[3], m[4], m[5]};
    }
    if (format < SCALE) {
        return (s2d_affine){1, 0, 0, 1, units_at(colr, at + 4), units_at(colr, at + 6)};
    }
    const bool has_two = format < UNIFORM_SCALE || format >= SKEW, has_centre = format & 2;
    const float x = fraction_at(colr, at + 4), y = has_two ? fraction_at(colr, at + 6) : x;
    const s2d_sine_cosine a = s2d_sine_cosine_of(x * 180), b = s2d_sine_cosine_of(y * 180);
    const s2d_affine m = format < ROTATE ? (s2d_affine){x, 0, 0, y, 0, 0}
                         : format < SKEW ? (s2d_affine){a.cosine, a.sine, -a.sine, a.cosine, 0, 0}
                                         : (s2d_affine){1, b.sine / b.cosine, -a.sine / a.cosine, 1, 0, 0};
    const s2d_vec2 centre = has_centre ? point_at(colr, at + (has_two ? 8 : 6)) : (s2d_vec2){0, 0};
    const s2d_vec2 moved = s2d_transform_point(&m, centre.x, centre.y);
    return (s2d_affine){m.a, m.b, m.c, m.d, centre.x - moved.x, centre.y - moved.y};
}

static void enter(s2d_colr_walk *walk, size_t at, s2d_affine transform) {
    walk->damaged |= at == 0 || walk->depth == S2D_COLR_DEPTH || !s2d_finite_affine(&transform);
    if (!walk->damaged) {
        walk->path[walk->depth++] = (s2d_colr_paint){at, transform, 0};
    }
}

void s2d_colr_begin(const s2d_colr *colr, uint32_t glyph, s2d_colr_walk *walk) {
    *walk = (s2d_colr_walk){.colr = colr};
    enter(walk, find_paint(colr, glyph), (s2d_affine){1, 0, 0, 1, 0, 0});
}

/* Goes to the innermost paint's next child, or else leaves it. True if that makes a step. */
static bool visit(s2d_colr_walk *walk, s2d_colr_step *step) {
    const s2d_colr *colr = walk->colr;
    s2d_colr_paint *paint = &walk->path[walk->depth - 1];
    const size_t at = paint->at, child = follow(colr, at, at + 1, 3);
    const uint32_t format = number_at(colr, at, 1), visits = paint->visits++;
    *step = (s2d_colr_step){.transform = paint->transform, .mode = S2D_COLR_OVER};
    if (format == LAYERS && visits < number_at(colr, at + 1, 1)) {
        enter(walk, find_layer(colr, (uint64_t)number_at(colr, at + 2, 4) + visits), paint->transform);
        return false;
    }
    if (format == COMPOSITE && visits < 3) { /* the backdrop and the source each have a group */
        step->verb = visits < 2 ? S2D_COLR_PUSH_GROUP : S2D_COLR_POP_GROUP;
        step->mode = (s2d_colr_mode)number_at(colr, at + 4, 1);
        if (visits < 2) {
            enter(walk, visits == 0 ? follow(colr, at, at + 5, 3) : child, paint->transform);
        }
        return true;
    }
    if (format >= GLYPH && format < COMPOSITE && visits == 0) {
        step->verb = S2D_COLR_PUSH_CLIP;
        step->glyph = number_at(colr, at + 4, 2);
        enter(walk, format == COLOR_GLYPH ? find_paint(colr, number_at(colr, at + 1, 2)) : child,
              format < TRANSFORM ? paint->transform
                                 : s2d_affine_multiply(paint->transform, read_transform(colr, at, format)));
        return format == GLYPH;
    }
    walk->depth--;
    const bool fills = format >= SOLID && format < GLYPH;
    step->verb = fills ? S2D_COLR_FILL : format == GLYPH ? S2D_COLR_POP_CLIP : S2D_COLR_POP_GROUP;
    step->brush = fills ? read_brush(colr, at, format) : step->brush;
    return fills || format == GLYPH || format == COMPOSITE;
}

bool s2d_colr_next(s2d_colr_walk *walk, s2d_colr_step *step) {
    while (walk->depth > 0 && !walk->damaged) {
        walk->damaged = ++walk->visits > MOST_VISITS;
        if (visit(walk, step) && !walk->damaged) {
            return true;
        }
    }
    return false;
}
