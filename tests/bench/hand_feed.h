/* What a game without a scene graph does to turn its sprites into quads. The peers share it. It composes trees, tests
 * each sprite against a view that scrolls, and rewrites only the quads that changed where it can. */
#ifndef TESTS_BENCH_HAND_FEED_H
#define TESTS_BENCH_HAND_FEED_H

#include "bench/workload.h"

typedef struct hand_feed {
    const bench_game *game;
    size_t quads;     /* to draw in this frame */
    uint32_t *listed; /* the sprite of each quad. NULL if that is the sprite of the same number */
    bool written;     /* the quads were written in an earlier frame */

    uint32_t *order;   /* of all sprites, if they get replaced */
    bool *replaced;    /* by sprite */
    s2d_vec2 *centres; /* in the world */
    s2d_vec2 *turns;   /* cosine and sine in the world, for trees */
    bench_arena arena;
} hand_feed;

hand_feed hand_feed_open(const bench_game *game);
/* After each step of the game: works out `quads` and `listed`. */
void hand_feed_select(hand_feed *feed);
/* Then writes four corners to a quad, `stride` bytes apart: top-left, top-right, bottom-right and bottom-left, in
 * window pixels with y down. The buffer must hold what the last call wrote. */
void hand_feed_write(hand_feed *feed, s2d_vec2 *first_corner, size_t stride);
void hand_feed_close(hand_feed *feed);

static inline size_t hand_feed_sprite(const hand_feed *feed, size_t quad) {
    return feed->listed ? feed->listed[quad] : quad;
}

typedef struct hand_feed_run {
    size_t texture, quads;
} hand_feed_run;

/* The quads from `first` on that share a texture. */
static inline hand_feed_run hand_feed_run_at(const hand_feed *feed, size_t first) {
    const uint8_t *textures = feed->game->sprites.textures;
    if (!textures)
        return (hand_feed_run){0, feed->quads - first};
    hand_feed_run run = {textures[hand_feed_sprite(feed, first)], 1};
    while (first + run.quads < feed->quads && textures[hand_feed_sprite(feed, first + run.quads)] == run.texture)
        run.quads++;
    return run;
}

#endif
