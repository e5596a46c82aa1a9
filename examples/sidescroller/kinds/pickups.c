/* What the hero is glad to reach: coins, lanterns to start again from, and the flag. */
#include "rules.h"

static const cpVect FLAME = {2.5, 26}; /* From the foot of a lantern's post. */
static const cpVect MASTHEAD = {0, 58};

static void start_coin(Game *game, Thing *coin) {
    game->score.coins_in_level++;
    /* A row of them turns like a wave. */
    s2d_animation *spin = game->art.clips[CLIP_COIN];
    s2d_sprite_play_from(coin->sprite, spin,
                         fmodf(fabsf((float)coin->position.x) / 160, s2d_animation_get_duration(spin)));
}

static void touch_coin(Game *game, Thing *coin) {
    coin->spent = true;
    game->score.coins++;
    hud_bounce_purse(&game->hud);
    game_emit(game, EFFECT_GLINT, cpBBCenter(thing_get_box(coin)));
    s2d_sprite_set_animation_speed(coin->sprite, 4);
    s2d_action_run(coin->sprite, S2D_SEQUENCE(S2D_PARALLEL(s2d_move_by(0, 22, 0.3f, S2D_EASE_CUBIC_OUT),
                                                           s2d_fade_to(0, 0.3f, S2D_EASE_CUBIC_IN)),
                                              s2d_destroy_self()));
}

static void touch_lantern(Game *game, Thing *lantern) {
    lantern->spent = true;
    game->checkpoint = lantern->position;
    s2d_sprite_play(lantern->sprite, game->art.clips[CLIP_LANTERN_LIT]);
    cpVect flame = cpvadd(lantern->position, FLAME);
    game_emit(game, EFFECT_STARS, flame);

    s2d_node glow = s2d_sprite_create(game->actors, game->art.pictures[PICTURE_GLOW]);
    s2d_node_set_position(glow, (float)flame.x, (float)flame.y);
    s2d_node_set_blend(glow, S2D_BLEND_ADDITIVE);
    s2d_node_set_scale(glow, 0, 0);
    s2d_action_run(glow, S2D_SEQUENCE(s2d_scale_to(1, 1, 0.5f, S2D_EASE_BACK_OUT),
                                      s2d_forever(s2d_back_and_forth(s2d_fade_to(0.7f, 0.45f, S2D_EASE_SINE_IN_OUT)))));
}

static void touch_flag(Game *game, Thing *flag) {
    flag->spent = true;
    game_emit(game, EFFECT_CONFETTI, cpvadd(flag->position, MASTHEAD));
    rules_win(game);
}

const ThingKind COIN = {
    .name = "coin", .clip = CLIP_COIN, .box = {-7, -1, 7, 13}, .start = start_coin, .touch = touch_coin};

/* These two reach to the sky, so that nobody can jump over them. */
const ThingKind LANTERN = {.name = "lantern", .clip = CLIP_LANTERN, .box = {-6, 0, 6, 400}, .touch = touch_lantern};

const ThingKind FLAG = {.name = "flag", .clip = CLIP_FLAG, .box = {-2, 0, 2, 400}, .touch = touch_flag};
