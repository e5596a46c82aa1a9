#include "nodes/shapes/polygon.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/search.h"

#include <string.h>

static bool allocate(const s2d_allocator *allocator, s2d_polygon *polygon, size_t count) {
    const size_t each = sizeof(s2d_spot) + sizeof(uint32_t) + 2 * sizeof(s2d_triangle) + sizeof(s2d_grid_point) +
                        6 * sizeof(s2d_sort_item) + 3 * sizeof(int32_t) + sizeof(s2d_sweep_edge) +
                        3 * sizeof(s2d_chain_link) + sizeof(s2d_neighbours);
    s2d_sweep *sweep = &polygon->sweep;
    polygon->inset = s2d_reallocate(allocator, NULL, count, each);
    if (!polygon->inset) {
        return false;
    }
    polygon->corners = (uint32_t *)(polygon->inset + count);
    polygon->triangles = (s2d_triangle *)(polygon->corners + count);
    sweep->triangles = polygon->triangles + count;
    sweep->points = (s2d_grid_point *)(sweep->triangles + count);
    sweep->order = (s2d_sort_item *)(sweep->points + count);
    sweep->edges = (s2d_sweep_edge *)(sweep->order + 6 * count);
    sweep->links = (s2d_chain_link *)(sweep->edges + count);
    sweep->twins = (int32_t *)(sweep->links + 3 * count);
    sweep->neighbours = (s2d_neighbours *)(sweep->twins + 3 * count);
    return true;
}

/* The grid's step is a power of two, so that points which are in line stay so. */
static void snap(const s2d_spot *spots, size_t count, s2d_grid_point *points) {
    s2d_spot low = spots[0];
    s2d_spot high = spots[0];
    for (size_t i = 1; i < count; i++) {
        low = (s2d_spot){fmin(low.x, spots[i].x), fmin(low.y, spots[i].y)};
        high = (s2d_spot){fmax(high.x, spots[i].x), fmax(high.y, spots[i].y)};
    }
    int exponents[2];
    (void)frexp(high.x - low.x, &exponents[0]);
    (void)frexp(high.y - low.y, &exponents[1]);
    const s2d_spot scale = {ldexp(S2D_GRID_SIZE, -exponents[0]), ldexp(S2D_GRID_SIZE, -exponents[1])};
    for (size_t i = 0; i < count; i++) {
        points[i] =
            (s2d_grid_point){(int32_t)((spots[i].x - low.x) * scale.x), (int32_t)((spots[i].y - low.y) * scale.y)};
    }
}

/* Drops repeated points, those on a straight edge, and spikes with no width. Appends what is left of a ring to
 * the corners of those before it, and returns how many that is. */
static int32_t find_corners(s2d_polygon *polygon, size_t from, size_t to) {
    s2d_grid_point *points = polygon->sweep.points + polygon->sweep.count;
    uint32_t *corners = polygon->corners + polygon->sweep.count;
    size_t first = 0;
    size_t end = 0;
    for (size_t i = from; i < to; i++) {
        const s2d_grid_point point = polygon->sweep.points[i];
        while (end >= 2 && s2d_grid_turn(points[end - 2], points[end - 1], point) == 0) {
            end--;
        }
        points[end] = point;
        corners[end++] = (uint32_t)i;
    }
    while (end - first >= 3) {
        if (s2d_grid_turn(points[end - 2], points[end - 1], points[first]) == 0) {
            end--;
        } else if (s2d_grid_turn(points[end - 1], points[first], points[first + 1]) == 0) {
            first++;
        } else {
            break;
        }
    }
    memmove(points, points + first, (end - first) * sizeof *points);
    memmove(corners, corners + first, (end - first) * sizeof *corners);
    return end - first >= 3 ? (int32_t)(end - first) : 0;
}

