/* Brings one node's transform up to date for a getter, at the cost of its dirty ancestors, and with the bits that the
 * transform pass would give. Ancestors stay current from one getter to the next, so reading down a chain is linear.
 * None of this allocates. */
#ifndef S2D_SCENE_ANCESTRY_H
#define S2D_SCENE_ANCESTRY_H

#include "scene/scene.h"

/* For the node and its ancestors. Returns false only if none of them lags. */
bool s2d_update_ancestry(s2d_scene *scene, uint32_t slot);
/* Before the transform pass: marks as dirty again what getters have left to it. */
void s2d_return_deferred(s2d_scene *scene);

#endif
