/* A glyph's shape as an 8-bit alpha mask, with colours or distances if it has those. */
#ifndef S2D_TEXT_COVERAGE_H
#define S2D_TEXT_COVERAGE_H

#include "base/geometry.h"

#include <scene2d/hooks.h>

/* All zero is a glyph that draws nothing. */
typedef struct s2d_coverage {
    uint8_t *alpha; /* top row first */
    uint8_t *rgb;   /* three bytes to a texel: premultiplied colours or a distance field. NULL is white */
    int width, height;
    float left, top; /* of the picture from the glyph's origin, in texels, y up */
    float scale;     /* texels to a font unit */
} s2d_coverage;

typedef struct s2d_raster_request {
    float scale; /* texels to a font unit */
    bool as_field;
    float spread; /* in font units. Only a distance field is grown by it */
} s2d_raster_request;

/* An empty mask around `ink`, which is in texels, with a border of one texel for the filter. */
bool s2d_coverage_create(const s2d_allocator *allocator, s2d_box ink, float scale, s2d_coverage *coverage);
bool s2d_coverage_add_rgb(const s2d_allocator *allocator, s2d_coverage *coverage);
void s2d_coverage_free(const s2d_allocator *allocator, s2d_coverage *coverage);
/* Averages its texels down to a lower `scale`. On failure it is as it was. */
bool s2d_coverage_shrink(const s2d_allocator *allocator, s2d_coverage *coverage, float scale);
/* For one with no `rgb`. Grows the shape by `radius` texels all round. On failure it is as it was. */
bool s2d_coverage_dilate(const s2d_allocator *allocator, s2d_coverage *coverage, float radius);

#endif
