/* Where a camera draws a node. */
#ifndef S2D_CAMERA_CONVERSIONS_H
#define S2D_CAMERA_CONVERSIONS_H

#include "base/wide_affine.h"

#include <scene2d/types.h>

/* Brings a node's transform and the camera's layout up to date. */
bool s2d_ready_to_convert(s2d_camera *camera, uint32_t slot);
/* From a node's space to the target's pixels. The camera is ready. */
s2d_wide_affine s2d_slot_to_pixels(s2d_camera *camera, uint32_t slot);

#endif
