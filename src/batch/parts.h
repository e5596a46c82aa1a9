/* A node's quads may come in parts, each with its own blend mode and second tint. A part may also be skinned: its quads
 * then stay on the GPU as they are, and the shader places them by a pose, which alone is uploaded as it changes. */
#ifndef S2D_BATCH_PARTS_H
#define S2D_BATCH_PARTS_H

#include "batch/geometry.h"

/* For the quads that follow, of a kind that keeps its geometry. A normal blend mode is the node's own. */
void s2d_geometry_begin_part(s2d_geometry *geometry, s2d_blend blend, s2d_color dark);

/* Before any skinned part. `pose_of` is asked again whenever the scene's `poses_revision` has advanced. */
bool s2d_geometry_set_pose(s2d_geometry *geometry, s2d_mesh_pose (*pose_of)(s2d_node node));
/* `colors` is the texel of the pose that has its colour and its second tint. */
bool s2d_geometry_begin_skinned_part(s2d_geometry *geometry, s2d_blend blend, uint32_t colors,
                                     const s2d_influence *influences, uint32_t count);
/* Skins the quad that was added last. Each corner has some of the part's influences, or with none, a texel of the pose.
 */
void s2d_geometry_skin_quad(s2d_geometry *geometry, const s2d_skinned_corner corners[4]);

/* Brings a mesh's copy of its pose up to date. False if it must be emitted again. */
bool s2d_follow_pose(s2d_scene *scene, uint32_t slot, s2d_mesh *mesh);

/* A quad of the pool, with the corners and colours that the shader gives it if it is skinned. */
s2d_quad_record s2d_posed_quad(const s2d_batch *batch, uint32_t index, s2d_color *dark);

/* In its space. */
static inline s2d_corners s2d_pool_corners(const s2d_scene *scene, uint32_t index) {
    if (!scene->batch->has_parts) {
        return s2d_quad_corners(&scene->nodes, &scene->batch->pool.quads[index]);
    }
    const s2d_quad_record quad = s2d_posed_quad(scene->batch, index, &(s2d_color){0});
    return s2d_quad_corners(&scene->nodes, &quad);
}

#endif
