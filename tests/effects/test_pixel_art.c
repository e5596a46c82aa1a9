#include "effects/tilted.h"

#include <math.h>
#include <string.h>

static s2d_rect find(const s2d_image *image, s2d_color color) {
    s2d_rect rect = picture_find_color(image, color, 0);
    assert_true(rect.w > 0);
    return rect;
}

static void use_view(const stage *s, float width, float height) {
    assert_ok(s2d_camera_set_design_size(s->camera, width, height) && s2d_camera_set_pixel_art(s->camera, true));
}

static void still_sprites_keep_their_gap_and_scroll_by_single_pixels(void **state) {
    stage *s = *state;
    use_view(s, 64, 16);
    add_box(s->root, 10.3F, 8, 4, 4, RED);
    add_box(s->root, 20.8F, 8, 5, 5, GREEN);
    s2d_node layer = add_box(s->root, 30.4F, 8, 3, 3, BLUE);
    assert_ok(s2d_node_set_parallax(layer, 0.37F, 1));
    const int widths[] = {64, 256, 216};
    for (int w = 0; w < 3; w++) {
        s2d_rect first[2];
        s2d_rect last[3];
        for (int step = 0; step < 40; step++) {
            assert_ok(s2d_camera_set_position(s->camera, 30 + 0.2F * (float)step, 8));
            s2d_image *image = picture_draw(s->scene, widths[w], widths[w] / 4, BLACK);
            const s2d_rect now[] = {find(image, RED), find(image, GREEN), find(image, BLUE)};
            s2d_image_destroy(image);
            if (step == 0) {
                memcpy(first, now, sizeof first);
                memcpy(last, now, sizeof last);
            }
            assert_near(now[1].x - now[0].x, first[1].x - first[0].x, 0);
            assert_near(first[0].x - now[0].x, 0.2 * step * widths[w] / 64, 1);
            for (int i = 0; i < 3; i++) {
                assert_near(last[i].x - now[i].x, 0.5, 0.5);
                assert_near(now[i].w, last[i].w, 0);
            }
            memcpy(last, now, sizeof last);
        }
    }
}

static void a_followed_hero_keeps_the_same_pixels(void **state) {
    stage *s = *state;
    s2d_node hero = add_sprite(s->root, texture_painted(s->assets, 7, 6, texel_pattern, NULL), 0, 0);
    const int views[][2] = {{320, 320}, {321, 321}, {320, 540}};
    for (int v = 0; v < 3; v++) {
        use_view(s, (float)views[v][0], 16);
        assert_ok(s2d_camera_follow(s->camera, hero, &(s2d_follow_desc){.offset = {10.5F, 0}}));
        assert_ok(s2d_scene_set_target(s->scene, views[v][1], 27, 1) && s2d_node_teleport(hero, 0, 0));
        s2d_image *first = NULL;
        for (int tick = 0; tick < 600; tick++) {
            assert_ok(s2d_node_set_position(hero, 0.3F * (float)tick, 0.07F * (float)tick));
            s2d_scene_update(s->scene, 1.0F / 60);
            s2d_image *image = picture_draw(s->scene, views[v][1], 27, CLEAR);
            first = first ? first : image;
            assert_same_picture(image, first, 1);
            s2d_image_destroy(image == first ? NULL : image);
        }
        assert_in_range(picture_count_color(first, CLEAR, 0), 1, (size_t)views[v][1] * 27 - 42);
        s2d_image_destroy(first);
    }
}

static void under_smoothing_neither_the_world_nor_the_hero_steps_back(void **state) {
    stage *s = *state;
    s2d_node hero = add_node(s->root, 0, 0);
    use_view(s, 320, 180);
    assert_ok(s2d_scene_set_target(s->scene, 1000, 700, 1));
    assert_ok(s2d_camera_follow(s->camera, hero, &(s2d_follow_desc){.dead_zone = {20, 0}, .half_life = {0.2F, 0}}));
    float world = INFINITY;
    float lead = 0;
    for (int tick = 1; tick <= 900; tick++) {
        assert_ok(s2d_node_set_position(hero, 0.3F * fminf((float)tick, 600), 0));
        s2d_scene_update(s->scene, 1.0F / 60);
        float origin = s2d_camera_world_to_window(s->camera, 0, 0).x;
        float at = s2d_camera_view_to_window(s->camera, s2d_camera_node_to_view(s->camera, hero, 0, 0).x, 0).x;
        assert_near(origin, roundf(origin), 1e-3);
        assert_near(at, roundf(at), 1e-3);
        assert_true(origin <= world + 0.01F);
        assert_true(tick > 600 ? at <= lead + 0.01F : at >= lead - 0.01F);
        world = origin;
        lead = at;
    }
}

