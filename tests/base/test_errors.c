/* The last error and the log. */
#include "base/error.h"
#include "base/hooks.h"
#include "support/check.h"
#include "support/hooks.h"
#include "support/sdl.h"

#include <string.h>

static void an_error_can_be_wrapped_saved_and_restored(void **state) {
    (void)state;
    assert_false(s2d_fail("inner", "%d is wrong", 7));
    assert_false(s2d_fail_within("outer"));
    const s2d_error saved = s2d_error_save();
    s2d_fail("other", "passing");
    s2d_error_restore(&saved);
    assert_string_equal(s2d_last_error(), "outer: inner: 7 is wrong");
    s2d_clear_error();
    assert_string_equal(s2d_last_error(), "");
}

static void a_long_path_leaves_room_for_its_file_name_and_the_cause(void **state) {
    (void)state;
    char path[4000];
    memset(path, 'p', sizeof path);
    memcpy(path + sizeof path - sizeof "/a.png", "/a.png", sizeof "/a.png");
    s2d_fail(path, "the cause");
    assert_error_has("/a.png: the cause");
}

static int fail_in_a_new_thread(void *unused) {
    (void)unused;
    bool started_empty = s2d_last_error()[0] == '\0';
    s2d_texture_get_size(NULL);
    return started_empty && strcmp(s2d_last_error(), "s2d_texture_get_size: the texture is null") == 0;
}

static void each_thread_has_its_own_error(void **state) {
    (void)state;
    s2d_fail("main", "mine");
    int as_expected = 0;
    SDL_WaitThread(SDL_CreateThread(fail_in_a_new_thread, "failing", NULL), &as_expected);
    assert_true(as_expected);
    assert_string_equal(s2d_last_error(), "main: mine");
}

static void the_log_hook_gets_every_level(void **state) {
    (void)state;
    caught_log log = {0};
    const s2d_hooks hooks = {.logger = caught_log_hook(&log)};
    s2d_log(&hooks, S2D_LOG_INFO, "%s", "one");
    s2d_log(&hooks, S2D_LOG_ERROR, "%d", 2);
    assert_string_equal(log.text, "one\n2\n");
    assert_true(log.counts[S2D_LOG_INFO] == 1 && log.counts[S2D_LOG_ERROR] == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_can_be_wrapped_saved_and_restored),
        cmocka_unit_test(a_long_path_leaves_room_for_its_file_name_and_the_cause),
        cmocka_unit_test(each_thread_has_its_own_error),
        cmocka_unit_test(the_log_hook_gets_every_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
