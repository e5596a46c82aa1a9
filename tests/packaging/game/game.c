/* The smallest game that proves a build: it draws a sprite and looks at it. Both C and C++. */
#include <scene2d/scene2d.h>

#include <stdio.h>
#include <string.h>

int main(void) {
    static const uint8_t orange[4] = {255, 128, 0, 255};
    s2d_window *window = s2d_window_create(NULL);
    s2d_scene *scene = s2d_scene_create(NULL);
    s2d_texture *texture = s2d_texture_create(s2d_scene_assets(scene), 1, 1, orange, NULL);
    const s2d_node sprite = s2d_sprite_create(s2d_scene_root(scene), s2d_texture_get_frame(texture));
    s2d_node_set_scale(sprite, 10000, 10000);

    s2d_image *image =
        s2d_window_frame(window, scene) ? s2d_renderer_capture(s2d_window_get_renderer(window), scene, NULL) : NULL;
    const bool drawn = image && memcmp(image->pixels, orange, sizeof orange) == 0;
    const bool same_version = strcmp(s2d_version(), S2D_VERSION) == 0;
    if (!drawn || !same_version) {
        (void)fprintf(stderr, "scene2d %s drew no sprite. %s\n", s2d_version(), s2d_last_error());
    }

    s2d_image_destroy(image);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return drawn && same_version ? 0 : 1;
}
