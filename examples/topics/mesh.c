/* A flag of textured triangles. The vertices move every frame, and their colours shade the folds. */
#include <math.h>
#include <scene2d/scene2d.h>

enum { COLUMNS = 48, VERTICES = 2 * (COLUMNS + 1), INDICES = 6 * COLUMNS };

static s2d_texture *paint_flag(s2d_scene *scene) {
    enum { WIDTH = 384, HEIGHT = 192 };
    static s2d_color pixels[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            s2d_color stripe = y / 32 % 2 ? s2d_rgb(255, 244, 216) : s2d_rgb(232, 98, 46);
            pixels[y][x] = hypot(x - 130, y - 96) < 56 ? s2d_rgb(76, 216, 204) : stripe;
        }
    }
    return s2d_texture_create(s2d_scene_assets(scene), WIDTH, HEIGHT, pixels, NULL);
}

static void wave(s2d_vertex vertices[VERTICES], float time) {
    for (int i = 0; i < VERTICES; i++) {
        int column = i / 2, row = i % 2;
        float u = (float)column / COLUMNS, phase = 11 * u - 4 * time;
        uint8_t light = (uint8_t)(205 + 50 * cosf(phase));
        vertices[i] = (s2d_vertex){.position = {400 * u, 200 * (float)row + 24 * u * sinf(phase)},
                                   .uv = {u, 1 - (float)row},
                                   .color = {light, light, light, 255}};
    }
}

typedef struct game {
    s2d_node flag;
    float time;
} game;

static bool frame(void *user, s2d_window *window) {
    game *g = user;
    g->time += s2d_window_get_seconds(window);
    s2d_vertex vertices[VERTICES];
    wave(vertices, g->time);
    s2d_mesh_set_vertices(g->flag, 0, vertices, VERTICES);
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.title = "Mesh"});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 640, .height = 360});

    /* With no texture, the vertex colours alone make a gradient. */
    const s2d_color low = {248, 176, 136, 255}, high = {43, 60, 102, 255};
    const s2d_vertex sky[] = {
        {{0, 0}, {0, 0}, low}, {{640, 0}, {0, 0}, low}, {{0, 360}, {0, 0}, high}, {{640, 360}, {0, 0}, high}};
    const uint16_t halves[] = {0, 1, 2, 1, 3, 2};
    s2d_mesh_set_triangles(s2d_mesh_create(s2d_scene_root(scene), NULL), sky, 4, halves, 6);

    s2d_vertex vertices[VERTICES];
    uint16_t indices[INDICES];
    for (int i = 0; i < INDICES; i++)
        indices[i] = (uint16_t)(i / 6 * 2 + halves[i % 6]);
    wave(vertices, 0);
    s2d_node flag = s2d_mesh_create(s2d_scene_root(scene), paint_flag(scene));
    s2d_mesh_set_triangles(flag, vertices, VERTICES, indices, INDICES);
    s2d_node_set_position(flag, 120, 100);
    s2d_shape_set_stroke(s2d_shape_create_line(flag, -3, -100, -3, 210), 8, s2d_rgb(34, 26, 48));

    s2d_window_run(window, scene, frame, &(game){flag, 0});

    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return !window;
}
