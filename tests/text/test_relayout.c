/* A label whose text changes is laid out as a new one would be, and keeps the lines before the change. */
#include "support/random.h"
#include "text/fonts.h"

#include <string.h>

enum { MOST = 1500 };

static void assert_same_layout(s2d_node actual, s2d_node expected) {
    const s2d_text_metrics a = s2d_label_get_metrics(actual), b = s2d_label_get_metrics(expected);
    assert_true(a.lines == b.lines && a.graphemes == b.graphemes && a.baseline == b.baseline &&
                a.truncated == b.truncated);
    assert_point(a.size, b.size.x, b.size.y, 0);
    assert_rect(a.ink, b.ink.x, b.ink.y, b.ink.w, b.ink.h, 0);
    assert_int_equal(s2d_label_count_glyphs(actual), s2d_label_count_glyphs(expected));
    for (size_t i = 0; i < s2d_label_count_glyphs(expected); i++) {
        const s2d_glyph x = s2d_label_get_glyph(actual, i), y = s2d_label_get_glyph(expected, i);
        assert_true(x.id == y.id && x.line == y.line && x.byte == y.byte && x.grapheme == y.grapheme &&
                    x.right_to_left == y.right_to_left);
        assert_point(x.pen, y.pen.x, y.pen.y, 0);
    }
    for (size_t caret = 0; caret <= strlen(s2d_label_get_text(expected)); caret += 7) {
        const s2d_rect rect = s2d_label_get_caret_rect(expected, caret);
        assert_rect(s2d_label_get_caret_rect(actual, caret), rect.x, rect.y, rect.w, rect.h, 0);
    }
}

static void random_edits_give_the_layout_of_a_new_label(void **state) {
    static const char *const pieces[] = {"a",
                                         "gate ",
                                         "the ",
                                         "  ",
                                         "opens, ",
                                         "12",
                                         "unbreakablewordofgreatlength",
                                         "-",
                                         "(",
                                         ")",
                                         "\n",
                                         "\r",
                                         "\xC3\xA9",
                                         "\xCC\x81",
                                         "\xC2\xAD",
                                         "\xE2\x80\xA8",
                                         "\xE9\x96\x80",
                                         "\xD7\xA9\xD7\xA2 "};
    const stage *s = *state;
    for (uint64_t seed = 1; seed <= 30; seed++) {
        rng random = {seed};
        const int last_piece = (const int[]){9, 11, 16, 17}[seed % 4];
        const s2d_text_style style = {.size = 12,
                                      .width = seed % 5 ? 120 : 0,
                                      .shrink_to_fit = seed % 7 == 0,
                                      .align = (s2d_text_align)rng_int(&random, 0, S2D_TEXT_ALIGN_JUSTIFY)};
        const s2d_node label = s2d_label_create(s->root, "", &style);
        char text[MOST + 200] = "";
        for (int step = 0; step < 60; step++) {
            const int length = (int)strlen(text);
            int kept = length > MOST || step % 20 == 19 ? rng_int(&random, 0, length)
                                                        : length - rng_int(&random, 0, length < 12 ? 0 : 12);
            for (int added = rng_int(&random, 0, 6); added > 0 && kept <= MOST + 150; added--) {
                const char *piece = pieces[rng_int(&random, 0, last_piece)];
                memcpy(text + kept, piece, strlen(piece) + 1);
                kept += (int)strlen(piece);
            }
            text[kept] = '\0';
            assert_ok(s2d_label_set_text(label, text));
            const s2d_node fresh = s2d_label_create(s->root, text, &style);
            assert_same_layout(label, fresh);
            s2d_node_destroy(fresh);
        }
    }
}

static void edits_near_the_end_of_a_long_line_give_the_layout_of_a_new_label(void **state) {
    static const char *const pieces[] = {"AV",        "fi", "To ",          "12", "\xC3\x85",
                                         "e\xCC\x81", "j",  "\xE2\x80\x8D", "\n", "\xD7\xA9"};
    const stage *s = *state;
    for (uint64_t seed = 0; seed < 8; seed++) {
        rng random = {seed + 1};
        const s2d_text_style style = {.font = seed & 1 ? system_font(s->assets, DEJAVU_FILE, NULL) : NULL,
                                      .size = 13,
                                      .align = seed & 2 ? S2D_TEXT_ALIGN_CENTER : S2D_TEXT_ALIGN_START,
                                      .letter_spacing = seed & 4 ? 0.3F : 0};
        const s2d_node label = s2d_label_create(s->root, "", &style);
        char text[MOST + 200] = "";
        for (int step = 0, kept = 0; step < 40; step++) {
            kept -= step == 0 ? 0 : rng_int(&random, 0, step % 10 ? 9 : 300);
            for (int added = step == 0 ? 300 : rng_int(&random, 0, 12); added > 0 && kept < MOST; added--) {
                const char *piece = pieces[rng_int(&random, 0, step % 10 == 9 && added == 1 ? 9 : 7)];
                memcpy(text + kept, piece, strlen(piece) + 1);
                kept += (int)strlen(piece);
            }
            text[kept] = '\0';
            assert_ok(s2d_label_set_text(label, text));
            const s2d_node fresh = s2d_label_create(s->root, text, &style);
            assert_same_layout(label, fresh);
            s2d_node_destroy(fresh);
        }
    }
}

static void changing_the_last_letter_needs_memory_only_for_the_text_and_its_last_lines(void **state) {
    enum { LENGTH = 50000 };
    static char text[LENGTH + 1];
    stage *s = *state;
    for (int form = 0; form < 3; form++) {
        for (size_t i = 0; i < LENGTH; i++) {
            text[i] = (form == 1 ? "The gate.\n" : "The gate. ")[i % 10];
        }
        const s2d_node label = s2d_label_create(s->root, text, &(s2d_text_style){.width = form < 2 ? 300 : 0});
        text[LENGTH - 2] = '!';
        const size_t before = s->heap.peak_bytes = s->heap.bytes;
        assert_ok(s2d_label_set_text(label, text));
        assert_in_range(s->heap.peak_bytes - before, LENGTH, 2 * LENGTH);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(random_edits_give_the_layout_of_a_new_label),
        stage_test(edits_near_the_end_of_a_long_line_give_the_layout_of_a_new_label),
        stage_test(changing_the_last_letter_needs_memory_only_for_the_text_and_its_last_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
