/* Enemies that are replaced in every frame: by spawning a prefab, and by cloning and starting the animation. */
#include "bench/workload.h"

typedef struct spawner {
    s2d_prefab *prefab;
    s2d_node model, crowd;
} spawner;

static void start(bench_game *game, s2d_scene *scene) {
    spawner *s = game->state = BENCH_NEW(&game->arena, spawner, 1);
    s->prefab = s2d_prefab_load(s2d_scene_assets(scene), BENCH_SOURCE_DIR "/../scene_files/version1/runner.scene.json");
    s->model = s2d_prefab_spawn(s->prefab, s2d_scene_root(scene));
    s->crowd = s2d_node_create(s2d_scene_root(scene));
    bench_require_ok(s->model.scene);
    bench_scatter(game, 20 * BENCH_WIDTH, 20 * BENCH_HEIGHT); /* so that few are drawn */
}

static void spawn(bench_game *game, s2d_scene *scene) {
    (void)scene;
    const spawner *s = game->state;
    s2d_node_destroy_children(s->crowd);
    for (const s2d_vec2 *at = game->sprites.positions; at < game->sprites.positions + game->count; at++)
        bench_require_ok(s2d_node_set_position(s2d_prefab_spawn(s->prefab, s->crowd), at->x, at->y));
}

static void clone(bench_game *game, s2d_scene *scene) {
    (void)scene;
    const spawner *s = game->state;
    s2d_animation *animation = s2d_sprite_get_animation(s->model);
    s2d_node_destroy_children(s->crowd);
    for (const s2d_vec2 *at = game->sprites.positions; at < game->sprites.positions + game->count; at++) {
        const s2d_node copy = s2d_node_clone(s->model, s->crowd);
        bench_require_ok(s2d_sprite_play(copy, animation) && s2d_node_set_position(copy, at->x, at->y));
    }
}

const bench_workload prefabs_workloads[] = {
    {"prefab-clones", "500 animated enemies of five nodes are replaced by clones", 500, .start_scene = start,
     .step_scene = clone},
    {"prefab-spawns", "the same, by instances of a prefab", 500, .start_scene = start, .step_scene = spawn},
    {0},
};
