/* The free part of a page, as all the largest rectangles that fit in it. They overlap, so a gap can be filled later. */
#ifndef S2D_ASSETS_PACK_FREE_SPACE_H
#define S2D_ASSETS_PACK_FREE_SPACE_H

#include "base/memory.h"

typedef struct s2d_area {
    int x, y, width, height;
} s2d_area;

/* Start with the allocator, and the least width and height that will ever be asked for. */
typedef struct s2d_free_space {
    const s2d_allocator *allocator;
    int least_width, least_height;
    S2D_ARRAY(s2d_area) areas, pieces;
} s2d_free_space;

/* Makes it one empty page. */
bool s2d_free_space_reset(s2d_free_space *space, int width, int height);
/* Sets x and y to the highest place where the size fits, and the leftmost of those. False if there is none. */
bool s2d_free_space_find(const s2d_free_space *space, s2d_area *wanted);
/* False if memory ran out. */
bool s2d_free_space_take(s2d_free_space *space, s2d_area taken);
void s2d_free_space_free(s2d_free_space *space);

#endif
