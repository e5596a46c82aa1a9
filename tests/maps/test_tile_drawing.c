/* What tile layers draw, and what it costs. */
#include "fixture.h"

#include "support/random.h"

enum { VIEW = 64 };

static s2d_node make_layer(fixture *f, s2d_tileset *tileset, s2d_tile_grid grid, s2d_tile tile) {
    const s2d_node layer = s2d_tile_layer_create(f->root, tileset, &grid);
    assert_ok(s2d_tile_layer_fill(layer, (s2d_cell_rect){0, 0, grid.columns, grid.rows}, tile));
    return layer;
}

static void expect_view(fixture *f, s2d_color color) {
    s2d_image *image = picture_draw(f->scene, VIEW, VIEW, BLACK);
    assert_filled(image, color, 0);
    s2d_image_destroy(image);
}

static s2d_color texel_green_amid_magenta(int x, int y) {
    return x / 16 == 1 && y / 16 == 1 ? GREEN : MAGENTA;
}

/* Half transparent, so that a pixel drawn twice shows as well as a gap or a neighbour's colour. */
static void check_seams(fixture *f, s2d_filter filter, float zoom, float degrees, s2d_vec2 start) {
    s2d_texture *sheet =
        texture_painted(f->assets, 48, 48, texel_green_amid_magenta, &(s2d_texture_desc){.filter = filter});
    s2d_tileset *tileset = s2d_tileset_from_sheet(sheet, &(s2d_tile_sheet_desc){.tile_width = 16, .tile_height = 16});
    const s2d_node layer = s2d_tile_layer_create(f->root, tileset, &(s2d_tile_grid){.infinite = true});
    const s2d_cell center = s2d_tile_layer_point_to_cell(layer, start.x, start.y);
    rng random = {7};
    for (int i = 0; i < 40 * 40; i++) {
        assert_ok(s2d_tile_layer_set_tile(layer, center.column - 20 + i % 40, center.row - 20 + i / 40,
                                          5 | rng_next(&random) << 29));
    }
    s2d_node_set_opacity(layer, 0.5F);
    s2d_camera *camera = s2d_scene_camera(f->scene);
    s2d_camera_set_zoom(camera, zoom);
    s2d_camera_set_rotation(camera, degrees);
    for (int step = 0; step < 60; step++) {
        s2d_camera_set_position(camera, start.x + (float)step * 0.01F, start.y + (float)step * 0.01F);
        s2d_image *image = picture_draw(f->scene, VIEW, VIEW, BLACK);
        assert_filled(image, s2d_rgb(0, 128, 0), 1);
        s2d_image_destroy(image);
    }
    s2d_node_destroy(layer);
}

static void an_unpadded_sheet_shows_no_seam(void **state) {
    for (s2d_filter filter = S2D_FILTER_LINEAR; filter <= S2D_FILTER_NEAREST; filter++) {
        check_seams(*state, filter, 1.9392626F, 0, (s2d_vec2){0, 0});
        check_seams(*state, filter, 0.173F, 0, (s2d_vec2){0, 0});
        check_seams(*state, filter, 37.3F, 0, (s2d_vec2){-0.3F, -0.3F});
        check_seams(*state, filter, 1.3F, 30, (s2d_vec2){60000, -60000});
    }
}

static void a_new_context_draws_the_same_tiles(void **state) {
    fixture *f = *state;
    const s2d_node layer = make_layer(f, load_sheet(f), (s2d_tile_grid){.columns = 4, .rows = 4}, 2);
    assert_ok(s2d_tile_layer_set_tile(layer, 0, 3, 3));
    s2d_image *first = picture_draw(f->scene, VIEW, VIEW, BLACK);
    assert_rect(picture_find_color(first, BLUE, 0), 0, 0, 16, 16);
    for (int loss = 0; loss < 2; loss++) {
        picture_teardown(NULL);
        assert_int_equal(picture_setup(NULL), 0);
        s2d_image *again = picture_draw(f->scene, VIEW, VIEW, BLACK);
        assert_same_picture(again, first, 0);
        s2d_image_destroy(again);
    }
    s2d_image_destroy(first);
}

