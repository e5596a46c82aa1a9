/* The game's state. It needs no window: it takes input, and changes a scene. */
#ifndef SIDESCROLLER_GAME_H
#define SIDESCROLLER_GAME_H

#include "cave.h"
#include "effects.h"
#include "fox.h"
#include "hud.h"
#include "menus.h"
#include "things.h"

/* The view, in a window of 16:9. */
enum { VIEW_WIDTH = 384, VIEW_HEIGHT = 216 };

typedef enum Phase {
    PHASE_TITLE,
    PHASE_PLAYING,
    PHASE_PAUSED,
    PHASE_LOST,
    PHASE_WON,
    PHASE_OVER /* Won, and long enough ago for the result to have been read. */
} Phase;

struct Game {
    s2d_scene *scene;
    s2d_camera *camera;
    s2d_node world; /* All but the HUD. Its time is the physics' time. */
    s2d_node map;
    s2d_node actors; /* Between the map's scenery and its water. */
    cpSpace *space;
    Art art;
    Hero hero;
    Fox fox;
    Cave cave;
    Things things;
    Hud hud;
    Menus menus;
    Input input; /* For the next step. */
    Score score;
    cpVect checkpoint;
    Phase phase;
    long steps; /* Since the level began. */
    s2d_action_id hit_stop;
};

/* Loads the assets in a folder, and says why if it cannot. The game must stay at this address, and be closed either
 * way. */
bool game_open(Game *game, const char *folder);
void game_close(Game *game);
/* Plays one frame, of any length. */
void game_advance(Game *game, Input input, float seconds);

/* For the things in the level. */
double game_get_seconds(const Game *game);
void game_emit(const Game *game, Effect effect, cpVect at);
void game_splash(const Game *game, double x);
void game_shake(const Game *game, float distance);
/* Gives a blow its weight: the world nearly stops for a moment, and the view shakes by `distance`. */
void game_jolt(Game *game, float distance);

#endif
