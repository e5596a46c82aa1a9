/* Fails each allocation of a game that uses every topic. The call must say "out of memory" and add no node, and a
 * second try must give the same game. SCENE2D_TEST_STRIDE=1 draws for every allocation, and not only for a sample. */
#include "hardening/game/game.h"
#include "support/picture.h"
#include "support/setting.h"

static game undisturbed, undrawn;
static size_t refused_request; /* in the game that is being played */

static int play_undisturbed(void **state) {
    if (picture_setup(state) != 0)
        return -1;
    undisturbed = (game){.files = game_files(), .draws = true};
    undrawn = (game){.files = game_files()};
    game_open(&undisturbed);
    game_play(&undisturbed);
    game_open(&undrawn);
    game_play(&undrawn);
    print_message("%zu requests, and at most %zu in a step\n", undisturbed.heap.requests,
                  undisturbed.most_requests_in_a_step);
    assert_true(picture_count_color(undisturbed.picture, BLACK, 0) < GAME_WIDTH * GAME_HEIGHT * 2 / 3);
    return 0;
}

static int finish(void **state) {
    game_close(&undisturbed);
    game_close(&undrawn);
    return picture_teardown(state);
}

static int report_failure(void **state) {
    (void)state;
    if (refused_request)
        print_error("failed with request %zu refused\n", refused_request);
    refused_request = 0;
    return 0;
}

static void play(game g) {
    refused_request = g.heap.fail_at + g.fail_each_step_at;
    g.files = game_files();
    game_open(&g);
    game_play(&g);
    if (!g.gives_up) {
        const game *expected = g.draws ? &undisturbed : &undrawn;
        if (g.draws)
            assert_same_picture(g.picture, expected->picture, 0);
        assert_int_equal(g.hash, expected->hash);
        assert_int_equal(s2d_assets_get_stats(g.assets).textures, s2d_assets_get_stats(expected->assets).textures);
    }
    assert_true(g.heap.refusals > 0);
    if (refused_request % 2)
        game_end_level(&g);
    game_close(&g);
    refused_request = 0;
}

/* To draw a game for every request takes minutes, so by default only a sample is drawn. */
static size_t stride(size_t usual) {
    return (size_t)test_setting("SCENE2D_TEST_STRIDE", (long)usual);
}

/* Game N refuses request N of every step, so that a few hundred games reach all requests. */
static void each_request_of_each_step_can_fail(void **state) {
    (void)state;
    for (size_t request = 1; request <= undrawn.most_requests_in_a_step; request++)
        play((game){.fail_each_step_at = request});
    for (size_t request = 1; request <= undisturbed.most_requests_in_a_step; request += request < 20 ? 1 : stride(23))
        play((game){.draws = true, .fail_each_step_at = request});
}

static void one_failure_in_a_game_leaves_no_trace(void **state) {
    (void)state;
    for (size_t request = 1; request <= undisturbed.heap.requests; request += stride(181))
        play((game){.draws = true, .heap = {.fail_at = request}});
}

static void the_way_back_from_a_failed_step_needs_no_memory(void **state) {
    (void)state;
    for (size_t request = 1; request <= undisturbed.heap.requests; request += stride(97))
        play((game){.draws = true, .heap = {.fail_at = request, .keep_failing = true}});
}

static void a_game_that_gets_no_more_memory_ends_cleanly(void **state) {
    (void)state;
    for (size_t request = 1; request <= undisturbed.heap.requests; request += stride(61))
        play((game){.draws = true, .heap = {.fail_at = request, .keep_failing = true}, .gives_up = true});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(each_request_of_each_step_can_fail, report_failure),
        cmocka_unit_test_teardown(one_failure_in_a_game_leaves_no_trace, report_failure),
        cmocka_unit_test_teardown(the_way_back_from_a_failed_step_needs_no_memory, report_failure),
        cmocka_unit_test_teardown(a_game_that_gets_no_more_memory_ends_cleanly, report_failure),
    };
    return cmocka_run_group_tests(tests, play_undisturbed, finish);
}
