/* The least that a game on the web is: sprites from a PNG file, on a canvas of its own, with no SDL. */
#include <emscripten/html5.h>
#include <scene2d/scene2d.h>

enum { WIDTH = 640, HEIGHT = 360 };

typedef struct game {
    s2d_renderer *renderer;
    s2d_scene *scene;
    s2d_node tree;
} game;

static bool frame(double milliseconds, void *user) {
    const game *g = user;
    s2d_node_set_rotation(g->tree, (float)(milliseconds / 10));
    s2d_scene_update(g->scene, 1.0F / 60);
    return s2d_renderer_draw(g->renderer, g->scene, &(s2d_draw_desc){WIDTH, HEIGHT, .background = {0, 0, 255, 255}});
}

int main(void) {
    static game g;
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    emscripten_set_canvas_element_size("#canvas", WIDTH, HEIGHT);
    emscripten_webgl_make_context_current(emscripten_webgl_create_context("#canvas", &attributes));

    g.renderer = s2d_renderer_create(NULL);
    g.scene = s2d_scene_create(&(s2d_scene_desc){.width = WIDTH / 4, .height = HEIGHT / 4});
    g.tree = s2d_sprite_load(s2d_scene_root(g.scene), "oak.png");
    if (!g.renderer || !s2d_node_set_position(g.tree, WIDTH / 8.0F, HEIGHT / 8.0F))
        return 1;
    emscripten_request_animation_frame_loop(frame, &g);
    emscripten_exit_with_live_runtime();
}
