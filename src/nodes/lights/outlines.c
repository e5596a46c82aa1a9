#include "nodes/lights/outlines.h"

#include "base/search.h"

#include <stdlib.h>

/* The line is given by its direction, which points right or up, and its distance from the origin. All are rounded. */
typedef struct s2d_edge_end {
    float slope, distance;
    float along;
    int change; /* in how many more edges run with that direction than against it, from here on */
    s2d_vec2 point;
} edge_end;

static void push_edge(s2d_outlines *outlines, s2d_vec2 from, s2d_vec2 to) {
    const s2d_edge edge = {from, to};
    if ((from.x != to.x || from.y != to.y) && s2d_edge_touches(edge, outlines->near)) {
        outlines->failed = outlines->failed || !S2D_PUSH(outlines->allocator, outlines->edges, edge);
    }
}

static void push_ends(s2d_outlines *outlines, s2d_vec2 from, s2d_vec2 to) {
    const double steps = 32; /* to a unit */
    const double length = hypot((double)to.x - from.x, (double)to.y - from.y);
    if (!(length > 0 && isfinite(length))) {
        return;
    }
    s2d_wide_point direction = {((double)to.x - from.x) / length, ((double)to.y - from.y) / length};
    const bool forward = fabs(direction.x) > 1e-4 ? direction.x > 0 : direction.y > 0;
    direction = forward ? direction : (s2d_wide_point){-direction.x, -direction.y};
    const float slope = (float)round(direction.y / (fabs(direction.x) + fabs(direction.y)) * 2048);
    const float distance = (float)round((direction.x * from.y - direction.y * from.x) * steps);
    for (int i = 0; i < 2 && !outlines->failed; i++) {
        const s2d_vec2 at = i == 0 ? from : to;
        const edge_end end = {slope, distance, (float)round((direction.x * at.x + direction.y * at.y) * steps),
                              i == 0 ? 1 : -1, at};
        outlines->failed = !S2D_PUSH(outlines->allocator, &outlines->ends, end);
    }
}

static s2d_vec2 point_at(const s2d_affine *transform, const s2d_vec2 *points, size_t count, size_t index) {
    return s2d_transform_point(transform, points[index % count].x, points[index % count].y);
}

static void add_ring(s2d_outlines *outlines, const s2d_affine *transform, const s2d_vec2 *points, size_t count,
                     bool is_hole) {
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        area += (double)points[i].x * points[(i + 1) % count].y - (double)points[i].y * points[(i + 1) % count].x;
    }
    const bool reversed =
        (area * ((double)transform->a * transform->d - (double)transform->b * transform->c) < 0) != is_hole;
    for (size_t i = 0; i < count; i++) {
        (outlines->merges ? push_ends : push_edge)(outlines, point_at(transform, points, count, i + reversed),
                                                   point_at(transform, points, count, i + !reversed));
    }
}

void s2d_outline_solid(s2d_outlines *outlines, const s2d_affine *transform, const s2d_vec2 *points, size_t count) {
    add_ring(outlines, transform, points, count, false);
}

void s2d_outline_hole(s2d_outlines *outlines, const s2d_affine *transform, const s2d_vec2 *points, size_t count) {
    add_ring(outlines, transform, points, count, true);
}

void s2d_outline_rounded_box(s2d_outlines *outlines, const s2d_affine *transform, s2d_vec2 size, s2d_vec2 radius) {
    enum { STEPS = 8 }; /* in each corner */
    s2d_vec2 points[4 * (STEPS + 1)];
    size_t count = 0;
    for (int corner = 0; corner < 4; corner++) {
        const s2d_vec2 centre = {corner == 0 || corner == 3 ? size.x - radius.x : radius.x,
                                 corner < 2 ? size.y - radius.y : radius.y};
        for (int step = 0; step <= (radius.x > 0 ? STEPS : 0); step++) {
            const double angle = 90 * S2D_RADIANS_PER_DEGREE * (corner + (double)step / STEPS);
            points[count++] =
                (s2d_vec2){(float)(centre.x + radius.x * cos(angle)), (float)(centre.y + radius.y * sin(angle))};
        }
    }
    s2d_outline_solid(outlines, transform, points, count);
}

void s2d_outline_line(s2d_outlines *outlines, const s2d_affine *transform, const s2d_vec2 *points, size_t count,
                      bool closed) {
    for (size_t i = 0; i + !closed < count; i++) {
        push_edge(outlines, point_at(transform, points, count, i), point_at(transform, points, count, i + 1));
        push_edge(outlines, point_at(transform, points, count, i + 1), point_at(transform, points, count, i));
    }
}

static int compare_ends(const void *first, const void *second) {
    const edge_end *a = first;
    const edge_end *b = second;
    return a->slope != b->slope         ? S2D_COMPARE(a->slope, b->slope)
           : a->distance != b->distance ? S2D_COMPARE(a->distance, b->distance)
                                        : S2D_COMPARE(a->along, b->along);
}

/* The changes on each line add up to nothing, so one sweep serves all lines. */
bool s2d_finish_outlines(s2d_outlines *outlines) {
    const edge_end *ends = outlines->ends.items;
    const size_t count = outlines->failed ? 0 : outlines->ends.count;
    if (count > 0) {
        qsort(outlines->ends.items, count, sizeof *ends, compare_ends);
    }
    s2d_vec2 start = {0, 0};
    int sum = 0;
    int way = 0;
    for (size_t i = 0; i < count; i++) {
        sum += ends[i].change;
        if ((i + 1 == count || compare_ends(&ends[i], &ends[i + 1]) != 0) && S2D_COMPARE(sum, 0) != way) {
            if (way != 0) {
                push_edge(outlines, way > 0 ? start : ends[i].point, way > 0 ? ends[i].point : start);
            }
            way = S2D_COMPARE(sum, 0);
            start = ends[i].point;
        }
    }
    S2D_FREE_ARRAY(outlines->allocator, &outlines->ends);
    return !outlines->failed;
}
