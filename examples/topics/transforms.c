/* One tree, turned about two anchors, scaled and skewed. Each dot is a position, where the anchor goes. The last tree
 * has a child, which turns with it. */
#include <scene2d/scene2d.h>

static s2d_node add_tree(s2d_node root, int place, const char *caption, s2d_vec2 anchor, s2d_action change) {
    s2d_node tree = s2d_sprite_load(root, ASSETS "props/oak.png");
    s2d_vec2 size = s2d_node_get_size(tree), at = {76 + 150 * (float)place, 70 + size.y * anchor.y};
    s2d_node_set_anchor(tree, anchor.x, anchor.y);
    s2d_node_set_position(tree, at.x, at.y);
    s2d_action_run(tree, s2d_forever(s2d_back_and_forth(change)));

    /* A child's origin is its parent's bottom-left corner. */
    s2d_node box = s2d_shape_create_rect(tree, size.x, size.y);
    s2d_node_set_anchor(box, 0, 0);
    s2d_shape_set_fill(box, s2d_rgba(0, 0, 0, 0));
    s2d_shape_set_stroke(box, 1, s2d_rgb(76, 216, 204));

    s2d_node dot = s2d_shape_create_circle(root, 5);
    s2d_shape_set_fill(dot, s2d_rgb(255, 212, 90));
    s2d_node_set_position(dot, at.x, at.y);
    s2d_node_set_position(s2d_label_create(root, caption, &(s2d_text_style){.size = 16}), at.x, 26);
    return tree;
}

int main(void) {
    s2d_window *window = s2d_window_create(
        &(s2d_window_desc){.title = "Transforms", .width = 768, .height = 224, .background = {46, 44, 98, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 768, .height = 224});
    s2d_node root = s2d_scene_root(scene);

    const s2d_vec2 center = {0.5F, 0.5F}, foot = {0.5F, 0};
    const s2d_ease ease = S2D_EASE_SINE_IN_OUT;
    add_tree(root, 0, "anchor 0.5, 0.5", center, s2d_rotate_by(25, 1, ease));
    add_tree(root, 1, "anchor 0.5, 0", foot, s2d_rotate_by(25, 1, ease));
    add_tree(root, 2, "scale", foot, s2d_scale_to(0.7F, 1.4F, 1, ease));
    add_tree(root, 3, "skew", foot, s2d_skew_by(20, 0, 1, ease));
    s2d_node parent = add_tree(root, 4, "a child", center, s2d_rotate_by(25, 1, ease));
    s2d_node fox = s2d_sprite_load(parent, ASSETS "sprites/fox_idle_0.png");
    s2d_node_set_anchor(fox, 0.5F, 0);
    s2d_node_set_position(fox, s2d_node_get_size(parent).x / 2, s2d_node_get_size(parent).y);

    s2d_window_run(window, scene, NULL, NULL);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