static void check_view_against_a_wider_one(fixture *f) {
    enum { BORDER = 300, WIDE = VIEW + 2 * BORDER };
    s2d_image *culled = picture_draw(f->scene, VIEW, VIEW, BLACK);
    const uint64_t few = s2d_renderer_get_stats(picture_renderer()).quads;
    s2d_image *wide = picture_draw(f->scene, WIDE, WIDE, BLACK);
    assert_true(few * 4 < s2d_renderer_get_stats(picture_renderer()).quads);
    s2d_image *middle = s2d_image_create(NULL, VIEW, VIEW);
    for (size_t row = 0; row < VIEW; row++) {
        memcpy(middle->pixels + row * VIEW * 4, wide->pixels + ((BORDER + row) * WIDE + BORDER) * 4, VIEW * 4);
    }
    assert_similar_picture(culled, middle, 0, 8); /* turned hexagons have texels on a pixel's centre */
    s2d_image_destroy(culled);
    s2d_image_destroy(wide);
    s2d_image_destroy(middle);
}

static void culling_never_changes_the_picture(void **state) {
    fixture *f = *state;
    s2d_tileset *tileset = load_sheet(f);
    s2d_frame *large = s2d_texture_get_frame(texture_painted(f->assets, 90, 150, texel_pattern, NULL));
    assert_int_equal(s2d_tileset_add_frame(tileset, large, &(s2d_tile_desc){.offset = {-130, -70}}), 5);
    s2d_camera *camera = s2d_scene_camera(f->scene);
    rng random = {3};
    for (int trial = 0; trial < 20; trial++) {
        const s2d_tile_grid grid = {.infinite = true,
                                    .orientation = (s2d_orientation)(trial % 5),
                                    .order = (s2d_tile_order)(trial % 4),
                                    .stagger_columns = trial / 5 % 2,
                                    .stagger_even = trial >= 10,
                                    .hex_side = 6,
                                    .skew = {5, -3}};
        const s2d_node layer = s2d_tile_layer_create(f->root, tileset, &grid);
        for (int i = 0; i < 1500; i++) {
            const s2d_tile tile = (rng_one_in(&random, 60) ? 5 : (s2d_tile)rng_int(&random, 1, 4)) | rng_next(&random)
                                                                                                         << 28;
            assert_ok(s2d_tile_layer_set_tile(layer, rng_int(&random, -35, 35), rng_int(&random, -35, 35), tile));
        }
        s2d_camera_set_position(camera, (float)rng_int(&random, -100, 100), (float)rng_int(&random, -100, 100));
        s2d_camera_set_rotation(camera, (float)(90 * rng_int(&random, 0, 3)));
        check_view_against_a_wider_one(f);
        s2d_node_destroy(layer);
    }
}

static void the_order_decides_which_large_tile_is_on_top(void **state) {
    fixture *f = *state;
    const s2d_color on_top[] = {YELLOW, GREEN, BLUE, RED}; /* by s2d_tile_order */
    for (int order = 0; order < 4; order++) {
        const s2d_tile_grid grid = {
            .columns = 2, .rows = 2, .cell_width = 4, .cell_height = 4, .order = (s2d_tile_order)order};
        const s2d_node layer = make_layer(f, load_sheet(f), grid, 0);
        assert_ok(s2d_tile_layer_set_tiles(layer, (s2d_cell_rect){0, 0, 2, 2}, (s2d_tile[]){1, 2, 3, 4}));
        s2d_image *image = picture_draw(f->scene, VIEW, VIEW, BLACK);
        assert_pixel(image, 10, 10, on_top[order], 0);
        s2d_image_destroy(image);
        s2d_node_destroy(layer);
    }
}

static uint64_t quads_built_by_a_frame(fixture *f) {
    const uint64_t before = s2d_scene_get_stats(f->scene).quads_built;
    picture_cost(f->scene, VIEW, VIEW);
    return s2d_scene_get_stats(f->scene).quads_built - before;
}

static void scrolling_costs_the_same_whatever_the_size(void **state) {
    fixture *f = *state;
    uint64_t built[2] = {0}, drawn[2] = {0};
    for (int large = 0; large <= 1; large++) {
        const int side = large ? 1024 : 64;
        const s2d_node layer = make_layer(f, load_sheet(f), (s2d_tile_grid){.columns = side, .rows = side}, 1);
        for (int frame = 0; frame < 50; frame++) {
            s2d_camera_set_position(s2d_scene_camera(f->scene), 300 + 2 * (float)frame, 500);
            built[large] += quads_built_by_a_frame(f);
            drawn[large] += s2d_renderer_get_stats(picture_renderer()).quads;
            assert_int_equal(s2d_renderer_get_stats(picture_renderer()).draw_calls, 1);
        }
        s2d_node_destroy(layer);
    }
    assert_true(built[0] > 0 && built[0] < drawn[0]);
    assert_int_equal(built[1], built[0]);
    assert_int_equal(drawn[1], drawn[0]);
}

