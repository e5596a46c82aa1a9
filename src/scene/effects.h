/* Materials, clips and groups: what the scene keeps of them. */
#ifndef S2D_SCENE_EFFECTS_H
#define S2D_SCENE_EFFECTS_H

#include "scene/side_tables.h"

#include <scene2d/material.h>

/* A rectangle or a mask, or neither. */
typedef struct s2d_clip {
    s2d_node mask; /* may be stale */
    s2d_rect rect;
    bool has_rect, inverted;
} s2d_clip;

/* Never NULL. */
const s2d_clip *s2d_clip_of(const s2d_scene *scene, uint32_t slot);
/* `mask` is alive in the node's scene, or null. */
bool s2d_set_mask(s2d_node node, s2d_node mask, bool inverted, const char *call);
/* After a subtree may have come under a mask, which would let the parts of a node show through each other. */
void s2d_repaint_if_masked(s2d_scene *scene, uint32_t slot);

/* Or NULL. That of a group is for its picture, and not for its own quads. */
static inline s2d_material *s2d_material_of(const s2d_scene *scene, uint32_t slot) {
    s2d_material *const *material = s2d_side_get(scene, S2D_SIDE_MATERIAL, slot);
    return material ? *material : NULL;
}

/* That of the node's own quads, or NULL. */
static inline s2d_material *s2d_quad_material(const s2d_scene *scene, uint32_t slot) {
    return s2d_has_flag(&scene->nodes, slot, S2D_GROUPED) ? NULL : s2d_material_of(scene, slot);
}

#endif
