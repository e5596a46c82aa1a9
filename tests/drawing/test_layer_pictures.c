/* Draw layers, y-sort offsets, and tiles that are sorted among nodes. */
#include "support/picture.h"
#include "support/random.h"
#include "support/stage.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum { WIDTH = 160, HEIGHT = 120 };

static s2d_node in_layer(s2d_node node, int layer) {
    assert_ok(s2d_node_set_draw_layer(node, layer));
    return node;
}

/* The camera shows (0, 0) to (WIDTH, HEIGHT), a unit to a pixel. */
static s2d_scene *small_scene(const stage *s) {
    return s2d_scene_create(&(s2d_scene_desc){.width = WIDTH, .height = HEIGHT, .assets = s->assets});
}

static s2d_node picked_at(s2d_scene *scene, int x, int y) {
    return s2d_scene_pick(scene, (float)x + 0.5F, HEIGHT - (float)y - 0.5F, NULL).node;
}

static void check_top(s2d_scene *scene, int x, int y, s2d_node node, s2d_color color) {
    s2d_image *image = picture_draw(scene, WIDTH, HEIGHT, BLACK);
    assert_pixel(image, x, y, color, 1);
    assert_same_node(picked_at(scene, x, y), node);
    s2d_image_destroy(image);
}

static void shadows_go_under_all_bodies_and_keep_their_parents_look(void **state) {
    s2d_scene *scene = small_scene(*state);
    s2d_node root = s2d_scene_root(scene), back = add_box(root, 40, 40, 20, 20, RED);
    s2d_node bar = add_box(back, 30, 10, 4, 4, GREEN), front = add_box(root, 60, 40, 20, 20, BLUE);
    s2d_node shadow = add_box(front, -10, 10, 40, 4, WHITE);
    check_top(scene, 40, 40, shadow, WHITE);
    check_top(scene, 60, 40, front, BLUE);
    in_layer(shadow, -1), in_layer(bar, 1);
    assert_ok(s2d_node_set_color(front, s2d_rgb(128, 128, 128)));
    check_top(scene, 40, 40, back, RED);
    check_top(scene, 60, 40, bar, GREEN);
    check_top(scene, 25, 40, shadow, s2d_rgb(128, 128, 128));
    assert_int_equal(picture_cost(scene, WIDTH, HEIGHT).draw_calls, 1);

    char text[256];
    s2d_node_explain_visibility(in_layer(add_box(root, 40, 40, 2, 2, YELLOW), -2), NULL, text, sizeof text);
    assert_non_null(strstr(text, "drawn over it"));
    assert_int_equal(s2d_node_get_draw_layer(s2d_node_get_first_child(s2d_node_clone(front, root))), -1);
    s2d_scene_destroy(scene);
}

static void a_group_fades_as_one_with_layers_inside_and_outside(void **state) {
    s2d_scene *scene = small_scene(*state);
    s2d_node root = s2d_scene_root(scene), group = s2d_node_create(root);
    s2d_node top = in_layer(add_box(group, 40, 40, 20, 20, RED), 5);
    in_layer(add_box(group, 50, 40, 40, 20, GREEN), -5);
    s2d_node between = add_box(root, 60, 40, 4, 4, BLUE);
    assert_ok(s2d_node_set_grouped(group, true) && s2d_node_set_opacity(group, 0.5F));
    check_top(scene, 40, 40, top, s2d_rgb(128, 0, 0));
    in_layer(between, -1);
    check_top(scene, 60, 40, s2d_node_get_last_child(group), s2d_rgb(0, 128, 127));
    in_layer(group, -2);
    check_top(scene, 60, 40, between, BLUE);
    s2d_scene_destroy(scene);
}

static void layers_add_up_without_overflow_at_any_depth(void **state) {
    stage *s = *state;
    s2d_node high = in_layer(add_sprite(s->root, s->white, 9, 9), INT_MAX);
    s2d_node higher = in_layer(add_sprite(high, s->white, 9, 9), INT_MAX), deep = s->root;
    s2d_node plain = add_sprite(s->root, s->white, 9, 9);
    for (int i = 0; i < 20000; i++)
        deep = in_layer(s2d_node_create(deep), i % 2 ? -2 : 1);
    deep = add_sprite(deep, s->white, 9, 9);
    s2d_node lowest = in_layer(add_sprite(s->root, s->white, 9, 9), INT_MIN);
    assert_visible(s->camera, lowest, deep, plain, high, higher);
}

