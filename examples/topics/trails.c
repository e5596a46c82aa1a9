/* Comets leave trails across a sky of gradients, behind a wall with holes in it. */
#include <math.h>
#include <scene2d/scene2d.h>

typedef struct game {
    s2d_node comets[3];
    float time;
} game;

static void add_sky(s2d_node root) {
    const s2d_gradient_stop dusk[] = {{0, {18, 14, 48, 255}}, {0.6F, {107, 50, 120, 255}}, {1, {255, 150, 90, 255}}};
    s2d_node sky = s2d_shape_create_rect(root, 640, 360);
    s2d_node_set_position(sky, 320, 180);
    s2d_shape_set_fill_gradient(sky, &(s2d_gradient){.stops = dusk, .stop_count = 3});

    const s2d_gradient_stop glow[] = {
        {0.25F, {255, 250, 220, 255}}, {0.28F, {255, 200, 110, 200}}, {1, {255, 130, 80, 0}}};
    s2d_node sun = s2d_shape_create_circle(root, 150);
    s2d_node_set_position(sun, 448, 56);
    s2d_shape_set_fill_gradient(sun, &(s2d_gradient){.stops = glow, .stop_count = 3, .type = S2D_GRADIENT_RADIAL});
}

static void add_viaduct(s2d_node root) {
    enum { ARCHES = 5, STEPS = 24 };
    s2d_vec2 arches[ARCHES][STEPS + 3];
    s2d_hole holes[ARCHES];
    for (int i = 0; i < ARCHES; i++) {
        float middle = 64 + 128 * (float)i;
        for (int k = 0; k <= STEPS; k++) {
            float angle = 3.14159F * (float)k / STEPS;
            arches[i][k] = (s2d_vec2){middle + 48 * cosf(angle), 48 + 48 * sinf(angle)};
        }
        arches[i][STEPS + 1] = (s2d_vec2){middle - 48, 12};
        arches[i][STEPS + 2] = (s2d_vec2){middle + 48, 12};
        holes[i] = (s2d_hole){arches[i], STEPS + 3};
    }
    const s2d_gradient_stop stone[] = {{.color = {62, 40, 84, 255}}, {.color = {20, 14, 36, 255}}};
    s2d_node wall = s2d_shape_create_polygon(root, (s2d_vec2[]){{-9, -9}, {649, -9}, {649, 116}, {-9, 116}}, 4);
    s2d_shape_set_holes(wall, holes, ARCHES);
    s2d_shape_set_fill_gradient(wall, &(s2d_gradient){.stops = stone, .stop_count = 2});
    s2d_shape_set_stroke(wall, 1.5F, s2d_rgb(190, 105, 120));
}

static bool frame(void *user, s2d_window *window) {
    game *g = user;
    g->time += s2d_window_get_seconds(window);
    for (int i = 0; i < 3; i++) {
        float phase = 1.3F * g->time + 2.1F * (float)i;
        s2d_node_set_position(g->comets[i], 320 + 270 * sinf(phase),
                              230 + (105 - 25 * (float)i) * sinf(2 * phase + (float)i));
    }
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.title = "Trails", .width = 768, .height = 432});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 640, .height = 360});
    s2d_node root = s2d_scene_root(scene);
    add_sky(root);

    game g = {0};
    const s2d_color colors[] = {{76, 230, 220, 255}, {255, 212, 90, 255}, {255, 110, 190, 255}};
    for (int i = 0; i < 3; i++) {
        g.comets[i] = s2d_node_create(root);
        s2d_node tail =
            s2d_trail_create(g.comets[i], &(s2d_trail_desc){.seconds = 1.4F, .width = 14, .color = colors[i]});
        s2d_node_set_blend(tail, S2D_BLEND_ADDITIVE);
        s2d_trail_create(g.comets[i], &(s2d_trail_desc){.seconds = 0.5F, .width = 6});
        s2d_shape_create_circle(g.comets[i], 7);
    }
    add_viaduct(root);

    s2d_window_run(window, scene, frame, &g);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
