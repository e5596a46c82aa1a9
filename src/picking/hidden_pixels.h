/* The pixels at which a pick has found that clips hide a node. Its quads and their repeats may try each many times. */
#ifndef S2D_PICKING_HIDDEN_PIXELS_H
#define S2D_PICKING_HIDDEN_PIXELS_H

#include "picking/overlap.h"

/* A target may be far larger than any screen, as one that was never set is under a huge design size. */
enum { S2D_MOST_PICKED_PIXELS = 8192 * 4320 };

/* The pixel centres in an area. */
typedef struct s2d_pixel_grid {
    s2d_wide_point first;
    double columns, rows;
} s2d_pixel_grid;

s2d_pixel_grid s2d_pixels_of(s2d_wide_box area);

/* Starts as all zero but for its grid. */
typedef struct s2d_hidden_pixels {
    s2d_pixel_grid grid;
    size_t found;
    uint64_t *bits; /* NULL until they may pay. The owner frees them */
} s2d_hidden_pixels;

/* It never fails, and may forget: it keeps only pixel centres, and none of the first few thousand. */
void s2d_note_hidden(const s2d_allocator *allocator, s2d_hidden_pixels *hidden, s2d_wide_point pixel);
bool s2d_is_known_hidden(const s2d_hidden_pixels *hidden, s2d_wide_point pixel);

#endif