static void edits_show_at_once_and_cost_nothing_out_of_view(void **state) {
    fixture *f = *state;
    const s2d_node layer = make_layer(f, load_sheet(f), (s2d_tile_grid){.columns = 200, .rows = 4}, 1);
    expect_view(f, RED);
    assert_ok(s2d_tile_layer_fill(layer, (s2d_cell_rect){100, 0, 100, 4}, 3));
    assert_int_equal(quads_built_by_a_frame(f), 0);
    assert_ok(s2d_tile_layer_fill(layer, (s2d_cell_rect){0, 0, 4, 4}, 2));
    expect_view(f, GREEN);
    s2d_camera_set_position(s2d_scene_camera(f->scene), 2400, VIEW / 2.0F);
    expect_view(f, BLUE);
    assert_ok(s2d_tile_layer_fill(layer, (s2d_cell_rect){0, 0, 200, 4}, 0));
    expect_view(f, BLACK);
}

static void animations_keep_time_and_cost_nothing_out_of_view(void **state) {
    fixture *f = *state;
    s2d_tileset *tileset = load_sheet(f);
    const s2d_tile loop = s2d_tileset_add_animation(tileset, (s2d_tile_step[]){{2, 0.1F}, {3, 0.2F}}, 2);
    const s2d_tile once = s2d_tileset_add_animation(tileset, (s2d_tile_step[]){{1, 0.1F}, {4, 0}}, 2);
    const s2d_node layer = make_layer(f, tileset, (s2d_tile_grid){.columns = 200, .rows = 4}, 1);
    assert_ok(s2d_tile_layer_fill(layer, (s2d_cell_rect){100, 0, 100, 4}, loop));
    expect_view(f, RED);
    s2d_scene_update(f->scene, 0.1F);
    assert_int_equal(quads_built_by_a_frame(f), 0);

    s2d_camera_set_position(s2d_scene_camera(f->scene), 2400, VIEW / 2.0F);
    expect_view(f, BLUE);
    s2d_scene_update(f->scene, 0.1F);
    assert_int_equal(quads_built_by_a_frame(f), 0);
    s2d_scene_update(f->scene, 0.1F);
    expect_view(f, GREEN);
    s2d_scene_update(f->scene, 3000.15F);
    expect_view(f, BLUE);
    assert_ok(s2d_tile_layer_fill(layer, (s2d_cell_rect){100, 0, 100, 4}, once));
    expect_view(f, YELLOW);
}

static void one_cell_costs_little_with_the_whole_map_in_view(void **state) {
    fixture *f = *state;
    s2d_tileset *tileset = load_sheet(f);
    const s2d_tile loop = s2d_tileset_add_animation(tileset, (s2d_tile_step[]){{2, 0.1F}, {3, 0.1F}}, 2);
    const s2d_node layer = make_layer(f, tileset, (s2d_tile_grid){.columns = 64, .rows = 64}, 1);
    assert_ok(s2d_tile_layer_fill(layer, (s2d_cell_rect){0, 20, 64, 9}, 0) &&
              s2d_node_set_scale(layer, 0.0625F, 0.0625F));
    for (int frame = 0; frame < 12; frame++) {
        const uint64_t before = s2d_scene_get_stats(f->scene).quads_built;
        assert_ok(s2d_tile_layer_set_tile(layer, 5 * frame, 24, frame == 3 ? loop : 2));
        assert_ok(s2d_tile_layer_set_tile(layer, frame, 63 - frame, (s2d_tile)frame % 2 * 3 * (frame > 2)));
        s2d_scene_update(f->scene, 0.1F);
        assert_true(s2d_scene_needs_draw(f->scene));
        picture_cost(f->scene, VIEW, VIEW);
        if (frame > 2) {
            assert_in_range(s2d_scene_get_stats(f->scene).quads_built - before, 1, 3);
            assert_in_range(s2d_renderer_get_stats(picture_renderer()).bytes_uploaded, 1, 16000);
        }
    }
    assert_false(s2d_scene_needs_draw(f->scene));
    assert_ok(s2d_tile_layer_set_tile(layer, 40, 40, 0));
    assert_true(s2d_scene_needs_draw(f->scene));
    assert_null(s2d_scene_pick_rect(f->scene, (s2d_rect){40.1F, 40.1F, 0.8F, 0.8F}, NULL, NULL, 0));
    assert_true(s2d_scene_pick(f->scene, 41.5F, 40.5F, NULL).node.scene);
    assert_false(s2d_scene_pick(f->scene, 30.5F, 21.5F, NULL).node.scene);
    assert_ok(s2d_tile_layer_set_tile(layer, 30, 21, 1));
    assert_true(s2d_scene_pick(f->scene, 30.5F, 21.5F, NULL).node.scene);
}

