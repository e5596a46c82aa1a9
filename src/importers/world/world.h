/* The inside of a world's node. */
#ifndef S2D_IMPORTERS_WORLD_WORLD_H
#define S2D_IMPORTERS_WORLD_WORLD_H

#include "base/box_tree.h"
#include "importers/map/map.h"

#include <scene2d/world.h>

/* It keeps its address when the world is reloaded. */
typedef struct s2d_level {
    s2d_world_level record;
    s2d_link in_use; /* while it is loaded, or has failed to load */
    s2d_vec2 corner; /* where its map's origin belongs */
    s2d_vec2 placed; /* where that was last put */
    bool pinned, dropping;
    uint64_t version; /* the last of the file that had it */
} s2d_level;

/* All zero in a clone. */
typedef struct s2d_world {
    s2d_node node;
    s2d_map_origin origin; /* its arena has the records too */
    const char *name;
    s2d_world_fn on_load, on_drop;
    void *user;

    s2d_reloadable files;
    s2d_source *project; /* kept, so that an LDtk project is parsed once for all its levels */
    bool is_ldtk;
    uint64_t version;
    s2d_world_info info;
    s2d_level **levels;
    size_t level_count;
    s2d_name_index names;
    s2d_box_tree boxes;
    s2d_list in_use;
} s2d_world;

extern const s2d_kind s2d_world_kind;

/* ---- world.c ---- */

s2d_world *s2d_world_of(s2d_node node, const char *call);

/* ---- levels.c ---- */

/* Gives a level a new map, named and placed. */
s2d_node s2d_load_level_map(s2d_node parent, s2d_level *level, const s2d_map_desc *desc);
/* Puts a level's map where the level is, by as much as that has moved. */
void s2d_level_place(s2d_level *level);
/* It may run the game's code, so its caller has entered the scene. The world may be gone afterwards. */
void s2d_level_drop(s2d_world *world, s2d_level *level);

#endif
