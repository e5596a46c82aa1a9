/* Carets in labels. In the block font each glyph is 10 wide, and each line 12 high. */
#include "support/random.h"
#include "text/fonts.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static s2d_node block_label(void **state, const char *text, s2d_text_style style) {
    const stage *on = *state;
    style.font = block_font(on->assets);
    return add_label(on->root, text, style);
}

static void require_unicode(void) {
    if (!s2d_has_component(S2D_COMPONENT_UNICODE)) {
        skip();
    }
}

#define assert_caret(label, byte, x, y) assert_rect(s2d_label_get_caret_rect(label, byte), x, y, 0, 12, 0)

/* The x of each caret of a text in turn, each of which is found again at its place. */
#define assert_columns(label, ...)                                                                                     \
    check_columns(label, (const float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}) / sizeof(float))

static void check_columns(s2d_node label, const float *columns, size_t count) {
    assert_int_equal(count, s2d_label_get_metrics(label).graphemes + 1);
    for (size_t i = 0; i < count; i++) {
        const size_t caret = s2d_label_step_caret(label, 0, (int)i);
        const s2d_rect place = s2d_label_get_caret_rect(label, caret);
        assert_near(place.x, columns[i], 0);
        assert_int_equal(s2d_label_find_caret(label, place.x - 4, place.y + 1), caret);
        assert_int_equal(s2d_label_find_caret(label, place.x + 4, place.y + 11), caret);
    }
}

static void empty_texts_and_lines_have_a_caret(void **state) {
    assert_caret(block_label(state, "", (s2d_text_style){0}), 0, 0, 0);
    const s2d_node label = block_label(state, "", (s2d_text_style){.width = 100, .align = S2D_TEXT_ALIGN_CENTER});
    assert_caret(label, 0, 50, 0);
    assert_int_equal(s2d_label_find_caret(label, -1e30F, 1e30F), 0);
    assert_ok(s2d_label_set_text(label, "ab\r\n\nc\n"));
    assert_columns(label, 40, 50, 60, 50, 45, 55, 50);
    assert_caret(label, 2, 60, 36);
    assert_caret(label, 7, 50, 0);
    assert_int_equal(s2d_label_find_caret(label, 1e30F, 1e30F), 2);
    assert_int_equal(s2d_label_find_caret(label, 0, -1e30F), 7);
}

static void a_caret_at_a_wrap_starts_the_next_line(void **state) {
    const s2d_node label = block_label(state, "abc de ", (s2d_text_style){.width = 45, .line_spacing = 4});
    assert_columns(label, 0, 10, 20, 30, 0, 10, 20, 30);
    assert_caret(label, 3, 30, 16);
    assert_caret(label, 4, 0, 0);
    assert_int_equal(s2d_label_find_caret(label, 500, 14.5F), 3);
    assert_int_equal(s2d_label_find_caret(label, 500, 13.5F), 7);
    assert_ok(s2d_label_set_text(label, "abcdef      "));
    assert_int_equal(s2d_label_find_caret(label, 500, 20), 3);
    assert_caret(label, 12, 45, 0);
}

static void text_that_is_left_out_has_its_caret_after_the_last_letter(void **state) {
    s2d_node label = block_label(state, "abcdefghij", (s2d_text_style){.width = 60, .ellipsis = true});
    assert_shows(label, "abc...");
    assert_caret(label, 3, 30, 0);
    assert_caret(label, 10, 30, 0);
    assert_int_equal(s2d_label_find_caret(label, 55, 5), 3);
    label = block_label(state, "ab\ncd", (s2d_text_style){.max_lines = 1});
    assert_caret(label, 5, 20, 0);
    assert_int_equal(s2d_label_step_caret(label, 3, 1), 4);
}

static void each_caret_has_one_place_among_mixed_directions(void **state) {
    require_unicode();
    assert_columns(block_label(state, "אבג", (s2d_text_style){0}), 30, 20, 10, 0);
    assert_columns(block_label(state, "a אבג b", (s2d_text_style){0}), 0, 10, 20, 40, 30, 50, 60, 70);
    assert_columns(block_label(state, "a אב 12", (s2d_text_style){0}), 0, 10, 20, 60, 50, 40, 30, 70);
    assert_columns(block_label(state, "א abc", (s2d_text_style){0}), 50, 40, 30, 10, 20, 0);
    assert_columns(block_label(state, "אבג דה ", (s2d_text_style){.width = 40}), 40, 30, 20, 10, 40, 30, 20, 10);
    assert_columns(block_label(state, "", (s2d_text_style){.width = 40, .direction = S2D_TEXT_DIRECTION_RTL}), 40);
}

