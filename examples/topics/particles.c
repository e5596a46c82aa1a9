/* Particles configured in code: a fire, a vortex, and a burst wherever you click. */
#include <math.h>
#include <scene2d/scene2d.h>

static s2d_frame *make_glow(s2d_assets *assets) {
    s2d_color pixels[32][32];
    for (int y = 0; y < 32; y++)
        for (int x = 0; x < 32; x++)
            pixels[y][x] =
                s2d_rgba(255, 255, 255, (uint8_t)fmaxf(0, 96 - 6 * hypotf((float)x - 15.5F, (float)y - 15.5F)));
    return s2d_texture_get_frame(s2d_texture_create(assets, 32, 32, pixels, NULL));
}

static bool frame(void *user, s2d_window *window) {
    s2d_node sparks = *(s2d_node *)user;
    s2d_mouse mouse = s2d_window_get_mouse(window);
    if (mouse.pressed[S2D_MOUSE_LEFT]) {
        s2d_vec2 at = s2d_camera_window_to_world(s2d_scene_camera(sparks.scene), mouse.position.x, mouse.position.y);
        s2d_node_teleport(sparks, at.x, at.y);
        s2d_emitter_burst(sparks, 100);
    }
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.title = "Particles", .width = 640, .height = 360});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 640, .height = 360});
    s2d_node root = s2d_scene_root(scene);

    s2d_emitter_desc desc = {.frame = make_glow(s2d_scene_assets(scene)),
                             .blend = S2D_BLEND_ADDITIVE,
                             .max_particles = 250,
                             .lifespan = {1.4F, 0.4F},
                             .direction = {0, 12},
                             .speed = {110, 30},
                             .position_variance = {24, 4},
                             .start_size = {70, 15},
                             .end_size = {10, 0},
                             .start_color = {255, 130, 40, 255},
                             .end_color = {200, 20, 0, 0}};
    s2d_node fire = s2d_emitter_create(root, &desc);
    s2d_node_set_position(fire, 170, 90);
    s2d_emitter_advance(fire, 2);

    s2d_node vortex = s2d_emitter_create(root, &(s2d_emitter_desc){.mode = S2D_EMITTER_RADIUS,
                                                                   .max_particles = 900,
                                                                   .lifespan = {3, 0},
                                                                   .direction = {0, 180},
                                                                   .start_radius = {120, 15},
                                                                   .orbit_speed = {140, 0},
                                                                   .start_size = {4, 1},
                                                                   .end_size = {1, 0},
                                                                   .start_color = {60, 90, 255, 0},
                                                                   .end_color = {160, 255, 240, 255}});
    s2d_node_set_position(vortex, 450, 180);
    s2d_emitter_advance(vortex, 3);

    s2d_node sparks = s2d_emitter_create(root, &(s2d_emitter_desc){.stopped = true,
                                                                   .max_particles = 1000,
                                                                   .direction = {0, 180},
                                                                   .speed = {150, 100},
                                                                   .gravity = {0, -300},
                                                                   .start_size = {5, 2}});
    s2d_window_run(window, scene, frame, &sparks);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
