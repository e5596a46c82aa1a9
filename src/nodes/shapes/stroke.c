/* Strokes a path. Segments and joins share their edges, so its quads overlap only where the path crosses
 * itself or turns more tightly than its width allows. */
#include "nodes/shapes/pen.h"

enum { LEFT, RIGHT };

typedef struct stroker {
    s2d_pen *pen;
    const s2d_stroke_style *style;
    s2d_wide_affine nib, from_nib; /* between pixels and the space in which the width is the same all round */
    double half_width;
} stroker;

/* The stroke's edge in one direction from a point of the path, in pixels. */
typedef struct flank {
    s2d_spot normal;
    s2d_spot reach; /* to the true edge */
    double solid;   /* how far along the normal the colour is full. It is gone a pixel farther */
    double strength;
} flank;

/* A cut across the stroke. */
typedef struct rib {
    s2d_rim sides[2];
    s2d_spot middle; /* on the path where a join fans out from there, or else the left side's solid spot */
} rib;

typedef struct segment {
    s2d_spot from, to, along; /* in pixels */
    s2d_spot heading;         /* in the nib's space */
    flank flanks[2];
    double room[2]; /* the length of each side that joins have not cut off */
    rib start, end;
} segment;

/* `outward` is a unit vector in the nib's space. */
static flank flank_of(const stroker *line, s2d_spot outward) {
    const s2d_spot tangent = s2d_spot_unit(s2d_wide_apply_linear(&line->nib, s2d_spot_left(outward)));
    const s2d_spot normal = {tangent.y, -tangent.x};
    const s2d_spot reach = s2d_spot_scale(s2d_wide_apply_linear(&line->nib, outward), line->half_width);
    const double distance = fmax(s2d_spot_dot(normal, reach), 0);
    return (flank){normal, reach, fmax(distance - 0.5, 0), fmin(2 * distance, 1)};
}

static s2d_rim rim_at(s2d_spot at, const flank *side) {
    const s2d_spot solid = side->solid > 0 ? s2d_spot_step(at, side->reach, side->solid / (side->solid + 0.5)) : at;
    return (s2d_rim){solid, s2d_spot_step(solid, side->normal, 1)};
}

static s2d_rim corner_at(s2d_spot at, const flank *a, const flank *b) {
    return (s2d_rim){s2d_spot_step(at, s2d_spot_meet(a->normal, a->solid, b->normal, b->solid), 1),
                     s2d_spot_step(at, s2d_spot_meet(a->normal, a->solid + 1, b->normal, b->solid + 1), 1)};
}

static s2d_spot outward_of(const segment *part, int side) {
    return s2d_spot_scale(s2d_spot_left(part->heading), side == LEFT ? 1 : -1);
}

static segment segment_of(const stroker *line, s2d_spot from, s2d_spot to) {
    const s2d_spot span = s2d_spot_step(to, from, -1);
    const double length = s2d_spot_length(span);
    segment part = {.from = from, .to = to, .along = s2d_spot_unit(span), .room = {length, length}};
    part.heading = s2d_spot_unit(s2d_wide_apply_linear(&line->from_nib, part.along));
    for (int side = LEFT; side <= RIGHT; side++) {
        part.flanks[side] = flank_of(line, outward_of(&part, side));
        part.start.sides[side] = rim_at(from, &part.flanks[side]);
        part.end.sides[side] = rim_at(to, &part.flanks[side]);
    }
    return part;
}

static void draw_segment(s2d_pen *pen, const segment *part) {
    const rib *start = &part->start;
    const rib *end = &part->end;
    s2d_pen_set_strength(pen, part->flanks[LEFT].strength);
    s2d_pen_solid(pen, start->sides[LEFT].solid, start->middle, end->sides[LEFT].solid, end->middle);
    s2d_pen_solid(pen, start->middle, start->sides[RIGHT].solid, end->middle, end->sides[RIGHT].solid);
    s2d_pen_fringe(pen, start->sides[LEFT], end->sides[LEFT]);
    s2d_pen_fringe(pen, start->sides[RIGHT], end->sides[RIGHT]);
}

