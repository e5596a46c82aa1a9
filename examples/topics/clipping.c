/* A list clipped to a tilted rectangle, a picture masked by a label, and two trees that fade apart and as a group. */
#include <scene2d/scene2d.h>

static void add_list(s2d_node root) {
    s2d_node panel = s2d_node_create(root);
    s2d_node_set_position(panel, 30, 60);
    s2d_node_set_rotation(panel, 6);
    s2d_node_set_clip_rect(panel, &(s2d_rect){0, 0, 130, 250});
    s2d_node ground = s2d_sprite_load(panel, ASSETS "backdrop/sky.png");
    s2d_node_set_anchor(ground, 0, 0);
    s2d_node_set_size(ground, 384, 250);
    s2d_node_set_color(ground, s2d_rgb(120, 120, 170));
    s2d_node rows = s2d_batch_create(panel);
    for (int i = 0; i < 30; i++) {
        s2d_node row = s2d_label_create(rows, "", NULL);
        s2d_label_format_text(row, "Level %d", i + 1);
        s2d_node_set_position(row, 65, 246 - 35 * (float)i);
    }
    s2d_action_run(rows, s2d_forever(s2d_back_and_forth(s2d_move_by(0, 780, 10, S2D_EASE_SINE_IN_OUT))));
}

static void add_masked_picture(s2d_node root) {
    s2d_node letters = s2d_label_create(root, "MASK", &(s2d_text_style){.size = 120});
    s2d_label_set_outline(letters, 6, s2d_rgb(255, 255, 255));
    s2d_node_set_position(letters, 410, 275);
    s2d_node_set_visible(letters, false);
    s2d_node picture = s2d_sprite_load(root, ASSETS "backdrop/sky.png");
    s2d_node_set_position(picture, 410, 275);
    s2d_node_set_scale(picture, 1.2F, 0.8F);
    s2d_node_set_clip_mask(picture, letters, false);
}

static void add_trees(s2d_node root, float x, bool grouped) {
    s2d_node both = s2d_node_create(root);
    s2d_node_set_position(s2d_sprite_load(both, ASSETS "props/oak.png"), -18, 6);
    s2d_node_set_position(s2d_sprite_load(both, ASSETS "props/maple.png"), 18, 0);
    s2d_node_set_position(both, x, 122);
    s2d_node_set_scale(both, 1.5F, 1.5F);
    s2d_node_set_opacity(both, 0.6F);
    s2d_node_set_grouped(both, grouped);
    const char *caption = grouped ? "faded as a group" : "faded one by one";
    s2d_node_set_position(s2d_label_create(root, caption, &(s2d_text_style){.size = 16}), x, 26);
}

int main(void) {
    s2d_window *window = s2d_window_create(
        &(s2d_window_desc){.title = "Clipping", .width = 640, .height = 360, .background = {18, 18, 28, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 640, .height = 360});
    add_list(s2d_scene_root(scene));
    add_masked_picture(s2d_scene_root(scene));
    add_trees(s2d_scene_root(scene), 305, false);
    add_trees(s2d_scene_root(scene), 520, true);
    s2d_window_run(window, scene, NULL, NULL);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
