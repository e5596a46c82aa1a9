/* What labels draw, and what that costs. */
#include "support/picture.h"
#include "text/fonts.h"

#include <stdlib.h>

#define assert_drawn_at(on, color, x, y, w, h) assert_rect(find_drawn(on, color), x, y, w, h, 0)

static s2d_image *draw(const stage *on) {
    return picture_draw(on->scene, 800, 600, BLACK);
}

static s2d_rect find_drawn(const stage *on, s2d_color color) {
    s2d_image *image = draw(on);
    const s2d_rect found = picture_find_color(image, color, 1);
    s2d_image_destroy(image);
    return found;
}

/* Its first block covers (100, 102) to (108, 110). */
static s2d_node blocks(const stage *on, const char *text) {
    const s2d_node label = add_label(on->root, text, (s2d_text_style){.font = block_font(on->assets)});
    assert_ok(s2d_node_set_position(label, 100, 100));
    return label;
}

static void a_grouped_label_fades_with_no_outline_in_its_letters(void **state) {
    const stage *on = *state;
    const s2d_node label = blocks(on, "a");
    assert_ok(s2d_label_set_text_color(label, YELLOW) && s2d_label_set_outline(label, 2, BLUE));
    assert_ok(s2d_node_set_grouped(label, true) && s2d_node_set_opacity(label, 0.5F));
    assert_drawn_at(on, s2d_rgb(128, 128, 0), 100, 102, 8, 8);
}

static void ranges_colour_letters_and_the_node_tints_them(void **state) {
    const stage *on = *state;
    const s2d_node label = blocks(on, "abcde");
    assert_drawn_at(on, WHITE, 100, 102, 48, 8);
    assert_ok(s2d_label_set_text_color(label, YELLOW));
    assert_ok(s2d_label_set_range_color(label, 1, 4, BLUE) && s2d_label_set_range_color(label, 3, 2, MAGENTA));
    assert_drawn_at(on, YELLOW, 100, 102, 8, 8);
    assert_drawn_at(on, BLUE, 110, 102, 18, 8);
    assert_drawn_at(on, MAGENTA, 130, 102, 18, 8);
    assert_ok(s2d_node_set_color(label, GREEN));
    assert_drawn_at(on, GREEN, 100, 102, 8, 8);
    assert_ok(s2d_label_set_text(label, "abc"));
    assert_drawn_at(on, GREEN, 100, 102, 28, 8);
    assert_ok(s2d_label_set_range_color(label, 0, 3, BLUE));
    assert_drawn_at(on, GREEN, 0, 0, 0, 0);
    assert_ok(s2d_label_clear_range_colors(label));
    assert_drawn_at(on, GREEN, 100, 102, 28, 8);
}

static void the_shadow_lies_under_the_outline_and_that_under_all_letters(void **state) {
    const stage *on = *state;
    const s2d_node label = blocks(on, "ab");
    assert_ok(s2d_label_set_outline(label, 4, RED) && s2d_label_set_shadow(label, 10, -20, BLUE));
    s2d_image *image = draw(on);
    assert_int_equal(picture_count_color(image, WHITE, 0), 2 * 64);
    assert_rect(picture_find_color(image, RED, 1), 96, 98, 26, 16, 0);
    assert_rect(picture_find_color(image, BLUE, 1), 106, 78, 26, 16, 0);

    const s2d_node copy = s2d_node_clone(label, on->root);
    s2d_node_destroy(label);
    s2d_image *cloned = draw(on);
    assert_ok(copy.scene);
    assert_same_picture(cloned, image, 0);
    s2d_image_destroy(cloned);
    s2d_image_destroy(image);
}

static void letters_are_revealed_in_reading_order(void **state) {
    const stage *on = *state;
    const s2d_node label = blocks(on, "a \u05D0\u05D1\u05D2");
    const size_t counts[] = {0, 1, 2, 3, 5, 4, S2D_REVEAL_ALL};
    const size_t shown[] = {0, 1, 1, 2, 4, 3, 4};
    for (size_t i = 0; i < sizeof counts / sizeof counts[0]; i++) {
        assert_ok(s2d_label_set_revealed(label, counts[i]));
        assert_int_equal(picture_cost(on->scene, 800, 600).quads, shown[i]);
    }
    assert_ok(s2d_label_set_revealed(label, 3));
    assert_drawn_at(on, WHITE, 100, 102, s2d_has_component(S2D_COMPONENT_UNICODE) ? 48 : 28, 8);
    assert_int_equal(s2d_assets_get_text_stats(on->assets).layouts, 1);
}

