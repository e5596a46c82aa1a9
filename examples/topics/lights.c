/* A crypt of normal-mapped stones, whose walls and pillars cast soft shadows. The mouse carries a lantern. */
#include <math.h>
#include <scene2d/scene2d.h>

enum { TILE = 32, SHEET = 2 * TILE, COLUMNS = 24, ROWS = 14 };

static s2d_texture *make_mapped(s2d_assets *assets, int width, const s2d_color *colors, const s2d_color *normals) {
    s2d_texture *picture = s2d_texture_create(assets, width, TILE, colors, NULL);
    s2d_texture *bumps = s2d_texture_create(assets, width, TILE, normals, NULL);
    s2d_frame_set_normal_map(s2d_texture_get_frame(picture), s2d_texture_get_frame(bumps));
    return picture;
}

/* The sheet has flagstones and bricks, each with rounded edges. */
static float height_at(bool is_wall, int x, int y) {
    const int tall = is_wall ? TILE / 4 : TILE / 2, row = (y + TILE) % TILE / tall;
    const float across = (float)((x + row * tall + TILE) % (2 * tall)) + 0.5F, down = (float)((y + TILE) % tall) + 0.5F;
    const float inset = fminf(fminf(across, 2 * (float)tall - across), fminf(down, (float)tall - down));
    return 2 * sqrtf(fminf(inset / (is_wall ? 2.0F : 4.0F), 1)) +
           0.05F * (float)((x * x * 7 + y * 13 + x * y * 5 + 99) % 17) / 8;
}

static s2d_tileset *make_stones(s2d_assets *assets) {
    static s2d_color colors[TILE][SHEET], normals[TILE][SHEET];
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < SHEET; x++) {
            const bool is_wall = x >= TILE;
            const float shade = 0.5F + 0.24F * height_at(is_wall, x, y), blue = is_wall ? 235 : 170;
            const float right = height_at(is_wall, x - 1, y) - height_at(is_wall, x + 1, y),
                        up = height_at(is_wall, x, y + 1) - height_at(is_wall, x, y - 1);
            const float scale = 127 / sqrtf(right * right + up * up + 2);
            colors[y][x] = s2d_rgb((uint8_t)(200 * shade), (uint8_t)(190 * shade), (uint8_t)(blue * shade));
            normals[y][x] =
                s2d_rgb((uint8_t)(128 + right * scale), (uint8_t)(128 + up * scale), (uint8_t)(128 + 1.41F * scale));
        }
    }
    s2d_texture *sheet = make_mapped(assets, SHEET, colors[0], normals[0]);
    return s2d_tileset_from_sheet(sheet, &(s2d_tile_sheet_desc){.tile_width = TILE, .tile_height = TILE});
}

/* A plain disc, which its normal map makes a dome. */
static s2d_texture *make_pillar(s2d_assets *assets) {
    static s2d_color colors[TILE][TILE], normals[TILE][TILE];
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            const float right = ((float)x - 15.5F) / 16, up = (15.5F - (float)y) / 16, distance = hypotf(right, up);
            const float out = sqrtf(fmaxf(1 - distance * distance, 0));
            colors[y][x] = s2d_rgba(190, 185, 205, (uint8_t)(255 * fminf(fmaxf(16 - 16 * distance, 0), 1)));
            normals[y][x] =
                s2d_rgb((uint8_t)(128 + 127 * right), (uint8_t)(128 + 127 * up), (uint8_t)(128 + 127 * out));
        }
    }
    return make_mapped(assets, TILE, colors[0], normals[0]);
}

static void add_crypt(s2d_node root, s2d_tileset *stones, s2d_texture *dome) {
    const s2d_tile_grid grid = {.columns = COLUMNS, .rows = ROWS};
    s2d_tile_layer_fill(s2d_tile_layer_create(root, stones, &grid), (s2d_cell_rect){0, 0, COLUMNS, ROWS}, 1);
    s2d_node walls = s2d_tile_layer_create(root, stones, &grid);
    const s2d_cell_rect blocks[] = {
        {0, 0, COLUMNS, 1}, {0, 13, COLUMNS, 1}, {15, 1, 1, 4}, {15, 7, 1, 2}, {15, 11, 1, 2}};
    for (int i = 0; i < 5; i++)
        s2d_tile_layer_fill(walls, blocks[i], 2);
    s2d_node_set_occluder(walls, true);
    for (int i = 0; i < 6; i++) {
        s2d_node pillar = s2d_shape_create_circle(root, 15);
        s2d_node_set_position(pillar, 225 + 92 * cosf(1.047F * (float)i + 0.5F),
                              224 + 92 * sinf(1.047F * (float)i + 0.5F));
        s2d_node_set_position(s2d_sprite_from_texture(pillar, dome), 15, 15);
        s2d_node_set_occluder(pillar, true);
    }
}

/* It glows itself, and lights what is around it. */
static s2d_node add_lamp(s2d_node root, const char *picture, s2d_vec2 at, s2d_light_desc desc) {
    desc.shadows = true;
    s2d_node light = s2d_light_create(root, &desc);
    s2d_node_set_position(light, at.x, at.y);
    s2d_node lamp = s2d_sprite_load(light, picture);
    s2d_node_set_scale(lamp, 2, 2);
    s2d_node_set_glow(lamp, 1);
    return light;
}

static bool carry_lantern(void *user, s2d_window *window) {
    const s2d_node *lantern = user;
    const s2d_vec2 mouse = s2d_window_get_mouse(window).position;
    if (mouse.x > 0) {
        const s2d_vec2 at = s2d_camera_window_to_world(s2d_scene_camera(lantern->scene), mouse.x, mouse.y);
        s2d_node_set_position(*lantern, at.x, at.y);
    }
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.title = "Lights", .width = 768, .height = 448});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 768, .height = 448});
    s2d_node root = s2d_scene_root(scene);
    s2d_assets_set_filter(s2d_scene_assets(scene), S2D_FILTER_NEAREST);
    s2d_camera_set_ambient_light(s2d_scene_camera(scene), s2d_rgb(34, 36, 66));
    add_crypt(root, make_stones(s2d_scene_assets(scene)), make_pillar(s2d_scene_assets(scene)));

    s2d_node lantern = add_lamp(
        root, ASSETS "sprites/coin_0.png", (s2d_vec2){232, 216},
        (s2d_light_desc){.color = {255, 170, 90, 255}, .intensity = 2.6F, .radius = 380, .height = 70, .softness = 6});
    add_lamp(
        root, ASSETS "sprites/gem_0.png", (s2d_vec2){590, 330},
        (s2d_light_desc){.color = {70, 200, 255, 255}, .intensity = 2.4F, .radius = 320, .height = 60, .softness = 5});
    s2d_node beam = s2d_light_create(
        root, &(s2d_light_desc){
                  S2D_LIGHT_SPOT, {255, 80, 190, 255}, .intensity = 2.4F, .radius = 520, .angle = 34, .shadows = true});
    s2d_node_set_position(beam, 740, 70);
    s2d_node_set_rotation(beam, -167);
    s2d_action_run(beam, s2d_forever(s2d_back_and_forth(s2d_rotate_by(50, 3, S2D_EASE_SINE_IN_OUT))));

    s2d_window_run(window, scene, carry_lantern, &lantern);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
