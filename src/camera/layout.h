/* How a camera fits into the target, and what it looks at. */
#ifndef S2D_CAMERA_LAYOUT_H
#define S2D_CAMERA_LAYOUT_H

#include "base/geometry.h"
#include "base/wide_affine.h"

#include <scene2d/camera.h>

typedef struct s2d_layout {
    s2d_wide_point design;
    s2d_wide_point position;
    s2d_wide_affine world_to_view;
    s2d_wide_affine view_to_pixels; /* from the target's bottom-left. It only scales and moves */
    s2d_wide_box shown;             /* in view space */
    s2d_wide_point target;          /* in pixels */
    double pixel_ratio;
} s2d_layout;

s2d_layout s2d_camera_layout(const s2d_camera *camera);
bool s2d_layout_equal(const s2d_layout *a, const s2d_layout *b);

#endif
