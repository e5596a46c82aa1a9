/* Filled and stroked shapes, with each join and cap, and a graph whose points change every frame. */
#include <math.h>
#include <scene2d/scene2d.h>

static const s2d_color GOLD = {255, 212, 90, 255}, RUST = {232, 98, 46, 255}, TEAL = {76, 216, 204, 255},
                       PLUM = {107, 71, 144, 255}, NONE = {0, 0, 0, 0};

static s2d_node place(s2d_node shape, float x, float y, s2d_color fill, float width, s2d_color stroke) {
    s2d_node_set_position(shape, x, y);
    s2d_shape_set_fill(shape, fill);
    s2d_shape_set_stroke(shape, width, stroke);
    return shape;
}

typedef struct game {
    s2d_node star, graph;
    float time;
} game;

static void plot(const game *g) {
    s2d_vec2 samples[291];
    for (int i = 0; i < 291; i++)
        samples[i] = (s2d_vec2){2 * (float)i, 30 * sinf((float)i / 6 - 4 * g->time) * sinf((float)i / 46)};
    s2d_shape_set_points(g->graph, samples, 291);
}

static bool frame(void *user, s2d_window *window) {
    game *g = user;
    g->time += s2d_window_get_seconds(window);
    plot(g);
    s2d_node_set_rotation(g->star, 30 * g->time);
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.title = "Shapes", .background = {34, 26, 48, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 640, .height = 360});
    s2d_node root = s2d_scene_root(scene);

    s2d_vec2 tips[10];
    for (int i = 0; i < 10; i++) {
        float radius = i % 2 ? 20 : 48, angle = (float)i * 0.6283f;
        tips[i] = (s2d_vec2){radius * sinf(angle), radius * cosf(angle)};
    }
    place(s2d_shape_create_rect(root, 80, 64), 80, 290, RUST, 0, NONE);
    place(s2d_shape_create_rounded_rect(root, 96, 64, 16), 200, 290, PLUM, 4, TEAL);
    place(s2d_shape_create_circle(root, 36), 320, 290, NONE, 10, GOLD);
    place(s2d_shape_create_ellipse(root, 100, 56), 440, 290, TEAL, 0, NONE);
    s2d_node star = place(s2d_shape_create_polygon(root, tips, 10), 560, 290, GOLD, 3, RUST);

    /* A translucent stroke is even through its joins. */
    const s2d_vec2 zigzag[] = {{-65, -28}, {-25, 28}, {15, -28}, {65, 20}};
    const s2d_stroke_style styles[] = {{.join = S2D_JOIN_MITER, .cap = S2D_CAP_BUTT},
                                       {.join = S2D_JOIN_ROUND, .cap = S2D_CAP_ROUND},
                                       {.join = S2D_JOIN_BEVEL, .cap = S2D_CAP_SQUARE}};
    place(s2d_shape_create_line(root, -290, 0, 290, 0), 320, 170, NONE, 6, PLUM);
    for (int i = 0; i < 3; i++) {
        s2d_node line = s2d_shape_create_polyline(root, zigzag, 4);
        place(line, 120 + 200 * (float)i, 170, NONE, 22, s2d_rgba(255, 244, 216, 140));
        s2d_shape_set_stroke_style(line, &styles[i]);
    }

    s2d_node graph = place(s2d_shape_create_polyline(root, NULL, 0), 30, 55, NONE, 2, TEAL);
    game g = {star, graph, 0};
    plot(&g);
    s2d_window_run(window, scene, frame, &g);

    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return !window;
}
