/* What ties nodes to the scene file that they came from. It is kept in a side table, at their top node. */
#ifndef S2D_SCENE_FILE_INSTANCE_H
#define S2D_SCENE_FILE_INSTANCE_H

#include "scene/side_tables.h"
#include "scene_file/prefab.h"

typedef struct s2d_instance {
    s2d_destroy_call destroy_call;
    struct s2d_instance *next;   /* of the same node, where a file's top is itself an instance */
    s2d_prefab_version *version; /* held */
    struct s2d_instance *outer;  /* that it is a part of, or NULL */
    s2d_link link;               /* in that one's `inner`, or else in its prefab's instances */
    s2d_list inner;

    uint64_t *cameras; /* the serials of a loaded scene's, or NULL */
    s2d_node parts[];  /* for each of the model's. Any may be stale or null */
} s2d_instance;

/* The outermost, or NULL. */
static inline s2d_instance *s2d_instance_of(s2d_node node) {
    s2d_instance *const *first = s2d_side_get(node.scene, S2D_SIDE_INSTANCE, node.index);
    return first ? *first : NULL;
}

/* With room for the model's parts and, if there are any, for the `cameras`. To give it up, free it. */
s2d_instance *s2d_allocate_instance(s2d_prefab_version *version, bool has_cameras);
void s2d_set_instance_cameras(s2d_instance *instance, const s2d_camera_array *cameras);
/* Takes an instance whose parts are filled in, and adds those inside it. They replace any that their nodes had. */
bool s2d_attach_instance(s2d_instance *instance);
/* The same, in place of its top's, even if that is inside another. */
bool s2d_replace_instance(s2d_instance *instance);
/* Leaves its nodes as plain ones. All three may queue the scene's destroy calls. */
void s2d_detach_instance(s2d_instance *instance);

#endif
