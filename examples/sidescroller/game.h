/* The game's state and rules. It needs no window: it takes input, and changes a scene. */
#ifndef SIDESCROLLER_GAME_H
#define SIDESCROLLER_GAME_H

#include "fox.h"
#include "hud.h"
#include "movement/follow.h"
#include "things.h"

/* The view is always this high. Its width follows the window. */
enum { VIEW_WIDTH = 384, VIEW_HEIGHT = 216 };

typedef enum Phase { PHASE_TITLE, PHASE_PLAYING, PHASE_LOST, PHASE_WON } Phase;

struct Game {
    s2d_scene *scene;
    s2d_node map;
    s2d_node actors;   /* Between the level's scenery and its water. */
    s2d_node captions; /* Over all of the level. */
    cpSpace *space;
    Art art;
    Hero hero;
    Fox fox;
    Things things;
    Particles particles;
    Follow follow;
    Hud hud;
    Score score;
    cpVect checkpoint;
    Phase phase;
    bool paused;
    long steps;      /* Of the world, since the level began. */
    long phase_from; /* The step at which the phase began. */
};

/* Loads the assets in a folder, and says why if it cannot. The game must stay at this address, and be closed either
 * way. */
bool game_open(Game *game, const char *folder);
void game_close(Game *game);
/* Plays for STEP_SECONDS. */
void game_step(Game *game, Input input);
/* Readies the scene for drawing, `fraction` of the way through the last step and `seconds` after the last call. */
void game_show(Game *game, float fraction, float seconds);
/* Whether the level was won, and long enough ago for the result to have been read. */
bool game_is_over(const Game *game);

/* For the things in the level. */
double game_get_seconds(const Game *game);
void game_emit(Game *game, ClipId clip, cpVect at, Burst burst);
void game_splash(Game *game, double x);
void game_lose_hero(Game *game);
void game_win(Game *game);

#endif
