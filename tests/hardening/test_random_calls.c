/* Makes random calls across the whole API, good and bad, and from inside every kind of callback.
 *
 * SCENE2D_TEST_SEEDS=N runs N seeds, and SCENE2D_TEST_SEED=S starts at S. SCENE2D_TEST_TRACE=1 prints the calls. C does
 * not say in which order arguments are evaluated, so a seed repeats only with the same compiler. Every third seed
 * uses huge and tiny numbers, and compares no pictures.
 *
 * Most of a seed's time goes on the driver's shaders and on reading the world around a call. For long runs,
 * SCENE2D_TEST_QUICK=1 fills no pixels, and reads a quarter as often. */
#include "hardening/calls/checks.h"
#include "hardening/calls/turn.h"
#include "support/gl.h"
#include "support/picture.h"
#include "support/setting.h"

#include <string.h>

enum { USUAL_SEEDS = 15, MOST_SEEDS = 200, TURNS = 1500, TURNS_BETWEEN_CHECKS = 100, MOST_NODES = 250 };

static size_t pictures_compared;

static void APIENTRY skip_arrays(GLenum mode, GLint first, GLsizei count) {
    (void)mode, (void)first, (void)count;
}

static void APIENTRY skip_repeats(GLenum mode, GLsizei count, GLenum type, const void *indices, GLsizei instances) {
    (void)mode, (void)count, (void)type, (void)indices, (void)instances;
}

static void APIENTRY skip_repeated_groups(GLenum mode, GLint first, GLsizei count, GLsizei instances) {
    (void)mode, (void)first, (void)count, (void)instances;
}

static void *idle_loader(const char *name) {
    return strcmp(name, "glDrawElementsInstanced") == 0 ? (void *)skip_repeats
           : strcmp(name, "glDrawArraysInstanced") == 0 ? (void *)skip_repeated_groups
           : strcmp(name, "glDrawArrays") == 0          ? (void *)skip_arrays
                                                        : find_gl_function(name);
}

static void check_scenes(bool with_pictures) {
    for (size_t i = 0; i < SCENES; i++) {
        if (s2d_scene_get_stats(world.scenes[i]).nodes > MOST_NODES)
            s2d_scene_clear(world.scenes[i]);
        if (with_pictures)
            check_tree(world.scenes[i]);
        if (with_pictures && !world.extreme && (i == 0 || one_in(4)))
            pictures_compared += check_picture_without_shortcuts(i);
    }
}

static void run_seed(long seed, bool insists) {
    const bool extreme = seed % 3 == 0;
    /* Before it runs, since a sanitizer or a timeout leaves no chance afterwards. */
    print_error("SCENE2D_TEST_SEED=%ld SCENE2D_TEST_SEEDS=1\n", seed);
    world_open((uint64_t)seed, extreme, fills_no_pixels(extreme) ? idle_loader : NULL);
    for (int i = 0; i < 80; i++)
        take_turn(i < 50 ? make_assets : make_nodes);
    for (int i = 1; i <= TURNS; i++) {
        world.nested_calls_left = flag() ? 0 : (int)below(8);
        take_turn(insists && flag() ? list_without_success() : NULL);
        world.nested_calls_left = 0;
        world_refill();
        check_scenes(i % TURNS_BETWEEN_CHECKS == 0);
    }
    world_close();
}

static void random_calls_break_nothing(void **state) {
    (void)state;
    const long first = test_setting("SCENE2D_TEST_SEED", 1), asked = test_setting("SCENE2D_TEST_SEEDS", 0);
    long count = 0;
    /* A line that only ever fails tests little, so the usual run goes on until each has succeeded. */
    while (asked ? count < asked : count < USUAL_SEEDS || (count < MOST_SEEDS && line_without_success())) {
        if (!asked && count >= USUAL_SEEDS)
            print_error("going on for %s\n", line_without_success());
        run_seed(first + count, !asked && count >= USUAL_SEEDS);
        count++;
    }
    print_call_counts();
    print_message("%zu pictures were compared\n", pictures_compared);
    if (!asked && line_without_success())
        fail_msg("this never succeeded: %s", line_without_success());
    assert_true(asked || pictures_compared > (size_t)count * 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_calls_break_nothing)};
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
