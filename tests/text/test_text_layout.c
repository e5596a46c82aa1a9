/* Setting left-to-right text into lines, which holds with or without the unicode component. */
#include "text/fonts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static s2d_node blocks(const stage *on, const char *text, s2d_text_style style) {
    style.font = block_font(on->assets);
    return add_label(on->root, text, style);
}

static float pen_x(s2d_node label, size_t index) {
    return s2d_label_get_glyph(label, index).pen.x;
}

static void lines_wrap_where_a_reader_expects(void **state) {
    static const struct {
        const char *text, *shown;
        float width;
    } cases[] = {
        {"ab cd ef", "ab cd\nef", 50},
        {"ab cd ef", "ab\ncd\nef", 49.9F},
        {"ab    cd", "ab\ncd", 30},
        {"  ab cd", "  ab\ncd", 50},
        {"abcdefg h", "abc\ndef\ng h", 30},
        {"abc", "a\nb\nc", 1},
        {"well-known", "well-\nknown", 70},
        {"a b\u00A0c", "a\nb c", 40},
        {"ab\u200Bcd", "ab\u200B\ncd", 30},
        {"tree\u00ADhouse", "tree-\nhouse", 60},
        {"a\nb\r\nc\rd\n\ne\u2028f\n", "a\nb\nc\nd\n\ne\nf\n", 0},
        {"", "", 10},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_shows(blocks(*state, cases[i].text, (s2d_text_style){.width = cases[i].width}), cases[i].shown);
    }
}

static void chinese_wraps_between_letters_but_not_before_a_stop(void **state) {
    const stage *on = *state;
    s2d_font *font = block_font_of(on->assets, (code_range[]){{0x3002, 0x3002}, {0x4E00, 0x4EFF}}, 2);
    assert_shows(add_label(on->root, "一二三。五人", (s2d_text_style){.font = font, .width = 30}), "一二\n三。五\n人");
}

static void metrics_describe_the_box_and_the_ink(void **state) {
    const stage *on = *state;
    const s2d_text_style style = {.font = block_font(on->assets), .size = 20, .line_spacing = 6};
    const s2d_text_metrics metrics = s2d_text_measure(on->assets, "abc\nd", &style);
    assert_point(metrics.size, 60, 54, 0);
    assert_rect(metrics.ink, 0, 4, 56, 46, 0);
    assert_near(metrics.baseline, 34, 0);
    assert_int_equal(metrics.lines, 2);
    assert_int_equal(metrics.graphemes, 5);
    assert_false(metrics.truncated);

    const s2d_glyph last = s2d_label_get_glyph(add_label(on->root, "abc\nd", style), 3);
    assert_point(last.pen, 0, 4, 0);
    assert_rect(last.ink, 0, 4, 16, 16, 0);
    assert_int_equal(last.byte, 4);
    assert_int_equal(last.grapheme, 4);
    assert_point(s2d_text_measure(on->assets, "", &style).size, 0, 24, 0);
}

static void a_text_fits_the_width_that_was_measured_for_it(void **state) {
    const stage *on = *state;
    const char *text = "AVA Toy, waving 17 flags";
    for (int step = 0; step < 100; step++) {
        s2d_text_style style = {.size = 7 + (float)step * 0.37F, .letter_spacing = (float)(step % 3) * 0.3F};
        style.width = s2d_text_measure(on->assets, text, &style).size.x;
        assert_int_equal(s2d_text_measure(on->assets, text, &style).lines, 1);
        style.width -= 0.1F;
        assert_int_equal(s2d_text_measure(on->assets, text, &style).lines, 2);
    }
}

static void lines_align_without_the_spaces_that_they_wrap_at(void **state) {
    const float indents[] = {[S2D_TEXT_ALIGN_START] = 0,
                             [S2D_TEXT_ALIGN_CENTER] = 10,
                             [S2D_TEXT_ALIGN_END] = 20,
                             [S2D_TEXT_ALIGN_LEFT] = 0,
                             [S2D_TEXT_ALIGN_RIGHT] = 20};
    for (s2d_text_align align = 0; align <= S2D_TEXT_ALIGN_RIGHT; align++) {
        assert_near(pen_x(blocks(*state, "ab cdef", (s2d_text_style){.width = 40, .align = align}), 0), indents[align],
                    0);
        assert_near(pen_x(blocks(*state, "ab\ncdef", (s2d_text_style){.align = align}), 0), indents[align], 0);
    }
}

