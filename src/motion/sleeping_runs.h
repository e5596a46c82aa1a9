/* The runs in a subtree that nobody sees sleep together, inside bounds that hold wherever they will take its nodes.
 * What leaves a trail sleeps with them, and on waking retraces their last moves. See scene/outdated.h. */
#ifndef S2D_MOTION_SLEEPING_RUNS_H
#define S2D_MOTION_SLEEPING_RUNS_H

#include "scene/scene.h"

/* Before an update moves the time on. It looks at the tweens that have just begun, and at a share of the others. */
void s2d_put_runs_to_sleep(s2d_scene *scene);
void s2d_wake_runs(s2d_scene *scene, uint32_t top);

#endif
