/* The side-scroller's rules, played through its input with no window. */
#include "autopilot.h"
#include "support/check.h"
#include "support/random.h"

#include <string.h>

static const Input REST = {0};
static const Input RIGHT = {.run = 1};
static const Input PRESS = {.jump = true, .jump_held = true};
static const Input HOLD = {.jump_held = true};

static Game game;
static Autopilot pilot;

static void play(Input input, int steps) {
    for (int i = 0; i < steps; i++)
        game_advance(&game, input, STEP_SECONDS);
}

static int begin(void **state) {
    (void)state;
    if (!game_open(&game, TEST_SOURCE_DIR "/../../examples/sidescroller/assets") || !autopilot_init(&pilot, &game))
        return -1;
    play(RIGHT, 1);
    play(REST, 10);
    return 0;
}

static int end(void **state) {
    (void)state;
    game_close(&game);
    return 0;
}

static cpVect feet(void) {
    return cpBodyGetPosition(game.hero.body);
}

/* From the left, counting from 0. */
static Thing *nth(const ThingKind *kind, int skipped) {
    size_t i = 0;
    while (game.things.all[i].kind != kind || skipped-- > 0)
        assert_true(++i < game.things.count);
    return &game.things.all[i];
}

static Thing *first(const ThingKind *kind) {
    return nth(kind, 0);
}

static double measure_jump(int held_steps) {
    double ground = feet().y, peak = ground;
    for (int i = 0; i < 60; i++) {
        play(i == 0 ? PRESS : i < held_steps ? HOLD : REST, 1);
        peak = fmax(peak, feet().y);
    }
    assert_near(feet().y, ground, 0.01);
    return peak - ground;
}

static void a_held_jump_clears_three_tiles_and_a_tap_only_one(void **state) {
    (void)state;
    assert_in_range((int)measure_jump(60), 50, 57);
    assert_in_range((int)measure_jump(2), 16, 28);
}

static bool jumps_after_leaving_an_edge(int delay) {
    hero_place(&game.hero, cpv(670, 48)); /* Just short of the first water. */
    play(RIGHT, 2);
    while (game.hero.grounded)
        play(RIGHT, 1);
    play(RIGHT, delay);
    play(PRESS, 1);
    return game.hero.climb > 0;
}

static void a_late_jump_counts_for_a_moment(void **state) {
    (void)state;
    assert_true(jumps_after_leaving_an_edge(4));
    assert_false(jumps_after_leaving_an_edge(8));
}

static bool jumps_when_pressed_at(double height) {
    double ground = game.checkpoint.y;
    hero_place(&game.hero, cpvadd(game.checkpoint, cpv(0, 90)));
    while (feet().y > ground + height)
        play(REST, 1);
    play(PRESS, 1);
    play(HOLD, 24);
    return feet().y > ground + 10;
}

static void an_early_jump_waits_for_a_moment(void **state) {
    (void)state;
    assert_true(jumps_when_pressed_at(22));
    assert_false(jumps_when_pressed_at(70));
}

static void the_hero_keeps_its_footing_on_slopes(void **state) {
    (void)state;
    double start = feet().y, peak = start;
    for (int i = 0; i < 150; i++) {
        play(RIGHT, 1);
        assert_true(game.hero.grounded);
        peak = fmax(peak, feet().y);
    }
    assert_near(peak, start + 16, 1);
    assert_near(feet().y, start, 0.01);
}

static void a_raft_carries_the_hero(void **state) {
    (void)state;
    const Thing *raft = first(&RAFT);
    hero_place(&game.hero, cpvadd(raft->position, cpv(0, 16)));
    play(REST, 150);
    assert_true(raft->position.x > raft->home.at.x + 100);
    assert_near(feet().x, raft->position.x, 3);
}

static void a_beetle_loses_from_above_and_wins_from_the_side(void **state) {
    (void)state;
    const Thing *beetle = first(&BEETLE);
    hero_place(&game.hero, cpvadd(beetle->position, cpv(5, 30)));
    play(REST, 20);
    assert_true(beetle->spent);
    assert_int_equal(game.score.falls, 0);

    things_reset(&game);
    hero_place(&game.hero, cpvadd(beetle->position, cpv(20, 0)));
    play(REST, 40);
    assert_false(beetle->spent);
    assert_int_equal(game.score.falls, 1);
}

static void water_sends_the_hero_back_to_the_last_lantern(void **state) {
    (void)state;
    const Thing *lantern = nth(&LANTERN, 1);
    hero_place(&game.hero, lantern->position);
    play(RIGHT, 25);
    play(REST, 120);
    assert_int_equal(game.score.falls, 1);
    assert_point(to_scene(feet()), lantern->position.x, lantern->position.y, 0.01);
}

