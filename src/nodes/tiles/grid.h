/* Where the cells of a grid are.
 *
 * Each cell has a slot (u, v): v counts the lines in which cells lie on the screen, from the top, and u counts along a
 * line from the left. So for every orientation, slots are in drawing order and a view covers a rectangle of them. */
#ifndef S2D_NODES_TILES_GRID_H
#define S2D_NODES_TILES_GRID_H

#include "base/geometry.h"

#include <scene2d/tile_layer.h>

typedef struct s2d_grid_slot {
    int32_t u, v;
} s2d_grid_slot;

/* Both ends are inside. */
typedef struct s2d_grid_slot_range {
    s2d_grid_slot first, last;
} s2d_grid_slot_range;

/* In doubles, sums of cell sizes are exact, so that two tiles round a corner that they share to the same float. */
typedef struct s2d_grid_point {
    double x, y;
} s2d_grid_point;

typedef struct s2d_grid_layout {
    s2d_tile_grid grid;
    s2d_vec2 size;   /* of the box around its columns and rows */
    s2d_vec2 origin; /* where Tiled's (0, 0) is */
    s2d_grid_point first_corner, u_step, v_step;
    double line_shift[2];         /* in x, of even lines and of odd ones */
    s2d_grid_point pixel_snap[2]; /* for even and odd lines: moves pictures, but not cells, onto whole pixels */
} s2d_grid_layout;

static inline bool s2d_runs_leftward(s2d_tile_order order) {
    return order == S2D_TILE_ORDER_LEFT_DOWN || order == S2D_TILE_ORDER_LEFT_UP;
}

static inline bool s2d_runs_upward(s2d_tile_order order) {
    return order == S2D_TILE_ORDER_RIGHT_UP || order == S2D_TILE_ORDER_LEFT_UP;
}

/* Checks a grid whose cell size is filled in, and lays it out. Errors name `where`. */
bool s2d_grid_lay_out(const s2d_tile_grid *grid, s2d_grid_layout *layout, const char *where);

s2d_grid_slot s2d_grid_slot_of(const s2d_tile_grid *grid, int column, int row);
s2d_cell s2d_grid_cell_of(const s2d_tile_grid *grid, s2d_grid_slot slot);

/* The bottom-left of the box around a cell. */
static inline s2d_grid_point s2d_grid_corner(const s2d_grid_layout *layout, s2d_grid_slot slot) {
    return (s2d_grid_point){layout->first_corner.x + slot.u * layout->u_step.x + slot.v * layout->v_step.x +
                                layout->line_shift[slot.v & 1],
                            layout->first_corner.y + slot.u * layout->u_step.y + slot.v * layout->v_step.y};
}

/* The bottom-left of the box that a cell's picture is drawn in. */
static inline s2d_grid_point s2d_grid_picture_corner(const s2d_grid_layout *layout, s2d_grid_slot slot) {
    const s2d_grid_point corner = s2d_grid_corner(layout, slot), pixel_snap = layout->pixel_snap[slot.v & 1];
    return (s2d_grid_point){corner.x + pixel_snap.x, corner.y + pixel_snap.y};
}

/* A range that includes every slot whose picture corner is in `box`. */
s2d_grid_slot_range s2d_grid_slots_in(const s2d_grid_layout *layout, s2d_box box);
s2d_vec2 s2d_grid_center(const s2d_grid_layout *layout, int column, int row);
s2d_cell s2d_grid_cell_at(const s2d_grid_layout *layout, float x, float y);
/* Around a block of cells. */
s2d_box s2d_grid_box(const s2d_grid_layout *layout, s2d_cell_rect cells);

#endif
