#include "game.h"

#include <math.h>

enum { WIDTH = 320, HEIGHT = 180, START_X = 56, START_Y = 64 };

static void add_hero(game *g) {
    s2d_texture *sheet = s2d_texture_load(g->assets, ART "hero.png", NULL);
    g->hero_frames = s2d_atlas_from_grid(sheet, &(s2d_grid_desc){.columns = 6});
    g->hero = s2d_sprite_create(g->root, s2d_atlas_get_frame(g->hero_frames, 0));
    s2d_node_set_anchor(g->hero, 0.5f, 0);
    s2d_node_set_position(g->hero, START_X, START_Y);
    s2d_node_set_z(g->hero, 1);
}

enum { TILE = 16, COLUMNS = 56, ROWS = 12, GRASS = 1, EARTH = 2 };

static const char level[ROWS][COLUMNS + 1] = {
    "#                                                      #",
    "#                                                      #",
    "#                                                      #",
    "#                       o o                            #",
    "#                      #####              o            #",
    "#                 o                     o   o          #",
    "#                ###                                   #",
    "#                              o      ##     ##        #",
    "#            ##                     ####     ##        #",
    "#     o o o  ##                     ####     ####  o o #",
    "#############################    #######################",
    "#############################    #######################",
};

static void add_ground(game *g) {
    s2d_texture *sheet = s2d_texture_load(g->assets, ART "tiles.png", NULL);
    s2d_tileset *tiles = s2d_tileset_from_sheet(sheet, &(s2d_tile_sheet_desc){.tile_width = TILE, .tile_height = TILE});
    g->ground = s2d_tile_layer_create(g->root, tiles, &(s2d_tile_grid){.columns = COLUMNS, .rows = ROWS});
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            bool covered = row == 0 || level[row - 1][column] == '#';
            if (level[row][column] == '#')
                s2d_tile_layer_set_tile(g->ground, column, row, covered ? EARTH : GRASS);
        }
    }
}

enum { RUN_SPEED = 100, JUMP_SPEED = 290, FALL_SPEED = 400, GRAVITY = 800 };

static bool is_solid(const game *g, float x, float y) {
    s2d_cell cell = s2d_tile_layer_point_to_cell(g->ground, x, y);
    return s2d_tile_layer_get_tile(g->ground, cell.column, cell.row) != 0;
}

/* Whether a corner of the hero's box is in the ground, with its feet at (x, y). */
static bool is_blocked(const game *g, float x, float y) {
    float left = x - 5, right = x + 5, bottom = y + 0.01f, top = y + 13;
    return is_solid(g, left, bottom) || is_solid(g, right, bottom) || is_solid(g, left, top) || is_solid(g, right, top);
}

static void move_hero(void *user, float seconds) {
    game *g = user;
    s2d_vec2 at = s2d_node_get_position(g->hero);
    if (g->jump && g->on_ground)
        g->speed_y = JUMP_SPEED;
    g->speed_y = fmaxf(g->speed_y - GRAVITY * seconds, -FALL_SPEED);

    float x = at.x + g->run * RUN_SPEED * seconds, y = at.y + g->speed_y * seconds;
    if (is_blocked(g, x, at.y))
        x = at.x;
    bool bumped = is_blocked(g, x, y);
    g->on_ground = bumped && g->speed_y < 0;
    if (bumped) {
        y = g->on_ground ? roundf(at.y / TILE) * TILE : at.y;
        g->speed_y = 0;
    }
    s2d_node_set_position(g->hero, x, y);
    if (y < -4 * TILE)
        s2d_node_teleport(g->hero, START_X, START_Y);
}

static void add_movement(game *g) {
    s2d_scene_set_fixed_step(g->scene, &(s2d_step_desc){.step = move_hero, .user = g});
    s2d_node_set_interpolated(g->hero, true);
}

static void add_following(game *g) {
    s2d_camera *camera = s2d_scene_camera(g->scene);
    s2d_camera_follow(camera, g->hero, &(s2d_follow_desc){.dead_zone = {24, 48}, .half_life = {0.1f, 0.2f}});
    s2d_camera_set_limits(camera, &(s2d_rect){0, 0, COLUMNS * TILE, ROWS * TILE}, 0);
}

static void add_ridge(game *g, float ratio, s2d_vec2 corner, s2d_color color) {
    s2d_node ridge = s2d_sprite_load(g->root, ART "hills.png");
    s2d_node_set_anchor(ridge, 0, 0);
    s2d_node_set_position(ridge, corner.x, corner.y);
    s2d_node_set_color(ridge, color);
    s2d_node_set_z(ridge, -1);
    s2d_node_set_parallax(ridge, ratio, ratio);
    s2d_node_set_repeat(ridge, s2d_node_get_size(ridge).x, 0);
}

