/* To light a camera's picture, its nodes are drawn again for each channel that any of them has: what glows, and the
 * normals. All others are drawn there in black, so that they hide what is behind them just as they do in the picture.
 */
#ifndef S2D_FRAME_CHANNELS_H
#define S2D_FRAME_CHANNELS_H

#include "frame/commands.h"

/* Works out the glow of each entry of the camera's list, and writes whether any has some. */
bool s2d_find_glows(s2d_planner *planner, bool *any);
/* s2d_add_blended_run() for the planner's channel. */
bool s2d_add_channel_run(s2d_planner *planner, const s2d_draw_run *run);
/* For the patch of a group whose nodes were drawn for the planner's channel. */
void s2d_pass_channel_on(const s2d_planner *planner, s2d_patch *patch);
/* For that of a group or a node whose picture has its colours, and counts as one flat quad. */
void s2d_fit_patch_to_channel(const s2d_planner *planner, s2d_patch *patch);

#endif
