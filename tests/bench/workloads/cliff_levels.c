/* Large worlds of still sprites, in which a frame must cost no more than what is in view. */
#include "bench/workload.h"

#include <math.h>

enum { MOVERS = 200, SPAWNS = 100, LAYERS = 4, LAYER_VISIBLE = 100 };
enum { SPACING = 40, LARGEST = 4000, ZOOM_PERIOD = 120 };

typedef struct busy_level {
    s2d_node level, movers[MOVERS], spawns[SPAWNS];
    s2d_vec2 homes[MOVERS]; /* in the view */
    s2d_texture *texture;
} busy_level;

static s2d_node create_level(bench_game *game, s2d_scene *scene) {
    const s2d_node level = s2d_node_create(s2d_scene_root(scene));
    bench_strew(game, level, bench_create_texture(scene, 0), game->count,
                (s2d_vec2){bench_level_width(game), BENCH_HEIGHT});
    return level;
}

static s2d_vec2 pick_in_view(bench_game *game) {
    const float x = rng_float(&game->random, 0, BENCH_WIDTH);
    return (s2d_vec2){x, rng_float(&game->random, 0, BENCH_HEIGHT)};
}

static s2d_node spawn(bench_game *game, float scroll) {
    const busy_level *busy = game->state;
    const s2d_vec2 at = pick_in_view(game);
    return bench_create_sprite(busy->level, busy->texture, scroll + at.x, at.y);
}

static void start_busy(bench_game *game, s2d_scene *scene) {
    busy_level *busy = game->state = BENCH_NEW(&game->arena, busy_level, 1);
    for (size_t i = 1; i <= LAYERS; i++) {
        const s2d_node layer = s2d_node_create(s2d_scene_root(scene));
        const float ratio = (float)i / (LAYERS + 1), width = bench_level_width(game) * ratio + BENCH_WIDTH;
        bench_require_ok(s2d_node_set_parallax(layer, ratio, 1));
        bench_strew(game, layer, bench_create_texture(scene, i), (size_t)(width / BENCH_WIDTH * LAYER_VISIBLE),
                    (s2d_vec2){width, BENCH_HEIGHT});
    }
    busy->level = create_level(game, scene);
    busy->texture = bench_create_texture(scene, LAYERS + 1);
    for (size_t i = 0; i < MOVERS; i++) {
        busy->movers[i] = spawn(game, 0);
        busy->homes[i] = s2d_node_get_position(busy->movers[i]);
    }
    for (size_t i = 0; i < SPAWNS; i++)
        busy->spawns[i] = spawn(game, 0);
}

/* Movers and spawns are siblings of the still sprites. The oldest spawn makes way, so the scene keeps its size. */
static void step_busy(bench_game *game, s2d_scene *scene) {
    busy_level *busy = game->state;
    const float scroll = bench_travel(game->frame, bench_level_width(game) - BENCH_WIDTH);
    bench_require_ok(
        s2d_camera_set_position(s2d_scene_camera(scene), scroll + BENCH_WIDTH / 2.0F, BENCH_HEIGHT / 2.0F));
    for (size_t i = 0; i < MOVERS; i++)
        bench_require_ok(s2d_node_set_position(busy->movers[i], scroll + busy->homes[i].x, busy->homes[i].y));
    s2d_node_destroy(busy->spawns[game->frame % SPAWNS]);
    busy->spawns[game->frame % SPAWNS] = spawn(game, scroll);
    const s2d_node lifted = busy->spawns[rng_below(&game->random, SPAWNS)];
    bench_require_ok(s2d_node_set_z(lifted, s2d_node_get_z(lifted) < 0 ? 1 : -1));
}

static void start_split(bench_game *game, s2d_scene *scene) {
    create_level(game, scene);
    s2d_camera **cameras = BENCH_NEW(&game->arena, s2d_camera *, BENCH_CAMERAS);
    bench_split_screen(scene, cameras);
    game->state = (void *)cameras;
}

static void step_split(bench_game *game, s2d_scene *scene) {
    (void)scene;
    s2d_camera *const *cameras = (s2d_camera *const *)game->state;
    const float share = (bench_level_width(game) - BENCH_WIDTH) / BENCH_CAMERAS;
    for (size_t i = 0; i < BENCH_CAMERAS; i++) {
        const float scroll = share * (float)i + bench_travel(game->frame, share);
        bench_require_ok(s2d_camera_set_position(cameras[i], scroll + BENCH_WIDTH / 2.0F, BENCH_HEIGHT / 2.0F));
    }
}

static float world_side(const bench_game *game) {
    return sqrtf((float)game->count) * SPACING;
}

/* Sprites of twice the side are a quarter as many, so each size covers as much ground as any other. */
static void start_world(bench_game *game, s2d_scene *scene) {
    s2d_texture *texture = bench_create_texture(scene, 0);
    const s2d_node root = s2d_scene_root(scene);
    const float side = world_side(game);
    bench_require_ok(s2d_node_set_size(bench_create_sprite(root, texture, side / 2, side / 2), LARGEST, LARGEST));
    for (size_t i = 2; i < game->count; i++) {
        const float x = rng_float(&game->random, 0, side), y = rng_float(&game->random, 0, side);
        const float size = fminf(BENCH_SIDE / sqrtf(1 - rng_float(&game->random, 0, 1)), LARGEST);
        bench_require_ok(s2d_node_set_size(bench_create_sprite(root, texture, x, y), size, size));
    }
    bench_create_sprite(root, texture, side / 2, side / 2); /* where the zoom ends */
}

static void step_world(bench_game *game, s2d_scene *scene) {
    const float along = BENCH_WIDTH / 2.0F + bench_travel(game->frame, world_side(game) - BENCH_WIDTH);
    bench_require_ok(s2d_camera_set_position(s2d_scene_camera(scene), along, along));
}

static void step_zoom(bench_game *game, s2d_scene *scene) {
    const float side = world_side(game), farthest = BENCH_HEIGHT / side, nearest = (float)BENCH_HEIGHT / BENCH_SIDE;
    const float distance = fabsf((float)(game->frame % ZOOM_PERIOD) * 2 / ZOOM_PERIOD - 1);
    bench_require_ok(s2d_camera_set_position(s2d_scene_camera(scene), side / 2, side / 2));
    bench_require_ok(s2d_camera_set_zoom(s2d_scene_camera(scene), nearest * powf(farthest / nearest, distance)));
}

const bench_workload cliff_levels_workloads[] = {
    BENCH_100K_AND_1M("cliff-busy", "scroll with 200 movers, a spawn, a z change and four parallax layers",
                      .start_scene = start_busy, .step_scene = step_busy),
    BENCH_100K_AND_1M("cliff-split", "four cameras scroll along different parts of a level", .start_scene = start_split,
                      .step_scene = step_split),
    BENCH_100K_AND_1M("cliff-world", "the camera crosses a square world of sprites from 8 to 4,000 px",
                      .start_scene = start_world, .step_scene = step_world),
    BENCH_100K_AND_1M("cliff-zoom", "it zooms from all of that world to one sprite and back", .by_mean = true,
                      .unsteady = true, .period = ZOOM_PERIOD, .start_scene = start_world, .step_scene = step_zoom),
    {0},
};
