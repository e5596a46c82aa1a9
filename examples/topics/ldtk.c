/* An LDtk world of six levels, which are loaded and dropped around the camera. Walk with the arrows: the water is an
 * IntGrid value. Save island.ldtk while this runs, and it reloads. */
#include <scene2d/scene2d.h>
#include <stdio.h>

#define ART ASSETS "../../editors/"

typedef struct game {
    s2d_node world, hero;
} game;

static void label_chests(void *user, s2d_node world, const s2d_world_level *level) {
    (void)user, (void)world;
    const s2d_map_object *chests[8];
    size_t count = s2d_map_list_objects(level->map, "Chest", chests, 8);
    for (size_t i = 0; i < count && i < 8; i++) {
        s2d_node label = s2d_label_create(chests[i]->node, "", &(s2d_text_style){.size = 8});
        s2d_label_format_text(label, "%g", s2d_property_get_number(chests[i]->properties, "gold", 0));
        s2d_node_set_position(label, 8, 17);
    }
    printf("%s is loaded.\n", level->name);
}

static bool is_land(s2d_node world, s2d_vec2 at) {
    const s2d_world_level *level = s2d_world_find_level_at(world, at.x, at.y, 0);
    const s2d_map_layer *ground = level && level->map.scene ? s2d_map_find_layer(level->map, "Ground") : NULL;
    if (!ground || !s2d_node_from_world(ground->node, at.x, at.y, &at))
        return false;
    s2d_cell cell = s2d_tile_layer_point_to_cell(ground->node, at.x, at.y);
    return s2d_map_layer_get_value(ground, cell.column, cell.row) !=
           s2d_property_get_number(ground->properties, "water", 1);
}

static bool frame(void *user, s2d_window *window) {
    const game *g = user;
    s2d_camera *camera = s2d_scene_camera(g->world.scene);
    float step = 60 * s2d_window_get_seconds(window);
    s2d_vec2 to = s2d_node_get_position(g->hero);
    to.x +=
        step * (float)(s2d_window_is_key_down(window, S2D_KEY_RIGHT) - s2d_window_is_key_down(window, S2D_KEY_LEFT));
    to.y += step * (float)(s2d_window_is_key_down(window, S2D_KEY_UP) - s2d_window_is_key_down(window, S2D_KEY_DOWN));
    if (is_land(g->world, to)) {
        s2d_node_set_position(g->hero, to.x, to.y);
        s2d_camera_set_position(camera, to.x, to.y);
    }
    s2d_world_stream(g->world, &camera, 1, &(s2d_stream_desc){.margin = 8});
    s2d_assets_reload(s2d_scene_assets(g->world.scene));
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.title = "LDtk", .width = 768, .height = 432});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 256, .height = 144});
    game g = {.world =
                  s2d_world_load(s2d_scene_root(scene), ART "island.ldtk", &(s2d_world_desc){.on_load = label_chests})};
    s2d_node home = s2d_world_load_level(g.world, "Shore_SM"); /* which then stays */
    const s2d_map_object *start = s2d_map_find_object(home, "Start");
    if (!start)
        return 1;
    s2d_camera_set_pixel_art(s2d_scene_camera(scene), true);
    s2d_camera_set_limits(s2d_scene_camera(scene), &s2d_world_get_info(g.world)->bounds, 0);

    s2d_atlas *slime = s2d_atlas_load(s2d_scene_assets(scene), ART "slime.aseprite", NULL);
    s2d_vec2 at = s2d_node_to_world(home, start->position.x, start->position.y);
    g.hero = s2d_sprite_from_atlas(s2d_scene_root(scene), slime, "0");
    s2d_node_set_position(g.hero, at.x, at.y);
    s2d_sprite_play_tag(g.hero, slime, "hop");

    s2d_window_run(window, scene, frame, &g);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
