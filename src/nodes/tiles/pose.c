#include "nodes/tiles/pose.h"

#include "assets/frame.h"

static void turn_hexagon(s2d_tile_pose *pose, s2d_tile tile) {
    static const double cosines[] = {1, 0.5, -0.5, -1}, sines[] = {0, 0.8660254037844386, 0.8660254037844386, 0};
    const int sixths = (tile & S2D_TILE_TURN_60 ? 1 : 0) + (tile & S2D_TILE_TURN_120 ? 2 : 0);
    pose->degrees = 60 * sixths;
    pose->cosine = cosines[sixths];
    pose->sine = sines[sixths];
}

/* The diagonal flip is a flip and a quarter turn. The turned box keeps its bottom-left corner. */
static void flip_diagonally(s2d_tile_pose *pose, s2d_vec2 box) {
    const bool flip_x = pose->flip_x;
    pose->flip_x = pose->flip_y;
    pose->flip_y = !flip_x;
    pose->degrees = 90;
    pose->cosine = 0;
    pose->sine = 1;
    pose->center.x += ((double)box.y - box.x) / 2;
    pose->center.y -= ((double)box.y - box.x) / 2;
}

s2d_tile_pose s2d_tile_pose_in_box(const s2d_tile_grid *grid, const s2d_tile_info *info, const s2d_frame *frame,
                                   s2d_tile tile, s2d_vec2 box) {
    const s2d_vec2 natural = s2d_frame_world_size(frame);
    s2d_tile_pose pose = {.size = box, .flip_x = tile & S2D_TILE_FLIP_X, .flip_y = tile & S2D_TILE_FLIP_Y, .cosine = 1};
    if (info->desc.keep_aspect) {
        pose.size.x = s2d_min(box.x, natural.x * box.y / natural.y);
        pose.size.y = s2d_min(box.y, natural.y * box.x / natural.x);
    }
    pose.center.x = box.x / 2.0 + (double)info->desc.offset.x * pose.size.x / natural.x;
    pose.center.y = box.y / 2.0 + (double)info->desc.offset.y * pose.size.y / natural.y;
    if (grid->orientation == S2D_ORIENTATION_HEXAGONAL) {
        turn_hexagon(&pose, tile);
    } else if (tile & S2D_TILE_FLIP_DIAGONAL) {
        flip_diagonally(&pose, box);
    }
    return pose;
}

s2d_tile_pose s2d_tile_pose_in_cell(const s2d_tile_grid *grid, const s2d_tile_info *info, const s2d_frame *frame,
                                    s2d_tile tile) {
    const s2d_vec2 cell = {grid->cell_width, grid->cell_height};
    return s2d_tile_pose_in_box(grid, info, frame, tile,
                                info->desc.fill_cell ? cell : s2d_frame_world_size(info->frame));
}

s2d_grid_point s2d_tile_pose_point(const s2d_tile_pose *pose, double x, double y) {
    const double right = (pose->flip_x ? 0.5 - x : x - 0.5) * pose->size.x;
    const double up = (pose->flip_y ? 0.5 - y : y - 0.5) * pose->size.y;
    return (s2d_grid_point){pose->center.x + right * pose->cosine + up * pose->sine,
                            pose->center.y - right * pose->sine + up * pose->cosine};
}

s2d_box s2d_tile_pose_box(const s2d_tile_pose *pose) {
    s2d_box box = S2D_EMPTY_BOX;
    for (int corner = 0; corner < 4; corner++) {
        const s2d_grid_point point = s2d_tile_pose_point(pose, corner & 1, corner >> 1);
        box = s2d_box_with_point(box, (s2d_vec2){(float)point.x, (float)point.y});
    }
    return box;
}

s2d_affine s2d_tile_pose_transform(const s2d_tile_pose *pose, const s2d_frame *frame, s2d_grid_point corner) {
    const s2d_vec2 size = s2d_frame_world_size(frame);
    const s2d_grid_point origin = s2d_tile_pose_point(pose, 0, 0);
    const s2d_grid_point right = s2d_tile_pose_point(pose, 1, 0), up = s2d_tile_pose_point(pose, 0, 1);
    return (s2d_affine){(float)((right.x - origin.x) / size.x), (float)((right.y - origin.y) / size.x),
                        (float)((up.x - origin.x) / size.y),    (float)((up.y - origin.y) / size.y),
                        (float)(corner.x + origin.x),           (float)(corner.y + origin.y)};
}
