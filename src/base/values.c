/* The public functions of types.h. */
#include "base/error.h"
#include "base/geometry.h"
#include "base/wide_affine.h"

s2d_color s2d_rgb(uint8_t r, uint8_t g, uint8_t b) {
    return (s2d_color){r, g, b, 255};
}

s2d_color s2d_rgba(uint8_t r, uint8_t g, uint8_t b, uint8_t a) {
    return (s2d_color){r, g, b, a};
}

s2d_rect s2d_rect_from_corners(s2d_vec2 a, s2d_vec2 b) {
    return (s2d_rect){s2d_min(a.x, b.x), s2d_min(a.y, b.y), fabsf(b.x - a.x), fabsf(b.y - a.y)};
}

bool s2d_rect_contains(s2d_rect rect, float x, float y) {
    return x >= rect.x && x < rect.x + rect.w && y >= rect.y && y < rect.y + rect.h;
}

bool s2d_rect_overlaps(s2d_rect a, s2d_rect b) {
    return a.w > 0 && a.h > 0 && b.w > 0 && b.h > 0 && a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h &&
           b.y < a.y + a.h;
}

s2d_affine s2d_affine_identity(void) {
    return S2D_IDENTITY;
}

s2d_affine s2d_affine_multiply(s2d_affine outer, s2d_affine inner) {
    return s2d_narrow(s2d_wide_multiply(s2d_widen(outer), s2d_widen(inner)));
}

bool s2d_affine_invert(s2d_affine transform, s2d_affine *inverse) {
    if (!inverse) {
        return s2d_fail(__func__, "the result pointer is null");
    }
    if (!s2d_finite_affine(&transform)) {
        return s2d_fail_not_finite(__func__);
    }
    s2d_wide_affine wide;
    if (!s2d_wide_invert(s2d_widen(transform), &wide)) {
        s2d_fail(__func__, "the transform is singular, as with a scale of zero");
        return s2d_mark_miss();
    }
    *inverse = s2d_narrow(wide);
    return true;
}

s2d_vec2 s2d_affine_apply(s2d_affine transform, float x, float y) {
    return s2d_transform_point(&transform, x, y);
}

s2d_rect s2d_affine_apply_rect(s2d_affine transform, s2d_rect rect) {
    const s2d_corners corners =
        s2d_box_corners(&transform, (s2d_box){rect.x, rect.y, rect.x + rect.w, rect.y + rect.h});
    return s2d_rect_of_box(s2d_corners_box(&corners));
}
