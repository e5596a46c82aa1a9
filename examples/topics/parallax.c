/* Endless parallax layers. Only the camera moves: hold left or right to steer it, and up or down to zoom. */
#include <math.h>
#include <scene2d/scene2d.h>

static bool frame(void *user, s2d_window *window) {
    s2d_camera *camera = user;
    float seconds = s2d_window_get_seconds(window);
    int steering = s2d_window_is_key_down(window, S2D_KEY_RIGHT) - s2d_window_is_key_down(window, S2D_KEY_LEFT);
    int zooming = s2d_window_is_key_down(window, S2D_KEY_UP) - s2d_window_is_key_down(window, S2D_KEY_DOWN);
    s2d_camera_set_position(camera, s2d_camera_get_position(camera).x + (40 + 300 * (float)steering) * seconds, 108);
    s2d_camera_set_zoom(camera, s2d_camera_get_zoom(camera) * exp2f((float)zooming * seconds));
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.title = "Parallax", .width = 768, .height = 432});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 384, .height = 216});
    s2d_camera *camera = s2d_scene_camera(scene);
    s2d_camera_set_pixel_art(camera, true);

    const char *files[] = {ASSETS "backdrop/sky.png", ASSETS "backdrop/mountains.png", ASSETS "backdrop/hills.png",
                           ASSETS "backdrop/far_forest.png", ASSETS "backdrop/near_forest.png"};
    const float ratios[] = {0, 0.1F, 0.25F, 0.5F, 1};
    for (int i = 0; i < 5; i++) {
        s2d_node layer = s2d_sprite_load(s2d_scene_root(scene), files[i]);
        s2d_node_set_anchor(layer, 0, 0);
        s2d_node_set_parallax(layer, ratios[i], 1);
        s2d_node_set_repeat(layer, s2d_node_get_size(layer).x, 0);
    }

    s2d_window_run(window, scene, frame, camera);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
