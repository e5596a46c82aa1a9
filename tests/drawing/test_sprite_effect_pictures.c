/* Outlines, coloured flashes, and what a material may read: its node's values, padding, the time and the backdrop. */
#include "support/picture.h"
#include "support/stage.h"

#include <math.h>

enum { WIDTH = 128, HEIGHT = 96 };

static const char VALUES[] = "vec4 s2d_effect(vec2 uv) { vec4 v = s2d_node_values(); return vec4(v.rgb * v.a, 1.0); }";
static const s2d_color GREY = {100, 100, 100, 255};

/* The camera shows (0, 0) to (WIDTH, HEIGHT), a unit to a pixel. */
static int small_setup(void **state) {
    const int failed = stage_setup(state);
    stage *s = *state;
    s2d_scene_destroy(s->scene);
    s->scene = s2d_scene_create(&(s2d_scene_desc){.width = WIDTH, .height = HEIGHT, .assets = s->assets});
    s->root = s2d_scene_root(s->scene);
    s->camera = s2d_scene_camera(s->scene);
    return failed;
}

#define small_test(test) cmocka_unit_test_setup_teardown(test, small_setup, stage_teardown)

static s2d_image *draw(const stage *s) {
    return picture_draw(s->scene, WIDTH, HEIGHT, BLACK);
}

#define assert_drawn(s, x, y, color) check_drawn(s, x, y, color, __LINE__)

static void check_drawn(const stage *s, int x, int y, s2d_color color, int line) {
    s2d_image *image = draw(s);
    check_pixel(image, x, y, color, 1, __FILE__, line);
    s2d_image_destroy(image);
}

static void assert_same_unoptimized(const stage *s) {
    s2d_image *fast = draw(s);
    assert_ok(s2d_scene_set_disabled_optimizations(s->scene, S2D_OPTIMIZE_ALL));
    s2d_image *slow = draw(s);
    assert_ok(s2d_scene_set_disabled_optimizations(s->scene, 0));
    assert_same_picture(fast, slow, 0);
    s2d_image_destroy(fast);
    s2d_image_destroy(slow);
}

static s2d_material *give(const stage *s, s2d_node node, const char *source) {
    s2d_material *material = s2d_material_create(s->assets, source);
    assert_ok(s2d_renderer_compile_material(picture_renderer(), material) && s2d_node_set_material(node, material));
    s2d_material_release(material);
    return material;
}

/* A letter F with a dot, which touches all four sides of its 7 x 10 texels. y runs down. */
enum { ART_WIDTH = 7, ART_HEIGHT = 10, BORDER = 6 };

static bool is_art(int x, int y) {
    const bool inside = x >= 0 && x < ART_WIDTH && y >= 0 && y < ART_HEIGHT;
    return inside && (x < 2 || y == 0 || (y == 4 && x < 4) || (x == 6 && y == 8));
}

/* Among opaque neighbours, at (3, 3), upright or turned clockwise, and trimmed from 11 x 14. */
static s2d_frame *packed_art(const stage *s, s2d_filter filter, bool turned) {
    s2d_color texels[16][16];
    for (int y = 0; y < 16; y++)
        for (int x = 0; x < 16; x++) {
            const int u = turned ? y - 3 : x - 3, v = turned ? ART_HEIGHT - 1 - (x - 3) : y - 3;
            texels[y][x] = is_art(u, v) ? WHITE : u < 0 || u >= ART_WIDTH || v < 0 || v >= ART_HEIGHT ? BLUE : CLEAR;
        }
    s2d_texture *sheet = s2d_texture_create(s->assets, 16, 16, texels, &(s2d_texture_desc){.filter = filter});
    return s2d_frame_create(sheet, &(s2d_frame_desc){.rect = {3, 3, ART_WIDTH, ART_HEIGHT},
                                                     .turn = turned ? S2D_TURN_CW : S2D_TURN_NONE,
                                                     .source_size = {11, 14}});
}

