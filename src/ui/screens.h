/* Where a camera's pixels end up in the window. Those of a render target get there through a screen: a sprite that
 * shows the texture. */
#ifndef S2D_UI_SCREENS_H
#define S2D_UI_SCREENS_H

#include "base/wide_affine.h"
#include "scene/scene.h"

/* All zero is empty. */
typedef struct s2d_screens {
    S2D_ARRAY(s2d_node) sprites; /* some may be gone, or show something else by now */
    uint64_t revision;           /* the scene's, when they were listed */
} s2d_screens;

/* The camera that draws a node, or that comes nearest to it, but none that draws into `excluded`. NULL if no camera's
 * mask takes the node. */
s2d_camera *s2d_camera_of(s2d_node node, const s2d_texture *excluded);
s2d_camera *s2d_camera_for_mask(const s2d_scene *scene, uint32_t mask, const s2d_texture *excluded);

bool s2d_list_screens(s2d_scene *scene, s2d_screens *screens);
/* From a ready camera's pixels to fractions of the window. A texture that has no screen counts as covering the window.
 * Screens in the subtree of `moving` are passed over. */
bool s2d_pixels_to_window(const s2d_screens *screens, const s2d_camera *camera, s2d_node moving,
                          s2d_wide_affine *result);

#endif
