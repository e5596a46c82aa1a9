/* A picture test that needs no display: it records a button, checks it, and catches a fault. The window then shows the
 * files that the failure left. */
#include <scene2d/scene2d.h>
#include <stdio.h>

static const char *const FILES[] = {"example-button.png", "example-button-actual.png", "example-button-diff.png"};

static bool check(s2d_scene *scene, s2d_reference_mode reference) {
    s2d_image *image = s2d_test_draw(scene, &(s2d_test_draw_desc){.background = {34, 26, 48, 255}});
    bool passed = s2d_test_match_png(image, FILES[0], &(s2d_match_desc){.tolerance = 2, .reference = reference});
    puts(passed ? "The button looks as it should." : s2d_last_error());
    s2d_image_destroy(image);
    return passed;
}

static bool test_button(void) {
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 240, .height = 160});
    s2d_node button = s2d_shape_create_rounded_rect(s2d_scene_root(scene), 170, 64, 16);
    s2d_shape_set_fill(button, s2d_rgb(107, 71, 144));
    s2d_node_set_position(button, 120, 80);
    s2d_node label = s2d_label_create(button, "Start", &(s2d_text_style){.size = 32});
    s2d_node_set_position(label, 85, 32);

    /* A real suite commits its references, and passes S2D_REFERENCE_CREATE only when a developer asks for it. */
    bool passed = check(scene, S2D_REFERENCE_CREATE) && check(scene, S2D_REFERENCE_READ);
    s2d_label_set_text(label, "Stark");
    bool caught = passed && !check(scene, S2D_REFERENCE_READ);
    s2d_scene_destroy(scene);
    return caught;
}

int main(void) {
    if (!test_button())
        return 1;
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.title = "Test harness", .width = 800, .height = 260});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 800, .height = 260});
    for (int i = 0; i < 3; i++) {
        s2d_node picture = s2d_sprite_load(s2d_scene_root(scene), FILES[i]);
        s2d_node_set_position(picture, 140 + 260 * (float)i, 150);
        s2d_node_set_position(s2d_label_create(picture, FILES[i], &(s2d_text_style){.size = 16}), 120, -28);
        remove(FILES[i]);
    }
    s2d_window_run(window, scene, NULL, NULL);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
