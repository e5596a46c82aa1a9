#include "bench/sheet_feed.h"

#include "bench/y_sort.h"

#include <math.h>
#include <string.h>

enum { FRAME_TICKS = BENCH_TICKS_A_SECOND / SHEET_FPS, LOOP_TICKS = SHEET_FRAMES * FRAME_TICKS };
static const float half_side = SHEET_FRAME_SIDE / 2.0F;

static void find_uvs(s2d_vec2 uvs[4], int row, bool flipped, int frame, s2d_vec2 texel) {
    const float x = (float)(frame * SHEET_CELL + SHEET_BORDER), y = (float)(row * SHEET_CELL + SHEET_BORDER);
    const float left = (flipped ? x + SHEET_FRAME_SIDE : x) * texel.x, top = y * texel.y;
    const float right = (flipped ? x : x + SHEET_FRAME_SIDE) * texel.x, bottom = (y + SHEET_FRAME_SIDE) * texel.y;
    memcpy(uvs, (s2d_vec2[]){{left, top}, {right, top}, {right, bottom}, {left, bottom}}, 4 * sizeof *uvs);
}

sheet_feed sheet_feed_open(const bench_game *game, s2d_vec2 texel) {
    const bench_sprites *sprites = &game->sprites;
    bench_require(!(sprites->scrolls && sprites->y_sorted), "sprites may scroll or be sorted, but not both");
    sheet_feed feed = {.game = game, .quads = game->count};
    for (int row = 0; row < 2; row++) {
        for (int frame = 0; frame < SHEET_FRAMES; frame++) {
            find_uvs(feed.uvs[row][false][frame], row, false, frame, texel);
            find_uvs(feed.uvs[row][true][frame], row, true, frame, texel);
        }
    }
    if (sprites->scrolls || sprites->y_sorted)
        feed.listed = BENCH_NEW(&feed.arena, uint32_t, game->count);
    if (sprites->y_sorted)
        feed.sort_scratch = BENCH_NEW(&feed.arena, uint64_t, 2 * game->count);
    if (sprites->phases) {
        feed.first_ticks = BENCH_NEW(&feed.arena, uint8_t, game->count);
        for (size_t i = 0; i < game->count; i++)
            feed.first_ticks[i] = (uint8_t)(sprites->phases[i] * BENCH_TICKS_A_SECOND);
    }
    return feed;
}

void sheet_feed_close(sheet_feed *feed) {
    bench_arena_free(&feed->arena);
}

/* No branch, since sprites in random order would make it a guess. */
static void cull_by_x(sheet_feed *feed) {
    const s2d_vec2 *positions = feed->game->sprites.positions;
    const float middle = feed->game->sprites.scroll.x + BENCH_WIDTH / 2.0F, reach = BENCH_WIDTH / 2.0F + half_side;
    const size_t count = feed->game->count;
    uint32_t *listed = feed->listed;
    size_t quads = 0;
    for (size_t i = 0; i < count; i++) {
        listed[quads] = (uint32_t)i;
        quads += fabsf(positions[i].x - middle) < reach;
    }
    feed->quads = quads;
}

void sheet_feed_select(sheet_feed *feed) {
    const bench_sprites *sprites = &feed->game->sprites;
    feed->tick = (feed->tick + 1) % LOOP_TICKS;
    if (sprites->scrolls)
        cull_by_x(feed);
    if (sprites->y_sorted)
        bench_sort_by_y(sprites->positions, feed->quads, feed->sort_scratch, feed->listed);
}

static inline void write_four(void *first, size_t stride, size_t quad, const s2d_vec2 values[4]) {
    for (size_t i = 0; i < 4; i++)
        *(s2d_vec2 *)((char *)first + (4 * quad + i) * stride) = values[i];
}

void sheet_feed_write(const sheet_feed *feed, sheet_vertices vertices) {
    /* Copies, so that the compiler knows that writing a vertex changes none of them. */
    const bench_sprites sprites = feed->game->sprites;
    const uint32_t *listed = feed->listed;
    const uint8_t *first_ticks = feed->first_ticks;
    const size_t quads = feed->quads;
    uint8_t frames[LOOP_TICKS]; /* by first tick */
    for (size_t i = 0; i < LOOP_TICKS; i++)
        frames[i] = (uint8_t)((i + feed->tick) % LOOP_TICKS / FRAME_TICKS);

    for (size_t quad = 0; quad < quads; quad++) {
        const size_t i = listed ? listed[quad] : quad;
        const float x = sprites.positions[i].x - sprites.scroll.x;
        const float y = sprites.scroll.y + BENCH_HEIGHT - sprites.positions[i].y;
        const float left = x - half_side, right = x + half_side, top = y - half_side, bottom = y + half_side;
        write_four(vertices.corners, vertices.corner_stride, quad,
                   (s2d_vec2[]){{left, top}, {right, top}, {right, bottom}, {left, bottom}});
        if (first_ticks) {
            const size_t flash = sprites.flashes ? sprites.flashes[i] : 0, flip = sprites.flips ? sprites.flips[i] : 0;
            write_four(vertices.uvs, vertices.uv_stride, quad, feed->uvs[flash][flip][frames[first_ticks[i]]]);
        }
        if (sprites.opacities) {
            /* NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative */
            const uint8_t alpha = (uint8_t)(sprites.opacities[i] * 255 + 0.5F);
            for (size_t corner = 0; corner < 4; corner++)
                ((s2d_color *)((char *)vertices.colors + (4 * quad + corner) * vertices.color_stride))->a = alpha;
        }
    }
}
