/* Breaking a paragraph into lines. Breaks are chosen in reading order, and only then is each line reordered. */
#ifndef S2D_TEXT_LINES_H
#define S2D_TEXT_LINES_H

#include "text/shaping.h"

/* Spare characters needed after a paragraph, where an ellipsis is written while its line is shaped. */
enum { S2D_ELLIPSIS_ROOM = 3 };

typedef struct s2d_line_breaker {
    const s2d_shaping *shaping;
    size_t start, end; /* what is left of the segment between two forced breaks */
    bool measured;     /* its characters have their advances */
    bool knows_breaks; /* for the whole paragraph */
} s2d_line_breaker;

typedef struct s2d_shaped_line {
    double width;
    bool has_ellipsis;
    s2d_character covered[S2D_ELLIPSIS_ROOM]; /* what the ellipsis was written over */
    size_t ellipsis_start;
} s2d_shaped_line;

/* Shapes the next line into the store's scratch glyphs, and moves `start` past it. */
bool s2d_next_wrapped_line(s2d_line_breaker *breaker, s2d_shaped_line *line);
/* The same for the whole rest, truncated with an ellipsis if it is too wide or if `more_follows`. */
bool s2d_next_truncated_line(s2d_line_breaker *breaker, bool more_follows, s2d_shaped_line *line);
/* Restores the characters under the ellipsis. Call it once the line's glyphs have been read. */
void s2d_undo_ellipsis(const s2d_line_breaker *breaker, const s2d_shaped_line *line);

#endif
