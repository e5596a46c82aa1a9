/* The node kind that draws the overlay's lines, in pixels of the target. */
#ifndef S2D_DEBUG_OUTLINES_H
#define S2D_DEBUG_OUTLINES_H

#include <scene2d/kind.h>

typedef struct s2d_outlines {
    s2d_scene *subject; /* its cameras are prepared */
    uint32_t flags;     /* s2d_overlay */
} s2d_outlines;

const s2d_kind *s2d_outlines_kind(void);

#endif
