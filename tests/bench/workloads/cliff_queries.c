/* Questions that must not cost all that exists. 500 sprites are in view, and the crowd is out of it. */
#include "bench/workload.h"

#include <stdio.h>

enum { IN_VIEW = 500, LABELS = 200, FAR = 100000 };

typedef struct crowd {
    s2d_node parent, *nodes;
} crowd;

static crowd *start_crowd(bench_game *game, s2d_scene *scene, bool chained) {
    s2d_texture *texture = bench_create_texture(scene, 0);
    bench_strew(game, s2d_scene_root(scene), texture, IN_VIEW, (s2d_vec2){BENCH_WIDTH, BENCH_HEIGHT});
    crowd *c = game->state = BENCH_NEW(&game->arena, crowd, 1);
    c->nodes = BENCH_NEW(&game->arena, s2d_node, game->count);
    c->parent = s2d_node_create(s2d_scene_root(scene));
    s2d_node_set_position(c->parent, FAR, 0);
    for (size_t i = 0; i < game->count; i++)
        c->nodes[i] =
            bench_create_sprite(chained && i ? c->nodes[i - 1] : c->parent, texture, chained ? 9 : (float)i, 0);
    return c;
}

static void start_siblings(bench_game *game, s2d_scene *scene) {
    start_crowd(game, scene, false);
}

static void start_chain(bench_game *game, s2d_scene *scene) {
    start_crowd(game, scene, true);
}

static void start_named(bench_game *game, s2d_scene *scene) {
    const crowd *c = start_crowd(game, scene, false);
    for (size_t i = 0; i < game->count; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "enemy %zu", i);
        bench_require_ok(s2d_node_set_name(c->nodes[i], name));
    }
}

static void find(bench_game *game, s2d_scene *scene) {
    (void)scene;
    const crowd *c = game->state;
    for (int i = 0; i < 10; i++) {
        const s2d_node wanted = c->nodes[rng_below(&game->random, game->count)];
        bench_require_ok(s2d_node_equal(s2d_node_find(c->parent, s2d_node_get_name(wanted)), wanted));
    }
    bench_require_ok(!s2d_node_find(c->parent, "enemy 5x").scene && s2d_node_count_children(c->parent) == game->count);
}

static void move_and_read(bench_game *game, s2d_scene *scene) {
    (void)scene;
    const crowd *c = game->state;
    for (int i = 0; i < 20; i++) {
        s2d_node_set_position(c->parent, (float)(FAR + i), 0);
        s2d_node_to_world(c->nodes[rng_below(&game->random, game->count)], 0, 0);
    }
}

static void turn_and_read(bench_game *game, s2d_scene *scene) {
    (void)scene;
    const crowd *c = game->state;
    for (size_t i = 0; i < game->count; i++) {
        s2d_node_set_rotation(c->nodes[i], (float)((game->frame + i) % 7));
        s2d_node_to_world(c->nodes[i], 0, 0);
    }
}

static void start_view(bench_game *game, s2d_scene *scene) {
    bench_strew(game, s2d_scene_root(scene), bench_create_texture(scene, 0), IN_VIEW,
                (s2d_vec2){BENCH_WIDTH, BENCH_HEIGHT});
    game->state = BENCH_NEW(&game->arena, s2d_material *, game->count);
}

static void create_materials(bench_game *game, s2d_scene *scene) {
    s2d_material **materials = game->state;
    for (size_t i = 0; i < game->count; i++)
        materials[i] = s2d_material_create(s2d_scene_assets(scene), "vec4 s2d_effect(vec2 uv) { return vec4(1); }");
    for (size_t i = 0; i < game->count; i++)
        s2d_material_release(materials[i]);
}

static void add_label(bench_game *game, s2d_node parent) {
    char text[16] = {0};
    for (int i = 0; i < 10; i++)
        text[i] = (char)(rng_int(&game->random, 0, 25) + (i % 5 ? 'a' : 'A'));
    const s2d_node label =
        s2d_label_create(parent, text, &(s2d_text_style){.size = (float)rng_int(&game->random, 8, 90)});
    const float x = rng_float(&game->random, 0, BENCH_WIDTH);
    bench_require_ok(s2d_label_set_outline(label, 2, s2d_rgb(0, 0, 99)) &&
                     s2d_node_set_position(label, x, rng_float(&game->random, 0, BENCH_HEIGHT)));
}

static void start_labels(bench_game *game, s2d_scene *scene) {
    for (size_t i = 0; i < game->count; i++)
        add_label(game, s2d_scene_root(scene));
}

static void replace_label(bench_game *game, s2d_scene *scene) {
    s2d_node_destroy(s2d_node_get_first_child(s2d_scene_root(scene)));
    add_label(game, s2d_scene_root(scene));
}

const bench_workload cliff_queries_workloads[] = {
    BENCH_10K_AND_100K("cliff-find", "ten of many siblings are found by name, one is missed, and all are counted",
                       .start_scene = start_named, .step_scene = find),
    BENCH_10K_AND_100K("cliff-read-child", "a parent is moved and one child read, 20 times",
                       .start_scene = start_siblings, .step_scene = move_and_read),
    {"cliff-chain-100", "each link of a chain is turned and read", 100, .start_scene = start_chain,
     .step_scene = turn_and_read},
    {"cliff-chain-1k", "the same with 1,000", 1000, .start_scene = start_chain, .step_scene = turn_and_read},
    {"cliff-materials-1k", "materials are created and released", 1000, .start_scene = start_view,
     .step_scene = create_materials},
    {"cliff-materials-10k", "the same with 10,000", 10000, .start_scene = start_view, .step_scene = create_materials},
    {"cliff-glyphs", "200 outlined labels of sizes 8 to 90, one replaced in each frame", LABELS,
     .start_scene = start_labels, .step_scene = replace_label},
    {0},
};
