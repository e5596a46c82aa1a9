/* Sprites that the library moves by itself. Steps end in every frame, so the rows give the mean. */
#include "bench/workload.h"

typedef void (*set_going_fn)(bench_game *game, s2d_node sprite);

static s2d_vec2 somewhere(bench_game *game) {
    const float x = rng_float(&game->random, BENCH_SIDE, BENCH_WIDTH - BENCH_SIDE);
    return (s2d_vec2){x, rng_float(&game->random, BENCH_SIDE, BENCH_HEIGHT - BENCH_SIDE)};
}

static s2d_action move_somewhere(bench_game *game) {
    const s2d_vec2 goal = somewhere(game);
    return s2d_move_to(goal.x, goal.y, rng_float(&game->random, 1, 3), S2D_EASE_SINE_IN_OUT);
}

static void start_crowd(bench_game *game, s2d_scene *scene, set_going_fn set_going) {
    s2d_texture *texture = bench_create_texture(scene, 0);
    for (size_t i = 0; i < game->count; i++) {
        const s2d_node sprite = s2d_sprite_from_texture(s2d_scene_root(scene), texture);
        const s2d_vec2 place = somewhere(game);
        s2d_node_set_position(sprite, place.x, place.y);
        set_going(game, sprite);
    }
    s2d_scene_update(scene, 6); /* so that steps are ending at their steady rate */
}

static void swing(bench_game *game, s2d_node sprite) {
    s2d_action_run(sprite, s2d_forever(s2d_back_and_forth(move_somewhere(game))));
}

static void patrol(bench_game *game, s2d_node sprite) {
    s2d_action legs[3];
    for (int i = 0; i < 3; i++)
        legs[i] = move_somewhere(game);
    s2d_action_run(sprite, s2d_forever(s2d_sequence(legs, 3)));
}

/* All their steps end in the same frames. */
static void march(bench_game *game, s2d_node sprite) {
    s2d_action legs[3];
    for (int i = 0; i < 3; i++) {
        legs[i] = move_somewhere(game);
        legs[i].seconds = 0.5F;
    }
    s2d_action_run(sprite, s2d_forever(s2d_sequence(legs, 3)));
}

static void keep_watch(bench_game *game, s2d_node sprite) {
    const s2d_vec2 there = somewhere(game), back = somewhere(game);
    s2d_action_run(sprite,
                   s2d_forever(S2D_SEQUENCE(s2d_move_to(there.x, there.y, 0.5F, S2D_EASE_SINE_IN_OUT),
                                            s2d_move_to(back.x, back.y, 0.5F, S2D_EASE_SINE_IN_OUT), s2d_wait(0.5F))));
}

static void bob(bench_game *game, s2d_node sprite) {
    (void)game;
    s2d_action_run(sprite, s2d_forever(s2d_back_and_forth(s2d_move_by(0, 3, 0.5F, S2D_EASE_SINE_IN_OUT))));
}

static void glow(bench_game *game, s2d_node sprite) {
    (void)game;
    s2d_action_run(sprite,
                   s2d_forever(s2d_back_and_forth(s2d_tint_to((s2d_color){255, 80, 0, 255}, 0.5F, S2D_EASE_LINEAR))));
}

static void hop(bench_game *game, s2d_node sprite) {
    (void)game;
    s2d_action_run(sprite, s2d_forever(s2d_jump_by(0, 0, 3, 1, 0.5F)));
}

static void throb(bench_game *game, s2d_node sprite) {
    (void)game;
    const s2d_action swell = s2d_scale_to(1.2F, 1.2F, 0.5F, S2D_EASE_SINE_IN_OUT);
    s2d_action_run(sprite, s2d_forever(s2d_back_and_forth(S2D_PARALLEL(swell, s2d_fade_to(0.5F, 0.5F, swell.ease)))));
}

static void start_glows(bench_game *game, s2d_scene *scene) {
    start_crowd(game, scene, glow);
}

static void start_hops(bench_game *game, s2d_scene *scene) {
    start_crowd(game, scene, hop);
}

static void start_throbs(bench_game *game, s2d_scene *scene) {
    start_crowd(game, scene, throb);
}

static void start_marches(bench_game *game, s2d_scene *scene) {
    start_crowd(game, scene, march);
}

static void start_sentries(bench_game *game, s2d_scene *scene) {
    start_crowd(game, scene, keep_watch);
}

static void start_bobs(bench_game *game, s2d_scene *scene) {
    start_crowd(game, scene, bob);
}

static void start_tweens(bench_game *game, s2d_scene *scene) {
    start_crowd(game, scene, swing);
}

static void start_patrols(bench_game *game, s2d_scene *scene) {
    start_crowd(game, scene, patrol);
}

const bench_workload tweens_workloads[] = {
    {"tweens", "100,000 sprites go back and forth, eased, 1 to 3 s each way", 100000, .by_mean = true,
     .start_scene = start_tweens},
    {"patrols", "100,000 sprites loop a sequence of three such moves", 100000, .by_mean = true,
     .start_scene = start_patrols},
    {"bobs", "100,000 sprites go back and forth in step", 100000, .by_mean = true, .period = 30,
     .start_scene = start_bobs},
    {"marches", "100,000 sprites loop three moves in step", 100000, .by_mean = true, .period = 30,
     .start_scene = start_marches},
    {"sentries", "100,000 sprites loop two moves and a wait in step", 100000, .by_mean = true, .period = 90,
     .start_scene = start_sentries},
    {"glows", "20,000 sprites are tinted back and forth in step", 20000, .by_mean = true, .period = 30,
     .start_scene = start_glows},
    {"hops", "20,000 sprites jump in step", 20000, .by_mean = true, .period = 30, .start_scene = start_hops},
    {"throbs", "20,000 sprites swell and fade at once, in step", 20000, .by_mean = true, .period = 30,
     .start_scene = start_throbs},
    {0},
};
