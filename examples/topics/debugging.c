/* Five trees, of which one shows. The scene says what became of the others. F3 switches the overlay. */
#include <scene2d/scene2d.h>
#include <stdio.h>

enum { TREES = 5 };

static s2d_node add_tree(s2d_node root, const char *place, const char *name, float x) {
    s2d_node parent = s2d_node_create(root);
    s2d_node tree = s2d_sprite_load(parent, ASSETS "props/oak.png");
    s2d_node_set_name(parent, place);
    s2d_node_set_name(tree, name);
    s2d_node_set_position(parent, x, 90);
    s2d_node_set_rotation(tree, 12);
    return tree;
}

static bool frame(void *user, s2d_window *window) {
    (void)user;
    if (s2d_window_was_key_pressed(window, S2D_KEY_F3))
        s2d_window_set_overlay(window, s2d_window_get_overlay(window) ^ S2D_OVERLAY_ALL);
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(&(s2d_window_desc){
        .title = "Debugging", .width = 800, .height = 450, .background = {34, 26, 48, 255}, .skip_idle_frames = true});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 800, .height = 450});
    s2d_node root = s2d_scene_root(scene);
    const s2d_node trees[TREES] = {add_tree(root, "field", "oak", 420), add_tree(root, "cave", "elm", 500),
                                   add_tree(root, "mist", "ash", 560), add_tree(root, "yard", "fir", 620),
                                   add_tree(root, "hill", "yew", 1200)};
    s2d_node_set_visible(s2d_node_find(root, "cave"), false);
    s2d_node_set_opacity(s2d_node_find(root, "mist"), 0);
    s2d_node_set_clip_rect(s2d_node_find(root, "yard"), &(s2d_rect){80, -40, 70, 80});

    char text[2048];
    s2d_node_dump(root, text, sizeof text);
    fputs(text, stdout);

    for (int i = 0; i < TREES; i++) {
        s2d_node_explain_visibility(trees[i], NULL, text, sizeof text);
        s2d_node label = s2d_label_create(root, text, &(s2d_text_style){.size = 16, .width = 760});
        s2d_node_set_anchor(label, 0, 1);
        s2d_node_set_position(label, 20, 430 - 48 * (float)i);
    }

    /* Nothing moves, so after the first frame the window sleeps until a key or the desktop gives it cause to draw. */
    s2d_window_set_overlay(window, S2D_OVERLAY_ALL);
    s2d_window_run(window, scene, frame, NULL);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
