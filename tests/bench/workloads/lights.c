/* Lights over 2,000 still sprites, and a transition between two such scenes. */
#include "bench/workload.h"

#include <math.h>

enum { SPRITES = 2000, OCCLUDERS = 500 };

typedef struct light_show {
    s2d_node *lights;
    s2d_node crate;
} light_show;

static void strew(bench_game *game, s2d_scene *scene) {
    bench_strew(game, s2d_scene_root(scene), bench_create_texture(scene, 0), SPRITES,
                (s2d_vec2){BENCH_WIDTH, BENCH_HEIGHT});
}

static void move_lights(bench_game *game, s2d_scene *scene) {
    const light_show *show = game->state;
    const s2d_vec2 swing = {20 * cosf((float)game->frame / 20), 20 * sinf((float)game->frame / 20)};
    (void)scene;
    for (size_t i = 0; i < game->count; i++)
        s2d_node_set_position(show->lights[i], game->sprites.positions[i].x + swing.x,
                              game->sprites.positions[i].y + swing.y);
}

static void add_lights(bench_game *game, s2d_scene *scene, const s2d_light_desc *desc) {
    light_show *show = game->state = BENCH_NEW(&game->arena, light_show, 1);
    show->lights = BENCH_NEW(&game->arena, s2d_node, game->count);
    strew(game, scene);
    bench_scatter(game, BENCH_WIDTH, BENCH_HEIGHT);
    bench_require_ok(s2d_camera_set_ambient_light(s2d_scene_camera(scene), s2d_rgb(30, 30, 50)));
    for (size_t i = 0; i < game->count; i++) {
        show->lights[i] = s2d_light_create(s2d_scene_root(scene), desc);
        bench_require_ok(show->lights[i].scene);
    }
    move_lights(game, scene);
}

static void start_lights(bench_game *game, s2d_scene *scene) {
    add_lights(game, scene, &(s2d_light_desc){.radius = 60});
}

static void start_shadows(bench_game *game, s2d_scene *scene) {
    add_lights(game, scene, &(s2d_light_desc){.radius = 250, .shadows = true});
    light_show *show = game->state;
    for (int i = 0; i < OCCLUDERS; i++) {
        const float x = rng_float(&game->random, 0, BENCH_WIDTH);
        show->crate = s2d_occluder_create(s2d_scene_root(scene), (const s2d_vec2[]){{0, 0}, {8, 0}, {8, 8}, {0, 8}}, 4);
        bench_require_ok(s2d_node_set_position(show->crate, x, rng_float(&game->random, 0, BENCH_HEIGHT)));
    }
}

static void move_crate(bench_game *game, s2d_scene *scene) {
    (void)scene;
    s2d_node_set_position(((const light_show *)game->state)->crate, bench_travel(game->frame, BENCH_WIDTH), 360);
}

static void start_transition(bench_game *game, s2d_scene *scene) {
    s2d_scene *old = s2d_scene_create(&(s2d_scene_desc){.assets = s2d_scene_assets(scene)});
    strew(game, scene);
    strew(game, old);
    bench_require_ok(
        s2d_scene_start_transition(scene, old, &(s2d_transition_desc){.seconds = 1e6F, .destroy_old = true}));
}

const bench_workload lights_workloads[] = {
    {"lights", "256 lights move over 2,000 sprites", 256, .start_scene = start_lights, .step_scene = move_lights},
    {"light-shadows", "16 lights move among 2,000 edges that cast shadows", 16, .start_scene = start_shadows,
     .step_scene = move_lights},
    {"light-shadows-still", "the same, and nothing moves", 16, .start_scene = start_shadows},
    {"light-shadows-crate", "the same, and one occluder moves", 16, .start_scene = start_shadows,
     .step_scene = move_crate},
    {"transition", "one scene of 2,000 sprites fades into another", 2 * (size_t)SPRITES,
     .start_scene = start_transition},
    {0},
};
