/* A vent blows a column of warm air, which carries the hero as far up as its `travel`. */
#include "game.h"

static const double LIFT = 3200;
static const double TOP_SPEED = 170;

/* Its particles live for as long as they take to reach the top. */
static void blow(const Game *game, const Thing *vent, Effect effect) {
    s2d_node emitter = effect_create(&game->art, game->actors, effect, to_scene(cpvadd(vent->position, cpv(0, 8))));
    s2d_emitter_desc desc = s2d_emitter_get_desc(emitter);
    desc.lifespan.value = (float)vent->home.travel.y / desc.speed.value;
    s2d_emitter_set_desc(emitter, &desc);
    s2d_node_set_z(emitter, -1);
}

static void start_vent(Game *game, Thing *vent) {
    blow(game, vent, EFFECT_STEAM);
    blow(game, vent, EFFECT_DRAUGHT);
}

static void step_vent(Game *game, Thing *vent) {
    Hero *hero = &game->hero;
    if (hero->climb < TOP_SPEED && cpBBIntersects(hero_get_box(hero), thing_get_range(vent)))
        hero_launch(hero, cpfmin(hero->climb + LIFT * STEP_SECONDS, TOP_SPEED));
}

const ThingKind VENT = {
    .name = "vent", .animation = ANIMATION_VENT, .box = {-16, 0, 16, 0}, .start = start_vent, .step = step_vent};
