/* Rectangles and ellipses. Their strokes are rings that never overlap, however wide they are. */
#include "batch/geometry.h"
#include "nodes/shapes/pen.h"

typedef struct ring {
    s2d_pen *pen;
    s2d_spot centre, half, radius; /* in the node's space */
    double half_width;             /* of the stroke, or 0 */
    bool in_pixels;
    s2d_join join; /* round, unless the corners are sharp */
    int steps;     /* of each corner */
} ring;

/* A place on the outline's top-right corner, from the centre. The other corners mirror it. */
typedef struct station {
    s2d_spot at, normal;
    double depth; /* how far in the normal runs before it meets those of other stations */
    s2d_spot mirror;
} station;

/* How far an edge must move along its normal to move by one pixel. */
static double pixel_along(const ring *shape, s2d_spot normal) {
    const s2d_wide_affine *m = &shape->pen->from_pixels;
    return s2d_spot_length((s2d_spot){m->a * normal.x + m->b * normal.y, m->c * normal.x + m->d * normal.y});
}

static double half_width_along(const ring *shape, double pixel) {
    return shape->in_pixels ? shape->half_width * pixel : shape->half_width;
}

/* From the outline to the stroke's outer edge for a `side` of 1, to its inner one for -1, and `pixels` farther. */
static double offset_along(const ring *shape, s2d_spot normal, double side, double pixels) {
    const double pixel = pixel_along(shape, normal);
    const double half_width = shape->half_width > 0 ? fmax(half_width_along(shape, pixel), pixel / 2) : 0;
    return side * (half_width + pixels * pixel);
}

/* Anticlockwise from the right side. */
static station station_of(const ring *shape, int index) {
    const int corner = index / (shape->steps + 1) % 4;
    const int step = corner % 2 == 0 ? index % (shape->steps + 1) : shape->steps - index % (shape->steps + 1);
    const double angle = S2D_QUARTER_TURN * step / shape->steps;
    const s2d_spot turn = step == shape->steps ? (s2d_spot){0, 1} : (s2d_spot){cos(angle), sin(angle)};
    const s2d_spot radius = shape->radius;
    const s2d_spot normal = radius.x == radius.y ? turn : (s2d_spot){radius.y * turn.x, radius.x * turn.y};
    const double depth =
        radius.x == radius.y ? radius.x : s2d_spot_length(normal) * fmin(radius.x, radius.y) / fmax(radius.x, radius.y);
    return (station){{shape->half.x - radius.x * (1 - turn.x), shape->half.y - radius.y * (1 - turn.y)},
                     s2d_spot_unit(normal),
                     depth,
                     {corner == 0 || corner == 3 ? 1 : -1, corner < 2 ? 1 : -1}};
}

static s2d_spot mirrored(s2d_spot spot, s2d_spot mirror) {
    return (s2d_spot){spot.x * mirror.x, spot.y * mirror.y};
}

/* The point that an ellipse's tip becomes when its outline moves in by more than the tip's radius. How far it moves
 * depends on the normal that leads there, so the two are found in turn. */
static s2d_spot cusp_of(const ring *shape, s2d_spot mirror, double side, double pixels) {
    const bool wide = shape->radius.x > shape->radius.y;
    const double longer = fmax(shape->radius.x, shape->radius.y);
    const double shorter = fmin(shape->radius.x, shape->radius.y);
    const double focus = sqrt(longer * longer - shorter * shorter);
    double at = 0;
    for (int i = 0; i < 4; i++) {
        const double cosine = fmin(at * longer / (focus * focus), 1);
        const s2d_spot normal = s2d_spot_unit((s2d_spot){shorter * cosine, longer * sqrt(1 - cosine * cosine)});
        const double depth =
            offset_along(shape, mirrored(wide ? normal : (s2d_spot){normal.y, normal.x}, mirror), side, pixels);
        at = focus * sqrt(fmax(1 - depth * depth / (shorter * shorter), 0));
    }
    return wide ? (s2d_spot){at, 0} : (s2d_spot){0, at};
}

