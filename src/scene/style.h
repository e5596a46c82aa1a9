/* Colour, opacity, flash, visibility and camera masks, which pass down the tree. */
#ifndef S2D_SCENE_STYLE_H
#define S2D_SCENE_STYLE_H

#include "scene/scene.h"

void s2d_restyle_pending(s2d_scene *scene);

/* Its own, on top of what its parent passes down. */
s2d_tint s2d_tint_of(const s2d_scene *scene, uint32_t slot);
uint8_t s2d_flash_of(const s2d_scene *scene, uint32_t slot);

#endif
