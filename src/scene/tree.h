/* The links between parents and children. */
#ifndef S2D_SCENE_TREE_H
#define S2D_SCENE_TREE_H

#include "scene/scene.h"

typedef enum s2d_end { S2D_LAST, S2D_FIRST } s2d_end;

void s2d_link_child(s2d_scene *scene, uint32_t slot, uint32_t parent, s2d_end end);
void s2d_unlink_child(s2d_scene *scene, uint32_t slot);

/* Whether `slot` is `top` or one of its descendants. */
bool s2d_is_within(const s2d_nodes *nodes, uint32_t slot, uint32_t top);

/* Both are alive. Fails for all that s2d_node_set_parent() refuses. */
bool s2d_check_new_parent(s2d_node node, s2d_node parent, const char *call);
void s2d_reparent(s2d_scene *scene, uint32_t slot, uint32_t parent);

#endif
