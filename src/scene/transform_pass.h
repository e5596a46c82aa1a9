/* Turns dirty flags into transforms. It runs none of the game's code and cannot fail. */
#ifndef S2D_SCENE_TRANSFORM_PASS_H
#define S2D_SCENE_TRANSFORM_PASS_H

#include "scene/scene.h"

void s2d_update_transforms(s2d_scene *scene);
/* For one node, whose parent is up to date. Its children are not marked. */
void s2d_compose_node(s2d_scene *scene, uint32_t slot);

/* One step of a walk up the tree, or back down. The way back is kept in the parent links themselves, so any depth takes
 * no memory. */
static inline void s2d_reverse_link(uint32_t *parents, uint32_t *ahead, uint32_t *behind) {
    const uint32_t next = parents[*ahead];
    parents[*ahead] = *behind;
    *behind = *ahead;
    *ahead = next;
}

s2d_affine s2d_local_transform(const s2d_scene *scene, uint32_t slot);
/* The same, as it is interpolated. */
s2d_affine s2d_drawn_local_transform(const s2d_scene *scene, uint32_t slot);
/* That, after its parent's transform, with the bits that the pass would give. */
s2d_affine s2d_compose_under(const s2d_scene *scene, s2d_affine parent, uint32_t slot);
s2d_vec2 s2d_skew_tangents(const s2d_scene *scene, uint32_t slot);
/* After a change to skew, the additional transform, ignore-anchor, lag or starting a space. */
void s2d_review_scalar_transform(s2d_scene *scene, uint32_t slot);

#endif
