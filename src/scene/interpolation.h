/* Interpolation. A node that moved in the last step is drawn behind its own values, by what is left of the step: it
 * lags. The transform columns say where nodes are drawn, so getters work around this. */
#ifndef S2D_SCENE_INTERPOLATION_H
#define S2D_SCENE_INTERPOLATION_H

#include "scene/side_tables.h"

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

static inline s2d_pose s2d_pose_of(const s2d_nodes *nodes, uint32_t slot) {
    return (s2d_pose){nodes->positions[slot],
                      {nodes->rotations_x[slot], nodes->rotations_y[slot]},
                      {nodes->scales_x[slot], nodes->scales_y[slot]}};
}

static inline s2d_pose s2d_drawn_pose(const s2d_scene *scene, uint32_t slot) {
    const s2d_pose own = s2d_pose_of(&scene->nodes, slot);
    return s2d_set_has(&scene->lagging, slot)
               ? s2d_lag_apply(s2d_side_get(scene, S2D_SIDE_LAG, slot), own, scene->stepper.fraction)
               : own;
}

void s2d_begin_node_lags(s2d_scene *scene);
void s2d_end_node_lags(s2d_scene *scene);
/* After a change to the scene's step fraction. */
void s2d_move_lagging_nodes(s2d_scene *scene);
/* These have a node, or its whole subtree, drawn where it is until a whole step has passed. */
void s2d_cancel_lag(s2d_scene *scene, uint32_t slot);
void s2d_cancel_lags(s2d_scene *scene, uint32_t top);

/* After a change that belongs before the current step, such as catching up. */
void s2d_exempt_from_lag(s2d_scene *scene, uint32_t slot);

/* For the property table. */
bool s2d_reserve_lag(s2d_scene *scene, uint32_t slot, const char *call);
void s2d_interpolated_changed(s2d_scene *scene, uint32_t slot);

#endif
