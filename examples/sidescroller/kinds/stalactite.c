/* A stalactite comes loose as the hero nears it, and lands just behind one that keeps running. */
#include "rules.h"

static const cpBB EARSHOT = {-40, -130, 40, 0};
static const float WARNING_SECONDS = 0.35f;

static void step_stalactite(Game *game, Thing *spike) {
    if (spike->spent)
        return;
    if (!spike->loosened_at) {
        if (!cpBBIntersects(hero_get_box(&game->hero), cpBBOffset(EARSHOT, spike->position)))
            return;
        spike->loosened_at = game_get_seconds(game);
        game_emit(game, EFFECT_GRIT, cpvadd(spike->position, cpv(0, 10)));
        s2d_action_run(spike->sprite, effect_tremble(WARNING_SECONDS));
    }
    double falling = game_get_seconds(game) - spike->loosened_at - WARNING_SECONDS;
    if (falling <= 0)
        return;
    cpVect next = cpvadd(spike->home.at, cpv(0, -GRAVITY * falling * falling / 2));
    if (next.y < DROWNING_HEIGHT || physics_is_blocked(game->space, spike->position, next, SURFACE_GROUND)) {
        spike->spent = true;
        s2d_node_set_visible(spike->sprite, false);
        game_emit(game, EFFECT_RUBBLE, spike->position);
        game_shake(game, 1.5f);
    }
    thing_move(spike, next);
}

static void touch_stalactite(Game *game, Thing *spike) {
    if (spike->position.y < spike->home.at.y)
        rules_lose(game);
}

static void reset_stalactite(Game *game, Thing *spike) {
    (void)game;
    spike->spent = false;
    spike->loosened_at = 0;
    spike->position = spike->home.at;
    s2d_node_stop_actions(spike->sprite);
    s2d_node_teleport(spike->sprite, (float)spike->position.x, (float)spike->position.y);
    s2d_node_set_visible(spike->sprite, true);
}

const ThingKind STALACTITE = {.name = "stalactite",
                              .animation = ANIMATION_STALACTITE,
                              .box = {-2, 2, 2, 16},
                              .step = step_stalactite,
                              .touch = touch_stalactite,
                              .reset = reset_stalactite};
