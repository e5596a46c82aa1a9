/* What happens once to a level like scroll's. Every timed frame has a new scene, so growing its storage is paid for. */
#include "bench/workload.h"

/* A level is played this long before it is destroyed, so that there is a spatial index to take its sprites out of. */
enum { PLAYED_FRAMES = 120, LIVES_IN_A_TURN = 3 };

typedef struct life {
    s2d_texture *texture;
    s2d_node level, *nodes;
} life;

static void start_empty(bench_game *game, s2d_scene *scene) {
    if (!game->state) {
        life *first = game->state = BENCH_NEW(&game->arena, life, 1);
        first->nodes = BENCH_NEW(&game->arena, s2d_node, game->count);
        bench_scatter(game, bench_level_width(game), BENCH_HEIGHT);
    }
    life *l = game->state;
    l->texture = bench_create_texture(scene, 0);
    l->level = s2d_node_create(s2d_scene_root(scene));
    /* One sprite outlives the level, since a blank picture fails the check. */
    bench_create_sprite(s2d_scene_root(scene), l->texture, BENCH_WIDTH / 2.0F, BENCH_HEIGHT / 2.0F);
}

static void build(bench_game *game, s2d_scene *scene) {
    (void)scene;
    const life *l = game->state;
    const s2d_vec2 *positions = game->sprites.positions;
    for (size_t i = 0; i < game->count; i++)
        l->nodes[i] = bench_create_sprite(l->level, l->texture, positions[i].x, positions[i].y);
}

static void start_built(bench_game *game, s2d_scene *scene) {
    start_empty(game, scene);
    build(game, scene);
}

/* Scrolls on. True in the level's last frame. */
static bool play_level(const bench_game *game, s2d_scene *scene) {
    const float x = BENCH_WIDTH / 2.0F + bench_travel(game->frame, BENCH_WIDTH / 4.0F);
    bench_require_ok(s2d_camera_set_position(s2d_scene_camera(scene), x, BENCH_HEIGHT / 2.0F));
    return game->frame + 1 == game->lifetime;
}

static void destroy_level(bench_game *game, s2d_scene *scene) {
    const life *l = game->state;
    if (play_level(game, scene))
        s2d_node_destroy(l->level);
}

static void destroy_each(bench_game *game, s2d_scene *scene) {
    const life *l = game->state;
    if (!play_level(game, scene))
        return;
    for (size_t i = 0; i < game->count; i++)
        s2d_node_destroy(l->nodes[i]);
}

const bench_workload cliff_lives_workloads[] = {
    BENCH_100K_AND_1M("cliff-build", "a level is built, and its first frame drawn", .period = LIVES_IN_A_TURN,
                      .lifetime = 1, .start_scene = start_empty, .step_scene = build),
    BENCH_100K_AND_1M("cliff-first", "that first frame alone", .period = LIVES_IN_A_TURN, .lifetime = 1,
                      .start_scene = start_built),
    BENCH_100K_AND_1M("cliff-destroy", "a level's parent is destroyed, and the next frame drawn",
                      .period = LIVES_IN_A_TURN, .lifetime = PLAYED_FRAMES + 1, .start_scene = start_built,
                      .step_scene = destroy_level),
    BENCH_100K_AND_1M("cliff-each", "its sprites are destroyed one by one instead", .period = LIVES_IN_A_TURN,
                      .lifetime = PLAYED_FRAMES + 1, .start_scene = start_built, .step_scene = destroy_each),
    {0},
};
