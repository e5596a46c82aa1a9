/* What the hero is glad to reach: coins, lanterns to start again from, and the flag. */
#include "game.h"

static const cpVect LAMP = {2.5, 26}; /* The flame, from the foot of a lantern's post. */

static void start_coin(Game *game, Thing *coin) {
    game->score.coins_in_level++;
    coin->animation.seconds = (float)coin->position.x / 160; /* A row of them turns like a wave. */
}

static void touch_coin(Game *game, Thing *coin) {
    coin->spent = true;
    game->score.coins++;
    s2d_node_set_visible(coin->animation.sprite, false);
    game_emit(game, CLIP_SPARK, cpBBCenter(thing_get_box(coin)), (Burst){5, {45, 45}, 10, 0});
}

static void touch_lantern(Game *game, Thing *lantern) {
    lantern->spent = true;
    game->checkpoint = lantern->position;
    animation_play(&lantern->animation, &game->art.clips[CLIP_LANTERN_LIT]);
    cpVect flame = cpvadd(lantern->position, LAMP);
    lantern->extra = s2d_sprite_create(game->actors, game->art.clips[CLIP_GLOW].frames[0]);
    s2d_node_set_position(lantern->extra, (float)flame.x, (float)flame.y);
    s2d_node_set_blend(lantern->extra, S2D_BLEND_ADDITIVE);
    game_emit(game, CLIP_SPARK, flame, (Burst){12, {70, 70}, 20, 100});
}

static void step_lantern(Game *game, Thing *lantern) {
    if (lantern->spent)
        s2d_node_set_opacity(lantern->extra, 0.85f + 0.15f * (float)sin(game_get_seconds(game) * 7));
}

static void touch_flag(Game *game, Thing *flag) {
    flag->spent = true;
    game_win(game);
}

static void step_flag(Game *game, Thing *flag) {
    if (flag->spent && game->steps % 10 == 0)
        game_emit(game, CLIP_SPARK, cpvadd(flag->position, cpv(0, 56)), (Burst){8, {110, 70}, 40, 200});
}

const ThingKind COIN = {
    .name = "coin", .clip = CLIP_COIN, .box = {-7, -1, 7, 13}, .start = start_coin, .touch = touch_coin};

/* These two reach to the sky, so that nobody can jump over them. */
const ThingKind LANTERN = {
    .name = "lantern", .clip = CLIP_LANTERN, .box = {-6, 0, 6, 400}, .step = step_lantern, .touch = touch_lantern};

const ThingKind FLAG = {
    .name = "flag", .clip = CLIP_FLAG, .box = {-2, 0, 2, 400}, .step = step_flag, .touch = touch_flag};
