/* A scene from a file, with prefabs in it. Click to spawn a slime, and press S to save the scene as saved.scene.json.
 * Edit the files in examples/scenes while this runs, and they reload. */
#include <scene2d/scene2d.h>

#define SCENES ASSETS "../../scenes/" /* which name ASSETS "../../editors/slime.aseprite" */

typedef struct game {
    s2d_scene *scene;
    s2d_prefab *slime;
    s2d_node crowd;
} game;

static void spawn_slime(const game *g, s2d_vec2 at) {
    s2d_node slime = s2d_prefab_spawn(g->slime, g->crowd); /* it hops already */
    s2d_node_set_position(slime, at.x, at.y);
    s2d_node_set_color(s2d_node_find(slime, "body"), s2d_rgb(255, (uint8_t)(255 - (int)at.x / 2), 200));
}

static bool frame(void *user, s2d_window *window) {
    const game *g = user;
    const s2d_mouse mouse = s2d_window_get_mouse(window);
    if (mouse.pressed[S2D_MOUSE_LEFT])
        spawn_slime(g, s2d_camera_window_to_world(s2d_scene_camera(g->scene), mouse.position.x, mouse.position.y));
    if (s2d_window_was_key_pressed(window, S2D_KEY_S))
        s2d_scene_save(g->scene, "saved.scene.json"); /* each slime is its prefab's path, a position and a colour */
    s2d_assets_reload(s2d_scene_assets(g->scene));
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.title = "Prefabs", .width = 768, .height = 432});
    game g = {.scene = s2d_scene_load(NULL, SCENES "court.scene.json")};
    g.slime = s2d_prefab_load(s2d_scene_assets(g.scene), SCENES "slime.scene.json");
    g.crowd = s2d_node_find(s2d_scene_root(g.scene), "crowd");
    for (int i = 0; i < 6; i++)
        spawn_slime(&g, (s2d_vec2){28 + 40 * (float)i, 8});

    s2d_window_run(window, g.scene, frame, &g);
    s2d_scene_destroy(g.scene);
    s2d_window_destroy(window);
    return 0;
}
