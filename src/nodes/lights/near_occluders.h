/* Keeps the edges of the occluders that a camera's lights may reach, which may be out of view. The spatial index finds
 * them, and only those that have changed are traced again. */
#ifndef S2D_NODES_LIGHTS_NEAR_OCCLUDERS_H
#define S2D_NODES_LIGHTS_NEAR_OCCLUDERS_H

#include "camera/camera.h"
#include "visibility/space_view.h"

/* For the rows that the camera's lighting has now. It gives a new version to those whose edges have changed. */
bool s2d_find_near_occluders(s2d_camera *camera);
/* Has those catch up whose actions sleep. Returns whether there were any. */
bool s2d_wake_near_occluders(const s2d_camera *camera);
void s2d_free_near_occluders(s2d_camera *camera);

/* The repeats of a node that a view may show, or as many of them as are worth their while. */
typedef struct s2d_node_copies {
    s2d_copies block;
    int count;
} s2d_node_copies;

s2d_node_copies s2d_copies_of_node(const s2d_scene *scene, const s2d_space_view *view, uint32_t slot);
/* From one of them to the world. */
s2d_wide_affine s2d_copy_to_world(s2d_camera *camera, const s2d_space_view *view, uint32_t slot,
                                  const s2d_node_copies *copies, int copy);

#endif
