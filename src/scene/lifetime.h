/* Creating and destroying nodes. */
#ifndef S2D_SCENE_LIFETIME_H
#define S2D_SCENE_LIFETIME_H

#include "scene/scene.h"

/* Gives a zeroed scene that has its store the storage and the root. */
bool s2d_open_tree(s2d_scene *scene);
/* Frees what s2d_open_tree() and the nodes allocated, once no node is left but the root. */
void s2d_close_tree(s2d_scene *scene);

/* A new node with no data, or S2D_NO_SLOT. */
uint32_t s2d_spawn(s2d_node parent, const s2d_kind *kind, const char *call);
/* A new node with a copy of the kind's `data`, or zeros. Its destroy callback is not armed yet. */
uint32_t s2d_spawn_with_data(s2d_node parent, const s2d_kind *kind, const void *data, const char *call);
/* From now on, destroying the node runs its kind's destroy callback. */
void s2d_arm_destroy(s2d_scene *scene, uint32_t slot);
/* A new node of the sprite kind, which holds the frame. */
uint32_t s2d_spawn_sprite(s2d_node parent, const s2d_kind *kind, s2d_frame *frame, const char *call);
/* Or NULL. */
s2d_destroy_call *s2d_user_data_of(const s2d_scene *scene, uint32_t slot);

/* Destroys a subtree and queues its callbacks, for s2d_run_destroy_calls(). */
void s2d_remove_subtree(s2d_scene *scene, uint32_t top);
void s2d_remove_children(s2d_scene *scene, uint32_t slot);

const s2d_kind *s2d_batch_kind(void);

#endif
