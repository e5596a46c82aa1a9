/* Adds a shape's quads. Shapes are worked out in pixels, where the fringe that smooths an edge is 1 wide. */
#ifndef S2D_NODES_SHAPES_PEN_H
#define S2D_NODES_SHAPES_PEN_H

#include "batch/geometry.h"

#include <scene2d/kind.h>
#include <scene2d/shape.h>

#define S2D_QUARTER_TURN (90 * S2D_RADIANS_PER_DEGREE)

typedef s2d_wide_point s2d_spot;

static inline s2d_spot s2d_spot_step(s2d_spot from, s2d_spot direction, double distance) {
    return (s2d_spot){from.x + direction.x * distance, from.y + direction.y * distance};
}

static inline s2d_spot s2d_spot_scale(s2d_spot spot, double by) {
    return (s2d_spot){spot.x * by, spot.y * by};
}

static inline double s2d_spot_dot(s2d_spot a, s2d_spot b) {
    return a.x * b.x + a.y * b.y;
}

static inline double s2d_spot_cross(s2d_spot a, s2d_spot b) {
    return a.x * b.y - a.y * b.x;
}

static inline double s2d_spot_length(s2d_spot spot) {
    return sqrt(s2d_spot_dot(spot, spot));
}

/* Zero gives the x axis. */
static inline s2d_spot s2d_spot_unit(s2d_spot spot) {
    const double length = s2d_spot_length(spot);
    return length > 0 ? s2d_spot_scale(spot, 1 / length) : (s2d_spot){1, 0};
}

static inline s2d_spot s2d_spot_left(s2d_spot spot) {
    return (s2d_spot){-spot.y, spot.x};
}

/* Where two lines meet, each given by its unit normal and its distance from the origin. */
static inline s2d_spot s2d_spot_meet(s2d_spot normal, double distance, s2d_spot other, double other_distance) {
    const double sine = s2d_spot_cross(normal, other);
    const double along = fabs(sine) > 1e-7 ? (other_distance - distance * s2d_spot_dot(normal, other)) / sine : 0;
    return s2d_spot_step(s2d_spot_scale(normal, distance), s2d_spot_left(normal), along);
}

/* A place on an edge: where the colour is still full, and where it has faded to nothing. */
typedef struct s2d_rim {
    s2d_spot solid, clear;
} s2d_rim;

typedef struct s2d_pen {
    s2d_geometry *geometry;
    s2d_wide_affine to_pixels, from_pixels; /* with no shift and no mirroring */
    s2d_box visible;                        /* in the node's space */
    s2d_color color;
    s2d_placed_gradient gradient; /* which multiplies the colour, if it has a ramp */
    double strength[2]; /* of the colour at a quad's first two corners, and at its last two. Hairlines are faint */
    bool failed;
    bool scalable; /* all that it has drawn are quads that s2d_rounded_quads_serve() is for */
} s2d_pen;

/* False if the node is flat, and so draws nothing. */
bool s2d_pen_start(s2d_pen *pen, s2d_geometry *geometry);

static inline void s2d_pen_set_strength(s2d_pen *pen, double strength) {
    pen->strength[0] = pen->strength[1] = strength;
}

static inline s2d_spot s2d_pen_spot(const s2d_pen *pen, s2d_vec2 point) {
    return s2d_wide_apply(&pen->to_pixels, point.x, point.y);
}

/* The area from the line a-b to the line c-d. */
void s2d_pen_solid(s2d_pen *pen, s2d_spot a, s2d_spot b, s2d_spot c, s2d_spot d);
void s2d_pen_fringe(s2d_pen *pen, s2d_rim from, s2d_rim to);

/* The most that a transform with no shift lengthens anything. */
double s2d_most_stretch(const s2d_wide_affine *transform);
/* How many chords an arc needs to look round. The radius is in pixels. */
int s2d_arc_steps(double radius, double radians);

/* In rounded.c: a box with quarter ellipses for corners, from (0, 0) to `size`. */
typedef struct s2d_rounded {
    s2d_vec2 size, radius;
} s2d_rounded;

/* A rounded box serves at so many times its scale, so that a shape which pulses is seldom emitted again. */
#define S2D_LEEWAY 1.5F

void s2d_fill_rounded(s2d_pen *pen, s2d_rounded box);
void s2d_stroke_rounded(s2d_pen *pen, s2d_rounded box, float width, const s2d_stroke_style *style);

/* In stroke.c: `count` points of an array of `total`, from `first` on and round past its end. */
typedef struct s2d_path {
    const s2d_vec2 *points;
    size_t total, first, count;
    bool closed;
} s2d_path;

void s2d_stroke_path(s2d_pen *pen, const s2d_path *path, float width, const s2d_stroke_style *style);

#endif
