/* One world through two cameras, each with its own parallax, and a third for a HUD that does not scroll. */
#include <scene2d/scene2d.h>

enum { WORLD = 1, HUD = 2 };

static void add_layer(s2d_node root, const char *path, float ratio) {
    s2d_node layer = s2d_sprite_load(root, path);
    s2d_node_set_anchor(layer, 0, 0);
    s2d_node_set_parallax(layer, ratio, 1);
    s2d_node_set_repeat(layer, s2d_node_get_size(layer).x, 0);
}

static void add_player(s2d_node root, s2d_camera *camera, float left, const char *path, float distance) {
    s2d_node player = s2d_sprite_load(root, path);
    s2d_node_set_position(player, distance / 10, 40);
    s2d_action_run(player, s2d_forever(s2d_back_and_forth(s2d_jump_by(distance, 0, 30, 10, 8))));
    s2d_camera_set_viewport(camera, (s2d_rect){left, 0, 0.495F, 1});
    s2d_camera_set_pixel_art(camera, true);
    s2d_camera_follow(camera, player, &(s2d_follow_desc){.offset = {0, 68}, .dead_zone = {0, 200}});
}

int main(void) {
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.title = "Split screen", .width = 768, .height = 432});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.height = 216});
    s2d_node root = s2d_scene_root(scene);
    add_layer(root, ASSETS "backdrop/sky.png", 0);
    add_layer(root, ASSETS "backdrop/mountains.png", 0.2F);
    add_layer(root, ASSETS "backdrop/near_forest.png", 1);
    add_player(root, s2d_scene_camera(scene), 0, ASSETS "sprites/fox_jump_0.png", 600);
    add_player(root, s2d_camera_create(scene, &(s2d_camera_desc){.height = 216, .mask = WORLD}), 0.505F,
               ASSETS "sprites/bat_0.png", -900);

    s2d_camera_create(scene, &(s2d_camera_desc){.width = 384, .height = 216, .mask = HUD});
    s2d_node title = s2d_label_create(root, "Fox 3 : 2 Bat", &(s2d_text_style){.size = 16});
    s2d_label_set_outline(title, 1.5F, s2d_rgb(20, 16, 40));
    s2d_node_set_position(title, 192, 196);
    s2d_node_set_camera_mask(title, HUD);

    s2d_window_run(window, scene, NULL, NULL);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
