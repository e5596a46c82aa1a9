/* A GPU rounds corners to a fraction of a pixel, which can turn a sliver over, onto its neighbours. Swapping diagonals
 * as a Delaunay triangulation does gets rid of slivers. A few rounds are enough for that, and bound the time. */
#include "nodes/shapes/sweep.h"

enum { MOST_ROUNDS = 8 };

/* Side 3 t + i of triangle t runs from its corner i to the next. */
static int32_t *corner_of(const s2d_sweep *sweep, int32_t side, int step) {
    return &sweep->triangles[side / 3].corners[(side + step) % 3];
}

static int32_t next_side(int32_t side) {
    return side / 3 * 3 + (side + 1) % 3;
}

static uint32_t end_of(const s2d_sweep *sweep, uint32_t side, bool higher) {
    const int32_t a = *corner_of(sweep, (int32_t)side, 0);
    const int32_t b = *corner_of(sweep, (int32_t)side, 1);
    return (uint32_t)((a > b) == higher ? a : b);
}

static void pair(s2d_sweep *sweep, int32_t side, int32_t twin) {
    sweep->twins[side] = twin;
    if (twin != S2D_NO_LINK) {
        sweep->twins[twin] = side;
    }
}

static void find_twins(s2d_sweep *sweep) {
    const uint32_t count = 3 * (uint32_t)sweep->triangle_count;
    s2d_sort_item *halves[2] = {sweep->order, sweep->order + count};
    for (uint32_t i = 0; i < count; i++) {
        halves[0][i] = (s2d_sort_item){end_of(sweep, i, true), i};
        sweep->twins[i] = S2D_NO_LINK;
    }
    s2d_sort_item *sorted = s2d_radix_sort(halves[0], halves[1], count);
    for (uint32_t i = 0; i < count; i++) {
        sorted[i].key = end_of(sweep, sorted[i].value, false);
    }
    sorted = s2d_radix_sort(sorted, halves[sorted == halves[0]], count);
    for (uint32_t i = 1; i < count; i++) {
        if (sorted[i - 1].key == sorted[i].key &&
            end_of(sweep, sorted[i - 1].value, true) == end_of(sweep, sorted[i].value, true)) {
            pair(sweep, (int32_t)sorted[i - 1].value, (int32_t)sorted[i].value);
        }
    }
}

static double cotangent(s2d_grid_point at, s2d_grid_point from, s2d_grid_point to) {
    const int64_t dot = (int64_t)(from.x - at.x) * (to.x - at.x) + (int64_t)(from.y - at.y) * (to.y - at.y);
    return (double)dot / (double)s2d_grid_turn(at, from, to);
}

/* The triangles a b c and b a d become d b c and c a d, if the angles at c and d come to clearly over a half turn. */
static bool swap_diagonal(s2d_sweep *sweep, int32_t side, int32_t twin) {
    const s2d_grid_point a = sweep->points[*corner_of(sweep, side, 0)];
    const s2d_grid_point b = sweep->points[*corner_of(sweep, side, 1)];
    const s2d_grid_point c = sweep->points[*corner_of(sweep, side, 2)];
    const s2d_grid_point d = sweep->points[*corner_of(sweep, twin, 2)];
    if (s2d_grid_turn(d, b, c) <= 0 || s2d_grid_turn(c, a, d) <= 0 || cotangent(c, a, b) + cotangent(d, b, a) > -0.1) {
        return false;
    }
    const int32_t ca = next_side(next_side(side));
    const int32_t db = next_side(next_side(twin));
    *corner_of(sweep, side, 0) = *corner_of(sweep, twin, 2);
    *corner_of(sweep, twin, 0) = *corner_of(sweep, side, 2);
    pair(sweep, side, sweep->twins[db]);
    pair(sweep, twin, sweep->twins[ca]);
    pair(sweep, ca, db);
    return true;
}

void s2d_remove_slivers(s2d_sweep *sweep) {
    find_twins(sweep);
    bool swapped = true;
    for (int round = 0; swapped && round < MOST_ROUNDS; round++) {
        swapped = false;
        for (int32_t side = 0; side < 3 * sweep->triangle_count; side++) {
            swapped |= sweep->twins[side] > side && swap_diagonal(sweep, side, sweep->twins[side]);
        }
    }
}
