#include "effects/tilted.h"

enum { WIDTH = 400, HEIGHT = 300 };

s2d_node tilt(const stage *s) {
    s2d_node parent = add_node(s->root, 5020, -290);
    assert_ok(s2d_node_set_scale(parent, 1.2F, 0.9F) && s2d_node_set_rotation(parent, 25));
    assert_ok(s2d_camera_set_position(s->camera, 5000, -300) && s2d_camera_set_zoom(s->camera, 1.5F));
    return parent;
}

void check_shows(const stage *s, s2d_node node, float x, float y, s2d_color color, int tolerance, const char *file,
                 int line) {
    s2d_image *image = picture_draw(s->scene, WIDTH, HEIGHT, BLACK);
    s2d_vec2 view = s2d_camera_node_to_view(s->camera, node, x, y);
    s2d_vec2 window = s2d_camera_view_to_window(s->camera, view.x, view.y);
    check_pixel(image, (int)window.x, (int)(HEIGHT - window.y), color, tolerance, file, line);
    s2d_image_destroy(image);
}

void assert_same_unoptimized(const stage *s) {
    s2d_image *fast = picture_draw(s->scene, WIDTH, HEIGHT, BLACK);
    assert_ok(s2d_scene_set_disabled_optimizations(s->scene, S2D_OPTIMIZE_ALL));
    s2d_image *slow = picture_draw(s->scene, WIDTH, HEIGHT, BLACK);
    assert_ok(s2d_scene_set_disabled_optimizations(s->scene, 0));
    assert_same_picture(fast, slow, 0);
    s2d_image_destroy(fast);
    s2d_image_destroy(slow);
}
