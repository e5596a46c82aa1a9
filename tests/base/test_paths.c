/* Paths as text. */
#include "base/memory.h"
#include "base/path.h"
#include "support/check.h"

static void check_path(char *path, const char *expected) {
    assert_string_equal(path, expected);
    s2d_free(s2d_default_allocator(), path);
}

static void paths_are_normalised(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"a/b.png", "a/b.png"},
                                           {"./a//b.png", "a/b.png"},
                                           {"a\\b\\..\\c.png", "a/c.png"},
                                           {"a/..", "."},
                                           {"a/../../b", "../b"},
                                           {"../../a/../b", "../../b"},
                                           {"/../a", "/a"},
                                           {"/a/..", "/"},
                                           {"C:\\a\\..\\..\\b", "C:/b"},
                                           {"a/.../..b/c..", "a/.../..b/c.."},
                                           {"a/b/", "a/b"},
                                           {"", ""},
                                           {"\xC3\xA9/./x", "\xC3\xA9/x"}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        check_path(s2d_path_normalize(s2d_default_allocator(), cases[i][0]), cases[i][1]);
        check_path(s2d_path_normalize(s2d_default_allocator(), cases[i][1]), cases[i][1]);
    }
}

static void a_relative_path_starts_beside_its_file(void **state) {
    (void)state;
    static const char *const cases[][3] = {{"maps/one.tmx", "../art/a.png", "art/a.png"},
                                           {"one.tmx", "a.png", "a.png"},
                                           {"maps\\one.tmx", "a.png", "maps/a.png"},
                                           {"maps/one.tmx", "/a.png", "/a.png"},
                                           {"/one.tmx", "a.png", "/a.png"},
                                           {"maps/one.tmx", "D:\\a.png", "D:/a.png"}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++)
        check_path(s2d_path_beside(s2d_default_allocator(), cases[i][0], cases[i][1]), cases[i][2]);
}

static void a_file_name_follows_the_last_separator(void **state) {
    (void)state;
    assert_string_equal(s2d_path_file_name("a/b\\c.png"), "c.png");
    assert_string_equal(s2d_path_file_name("c.png"), "c.png");
    assert_string_equal(s2d_path_file_name("a/"), "");
}

static void an_extension_matches_whole_and_in_any_case(void **state) {
    (void)state;
    assert_true(s2d_path_has_extension("a.b/c.d.JsOn", "json"));
    assert_true(s2d_path_has_extension(".json", "json"));
    static const char *const others[] = {"", "json", "a.", "a.jso", "a.json5", "a.json/b", "a.jsom"};
    for (size_t i = 0; i < sizeof others / sizeof others[0]; i++)
        assert_false(s2d_path_has_extension(others[i], "json"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_normalised),
        cmocka_unit_test(a_relative_path_starts_beside_its_file),
        cmocka_unit_test(a_file_name_follows_the_last_separator),
        cmocka_unit_test(an_extension_matches_whole_and_in_any_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