static void a_centred_label_of_odd_size_stays_on_whole_pixels(void **state) {
    const stage *on = *state;
    const s2d_text_style style = {.font = block_font(on->assets), .letter_spacing = 1, .line_spacing = 1};
    const s2d_node label = s2d_label_create(on->root, "ab\ncd", &style);
    assert_point(s2d_node_get_size(label), 21, 25, 0);
    assert_ok(s2d_node_set_position(label, 400, 300) && s2d_label_set_outline(label, 1, RED));
    s2d_image *centred = draw(on);
    assert_ok(s2d_node_set_anchor(label, 0, 0) && s2d_node_set_position(label, 389, 287));
    s2d_image *cornered = draw(on);
    assert_same_picture(centred, cornered, 0);
    s2d_image_destroy(cornered);
    s2d_image_destroy(centred);
}

static void labels_batch_with_sprites_and_cost_nothing_while_unchanged(void **state) {
    const stage *on = *state;
    s2d_node label = {0};
    for (int i = 0; i < 200; i++) {
        add_sprite(on->root, on->white, 50, 20 + (float)i * 2);
        label = s2d_label_create(on->root, "Lv7", NULL);
        assert_ok(s2d_node_set_position(label, 100, 20 + (float)i * 2));
    }
    const s2d_renderer_stats first = picture_cost(on->scene, 800, 600);
    assert_int_equal(first.draw_calls, 1);
    assert_int_equal(first.quads, 200 * 4);
    assert_int_equal(s2d_assets_get_text_stats(on->assets).glyphs_rasterized, 3);

    assert_ok(s2d_label_format_text(label, "Lv%d", 7) && s2d_label_set_text_color(label, WHITE));
    assert_int_equal(picture_cost(on->scene, 800, 600).bytes_uploaded, 0);
    assert_int_equal(s2d_assets_get_text_stats(on->assets).layouts, 200);

    assert_ok(s2d_label_set_text(label, "7vL"));
    assert_in_range(picture_cost(on->scene, 800, 600).vertex_bytes, 1, first.vertex_bytes / 20);
}

static void a_long_text_emits_only_what_is_near_the_view(void **state) {
    enum { LENGTH = 60000 };
    const stage *on = *state;
    char *text = calloc(LENGTH + 1, 1);
    assert_non_null(text);
    for (size_t i = 0; i < LENGTH; i++) {
        text[i] = "gÅj "[i % 5];
    }
    const s2d_node label = add_label(on->root, text, (s2d_text_style){.size = 40});
    assert_ok(s2d_label_set_outline(label, 2, RED) && s2d_label_set_shadow(label, 90, -70, BLUE));
    for (int step = 0; step < 4; step++) {
        const bool wraps = step >= 2;
        assert_ok(s2d_label_set_style(label, &(s2d_text_style){.size = 40, .width = wraps ? 300 : 0}));
        const float far = 1234 * (float)(step + 1);
        assert_ok(s2d_camera_set_position(on->camera, wraps ? 0 : far, wraps ? far : 0));
        s2d_image *image = draw(on);
        assert_in_range(s2d_renderer_get_stats(picture_renderer()).quads, 90, 5000);

        /* No row or column is left bare, as it would be if too little were emitted. */
        const s2d_rect inked = picture_find_color(image, BLUE, 1);
        assert_true(wraps ? inked.h > 580 : inked.w > 780);
        s2d_image_destroy(image);
    }
    free(text);
}

static void a_new_context_draws_the_same_text(void **state) {
    const stage *on = *state;
    blocks(on, "abc");
    assert_ok(s2d_label_set_outline(add_label(on->root, "Lost & found \u05D0", (s2d_text_style){0}), 2, RED));
    s2d_image *before = draw(on);
    assert_true(picture_count_color(before, RED, 0) > 100);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(picture_teardown(NULL), 0);
        assert_int_equal(picture_setup(NULL), 0);
        s2d_image *after = draw(on);
        assert_same_picture(after, before, 0);
        s2d_image_destroy(after);
    }
    s2d_image_destroy(before);
}