static void add_hills(game *g) {
    add_ridge(g, 0.2f, (s2d_vec2){0, 0}, s2d_rgb(150, 196, 226));
    add_ridge(g, 0.5f, (s2d_vec2){110, -28}, s2d_rgb(110, 180, 176));
}

static s2d_animation *hero_animation(const game *g, size_t first, size_t count) {
    s2d_frame *frames[6];
    for (size_t i = 0; i < count; i++)
        frames[i] = s2d_atlas_get_frame(g->hero_frames, first + i);
    return s2d_animation_create(frames, count, &(s2d_animation_desc){.fps = 12});
}

static void animate_hero(void *user, s2d_node hero) {
    const game *g = user;
    s2d_animation *on_foot = g->run != 0 ? g->running : g->standing;
    s2d_sprite_play(hero, g->on_ground ? on_foot : g->jumping);
    if (g->run != 0)
        s2d_sprite_set_flip(hero, g->run < 0, false);
}

static void add_animation(game *g) {
    g->standing = hero_animation(g, 0, 1);
    g->running = hero_animation(g, 1, 4);
    g->jumping = hero_animation(g, 5, 1);
    s2d_action_run(g->hero, s2d_forever(s2d_call(animate_hero, g)));
}

static const s2d_emitter_desc sparks = {
    .seed = 1,
    .burst = 24,
    .destroy_when_done = true,
    .lifespan = {0.5f, 0.2f},
    .direction = {0, 180},
    .speed = {60, 30},
    .gravity = {0, -160},
    .start_size = {3, 1},
    .start_color = {255, 248, 196, 255},
    .end_color = {255, 170, 40, 255},
};

static void collect_if_touched(void *user, s2d_node coin) {
    game *g = user;
    s2d_vec2 at = s2d_node_get_position(coin), feet = s2d_node_get_position(g->hero);
    if (hypotf(at.x - feet.x, at.y - (feet.y + 8)) > 12)
        return;
    g->score++;
    s2d_node_set_position(s2d_emitter_create(g->root, &sparks), at.x, at.y);
    s2d_node_stop_actions(coin);
    s2d_action rise = s2d_move_by(0, 24, 0.4f, S2D_EASE_QUAD_OUT), fade = s2d_fade_to(0, 0.4f, S2D_EASE_QUAD_IN);
    s2d_action_run(coin, S2D_SEQUENCE(S2D_PARALLEL(rise, fade), s2d_destroy_self()));
}

static void add_coins(game *g) {
    s2d_texture *sheet = s2d_texture_load(g->assets, ART "coin.png", NULL);
    s2d_atlas *frames = s2d_atlas_from_grid(sheet, &(s2d_grid_desc){.columns = 4});
    s2d_animation *spin = s2d_animation_from_pattern(frames, "%d", &(s2d_animation_desc){.fps = 8});
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            if (level[row][column] != 'o')
                continue;
            s2d_node coin = s2d_sprite_create(g->root, s2d_atlas_get_frame(frames, 0));
            s2d_vec2 center = s2d_tile_layer_cell_to_point(g->ground, column, row);
            s2d_node_set_position(coin, center.x, center.y);
            s2d_sprite_play(coin, spin);
            s2d_action_run(coin, s2d_forever(s2d_back_and_forth(s2d_move_by(0, 3, 0.6f, S2D_EASE_SINE_IN_OUT))));
            s2d_action_run(coin, s2d_forever(s2d_call(collect_if_touched, g)));
            g->coins++;
        }
    }
}

enum { HUD_MASK = 2 };

static void show_score(void *user, s2d_node label) {
    const game *g = user;
    s2d_label_format_text(label, "%d of %d%s", g->score, g->coins, g->score == g->coins ? ". Well done!" : "");
}

static void add_hud(game *g) {
    s2d_camera_create(g->scene, &(s2d_camera_desc){.width = WIDTH, .height = HEIGHT, .mask = HUD_MASK});
    s2d_node label = s2d_label_create(g->root, "", &(s2d_text_style){.size = 12});
    s2d_node_set_camera_mask(label, HUD_MASK);
    s2d_node_set_anchor(label, 0, 1);
    s2d_node_set_position(label, 22, HEIGHT - 4);
    s2d_label_set_outline(label, 1, s2d_rgb(44, 38, 72));
    s2d_action_run(label, s2d_forever(s2d_call(show_score, g)));
}

void game_start(game *g) {
    g->scene = s2d_scene_create(&(s2d_scene_desc){.width = WIDTH, .height = HEIGHT});
    g->assets = s2d_scene_assets(g->scene);
    g->root = s2d_scene_root(g->scene);
    s2d_camera_set_background(s2d_scene_camera(g->scene), s2d_rgb(176, 222, 244));
    s2d_camera_set_pixel_art(s2d_scene_camera(g->scene), true);
    add_hero(g);
    add_ground(g);
    add_movement(g);
    add_following(g);
    add_hills(g);
    add_animation(g);
    add_coins(g);
    add_hud(g);
}
