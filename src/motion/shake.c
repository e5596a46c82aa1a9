/* Camera shake. */
#include "camera/camera.h"

/* From -1 to 1. Two waves that never fall into step look random, and depend on the time alone. */
static double wobble(double swings, double start) {
    const double angle = swings * 360 * S2D_RADIANS_PER_DEGREE;
    return 0.65 * sin(angle + start) + 0.35 * sin(angle * 1.618034 + start * 2.3);
}

static double strength_left(const s2d_camera_rig *rig) {
    const double share = rig->shake_left > 0 ? rig->shake_left / rig->shake.seconds : 0;
    return share * share;
}

static void advance(s2d_camera *camera, double seconds) {
    s2d_camera_rig *rig = &camera->rig;
    const double passed = fmin(seconds, rig->shake_left);
    rig->shake_left -= passed;
    rig->shake_phase += passed * rig->shake.frequency;
    const double strength = strength_left(rig);
    rig->shake_offset = (s2d_wide_point){strength * rig->shake.distance * wobble(rig->shake_phase, 1),
                                         strength * rig->shake.distance * wobble(rig->shake_phase * 1.13, 4)};
    rig->shake_degrees = strength * rig->shake.degrees * wobble(rig->shake_phase * 0.79, 2);
}

bool s2d_camera_shake(s2d_camera *camera, const s2d_shake_desc *desc) {
    s2d_shake_desc given = desc ? *desc : (s2d_shake_desc){0};
    if (!S2D_PRESENT(camera, "camera")) {
        return false;
    }
    if (!s2d_finite2(given.distance, given.degrees) || !s2d_finite2(given.seconds, given.frequency)) {
        return s2d_fail_not_finite(__func__);
    }
    if (given.distance < 0 || given.degrees < 0 || given.seconds < 0 || given.frequency < 0) {
        return s2d_fail(__func__, "a distance, angle, time or frequency is negative");
    }
    given.seconds = given.seconds > 0 ? given.seconds : 0.4F;
    given.frequency = given.frequency > 0 ? given.frequency : 12;
    s2d_camera_rig *rig = &camera->rig;
    if (!desc || given.distance + given.degrees >= (rig->shake.distance + rig->shake.degrees) * strength_left(rig)) {
        rig->shake = given;
        rig->shake_left = desc ? given.seconds : 0;
        rig->advance_shake = advance;
        advance(camera, 0);
    }
    return true;
}
