/* The inside of s2d_armature. It stays at its address, and a reload gives it another rig. */
#ifndef S2D_NODES_SKELETON_ARMATURE_H
#define S2D_NODES_SKELETON_ARMATURE_H

#include "assets/source.h"
#include "base/refcount.h"

#include <scene2d/armature.h>

struct s2d_armature {
    s2d_assets *assets;
    s2d_dependent of_store;
    s2d_refcount refs;
    struct s2d_rig *rig;
    s2d_list skeletons;

    /* If it came from a file. The desc's texts are its own, and are NULL where the game gave none. */
    char *path;
    s2d_armature_file_desc desc;
    s2d_filter store_filter; /* when it was loaded */
    s2d_reloadable reader;
};

/* With one reference, and no rig yet. */
s2d_armature *s2d_armature_begin(s2d_assets *assets, const char *call);
/* NULL is ignored. */
void s2d_armature_drop(s2d_armature *armature);

/* Each writes a new path, or NULL if there is no such file, and is false only if memory fails. */
/* The atlas beside a skeleton's file. */
bool s2d_find_armature_atlas(const s2d_assets *assets, const char *path, char **atlas);
/* The one with the next number. It frees the path that it replaces. */
bool s2d_find_next_atlas(const s2d_assets *assets, char **atlas);

#endif
