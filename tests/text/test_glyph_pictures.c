/* The pictures of glyphs: their sharpness, their cache, and the pages of bitmap fonts. */
#include "support/folder.h"
#include "support/picture.h"
#include "support/random.h"
#include "text/fonts.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static s2d_image *draw(const stage *on) {
    return picture_draw(on->scene, 800, 600, BLACK);
}

/* Frees `expected`. */
static void expect_picture(const stage *on, s2d_image *expected, int tolerance) {
    s2d_image *image = draw(on);
    assert_true(picture_count_color(expected, BLACK, 0) < 800 * 600 - 20);
    assert_same_picture(image, expected, tolerance);
    s2d_image_destroy(image);
    s2d_image_destroy(expected);
}

static void each_type_of_font_fills_the_ink_that_it_reports(void **state) {
    const stage *on = *state;
    s2d_font *const fonts[] = {NULL, system_font(on->assets, DEJAVU_FILE, NULL),
                               system_font(on->assets, THAI_FILE, NULL), system_font(on->assets, CHINESE_FILE, NULL)};
    for (size_t i = 0; i < 4; i++) {
        const s2d_node label = add_label(on->root, "Hog", (s2d_text_style){.font = fonts[i], .size = 150});
        const s2d_rect ink = s2d_label_get_metrics(label).ink;
        assert_ok(s2d_node_set_position(label, 50, 50));
        s2d_image *image = draw(on);
        assert_rect(picture_find_color(image, WHITE, 127), ink.x + 50, ink.y + 50, ink.w, ink.h, 1.5);
        assert_in_range(picture_count_color(image, WHITE, 127), ink.w * ink.h * 0.12F, ink.w * ink.h * 0.45F);
        s2d_image_destroy(image);
        s2d_node_destroy(label);
    }
}

/* The share of inked pixels that are neither black nor white. A magnified picture would keep it, at any zoom. */
static double blur_of(const stage *on) {
    s2d_image *image = draw(on);
    const double inked = 800 * 600 - (double)picture_count_color(image, BLACK, 16);
    const double solid = (double)picture_count_color(image, WHITE, 16);
    s2d_image_destroy(image);
    return 1 - solid / inked;
}

static void text_stays_sharp_under_zoom_scale_and_hidpi(void **state) {
    const stage *on = *state;
    const s2d_node label = s2d_label_create(on->root, "Sog", &(s2d_text_style){.size = 160});
    assert_ok(s2d_node_set_position(label, 400, 300));
    const double at_full_size = blur_of(on);
    assert_ok(s2d_label_set_style(label, &(s2d_text_style){.size = 16}));
    assert_true(blur_of(on) > at_full_size * 3);

    assert_ok(s2d_camera_set_zoom(on->camera, 10));
    assert_true(blur_of(on) < at_full_size * 1.3);
    assert_ok(s2d_camera_set_zoom(on->camera, 1) && s2d_node_set_scale(label, 10, 10));
    assert_true(blur_of(on) < at_full_size * 1.3);

    /* A camera that follows the target has a unit to a point. */
    assert_ok(s2d_node_set_scale(label, 5, 5) && s2d_camera_set_design_size(on->camera, 0, 0));
    assert_ok(s2d_scene_set_target(on->scene, 800, 600, 2) && s2d_node_set_position(label, 200, 150));
    assert_true(blur_of(on) < at_full_size * 1.3);
}

static void a_smooth_zoom_makes_few_pictures(void **state) {
    const stage *on = *state;
    assert_ok(s2d_node_set_position(s2d_label_create(on->root, "x", NULL), 400, 300));
    for (int frame = 0; frame < 100; frame++) {
        assert_ok(s2d_camera_set_zoom(on->camera, 1 + (float)frame / 100));
        picture_cost(on->scene, 800, 600);
    }
    assert_in_range(s2d_assets_get_text_stats(on->assets).glyphs_rasterized, 3, 10);
}

