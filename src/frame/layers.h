/* Layers: the clipped and grouped subtrees that are open around a run. An upright rectangle is a scissor, any other
 * clip a mask texture, and a group a picture that is drawn when the layer closes. */
#ifndef S2D_FRAME_LAYERS_H
#define S2D_FRAME_LAYERS_H

#include "frame/groups.h"

typedef struct s2d_open_layer {
    uint32_t space;
    uint32_t wanted; /* the space for this depth, on the way to another */
    s2d_pass outside, clipped;
    uint32_t layers_before;
    s2d_surface_id picture; /* of a group that is not in the atlas */
} s2d_open_layer;

/* Closes and opens layers until those around `run` are open. NULL closes all. `in_atlas` says that the innermost is a
 * group whose picture is drawn already. */
bool s2d_enter_layers(s2d_planner *planner, const s2d_run *run, bool in_atlas);

#endif
