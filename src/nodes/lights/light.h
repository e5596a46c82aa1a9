/* A light is a node that has bounds and draws nothing, so cameras find those in view as they do any other. */
#ifndef S2D_NODES_LIGHTS_LIGHT_H
#define S2D_NODES_LIGHTS_LIGHT_H

#include <scene2d/kind.h>

/* Its data is an s2d_light_desc, defaults filled in. */
extern const s2d_kind s2d_light_kind;

/* In gather.c: the cameras' `gather_lights`. */
bool s2d_gather_lights(const s2d_scene *scene, bool *woke);

#endif