static void a_crowd_takes_its_new_glyph_size_over_a_few_draws(void **state) {
    enum { LABELS = 1500, QUADS = LABELS * 4 };
    const stage *on = *state;
    for (int i = 0; i < LABELS; i++) {
        const s2d_node label = add_label(on->root, "1234", (s2d_text_style){.size = 10});
        assert_ok(s2d_node_set_position(label, 100 + (float)(i % 30) * 20, 80 + floorf((float)i / 30) * 9));
    }
    picture_cost(on->scene, 800, 600);
    assert_ok(s2d_camera_set_zoom(on->camera, 1.25F));
    uint64_t built = 0;
    for (int draws = 0; s2d_scene_needs_draw(on->scene); draws++) {
        const uint64_t before = s2d_scene_get_stats(on->scene).quads_built;
        assert_int_equal(picture_cost(on->scene, 800, 600).quads, QUADS);
        const uint64_t more = s2d_scene_get_stats(on->scene).quads_built - before;
        assert_true(more < QUADS / 2 && draws < 8);
        built += more;
    }
    assert_int_equal(built, QUADS);

    s2d_image *settled = draw(on);
    assert_ok(s2d_camera_set_zoom(on->camera, 0.5F));
    const uint64_t before = s2d_scene_get_stats(on->scene).quads_built;
    picture_cost(on->scene, 800, 600);
    assert_int_equal(s2d_scene_get_stats(on->scene).quads_built - before, QUADS);
    assert_ok(s2d_camera_set_zoom(on->camera, 1.25F));
    expect_picture(on, settled, 0);
}

static void a_pixel_font_has_no_grey(void **state) {
    const stage *on = *state;
    s2d_font *font = system_font(on->assets, DEJAVU_FILE, &(s2d_font_desc){.filter = S2D_FILTER_NEAREST});
    assert_ok(s2d_node_set_position(s2d_label_create(on->root, "Pixels", &(s2d_text_style){.font = font}), 400, 300));
    assert_ok(s2d_camera_set_zoom(on->camera, 3));
    assert_near(blur_of(on), 0, 0);
}

static void thousands_of_chinese_glyphs_disturb_no_label_and_stay_in_bounds(void **state) {
    enum { LIMIT = 1 << 20, BATCHES = 20, BATCH = 250 };
    const stage *on = *state;
    const s2d_text_style style = {.font = system_font(on->assets, CHINESE_FILE, NULL), .size = 16, .width = 700};
    assert_ok(s2d_assets_set_glyph_cache_limit(on->assets, LIMIT));
    add_label(on->root, "你好, world", style);
    s2d_image *before = draw(on);
    const s2d_node changing = add_label(on->root, "", style);
    for (uint32_t batch = 0; batch < BATCHES; batch++) {
        char text[BATCH * 3 + 1];
        for (uint32_t i = 0; i < BATCH; i++) {
            put_code_point(text + i * 3, 0x5000 + batch * BATCH + i);
        }
        assert_ok(s2d_label_set_text(changing, text));
        assert_int_equal(picture_cost(on->scene, 800, 600).quads, BATCH + 8);
        assert_in_range(s2d_assets_get_text_stats(on->assets).cached_bytes, 1, LIMIT);
    }
    assert_in_range(s2d_assets_get_text_stats(on->assets).glyphs_rasterized, BATCHES * BATCH, BATCHES * BATCH + 8);
    assert_int_equal(s2d_assets_get_stats(on->assets).pages, 1);
    assert_in_range(s2d_assets_get_stats(on->assets).pixel_bytes, 1, 2 * LIMIT);
    s2d_node_destroy(changing);
    assert_ok(s2d_assets_set_glyph_cache_limit(on->assets, 0));
    expect_picture(on, before, 0);
}

static void a_page_that_grows_keeps_what_was_uploaded(void **state) {
    const stage *on = *state;
    add_label(on->root, "first", (s2d_text_style){.size = 30});
    /* Only a pixel font's pictures are so large. */
    const s2d_text_style style = {system_font(on->assets, DEJAVU_FILE, &(s2d_font_desc){.filter = S2D_FILTER_NEAREST}),
                                  .size = 500};
    s2d_image *before = draw(on);
    uint64_t bytes = 0;
    for (int letter = '!'; letter <= '~'; letter++) {
        const s2d_node large = add_label(on->root, (char[]){(char)letter, 0}, style);
        assert_ok(s2d_node_set_position(large, 400, 100));
        picture_cost(on->scene, 800, 600);
        bytes += s2d_renderer_get_stats(picture_renderer()).texture_bytes;
        s2d_node_destroy(large);
    }
    assert_in_range(bytes, 2048 * 2048 * 4, s2d_assets_get_stats(on->assets).pixel_bytes * 11 / 10);
    expect_picture(on, before, 0);
}

