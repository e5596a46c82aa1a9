#include "base/wide_affine.h"

#include "base/geometry.h"

s2d_wide_affine s2d_wide_multiply(s2d_wide_affine outer, s2d_wide_affine inner) {
    const s2d_wide_point origin = s2d_wide_apply(&outer, inner.tx, inner.ty);
    return (s2d_wide_affine){outer.a * inner.a + outer.c * inner.b,
                             outer.b * inner.a + outer.d * inner.b,
                             outer.a * inner.c + outer.c * inner.d,
                             outer.b * inner.c + outer.d * inner.d,
                             origin.x,
                             origin.y};
}

bool s2d_wide_invert(s2d_wide_affine m, s2d_wide_affine *inverse) {
    /* The entries come from floats, so a determinant within their rounding is a zero that was turned. */
    const double determinant = m.a * m.d - m.b * m.c;
    if (!(fabs(determinant) > 3e-7 * (fabs(m.a * m.d) + fabs(m.b * m.c)))) {
        return false;
    }
    s2d_wide_affine result = {m.d / determinant, -m.b / determinant, -m.c / determinant, m.a / determinant, 0, 0};
    const s2d_wide_point origin = s2d_wide_apply(&result, -m.tx, -m.ty);
    result.tx = origin.x;
    result.ty = origin.y;

    const s2d_affine narrowed = s2d_narrow(result);
    if (!s2d_finite_affine(&narrowed)) {
        return false;
    }
    *inverse = result;
    return true;
}

s2d_wide_box s2d_wide_apply_box(const s2d_wide_affine *m, s2d_wide_box box) {
    const s2d_wide_point low = {m->a * (m->a < 0 ? box.x1 : box.x0) + m->c * (m->c < 0 ? box.y1 : box.y0),
                                m->b * (m->b < 0 ? box.x1 : box.x0) + m->d * (m->d < 0 ? box.y1 : box.y0)};
    const s2d_wide_point high = {m->a * (m->a < 0 ? box.x0 : box.x1) + m->c * (m->c < 0 ? box.y0 : box.y1),
                                 m->b * (m->b < 0 ? box.x0 : box.x1) + m->d * (m->d < 0 ? box.y0 : box.y1)};
    return (s2d_wide_box){low.x + m->tx, low.y + m->ty, high.x + m->tx, high.y + m->ty};
}

static float round_up(double value) {
    const float nearest = (float)value;
    return nearest < value ? nextafterf(nearest, INFINITY) : nearest;
}

s2d_box s2d_box_around(s2d_wide_box box) {
    return (s2d_box){-round_up(-box.x0), -round_up(-box.y0), round_up(box.x1), round_up(box.y1)};
}

bool s2d_wide_box_equal(s2d_wide_box a, s2d_wide_box b) {
    return a.x0 == b.x0 && a.y0 == b.y0 && a.x1 == b.x1 && a.y1 == b.y1;
}

bool s2d_wide_equal(const s2d_wide_affine *a, const s2d_wide_affine *b) {
    return a->a == b->a && a->b == b->b && a->c == b->c && a->d == b->d && a->tx == b->tx && a->ty == b->ty;
}

double s2d_wide_norm(s2d_wide_affine m) {
    const double turn[2] = {m.a + m.d, m.b - m.c}, mirror[2] = {m.a - m.d, m.b + m.c};
    return (sqrt(turn[0] * turn[0] + turn[1] * turn[1]) + sqrt(mirror[0] * mirror[0] + mirror[1] * mirror[1])) / 2;
}
