/* An Aseprite file, with no export between: its tags as animations, and some of its layers alone. Save slime.aseprite
 * while this runs, and it reloads. */
#include <scene2d/scene2d.h>

#define SLIME ASSETS "../../editors/slime.aseprite"

static void add_slime(s2d_scene *scene, float x, const char *tag, const s2d_atlas_desc *layers) {
    s2d_atlas *atlas = s2d_atlas_load(s2d_scene_assets(scene), SLIME, layers);
    s2d_node slime = s2d_sprite_from_atlas(s2d_scene_root(scene), atlas, "0");
    s2d_node_set_position(slime, x, 8); /* its feet, where the file's slice has its pivot */
    s2d_sprite_play_tag(slime, atlas, tag);
}

static bool reload(void *assets, s2d_window *window) {
    (void)window;
    s2d_assets_reload(assets);
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(
        &(s2d_window_desc){.title = "Aseprite", .width = 768, .height = 264, .background = {236, 212, 154, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 128, .height = 44});
    s2d_camera_set_pixel_art(s2d_scene_camera(scene), true);

    const char *royal[] = {"shadow", "body", "shine", "crown"}; /* the crown is hidden in the file */
    const char *plain[] = {"shadow", "shine"};
    add_slime(scene, 19, "idle", NULL);
    add_slime(scene, 49, "hop", NULL);
    add_slime(scene, 79, "hop", &(s2d_atlas_desc){.layers = royal, .layer_count = 4});
    add_slime(scene, 109, "idle", &(s2d_atlas_desc){.hidden_layers = plain, .hidden_layer_count = 2});

    s2d_window_run(window, scene, reload, s2d_scene_assets(scene));
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
