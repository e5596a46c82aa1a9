/* Shapes and labels that move, beside as many sprites, and single nodes that are as long as a level. */
#include "bench/workload.h"

#include <math.h>

enum { IN_VIEW = 500, PERIOD = 120, STEP = 10, MARGIN = 100 };

static s2d_node *start_movers(bench_game *game) {
    bench_scatter(game, BENCH_WIDTH - 3 * MARGIN, BENCH_HEIGHT - 2 * MARGIN);
    return game->state = BENCH_NEW(&game->arena, s2d_node, game->count);
}

static void start_sprites(bench_game *game, s2d_scene *scene) {
    s2d_node *nodes = start_movers(game);
    s2d_texture *texture = bench_create_texture(scene, 0);
    for (size_t i = 0; i < game->count; i++) {
        nodes[i] = bench_create_sprite(s2d_scene_root(scene), texture, 0, 0);
    }
}

static void start_circles(bench_game *game, s2d_scene *scene) {
    s2d_node *nodes = start_movers(game);
    for (size_t i = 0; i < game->count; i++) {
        nodes[i] = s2d_shape_create_circle(s2d_scene_root(scene), BENCH_SIDE / 2.0F);
    }
}

static void start_numbers(bench_game *game, s2d_scene *scene) {
    s2d_node *nodes = start_movers(game);
    for (size_t i = 0; i < game->count; i++) {
        nodes[i] = s2d_label_create(s2d_scene_root(scene), "", &(s2d_text_style){.size = 14});
        bench_require_ok(s2d_label_format_text(nodes[i], "%zu", 1000 + i % 9000));
    }
}

static void step_move(bench_game *game, s2d_scene *scene) {
    (void)scene;
    const s2d_node *nodes = game->state;
    const float shift = MARGIN + (float)(game->frame % PERIOD);
    for (size_t i = 0; i < game->count; i++) {
        bench_require_ok(s2d_node_set_position(nodes[i], game->sprites.positions[i].x + shift,
                                               game->sprites.positions[i].y + MARGIN));
    }
}

static void step_tumble(bench_game *game, s2d_scene *scene) {
    const s2d_node *nodes = game->state;
    const float phase = (float)(game->frame % PERIOD) / PERIOD;
    const float scale = 1.1F + 0.1F * sinf(2 * 3.1415927F * phase);
    step_move(game, scene);
    for (size_t i = 0; i < game->count; i++) {
        bench_require_ok(s2d_node_set_rotation(nodes[i], 360 * phase) && s2d_node_set_scale(nodes[i], scale, scale) &&
                         s2d_node_set_opacity(nodes[i], 0.9F - phase / 2));
    }
}

typedef struct large {
    s2d_node node;
    char *text;
} large;

static large *start_large(bench_game *game, s2d_scene *scene) {
    bench_strew(game, s2d_scene_root(scene), bench_create_texture(scene, 0), IN_VIEW,
                (s2d_vec2){BENCH_WIDTH, BENCH_HEIGHT});
    return game->state = BENCH_NEW(&game->arena, large, 1);
}

/* Centred on the view's left edge. */
static s2d_vec2 ground_at(const bench_game *game, size_t index) {
    const float x = ((float)index - (float)game->count / 2) * STEP;
    return (s2d_vec2){x, BENCH_HEIGHT / 3.0F + 50 * sinf(x / 70)};
}

static s2d_vec2 *make_ground(bench_game *game) {
    s2d_vec2 *points = BENCH_NEW(&game->arena, s2d_vec2, game->count + 2);
    for (size_t i = 0; i < game->count; i++) {
        points[i] = ground_at(game, i);
    }
    points[game->count] = (s2d_vec2){points[game->count - 1].x, 0};
    points[game->count + 1] = (s2d_vec2){points[0].x, 0};
    return points;
}

static void start_polyline(bench_game *game, s2d_scene *scene) {
    start_large(game, scene)->node = s2d_shape_create_polyline(s2d_scene_root(scene), make_ground(game), game->count);
}

static void start_polygon(bench_game *game, s2d_scene *scene) {
    start_large(game, scene)->node =
        s2d_shape_create_polygon(s2d_scene_root(scene), make_ground(game), game->count + 2);
}

