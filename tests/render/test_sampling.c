/* Filters, and the fringes, bleeding and seams that they can cause. */
#include "support/picture.h"
#include "support/stage.h"

static s2d_color bordered_white(int x, int y) {
    return x > 1 && x < 14 && y > 1 && y < 14 ? WHITE : CLEAR;
}

static s2d_color green_among_magenta(int x, int y) {
    return x / 16 == 1 && y / 16 == 1 ? GREEN : MAGENTA;
}

static s2d_color all_green(int x, int y) {
    return green_among_magenta(16 + x % 16, 16 + y % 16);
}

static s2d_color thin_stripes(int x, int y) {
    (void)y;
    return x % 4 ? BLACK : WHITE;
}

static void a_transparent_black_border_leaves_no_dark_fringe(void **state) {
    stage *s = *state;
    add_sprite(s->root, texture_painted(s->assets, 16, 16, bordered_white, NULL), 100.5F, 100.5F);
    s2d_image *image = picture_draw(s->scene, 800, 600, WHITE);
    assert_int_equal(s2d_renderer_get_stats(picture_renderer()).quads, 1);
    assert_filled(image, WHITE, 1);
    s2d_image_destroy(image);
}

static void add_grid(s2d_node parent, s2d_frame *frame, int side) {
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            s2d_node tile = s2d_sprite_create(parent, frame);
            assert_ok(
                s2d_node_set_position(tile, (float)(16 * column + 8 - 8 * side), (float)(16 * row + 8 - 8 * side)));
        }
    }
}

/* Pans a 40 x 30 view over the middle of the scene, which must always be one colour. */
static void assert_pan_shows_only(stage *s, float zoom, float step, s2d_color background, s2d_color color,
                                  int tolerance) {
    assert_ok(s2d_camera_set_design_size(s->camera, 40, 30) && s2d_camera_set_zoom(s->camera, zoom));
    for (int i = 0; i <= 100; i++) {
        assert_ok(s2d_camera_set_position(s->camera, step * (float)i - 1, step * (float)i / 2));
        s2d_image *image = picture_draw(s->scene, 40, 30, background);
        assert_filled(image, color, tolerance);
        s2d_image_destroy(image);
    }
}

static void an_unpadded_tile_never_shows_its_neighbour(void **state) {
    stage *s = *state;
    for (int variant = 0; variant < 4; variant++) {
        s2d_texture_desc desc = {variant & 1 ? S2D_FILTER_NEAREST : S2D_FILTER_LINEAR, .standalone = variant & 2};
        s2d_texture *sheet = texture_painted(s->assets, 48, 50, green_among_magenta, &desc);
        add_grid(s->root, s2d_frame_create(sheet, &(s2d_frame_desc){.rect = {16, 16, 16, 16}}), 4);
        assert_pan_shows_only(s, 1.9392626F, 0.01F, BLACK, GREEN, 0);
        s2d_scene_clear(s->scene);
    }
}

static void neighbours_on_a_shared_page_never_show(void **state) {
    stage *s = *state;
    s2d_texture *green = NULL;
    for (int i = 0; i < 300; i++) {
        texture_solid(s->assets, 16, 16, MAGENTA);
        green = i == 150 ? texture_painted(s->assets, 16, 16, all_green, NULL) : green;
    }
    add_grid(s->root, s2d_texture_get_frame(green), 16);
    assert_pan_shows_only(s, 9.7F, 0.01F, BLACK, GREEN, 0);
    assert_pan_shows_only(s, 0.23F, 0.1F, BLACK, GREEN, 0);
}

static void touching_sprites_leave_no_gap_and_blend_once(void **state) {
    stage *s = *state;
    add_grid(s->root, s2d_texture_get_frame(texture_solid(s->assets, 16, 16, s2d_rgba(0, 255, 0, 128))), 2);
    assert_ok(s2d_node_set_scale(s->root, 2, 2));
    assert_pan_shows_only(s, 1.3F, 0.05F, MAGENTA, s2d_rgb(127, 128, 127), 1);
}

