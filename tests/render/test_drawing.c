/* Sprites reach the right pixels, in the right frame. */
#include "support/picture.h"
#include "support/stage.h"

static s2d_rect find(stage *s, s2d_color color) {
    s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
    s2d_rect found = picture_find_color(image, color, 0);
    s2d_image_destroy(image);
    return found;
}

static void an_empty_scene_is_its_background(void **state) {
    stage *s = *state;
    s2d_image *image = picture_draw(s->scene, 31, 17, s2d_rgb(10, 20, 30));
    assert_filled(image, s2d_rgb(10, 20, 30), 0);
    assert_int_equal(s2d_renderer_get_stats(picture_renderer()).draw_calls, 0);
    assert_int_equal(s2d_scene_get_target(s->scene).width, 31);
    s2d_image_destroy(image);
}

static void a_texture_drawn_one_to_one_is_exact(void **state) {
    stage *s = *state;
    for (int variant = 0; variant < 4; variant++) {
        s2d_texture_desc desc = {variant & 1 ? S2D_FILTER_NEAREST : S2D_FILTER_LINEAR, .standalone = variant & 2};
        s2d_node sprite = add_sprite(s->root, texture_painted(s->assets, 301, 77, texel_pattern, &desc), 160.5F, 58.5F);
        s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
        for (int i = 0; i < 301 * 77; i++)
            assert_pixel(image, 10 + i % 301, 20 + 76 - i / 301, texel_pattern(i % 301, i / 301), 1);
        s2d_image_destroy(image);
        s2d_node_destroy(sprite);
    }
}

static void turned_frames_and_flips_show_the_right_corner(void **state) {
    /* Where the stored picture's red top-left quarter shows, for each turn. */
    static const s2d_vec2 red[4] = {{0, 1}, {0, 0}, {1, 0}, {1, 1}};
    stage *s = *state;
    s2d_texture *texture = texture_quarters(s->assets, 20, 20);
    s2d_node sprite = add_sprite(s->root, texture, 110, 110);
    for (int turn = S2D_TURN_NONE; turn <= S2D_TURN_CCW; turn++) {
        assert_ok(s2d_sprite_set_frame(sprite, s2d_frame_create(texture, &(s2d_frame_desc){.turn = (s2d_turn)turn})));
        for (int flip = 0; flip < 4; flip++) {
            assert_ok(s2d_sprite_set_flip(sprite, flip & 1, flip & 2));
            float x = flip & 1 ? 1 - red[turn].x : red[turn].x, y = flip & 2 ? 1 - red[turn].y : red[turn].y;
            assert_rect(find(s, RED), 100 + 10 * x, 100 + 10 * y, 10, 10, 0);
        }
    }
}

static void a_flipped_trimmed_frame_covers_the_mirrored_pixels(void **state) {
    stage *s = *state;
    s2d_texture *sheet = texture_solid(s->assets, 64, 64, RED);
    s2d_node sprite = add_sprite(s->root, sheet, 50, 25);
    assert_ok(s2d_sprite_set_flip(sprite, true, false));
    for (int turn = S2D_TURN_NONE; turn <= S2D_TURN_CW; turn++) {
        s2d_frame_desc desc = {{0, 0, 34, 50}, (s2d_turn)turn, {-28, 0}, .source_size = {100, 50}};
        assert_ok(s2d_sprite_set_frame(sprite, s2d_frame_create(sheet, &desc)));
        assert_rect(find(s, RED), 61, 0, 34, 50, 0);
    }
}

static void a_far_sprite_is_drawn_once_the_camera_moves_to_it(void **state) {
    stage *s = *state;
    add_box(s->root, 2400, 300, 10, 10, RED);
    assert_int_equal(picture_cost(s->scene, 800, 600).quads, 0);
    assert_ok(s2d_camera_set_position(s->camera, 2400, 300));
    assert_rect(find(s, RED), 395, 295, 10, 10, 0);
}

static void a_turned_camera_draws_the_same_with_and_without_culling(void **state) {
    stage *s = *state;
    add_box(s->root, 0, 400, 32, 32, RED);
    assert_ok(s2d_camera_set_position(s->camera, 0, 0) && s2d_camera_set_rotation(s->camera, 45));
    for (int tenths = 2; tenths <= 14; tenths++) {
        assert_ok(s2d_camera_set_zoom(s->camera, (float)tenths / 10));
        assert_ok(s2d_scene_set_disabled_optimizations(s->scene, 0));
        s2d_image *culled = picture_draw(s->scene, 400, 300, BLACK);
        assert_ok(s2d_scene_set_disabled_optimizations(s->scene, S2D_OPTIMIZE_CULLING));
        s2d_image *whole = picture_draw(s->scene, 400, 300, BLACK);
        assert_int_equal(s2d_renderer_get_stats(picture_renderer()).quads, 1);
        assert_same_picture(culled, whole, 0);
        assert_int_equal(picture_count_color(culled, RED, 0) > 0, tenths <= 11);
        s2d_image_destroy(culled);
        s2d_image_destroy(whole);
    }
}

static void a_sprite_that_jumps_in_and_out_is_never_a_frame_late(void **state) {
    stage *s = *state;
    s2d_node box = add_box(s->root, 0, 300, 100, 100, RED);
    for (int frame = 0; frame < 120; frame++) {
        bool inside = frame < 10 ? frame % 2 : frame > 110; /* with a long rest outside between */
        assert_ok(s2d_node_set_position(box, inside ? 400 : -1000, 300));
        s2d_image *image = picture_draw(s->scene, 80, 60, BLACK);
        assert_int_equal(picture_count_color(image, RED, 0), inside ? 100 : 0);
        s2d_image_destroy(image);
    }
}

