/* Multiplying over what may be transparent, by the W3C's rule: where there is no backdrop, the source shows as it is.
 * GL's blending has only two of that rule's three terms, so one quad takes two calls: it multiplies the backdrop's
 * colour, and then goes under it. Quads that may overlap are first multiplied among themselves, over white. */
#ifndef S2D_FRAME_MULTIPLY_H
#define S2D_FRAME_MULTIPLY_H

#include "frame/commands.h"

/* For a run of the camera's draw list, if s2d_multiplies_in_steps(). */
bool s2d_add_multiplied_run(s2d_planner *planner, const s2d_run *run);

#endif
