/* Tilesets and tile layers that are built in code. */
#include "fixture.h"

#include "support/random.h"

#include <limits.h>
#include <math.h>

static s2d_node make_layer(fixture *f, s2d_tile_grid grid) {
    const s2d_node layer = s2d_tile_layer_create(f->root, load_sheet(f), &grid);
    assert_ok(layer.scene);
    return layer;
}

static void a_sheet_is_cut_by_margin_and_spacing(void **state) {
    fixture *f = *state;
    s2d_texture *texture = texture_solid(f->assets, 37, 22, RED);
    const s2d_tile_sheet_desc desc = {.tile_width = 10, .tile_height = 8, .margin = 3, .spacing = 2};
    s2d_tileset *tileset = s2d_tileset_from_sheet(texture, &desc);
    assert_rect(s2d_frame_get_desc(s2d_tileset_get_tile_info(tileset, 6 | S2D_TILE_FLIP_X)->frame).rect, 27, 13, 10, 8);
    assert_null(s2d_tileset_get_tile_info(tileset, 0));
    assert_null(s2d_tileset_get_tile_info(tileset, 7));
    assert_int_equal(s2d_tileset_add_frame(tileset, s2d_texture_get_frame(texture), NULL), 7);
    assert_int_equal(s2d_tileset_add_sheet(tileset, texture, &desc), 8);
    assert_int_equal(s2d_tileset_get_next_tile(tileset, 12), 13);
    assert_int_equal(s2d_tileset_get_next_tile(tileset, 13), 0);
}

static void bad_tilesets_are_refused(void **state) {
    fixture *f = *state;
    s2d_texture *texture = texture_solid(f->assets, 8, 8, RED);
    assert_null(s2d_tileset_from_sheet(texture, NULL));
    assert_error_has("a tile width and height above 0");
    assert_null(s2d_tileset_from_sheet(texture, &(s2d_tile_sheet_desc){.tile_width = 9, .tile_height = 8}));
    assert_error_has("no tile of 9 x 8 fits");
    s2d_tileset *tileset = load_sheet(f);
    assert_false(s2d_tileset_add_animation(tileset, &(s2d_tile_step){5, 1}, 1));
    assert_error_has("tile 5, which the tileset lacks");
    assert_false(s2d_tileset_add_animation(tileset, &(s2d_tile_step){1, NAN}, 1));

    s2d_scene *other = s2d_scene_create(NULL);
    assert_null(s2d_tile_layer_create(s2d_scene_root(other), tileset, &(s2d_tile_grid){.infinite = true}).scene);
    assert_error_has("another store");
    s2d_scene_destroy(other);
}

static void bad_edits_change_nothing(void **state) {
    fixture *f = *state;
    const s2d_node layer = make_layer(f, (s2d_tile_grid){.columns = 3, .rows = 2});
    assert_point(s2d_node_get_size(layer), 48, 32, 0);
    assert_false(s2d_tile_layer_set_tile(layer, 3, 0, 1));
    assert_error_has("s2d_tile_layer_set_tile: cell (3, 0) is outside the grid of 3 x 2");
    assert_false(s2d_tile_layer_set_tiles(layer, (s2d_cell_rect){0, 0, 3, 1}, (s2d_tile[]){1, 2, 5}));
    assert_error_has("no tile 5");
    assert_false(s2d_tile_layer_fill(layer, (s2d_cell_rect){INT_MAX, 0, 2, 1}, 1));
    assert_false(s2d_tile_layer_fill(layer, (s2d_cell_rect){0, 0, -1, 1}, 1));
    assert_int_equal(s2d_tile_layer_list_cells(layer, NULL, 0), 0);
    assert_int_equal(s2d_tile_layer_get_tile(layer, INT_MIN, INT_MAX), 0);

    assert_false(s2d_tile_layer_set_tile(f->root, 0, 0, 1));
    assert_error_has("s2d_tile_layer_set_tile: root is not a tile layer");
    assert_null(s2d_tile_layer_create(f->root, s2d_tile_layer_get_tileset(layer), NULL).scene);
    assert_error_has("columns and rows");
}

static void random_edits_agree_with_an_array(void **state) {
    enum { SIDE = 80, FIRST = -40 };
    for (int shape = 0; shape < 6; shape++) {
        const s2d_tile_grid grid = {.infinite = true,
                                    .orientation = (s2d_orientation)(shape % 4),
                                    .stagger_columns = shape >= 2,
                                    .stagger_even = shape == 3};
        const s2d_node layer = make_layer(*state, grid);
        s2d_tile model[SIDE][SIDE] = {{0}};
        rng random = {(uint64_t)shape};
        for (int edit = 0; edit < 60; edit++) {
            const int x = rng_int(&random, 0, SIDE - 1), y = rng_int(&random, 0, SIDE - 1);
            const s2d_cell_rect cells = {FIRST + x, FIRST + y, rng_int(&random, 0, SIDE - x),
                                         rng_int(&random, 0, SIDE - y)};
            const s2d_tile tile =
                rng_one_in(&random, 3) ? 0 : (s2d_tile)rng_int(&random, 1, 4) | rng_next(&random) << 28;
            assert_ok(s2d_tile_layer_fill(layer, cells, tile));
            for (int i = 0; i < cells.columns * cells.rows; i++) {
                model[y + i / cells.columns][x + i % cells.columns] = tile;
            }
        }
        static s2d_cell listed[SIDE * SIDE];
        const size_t count = s2d_tile_layer_list_cells(layer, listed, SIDE * SIDE);
        size_t filled = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            assert_int_equal(s2d_tile_layer_get_tile(layer, FIRST + i % SIDE, FIRST + i / SIDE),
                             model[i / SIDE][i % SIDE]);
            filled += model[i / SIDE][i % SIDE] != 0;
        }
        assert_int_equal(count, filled);
        for (size_t i = 0; i < count; i++) {
            assert_true(s2d_tile_layer_get_tile(layer, listed[i].column, listed[i].row));
        }
    }
}

