/* Scenes that can take many draw calls, passes or quads: costs that a GPU has, and that submit mode's time hides. */
#include "bench/sheet.h"
#include "bench/workload.h"

typedef struct walkers {
    bench_game walk; /* a swarm's positions and velocities */
    s2d_node *nodes;
} walkers;

/* The caller fills in the nodes. */
static s2d_node *start_walkers(bench_game *game) {
    walkers *w = BENCH_NEW(&game->arena, walkers, 1);
    w->nodes = BENCH_NEW(&game->arena, s2d_node, game->count);
    bench_start_swarm(game);
    w->walk = *game;
    game->state = w;
    return w->nodes;
}

static void step_walkers(bench_game *game, s2d_scene *scene) {
    (void)scene;
    walkers *w = game->state;
    bench_step_swarm(&w->walk);
    bench_require_ok(s2d_node_set_positions(w->nodes, game->sprites.positions, game->count));
}

static s2d_node create_number(s2d_node parent, size_t number) {
    const s2d_node label = s2d_label_create(parent, "", &(s2d_text_style){.size = 14});
    bench_require_ok(s2d_label_format_text(label, "x%zu", number));
    return label;
}

static void start_icons(bench_game *game, s2d_scene *scene) {
    s2d_node *slots = start_walkers(game);
    for (size_t i = 0; i < game->count; i++) {
        s2d_color pixels[BENCH_SIDE * BENCH_SIDE];
        bench_paint_texture(i, pixels);
        s2d_texture *texture = s2d_texture_create(s2d_scene_assets(scene), BENCH_SIDE, BENCH_SIDE, pixels,
                                                  &(s2d_texture_desc){.filter = S2D_FILTER_NEAREST});
        slots[i] = s2d_node_create(s2d_scene_root(scene));
        bench_require_ok(s2d_node_set_scale(bench_create_sprite(slots[i], texture, 0, 0), 4, 4));
        bench_require_ok(s2d_node_set_position(create_number(slots[i], i), BENCH_SIDE, -BENCH_SIDE));
    }
}

static void start_shadows(bench_game *game, s2d_scene *scene) {
    s2d_material *material =
        s2d_material_create(s2d_scene_assets(scene), "vec4 s2d_effect(vec2 uv) { return s2d_sample(uv).bgra; }");
    s2d_frame *body = s2d_animation_get_frame(sheet_create_animation(scene), 0);
    s2d_texture *blot = bench_create_texture(scene, 0);
    const s2d_node crowd = s2d_node_create(s2d_scene_root(scene));
    bench_require_ok(material && s2d_node_set_y_sort(crowd, true));
    s2d_node *figures = start_walkers(game);
    for (size_t i = 0; i < game->count; i++) {
        figures[i] = s2d_node_create(crowd);
        const s2d_node shadow = bench_create_sprite(figures[i], blot, 0, -SHEET_FRAME_SIDE / 2.0F);
        bench_require_ok(s2d_node_set_scale(shadow, 2, 1) && s2d_node_set_color(shadow, s2d_rgba(60, 60, 60, 160)));
        bench_require_ok(s2d_node_set_material(s2d_sprite_create(figures[i], body), material));
    }
}

/* Each is translucent, which is what a group is for. */
static void start_groups(bench_game *game, s2d_scene *scene) {
    s2d_node *labels = start_walkers(game);
    for (size_t i = 0; i < game->count; i++) {
        labels[i] = create_number(s2d_scene_root(scene), i);
        bench_require_ok(s2d_node_set_grouped(labels[i], true) && s2d_node_set_opacity(labels[i], 0.7F));
    }
}

static void start_rounds(bench_game *game, s2d_scene *scene) {
    const s2d_node root = s2d_scene_root(scene);
    s2d_node *shapes = start_walkers(game);
    for (size_t i = 0; i < game->count; i++) {
        shapes[i] = i % 2 ? s2d_shape_create_rounded_rect(root, 48, 24, 8) : s2d_shape_create_circle(root, 12);
        bench_require_ok(s2d_shape_set_fill(shapes[i], s2d_rgba((uint8_t)(i * 37), (uint8_t)(i * 11), 200, 255)));
    }
}

#define MOVING(start) .start_scene = (start), .step_scene = step_walkers

const bench_workload batches_workloads[] = {
    {"icons", "64 nearest-filtered icons move, each with a label", 64, MOVING(start_icons)},
    {"shadows", "2,000 shadows move, sorted by y, each under a body; the bodies share a material", 2000,
     MOVING(start_shadows)},
    {"groups", "300 small labels move, each a group", 300, MOVING(start_groups)},
    {"rounds", "1,000 circles and rounded rectangles move", 1000, MOVING(start_rounds)},
    {0},
};
