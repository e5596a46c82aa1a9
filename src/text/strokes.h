/* The pen that draws the built-in font. builtin_glyphs.h describes its paths. */
#ifndef S2D_TEXT_STROKES_H
#define S2D_TEXT_STROKES_H

#include "text/coverage.h"

/* A straight piece of a path, with round ends. */
typedef struct s2d_stroke {
    s2d_vec2 from, to;
    float radius;
} s2d_stroke;

typedef void (*s2d_stroke_fn)(void *user, s2d_stroke stroke);

void s2d_trace_path(const char *path, s2d_vec2 origin, s2d_stroke_fn visit, void *user);
s2d_box s2d_stroke_box(s2d_stroke stroke);
/* The stroke is in texels from the glyph's origin. */
void s2d_paint_stroke(const s2d_coverage *coverage, s2d_stroke stroke);

#endif
