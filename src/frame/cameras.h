/* Plans a frame: the cameras that draw into textures first, and then those that draw on the target. */
#ifndef S2D_FRAME_CAMERAS_H
#define S2D_FRAME_CAMERAS_H

#include "frame/plan.h"

/* The scene is prepared for a target of the size that it has. `opaque` says that the target is, once it is cleared. */
bool s2d_plan_frame(const s2d_allocator *allocator, s2d_plan *plan, const s2d_scene *scene, const s2d_draw_desc *desc,
                    bool opaque);
void s2d_plan_free(const s2d_allocator *allocator, s2d_plan *plan);

#endif
