/* A plain sprite, two with shaders of our own, and a hit-flash, which needs none. */
#include <math.h>
#include <scene2d/scene2d.h>

static const char WAVE[] = "uniform float time;\n"
                           "vec4 s2d_effect(vec2 uv) {\n"
                           "    return s2d_sample(uv + vec2(0.03 * sin(30.0 * uv.y + 5.0 * time), 0.0));\n"
                           "}\n";

static const char DISSOLVE[] = "uniform float amount;\n"
                               "uniform vec3 ember;\n"
                               "vec4 s2d_effect(vec2 uv) {\n"
                               "    vec2 cell = floor(uv * s2d_frame_size() / 3.0);\n"
                               "    float left = fract(sin(dot(cell, vec2(12.3, 47.1))) * 913.7) - amount;\n"
                               "    vec4 color = s2d_sample(uv) * step(0.0, left);\n"
                               "    return left < 0.1 ? vec4(ember, 1.0) * color.a : color;\n"
                               "}\n";

typedef struct game {
    s2d_material *wave, *dissolve;
    s2d_node flashing;
    float time;
} game;

static bool frame(void *user, s2d_window *window) {
    game *g = user;
    g->time += s2d_window_get_seconds(window);
    s2d_material_set_float(g->wave, "time", g->time);
    s2d_material_set_float(g->dissolve, "amount", 0.4F + 0.5F * sinf(g->time));
    s2d_node_set_flash(g->flashing, 1 - 2 * fmodf(g->time, 1));
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(
        &(s2d_window_desc){.title = "Materials", .width = 768, .height = 272, .background = {46, 44, 98, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 384, .height = 136});
    s2d_camera_set_pixel_art(s2d_scene_camera(scene), true);
    s2d_material *wave = s2d_material_create(s2d_scene_assets(scene), WAVE);
    s2d_material *dissolve = s2d_material_create(s2d_scene_assets(scene), DISSOLVE);
    s2d_material_set_color(dissolve, "ember", s2d_rgb(255, 200, 80));
    s2d_renderer_compile_material(s2d_window_get_renderer(window), dissolve);

    const char *names[] = {"plain", "wave", "dissolve", "flash"};
    s2d_node trees[4];
    for (int i = 0; i < 4; i++) {
        trees[i] = s2d_sprite_load(s2d_scene_root(scene), ASSETS "props/oak.png");
        s2d_node_set_position(trees[i], 51 + 94 * (float)i, 78);
        s2d_node caption = s2d_label_create(s2d_scene_root(scene), names[i], &(s2d_text_style){.size = 12});
        s2d_node_set_position(caption, 51 + 94 * (float)i, 16);
    }
    s2d_node_set_material(trees[1], wave);
    s2d_node_set_material(trees[2], dissolve);

    s2d_window_run(window, scene, frame, &(game){wave, dissolve, trees[3], 0});
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
