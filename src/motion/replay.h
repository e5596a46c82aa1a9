/* Runs that wake play what they have missed, and skip the rounds of a loop that only repeat. */
#ifndef S2D_MOTION_REPLAY_H
#define S2D_MOTION_REPLAY_H

#include "motion/task.h"

/* It is played only as far as `seconds` of its node's time before the last update's end, and sleeps on. */
void s2d_replay_until(s2d_node node, s2d_run *run, double seconds);
void s2d_wake_run(s2d_node node, s2d_run *run);

#endif
