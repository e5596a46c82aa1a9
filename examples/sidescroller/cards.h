/* What the HUD shows over the level. Each is made under `parent`, whose origin is the middle of the view's top edge. */
#ifndef SIDESCROLLER_CARDS_H
#define SIDESCROLLER_CARDS_H

#include "art.h"
#include "score.h"

#define RESULT_SECONDS 3.0f /* Until all of the result has come up. */

/* The name of an act, which goes away by itself. */
void card_show_act(const Art *art, s2d_node parent, const char *name);
void card_show_result(const Art *art, s2d_node parent, Score score);

#endif
