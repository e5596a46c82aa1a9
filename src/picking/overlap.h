/* Where the quads of a space, and their repeats, fall in an area of a camera's target. Pixels are counted from the
 * target's bottom-left. */
#ifndef S2D_PICKING_OVERLAP_H
#define S2D_PICKING_OVERLAP_H

#include "batch/prepare.h"

/* One space, seen through an area of the target. */
typedef struct s2d_pick_area {
    const s2d_space_view *view;
    s2d_wide_affine to_pixels, from_pixels;
    s2d_wide_box area, area_in_space;
} s2d_pick_area;

/* False if the space is flattened. The camera has been culled. */
bool s2d_map_area(const s2d_camera *camera, uint32_t space, s2d_wide_box area, s2d_pick_area *mapped);

/* The copies of a box that may reach into the area, from the last drawn to the first. */
typedef struct s2d_copy_walk {
    const s2d_pick_area *mapped;
    s2d_copies copies;
    uint32_t left;
    s2d_wide_point offset; /* of the present one, in the space */
} s2d_copy_walk;

s2d_copy_walk s2d_walk_copies(const s2d_pick_area *mapped, s2d_box box);
bool s2d_next_copy(s2d_copy_walk *walk);

/* The point of the original that the present copy draws at a pixel position. */
s2d_wide_point s2d_point_in_copy(const s2d_copy_walk *walk, s2d_wide_point pixel);

/* A quad is drawn as two triangles: corners 0 to 2, and 1 to 3. */
enum { S2D_HALVES = 2 };

/* Whether a point is in one half. If so, writes how much each corner counts there. */
bool s2d_half_holds(const s2d_corners *quad, int half, s2d_wide_point point, double weights[4]);

typedef struct s2d_overlap {
    s2d_wide_point inside;
    s2d_wide_box around;
} s2d_overlap;

/* Whether the present copy of one half reaches into the area. If so, writes where, in pixels. */
bool s2d_half_overlaps(const s2d_copy_walk *walk, const s2d_corners *quad, int half, s2d_overlap *overlap);

/* The part of its target that a camera draws on. */
s2d_wide_box s2d_layout_pixels(const s2d_layout *layout);

#endif
