/* The fixed step. */
#ifndef S2D_MOTION_STEP_H
#define S2D_MOTION_STEP_H

#include "scene/scene.h"

/* `seconds` are the scene's, before the clock node's time scale. The caller has entered the scene. */
void s2d_run_steps(s2d_scene *scene, double seconds);

#endif