/* A font whose "a" is the rectangle from (2, 1) to (7, 4) of its last page. */
static s2d_node label_on_pages(const stage *on, s2d_frame *page, const char *common, int channel) {
    char file[256];
    const int size = snprintf(file, sizeof file,
                              "info size=8\ncommon lineHeight=8 base=6 %s\npage id=0\npage id=1\n"
                              "char id=97 x=2 y=1 width=5 height=3 xadvance=6 page=1 chnl=%d\n",
                              common, channel);
    s2d_frame *const pages[] = {s2d_texture_get_frame(on->white), page};
    s2d_font *font = s2d_font_decode(on->assets, file, (size_t)size, &(s2d_font_desc){.pages = pages, .page_count = 2});
    assert_ok(font);
    const s2d_node label = add_label(on->root, "aa", (s2d_text_style){.font = font});
    assert_ok(s2d_node_set_position(label, 20, 20));
    return label;
}

/* The page is 10 x 6. An atlas has trimmed its first column away, and put the rest at (20, 30) turned clockwise. */
static s2d_color turned_pattern(int x, int y) {
    return x >= 20 && x < 26 && y >= 30 && y < 39 ? texel_pattern(y - 30 + 1, 25 - x) : MAGENTA;
}

static void a_page_may_lie_trimmed_and_turned_in_an_atlas(void **state) {
    const stage *on = *state;
    s2d_node label =
        label_on_pages(on, s2d_texture_get_frame(texture_painted(on->assets, 10, 6, texel_pattern, NULL)), "", 15);
    assert_ok(s2d_label_set_outline(label, 1, WHITE));
    s2d_image *upright = draw(on);
    assert_pixel(upright, 20, 27, texel_pattern(2, 1), 1);
    s2d_node_destroy(label);

    const s2d_frame_desc desc = {
        .rect = {20, 30, 9, 6}, .turn = S2D_TURN_CW, .offset = {0.5F, 0}, .source_size = {10, 6}};
    label =
        label_on_pages(on, s2d_frame_create(texture_painted(on->assets, 64, 64, turned_pattern, NULL), &desc), "", 15);
    assert_ok(s2d_label_set_outline(label, 1, WHITE));
    expect_picture(on, upright, 1);
}

static s2d_color grey_stripes(int x, int y) {
    (void)y;
    return x % 2 ? BLACK : WHITE;
}

static s2d_color green_stripes(int x, int y) {
    (void)y;
    return x % 2 ? MAGENTA : GREEN;
}

static void grey_and_packed_pages_are_shapes_that_follow_new_pixels(void **state) {
    const stage *on = *state;
    for (int packed = 0; packed < 2; packed++) {
        s2d_texture *page = texture_painted(on->assets, 10, 6, packed ? green_stripes : grey_stripes, NULL);
        const s2d_node label =
            label_on_pages(on, s2d_texture_get_frame(page), packed ? "packed=1" : "", packed ? 2 : 15);
        s2d_image *image = picture_draw(on->scene, 800, 600, BLUE);
        assert_int_equal(picture_count_color(image, WHITE, 1), 2 * 9);
        assert_int_equal(picture_count_color(image, BLUE, 1), 800 * 600 - 2 * 9);
        s2d_image_destroy(image);

        uint8_t white[10 * 6 * 4];
        assert_ok(s2d_texture_set_pixels(page, memset(white, 255, sizeof white)));
        image = draw(on);
        assert_int_equal(picture_count_color(image, WHITE, 1), 2 * 15);
        s2d_image_destroy(image);
        s2d_node_destroy(label);
    }
}

static int encoding_style;

