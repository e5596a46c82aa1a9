/* Interpolation. A node that moved in the last step is drawn behind its own values, by what is left of the step. */
#ifndef S2D_SCENE_LAG_H
#define S2D_SCENE_LAG_H

#include "base/geometry.h"

typedef struct s2d_pose {
    s2d_vec2 position, rotation, scale;
} s2d_pose;

/* All zero is no lag. */
typedef struct s2d_lag {
    s2d_pose from;   /* when the step began */
    s2d_pose behind; /* that, less the pose when it ended */
    bool stepping;   /* `from` holds */
} s2d_lag;

static inline void s2d_lag_begin(s2d_lag *lag, s2d_pose now) {
    lag->from = now;
    lag->stepping = true;
}

/* True if there is any lag now. */
bool s2d_lag_end(s2d_lag *lag, s2d_pose now);
s2d_pose s2d_lag_apply(const s2d_lag *lag, s2d_pose own, float fraction);

#endif