/* Links a hole against the outline's direction, so that the inside is on the same side of every edge. */
static void add_ring(s2d_polygon *polygon, size_t from, size_t to, double *outline_area) {
    const s2d_spot *spots = polygon->inset;
    double area = 0;
    for (size_t i = from; i < to; i++) {
        const s2d_spot edge = s2d_spot_step(spots[i + 1 < to ? i + 1 : from], spots[i], -1);
        area += s2d_spot_cross(s2d_spot_step(spots[i], spots[from], -1), edge) / 2;
        polygon->perimeter += s2d_spot_length(edge);
    }
    const bool reversed = area * *outline_area > 0;
    *outline_area = from == 0 ? area : *outline_area;
    polygon->area += reversed ? -area : area;

    s2d_sweep *sweep = &polygon->sweep;
    const int32_t first = sweep->count;
    const int32_t count = find_corners(polygon, from, to);
    for (int32_t i = 0; i < count; i++) {
        const int32_t before = first + (i + count - 1) % count;
        const int32_t after = first + (i + 1) % count;
        sweep->neighbours[first + i] = reversed ? (s2d_neighbours){after, before} : (s2d_neighbours){before, after};
    }
    sweep->holes += first > 0 && count > 0;
    sweep->count += count;
}

static s2d_spot shortened(s2d_spot spot, double most) {
    const double length = s2d_spot_length(spot);
    return length > most ? s2d_spot_scale(spot, most / length) : spot;
}

static s2d_spot corner_at(const s2d_polygon *polygon, const s2d_vec2 *points, int32_t index) {
    const s2d_vec2 point = points[polygon->corners[index]];
    return (s2d_spot){point.x, point.y};
}

/* An outline that only touches itself comes apart when it moves a hair to its left or to its right, or, if it touches
 * from both sides, when each corner moves into its own angle. The triangles then serve the true corners too. */
static bool cut_apart(s2d_polygon *polygon, const s2d_vec2 *points) {
    const int32_t count = polygon->sweep.count;
    double hair = 0;
    for (int32_t i = 0; i < count; i++) {
        hair = fmax(hair, s2d_spot_length(corner_at(polygon, points, i)) * 0x1p-22);
    }
    for (int way = 0; way < 3 && !polygon->touches; way++) {
        for (int32_t i = 0; i < count; i++) {
            const s2d_spot at = corner_at(polygon, points, i);
            const s2d_spot in =
                s2d_spot_unit(s2d_spot_step(at, corner_at(polygon, points, s2d_preceding(&polygon->sweep, i)), -1));
            const s2d_spot out =
                s2d_spot_unit(s2d_spot_step(corner_at(polygon, points, s2d_following(&polygon->sweep, i)), at, -1));
            const bool to_left = way < 2 ? way == 0 : s2d_spot_cross(in, out) > 0;
            const s2d_spot miter = s2d_spot_meet(s2d_spot_left(in), 1, s2d_spot_left(out), 1);
            polygon->inset[i] = s2d_spot_step(at, shortened(miter, 100), to_left ? hair : -hair);
        }
        snap(polygon->inset, (size_t)count, polygon->sweep.points);
        polygon->touches = s2d_sweep_run(&polygon->sweep);
    }
    return polygon->touches;
}

static int32_t count_triangles(const s2d_sweep *sweep) {
    return sweep->count + 2 * sweep->holes - 2;
}

static size_t ring_of(const s2d_rings *rings, size_t point) {
    size_t ring = 0;
    S2D_LOWER_BOUND(ring, rings->count, rings->ends[middle] <= point);
    return ring;
}

static bool fail_for_crossing(const s2d_polygon *polygon, const s2d_rings *rings, const char *call) {
    const uint32_t a = polygon->corners[polygon->sweep.crossing[0]];
    const uint32_t b = polygon->corners[polygon->sweep.crossing[1]];
    const size_t first = ring_of(rings, a);
    const size_t second = ring_of(rings, b);
    if (second == 0) {
        return s2d_fail(call, "the polygon crosses itself, in the edges that start at points %u and %u", (unsigned)a,
                        (unsigned)b);
    }
    return first == 0 || first == second
               ? s2d_fail(call, "hole %zu crosses %s, near its point %zu", second - 1,
                          first == 0 ? "the outline" : "itself", b - s2d_ring_start(rings, second))
               : s2d_fail(call, "holes %zu and %zu cross each other", first - 1, second - 1);
}

