/* Which theme applies to a control, and drawing its parts by that. */
#ifndef S2D_UI_CONTROLS_THEME_H
#define S2D_UI_CONTROLS_THEME_H

#include "nodes/shapes/pen.h"
#include "ui/ui.h"

#include <scene2d/controls.h>

/* That of a node or its nearest ancestor that has one, or NULL. */
const s2d_theme *s2d_theme_over(const s2d_scene *scene, uint32_t slot);
bool s2d_clone_theme(s2d_node original, s2d_node copy, const char *call);
/* The one that applies, with its defaults filled in, and dimmed if the node is disabled. */
s2d_theme s2d_resolve_theme(s2d_node node);
/* A length in text sizes, in whole units unless the text is tiny. */
float s2d_ems(const s2d_theme *theme, float count);

typedef struct s2d_painter {
    s2d_pen pen;
    s2d_theme theme;
    s2d_vec2 size;
    bool mirrored; /* boxes are given as for left to right */
} s2d_painter;

/* False if the node is flat, and so draws nothing. */
bool s2d_start_painting(s2d_painter *painter, s2d_node node, s2d_geometry *geometry, bool mirrored);
void s2d_paint_box(s2d_painter *painter, s2d_rect box, float radius, s2d_color color);
/* With the theme's frame, or else as a box with the theme's corners. */
void s2d_paint_part(s2d_painter *painter, s2d_theme_part part, s2d_rect box);
/* The same with round ends, unless the theme is square. */
void s2d_paint_round_part(s2d_painter *painter, s2d_theme_part part, s2d_rect box);
/* Around the whole node: a faint line for a part with no frame, or the focus. */
void s2d_paint_edge(s2d_painter *painter, s2d_theme_part part);

#endif
