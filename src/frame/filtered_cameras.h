/* A camera with filters. The result is kept for as long as nothing that the scene shows has changed. */
#ifndef S2D_FRAME_FILTERED_CAMERAS_H
#define S2D_FRAME_FILTERED_CAMERAS_H

#include "frame/filtered_groups.h"

/* Over all of the planner's scissor. `background` is premultiplied. */
bool s2d_add_filtered_camera(s2d_planner *planner, s2d_color background);

#endif