static bool cut_up(s2d_polygon *polygon, const s2d_rings *rings, const char *call) {
    s2d_sweep *sweep = &polygon->sweep;
    double outline_area = 0;
    snap(polygon->inset, rings->ends[rings->count - 1], sweep->points);
    for (size_t ring = 0; ring < rings->count; ring++) {
        add_ring(polygon, s2d_ring_start(rings, ring), rings->ends[ring], &outline_area);
    }
    if (sweep->count == 0) {
        return true;
    }
    if (!s2d_sweep_run(sweep) && !cut_apart(polygon, rings->points)) {
        return fail_for_crossing(polygon, rings, call);
    }
    /* Each island has four triangles fewer than a hole would. A hole around the outline turns the area over. */
    const bool astray =
        polygon->corners[0] >= rings->ends[0] ||
        (sweep->holes > 0 && (sweep->triangle_count != count_triangles(sweep) || polygon->area * outline_area < 0));
    return !astray || s2d_fail(call, "a hole is outside the polygon, or inside another hole");
}

bool s2d_polygon_build_rings(const s2d_allocator *allocator, const s2d_rings *rings, s2d_polygon *polygon,
                             const char *call) {
    const size_t count = rings->ends[rings->count - 1];
    *polygon = (s2d_polygon){0};
    if (count < 3) {
        return true;
    }
    if (!allocate(allocator, polygon, count + 2 * (rings->count - 1))) {
        return s2d_fail_within(call);
    }
    for (size_t i = 0; i < count; i++) {
        polygon->inset[i] = (s2d_spot){rings->points[i].x, rings->points[i].y};
    }
    if (!cut_up(polygon, rings, call)) {
        s2d_polygon_free(allocator, polygon);
        return false;
    }
    const s2d_sweep *sweep = &polygon->sweep;
    memcpy(polygon->triangles, sweep->triangles, (size_t)sweep->triangle_count * sizeof *sweep->triangles);
    return true;
}

bool s2d_polygon_build(const s2d_allocator *allocator, const s2d_vec2 *points, size_t count, s2d_polygon *polygon,
                       const char *call) {
    return s2d_polygon_build_rings(allocator, &(s2d_rings){points, &count, 1}, polygon, call);
}

void s2d_polygon_free(const s2d_allocator *allocator, s2d_polygon *polygon) {
    s2d_free(allocator, polygon->inset);
    *polygon = (s2d_polygon){0};
}

typedef struct filler {
    s2d_pen *pen;
    s2d_polygon *polygon;
    const s2d_vec2 *points;
    double outward; /* 1 if the outside is on the left of the edges, or -1 */
    double depth;   /* how far inside the outline the colour is full */
} filler;

static s2d_spot corner_of(const filler *fill, int32_t index) {
    return s2d_pen_spot(fill->pen, fill->points[fill->polygon->corners[index]]);
}

/* A polygon thinner than a pixel has no room for the fringe's inner half, and is drawn fainter instead. */
static void measure(filler *fill, const s2d_polygon *whole) {
    const s2d_spot origin = corner_of(fill, 0);
    double area = 0;
    double perimeter = 0;
    s2d_spot to = {0, 0};
    for (int32_t i = 0, last = 0; i < fill->polygon->sweep.count; i++) {
        const s2d_spot from = i == last ? to : s2d_spot_step(corner_of(fill, i), origin, -1);
        last = s2d_following(&fill->polygon->sweep, i);
        to = s2d_spot_step(corner_of(fill, last), origin, -1);
        area += s2d_spot_cross(from, to) / 2;
        perimeter += s2d_spot_length(s2d_spot_step(to, from, -1));
    }
    fill->outward = area > 0 ? -1 : 1;
    if (whole) {
        const double scale = fill->pen->to_pixels.a * fill->pen->to_pixels.d;
        area = whole->area * scale;
        perimeter = whole->perimeter * sqrt(scale);
    }
    area = fabs(area);
    fill->depth = area > 0 ? fmin(0.5, area / perimeter) : 0;
    s2d_pen_set_strength(fill->pen, area / (area + (0.5 - fill->depth) * (perimeter / 2 + 0.5)));
    /* Where it touches itself, two sides would pass each other on their way in, or part and show a seam. */
    fill->depth = (whole ? whole : fill->polygon)->touches ? 0 : fill->depth;
}

