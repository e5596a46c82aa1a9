/* Where one camera draws each space: in the world, but shifted by parallax. */
#ifndef S2D_CAMERA_DRAWN_SPACES_H
#define S2D_CAMERA_DRAWN_SPACES_H

#include "camera/layout.h"
#include "scene/scene.h"

typedef struct s2d_drawn_space {
    s2d_wide_affine to_world;
    s2d_wide_point steps[2]; /* in the world, from one repeat to the next on each axis; zero for none */
    s2d_wide_box clip;       /* in view space, around what its clip rectangles let through */
    s2d_box own_clip;        /* the same in its own space, which is tighter where they are turned */
    int margin;              /* in pixels: what its filters and those around it may carry into the view from outside */
    int own_margin;          /* the share of its own */
    uint32_t layer_depth;    /* how many clipped or grouped spaces it is in, itself included */
    uint32_t layer;          /* the innermost of them */
    uint32_t outer_layer;    /* the innermost but for itself */
    uint64_t revision;
    uint32_t below; /* the way back down, while ancestors are worked out */
} s2d_drawn_space;

/* All zero is empty. */
typedef struct s2d_drawn_spaces {
    S2D_ARRAY(s2d_drawn_space) spaces;
    s2d_layout layout;
    uint64_t spaces_revision;
    uint64_t revision; /* advances when any space may be drawn elsewhere */
} s2d_drawn_spaces;

/* Catches up with the camera and the scene, whose nodes are placed. */
bool s2d_drawn_spaces_refresh(s2d_camera *camera);
/* Worked out when it is first asked for. */
const s2d_drawn_space *s2d_drawn_space_of(s2d_camera *camera, uint32_t space);
/* How many clipped or grouped spaces a node is in, but for its own. */
uint32_t s2d_layers_around(s2d_camera *camera, uint32_t slot);
/* To the world from the space of a node's position: its parent's, shifted by its own parallax. Not for the root. */
s2d_wide_affine s2d_drawn_parent_of(s2d_camera *camera, uint32_t slot);

/* Likewise to pixels, but also for the root, and with no regard for where the origin is. */
s2d_wide_affine s2d_parent_axes_in_pixels(const s2d_camera *camera, uint32_t slot);

#endif
