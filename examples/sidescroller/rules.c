#include "rules.h"

#include "cards.h"

static const float FADE_SECONDS = 0.25f;
static const float PAUSE_BLUR = 3;
static const s2d_follow_desc LAST_VIEW = {.offset = {56, 66}, .half_life = {0.3f, 0.3f}};

/* The HUD has its own camera, and stays sharp. */
static void blur_world(const Game *game, float radius) {
    s2d_action_run(s2d_scene_root(game->scene),
                   s2d_tween_camera_property(game->camera, "filters.0.radius", s2d_variant_from_number(radius),
                                             FADE_SECONDS, S2D_EASE_QUAD_OUT));
}

static void enter(Game *game, Phase phase) {
    blur_world(game, phase == PHASE_PAUSED ? PAUSE_BLUR : 0);
    game->phase = phase;
    s2d_node_set_paused(game->world, phase == PHASE_PAUSED);
    s2d_node_set_visible(game->hud.scoreboard, phase != PHASE_TITLE && phase != PHASE_WON);
    hud_clear_cards(&game->hud);
    hud_darken(&game->hud, phase == PHASE_PAUSED ? 0.4f : 0, FADE_SECONDS);
    if (phase == PHASE_TITLE)
        menus_show_title(&game->menus);
    else if (phase == PHASE_PAUSED)
        menus_show_pause(&game->menus);
    else if (phase == PHASE_WON)
        card_show_result(&game->art, game->hud.top, game->score);
}

static void return_to_checkpoint(Game *game) {
    things_reset(game);
    hero_place(&game->hero, game->checkpoint);
    fox_place(&game->fox, game->checkpoint);
}

void rules_begin(Game *game) {
    return_to_checkpoint(game);
    enter(game, PHASE_TITLE);
}

void rules_obey(Game *game, Input input) {
    bool starts = game->phase == PHASE_TITLE && (input.run != 0 || input.jump || input.pause);
    if (starts || (game->phase == PHASE_PAUSED && (input.pause || input.retry)))
        enter(game, PHASE_PLAYING);
    else if (game->phase == PHASE_PLAYING && input.pause)
        enter(game, PHASE_PAUSED);
    if (input.retry)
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
    enter(game, PHASE_PLAYING);
}

void rules_lose(Game *game) {
    if (game->phase != PHASE_PLAYING)
        return;
    game->score.falls++;
    enter(game, PHASE_LOST);
    fox_tumble(&game->fox, game->world);
    game_emit(game, EFFECT_STARS, cpBBCenter(hero_get_box(&game->hero)));
    game_jolt(game, 4);
    s2d_action_run(game->world, S2D_SEQUENCE(s2d_wait(0.45f), s2d_call(fade_out, game), s2d_wait(FADE_SECONDS + 0.05f),
                                             s2d_call(revive, game)));
}

static void finish(void *game, s2d_node world) {
    (void)world;
    ((Game *)game)->phase = PHASE_OVER;
}

void rules_win(Game *game) {
    enter(game, PHASE_WON);
    s2d_camera_follow(game->camera, game->fox.focus, &LAST_VIEW);
    fox_cheer(&game->fox);
    s2d_action_run(game->world, S2D_SEQUENCE(s2d_wait(RESULT_SECONDS), s2d_call(finish, game)));
}
