/* Control characters and broken UTF-8 in what is printed. */
#include "support/check.h"
#include "support/hooks.h"

#include <string.h>

static void controls_and_stray_bytes_become_escapes(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"a\tb\r\n", "a\\tb\\r\\n"},
        {"\x1B[2J\x7F\1", "\\x1B[2J\\x7F\\x01"},
        {"\xC2\x9B|\xC2\x80", "\\u009B|\\u0080"},
        {"\x9B|caf\xE9|\xE2\x82", "\\x9B|caf\\xE9|\\xE2\\x82"},
        {"C:\\\xC3\x9B\xC2\xA0\xEF\xBF\xBD\xF0\x9F\x98\x80", "C:\\\xC3\x9B\xC2\xA0\xEF\xBF\xBD\xF0\x9F\x98\x80"},
        {NULL, ""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        char escaped[64];
        assert_int_equal(s2d_escape_text(cases[i][0], escaped, sizeof escaped), strlen(cases[i][1]));
        assert_string_equal(escaped, cases[i][1]);
    }
}

static void a_short_buffer_gets_whole_characters(void **state) {
    (void)state;
    char escaped[6];
    assert_int_equal(s2d_escape_text("ab\x1Bz", escaped, sizeof escaped), 7);
    assert_string_equal(escaped, "ab");
    assert_int_equal(s2d_escape_text("abcd\xC3\xA9", escaped, sizeof escaped), 6);
    assert_string_equal(escaped, "abcd");
    assert_int_equal(s2d_escape_text("\n", NULL, 0), 2);
}

static void the_dump_is_escaped(void **state) {
    (void)state;
    s2d_scene *scene = s2d_scene_create(NULL);
    assert_ok(s2d_node_set_name(s2d_scene_root(scene), "\"\x1B\x7F\xC2\x9B\\"));
    char text[256];
    s2d_node_dump(s2d_scene_root(scene), text, sizeof text);
    assert_string_equal(text, "root \"\\\"\\x1B\\x7F\\u009B\\\\\"\n");
    s2d_scene_destroy(scene);
}

static void errors_and_warnings_are_escaped(void **state) {
    (void)state;
    caught_log log = {0};
    memory_files files = {0};
    memory_files_add(&files, "a.png", tiny_png, tiny_png_size);
    memory_files_add_text(&files, "a.atlas", "\x1B[2J\xC2\x9B/a.png\nall\nbounds:0,0,1,1\n");
    s2d_assets *assets =
        s2d_assets_create(&(s2d_assets_desc){.logger = caught_log_hook(&log), .files = memory_files_hook(&files)});
    assert_ok(s2d_atlas_load(assets, "a.atlas", NULL));
    assert_non_null(strstr(log.text, "\"\\x1B[2J\\u009B/a.png\""));
    assert_null(s2d_texture_load(assets, "\a\n\x7F\x9B.png", NULL));
    assert_error_has("\\x07\\n\\x7F\\x9B.png: cannot open");
    assert_null(strpbrk(log.text, "\a\x1B\x7F\x9B"));
    s2d_assets_destroy(assets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(controls_and_stray_bytes_become_escapes),
        cmocka_unit_test(a_short_buffer_gets_whole_characters),
        cmocka_unit_test(the_dump_is_escaped),
        cmocka_unit_test(errors_and_warnings_are_escaped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
