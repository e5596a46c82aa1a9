/* What a camera sees of one space, in that space's own coordinates. */
#ifndef S2D_VISIBILITY_SPACE_VIEW_H
#define S2D_VISIBILITY_SPACE_VIEW_H

#include "camera/drawn_spaces.h"

typedef enum s2d_view_shape {
    S2D_VIEW_NOTHING, /* the space is unused, or flattened */
    S2D_VIEW_UPRIGHT, /* `box` is exact */
    S2D_VIEW_TURNED,
    S2D_VIEW_REPEATED
} s2d_view_shape;

typedef struct s2d_space_view {
    s2d_view_shape shape;
    s2d_box box;          /* around what is seen */
    s2d_box outer;        /* the same with the scene's pixel margin */
    s2d_box near;         /* a little more, whose nodes have been announced. See visible_set.c */
    s2d_wide_box shown;   /* the view, in view space */
    s2d_wide_box seen;    /* around the part of that which clip rectangles let through */
    s2d_wide_point pixel; /* the size of one, in view space */
    float pixel_margin;   /* the scene's */
    s2d_wide_affine to_view;

    /* Repeats lie on a lattice. In its coordinates, they are 1 apart. */
    s2d_wide_point steps[2]; /* zero on an axis that does not repeat */
    s2d_wide_affine to_lattice;
    s2d_wide_box in_lattice; /* around the view */
} s2d_space_view;

/* A block of repeats. The numbers are whole, and may be far beyond an integer's range. */
typedef struct s2d_copies {
    double first[2], count[2];
} s2d_copies;

s2d_space_view s2d_view_space(const s2d_layout *layout, const s2d_drawn_space *drawn, float pixel_margin);
/* A view that sees so many pixels farther on each side. */
s2d_space_view s2d_view_grown(const s2d_space_view *view, float pixels);
bool s2d_space_view_equal(const s2d_space_view *a, const s2d_space_view *b);
bool s2d_view_sees(const s2d_space_view *view, const s2d_corners *quad);

static inline bool s2d_view_repeats_on(const s2d_space_view *view, int axis) {
    return view->steps[axis].x != 0 || view->steps[axis].y != 0;
}

/* For a repeated view: the copies of `box` that may show. */
s2d_copies s2d_view_copies(const s2d_space_view *view, s2d_box box);
/* How far a copy is from the original. */
s2d_wide_point s2d_copy_offset(const s2d_space_view *view, double column, double row);
/* Around the part of the original that a copy shows. */
s2d_box s2d_view_box_for_copy(const s2d_space_view *view, double column, double row);
/* Whether anything inside `box` could overlap a copy of anything else inside it. */
bool s2d_copies_overlap(const s2d_space_view *view, s2d_box box);

#endif
