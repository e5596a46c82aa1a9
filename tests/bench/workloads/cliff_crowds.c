/* Crowds that are all in view, changed in the ways that a retained design handles worst. */
#include "bench/workload.h"

enum { FRAMES = 8, SWAY = 8 };

typedef struct crowd {
    bench_game walk; /* a swarm's positions and velocities */
    s2d_node parent, *nodes;
    s2d_frame *frames[FRAMES];
    float total; /* of what the getters return */
} crowd;

static void start_crowd(bench_game *game, s2d_scene *scene) {
    crowd *c = BENCH_NEW(&game->arena, crowd, 1);
    bench_start_swarm(game);
    c->walk = *game;
    game->state = c;
    for (size_t i = 0; i < FRAMES; i++)
        c->frames[i] = s2d_texture_get_frame(bench_create_texture(scene, i));
    c->parent = s2d_node_create(s2d_scene_root(scene));
    c->nodes = bench_create_sprites(game, c->parent, s2d_frame_get_texture(c->frames[0]));
}

static void step_walkers(bench_game *game, s2d_scene *scene) {
    (void)scene;
    crowd *c = game->state;
    const s2d_vec2 *positions = game->sprites.positions;
    bench_step_swarm(&c->walk);
    for (size_t i = 0; i < game->count; i++)
        bench_require_ok(s2d_node_set_position(c->nodes[i], positions[i].x, positions[i].y));
}

static void start_sorted(bench_game *game, s2d_scene *scene) {
    start_crowd(game, scene);
    const crowd *c = game->state;
    bench_require_ok(s2d_node_set_y_sort(c->parent, true));
}

static void start_watched(bench_game *game, s2d_scene *scene) {
    s2d_camera *cameras[BENCH_CAMERAS];
    start_crowd(game, scene);
    bench_split_screen(scene, cameras);
}

static void step_frames(bench_game *game, s2d_scene *scene) {
    (void)scene;
    const crowd *c = game->state;
    for (size_t i = 0; i < game->count; i++)
        bench_require_ok(s2d_sprite_set_frame(c->nodes[i], c->frames[(i + game->frame) % FRAMES]));
}

static void step_colors(bench_game *game, s2d_scene *scene) {
    (void)scene;
    const crowd *c = game->state;
    for (size_t i = 0; i < game->count; i++)
        bench_require_ok(s2d_node_set_color(c->nodes[i], s2d_rgba(255, (uint8_t)(i + game->frame), 255, 255)));
}

static void step_blink(bench_game *game, s2d_scene *scene) {
    (void)scene;
    const crowd *c = game->state;
    for (size_t i = 0; i < game->count; i++)
        bench_require_ok(s2d_node_set_visible(c->nodes[i], (i + game->frame) % 2));
}

static void step_parent(bench_game *game, s2d_scene *scene) {
    (void)scene;
    const crowd *c = game->state;
    bench_require_ok(s2d_node_set_position(c->parent, (float)(game->frame % SWAY), 0));
}

/* The parent moves as well, so that the first getter finds every sprite out of date. */
static void step_getters(bench_game *game, s2d_scene *scene) {
    crowd *c = game->state;
    const s2d_vec2 *positions = game->sprites.positions;
    step_parent(game, scene);
    bench_step_swarm(&c->walk);
    for (size_t i = 0; i < game->count; i++) {
        bench_require_ok(s2d_node_set_position(c->nodes[i], positions[i].x, positions[i].y));
        c->total += s2d_node_get_world_transform(c->nodes[i]).tx;
    }
}

const bench_workload cliff_crowds_workloads[] = {
    {"cliff-ysort-2k", "2,000 sprites move, sorted by y", 2000, .start_scene = start_sorted,
     .step_scene = step_walkers},
    {"cliff-ysort-20k", "the same with 20,000", 20000, .start_scene = start_sorted, .step_scene = step_walkers},
    {"cliff-blink-1k", "1,000 sprites each show or hide", 1000, .start_scene = start_crowd, .step_scene = step_blink},
    {"cliff-blink-10k", "the same with 10,000", 10000, .start_scene = start_crowd, .step_scene = step_blink},
    BENCH_10K_AND_100K("cliff-frames", "every sprite changes frame", .start_scene = start_crowd,
                       .step_scene = step_frames),
    BENCH_10K_AND_100K("cliff-colors", "every sprite changes colour", .start_scene = start_crowd,
                       .step_scene = step_colors),
    BENCH_10K_AND_100K("cliff-parent", "the sprites' plain parent moves", .start_scene = start_crowd,
                       .step_scene = step_parent),
    BENCH_10K_AND_100K("cliff-getters", "every sprite moves and is asked for its world transform",
                       .start_scene = start_crowd, .step_scene = step_getters),
    BENCH_10K_AND_100K("cliff-cameras", "four cameras watch one swarm", .start_scene = start_watched,
                       .step_scene = step_walkers),
    {0},
};
