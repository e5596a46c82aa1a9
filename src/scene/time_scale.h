/* How fast time runs for a node. It is worked out from the ancestors when asked for, so nodes store nothing for it. */
#ifndef S2D_SCENE_TIME_SCALE_H
#define S2D_SCENE_TIME_SCALE_H

#include "scene/scene.h"

/* 0 while it is paused. */
double s2d_own_time_scale(const s2d_scene *scene, uint32_t slot);
/* 0 while it or an ancestor is paused. */
double s2d_time_scale_of(s2d_scene *scene, uint32_t slot);
/* For a time scale or a speed. */
bool s2d_check_time_scale(float scale, const char *call);
/* Clamped, so that no product is infinite. */
double s2d_multiply_time_scales(double a, double b);
/* After a change to the time scale of a subtree. */
void s2d_mark_retimed(s2d_scene *scene, uint32_t slot);
/* For a subtree that has a new parent, and had that time scale under the old one. */
void s2d_follow_parent_time(s2d_scene *scene, uint32_t slot, double old_scale);

#endif
