/* Variable fonts, colour glyphs and distance fields. */
#include "support/folder.h"
#include "support/picture.h"
#include "text/fonts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SEEDS TEST_SOURCE_DIR "/../fuzz/seeds/truetype/"
#define ROCKET "\U0001F680"

static s2d_image *draw(const stage *on) {
    return picture_draw(on->scene, 800, 600, BLACK);
}

static void require_unicode(void) {
    if (!s2d_has_component(S2D_COMPONENT_UNICODE))
        skip();
}

/* With its first pen at (100, 100). */
static s2d_node put_label(const stage *on, const char *text, s2d_text_style style) {
    const s2d_node label = add_label(on->root, text, style);
    assert_ok(s2d_node_set_position(label, 100, 100 - s2d_label_get_metrics(label).baseline));
    return label;
}

static s2d_rect find_drawn(const stage *on, s2d_color color, int tolerance) {
    s2d_image *image = draw(on);
    const s2d_rect found = picture_find_color(image, color, tolerance);
    s2d_image_destroy(image);
    return found;
}

static float stem_of(const stage *on, s2d_text_style style) {
    style.size = 100;
    const s2d_node label = put_label(on, "I", style);
    const float width = s2d_label_get_metrics(label).ink.w;
    assert_near(find_drawn(on, WHITE, 127).w, width, 1);
    assert_ptr_equal(s2d_label_get_glyph(label, 0).font, style.font);
    s2d_node_destroy(label);
    return width;
}

static void a_variable_font_has_weight_400_unless_another_is_asked_for(void **state) {
    require_unicode();
    const stage *on = *state;
    s2d_font *normal = system_font(on->assets, SEEDS "variable.ttf", NULL);
    s2d_font *thin =
        system_font(on->assets, SEEDS "variable.ttf", &(s2d_font_desc){.variations = "wght=900, wght=100"});
    s2d_font *heavy = system_font(on->assets, SEEDS "variable.ttf", &(s2d_font_desc){.variations = "wght=5000"});
    assert_near(stem_of(on, (s2d_text_style){.font = normal}), 14, 0.05);
    const float thinnest = stem_of(on, (s2d_text_style){.font = thin}), per_100 = (14 - thinnest) / 3;
    assert_true(thinnest < 5);
    assert_near(stem_of(on, (s2d_text_style){.font = heavy}), 14 + 5 * per_100, 0.1);
    assert_near(stem_of(on, (s2d_text_style){.font = heavy, .bold = true}), 14 + 5 * per_100, 0.1);
    assert_near(stem_of(on, (s2d_text_style){.font = thin, .bold = true}), 14 + 3 * per_100, 0.1);
    assert_near(stem_of(on, (s2d_text_style){.font = normal, .weight = 200}), thinnest + per_100, 0.1);

    const s2d_node label = put_label(on, "", (s2d_text_style){s2d_font_create_chain(&normal, 1), .size = 100});
    assert_ok(s2d_label_set_markup(label, "I[weight=100]I[/weight]"));
    assert_near(s2d_label_get_glyph(label, 0).ink.w, 14, 0.05);
    assert_near(s2d_label_get_glyph(label, 1).ink.w, thinnest, 0.05);
    assert_int_equal(s2d_assets_get_text_stats(on->assets).fonts, 4);
}

static void variations_are_checked_and_tell_cached_fonts_apart(void **state) {
    stage *on = *state;
    size_t size = 0;
    char *bytes = folder_read(SEEDS "variable.ttf", &size);
    memory_files_add(&on->files, "v.ttf", bytes, size);
    const bool varies = s2d_has_component(S2D_COMPONENT_UNICODE);
    assert_null(s2d_font_load(on->assets, "v.ttf", &(s2d_font_desc){.variations = "wdth=80"}));
    assert_error_has(varies ? "no axis \"wdth\": it has wght from 100 to 900" : "unicode component");
    assert_null(s2d_font_load(on->assets, "v.ttf", &(s2d_font_desc){.variations = "wght=700,bold"}));
    assert_error_has(varies ? "\"bold\" in its variations" : "unicode component");
    const s2d_font *plain = s2d_font_load(on->assets, "v.ttf", NULL);
    assert_ptr_equal(s2d_font_load(on->assets, "v.ttf", &(s2d_font_desc){.variations = ""}), plain);
    assert_ptr_not_equal(s2d_font_load(on->assets, "v.ttf", &(s2d_font_desc){.variations = "wght=700"}), plain);
    assert_int_equal(on->log.counts[S2D_LOG_WARNING], !varies);
    free(bytes);
}

