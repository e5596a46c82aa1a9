/* State that few nodes have. Each feature keeps its own in a side table, and a node pays only for those that it uses.
 * A pointer to a value lasts until another node is added to that table, or destroyed. */
#ifndef S2D_SCENE_SIDE_TABLES_H
#define S2D_SCENE_SIDE_TABLES_H

#include "scene/scene.h"

typedef struct s2d_side_type {
    s2d_side table;
    size_t size;
    /* Optional. Gives up what a value holds, when its node is destroyed. It runs none of the game's code. */
    void (*drop)(s2d_scene *scene, uint32_t slot, void *value);
} s2d_side_type;

/* S2D_SIDE_PIN. Each is a place in the scene's pins plus 1, or 0. */
typedef struct s2d_pin_links {
    uint32_t own, first_on_it;
} s2d_pin_links;

/* The node's value, or NULL. */
static inline void *s2d_side_get(const s2d_scene *scene, s2d_side table, uint32_t slot) {
    return s2d_table_get(&scene->side_tables[table], slot);
}

/* The node's value, zeroed if it is new. NULL on failure. */
void *s2d_side_edit(s2d_scene *scene, const s2d_side_type *type, uint32_t slot, const char *call);
/* The same for what only saves time, so that a shortage of memory leaves no error. */
void *s2d_side_edit_quietly(s2d_scene *scene, const s2d_side_type *type, uint32_t slot);
/* Gives up the node's value, if it has one. */
void s2d_side_remove(s2d_scene *scene, s2d_side table, uint32_t slot);
/* Takes a node out of every side table, those of properties too. */
void s2d_drop_side_data(s2d_scene *scene, uint32_t slot);
void s2d_free_side_tables(s2d_scene *scene);

#endif
