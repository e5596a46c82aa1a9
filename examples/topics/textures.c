/* One image file with each filter, a frame that shows a part of it, and a texture made from pixels. */
#include <scene2d/scene2d.h>

static void show(s2d_node root, int place, const char *caption, s2d_frame *frame, float scale) {
    float x = 100 + 190 * (float)place;
    s2d_node sprite = s2d_sprite_create(root, frame);
    s2d_node_set_scale(sprite, scale, scale);
    s2d_node_set_position(sprite, x, 132);
    s2d_node_set_position(s2d_label_create(root, caption, &(s2d_text_style){.size = 16}), x, 26);
}

static s2d_texture *paint(s2d_assets *assets) {
    s2d_color pixels[8][8];
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++)
            pixels[y][x] = s2d_rgb((uint8_t)(36 * x), (uint8_t)(36 * y), 160);
    return s2d_texture_create(assets, 8, 8, pixels, &(s2d_texture_desc){.filter = S2D_FILTER_NEAREST});
}

int main(void) {
    s2d_window *window = s2d_window_create(
        &(s2d_window_desc){.title = "Textures", .width = 768, .height = 224, .background = {46, 44, 98, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 768, .height = 224});
    s2d_assets *assets = s2d_scene_assets(scene);
    s2d_node root = s2d_scene_root(scene);

    const char *path = ASSETS "props/glowcaps.png";
    s2d_texture *smooth = s2d_texture_load(assets, path, &(s2d_texture_desc){.filter = S2D_FILTER_LINEAR});
    s2d_texture *crisp = s2d_texture_load(assets, path, &(s2d_texture_desc){.filter = S2D_FILTER_NEAREST});
    show(root, 0, "linear filter", s2d_texture_get_frame(smooth), 5);
    show(root, 1, "nearest filter", s2d_texture_get_frame(crisp), 5);
    show(root, 2, "a frame: the top half", s2d_frame_create(crisp, &(s2d_frame_desc){.rect = {0, 0, 30, 13}}), 5);
    show(root, 3, "from pixels", s2d_texture_get_frame(paint(assets)), 16);

    s2d_window_run(window, scene, NULL, NULL);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
