#include "game.h"

#include "level.h"
#include "system.h"

#include <stdio.h>
#include <stdlib.h>

enum { LOST_STEPS = 48, FADE_STEPS = 16, RESULT_STEPS = 120 };

static const float GAZE = 30; /* How far over the hero's feet the camera looks. */

static long get_phase_steps(const Game *game) {
    return game->steps - game->phase_from;
}

static void enter(Game *game, Phase phase, const char *heading, const char *detail) {
    game->phase = phase;
    game->phase_from = game->steps;
    hud_set_banner(&game->hud, heading, detail);
}

static void return_to_checkpoint(Game *game) {
    things_reset(game);
    hero_place(&game->hero, game->checkpoint);
    follow_teleport(&game->follow, to_scene(cpvadd(game->checkpoint, cpv(0, GAZE))));
}

bool game_open(Game *game, const char *folder) {
    *game = (Game){.scene = s2d_scene_create(&(s2d_scene_desc){.height = VIEW_HEIGHT}), .space = physics_create()};
    s2d_assets *assets = s2d_scene_assets(game->scene);
    if (!s2d_assets_set_filter(assets, S2D_FILTER_NEAREST) || !art_load(&game->art, assets, folder))
        return complain("%s", s2d_last_error());
    /* The right shape until a window gives its own, and for good if there is none. */
    s2d_scene_set_target(game->scene, VIEW_WIDTH, VIEW_HEIGHT, 1);
    game->follow.camera = s2d_scene_camera(game->scene);
    if (!level_load(game, folder))
        return false;
    hero_init(&game->hero, game->space);
    game->fox.was_grounded = true;
    s2d_node_set_z(game->fox.animation.sprite, 1);
    game->particles.parent = s2d_node_create(game->actors);
    s2d_node_set_z(game->particles.parent, 2);
    game->hud = hud_create(game->scene, &game->art, VIEW_HEIGHT);
    return_to_checkpoint(game);
    enter(game, PHASE_TITLE, "Fox Hill", "Arrows run, Space jumps, P pauses");
    return true;
}

void game_close(Game *game) {
    free(game->things.all);
    physics_destroy(game->space);
    s2d_scene_destroy(game->scene);
    *game = (Game){0};
}

double game_get_seconds(const Game *game) {
    return (double)game->steps * STEP_SECONDS;
}

void game_emit(Game *game, ClipId clip, cpVect at, Burst burst) {
    particles_emit(&game->particles, &game->art.clips[clip], to_scene(at), burst);
}

void game_splash(Game *game, double x) {
    game_emit(game, CLIP_SPLASH, cpv(x, DROWNING_HEIGHT + 12), (Burst){14, {50, 50}, 120, 600});
}

void game_lose_hero(Game *game) {
    if (game->phase != PHASE_PLAYING)
        return;
    game->score.falls++;
    game_emit(game, CLIP_SPARK, cpBBCenter(hero_get_box(&game->hero)), (Burst){8, {80, 80}, 0, 0});
    animation_play(&game->fox.animation, &game->art.clips[CLIP_FOX_HURT]);
    animation_advance(&game->fox.animation, 0);
    enter(game, PHASE_LOST, "", "");
}

void game_win(Game *game) {
    char result[96];
    snprintf(result, sizeof result, "%d of %d coins, and %d %s\nJump to play again", game->score.coins,
             game->score.coins_in_level, game->score.falls, game->score.falls == 1 ? "fall" : "falls");
    enter(game, PHASE_WON, "Home at last!", result);
}

bool game_is_over(const Game *game) {
    return game->phase == PHASE_WON && get_phase_steps(game) >= RESULT_STEPS;
}

static void apply_rules(Game *game, Input input) {
    cpBB box = hero_get_box(&game->hero);
    game->score.steps++;
    things_touch(game, box);
    if (box.b < DROWNING_HEIGHT)
        game_splash(game, cpBBCenter(box).x);
    if (box.b < DROWNING_HEIGHT || physics_has_hazard(game->space, box) || input.retry)
        game_lose_hero(game);
}

void game_step(Game *game, Input input) {
    if (game->phase == PHASE_TITLE && (input.run != 0 || input.jump || input.pause)) {
        enter(game, PHASE_PLAYING, "", "");
    } else if (game->phase == PHASE_PLAYING && input.pause) {
        game->paused = !game->paused;
        hud_set_banner(&game->hud, game->paused ? "Paused" : "", game->paused ? "P or Start goes on" : "");
    } else if (game->phase == PHASE_LOST && get_phase_steps(game) >= LOST_STEPS) {
        return_to_checkpoint(game);
        enter(game, PHASE_PLAYING, "", "");
    }
    if (game->paused)
        return;
    game->steps++;
    hero_steer(&game->hero, game->phase == PHASE_PLAYING ? input : (Input){0});
    cpSpaceStep(game->space, STEP_SECONDS);
    things_step(game);
    if (game->phase != PHASE_LOST)
        fox_step(&game->fox, &game->hero, &game->art, &game->particles);
    if (game->phase == PHASE_PLAYING)
        apply_rules(game, input);
}

/* The picture fades out after a loss, and in again at the checkpoint. */
static float get_darkness(const Game *game) {
    float fades = (float)get_phase_steps(game) / FADE_STEPS;
    if (game->paused)
        return 0.55f;
    if (game->phase == PHASE_LOST)
        return fades + 1 - (float)LOST_STEPS / FADE_STEPS;
    return game->phase == PHASE_PLAYING && game->score.falls > 0 ? 1 - fades : 0;
}

void game_show(Game *game, float fraction, float seconds) {
    if (game->paused) {
        fraction = 1;
        seconds = 0;
    }
    s2d_vec2 feet = to_scene(cpvlerp(game->hero.previous, cpBodyGetPosition(game->hero.body), fraction));
    s2d_node_set_position(game->fox.animation.sprite, feet.x, feet.y);
    things_show(&game->things, fraction);
    particles_advance(&game->particles, seconds);
    follow_advance(&game->follow, (s2d_vec2){feet.x, feet.y + GAZE}, game->hero.input.run, seconds);
    hud_show(&game->hud, game->score, get_darkness(game));
    s2d_scene_update(game->scene, seconds);
}
