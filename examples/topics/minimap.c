/* A second camera draws the whole wood into a texture, and a sprite on the HUD shows it. */
#include <scene2d/scene2d.h>

enum { WORLD = 1, HUD = 2, SIDE = 900 };

int main(void) {
    s2d_window *window = s2d_window_create(
        &(s2d_window_desc){.title = "Minimap", .width = 640, .height = 360, .background = {52, 92, 70, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 320, .height = 180});
    s2d_node wood = s2d_node_create(s2d_scene_root(scene));
    s2d_node_set_y_sort(wood, true);
    for (int i = 0; i < 60; i++) {
        s2d_node tree = s2d_sprite_load(wood, i % 3 ? ASSETS "props/oak.png" : ASSETS "props/maple.png");
        s2d_node_set_anchor(tree, 0.5F, 0);
        s2d_node_set_position(tree, (float)(i * 337 % SIDE), (float)(i * i * 71 % SIDE));
    }
    s2d_node fox = s2d_sprite_load(wood, ASSETS "sprites/fox_run_0.png");
    s2d_node_set_position(fox, 430, 450);
    s2d_action_run(
        fox, s2d_forever(s2d_bezier_by((s2d_vec2){900, 0}, (s2d_vec2){0, 900}, (s2d_vec2){0, 0}, 20, S2D_EASE_LINEAR)));
    s2d_camera_set_pixel_art(s2d_scene_camera(scene), true);
    s2d_camera_follow(s2d_scene_camera(scene), fox, NULL);

    s2d_texture *picture =
        s2d_texture_create_render_target(s2d_scene_assets(scene), 512, 512, &(s2d_texture_desc){.mipmaps = true});
    s2d_camera *above =
        s2d_camera_create(scene, &(s2d_camera_desc){SIDE, SIDE, .mask = WORLD, .background = {10, 16, 30, 230}});
    s2d_camera_set_render_target(above, picture);
    s2d_camera_follow(above, fox, NULL);

    s2d_camera_create(scene, &(s2d_camera_desc){.width = 320, .height = 180, .mask = HUD});
    s2d_node minimap = s2d_sprite_from_texture(s2d_scene_root(scene), picture);
    s2d_node_set_camera_mask(minimap, HUD);
    s2d_node_set_size(minimap, 72, 72);
    s2d_node_set_position(minimap, 278, 138);

    s2d_window_run(window, scene, NULL, NULL);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
