/* A level with some of everything. It is built a view's width at a time, so both sizes begin with the same stretch. */
#include "bench/sheet.h"
#include "bench/workload.h"

enum { STILL = 1800, ANIMATED = 180, OF_EACH_KIND = 2, STRETCH = 4, LEVEL = 556 };
enum { PER_VIEW = STILL + ANIMATED + 5 * OF_EACH_KIND };

static s2d_node place(bench_game *game, s2d_node node, float left) {
    const float x = left + rng_float(&game->random, 0, BENCH_WIDTH);
    bench_require_ok(s2d_node_set_position(node, x, rng_float(&game->random, 0, BENCH_HEIGHT)));
    return node;
}

static void add_one_of_each_kind(bench_game *game, s2d_node root, s2d_texture *texture, float left) {
    const s2d_emitter_desc smoke = {
        .max_particles = 30, .lifespan = {1, 0.3F}, .direction = {0, 30}, .speed = {60, 20}};
    place(game, s2d_emitter_create(root, &smoke), left);
    place(game, s2d_label_create(root, "Old Mill", NULL), left);
    const s2d_node shape = place(game, s2d_shape_create_circle(root, 12), left);
    bench_require_ok(s2d_node_pin_to_node(bench_create_sprite(root, texture, 0, 0), shape, NULL));
    const s2d_node window = place(game, s2d_node_create(root), left);
    bench_create_sprite(window, texture, 0, 0);
    bench_require_ok(s2d_node_set_clip_rect(window, &(s2d_rect){0, 0, BENCH_SIDE, BENCH_SIDE}));
}

static void start(bench_game *game, s2d_scene *scene) {
    const s2d_node root = s2d_scene_root(scene);
    s2d_texture *texture = bench_create_texture(scene, 0);
    s2d_animation *loop = sheet_create_animation(scene);
    for (size_t view = 0; view * PER_VIEW < game->count; view++) {
        const float left = (float)view * BENCH_WIDTH;
        for (size_t i = 0; i < STILL; i++)
            place(game, bench_create_sprite(root, texture, 0, 0), left);
        for (size_t i = 0; i < ANIMATED; i++) {
            const s2d_node sprite = place(game, s2d_sprite_create(root, s2d_animation_get_frame(loop, 0)), left);
            bench_require_ok(s2d_sprite_play_from(sprite, loop, rng_float(&game->random, 0, 1)));
        }
        for (size_t i = 0; i < OF_EACH_KIND; i++)
            add_one_of_each_kind(game, root, texture, left);
    }
}

static void step(bench_game *game, s2d_scene *scene) {
    const float x = BENCH_WIDTH / 2.0F + bench_travel(game->frame, (STRETCH - 1) * BENCH_WIDTH);
    bench_require_ok(s2d_camera_set_position(s2d_scene_camera(scene), x, BENCH_HEIGHT / 2.0F));
}

const bench_workload cliff_whole_level_workloads[] = {
    {"cliff-stretch",
     "the camera scrolls over four views of sprites, animations, emitters, labels, clips, shapes and pins",
     (size_t)STRETCH *PER_VIEW, .by_mean = true, .start_scene = start, .step_scene = step},
    {"cliff-level", "the same, with the rest of a level of 1,100,000 things beyond", (size_t)LEVEL *PER_VIEW,
     .by_mean = true, .start_scene = start, .step_scene = step},
    {0},
};
