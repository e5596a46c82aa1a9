/* For a run in a crowd whose turn is too involved for a plan (prepared_turns.h), as a parallel's is. It is fired ahead
 * of time, the outcome is kept, and all is put back. Its turn then only copies a few tweens. */
#ifndef S2D_MOTION_SPECULATION_H
#define S2D_MOTION_SPECULATION_H

#include "motion/task.h"

typedef S2D_ARRAY(struct s2d_speculation *) s2d_speculations; /* by entry in the schedule */

/* Does nothing to a run that does not suit, or without the memory. */
void s2d_speculate(s2d_scene *scene, s2d_run *run);
/* For the deadline at a place of the schedule, which it moves on. False if the run must be fired. */
bool s2d_take_speculated_turn(s2d_scene *scene, size_t place);
/* Brings its record up to date, if it has turned. */
void s2d_end_speculation(s2d_scene *scene, s2d_run *run);

#endif
