/* The spatial index. Nodes at rest are in quadtrees. Movers are left loose, so a swarm never pays for it. */
#ifndef S2D_VISIBILITY_INDEX_H
#define S2D_VISIBILITY_INDEX_H

#include "scene/sync.h"
#include "visibility/space_index.h"

typedef struct s2d_index {
    s2d_watcher watcher;
    s2d_quadtrees trees;
    s2d_space_index spaces;
    s2d_slot_set settled, loose; /* every drawable node is in one */
    s2d_slot_set moved[2];       /* in this stretch of rounds, and in the one before */
    uint64_t round;              /* of views that changed: about one to a frame while a camera moves */
    uint64_t members_revision;   /* the scene's */
    bool hurried;                /* while nodes that have changed space are settling */
} s2d_index;

static inline bool s2d_index_is_on(const s2d_scene *scene) {
    return s2d_is_on(scene, S2D_OPTIMIZE_SPATIAL_INDEX) && s2d_is_on(scene, S2D_OPTIMIZE_CULLING);
}

void s2d_index_open(s2d_scene *scene, s2d_index *index);
void s2d_index_close(s2d_scene *scene, s2d_index *index);

/* Takes in what the scene has published. */
bool s2d_index_follow(s2d_scene *scene, s2d_index *index);
/* For what has to test the loose nodes, as a camera does whose view has changed. Settles some of the nodes that have
 * come to rest. */
void s2d_index_take_turn(s2d_scene *scene, s2d_index *index, uint64_t *last_round);
/* Adds at least the settled nodes of a space that one view sees and the other does not. */
void s2d_index_find_difference(const s2d_index *index, uint32_t space, const s2d_space_view *a, const s2d_space_view *b,
                               s2d_slot_set *found);

#endif
