/* Clips, groups and the like that lie beyond the view, beside 500 sprites in it, and picks in a crowd. */
#include "bench/workload.h"

#include <math.h>

enum { IN_VIEW = 500, PERIOD = 120, SIDE = 40, PICKS = 100 };

typedef void (*decorator)(s2d_node node);

static void start(bench_game *game, s2d_scene *scene, decorator decorate) {
    s2d_texture *texture = bench_create_texture(scene, 0);
    bench_strew(game, s2d_scene_root(scene), texture, IN_VIEW, (s2d_vec2){BENCH_WIDTH, BENCH_HEIGHT});
    for (size_t i = 0; i < game->count; i++) {
        const s2d_node node = s2d_node_create(s2d_scene_root(scene));
        bench_require_ok(s2d_node_set_position(node, 4 * BENCH_WIDTH + (float)(i * SIDE),
                                               rng_float(&game->random, 0, BENCH_HEIGHT)));
        bench_create_sprite(node, texture, SIDE / 2.0F, SIDE / 2.0F);
        decorate(node);
    }
}

static void clip(s2d_node node) {
    bench_require_ok(s2d_node_set_clip_rect(node, &(s2d_rect){0, 0, SIDE, SIDE}));
}

static void scroll_slowly(s2d_node node) {
    bench_require_ok(s2d_node_set_parallax(node, 0.5F, 1));
}

static void repeat_upwards(s2d_node node) {
    bench_require_ok(s2d_node_set_repeat(node, 0, SIDE));
}

static void mask(s2d_node node) {
    bench_require_ok(s2d_node_set_clip_mask(node, s2d_shape_create_circle(node, SIDE), false));
}

static void start_clips(bench_game *game, s2d_scene *scene) {
    start(game, scene, clip);
}

static void start_parallax(bench_game *game, s2d_scene *scene) {
    start(game, scene, scroll_slowly);
}

static void start_repeats(bench_game *game, s2d_scene *scene) {
    start(game, scene, repeat_upwards);
}

static void start_masks(bench_game *game, s2d_scene *scene) {
    start(game, scene, mask);
}

static void close_in_view(s2d_node node) {
    clip(node);
    bench_require_ok(s2d_node_set_position(node, BENCH_WIDTH / 2.0F, s2d_node_get_position(node).y) &&
                     s2d_node_set_visible(node, false));
}

static void start_menus(bench_game *game, s2d_scene *scene) {
    start(game, scene, close_in_view);
}

static void start_lights(bench_game *game, s2d_scene *scene) {
    const s2d_node root = s2d_scene_root(scene);
    s2d_texture *texture = bench_create_texture(scene, 0);
    bench_strew(game, root, texture, IN_VIEW, (s2d_vec2){BENCH_WIDTH, BENCH_HEIGHT});
    const s2d_node lights = s2d_node_create(root);
    bench_strew(game, lights, texture, game->count, (s2d_vec2){(float)game->count * SIDE, BENCH_HEIGHT});
    const s2d_node darkness = bench_create_sprite(root, texture, BENCH_WIDTH / 2.0F, BENCH_HEIGHT / 2.0F);
    bench_require_ok(s2d_node_set_size(darkness, 2 * BENCH_WIDTH, BENCH_HEIGHT) &&
                     s2d_node_set_visible(lights, false) && s2d_node_set_clip_mask(darkness, lights, true));
}

static void step_pan(bench_game *game, s2d_scene *scene) {
    const float x = BENCH_WIDTH / 2.0F + (float)(game->frame % PERIOD);
    bench_require_ok(s2d_camera_set_position(s2d_scene_camera(scene), x, BENCH_HEIGHT / 2.0F));
}

static void step_zoom(bench_game *game, s2d_scene *scene) {
    bench_require_ok(s2d_camera_set_zoom(s2d_scene_camera(scene), 1 + (float)(game->frame % PERIOD) / PERIOD));
}

static void start_crowd(bench_game *game, s2d_scene *scene) {
    const s2d_node root = s2d_scene_root(scene);
    const float zoom = sqrtf(IN_VIEW / (float)game->count);
    const s2d_vec2 area = {BENCH_WIDTH / zoom, BENCH_HEIGHT / zoom};
    bench_strew(game, root, bench_create_texture(scene, 0), game->count, area);
    bench_require_ok(s2d_camera_set_position(s2d_scene_camera(scene), area.x / 2, area.y / 2) &&
                     s2d_camera_set_zoom(s2d_scene_camera(scene), zoom));
}

static void step_picks(bench_game *game, s2d_scene *scene) {
    for (size_t i = 0; i < PICKS; i++) {
        const float x = rng_float(&game->random, 0, BENCH_WIDTH);
        (void)s2d_scene_pick(scene, x, rng_float(&game->random, 0, BENCH_HEIGHT), NULL);
    }
}

const bench_workload cliff_spaces_workloads[] = {
    {"cliff-clips-1k", "the camera pans, with 1,000 clips beyond the view", 1000, .start_scene = start_clips,
     .step_scene = step_pan},
    {"cliff-clips-10k", "the same with 10,000", 10000, .start_scene = start_clips, .step_scene = step_pan},
    {"cliff-parallax-1k", "likewise with 1,000 parallax nodes", 1000, .start_scene = start_parallax,
     .step_scene = step_pan},
    {"cliff-parallax-10k", "the same with 10,000", 10000, .start_scene = start_parallax, .step_scene = step_pan},
    {"cliff-repeats-1k", "likewise with 1,000 nodes that repeat upwards", 1000, .start_scene = start_repeats,
     .step_scene = step_pan},
    {"cliff-repeats-10k", "the same with 10,000", 10000, .start_scene = start_repeats, .step_scene = step_pan},
    {"cliff-masks-1k", "it zooms, with 1,000 circle masks beyond the view", 1000, .start_scene = start_masks,
     .step_scene = step_zoom},
    {"cliff-masks-10k", "the same with 10,000", 10000, .start_scene = start_masks, .step_scene = step_zoom},
    {"cliff-menus-1k", "it pans, with 1,000 hidden clips in the view", 1000, .start_scene = start_menus,
     .step_scene = step_pan},
    {"cliff-menus-10k", "the same with 10,000", 10000, .start_scene = start_menus, .step_scene = step_pan},
    BENCH_10K_AND_100K("cliff-lights", "the camera pans along a level whose lights are one mask",
                       .start_scene = start_lights, .step_scene = step_pan),
    BENCH_10K_AND_100K("cliff-picks", "100 picks among sprites that are all in view", .start_scene = start_crowd,
                       .step_scene = step_picks),
    {0},
};
