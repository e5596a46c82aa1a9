/* Foxes walk round a village. Shadows lie under all bodies, health bars over all, and tiles are sorted among them. */
#include <scene2d/scene2d.h>

enum { SHADOWS = -1, BARS = 1 };

static const char *const PLAN[] = {"........................", "..f.....o........f....f.", "........................",
                                   "....cc.......m..........", "....c...............o...", "..........b.....cc......",
                                   ".f......................", ".......ccc....b.........", "...................f..b.",
                                   "........................"};

static void add_shadow(s2d_node parent, float x, float y, float width) {
    s2d_node shadow = s2d_shape_create_ellipse(parent, width, width / 3);
    s2d_shape_set_fill(shadow, s2d_rgba(20, 40, 50, 110));
    s2d_node_set_position(shadow, x, y);
    s2d_node_set_draw_layer(shadow, SHADOWS);
}

/* Its picture is centred over the cell, and stands on it. */
static s2d_tile add_tile(s2d_tileset *tileset, s2d_assets *assets, const char *path) {
    s2d_frame *frame = s2d_texture_get_frame(s2d_texture_load(assets, path, NULL));
    return s2d_tileset_add_frame(tileset, frame, &(s2d_tile_desc){.offset = {8 - s2d_frame_get_size(frame).x / 2, 4}});
}

static void add_scenery(s2d_node world, s2d_assets *assets) {
    s2d_tileset *tileset = s2d_tileset_create(assets);
    const s2d_tile tiles[128] = {['f'] = add_tile(tileset, assets, ASSETS "props/fir.png"),
                                 ['o'] = add_tile(tileset, assets, ASSETS "props/oak.png"),
                                 ['m'] = add_tile(tileset, assets, ASSETS "props/cottage.png"),
                                 ['b'] = add_tile(tileset, assets, ASSETS "props/bush.png"),
                                 ['c'] = add_tile(tileset, assets, ASSETS "sprites/crate_0.png")};
    s2d_node layer = s2d_tile_layer_create(
        world, tileset, &(s2d_tile_grid){.columns = 24, .rows = 10, .cell_width = 16, .cell_height = 16});
    s2d_tile_layer_set_sorted(layer, true);
    for (int row = 0; row < 10; row++) {
        for (int column = 0; column < 24; column++) {
            s2d_tile tile = tiles[(int)PLAN[row][column]];
            s2d_vec2 centre = s2d_tile_layer_cell_to_point(layer, column, row);
            s2d_tile_layer_set_tile(layer, column, row, tile);
            if (tile)
                add_shadow(layer, centre.x + 2, centre.y - 3,
                           s2d_frame_get_size(s2d_tileset_get_tile_info(tileset, tile)->frame).x);
        }
    }
}

static void add_fox(s2d_node world, float x, float y, float health) {
    s2d_node fox = s2d_sprite_load(world, ASSETS "sprites/fox_run_0.png");
    s2d_vec2 size = s2d_node_get_size(fox);
    s2d_node_set_position(fox, x, y);
    s2d_node_set_y_sort_offset(fox, -size.y / 2); /* by its feet */
    add_shadow(fox, size.x / 2, 1, 28);

    s2d_node bar = s2d_shape_create_rect(fox, 20, 4), left = s2d_shape_create_rect(bar, 18 * health, 2);
    s2d_shape_set_fill(bar, s2d_rgb(34, 26, 48));
    s2d_shape_set_fill(left, s2d_rgb(255, 100, 90));
    s2d_node_set_position(bar, size.x / 2, size.y + 2);
    s2d_node_set_position(left, 1 + 9 * health, 2);
    s2d_node_set_draw_layer(bar, BARS);
    s2d_action_run(fox, s2d_forever(s2d_back_and_forth(s2d_move_by(0, -30, 2 + health, S2D_EASE_SINE_IN_OUT))));
}

int main(void) {
    s2d_window *window = s2d_window_create(
        &(s2d_window_desc){.title = "Draw layers", .width = 768, .height = 432, .background = {96, 160, 84, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 384, .height = 216});
    s2d_camera_set_pixel_art(s2d_scene_camera(scene), true);

    s2d_node world = s2d_scene_root(scene);
    s2d_node_set_y_sort(world, true);
    add_scenery(world, s2d_scene_assets(scene));
    const s2d_vec2 places[] = {{30, 82}, {112, 66}, {140, 44}, {150, 54}, {196, 108}, {268, 96}, {322, 118}, {296, 52}};
    for (int i = 0; i < 8; i++)
        add_fox(world, places[i].x, places[i].y, 0.3F + 0.1F * (float)i);

    s2d_window_run(window, scene, NULL, NULL);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