static void a_destroyed_mask_no_longer_keeps_layers_together(void **state) {
    stage *s = *state;
    const s2d_node mask = add_sprite(s2d_node_create(s->root), s->white, 9, 9);
    s2d_node high[4];
    for (int i = 0; i < 4; i++) {
        high[i] = in_layer(add_sprite(s2d_node_create(s->root), s->white, 9, 9), 1);
        assert_ok(s2d_node_set_clip_mask(s2d_node_get_parent(high[i]), mask, false));
    }
    const s2d_node plain = add_sprite(s->root, s->white, 9, 9);
    s2d_node_destroy(s2d_node_get_parent(high[1]));
    assert_ok(s2d_node_set_clip_mask(s2d_node_get_parent(high[3]), plain, false));
    assert_visible(s->camera, mask, high[0], high[2], high[3], plain);
    s2d_node_destroy(s2d_node_get_parent(mask));
    assert_visible(s->camera, high[3], plain, high[0], high[2]);
}

static bool stays_together(s2d_node node) {
    return s2d_node_get_grouped(node) || s2d_node_get_clip_rect(node, &(s2d_rect){0});
}

/* The sum of layers that a node has within the innermost group or clip that also holds `other`. */
static int layer_against(s2d_node node, s2d_node other) {
    int sum = 0;
    for (; node.scene && !(stays_together(node) && s2d_node_is_within(other, node)); node = s2d_node_get_parent(node))
        sum = (stays_together(node) ? 0 : sum) + s2d_node_get_draw_layer(node);
    return sum;
}

/* The same edit to a node and its twin, which gets no layer. */
static void edit_twins(rng *random, const s2d_node node[2], const s2d_node other[2]) {
    const int edit = rng_int(random, 0, 6), number = rng_int(random, -2, 2);
    for (int side = 0; side < 2; side++) {
        if (edit == 0 && !s2d_node_is_within(other[side], node[side]))
            assert_ok(s2d_node_set_parent(node[side], other[side]));
        else if (edit == 1)
            assert_ok(s2d_node_set_z(node[side], number / 2) && s2d_node_set_y_sort(other[side], number > 0));
        else if (edit == 2)
            assert_ok(s2d_node_set_position(node[side], 1, (float)number));
        else if (edit == 3)
            assert_ok(s2d_node_set_grouped(node[side], number > 0));
        else if (edit == 4)
            assert_ok(s2d_node_set_clip_rect(node[side], number > 1 ? &(s2d_rect){-999, -999, 2000, 2000} : NULL));
        else if (side == 0)
            in_layer(node[side], number);
    }
}

static void random_trees_are_their_usual_order_sorted_by_layer(void **state) {
    enum { COUNT = 24 };
    stage *s = *state;
    s2d_scene *plain = s2d_scene_create(&(s2d_scene_desc){.width = 800, .height = 600, .assets = s->assets});
    s2d_node twins[COUNT][2], usual[COUNT], expected[COUNT];
    const s2d_node tops[2] = {add_node(s->root, 400, 300), add_node(s2d_scene_root(plain), 400, 300)};
    rng random = {7};
    for (int i = 0; i < COUNT; i++)
        for (int side = 0; side < 2; side++) {
            s2d_node parent = i < 4 ? tops[side] : twins[i / 3 - 1][side];
            twins[i][side] = add_sprite(i % 5 ? parent : s2d_batch_create(parent), s->white, 0, 0);
        }
    for (int round = 0; round < 400; round++) {
        const size_t edited = rng_below(&random, COUNT), other = rng_below(&random, COUNT);
        edit_twins(&random, twins[edited], twins[other]);
        assert_int_equal(s2d_camera_list_visible(s2d_scene_camera(plain), usual, COUNT), COUNT);
        for (int i = 0; i < COUNT; i++) {
            int twin = 0, place = i;
            while (!s2d_node_equal(twins[twin][1], usual[i]))
                twin++;
            const s2d_node node = twins[twin][0];
            for (; place > 0 && layer_against(expected[place - 1], node) > layer_against(node, expected[place - 1]);
                 place--)
                expected[place] = expected[place - 1];
            expected[place] = node;
        }
        check_visible(s->camera, expected, COUNT, __FILE__, __LINE__);
    }
    s2d_scene_destroy(plain);
}

