/* From the Tiled map to scenery, collision shapes and things. */
#ifndef SIDESCROLLER_LEVEL_H
#define SIDESCROLLER_LEVEL_H

#include "game.h"

/* Fills in the game's map, space, things, fox and checkpoint. Says why if it cannot. */
bool level_load(Game *game, const char *folder);

#endif