static void start_mesh(bench_game *game, s2d_scene *scene) {
    const s2d_node mesh = start_large(game, scene)->node = s2d_mesh_create(s2d_scene_root(scene), NULL);
    s2d_vertex *vertices = BENCH_NEW(&game->arena, s2d_vertex, 3 * game->count);
    for (size_t i = 0; i < 3 * game->count; i++) {
        const s2d_vec2 top = ground_at(game, i / 3 + i % 3 / 2);
        vertices[i] = (s2d_vertex){{top.x, i % 3 ? top.y : 0}, .color = {40, 160, 40, 255}};
    }
    bench_require_ok(s2d_mesh_set_triangles(mesh, vertices, 3 * game->count, NULL, 0));
}

static void start_text(bench_game *game, s2d_scene *scene, const char *sentence, size_t length, float width) {
    large *state = start_large(game, scene);
    state->text = BENCH_NEW(&game->arena, char, game->count + 1);
    for (size_t i = 0; i < game->count; i++) {
        state->text[i] = sentence[i % length];
    }
    state->text[game->count] = '\0';
    state->node = s2d_label_create(s2d_scene_root(scene), state->text, &(s2d_text_style){.size = 14, .width = width});
    bench_require_ok(s2d_node_set_anchor(state->node, width > 0 ? 0 : 0.5F, 0));
}

static void start_ticker(bench_game *game, s2d_scene *scene) {
    static const char sentence[] = "The gate opens at dawn. ";
    start_text(game, scene, sentence, sizeof sentence - 1, 0);
}

static void start_log(bench_game *game, s2d_scene *scene) {
    static const char sentence[] = "The gate opens at dawn, so welcome to the keep.\n";
    start_text(game, scene, sentence, sizeof sentence - 1, BENCH_WIDTH / 2.0F);
}

static void step_slide_and_zoom(bench_game *game, s2d_scene *scene) {
    const float phase = (float)(game->frame % PERIOD);
    bench_require_ok(s2d_node_set_position(((const large *)game->state)->node, -7 * phase, MARGIN) &&
                     s2d_camera_set_zoom(s2d_scene_camera(scene), 1 + phase / PERIOD / 4));
}

static void step_type(bench_game *game, s2d_scene *scene) {
    (void)scene;
    const large *state = game->state;
    state->text[game->count - 1] = (char)('a' + game->frame % 26);
    bench_require_ok(s2d_label_set_text(state->node, state->text));
}

#define SLIDING(start) .by_mean = true, .period = PERIOD, .start_scene = (start), .step_scene = step_slide_and_zoom

const bench_workload cliff_geometry_workloads[] = {
    {"cliff-move-sprites", "10,000 sprites in view all move", 10000, .start_scene = start_sprites,
     .step_scene = step_move},
    {"cliff-move-circles", "the same with circles", 10000, .start_scene = start_circles, .step_scene = step_move},
    {"cliff-move-labels", "the same with labels of four digits", 10000, .start_scene = start_numbers,
     .step_scene = step_move},
    {"cliff-tumble-sprites", "10,000 sprites in view all move, turn, pulse and fade", 10000,
     .start_scene = start_sprites, .step_scene = step_tumble},
    {"cliff-tumble-circles", "the same with circles", 10000, .start_scene = start_circles, .step_scene = step_tumble},
    {"cliff-tumble-labels", "the same with labels of four digits", 10000, .start_scene = start_numbers,
     .step_scene = step_tumble},
    BENCH_10K_AND_100K("cliff-polyline", "a polyline of 10,000 points moves as the camera zooms",
                       SLIDING(start_polyline)),
    BENCH_10K_AND_100K("cliff-polygon", "likewise a polygon of 10,000 points", SLIDING(start_polygon)),
    BENCH_10K_AND_100K("cliff-mesh", "likewise a mesh of 10,000 triangles", SLIDING(start_mesh)),
    BENCH_10K_AND_100K("cliff-ticker", "likewise a line of 10,000 letters", SLIDING(start_ticker)),
    BENCH_10K_AND_100K("cliff-log", "the last of a log's 10,000 letters changes", .start_scene = start_log,
                       .step_scene = step_type),
    {0},
};
