/* Nine-slices and tiled sprites against the texel that each pixel should show. */
#include "easel.h"

#include <math.h>

/* A picture of 12 x 10, trimmed to 9 x 7 from (2, 1) up, at two pixels to a unit. */
enum { WIDTH = 12, HEIGHT = 10, TRIM_X = 2, TRIM_Y = 1, TRIM_WIDTH = 9, TRIM_HEIGHT = 7, SHEET = 16, SCALE = 2 };
static const s2d_borders BORDERS = {.left = 4, .right = 3, .top = 4, .bottom = 2};

static s2d_color art(double x, double y) {
    const bool inside = x >= TRIM_X && x < TRIM_X + TRIM_WIDTH && y >= TRIM_Y && y < TRIM_Y + TRIM_HEIGHT;
    return inside ? s2d_rgb((uint8_t)(20 * (int)x), (uint8_t)(25 * (int)y), 90) : BLACK;
}

static s2d_frame *packed_frame(stage *s, s2d_turn turn) {
    s2d_color sheet[SHEET][SHEET];
    for (int i = 0; i < SHEET * SHEET; i++)
        sheet[i / SHEET][i % SHEET] = MAGENTA;
    for (int i = 0; i < TRIM_WIDTH * TRIM_HEIGHT; i++) {
        const int x = i % TRIM_WIDTH, up = i / TRIM_WIDTH, back = TRIM_WIDTH - 1 - x, down = TRIM_HEIGHT - 1 - up;
        const int columns[] = {x, up, back, down}, rows[] = {down, x, up, back};
        sheet[4 + rows[turn]][3 + columns[turn]] = art(x + TRIM_X, up + TRIM_Y);
    }
    s2d_texture *texture =
        s2d_texture_create(s->assets, SHEET, SHEET, sheet, &(s2d_texture_desc){.filter = S2D_FILTER_NEAREST});
    return s2d_frame_create(texture, &(s2d_frame_desc){.rect = {3, 4, TRIM_WIDTH, TRIM_HEIGHT},
                                                       .turn = turn,
                                                       .offset = {0.5f, -0.5f},
                                                       .source_size = {WIDTH, HEIGHT},
                                                       .scale = SCALE,
                                                       .borders = BORDERS});
}

static void check_texels(stage *s, s2d_node node, oracle_fn oracle) {
    for (easel_pose pose = 0; pose < POSE_COUNT; pose++) {
        s2d_image *actual = easel_draw(s, pose);
        s2d_image *expected = easel_expect(s, node, oracle, &node, 1);
        /* Under a turn, some pixels' middles are within rounding of a texel's edge. */
        assert_similar_picture(actual, expected, 1, pose == POSE_PLAIN ? 0 : 160);
        assert_int_equal(picture_count_color(actual, MAGENTA, 40), 0);
        s2d_image_destroy(actual);
        s2d_image_destroy(expected);
    }
}

/* All in the picture's pixels. */
static double slice_along(double at, double length, double source, double before, double after, s2d_slice_mode mode) {
    if (at < before || at >= length - after)
        return at < before ? at : source - (length - at);
    const double middle = source - before - after, room = length - before - after;
    const double copies = mode == S2D_SLICE_STRETCH ? 1 : mode == S2D_SLICE_TILE ? room / middle : round(room / middle);
    return before + fmod((at - before) / room * copies, 1) * middle;
}

static s2d_color in_nine_slice(s2d_vec2 at, const void *subject) {
    const s2d_node node = *(const s2d_node *)subject;
    const s2d_vec2 size = s2d_node_get_size(node);
    const s2d_borders b = s2d_nine_slice_get_borders(node);
    const double scale = fmax(SCALE, (b.left + b.right) / size.x);
    const double x = slice_along(at.x * scale, size.x * scale, WIDTH, b.left, b.right, s2d_nine_slice_get_mode_x(node));
    const double y =
        slice_along(at.y * scale, size.y * scale, HEIGHT, b.bottom, b.top, s2d_nine_slice_get_mode_y(node));
    const bool central = x >= b.left && x < WIDTH - b.right && y >= b.bottom && y < HEIGHT - b.top;
    return central && s2d_nine_slice_get_hollow(node) ? BLACK : art(x, y);
}

static void nine_slices_show_any_frame_in_any_mode(void **state) {
    stage *s = *state;
    const s2d_node panel = s2d_nine_slice_create(s->root, s2d_texture_get_frame(s->white), 41, 31);
    for (s2d_turn turn = S2D_TURN_NONE; turn <= S2D_TURN_CCW; turn++) {
        assert_ok(s2d_nine_slice_set_frame(panel, packed_frame(s, turn)));
        assert_ok(s2d_nine_slice_set_mode(panel, (s2d_slice_mode)(turn % 3), (s2d_slice_mode)(turn / 2)));
        check_texels(s, panel, in_nine_slice);
    }
    assert_ok(s2d_nine_slice_set_mode(panel, S2D_SLICE_TILE, S2D_SLICE_TILE_WHOLE));
    assert_ok(s2d_nine_slice_set_borders(panel, &(s2d_borders){.left = 1, .right = 5, .top = 3, .bottom = 1}));
    assert_ok(s2d_nine_slice_set_hollow(panel, true));
    assert_ok(s2d_node_set_size(panel, 41, 29));
    check_texels(s, panel, in_nine_slice);
}

static void borders_shrink_in_a_small_node(void **state) {
    stage *s = *state;
    const s2d_node panel = s2d_nine_slice_create(s->root, packed_frame(s, S2D_TURN_CW), 1.75f, 2.5f);
    assert_ok(s2d_node_set_scale(panel, 16, 16));
    check_texels(s, panel, in_nine_slice);
}

