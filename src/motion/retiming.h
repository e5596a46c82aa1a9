/* Passes changes of time scale and of parent on to timers and playbacks, but for those that sleep. See scene/clocks.h.
 */
#ifndef S2D_MOTION_RETIMING_H
#define S2D_MOTION_RETIMING_H

#include "scene/scene.h"

void s2d_retime_pending(s2d_scene *scene);
/* After a change to the speed or time scale of a sprite. See s2d_retime_fn. */
bool s2d_review_playback_rate(s2d_scene *scene, uint32_t slot);
/* Before the timers of a node are used, if they sleep. */
void s2d_follow_timer_clock(s2d_scene *scene, uint32_t slot);
/* For the scene's clocks. */
void s2d_read_motion(const s2d_scene *scene, s2d_moment moments[S2D_TIMELINES]);

#endif
