/* How the fox runs and jumps. Its body's position is between its feet. */
#ifndef SIDESCROLLER_HERO_H
#define SIDESCROLLER_HERO_H

#include "input.h"
#include "physics.h"

#define RUN_SPEED 120.0
#define JUMP_SPEED 315.0 /* Three tiles and a bit. */
#define FALL_GRAVITY (GRAVITY * 1.25)

typedef struct Hero {
    cpBody *body;
    Input input;     /* For the next step. */
    cpVect previous; /* Where it was a step ago. */
    double climb;    /* Its upward speed. */
    bool grounded;
    bool jumping;       /* Rising from its own jump, which letting go cuts short. */
    int coyote_steps;   /* It may still jump for this long after running off an edge. */
    int buffered_steps; /* A press that came too early is kept for this long. */
} Hero;

/* The hero must stay at this address. */
void hero_init(Hero *hero, cpSpace *space);
void hero_place(Hero *hero, cpVect at);
/* Call it before each step of the space. */
void hero_steer(Hero *hero, Input input);
/* Throws it upwards, as a mushroom does. */
void hero_launch(Hero *hero, double speed);
/* What coins and enemies touch. */
cpBB hero_get_box(const Hero *hero);

#endif
