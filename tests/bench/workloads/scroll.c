/* A camera moves along a level of still sprites, which were created in random order. */
#include "bench/workload.h"

enum { VISIBLE = 2000, SPEED = 7 };

static size_t level_width(const bench_game *game) {
    return game->count * BENCH_WIDTH / VISIBLE;
}

static void start_scroll(bench_game *game) {
    bench_scatter(game, (float)level_width(game), BENCH_HEIGHT);
    game->sprites.scrolls = true;
}

/* To the end of the level and back. */
static void step_scroll(bench_game *game) {
    const size_t length = level_width(game) - BENCH_WIDTH, travelled = game->frame * SPEED % (2 * length);
    game->sprites.scroll.x = (float)(travelled < length ? travelled : 2 * length - travelled);
}

const bench_workload scroll_workloads[] = {
    {"scroll-10k", "the camera passes 10,000 still sprites, 2,000 in view", 10000, .start = start_scroll,
     .step = step_scroll},
    {"scroll-100k", "the same past 100,000", 100000, .start = start_scroll, .step = step_scroll},
    {"scroll-1m", "the same past 1,000,000", 1000000, .start = start_scroll, .step = step_scroll},
    {0},
};