static void colour_glyphs_keep_their_colours_and_cast_plain_shadows(void **state) {
    require_unicode();
    const stage *on = *state;
    const char *const cases[][2] = {{SEEDS "emoji-colr.ttf", "\U0001F600"}, {SEEDS "unicode/bitmaps.ttf", ROCKET}};
    for (size_t i = 0; i < 6; i++) {
        const float size = (const float[]){8, 20, 200}[i / 2], blur = size / 20;
        const s2d_node label = put_label(
            on, cases[i % 2][1], (s2d_text_style){system_font(on->assets, cases[i % 2][0], NULL), .size = size});
        assert_ok(s2d_label_set_text_color(label, YELLOW) && s2d_label_set_shadow(label, 300, 0, GREEN));
        assert_rect(s2d_label_get_metrics(label).ink, 0, s2d_label_get_metrics(label).baseline, size, size, 0.01);
        assert_rect(find_drawn(on, RED, 100), 100, 100, size / 2, size, blur);
        assert_rect(find_drawn(on, BLUE, 100), 100 + size / 2, 100, size / 2, size, blur);
        assert_rect(find_drawn(on, GREEN, 100), 400, 100, size, size, blur);
        s2d_node_destroy(label);
    }
    assert_int_equal(on->log.counts[S2D_LOG_WARNING], 0);
}

static void layers_blend_with_each_other_and_fade_as_one(void **state) {
    require_unicode();
    const stage *on = *state;
    const s2d_node label =
        put_label(on, ROCKET, (s2d_text_style){system_font(on->assets, SEEDS "layers.ttf", NULL), .size = 100});
    assert_ok(s2d_label_set_text_color(label, GREEN));
    for (int faded = 0; faded < 2; faded++) {
        const uint8_t full = faded ? 128 : 255;
        assert_ok(s2d_node_set_opacity(label, faded ? 0.5F : 1));
        s2d_image *image = draw(on);
        assert_pixel(image, 125, 120, s2d_rgb(full, 0, 0), 2);
        assert_pixel(image, 125, 160, s2d_rgb(full / 2, 0, full / 2), 2);
        assert_pixel(image, 125, 90, s2d_rgb(0, full, 0), 2);
        s2d_image_destroy(image);
    }
}

static void paints_are_gradients_transforms_and_composites(void **state) {
    require_unicode();
    static const struct {
        const char *text;
        int x, y; /* in hundredths of the em */
        s2d_color color;
    } cases[] = {/* Linear, from red to blue over half the em, and reflected. */
                 {"A", 12, 50, {191, 0, 64, 255}},
                 {"A", 62, 90, {64, 0, 191, 255}},
                 /* Radial, out to 40, and padded. */
                 {"O", 50, 70, {124, 0, 131, 255}},
                 {"O", 5, 5, {0, 0, 255, 255}},
                 /* A sweep of half a turn, repeated. */
                 {"V", 90, 90, {191, 0, 64, 255}},
                 {"V", 90, 9, {64, 0, 191, 255}},
                 /* A rectangle of 50 x 25 that is turned, shrunk and moved, and skewed. */
                 {"f", 90, 45, {255, 0, 0, 255}},
                 {"f", 90, 55, {0, 0, 0, 255}},
                 {"f", 20, 85, {0, 0, 255, 255}},
                 {"f", 30, 85, {0, 0, 0, 255}},
                 {"f", 65, 20, {0, 255, 0, 255}},
                 {"f", 10, 20, {0, 0, 0, 255}},
                 /* The first glyph inside that rectangle, and then the rectangle screened onto half a square. */
                 {"i", 12, 10, {191, 0, 64, 255}},
                 {"i", 12, 50, {0, 0, 0, 255}},
                 {ROCKET, 10, 10, {255, 0, 255, 255}},
                 {ROCKET, 70, 40, {0, 0, 255, 255}},
                 {ROCKET, 70, 60, {0, 0, 0, 255}}};
    const stage *on = *state;
    const s2d_node label =
        put_label(on, "", (s2d_text_style){system_font(on->assets, SEEDS "paints.ttf", NULL), .size = 100});
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_ok(s2d_label_set_text(label, cases[i].text));
        s2d_image *image = draw(on);
        assert_pixel(image, 100 + cases[i].x, 100 + cases[i].y, cases[i].color, 3);
        s2d_image_destroy(image);
    }
    assert_int_equal(on->log.counts[S2D_LOG_WARNING], 0);
    assert_ok(s2d_label_set_text(label, ".")); /* which paints itself */
    assert_int_equal(picture_cost(on->scene, 800, 600).quads, 0);
    assert_non_null(strstr(on->log.text, "'COLR' is damaged"));
}