static void an_offset_moves_a_node_and_its_joined_children_in_the_sort_alone(void **state) {
    stage *s = *state;
    s2d_node low = add_sprite(s->root, s->white, 9, 10), high = add_sprite(s->root, s->white, 9, 30);
    assert_ok(s2d_node_set_y_sort(s->root, true) && s2d_node_set_y_sort_offset(high, -19));
    assert_visible(s->camera, high, low);
    assert_ok(s2d_node_set_y_sort_offset(high, -21));
    assert_visible(s->camera, low, high);
    assert_point(s2d_node_get_position(high), 9, 30, 0);

    s2d_node herd = add_node(s->root, 0, 0), member = add_sprite(herd, s->white, 9, 20);
    assert_ok(s2d_node_set_y_sort(herd, true) && s2d_node_set_scale(herd, 2, 2));
    assert_ok(s2d_node_set_y_sort_offset(member, -10));
    assert_visible(s->camera, member, low, high);
    assert_ok(s2d_node_set_y_sort_offset(herd, -10.5F));
    assert_visible(s->camera, low, member, high);
}

/* Tiles 1 and 2 are twice as tall as a cell of 16 x 16. */
static s2d_tileset *tall_tiles(const stage *s) {
    s2d_tileset *tileset = s2d_tileset_create(s->assets);
    assert_ok(s2d_tileset_add_frame(tileset, s2d_texture_get_frame(texture_solid(s->assets, 16, 32, RED)), NULL));
    assert_ok(s2d_tileset_add_frame(tileset, s2d_texture_get_frame(texture_solid(s->assets, 16, 32, GREEN)), NULL));
    return tileset;
}

static void a_character_walks_behind_and_before_a_wall(void **state) {
    s2d_scene *scene = small_scene(*state);
    s2d_tileset *tileset = tall_tiles(*state);
    s2d_node walls = s2d_tile_layer_create(s2d_scene_root(scene), tileset, &(s2d_tile_grid){4, 4, 16, 16, .order = 0});
    assert_ok(s2d_tile_layer_set_tile(walls, 1, 2, 1)); /* its centre is (24, 24), and it reaches up to 48 */
    s2d_node hero = add_box(walls, 24, 25, 8, 30, BLUE);
    check_top(scene, 24, 30, hero, BLUE);
    assert_ok(s2d_tile_layer_set_sorted(walls, true) && s2d_tile_layer_get_sorted(walls));
    check_top(scene, 24, 30, walls, RED);
    assert_int_equal(picture_cost(scene, WIDTH, HEIGHT).draw_calls, 1);
    assert_int_equal(picture_cost(scene, WIDTH, HEIGHT).bytes_uploaded, 0);
    char text[256];
    s2d_node_explain_visibility(add_box(walls, 24, 40, 2, 2, YELLOW), NULL, text, sizeof text);
    assert_non_null(strstr(text, "where tile layer"));

    assert_ok(s2d_node_set_position(hero, 24, 24));
    check_top(scene, 24, 30, hero, BLUE);
    assert_ok(s2d_tileset_set_y_sort_offset(tileset, 1, -1));
    check_top(scene, 24, 30, walls, RED);
    assert_ok(s2d_tile_layer_set_tile(walls, 1, 2, 2));
    check_top(scene, 24, 30, hero, BLUE);
    assert_ok(s2d_node_set_position(hero, 24, 25));
    s2d_node copy = s2d_node_clone(walls, s2d_scene_root(scene));
    s2d_node_destroy(walls);
    check_top(scene, 24, 30, copy, GREEN);
    assert_ok(s2d_tile_layer_set_sorted(copy, false));
    check_top(scene, 24, 30, s2d_node_get_first_child(copy), BLUE);
    s2d_scene_destroy(scene);
}

enum { LAYERS = 3, WALKERS = 12, SIDE = 5 };

typedef struct level {
    s2d_scene *scene;
    s2d_node layers[LAYERS], walkers[WALKERS];
} level;

