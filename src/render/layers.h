/* Clips and groups. An upright rectangle is a scissor, any other clip a mask texture, and a group a picture. */
#ifndef S2D_RENDER_LAYERS_H
#define S2D_RENDER_LAYERS_H

#include "render/painter.h"

typedef struct s2d_open_layer {
    uint32_t space;
    uint32_t wanted; /* the space for this depth, on the way to another */
    s2d_pen outside, clipped;
    uint32_t textures_before;
    const s2d_layer_texture *picture; /* a group's */
} s2d_open_layer;

/* Closes and opens layers until those around `call` are open. NULL closes all. */
bool s2d_enter_layers(s2d_painter *painter, const s2d_draw_calls *calls);

#endif
