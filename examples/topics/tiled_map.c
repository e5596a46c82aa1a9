/* A Tiled map, with its parallax and animated tiles. Drag to look around, and right-click to dig. */
#include <scene2d/scene2d.h>
#include <stdio.h>

static bool frame(void *user, s2d_window *window) {
    s2d_node ground = *(s2d_node *)user;
    s2d_camera *camera = s2d_scene_camera(ground.scene);
    s2d_mouse mouse = s2d_window_get_mouse(window);
    s2d_vec2 at = s2d_camera_window_to_world(camera, mouse.position.x, mouse.position.y);
    if (mouse.down[S2D_MOUSE_LEFT]) {
        s2d_vec2 was =
            s2d_camera_window_to_world(camera, mouse.position.x - mouse.motion.x, mouse.position.y - mouse.motion.y);
        s2d_vec2 centre = s2d_camera_view_to_world(camera, 192, 108);
        s2d_camera_set_position(camera, centre.x + was.x - at.x, centre.y + was.y - at.y);
    }
    if (mouse.down[S2D_MOUSE_RIGHT] && s2d_node_from_world(ground, at.x, at.y, &at)) {
        s2d_cell cell = s2d_tile_layer_point_to_cell(ground, at.x, at.y);
        if (s2d_tile_layer_get_tile(ground, cell.column, cell.row))
            s2d_tile_layer_set_tile(ground, cell.column, cell.row, 0);
    }
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.title = "Tiled", .width = 768, .height = 432});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 384, .height = 216});
    s2d_camera *camera = s2d_scene_camera(scene);
    s2d_node map = s2d_map_load(s2d_scene_root(scene), ASSETS "level.tmx", NULL);
    const s2d_map_layer *ground = s2d_map_find_layer(map, "ground");
    if (!ground) {
        if (s2d_node_is_valid(map)) /* a search that misses is not logged, as a failed load is */
            fprintf(stderr, "%s\n", s2d_last_error());
        return 1;
    }
    printf("The level has %zu coins.\n", s2d_map_list_objects(map, "coin", NULL, 0));
    s2d_camera_set_background(camera, s2d_map_get_info(map)->background);
    s2d_camera_set_limits(camera, &s2d_map_get_info(map)->bounds, 0);
    s2d_camera_set_pixel_art(camera, true);

    s2d_node layer = ground->node;
    s2d_window_run(window, scene, frame, &layer);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
