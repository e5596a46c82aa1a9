/* The runs in a subtree that nobody sees sleep together, inside bounds that hold wherever they will take its nodes.
 * So do its animations, where their frames move nodes, and what leaves a trail. See scene/outdated.h. */
#ifndef S2D_MOTION_SLEEPING_RUNS_H
#define S2D_MOTION_SLEEPING_RUNS_H

#include "motion/timer.h"
#include "scene/outdated.h"

/* Before an update moves the time on. It looks at the tweens that have just begun, and at a share of the others. */
void s2d_put_runs_to_sleep(s2d_scene *scene);
/* For a node whose pin has just placed it far from the view, which woke them. */
void s2d_put_pinned_runs_to_sleep(s2d_scene *scene, uint32_t top);
/* Of a run that is waking: whether its sleep has paid for that many times over. */
bool s2d_has_slept_long(const s2d_scene *scene, const s2d_timer *timer);
/* Before a node that leaves a trail is made. It may sleep with a subtree that has no runs. */
bool s2d_reserve_for_trail(s2d_scene *scene);

/* In waking_runs.c. */
void s2d_wake_runs(s2d_scene *scene, uint32_t top);

#endif
