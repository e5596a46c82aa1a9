/* Crowds as games have them: larger sprites that fade, are animated, or are sorted. All are in view, and all move. */
#include "bench/workload.h"

/* Each of the horde flashes for so many ticks in every so many. */
enum { FLASH_TICKS = 4, HIT_TICKS = 100 };

static void start_fade(bench_game *game) {
    bench_start_swarm(game);
    game->sprites.on_sheet = true;
    game->sprites.opacities = BENCH_NEW(&game->arena, float, game->count);
    for (size_t i = 0; i < game->count; i++)
        game->sprites.opacities[i] = rng_float(&game->random, 0.25F, 1);
}

/* None fades out wholly, since a contestant could then skip it. */
static void step_fade(bench_game *game) {
    float *opacities = game->sprites.opacities;
    bench_step_swarm(game);
    for (size_t i = 0; i < game->count; i++)
        opacities[i] += opacities[i] > 0.25F ? -0.01F : 0.74F;
}

static void start_flipbook(bench_game *game) {
    bench_start_swarm(game);
    bench_animate(game);
}

static void start_horde(bench_game *game) {
    start_flipbook(game);
    const s2d_vec2 *velocities = game->state;
    game->sprites.y_sorted = true;
    game->sprites.flashes = BENCH_NEW(&game->arena, bool, game->count);
    game->sprites.flips = BENCH_NEW(&game->arena, bool, game->count);
    for (size_t i = 0; i < game->count; i++)
        game->sprites.flips[i] = velocities[i].x < 0;
}

/* Sprite i is hit at tick i, and every HIT_TICKS after it. */
static void step_horde(bench_game *game) {
    bench_step_swarm(game);
    for (size_t i = game->frame % HIT_TICKS; i < game->count; i += HIT_TICKS)
        game->sprites.flashes[i] = true;
    for (size_t i = (game->frame + HIT_TICKS - FLASH_TICKS) % HIT_TICKS; i < game->count; i += HIT_TICKS)
        game->sprites.flashes[i] = false;
}

const bench_workload game_crowds_workloads[] = {
    {"fade", "100,000 sprites move and change opacity", 100000, .by_mean = true, .start = start_fade,
     .step = step_fade},
    {"flipbook", "100,000 animated sprites move", 100000, .by_mean = true, .start = start_flipbook,
     .step = bench_step_swarm},
    {"horde", "20,000 animated sprites move, sorted by y; flip and flash are set, and 4% flash", 20000, .by_mean = true,
     .start = start_horde, .step = step_horde},
    {0},
};
