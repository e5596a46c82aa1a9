/* How a tile's picture lies in a box, by Tiled's rules, which are the same for a cell and for a tile object. */
#ifndef S2D_NODES_TILES_POSE_H
#define S2D_NODES_TILES_POSE_H

#include "nodes/tiles/grid.h"

/* The picture is given its size, mirrored, and then turned about its centre. */
typedef struct s2d_tile_pose {
    s2d_grid_point center; /* from the box's bottom-left corner */
    s2d_vec2 size;
    bool flip_x, flip_y;
    int degrees; /* clockwise: 0, 60, 90, 120 or 180 */
    double cosine, sine;
} s2d_tile_pose;

/* `frame` is the tile's own, or a step of its animation. Only the flags of `tile` count. */
s2d_tile_pose s2d_tile_pose_in_box(const s2d_tile_grid *grid, const s2d_tile_info *info, const s2d_frame *frame,
                                   s2d_tile tile, s2d_vec2 box);
s2d_tile_pose s2d_tile_pose_in_cell(const s2d_tile_grid *grid, const s2d_tile_info *info, const s2d_frame *frame,
                                    s2d_tile tile);

/* Where a point of the picture goes. It is given in fractions of the picture's size, from its bottom-left. */
s2d_grid_point s2d_tile_pose_point(const s2d_tile_pose *pose, double x, double y);
/* From the frame's own units, for a box whose bottom-left corner is at `corner`. */
s2d_affine s2d_tile_pose_transform(const s2d_tile_pose *pose, const s2d_frame *frame, s2d_grid_point corner);
/* Around the untrimmed picture. */
s2d_box s2d_tile_pose_box(const s2d_tile_pose *pose);

#endif