static void letter_spacing_goes_between_letters_only(void **state) {
    const s2d_node label = blocks(*state, "abc abc", (s2d_text_style){.letter_spacing = 3, .width = 36});
    assert_shows(label, "abc\nabc");
    assert_near(pen_x(label, 2), 26, 0);
    assert_near(s2d_node_get_size(blocks(*state, "abc", (s2d_text_style){.letter_spacing = -2})).x, 26, 0);
}

static void an_ellipsis_stands_for_what_is_left_out(void **state) {
    static const struct {
        const char *text, *shown;
        s2d_text_style style;
        bool truncated;
    } cases[] = {
        {"abcdefgh", "abc...", {.width = 60, .ellipsis = true}, true},
        {"abcdef", "abcdef", {.width = 60, .ellipsis = true}, false},
        {"ab cdefgh\nij", "ab...\nij", {.width = 60, .ellipsis = true}, true},
        {"abc def ghi", "abc\ndef...", {.width = 60, .max_lines = 2, .ellipsis = true}, true},
        {"abc def", "abc\ndef", {.width = 60, .max_lines = 2, .ellipsis = true}, false},
        {"a\nb", "a...", {.max_lines = 1, .ellipsis = true}, true},
        {"a\n \n", "a", {.max_lines = 1, .ellipsis = true}, false},
        {"abc def ghi", "abc\ndef", {.width = 60, .max_lines = 2}, true},
        {"abc", "...", {.width = 5, .ellipsis = true}, true},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const s2d_node label = blocks(*state, cases[i].text, cases[i].style);
        assert_shows(label, cases[i].shown);
        assert_int_equal(s2d_label_get_metrics(label).truncated, cases[i].truncated);
        assert_int_equal(s2d_label_get_metrics(label).graphemes, strlen(cases[i].text));
    }
    const stage *on = *state;
    assert_shows(add_label(on->root, "a\nb", (s2d_text_style){.max_lines = 1, .ellipsis = true}), "a…");
}

