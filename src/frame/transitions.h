/* A frame of a transition takes two plans. The old scene's leaves its picture in a cache. The new scene's draws into a
 * picture too, and then combines the two on the target. */
#ifndef S2D_FRAME_TRANSITIONS_H
#define S2D_FRAME_TRANSITIONS_H

#include "frame/pictures.h"

/* For the old scene's plan: goes on in that cache. Its rows run from the top, as those of a material's textures do. */
bool s2d_enter_outgoing_picture(s2d_planner *planner, int width, int height);
/* Over all of the planner's pass. */
bool s2d_add_transition(s2d_planner *planner, const s2d_transition *transition, const s2d_picture *incoming);

#endif
