/* For a kind whose picture stays put in the world while its node moves: the node is invalidated whenever it is
 * drawn somewhere else, be that after the update or during a pause. */
#ifndef S2D_SCENE_WORLD_WATCH_H
#define S2D_SCENE_WORLD_WATCH_H

#include "base/wide_affine.h"
#include "scene/scene.h"

/* It lies in the node's data. s2d_list_remove() ends it, at the latest in the kind's `destroy`. */
typedef struct s2d_world_watch {
    s2d_link link;
    s2d_node node;
    s2d_wide_affine seen;
    bool teleported; /* until its owner clears this */
} s2d_world_watch;

/* Does nothing if it is watching already. */
void s2d_watch_world(s2d_world_watch *watch, s2d_node node);
void s2d_tell_watches_of_teleport(s2d_scene *scene, uint32_t top);
/* Before bounds are read. */
void s2d_check_world_watches(s2d_scene *scene);

#endif
