/* Colour, opacity, flash, visibility and camera masks, which pass down the tree. A change that would reach many unseen
 * nodes is deferred. From then on, a node's columns are up to date only if it is in view, or has been resolved. */
#ifndef S2D_SCENE_STYLE_H
#define S2D_SCENE_STYLE_H

#include "scene/scene.h"

void s2d_update_styles(s2d_scene *scene);
/* The same, and then resolves one node. */
void s2d_resolve_style(s2d_scene *scene, uint32_t slot);
/* These two are for after s2d_update_styles(). None of them allocates. */
void s2d_resolve_lanes(s2d_scene *scene, s2d_style_part part, uint32_t chunk, uint64_t lanes);
void s2d_resolve_paints(s2d_scene *scene, const s2d_slot_set *slots);
/* For a subtree that has a new parent. */
void s2d_follow_parent_style(s2d_scene *scene, uint32_t slot);

static inline uint64_t s2d_current_lanes(const s2d_scene *scene, s2d_style_part part, uint32_t chunk) {
    return scene->styles[part].deferred ? scene->styles[part].current.words[chunk] : UINT64_MAX;
}

/* A node's own, on top of what its parent passes down. A group applies these to its picture, and passes on neither. */
s2d_tint s2d_tint_of(const s2d_scene *scene, uint32_t slot);
uint8_t s2d_flash_of(const s2d_scene *scene, uint32_t slot);

/* That of the node's own quads. A group's blend mode is for its picture. */
static inline s2d_blend s2d_quad_blend(const s2d_nodes *nodes, uint32_t slot) {
    return s2d_has_flag(nodes, slot, S2D_GROUPED) ? S2D_BLEND_NORMAL : s2d_blend_of(nodes, slot);
}

#endif
