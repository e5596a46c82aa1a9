/* The sweep against a test of every pair of edges, on a small grid where points are often in line or the same. */
#include "base/memory.h"
#include "nodes/shapes/polygon.h"
#include "support/check.h"
#include "support/random.h"

static int sign_of(s2d_grid_point a, s2d_grid_point b, s2d_grid_point c) {
    const int64_t turn = s2d_grid_turn(a, b, c);
    return (turn > 0) - (turn < 0);
}

static bool lies_on(s2d_grid_point a, s2d_grid_point b, s2d_grid_point p) {
    return sign_of(a, b, p) == 0 && (p.x - a.x) * (p.x - b.x) + (p.y - a.y) * (p.y - b.y) <= 0;
}

static bool is_simple(const s2d_grid_point *p, int count) {
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < count; j++) {
            const s2d_grid_point a = p[i], b = p[(i + 1) % count], c = p[j], d = p[(j + 1) % count];
            if ((j != i && j != (i + 1) % count && lies_on(a, b, c)) ||
                (sign_of(a, b, c) * sign_of(a, b, d) < 0 && sign_of(c, d, a) * sign_of(c, d, b) < 0))
                return false;
        }
    }
    return true;
}

/* Triangles that all face one way tile the polygon if they have its area. */
static void check_triangles(const s2d_sweep *sweep) {
    const s2d_grid_point *p = sweep->points;
    int64_t area = 0, covered = 0;
    assert_int_equal(sweep->triangle_count, sweep->count - 2);
    for (int i = 0; i < sweep->count - 2; i++) {
        const int32_t *at = sweep->triangles[i].corners;
        assert_true(s2d_grid_turn(p[at[0]], p[at[1]], p[at[2]]) > 0);
        covered += s2d_grid_turn(p[at[0]], p[at[1]], p[at[2]]);
        area += s2d_grid_turn(p[0], p[i + 1], p[i + 2]);
    }
    assert_int_equal(covered, area < 0 ? -area : area);
}

/* Grows each polygon by random points, and keeps those that leave it simple. */
static void the_sweep_accepts_just_the_simple_polygons(void **state) {
    (void)state;
    enum { MOST = 40 };
    s2d_grid_point points[MOST];
    s2d_sort_item order[6 * MOST];
    int32_t twins[3 * MOST];
    s2d_sweep_edge edges[MOST];
    s2d_chain_link links[3 * MOST];
    s2d_triangle triangles[MOST];
    s2d_sweep sweep = {
        .points = points, .order = order, .edges = edges, .links = links, .twins = twins, .triangles = triangles};
    rng random = {7};
    int accepted = 0;
    for (int trial = 0; trial < 300; trial++) {
        const int side = 3 + trial % 12;
        s2d_grid_point kept[MOST] = {{0, 1}, {2, 0}};
        for (int attempt = 0, count = 2; attempt < 150 && count < MOST; attempt++) {
            const int place = rng_int(&random, 0, count);
            for (int i = 0; i < count; i++)
                points[i + (i >= place)] = kept[i];
            points[place].x = rng_int(&random, 0, side);
            points[place].y = rng_int(&random, 0, side);
            sweep.count = count + 1;
            const bool simple = s2d_sweep_run(&sweep);
            assert_int_equal(simple, is_simple(points, sweep.count));
            if (simple) {
                check_triangles(&sweep);
                accepted++;
                for (int i = count++; i >= 0; i--)
                    kept[i] = points[i];
            }
        }
    }
    assert_true(accepted > 3000);
}

/* The sweep is on all of the teeth at once. */
static void a_comb_of_many_teeth_is_cut(void **state) {
    (void)state;
    enum { COUNT = 100001 };
    static s2d_vec2 comb[COUNT + 2];
    for (int i = 0; i < COUNT; i++)
        comb[i] = (s2d_vec2){i % 2 ? 100 : 1, (float)i};
    comb[COUNT] = (s2d_vec2){0, COUNT};
    s2d_polygon polygon;
    assert_ok(s2d_polygon_build(s2d_default_allocator(), comb, COUNT + 2, &polygon, "comb"));
    assert_int_equal(polygon.sweep.count, COUNT + 2);
    check_triangles(&polygon.sweep);
    s2d_polygon_free(s2d_default_allocator(), &polygon);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sweep_accepts_just_the_simple_polygons),
        cmocka_unit_test(a_comb_of_many_teeth_is_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
