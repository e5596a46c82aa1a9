/* Bursts of dust, sparks and water. */
#ifndef SIDESCROLLER_MOVEMENT_PARTICLES_H
#define SIDESCROLLER_MOVEMENT_PARTICLES_H

#include "movement/animation.h"

enum { MAX_PARTICLES = 96 };

typedef struct Burst {
    int count;
    s2d_vec2 spread; /* The greatest speed along each axis. */
    float lift;      /* Added to the upward speed. */
    float gravity;
} Burst;

typedef struct Particle {
    Animation animation;
    s2d_vec2 velocity;
    float gravity;
} Particle;

typedef struct Particles {
    s2d_node parent;
    Particle live[MAX_PARTICLES];
    int count;
    uint32_t random;
} Particles;

/* Each particle plays the clip once, and then goes. */
void particles_emit(Particles *particles, const Clip *clip, s2d_vec2 at, Burst burst);
void particles_advance(Particles *particles, float seconds);

#endif