static void a_huge_layer_takes_under_eight_bytes_a_cell(void **state) {
    enum { SIDE = 4096 };
    fixture *f = *state;
    const s2d_node layer = make_layer(f, (s2d_tile_grid){.columns = SIDE, .rows = SIDE});
    const size_t before = f->heap.bytes;
    assert_ok(s2d_tile_layer_fill(layer, (s2d_cell_rect){0, 0, SIDE, SIDE}, 2));
    assert_int_equal(s2d_tile_layer_get_tile(layer, SIDE - 1, SIDE - 1), 2);
    assert_true((double)(f->heap.peak_bytes - before) / SIDE / SIDE < 4.1);
}

static void empty_stretches_take_no_memory(void **state) {
    fixture *f = *state;
    const s2d_node layer = make_layer(f, (s2d_tile_grid){.infinite = true});
    const size_t before = f->heap.bytes;
    assert_ok(s2d_tile_layer_set_tile(layer, -S2D_MAX_CELL, -S2D_MAX_CELL, 1));
    for (int i = 0; i < 100; i++) {
        assert_ok(s2d_tile_layer_set_tile(layer, i * 1000, S2D_MAX_CELL, 1));
        assert_ok(s2d_tile_layer_set_tile(layer, i * 1000, S2D_MAX_CELL, 0));
    }
    assert_true(f->heap.bytes - before < 8192);
    assert_false(s2d_tile_layer_set_tile(layer, S2D_MAX_CELL + 1, 0, 1));
    assert_error_has("past the limit");
}

static void a_clone_has_cells_of_its_own_and_holds_the_tileset(void **state) {
    fixture *f = *state;
    const s2d_node layer = make_layer(f, (s2d_tile_grid){.columns = 2, .rows = 1});
    s2d_tileset_release(s2d_tile_layer_get_tileset(layer));
    assert_ok(s2d_tile_layer_fill(layer, (s2d_cell_rect){0, 0, 2, 1}, 1));
    const s2d_node copy = s2d_node_clone(layer, f->root);
    assert_ok(s2d_tile_layer_set_tile(copy, 0, 0, 2));
    assert_int_equal(s2d_tile_layer_get_tile(layer, 0, 0), 1);
    s2d_node_destroy(layer);
    assert_ok(s2d_tile_layer_set_tile(copy, 0, 0, 3));
    assert_int_equal(s2d_tile_layer_get_tile(copy, 1, 0), 1);
}

static void only_a_layer_with_animated_tiles_is_updated(void **state) {
    const s2d_node layer = make_layer(*state, (s2d_tile_grid){.columns = 2, .rows = 1});
    const s2d_tile water =
        s2d_tileset_add_animation(s2d_tile_layer_get_tileset(layer), (s2d_tile_step[]){{1, 1}, {2, 1}}, 2);
    assert_ok(s2d_tile_layer_set_tile(layer, 0, 0, 1));
    assert_false(s2d_node_get_updating(layer));
    assert_ok(s2d_tile_layer_set_tile(layer, 1, 0, water));
    assert_true(s2d_node_get_updating(layer));
    assert_ok(s2d_tile_layer_set_tile(layer, 1, 0, 0));
    assert_false(s2d_node_get_updating(layer));
}

static void a_failed_allocation_changes_no_cell(void **state) {
    fixture *f = *state;
    const s2d_node layer = make_layer(f, (s2d_tile_grid){.columns = 70, .rows = 70});
    for (size_t failing = 1;; failing++) {
        f->heap.fail_at = f->heap.requests + failing;
        if (s2d_tile_layer_fill(layer, (s2d_cell_rect){0, 0, 70, 70}, 3)) {
            assert_true(failing > 5);
            break;
        }
        assert_error_has("out of memory");
        assert_int_equal(s2d_tile_layer_list_cells(layer, NULL, 0), 0);
    }
    for (size_t failing = 1; s2d_node_count_children(f->root) == 1; failing++) {
        f->heap.fail_at = f->heap.requests + failing;
        s2d_node_clone(layer, f->root);
    }
    assert_int_equal(s2d_tile_layer_list_cells(s2d_node_get_last_child(f->root), NULL, 0), 70 * 70);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_sheet_is_cut_by_margin_and_spacing),
        fixture_test(bad_tilesets_are_refused),
        fixture_test(bad_edits_change_nothing),
        fixture_test(random_edits_agree_with_an_array),
        fixture_test(a_huge_layer_takes_under_eight_bytes_a_cell),
        fixture_test(empty_stretches_take_no_memory),
        fixture_test(a_clone_has_cells_of_its_own_and_holds_the_tileset),
        fixture_test(only_a_layer_with_animated_tiles_is_updated),
        fixture_test(a_failed_allocation_changes_no_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