static void the_first_new_tile_of_a_vast_map_in_view_is_patched_in(void **state) {
    fixture *f = *state;
    const s2d_node layer = make_layer(f, load_sheet(f), (s2d_tile_grid){.columns = 270, .rows = 270}, 1);
    assert_ok(s2d_tile_layer_set_tile(layer, 9, 9, 0) && s2d_node_set_scale(layer, 0.01F, 0.01F));
    picture_cost(f->scene, VIEW, VIEW);
    const uint64_t before = s2d_scene_get_stats(f->scene).quads_built;
    assert_ok(s2d_tile_layer_set_tile(layer, 9, 9, 2));
    picture_cost(f->scene, VIEW, VIEW);
    assert_int_equal(s2d_scene_get_stats(f->scene).quads_built - before, 1);
}

/* Its tiles overlap, so their order shows, and one of them is on a page of its own. */
static s2d_node add_overlapping_layer(fixture *f, s2d_scene *scene, int form) {
    s2d_tileset *tileset = load_sheet(f);
    s2d_texture *apart = texture_painted(f->assets, 9, 24, texel_pattern, &(s2d_texture_desc){.standalone = true});
    s2d_tileset_add_frame(tileset, s2d_texture_get_frame(apart), NULL);
    s2d_tileset_add_animation(tileset, (s2d_tile_step[]){{2, 0.1F}, {5, 0.2F}}, 2);
    s2d_tileset_add_animation(tileset, (s2d_tile_step[]){{3, 0.3F}, {4, 0.1F}}, 2);
    const s2d_tile_grid grid = {.orientation = form < 4 ? S2D_ORIENTATION_ORTHOGONAL : S2D_ORIENTATION_ISOMETRIC,
                                .order = (s2d_tile_order)(form % 4),
                                .columns = 48,
                                .rows = 48,
                                .cell_width = 10,
                                .cell_height = 10};
    const s2d_node layer = s2d_tile_layer_create(s2d_scene_root(scene), tileset, &grid);
    for (int column = 0; column < 48; column += 2)
        assert_ok(s2d_tile_layer_fill(layer, (s2d_cell_rect){column, 0, 1, 48}, 1 + (s2d_tile)column / 2 % 2));
    const char *source = "vec4 s2d_effect(vec2 uv) { return s2d_sample(uv).gbra; }";
    assert_ok(s2d_node_set_scale(layer, 0.25F, 0.25F) && s2d_node_set_position(layer, -20, -20));
    assert_ok(form % 2 || s2d_node_set_material(layer, s2d_material_create(f->assets, source)));
    return layer;
}

