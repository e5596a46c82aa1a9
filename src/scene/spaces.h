/* Which space each node is in. The root starts one, and so does each batch, parallax, repeating, clipped or grouped
 * node. Within it, that node's own transform is the identity, so moving the node recomputes nothing under it. Other
 * nodes may get one too: see automatic_spaces.h. */
#ifndef S2D_SCENE_SPACES_H
#define S2D_SCENE_SPACES_H

#include "base/wide_affine.h"
#include "scene/scene.h"

/* After this, one s2d_start_space() cannot fail. */
bool s2d_reserve_space(s2d_scene *scene);
void s2d_start_space(s2d_scene *scene, uint32_t slot);
/* Before a change that may make the node start a space. s2d_review_space() cannot fail after this. */
bool s2d_reserve_space_for(s2d_scene *scene, uint32_t slot, const char *call);
/* Starts or stops the node's space, as its properties now need. */
void s2d_review_space(s2d_scene *scene, uint32_t slot);
/* Its members join the space around it. */
void s2d_end_space(s2d_scene *scene, uint32_t slot);
/* For a node that is being destroyed. */
void s2d_free_space(s2d_scene *scene, uint32_t slot);

/* Counts the cameras that snap a node to pixels by itself, for which it starts a space. Counting down cannot fail. */
bool s2d_count_snapper(s2d_scene *scene, uint32_t slot, int change, const char *call);
/* Puts one node in a space. */
void s2d_assign_space(s2d_scene *scene, uint32_t slot, uint32_t space);
/* For a subtree that has a new parent. */
void s2d_follow_parent_space(s2d_scene *scene, uint32_t slot);

/* From the node to the world as it is drawn, but for parallax. Brings its ancestry up to date first. */
s2d_wide_affine s2d_drawn_transform(s2d_scene *scene, uint32_t slot);
/* The same by the game's own values, with no interpolation. */
s2d_wide_affine s2d_world_transform(s2d_scene *scene, uint32_t slot);

#endif
