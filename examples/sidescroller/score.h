/* How well the player is doing. */
#ifndef SIDESCROLLER_SCORE_H
#define SIDESCROLLER_SCORE_H

#include "physics.h"

typedef struct Score {
    int coins, coins_in_level;
    int gems, gems_in_level;
    int falls;
    long steps; /* Spent playing. */
} Score;

static inline int score_get_seconds(Score score) {
    return (int)((float)score.steps * STEP_SECONDS);
}

#endif
