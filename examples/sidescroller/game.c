#include "game.h"

#include "level.h"
#include "rules.h"
#include "system.h"

#include <stdlib.h>

enum { NARROWEST_VIEW = 288 };

static const s2d_follow_desc FOLLOW = {
    .offset = {0, 36}, .dead_zone = {16, 0}, .look_ahead = {56, 0}, .half_life = {0.06f, 0.12f}};

/* The scene calls this 60 times to each of the world's seconds, and draws the interpolated nodes in between. */
static void step(void *user, float seconds) {
    Game *game = user;
    game->steps++;
    hero_steer(&game->hero, game->phase == PHASE_PLAYING ? game->input : (Input){0});
    game->input.jump = false;
    cpSpaceStep(game->space, seconds);
    things_step(game);
    if (game->phase != PHASE_LOST)
        fox_step(&game->fox, &game->hero);
    if (game->phase == PHASE_PLAYING)
        rules_step(game);
}

/* A window of any shape is filled, and shows at least so much of the level. */
static void fit_camera(s2d_camera *camera) {
    s2d_camera_set_design_size(camera, NARROWEST_VIEW, VIEW_HEIGHT);
    s2d_camera_set_fit(camera, S2D_FIT_EXPAND);
    s2d_camera_set_pixel_art(camera, true);
}

static void aim_cameras(Game *game) {
    game->camera = s2d_scene_camera(game->scene);
    fit_camera(game->camera);
    fit_camera(game->hud.camera);
    s2d_camera_set_limits(game->camera, &s2d_map_get_info(game->map)->bounds, 0);
    s2d_camera_follow(game->camera, game->fox.focus, &FOLLOW);
    s2d_camera_add_filter(game->camera, s2d_filter_blur(0)); /* for the pause */
    /* The right shape until a window gives its own, and for good if there is none. */
    s2d_scene_set_target(game->scene, VIEW_WIDTH, VIEW_HEIGHT, 1);
}

bool game_open(Game *game, const char *folder) {
    *game = (Game){.scene = s2d_scene_create(NULL), .space = physics_create()};
    if (!game->scene || !art_load(&game->art, s2d_scene_assets(game->scene), folder))
        return false;
    game->world = s2d_node_create(s2d_scene_root(game->scene));
    if (!level_load(game, folder))
        return false;
    hero_init(&game->hero, game->space);
    game->cave = cave_create(&game->art, game->map, game->fox.feet);
    game->hud = hud_create(game->scene, &game->art);
    menus_init(&game->menus, &game->art, game->hud.top);
    aim_cameras(game);
    s2d_scene_set_fixed_step(
        game->scene, &(s2d_step_desc){.step = step, .user = game, .seconds = STEP_SECONDS, .clock = game->world});
    rules_begin(game);
    return true;
}

void game_close(Game *game) {
    s2d_scene_destroy(game->scene);
    physics_destroy(game->space);
    free(game->things.all);
    *game = (Game){0};
}

void game_advance(Game *game, Input input, float seconds) {
    rules_obey(game, input);
    /* A fast display has frames with no step in them, so a press waits for the next step. */
    input.jump = (input.jump || game->input.jump) && game->phase == PHASE_PLAYING;
    game->input = input;
    s2d_scene_update(game->scene, seconds);
    cave_light(&game->cave, game->camera);
    hud_show(&game->hud, game->score);
}

double game_get_seconds(const Game *game) {
    return (double)game->steps * STEP_SECONDS;
}

void game_emit(const Game *game, Effect effect, cpVect at) {
    effect_create(&game->art, game->actors, effect, to_scene(at));
}

void game_splash(const Game *game, double x) {
    game_emit(game, EFFECT_SPLASH, cpv(x, DROWNING_HEIGHT + 12));
}

static void set_world_speed(void *game, s2d_node root, float speed) {
    (void)root;
    s2d_node_set_time_scale(((Game *)game)->world, speed);
}

void game_shake(const Game *game, float distance) {
    distance *= game->menus.shake;
    if (distance > 0)
        s2d_camera_shake(game->camera, &(s2d_shake_desc){.distance = distance, .seconds = 0.3f, .within_limits = true});
}

void game_jolt(Game *game, float distance) {
    game_shake(game, distance);
    /* It runs on the root, whose time goes on as ever. */
    s2d_action_stop(game->hit_stop);
    game->hit_stop = s2d_action_run(s2d_scene_root(game->scene),
                                    s2d_tween_with(set_world_speed, game, 0.05f, 1, 0.12f, S2D_EASE_CUBIC_IN));
}
