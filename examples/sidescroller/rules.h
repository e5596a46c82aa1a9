/* What takes the game from one phase to the next. */
#ifndef SIDESCROLLER_RULES_H
#define SIDESCROLLER_RULES_H

#include "game.h"

/* Shows the title. */
void rules_begin(Game *game);
/* Starts, pauses and retries. Call it in each frame, since a paused game has no steps. */
void rules_obey(Game *game, Input input);
/* Sees what the hero has run into. */
void rules_step(Game *game);
void rules_lose(Game *game);
void rules_win(Game *game);

#endif
