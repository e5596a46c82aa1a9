/* Text encodings, numbers and base64. */
#include "support/check.h"

#include "base/memory.h"
#include "formats/base64.h"
#include "formats/number.h"
#include "formats/text_file.h"

#include <stdlib.h>

#define BYTES(literal) (const uint8_t *)(literal), sizeof(literal) - 1

static void check_decodes(const uint8_t *bytes, size_t size, const char *expected) {
    const s2d_hooks hooks = s2d_default_hooks();
    char *text = s2d_decode_text(&hooks, "a.txt", bytes, size, NULL);
    assert_ok(text);
    assert_string_equal(text, expected);
    assert_int_equal(s2d_first_character(bytes, size), expected[0]);
    free(text);
}

static void check_refused(const uint8_t *bytes, size_t size, const char *cause) {
    const s2d_hooks hooks = s2d_default_hooks();
    assert_null(s2d_decode_text(&hooks, "a.txt", bytes, size, NULL));
    assert_error_has(cause);
}

static void every_encoding_gives_the_same_text(void **state) {
    (void)state;
    check_decodes(BYTES(""), "");
    check_decodes(BYTES("\xFF\xFE"), "");
    check_decodes(BYTES("<\xF0\x9F\x98\x80"), "<\xF0\x9F\x98\x80");
    check_decodes(BYTES("\xEF\xBB\xBF<\xC3\xA9\r\n\r>\0"), "<\xC3\xA9\n\n>");
    check_decodes(BYTES("\xFF\xFE<\0\xE9\0\r\0\n\0\x3D\xD8\x00\xDE"), "<\xC3\xA9\n\xF0\x9F\x98\x80");
    check_decodes(BYTES("\xFE\xFF\0<\x20\xAC\x20\xAC"), "<\xE2\x82\xAC\xE2\x82\xAC");
}

static void other_text_is_refused_with_the_cause(void **state) {
    (void)state;
    check_refused(BYTES("a\r\nb\rcaf\xE9 noir"), "a.txt: line 3 is not UTF-8");
    check_refused(BYTES("a\xC3"), "line 1 is not UTF-8");
    check_refused(BYTES("a\xC0\x80"), "line 1 is not UTF-8");
    check_refused(BYTES("\xFF\xFE\n\0\x3D\xD8"), "line 2 is damaged UTF-16");
    check_refused(BYTES("\0<\0\xE9"), "UTF-16 with no byte order mark");
    check_refused(BYTES("<\0a\0"), "UTF-16 with no byte order mark");
    check_refused(BYTES("\xFF\xFE\0\0<\0\0\0"), "UTF-32");
}

static void binary_data_is_not_text(void **state) {
    (void)state;
    check_refused(BYTES("abc\0\1"), "a.txt: not a text file");
    check_refused(BYTES("\x89PNG\r\n\x1A\n\0\0\0\r"), "a.txt: not a text file: it is a PNG image");
}

static void numbers_are_rounded_as_the_compiler_does(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double value;
    } good[] = {{" 1.5 ", 1.5},
                {"-.25", -0.25},
                {"+3.", 3},
                {"32.6667", 32.6667},
                {"1E-3", 1e-3},
                {"1e-999", 0},
                {"4294967295", 4294967295.0},
                {"0.000000000000000000000000000000000000000000000012", 1.2e-47},
                {"100000000000000000000000000000000000000000000000000", 1e50}};
    double value = 0;
    for (size_t i = 0; i < sizeof good / sizeof *good; i++) {
        assert_true(s2d_parse_number(good[i].text, &value));
        assert_near(value, good[i].value, 0);
    }
    static const char *const bad[] = {"", ".", "-", "1,5", "1e", "1e999", "nan", "inf", "0x10", "1 2", "1.2.3"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_false(s2d_parse_number(bad[i], &value));
    }
    assert_string_equal(s2d_scan_number("2, 3}", &value), ", 3}");
}

static void base64_skips_space_and_refuses_damage(void **state) {
    (void)state;
    size_t size = 0;
    uint8_t *bytes = s2d_decode_base64(s2d_default_allocator(), "a", "\n dGls\r\n ZXM= ", &size);
    assert_int_equal(size, 5);
    assert_memory_equal(bytes, "tiles", 5);
    free(bytes);
    assert_null(s2d_decode_base64(s2d_default_allocator(), "a", "dG*s", &size));
    assert_error_has("damaged at character 3");
    assert_null(s2d_decode_base64(s2d_default_allocator(), "a", "dGlsZ", &size));
    assert_error_has("cut short");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_text),
        cmocka_unit_test(other_text_is_refused_with_the_cause),
        cmocka_unit_test(binary_data_is_not_text),
        cmocka_unit_test(numbers_are_rounded_as_the_compiler_does),
        cmocka_unit_test(base64_skips_space_and_refuses_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
