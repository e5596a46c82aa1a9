/* How a scene file names a node: by a path as s2d_node_find() takes, where "#2" is the third child, whatever its name.
 * Nodes that their parents generate are not counted. */
#ifndef S2D_SCENE_FILE_NODE_PATHS_H
#define S2D_SCENE_FILE_NODE_PATHS_H

#include "base/arena.h"
#include "base/keyed.h"
#include "scene/scene.h"

/* For one subtree while its shape stays, and for reading or for writing. Start with `top` and the arena. */
typedef struct s2d_node_paths {
    s2d_node top;
    s2d_arena *arena;
    s2d_keyed *numbers; /* of all children, from when the first is needed */
    size_t count;
} s2d_node_paths;

s2d_node s2d_follow_node_path(s2d_node_paths *paths, s2d_node from, const char *path);
/* Of `from` or a descendant of it. It is in the arena. */
const char *s2d_make_node_path(s2d_node_paths *paths, s2d_node from, s2d_node node);

/* These walk the nodes that a file can have. Each gives the null node at the end. */
s2d_node s2d_first_saved_child(s2d_node node);
s2d_node s2d_next_saved_sibling(s2d_node node);
/* Parents come first. */
s2d_node s2d_next_saved_node(s2d_node top, s2d_node node, bool descends);

#endif
