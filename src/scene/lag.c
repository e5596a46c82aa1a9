#include "scene/lag.h"

/* By the shorter way. */
static float turn_back(float from, float to) {
    return (float)remainder((double)from - to, 360);
}

static float difference(float from, float to) {
    return isfinite(from - to) ? from - to : 0;
}

static s2d_pose behind(s2d_pose from, s2d_pose to) {
    s2d_pose lag = {{difference(from.position.x, to.position.x), difference(from.position.y, to.position.y)},
                    {turn_back(from.rotation.x, to.rotation.x), turn_back(from.rotation.y, to.rotation.y)},
                    {difference(from.scale.x, to.scale.x), difference(from.scale.y, to.scale.y)}};
    /* Turning round is a jump. Halfway through, the node would be flat. */
    const float nearly_half_a_turn = 179;
    if (from.scale.x * to.scale.x < 0 || from.scale.y * to.scale.y < 0 || fabsf(lag.rotation.x) > nearly_half_a_turn ||
        fabsf(lag.rotation.y) > nearly_half_a_turn) {
        lag.rotation = lag.scale = (s2d_vec2){0, 0};
    }
    return lag;
}

static bool is_zero(s2d_vec2 v) {
    return v.x == 0 && v.y == 0;
}

bool s2d_lag_end(s2d_lag *lag, s2d_pose now) {
    const s2d_lag ended = *lag;
    *lag = (s2d_lag){.stepping = false};
    if (ended.stepping) {
        lag->behind = behind(ended.from, now);
    }
    return !is_zero(lag->behind.position) || !is_zero(lag->behind.rotation) || !is_zero(lag->behind.scale);
}

static s2d_vec2 held_back(s2d_vec2 own, s2d_vec2 lag, float share) {
    return (s2d_vec2){own.x + lag.x * share, own.y + lag.y * share};
}

s2d_pose s2d_lag_apply(const s2d_lag *lag, s2d_pose own, float fraction) {
    return (s2d_pose){held_back(own.position, lag->behind.position, 1 - fraction),
                      held_back(own.rotation, lag->behind.rotation, 1 - fraction),
                      held_back(own.scale, lag->behind.scale, 1 - fraction)};
}