static s2d_spot spot_of(const ring *shape, const station *place, double side, double pixels) {
    const s2d_spot sides = {offset_along(shape, (s2d_spot){1, 0}, side, pixels),
                            offset_along(shape, (s2d_spot){0, 1}, side, pixels)};
    const double offset = offset_along(shape, mirrored(place->normal, place->mirror), side, pixels);
    s2d_spot at = s2d_spot_step(place->at, place->normal, fmax(offset, -place->depth));
    if (offset < -place->depth && shape->radius.x != shape->radius.y) {
        at = cusp_of(shape, place->mirror, side, pixels);
    } else if (shape->join == S2D_JOIN_MITER) {
        at = s2d_spot_step(place->at, sides, 1);
    } else if (shape->join == S2D_JOIN_BEVEL && side > 0) {
        /* The fringe is to be a pixel wide across the bevel too. */
        const s2d_spot slant = s2d_spot_unit(
            (s2d_spot){offset_along(shape, (s2d_spot){0, 1}, 1, 0), offset_along(shape, (s2d_spot){1, 0}, 1, 0)});
        const double bevel = slant.x * offset_along(shape, (s2d_spot){1, 0}, 1, 0) +
                             pixels * pixel_along(shape, mirrored(slant, place->mirror));
        at = s2d_spot_step(place->at, s2d_spot_meet(place->normal, offset, slant, fmax(bevel, 0)), 1);
    }
    at = (s2d_spot){fmax(fmin(at.x, shape->half.x + sides.x), 0), fmax(fmin(at.y, shape->half.y + sides.y), 0)};
    return s2d_wide_apply_linear(&shape->pen->to_pixels, s2d_spot_step(shape->centre, mirrored(at, place->mirror), 1));
}

static s2d_rim rim_of(const ring *shape, const station *place, double side) {
    return (s2d_rim){spot_of(shape, place, side, -0.5), spot_of(shape, place, side, 0.5)};
}

static ring ring_of(s2d_pen *pen, s2d_rounded box) {
    const s2d_spot half = {box.size.x / 2.0, box.size.y / 2.0};
    const bool sharp = box.radius.x == 0 || box.radius.y == 0;
    return (ring){.pen = pen,
                  .centre = half,
                  .half = half,
                  .radius = sharp ? (s2d_spot){0, 0} : (s2d_spot){box.radius.x, box.radius.y},
                  .join = sharp ? S2D_JOIN_MITER : S2D_JOIN_ROUND};
}

static int steps_of(const ring *shape) {
    if (shape->join != S2D_JOIN_ROUND) {
        return 1;
    }
    /* At the tip of a flat ellipse the normal, and so the stroke's edge, turns faster. */
    const double stretch = s2d_most_stretch(&shape->pen->to_pixels);
    const double longer = fmax(shape->radius.x, shape->radius.y);
    const double haste = longer > 0 ? fmin(longer / fmin(shape->radius.x, shape->radius.y), 8) : 1;
    const double reach = shape->half_width * (shape->in_pixels ? 1 : stretch) + 0.5;
    return s2d_arc_steps(longer * stretch + reach * haste * haste, S2D_QUARTER_TURN);
}

/* False if chords would be more exact or fill far fewer pixels, when each axis is scaled by up to `leeway` either way.
 */
static bool suits_one_quad(const ring *shape, double leeway) {
    enum { LONGEST_FILLED = 1024, LONGEST_STROKED = 128, MOST_SQUASH = 4 }; /* the first two are half sizes in pixels */
    const s2d_spot radius = shape->radius;
    const s2d_wide_affine *m = &shape->pen->to_pixels;
    const s2d_wide_affine corner = {m->a * radius.x, m->b * radius.x, m->c * radius.y, m->d * radius.y, 0, 0};
    const double longest_radius = s2d_most_stretch(&corner) * leeway;
    const bool stroked = shape->half_width > 0;
    if (shape->pen->geometry->material || shape->pen->gradient.ramp || !(longest_radius >= 0.25 * leeway * leeway) ||
        (stroked && radius.x != radius.y) ||
        longest_radius * longest_radius > MOST_SQUASH * fabs(corner.a * corner.d - corner.b * corner.c)) {
        return false;
    }
    const s2d_spot pixel = {pixel_along(shape, (s2d_spot){1, 0}), pixel_along(shape, (s2d_spot){0, 1})};
    const double longest = fmax((shape->half.x + offset_along(shape, (s2d_spot){1, 0}, 1, 0.5)) / pixel.x,
                                (shape->half.y + offset_along(shape, (s2d_spot){0, 1}, 1, 0.5)) / pixel.y);
    return shape->half.x >= 2 * leeway * pixel.x && shape->half.y >= 2 * leeway * pixel.y &&
           longest * leeway <= (stroked ? LONGEST_STROKED : LONGEST_FILLED);
}

