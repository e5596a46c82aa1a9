/* A slab trembles when the hero stands on it, then drops, and after a while is back. Actions keep the time. */
#include "game.h"

static const cpBB DECK = {-16, 8, 16, 13};
static const float WARNING_SECONDS = 0.7f;
static const float GONE_SECONDS = 1.6f;

static void start_slab(Game *game, Thing *slab) {
    slab->shape = cpBoxShapeNew2(cpSpaceGetStaticBody(game->space), cpBBOffset(DECK, slab->position), 0);
    physics_add_shape(game->space, slab->shape, SURFACE_LEDGE);
}

/* The hero's legs pass through a sensor. */
static void give_way(void *user, s2d_node sprite) {
    (void)sprite;
    const Thing *slab = user;
    cpShapeSetSensor(slab->shape, true);
}

static void come_back(void *user, s2d_node sprite) {
    Thing *slab = user;
    slab->spent = false;
    cpShapeSetSensor(slab->shape, false);
    thing_move(slab, slab->home.at);
    s2d_node_stop_actions(sprite);
    s2d_action_run(sprite, s2d_fade_to(1, 0.2f, S2D_EASE_LINEAR));
}

static void touch_slab(Game *game, Thing *slab) {
    if (!game->hero.grounded)
        return;
    slab->spent = true;
    game_emit(game, EFFECT_GRIT, cpvadd(slab->position, cpv(0, 6)));
    s2d_action_run(slab->sprite, S2D_SEQUENCE(effect_tremble(WARNING_SECONDS), s2d_call(give_way, slab),
                                              S2D_PARALLEL(s2d_move_by(0, -70, 0.45f, S2D_EASE_QUAD_IN),
                                                           s2d_fade_to(0, 0.45f, S2D_EASE_CUBIC_IN)),
                                              s2d_wait(GONE_SECONDS), s2d_call(come_back, slab)));
}

static void reset_slab(Game *game, Thing *slab) {
    (void)game;
    come_back(slab, slab->sprite);
}

const ThingKind SLAB = {.name = "slab",
                        .animation = ANIMATION_SLAB,
                        .box = {-16, 12, 16, 15},
                        .start = start_slab,
                        .touch = touch_slab,
                        .reset = reset_slab};
