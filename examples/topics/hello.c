/* The shortest useful program: a window, a scene, and a sprite that turns until Space holds it. */
#include <scene2d/scene2d.h>

static bool frame(void *user, s2d_window *window) {
    /* The game goes here. */
    const s2d_node *sprite = user;
    s2d_node_set_paused(*sprite, s2d_window_is_key_down(window, S2D_KEY_SPACE));
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.title = "Hello"});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 640, .height = 360});

    /* Two by two pixels, so that it needs no file. s2d_sprite_load() takes a PNG instead. */
    s2d_color pixels[] = {{255, 212, 90, 255}, {232, 98, 46, 255}, {76, 216, 204, 255}, {107, 71, 144, 255}};
    s2d_texture *texture = s2d_texture_create(s2d_scene_assets(scene), 2, 2, pixels, NULL);
    s2d_node sprite = s2d_sprite_from_texture(s2d_scene_root(scene), texture);
    s2d_node_set_size(sprite, 160, 160);
    s2d_node_set_position(sprite, 320, 180);
    s2d_action_run(sprite, s2d_forever(s2d_rotate_by(360, 4, S2D_EASE_LINEAR)));

    s2d_window_run(window, scene, frame, &sprite);

    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return !window;
}
