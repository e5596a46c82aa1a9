#include "scene/profile.h"

#include "platform/clock.h"

int s2d_switch_phase(s2d_profile *profile, int phase) {
    const double now = s2d_clock_seconds();
    const int before = profile->phase;
    if (before > 0) {
        profile->times.seconds[before - 1] += now - profile->since;
    }
    profile->phase = phase;
    profile->since = now;
    return before;
}

bool s2d_scene_set_profiling(s2d_scene *scene, bool profiling) {
    if (!S2D_PRESENT(scene, "scene")) {
        return false;
    }
    if (!profiling) {
        s2d_end_phase(scene, 0);
    }
    scene->profile.on = profiling;
    return true;
}

bool s2d_scene_get_profiling(s2d_scene *scene) {
    return S2D_PRESENT(scene, "scene") && scene->profile.on;
}

s2d_scene_times s2d_scene_get_times(s2d_scene *scene) {
    return S2D_PRESENT(scene, "scene") ? scene->profile.times : (s2d_scene_times){0};
}