static void fan_to(s2d_pen *pen, s2d_spot pivot, s2d_rim *last, s2d_rim next) {
    s2d_pen_solid(pen, pivot, last->solid, pivot, next.solid);
    s2d_pen_fringe(pen, *last, next);
    *last = next;
}

static int steps_of(const stroker *line, double radians) {
    return s2d_arc_steps(line->half_width * s2d_most_stretch(&line->nib) + 0.5, radians);
}

/* All but the last chord of an arc about `at`. */
static void fan_round(const stroker *line, s2d_spot at, s2d_spot pivot, s2d_rim *last, s2d_spot outward,
                      double radians) {
    const int steps = steps_of(line, radians);
    for (int i = 1; i < steps; i++) {
        const double angle = radians * i / steps;
        const flank side =
            flank_of(line, s2d_spot_step(s2d_spot_scale(outward, cos(angle)), s2d_spot_left(outward), sin(angle)));
        fan_to(line->pen, pivot, last, rim_at(at, &side));
    }
}

/* Cuts both segments back to where their inner edges meet, if they are long enough. */
static bool meet_inside(segment *a, segment *b, int side) {
    const s2d_rim corner = corner_at(a->to, &a->flanks[side], &b->flanks[side]);
    const s2d_spot out = s2d_spot_step(corner.clear, a->to, -1);
    const double back = -s2d_spot_dot(out, a->along);
    const double ahead = s2d_spot_dot(out, b->along);
    if (s2d_spot_dot(a->along, b->along) < -1 + 1e-9 || back > a->room[side] || ahead > b->room[side]) {
        return false;
    }
    a->room[side] -= back;
    b->room[side] -= ahead;
    a->end.sides[side] = b->start.sides[side] = corner;
    return true;
}

static s2d_join join_for(const stroker *line, double turn) {
    const double miter = 1 / fmax(cos(turn / 2), 1e-9);
    const bool slight = (miter - 1) * (line->half_width * s2d_most_stretch(&line->nib) + 0.5) < 1.0 / 16;
    if (slight || (line->style->join == S2D_JOIN_MITER && miter <= line->style->miter_limit)) {
        return S2D_JOIN_MITER;
    }
    return line->style->join == S2D_JOIN_ROUND ? S2D_JOIN_ROUND : S2D_JOIN_BEVEL;
}

static void join(const stroker *line, segment *a, segment *b) {
    const double turn = atan2(s2d_spot_cross(a->heading, b->heading), s2d_spot_dot(a->heading, b->heading));
    const int outer = turn > 0 ? RIGHT : LEFT;
    const bool met = meet_inside(a, b, 1 - outer);
    const s2d_spot at = a->to;
    const s2d_spot pivot = met ? a->end.sides[1 - outer].solid : at;
    const flank *before = &a->flanks[outer];
    const flank *after = &b->flanks[outer];
    const s2d_join kind = join_for(line, turn);
    s2d_rim corners[2] = {a->end.sides[outer], b->start.sides[outer]};
    if (kind == S2D_JOIN_MITER) {
        corners[0] = corners[1] = corner_at(at, before, after);
    } else if (kind == S2D_JOIN_BEVEL) {
        flank bevel = flank_of(line, s2d_spot_unit(s2d_spot_step(a->heading, b->heading, -1)));
        bevel.solid = fmax(s2d_spot_dot(bevel.normal, before->reach) - 0.5, 0);
        corners[0] = corner_at(at, before, &bevel);
        corners[1] = corner_at(at, &bevel, after);
    }
    if (met) {
        a->end.sides[outer] = corners[0];
        b->start.sides[outer] = corners[1];
    }
    a->end.middle = met ? a->end.sides[LEFT].solid : at;
    b->start.middle = met ? b->start.sides[LEFT].solid : at;

    s2d_pen_set_strength(line->pen, (before->strength + after->strength) / 2);
    s2d_rim last = a->end.sides[outer];
    fan_to(line->pen, pivot, &last, corners[0]);
    if (kind == S2D_JOIN_ROUND) {
        fan_round(line, at, pivot, &last, outward_of(a, outer), turn);
    }
    fan_to(line->pen, pivot, &last, corners[1]);
    fan_to(line->pen, pivot, &last, b->start.sides[outer]);
}

