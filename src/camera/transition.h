/* A transition, which takes the place of the picture of a scene's cameras. engine/transition.h advances it. */
#ifndef S2D_CAMERA_TRANSITION_H
#define S2D_CAMERA_TRANSITION_H

#include "base/list.h"

#include <scene2d/transition.h>

/* All zero is none. */
typedef struct s2d_transition {
    s2d_scene *scene, *old;
    s2d_dependent of_old;
    s2d_transition_desc desc; /* defaults filled in */
    double elapsed;
    float progress;
} s2d_transition;

#endif
