/* Bounds that hold wherever the runs and the animations that sleep in a subtree will take its nodes. */
#ifndef S2D_MOTION_SWEPT_BOUNDS_H
#define S2D_MOTION_SWEPT_BOUNDS_H

#include "scene/scene.h"

/* Widens a box in the coordinates of an outdated node. */
s2d_box s2d_sweep_bounds(const s2d_scene *scene, uint32_t slot, s2d_box bounds);
/* Whether that can be done for a node, if the runs from `top` down sleep. Each of those can be measured. */
bool s2d_can_be_swept(const s2d_scene *scene, uint32_t top, uint32_t slot);

#endif
