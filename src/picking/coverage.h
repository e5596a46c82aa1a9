/* The alpha that the fragment shader would give a point of a quad, worked out without GL. */
#ifndef S2D_PICKING_COVERAGE_H
#define S2D_PICKING_COVERAGE_H

#include "base/wide_affine.h"
#include "batch/drawn_quads.h"

/* Each takes a point by how much each corner counts there, and gives from 0 to 1. */
double s2d_vertex_alpha(const s2d_drawn_quad *quad, const double weights[4]);
/* From the store's copy of the pixels. A render target's are on the GPU alone, so it counts as opaque. */
double s2d_texture_alpha(const s2d_camera *camera, const s2d_drawn_quad *quad, const double weights[4]);
/* 1 for a quad that is no rounded box. `to_pixels` is from the quad's space. */
double s2d_rounded_box_alpha(const s2d_drawn_quad *quad, const s2d_wide_affine *to_pixels, const double weights[4]);

#endif
