/* Where a camera draws a node, for the rest of this folder. */
#ifndef S2D_CAMERA_CONVERSIONS_H
#define S2D_CAMERA_CONVERSIONS_H

#include "base/wide_affine.h"

#include <scene2d/types.h>

/* Places the nodes, and catches up with the camera. */
bool s2d_ready_to_convert(s2d_camera *camera);
/* From a node's space to the target's pixels. The camera is ready. */
s2d_wide_affine s2d_slot_to_pixels(s2d_camera *camera, uint32_t slot);

#endif
