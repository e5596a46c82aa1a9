#include "bench/workload.h"

#include "bench/sheet.h"

enum { VISIBLE = 2000, SPEED = 7 };

void bench_scatter(bench_game *game, float width, float height) {
    game->sprites.positions = BENCH_NEW(&game->arena, s2d_vec2, game->count);
    for (size_t i = 0; i < game->count; i++) {
        game->sprites.positions[i].x = rng_float(&game->random, BENCH_SIDE, width - BENCH_SIDE);
        game->sprites.positions[i].y = rng_float(&game->random, BENCH_SIDE, height - BENCH_SIDE);
    }
}

void bench_start_swarm(bench_game *game) {
    bench_scatter(game, BENCH_WIDTH, BENCH_HEIGHT);
    s2d_vec2 *velocities = game->state = BENCH_NEW(&game->arena, s2d_vec2, game->count);
    for (size_t i = 0; i < game->count; i++) {
        velocities[i].x = rng_float(&game->random, -2, 2);
        velocities[i].y = rng_float(&game->random, -2, 2);
    }
    game->sprites.move = true;
}

/* Leaves by one side and comes back by the other, always wholly in view. No branch, so that it vectorises. */
static inline float wrap(float at, float side) {
    const float span = side - 2 * BENCH_SIDE;
    return at + (at < BENCH_SIDE ? span : 0) - (at > BENCH_SIDE + span ? span : 0);
}

void bench_step_swarm(bench_game *game) {
    s2d_vec2 *restrict positions = game->sprites.positions;
    const s2d_vec2 *restrict velocities = game->state;
    for (size_t i = 0; i < game->count; i++) {
        positions[i].x = wrap(positions[i].x + velocities[i].x, BENCH_WIDTH);
        positions[i].y = wrap(positions[i].y + velocities[i].y, BENCH_HEIGHT);
    }
}

float bench_level_width(const bench_game *game) {
    return (float)game->count * BENCH_WIDTH / VISIBLE;
}

float bench_travel(size_t frames, float length) {
    const size_t end = (size_t)length, travelled = frames * SPEED % (2 * end);
    return (float)(travelled < end ? travelled : 2 * end - travelled);
}

/* No phase is close to a whole tick, where rounding would decide which frame a contestant shows. */
void bench_animate(bench_game *game) {
    game->sprites.on_sheet = true;
    game->sprites.phases = BENCH_NEW(&game->arena, float, game->count);
    for (size_t i = 0; i < game->count; i++) {
        const size_t tick = rng_below(&game->random, SHEET_FRAMES * BENCH_TICKS_A_SECOND / SHEET_FPS);
        game->sprites.phases[i] = ((float)tick + rng_float(&game->random, 0.05F, 0.95F)) * BENCH_SECONDS;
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

s2d_node bench_create_sprite(s2d_node parent, s2d_texture *texture, float x, float y) {
    const s2d_node node = s2d_sprite_from_texture(parent, texture);
    bench_require_ok(s2d_node_set_position(node, x, y));
    return node;
}

s2d_node *bench_create_sprites(bench_game *game, s2d_node parent, s2d_texture *texture) {
    s2d_node *nodes = BENCH_NEW(&game->arena, s2d_node, game->count);
    for (size_t i = 0; i < game->count; i++)
        nodes[i] = bench_create_sprite(parent, texture, game->sprites.positions[i].x, game->sprites.positions[i].y);
    return nodes;
}

void bench_strew(bench_game *game, s2d_node parent, s2d_texture *texture, size_t count, s2d_vec2 area) {
    for (size_t i = 0; i < count; i++) {
        const float x = rng_float(&game->random, 0, area.x);
        bench_create_sprite(parent, texture, x, rng_float(&game->random, 0, area.y));
    }
}

void bench_split_screen(s2d_scene *scene, s2d_camera *cameras[BENCH_CAMERAS]) {
    bench_require_ok(s2d_camera_set_enabled(s2d_scene_camera(scene), false));
    for (size_t i = 0; i < BENCH_CAMERAS; i++) {
        const s2d_rect quarter = {i % 2 ? 0.5F : 0, i / 2 ? 0.5F : 0, 0.5F, 0.5F};
        cameras[i] = s2d_camera_create(
            scene, &(s2d_camera_desc){.width = BENCH_WIDTH, .height = BENCH_HEIGHT, .viewport = quarter});
        bench_require_ok(cameras[i]);
    }
}
