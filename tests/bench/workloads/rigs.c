/* Jointed figures, in which every node turns. */
#include "bench/workload.h"

enum { LEVELS = 5, RIG_NODES = 50, BONE = 7, RIG_REACH = 48 };
static const size_t level_sizes[LEVELS] = {1, 3, 6, 16, 24};

/* Node n of a level hangs from this node of the level above, which spreads the children evenly. */
static size_t parent_in_level(size_t level, size_t n) {
    return n * level_sizes[level - 1] / level_sizes[level];
}

/* Writes one rig's parents in depth-first order. */
static void join_rig(uint32_t *parents, uint32_t first) {
    size_t made[LEVELS] = {1};
    uint32_t latest[LEVELS] = {first};
    parents[first] = BENCH_NO_PARENT;
    size_t level = 1;
    for (uint32_t node = first + 1; node < first + RIG_NODES; node++, level++) {
        while (level == LEVELS || made[level] == level_sizes[level] ||
               parent_in_level(level, made[level]) != made[level - 1] - 1) {
            level--;
            bench_require(level > 0, "the levels do not add up to a rig");
        }
        parents[node] = latest[level - 1];
        latest[level] = node;
        made[level]++;
    }
}

static void start_rigs(bench_game *game) {
    bench_sprites *sprites = &game->sprites;
    game->count -= game->count % RIG_NODES;
    sprites->positions = BENCH_NEW(&game->arena, s2d_vec2, game->count);
    sprites->parents = BENCH_NEW(&game->arena, uint32_t, game->count);
    for (uint32_t first = 0; first < game->count; first += RIG_NODES) {
        join_rig(sprites->parents, first);
        sprites->positions[first].x = rng_float(&game->random, RIG_REACH, BENCH_WIDTH - RIG_REACH);
        sprites->positions[first].y = rng_float(&game->random, RIG_REACH, BENCH_HEIGHT - RIG_REACH);
        for (size_t i = first + 1; i < first + RIG_NODES; i++) {
            sprites->positions[i].x = rng_float(&game->random, -BONE, BONE);
            sprites->positions[i].y = rng_float(&game->random, -BONE, BONE);
        }
    }
    bench_tilt(game);
    sprites->turn = true;
}

const bench_workload rigs_workloads[] = {
    {"rigs", "every node of 2,000 trees of 50 turns", 100000, .start = start_rigs, .step = bench_turn_all},
    {0},
};