static void a_damaged_colour_bitmap_is_left_out_with_a_warning(void **state) {
    require_unicode();
    const stage *on = *state;
    size_t size = 0;
    char *bytes = folder_read(SEEDS "unicode/bitmaps.ttf", &size);
    for (size_t i = 0; i + 8 < size; i++)
        bytes[i + 6] = (char)(bytes[i + 6] ^ (memcmp(bytes + i, "IDAT", 4) == 0));
    put_label(on, ROCKET, (s2d_text_style){.font = s2d_font_decode(on->assets, bytes, size, NULL)});
    free(bytes);
    assert_int_equal(picture_cost(on->scene, 800, 600).quads, 0);
    assert_non_null(strstr(on->log.text, "is not drawn"));
}

static void noto_takes_the_emoji_of_a_chain_with_their_sequences(void **state) {
    require_unicode();
    const stage *on = *state;
    s2d_font *const fonts[] = {system_font(on->assets, DEJAVU_FILE, NULL), system_font(on->assets, EMOJI_FILE, NULL)};
    const s2d_text_style style = {.font = s2d_font_create_chain(fonts, 2), .size = 40};
    static const struct {
        const char *text;
        int font;
    } cases[] = {{"\U0001F600", 1},
                 {"\U0001F600\uFE0E", 0},
                 {"\u2764", 0},
                 {"\u2764\uFE0F", 1},
                 {"1", 0},
                 {"1\uFE0F\u20E3", 1},
                 {"\U0001F1EB\U0001F1F7", 1},
                 {"\u270C\U0001F3FD", 1},
                 {"\U0001F469\u200D" ROCKET, 1}};
    const s2d_node label = put_label(on, "", style);
    for (size_t i = 0; i < 2 * sizeof cases / sizeof cases[0]; i++) {
        assert_ok(s2d_label_format_text(label, "%s%s", i % 2 ? "\u05D0" : "a", cases[i / 2].text));
        assert_int_equal(picture_cost(on->scene, 800, 600).quads, 2);
        assert_int_equal(s2d_label_get_metrics(label).graphemes, 2);
        assert_ptr_equal(s2d_label_get_glyph(label, i % 2 ? 0 : 1).font, fonts[cases[i / 2].font]);
    }
    assert_ok(s2d_label_set_text(label, "\U0001F600"));
    assert_in_range(find_drawn(on, s2d_rgb(253, 220, 50), 30).w, 36, 46);
    assert_int_equal(on->log.counts[S2D_LOG_WARNING], 0);
}

static s2d_font *field_font(stage *on) {
    static const char text[] =
        "info size=16\ncommon lineHeight=16 base=16\npage id=0 file=msdf.png\n"
        "distanceField fieldType=msdf distanceRange=4\nchar id=65 x=0 y=0 width=16 height=16 xadvance=16\n";
    size_t size = 0, page_size = 0;
    char *xml = folder_read(TEST_SOURCE_DIR "/data/msdf.fnt", &size),
         *page = folder_read(TEST_SOURCE_DIR "/data/msdf.png", &page_size);
    memory_files_add(&on->files, "msdf.fnt", HAS_FORMATS ? xml : text, HAS_FORMATS ? size : sizeof text - 1);
    memory_files_add(&on->files, "msdf.png", page, page_size);
    s2d_font *font = s2d_font_load(on->assets, "msdf.fnt", NULL);
    assert_ok(font);
    free(xml);
    free(page);
    return font;
}

static void expect_only_white(const stage *on, s2d_rect bounds, size_t count) {
    s2d_image *image = draw(on);
    assert_rect(picture_find_color(image, WHITE, 16), bounds.x, bounds.y, bounds.w, bounds.h, 0);
    assert_int_equal(picture_count_color(image, WHITE, 16), count);
    assert_int_equal(picture_count_color(image, BLACK, 16), (size_t)800 * 600 - count);
    s2d_image_destroy(image);
}

static void a_field_font_is_a_sharp_square_at_any_size(void **state) {
    stage *on = *state;
    assert_ok(s2d_assets_set_filter(on->assets, S2D_FILTER_NEAREST));
    const s2d_node label = put_label(on, "A", (s2d_text_style){field_font(on), .size = 128});
    expect_only_white(on, (s2d_rect){132, 132, 64, 64}, (size_t)64 * 64);
    s2d_material *material = s2d_material_create(on->assets, "vec4 s2d_effect(vec2 uv) { return s2d_sample(uv); }");
    assert_ok(s2d_node_set_material(label, material));
    expect_only_white(on, (s2d_rect){132, 132, 64, 64}, (size_t)64 * 64);
    assert_ok(s2d_node_set_material(label, NULL) && s2d_node_set_scale(label, 1.0F / 32, 1.0F / 32));
    expect_only_white(on, (s2d_rect){101, 101, 2, 2}, 4);

    /* Wider than the file's distances reach. */
    assert_ok(s2d_node_set_scale(label, 1, 1) && s2d_label_set_outline(label, 24, RED));
    assert_rect(find_drawn(on, RED, 127), 108, 108, 112, 112, 1);
    assert_int_equal(on->log.counts[S2D_LOG_WARNING], 0);
}

