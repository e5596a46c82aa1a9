/* The room for nodes: their columns, and every set that has a bit for each. */
#ifndef S2D_SCENE_SLOTS_H
#define S2D_SCENE_SLOTS_H

#include "scene/scene.h"

bool s2d_add_slots(s2d_scene *scene);
/* A free one. It adds more if need be, and the columns may then move. */
bool s2d_take_slot(s2d_scene *scene, uint32_t *slot);
void s2d_free_slots(s2d_scene *scene);

#endif
