/* What nine-slices and tiled sprites share: a held frame, and parts of it laid out in columns and rows. */
#ifndef S2D_NODES_PANELS_PANEL_H
#define S2D_NODES_PANELS_PANEL_H

#include <scene2d/kind.h>

/* A slice along one axis: a range of the picture, stretched or repeated over a range of the node. */
typedef struct s2d_slice_span {
    double from, to;               /* in the node's space */
    double source_from, source_to; /* in pixels of the untrimmed picture, from its left or bottom */
    double period;                 /* the length of one copy, or 0 to stretch */
    double origin;                 /* where some copy starts */
} s2d_slice_span;

/* Adds the quads of one slice. If there are many, only those in view. */
bool s2d_emit_slice(s2d_geometry *geometry, const s2d_frame *frame, s2d_slice_span across, s2d_slice_span up,
                    s2d_color color);
/* Adds a frame by its own borders, stretched from (0, 0) to `size`. */
void s2d_emit_nine_slice(s2d_geometry *geometry, s2d_frame *frame, s2d_vec2 size, s2d_color color);

/* These are for a kind whose data starts with its frame. */
s2d_node s2d_spawn_panel(s2d_node parent, const s2d_kind *kind, const void *data, s2d_vec2 size, const char *prefix,
                         const char *call);
bool s2d_panel_set_frame(s2d_node node, const s2d_kind *kind, s2d_frame *frame, const char *call);
bool s2d_panel_clone(s2d_node copy, void *data);
void s2d_panel_destroy(void *data);

/* Whether it has borders of its own. */
bool s2d_nine_slice_has_borders(const void *data);

#endif