static void a_draw_that_runs_out_of_memory_fails_and_the_next_is_whole(void **state) {
    for (size_t request = 1, refusals = 1; refusals > 0; request++) {
        assert_int_equal(stage_setup(state), 0);
        stage *on = *state;
        s2d_font *const fonts[] = {block_font_of(on->assets, &(code_range){'a', 'a'}, 1),
                                   s2d_font_get_builtin(on->assets)};
        const s2d_node label = add_label(on->root, "ab", (s2d_text_style){.font = s2d_font_create_chain(fonts, 2)});
        assert_ok(s2d_label_set_outline(label, 1, RED));
        on->heap.fail_at = on->heap.requests + request;
        const bool drawn = s2d_renderer_draw(picture_renderer(), on->scene, &(s2d_draw_desc){.width = 8, .height = 6});
        refusals = on->heap.refusals;
        on->heap.fail_at = 0;
        if (drawn) {
            assert_int_equal(s2d_renderer_get_stats(picture_renderer()).quads, 4);
        } else {
            assert_error_has("out of memory");
        }
        assert_int_equal(picture_cost(on->scene, 8, 6).quads, 4);
        assert_int_equal(stage_teardown(state), 0);
    }
}

static void lines_take_the_letters_colours_and_are_revealed_with_them(void **state) {
    const stage *on = *state;
    const s2d_node label = blocks(on, "a b");
    s2d_text_style style = s2d_label_get_style(label);
    style.underline = true;
    assert_ok(s2d_label_set_style(label, &style) && s2d_label_set_range_color(label, 1, 1, RED));
    assert_drawn_at(on, WHITE, 100, 100, 30, 10);
    assert_drawn_at(on, RED, 110, 100, 10, 1);
    style.underline = false;
    style.strikeout = true;
    assert_ok(s2d_label_set_style(label, &style) && s2d_label_set_revealed(label, 2));
    assert_drawn_at(on, RED, 110, 104, 10, 1);
    assert_ok(s2d_node_set_opacity(label, 0.5F));
    s2d_image *image = draw(on);
    assert_int_equal(picture_count_color(image, s2d_rgb(128, 128, 128), 1), 64 + 2);
    s2d_image_destroy(image);
}

static void italics_lean_on_each_lines_own_baseline(void **state) {
    const stage *on = *state;
    const s2d_node label = blocks(on, "a\na");
    s2d_text_style style = s2d_label_get_style(label);
    style.size = 100;
    style.italic = true;
    assert_ok(s2d_label_set_style(label, &style));
    assert_rect(s2d_label_get_glyph(label, 1).ink, 0, 20, 97, 80, 0.1);
    s2d_image *image = draw(on);
    for (int baseline = 120; baseline <= 240; baseline += 120) {
        assert_pixel(image, 108, baseline + 7, WHITE, 0);
        assert_pixel(image, 108, baseline + 72, BLACK, 0);
        assert_pixel(image, 188, baseline + 72, WHITE, 0);
    }
    s2d_image_destroy(image);
}

static void bold_letters_are_thicker_and_keep_apart(void **state) {
    const stage *on = *state;
    const s2d_node label = blocks(on, "ab");
    s2d_text_style style = s2d_label_get_style(label);
    style.bold = true;
    assert_ok(s2d_label_set_style(label, &style));
    assert_drawn_at(on, WHITE, 100, 102, 9 + 2 + 9, 8);

    assert_ok(s2d_label_set_text(label, "l") && s2d_label_set_style(label, &(s2d_text_style){.size = 96}));
    const s2d_rect plain = find_drawn(on, WHITE);
    assert_ok(s2d_label_set_style(label, &(s2d_text_style){.size = 96, .bold = true}));
    assert_rect(find_drawn(on, WHITE), plain.x, plain.y - 2, plain.w + 4, plain.h + 4, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_grouped_label_fades_with_no_outline_in_its_letters),
        stage_test(ranges_colour_letters_and_the_node_tints_them),
        stage_test(the_shadow_lies_under_the_outline_and_that_under_all_letters),
        stage_test(letters_are_revealed_in_reading_order),
        stage_test(a_centred_label_of_odd_size_stays_on_whole_pixels),
        stage_test(labels_batch_with_sprites_and_cost_nothing_while_unchanged),
        stage_test(a_long_text_emits_only_what_is_near_the_view),
        stage_test(a_new_context_draws_the_same_text),
        cmocka_unit_test(a_draw_that_runs_out_of_memory_fails_and_the_next_is_whole),
        stage_test(lines_take_the_letters_colours_and_are_revealed_with_them),
        stage_test(italics_lean_on_each_lines_own_baseline),
        stage_test(bold_letters_are_thicker_and_keep_apart),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
