/* Masks. One is a node with its descendants, but for those that it clips. The scene keeps the set of all nodes that
 * are part of one, to notice when a mask changes. */
#ifndef S2D_SCENE_MASKS_H
#define S2D_SCENE_MASKS_H

#include "scene/effects.h"

/* Inside a mask, a node may have a mask of its own, to this depth. */
enum { S2D_MAX_MASK_DEPTH = 4 };

/* S2D_SIDE_MASK_USERS, which both a mask and those that it clips have: a list of the latter, by their slots. */
typedef struct s2d_mask_users {
    uint32_t first;          /* of a mask */
    uint32_t previous, next; /* of one that it clips */
} s2d_mask_users;

/* Whether some node has this one for its mask. */
static inline bool s2d_is_mask(const s2d_scene *scene, uint32_t slot) {
    const s2d_mask_users *users = s2d_side_get(scene, S2D_SIDE_MASK_USERS, slot);
    return users && users->first;
}

/* In effects.c. Before a subtree is destroyed: ends the clipping by the masks in it. */
void s2d_release_masks(s2d_scene *scene, uint32_t top);

/* After a node has been created, destroyed, moved, hidden, given a mask, or has begun or ceased to be one. */
void s2d_review_masks(s2d_scene *scene, uint32_t slot);

/* The node after `slot` that a mask draws, in tree order. S2D_NO_SLOT at the end. Some may draw nothing themselves. */
uint32_t s2d_walk_mask(const s2d_scene *scene, uint32_t mask, uint32_t slot);
/* Whether that walk comes to a node. */
bool s2d_is_part_of_mask(const s2d_scene *scene, uint32_t mask, uint32_t slot);
/* Whether a clip's mask counts while the `depth` masks in `open` are being drawn: none is part of itself. */
bool s2d_mask_applies(s2d_node mask, const uint32_t *open, uint32_t depth);
/* What to multiply a mask's alpha by, to undo the opacity that the node which it clips has inherited too. */
float s2d_mask_gain(const s2d_scene *scene, uint32_t mask, uint32_t clipped);

#endif
