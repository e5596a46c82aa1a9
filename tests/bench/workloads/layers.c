/* A top-down crowd, in draw layers and among sorted tiles. */
#include "bench/workload.h"

enum { PARTS = 3, COLUMNS = BENCH_WIDTH / BENCH_SIDE, ROWS = BENCH_HEIGHT / BENCH_SIDE };

static void start_units(bench_game *game, s2d_scene *scene, size_t parts) {
    s2d_texture *texture = bench_create_texture(scene, 0);
    bench_start_swarm(game);
    s2d_node *units = bench_create_sprites(game, s2d_scene_root(scene), texture);
    for (size_t i = 0; i < game->count && parts == PARTS; i++)
        bench_require_ok(s2d_node_set_draw_layer(bench_create_sprite(units[i], texture, 4, 0), -1) &&
                         s2d_node_set_draw_layer(bench_create_sprite(units[i], texture, 4, 12), 1));
    bench_require_ok(s2d_node_set_y_sort(s2d_scene_root(scene), true));
}

static void start_layers(bench_game *game, s2d_scene *scene) {
    start_units(game, scene, PARTS);
}

static void start_walls(bench_game *game, s2d_scene *scene) {
    start_units(game, scene, 1);
    s2d_tileset *tileset = s2d_tileset_create(s2d_scene_assets(scene));
    const s2d_tile wall = s2d_tileset_add_frame(tileset, s2d_texture_get_frame(bench_create_texture(scene, 1)), NULL);
    const s2d_node walls =
        s2d_tile_layer_create(s2d_scene_root(scene), tileset, &(s2d_tile_grid){.columns = COLUMNS, .rows = ROWS});
    bench_require_ok(s2d_tile_layer_fill(walls, (s2d_cell_rect){0, 0, COLUMNS, ROWS}, wall) &&
                     s2d_tile_layer_set_sorted(walls, true));
}

static void step_units(bench_game *game, s2d_scene *scene) {
    bench_step_swarm(game);
    s2d_node unit = s2d_node_get_first_child(s2d_scene_root(scene));
    for (size_t i = 0; i < game->count; i++, unit = s2d_node_get_next_sibling(unit))
        s2d_node_set_position(unit, game->sprites.positions[i].x, game->sprites.positions[i].y);
}

const bench_workload layers_workloads[] = {
    {"layers", "5,000 units move, sorted by y, each with a shadow and a bar in other draw layers", 5000,
     .start_scene = start_layers, .step_scene = step_units},
    {"sorted-tiles", "5,000 sprites move, sorted by y among 14,400 tiles", 5000, .start_scene = start_walls,
     .step_scene = step_units},
    {0},
};
