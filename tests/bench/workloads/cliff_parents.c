/* A parent that is edited in every frame. 500 of its descendants are in view, and the rest lie along a level. */
#include "bench/workload.h"

enum { IN_VIEW = 500, PERIOD = 120, LAYERS = 4, IN_A_CHUNK = 100 };

typedef struct level {
    s2d_node parent, homes[2];
} level;

static level *start_level(bench_game *game, s2d_scene *scene) {
    level *l = game->state = BENCH_NEW(&game->arena, level, 1);
    l->homes[0] = s2d_node_create(s2d_scene_root(scene));
    l->homes[1] = s2d_batch_create(s2d_scene_root(scene));
    l->parent = s2d_node_create(l->homes[0]);
    return l;
}

static float width_of(size_t sprites) {
    return (float)sprites / IN_VIEW * BENCH_WIDTH;
}

static void start_wide(bench_game *game, s2d_scene *scene) {
    const level *l = start_level(game, scene);
    bench_strew(game, l->parent, bench_create_texture(scene, 0), game->count,
                (s2d_vec2){width_of(game->count), BENCH_HEIGHT});
}

static void start_deep(bench_game *game, s2d_scene *scene) {
    const level *l = start_level(game, scene);
    s2d_texture *texture = bench_create_texture(scene, 0);
    const float width = width_of(IN_A_CHUNK) * LAYERS;
    for (size_t i = 0; i < LAYERS; i++) {
        const s2d_node layer = s2d_node_create(l->parent);
        for (size_t place = 0; place < game->count / LAYERS / IN_A_CHUNK; place++) {
            const s2d_node chunk = s2d_node_create(layer);
            bench_require_ok(s2d_node_set_position(chunk, (float)place * width, 0));
            bench_strew(game, chunk, texture, IN_A_CHUNK, (s2d_vec2){width, BENCH_HEIGHT});
        }
    }
}

static void start_emitters(bench_game *game, s2d_scene *scene) {
    const level *l = start_level(game, scene);
    const s2d_emitter_desc smoke = {.max_particles = 30, .lifespan = {1, 0.3F}, .speed = {60, 20}};
    bench_strew(game, l->parent, bench_create_texture(scene, 0), (size_t)2 * IN_VIEW,
                (s2d_vec2){2 * BENCH_WIDTH, BENCH_HEIGHT});
    for (size_t i = 0; i < game->count; i++)
        bench_require_ok(s2d_node_set_position(s2d_emitter_create(l->parent, &smoke), (float)(i + 20) * 300, 0));
}

static void start_pins(bench_game *game, s2d_scene *scene) {
    const level *l = start_level(game, scene);
    const s2d_camera_desc desc = {.width = BENCH_WIDTH, .height = BENCH_HEIGHT, .mask = 2};
    const s2d_node hud = s2d_node_create(s2d_scene_root(scene));
    bench_require_ok(s2d_camera_create(scene, &desc) && s2d_node_set_camera_mask(hud, desc.mask));
    s2d_texture *texture = bench_create_texture(scene, 0);
    bench_strew(game, l->parent, texture, (size_t)2 * IN_VIEW, (s2d_vec2){2 * BENCH_WIDTH, BENCH_HEIGHT});
    for (size_t i = 0; i < game->count; i++) {
        const s2d_node unit = bench_create_sprite(l->parent, texture, (float)i * 300, 300);
        bench_require_ok(s2d_node_pin_to_node(bench_create_sprite(i % 2 ? hud : l->parent, texture, 0, 0), unit, NULL));
    }
}

static s2d_node parent_of(const bench_game *game) {
    return ((const level *)game->state)->parent;
}

static float phase_of(const bench_game *game) {
    return (float)(game->frame % PERIOD) / PERIOD;
}

static void scroll(bench_game *game, s2d_scene *scene) {
    (void)scene;
    bench_require_ok(s2d_node_set_position(parent_of(game), -bench_travel(game->frame, BENCH_WIDTH), 0));
}

