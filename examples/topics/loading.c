/* A loading screen that goes on moving while a level loads in the background. Its upload budget is tiny, so that there
 * is time to see it. */
#include <scene2d/scene2d.h>

typedef struct game {
    s2d_loader *loader;
    s2d_node screen, bar, caption;
} game;

static s2d_node add_bar(s2d_node parent, s2d_color color) {
    s2d_texture *texture = s2d_texture_create(s2d_scene_assets(parent.scene), 1, 1, &color, NULL);
    s2d_node bar = s2d_sprite_from_texture(parent, texture);
    s2d_node_set_anchor(bar, 0, 0);
    s2d_node_set_position(bar, 92, 90);
    s2d_node_set_size(bar, 200, 8);
    return bar;
}

static bool frame(void *user, s2d_window *window) {
    (void)window;
    game *g = user;
    if (!g->loader)
        return true;
    s2d_loader_progress progress = s2d_loader_update(g->loader);
    s2d_node_set_size(g->bar, 200 * progress.fraction, 8);
    s2d_label_format_text(g->caption, "%zu of %zu files", progress.finished, progress.files);
    if (progress.done) {
        s2d_map_load(s2d_scene_root(g->screen.scene), ASSETS "level.tmx", NULL); /* reads no file now */
        s2d_node_destroy(g->screen);
        s2d_loader_destroy(g->loader);
        g->loader = NULL;
    }
    return progress.failed == 0;
}

int main(void) {
    s2d_window *window = s2d_window_create(
        &(s2d_window_desc){.title = "Loading", .width = 768, .height = 432, .background = {34, 32, 52, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 384, .height = 216});
    s2d_assets *assets = s2d_scene_assets(scene);
    s2d_camera_set_pixel_art(s2d_scene_camera(scene), true);

    game g = {s2d_loader_create(assets, &(s2d_loader_desc){.upload_bytes = 16 << 10}),
              .screen = s2d_node_create(s2d_scene_root(scene))};
    s2d_loader_add(g.loader, ASSETS "level.tmx"); /* and so its tilesets and images */
    s2d_loader_add(g.loader, ASSETS "sprites.json");
    s2d_loader_add(g.loader, ASSETS "font.fnt");

    s2d_atlas *atlas = s2d_atlas_load(assets, ASSETS "../../editors/slime.aseprite", NULL);
    s2d_node slime = s2d_sprite_from_atlas(g.screen, atlas, "0");
    s2d_node_set_position(slime, 192, 106);
    s2d_sprite_play_tag(slime, atlas, "hop");
    add_bar(g.screen, s2d_rgb(70, 66, 100));
    g.bar = add_bar(g.screen, s2d_rgb(123, 211, 95));
    g.caption = s2d_label_create(g.screen, "", &(s2d_text_style){.size = 10});
    s2d_node_set_position(g.caption, 192, 76);

    s2d_window_run(window, scene, frame, &g);
    s2d_scene_destroy(scene); /* and with it the store, and a loader that is left */
    s2d_window_destroy(window);
    return 0;
}
