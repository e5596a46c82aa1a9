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
    EFFECT_SMOKE,
    EFFECT_MOTES,
    EFFECT_GRIT,
    EFFECT_RUBBLE,
    EFFECT_STEAM,
    EFFECT_DRAUGHT,
    EFFECT_FIREWORK,
    EFFECT_FLAME
} Effect;

/* An emitter. One that ends removes itself. */
s2d_node effect_create(const Art *art, s2d_node parent, Effect effect, s2d_vec2 at);
/* Turns a sprite white for a moment. */
void effect_flash(s2d_node sprite);
/* A pool of light that swells and fades. */
void effect_glow(const Art *art, s2d_node parent, s2d_color color, s2d_vec2 at);
/* An action that shakes a node from side to side, and leaves it where it was. */
s2d_action effect_tremble(float seconds);

#endif
