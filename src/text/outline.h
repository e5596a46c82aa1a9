/* A glyph's contours, from whichever library read them, and filling them. */
#ifndef S2D_TEXT_OUTLINE_H
#define S2D_TEXT_OUTLINE_H

#include "base/memory.h"
#include "text/coverage.h"

typedef enum s2d_outline_verb {
    S2D_OUTLINE_MOVE,
    S2D_OUTLINE_LINE,
    S2D_OUTLINE_QUADRATIC,
    S2D_OUTLINE_CUBIC
} s2d_outline_verb;

typedef struct s2d_outline_step {
    s2d_outline_verb verb;
    s2d_vec2 to, controls[2]; /* in font units */
} s2d_outline_step;

typedef struct s2d_outline {
    const s2d_allocator *allocator;
    S2D_ARRAY(s2d_outline_step) steps;
    bool out_of_memory;
} s2d_outline;

/* A failure shows when the outline is filled. */
void s2d_outline_add(s2d_outline *outline, s2d_outline_step step);
/* Fills it as asked, or at fewer texels to a unit if it is huge, and frees it. */
bool s2d_outline_fill(s2d_outline *outline, s2d_raster_request request, s2d_coverage *coverage);
/* In outline_field.c. Replaces the filled outline with its distance field, grown by `spread` texels. */
bool s2d_outline_make_field(const s2d_outline *outline, float spread, s2d_coverage *coverage);

#endif
