/* Coins lie along the way, and gems off it. */
#include "game.h"

static const s2d_color GEM_LIGHT = {120, 255, 240, 255};

static void collect(Game *game, Thing *pickup, Effect effect) {
    pickup->spent = true;
    game_emit(game, effect, cpBBCenter(thing_get_box(pickup)));
    s2d_sprite_set_animation_speed(pickup->sprite, 4);
    s2d_action_run(pickup->sprite, S2D_SEQUENCE(S2D_PARALLEL(s2d_move_by(0, 22, 0.3f, S2D_EASE_CUBIC_OUT),
                                                             s2d_fade_to(0, 0.3f, S2D_EASE_CUBIC_IN)),
                                                s2d_destroy_self()));
}

static void start_coin(Game *game, Thing *coin) {
    game->score.coins_in_level++;
    /* A row of them turns like a wave. */
    s2d_animation *spin = game->art.animations[ANIMATION_COIN];
    float phase = fmodf(fabsf((float)coin->position.x) / 160, s2d_animation_get_duration(spin));
    s2d_sprite_play_from(coin->sprite, spin, phase);
}

static void touch_coin(Game *game, Thing *coin) {
    game->score.coins++;
    hud_bounce(game->hud.coin);
    collect(game, coin, EFFECT_GLINT);
}

static void start_gem(Game *game, Thing *gem) {
    game->score.gems_in_level++;
    effect_glow(&game->art, gem->sprite, GEM_LIGHT, (s2d_vec2){7.5f, 7});
    s2d_action_run(gem->sprite, s2d_forever(s2d_back_and_forth(s2d_move_by(0, 5, 0.8f, S2D_EASE_SINE_IN_OUT))));
}

static void touch_gem(Game *game, Thing *gem) {
    game->score.gems++;
    hud_bounce(game->hud.gem);
    game_jolt(game, 1);
    collect(game, gem, EFFECT_FIREWORK);
}

const ThingKind COIN = {
    .name = "coin", .animation = ANIMATION_COIN, .box = {-7, -1, 7, 13}, .start = start_coin, .touch = touch_coin};

const ThingKind GEM = {
    .name = "gem", .animation = ANIMATION_GEM, .box = {-8, 0, 8, 18}, .start = start_gem, .touch = touch_gem};
