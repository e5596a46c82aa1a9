/* Copying a subtree. */
#ifndef S2D_SCENE_CLONE_H
#define S2D_SCENE_CLONE_H

#include "scene/scene.h"

typedef struct s2d_clone_pair {
    s2d_node original, copy;
} s2d_clone_pair;

/* The nodes of the subtree that refer to another, or are referred to. */
typedef struct s2d_clones {
    s2d_clone_pair *items;
    size_t count, capacity;
} s2d_clones;

/* Before they are searched. */
void s2d_sort_clones(const s2d_clones *clones);
/* Or NULL. */
s2d_clone_pair *s2d_find_clone(const s2d_clones *clones, s2d_node original);
/* Its copy, or the node itself if it is outside the subtree. */
s2d_node s2d_clone_of(const s2d_clones *clones, s2d_node original);

#endif