/* The art in red, with a green outline painted in. */
static s2d_texture *painted_art(const stage *s, s2d_filter filter, float width) {
    s2d_color texels[ART_HEIGHT + 2 * BORDER][ART_WIDTH + 2 * BORDER];
    for (int y = -BORDER; y < ART_HEIGHT + BORDER; y++)
        for (int x = -BORDER; x < ART_WIDTH + BORDER; x++) {
            double nearest = INFINITY;
            for (int i = 0; i < ART_WIDTH * ART_HEIGHT; i++) {
                const int u = i % ART_WIDTH, v = i / ART_WIDTH;
                nearest = is_art(u, v) ? fmin(nearest, hypot(u - x, v - y)) : nearest;
            }
            const double cover =
                filter == S2D_FILTER_NEAREST ? nearest <= width : fmin(fmax(width + 1 - nearest, 0), 1);
            texels[y + BORDER][x + BORDER] = nearest == 0 ? RED : s2d_rgba(0, 255, 0, (uint8_t)lround(255 * cover));
        }
    return s2d_texture_create(s->assets, ART_WIDTH + 2 * BORDER, ART_HEIGHT + 2 * BORDER, texels,
                              &(s2d_texture_desc){.filter = filter});
}

static void an_outline_looks_as_if_it_were_painted_in(void **state) {
    stage *s = *state;
    const float widths[] = {1, 1.5F, 2.5F, 4};
    s2d_node parent = add_node(s->root, 64.3F, 48.2F);
    assert_ok(s2d_node_set_scale(parent, 3.1F, 2.7F) && s2d_node_set_rotation(parent, 20));
    for (int i = 0; i < 16; i++) {
        const s2d_filter filter = i & 4 ? S2D_FILTER_NEAREST : S2D_FILTER_LINEAR;
        s2d_node painted = s2d_sprite_from_texture(parent, painted_art(s, filter, widths[i % 4]));
        s2d_node sprite = s2d_sprite_create(parent, packed_art(s, filter, i & 8));
        assert_ok(s2d_sprite_set_outline(sprite, widths[i % 4], GREEN) && s2d_node_set_color(sprite, RED));
        assert_ok(s2d_sprite_set_flip(sprite, i % 3 == 1, i % 5 == 2) &&
                  s2d_sprite_set_flip(painted, i % 3 == 1, i % 5 == 2));
        assert_ok(s2d_node_set_opacity(parent, i % 3 ? 1 : 0.6F) && s2d_node_set_visible(painted, false));
        if (i % 7 == 3)
            give(s, sprite, "vec4 s2d_effect(vec2 uv) { return s2d_sample(uv); }");
        s2d_image *actual = draw(s);
        s2d_node_destroy(sprite);
        assert_ok(s2d_node_set_visible(painted, true));
        s2d_image *expected = draw(s);
        assert_true(picture_count_color(expected, BLACK, 0) < WIDTH * HEIGHT - 400);
        assert_similar_picture(actual, expected, 4 + (int)(256 / 2.7F * picture_grid_step()),
                               filter == S2D_FILTER_NEAREST ? 4 : 0);
        s2d_node_destroy(painted);
        s2d_image_destroy(actual);
        s2d_image_destroy(expected);
    }
}

static s2d_node add_crisp_box(const stage *s, s2d_node parent, float x, float y, int side) {
    s2d_node box = add_sprite(parent, texture_quarters(s->assets, side, side), x, y);
    assert_ok(s2d_node_set_color(box, BLACK));
    return box;
}