/* With a distance function, if that suits it. */
static bool draw_as_one_quad(const ring *shape) {
    const bool scalable = suits_one_quad(shape, S2D_LEEWAY);
    shape->pen->scalable &= scalable;
    if (!scalable && !suits_one_quad(shape, 1)) {
        return false;
    }
    ring shrunk = *shape;
    s2d_pen coarse = *shape->pen;
    coarse.from_pixels = s2d_wide_multiply(coarse.from_pixels, (s2d_wide_affine){S2D_LEEWAY, 0, 0, S2D_LEEWAY, 0, 0});
    shrunk.pen = &coarse;
    const s2d_spot radius = shape->radius;
    const s2d_spot margin = {offset_along(&shrunk, (s2d_spot){1, 0}, 1, 0.5),
                             offset_along(&shrunk, (s2d_spot){0, 1}, 1, 0.5)};
    const s2d_rounded_box box = {
        s2d_narrow_point((s2d_spot){shape->half.x / radius.x - 1, shape->half.y / radius.y - 1}),
        s2d_narrow_point((s2d_spot){margin.x / radius.x, margin.y / radius.y}),
        (float)(shape->in_pixels ? -shape->half_width : shape->half_width / radius.x)};
    if (shape->half_width > 0 && box.half_width == 0) {
        shape->pen->scalable = false;
        return false;
    }
    s2d_geometry_add_rounded_box(shape->pen->geometry, s2d_narrow_point(shape->centre), s2d_narrow_point(radius), box,
                                 shape->pen->color);

    return true;
}

void s2d_fill_rounded(s2d_pen *pen, s2d_rounded box) {
    ring shape = ring_of(pen, box);
    if (draw_as_one_quad(&shape)) {
        return;
    }
    /* What is thinner than a pixel is drawn a pixel thick, and fainter. */
    shape.half = (s2d_spot){fmax(shape.half.x, pixel_along(&shape, (s2d_spot){1, 0}) / 2),
                            fmax(shape.half.y, pixel_along(&shape, (s2d_spot){0, 1}) / 2)};
    s2d_pen_set_strength(pen, shape.centre.x / shape.half.x * shape.centre.y / shape.half.y);
    shape.steps = steps_of(&shape);
    const int count = 4 * (shape.steps + 1);
    s2d_rim before[2];
    for (int i = 0; pen->strength[0] > 0 && i < count / 2; i++) {
        /* The top half and the bottom half, side by side from right to left. */
        const station places[2] = {station_of(&shape, i), station_of(&shape, count - 1 - i)};
        const s2d_rim rims[2] = {rim_of(&shape, &places[0], 1), rim_of(&shape, &places[1], 1)};
        if (i > 0) {
            s2d_pen_solid(pen, before[0].solid, before[1].solid, rims[0].solid, rims[1].solid);
            s2d_pen_fringe(pen, before[0], rims[0]);
            s2d_pen_fringe(pen, before[1], rims[1]);
        }
        if (i == 0 || i == count / 2 - 1) {
            s2d_pen_fringe(pen, rims[0], rims[1]);
        }
        before[0] = rims[0];
        before[1] = rims[1];
    }
}

void s2d_stroke_rounded(s2d_pen *pen, s2d_rounded box, float width, const s2d_stroke_style *style) {
    ring shape = ring_of(pen, box);
    shape.half_width = width / 2.0;
    shape.in_pixels = style->in_pixels;
    if (draw_as_one_quad(&shape)) {
        return;
    }
    if (shape.join == S2D_JOIN_MITER) {
        shape.join = style->join == S2D_JOIN_MITER && style->miter_limit < sqrt(2) ? S2D_JOIN_BEVEL : style->join;
    }
    shape.steps = steps_of(&shape);
    /* With no hole, the inner fringe lies along a line. A GPU's rounding would give it an area, which blends twice. */
    const bool has_hole = shape.half.x + offset_along(&shape, (s2d_spot){1, 0}, -1, -0.5) > 0 &&
                          shape.half.y + offset_along(&shape, (s2d_spot){0, 1}, -1, -0.5) > 0;
    s2d_rim before[2];
    for (int i = 0; i <= 4 * (shape.steps + 1); i++) {
        const station place = station_of(&shape, i);
        const s2d_rim outer = rim_of(&shape, &place, 1);
        const s2d_rim inner = rim_of(&shape, &place, -1);
        const double pixel = pixel_along(&shape, mirrored(place.normal, place.mirror));
        pen->strength[0] = pen->strength[1];
        pen->strength[1] = fmin(1, 2 * half_width_along(&shape, pixel) / pixel);
        if (i > 0) {
            s2d_pen_solid(pen, before[0].solid, before[1].solid, outer.solid, inner.solid);
            s2d_pen_fringe(pen, before[0], outer);
        }
        if (i > 0 && has_hole) {
            s2d_pen_fringe(pen, before[1], inner);
        }
        before[0] = outer;
        before[1] = inner;
    }
}
