/* Version 1 of the COLR table, whose glyphs are graphs of paints. HarfBuzz reads those only from its version 7 on. Any
 * bytes are safe. A variable paint has its default values. */
#ifndef S2D_FORMATS_SFNT_COLR_H
#define S2D_FORMATS_SFNT_COLR_H

#include "base/geometry.h"

enum { S2D_COLR_DEPTH = 64 };

/* All zero has no glyphs. */
typedef struct s2d_colr {
    const uint8_t *bytes;
    size_t size;
} s2d_colr;

/* In the table's order. Its last four, which mix hue, saturation and luminosity, are not named. */
typedef enum s2d_colr_mode {
    S2D_COLR_CLEAR,
    S2D_COLR_SOURCE,
    S2D_COLR_BACKDROP,
    S2D_COLR_OVER,
    S2D_COLR_UNDER,
    S2D_COLR_SOURCE_IN,
    S2D_COLR_BACKDROP_IN,
    S2D_COLR_SOURCE_OUT,
    S2D_COLR_BACKDROP_OUT,
    S2D_COLR_SOURCE_ATOP,
    S2D_COLR_BACKDROP_ATOP,
    S2D_COLR_XOR,
    S2D_COLR_PLUS,
    S2D_COLR_SCREEN,
    S2D_COLR_OVERLAY,
    S2D_COLR_DARKEN,
    S2D_COLR_LIGHTEN,
    S2D_COLR_DODGE,
    S2D_COLR_BURN,
    S2D_COLR_HARD_LIGHT,
    S2D_COLR_SOFT_LIGHT,
    S2D_COLR_DIFFERENCE,
    S2D_COLR_EXCLUSION,
    S2D_COLR_MULTIPLY
} s2d_colr_mode;

typedef enum s2d_colr_shape { S2D_COLR_SOLID, S2D_COLR_LINEAR, S2D_COLR_RADIAL, S2D_COLR_SWEEP } s2d_colr_shape;
typedef enum s2d_colr_extend { S2D_COLR_PAD, S2D_COLR_REPEAT, S2D_COLR_REFLECT } s2d_colr_extend;

typedef struct s2d_colr_brush {
    s2d_colr_shape shape;
    s2d_colr_extend extend;
    /* Linear: its start, its end and a point level with its start. Radial: two centres. Sweep: one. */
    s2d_vec2 points[3];
    float first, last;                   /* radii, or degrees */
    size_t stops, stop_size, stop_count; /* where they are in the table. A solid brush has one */
} s2d_colr_brush;

typedef struct s2d_colr_stop {
    float offset, alpha;
    uint32_t color; /* in the palette */
} s2d_colr_stop;

typedef enum s2d_colr_verb {
    S2D_COLR_FILL,
    S2D_COLR_PUSH_CLIP,
    S2D_COLR_POP_CLIP,
    S2D_COLR_PUSH_GROUP,
    S2D_COLR_POP_GROUP
} s2d_colr_verb;

typedef struct s2d_colr_step {
    s2d_colr_verb verb;
    s2d_affine transform; /* of the brush or the clip, to font units */
    s2d_colr_brush brush;
    uint32_t glyph;     /* whose outline clips */
    s2d_colr_mode mode; /* of a group that ends */
} s2d_colr_step;

typedef struct s2d_colr_paint {
    size_t at;
    s2d_affine transform;
    uint32_t visits;
} s2d_colr_paint;

typedef struct s2d_colr_walk {
    const s2d_colr *colr;
    s2d_colr_paint path[S2D_COLR_DEPTH];
    size_t depth, visits;
    bool damaged; /* it points outside the table, runs in a circle or is too large */
} s2d_colr_walk;

bool s2d_colr_has_glyphs(const s2d_colr *colr);
bool s2d_colr_has_glyph(const s2d_colr *colr, uint32_t glyph);
/* S2D_EMPTY_BOX if it has none. */
s2d_box s2d_colr_clip_box(const s2d_colr *colr, uint32_t glyph);

void s2d_colr_begin(const s2d_colr *colr, uint32_t glyph, s2d_colr_walk *walk);
/* False at the end, or where it is damaged. */
bool s2d_colr_next(s2d_colr_walk *walk, s2d_colr_step *step);
s2d_colr_stop s2d_colr_get_stop(const s2d_colr *colr, const s2d_colr_brush *brush, size_t index);

#endif
