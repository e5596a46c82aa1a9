/* A camera moves along a level of still sprites, which were created in random order. */
#include "bench/workload.h"

static void start_scroll(bench_game *game) {
    bench_scatter(game, bench_level_width(game), BENCH_HEIGHT);
    game->sprites.scrolls = true;
}

static void start_living(bench_game *game) {
    start_scroll(game);
    bench_animate(game);
}

static void step_scroll(bench_game *game) {
    game->sprites.scroll.x = bench_travel(game->frame, bench_level_width(game) - BENCH_WIDTH);
}

const bench_workload scroll_workloads[] = {
    {"scroll-10k", "the camera passes 10,000 still sprites, 2,000 in view", 10000, .start = start_scroll,
     .step = step_scroll},
    {"scroll-100k", "the same past 100,000", 100000, .start = start_scroll, .step = step_scroll},
    {"scroll-1m", "the same past 1,000,000", 1000000, .start = start_scroll, .step = step_scroll},
    {"living-10k", "the camera passes 10,000 animated sprites, 2,000 in view", 10000, .by_mean = true,
     .start = start_living, .step = step_scroll},
    {"living-200k", "the same past 200,000", 200000, .by_mean = true, .start = start_living, .step = step_scroll},
    {0},
};
