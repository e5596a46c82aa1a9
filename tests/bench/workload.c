#include "bench/workload.h"

void bench_scatter(bench_game *game, float width, float height) {
    game->sprites.positions = BENCH_NEW(&game->arena, s2d_vec2, game->count);
    for (size_t i = 0; i < game->count; i++) {
        game->sprites.positions[i].x = rng_float(&game->random, BENCH_SIDE, width - BENCH_SIDE);
        game->sprites.positions[i].y = rng_float(&game->random, BENCH_SIDE, height - BENCH_SIDE);
    }
}

void bench_tilt(bench_game *game) {
    game->sprites.degrees = BENCH_NEW(&game->arena, float, game->count);
    for (size_t i = 0; i < game->count; i++)
        game->sprites.degrees[i] = rng_float(&game->random, 0, 360);
}

void bench_turn_all(bench_game *game) {
    float *degrees = game->sprites.degrees;
    for (size_t i = 0; i < game->count; i++)
        degrees[i] += degrees[i] < 357 ? 3.0F : -357.0F;
}

/* No turn or flip leaves it the same. Its alpha is even, so that filtering it gives the same colours whether or not a
 * contestant premultiplies. */
void bench_paint_texture(size_t index, s2d_color pixels[BENCH_SIDE * BENCH_SIDE]) {
    for (size_t y = 0; y < BENCH_SIDE; y++) {
        for (size_t x = 0; x < BENCH_SIDE; x++)
            pixels[y * BENCH_SIDE + x] =
                s2d_rgba((uint8_t)(30 + x * 30), (uint8_t)(30 + y * 30), (uint8_t)(200 + index * 37), 204);
    }
}

s2d_texture *bench_create_texture(s2d_scene *scene, size_t index) {
    s2d_color pixels[BENCH_SIDE * BENCH_SIDE];
    bench_paint_texture(index, pixels);
    s2d_texture *texture = s2d_texture_create(s2d_scene_assets(scene), BENCH_SIDE, BENCH_SIDE, pixels, NULL);
    bench_require(texture, s2d_last_error());
    return texture;
}
