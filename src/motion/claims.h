/* Which "to" step has each property. Two at once would fight, and the winner would depend on the frame rate. */
#ifndef S2D_MOTION_CLAIMS_H
#define S2D_MOTION_CLAIMS_H

#include "motion/task.h"

bool s2d_reserve_claims(const s2d_allocator *allocator, s2d_tweens *tweens, size_t count);
/* Gives a task its property, if it is of a kind that takes one. Returns the task that had it, or NULL. A task gives its
 * claim up by leaving the list. */
s2d_task *s2d_claim(s2d_tweens *tweens, s2d_task *task);

#endif