/* The rims of the edges that end and start at a corner. They differ where a miter would make a sharp tip longer. */
static void find_rims(const filler *fill, int32_t index, s2d_rim rims[2]) {
    const double longest_tip = 4;
    const s2d_spot at = corner_of(fill, index);
    const s2d_spot in = s2d_spot_step(at, corner_of(fill, s2d_preceding(&fill->polygon->sweep, index)), -1);
    const s2d_spot out = s2d_spot_step(corner_of(fill, s2d_following(&fill->polygon->sweep, index)), at, -1);
    const s2d_spot normals[2] = {s2d_spot_scale(s2d_spot_left(s2d_spot_unit(in)), fill->outward),
                                 s2d_spot_scale(s2d_spot_left(s2d_spot_unit(out)), fill->outward)};
    const s2d_spot miter = s2d_spot_meet(normals[0], 1, normals[1], 1);
    const double room = fmax(fmin(s2d_spot_length(in), s2d_spot_length(out)), 1.5);
    const bool convex = s2d_spot_cross(in, out) * fill->outward < 0;
    const bool sharp = convex && s2d_spot_dot(normals[0], normals[1]) < -0.5;
    const s2d_spot solid = s2d_spot_step(at, shortened(miter, convex ? room : fmin(room, longest_tip)), -fill->depth);
    for (int i = 0; i < 2; i++) {
        rims[i] = (s2d_rim){solid, s2d_spot_step(at, sharp ? normals[i] : shortened(miter, room), 0.5)};
    }
}

static void draw_fringe(const filler *fill) {
    s2d_rim rims[2];
    for (int32_t i = 0; i < fill->polygon->sweep.count; i++) {
        const int32_t previous = s2d_preceding(&fill->polygon->sweep, i);
        if (i == 0 || previous != i - 1) {
            find_rims(fill, previous, rims);
        }
        const s2d_rim before = rims[1];
        find_rims(fill, i, rims);
        s2d_pen_fringe(fill->pen, before, rims[0]);
        s2d_pen_fringe(fill->pen, rims[0], rims[1]);
        fill->polygon->inset[i] = rims[0].solid;
    }
}

/* Moving the corners in can turn a thin triangle over, onto its neighbours. Then the inset outline is cut anew. */
static const s2d_triangle *triangles_for_inset(s2d_polygon *polygon) {
    const s2d_spot *inset = polygon->inset;
    for (int32_t i = 0; !polygon->touches && i < count_triangles(&polygon->sweep); i++) {
        const int32_t *at = polygon->triangles[i].corners;
        if (s2d_spot_cross(s2d_spot_step(inset[at[1]], inset[at[0]], -1),
                           s2d_spot_step(inset[at[2]], inset[at[0]], -1)) < 0) {
            snap(inset, (size_t)polygon->sweep.count, polygon->sweep.points);
            const bool cut =
                s2d_sweep_run(&polygon->sweep) && polygon->sweep.triangle_count == count_triangles(&polygon->sweep);
            return cut ? polygon->sweep.triangles : polygon->triangles;
        }
    }
    return polygon->triangles;
}

void s2d_fill_polygon(s2d_pen *pen, s2d_polygon *polygon, const s2d_vec2 *points, const s2d_polygon *whole) {
    if (polygon->sweep.count == 0) {
        return;
    }
    filler fill = {.pen = pen, .polygon = polygon, .points = points};
    measure(&fill, whole);
    draw_fringe(&fill);
    const s2d_triangle *triangles = triangles_for_inset(polygon);
    const s2d_spot *inset = polygon->inset;
    for (int32_t i = 0; i < count_triangles(&polygon->sweep); i++) {
        const int32_t *at = triangles[i].corners;
        s2d_pen_solid(pen, inset[at[0]], inset[at[1]], inset[at[2]], inset[at[2]]);
    }
}
