/* Transforms in double precision. Views use them, so that a far scroll loses nothing before it cancels out. */
#ifndef S2D_BASE_WIDE_AFFINE_H
#define S2D_BASE_WIDE_AFFINE_H

#include "base/geometry.h"

typedef struct s2d_wide_point {
    double x, y;
} s2d_wide_point;

typedef struct s2d_wide_affine {
    double a, b, c, d, tx, ty;
} s2d_wide_affine;

typedef struct s2d_wide_box {
    double x0, y0, x1, y1;
} s2d_wide_box;

#define S2D_WIDE_IDENTITY ((s2d_wide_affine){1, 0, 0, 1, 0, 0})

static inline s2d_wide_affine s2d_widen(s2d_affine m) {
    return (s2d_wide_affine){m.a, m.b, m.c, m.d, m.tx, m.ty};
}

static inline s2d_affine s2d_narrow(s2d_wide_affine m) {
    return (s2d_affine){(float)m.a, (float)m.b, (float)m.c, (float)m.d, (float)m.tx, (float)m.ty};
}

static inline s2d_vec2 s2d_narrow_point(s2d_wide_point point) {
    return (s2d_vec2){(float)point.x, (float)point.y};
}

static inline s2d_wide_point s2d_wide_apply(const s2d_wide_affine *m, double x, double y) {
    return (s2d_wide_point){m->a * x + m->c * y + m->tx, m->b * x + m->d * y + m->ty};
}

/* For a direction or a distance, which translation leaves alone. */
static inline s2d_wide_point s2d_wide_apply_linear(const s2d_wide_affine *m, s2d_wide_point step) {
    return (s2d_wide_point){m->a * step.x + m->c * step.y, m->b * step.x + m->d * step.y};
}

static inline bool s2d_same_axes(const s2d_wide_affine *a, const s2d_wide_affine *b) {
    return a->a == b->a && a->b == b->b && a->c == b->c && a->d == b->d;
}

static inline s2d_wide_box s2d_widen_box(s2d_box box) {
    return (s2d_wide_box){box.x0, box.y0, box.x1, box.y1};
}

static inline s2d_wide_box s2d_wide_intersection(s2d_wide_box a, s2d_wide_box b) {
    return (s2d_wide_box){fmax(a.x0, b.x0), fmax(a.y0, b.y0), fmin(a.x1, b.x1), fmin(a.y1, b.y1)};
}

static inline bool s2d_wide_box_has_area(s2d_wide_box box) {
    return box.x0 < box.x1 && box.y0 < box.y1;
}

static inline s2d_wide_box s2d_wide_box_grown(s2d_wide_box box, double x, double y) {
    return (s2d_wide_box){box.x0 - x, box.y0 - y, box.x1 + x, box.y1 + y};
}

static inline s2d_wide_box s2d_wide_box_moved(s2d_wide_box box, double x, double y) {
    return (s2d_wide_box){box.x0 + x, box.y0 + y, box.x1 + x, box.y1 + y};
}

/* The upright box around a transformed one. */
s2d_wide_box s2d_wide_apply_box(const s2d_wide_affine *m, s2d_wide_box box);
/* The smallest box of floats around it. */
s2d_box s2d_box_around(s2d_wide_box box);
bool s2d_wide_box_equal(s2d_wide_box a, s2d_wide_box b);

bool s2d_wide_equal(const s2d_wide_affine *a, const s2d_wide_affine *b);
/* Applies `inner` first. */
s2d_wide_affine s2d_wide_multiply(s2d_wide_affine outer, s2d_wide_affine inner);
/* False, with no error, if the transform flattens the plane or the inverse does not fit in floats. */
bool s2d_wide_invert(s2d_wide_affine m, s2d_wide_affine *inverse);

/* The most that it lengthens a step. */
double s2d_wide_norm(s2d_wide_affine m);

#endif
