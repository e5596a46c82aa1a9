/* Ending runs early: those that the game stops, starts again, or takes every property from. */
#ifndef S2D_MOTION_TAKEOVER_H
#define S2D_MOTION_TAKEOVER_H

#include "motion/task.h"

/* One run of a node, or all of them if that is NULL. */
void s2d_stop_runs(s2d_node node, s2d_run *run);
/* For a new run: ends an earlier one of the same steps, if this one overwrites all that it would do. */
void s2d_end_restarted_run(s2d_scene *scene, s2d_run *run);
/* After another run has taken a property over from this one: ends it if it has nothing left to do. */
void s2d_end_run_if_idle(s2d_scene *scene, s2d_run *run);

#endif
