/* Cameras that follow a node, and glide between limits. */
#ifndef S2D_MOTION_FOLLOW_H
#define S2D_MOTION_FOLLOW_H

#include "scene/scene.h"

/* Puts the camera at its goal, if it follows a node. */
void s2d_jump_to_followed(s2d_camera *camera);

#endif