static void patched_cells_look_and_are_picked_as_if_all_were_emitted(void **state) {
    fixture *f = *state;
    s2d_scene *whole = s2d_scene_create(&(s2d_scene_desc){.assets = f->assets});
    assert_ok(s2d_scene_set_disabled_optimizations(whole, S2D_OPTIMIZE_RETAINING | S2D_OPTIMIZE_SPATIAL_INDEX));
    rng random = {7};
    for (int form = 0; form < 5; form++) {
        const s2d_node layers[] = {add_overlapping_layer(f, f->scene, form), add_overlapping_layer(f, whole, form)};
        for (int frame = 0; frame < 16; frame++) {
            for (int edit = 0; edit < 6; edit++) {
                const s2d_cell_rect cells = {rng_int(&random, 0, 44), rng_int(&random, 0, 44), rng_int(&random, 1, 3),
                                             2};
                const s2d_tile tile = (s2d_tile)rng_int(&random, 0, edit ? 4 : 7);
                assert_ok(s2d_tile_layer_fill(layers[0], cells, tile) && s2d_tile_layer_fill(layers[1], cells, tile));
            }
            s2d_image *images[2];
            for (int i = 0; i < 2; i++) {
                s2d_scene_update(layers[i].scene, 0.06F);
                images[i] = picture_draw(layers[i].scene, VIEW, VIEW, BLACK);
            }
            assert_same_picture(images[0], images[1], 0);
            s2d_image_destroy(images[0]);
            s2d_image_destroy(images[1]);
            for (int pick = 0; pick < 8; pick++) {
                const float x = rng_float(&random, 0, VIEW), y = rng_float(&random, 0, VIEW);
                assert_int_equal(!s2d_scene_pick(f->scene, x, y, NULL).node.scene,
                                 !s2d_scene_pick(whole, x, y, NULL).node.scene);
            }
        }
        s2d_node_destroy(layers[0]);
        s2d_node_destroy(layers[1]);
    }
    s2d_scene_destroy(whole);
}

static void an_unseen_layer_catches_up_as_it_comes_into_view(void **state) {
    fixture *f = *state;
    s2d_tileset *tileset = load_sheet(f);
    const s2d_tile loop = s2d_tileset_add_animation(tileset, (s2d_tile_step[]){{2, 1.9F}, {3, 0.2F}}, 2);
    const s2d_node layer = make_layer(f, tileset, (s2d_tile_grid){.columns = 20, .rows = 4}, loop);
    s2d_node_set_position(layer, 5000, 0);
    for (int frame = 0; frame < 30; frame++) {
        s2d_node_set_time_scale(f->root, frame < 10 ? 1 : 0.5F);
        s2d_scene_update(f->scene, 0.1F);
    }
    s2d_node_set_position(layer, 0, 0);
    expect_view(f, BLUE);
    s2d_scene_update(f->scene, 0.4F);
    expect_view(f, GREEN);
}

static void a_trimmed_and_turned_frame_draws_as_its_sprite_does(void **state) {
    fixture *f = *state;
    const s2d_frame_desc desc = {
        .rect = {2, 3, 10, 6}, .turn = S2D_TURN_CW, .offset = {-3, 2}, .source_size = {20, 16}};
    s2d_frame *frame = s2d_frame_create(texture_painted(f->assets, 16, 16, texel_pattern, NULL), &desc);
    s2d_tileset *tileset = s2d_tileset_create(f->assets);
    const s2d_tile tile = s2d_tileset_add_frame(tileset, frame, NULL);
    const s2d_node layer = make_layer(f, tileset, (s2d_tile_grid){.columns = 1, .rows = 1}, tile | S2D_TILE_FLIP_X);
    s2d_image *as_tile = picture_draw(f->scene, VIEW, VIEW, CLEAR);
    s2d_node_destroy(layer);
    const s2d_node sprite = s2d_sprite_create(f->root, frame);
    assert_ok(s2d_node_set_anchor(sprite, 0, 0) && s2d_sprite_set_flip(sprite, true, false));
    s2d_image *as_sprite = picture_draw(f->scene, VIEW, VIEW, CLEAR);
    assert_int_equal(picture_count_color(as_tile, CLEAR, 0), VIEW * VIEW - 60);
    assert_same_picture(as_tile, as_sprite, 0);
    s2d_image_destroy(as_tile);
    s2d_image_destroy(as_sprite);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(an_unpadded_sheet_shows_no_seam),
        fixture_test(a_new_context_draws_the_same_tiles),
        fixture_test(culling_never_changes_the_picture),
        fixture_test(the_order_decides_which_large_tile_is_on_top),
        fixture_test(scrolling_costs_the_same_whatever_the_size),
        fixture_test(edits_show_at_once_and_cost_nothing_out_of_view),
        fixture_test(animations_keep_time_and_cost_nothing_out_of_view),
        fixture_test(one_cell_costs_little_with_the_whole_map_in_view),
        fixture_test(the_first_new_tile_of_a_vast_map_in_view_is_patched_in),
        fixture_test(patched_cells_look_and_are_picked_as_if_all_were_emitted),
        fixture_test(an_unseen_layer_catches_up_as_it_comes_into_view),
        fixture_test(a_trimmed_and_turned_frame_draws_as_its_sprite_does),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
