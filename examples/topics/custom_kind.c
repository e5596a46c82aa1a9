/* A node kind of the game's own: a flag that ripples. It is batched, culled, tinted and cloned like a sprite. */
#include <math.h>
#include <scene2d/scene2d.h>

enum { STRIPS = 32, WIDTH = 160, HEIGHT = 100, RIPPLE = 14 };

typedef struct flag {
    float time;
} flag;

static s2d_rect flag_bounds(s2d_node node, const void *data) {
    (void)node, (void)data;
    return (s2d_rect){0, -RIPPLE, WIDTH, HEIGHT + 2 * RIPPLE};
}

static s2d_vertex flag_vertex(const flag *self, int strip, float y) {
    float along = (float)strip / STRIPS;
    float phase = 9 * along - 5 * self->time;
    uint8_t light = (uint8_t)(215 + 40 * cosf(phase));
    return (s2d_vertex){{along * WIDTH, y + RIPPLE * along * sinf(phase)}, .color = s2d_rgb(light, light, light)};
}

static void flag_emit(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)node;
    for (int i = 0; i < STRIPS; i++) {
        s2d_vertex a = flag_vertex(data, i, 0), b = flag_vertex(data, i + 1, 0);
        s2d_vertex c = flag_vertex(data, i, HEIGHT), d = flag_vertex(data, i + 1, HEIGHT);
        s2d_geometry_add_triangles(geometry, NULL, (s2d_vertex[]){a, b, c, c, b, d}, 6);
    }
}

static void flag_update(s2d_node node, void *data, float seconds) {
    ((flag *)data)->time += seconds;
    s2d_node_invalidate(node);
}

static const s2d_kind flag_kind = {
    .name = "flag", .data_size = sizeof(flag), .bounds = flag_bounds, .emit = flag_emit, .update = flag_update};

int main(void) {
    s2d_window *window =
        s2d_window_create(&(s2d_window_desc){.title = "A kind of our own", .width = 640, .height = 360});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 640, .height = 360});
    s2d_node node = s2d_node_create_kind(s2d_scene_root(scene), &flag_kind, NULL);

    const s2d_color colors[] = {{255, 212, 90, 255}, {232, 98, 46, 255}, {76, 216, 204, 255}};
    for (int i = 0; i < 3; i++) {
        node = i == 0 ? node : s2d_node_clone(node, s2d_scene_root(scene));
        s2d_node_set_position(node, 40 + 200 * (float)i, 130);
        s2d_node_set_color(node, colors[i]);
        ((flag *)s2d_node_get_kind_data(node, &flag_kind))->time = (float)i;
    }

    s2d_window_run(window, scene, NULL, NULL);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
