/* Lanterns to start again from, and the flag. */
#include "cards.h"
#include "rules.h"

static const cpVect FLAME = {2.5, 26}; /* From the foot of a lantern's post. */
static const s2d_color FLAME_LIGHT = {255, 160, 60, 255};
static const cpVect MASTHEAD = {0, 58};
static const cpVect FIREWORKS[] = {{-70, 70}, {170, 95}, {40, 88}, {-30, 105}, {200, 60}};

static void touch_lantern(Game *game, Thing *lantern) {
    lantern->spent = true;
    game->checkpoint = lantern->position;
    s2d_sprite_play(lantern->sprite, game->art.animations[ANIMATION_LANTERN_LIT]);
    cpVect flame = cpvadd(lantern->position, FLAME);
    game_emit(game, EFFECT_STARS, flame);
    effect_glow(&game->art, game->actors, FLAME_LIGHT, to_scene(flame));
    if (*lantern->home.text)
        card_show_act(&game->art, game->hud.top, lantern->home.text);
}

static void let_off_firework(void *user, s2d_node flag) {
    Game *game = user;
    size_t turn = (size_t)(game_get_seconds(game) * 2) % (sizeof FIREWORKS / sizeof *FIREWORKS);
    game_emit(game, EFFECT_FIREWORK, cpvadd(to_physics(s2d_node_get_position(flag)), FIREWORKS[turn]));
}

static void touch_flag(Game *game, Thing *flag) {
    flag->spent = true;
    game_emit(game, EFFECT_CONFETTI, cpvadd(flag->position, MASTHEAD));
    s2d_action_run(flag->sprite, s2d_forever(S2D_SEQUENCE(s2d_call(let_off_firework, game), s2d_wait(0.5f))));
    rules_win(game);
}

/* These two reach to the sky, so that nobody can jump over them. */
const ThingKind LANTERN = {
    .name = "lantern", .animation = ANIMATION_LANTERN, .box = {-6, 0, 6, 400}, .touch = touch_lantern};

const ThingKind FLAG = {.name = "flag", .animation = ANIMATION_FLAG, .box = {-2, 0, 2, 400}, .touch = touch_flag};
