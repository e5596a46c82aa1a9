/* Counts a node's children, and finds one by name. A node gets an index only once that has been asked of it and it has
 * many. The index only saves time, so a shortage of memory for it is no failure. */
#ifndef S2D_SCENE_CHILD_INDEX_H
#define S2D_SCENE_CHILD_INDEX_H

#include "base/nearest_name.h"
#include "scene/side_tables.h"

typedef struct s2d_child_index {
    uint32_t count;
    uint32_t root; /* of a treap of the named children, by name and then by arrival */
    bool has_names;
    uint32_t *hints;     /* by the hash of a name: the first child that has it, another or none */
    uint32_t hint_count; /* 0 or a power of two */
    size_t visited;      /* by searches, until it has them */
} s2d_child_index;

/* One name of a path, which has escapes. Without an `end`, it is a plain name. */
typedef struct s2d_path_part {
    const char *start, *end;
} s2d_path_part;

static inline bool s2d_is_escape(const char *text) {
    return text[0] == '\\' && (text[1] == '/' || text[1] == '\\');
}

/* Or NULL. */
static inline const char *s2d_name_of(const s2d_scene *scene, uint32_t slot) {
    char *const *name = s2d_side_get(scene, S2D_SIDE_NAME, slot);
    return name ? *name : NULL;
}

/* Or NULL. */
static inline s2d_child_index *s2d_child_index_of(const s2d_scene *scene, uint32_t parent) {
    return s2d_side_get(scene, S2D_SIDE_CHILD_INDEX, parent);
}

/* After a child has got its name or its place among its siblings, and before it loses either. `index` may be NULL. */
void s2d_index_name(s2d_scene *scene, s2d_child_index *index, uint32_t slot);
void s2d_unindex_name(s2d_scene *scene, s2d_child_index *index, uint32_t slot);

size_t s2d_count_children(s2d_scene *scene, uint32_t parent);
/* The first of that name, or S2D_NO_SLOT. */
uint32_t s2d_find_child(s2d_scene *scene, uint32_t parent, s2d_path_part name);
/* Offers the children's names. Of many, it offers those that are next to the wanted one in the alphabet. */
void s2d_offer_children(const s2d_scene *scene, uint32_t parent, s2d_nearest_name *nearest);

#endif
