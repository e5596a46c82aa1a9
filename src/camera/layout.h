/* How a camera fits into the target, and what it looks at. */
#ifndef S2D_CAMERA_LAYOUT_H
#define S2D_CAMERA_LAYOUT_H

#include "base/geometry.h"
#include "base/wide_affine.h"

#include <scene2d/camera.h>

typedef struct s2d_layout {
    s2d_wide_point design;
    s2d_wide_point home;     /* where a camera that was never placed is */
    s2d_wide_point aim;      /* its position after interpolation and limits */
    s2d_wide_point position; /* and after shake and snapping: the world point at the view's centre */
    s2d_wide_affine world_to_view;
    s2d_wide_affine view_to_pixels; /* from the target's bottom-left. It only scales and moves */
    s2d_wide_box shown;             /* in view space */
    s2d_wide_point target;          /* in pixels */
    double pixel_ratio;
    bool pixel_art;
} s2d_layout;

s2d_layout s2d_camera_layout(const s2d_camera *camera);
/* The nearest position at which the view is inside the camera's limits. */
s2d_wide_point s2d_camera_limit(const s2d_camera *camera, s2d_wide_point position);

typedef enum s2d_sampling {
    S2D_SAMPLE_AS_SET,  /* by each texture's filter */
    S2D_SAMPLE_NEAREST, /* for pixel art at a whole number of pixels to a unit */
    S2D_SAMPLE_SHARP,   /* and at any other */
    S2D_SAMPLINGS
} s2d_sampling;

s2d_sampling s2d_layout_sampling(const s2d_layout *layout);

/* A half goes up, and a little early, so that it does not hang on how a float was rounded. */
static inline double s2d_nearest_pixel(double pixels) {
    return floor(pixels + 0.501);
}

bool s2d_layout_equal(const s2d_layout *a, const s2d_layout *b);

/* For a box in view space. */
static inline s2d_wide_box s2d_grown_by_pixels(const s2d_layout *layout, s2d_wide_box box, int pixels) {
    return pixels ? s2d_wide_box_grown(box, pixels / layout->view_to_pixels.a, pixels / layout->view_to_pixels.d) : box;
}

#endif