static void large_glyphs_keep_their_corners_and_hide_their_overlaps(void **state) {
    const stage *on = *state;
    const s2d_node label =
        put_label(on, "A", (s2d_text_style){system_font(on->assets, SEEDS "layers.ttf", NULL), .size = 500});
    expect_only_white(on, (s2d_rect){125, 100, 250, 400}, 100 * 400 + 150 * 100);
    assert_ok(s2d_label_set_outline(label, 10, RED));
    assert_rect(find_drawn(on, RED, 16), 115, 90, 270, 420, 0);
}

static void a_zoom_without_end_stays_sharp_and_adds_nothing_to_the_cache(void **state) {
    const stage *on = *state;
    const s2d_node label = s2d_label_create(on->root, "l", NULL);
    assert_ok(s2d_label_set_outline(label, 0.1F, WHITE) && s2d_node_set_position(label, 400, 300));
    s2d_text_stats large = {0};
    for (int step = 0; step <= 50; step++) {
        assert_ok(s2d_camera_set_zoom(on->camera, powf(1.1F, (float)step)));
        s2d_scene_pick(on->scene, 400, 300, NULL); /* which builds its quads */
        large = step == 18 ? s2d_assets_get_text_stats(on->assets) : large;
    }
    assert_int_equal(s2d_assets_get_text_stats(on->assets).glyphs_rasterized, large.glyphs_rasterized);
    assert_in_range(large.cached_bytes, 1, 200000);
    s2d_image *image = draw(on);
    const size_t white = picture_count_color(image, WHITE, 16);
    assert_true(white > (size_t)200 * 600);
    assert_in_range((size_t)800 * 600 - white - picture_count_color(image, BLACK, 16), 0,
                    4 * 600); /* two columns to an edge */
    s2d_image_destroy(image);
}

static void every_type_of_glyph_survives_running_out_of_memory(void **state) {
    require_unicode();
    stage *on = *state;
    s2d_font *const fonts[] = {system_font(on->assets, SEEDS "variable.ttf", NULL), field_font(on),
                               system_font(on->assets, SEEDS "paints.ttf", NULL), s2d_font_get_builtin(on->assets)};
    const s2d_node label =
        put_label(on, "", (s2d_text_style){s2d_font_create_chain(fonts, 4), .size = 12, .weight = 500});
    assert_ok(s2d_label_set_outline(label, 1, RED) && s2d_assets_set_glyph_cache_limit(on->assets, 0));
    assert_ok(s2d_assets_set_markup_tag(
        on->assets, "png", &(s2d_text_span){.font = system_font(on->assets, SEEDS "unicode/bitmaps.ttf", NULL)}));
    assert_ok(s2d_camera_set_zoom(on->camera, 100) && s2d_camera_set_position(on->camera, 102, 102));
    bool refused = true;
    for (size_t request = 1; refused; request++) {
        const size_t before = on->heap.refusals;
        on->heap.fail_at = on->heap.requests + request;
        const bool drawn = s2d_label_set_markup(label, "i[png]" ROCKET "[/]A[size=130]IA,[/]") &&
                           s2d_renderer_draw(picture_renderer(), on->scene, &(s2d_draw_desc){.width = 8, .height = 6});
        refused = on->heap.refusals > before;
        on->heap.fail_at = 0;
        if (drawn)
            assert_int_equal(s2d_renderer_get_stats(picture_renderer()).quads, 12);
        else
            assert_error_has("out of memory");
        assert_ok(s2d_label_set_text(label, ""));
    }
    assert_true(on->heap.refusals > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_variable_font_has_weight_400_unless_another_is_asked_for),
        stage_test(variations_are_checked_and_tell_cached_fonts_apart),
        stage_test(colour_glyphs_keep_their_colours_and_cast_plain_shadows),
        stage_test(layers_blend_with_each_other_and_fade_as_one),
        stage_test(paints_are_gradients_transforms_and_composites),
        stage_test(every_type_of_glyph_survives_running_out_of_memory),
        stage_test(a_damaged_colour_bitmap_is_left_out_with_a_warning),
        stage_test(noto_takes_the_emoji_of_a_chain_with_their_sequences),
        stage_test(a_field_font_is_a_sharp_square_at_any_size),
        stage_test(large_glyphs_keep_their_corners_and_hide_their_overlaps),
        stage_test(a_zoom_without_end_stays_sharp_and_adds_nothing_to_the_cache),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