static void a_fox_that_waits_at_any_lantern_is_safe(void **state) {
    (void)state;
    for (const Thing *thing = game.things.all; thing < game.things.all + game.things.count; thing++) {
        if (thing->kind != &LANTERN)
            continue;
        hero_place(&game.hero, thing->position);
        play(REST, 480);
        assert_point(to_scene(game.checkpoint), thing->position.x, thing->position.y, 0);
        assert_point(to_scene(feet()), thing->position.x, thing->position.y, 0.01);
        assert_int_equal(game.score.falls, 0);
    }
}

static void a_slab_holds_for_a_moment_and_comes_back(void **state) {
    (void)state;
    cpVect deck = cpvadd(first(&SLAB)->position, cpv(0, 13));
    for (int visit = 0; visit < 2; visit++) {
        hero_place(&game.hero, deck);
        play(REST, 36);
        assert_near(feet().y, deck.y, 0.01);
        play(REST, 36);
        assert_near(feet().y, deck.y - 32, 0.01);
        play(REST, 110);
    }
}

static int count_falls_under_a_stalactite(int running_steps) {
    int falls = game.score.falls;
    things_reset(&game);
    const Thing *spike = first(&STALACTITE);
    hero_place(&game.hero, cpv(spike->position.x - 90, 80));
    play(RIGHT, running_steps);
    play(REST, 90 - running_steps);
    assert_true(spike->position.y < spike->home.at.y || game.score.falls > falls);
    return game.score.falls - falls;
}

static void a_stalactite_misses_a_fox_that_runs_and_hits_one_that_stops(void **state) {
    (void)state;
    assert_int_equal(count_falls_under_a_stalactite(90), 0);
    assert_int_equal(count_falls_under_a_stalactite(45), 1);
}

static void a_vent_lifts_the_hero_to_its_top_and_holds_it_there(void **state) {
    (void)state;
    const Thing *vent = first(&VENT);
    hero_place(&game.hero, vent->position);
    play(REST, 60);
    for (int i = 0; i < 120; i++) {
        play(REST, 1);
        assert_near(feet().y, vent->position.y + vent->home.travel.y, 24);
    }
}

static void a_retry_from_the_pause_restores_the_level_but_keeps_what_was_collected(void **state) {
    (void)state;
    hero_place(&game.hero, first(&GEM)->position);
    play(REST, 30);
    const Thing *slab = first(&SLAB);
    hero_place(&game.hero, cpvadd(slab->position, cpv(0, 13)));
    play(REST, 50);
    play((Input){.pause = true}, 1);
    play((Input){.retry = true}, 1);
    play(REST, 70);
    assert_int_equal(game.phase, PHASE_PLAYING);
    assert_int_equal(game.score.falls, 1);
    assert_int_equal(game.score.gems, 1);
    assert_false(slab->spent || cpShapeGetSensor(slab->shape));
    assert_point(s2d_node_get_position(slab->sprite), slab->home.at.x, slab->home.at.y, 0);
}

static void pausing_stops_the_world(void **state) {
    (void)state;
    double x = feet().x;
    long steps = game.score.steps;
    play((Input){.pause = true}, 1);
    play(RIGHT, 30);
    assert_near(feet().x, x, 0);
    assert_int_equal(game.score.steps, steps);
    play((Input){.pause = true}, 1);
    play(RIGHT, 30);
    assert_true(feet().x > x + 40);
}

/* Where the hero is after so many steps of running right, with a press of the jump key in the first frame. */
static cpVect leap_at(float frames_per_second, long steps) {
    assert_int_equal(end(NULL) + begin(NULL), 0);
    long last = game.steps + steps;
    for (int frame = 0; game.steps < last; frame++)
        game_advance(&game, (Input){.run = 1, .jump = frame == 0, .jump_held = true}, 1 / frames_per_second);
    assert_int_equal(game.steps, last);
    return feet();
}

static void a_jump_is_the_same_at_any_frame_rate(void **state) {
    (void)state;
    cpVect expected = leap_at(60, 20);
    assert_true(expected.y > game.checkpoint.y + 40);
    assert_near(cpvdist(leap_at(30, 20), expected), 0, 0);
    assert_near(cpvdist(leap_at(144, 20), expected), 0, 0);
}

static void a_fall_stops_time_briefly_and_the_camera_comes_back_with_the_hero(void **state) {
    (void)state;
    play(RIGHT, 150);
    s2d_rect far = s2d_camera_get_world_bounds(game.camera);
    assert_true(far.x > game.checkpoint.x);
    play((Input){.retry = true}, 1);
    long steps = game.steps;
    play(REST, 5);
    assert_true(game.steps <= steps + 2);
    for (int i = 0; i < 90 && game.phase == PHASE_LOST; i++)
        play(REST, 1);
    assert_int_equal(game.phase, PHASE_PLAYING);
    assert_near(s2d_node_get_time_scale(game.world), 1, 0);
    assert_near(s2d_camera_get_world_bounds(game.camera).x, 0, 0.01);
}

