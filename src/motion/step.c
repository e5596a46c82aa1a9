#include "motion/step.h"

#include "camera/camera.h"
#include "motion/borrowing.h"
#include "motion/follow.h"
#include "scene/callbacks.h"
#include "scene/interpolation.h"
#include "scene/outdated.h"
#include "scene/time_scale.h"
#include "scene/tree.h"
#include "scene/world_watch.h"

#include <scene2d/transform.h>

static void begin_step(s2d_scene *scene) {
    s2d_begin_node_lags(scene);
    for (size_t i = 0; i < scene->cameras->all.count; i++) {
        s2d_camera *camera = scene->cameras->all.items[i];
        if (camera->rig.interpolated && camera->placed) {
            s2d_lag_begin(&camera->rig.lag, s2d_camera_pose(camera));
        }
    }
    scene->stepper.open = true;
}

static void end_steps(s2d_scene *scene, float fraction) {
    if (scene->stepper.open) {
        scene->stepper.open = false;
        s2d_end_node_lags(scene);
        for (size_t i = 0; i < scene->cameras->all.count; i++) {
            s2d_camera *camera = scene->cameras->all.items[i];
            s2d_lag_end(&camera->rig.lag, s2d_camera_pose(camera));
        }
    }
    if (scene->stepper.fraction != fraction) {
        scene->stepper.fraction = fraction;
        s2d_move_lagging_nodes(scene);
    }
}

void s2d_run_steps(s2d_scene *scene, double seconds) {
    const double nearly = 0.999; /* frames whose floats add up to a hair under a step still make one */
    s2d_stepper *stepper = &scene->stepper;
    if (!stepper->desc.step) {
        return;
    }
    const s2d_node clock = stepper->desc.clock;
    if (!s2d_is_alive(clock)) {
        /* Or the nodes that outlive it would be drawn part of a step behind for ever. */
        s2d_scene_set_fixed_step(scene, NULL);
        return;
    }
    stepper->unspent += seconds * s2d_time_scale_of(scene, clock.index);
    for (int done = 0;
         stepper->desc.step && !scene->destroy_pending && stepper->unspent >= stepper->desc.seconds * nearly; done++) {
        if (done >= stepper->desc.max_steps) {
            stepper->unspent = fmod(stepper->unspent, stepper->desc.seconds);
            break;
        }
        stepper->unspent -= stepper->desc.seconds;
        begin_step(scene);
        stepper->desc.step(stepper->desc.user, stepper->desc.seconds);
    }
    end_steps(scene, stepper->desc.step ? s2d_clamp((float)(stepper->unspent / stepper->desc.seconds), 0, 1) : 1);
}

static bool check_desc(const s2d_scene *scene, const s2d_step_desc *desc, const char *call) {
    if (!desc->step) {
        return s2d_fail(call, "the desc has no step function");
    }
    if (!isfinite(desc->seconds)) {
        return s2d_fail_not_finite(call);
    }
    if (desc->seconds < 0 || desc->max_steps < 0) {
        return s2d_fail(call, "a step of %g seconds, or %d steps, is negative", desc->seconds, desc->max_steps);
    }
    if (desc->clock.scene && desc->clock.scene != scene) {
        return s2d_fail(call, "the clock is a node of another scene");
    }
    return !desc->clock.scene || s2d_is_alive(desc->clock) || s2d_fail_node(desc->clock, call);
}

bool s2d_scene_set_fixed_step(s2d_scene *scene, const s2d_step_desc *desc) {
    if (!S2D_PRESENT(scene, "scene") || (desc && !check_desc(scene, desc, __func__))) {
        return false;
    }
    s2d_step_desc given = desc ? *desc : (s2d_step_desc){0};
    given.seconds = given.seconds > 0 ? given.seconds : 1.0F / 60;
    given.max_steps = given.max_steps > 0 ? given.max_steps : 15;
    given.clock = given.clock.scene ? given.clock : s2d_handle(scene, S2D_ROOT_SLOT);
    scene->stepper.desc = given;
    scene->stepper.unspent = 0;
    end_steps(scene, 1);
    return true;
}

bool s2d_scene_begin_step(s2d_scene *scene) {
    if (!S2D_PRESENT(scene, "scene")) {
        return false;
    }
    begin_step(scene);
    return true;
}

bool s2d_scene_set_step_fraction(s2d_scene *scene, float fraction) {
    if (!S2D_PRESENT(scene, "scene") || !(isfinite(fraction) || s2d_fail_not_finite(__func__))) {
        return false;
    }
    end_steps(scene, s2d_clamp(fraction, 0, 1));
    return true;
}

float s2d_scene_get_step_fraction(s2d_scene *scene) {
    return S2D_PRESENT(scene, "scene") ? scene->stepper.fraction : 0;
}

bool s2d_node_teleport(s2d_node node, float x, float y) {
    if (!S2D_ALIVE_AND_FINITE(node, x, y)) {
        return false;
    }
    s2d_scene *scene = node.scene;
    s2d_catch_up(scene, node.index);
    s2d_node_set_position(node, x, y);
    s2d_rest_at_position(node);
    s2d_cancel_lags(scene, node.index);
    s2d_tell_watches_of_teleport(scene, node.index);
    for (size_t i = 0; i < scene->cameras->all.count; i++) {
        s2d_camera *camera = scene->cameras->all.items[i];
        const s2d_node followed = camera->rig.follower.node;
        if (s2d_is_alive(followed) && s2d_is_within(&scene->nodes, followed.index, node.index)) {
            s2d_jump_to_followed(camera);
        }
    }
    return true;
}

bool s2d_camera_teleport(s2d_camera *camera, float x, float y) {
    if (!S2D_PRESENT(camera, "camera") || !(s2d_finite2(x, y) || s2d_fail_not_finite(__func__))) {
        return false;
    }
    camera->rig.lag = (s2d_lag){0};
    camera->rig.glide_left = 0;
    return s2d_camera_set_position(camera, x, y);
}

bool s2d_camera_set_interpolated(s2d_camera *camera, bool interpolated) {
    if (!S2D_PRESENT(camera, "camera")) {
        return false;
    }
    camera->rig.lag = interpolated ? camera->rig.lag : (s2d_lag){0};
    camera->rig.interpolated = interpolated;
    return true;
}

bool s2d_camera_get_interpolated(s2d_camera *camera) {
    return S2D_PRESENT(camera, "camera") && camera->rig.interpolated;
}
