#include "nodes/shapes/pen.h"

bool s2d_pen_start(s2d_pen *pen, s2d_geometry *geometry) {
    *pen = (s2d_pen){.geometry = geometry,
                     .to_pixels = s2d_widen(s2d_geometry_get_pixel_stretch(geometry)),
                     .visible = S2D_ENDLESS_BOX};
    return s2d_wide_invert(pen->to_pixels, &pen->from_pixels);
}

static bool same(s2d_spot a, s2d_spot b) {
    return a.x == b.x && a.y == b.y;
}

static void add(s2d_pen *pen, const s2d_spot spots[4], bool fades) {
    const float far = 1e30F;
    const bool flat = (same(spots[0], spots[1]) && same(spots[2], spots[3])) ||
                      (same(spots[0], spots[2]) && same(spots[1], spots[3]));
    if (flat || pen->failed) {
        return;
    }
    s2d_vertex vertices[4];
    s2d_box box = S2D_EMPTY_BOX;
    for (int i = 0; i < 4; i++) {
        const s2d_vec2 at = s2d_narrow_point(s2d_wide_apply_linear(&pen->from_pixels, spots[i]));
        vertices[i] = (s2d_vertex){{s2d_clamp(at.x, -far, far), s2d_clamp(at.y, -far, far)}, {0.5F, 0.5F}, pen->color};
        vertices[i].color.a = (uint8_t)(fades && i % 2 == 1 ? 0 : lround(pen->color.a * pen->strength[i / 2]));
        box = s2d_box_with_point(box, vertices[i].position);
    }
    pen->failed = s2d_box_overlaps(box, pen->visible) &&
                  !(pen->gradient.ramp ? s2d_geometry_add_gradient(pen->geometry, &pen->gradient, vertices)
                                       : s2d_geometry_add_triangle_pair(pen->geometry, NULL, vertices));
}

void s2d_pen_solid(s2d_pen *pen, s2d_spot a, s2d_spot b, s2d_spot c, s2d_spot d) {
    add(pen, (s2d_spot[]){a, b, c, d}, false);
}

void s2d_pen_fringe(s2d_pen *pen, s2d_rim from, s2d_rim to) {
    add(pen, (s2d_spot[]){from.solid, from.clear, to.solid, to.clear}, true);
}

double s2d_most_stretch(const s2d_wide_affine *transform) {
    const s2d_wide_affine m = *transform;
    return (hypot(m.a + m.d, m.b - m.c) + hypot(m.a - m.d, m.b + m.c)) / 2;
}

int s2d_arc_steps(double radius, double radians) {
    const double most_error = 1.0 / 16; /* in pixels */
    const double most_to_a_radian = 1024;
    return (int)fmax(1, ceil(fabs(radians) * fmin(sqrt(radius / (8 * most_error)), most_to_a_radian)));
}
