/* Cutting a plain sheet, and the lifetime of an atlas. */
#include "workshop.h"

static s2d_atlas *cut(workshop *shop, s2d_grid_desc grid) {
    s2d_texture *sheet = s2d_texture_load(shop->assets, "sheet.png", NULL);
    s2d_atlas *atlas = s2d_atlas_from_grid(sheet, &grid);
    s2d_texture_release(sheet);
    return atlas;
}

static void a_cell_size_or_a_count_is_enough(void **state) {
    const s2d_grid_desc grids[] = {
        {.cell_width = 16, .cell_height = 16}, {.columns = 4, .rows = 2}, {.cell_width = 16, .rows = 2}};
    for (size_t i = 0; i < 3; i++) {
        const s2d_atlas *atlas = cut(*state, grids[i]);
        assert_int_equal(s2d_atlas_count_frames(atlas), 8);
        expect_frame(atlas, "6", (frame_layout){32, 16, 16, 16, S2D_TURN_NONE, 0, 0, 16, 16});
    }
    expect_frame(cut(*state, (s2d_grid_desc){.columns = 8}), "7", (frame_layout){56, 0, 8, 32, 0, 0, 0, 8, 32});
}

static void margin_spacing_count_pivot_and_scale_apply(void **state) {
    s2d_grid_desc grid = {.cell_width = 10, .cell_height = 9, .margin = 3, .spacing = 2};
    assert_int_equal(s2d_atlas_count_frames(cut(*state, grid)), 5 * 2);
    grid.count = 7;
    grid.scale = 2;
    grid.has_pivot = true;
    const s2d_atlas *atlas = cut(*state, grid);
    assert_int_equal(s2d_atlas_count_frames(atlas), 7);
    expect_frame(atlas, "6", (frame_layout){15, 14, 10, 9, S2D_TURN_NONE, 0, 0, 10, 9});
    assert_point(desc_of(atlas, "6").pivot, 0, 0, 0);
    assert_point(s2d_frame_get_size(s2d_atlas_get_frame(atlas, 6)), 5, 4.5, 0);
}

static void a_grid_that_does_not_fit_is_refused(void **state) {
    const struct {
        s2d_grid_desc grid;
        const char *message;
    } cases[] = {{{0}, "needs a cell size"},
                 {{.columns = 5}, "64 pixels do not divide into 5 equal columns"},
                 {{.cell_width = 16, .columns = 5}, "room for 4 columns of 16, not 5"},
                 {{.cell_width = 8, .cell_height = 33}, "room for 0 rows"},
                 {{.columns = 2, .count = 3}, "the grid has 2 cells"},
                 {{.columns = 2, .spacing = -1}, "negative"},
                 {{.columns = 2, .scale = -1}, "negative"},
                 {{.cell_width = INT32_MAX, .margin = INT32_MAX, .spacing = INT32_MAX}, "room for 0 columns"}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_null(cut(*state, cases[i].grid));
        assert_error_has(cases[i].message);
    }
    assert_int_equal(s2d_assets_get_stats(((workshop *)*state)->assets).textures, 0);
}

static void a_frame_in_use_keeps_its_atlas_and_page(void **state) {
    workshop *shop = *state;
    s2d_atlas *atlas = cut(shop, (s2d_grid_desc){.columns = 2});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.assets = shop->assets});
    const s2d_node sprite = s2d_sprite_from_atlas(s2d_scene_root(scene), atlas, "1");
    s2d_frame *kept = s2d_frame_retain(s2d_atlas_get_frame(atlas, 0));
    s2d_atlas_release(atlas);
    s2d_atlas_release(atlas);
    assert_error_has("no reference left");
    assert_near(layout_of(s2d_sprite_get_frame(sprite)).x, 32, 0);
    s2d_scene_destroy(scene);
    assert_int_equal(s2d_assets_get_stats(shop->assets).textures, 1);
    s2d_frame_release(kept);
    assert_int_equal(s2d_assets_get_stats(shop->assets).textures, 0);
}

static void wrong_arguments_are_named(void **state) {
    const s2d_atlas *atlas = cut(*state, (s2d_grid_desc){.columns = 2});
    assert_null(s2d_atlas_get_frame(atlas, 2));
    assert_error_has("there is no frame 2: the grid has 2");
    assert_null(s2d_atlas_get_page(atlas, 1));
    assert_null(s2d_atlas_get_tag(atlas, 0).name);
    assert_null(s2d_atlas_get_slice(atlas, 0).name);
    assert_null(s2d_atlas_find_frame(s2d_atlas_load(((workshop *)*state)->assets, "absent.json", NULL), "a"));
    assert_error_has("absent.json: cannot open");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workshop_test(a_cell_size_or_a_count_is_enough),    workshop_test(margin_spacing_count_pivot_and_scale_apply),
        workshop_test(a_grid_that_does_not_fit_is_refused), workshop_test(a_frame_in_use_keeps_its_atlas_and_page),
        workshop_test(wrong_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
