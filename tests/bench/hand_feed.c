#include "bench/hand_feed.h"

#include <math.h>

static const float half_side = BENCH_SIDE / 2.0F;

hand_feed hand_feed_open(const bench_game *game) {
    const bench_sprites *sprites = &game->sprites;
    hand_feed feed = {.game = game, .quads = game->count, .centres = sprites->positions};
    if (sprites->parents) {
        feed.centres = BENCH_NEW(&feed.arena, s2d_vec2, game->count);
        feed.turns = BENCH_NEW(&feed.arena, s2d_vec2, game->count);
    }
    if (sprites->replace) {
        feed.listed = feed.order = BENCH_NEW(&feed.arena, uint32_t, game->count);
        feed.replaced = BENCH_NEW(&feed.arena, bool, game->count);
        for (uint32_t i = 0; i < game->count; i++)
            feed.order[i] = i;
    }
    if (sprites->scrolls)
        feed.listed = BENCH_NEW(&feed.arena, uint32_t, game->count);
    return feed;
}

void hand_feed_close(hand_feed *feed) {
    bench_arena_free(&feed->arena);
}

static inline s2d_vec2 turn_of(float degrees) {
    const float radians = degrees * 0.017453292F;
    return (s2d_vec2){cosf(radians), sinf(radians)};
}

static void compose_trees(hand_feed *feed) {
    const bench_sprites *sprites = &feed->game->sprites;
    for (size_t i = 0; i < feed->game->count; i++) {
        s2d_vec2 at = sprites->positions[i], turn = sprites->degrees ? turn_of(sprites->degrees[i]) : (s2d_vec2){1, 0};
        const uint32_t parent = sprites->parents[i];
        if (parent != BENCH_NO_PARENT) {
            const s2d_vec2 from = feed->centres[parent], by = feed->turns[parent];
            at = (s2d_vec2){from.x + by.x * at.x + by.y * at.y, from.y - by.y * at.x + by.x * at.y};
            turn = (s2d_vec2){by.x * turn.x - by.y * turn.y, by.y * turn.x + by.x * turn.y};
        }
        feed->centres[i] = at;
        feed->turns[i] = turn;
    }
}

static void move_replaced_to_top(hand_feed *feed) {
    const bench_sprites *sprites = &feed->game->sprites;
    for (size_t i = 0; i < sprites->changed_count; i++)
        feed->replaced[sprites->changed[i]] = true;
    size_t kept = 0;
    for (size_t i = 0; i < feed->game->count; i++) {
        const uint32_t sprite = feed->order[i];
        feed->order[kept] = sprite;
        kept += !feed->replaced[sprite];
    }
    for (size_t i = 0; i < sprites->changed_count; i++) {
        feed->order[kept++] = sprites->changed[i];
        feed->replaced[sprites->changed[i]] = false;
    }
}

static void cull(hand_feed *feed) {
    const bench_sprites *sprites = &feed->game->sprites;
    const float reach = sprites->degrees ? half_side * 1.4143F : half_side;
    const s2d_vec2 half_view = {BENCH_WIDTH / 2.0F, BENCH_HEIGHT / 2.0F};
    const s2d_vec2 middle = {sprites->scroll.x + half_view.x, sprites->scroll.y + half_view.y};
    const s2d_vec2 *centres = feed->centres;
    const uint32_t *order = feed->order;
    const size_t count = feed->game->count;
    uint32_t *next = feed->listed;
    for (size_t i = 0; i < count; i++) {
        const size_t sprite = order ? order[i] : i;
        if (fabsf(centres[sprite].x - middle.x) < half_view.x + reach &&
            fabsf(centres[sprite].y - middle.y) < half_view.y + reach)
            *next++ = (uint32_t)sprite;
    }
    feed->quads = (size_t)(next - feed->listed);
}

void hand_feed_select(hand_feed *feed) {
    const bench_sprites *sprites = &feed->game->sprites;
    if (sprites->parents)
        compose_trees(feed);
    if (sprites->replace)
        move_replaced_to_top(feed);
    if (sprites->scrolls)
        cull(feed);
}

/* Passed by value, so that the compiler knows that writing a corner changes none of it. */
typedef struct quad_writer {
    const s2d_vec2 *centres, *turns;
    const float *degrees;
    s2d_vec2 top_left; /* of the view, in the world */
    char *corners;
    size_t stride;
} quad_writer;

static inline void write_quad(quad_writer writer, size_t quad, size_t sprite) {
    const float x = writer.centres[sprite].x - writer.top_left.x, y = writer.top_left.y - writer.centres[sprite].y;
    s2d_vec2 diagonal = {half_side, half_side};
    if (writer.degrees) {
        const s2d_vec2 turn = writer.turns ? writer.turns[sprite] : turn_of(writer.degrees[sprite]);
        diagonal = (s2d_vec2){half_side * (turn.x - turn.y), half_side * (turn.x + turn.y)};
    }
    char *first = writer.corners + 4 * quad * writer.stride;
    *(s2d_vec2 *)first = (s2d_vec2){x - diagonal.x, y - diagonal.y};
    *(s2d_vec2 *)(first + writer.stride) = (s2d_vec2){x + diagonal.y, y - diagonal.x};
    *(s2d_vec2 *)(first + 2 * writer.stride) = (s2d_vec2){x + diagonal.x, y + diagonal.y};
    *(s2d_vec2 *)(first + 3 * writer.stride) = (s2d_vec2){x - diagonal.y, y + diagonal.x};
}

void hand_feed_write(hand_feed *feed, s2d_vec2 *first_corner, size_t stride) {
    const bench_sprites *sprites = &feed->game->sprites;
    const s2d_vec2 top_left = {sprites->scroll.x, sprites->scroll.y + BENCH_HEIGHT};
    const quad_writer writer = {feed->centres, feed->turns, sprites->degrees, top_left, (char *)first_corner, stride};
    const size_t quads = feed->quads;
    if (feed->listed) {
        for (size_t quad = 0; quad < quads; quad++)
            write_quad(writer, quad, feed->listed[quad]);
    } else if (feed->written && sprites->changed && !sprites->parents) {
        for (size_t i = 0; i < sprites->changed_count; i++)
            write_quad(writer, sprites->changed[i], sprites->changed[i]);
    } else if (!feed->written || sprites->move || sprites->turn) {
        for (size_t quad = 0; quad < quads; quad++)
            write_quad(writer, quad, quad);
    }
    feed->written = true;
}
