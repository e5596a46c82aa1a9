/* Breaking a paragraph into lines. Breaks are chosen in reading order, and only then is each line reordered. */
#ifndef S2D_TEXT_LINES_H
#define S2D_TEXT_LINES_H

#include "text/shaping.h"

/* A paragraph's characters need this many more after them, where an ellipsis can be written for a while. */
enum { S2D_ELLIPSIS_ROOM = 3 };

typedef struct s2d_line_breaker {
    const s2d_shaping *shaping;
    size_t start, end; /* what is left of a stretch with no forced break in it */
    bool measured;     /* its characters have their advances */
    bool knows_breaks; /* for the whole paragraph */
} s2d_line_breaker;

typedef struct s2d_taken_line {
    double width;
    bool has_ellipsis;
    s2d_character covered[S2D_ELLIPSIS_ROOM]; /* what the ellipsis was written over */
    size_t ellipsis_start;
} s2d_taken_line;

/* Leaves the next line in the store's scratch glyphs, and moves `start` past it. */
bool s2d_take_wrapped_line(s2d_line_breaker *breaker, s2d_taken_line *line);
/* The same for all that is left, cut with an ellipsis if it is too wide or if `more_follows`. */
bool s2d_take_cut_line(s2d_line_breaker *breaker, bool more_follows, s2d_taken_line *line);
/* Call it when the line's glyphs have been read. */
void s2d_finish_line(const s2d_line_breaker *breaker, const s2d_taken_line *line);

#endif