static void latin_letters_keep_their_order_in_a_right_to_left_paragraph(void **state) {
    const s2d_node label = block_label(state, "abc", (s2d_text_style){.direction = S2D_TEXT_DIRECTION_RTL});
    const float start = s2d_has_component(S2D_COMPONENT_UNICODE) ? 30 : 0;
    assert_columns(label, start, 10, 20, 30 - start);
}

static void a_ligature_is_divided_among_its_letters(void **state) {
    require_unicode();
    const s2d_node label = block_label(state, "لا", (s2d_text_style){0});
    assert_int_equal(s2d_label_count_glyphs(label), 1);
    assert_caret(label, 2, 5, 0);
    assert_int_equal(s2d_label_find_caret(label, 6, 5), 2);
    assert_int_equal(s2d_label_find_caret(label, 9, 5), 0);
}

static void steps_never_part_a_grapheme(void **state) {
    const stage *on = *state;
    const s2d_node label = s2d_node_clone(block_label(state, "ae\xCC\x81\r\n€\xFF", (s2d_text_style){0}), on->root);
    const size_t starts[] = {0, 1, 4, 6, 9, 10};
    for (size_t i = 0; i + 1 < sizeof starts / sizeof *starts; i++) {
        assert_int_equal(s2d_label_step_caret(label, starts[i], 1), starts[i + 1]);
        assert_int_equal(s2d_label_step_caret(label, starts[i + 1], -1), starts[i]);
        assert_int_equal(s2d_label_step_caret(label, starts[i + 1] - 1, 0), starts[i]);
    }
    assert_int_equal(s2d_label_step_caret(label, 4, INT_MIN), 0);
    assert_int_equal(s2d_label_step_caret(label, 4, INT_MAX), 10);
    assert_refused(s2d_label_step_caret(label, 11, -1));
    assert_refused(s2d_label_get_caret_rect(label, 11).h != 0);
    assert_refused(s2d_label_find_caret(label, NAN, 0));
    assert_refused(s2d_label_find_caret(on->root, 0, 0));
}

static void check_carets_are_found_again(s2d_node label) {
    const char *text = s2d_label_get_text(label);
    for (size_t byte = 0; byte <= strlen(text); byte++) {
        const s2d_rect place = s2d_label_get_caret_rect(label, byte);
        const size_t found = s2d_label_find_caret(label, place.x, place.y + place.h / 2);
        const s2d_rect again = s2d_label_get_caret_rect(label, found);
        if (!(fabsf(again.x - place.x) < 0.01F) || again.y != place.y) {
            fail_msg("\"%s\": byte %zu is at (%g, %g), where %zu is found, at (%g, %g)", text, byte, place.x, place.y,
                     found, again.x, again.y);
        }
    }
}

static void in_random_text_a_click_on_a_caret_leaves_it_there(void **state) {
    static const char *const pieces[] = {"a",
                                         "fi",
                                         "W",
                                         " ",
                                         " ",
                                         "\t",
                                         "א",
                                         "ב",
                                         "لا",
                                         "م",
                                         "12",
                                         "(",
                                         "\n",
                                         "\xCC\x81",
                                         "\xC2\xAD",
                                         "\xE2\x80\x8F",
                                         "\xE2\x80\xA8",
                                         "\xFF"};
    const stage *on = *state;
    s2d_font *const fonts[] = {block_font(on->assets), system_font(on->assets, DEJAVU_FILE, NULL)};
    rng random = {1};
    for (int round = 0; round < 5000; round++) {
        char text[128] = "";
        for (size_t length = 0, i = 0; i < (size_t)round % 16; i++) {
            const char *piece = pieces[rng_below(&random, sizeof pieces / sizeof *pieces)];
            memcpy(text + length, piece, strlen(piece) + 1);
            length += strlen(piece);
        }
        const s2d_text_style style = {.font = fonts[rng_below(&random, 2)],
                                      .size = 10,
                                      .width = 23.F * (float)rng_below(&random, 4),
                                      .align = (s2d_text_align)rng_below(&random, 6),
                                      .direction = (s2d_text_direction)rng_below(&random, 3),
                                      .max_lines = (int)rng_below(&random, 4),
                                      .ellipsis = rng_below(&random, 4) == 0,
                                      .shrink_to_fit = rng_below(&random, 2) == 0};
        const s2d_node label = add_label(on->root, text, style);
        check_carets_are_found_again(label);
        s2d_node_destroy(label);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(empty_texts_and_lines_have_a_caret),
        stage_test(a_caret_at_a_wrap_starts_the_next_line),
        stage_test(text_that_is_left_out_has_its_caret_after_the_last_letter),
        stage_test(each_caret_has_one_place_among_mixed_directions),
        stage_test(latin_letters_keep_their_order_in_a_right_to_left_paragraph),
        stage_test(a_ligature_is_divided_among_its_letters),
        stage_test(steps_never_part_a_grapheme),
        stage_test(in_random_text_a_click_on_a_caret_leaves_it_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
