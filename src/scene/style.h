/* Colour, opacity, flash, visibility and camera masks, which pass down the tree. */
#ifndef S2D_SCENE_STYLE_H
#define S2D_SCENE_STYLE_H

#include "scene/scene.h"

void s2d_update_styles(s2d_scene *scene);

/* A node's own, on top of what its parent passes down. A group applies these to its picture, and passes on neither. */
s2d_tint s2d_tint_of(const s2d_scene *scene, uint32_t slot);
uint8_t s2d_flash_of(const s2d_scene *scene, uint32_t slot);

/* That of the node's own quads. A group's blend mode is for its picture. */
static inline s2d_blend s2d_quad_blend(const s2d_nodes *nodes, uint32_t slot) {
    return s2d_has_flag(nodes, slot, S2D_GROUPED) ? S2D_BLEND_NORMAL : s2d_blend_of(nodes, slot);
}

#endif
