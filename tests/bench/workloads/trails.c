/* Trails behind a swarm, and shapes with gradients and holes. */
#include "bench/workload.h"

static void start_trails(bench_game *game, s2d_scene *scene) {
    bench_start_swarm(game);
    for (size_t i = 0; i < game->count; i++)
        bench_require_ok(s2d_trail_create(s2d_scene_root(scene), &(s2d_trail_desc){.width = 3}).scene);
}

static void start_gradients(bench_game *game, s2d_scene *scene) {
    const s2d_vec2 outline[] = {{-8, -8}, {8, -8}, {8, 8}, {-8, 8}}, hole[] = {{-4, 0}, {0, -4}, {4, 0}, {0, 4}};
    const s2d_gradient_stop stops[] = {{0, {255, 200, 0, 255}}, {1, {255, 0, 90, 255}}};
    const s2d_node model = s2d_shape_create_polygon(s2d_scene_root(scene), outline, 4);
    bench_start_swarm(game);
    bench_require_ok(s2d_shape_set_holes(model, &(s2d_hole){hole, 4}, 1) &&
                     s2d_shape_set_fill_gradient(model, &(s2d_gradient){stops, 2, .type = S2D_GRADIENT_RADIAL}));
    for (size_t i = 1; i < game->count; i++)
        bench_require_ok(s2d_node_clone(model, s2d_scene_root(scene)).scene);
}

static void move_all(bench_game *game, s2d_scene *scene) {
    bench_step_swarm(game);
    const s2d_vec2 *at = game->sprites.positions;
    for (s2d_node node = s2d_node_get_first_child(s2d_scene_root(scene)); node.scene; at++) {
        s2d_node_set_position(node, at->x, at->y);
        node = s2d_node_get_next_sibling(node);
    }
}

const bench_workload trails_workloads[] = {
    {"trails", "200 trails of half a second move", 200, .start_scene = start_trails, .step_scene = move_all},
    {"gradients", "1,000 polygons move, each with a hole and a radial gradient", 1000, .start_scene = start_gradients,
     .step_scene = move_all},
    {0},
};
