/* Which nodes lag. Poses and quads are where nodes are drawn, so getters work around these. */
#ifndef S2D_SCENE_INTERPOLATION_H
#define S2D_SCENE_INTERPOLATION_H

#include "scene/lag.h"
#include "scene/scene.h"

static inline s2d_pose s2d_pose_of(const s2d_nodes *nodes, uint32_t slot) {
    return (s2d_pose){nodes->positions[slot],
                      {nodes->rotations_x[slot], nodes->rotations_y[slot]},
                      {nodes->scales_x[slot], nodes->scales_y[slot]}};
}

void s2d_begin_node_lags(s2d_scene *scene);
void s2d_end_node_lags(s2d_scene *scene);
/* After a change to the scene's step fraction. */
void s2d_move_lagging_nodes(s2d_scene *scene);
/* Has a subtree drawn where it is, until a whole step has passed. */
void s2d_cancel_lags(s2d_scene *scene, uint32_t top);

#endif
