/* An atlas's page with each frame outlined, and beside it sprites that find their frames by name. */
#include <scene2d/scene2d.h>

static void show_page(s2d_node root, const s2d_atlas *atlas) {
    s2d_node page = s2d_sprite_from_texture(root, s2d_atlas_get_page(atlas, 0));
    s2d_node_set_position(page, 126, 135);
    for (size_t i = 0; i < s2d_atlas_count_frames(atlas); i++) {
        s2d_frame_desc frame = s2d_frame_get_desc(s2d_atlas_get_frame(atlas, i));
        s2d_rect rect = frame.rect;
        bool sideways = frame.turn == S2D_TURN_CW || frame.turn == S2D_TURN_CCW;
        s2d_node outline = s2d_shape_create_rect(page, sideways ? rect.h : rect.w, sideways ? rect.w : rect.h);
        s2d_shape_set_fill(outline, s2d_rgba(0, 0, 0, 0));
        s2d_shape_set_stroke(outline, 0.5F, s2d_rgb(76, 216, 204));
        /* Inside an image, y runs down. */
        s2d_node_set_anchor(outline, 0, 1);
        s2d_node_set_position(outline, rect.x, s2d_node_get_size(page).y - rect.y);
    }
}

int main(void) {
    s2d_window *window = s2d_window_create(
        &(s2d_window_desc){.title = "Atlas", .width = 768, .height = 540, .background = {46, 44, 98, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 384, .height = 270});
    s2d_node root = s2d_scene_root(scene);
    s2d_assets_set_filter(s2d_scene_assets(scene), S2D_FILTER_NEAREST);
    s2d_atlas *atlas = s2d_atlas_load(s2d_scene_assets(scene), ASSETS "sprites.json", NULL);
    show_page(root, atlas);

    const char *names[] = {"fox_run_2.png", "bat_0.png", "crate_0.png", "mushroom_0.png"};
    for (int i = 0; i < 4; i++) {
        float y = 236 - 62 * (float)i;
        s2d_node_set_position(s2d_sprite_from_atlas(root, atlas, names[i]), 314, y);
        s2d_node_set_position(s2d_label_create(root, names[i], &(s2d_text_style){.size = 9}), 314, y - 26);
    }

    s2d_window_run(window, scene, NULL, NULL);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
