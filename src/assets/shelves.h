/* A shelf packer: rectangles go in rows of similar height. Unlike stb_rect_pack, it can free them again. */
#ifndef S2D_ASSETS_SHELVES_H
#define S2D_ASSETS_SHELVES_H

#include "base/memory.h"

typedef struct s2d_span {
    int x, width;
} s2d_span;

typedef struct s2d_shelf {
    int y, height;
    int users;
    S2D_ARRAY(s2d_span) gaps; /* from left to right, with room for one more than there are users */
} s2d_shelf;

typedef struct s2d_shelves {
    int width, height;
    S2D_ARRAY(s2d_shelf) rows; /* from the top, with no space between */
} s2d_shelves;

typedef enum s2d_shelf_result { S2D_SHELF_PLACED, S2D_SHELF_FULL, S2D_SHELF_NO_MEMORY } s2d_shelf_result;

/* Finds room above `bottom`. */
s2d_shelf_result s2d_shelves_take(const s2d_allocator *allocator, s2d_shelves *shelves, int width, int height,
                                  int bottom, int *x, int *y);
/* Allocates nothing. */
void s2d_shelves_give_back(const s2d_allocator *allocator, s2d_shelves *shelves, int x, int y, int width);
int s2d_shelves_used_height(const s2d_shelves *shelves);
void s2d_shelves_free(const s2d_allocator *allocator, s2d_shelves *shelves);

#endif
