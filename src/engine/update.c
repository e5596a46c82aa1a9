/* The order in which things move. */
#include "camera/camera.h"
#include "motion/motion.h"
#include "motion/step.h"
#include "scene/callbacks.h"
#include "scene/profile.h"
#include "scene/sleep.h"
#include "scene/time_scale.h"
#include "ui/pins.h"
#include "ui/ui.h"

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

/* The root, unless the camera follows a node that has been freed from the root's time, as a menu's cursor is. */
static uint32_t clock_of(const s2d_camera *camera) {
    const s2d_nodes *nodes = &camera->scene->nodes;
    uint32_t slot = s2d_is_alive(camera->rig.follower.node) ? camera->rig.follower.node.index : S2D_ROOT_SLOT;
    while (slot != S2D_ROOT_SLOT && !s2d_has_flag(nodes, slot, S2D_IGNORES_PARENT_TIME)) {
        slot = nodes->parents[slot];
    }
    return slot;
}

static void advance_cameras(s2d_scene *scene, float seconds) {
    for (size_t i = 0; i < scene->cameras->all.count; i++) {
        s2d_camera *camera = scene->cameras->all.items[i];
        const double scaled = seconds * s2d_time_scale_of(scene, clock_of(camera));
        if (camera->rig.advance_shake) {
            camera->rig.advance_shake(camera, scaled);
        }
        if (camera->rig.advance_follow) {
            camera->rig.advance_follow(camera, scaled);
        }
    }
}

void s2d_scene_update(s2d_scene *scene, float seconds) {
    if (!S2D_PRESENT(scene, "scene") || !check_update(scene, seconds, __func__) || scene->suspended) {
        return;
    }
    s2d_scene_enter(scene);
    scene->in_update = true;
    const int outer = s2d_begin_phase(scene, S2D_PHASE_STEPS);
    if (scene->cameras->transition.old) {
        scene->cameras->transition.advance(scene, seconds);
    }
    s2d_begin_kind_updates(scene, seconds);
    s2d_run_steps(scene, seconds);
    s2d_begin_phase(scene, S2D_PHASE_MOTION);
    if (scene->motion) {
        scene->motion->advance_actions(scene, seconds);
        scene->motion->advance_animations(scene);
    }
    s2d_begin_phase(scene, S2D_PHASE_KINDS);
    s2d_update_kinds(scene, seconds);
    s2d_begin_phase(scene, S2D_PHASE_LAYOUT);
    advance_cameras(scene, seconds);
    /* A float would grow too coarse after an hour. */
    scene->shader_time = fmod(scene->shader_time + seconds * s2d_time_scale_of(scene, S2D_ROOT_SLOT), 3600);
    if (scene->ui) {
        scene->ui->passes->update(scene, seconds);
    }
    s2d_update_pins(scene);
    if (scene->ui) {
        scene->ui->passes->finish_update(scene);
    }
    s2d_end_phase(scene, outer);
    scene->in_update = false;
    s2d_scene_leave(scene);
}
