/* A lit camera draws its colours, what glows, its normals and its lights into a picture each, and then combines them.
 */
#ifndef S2D_FRAME_LIT_CAMERAS_H
#define S2D_FRAME_LIT_CAMERAS_H

#include "frame/pictures.h"

/* Over all of the planner's scissor. `background` is premultiplied, and is lit too. */
bool s2d_add_lit_picture(s2d_planner *planner, s2d_color background);

#endif
