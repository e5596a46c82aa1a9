/* The demo's player. It looks at the level and works the same controls as a person, so it copes with an edited one. */
#ifndef SIDESCROLLER_AUTOPILOT_H
#define SIDESCROLLER_AUTOPILOT_H

#include "game.h"

Input autopilot_decide(const Game *game);

#endif
