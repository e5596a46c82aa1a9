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