static void snapping_uncovers_nothing_past_the_limits(void **state) {
    stage *s = *state;
    s2d_node hero = add_node(s->root, 0, 0);
    use_view(s, 32, 18);
    add_box(s->root, 40, 30, 80, 60, GREEN);
    assert_ok(s2d_camera_set_limits(s->camera, &(s2d_rect){0, 0, 80, 60}, 0));
    assert_ok(s2d_camera_follow(s->camera, hero, NULL) && s2d_camera_set_background(s->camera, MAGENTA));
    for (int width = 96; width < 108; width++) {
        assert_ok(s2d_scene_set_target(s->scene, width, 70, 1) &&
                  s2d_camera_set_zoom(s->camera, width % 2 ? 1.37F : 1));
        for (int way = -1; way <= 1; way += 2) {
            assert_ok(s2d_node_teleport(hero, 40.3F, 30.3F));
            for (int tick = 0; tick < 200; tick++) {
                const float travelled = 0.17F * (float)(tick * way);
                assert_ok(s2d_node_set_position(hero, 40.3F + travelled, 30.3F + travelled));
                s2d_scene_update(s->scene, 1.0F / 144);
            }
            s2d_image *image = picture_draw(s->scene, width, 70, BLACK);
            assert_int_equal(picture_count_color(image, MAGENTA, 0), 0);
            s2d_image_destroy(image);
        }
    }
}

static s2d_color stripes(int x, int y) {
    (void)y;
    return x % 2 ? BLACK : WHITE;
}

static void texels_are_crisp_and_of_one_size(void **state) {
    stage *s = *state;
    use_view(s, 16, 8);
    add_sprite(s->root, texture_painted(s->assets, 32, 9, stripes, NULL), 8.3F, 4);
    s2d_image *whole = picture_draw(s->scene, 48, 24, RED);
    assert_int_equal(picture_count_color(whole, WHITE, 0), 24 * 24);
    assert_int_equal(picture_count_color(whole, BLACK, 0), 24 * 24);
    s2d_image_destroy(whole);

    /* At 4.5 pixels to a texel, each stripe has that much light, and at most two of its pixels are blended. */
    s2d_image *uneven = picture_draw(s->scene, 72, 36, RED);
    assert_true(picture_count_color(uneven, WHITE, 0) + picture_count_color(uneven, BLACK, 0) >= (72 - 16) * 36);
    for (int left = 0; left < 72; left += 9) {
        double light = 0;
        for (int x = left; x < left + 9; x++)
            light += picture_pixel(uneven, x, 18).g / 255.0;
        assert_near(light, 4.5, 0.05);
    }
    s2d_image_destroy(uneven);
}

static size_t count_blended(const stage *s, int width) {
    s2d_image *image = picture_draw(s->scene, width, width / 2, BLACK);
    const size_t count =
        (size_t)(width * width / 2) - picture_count_color(image, WHITE, 0) - picture_count_color(image, BLACK, 0);
    s2d_image_destroy(image);
    return count;
}

static void a_filter_that_was_asked_for_is_kept(void **state) {
    stage *s = *state;
    use_view(s, 16, 8);
    add_sprite(s->root, texture_painted(s->assets, 16, 4, stripes, NULL), 8, 2);
    for (int standalone = 0; standalone < 2; standalone++) {
        const s2d_texture_desc desc = {.filter = S2D_FILTER_LINEAR, .standalone = standalone};
        s2d_node smooth = add_sprite(s->root, texture_painted(s->assets, 16, 4, stripes, &desc), 8, 6);
        assert_int_equal(count_blended(s, 64), 60 * 16);
        assert_int_equal(s2d_renderer_get_stats(picture_renderer()).draw_calls, 1 + standalone);
        assert_in_range(count_blended(s, 72), 60 * 18, 72 * 18 + 16 * 18);
        s2d_node_destroy(smooth);
    }
}

