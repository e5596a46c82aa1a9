/* Beetles and bats go to and fro. Landing on one beats it, and any other touch is the end of the hero. */
#include "game.h"

static const double BOUNCE_SPEED = 200;
static const double HELD_BOUNCE_SPEED = 300;

static void patrol(const Game *game, Thing *enemy, double speed) {
    double length = cpfmax(cpvlength(enemy->home.travel), 1);
    double lap = fmod(game_get_seconds(game) * speed / length, 2);
    enemy->position = cpvadd(enemy->home.at, cpvmult(enemy->home.travel, lap < 1 ? lap : 2 - lap));
    s2d_sprite_set_flip(enemy->animation.sprite, enemy->position.x < enemy->previous.x, false);
}

static void step_beetle(Game *game, Thing *beetle) {
    patrol(game, beetle, 26);
}

static void step_bat(Game *game, Thing *bat) {
    patrol(game, bat, 34);
    bat->position.y += 5 * sin(game_get_seconds(game) * 4);
}

static void touch_enemy(Game *game, Thing *enemy) {
    Hero *hero = &game->hero;
    cpVect centre = cpBBCenter(thing_get_box(enemy));
    if (hero->previous.y < centre.y) {
        game_lose_hero(game);
        return;
    }
    enemy->spent = true;
    s2d_node_set_visible(enemy->animation.sprite, false);
    hero_launch(hero, hero->input.jump_held ? HELD_BOUNCE_SPEED : BOUNCE_SPEED);
    game_emit(game, CLIP_DUST, centre, (Burst){9, {55, 35}, 15, 0});
    game_emit(game, CLIP_SPARK, centre, (Burst){4, {70, 40}, 50, 200});
}

static void reset_enemy(Game *game, Thing *enemy) {
    (void)game;
    enemy->spent = false;
    s2d_node_set_visible(enemy->animation.sprite, true);
}

const ThingKind BEETLE = {.name = "beetle",
                          .clip = CLIP_BEETLE,
                          .box = {-7, 0, 7, 10},
                          .step = step_beetle,
                          .touch = touch_enemy,
                          .reset = reset_enemy};

const ThingKind BAT = {.name = "bat",
                       .clip = CLIP_BAT,
                       .box = {-6, 6, 6, 13},
                       .step = step_bat,
                       .touch = touch_enemy,
                       .reset = reset_enemy};
