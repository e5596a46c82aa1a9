/* Draws a camera's lights into one picture: all those with a texture on one page, or with none, in one call. One more
 * call draws the rows of the shadow map that are out of date. */
#ifndef S2D_FRAME_LIGHTS_H
#define S2D_FRAME_LIGHTS_H

#include "frame/pictures.h"

enum { S2D_BRIGHTEST_LIGHT = 4 }; /* what white stands for in that picture */

/* Writes a scratch picture over `box`. `normals` has no surface if there are none. */
bool s2d_add_lights(s2d_planner *planner, s2d_pixel_box box, const s2d_picture *normals, s2d_picture *light);

#endif
