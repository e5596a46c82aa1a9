/* What a list view has of a scroll view. */
#ifndef S2D_UI_CONTROLS_SCROLL_VIEW_H
#define S2D_UI_CONTROLS_SCROLL_VIEW_H

#include "ui/controls/control.h"

/* Offsets are doubles, since a float cannot tell the pixels of a long list apart. */
typedef struct s2d_scroller {
    s2d_control control;
    s2d_axis axis;
    double extent;         /* of the content */
    double offset, target; /* it glides from one to the other */
    bool coasts;           /* slowly, after a fling */

    bool held, by_thumb;
    double grabbed_at;     /* the offset as the thumb was taken */
    float pointer;         /* where it last was along the axis */
    double sampled, speed; /* the offset at the last update, and how fast that changes */

    s2d_list_view_desc list; /* with no `fill_row` in a plain scroll view */
    bool rows_are_stale;
} s2d_scroller;

/* For the type of either. */
#define S2D_SCROLLER_TYPE(name)                                                                                        \
    {S2D_CONTROL_KIND(name, s2d_scroller), .emit = s2d_emit_scroller},                                                 \
        .arranged = s2d_scroller_arranged, .handle = s2d_handle_scroller, .intercepts = s2d_scroller_intercepts,       \
        .reveal = s2d_scroller_reveal

void s2d_emit_scroller(s2d_node node, void *data, s2d_geometry *geometry);
void s2d_adjust_scroller(s2d_node node, s2d_rules *rules);
bool s2d_scroller_arranged(s2d_node node);
bool s2d_handle_scroller(s2d_node node, const s2d_event *event);
bool s2d_advance_scroller(s2d_node node, float seconds);
bool s2d_scroller_intercepts(s2d_node node);
s2d_box s2d_scroller_reveal(s2d_node node, s2d_box box);

/* list_view.c */
bool s2d_is_row(s2d_node node);
/* From one row to the next. */
double s2d_row_pitch(s2d_node list);
/* How far a child is from the content's start, beyond where layout put it. */
double s2d_row_offset(const s2d_scene *scene, uint32_t child, double pitch);

#endif
