/* Filters on the camera and on subtrees, while something moves in every frame. */
#include "bench/workload.h"

static void start_moving(bench_game *game, s2d_scene *scene) {
    s2d_texture *texture = bench_create_texture(scene, 0);
    bench_strew(game, s2d_scene_root(scene), texture, game->count, (s2d_vec2){BENCH_WIDTH, BENCH_HEIGHT});
    const s2d_node mover = bench_create_sprite(s2d_scene_root(scene), texture, 100, 100);
    bench_require_ok(s2d_action_run(mover, s2d_forever(s2d_rotate_by(360, 1, S2D_EASE_LINEAR))).scene);
}

static void start_filtered(bench_game *game, s2d_scene *scene, s2d_filter_desc filter) {
    start_moving(game, scene);
    bench_require_ok(s2d_camera_add_filter(s2d_scene_camera(scene), filter));
}

static void start_narrow_blur(bench_game *game, s2d_scene *scene) {
    start_filtered(game, scene, s2d_filter_blur(4));
}

static void start_wide_blur(bench_game *game, s2d_scene *scene) {
    start_filtered(game, scene, s2d_filter_blur(64));
}

static void start_chain(bench_game *game, s2d_scene *scene) {
    start_filtered(game, scene, s2d_filter_bloom(12, 0.6F, 1));
    bench_require_ok(s2d_camera_add_filter(s2d_scene_camera(scene), s2d_filter_color_grade(1, 1.1F, 0.8F)) &&
                     s2d_camera_add_filter(s2d_scene_camera(scene), s2d_filter_vignette(0.5F)));
}

static void start_cards(bench_game *game, s2d_scene *scene) {
    enum { CARDS = 50 };
    s2d_texture *texture = bench_create_texture(scene, 0);
    for (int i = 0; i < CARDS; i++) {
        const int column = i % 10, row = i / 10;
        const s2d_node card = s2d_node_create(s2d_scene_root(scene));
        bench_strew(game, card, texture, game->count / CARDS, (s2d_vec2){80, 100});
        bench_require_ok(s2d_node_set_position(card, 30 + 124 * (float)column, 30 + 136 * (float)row) &&
                         s2d_node_add_filter(card, s2d_filter_drop_shadow(4, -4, 4, s2d_rgba(0, 0, 0, 160))));
    }
    const s2d_node mover = bench_create_sprite(s2d_scene_root(scene), texture, 100, 100);
    bench_require_ok(s2d_action_run(mover, s2d_forever(s2d_rotate_by(360, 1, S2D_EASE_LINEAR))).scene);
}

const bench_workload filters_workloads[] = {
    {"filter-blur-4", "a camera blurs 2,000 sprites by 4 pixels, and one turns", 2000,
     .start_scene = start_narrow_blur},
    {"filter-blur-64", "the same by 64 pixels", 2000, .start_scene = start_wide_blur},
    {"filter-chain", "the same with bloom, grading and a vignette", 2000, .start_scene = start_chain},
    {"filter-cards", "50 still subtrees of 20 sprites each have a drop shadow", 1000, .start_scene = start_cards},
    {0},
};
