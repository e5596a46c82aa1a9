/* The side-scroller's command line, with no display. */
#include "program.h"
#include "support/picture.h"

#include <string.h>

static Outcome run(const char *arguments, int status) {
    return program_run("scene2d-sidescroller", arguments, status);
}

static void with_no_display_it_says_so_and_leaves_a_screenshot(void **state) {
    (void)state;
    Outcome outcome = run("", 0);
    program_check_said(&outcome, "no display");
    program_check_said(&outcome, "/screenshot.png");
    assert_null(strstr(outcome.output, "Chipmunk"));
    assert_true(program_read_number(&outcome, "x = ") > 600);
    s2d_image_destroy(program_take_screenshot("screenshot.png", 30));
}

static s2d_image *shoot(const char *arguments) {
    run(arguments, 0);
    return program_take_screenshot("demo.png", 30);
}

static void the_demo_scrolls_and_repeats_itself_exactly(void **state) {
    (void)state;
    s2d_image *early = shoot("--demo --frames 5 --screenshot demo.png");
    s2d_image *late = shoot("--demo --frames 200 --screenshot demo.png");
    s2d_image *again = shoot("--demo --frames 200 --screenshot demo.png");
    assert_true(picture_count_differences(early, late, 0) > (size_t)late->width * (size_t)late->height / 4);
    assert_same_picture(again, late, 0);
    s2d_image_destroy(early);
    s2d_image_destroy(late);
    s2d_image_destroy(again);
}

static void the_demo_wins_with_no_window(void **state) {
    (void)state;
    Outcome outcome = run("--no-draw", 0);
    assert_true(program_read_number(&outcome, "level complete: ") > 130 * 60);
    program_check_said(&outcome, "3 of 3 gems, 0 falls");
    Outcome again = run("--no-draw", 0);
    assert_string_equal(again.output, outcome.output);
    assert_int_equal(strstr(outcome.output, "warning") == NULL, s2d_has_component(S2D_COMPONENT_UNICODE));
}

static void bad_usage_names_the_argument(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"--bogus", "'--bogus'"},
        {"--frames", "'--frames'"},
        {"--frames -3", "'-3'"},
        {"--frames 1.5", "'1.5'"},
        {"--frames 99999999999999999999", "'99999999999999999999'"},
        {"--screenshot --demo", "'--screenshot'"},
        {"--no-draw --screenshot a.png", "--no-draw"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Outcome outcome = run(cases[i][0], 2);
        program_check_said(&outcome, cases[i][1]);
    }
    Outcome help = run("--help", 0);
    program_check_said(&help, "--screenshot FILE");
}

static void a_screenshot_that_cannot_be_written_is_a_failure(void **state) {
    (void)state;
    Outcome outcome = run("--demo --frames 1 --screenshot absent/demo.png", 1);
    program_check_said(&outcome, "absent/demo.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_display_it_says_so_and_leaves_a_screenshot),
        cmocka_unit_test(the_demo_scrolls_and_repeats_itself_exactly),
        cmocka_unit_test(the_demo_wins_with_no_window),
        cmocka_unit_test(bad_usage_names_the_argument),
        cmocka_unit_test(a_screenshot_that_cannot_be_written_is_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
