/* Particles, and whatever else moves only for show. */
#ifndef SIDESCROLLER_EFFECTS_H
#define SIDESCROLLER_EFFECTS_H

#include "art.h"

typedef enum Effect {
    EFFECT_FOOTSTEP,
    EFFECT_LANDING,
    EFFECT_GLINT,
    EFFECT_STARS,
    EFFECT_SPLASH,
    EFFECT_CONFETTI,
    EFFECT_LEAVES,
    EFFECT_FIREFLIES,
    EFFECT_SMOKE
} Effect;

/* An emitter. One that ends removes itself. */
s2d_node effect_create(const Art *art, s2d_node parent, Effect effect, s2d_vec2 at);
/* Turns a sprite white for a moment. */
void effect_flash(s2d_node sprite);
/* Makes a map's clouds drift, its maples shed leaves and its chimneys smoke. */
void effects_enliven(const Art *art, s2d_node map);

#endif
