/* The data of a shape node. */
#ifndef S2D_NODES_SHAPES_FIGURE_H
#define S2D_NODES_SHAPES_FIGURE_H

#include "base/box_tree.h"
#include "nodes/shapes/gradient.h"
#include "nodes/shapes/polygon.h"

typedef struct s2d_figure {
    const s2d_allocator *allocator;
    s2d_shape_type type;
    S2D_ARRAY(s2d_vec2) points;
    s2d_box_tree edges; /* from each point to the next, and back to the first. Empty for a short path */
    s2d_rings *rings;   /* a copy of the points, and the holes, in one block. NULL if it has no holes */
    s2d_polygon polygon;
    bool closed;
    float corner_radius;

    s2d_color fill, stroke;
    s2d_ramp *fill_ramp, *stroke_ramp; /* or NULL */
    float stroke_width;
    s2d_stroke_style style; /* defaults filled in */
} s2d_figure;

static inline size_t s2d_figure_count_holes(const s2d_figure *figure) {
    return figure->rings ? figure->rings->count - 1 : 0;
}

static inline s2d_hole s2d_figure_hole(const s2d_figure *figure, size_t index) {
    const s2d_rings *rings = figure->rings;
    return (s2d_hole){rings->points + rings->ends[index], rings->ends[index + 1] - rings->ends[index]};
}

const s2d_kind *s2d_shape_kind(void);
/* For points that are checked, of which it has the first `kept` already. On failure the figure is as it was. */
bool s2d_figure_set_points(s2d_figure *figure, const s2d_vec2 *points, size_t count, size_t kept, const char *call);
/* Likewise for a polygon. */
bool s2d_figure_set_holes(s2d_figure *figure, const s2d_hole *holes, size_t count, const char *call);
void s2d_figure_free(s2d_figure *figure);

/* In crop.c: fills what is visible of a polygon whose edges are indexed. False leaves that to the caller. */
bool s2d_fill_cropped(s2d_pen *pen, const s2d_figure *figure);

#endif
