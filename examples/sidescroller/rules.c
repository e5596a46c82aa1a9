#include "rules.h"

#include <stdio.h>

static const float FADE_SECONDS = 0.25f;

static void enter(Game *game, Phase phase, const char *heading, const char *detail) {
    game->phase = phase;
    s2d_node_set_paused(game->world, phase == PHASE_PAUSED);
    hud_set_banner(&game->hud, heading, detail);
    hud_darken(&game->hud, phase == PHASE_PAUSED ? 0.55f : 0, FADE_SECONDS);
}

static void return_to_checkpoint(Game *game) {
    things_reset(game);
    hero_place(&game->hero, game->checkpoint);
    fox_place(&game->fox, game->checkpoint);
}

void rules_begin(Game *game) {
    return_to_checkpoint(game);
    enter(game, PHASE_TITLE, "Fox Hill", "Help the fox find its way home.\nArrows run, Space jumps, P pauses.");
}

void rules_obey(Game *game, Input input) {
    bool starts = game->phase == PHASE_TITLE && (input.run != 0 || input.jump || input.pause);
    if (starts || (game->phase == PHASE_PAUSED && input.pause))
        enter(game, PHASE_PLAYING, "", "");
    else if (game->phase == PHASE_PLAYING && input.pause)
        enter(game, PHASE_PAUSED, "Paused", "Press P or Start to go on.");
    else if (input.retry)
        rules_lose(game);
}

void rules_step(Game *game) {
    cpBB box = hero_get_box(&game->hero);
    game->score.steps++;
    things_touch(game, box);
    if (box.b < DROWNING_HEIGHT)
        game_splash(game, cpBBCenter(box).x);
    if (box.b < DROWNING_HEIGHT || physics_has_hazard(game->space, box))
        rules_lose(game);
}

static void fade_out(void *game, s2d_node world) {
    (void)world;
    hud_darken(&((Game *)game)->hud, 1, FADE_SECONDS);
}

static void revive(void *game, s2d_node world) {
    (void)world;
    return_to_checkpoint(game);
    enter(game, PHASE_PLAYING, "", "");
}

void rules_lose(Game *game) {
    if (game->phase != PHASE_PLAYING)
        return;
    game->score.falls++;
    enter(game, PHASE_LOST, "", "");
    fox_tumble(&game->fox, game->world);
    game_emit(game, EFFECT_STARS, cpBBCenter(hero_get_box(&game->hero)));
    game_jolt(game, HARDEST_JOLT);
    s2d_action_run(game->world, S2D_SEQUENCE(s2d_wait(0.45f), s2d_call(fade_out, game), s2d_wait(FADE_SECONDS + 0.05f),
                                             s2d_call(revive, game)));
}

static void finish(void *game, s2d_node world) {
    (void)world;
    ((Game *)game)->phase = PHASE_OVER;
}

void rules_win(Game *game) {
    char result[96];
    snprintf(result, sizeof result, "%d of %d coins, and %d %s.\nJump to play again.", game->score.coins,
             game->score.coins_in_level, game->score.falls, game->score.falls == 1 ? "fall" : "falls");
    enter(game, PHASE_WON, "Home at last!", result);
    fox_cheer(&game->fox);
    s2d_action_run(game->world, S2D_SEQUENCE(s2d_wait(2), s2d_call(finish, game)));
}