static void cap(const stroker *line, segment *part, bool at_end) {
    rib *end = at_end ? &part->end : &part->start;
    const s2d_spot at = at_end ? part->to : part->from;
    s2d_pen_set_strength(line->pen, part->flanks[LEFT].strength);
    if (line->style->cap == S2D_CAP_ROUND) {
        s2d_rim last = end->sides[LEFT];
        fan_round(line, at, last.solid, &last, outward_of(part, LEFT), (at_end ? -2 : 2) * S2D_QUARTER_TURN);
        fan_to(line->pen, end->sides[LEFT].solid, &last, end->sides[RIGHT]);
    } else {
        flank face = flank_of(line, s2d_spot_scale(part->heading, at_end ? 1 : -1));
        if (line->style->cap == S2D_CAP_BUTT) {
            const double length = fabs(s2d_spot_dot(s2d_spot_step(part->to, part->from, -1), face.normal));
            face.solid = -fmin(length, 1) / 2;
        }
        end->sides[LEFT] = corner_at(at, &face, &part->flanks[LEFT]);
        end->sides[RIGHT] = corner_at(at, &face, &part->flanks[RIGHT]);
        s2d_pen_fringe(line->pen, end->sides[LEFT], end->sides[RIGHT]);
    }
    end->middle = end->sides[LEFT].solid;
}

/* Points so close add nothing to see, and their directions are mostly rounding. */
static bool coincide(s2d_spot a, s2d_spot b) {
    const s2d_spot span = s2d_spot_step(a, b, -1);
    return s2d_spot_dot(span, span) < 1.0 / 16;
}

static s2d_spot spot_at(const s2d_pen *pen, const s2d_path *path, size_t index) {
    index += path->first;
    return s2d_pen_spot(pen, path->points[index < path->total ? index : index - path->total]);
}

/* The next point that is apart from `from`, or the path's count. */
static size_t next_apart(const s2d_pen *pen, const s2d_path *path, size_t index, s2d_spot from) {
    while (index < path->count && coincide(from, spot_at(pen, path, index))) {
        index++;
    }
    return index;
}

static void draw_dot(const stroker *line, s2d_spot from, s2d_spot to) {
    segment dot = segment_of(line, from, to);
    if (line->style->cap != S2D_CAP_BUTT) {
        cap(line, &dot, false);
        cap(line, &dot, true);
        draw_segment(line->pen, &dot);
    }
}

void s2d_stroke_path(s2d_pen *pen, const s2d_path *path, float width, const s2d_stroke_style *style) {
    const size_t count = path->count;
    if (count == 0) {
        return;
    }
    const stroker line = {pen, style, style->in_pixels ? S2D_WIDE_IDENTITY : pen->to_pixels,
                          style->in_pixels ? S2D_WIDE_IDENTITY : pen->from_pixels, width / 2.0};
    const s2d_spot start = spot_at(pen, path, 0);
    size_t next = next_apart(pen, path, 1, start);
    if (next == count) {
        draw_dot(&line, start, spot_at(pen, path, count - 1));
        return;
    }

    /* The first segment is drawn last, when both of its ends are known. */
    segment first = segment_of(&line, start, spot_at(pen, path, next));
    segment latest;
    segment *before = &first;
    while (!pen->failed) {
        next = next_apart(pen, path, next, before->to);
        if (next == count && (!path->closed || coincide(before->to, start))) {
            break;
        }
        segment part = segment_of(&line, before->to, next < count ? spot_at(pen, path, next) : start);
        join(&line, before, &part);
        if (before != &first) {
            draw_segment(pen, before);
        }
        latest = part;
        before = &latest;
    }
    if (path->closed) {
        join(&line, before, &first);
    } else {
        cap(&line, &first, false);
        cap(&line, before, true);
    }
    if (before != &first) {
        draw_segment(pen, before);
    }
    draw_segment(pen, &first);
}
