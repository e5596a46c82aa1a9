/* Where a scene's time goes. With profiling off, a change of phase costs one test. */
#ifndef S2D_SCENE_PROFILE_H
#define S2D_SCENE_PROFILE_H

#include "scene/scene.h"

/* Books the time since the last change to the present phase, and returns that. Both are as in s2d_profile. */
S2D_COLD int s2d_switch_phase(s2d_profile *profile, int phase);

/* Returns the phase before, for s2d_end_phase(): a callback of one phase may draw. */
static inline int s2d_begin_phase(s2d_scene *scene, s2d_phase phase) {
    return scene->profile.on ? s2d_switch_phase(&scene->profile, (int)phase + 1) : 0;
}

static inline void s2d_end_phase(s2d_scene *scene, int outer) {
    if (scene->profile.on) {
        s2d_switch_phase(&scene->profile, outer);
    }
}

#endif
