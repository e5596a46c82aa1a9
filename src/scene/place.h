/* Turns dirty flags into transforms and quads. It runs none of the game's code and cannot fail, so getters use it too.
 */
#ifndef S2D_SCENE_PLACE_H
#define S2D_SCENE_PLACE_H

#include "scene/scene.h"

void s2d_place_dirty(s2d_scene *scene);
s2d_affine s2d_local_transform(const s2d_scene *scene, uint32_t slot);
/* The same, as it is interpolated. */
s2d_affine s2d_drawn_local_transform(const s2d_scene *scene, uint32_t slot);
/* After a change to skew, the additional transform, ignore-anchor, lag or starting a space. */
void s2d_review_special(s2d_scene *scene, uint32_t slot);
/* s2d_node_set_size() with no checks, for a kind that works out its own. */
bool s2d_put_size(s2d_node node, s2d_vec2 size);

#endif
