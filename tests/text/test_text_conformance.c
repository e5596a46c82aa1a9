/* Labels against Unicode's own test files, and against HarfBuzz's hb-shape. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): for popen() */

#include "support/folder.h"
#include "text/fonts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CHARACTERS = 256, REMOVED = -1 };

typedef struct bidi_case {
    char text[MOST_CHARACTERS * 4 + 1];
    size_t length, shown;
    size_t index_at_byte[MOST_CHARACTERS * 4];
    long direction, base_level;
    long levels[MOST_CHARACTERS], order[MOST_CHARACTERS];
} bidi_case;

/* Reads the numbers up to a semicolon or the end, and steps past it. */
static size_t read_field(char **at, int base, long *numbers, size_t most) {
    size_t count = 0;
    while (*(*at += strspn(*at, " \t\r")) && **at != ';') {
        assert_true(count < most);
        const bool is_removed = **at == 'x';
        *at += is_removed;
        numbers[count++] = is_removed ? REMOVED : strtol(*at, at, base);
    }
    *at += **at == ';';
    return count;
}

static void write_text(bidi_case *row, const long *codes) {
    char *end = row->text;
    for (size_t i = 0; i < row->length; i++) {
        row->index_at_byte[end - row->text] = i;
        end = put_code_point(end, (uint32_t)codes[i]);
    }
}

static void read_bidi_case(char *line, bidi_case *row) {
    long codes[MOST_CHARACTERS] = {0};
    row->length = read_field(&line, 16, codes, MOST_CHARACTERS);
    read_field(&line, 10, &row->direction, 1);
    read_field(&line, 10, &row->base_level, 1);
    assert_int_equal(read_field(&line, 10, row->levels, MOST_CHARACTERS), row->length);
    row->shown = read_field(&line, 10, row->order, MOST_CHARACTERS);
    write_text(row, codes);
}

/* In a font that composes and joins nothing, each character is one glyph. Marks have their letter's byte, and follow it
 * in the direction of its run. */
static size_t character_behind(s2d_node label, const bidi_case *row, size_t index) {
    const s2d_glyph glyph = s2d_label_get_glyph(label, index);
    const size_t step = glyph.right_to_left ? 1 : SIZE_MAX;
    size_t character = row->index_at_byte[glyph.byte];
    for (size_t i = index + step; i < row->length && s2d_label_get_glyph(label, i).byte == glyph.byte; i += step) {
        character++;
    }
    return character;
}

static bool agrees(s2d_node label, const bidi_case *row) {
    if (s2d_label_count_glyphs(label) != row->length) {
        return false;
    }
    size_t shown = 0;
    for (size_t i = 0; i < row->length; i++) {
        const size_t character = character_behind(label, row, i);
        if (row->levels[character] != REMOVED && row->order[shown++] != (long)character) {
            return false;
        }
    }
    return shown == row->shown;
}

static void visual_order_agrees_with_unicode(void **state) {
    static const s2d_text_direction directions[] = {S2D_TEXT_DIRECTION_LTR, S2D_TEXT_DIRECTION_RTL,
                                                    S2D_TEXT_DIRECTION_AUTO};
    const stage *on = *state;
    require_file(BIDI_FILE);
    char *file = folder_read(BIDI_FILE, NULL);
    s2d_font *font = block_font_of(on->assets, &(code_range){' ', '~'}, 1);
    size_t cases = 0;
    size_t wrong = 0;
    bidi_case row = {0};
    for (char *line = strtok(file, "\n"); line; line = strtok(NULL, "\n")) {
        if (line[0] == '#') {
            continue;
        }
        read_bidi_case(line, &row);
        const s2d_text_style style = {.font = font, .width = 1e4F, .direction = directions[row.direction]};
        const s2d_node label = add_label(on->root, row.text, style);
        const bool starts_at_right = s2d_label_get_glyph(label, 0).pen.x > 0;
        if ((!agrees(label, &row) || starts_at_right != row.base_level) && wrong++ < 10) {
            print_error("differs: %s\n", line);
        }
        s2d_node_destroy(label);
        cases++;
    }
    free(file);
    print_message("%zu of %zu cases agree\n", cases - wrong, cases);
    assert_true(cases > 90000);
    assert_int_equal(wrong, 0);
}