static void an_outline_is_in_units_and_reaches_out_of_groups_and_into_the_view(void **state) {
    stage *s = *state;
    s2d_node box = add_crisp_box(s, s->root, 64, 48, 8), plain = add_box(s->root, 10, 10, 4, 4, RED);
    assert_ok(s2d_node_set_size(box, 32, 16) && s2d_sprite_set_outline(box, 8, GREEN) && s2d_node_set_flash(box, 1));
    for (int grouped = 0; grouped < 2; grouped++) {
        s2d_image *image = draw(s);
        assert_rect(picture_find_color(image, GREEN, 0), 40, 32, 48, 32, 0);
        assert_rect(picture_find_color(image, WHITE, 0), 48, 40, 32, 16, 0);
        assert_true(grouped || s2d_renderer_get_stats(picture_renderer()).draw_calls == 1);
        s2d_image_destroy(image);
        assert_same_unoptimized(s);
        assert_ok(s2d_node_set_grouped(s->root, !grouped));
    }
    assert_null_node(s2d_scene_pick(s->scene, 44, 48, NULL).node);
    assert_ok(s2d_node_set_position(box, -30, 48));
    for (int i = 0; i < 40; i++) /* until it has settled in the index */
        assert_ok(s2d_camera_set_position(s->camera, 65 - (float)(i % 2), 48) && count_visible(s->camera) == 1);
    s2d_node copy = s2d_node_clone(box, s->root);
    assert_ok(s2d_sprite_set_outline(box, 16, BLUE) && s2d_node_set_position(copy, 150, 48));
    assert_visible(s->camera, box, plain, copy);
    assert_drawn(s, 1, 48, BLUE);
    assert_drawn(s, 2, 48, BLACK);
    assert_drawn(s, 126, 48, GREEN);
    assert_ok(s2d_sprite_set_outline(box, 0, BLUE));
    assert_drawn(s, 1, 48, BLACK);
}

static void a_wide_outline_is_near_its_width_and_fills_no_glass(void **state) {
    stage *s = *state;
    s2d_node glass = add_sprite(s->root, texture_solid(s->assets, 20, 20, s2d_rgba(255, 0, 0, 128)), 64, 48);
    assert_ok(s2d_sprite_set_outline(glass, 24, GREEN));
    s2d_image *image = draw(s);
    assert_pixel(image, 64, 48, s2d_rgb(128, 0, 0), 1);
    assert_rect(picture_find_color(image, s2d_rgb(0, 128, 0), 2), 30, 14, 68, 68, 24 / 8.0);
    s2d_image_destroy(image);
}

static void flashes_take_their_colours_down_the_tree_on_every_kind(void **state) {
    stage *s = *state;
    s2d_node unit = add_node(s->root, 0, 0), body = add_box(unit, 10, 10, 8, 8, GREY), group = add_node(unit, 50, 10);
    s2d_node shape = s2d_shape_create_rect(unit, 8, 8);
    s2d_node sparks =
        s2d_emitter_create(unit, &(s2d_emitter_desc){.burst = 1, .start_color = GREY, .constant_color = true});
    add_box(group, 0, 0, 8, 8, GREY), add_box(s->root, 90, 10, 8, 8, GREY);
    assert_ok(s2d_shape_set_fill(shape, GREY) && s2d_node_set_position(shape, 30, 10));
    assert_ok(s2d_node_set_position(sparks, 70, 10) && s2d_node_set_flash(unit, 0.5F));
    s2d_scene_update(s->scene, 0.1F);
    const s2d_color colors[] = {WHITE, RED, BLUE};
    for (int i = 0; i < 3; i++) {
        const s2d_color color = colors[i], mixed = s2d_rgb(50 + color.r / 2, 50 + color.g / 2, 50 + color.b / 2);
        assert_ok(s2d_node_set_flash_color(unit, color) && s2d_node_set_grouped(group, i == 2));
        s2d_image *image = draw(s);
        for (int x = 10; x <= 90; x += 20)
            assert_pixel(image, x, 10, x < 90 ? mixed : GREY, 2);
        assert_true(i == 2 || s2d_renderer_get_stats(picture_renderer()).draw_calls == 1);
        s2d_image_destroy(image);
    }
    assert_ok(s2d_node_set_flash_color(body, GREEN));
    assert_drawn(s, 10, 10, s2d_rgb(50, 50, 177));
    assert_ok(s2d_node_set_flash(body, 1));
    assert_drawn(s, 10, 10, s2d_rgb(0, 127, 128));
    assert_same_unoptimized(s);
    assert_ok(s2d_node_set_flash(unit, 0));
    assert_drawn(s, 10, 10, GREEN);
    assert_drawn(s, 50, 10, GREY);
}

static s2d_color color_of_enemy(int number, int round) {
    return s2d_rgb(number % 50 * 5, number / 50 * 6, round * 100);
}

