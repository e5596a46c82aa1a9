/* The same three nodes, drawn in the order that they were added, by z, and by y as a top-down game wants. */
#include <scene2d/scene2d.h>

static s2d_node stand(s2d_node parent, const char *path, float x, float y) {
    s2d_node sprite = s2d_sprite_load(parent, path);
    s2d_node_set_anchor(sprite, 0.5F, 0);
    s2d_node_set_position(sprite, x, y);
    return sprite;
}

static s2d_node add_garden(s2d_node root, float x, const char *caption) {
    s2d_node garden = s2d_node_create(root);
    s2d_node_set_position(garden, x, 26);
    stand(garden, ASSETS "props/bush.png", 4, 2);
    s2d_node fox = stand(garden, ASSETS "sprites/fox_idle_0.png", 0, 11);
    s2d_node_set_name(fox, "fox");
    s2d_action_run(fox, s2d_forever(s2d_back_and_forth(s2d_move_by(0, 24, 2, S2D_EASE_SINE_IN_OUT))));
    stand(garden, ASSETS "props/fir.png", -8, 16);
    s2d_node_set_position(s2d_label_create(root, caption, &(s2d_text_style){.size = 9}), x, 12);
    return garden;
}

int main(void) {
    s2d_window *window = s2d_window_create(
        &(s2d_window_desc){.title = "Draw order", .width = 768, .height = 256, .background = {46, 44, 98, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 384, .height = 128});
    s2d_node root = s2d_scene_root(scene);
    s2d_assets_set_filter(s2d_scene_assets(scene), S2D_FILTER_NEAREST);

    add_garden(root, 66, "as added: bush, fox, tree");
    s2d_node_set_z(s2d_node_find(add_garden(root, 192, "the fox has z = 1"), "fox"), 1);
    s2d_node_set_y_sort(add_garden(root, 318, "sorted by y"), true);

    s2d_window_run(window, scene, NULL, NULL);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
