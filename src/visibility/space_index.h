/* Where each space lies in the one around it, so that a camera opens only those near its view. A space has a box around
 * all that it may draw, nested spaces included, and that box is in a quadtree of the space around it. */
#ifndef S2D_VISIBILITY_SPACE_INDEX_H
#define S2D_VISIBILITY_SPACE_INDEX_H

#include "visibility/quadtree.h"
#include "visibility/space_view.h"

typedef struct s2d_indexed_space {
    s2d_node head;           /* that started it when it was last seen */
    s2d_box content;         /* in its own coordinates. It may be larger than is needed */
    s2d_box outer;           /* in those of the space around it */
    s2d_vec2 parallax_reach; /* of the spaces in it: 1 over their least ratio */
} s2d_indexed_space;

/* All zero is empty. */
typedef struct s2d_space_index {
    S2D_ARRAY(s2d_indexed_space) spaces;
    s2d_quadtrees trees;      /* whose slots are spaces */
    S2D_ARRAY(s2d_box) boxes; /* by space: as it is in its tree */
    s2d_slot_set placed, dirty;
    s2d_slot_set hidden;       /* taken out of their trees until they are shown */
    uint64_t listing_revision; /* the scene's */
    uint64_t revision;         /* advances when a box changes */
} s2d_space_index;

/* Takes in the nodes that have moved, and those that have changed space. On failure, give them again. */
bool s2d_space_index_follow(s2d_scene *scene, s2d_space_index *index, const s2d_slot_set *moved,
                            const s2d_slot_set *arrived);
/* Adds at least the spaces directly inside `space` of which the camera may see something. `view` is that space's. */
void s2d_space_index_find(const s2d_camera *camera, const s2d_space_index *index, uint32_t space,
                          const s2d_space_view *view, s2d_slot_set *found);
/* For a space that was found. Returns whether it is hidden and no part of a mask, and is thus not found again. */
bool s2d_space_index_drop_hidden(s2d_scene *scene, s2d_space_index *index, uint32_t space);
/* For a space that was found, but is no longer in use. */
void s2d_space_index_remove(s2d_space_index *index, uint32_t space);
void s2d_space_index_free(const s2d_allocator *allocator, s2d_space_index *index);

#endif
