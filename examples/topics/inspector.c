/* The inspector, open on a small scene. Click anything to select it, and drag a number to change it. F2 closes it. */
#include <scene2d/scene2d.h>

static s2d_node add_prop(s2d_node parent, const char *name, const char *path, float x) {
    s2d_node prop = s2d_node_place(s2d_sprite_load(parent, path), x, 0, 0.5f, 0);
    s2d_node_set_name(prop, name);
    return prop;
}

int main(void) {
    s2d_window *window = s2d_window_create(
        &(s2d_window_desc){.title = "Inspector", .width = 960, .height = 540, .background = {108, 168, 214, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 480, .height = 270});
    s2d_camera_set_pixel_art(s2d_scene_camera(scene), true);
    s2d_node root = s2d_scene_root(scene);

    s2d_node sun = s2d_node_place(s2d_shape_create_circle(root, 18), 290, 215, 0.5f, 0.5f);
    s2d_node_set_name(sun, "sun");
    s2d_shape_set_fill(sun, s2d_rgb(255, 226, 120));
    s2d_action_run(sun, s2d_forever(s2d_back_and_forth(s2d_move_by(-100, 12, 6, S2D_EASE_SINE_IN_OUT))));

    s2d_node ground = s2d_node_place(s2d_shape_create_rect(root, 480, 62), 0, 0, 0, 0);
    s2d_node_set_name(ground, "ground");
    s2d_shape_set_fill(ground, s2d_rgb(74, 128, 70));

    s2d_node wood = s2d_node_place(s2d_node_create(root), 0, 60, 0, 0);
    s2d_node_set_name(wood, "wood");
    s2d_node oak = add_prop(wood, "oak", ASSETS "props/oak.png", 232);
    add_prop(wood, "far oak", ASSETS "props/oak.png", 900);
    s2d_node_set_visible(add_prop(wood, "hidden oak", ASSETS "props/oak.png", 180), false);

    /* This one line is all that a game needs. With NULL for the options, it stays closed until F2. */
    s2d_inspector *inspector = s2d_window_add_inspector(window, &(s2d_inspector_desc){.open = true});
    s2d_inspector_set_selection(inspector, oak);

    s2d_window_run(window, scene, NULL, NULL);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
