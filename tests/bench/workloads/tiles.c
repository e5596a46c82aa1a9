/* Large tile layers, scrolled over and edited. */
#include "bench/workload.h"

#include <math.h>

enum { SMALL_SIDE = 256, LARGE_SIDE = 4096, TRIP = SMALL_SIDE * BENCH_SIDE - BENCH_WIDTH };

static void start_tiles(bench_game *game, s2d_scene *scene) {
    s2d_tileset *tileset = s2d_tileset_create(s2d_scene_assets(scene));
    for (size_t i = 0; i < BENCH_TEXTURES; i++)
        s2d_tileset_add_frame(tileset, s2d_texture_get_frame(bench_create_texture(scene, i)), NULL);
    int side = SMALL_SIDE;
    while ((size_t)side * (size_t)side < game->count)
        side *= 2;
    const s2d_node layer =
        s2d_tile_layer_create(s2d_scene_root(scene), tileset, &(s2d_tile_grid){.columns = side, .rows = side});
    s2d_tile *tiles = BENCH_NEW(&game->arena, s2d_tile, (size_t)side);
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++)
            tiles[column] = (s2d_tile)rng_int(&game->random, 1, BENCH_TEXTURES);
        bench_require(s2d_tile_layer_set_tiles(layer, (s2d_cell_rect){0, row, side, 1}, tiles), s2d_last_error());
    }
}

/* Along the diagonal, there and back. */
static void step_tiles(bench_game *game, s2d_scene *scene) {
    const float distance = bench_travel(game->frame, TRIP);
    s2d_camera_set_position(s2d_scene_camera(scene), BENCH_WIDTH / 2.0F + distance, BENCH_HEIGHT / 2.0F + distance);
}

typedef struct whole_map {
    s2d_node layer;
    int side;
} whole_map;

/* Its lower tenth is empty, and one tile is animated. */
static void start_whole_map(bench_game *game, s2d_scene *scene) {
    s2d_tileset *tileset = s2d_tileset_create(s2d_scene_assets(scene));
    for (size_t i = 0; i < 2; i++)
        s2d_tileset_add_frame(tileset, s2d_texture_get_frame(bench_create_texture(scene, i)), NULL);
    const s2d_tile water = s2d_tileset_add_animation(tileset, (s2d_tile_step[]){{1, 0.01F}, {2, 0.02F}}, 2);
    whole_map *map = game->state = BENCH_NEW(&game->arena, whole_map, 1);
    const int side = map->side = (int)sqrt((double)game->count);
    const float scale = (float)BENCH_HEIGHT / BENCH_SIDE / (float)side;
    map->layer = s2d_tile_layer_create(s2d_scene_root(scene), tileset, &(s2d_tile_grid){.columns = side, .rows = side});
    bench_require_ok(s2d_tile_layer_fill(map->layer, (s2d_cell_rect){0, 0, side, side}, 1) &&
                     s2d_tile_layer_fill(map->layer, (s2d_cell_rect){0, side - side / 10, side, side / 10}, 0) &&
                     s2d_tile_layer_set_tile(map->layer, 0, 0, water) && s2d_node_set_scale(map->layer, scale, scale));
}

static void set_one_tile(bench_game *game, s2d_scene *scene) {
    const whole_map *map = game->state;
    const int column = rng_int(&game->random, 1, map->side - 1), row = rng_int(&game->random, 0, map->side - 1);
    bench_require_ok(s2d_tile_layer_set_tile(map->layer, column, row, (s2d_tile)(game->frame % 3)));
    s2d_scene_pick(scene, rng_float(&game->random, 0, BENCH_HEIGHT), rng_float(&game->random, 0, BENCH_HEIGHT), NULL);
}

const bench_workload tiles_workloads[] = {
    {"tiles-256", "the camera crosses a layer of 256 x 256 tiles, 14,400 in view", SMALL_SIDE *SMALL_SIDE,
     .by_mean = true, .start_scene = start_tiles, .step_scene = step_tiles},
    {"tiles-4096", "the same over 4096 x 4096", LARGE_SIDE *LARGE_SIDE, .by_mean = true, .start_scene = start_tiles,
     .step_scene = step_tiles},
    BENCH_100K_AND_1M("cliff-tile", "a whole map is in view, with one tile animated, one set and one picked",
                      .start_scene = start_whole_map, .step_scene = set_one_tile),
    {0},
};