static void invalid_utf8_draws_replacement_characters(void **state) {
    static const char *const cases[][2] = {
        {"x\xFFy", "x\uFFFDy"},
        {"x\xE2\x82", "x\uFFFD"},
        {"\xC0\xAFx", "\uFFFD\uFFFDx"},
        {"\xED\xA0\x80", "\uFFFD\uFFFD\uFFFD"},
        {"\xF4\x90\x80\x80", "\uFFFD\uFFFD\uFFFD\uFFFD"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_shows(blocks(*state, cases[i][0], (s2d_text_style){0}), cases[i][1]);
    }
}

static void a_missing_glyph_is_a_box_and_is_logged_once(void **state) {
    const stage *on = *state;
    const s2d_text_style style = {.font = block_font(on->assets)};
    add_label(on->root, "aЖЖ", style);
    const s2d_node label = add_label(on->root, "Жb", style);
    assert_shows(label, "#b");
    assert_true(s2d_label_get_glyph(label, 0).ink.w > 2);
    assert_int_equal(on->log.counts[S2D_LOG_WARNING], 1);
    assert_non_null(strstr(on->log.text, "U+0416"));
}

static void a_chain_shares_one_baseline(void **state) {
    const stage *on = *state;
    s2d_font *const fonts[] = {block_font(on->assets), s2d_font_get_builtin(on->assets)};
    s2d_font *chain = s2d_font_create_chain(fonts, 2);
    assert_true(s2d_font_has_character(chain, 0xC9) && !s2d_font_has_character(fonts[0], 0xC9));
    const s2d_node label = add_label(on->root, "EÉ", (s2d_text_style){.font = chain, .size = 100});
    for (size_t i = 0; i < 2; i++) {
        assert_ptr_equal(s2d_label_get_glyph(label, i).font, fonts[i]);
        assert_near(s2d_label_get_glyph(label, i).ink.y, 20, 0.01);
    }
    assert_near(s2d_node_get_size(label).y, 120, 0);
    assert_int_equal(on->log.counts[S2D_LOG_WARNING], 0);
    assert_refused(s2d_font_create_chain(fonts, 0));
}

static void the_built_in_font_has_latin_1_and_digits_of_one_width(void **state) {
    const stage *on = *state;
    for (uint32_t code = ' '; code <= 0xFF; code++) {
        assert_int_equal(s2d_font_has_character(s2d_font_get_builtin(on->assets), code),
                         code < 0x7F || (code >= 0xA0 && code != 0xAD));
    }
    assert_shows(add_label(on->root, "←↑→↓▲▶▼◀■●★☆♥♡✓✗", (s2d_text_style){0}), "←↑→↓▲▶▼◀■●★☆♥♡✓✗");
    const s2d_node digits = add_label(on->root, "0123456789", (s2d_text_style){0});
    for (size_t i = 1; i < 10; i++) {
        assert_near(s2d_label_get_glyph(digits, i).advance, s2d_label_get_glyph(digits, 0).advance, 0);
    }
}

static void only_the_small_shaper_warns_and_only_once(void **state) {
    const stage *on = *state;
    blocks(on, "plain", (s2d_text_style){0});
    assert_int_equal(on->log.counts[S2D_LOG_WARNING], 0);
    blocks(on, "\u0633\u0644", (s2d_text_style){0});
    const s2d_node label = blocks(on, "\u05D0\u05D1", (s2d_text_style){0});
    assert_int_equal(on->log.counts[S2D_LOG_WARNING], !s2d_has_component(S2D_COMPONENT_UNICODE));
    assert_int_equal(strstr(on->log.text, "libharfbuzz-dev") == NULL, s2d_has_component(S2D_COMPONENT_UNICODE));
    assert_shows(label, s2d_has_component(S2D_COMPONENT_UNICODE) ? "\u05D1\u05D0" : "\u05D0\u05D1");
}

static void bad_styles_are_refused(void **state) {
    const stage *on = *state;
    s2d_assets *other = s2d_assets_create(NULL);
    const s2d_text_style *const styles[] = {&(s2d_text_style){.size = -1},
                                            &(s2d_text_style){.size = NAN},
                                            &(s2d_text_style){.width = -1},
                                            &(s2d_text_style){.width = INFINITY},
                                            &(s2d_text_style){.line_spacing = NAN},
                                            &(s2d_text_style){.letter_spacing = 1e30F},
                                            &(s2d_text_style){.max_lines = -1},
                                            &(s2d_text_style){.align = (s2d_text_align)6},
                                            &(s2d_text_style){.direction = (s2d_text_direction)3},
                                            &(s2d_text_style){.language = "not a tag"},
                                            &(s2d_text_style){.font = s2d_font_get_builtin(other)}};
    for (size_t i = 0; i < sizeof styles / sizeof styles[0]; i++) {
        assert_refused(s2d_text_measure(on->assets, "a", styles[i]).lines);
    }
    s2d_assets_destroy(other);

    char *endless = calloc(S2D_MAX_TEXT_BYTES + 2, 1);
    assert_non_null(endless);
    memset(endless, 'a', S2D_MAX_TEXT_BYTES + 1);
    assert_refused(s2d_text_measure(on->assets, endless, NULL).lines);
    free(endless);
}

static void justified_lines_fill_the_box_unless_they_end_a_paragraph(void **state) {
    const s2d_text_style style = {.width = 76, .align = S2D_TEXT_ALIGN_JUSTIFY};
    const s2d_node label = blocks(*state, " a b c defgh ij k\nl m", style);
    assert_shows(label, " a b c\ndefgh\nij k\nl m");
    const float pens[] = {0, 10, 20, 38, 48, 66, 0, 10, 20, 30, 40, 0, 10, 20, 30, 0, 10, 20};
    for (size_t i = 0; i < sizeof pens / sizeof pens[0]; i++) {
        assert_near(pen_x(label, i), pens[i], 1e-4);
    }
    assert_near(s2d_label_get_caret_rect(label, 5).x, 66, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(lines_wrap_where_a_reader_expects),
        stage_test(chinese_wraps_between_letters_but_not_before_a_stop),
        stage_test(metrics_describe_the_box_and_the_ink),
        stage_test(a_text_fits_the_width_that_was_measured_for_it),
        stage_test(lines_align_without_the_spaces_that_they_wrap_at),
        stage_test(letter_spacing_goes_between_letters_only),
        stage_test(an_ellipsis_stands_for_what_is_left_out),
        stage_test(invalid_utf8_draws_replacement_characters),
        stage_test(a_missing_glyph_is_a_box_and_is_logged_once),
        stage_test(a_chain_shares_one_baseline),
        stage_test(the_built_in_font_has_latin_1_and_digits_of_one_width),
        stage_test(only_the_small_shaper_warns_and_only_once),
        stage_test(bad_styles_are_refused),
        stage_test(justified_lines_fill_the_box_unless_they_end_a_paragraph),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
