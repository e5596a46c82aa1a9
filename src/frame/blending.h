/* Blend modes that take more than GL's blending.
 *
 * By the W3C's rule, a source that multiplies shows as it is where there is no backdrop. GL has only two of that rule's
 * three terms. So over what may be transparent, a quad takes two calls: it multiplies the backdrop's colour, and then
 * goes under it. Quads that may overlap are first multiplied among themselves, over white.
 *
 * For the modes that GL lacks altogether, each call reads a copy of what is inside its scissor. */
#ifndef S2D_FRAME_BLENDING_H
#define S2D_FRAME_BLENDING_H

#include "frame/commands.h"

/* s2d_add_run(), in as many steps as its blend mode takes. */
bool s2d_add_blended_run(s2d_planner *planner, const s2d_draw_run *run);

#endif