static void two_thousand_nodes_have_their_own_values_in_one_draw_call(void **state) {
    enum { COUNT = 2000 };
    stage *s = *state;
    s2d_material *material = give(s, s2d_node_create(s->root), VALUES);
    s2d_node enemies[COUNT];
    size_t held = 0;
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < COUNT; i++) {
            const s2d_color color = color_of_enemy(i, round);
            const int row = i / 50;
            if (round == 0 || i % 2) {
                s2d_node_destroy(round ? enemies[i] : s2d_node_create(s->root));
                enemies[i] = add_sprite(s->root, s->white, (float)(i % 50 * 2 + 1), (float)(row * 2 + 1));
                assert_ok(s2d_node_set_size(enemies[i], 2, 2) && s2d_node_set_material(enemies[i], material));
            }
            const float values[] = {color.r, color.g, color.b, 1.0F / 255};
            for (int k = 0; k < 4; k++)
                assert_ok(s2d_node_set_material_value(enemies[i], k, values[k]));
        }
        s2d_image *image = draw(s);
        for (int i = 0; i < COUNT; i++)
            assert_pixel(image, i % 50 * 2, i / 50 * 2, color_of_enemy(i, round), 0);
        assert_int_equal(s2d_renderer_get_stats(picture_renderer()).draw_calls, 1);
        s2d_image_destroy(image);
        assert_true(round < 2 || s->heap.bytes < held + 40 * (size_t)COUNT); /* the dead leave no records */
        held = s->heap.bytes;
    }
    assert_int_equal(picture_cost(s->scene, WIDTH, HEIGHT).bytes_uploaded, 0);
    assert_ok(s2d_node_set_material_value(enemies[7], 0, 1));
    assert_in_range(picture_cost(s->scene, WIDTH, HEIGHT).bytes_uploaded, 1, 256);
}

static void shapes_particles_and_groups_have_values_too(void **state) {
    stage *s = *state;
    s2d_node group = add_node(s->root, 0, 0), shape = s2d_shape_create_rect(s->root, 8, 8);
    s2d_node sparks = s2d_emitter_create(s->root, &(s2d_emitter_desc){.burst = 1});
    add_box(group, 5, 5, 2, 2, WHITE);
    assert_ok(s2d_node_set_grouped(group, true) && s2d_node_set_position(shape, 30, 10) &&
              s2d_node_set_position(sparks, 70, 10));
    s2d_scene_update(s->scene, 0.1F);
    const s2d_node nodes[] = {group, shape, sparks};
    for (int i = 0; i < 3; i++) {
        give(s, nodes[i], VALUES);
        assert_ok(s2d_node_set_material_value(nodes[i], i, 1));
    }
    assert_drawn(s, 30, 10, BLACK);
    for (int i = 0; i < 3; i++)
        assert_ok(s2d_node_set_material_value(nodes[i], 3, 1));
    assert_drawn(s, 10, 10, RED);
    assert_drawn(s, 30, 10, GREEN);
    assert_drawn(s, 70, 10, BLUE);
    assert_near(s2d_node_get_material_value(s2d_node_clone(shape, s->root), 1), 1, 0);
}

static void padding_gives_a_material_room_where_the_frame_is_transparent(void **state) {
    stage *s = *state;
    s2d_node sprite = add_sprite(s->root, texture_quarters(s->assets, 8, 8), 64, 48);
    s2d_material *material = give(s, sprite,
                                  "vec4 s2d_effect(vec2 uv) {\n"
                                  "    vec4 c = s2d_sample(uv - vec2(0.5, 0.0));\n"
                                  "    return c.a > 0.0 ? c : vec4(1.0, float(s2d_quad_point().y > 1.0), 1.0, 1.0);\n"
                                  "}");
    assert_ok(s2d_node_set_scale(sprite, 2, 2));
    assert_drawn(s, 76, 52, BLACK);
    assert_ok(s2d_material_set_padding(material, 5));
    s2d_image *image = draw(s);
    assert_rect(picture_find_color(image, RED, 0), 64, 48, 8, 8, 0);
    assert_rect(picture_find_color(image, YELLOW, 0), 72, 40, 8, 8, 0);
    assert_rect(picture_find_color(image, MAGENTA, 0), 46, 30, 36, 26, 0);
    assert_rect(picture_find_color(image, WHITE, 0), 46, 56, 36, 10, 0);
    s2d_image_destroy(image);
    assert_same_unoptimized(s);
    assert_ok(s2d_node_set_position(sprite, -15, 48));
    assert_drawn(s, 2, 48, MAGENTA);
    assert_ok(s2d_node_set_position(sprite, 64, 48) && s2d_sprite_set_outline(sprite, 7, GREEN));
    assert_drawn(s, 44, 48, GREEN);
    assert_drawn(s, 46, 48, MAGENTA);
}