/* What a sorted tile is said to be: a child of its layer, sorted by its cell's centre. */
static void turn_tiles_into_sprites(s2d_node layer) {
    s2d_cell cells[SIDE * SIDE];
    for (size_t i = 0, count = s2d_tile_layer_list_cells(layer, cells, (size_t)SIDE * SIDE); i < count; i++) {
        const s2d_tile_info *info = s2d_tileset_get_tile_info(
            s2d_tile_layer_get_tileset(layer), s2d_tile_layer_get_tile(layer, cells[i].column, cells[i].row));
        const s2d_vec2 centre = s2d_tile_layer_cell_to_point(layer, cells[i].column, cells[i].row);
        s2d_node sprite = s2d_sprite_create(layer, info->frame);
        assert_ok(s2d_node_set_position(sprite, centre.x, centre.y) && s2d_node_set_anchor(sprite, 0.5F, 0.25F) &&
                  s2d_node_set_y_sort_offset(sprite, info->y_sort_offset) && s2d_node_set_name(sprite, "tile"));
    }
    assert_ok(s2d_tile_layer_fill(layer, (s2d_cell_rect){0, 0, SIDE, SIDE}, 0));
}

static level build_level(const stage *s, s2d_tileset *tileset, rng random, bool with_sprites) {
    level built = {.scene = small_scene(s)};
    s2d_node world = add_node(s2d_scene_root(built.scene), 20, 0);
    assert_ok(s2d_node_set_y_sort(world, !rng_one_in(&random, 5)));
    for (int i = 0; i < LAYERS; i++) {
        const s2d_tile_grid grid = {SIDE, SIDE, 16, 16, .orientation = (s2d_orientation)rng_int(&random, 0, 2)};
        s2d_node parent = i > 0 && rng_one_in(&random, 3) ? built.layers[i - 1] : world;
        s2d_node layer = built.layers[i] = s2d_tile_layer_create(parent, tileset, &grid);
        for (int cell = 0; cell < SIDE * SIDE; cell++)
            assert_ok(s2d_tile_layer_set_tile(layer, cell % SIDE, cell / SIDE, (s2d_tile)(rng_int(&random, 0, 4) % 3)));
        const bool turned = rng_one_in(&random, 4);
        assert_ok(s2d_node_set_position(layer, 0, turned ? 80 : 8) && s2d_node_set_rotation(layer, turned ? 90 : 0));
        assert_ok(s2d_node_set_color(layer, s2d_rgb(255 - 60 * i, 255 - 70 * i, 255)));
        assert_ok(s2d_tile_layer_set_sorted(layer, true) && s2d_node_set_z(layer, rng_one_in(&random, 6)));
        assert_ok(s2d_node_set_grouped(layer, rng_one_in(&random, 6)));
        /* A group is sorted as a node, which would win a tie with a tile, but not with its sprite. */
        assert_ok(s2d_node_set_y_sort_offset(in_layer(layer, rng_one_in(&random, 6)),
                                             s2d_node_get_grouped(layer) ? 0.5F : 4 * (float)rng_int(&random, 0, 2)));
        if (with_sprites)
            turn_tiles_into_sprites(layer);
    }
    for (int i = 0; i < WALKERS; i++) {
        s2d_node parent = rng_one_in(&random, 2) ? world : built.layers[rng_below(&random, LAYERS)];
        built.walkers[i] = add_box(parent, 0, 0, 14, 30, s2d_rgb(0, 20 * i, 255));
        in_layer(add_box(built.walkers[i], 7, 3, 20, 6, YELLOW), rng_int(&random, -1, 1));
    }
    return built;
}

static void compare_levels(const level *tiles, const level *sprites, rng *random) {
    s2d_image *actual = picture_draw(tiles->scene, WIDTH, HEIGHT, BLACK);
    s2d_image *expected = picture_draw(sprites->scene, WIDTH, HEIGHT, BLACK);
    assert_same_picture(actual, expected, 1);
    s2d_image_destroy(actual);
    s2d_image_destroy(expected);
    for (int i = 0; i < 20; i++) {
        const int x = rng_int(random, 20, 99), y = rng_int(random, 10, 89);
        const s2d_node hit = picked_at(tiles->scene, x, y), twin = picked_at(sprites->scene, x, y);
        const bool on_tile = twin.scene && s2d_node_get_name(twin)[0];
        for (int k = 0; k < LAYERS; k++)
            assert_int_equal(s2d_node_equal(hit, tiles->layers[k]),
                             on_tile && s2d_node_equal(s2d_node_get_parent(twin), sprites->layers[k]));
        for (int k = 0; k < WALKERS; k++)
            assert_int_equal(s2d_node_equal(hit, tiles->walkers[k]), s2d_node_equal(twin, sprites->walkers[k]));
    }
}

