/* Beetles and bats go to and fro. Landing on one beats it, and any other touch is the end of the hero. */
#include "rules.h"

static const double BOUNCE_SPEED = 200;
static const double HELD_BOUNCE_SPEED = 300;

static void patrol(const Game *game, Thing *enemy, double speed, double bob) {
    if (enemy->spent)
        return;
    double length = cpfmax(cpvlength(enemy->home.travel), 1);
    double lap = fmod(game_get_seconds(game) * speed / length, 2);
    cpVect next = cpvadd(enemy->home.at, cpvmult(enemy->home.travel, lap < 1 ? lap : 2 - lap));
    next.y += bob * sin(game_get_seconds(game) * 4);
    s2d_sprite_set_flip(enemy->sprite, next.x < enemy->position.x, false);
    thing_move(enemy, next);
}

static void step_beetle(Game *game, Thing *beetle) {
    patrol(game, beetle, 26, 0);
}

static void step_bat(Game *game, Thing *bat) {
    patrol(game, bat, 34, 5);
}

static void touch_enemy(Game *game, Thing *enemy) {
    Hero *hero = &game->hero;
    cpVect centre = cpBBCenter(thing_get_box(enemy));
    if (hero->previous.y < centre.y) {
        rules_lose(game);
        return;
    }
    enemy->spent = true;
    hero_launch(hero, hero->input.jump_held ? HELD_BOUNCE_SPEED : BOUNCE_SPEED);
    game_emit(game, EFFECT_STARS, centre);
    game_jolt(game, 2);
    effect_flash(enemy->sprite);
    s2d_action_run(enemy->sprite, S2D_SEQUENCE(s2d_scale_to(1.4f, 0.35f, 0.06f, S2D_EASE_QUAD_OUT), s2d_blink(3, 0.36f),
                                               s2d_fade_to(0, 0, S2D_EASE_LINEAR)));
}

static void reset_enemy(Game *game, Thing *enemy) {
    (void)game;
    enemy->spent = false;
    s2d_node_stop_actions(enemy->sprite);
    s2d_node_set_scale(enemy->sprite, 1, 1);
    s2d_node_set_flash(enemy->sprite, 0);
    s2d_node_set_opacity(enemy->sprite, 1);
}

const ThingKind BEETLE = {.name = "beetle",
                          .animation = ANIMATION_BEETLE,
                          .box = {-7, 0, 7, 10},
                          .step = step_beetle,
                          .touch = touch_enemy,
                          .reset = reset_enemy};

const ThingKind BAT = {.name = "bat",
                       .animation = ANIMATION_BAT,
                       .box = {-6, 6, 6, 13},
                       .step = step_bat,
                       .touch = touch_enemy,
                       .reset = reset_enemy};