/* Gives each class a character of its own. False for a case that ends a paragraph, which a label gives no glyph. */
static bool read_classes(const char *line, bidi_case *row) {
    static const struct {
        const char *name;
        long code;
    } samples[] = {{"L", 'a'},      {"R", 0x5D0},    {"AL", 0x627},   {"EN", '1'},     {"ES", '+'},     {"ET", '$'},
                   {"AN", 0x661},   {"CS", ','},     {"NSM", 0x331},  {"BN", 0x2060},  {"S", '\t'},     {"WS", ' '},
                   {"ON", '!'},     {"LRE", 0x202A}, {"RLE", 0x202B}, {"PDF", 0x202C}, {"LRO", 0x202D}, {"RLO", 0x202E},
                   {"LRI", 0x2066}, {"RLI", 0x2067}, {"FSI", 0x2068}, {"PDI", 0x2069}};
    long codes[MOST_CHARACTERS] = {0};
    for (row->length = 0; *(line += strspn(line, " ")) != ';'; line += strcspn(line, " ;")) {
        const size_t length = strcspn(line, " ;");
        size_t i = 0;
        while (strlen(samples[i].name) != length || memcmp(samples[i].name, line, length) != 0) {
            if (++i == sizeof samples / sizeof samples[0]) {
                assert_memory_equal(line, "B", length);
                return false;
            }
        }
        codes[row->length++] = samples[i].code;
    }
    write_text(row, codes);
    return true;
}

/* The line ends with a bit for each s2d_text_direction that it holds for. Returns how many those are. */
static size_t check_directions(const stage *on, s2d_font *font, const bidi_case *row, const char *line) {
    const long directions = strtol(line + strcspn(line, ";") + 1, NULL, 16);
    size_t checked = 0;
    for (s2d_text_direction direction = 0; direction <= S2D_TEXT_DIRECTION_RTL; direction++) {
        if (directions >> direction & 1) {
            const s2d_node label =
                add_label(on->root, row->text, (s2d_text_style){.font = font, .direction = direction});
            if (!agrees(label, row)) {
                fail_msg("differs: %s", line);
            }
            s2d_node_destroy(label);
            checked++;
        }
    }
    return checked;
}

static void every_short_sequence_of_classes_agrees_with_unicode(void **state) {
    const stage *on = *state;
    require_file(BIDI_CLASSES_FILE);
    char *file = folder_read(BIDI_CLASSES_FILE, NULL);
    s2d_font *font = block_font_of(on->assets, &(code_range){' ', '~'}, 1);
    size_t cases = 0;
    bidi_case row = {0};
    for (char *line = strtok(file, "\n"); line; line = strtok(NULL, "\n")) {
        char *values = line + strcspn(line, " \t");
        if (strncmp(line, "@Levels:", 8) == 0) {
            read_field(&values, 10, row.levels, MOST_CHARACTERS);
        } else if (strncmp(line, "@Reorder:", 9) == 0) {
            row.shown = read_field(&values, 10, row.order, MOST_CHARACTERS);
        } else if (line[0] != '#' && read_classes(line, &row)) {
            cases += check_directions(on, font, &row, line);
        }
    }
    free(file);
    print_message("%zu cases agree\n", cases);
    assert_true(cases > 700000);
}

/* False for a case that a C string in UTF-8 cannot hold. */
static bool read_grapheme_case(char *line, char *text, size_t *graphemes) {
    line[strcspn(line, "#")] = '\0';
    for (char *at = line; *(at += strspn(at, " \t"));) {
        if (*at & 0x80) {
            *graphemes += strncmp(at, "÷", 2) == 0;
            at += 2;
            continue;
        }
        const uint32_t code = (uint32_t)strtoul(at, &at, 16);
        if (code == 0 || (code >= 0xD800 && code <= 0xDFFF)) {
            return false;
        }
        text = put_code_point(text, code);
    }
    return (*graphemes)-- > 0;
}

