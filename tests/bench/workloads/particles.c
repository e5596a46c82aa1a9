/* One emitter, full and all in view. Each particle has a life of its own, and changes size and colour through it. */
#include "bench/workload.h"

static s2d_emitter_desc drifting(const bench_game *game, s2d_scene *scene) {
    return (s2d_emitter_desc){.frame = s2d_texture_get_frame(bench_create_texture(scene, 0)),
                              .seed = 1,
                              .max_particles = (int)game->count,
                              .rate = (float)game->count,
                              .lifespan = {2, 0.5F},
                              .position_variance = {BENCH_WIDTH / 2.0F - 130, BENCH_HEIGHT / 2.0F - 130},
                              .direction = {0, 180},
                              .speed = {20, 10},
                              .gravity = {0, -8},
                              .start_size = {BENCH_SIDE + 2},
                              .end_size = {BENCH_SIDE - 2},
                              .start_color = {255, 200, 100, 255},
                              .start_color_variance = {0, 50, 50, 0},
                              .end_color = {255, 60, 0, 60}};
}

static void add_emitter(s2d_scene *scene, const s2d_emitter_desc *desc) {
    const s2d_node emitter = s2d_emitter_create(s2d_scene_root(scene), desc);
    s2d_node_set_position(emitter, BENCH_WIDTH / 2.0F, BENCH_HEIGHT / 2.0F);
    s2d_emitter_advance(emitter, 5);
}

static void start_particles(bench_game *game, s2d_scene *scene) {
    const s2d_emitter_desc desc = drifting(game, scene);
    add_emitter(scene, &desc);
}

static void start_vortex(bench_game *game, s2d_scene *scene) {
    s2d_emitter_desc desc = drifting(game, scene);
    desc.radial_acceleration = (s2d_varied){-20, 5};
    desc.tangential_acceleration = (s2d_varied){10, 5};
    desc.end_rotation = (s2d_varied){0, 360};
    add_emitter(scene, &desc);
}

const bench_workload particles_workloads[] = {
    {"particles", "100,000 particles fall, fade and are replaced", 100000, .by_mean = true,
     .start_scene = start_particles},
    {"vortex", "100,000 particles also spin, and curve round their emitter", 100000, .by_mean = true,
     .start_scene = start_vortex},
    {0},
};
