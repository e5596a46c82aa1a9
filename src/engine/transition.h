/* A transition's life. */
#ifndef S2D_ENGINE_TRANSITION_H
#define S2D_ENGINE_TRANSITION_H

#include "camera/camera.h"

/* The first step of an update. It updates the old scene too. */
void s2d_advance_transition(s2d_scene *scene, float seconds);

#endif
