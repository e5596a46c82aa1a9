/* The score, banners and fades, on a camera of their own that never moves. */
#ifndef SIDESCROLLER_HUD_H
#define SIDESCROLLER_HUD_H

#include "art.h"

typedef struct Score {
    int coins, coins_in_level;
    int falls;
    long steps; /* Spent playing. */
} Score;

typedef struct Hud {
    s2d_camera *camera;
    s2d_node curtain;
    s2d_node scoreboard, purse, coins, clock;
    s2d_node banner, heading, detail;
} Hud;

Hud hud_create(s2d_scene *scene, const Art *art);
/* Lays it out for the window's shape, and writes the score. */
void hud_show(const Hud *hud, Score score);
/* Empty texts clear it. */
void hud_set_banner(const Hud *hud, const char *heading, const char *detail);
/* Fades the level out: 0 shows it, and 1 hides it. */
void hud_darken(const Hud *hud, float darkness, float seconds);
void hud_bounce_purse(const Hud *hud);

#endif
