/* Colour, opacity, visibility and camera masks, which pass down the tree. */
#ifndef S2D_SCENE_STYLE_H
#define S2D_SCENE_STYLE_H

#include "scene/scene.h"

void s2d_restyle_pending(s2d_scene *scene);

#endif
