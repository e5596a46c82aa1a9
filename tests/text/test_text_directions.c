/* Mixed directions and joined letters. Capitals stand for Hebrew letters, and results read from left to right. */
#include "support/random.h"
#include "text/fonts.h"

#include <string.h>

typedef struct short_text {
    char bytes[256];
} short_text;

static short_text hebrew(const char *text) {
    short_text result = {""};
    for (char *end = result.bytes; *text; text++) {
        if (*text >= 'A' && *text <= 'Z') {
            end = put_code_point(end, 0x5D0 + (uint32_t)(*text - 'A'));
        } else {
            *end++ = *text;
        }
    }
    return result;
}

static s2d_node blocks(const stage *on, const char *text, s2d_text_style style) {
    style.font = block_font(on->assets);
    return add_label(on->root, hebrew(text).bytes, style);
}

static void lines_are_broken_first_and_then_reordered(void **state) {
    static const struct {
        const char *text, *shown;
        s2d_text_style style;
    } cases[] = {
        {"AB CD EF", "DC BA\nFE", {.width = 50}},
        {"ABC abc.", ".abc CBA", {.direction = S2D_TEXT_DIRECTION_RTL}},
        {"ABC abc.", "CBA abc.", {.direction = S2D_TEXT_DIRECTION_LTR}},
        {"abc ABC 123 def", "abc 123 CBA def", {.direction = S2D_TEXT_DIRECTION_LTR}},
        {"ab CD EF gh", "ab DC\nFE gh", {.width = 50}},
        {"AB cd ef GH", "cd BA\nHG ef", {.width = 50}},
        {"1 AB!\n2 ab!", "!BA 1\n2 ab!", {0}},
        {"AB (CD) [e]", "[e] (DC) BA", {0}},
        {"A < B", "B > A", {0}},
        {"ABCDEFGH", "...CBA", {.width = 60, .ellipsis = true}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_shows(blocks(*state, cases[i].text, cases[i].style), hebrew(cases[i].shown).bytes);
    }
}

static void a_right_to_left_paragraph_starts_at_the_right(void **state) {
    const float indents[] = {[S2D_TEXT_ALIGN_START] = 80,
                             [S2D_TEXT_ALIGN_CENTER] = 40,
                             [S2D_TEXT_ALIGN_END] = 0,
                             [S2D_TEXT_ALIGN_LEFT] = 0,
                             [S2D_TEXT_ALIGN_RIGHT] = 80};
    for (s2d_text_align align = 0; align <= S2D_TEXT_ALIGN_RIGHT; align++) {
        const s2d_node label = blocks(*state, "AB", (s2d_text_style){.width = 100, .align = align});
        const s2d_glyph leftmost = s2d_label_get_glyph(label, 0);
        assert_near(leftmost.pen.x, indents[align], 0);
        assert_true(leftmost.right_to_left && leftmost.byte == 2 && leftmost.grapheme == 1);
    }
}

static void arabic_joins_in_a_bitmap_font(void **state) {
    static const char *const cases[][2] = {
        {"\u0633\u0644\u0627\u0645", "\uFEE1\uFEFC\uFEB3"},
        {"\u0628\u0628\u0628 \u0628", "\uFE8F \uFE90\uFE92\uFE91"},
        {"\u0628\u064E\u0628", "\uFE90\u064E\uFE91"}, /* a vowel mark does not part them */
        {"\u0628\u200C\u0628", "\uFE8F\u200C\uFE8F"}, /* but a non-joiner does */
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_shows(blocks(*state, cases[i][0], (s2d_text_style){0}), cases[i][1]);
    }
    const stage *on = *state;
    s2d_font *without_forms = block_font_of(on->assets, &(code_range){0x621, 0x64A}, 1);
    assert_shows(add_label(on->root, cases[0][0], (s2d_text_style){.font = without_forms}), "\u0645\u0627\u0644\u0633");
    s2d_font *forms_alone = block_font_of(on->assets, &(code_range){0xFE80, 0xFEFC}, 1);
    assert_shows(add_label(on->root, cases[0][0], (s2d_text_style){.font = forms_alone}), cases[0][1]);
}

static void arabic_in_a_truetype_font_has_the_shapes_of_its_presentation_forms(void **state) {
    const stage *on = *state;
    const s2d_text_style style = {.font = system_font(on->assets, DEJAVU_FILE, NULL)};
    const s2d_node word = add_label(on->root, "\u0633\u0644\u0627\u0645", style);
    const char *const forms[] = {"\uFEE1", "\uFEFC", "\uFEB3"};
    assert_int_equal(s2d_label_count_glyphs(word), 3);
    for (size_t i = 0; i < 3; i++) {
        const s2d_glyph expected = s2d_label_get_glyph(add_label(on->root, forms[i], style), 0);
        const s2d_glyph actual = s2d_label_get_glyph(word, i);
        assert_rect(actual.ink, actual.pen.x + expected.ink.x, expected.ink.y, expected.ink.w, expected.ink.h, 1e-3);
        assert_near(actual.advance, expected.advance, 0);
    }
}

static void letter_spacing_does_not_part_joined_letters(void **state) {
    const s2d_node label = blocks(*state, "\u0628\u0628\u0628", (s2d_text_style){.letter_spacing = 5});
    assert_near(s2d_node_get_size(label).x, 30, 0);
}

static void an_accent_typed_apart_draws_the_accented_letter(void **state) {
    const stage *on = *state;
    const s2d_node label = add_label(on->root, "e\u0301a", (s2d_text_style){0});
    assert_shows(label, "\u00E9a");
    assert_int_equal(s2d_label_get_metrics(label).graphemes, 2);
}

static void thai_wraps_between_words(void **state) {
    const stage *on = *state;
    s2d_font *font = block_font_of(on->assets, &(code_range){0xE01, 0xE5B}, 1);
    assert_shows(add_label(on->root, "ภาษาไทย", (s2d_text_style){.font = font, .width = 60}), "ภาษา\nไทย");
}

static void check_wrapped(s2d_node label, float width) {
    size_t earlier_lines_end = 0;
    size_t line_end = 0;
    for (size_t i = 0; i < s2d_label_count_glyphs(label); i++) {
        const s2d_glyph glyph = s2d_label_get_glyph(label, i);
        earlier_lines_end =
            i > 0 && s2d_label_get_glyph(label, i - 1).line != glyph.line ? line_end : earlier_lines_end;
        line_end = glyph.byte >= line_end ? glyph.byte + 1 : line_end;
        assert_in_range(glyph.byte, earlier_lines_end, strlen(s2d_label_get_text(label)));
        assert_true(glyph.pen.x >= -0.01F && glyph.pen.x + glyph.advance <= width + 0.01F);
    }
}

static void any_mixture_stays_inside_its_width_and_in_reading_order(void **state) {
    static const uint32_t codes[] = {'a',   'f',   'i',    ' ',    ' ',    '(',    ')',    '1',    '-',    '\n',
                                     '\t',  0xAD,  0x301,  0x5D0,  0x5D1,  0x627,  0x644,  0x628,  0x64E,  0x661,
                                     0xE01, 0x915, 0x4E00, 0x200D, 0x202E, 0x202C, 0x2067, 0x2069, 0x2028, 0x1F600};
    const stage *on = *state;
    s2d_font *const fonts[] = {block_font(on->assets), system_font(on->assets, DEJAVU_FILE, NULL)};
    s2d_font *const choices[] = {fonts[0], fonts[1], s2d_font_create_chain(fonts, 2)};
    rng random = {4};
    for (size_t round = 0; round < 3000; round++) {
        short_text text = {""};
        char *end = text.bytes;
        for (size_t left = rng_below(&random, 40); left > 0; left--) {
            end = put_code_point(end, codes[rng_below(&random, sizeof codes / sizeof codes[0])]);
        }
        const s2d_text_style style = {.font = choices[round % 3],
                                      .size = 10,
                                      .width = rng_float(&random, 60, 150),
                                      .align = (s2d_text_align)rng_below(&random, 6),
                                      .direction = (s2d_text_direction)rng_below(&random, 3),
                                      .letter_spacing = (float)rng_below(&random, 3),
                                      .max_lines = rng_int(&random, 0, 3),
                                      .ellipsis = rng_one_in(&random, 3)};
        const s2d_node label = add_label(on->root, text.bytes, style);
        check_wrapped(label, style.width);
        s2d_node_destroy(label);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(lines_are_broken_first_and_then_reordered),
        stage_test(a_right_to_left_paragraph_starts_at_the_right),
        stage_test(arabic_joins_in_a_bitmap_font),
        stage_test(arabic_in_a_truetype_font_has_the_shapes_of_its_presentation_forms),
        stage_test(letter_spacing_does_not_part_joined_letters),
        stage_test(an_accent_typed_apart_draws_the_accented_letter),
        stage_test(thai_wraps_between_words),
        stage_test(any_mixture_stays_inside_its_width_and_in_reading_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
