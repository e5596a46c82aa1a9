/* Layers: the clipped and grouped subtrees that are open around a run. An upright rectangle is a scissor, any other
 * clip a mask texture, and a group a picture that is drawn when the layer closes. */
#ifndef S2D_FRAME_LAYERS_H
#define S2D_FRAME_LAYERS_H

#include "frame/filtered_groups.h"
#include "frame/groups.h"

typedef struct s2d_open_layer {
    uint32_t space;
    uint32_t wanted; /* the space for this depth, on the way to another */
    s2d_pass outside, clipped;
    uint32_t layers_before;
    float mask_gain;     /* the planner's, outside it */
    bool is_aside;       /* a group that is not in the atlas */
    s2d_channel channel; /* the planner's, outside it */
    bool is_filtered;
    s2d_filtered_group filtered;
} s2d_open_layer;

/* Draws the nodes that the planner's camera sees, each inside its layers. */
bool s2d_add_picture(s2d_planner *planner);

#endif
