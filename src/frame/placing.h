/* Where a camera's spaces fall on its target, and which repeats of them show. */
#ifndef S2D_FRAME_PLACING_H
#define S2D_FRAME_PLACING_H

#include "frame/plan.h"

typedef struct s2d_placed_space {
    const s2d_space_view *view;
    s2d_placing placing;
    s2d_wide_point home_copy; /* the copy that the origin was brought back from */
} s2d_placed_space;

s2d_placed_space s2d_place_space(const s2d_camera *camera, uint32_t space);
/* The copies of a box of the space that may show. It warns, once, of more than can be drawn. */
s2d_draw_copies s2d_copies_of(s2d_camera *camera, const s2d_placed_space *space, s2d_box box);

/* Around a box of a space, in pixels, with `slack` on every side. A repeat can be anywhere. */
s2d_wide_box s2d_box_in_pixels(const s2d_camera *camera, uint32_t space, s2d_box box, double slack);
/* The pixels whose middles are inside both boxes. */
s2d_pixel_box s2d_pixels_within(s2d_pixel_box outer, s2d_wide_box box);

/* Those of the camera's view, on or off its target. */
s2d_pixel_box s2d_pixels_of_view(const s2d_camera *camera);

static inline bool s2d_has_pixels(s2d_pixel_box box) {
    return box.x0 < box.x1 && box.y0 < box.y1;
}

static inline s2d_pixel_box s2d_pixels_grown(s2d_pixel_box box, int by) {
    return s2d_has_pixels(box) ? (s2d_pixel_box){box.x0 - by, box.y0 - by, box.x1 + by, box.y1 + by} : box;
}

static inline s2d_pixel_box s2d_pixels_in_both(s2d_pixel_box a, s2d_pixel_box b) {
    return s2d_pixels_within(a, (s2d_wide_box){b.x0, b.y0, b.x1, b.y1});
}

#endif
