/* Siblings that are all in view. */
#include "bench/workload.h"

static void start_spin(bench_game *game) {
    bench_start_swarm(game);
    bench_tilt(game);
    game->sprites.turn = true;
}

static void step_spin(bench_game *game) {
    bench_step_swarm(game);
    bench_turn_all(game);
}

static void start_textures(bench_game *game) {
    bench_start_swarm(game);
    game->sprites.textures = BENCH_NEW(&game->arena, uint8_t, game->count);
    for (size_t i = 0; i < game->count; i++)
        game->sprites.textures[i] = (uint8_t)(i % BENCH_TEXTURES);
}

/* The list holds every sprite, and each step shuffles new ones to its front. */
static void start_picking(bench_game *game, size_t one_in) {
    bench_scatter(game, BENCH_WIDTH, BENCH_HEIGHT);
    game->sprites.changed = BENCH_NEW(&game->arena, uint32_t, game->count);
    for (uint32_t i = 0; i < game->count; i++)
        game->sprites.changed[i] = i;
    game->sprites.changed_count = game->count / one_in;
}

static void place_some_anew(bench_game *game) {
    uint32_t *list = game->sprites.changed;
    for (size_t i = 0; i < game->sprites.changed_count; i++) {
        const size_t other = i + rng_below(&game->random, game->count - i);
        const uint32_t sprite = list[other];
        list[other] = list[i];
        list[i] = sprite;
        game->sprites.positions[sprite].x = rng_float(&game->random, BENCH_SIDE, BENCH_WIDTH - BENCH_SIDE);
        game->sprites.positions[sprite].y = rng_float(&game->random, BENCH_SIDE, BENCH_HEIGHT - BENCH_SIDE);
    }
}

static void start_sparse(bench_game *game) {
    start_picking(game, 100);
    game->sprites.move = true;
}

static void start_churn(bench_game *game) {
    start_picking(game, 50);
    game->sprites.replace = true;
}

const bench_workload crowds_workloads[] = {
    {"swarm", "100,000 sprites move", 100000, .start = bench_start_swarm, .step = bench_step_swarm},
    {"spin", "100,000 sprites move and turn", 100000, .start = start_spin, .step = step_spin},
    {"sparse", "a new scattered 1% of 100,000 sprites move", 100000, .start = start_sparse, .step = place_some_anew},
    {"textures", "20,000 moving sprites alternate between 64 textures", 20000, .start = start_textures,
     .step = bench_step_swarm},
    {"churn", "1,000 of 50,000 siblings are destroyed and 1,000 created", 50000, .by_mean = true, .start = start_churn,
     .step = place_some_anew},
    {0},
};