static void sorted_tiles_are_drawn_and_picked_as_sprites_in_their_places_would_be(void **state) {
    s2d_tileset *tileset = tall_tiles(*state);
    assert_ok(s2d_tileset_set_y_sort_offset(tileset, 2, -16));
    rng random = {3};
    for (int trial = 0; trial < 24; trial++) {
        const level tiles = build_level(*state, tileset, random, false);
        const level sprites = build_level(*state, tileset, random, true);
        for (int step = 0; step < 2; step++) {
            for (int i = 0; i < WALKERS; i++) { /* to odd heights, where no tile is */
                const float x = 2 * (float)rng_int(&random, 0, 40) + 1, y = 2 * (float)rng_int(&random, 0, 40) + 1;
                assert_ok(s2d_node_set_position(tiles.walkers[i], x, y) &&
                          s2d_node_set_position(sprites.walkers[i], x, y));
            }
            compare_levels(&tiles, &sprites, &random);
            assert_ok(s2d_node_set_position(tiles.layers[0], 4, 28) && s2d_node_set_position(sprites.layers[0], 4, 28));
        }
        s2d_scene_destroy(tiles.scene);
        s2d_scene_destroy(sprites.scene);
    }
}

static void a_draw_that_ran_out_of_memory_is_right_the_next_time(void **state) {
    stage *s = *state;
    s2d_tileset *tileset = tall_tiles(s);
    const level whole = build_level(s, tileset, (rng){5}, false);
    s2d_image *expected = picture_draw(whole.scene, WIDTH, HEIGHT, BLACK);
    const level starved = build_level(s, tileset, (rng){5}, false);
    size_t failures = 0;
    for (s2d_image *image = NULL; !image; failures++) {
        s->heap.fail_at = s->heap.requests + 1 + failures / 8; /* what succeeds is mostly kept */
        image = s2d_renderer_capture(picture_renderer(), starved.scene,
                                     &(s2d_draw_desc){.width = WIDTH, .height = HEIGHT, .background = BLACK});
        if (image)
            assert_same_picture(image, expected, 0);
        s2d_image_destroy(image);
    }
    s->heap.fail_at = 0;
    assert_true(failures > 8);
    s2d_image_destroy(expected);
    s2d_scene_destroy(whole.scene);
    s2d_scene_destroy(starved.scene);
}

static void bad_values_are_refused(void **state) {
    stage *s = *state;
    s2d_tileset *tileset = tall_tiles(s);
    s2d_node gone = s2d_node_create(s->root);
    s2d_node_destroy(gone);
    assert_refused(s2d_node_set_draw_layer(gone, 1));
    assert_refused(s2d_node_set_y_sort_offset(s->root, NAN));
    assert_refused(s2d_tile_layer_set_sorted(s->root, true));
    assert_refused(s2d_tileset_set_y_sort_offset(tileset, 1, INFINITY));
    assert_refused(s2d_tileset_set_y_sort_offset(tileset, 3, 1));
    assert_error_has("no tile 3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(shadows_go_under_all_bodies_and_keep_their_parents_look),
        stage_test(a_group_fades_as_one_with_layers_inside_and_outside),
        stage_test(layers_add_up_without_overflow_at_any_depth),
        stage_test(a_destroyed_mask_no_longer_keeps_layers_together),
        stage_test(random_trees_are_their_usual_order_sorted_by_layer),
        stage_test(an_offset_moves_a_node_and_its_joined_children_in_the_sort_alone),
        stage_test(a_character_walks_behind_and_before_a_wall),
        stage_test(sorted_tiles_are_drawn_and_picked_as_sprites_in_their_places_would_be),
        stage_test(a_draw_that_ran_out_of_memory_is_right_the_next_time),
        stage_test(bad_values_are_refused),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
