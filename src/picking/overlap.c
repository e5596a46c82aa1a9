#include "picking/overlap.h"

s2d_wide_box s2d_layout_pixels(const s2d_layout *layout) {
    return s2d_wide_intersection(s2d_wide_apply_box(&layout->view_to_pixels, layout->shown),
                                 (s2d_wide_box){0, 0, layout->target.x, layout->target.y});
}

bool s2d_map_area(const s2d_camera *camera, uint32_t space, s2d_wide_box area, s2d_pick_area *mapped) {
    mapped->view = &camera->visible->views.items[space];
    mapped->to_pixels = s2d_wide_multiply(camera->drawn.layout.view_to_pixels, mapped->view->to_view);
    if (mapped->view->shape == S2D_VIEW_NOTHING || !s2d_wide_invert(mapped->to_pixels, &mapped->from_pixels)) {
        return false;
    }
    mapped->area = area;
    mapped->area_in_space = s2d_wide_apply_box(&mapped->from_pixels, area);
    return true;
}

s2d_copy_walk s2d_walk_copies(const s2d_pick_area *mapped, s2d_box box) {
    enum { MOST_A_SIDE = 512 }; /* about as many as are drawn */
    const s2d_wide_box area = mapped->area_in_space;
    s2d_copy_walk walk = {.mapped = mapped, .copies.count = {1, 1}};
    if (mapped->view->shape != S2D_VIEW_REPEATED) {
        walk.left = box.x0 <= area.x1 && area.x0 <= box.x1 && box.y0 <= area.y1 && area.y0 <= box.y1;
        return walk;
    }
    s2d_space_view narrowed = *mapped->view;
    narrowed.in_lattice = s2d_wide_apply_box(&narrowed.to_lattice, area);
    walk.copies = s2d_view_copies(&narrowed, box);
    for (int axis = 0; axis < 2; axis++) {
        const double kept = fmin(walk.copies.count[axis], MOST_A_SIDE);
        walk.copies.first[axis] += floor((walk.copies.count[axis] - kept) / 2);
        walk.copies.count[axis] = kept;
    }
    const bool finite = isfinite(walk.copies.first[0] + walk.copies.first[1]);
    walk.left = finite ? (uint32_t)(walk.copies.count[0] * walk.copies.count[1]) : 0;
    return walk;
}

bool s2d_next_copy(s2d_copy_walk *walk) {
    if (walk->left == 0) {
        return false;
    }
    const uint32_t columns = (uint32_t)walk->copies.count[0];
    const uint32_t row = --walk->left / columns;
    walk->offset =
        s2d_copy_offset(walk->mapped->view, walk->copies.first[0] + walk->left % columns, walk->copies.first[1] + row);
    return true;
}

s2d_wide_point s2d_point_in_copy(const s2d_copy_walk *walk, s2d_wide_point pixel) {
    const s2d_wide_point point = s2d_wide_apply(&walk->mapped->from_pixels, pixel.x, pixel.y);
    return (s2d_wide_point){point.x - walk->offset.x, point.y - walk->offset.y};
}

/* Twice the signed area of the triangle. Swapping `a` and `b` negates it exactly, so neighbours leave no gap. */
static double side(s2d_vec2 a, s2d_vec2 b, s2d_wide_point point) {
    return (a.x - point.x) * (b.y - point.y) - (a.y - point.y) * (b.x - point.x);
}

bool s2d_half_holds(const s2d_corners *quad, int half, s2d_wide_point point, double weights[4]) {
    const s2d_vec2 *at = quad->at + half;
    const double shares[3] = {side(at[1], at[2], point), side(at[2], at[0], point), side(at[0], at[1], point)};
    const double whole = shares[0] + shares[1] + shares[2];
    if (whole == 0 || !(shares[0] / whole >= 0 && shares[1] / whole >= 0 && shares[2] / whole >= 0)) {
        return false;
    }
    weights[half ? 0 : 3] = 0;
    for (int i = 0; i < 3; i++) {
        weights[half + i] = shares[i] / whole;
    }
    return true;
}

/* A triangle that four lines have cut has seven corners. Rounding may make it a little concave, and add more. */
enum { MOST_CORNERS = 16 };

typedef struct polygon {
    s2d_wide_point at[MOST_CORNERS];
    int count;
} polygon;

/* Keeps the points whose product with `normal` is at least `least`. */
static void cut(polygon *shape, s2d_wide_point normal, double least) {
    const polygon whole = *shape;
    shape->count = 0;
    for (int i = 0; i < whole.count && shape->count + 2 <= MOST_CORNERS; i++) {
        const s2d_wide_point from = whole.at[i];
        const s2d_wide_point to = whole.at[(i + 1) % whole.count];
        const double depth_from = from.x * normal.x + from.y * normal.y - least;
        const double depth_to = to.x * normal.x + to.y * normal.y - least;
        if (depth_from >= 0) {
            shape->at[shape->count++] = from;
        }
        if ((depth_from >= 0) != (depth_to >= 0)) {
            const double share = depth_from / (depth_from - depth_to);
            shape->at[shape->count++] =
                (s2d_wide_point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
        }
    }
}

bool s2d_half_overlaps(const s2d_copy_walk *walk, const s2d_corners *quad, int half, s2d_overlap *overlap) {
    const s2d_pick_area *mapped = walk->mapped;
    const s2d_vec2 *at = quad->at + half;
    if (side(at[0], at[1], (s2d_wide_point){at[2].x, at[2].y}) == 0) {
        return false;
    }
    polygon shape = {.count = 3};
    for (int i = 0; i < 3; i++) {
        shape.at[i] = s2d_wide_apply(&mapped->to_pixels, at[i].x + walk->offset.x, at[i].y + walk->offset.y);
    }
    cut(&shape, (s2d_wide_point){1, 0}, mapped->area.x0);
    cut(&shape, (s2d_wide_point){-1, 0}, -mapped->area.x1);
    cut(&shape, (s2d_wide_point){0, 1}, mapped->area.y0);
    cut(&shape, (s2d_wide_point){0, -1}, -mapped->area.y1);

    s2d_wide_point middle = {0, 0};
    s2d_wide_box box = s2d_widen_box(S2D_EMPTY_BOX);
    for (int i = 0; i < shape.count; i++) {
        const s2d_wide_point corner = shape.at[i];
        middle = (s2d_wide_point){middle.x + corner.x / shape.count, middle.y + corner.y / shape.count};
        box = (s2d_wide_box){fmin(box.x0, corner.x), fmin(box.y0, corner.y), fmax(box.x1, corner.x),
                             fmax(box.y1, corner.y)};
    }
    /* Cutting a vast triangle rounds coarsely. */
    *overlap = (s2d_overlap){{fmin(fmax(middle.x, mapped->area.x0), mapped->area.x1),
                              fmin(fmax(middle.y, mapped->area.y0), mapped->area.y1)},
                             s2d_wide_intersection(box, mapped->area)};
    return shape.count >= 3;
}