static void the_hero_and_the_ground_ahead_stay_in_view(void **state) {
    (void)state;
    for (int i = 0; i < 12000 && game.phase == PHASE_PLAYING; i++) {
        play(autopilot_decide(&pilot, &game), 1);
        s2d_vec2 seen = s2d_camera_node_to_view(game.camera, game.fox.feet, 0, 0);
        int ahead = s2d_sprite_get_flip_x(game.fox.sprite) ? (int)seen.x : VIEW_WIDTH - (int)seen.x;
        assert_in_range(ahead, 110, VIEW_WIDTH - 80);
        assert_in_range((int)seen.y, 32, VIEW_HEIGHT - 32);
    }
    assert_int_equal(game.phase, PHASE_WON);
}

static void passing_effects_leave_no_nodes_behind(void **state) {
    (void)state;
    play(RIGHT, 30); /* Past the first lantern, whose light stays. */
    play(REST, 180);
    uint64_t nodes = s2d_scene_get_stats(game.scene).nodes;
    play(RIGHT, 120);
    measure_jump(60);
    play(REST, 60);
    assert_true(game.score.coins > 0);
    assert_int_equal(s2d_scene_get_stats(game.scene).nodes, nodes - (uint64_t)game.score.coins);
}

static void crates_sleep_while_the_level_scrolls(void **state) {
    (void)state;
    play(REST, 60);
    float from = s2d_camera_get_position(game.camera).x;
    for (int i = 0; i < 400; i++) {
        play(autopilot_decide(&pilot, &game), 1);
        assert_true(cpBodyIsSleeping(first(&CRATE)->body));
    }
    assert_true(s2d_camera_get_position(game.camera).x > from + 500);
}

static void the_autopilot_wins_every_gem_without_a_fall(void **state) {
    (void)state;
    for (int i = 0; i < 12000 && game.phase != PHASE_OVER; i++)
        play(autopilot_decide(&pilot, &game), 1);
    assert_int_equal(game.phase, PHASE_OVER);
    assert_int_equal(game.score.falls, 0);
    assert_true(game.score.coins > game.score.coins_in_level / 2);
    assert_int_equal(game.score.gems, 3);
    assert_in_range(score_get_seconds(game.score), 130, 150);
}

static void the_autopilot_finds_its_way_again_after_a_fall_in_each_act(void **state) {
    (void)state;
    for (int i = 1; i < 15000 && game.phase != PHASE_OVER; i++)
        play(i % 2800 ? autopilot_decide(&pilot, &game) : (Input){.retry = true}, 1);
    assert_int_equal(game.phase, PHASE_OVER);
    assert_true(game.score.falls >= 3);
}

static void random_play_never_ends_up_inside_the_ground(void **state) {
    (void)state;
    rng random = {7};
    cpShapeFilter solid = cpShapeFilterNew(CP_NO_GROUP, CP_ALL_CATEGORIES, SURFACE_SOLID);
    for (size_t i = 0; i < game.things.count; i += 5) {
        const Thing *thing = &game.things.all[i];
        hero_place(&game.hero, cpvadd(thing->home.at, cpv(0, thing->kind == &STALACTITE ? -20 : 20)));
        Input input = REST;
        for (int step = 0; step < 400; step++) {
            if (rng_one_in(&random, 20))
                input.run = (float)rng_int(&random, -1, 1);
            bool change = rng_one_in(&random, 12);
            input.jump = change && !input.jump_held;
            input.jump_held ^= change;
            play(input, 1);
            if (cpSpacePointQueryNearest(game.space, cpvadd(feet(), cpv(0, 11)), 0, solid, NULL))
                fail_msg("the hero is in the ground at %.1f, %.1f", feet().x, feet().y);
        }
        if (game.phase >= PHASE_WON)
            return;
    }
}

#define game_test(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_held_jump_clears_three_tiles_and_a_tap_only_one),
        game_test(a_late_jump_counts_for_a_moment),
        game_test(an_early_jump_waits_for_a_moment),
        game_test(the_hero_keeps_its_footing_on_slopes),
        game_test(a_raft_carries_the_hero),
        game_test(a_beetle_loses_from_above_and_wins_from_the_side),
        game_test(water_sends_the_hero_back_to_the_last_lantern),
        game_test(a_fox_that_waits_at_any_lantern_is_safe),
        game_test(a_slab_holds_for_a_moment_and_comes_back),
        game_test(a_stalactite_misses_a_fox_that_runs_and_hits_one_that_stops),
        game_test(a_vent_lifts_the_hero_to_its_top_and_holds_it_there),
        game_test(a_retry_from_the_pause_restores_the_level_but_keeps_what_was_collected),
        game_test(pausing_stops_the_world),
        game_test(a_jump_is_the_same_at_any_frame_rate),
        game_test(a_fall_stops_time_briefly_and_the_camera_comes_back_with_the_hero),
        game_test(the_hero_and_the_ground_ahead_stay_in_view),
        game_test(passing_effects_leave_no_nodes_behind),
        game_test(crates_sleep_while_the_level_scrolls),
        game_test(the_autopilot_wins_every_gem_without_a_fall),
        game_test(the_autopilot_finds_its_way_again_after_a_fall_in_each_act),
        game_test(random_play_never_ends_up_inside_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
