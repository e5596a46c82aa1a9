/* A crowd in which every sprite has effects of its own. */
#include "bench/workload.h"

static const char DISSOLVE[] = "vec4 s2d_effect(vec2 uv) { return s2d_sample(uv) * step(s2d_node_values().x, uv.x); }";

static void start_enemies(bench_game *game, s2d_scene *scene) {
    s2d_material *dissolve = s2d_material_create(s2d_scene_assets(scene), DISSOLVE);
    bench_scatter(game, BENCH_WIDTH, BENCH_HEIGHT);
    s2d_node *enemies = game->state = bench_create_sprites(game, s2d_scene_root(scene), bench_create_texture(scene, 0));
    for (size_t i = 0; i < game->count; i++)
        bench_require_ok(s2d_node_set_material(enemies[i], dissolve) &&
                         s2d_node_set_flash_color(enemies[i], s2d_rgb(255, 0, 0)) &&
                         s2d_sprite_set_outline(enemies[i], i % 10 ? 0 : 1, s2d_rgb(255, 255, 0)));
}

static void step_enemies(bench_game *game, s2d_scene *scene) {
    const s2d_node *enemies = game->state;
    (void)scene;
    for (size_t i = 0; i < game->count; i++) {
        const size_t phase = (game->frame * (1 + i % 3) + i) % 100;
        s2d_node_set_material_value(enemies[i], 0, (float)phase / 128);
        s2d_node_set_flash(enemies[i], phase < 4 ? 1 : 0);
    }
}

const bench_workload sprite_effects_workloads[] = {
    {"dissolve", "2,000 sprites dissolve, each at its own pace; 10% have an outline, and 4% flash red", 2000,
     .start_scene = start_enemies, .step_scene = step_enemies},
    {0},
};
