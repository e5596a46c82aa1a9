/* How the hero looks. */
#ifndef SIDESCROLLER_FOX_H
#define SIDESCROLLER_FOX_H

#include "art.h"
#include "hero.h"

typedef struct Fox {
    const Art *art;
    s2d_node feet;     /* Goes with the body. */
    s2d_node sprite;   /* Its child, which squashes and tumbles without moving the camera. */
    s2d_node focus;    /* Its other child, which the camera follows. */
    double level;      /* The height that the camera keeps to. */
    bool was_grounded; /* The hero was, a step ago. */
    bool standing;
} Fox;

/* Takes over a sprite. The fox must stay at this address, and be placed next. */
void fox_init(Fox *fox, const Art *art, s2d_node sprite);
/* Stands it somewhere, and takes the camera along. */
void fox_place(Fox *fox, cpVect at);
/* Poses it after a step of the hero's. */
void fox_step(Fox *fox, const Hero *hero);
/* Knocks it off the screen, over all else in `stage`. */
void fox_tumble(const Fox *fox, s2d_node stage);
void fox_cheer(const Fox *fox);

#endif