static s2d_color in_tiles(s2d_vec2 at, const void *subject) {
    const s2d_node node = *(const s2d_node *)subject;
    const s2d_vec2 size = s2d_node_get_size(node), offset = s2d_tiled_sprite_get_offset(node);
    const s2d_vec2 scale = s2d_tiled_sprite_get_tile_scale(node);
    const double x = ((double)at.x - offset.x) * SCALE / scale.x, y = ((double)at.y - offset.y) * SCALE / scale.y;
    const bool inside = at.x >= 0 && at.y >= 0 && at.x < size.x && at.y < size.y;
    return inside ? art(x - WIDTH * floor(x / WIDTH), y - HEIGHT * floor(y / HEIGHT)) : BLACK;
}

static void tiled_sprites_show_any_frame_at_any_offset(void **state) {
    stage *s = *state;
    const s2d_node tiles = s2d_tiled_sprite_create(s->root, s2d_texture_get_frame(s->white), 45, 33);
    for (s2d_turn turn = S2D_TURN_NONE; turn <= S2D_TURN_CCW; turn++) {
        assert_ok(s2d_tiled_sprite_set_frame(tiles, packed_frame(s, turn)));
        assert_ok(s2d_tiled_sprite_set_offset(tiles, 1.6f * (float)turn, -1000.4f * (float)turn));
        assert_ok(s2d_tiled_sprite_set_tile_scale(tiles, 1 + (float)turn, 2));
        check_texels(s, tiles, in_tiles);
    }
    assert_ok(s2d_node_set_size(tiles, 900, 700));
    check_texels(s, tiles, in_tiles);
}

static s2d_color green_in_magenta(int x, int y) {
    return x >= 3 && x < 10 && y >= 2 && y < 11 ? GREEN : MAGENTA;
}

static void nothing_bleeds_and_no_seam_opens_at_any_zoom(void **state) {
    stage *s = *state;
    s2d_frame *frame = s2d_frame_create(texture_painted(s->assets, 13, 13, green_in_magenta, NULL),
                                        &(s2d_frame_desc){.rect = {3, 2, 7, 9}, .borders = {2, 2, 2, 2}});
    const s2d_node nodes[] = {s2d_tiled_sprite_create(s->root, frame, 9000, 9000),
                              s2d_nine_slice_create(s->root, frame, 9000, 9000)};
    assert_ok(s2d_nine_slice_set_mode(nodes[1], S2D_SLICE_TILE, S2D_SLICE_TILE_WHOLE));
    assert_ok(s2d_tiled_sprite_set_offset(nodes[0], 0.001f, 3.3f));
    assert_ok(s2d_camera_set_design_size(s->camera, 64, 64));
    assert_ok(s2d_camera_set_position(s->camera, 0.37f, 0.11f));
    for (int i = 0; i < 24; i++) {
        assert_ok(s2d_node_set_visible(nodes[i % 2], true) && s2d_node_set_visible(nodes[1 - i % 2], false));
        assert_ok(s2d_node_set_opacity(nodes[i % 2], 0.5f));
        assert_ok(s2d_camera_set_zoom(s->camera, 0.02f * powf(1.4f, (float)i)));
        assert_ok(s2d_camera_set_rotation(s->camera, (float)(i % 3) * 17));
        s2d_image *image = picture_draw(s->scene, 64, 64, BLACK);
        assert_filled(image, s2d_rgb(0, 128, 0), 1);
        s2d_image_destroy(image);
    }
}

static void a_huge_tiled_sprite_costs_what_is_in_view(void **state) {
    stage *s = *state;
    const s2d_node tiles = s2d_tiled_sprite_create(s->root, s2d_texture_get_frame(s->white), 1e6f, 1e6f);
    assert_ok(s2d_tiled_sprite_set_tile_scale(tiles, 5, 5));
    for (int i = 0; i < 3; i++) {
        assert_ok(s2d_camera_set_position(s->camera, (float)i * 70000, 0));
        assert_in_range(picture_cost(s->scene, 800, 600).quads, 20 * 15, 25 * 19);
    }
}

static void a_nine_slice_follows_its_file(void **state) {
    stage *s = *state;
    s2d_texture *texture = s2d_texture_load(s->assets, "tiny.png", NULL);
    const s2d_node panel = s2d_nine_slice_create(s->root, s2d_texture_get_frame(texture), 64, 64);
    assert_ok(s2d_nine_slice_set_borders(panel, &(s2d_borders){1, 1, 1, 1}));
    s2d_image *image = easel_draw(s, POSE_PLAIN);
    assert_pixel(image, 0, 127, RED, 0);
    s2d_image_destroy(image);

    static const uint8_t one_blue_pixel_tga[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 255, 0, 0};
    memory_files_add(&s->files, "tiny.png", one_blue_pixel_tga, sizeof one_blue_pixel_tga);
    assert_int_equal(s2d_assets_reload(s->assets).textures, 1);
    assert_near(s2d_nine_slice_get_borders(panel).left, 0.5, 0);
    image = easel_draw(s, POSE_PLAIN);
    assert_filled(image, BLUE, 0);
    s2d_image_destroy(image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(nine_slices_show_any_frame_in_any_mode),
        stage_test(borders_shrink_in_a_small_node),
        stage_test(tiled_sprites_show_any_frame_at_any_offset),
        stage_test(nothing_bleeds_and_no_seam_opens_at_any_zoom),
        stage_test(a_huge_tiled_sprite_costs_what_is_in_view),
        stage_test(a_nine_slice_follows_its_file),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