static void a_change_of_z_shows_in_the_next_frame_in_a_batch_too(void **state) {
    stage *s = *state;
    s2d_node batch = s2d_batch_create(s->root), red = add_box(batch, 50, 50, 10, 10, RED);
    add_box(batch, 50, 50, 10, 10, GREEN);
    for (int z = 0; z < 4; z++) {
        assert_ok(s2d_node_set_z(red, z % 2));
        assert_rect(find(s, z % 2 ? RED : GREEN), 45, 45, 10, 10, 0);
    }
}

static s2d_color numbered(int number) {
    return s2d_rgb((uint8_t)number, (uint8_t)(number >> 8), (uint8_t)(100 + (number >> 16)));
}

/* Each sprite covers its own pixel and the next one's, so any that is out of order shows. */
static void any_number_of_quads_is_drawn_in_order(void **state) {
    static const int counts[] = {16384, 16385, 70000};
    stage *s = *state;
    int made = 0;
    for (int i = 0; i < 3; i++) {
        for (; made < counts[i]; made++) {
            int row = made / 700;
            s2d_node sprite = add_sprite(s->root, s->white, (float)(made % 700) + 1, (float)row + 0.5F);
            assert_ok(s2d_node_set_size(sprite, 2, 1) && s2d_node_set_color(sprite, numbered(made)));
        }
        s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
        assert_int_equal(s2d_renderer_get_stats(picture_renderer()).quads, made);
        for (int n = 0; n < made; n++)
            assert_pixel(image, n % 700, n / 700, numbered(n), 0);
        s2d_image_destroy(image);
    }
}

static void textures_on_separate_pages_keep_the_paint_order(void **state) {
    stage *s = *state;
    s2d_texture *textures[] = {s->white, texture_solid(s->assets, 600, 600, WHITE)};
    for (int i = 0; i < 20; i++) {
        s2d_node sprite = add_sprite(s->root, textures[i % 2], (float)i + 15, 15);
        assert_ok(s2d_node_set_size(sprite, 30, 30) && s2d_node_set_color(sprite, numbered(i)));
    }
    s2d_image *image = picture_draw(s->scene, 800, 600, BLACK);
    for (int i = 0; i < 20; i++)
        assert_pixel(image, i, 5, numbered(i), 0);
    s2d_image_destroy(image);
}

static void a_subtree_looks_the_same_in_and_out_of_a_batch(void **state) {
    stage *s = *state;
    s2d_node holders[] = {s2d_node_create(s->root), s2d_batch_create(s->root)};
    s2d_node tree = add_sprite(holders[0], texture_quarters(s->assets, 60, 40), 30, 10);
    assert_ok(s2d_node_set_z(add_box(tree, 0, 0, 30, 30, MAGENTA), -1) && s2d_node_set_rotation(tree, 90));
    s2d_image *images[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(s2d_node_set_position(holders[i], 300, 200) && s2d_node_set_scale(holders[i], -2, 3));
        assert_ok(s2d_node_set_color(holders[i], s2d_rgb(200, 150, 100)) && s2d_node_set_opacity(holders[i], 0.7F));
        assert_ok(s2d_node_set_parent(tree, holders[i]));
        images[i] = picture_draw(s->scene, 800, 600, BLACK);
    }
    assert_same_picture(images[1], images[0], 0);
    assert_true(picture_count_color(images[0], BLACK, 0) < 800 * 600 - 60 * 40 * 6);
    s2d_image_destroy(images[0]);
    s2d_image_destroy(images[1]);
}

static void new_pixels_and_a_texture_in_a_freed_place_show(void **state) {
    stage *s = *state;
    s2d_node box = add_box(s->root, 50, 50, 40, 40, RED);
    assert_rect(find(s, RED), 30, 30, 40, 40, 0);
    s2d_texture *texture = s2d_frame_get_texture(s2d_sprite_get_frame(box));
    assert_ok(s2d_texture_set_pixels(texture, (s2d_color[]){BLUE, BLUE, BLUE, BLUE}));
    assert_rect(find(s, BLUE), 30, 30, 40, 40, 0);
    s2d_node_destroy(box);
    add_box(s->root, 50, 50, 40, 40, GREEN);
    assert_rect(find(s, GREEN), 30, 30, 40, 40, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(an_empty_scene_is_its_background),
        stage_test(a_texture_drawn_one_to_one_is_exact),
        stage_test(turned_frames_and_flips_show_the_right_corner),
        stage_test(a_flipped_trimmed_frame_covers_the_mirrored_pixels),
        stage_test(a_far_sprite_is_drawn_once_the_camera_moves_to_it),
        stage_test(a_turned_camera_draws_the_same_with_and_without_culling),
        stage_test(a_sprite_that_jumps_in_and_out_is_never_a_frame_late),
        stage_test(a_change_of_z_shows_in_the_next_frame_in_a_batch_too),
        stage_test(any_number_of_quads_is_drawn_in_order),
        stage_test(textures_on_separate_pages_keep_the_paint_order),
        stage_test(a_subtree_looks_the_same_in_and_out_of_a_batch),
        stage_test(new_pixels_and_a_texture_in_a_freed_place_show),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
