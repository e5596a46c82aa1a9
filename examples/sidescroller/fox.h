/* How the hero looks. */
#ifndef SIDESCROLLER_FOX_H
#define SIDESCROLLER_FOX_H

#include "art.h"
#include "hero.h"
#include "movement/particles.h"

typedef struct Fox {
    Animation animation;
    float squash; /* Above 0 after a landing, and below it after a jump. */
    bool was_grounded;
} Fox;

/* Poses it after a step of the hero's, and kicks up dust. */
void fox_step(Fox *fox, const Hero *hero, const Art *art, Particles *particles);

#endif
