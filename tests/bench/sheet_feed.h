/* What hand_feed.h is for plain sprites, for those on the sheet. The peers share it. It counts ticks, culls by x,
 * sorts, and writes each quad in one go. Only the sprites that are drawn are asked for their frame. */
#ifndef TESTS_BENCH_SHEET_FEED_H
#define TESTS_BENCH_SHEET_FEED_H

#include "bench/sheet.h"
#include "bench/workload.h"

typedef struct sheet_feed {
    const bench_game *game;
    size_t quads;     /* to draw in this frame */
    uint32_t *listed; /* the sprite of each quad. NULL if that is the sprite of the same number */
    uint64_t *sort_scratch;

    size_t tick;                         /* of the loop */
    uint8_t *first_ticks;                /* by sprite, if they are animated */
    s2d_vec2 uvs[2][2][SHEET_FRAMES][4]; /* by flash, flip, frame and corner */
    bench_arena arena;
} sheet_feed;

/* Where the first vertex's parts go, and the bytes from each to the next vertex's. */
typedef struct sheet_vertices {
    void *corners, *uvs, *colors;
    size_t corner_stride, uv_stride, color_stride;
} sheet_vertices;

/* `texel` is the size of one in the peer's UVs. */
sheet_feed sheet_feed_open(const bench_game *game, s2d_vec2 texel);
/* After each step of the game: moves the loop on, and works out `quads` and `listed`. */
void sheet_feed_select(sheet_feed *feed);
/* Then writes corners as hand_feed_write() does, UVs if the sprites are animated, and alpha if they fade. The peer
 * writes the rest once: `uvs[0][0][0]`, and white. */
void sheet_feed_write(const sheet_feed *feed, sheet_vertices vertices);
void sheet_feed_close(sheet_feed *feed);

#endif
