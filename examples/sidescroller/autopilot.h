/* The demo's player. It follows the map's polyline "route", and works the same controls as a person. */
#ifndef SIDESCROLLER_AUTOPILOT_H
#define SIDESCROLLER_AUTOPILOT_H

#include "game.h"

typedef struct Autopilot {
    const s2d_map_object *route;
    size_t next; /* The point that it is making for. */
} Autopilot;

/* Says why if the level has no route. */
bool autopilot_init(Autopilot *pilot, const Game *game);
Input autopilot_decide(Autopilot *pilot, const Game *game);

#endif
