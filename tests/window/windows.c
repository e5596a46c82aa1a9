#include "windows.h"

s2d_window *open_window(s2d_window_desc desc) {
    desc.gles = picture_uses_gles();
    s2d_window *window = s2d_window_create(&desc);
    assert_ok(window);
    return window;
}

s2d_window *open_small_window(void) {
    return open_window((s2d_window_desc){.width = 80, .height = 60, .hidden = true});
}

Uint32 window_id(s2d_window *window) {
    return SDL_GetWindowID(s2d_window_get_sdl(window));
}

void push_event(SDL_Event event) {
    assert_int_equal(SDL_PushEvent(&event), 1);
}

s2d_scene *square_scene(void) {
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 80, .height = 60});
    s2d_texture *red = texture_solid(s2d_scene_assets(scene), 20, 20, RED);
    assert_ok(s2d_node_set_position(s2d_sprite_from_texture(s2d_scene_root(scene), red), 40, 30));
    return scene;
}

s2d_image *take_screenshot(s2d_window *window, s2d_scene *scene) {
    assert_ok(s2d_window_save_screenshot(window, scene, "shot.png"));
    s2d_image *image = s2d_image_load(NULL, "shot.png");
    assert_ok(image);
    return image;
}

void assert_square_at(const s2d_image *image, float x, float y, float side) {
    const s2d_rect found = picture_find_color(image, RED, 0);
    assert_point(((s2d_vec2){found.x, found.y}), x, y, 0);
    assert_point(((s2d_vec2){found.w, found.h}), side, side, 0);
}
