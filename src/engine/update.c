/* The order in which things move. */
#include "camera/camera.h"
#include "motion/follow.h"
#include "motion/motion.h"
#include "motion/shake.h"
#include "motion/step.h"
#include "scene/callbacks.h"
#include "scene/kinds.h"
#include "ui/pins.h"

static bool check_update(const s2d_scene *scene, float seconds, const char *call) {
    if (!isfinite(seconds)) {
        return s2d_fail_not_finite(call);
    }
    if (seconds < 0) {
        return s2d_fail(call, "%g seconds is negative", seconds);
    }
    if (scene->in_update) {
        return s2d_fail(call, "the scene is being updated already");
    }
    return s2d_check_unlocked(scene, call);
}

static void advance_cameras(const s2d_scene *scene, float seconds) {
    for (size_t i = 0; i < scene->cameras->all.count; i++) {
        s2d_advance_shake(scene->cameras->all.items[i], seconds);
        s2d_advance_follow(scene->cameras->all.items[i], seconds);
    }
}

void s2d_scene_update(s2d_scene *scene, float seconds) {
    if (!S2D_PRESENT(scene, "scene") || !check_update(scene, seconds, __func__)) {
        return;
    }
    s2d_scene_enter(scene);
    scene->in_update = true;
    s2d_set_add_all(&scene->due, &scene->updating);
    s2d_run_steps(scene, seconds);
    s2d_advance_actions(scene, seconds);
    s2d_advance_animations(scene);
    s2d_update_kinds(scene, seconds);
    advance_cameras(scene, seconds);
    s2d_update_pins(scene);
    scene->in_update = false;
    s2d_scene_leave(scene);
}