static void the_time_follows_the_root_and_asks_for_draws_while_it_shows(void **state) {
    stage *s = *state;
    s2d_node box = add_box(s->root, 64, 48, 8, 8, WHITE);
    give(s, box, "vec4 s2d_effect(vec2 uv) { return vec4(s2d_time() / 255.0, 0.0, 0.0, 1.0); }");
    s2d_scene_update(s->scene, 20);
    assert_ok(s2d_node_set_time_scale(s->root, 3));
    s2d_scene_update(s->scene, 10);
    assert_drawn(s, 64, 48, s2d_rgb(50, 0, 0));
    s2d_scene_update(s->scene, 1210);
    assert_drawn(s, 64, 48, s2d_rgb(80, 0, 0));
    for (int way = 0; way < 3; way++) {
        assert_ok(s2d_node_set_paused(s->root, way == 1) && s2d_node_set_position(box, way == 2 ? 999 : 64, 48));
        assert_ok(s2d_renderer_draw(picture_renderer(), s->scene, &(s2d_draw_desc){.width = WIDTH, .height = HEIGHT}));
        s2d_scene_update(s->scene, 1);
        assert_int_equal(s2d_scene_needs_draw(s->scene), way == 0);
    }
}

static void check_world_point(const stage *s, const s2d_image *image, float x, float y, s2d_color color, int line) {
    const s2d_vec2 view = s2d_camera_node_to_view(s->camera, s->root, x, y);
    const s2d_vec2 window = s2d_camera_view_to_window(s->camera, view.x, view.y);
    check_pixel(image, (int)(window.x * 2), (int)((HEIGHT - window.y) * 2), color, 0, __FILE__, line);
}

static void the_backdrop_is_read_in_world_units_under_any_camera(void **state) {
    stage *s = *state;
    add_box(s->root, 74, 58, 6, 6, RED);
    s2d_node lens = add_box(s->root, 64, 48, 12, 12, WHITE);
    s2d_material *material = give(s, lens, "vec4 s2d_effect(vec2 uv) { return s2d_backdrop(vec2(10.0)).grba; }");
    add_box(s->root, 54, 58, 6, 6, BLUE); /* between two nodes with the material */
    assert_ok(s2d_node_set_material(add_box(s->root, 44, 48, 12, 12, WHITE), material));
    assert_ok(s2d_camera_set_rotation(s->camera, 30) && s2d_camera_set_zoom(s->camera, 1.5F));
    assert_ok(s2d_scene_set_target(s->scene, 2 * WIDTH, 2 * HEIGHT, 2));
    for (int grouped = 0; grouped < 2; grouped++) {
        assert_ok(s2d_node_set_grouped(s->root, grouped));
        s2d_image *image = picture_draw(s->scene, 2 * WIDTH, 2 * HEIGHT, BLACK);
        check_world_point(s, image, 66, 50, GREEN, __LINE__);
        check_world_point(s, image, 68.5F, 48, BLACK, __LINE__);
        check_world_point(s, image, 44, 48, BLUE, __LINE__);
        s2d_image_destroy(image);
    }
}

static void the_backdrop_is_upright_in_a_render_target_and_neighbours_share_it(void **state) {
    stage *s = *state;
    s2d_node world = add_node(s->root, 0, 0);
    s2d_texture *target = s2d_texture_create_render_target(s->assets, WIDTH, HEIGHT, NULL);
    assert_ok(s2d_camera_set_render_target(s2d_camera_create(s->scene, &(s2d_camera_desc){.mask = 2}), target));
    assert_ok(s2d_node_set_camera_mask(world, 2) && add_sprite(s->root, target, 64, 48).scene);
    add_box(world, 20, 30, 8, 8, RED), add_box(world, 20, 92, 8, 8, BLUE);
    s2d_material *material = give(s, add_box(world, 20, 20, 8, 8, WHITE),
                                  "vec4 s2d_effect(vec2 uv) { return s2d_backdrop(vec2(0.0, 10.0)).grba; }");
    assert_ok(s2d_node_set_material(add_box(world, 20, 10, 8, 8, WHITE), material));
    assert_ok(s2d_node_set_material(add_box(world, 20, 92, 2, 2, WHITE), material));
    assert_drawn(s, 20, 20, GREEN);
    assert_drawn(s, 20, 10, BLACK);
    assert_drawn(s, 20, 92, BLUE);
    assert_int_equal(s2d_renderer_get_stats(picture_renderer()).draw_calls, 3);
    assert_same_unoptimized(s);
}

