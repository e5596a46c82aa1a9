/* The GL call that draws part of the bound index list. */
#ifndef S2D_RENDER_DRAW_QUADS_H
#define S2D_RENDER_DRAW_QUADS_H

#include "render/renderer.h"

bool s2d_draw_quads(s2d_renderer *renderer, uint32_t first, uint32_t count, uint32_t copies, bool into_window);

#endif
