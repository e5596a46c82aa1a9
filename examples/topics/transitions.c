/* Dusk and night take turns, by one kind of transition after another. Both go on moving meanwhile. */
#include <math.h>
#include <scene2d/scene2d.h>

static const char RIPPLES[] = "uniform sampler2D outgoing;\n"
                              "uniform float progress;\n"
                              "vec4 s2d_effect(vec2 uv) {\n"
                              "    uv.x += 0.04 * sin(3.1416 * progress) * sin(40.0 * uv.y + 12.0 * progress);\n"
                              "    return mix(texture(outgoing, uv), s2d_sample(uv), progress);\n"
                              "}\n";

enum { KINDS = 5 };

typedef struct show {
    s2d_scene *scenes[2];
    s2d_transition_desc kinds[KINDS];
    int turn;
    float rest;
} show;

static s2d_scene *make_landscape(s2d_assets *assets, const char *const layers[4], const char *tree) {
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 384, .height = 216, .assets = assets});
    s2d_camera_set_pixel_art(s2d_scene_camera(scene), true);
    for (int i = 0; i < 4; i++) {
        s2d_node layer = s2d_sprite_load(s2d_scene_root(scene), layers[i]);
        const float width = s2d_node_get_size(layer).x;
        s2d_node_set_anchor(layer, 0, 0);
        s2d_node_set_position(layer, 0, -14 * (float)i);
        s2d_node_set_repeat(layer, width, 0);
        s2d_action_run(layer, s2d_forever(s2d_move_by(-6 * (float)i, 0, 1, S2D_EASE_LINEAR)));
    }
    s2d_node sprite = s2d_sprite_load(s2d_scene_root(scene), tree);
    s2d_node_set_anchor(sprite, 0.5F, 0);
    s2d_node_set_position(sprite, 192, -2);
    return scene;
}

/* A flower that opens from the middle. */
static s2d_texture *make_gradient(s2d_assets *assets) {
    static s2d_color pixels[108][192];
    for (int y = 0; y < 108; y++) {
        for (int x = 0; x < 192; x++) {
            const float across = (float)x - 95.5F, down = (float)y - 53.5F;
            const float level = 2 * hypotf(across, down) * (1 + 0.14F * cosf(8 * atan2f(down, across)));
            pixels[y][x] = s2d_rgb((uint8_t)level, 0, 0);
        }
    }
    return s2d_texture_create(assets, 192, 108, pixels, NULL);
}

static bool frame(void *user, s2d_window *window) {
    show *s = user;
    s2d_scene *scene = s->scenes[s->turn % 2];
    s->rest -= s2d_scene_get_outgoing(scene) ? 0 : s2d_window_get_seconds(window);
    if (s->rest <= 0) {
        s2d_scene *next = s->scenes[(s->turn + 1) % 2];
        s2d_scene_start_transition(next, scene, &s->kinds[s->turn++ % KINDS]);
        scene = next;
        s->rest = 0.8F;
    }
    return s2d_window_frame(window, scene);
}

int main(void) {
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.title = "Transitions", .width = 768, .height = 432});
    s2d_assets *assets = s2d_assets_create(NULL);
    const char *const dusk[] = {ASSETS "backdrop/sky.png", ASSETS "backdrop/mountains.png", ASSETS "backdrop/hills.png",
                                ASSETS "backdrop/far_forest.png"};
    const char *const night[] = {ASSETS "backdrop/night.png", ASSETS "backdrop/summits.png",
                                 ASSETS "backdrop/far_clouds.png", ASSETS "backdrop/near_clouds.png"};
    show s = {.scenes = {make_landscape(assets, dusk, ASSETS "props/maple.png"),
                         make_landscape(assets, night, ASSETS "props/fir.png")},
              .kinds = {{S2D_TRANSITION_WIPE, 1.5F, .gradient = make_gradient(assets), .softness = 0.05F},
                        {S2D_TRANSITION_CROSS_FADE, .seconds = 1},
                        {S2D_TRANSITION_SLIDE, 1, .ease = S2D_EASE_CUBIC_IN_OUT},
                        {S2D_TRANSITION_FADE, .seconds = 1},
                        {S2D_TRANSITION_MATERIAL, 1.5F, .material = s2d_material_create(assets, RIPPLES)}}};
    s2d_window_run(window, NULL, frame, &s);
    s2d_scene_destroy(s.scenes[0]);
    s2d_scene_destroy(s.scenes[1]);
    s2d_assets_destroy(assets);
    s2d_window_destroy(window);
    return 0;
}