static void a_filtered_subtree_is_drawn_again_when_an_effect_changes(void **state) {
    stage *s = *state;
    s2d_node group = add_node(s->root, 0, 0), box = add_crisp_box(s, group, 20, 20, 8), inner = add_node(group, 0, 0);
    add_box(inner, 60, 20, 8, 8, GREY);
    give(s, box, "vec4 s2d_effect(vec2 uv) { return vec4(s2d_time(), s2d_node_values().x, 0.0, 1.0); }");
    assert_ok(s2d_node_set_filters(group, (s2d_filter_desc[]){s2d_filter_drop_shadow(0, -10, 0, BLUE)}, 1));
    assert_ok(s2d_node_set_color(box, WHITE) && s2d_sprite_set_outline(box, 2, RED));
    assert_ok(s2d_node_set_grouped(inner, true) && s2d_node_set_flash(inner, 1));
    assert_drawn(s, 25, 20, RED);
    assert_drawn(s, 25, 10, BLUE);
    assert_ok(s2d_sprite_set_outline(box, 2, GREEN));
    assert_drawn(s, 25, 20, GREEN);
    assert_ok(s2d_node_set_material_value(box, 0, 1));
    assert_drawn(s, 20, 20, GREEN);
    s2d_scene_update(s->scene, 1);
    assert_drawn(s, 20, 20, YELLOW);
    assert_ok(s2d_node_set_flash_color(inner, RED));
    assert_drawn(s, 60, 20, RED);
}

static void bad_values_are_refused(void **state) {
    stage *s = *state;
    s2d_node sprite = add_sprite(s->root, s->white, 0, 0);
    s2d_material *material = s2d_material_create(s->assets, VALUES);
    assert_refused(s2d_sprite_set_outline(s->root, 1, RED));
    assert_refused(s2d_sprite_set_outline(sprite, NAN, RED));
    assert_refused(s2d_sprite_set_outline(sprite, -1, RED));
    assert_refused(s2d_sprite_set_outline(sprite, 1025, RED));
    assert_error_has("from 0 to 1024");
    assert_true(picture_colors_match(s2d_sprite_get_outline_color(sprite), WHITE, 0));
    assert_refused(s2d_node_set_material_value(sprite, 4, 1));
    assert_refused(s2d_node_set_material_value(sprite, -1, 1));
    assert_refused(s2d_node_set_material_value(sprite, 3, INFINITY));
    assert_refused(s2d_material_set_padding(material, -1));
    assert_refused(s2d_material_set_padding(material, NAN));
    assert_refused(s2d_material_set_padding(material, 1025));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        small_test(an_outline_looks_as_if_it_were_painted_in),
        small_test(an_outline_is_in_units_and_reaches_out_of_groups_and_into_the_view),
        small_test(a_wide_outline_is_near_its_width_and_fills_no_glass),
        small_test(flashes_take_their_colours_down_the_tree_on_every_kind),
        small_test(two_thousand_nodes_have_their_own_values_in_one_draw_call),
        small_test(shapes_particles_and_groups_have_values_too),
        small_test(padding_gives_a_material_room_where_the_frame_is_transparent),
        small_test(the_time_follows_the_root_and_asks_for_draws_while_it_shows),
        small_test(the_backdrop_is_read_in_world_units_under_any_camera),
        small_test(the_backdrop_is_upright_in_a_render_target_and_neighbours_share_it),
        small_test(a_filtered_subtree_is_drawn_again_when_an_effect_changes),
        small_test(bad_values_are_refused),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
