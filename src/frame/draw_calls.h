/* Turns a camera's draw list into draw calls for this frame's view. */
#ifndef S2D_FRAME_DRAW_CALLS_H
#define S2D_FRAME_DRAW_CALLS_H

#include "base/wide_affine.h"
#include "batch/draw_list.h"

/* How the quads of one space reach the target: pixel = to_pixels * (corner + copy's steps - origin). The origin is
 * near the view, so that floats are enough however far it has scrolled. */
typedef struct s2d_space_placing {
    s2d_vec2 origin;
    s2d_affine to_pixels;
    s2d_vec2 steps[2];
} s2d_space_placing;

typedef struct s2d_draw_call {
    s2d_run run;
    s2d_space_placing placing;
    s2d_vec2 first_copy; /* in steps */
    uint32_t columns, rows;
} s2d_draw_call;

typedef struct s2d_draw_calls {
    s2d_camera *camera;
    const s2d_run *current, *next, *end;
    uint32_t done;            /* of the next run's quads */
    s2d_wide_point home_copy; /* the copy that the origin was brought back from */
    s2d_draw_call call;
} s2d_draw_calls;

s2d_draw_calls s2d_camera_calls(s2d_camera *camera);
/* Those that draw one of the scene's masks. */
s2d_draw_calls s2d_mask_calls(s2d_camera *camera, uint32_t slot);
/* Fills in `calls->call`, or is false at the end. */
bool s2d_next_draw_call(s2d_draw_calls *calls);

/* For one quad that is in no list. */
s2d_draw_call s2d_call_for_box(s2d_camera *camera, uint32_t space, s2d_box box);

#endif
