#include "picking/coverage.h"

double s2d_vertex_alpha(const s2d_drawn_quad *quad, const double weights[4]) {
    double alpha = 0;
    for (int i = 0; i < 4; i++) {
        alpha += weights[i] * quad->alphas[i];
    }
    return alpha;
}

static double texel(const s2d_drawn_quad *quad, double x, double y) {
    const s2d_texture *texture = quad->texture;
    if ((x < quad->texels.x0 && quad->fringe.x0 > 0) || (x > quad->texels.x1 && quad->fringe.x1 > 0) ||
        (y < quad->texels.y0 && quad->fringe.y0 > 0) || (y > quad->texels.y1 && quad->fringe.y1 > 0)) {
        return 0;
    }
    const double column = fmin(fmax(x, quad->texels.x0), fmin(quad->texels.x1, texture->width - 1));
    const double row = fmin(fmax(y, quad->texels.y0), fmin(quad->texels.y1, texture->height - 1));
    return texture->pixels[4 * ((size_t)row * (size_t)texture->width + (size_t)column) + 3] / 255.0;
}

double s2d_texture_alpha(const s2d_camera *camera, const s2d_drawn_quad *quad, const double weights[4]) {
    if (!quad->texture || quad->texture->is_target) {
        return 1;
    }
    double x = 0;
    double y = 0;
    for (int i = 0; i < 4; i++) {
        x += weights[i] * quad->pixels[i].x;
        y += weights[i] * quad->pixels[i].y;
    }
    if (quad->is_gradient) {
        x = 0.5 + (S2D_RAMP_TEXELS - 1) * fmin(fmax(quad->is_radial ? hypot(x, y) : x + y, 0), 1);
        y = 0.5;
    }
    /* A material's quad reaches over what was trimmed away. Its UVs are rounded to 16 bits. */
    const double slack = 1.0 / 256 + (quad->texture->width + quad->texture->height) / (double)UINT16_MAX;
    const s2d_box fringe = quad->fringe;
    if (x < quad->texels.x0 - fringe.x0 - slack || x > quad->texels.x1 + 1 + fringe.x1 + slack ||
        y < quad->texels.y0 - fringe.y0 - slack || y > quad->texels.y1 + 1 + fringe.y1 + slack) {
        return 0;
    }
    if (quad->texture->desc.filter == S2D_FILTER_NEAREST ||
        (camera->drawn.layout.pixel_art && quad->texture->desc.filter != S2D_FILTER_LINEAR)) {
        return texel(quad, floor(x), floor(y));
    }
    const double left = floor(x - 0.5);
    const double top = floor(y - 0.5);
    double rows[2];
    for (int i = 0; i < 2; i++) {
        const double first = texel(quad, left, top + i);
        rows[i] = first + (texel(quad, left + 1, top + i) - first) * (x - 0.5 - left);
    }
    return rows[0] + (rows[1] - rows[0]) * (y - 0.5 - top);
}

typedef struct edge_coverage {
    double outer, inner, strength;
} edge_coverage;

/* As s2d_edge() in shaders/quad.frag. */
static edge_coverage cover_edge(const s2d_wide_affine *from_pixels, s2d_wide_point normal, double distance,
                                double half_width) {
    const s2d_wide_affine *m = from_pixels;
    const double pixel = hypot(m->a * normal.x + m->b * normal.y, m->c * normal.x + m->d * normal.y);
    const double reach = half_width < 0 ? -half_width : half_width / pixel;
    const double drawn = half_width == 0 ? 0 : fmax(reach, 0.5);
    return (edge_coverage){0.5 + drawn - distance / pixel, 0.5 + drawn + distance / pixel, fmin(2 * reach, 1)};
}

double s2d_rounded_box_alpha(const s2d_drawn_quad *quad, const s2d_wide_affine *to_pixels, const double weights[4]) {
    if (!quad->is_rounded) {
        return 1;
    }
    const s2d_rounded_box box = quad->box;
    const s2d_vec2 *at = quad->corners.at;
    const s2d_wide_point side = {2.0 * (box.straight.x + 1 + box.margin.x), 2.0 * (box.straight.y + 1 + box.margin.y)};
    const s2d_wide_affine to_space = {(at[1].x - at[0].x) / side.x,
                                      (at[1].y - at[0].y) / side.x,
                                      (at[2].x - at[0].x) / side.y,
                                      (at[2].y - at[0].y) / side.y,
                                      0,
                                      0};
    s2d_wide_affine from_pixels;
    if (!s2d_wide_invert(s2d_wide_multiply(*to_pixels, to_space), &from_pixels)) {
        return 0;
    }
    const s2d_wide_point point = {(weights[1] + weights[3] - 0.5) * side.x, (weights[2] + weights[3] - 0.5) * side.y};
    const s2d_wide_point beyond = {fabs(point.x) - box.straight.x, fabs(point.y) - box.straight.y};
    const edge_coverage x = cover_edge(&from_pixels, (s2d_wide_point){1, 0}, beyond.x - 1, box.half_width);
    const edge_coverage y = cover_edge(&from_pixels, (s2d_wide_point){0, 1}, beyond.y - 1, box.half_width);
    edge_coverage nearest = x.inner > y.inner ? x : y;
    if (beyond.x > 0 && beyond.y > 0) {
        const double length = hypot(beyond.x, beyond.y);
        nearest = cover_edge(
            &from_pixels, (s2d_wide_point){copysign(beyond.x, point.x) / length, copysign(beyond.y, point.y) / length},
            length - 1, box.half_width);
    }
    const double outer = fmin(fmin(fmin(x.outer, y.outer), nearest.outer), 1);
    const double inner = fmax(fmax(x.inner, y.inner), nearest.inner);
    return box.half_width == 0 ? fmax(outer, 0) : fmax(fmin(outer, inner), 0) * nearest.strength;
}
