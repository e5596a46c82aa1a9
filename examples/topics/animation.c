/* Frames from an atlas, played as animations. Each row has a playing sprite, and then its frames. Edit sprites.png
 * while this runs, and it reloads. */
#include <scene2d/scene2d.h>

static bool reload(void *assets, s2d_window *window) {
    (void)window;
    s2d_assets_reload(assets);
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(
        &(s2d_window_desc){.title = "Animation", .width = 768, .height = 256, .background = {60, 56, 110, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 384, .height = 128});
    s2d_camera_set_pixel_art(s2d_scene_camera(scene), true);
    s2d_atlas *atlas = s2d_atlas_load(s2d_scene_assets(scene), ASSETS "sprites.json", NULL);

    const char *patterns[] = {"fox_run_%d.png", "bat_%d.png", "coin_%d.png"};
    for (int i = 0; i < 3; i++) {
        s2d_animation *animation = s2d_animation_from_pattern(atlas, patterns[i], &(s2d_animation_desc){.fps = 12});
        s2d_node sprite = s2d_sprite_create(s2d_scene_root(scene), s2d_animation_get_frame(animation, 0));
        s2d_node_set_position(sprite, 30, 102 - 40 * (float)i);
        s2d_sprite_play(sprite, animation);
        for (size_t j = 0; j < s2d_animation_count_frames(animation); j++) {
            s2d_node still = s2d_sprite_create(s2d_scene_root(scene), s2d_animation_get_frame(animation, j));
            s2d_node_set_position(still, 96 + 37 * (float)j, s2d_node_get_position(sprite).y);
            s2d_node_set_opacity(still, 0.5F);
        }
    }

    s2d_window_run(window, scene, reload, s2d_scene_assets(scene));
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