static void linear_blends_texels_and_nearest_does_not(void **state) {
    stage *s = *state;
    for (int filter = S2D_FILTER_LINEAR; filter <= S2D_FILTER_NEAREST; filter++) {
        s2d_texture_desc desc = {.filter = (s2d_filter)filter};
        s2d_texture *texture = s2d_texture_create(s->assets, 2, 1, (s2d_color[]){BLACK, WHITE}, &desc);
        assert_ok(s2d_node_set_size(add_sprite(s->root, texture, 100, 100 * (float)filter), 200, 10));
    }
    s2d_image *image = picture_draw(s->scene, 800, 600, RED);
    assert_pixel(image, 75, 100, s2d_rgb(65, 65, 65), 2);
    assert_pixel(image, 199, 100, WHITE, 0);
    assert_pixel(image, 99, 200, BLACK, 0);
    assert_pixel(image, 100, 200, WHITE, 0);
    s2d_image_destroy(image);
}

static void mipmaps_keep_a_small_picture_smooth_and_follow_new_pixels(void **state) {
    stage *s = *state;
    s2d_texture *texture = texture_painted(s->assets, 600, 450, thin_stripes, &(s2d_texture_desc){.mipmaps = true});
    assert_ok(s2d_node_set_size(add_sprite(s->root, texture, 400, 300), 800, 600));
    s2d_image *image = picture_draw(s->scene, 52, 39, RED);
    assert_filled(image, s2d_rgb(64, 64, 64), 3);
    s2d_image_destroy(image);

    s2d_image *clear = s2d_image_create(NULL, 600, 450);
    assert_ok(s2d_texture_set_pixels(texture, clear->pixels));
    s2d_image_destroy(clear);
    image = picture_draw(s->scene, 52, 39, RED);
    assert_filled(image, RED, 0);
    s2d_image_destroy(image);
}

static s2d_color green_island(int x, int y) {
    return x >= 37 && x < 101 && y >= 21 && y < 85 ? GREEN : MAGENTA;
}

static void a_mipmapped_frame_never_shows_its_neighbour(void **state) {
    stage *s = *state;
    for (int side = 128; side < 160; side += 23) {
        s2d_texture *sheet = texture_painted(s->assets, side, side, green_island, &(s2d_texture_desc){.mipmaps = true});
        s2d_node sprite =
            s2d_sprite_create(s->root, s2d_frame_create(sheet, &(s2d_frame_desc){.rect = {37, 21, 64, 64}}));
        for (int size = 2; size < 64; size += size / 2) {
            assert_ok(s2d_camera_set_design_size(s->camera, 80, 60) && s2d_node_set_position(sprite, 40.3F, 30.1F));
            assert_ok(s2d_node_set_size(sprite, (float)size, (float)size) &&
                      s2d_node_set_rotation(sprite, (float)size));
            s2d_image *image = picture_draw(s->scene, 80, 60, GREEN);
            assert_filled(image, GREEN, 0);
            s2d_image_destroy(image);
        }
        s2d_scene_clear(s->scene);
    }
}

static void a_mipmapped_frame_stays_smooth_inside(void **state) {
    stage *s = *state;
    s2d_texture *sheet = texture_painted(s->assets, 512, 512, thin_stripes, &(s2d_texture_desc){.mipmaps = true});
    s2d_node sprite =
        s2d_sprite_create(s->root, s2d_frame_create(sheet, &(s2d_frame_desc){.rect = {99, 99, 300, 300}}));
    assert_ok(s2d_node_set_position(sprite, 400, 300) && s2d_node_set_size(sprite, 34, 34));
    s2d_image *image = picture_draw(s->scene, 800, 600, RED);
    assert_true(picture_count_color(image, s2d_rgb(64, 64, 64), 3) >= 32 * 32);
    s2d_image_destroy(image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_transparent_black_border_leaves_no_dark_fringe),
        stage_test(an_unpadded_tile_never_shows_its_neighbour),
        stage_test(neighbours_on_a_shared_page_never_show),
        stage_test(touching_sprites_leave_no_gap_and_blend_once),
        stage_test(linear_blends_texels_and_nearest_does_not),
        stage_test(mipmaps_keep_a_small_picture_smooth_and_follow_new_pixels),
        stage_test(a_mipmapped_frame_never_shows_its_neighbour),
        stage_test(a_mipmapped_frame_stays_smooth_inside),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
