/* The score, cards and fades, on a camera of their own that never moves. */
#ifndef SIDESCROLLER_HUD_H
#define SIDESCROLLER_HUD_H

#include "art.h"
#include "score.h"
#include "touch.h"

typedef struct Hud {
    s2d_camera *camera;
    s2d_node curtain;
    s2d_node scoreboard, coin, coins, gem, gems, clock;
    s2d_node top; /* The middle of the view's top edge, where cards hang. */
    TouchPad touch;
} Hud;

Hud hud_create(s2d_scene *scene, const Art *art);
/* Lays it out for the window's shape, and writes the score. */
void hud_show(const Hud *hud, Score score);
void hud_clear_cards(const Hud *hud);
/* Fades the level out: 0 shows it, and 1 hides it. */
void hud_darken(const Hud *hud, float darkness, float seconds);
/* For its `coin` or its `gem`. */
void hud_bounce(s2d_node icon);

#endif
