/* Between cells and points, on every shape of grid. */
#include "fixture.h"

#include "support/random.h"

#include <math.h>

typedef struct grid_case {
    s2d_tile_grid shape;
    s2d_vec2 size, center; /* of 4 x 3 cells of 32 x 16, and of cell (1, 1) */
} grid_case;

static const grid_case cases[] = {
    {{.orientation = S2D_ORIENTATION_ORTHOGONAL}, {128, 48}, {48, 24}},
    {{.orientation = S2D_ORIENTATION_ISOMETRIC}, {112, 56}, {48, 32}},
    {{.orientation = S2D_ORIENTATION_STAGGERED}, {144, 32}, {64, 16}},
    {{.orientation = S2D_ORIENTATION_STAGGERED, .stagger_even = true}, {144, 32}, {48, 16}},
    {{.orientation = S2D_ORIENTATION_STAGGERED, .stagger_columns = true}, {80, 56}, {32, 24}},
    {{.orientation = S2D_ORIENTATION_HEXAGONAL, .hex_side = 8}, {144, 40}, {64, 20}},
    {{.orientation = S2D_ORIENTATION_HEXAGONAL, .hex_side = 16, .stagger_columns = true, .stagger_even = true},
     {104, 56},
     {40, 32}},
    {{.orientation = S2D_ORIENTATION_OBLIQUE, .skew = {8, 0}}, {152, 48}, {60, 24}},
    {{.orientation = S2D_ORIENTATION_OBLIQUE, .skew = {-8, 4}}, {152, 64}, {60, 34}},
};
enum { CASE_COUNT = sizeof cases / sizeof cases[0] };

static s2d_node make_layer(fixture *f, s2d_tile_grid grid, float cell_width, float cell_height) {
    grid.columns = 4;
    grid.rows = 3;
    grid.cell_width = cell_width;
    grid.cell_height = cell_height;
    const s2d_node layer = s2d_tile_layer_create(f->root, load_sheet(f), &grid);
    assert_ok(layer.scene);
    return layer;
}

static void cells_lie_where_they_do_in_tiled(void **state) {
    for (size_t i = 0; i < CASE_COUNT; i++) {
        const s2d_node layer = make_layer(*state, cases[i].shape, 32, 16);
        assert_point(s2d_node_get_size(layer), cases[i].size.x, cases[i].size.y, 0);
        assert_point(s2d_tile_layer_cell_to_point(layer, 1, 1), cases[i].center.x, cases[i].center.y, 0);
    }
}

/* 1 on a cell's outline, and less inside. */
static double distance_in_shape(const s2d_tile_grid *grid, double x, double y) {
    const double w = grid->cell_width, h = grid->cell_height;
    if (grid->orientation == S2D_ORIENTATION_ORTHOGONAL || grid->orientation == S2D_ORIENTATION_OBLIQUE) {
        const double area = w * h - grid->skew.x * grid->skew.y;
        return 2 * fmax(fabs(x * h + y * grid->skew.x), fabs(y * w + x * grid->skew.y)) / area;
    }
    const double across = 2 * fabs(grid->stagger_columns ? y / h : x / w);
    const double along = 2 * fabs(grid->stagger_columns ? x / w : y / h);
    return fmax(across, along + across * (1 - grid->hex_side / (grid->stagger_columns ? w : h)));
}

static void every_point_is_inside_the_cell_found_for_it(void **state) {
    rng random = {1};
    for (size_t i = 0; i < CASE_COUNT; i++) {
        const s2d_node layer = make_layer(*state, cases[i].shape, 32, 16);
        const s2d_tile_grid grid = s2d_tile_layer_get_grid(layer);
        for (int trial = 0; trial < 2000; trial++) {
            const float x = rng_float(&random, -300, 300), y = rng_float(&random, -300, 300);
            const s2d_cell cell = s2d_tile_layer_point_to_cell(layer, x, y);
            const s2d_vec2 center = s2d_tile_layer_cell_to_point(layer, cell.column, cell.row);
            assert_true(distance_in_shape(&grid, x - center.x, y - center.y) <= 1.0001);
        }
    }
}

static void a_cell_has_its_left_and_bottom_edges(void **state) {
    const s2d_node layer = make_layer(*state, cases[0].shape, 32, 16);
    const s2d_cell cell = s2d_tile_layer_point_to_cell(layer, 32, 16);
    assert_int_equal(cell.column, 1);
    assert_int_equal(cell.row, 1);
    assert_true(s2d_tile_layer_point_to_cell(layer, 3e38F, 0).column > S2D_MAX_CELL);
    s2d_tile_layer_point_to_cell(layer, NAN, 0);
    assert_error_has("s2d_tile_layer_point_to_cell");
}

/* Where the point (4, 1) of a tile of 16 x 16 goes in the bottom-left cell. */
static s2d_vec2 moved_point(s2d_node layer, s2d_tile flags) {
    assert_ok(s2d_tile_layer_set_tile(layer, 0, 2, 1 | flags));
    return s2d_affine_apply(s2d_tile_layer_get_tile_transform(layer, 0, 2), 4, 1);
}

static void a_tiles_transform_follows_its_flags(void **state) {
    const s2d_node layer = make_layer(*state, cases[0].shape, 16, 16);
    assert_point(moved_point(layer, S2D_TILE_TURN_120), 4, 1, 0);
    assert_point(moved_point(layer, S2D_TILE_FLIP_X), 12, 1, 0);
    assert_point(moved_point(layer, S2D_TILE_FLIP_Y), 4, 15, 0);
    assert_point(moved_point(layer, S2D_TILE_FLIP_DIAGONAL), 15, 12, 0);
    assert_point(moved_point(layer, S2D_TILE_FLIP_DIAGONAL | S2D_TILE_FLIP_X), 1, 12, 0);
    s2d_tile_layer_get_tile_transform(layer, 1, 1);
    assert_error_has("cell (1, 1) is empty");

    const s2d_node hexagons = make_layer(*state, cases[5].shape, 16, 16);
    assert_point(moved_point(hexagons, S2D_TILE_TURN_60), 8 - 2 - 3.5 * sqrt(3), 8 + 2 * sqrt(3) - 3.5, 1e-5);
    assert_point(moved_point(hexagons, S2D_TILE_TURN_60 | S2D_TILE_TURN_120), 12, 15, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(cells_lie_where_they_do_in_tiled),
        fixture_test(every_point_is_inside_the_cell_found_for_it),
        fixture_test(a_cell_has_its_left_and_bottom_edges),
        fixture_test(a_tiles_transform_follows_its_flags),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
