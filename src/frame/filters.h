/* The steps of each filter. A blur halves its picture until the radius is a few texels, so its cost has a bound. */
#ifndef S2D_FRAME_FILTERS_H
#define S2D_FRAME_FILTERS_H

#include "frame/pictures.h"

/* Where a chain's picture lies. All is in pixels from the picture's bottom-left. */
typedef struct s2d_filtering {
    const s2d_filter_chain *chain;
    uint32_t slot;             /* of its node, if it has one */
    s2d_wide_affine to_pixels; /* from the filters' units. Only its axes count */
    s2d_wide_point origin;     /* that blocks are counted from */
    s2d_pixel_box view;        /* the camera's */
    s2d_color background;      /* premultiplied. It goes under the picture after s2d_shape_filters_end() */
} s2d_filtering;

/* One past the last filter that goes by the picture's shape, which a background would hide. */
size_t s2d_shape_filters_end(const s2d_filter_chain *chain);
/* For a chain with an active filter. It gives `source` back, and leaves the planner in another pass. */
bool s2d_apply_filters(s2d_planner *planner, const s2d_filtering *filtering, s2d_picture source,
                       const s2d_picture *result);

#endif
