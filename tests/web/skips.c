/* Takes the place of cmocka's runner, and skips the cases that not_in_browser.txt lists. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <emscripten/em_js.h>
#include <stdlib.h>

/* clang-format off */
EM_JS_DEPS(skips, "$UTF8ToString")
EM_JS(int, is_listed, (const char *name), { return Module['skipped'].includes(UTF8ToString(name)); })
/* clang-format on */

static void skip_case(void **state) {
    (void)state;
    skip();
}

int __real__cmocka_run_group_tests(const char *group, const struct CMUnitTest *tests, size_t count,
                                   CMFixtureFunction setup, CMFixtureFunction teardown);

int __wrap__cmocka_run_group_tests(const char *group, const struct CMUnitTest *tests, size_t count,
                                   CMFixtureFunction setup, CMFixtureFunction teardown) {
    struct CMUnitTest *chosen = calloc(count, sizeof *chosen);
    for (size_t i = 0; i < count; i++) {
        chosen[i] =
            is_listed(tests[i].name) ? (struct CMUnitTest){.name = tests[i].name, .test_func = skip_case} : tests[i];
    }
    const int failures = __real__cmocka_run_group_tests(group, chosen, count, setup, teardown);
    free(chosen);
    return failures;
}
