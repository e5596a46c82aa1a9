/* The parts of masks that a camera needs: all of a small mask, and what the index finds near the view of a large one.
 */
#ifndef S2D_VISIBILITY_MASK_PARTS_H
#define S2D_VISIBILITY_MASK_PARTS_H

#include "visibility/visible_set.h"

/* These two add to the visible set's `mask_parts`, and to the spaces that it has to open. */
void s2d_need_mask(s2d_camera *camera, s2d_node mask);
/* Once no more masks are needed. */
void s2d_find_loose_mask_parts(s2d_camera *camera);

/* Whether walking a mask costs little more than going through the camera's `parts` of all masks. */
bool s2d_is_worth_walking(const s2d_scene *scene, uint32_t mask, size_t parts);
/* The needed parts of one mask, with those of each clip or group together. NULL if memory runs out. */
const s2d_slot_array *s2d_list_mask_parts(const s2d_camera *camera, uint32_t mask, size_t parts);

#endif
