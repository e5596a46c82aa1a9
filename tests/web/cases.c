/* Small programs for test_pages.js, which names one as the argument. */
#include <scene2d/scene2d.h>
#include <string.h>

static bool switch_to_thai(void *user, s2d_window *window) {
    const s2d_node *label = user;
    if (s2d_window_was_key_pressed(window, S2D_KEY_T))
        s2d_label_set_text(*label, "ภาษาไทยภาษาไทย");
    return true;
}

int main(int argc, char **argv) {
    const char *name = argc > 1 ? argv[1] : "";
    s2d_window *window =
        s2d_window_create(&(s2d_window_desc){.background = {0, 0, 255, 255}, .skip_idle_frames = true});
    s2d_scene *scene = s2d_scene_create(NULL);
    if (!strcmp(name, "own-loop")) {
        while (s2d_window_frame(window, scene)) {
        }
        return 1;
    }
    if (!strcmp(name, "two-windows"))
        return !s2d_window_create(NULL);
    s2d_node label = s2d_label_create(s2d_scene_root(scene), "Latin", &(s2d_text_style){.width = 200});
    s2d_node_set_position(label, 100, 100);
    s2d_window_run(window, scene, switch_to_thai, &label);
}
