/* The edges of shapes and tile layers. */
#ifndef S2D_NODES_LIGHTS_OCCLUDER_H
#define S2D_NODES_LIGHTS_OCCLUDER_H

#include "camera/lighting.h"

/* Whether it is an occluder, of a kind that has edges. */
bool s2d_is_occluder(const s2d_scene *scene, uint32_t slot);
/* Appends at least those that touch `near`. Both are in the node's coordinates. */
bool s2d_add_occluder_edges(s2d_scene *scene, uint32_t slot, s2d_box near, s2d_edge_array *edges);

#endif
