/* Every program in examples/topics, with no display. */
#include "program.h"

static const char *const NAMES[] = {TOPICS};
enum { COUNT = sizeof NAMES / sizeof *NAMES };

/* These read their own arguments, except the first. It stands for all the others, whose main() is the harness's. */
static const char *const MAINS[] = {"example-hello", OWN_MAINS};
enum { MAIN_COUNT = sizeof MAINS / sizeof *MAINS };

static void each_draws_a_picture(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT; i++) {
        program_run(NAMES[i], "--frames 3 --screenshot topic.png", 0);
        s2d_image_destroy(program_take_screenshot("topic.png", 3));
    }
}

static void each_ends_by_itself(void **state) {
    (void)state;
    for (size_t i = 0; i < MAIN_COUNT; i++) {
        Outcome outcome = program_run(MAINS[i], "", 0);
        program_check_said(&outcome, "no display");
    }
}

static void each_explains_its_usage(void **state) {
    (void)state;
    static const char *const arguments[] = {"--help", "--bogus", "--frames", "--frames 0", "--frames 3x"};
    for (size_t i = 0; i < MAIN_COUNT; i++) {
        for (size_t j = 0; j < sizeof arguments / sizeof *arguments; j++) {
            Outcome outcome = program_run(MAINS[i], arguments[j], j == 0 ? 0 : 2);
            program_check_said(&outcome, "--screenshot FILE");
        }
    }
}

static void a_screenshot_that_cannot_be_written_is_reported(void **state) {
    (void)state;
    const char *const with_and_without_the_harness[] = {"example-hello", "example-own_window"};
    for (size_t i = 0; i < 2; i++) {
        Outcome outcome = program_run(with_and_without_the_harness[i], "--frames 1 --screenshot absent/topic.png", 1);
        program_check_said(&outcome, "absent/topic.png");
    }
}

static void the_scroller_can_be_run_to_its_end(void **state) {
    (void)state;
    Outcome outcome = program_run("example-scroller", "--frames 1200", 0);
    assert_true(program_read_number(&outcome, "x = ") > 1400);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_draws_a_picture),
        cmocka_unit_test(each_ends_by_itself),
        cmocka_unit_test(each_explains_its_usage),
        cmocka_unit_test(a_screenshot_that_cannot_be_written_is_reported),
        cmocka_unit_test(the_scroller_can_be_run_to_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