static void smooth_text_stays_smooth(void **state) {
    stage *s = *state;
    use_view(s, 64, 32);
    assert_ok(s2d_node_set_position(s2d_label_create(s->root, "Wax", &(s2d_text_style){.size = 23}), 32, 16));
    s2d_image *under_pixel_art = picture_draw(s->scene, 192, 96, BLACK);
    assert_ok(s2d_camera_set_pixel_art(s->camera, false));
    s2d_image *plain = picture_draw(s->scene, 192, 96, BLACK);
    assert_same_picture(under_pixel_art, plain, 1);
    s2d_image_destroy(under_pixel_art);
    s2d_image_destroy(plain);
}

static void a_nearest_sprite_on_half_pixels_loses_no_row_or_column(void **state) {
    stage *s = *state;
    s2d_texture *texture =
        texture_painted(s->assets, 5, 5, texel_pattern, &(s2d_texture_desc){.filter = S2D_FILTER_NEAREST});
    s2d_node sprite = add_sprite(s->root, texture, 400, 300);
    for (int flips = 0; flips < 4; flips++) {
        assert_ok(s2d_sprite_set_flip(sprite, flips & 1, flips & 2));
        s2d_image *image = picture_draw(s->scene, 800, 600, CLEAR);
        for (int i = 0; i < 25; i++)
            assert_int_equal(picture_count_color(image, texel_pattern(i % 5, i / 5), 0), 1);
        s2d_image_destroy(image);
    }
}

static void the_hero_rejoins_its_batch_when_it_is_no_longer_followed(void **state) {
    stage *s = *state;
    add_sprite(s->root, s->white, 400, 300);
    s2d_node hero = add_sprite(s->root, s->white, 400, 300);
    s2d_camera *camera = s2d_camera_create(s->scene, NULL);
    assert_ok(s2d_camera_set_enabled(camera, false) && s2d_camera_follow(camera, hero, NULL));
    assert_int_equal(picture_cost(s->scene, 8, 6).draw_calls, 1);
    assert_ok(s2d_camera_set_pixel_art(camera, true));
    assert_int_equal(picture_cost(s->scene, 8, 6).draw_calls, 2);
    s2d_camera_destroy(camera);
    assert_int_equal(picture_cost(s->scene, 8, 6).draw_calls, 1);
}

static void a_hero_holds_steady_when_its_descendant_is_followed(void **state) {
    stage *s = *state;
    s2d_node layer = add_node(s->root, 0.4F, 0);
    s2d_node hero = add_sprite(layer, s->white, 0, 0);
    s2d_node marker = add_node(add_node(hero, 3.3F, 1), 10.4F, 0);
    use_view(s, 320, 180);
    assert_ok(s2d_scene_set_target(s->scene, 960, 540, 1) && s2d_camera_follow(s->camera, marker, NULL));
    s2d_vec2 first = {0, 0};
    for (int tick = 0; tick < 200; tick++) {
        assert_ok(s2d_node_set_position(hero, 5000 + 0.3F * (float)tick, 0.07F * (float)tick));
        s2d_scene_update(s->scene, 1.0F / 60);
        const s2d_vec2 at = s2d_camera_node_to_view(s->camera, hero, 0, 0);
        first = tick <= 5 ? at : first;
        assert_point(at, first.x, first.y, 2e-3);
    }
    /* It holds steady itself again once it moves by itself, or leaves. */
    assert_ok(s2d_node_set_parent(marker, layer));
    s2d_node_destroy(hero);
    for (int tick = 0; tick < 50; tick++) {
        assert_ok(s2d_node_set_position(marker, 0.3F * (float)tick, 0));
        s2d_scene_update(s->scene, 1.0F / 60);
        assert_point(s2d_camera_node_to_view(s->camera, marker, 0, 0), 160, 90, 1e-3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(still_sprites_keep_their_gap_and_scroll_by_single_pixels),
        stage_test(a_followed_hero_keeps_the_same_pixels),
        stage_test(under_smoothing_neither_the_world_nor_the_hero_steps_back),
        stage_test(snapping_uncovers_nothing_past_the_limits),
        stage_test(texels_are_crisp_and_of_one_size),
        stage_test(a_filter_that_was_asked_for_is_kept),
        stage_test(smooth_text_stays_smooth),
        stage_test(a_nearest_sprite_on_half_pixels_loses_no_row_or_column),
        stage_test(the_hero_rejoins_its_batch_when_it_is_no_longer_followed),
        stage_test(a_hero_holds_steady_when_its_descendant_is_followed),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
