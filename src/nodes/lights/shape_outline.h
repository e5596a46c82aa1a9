/* Shapes as occluders. */
#ifndef S2D_NODES_LIGHTS_SHAPE_OUTLINE_H
#define S2D_NODES_LIGHTS_SHAPE_OUTLINE_H

#include "nodes/lights/outlines.h"

bool s2d_is_shape(const s2d_scene *scene, uint32_t slot);
void s2d_outline_shape(s2d_outlines *outlines, const s2d_scene *scene, uint32_t slot);

#endif