static void graphemes_are_counted_as_unicode_says(void **state) {
    const stage *on = *state;
    require_file(GRAPHEMES_FILE);
    char *file = folder_read(GRAPHEMES_FILE, NULL);
    size_t cases = 0;
    for (char *line = strtok(file, "\n"); line; line = strtok(NULL, "\n")) {
        char text[MOST_CHARACTERS];
        size_t expected = 0;
        if (read_grapheme_case(line, text, &expected)) {
            if (s2d_text_measure(on->assets, text, NULL).graphemes != expected) {
                fail_msg("differs: %s", line);
            }
            cases++;
        }
    }
    free(file);
    assert_true(cases > 500);
}

/* Each item of its output is "glyph=byte@x,y+advance", where the offset is left out if it is zero. */
static void check_glyph(s2d_glyph glyph, char **at) {
    assert_int_equal(glyph.id, strtoul(*at + 1, at, 10));
    assert_int_equal(glyph.byte, strtoul(*at + 1, at, 10));
    const bool has_offset = **at == '@';
    const double x = has_offset ? strtod(*at + 1, at) : 0;
    const double y = has_offset ? strtod(*at + 1, at) : 0;
    const double advance = strtod(*at + 1, at);
    assert_point(glyph.offset, x, y, 0.01);
    assert_near(glyph.advance, advance, 0.01);
}

static void check_against_hb_shape(const stage *on, const char *path, float units_per_em, const char *text) {
    require_file(HB_SHAPE_FILE);
    const s2d_text_style style = {.font = system_font(on->assets, path, NULL), .size = units_per_em};
    const s2d_node label = add_label(on->root, text, style);
    char line[8192];
    (void)snprintf(line, sizeof line, "LC_ALL=C.UTF-8 '%s' --no-glyph-names --utf8-clusters '%s' '%s'", HB_SHAPE_FILE,
                   path, text);
    FILE *output = popen(line, "r");
    assert_non_null(output);
    assert_non_null(fgets(line, sizeof line, output));
    assert_int_equal(pclose(output), 0);
    char *at = line;
    for (size_t i = 0; i < s2d_label_count_glyphs(label); i++) {
        check_glyph(s2d_label_get_glyph(label, i), &at);
    }
    assert_int_equal(*at, ']');
    assert_int_equal(on->log.counts[S2D_LOG_WARNING], 0); /* so no glyph is missing from both */
}

static void arabic_agrees_with_hb_shape(void **state) {
    check_against_hb_shape(*state, DEJAVU_FILE, 2048, "السَّلَامُ عَلَيْكُمْ، لا إله (مرحبا) بالعالم؟ پژوهش می\u200Cخواهم");
}

static void hebrew_agrees_with_hb_shape(void **state) {
    check_against_hb_shape(*state, DEJAVU_FILE, 2048, "שָׁלוֹם עוֹלָם, [בְּרֵאשִׁית] בָּרָא!");
}

static void devanagari_agrees_with_hb_shape(void **state) {
    check_against_hb_shape(*state, DEVANAGARI_FILE, 1024, "नमस्ते दुनिया, क्षत्रिय हिन्दी कर्म श्री द्विज र्कि।");
}

static void thai_agrees_with_hb_shape(void **state) {
    check_against_hb_shape(*state, THAI_FILE, 2048, "สวัสดีชาวโลก น้ำที่ปู่ญี่ปุ่นกตัญญู");
}

static void latin_agrees_with_hb_shape(void **state) {
    check_against_hb_shape(*state, DEJAVU_FILE, 2048, "AVATAR: To office, e\u0301 x\u0323\u0302");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(visual_order_agrees_with_unicode),
        stage_test(every_short_sequence_of_classes_agrees_with_unicode),
        stage_test(graphemes_are_counted_as_unicode_says),
        stage_test(arabic_agrees_with_hb_shape),
        stage_test(hebrew_agrees_with_hb_shape),
        stage_test(devanagari_agrees_with_hb_shape),
        stage_test(thai_agrees_with_hb_shape),
        stage_test(latin_agrees_with_hb_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
