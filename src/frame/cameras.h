/* Plans a frame: the cameras that draw into textures first, and then those that draw on the target. */
#ifndef S2D_FRAME_CAMERAS_H
#define S2D_FRAME_CAMERAS_H

#include "frame/offscreens.h"

/* A scene's part in a frame. See transitions.h. */
typedef enum s2d_scene_role { S2D_SCENE_ALONE, S2D_SCENE_OUTGOING, S2D_SCENE_INCOMING } s2d_scene_role;

/* What the renderer knows of a frame. */
typedef struct s2d_frame_setup {
    s2d_scene_role role;
    const s2d_draw_desc *desc;
    bool opaque; /* the target is, once it is cleared */
    s2d_offscreens *offscreens;
    uint64_t scene_state; /* differs from the last frame's if the scene's picture may */
} s2d_frame_setup;

/* The scene is prepared for a target of the size that it has. */
bool s2d_plan_frame(const s2d_allocator *allocator, s2d_plan *plan, const s2d_scene *scene,
                    const s2d_frame_setup *setup);
void s2d_plan_free(const s2d_allocator *allocator, s2d_plan *plan);

#endif
