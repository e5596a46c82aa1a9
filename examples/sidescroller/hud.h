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
    s2d_node curtain, coins, clock, banner, heading, detail;
} Hud;

Hud hud_create(s2d_scene *scene, const Art *art, float view_height);
/* Empty texts clear it. */
void hud_set_banner(const Hud *hud, const char *heading, const char *detail);
/* Lays it out for the window's shape. `darkness` hides the level, from 0 to 1. */
void hud_show(const Hud *hud, Score score, float darkness);

#endif