/* Across the glyph: nothing, half an outline, the outline, half the glyph over it, and the glyph. */
static s2d_color encoded_outline(int x, int y) {
    (void)y;
    const uint8_t value = (const uint8_t[]){0, 0, 0, 64, 127, 191, 255, 0, 0, 0}[x];
    const s2d_color by_style[] = {{255, 255, 255, value}, {value, value, value, 255}, {9, value, 200, 255}};
    return by_style[encoding_style];
}

static void an_encoded_outline_is_black_around_the_glyph(void **state) {
    const stage *on = *state;
    const s2d_color expected[] = {BLUE, {0, 0, 127, 255}, BLACK, {127, 0, 0, 255}, RED};
    for (encoding_style = 0; encoding_style < 3; encoding_style++) {
        const bool packed = encoding_style == 2;
        s2d_frame *page = s2d_texture_get_frame(texture_painted(on->assets, 10, 6, encoded_outline, NULL));
        const s2d_node label =
            label_on_pages(on, page, packed ? "packed=1 alphaChnl=2" : "alphaChnl=2", packed ? 2 : 15);
        assert_ok(s2d_label_set_text_color(label, RED) && s2d_label_set_shadow(label, 0, -10, GREEN));
        s2d_image *image = picture_draw(on->scene, 800, 600, BLUE);
        for (int x = 0; x < 5; x++) {
            assert_pixel(image, 20 + x, 26, expected[x], 2);
        }
        assert_pixel(image, 22, 16, GREEN, 2);
        s2d_image_destroy(image);
        s2d_node_destroy(label);
    }
    assert_int_equal(on->log.counts[S2D_LOG_WARNING], 0);

    encoding_style = 0;
    label_on_pages(on, s2d_texture_get_frame(texture_painted(on->assets, 10, 6, encoded_outline, NULL)),
                   "alphaChnl=2\ninfo size=8 outline=0", 15);
    s2d_image *image = draw(on);
    assert_pixel(image, 22, 26, s2d_rgb(127, 127, 127), 2);
    s2d_image_destroy(image);
}

static void corrupted_fonts_draw_or_fail_cleanly(void **state) {
    const stage *on = *state;
    const char *const paths[] = {THAI_FILE, DEVANAGARI_FILE};
    rng random = {5};
    size_t drawn = 0;
    for (size_t round = 0; round < 200; round++) {
        require_file(paths[round % 2]);
        size_t size = 0;
        char *bytes = folder_read(paths[round % 2], &size);
        for (int i = 0; i < 200; i++) {
            bytes[rng_below(&random, size)] = (char)rng_next(&random);
        }
        s2d_font *font = s2d_font_decode(on->assets, bytes, size, NULL);
        free(bytes);
        const s2d_text_style style = {.font = font, .size = 8, .width = 300};
        const s2d_node label = font ? s2d_label_create(on->root, "Ag8 0123 नमस्ते क्षत्रिय น้ำที่ปู่", &style) : (s2d_node){0};
        if (label.scene) {
            drawn += picture_cost(on->scene, 80, 60).quads > 0;
            s2d_node_destroy(label);
        } else {
            assert_error_has("s2d_font_decode");
        }
        s2d_font_release(font);
    }
    assert_int_equal(drawn > 50, s2d_has_component(S2D_COMPONENT_UNICODE));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(each_type_of_font_fills_the_ink_that_it_reports),
        stage_test(text_stays_sharp_under_zoom_scale_and_hidpi),
        stage_test(a_smooth_zoom_makes_few_pictures),
        stage_test(a_crowd_takes_its_new_glyph_size_over_a_few_draws),
        stage_test(a_pixel_font_has_no_grey),
        stage_test(a_page_that_grows_keeps_what_was_uploaded),
        stage_test(thousands_of_chinese_glyphs_disturb_no_label_and_stay_in_bounds),
        stage_test(a_page_may_lie_trimmed_and_turned_in_an_atlas),
        stage_test(grey_and_packed_pages_are_shapes_that_follow_new_pixels),
        stage_test(an_encoded_outline_is_black_around_the_glyph),
        stage_test(corrupted_fonts_draw_or_fail_cleanly),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
