#ifndef GAME_H
#define GAME_H

#include <scene2d/scene2d.h>

#ifndef ART
#define ART "art/"
#endif

typedef struct game {
    float run; /* What the player asks for: -1 is left, and 1 is right. */
    bool jump;

    s2d_scene *scene;
    s2d_assets *assets;
    s2d_node root, ground, hero;
    s2d_atlas *hero_frames;
    s2d_animation *standing, *running, *jumping;
    float speed_y;
    bool on_ground;
    int coins, score;
} game;

void game_start(game *g);

#endif