static void sway(bench_game *game, s2d_scene *scene) {
    (void)scene;
    const float phase = phase_of(game);
    bench_require_ok(s2d_node_set_rotation(parent_of(game), 4 * phase) &&
                     s2d_node_set_scale(parent_of(game), 1 + phase / 8, 1 + phase / 8));
}

/* By then its emitters have particles, and do not sleep yet. */
static void scroll_paused(bench_game *game, s2d_scene *scene) {
    bench_require_ok(s2d_node_set_paused(parent_of(game), game->frame >= 3));
    scroll(game, scene);
}

static void rock(bench_game *game, s2d_scene *scene) {
    (void)scene;
    const float swing = 2 * (phase_of(game) < 0.5F ? phase_of(game) : 1 - phase_of(game));
    bench_require_ok(s2d_node_set_rotation(parent_of(game), 2 * swing) &&
                     s2d_node_set_scale(parent_of(game), 1 + swing / 16, 1 + swing / 16));
}

static void fade(bench_game *game, s2d_scene *scene) {
    (void)scene;
    bench_require_ok(s2d_node_set_opacity(parent_of(game), 1 - phase_of(game) / 2) &&
                     s2d_node_set_flash(parent_of(game), phase_of(game)));
}

static void blink(bench_game *game, s2d_scene *scene) {
    (void)scene;
    bench_require_ok(s2d_node_set_visible(parent_of(game), game->frame % 2 == 0));
}

static void rearrange(bench_game *game, s2d_scene *scene) {
    (void)scene;
    const level *l = game->state;
    const int turn = (int)(game->frame % 2);
    bench_require_ok(s2d_node_set_parent(l->parent, l->homes[turn]) && s2d_node_set_z(l->parent, turn) &&
                     s2d_node_set_paused(l->parent, turn) && s2d_node_set_camera_mask(l->parent, turn ? 3 : 1));
}

const bench_workload cliff_parents_workloads[] = {
    BENCH_10K_AND_100K("cliff-parent-moves", "a level is scrolled by moving its parent", .start_scene = start_wide,
                       .step_scene = scroll),
    BENCH_10K_AND_100K("cliff-parent-turns", "the parent of layers of chunks turns and scales",
                       .start_scene = start_deep, .step_scene = sway),
    BENCH_10K_AND_100K("cliff-parent-fades", "a level's parent fades and flashes", .start_scene = start_wide,
                       .step_scene = fade),
    BENCH_10K_AND_100K("cliff-parent-blinks", "the parent of layers of chunks blinks", .period = PERIOD,
                       .by_mean = true, .start_scene = start_deep, .step_scene = blink),
    BENCH_10K_AND_100K("cliff-parent-edits", "a level's parent is reparented, raised, paused and given a camera mask",
                       .start_scene = start_wide, .step_scene = rearrange),
    {"cliff-parent-trails-1k", "a level with emitters is scrolled by moving its parent", 1000, .period = PERIOD,
     .start_scene = start_emitters, .step_scene = scroll},
    {"cliff-parent-trails-10k", "the same with 10,000", 10000, .period = PERIOD, .start_scene = start_emitters,
     .step_scene = scroll},
    {"cliff-parent-paused-1k", "such a level is paused meanwhile", 1000, .period = PERIOD,
     .start_scene = start_emitters, .step_scene = scroll_paused},
    {"cliff-parent-paused-10k", "the same with 10,000", 10000, .period = PERIOD, .start_scene = start_emitters,
     .step_scene = scroll_paused},
    {"cliff-parent-rocks-1k", "such a level turns and scales", 1000, .period = PERIOD, .start_scene = start_emitters,
     .step_scene = rock},
    {"cliff-parent-rocks-10k", "the same with 10,000", 10000, .period = PERIOD, .start_scene = start_emitters,
     .step_scene = rock},
    {"cliff-parent-pins-1k", "a level whose units have tags, half of them on a HUD, is scrolled by its parent", 1000,
     .start_scene = start_pins, .step_scene = scroll},
    {"cliff-parent-pins-10k", "the same with 10,000", 10000, .start_scene = start_pins, .step_scene = scroll},
    {0},
};
